/* Taking a game out: to the clipboard, or to a file. */
#ifndef LOGICA_PLAY_SHARE_H
#define LOGICA_PLAY_SHARE_H

#include "app/app.h"
#include "logica/records/records.h"

/* Puts the transcript on the clipboard, and shows it. */
void share_copy(App *app, const Record *record);

/* Asks for a format and a file name. Where no file may be named, it shows the text instead. */
void share_export(App *app, const Record *record);

/* The rows of any screen that shows a game. */
#define COPY_NAMES                                                                                 \
    .action = ACTION_COPY, .word = NC_("word", "copy"),                                            \
    .help = N_("copy the moves to your clipboard")
#define EXPORT_NAMES                                                                               \
    .action = ACTION_EXPORT, .word = NC_("word", "export"),                                        \
    .help = N_("export the game as a transcript, PGN, SGF or GGF")

#endif

/* Taking a game out of the program: to the clipboard, or to a file. */
#ifndef LOGICA_SCREENS_EXPORT_H
#define LOGICA_SCREENS_EXPORT_H

#include "app/screen.h"
#include "logica/records/record.h"

/* Returns a record of a game played here, with its players, its ending and, for a game at a table,
 * its clocks. `date` is used if the game does not know its own. The caller destroys the record. */
Record *record_of_session(const App *app, const Session *session, const char *date);

/* Puts the game's transcript on the clipboard, and shows it. */
void export_to_clipboard(App *app, const Record *record);

/* Asks for a format and a file name. In a kiosk, where no file may be named, it shows the text
 * instead. */
void export_dialog(App *app, const Record *record);

/* Parts of the rows that the match and the study board share. */
#define COPY_NAMES                                                                                 \
    .action = ACTION_COPY, .word = NC_("word", "copy"),                                            \
    .help = N_("copy the moves to your clipboard")
#define EXPORT_NAMES                                                                               \
    .action = ACTION_EXPORT, .word = NC_("word", "export"),                                        \
    .help = N_("export the game as a transcript, PGN, SGF or GGF")

#endif

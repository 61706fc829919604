/* Taking a game out of the program: to the clipboard, or to a file. */
#ifndef LOGICA_SCREENS_EXPORT_H
#define LOGICA_SCREENS_EXPORT_H

#include "app/descriptor.h"
#include "app/screen.h"
#include "logica/records/record.h"

/* Puts the game's transcript on the clipboard, and shows it. */
void export_to_clipboard(App *app, const Record *record);

/* Asks for a format and a file name. In a kiosk, where no file may be named, it shows the text
 * instead. */
void export_dialog(App *app, const Record *record);

/* Returns a copy of the record with its review, or NULL if the player cancels the review. */
typedef Record *ReviewAdder(void *context);

/* Works as export_dialog() does, and also offers the game with its review unless `add_review` is
 * NULL. */
void export_dialog_with_review(App *app, const Record *record, ReviewAdder *add_review,
                               void *context);

/* Parts of the rows that the match and the study board share. */
#define COPY_NAMES                                                                                 \
    .action = ACTION_COPY, .word = NC_("word", "copy"),                                            \
    .help = N_("copy the moves to your clipboard")
#define EXPORT_NAMES                                                                               \
    .action = ACTION_EXPORT, .word = NC_("word", "export"),                                        \
    .help = N_("export the game as a transcript, PGN, SGF or GGF")

/* Adds the game as PGN, for TableStyle.export_game. */
void export_tournament_game(const App *app, const TournamentGame *game, Text *out);

#endif

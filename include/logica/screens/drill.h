/* Drills, in which the player learns their repertoire, and what it has to say about a game. */
#ifndef LOGICA_SCREENS_DRILL_H
#define LOGICA_SCREENS_DRILL_H

#include "app/list.h"
#include "logica/game/game_type.h"
#include "logica/history/repertoire.h"
#include "logica/history/studies.h"

/* ---- Drills (drill.c) ---- */

/* Each of these puts the lines in the repertoire for `side`, and drills all of them, due or not. */
void drill_opening(App *app, const NamedOpening *opening, Side side);
void drill_stored_study(App *app, const Record *record, const char *id, Side side);

/* Asks for the side, and does the same for the study board's record, which is written to `slot` if
 * it is not stored yet. `setup` gives the seed, and is for playing on from the end of a line. */
void drill_run(App *app, const Record *record, StudySlot *slot, LogicaSetup setup);

/* Drills the moves that are due, in the whole repertoire. */
void drill_due(App *app, Repertoire *repertoire);

/* Adds an item for drilling as each side, with the Side as its id. */
void drill_list_sides(List *list);

/* Asks which side to drill. Returns false if the player goes back. */
bool drill_ask_side(App *app, Side *side);

/* Returns the title of a record's lines, which is never empty. */
const char *drill_title(const Record *record);

/* ---- The stored repertoire (repertoire_log.c) ---- */

/* A problem with a file raises an alert, and the repertoire has what could be read. A script's is
 * empty. */
Repertoire repertoire_open(App *app);

/* These store an event of today's. The second also applies it. */
void repertoire_log_entry(App *app, RepertoireEventKind kind, const EntryKey *key);
void repertoire_log_try(App *app, Repertoire *repertoire, RepertoireEventKind kind,
                        const RepertoireMove *move);

/* Returns a bit for each Side in whose repertoire a stored study is. */
uint32_t repertoire_sides_of_study(App *app, Rule rule, const char *id);

/* Logs that a study is added or removed, for each side among `sides`. */
void repertoire_log_study(App *app, RepertoireEventKind kind, Rule rule, const char *id,
                          uint32_t sides);

/* Appends a sentence on where a finished game left the player's repertoire, if it was ever in it. A
 * move that they forgot comes due. */
void repertoire_check_game(App *app, const LogicaGame *game, Side player, Text *out);

#endif

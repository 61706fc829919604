/* A writer for each format. */
#ifndef LOGICA_RECORDS_EXPORT_H
#define LOGICA_RECORDS_EXPORT_H

#include "logica/records/record.h"

void write_pgn(const Record *record, Text *out);

/* These two hold only standard games with no lost turn. */
void write_sgf(const Record *record, Text *out);
void write_ggf(const Record *record, Text *out);

/* Whether the other side had to pass just before ply `index`. */
static inline bool passed_before(const Logica *game, int32_t index) {
    return index == 0 ? game->start.side != game->plies[0].before.side
                      : logica_passed_after(game, index - 1);
}

/* In a run, `--` after a forced pass would be read as that pass, so both are written. */
static inline bool needs_forced_pass(const Logica *game, int32_t index) {
    return game->plies[index].move.square == SQUARE_PASS && passed_before(game, index);
}

#endif

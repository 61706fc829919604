/* Results as records spell them. Each scanner returns whether it understood `text`, and otherwise
 * leaves the result as it was. */
#ifndef LOGICA_RECORDS_RESULTS_H
#define LOGICA_RECORDS_RESULTS_H

#include "logica/records/record.h"

Winner winner_of(Side side);
StatedResult result_of_score(int32_t black, int32_t white);

/* PGN's `33-31`, `1-0`, `1/2-1/2` and `*`. */
bool result_scan_score(const char *text, StatedResult *result);

/* `White resigned` and the like, as a clause of `text`. */
bool result_scan_words(const char *text, StatedResult *result);

/* Either of those, `draw`, or SGF's `B+2` and `W+R`. */
bool result_scan(const char *text, StatedResult *result);

/* Black's lead, as GGF's `+2.000` and `-64.000:t`. */
bool result_scan_lead(const char *text, StatedResult *result);

/* Othello Quest's `LOSE:RESIGN` and the like, which speak of the side to move. */
bool result_scan_status(const char *text, Side mover, StatedResult *result);

void result_write_pgn(StatedResult result, Text *out);

/* These write nothing for a result that they cannot spell. */
void result_write_sgf(StatedResult result, Text *out);
void result_write_ggf(StatedResult result, Text *out);

#endif

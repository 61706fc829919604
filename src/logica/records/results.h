/* Results as records spell them. What is not understood leaves a result as it was. */
#ifndef LOGICA_RECORDS_RESULTS_H
#define LOGICA_RECORDS_RESULTS_H

#include "logica/records/record.h"

StatedResult result_of_score(int32_t black, int32_t white);

/* PGN's `33-31`, `1-0` and `1/2-1/2`. Returns whether `text` is one of them. */
bool result_scan_score(const char *text, StatedResult *result);

/* SGF's `B+2`, `W+R` and `0`, and GGF's `+2.000` and `-64.000:t`. */
void result_scan_property(const char *text, StatedResult *result);

/* `White resigned` and the like, as a clause of `text`. Returns whether it is there. */
bool result_scan_words(const char *text, StatedResult *result);

void result_write_pgn(StatedResult result, Text *out);

/* These write nothing for a result that they cannot spell. */
void result_write_sgf(StatedResult result, Text *out);
void result_write_ggf(StatedResult result, Text *out);

#endif

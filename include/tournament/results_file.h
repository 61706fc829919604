/* The World Othello Federation's results file. docs/pairing.md describes it, and the comments in
 * which we write what it has no place for. */
#ifndef TOURNAMENT_RESULTS_FILE_H
#define TOURNAMENT_RESULTS_FILE_H

#include "base/text.h"
#include "tournament/tournament.h"

/* Appends the file to `out`. Reading it gives the same standings, even in the middle of a round. */
void results_file_write(const Tournament *tournament, Text *out);

/* Reads a file, or standard input if `path` is "-". The caller frees the tournament, which is empty
 * after a failure. The error names the file and the line. `warning` is filled in only if something
 * had to be assumed, and does not name the file. */
bool results_file_read(const char *path, Tournament *tournament, Error *warning, Error *error);

#endif

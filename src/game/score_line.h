/* The lines of the score file. docs/files.md describes them. */
#ifndef GAME_SCORE_LINE_H
#define GAME_SCORE_LINE_H

#include "game/ledger.h"
#include "game/scores.h"

extern const Ledger score_ledger;

void score_line_format(const Score *score, const char *name, Text *out);

/* Cuts `line` up in place, and points `*name` into it. */
bool score_line_parse(char *line, Score *score, const char **name);

#endif

/* The lines of the score file. docs/files.md describes them. */
#ifndef GAME_SCORE_LINE_H
#define GAME_SCORE_LINE_H

#include "game/scores.h"

void score_header_format(Text *out);
void score_line_format(const Score *score, const char *name, Text *out);

/* These cut `line` up in place. */
bool score_header_check(char *line, Error *error);
bool score_line_parse(char *line, Score *score);

#endif

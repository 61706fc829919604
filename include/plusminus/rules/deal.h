/* Setting up a board: from a seed, or from text. */
#ifndef PLUSMINUS_RULES_DEAL_H
#define PLUSMINUS_RULES_DEAL_H

#include "base/text.h"
#include "plusminus/rules/rules.h"

enum { BOARD_FILE_LIMIT = 256 * 1024 };

/* Turns on what -r, --solvable, --daily, --puzzle and --sums imply. */
PlusSetup plus_effective(PlusSetup setup);

void plus_deal(PlusMinus *game, const PlusSetup *setup);

/* Reads a pasted screen, or bare rows ended by line ends or `/`. The error names the row. */
bool plus_read_board(PlusMinus *game, const PlusSetup *setup, const char *text, Error *error);

/* The board on one line, which plus_read_board() reads back. */
void plus_write_board(const PlusMinus *game, Text *out);

/* The original's screen, exactly. */
void plus_write_screen(const PlusMinus *game, Text *out);

#endif

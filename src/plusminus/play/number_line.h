#ifndef PLUSMINUS_PLAY_NUMBER_LINE_H
#define PLUSMINUS_PLAY_NUMBER_LINE_H

#include "plusminus/rules/rules.h"
#include "term/rect.h"

enum { NUMBER_LINE_ROWS = 2 };

/* The range, with the player's number on it and the way that the operator leads. */
void number_line_draw(const PlusMinus *game, Rect area);

#endif

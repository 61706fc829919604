/* Moves as people type them: `f5d6`, `F5, D6`, `1. f5 d6 2. c3`, with a score at the end. */
#ifndef LOGICA_RECORDS_MOVE_TEXT_H
#define LOGICA_RECORDS_MOVE_TEXT_H

#include "builder.h"

/* Plays the moves in a line of text, passing over move numbers and scores. */
void read_move_text(Builder *builder, const char *text);

/* Whether a line is meant as moves, rather than a title. */
bool looks_like_moves(const char *text);

#endif

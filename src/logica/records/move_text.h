/* Moves as people type them: `f5d6`, `F5, D6`, `1. f5 d6 2. c3`, with remarks and a score. */
#ifndef LOGICA_RECORDS_MOVE_TEXT_H
#define LOGICA_RECORDS_MOVE_TEXT_H

#include "reader.h"

/* Plays the moves of a folded `line` from `from` on, and keeps its remarks. Where another game
 * follows on the line, it returns that one's start; else NULL. */
const char *read_move_text(RecordReader *reader, const char *line, const char *from);

/* Keeps `length` bytes as a comment on the latest position, and notes any result that they state.
 */
void keep_remark(Builder *builder, const char *text, size_t length);

#endif

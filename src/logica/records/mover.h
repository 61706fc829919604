/* The side to move, where a position does not have it at its end. */
#ifndef LOGICA_RECORDS_MOVER_H
#define LOGICA_RECORDS_MOVER_H

#include "reader.h"

/* Whether a line is blank, or only a border or the column letters of a drawn board. */
bool is_decoration(const char *line);

/* Starts the game with `armies` and the side that the title above or the line below gives, or else
 * fails it. reader->line stays as it is. */
void start_with_mover_nearby(RecordReader *reader, const Squares armies[2]);

#endif

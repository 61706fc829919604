/* Starting positions in plain text: on one line, or drawn as a board. */
#ifndef LOGICA_RECORDS_SET_UP_H
#define LOGICA_RECORDS_SET_UP_H

#include "reader.h"

/* Whether a folded line holds 64 cells or a FEN, or plainly tries to. */
bool is_position_line(const char *line);

/* Sets the game up from reader->line, which is one. Returns where the rest of that line starts. */
const char *read_position_line(RecordReader *reader);

/* Whether reader->line is the first row of a board. It looks ahead, and leaves all as it was. */
bool is_diagram(RecordReader *reader);

/* Reads that board: a position, or a grid with each move's number on its square. */
void read_diagram(RecordReader *reader);

#endif

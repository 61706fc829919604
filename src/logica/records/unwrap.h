/* The lines of a transcript, joined again where wrapping broke them in the middle of a move. */
#ifndef LOGICA_RECORDS_UNWRAP_H
#define LOGICA_RECORDS_UNWRAP_H

#include "reader.h"

/* Adds to reader->line the lines that belong to it. */
void unwrap_line(RecordReader *reader);

#endif

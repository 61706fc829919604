/* The lines of a transcript, joined again where wrapping broke them in the middle of a move. */
#ifndef LOGICA_RECORDS_UNWRAP_H
#define LOGICA_RECORDS_UNWRAP_H

#include "reader.h"

/* Leaves the next line in reader->line, which is the held one if there is one. False at the end. */
bool unwrap_line(RecordReader *reader);

#endif

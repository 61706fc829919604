/* A reader for each format, and the signs by which records.c chooses one. */
#ifndef LOGICA_RECORDS_FORMATS_H
#define LOGICA_RECORDS_FORMATS_H

#include "reader.h"

ReadGame read_wthor;
ReadGame read_transcript;
ReadGame read_pgn;
ReadGame read_bracketed; /* SGF and GGF */

bool is_wthor(const uint8_t *head, size_t count);
bool is_pgn_tag_line(const char *line);

#endif

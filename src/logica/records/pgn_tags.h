/* The `[Name "value"]` lines of PGN. */
#ifndef LOGICA_RECORDS_PGN_TAGS_H
#define LOGICA_RECORDS_PGN_TAGS_H

#include "builder.h"

/* Reads the tags at the start of `line`, which is cut up in place, and returns the rest. */
char *pgn_read_tags(Builder *builder, char *line);

/* A line end in `value` becomes a space. */
void pgn_write_tag(const char *name, const char *value, Text *out);

#endif

/* SGF and GGF, which share one grammar: `(;NAME[value]NAME[value];...)`. A game of GGF is all one
 * node, and has other names for some properties. */
#ifndef LOGICA_RECORDS_SGF_H
#define LOGICA_RECORDS_SGF_H

#include "builder.h"
#include "stream.h"

/* Whether a game of either starts at `offset`. */
bool sgf_starts_at(Stream *stream, size_t offset);

/* Reads one game of either. */
void sgf_read(Stream *stream, Builder *builder);

/* Only for a standard game with no lost turn. */
void sgf_write(const Record *record, Text *out, Omissions *omissions);

#endif

/* PGN: tags such as `[Black "Ana"]`, and then moves with comments, marks and variations. */
#ifndef LOGICA_RECORDS_PGN_H
#define LOGICA_RECORDS_PGN_H

#include "builder.h"
#include "stream.h"

/* Whether a tag with its value in quotes starts at `offset`. */
bool pgn_starts_at(Stream *stream, size_t offset);

/* Reads one game, or only what follows its tags. */
void pgn_read(Stream *stream, Builder *builder);
void pgn_read_moves(Stream *stream, Builder *builder);

void pgn_write(const Record *record, Text *out);

#endif

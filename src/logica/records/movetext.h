/* Plays typed moves, with their numbers, marks and remarks. Transcripts, PGN, and the cells of
 * tables and JSON all write them in this one way. */
#ifndef LOGICA_RECORDS_MOVETEXT_H
#define LOGICA_RECORDS_MOVETEXT_H

#include "tokens.h"

/* Reads a normalized line. Where another game follows on it, returns that one's start; else NULL.
 */
const char *movetext_read(Builder *builder, const char *text);

/* Makes such a game a slip, where there may be only one. It may be NULL. */
void movetext_refuse_game(Builder *builder, const char *next_game);

/* A comment that is all `[%name value]` is a node's property. The second reads one, and returns
 * false for any other comment. */
bool movetext_is_property(const char *text, size_t length);
bool movetext_read_property(Builder *builder, const char *text, size_t length);
void movetext_write_property(Property property, Text *out);

/* Says that moves in `text` were kept as text, and not played. */
void movetext_warn_of_moves(Builder *builder, const char *text);

/* Whether `number` is that of the next move, be they numbered singly or in pairs. */
bool movetext_expects_number(const Builder *builder, int32_t number);

#endif

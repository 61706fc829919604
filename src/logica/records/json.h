/* Games in JSON, however deep they lie. An object is a game if a member holds moves: a string, an
 * array of them, or an array of objects with a move each. Its other members are the game's fields.
 * Games are handed out as their objects close, so a file of any size needs no tree. */
#ifndef LOGICA_RECORDS_JSON_H
#define LOGICA_RECORDS_JSON_H

#include "builder.h"
#include "stream.h"

typedef struct Json Json;

Json *json_create(void);
void json_destroy(Json *json);

/* Whether an object with a key, or an array of those or of strings, starts at `offset`. */
bool json_starts_at(Stream *stream, size_t offset);

/* Whether a value has been begun, and has more to read. */
bool json_is_open(const Json *json);

/* Reads up to the end of the next game. False if the outermost value ends first. */
bool json_read(Json *json, Stream *stream, Builder *builder);

#endif

/* `Label: text` lines, which some programs write above or below a game's moves. */
#ifndef LOGICA_RECORDS_FIELDS_H
#define LOGICA_RECORDS_FIELDS_H

#include "logica/records/record.h"

/* A field may name an opening by its moves. More than this many are a game. */
enum { LONGEST_OPENING = 20 };

typedef enum { FIELD_NONE, FIELD_TAG, FIELD_RESULT, FIELD_UNKNOWN } FieldKind;

typedef struct {
    FieldKind kind;
    Tag tag; /* of a FIELD_TAG */
    const char *line;
    const char *value;
} Field;

/* A label is a few words with no digit, so `Game 2:` is none. */
Field field_scan(const char *line);

/* One with that label, and no value yet. */
Field field_named(const char *label);

/* More fields may follow in its value: `Black: Ana   White: Rui`. */
void field_apply(Field field, Record *record);

#endif

/* Labelled values: the cells of a table's row, the members of a JSON object, and `Label: text`
 * lines. One vocabulary says what a label means in all three. */
#ifndef LOGICA_RECORDS_FIELDS_H
#define LOGICA_RECORDS_FIELDS_H

#include "builder.h"

/* A field may name an opening by its moves. More than this many are a game. */
enum { LONGEST_OPENING = 20 };

typedef enum {
    FIELD_UNKNOWN,
    FIELD_TAG,
    FIELD_RESULT,
    FIELD_BLACK_SCORE,
    FIELD_WHITE_SCORE,
    FIELD_OPENING,
    FIELD_MOVES,
    FIELD_START,  /* a position, or the moves that come before the others */
    FIELD_MOVER,  /* in that position */
    FIELD_COLOUR, /* of a player who was taken to be Black or White by their place in a list */
    FIELD_VARIANT,
} FieldKind;

typedef struct {
    FieldKind kind;
    Tag tag; /* of a FIELD_TAG; for a FIELD_COLOUR, that player's */
} Field;

/* Case, spaces and words that add nothing do not count: `blackPlayerName` is `Black`. */
Field field_named(const char *label);

/* Whether it says something about a game, and does not hold or start one. */
bool field_describes_game(Field field);
bool field_is_notes(Field field);

/* Gives one that describes the game to the record. Those with no place there become other tags,
 * named by `label`. */
void field_apply(Builder *builder, Field field, const char *label, const char *value);

enum { LONGEST_LABEL = 23 };

typedef struct {
    char text[LONGEST_LABEL + 1];
    Field field;
    const char *value;
} Label;

/* A line's label is a few words with no digit, and then a colon. So `Game 2:` is none. */
bool label_scan(const char *line, Label *label);

/* Applies the value up to `end`. More fields may follow in it, as in `Black: Ana, White: Rui`. */
void label_apply(Builder *builder, Label label, const char *end);

/* Whether a value is plainly a game or a position, whatever its label. */
bool value_is_game(const Builder *builder, const char *value);

/* The value in a list of properties that holds the moves, or else the position, or NULL. That is
 * the one whose label says so, if there is such a label, and otherwise the longest game. */
const char *fields_find_game(const Builder *builder, const Text *fields);

/* Reads one game from such a list. `game` is one of its values. */
void fields_read(Builder *builder, const Text *fields, const char *game);

#endif

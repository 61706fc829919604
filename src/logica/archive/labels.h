/* The labels of a block's games: who played each one, where, when and with what result. A text that
 * many games share is stored once, so a search compares it only once. */
#ifndef LOGICA_ARCHIVE_LABELS_H
#define LOGICA_ARCHIVE_LABELS_H

#include "logica/records/record.h"

enum { BLOCK_GAMES = 4096 };

typedef enum {
    LABEL_YEAR,
    LABEL_BLACK,
    LABEL_WHITE,
    LABEL_EVENT,
    LABEL_SCORE,
    LABEL_FIELDS
} LabelField;

enum { MAX_BLOCK_NAMES = BLOCK_GAMES * LABEL_FIELDS, NAME_SLOTS = 1 << 15 };

typedef struct {
    uint16_t names[LABEL_FIELDS]; /* each field's text, as an index into the block's names */
    uint16_t year;                /* 0 if it is not known */
    bool is_online;
    bool has_program;
} Label;

/* Starts as {0}. */
typedef struct {
    Label games[BLOCK_GAMES];
    Text names; /* each is ended by a NUL */
    uint32_t starts[MAX_BLOCK_NAMES];
    uint16_t name_count;
} Labels;

static inline const char *labels_name(const Labels *labels, uint16_t name) {
    return labels->names.data + labels->starts[name];
}

/* Sets `starts` and `name_count`, after `names` has been read from a file. */
void labels_find_names(Labels *labels);

/* Starts as {0}. */
typedef struct {
    Labels labels;
    uint16_t slots[NAME_SLOTS]; /* a hash table of each name's index plus one */
} LabelWriter;

void label_writer_add(LabelWriter *writer, uint32_t game, const Record *record);

/* Forgets the names, to start another block. */
void label_writer_clear(LabelWriter *writer);

#endif

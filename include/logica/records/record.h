/* A game with what a file says about it: tags, comments and the result. */
#ifndef LOGICA_RECORDS_RECORD_H
#define LOGICA_RECORDS_RECORD_H

#include "base/text.h"
#include "logica/rules/rules.h"

/* Texts are cut to these. A comment with every character escaped still fits on a line of PGN. */
enum { RECORD_TEXT = 128, RECORD_COMMENT_LIMIT = 30000 };

typedef enum {
    TAG_EVENT,
    TAG_SITE,
    TAG_DATE, /* as it was written */
    TAG_ROUND,
    TAG_BLACK,
    TAG_WHITE,
    TAG_COMMENT,
    TAG_BLACK_RATING,
    TAG_WHITE_RATING,
    TAG_COUNT
} Tag;

typedef enum { WINNER_UNKNOWN, WINNER_BLACK, WINNER_WHITE, WINNER_NEITHER } Winner;

/* A result that the moves need not show. {0} is none. */
typedef struct {
    Winner winner;
    Ending forfeit; /* ENDING_RESIGNED, ENDING_TIME, or else ENDING_NONE */
    bool has_score;
    int32_t score[2];
} StatedResult;

typedef struct {
    int32_t plies; /* played before it */
    Text text;
} Note;

/* Starts as {0}. Its texts are printable UTF-8, though comments keep their line ends. */
typedef struct {
    Logica game;
    int64_t number;
    Text tags[TAG_COUNT];
    Text other_tags; /* those of PGN that mean nothing to us, as its lines */
    StatedResult stated;
    Note *notes; /* in order, and at most one for each position */
    size_t note_count;
} Record;

Record *record_create(void);
void record_destroy(Record *record);

/* Forgets all but the game and its number. */
void record_clear(Record *record);

/* "" for a tag that is not set. */
const char *record_tag(const Record *record, Tag tag);
void record_set_tag(Record *record, Tag tag, const char *value);

/* Adds to the comment on the whole game, or to that on its latest position. */
void record_add_comment(Record *record, const char *text);
void record_add_note(Record *record, const char *text);

/* The comment on the position after `plies`, or "". */
const char *record_note(const Record *record, int32_t plies);

/* The date as YYYY-MM-DD, or as much as is known. */
void record_describe_date(const Record *record, Text *out);

#endif

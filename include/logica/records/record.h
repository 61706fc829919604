/* A game with what a file says about it: tags, variations, comments and the result. */
#ifndef LOGICA_RECORDS_RECORD_H
#define LOGICA_RECORDS_RECORD_H

#include "logica/records/tree.h"

/* The most that a person may type, as a title and as a comment. A file may bring more. */
enum { RECORD_TEXT = 128, RECORD_COMMENT_LIMIT = 30000 };

typedef enum {
    TAG_EVENT,
    TAG_SITE,
    TAG_DATE, /* as it was written */
    TAG_ROUND,
    TAG_WHITE,
    TAG_BLACK,
    TAG_COMMENT,
    TAG_BLACK_RATING,
    TAG_WHITE_RATING,
    TAG_UNPLAYED, /* the text of the main line from a slip on, which waits to be repaired */
    TAG_COUNT
} Tag;

/* PGN's names for them; ends with NULL. */
extern const char *const tag_names[TAG_COUNT + 1];

typedef enum { WINNER_UNKNOWN, WINNER_BLACK, WINNER_WHITE, WINNER_NEITHER } Winner;

/* A result that the moves need not show. {0} is none. */
typedef struct {
    Winner winner;
    Ending forfeit; /* ENDING_RESIGNED, ENDING_TIME, or else ENDING_NONE */
    bool has_score;
    int32_t score[2];
} StatedResult;

/* Its texts are printable UTF-8, though comments keep their line ends. */
typedef struct {
    Logica game; /* the main line */
    Tree tree;
    int64_t number;
    Text tags[TAG_COUNT];
    Text other_tags; /* properties that mean nothing to us, by their names in PGN */
    StatedResult stated;
} Record;

Record *record_create(void);
void record_destroy(Record *record);

/* One with that game, or with no moves yet, and nothing said of it. */
Record *record_of_game(const Logica *game);
Record *record_from_start(Position start, Rule rule);

/* Forgets all but the game and its number, and leaves the tree to record_last_node(). */
void record_clear(Record *record);

/* Adds to the tree the moves that the game has had since, and returns the node of the last. */
NodeId record_last_node(Record *record);

/* The other way round: brings the game up to date with the tree. If that changes it, a result that
 * was stated no longer holds. */
void record_follow_tree(Record *record);

static inline bool record_has_slip(const Record *record) {
    return record->tags[TAG_UNPLAYED].length > 0;
}

/* "" for a tag that is not set. */
const char *record_tag(const Record *record, Tag tag);
void record_set_tag(Record *record, Tag tag, const char *value);

/* One of PGN's that means nothing to us. */
void record_add_other_tag(Record *record, const char *name, const char *value);

/* The same for a node. */
void record_add_property(Record *record, NodeId node, const char *name, const char *value);

/* Each adds to a comment: on the whole game, on its latest position, or on any. */
void record_add_comment(Record *record, const char *text);
void record_add_note(Record *record, const char *text);
void record_comment_on(Record *record, NodeId node, const char *text);

/* That of a game played to its end is on its board, with the empty squares given to the winner,
 * unless it was forfeited all the same. */
StatedResult record_result(const Record *record);

/* Black's count first. Where the score gives empty squares to the winner, it follows the armies on
 * the board, as in `31-32 (31-33)`. */
void record_describe_score(const Record *record, Text *out);

/* The date as YYYY-MM-DD, or as much as is known. */
void record_describe_date(const Record *record, Text *out);

#endif

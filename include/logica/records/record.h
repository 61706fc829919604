/* A game record: the game, the tree of its variations and comments, its tags and its result. */
#ifndef LOGICA_RECORDS_RECORD_H
#define LOGICA_RECORDS_RECORD_H

#include "base/text.h"
#include "logica/rules/rules.h"

/* ---- Property lists ---- */

/* One entry of a property list. The list is a Text that holds each name and each value in turn,
 * with a NUL after each. */
typedef struct {
    const char *name;
    const char *value;
} Property;

void property_add(Text *list, const char *name, const char *value);

/* Steps `property`, which starts as {0}, to the next entry. Returns false after the last. */
bool property_next(const Text *list, Property *property);

/* Returns the first value with that name, or NULL. */
const char *property_find(const Text *list, const char *name);

/* The properties that a node may have besides those of SGF, whose names are in capitals. */
#define PROPERTY_NAG "$"           /* the number of a PGN annotation other than the node's mark */
#define PROPERTY_VALUE "value"     /* a program's evaluation of the move, from GGF */
#define PROPERTY_SECONDS "seconds" /* the time that the move took */
#define PROPERTY_SGF "sgf"         /* the text of a variation that sets up another position */

/* ---- The tree of variations ---- */

typedef int32_t NodeId;
enum { NO_NODE = -1, ROOT = 0 };

/* An annotator's mark on a move. The values are those of PGN's $1 to $6. */
typedef enum {
    MOVE_MARK_NONE,
    MOVE_MARK_GOOD,
    MOVE_MARK_BAD,
    MOVE_MARK_BRILLIANT,
    MOVE_MARK_BLUNDER,
    MOVE_MARK_INTERESTING,
    MOVE_MARK_DUBIOUS,
    MOVE_MARK_COUNT
} MoveMark;

/* The text of each MoveMark, such as `!` or `?!`. The list ends with NULL. */
extern const char *const move_mark_texts[];

/* A position, reached by `move` from its parent. A forced pass has no node. */
typedef struct {
    Move move;
    MoveMark mark;
    NodeId parent;
    NodeId child;   /* the first child, which continues the line */
    NodeId sibling; /* the parent's next child */
    Text comment;
    Text properties; /* a property list, kept only to be exported */
} Node;

/* The main line follows each first child from the root. A node keeps its id for the life of the
 * tree, even when it is pruned. */
typedef struct {
    Node *nodes;
    int32_t count;
    int32_t capacity;
} Tree;

/* Returns "" for a node with no comment. */
const char *tree_comment(const Tree *tree, NodeId node);

/* Adds a node as the last child of `parent`. */
NodeId tree_add(Tree *tree, NodeId parent, Move move);

/* Returns the child of `parent` that has this move, or NO_NODE. */
NodeId tree_find(const Tree *tree, NodeId parent, Move move);

/* Returns the leaf that the moves of `game` lead to, or NO_NODE if they lead to no leaf. */
NodeId tree_find_line_end(const Tree *tree, const LogicaGame *game);

int32_t tree_count_children(const Tree *tree, NodeId node);

/* Counts the lines of play that pass through `node` or end at it. */
int32_t tree_count_lines(const Tree *tree, NodeId node);

/* Counts the comments on `node` and on all of its descendants. */
int32_t tree_count_comments(const Tree *tree, NodeId node);

/* Returns the leaf that is reached from `node` by following each first child. */
NodeId tree_line_end(const Tree *tree, NodeId node);

/* Returns the first node of the innermost variation that holds `node`, or NO_NODE if `node` is on
 * the main line. */
NodeId tree_variation_start(const Tree *tree, NodeId node);

/* Makes `node` the first child of its parent. */
void tree_promote(Tree *tree, NodeId node);

/* Unlinks `node` with its descendants. Returns its previous sibling, or NO_NODE if it has none. */
NodeId tree_prune(Tree *tree, NodeId node);

/* Undoes tree_prune(), given the previous sibling that it returned. */
void tree_graft(Tree *tree, NodeId node, NodeId previous_sibling);

/* Fills `path` with the nodes from the root to `node`, by ply. Returns the number of plies. */
int32_t tree_path(const Tree *tree, NodeId node, NodeId path[MAX_PLIES + 1]);

/* Replays the line that ends at `node` in `game`, which must have the tree's start and rules. */
void tree_replay(const Tree *tree, NodeId node, LogicaGame *game);

/* ---- The record ---- */

/* The limits on a title and on a comment that a person types. A file may hold longer ones. */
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
    TAG_UNPLAYED, /* the text of the main line from a slip onwards, kept to be repaired */
    TAG_COUNT
} Tag;

static inline Tag name_tag(Side side) {
    return side == SIDE_BLACK ? TAG_BLACK : TAG_WHITE;
}

/* The name of each Tag in PGN. The list ends with NULL. */
extern const char *const tag_names[TAG_COUNT + 1];

typedef enum { WINNER_UNKNOWN, WINNER_BLACK, WINNER_WHITE, WINNER_NEITHER } Winner;

/* A result as a file states it, which the moves alone may not show. {0} means no result. */
typedef struct {
    Winner winner;
    Ending forfeit; /* ENDING_RESIGNED, ENDING_TIME, or else ENDING_NONE */
    bool has_score;
    int32_t score[2];
} StatedResult;

/* All of a record's text is printable UTF-8, except that comments keep their line ends. */
typedef struct {
    LogicaGame game; /* the main line */
    Tree tree;
    int64_t number; /* the game's place in its file, from 1 */
    Text tags[TAG_COUNT];
    Text other_tags; /* a property list of the tags that have no Tag, under their PGN names */
    StatedResult stated;
    bool is_anti_reversi; /* a tag says that the fewest discs win; only the base takes notice */
} Record;

Record *record_create(void);
void record_destroy(Record *record);

/* Creates a record of `game`, with no tags or comments. */
Record *record_of_game(const LogicaGame *game);

Record *record_copy(const Record *record);

/* Creates a record with no moves. */
Record *record_from_start(Position start, Rule rule);

/* Clears the tags, the result and the tree. The game and its number stay. */
void record_clear(Record *record);

/* Adds to the tree any moves of the game that it lacks. Returns the node of the last move. */
NodeId record_last_node(Record *record);

/* Sets the game to the tree's main line. If that changes it, the stated result is dropped. */
void record_sync_game(Record *record);

/* A slip is an illegal or mistyped move in the main line. The game stops just before it. */
static inline bool record_has_slip(const Record *record) {
    return record->tags[TAG_UNPLAYED].length > 0;
}

/* Returns "" for a tag that is not set. */
const char *record_tag(const Record *record, Tag tag);
void record_set_tag(Record *record, Tag tag, const char *value);
void record_add_other_tag(Record *record, const char *name, const char *value);
void record_remove_other_tag(Record *record, const char *name);
void record_add_property(Record *record, NodeId node, const char *name, const char *value);

/* Works as record_add_property() does, but first removes any property of that name. */
void record_set_property(Record *record, NodeId node, const char *name, const char *value);

/* Each adds a line to a comment: that of the whole game, of its last move, or of any node. */
void record_add_comment(Record *record, const char *text);
void record_comment_on_last_move(Record *record, const char *text);
void record_comment_on(Record *record, NodeId node, const char *text);

/* A game that was played out has the result on its board, with the empty squares given to the
 * winner, unless a forfeit is stated. An unfinished game has its stated result. */
StatedResult record_result(const Record *record);

/* Replaces the result, and any ending other than being played out. */
void record_set_result(Record *record, StatedResult result);

/* Parses a result that a person typed, such as `33-31`, `0-1` or `White resigned`, for a game that
 * stops at `end`. An empty text is no result. It refuses one that contradicts a finished board. */
bool result_parse_typed(const char *text, Position end, StatedResult *result, Error *error);

/* Writes the score, Black's first. A score that gives empty squares to the winner follows the count
 * of discs, as in `31-32 (31-33)`. */
void record_describe_score(const Record *record, Text *out);

/* Writes the date as YYYY-MM-DD, or as much of that as is known. */
void record_iso_date(const Record *record, Text *out);

/* These functions write the date for people to read. The second adds the time, if it is known. */
void record_local_date(const Record *record, Text *out);
void record_local_date_time(const Record *record, Text *out);

#endif

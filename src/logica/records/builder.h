/* Builds a record from what a parser finds, and checks each move by the rules.
 *
 * A line of play gets stuck at the first thing that cannot be played, and the rest of it is kept as
 * text. For a variation that text becomes a comment. For the main line it goes into TAG_UNPLAYED,
 * and the game is reported. So a parser need not recover from errors: it reads on to the end of the
 * game. */
#ifndef LOGICA_RECORDS_BUILDER_H
#define LOGICA_RECORDS_BUILDER_H

#include "logica/records/records.h"
#include "logica/rules/notation.h"

/* So many legal moves in a row are unlikely to be chance, so the text is taken for a game. */
enum { CONVINCING_PLIES = 4 };

/* A node of the tree, with the state of the game there. */
typedef struct {
    Position position;
    NodeId node;
    int32_t lost_turns;
    bool after_forced_pass; /* the rules have just made a pass, which the text may also write */
} TreeCursor;

#define CURSOR_START ((TreeCursor){.position = POSITION_START})

/* Some programs and boxed sets start with the four discs the other way round. */
#define CURSOR_MIRRORED_START ((TreeCursor){.position = {board_pass(BOARD_START), SIDE_BLACK}})

/* The main line or a variation, as far as it has been read. */
typedef struct {
    TreeCursor now;
    TreeCursor before;   /* before the latest move, if the branch has one */
    NodeId comment_node; /* the node that the next comment is attached to */
    bool has_move;
    bool is_main;
    bool is_stuck;    /* something in it could not be played */
    bool has_forked;  /* a variation has been opened after its last move */
    bool in_brackets; /* it was opened with a bracket in the unplayed text */
} Branch;

/* Starts as {.hints = H}. One builder serves for all the games of a file. */
typedef struct {
    RecordHints hints;
    bool is_repair; /* messages then name neither the game nor the line */
    int64_t line;   /* the parser's line in the file, for messages; 0 in a binary file */
    Text warnings;  /* one on each line */
    int64_t warning_count;
    Branch *open_branches; /* the stack of branches that enclose `branch` */
    Text variation_text;   /* unplayed text and comments that wait for a node */
    Text unplayed;         /* the main line from its slip onwards */
    /* The fields from `record` to `result` are zeroed for each game. */
    Record *record;
    Branch branch;
    int32_t depth;              /* the number of open branches */
    bool rule_known;            /* the two rules agree until a move has a choice of lines */
    int32_t trailing_passes;    /* unforced passes that no move has followed yet */
    StatedResult remark_result; /* from a remark; it is dropped if another move follows */
    size_t size;                /* roughly, the bytes that the record holds */
    RecordStatus result;
    Error cause;
} Builder;

/* Resets `record` to an empty game at the usual start. The caller sets its number. */
void builder_begin(Builder *builder, Record *record);

/* Continues an existing record from the end of its main line. */
void builder_resume(Builder *builder, Record *record);

/* Completes the record after its last move. The error is set unless the game is good. */
RecordStatus builder_finish(Builder *builder, Error *error);
void builder_free(Builder *builder);

/* The start must be set before the first move. */
void builder_set_start(Builder *builder, Position start);
void builder_set_rule(Builder *builder, Rule rule);

/* A tag that is given twice, or a result that is not understood, goes into the game's comment. */
void builder_tag(Builder *builder, Tag tag, const char *value);
void builder_result(Builder *builder, const char *value);

/* A tag whose name is invalid or reserved in PGN goes into the game's comment. */
void builder_other_tag(Builder *builder, const char *name, const char *value);

/* Plays a move in the current branch, or keeps it as text if the branch is stuck. */
void builder_move(Builder *builder, ParsedMove parsed);

/* For formats that name the side. A move out of turn is a slip. */
void builder_move_by(Builder *builder, Side side, ParsedMove parsed);

/* Plays a move on `cursor`, without changing the record. Returns false if it is illegal there. */
bool builder_try_move(const Builder *builder, TreeCursor *cursor, ParsedMove parsed);

/* Each is attached to the latest move. A mark is `!?` or `$5`. A remark is a comment that may also
 * give the result, as `White resigned` does. */
void builder_comment(Builder *builder, const char *text);
void builder_remark(Builder *builder, const char *text, size_t length);
void builder_mark(Builder *builder, const char *mark, size_t length);
void builder_property(Builder *builder, const char *name, const char *value);

/* A PGN variation replaces the move before it. SGF variations follow that move, and the first of
 * them continues the line. */
typedef enum { IN_PLACE_OF_LAST_MOVE, AFTER_LAST_MOVE } Branching;

/* Past RECORD_DEPTH_LIMIT, it fails the game and returns false. */
bool builder_open_variation(Builder *builder, Branching branching);
void builder_close_variation(Builder *builder);

/* Closes every open variation, and returns to the end of the main line. */
void builder_close_variations(Builder *builder);

/* Reports a slip: an illegal or mistyped move. The current branch gets stuck, and the moves before
 * the slip are kept. */
void builder_slip(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports a word that is not a move as a slip. */
void builder_refuse_word(Builder *builder, const char *word, size_t length);

/* Adds to the unplayed text of a stuck branch. */
void builder_keep_unplayed(Builder *builder, const char *text, size_t length);

/* Rejects the whole game. Only a game's first fault is reported. */
void builder_fail(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* Rejects the whole game, and reports `cause` in place of any earlier fault. */
void builder_replace_fault(Builder *builder, const char *cause);

/* Warns of text that was read in one way, but could have been meant in another. */
void builder_warn(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool builder_game_over(const Builder *builder) {
    return builder->record->game.ending != ENDING_NONE;
}

/* Whether the game has passed the size limit. The parser must then stop, as the game may never
 * end. */
static inline bool builder_is_full(const Builder *builder) {
    return builder->size > RECORD_GAME_LIMIT;
}

#endif

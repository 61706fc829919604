/* Builds a record from what a parser finds, and checks each move by the rules.
 *
 * A line of play gets stuck at the first thing that cannot be played, and the rest of it is kept as
 * text: in a comment for a variation, and in TAG_UNPLAYED for the main line, which also makes the
 * game a bad one. So a parser simply goes on to the end of the game. */
#ifndef LOGICA_RECORDS_BUILDER_H
#define LOGICA_RECORDS_BUILDER_H

#include "logica/records/records.h"
#include "logica/rules/notation.h"

/* More legal moves in a row than chance would give. */
enum { CONVINCING_PLIES = 4 };

/* A position in the tree. */
typedef struct {
    Position position;
    NodeId node;
    int32_t lost_turns;
    bool pass_due; /* a forced pass has just been made, which the text may still write */
} Place;

#define PLACE_START ((Place){.position = POSITION_START})

/* Some programs and boxes start with the four discs the other way round. */
#define PLACE_MIRRORED_START ((Place){.position = {board_pass(BOARD_START), SIDE_BLACK}})

/* The main line or a variation, as far as it has been read. */
typedef struct {
    Place now;
    Place before;     /* its last move, if it has one */
    NodeId commented; /* the node that a comment goes with */
    bool has_move;
    bool is_main;
    bool is_stuck;
    bool has_forked;  /* into variations that follow its last move */
    bool in_brackets; /* in the text that is kept of a stuck line */
} Branch;

/* Starts as {.hints = H}, and serves for a whole file. */
typedef struct {
    RecordHints hints;
    bool is_repair; /* so its messages name no game and no line */
    int64_t line;   /* of the file, for messages. The parser sets it; 0 where there are no lines */
    Text warnings;  /* a line for each that has not been handed out */
    int64_t warning_count;
    Branch *outer; /* those that are open around the present one */
    Text kept;     /* text that waits for its node in a variation */
    Text unplayed;
    /* builder_begin() zeroes the rest. */
    Record *record;
    Branch branch;
    int32_t depth;
    bool rule_known;        /* until a move has a choice of lines, the two rules agree */
    int32_t padding;        /* passes that nobody had to make, with no move after them yet */
    StatedResult in_remark; /* a result that holds unless another move comes */
    size_t size;            /* about that of the text which has been kept */
    RecordResult result;
    Error cause;
} Builder;

/* Makes `record` a game at the usual start, with no tags. Its number is the caller's to set. */
void builder_begin(Builder *builder, Record *record);

/* Goes on from the end of the main line of a record that was built before. */
void builder_resume(Builder *builder, Record *record);

/* After the last move. */
RecordResult builder_finish(Builder *builder, Error *error);
void builder_free(Builder *builder);

/* Before the first move. */
void builder_set_start(Builder *builder, Position start);
void builder_set_rule(Builder *builder, Rule rule);

/* A tag that is given twice, or a result that is not understood, goes into the game's comment. */
void builder_tag(Builder *builder, Tag tag, const char *value);
void builder_result(Builder *builder, const char *value);

/* A tag whose name is not valid in PGN, or is reserved there, also goes into the comment. */
void builder_other_tag(Builder *builder, const char *name, const char *value);

/* The second is for formats that name the mover. */
void builder_move(Builder *builder, Written written);
void builder_move_by(Builder *builder, Side side, Written written);

/* Moves `place` on without changing the record. False if the move cannot be played there. */
bool builder_try(const Builder *builder, Place *place, Written written);

/* These go with the latest move. A mark is `!?` or `$5`. A remark is a comment that may also give
 * the result, as `White resigned` does. */
void builder_comment(Builder *builder, const char *text);
void builder_remark(Builder *builder, const char *text, size_t length);
void builder_mark(Builder *builder, const char *mark, size_t length);
void builder_property(Builder *builder, const char *name, const char *value);

/* A variation of PGN takes the place of the move before it. One of SGF follows that move, and the
 * first of them carries the line on. */
typedef enum { IN_PLACE_OF_LAST_MOVE, AFTER_LAST_MOVE } Branching;

/* False, with the game failed, past RECORD_DEPTH_LIMIT. */
bool builder_open_variation(Builder *builder, Branching branching);
void builder_close_variation(Builder *builder);

/* Closes all that are open, and goes back to the end of the main line. */
void builder_close_variations(Builder *builder);

/* A slip is a move that is illegal or mistyped. The present line is stuck there, and the moves
 * before it are good. */
void builder_slip(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, for a word that is not a move. */
void builder_refuse_word(Builder *builder, const char *word, size_t length);

/* Adds to the text that is kept of a stuck line. */
void builder_keep(Builder *builder, const char *text, size_t length);

/* Nothing of the game can be used. Of several faults, the first is the one that is reported. */
void builder_fail(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, for a cause that explains any fault before it. */
void builder_replace_fault(Builder *builder, const char *cause);

/* Tells of something that was read in one way, and could have been meant in another. */
void builder_warn(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool builder_game_over(const Builder *builder) {
    return builder->record->game.ending != ENDING_NONE;
}

/* Then the parser must stop, since the game may never end. */
static inline bool builder_is_full(const Builder *builder) {
    return builder->size > RECORD_GAME_LIMIT;
}

#endif

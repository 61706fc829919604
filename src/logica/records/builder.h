/* Builds a record from the moves that a format's reader finds, checking each by the rules. */
#ifndef LOGICA_RECORDS_BUILDER_H
#define LOGICA_RECORDS_BUILDER_H

#include "logica/records/records.h"
#include "logica/rules/notation.h"

/* More legal moves in a row than chance would give. */
enum { CONVINCING_PLIES = 4 };

/* Some programs and boxes start with the four armies the other way round. */
#define MIRRORED_START ((Position){board_pass(BOARD_START), SIDE_BLACK})

/* A game being read. After its first fault it takes no more moves, so that a reader can simply go
 * on to the game's end. */
typedef struct {
    Record *record;
    bool rule_known;       /* until a move has a choice of lines, the two rules agree */
    bool pass_due;         /* the last move forced a pass, which may be written */
    bool result_in_remark; /* which a later move shows to be only talk */
    bool may_mirror;
    bool mirrored; /* its first move was refused, and it is read on only to say why */
    bool failed;
    Error cause;
} Builder;

/* Makes `record` a game at the usual start, with no tags. Its number is the caller's to set. */
void builder_begin(Builder *builder, Record *record, RecordHints hints);

void builder_set_start(Builder *builder, Position start);
void builder_set_rule(Builder *builder, Rule rule);
void builder_move(Builder *builder, Written written);

/* `text` is the whole of one move. The second is for formats that name the mover. */
void builder_move_written(Builder *builder, const char *text);
void builder_move_by(Builder *builder, Side side, const char *text);

/* Of the latest move. */
void builder_rate(Builder *builder, Rating rating);

/* The first fault stands. `builder_fail_at_move` adds the number of the next move. */
void builder_fail(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);
void builder_fail_at_move(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails the game for `length` bytes that are not a move. */
void builder_refuse_word(Builder *builder, const char *word, size_t length);

/* Whether `number` is that of the next move, be they numbered singly or in pairs. */
bool builder_expects_number(const Builder *builder, int32_t number);

/* After the last move. False, with the cause, for a bad game. */
bool builder_finish(Builder *builder, Error *error);

static inline bool builder_game_over(const Builder *builder) {
    return builder->record->game.ending != ENDING_NONE;
}

#endif

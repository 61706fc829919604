/* Explains a mistake, by comparing the line that follows it with the best one. */
#include "logica/engine/review.h"

#include <assert.h>

enum {
    SOON_PLIES = 8,         /* how far ahead counts as soon */
    EARLY_PASS_EMPTIES = 5, /* a pass with fewer empty squares is just the end of the game */
    FEW_MOVES = 3,
    MANY_MORE_MOVES = 4
};

enum { MOVER, OPPONENT };

/* What happens along a line of play. */
typedef struct {
    Squares taken[2]; /* by MOVER and OPPONENT */
    Squares taken_soon_by_opponent;
    Squares open_to_opponent; /* the opponent's legal squares after the first move */
    int32_t mover_mobility;   /* after the reply; -1 if the line is too short */
    bool passes_soon;
    bool passes_early;
    bool is_long_enough;             /* to show that something does not happen soon */
    int32_t filled_at[SQUARE_COUNT]; /* the ply at which each taken square was played */
} LineSummary;

static LineSummary summarise_line(Board board, const Variation *line) {
    assert(line->length > 0);
    LineSummary summary = {.open_to_opponent = board_legal(board_play(board, line->moves[0])),
                           .mover_mobility = -1};
    for (int32_t ply = 0; ply < line->length; ply++) {
        const int32_t square = line->moves[ply].square;
        const int32_t player = ply % 2;
        if (square != SQUARE_PASS) {
            summary.taken[player] |= square_bit(square);
            summary.filled_at[square] = ply;
        } else if (player == MOVER && ply > 0 &&
                   squares_count(board_empty(board)) >= EARLY_PASS_EMPTIES) {
            summary.passes_early = true;
            summary.passes_soon |= ply <= SOON_PLIES;
        }
        if (ply < SOON_PLIES) {
            summary.taken_soon_by_opponent = summary.taken[OPPONENT];
        }
        board = board_play(board, line->moves[ply]);
        if (ply == 1) {
            summary.mover_mobility = squares_count(board_legal(board));
        }
    }
    summary.is_long_enough = line->length >= SOON_PLIES / 2 || board_finished(board);
    return summary;
}

/* Returns a corner that the opponent gets after the move played and not the better one, or 0. */
static Squares corner_given(const LineSummary *played, const LineSummary *better) {
    const Squares lost =
        played->taken_soon_by_opponent | (played->open_to_opponent & played->taken[OPPONENT]);
    const Squares corners = CORNERS & lost & ~better->taken[OPPONENT] & ~better->open_to_opponent;
    return corners != 0 && better->is_long_enough ? square_bit(squares_first(corners)) : 0;
}

/* Returns the empty squares that are connected to `square`, diagonally too. */
static Squares region_of(Squares empty, int32_t square) {
    Squares region = square_bit(square);
    for (Squares unvisited = region; unvisited != 0;) {
        const int32_t from = squares_first(unvisited);
        unvisited &= unvisited - 1;
        for (int32_t line = 0; line < LINE_COUNT; line++) {
            const int32_t next = square_step(from, (Line)line);
            if (next != NO_SQUARE && squares_contain(empty & ~region, next)) {
                region |= square_bit(next);
                unvisited |= square_bit(next);
            }
        }
    }
    return region;
}

/* Returns whether the line fills `region`, and `player` moves last in it. */
static bool has_last_move(const LineSummary *summary, int32_t player, Squares region) {
    if ((region & ~(summary->taken[MOVER] | summary->taken[OPPONENT])) != 0) {
        return false;
    }
    int32_t last = 0;
    for (; region != 0; region &= region - 1) {
        last = max32(last, summary->filled_at[squares_first(region)]);
    }
    return last % 2 == player;
}

/* Returns a small region in which the move played gives up the last move, or 0. Only the regions of
 * the two `moves` count, since others are too remote to be a reason. A region that holds all the
 * empty squares is just the rest of the game. */
static Squares region_lost(Board board, Squares moves, const LineSummary *played,
                           const LineSummary *better) {
    enum { MAX_REGION_SIZE = 6 };
    const Squares empty = board_empty(board);
    for (Squares left = moves; left != 0;) {
        const Squares region = region_of(empty, squares_first(left));
        if (region != empty && squares_count(region) <= MAX_REGION_SIZE &&
            has_last_move(played, OPPONENT, region) && has_last_move(better, MOVER, region)) {
            return region;
        }
        left &= ~region;
    }
    return 0;
}

static Reason mobility_reason(const LineSummary *played, const LineSummary *better) {
    const int32_t opened = squares_count(played->open_to_opponent);
    const int32_t opened_better = squares_count(better->open_to_opponent);
    if (played->mover_mobility >= 0 && played->mover_mobility <= FEW_MOVES &&
        better->mover_mobility >= played->mover_mobility + FEW_MOVES) {
        return (Reason){.kind = REASON_FEW_MOVES,
                        .moves = played->mover_mobility,
                        .moves_after_better = better->mover_mobility};
    }
    if (opened >= opened_better + MANY_MORE_MOVES) {
        return (Reason){
            .kind = REASON_FREES_OPPONENT, .moves = opened, .moves_after_better = opened_better};
    }
    return (Reason){.kind = REASON_NONE};
}

/* Returns 0 if the line starts with a lost turn. */
static Squares first_square(const Variation *line) {
    return line->moves[0].square != SQUARE_PASS ? square_bit(line->moves[0].square) : 0;
}

Reason find_reason(Board board, const Variation *played_line, const Variation *better_line) {
    const LineSummary played = summarise_line(board, played_line);
    const LineSummary better = summarise_line(board, better_line);
    const Squares given = corner_given(&played, &better);
    const Squares missed = CORNERS & first_square(better_line) & ~played.taken[MOVER];
    const Squares region =
        region_lost(board, first_square(played_line) | first_square(better_line), &played, &better);
    if (given != 0) {
        const bool is_at_once = (given & played.open_to_opponent) != 0;
        return (Reason){.kind = REASON_GIVES_CORNER,
                        .squares = given,
                        .plies = is_at_once ? 0 : played.filled_at[squares_first(given)] + 1};
    }
    if (missed != 0) {
        return (Reason){.kind = REASON_MISSES_CORNER, .squares = missed};
    }
    if (played.passes_soon && !better.passes_early && better.is_long_enough) {
        return (Reason){.kind = REASON_MUST_PASS};
    }
    if (region != 0) {
        return (Reason){.kind = REASON_LOSES_REGION, .squares = region};
    }
    return mobility_reason(&played, &better);
}

#include "logica/engine/reasons.h"

#include <assert.h>

enum {
    SOON = 8,                /* plies */
    WELL_BEFORE_THE_END = 5, /* empty squares */
    FEW_MOVES = 3,
    MANY_MORE_MOVES = 4
};

enum { MOVER, OPPONENT };

/* What happens along a line. */
typedef struct {
    Squares taken[2]; /* by MOVER and OPPONENT */
    Squares taken_soon_by_opponent;
    Squares open_to_opponent; /* after the first move */
    int32_t mover_choices;    /* after the reply; -1 if the line is too short */
    bool passes_soon;
    bool passes_early;
    bool is_seen_far;                /* it is long enough to tell what does not happen soon */
    int32_t filled_at[SQUARE_COUNT]; /* the ply, for the squares that are taken */
} Course;

static Course follow(Board board, const Variation *line) {
    assert(line->length > 0);
    Course course = {.open_to_opponent = board_legal(board_play(board, line->moves[0])),
                     .mover_choices = -1};
    for (int32_t ply = 0; ply < line->length; ply++) {
        const int32_t square = line->moves[ply].square;
        const int32_t player = ply % 2;
        if (square != SQUARE_PASS) {
            course.taken[player] |= square_bit(square);
            course.filled_at[square] = ply;
        } else if (player == MOVER && ply > 0 &&
                   squares_count(board_empty(board)) >= WELL_BEFORE_THE_END) {
            course.passes_early = true;
            course.passes_soon |= ply <= SOON;
        }
        if (ply < SOON) {
            course.taken_soon_by_opponent = course.taken[OPPONENT];
        }
        board = board_play(board, line->moves[ply]);
        if (ply == 1) {
            course.mover_choices = squares_count(board_legal(board));
        }
    }
    course.is_seen_far = line->length >= SOON / 2 || board_finished(board);
    return course;
}

static Squares corner_given(const Course *played, const Course *better) {
    const Squares lost =
        played->taken_soon_by_opponent | (played->open_to_opponent & played->taken[OPPONENT]);
    const Squares corners = CORNERS & lost & ~better->taken[OPPONENT] & ~better->open_to_opponent;
    return corners != 0 && better->is_seen_far ? square_bit(squares_first(corners)) : 0;
}

/* The empty squares that `square` is joined to, diagonals included. */
static Squares region_of(Squares empty, int32_t square) {
    Squares region = square_bit(square);
    for (Squares unvisited = region; unvisited != 0;) {
        const int32_t from = squares_first(unvisited);
        unvisited &= unvisited - 1;
        for (int32_t line = 0; line < LINE_COUNT; line++) {
            const int32_t next = square_step(from, (Line)line);
            if (next != NO_SQUARE && squares_have(empty & ~region, next)) {
                region |= square_bit(next);
                unvisited |= square_bit(next);
            }
        }
    }
    return region;
}

static bool has_last_move(const Course *course, int32_t player, Squares region) {
    if ((region & ~(course->taken[MOVER] | course->taken[OPPONENT])) != 0) {
        return false;
    }
    int32_t last = 0;
    for (; region != 0; region &= region - 1) {
        last = max32(last, course->filled_at[squares_first(region)]);
    }
    return last % 2 == player;
}

/* Only the regions of the two `moves` count: what happens elsewhere is too far off to be a reason.
 * A region that is all of the empty squares is only the rest of the game. */
static Squares region_lost(Board board, Squares moves, const Course *played, const Course *better) {
    enum { LARGEST_REGION = 6 };
    const Squares empty = board_empty(board);
    for (Squares left = moves; left != 0;) {
        const Squares region = region_of(empty, squares_first(left));
        if (region != empty && squares_count(region) <= LARGEST_REGION &&
            has_last_move(played, OPPONENT, region) && has_last_move(better, MOVER, region)) {
            return region;
        }
        left &= ~region;
    }
    return 0;
}

static Reason reason_of_mobility(const Course *played, const Course *better) {
    const int32_t opened = squares_count(played->open_to_opponent);
    const int32_t opened_better = squares_count(better->open_to_opponent);
    if (played->mover_choices >= 0 && played->mover_choices <= FEW_MOVES &&
        better->mover_choices >= played->mover_choices + FEW_MOVES) {
        return (Reason){.kind = REASON_FEW_MOVES,
                        .moves = played->mover_choices,
                        .moves_better = better->mover_choices};
    }
    if (opened >= opened_better + MANY_MORE_MOVES) {
        return (Reason){
            .kind = REASON_FREES_OPPONENT, .moves = opened, .moves_better = opened_better};
    }
    return (Reason){.kind = REASON_NONE};
}

/* None for a lost turn. */
static Squares first_square(const Variation *line) {
    return line->moves[0].square != SQUARE_PASS ? square_bit(line->moves[0].square) : 0;
}

Reason reason_find(Board board, const Variation *played_line, const Variation *better_line) {
    const Course played = follow(board, played_line);
    const Course better = follow(board, better_line);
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
    if (played.passes_soon && !better.passes_early && better.is_seen_far) {
        return (Reason){.kind = REASON_MUST_PASS};
    }
    if (region != 0) {
        return (Reason){.kind = REASON_LOSES_REGION, .squares = region};
    }
    return reason_of_mobility(&played, &better);
}

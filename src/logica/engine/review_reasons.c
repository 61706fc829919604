/* Explains a mistake, by comparing the line that follows it with the best one. `make bench
 * BENCH=review` checks each kind of reason, with these limits, against two controls. */
#include "logica/engine/review.h"

#include <assert.h>

enum {
    SOON_PLIES = 8,         /* how far ahead counts as soon */
    EARLY_PASS_EMPTIES = 5, /* a pass with fewer empty squares is just the end of the game */
    WEDGE_PLIES = 4,
    MAX_REGION_SIZE = 6,
    FEW_SAFE_MOVES = 6,   /* with more, the least loss of them hardly matters */
    EDGE_LOSS = 4,        /* discs on one edge */
    BORDER_LOSS = 2,      /* discs on all four, so that no other edge makes up for it */
    FRONTIER_EMPTIES = 20 /* with fewer, a long frontier is as common after a good move */
};

/* ---- Features of a position ---- */

static const struct {
    Squares squares;
    int32_t step; /* from one of its squares to the next */
} edges[] = {{UINT8_MAX, 1},
             {(Squares)UINT8_MAX << (SQUARE_COUNT - BOARD_SIDE), 1},
             {FIRST_COLUMN, BOARD_SIDE},
             {FIRST_COLUMN << (BOARD_SIDE - 1), BOARD_SIDE}};

#define BORDER UINT64_C(0xff818181818181ff)

/* Returns the squares and all their neighbours. */
static Squares spread(Squares squares) {
    squares |= (squares << 1 & ~FIRST_COLUMN) | (squares & ~FIRST_COLUMN) >> 1;
    return squares | squares << BOARD_SIDE | squares >> BOARD_SIDE;
}

/* Returns the squares of `within` that are connected to `seeds`, diagonally too. */
static Squares connected(Squares seeds, Squares within) {
    Squares reached = seeds & within;
    for (Squares known = 0; reached != known;) {
        known = reached;
        reached = spread(known) & within;
    }
    return reached;
}

/* Counts the discs on a full edge, or in a run from a corner. They can never be flipped. */
static int32_t count_stable_on_edges(Squares discs, Squares empty) {
    Squares stable = 0;
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const Squares edge = edges[i].squares;
        stable |= connected((edge & empty) == 0 ? edge : CORNERS, discs & edge);
    }
    return squares_count(stable);
}

static SideCounts count_stable(Board board) {
    return (SideCounts){count_stable_on_edges(board.own, board_empty(board)),
                        count_stable_on_edges(board.other, board_empty(board))};
}

static SideCounts count_moves_on(Board board, Squares squares) {
    return (SideCounts){squares_count(board_legal(board) & squares),
                        squares_count(board_legal(board_pass(board)) & squares)};
}

static SideCounts count_moves(Board board) {
    return count_moves_on(board, board_empty(board));
}

static SideCounts count_safe_moves(Board board) {
    return count_moves_on(board, CORNERS | ~spread(CORNERS & board_empty(board)));
}

static SideCounts count_frontier(Board board) {
    return (SideCounts){.own = squares_count(board.own & spread(board_empty(board)))};
}

/* A side can only ever play next to one of its opponent's discs. */
static SideCounts count_potential_moves(Board board) {
    return (SideCounts){squares_count(board_empty(board) & spread(board.other)),
                        squares_count(board_empty(board) & spread(board.own))};
}

static int32_t lead_of(SideCounts tally) {
    return tally.own - tally.other;
}

/* Whether `square` is on an edge, with one of `discs` on either side of it. */
static bool is_between(Squares square, Squares discs) {
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const Squares flanks = discs & edges[i].squares;
        if ((square & flanks << edges[i].step & flanks >> edges[i].step) != 0) {
            return true;
        }
    }
    return false;
}

/* ---- What happens along a line ---- */

enum { MOVER, OPPONENT };

typedef struct {
    int32_t length;
    Squares squares[MAX_VARIATION_LENGTH]; /* of each ply; none for a pass */
    /* After each number of plies, and always with the mover's discs as `own`. */
    Board boards[MAX_VARIATION_LENGTH + 1];
    bool ends_game;
} LineTrace;

static void follow_line(Board board, const Variation *line, LineTrace *trace) {
    assert(line->length > 0);
    *trace = (LineTrace){.length = line->length, .boards = {board}};
    for (int32_t ply = 0; ply < line->length; ply++) {
        const Board next = board_play(board, line->moves[ply]);
        trace->squares[ply] = board_empty(board) & ~board_empty(next);
        trace->boards[ply + 1] = ply % 2 == MOVER ? board_pass(next) : next;
        board = next;
    }
    trace->ends_game = board_finished(board);
}

static Board last_board(const LineTrace *trace) {
    return trace->boards[trace->length];
}

/* Whether the line can show that something does not happen soon. */
static bool is_long_enough(const LineTrace *trace) {
    return trace->length >= SOON_PLIES / 2 || trace->ends_game;
}

static Squares taken_within(const LineTrace *trace, int32_t player, int32_t plies) {
    Squares taken = 0;
    for (int32_t ply = player; ply < min32(plies, trace->length); ply += 2) {
        taken |= trace->squares[ply];
    }
    return taken;
}

static Squares taken_by(const LineTrace *trace, int32_t player) {
    return taken_within(trace, player, trace->length);
}

static Squares replies(const LineTrace *trace) {
    return board_legal(board_pass(trace->boards[1]));
}

/* Returns how many plies the line takes to fill `squares`, or 0 if it does not fill them. */
static int32_t plies_to_fill(const LineTrace *trace, Squares squares) {
    for (int32_t plies = 1; plies <= trace->length; plies++) {
        if ((squares & board_empty(trace->boards[plies])) == 0) {
            return plies;
        }
    }
    return 0;
}

static bool moves_last_in(const LineTrace *trace, int32_t player, Squares region) {
    const int32_t plies = plies_to_fill(trace, region);
    return plies > 0 && (plies - 1) % 2 == player;
}

static bool passes_early(const LineTrace *trace, int32_t plies) {
    for (int32_t ply = 2; ply < min32(plies, trace->length); ply += 2) {
        if (trace->squares[ply] == 0 &&
            squares_count(board_empty(trace->boards[ply])) >= EARLY_PASS_EMPTIES) {
            return true;
        }
    }
    return false;
}

/* Returns the opponent's first wedge within `plies`, or 0. */
static Squares first_wedge(const LineTrace *trace, int32_t plies) {
    for (int32_t ply = OPPONENT; ply < min32(plies, trace->length); ply += 2) {
        if (is_between(trace->squares[ply], trace->boards[ply + 1].own)) {
            return trace->squares[ply];
        }
    }
    return 0;
}

/* ---- The reasons. Each returns whether it holds, and if so fills in its details ---- */

/* Returns how much less the mover leads by in stable edge discs, where the lines end. A corner or a
 * pass that loses none of them is a fair exchange, and no reason. */
static int32_t stable_discs_lost(const LineTrace *played, const LineTrace *better) {
    return lead_of(count_stable(last_board(better))) - lead_of(count_stable(last_board(played)));
}

/* Returns how many fewer moves the mover gets, or 0 unless both lines end the game. */
static int32_t turns_lost(const LineTrace *played, const LineTrace *better) {
    if (!played->ends_game || !better->ends_game) {
        return 0;
    }
    return squares_count(taken_by(better, MOVER)) - squares_count(taken_by(played, MOVER));
}

/* Returns how many more corners the opponent takes soon than the mover, counting `also_lost`. */
static int32_t corners_behind(const LineTrace *trace, Squares also_lost) {
    return squares_count(CORNERS & (taken_within(trace, OPPONENT, SOON_PLIES) | also_lost)) -
           squares_count(CORNERS & taken_within(trace, MOVER, SOON_PLIES));
}

static bool gives_corner(const LineTrace *played, const LineTrace *better, Reason *reason) {
    const Squares lost =
        taken_within(played, OPPONENT, SOON_PLIES) | (replies(played) & taken_by(played, OPPONENT));
    const Squares corners = CORNERS & lost & ~taken_by(better, OPPONENT) & ~replies(better);
    if (corners == 0 || !is_long_enough(better) || stable_discs_lost(played, better) <= 0 ||
        corners_behind(played, corners) <= corners_behind(better, 0)) {
        return false;
    }
    reason->squares = square_bit(squares_first(corners));
    if ((reason->squares & replies(played)) == 0) {
        reason->plies = plies_to_fill(played, reason->squares);
    }
    return true;
}

static bool misses_corner(const LineTrace *played, const LineTrace *better, Reason *reason) {
    reason->squares = CORNERS & better->squares[0] & ~taken_by(played, MOVER);
    return reason->squares != 0 && stable_discs_lost(played, better) > 0;
}

static bool must_pass(const LineTrace *played, const LineTrace *better, Reason *reason) {
    (void)reason;
    return passes_early(played, SOON_PLIES + 1) && !passes_early(better, better->length) &&
           is_long_enough(better) && stable_discs_lost(played, better) > 0;
}

static bool allows_wedge(const LineTrace *played, const LineTrace *better, Reason *reason) {
    reason->squares = first_wedge(played, WEDGE_PLIES);
    reason->plies = plies_to_fill(played, reason->squares);
    return reason->squares != 0 && first_wedge(better, SOON_PLIES) == 0 && is_long_enough(better) &&
           stable_discs_lost(played, better) >= 0;
}

/* Returns a small region in which the mover moves last in one line and not in the other, or 0. Only
 * the regions of the two first moves count, since others are too remote to be a reason. A region
 * that holds all the empty squares is just the rest of the game. */
static Squares region_decided(const LineTrace *lost, const LineTrace *won) {
    const Squares empty = board_empty(lost->boards[0]);
    const Squares regions[] = {connected(lost->squares[0], empty),
                               connected(won->squares[0], empty)};
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        if (regions[i] != empty && squares_count(regions[i]) <= MAX_REGION_SIZE &&
            moves_last_in(lost, OPPONENT, regions[i]) && moves_last_in(won, MOVER, regions[i])) {
            return regions[i];
        }
    }
    return 0;
}

static bool loses_region(const LineTrace *played, const LineTrace *better, Reason *reason) {
    reason->squares = region_decided(played, better);
    reason->plies = plies_to_fill(played, reason->squares);
    return reason->squares != 0 && reason->plies <= SOON_PLIES &&
           region_decided(better, played) == 0;
}

static SideCounts count_turns(const LineTrace *trace) {
    return (SideCounts){squares_count(taken_by(trace, MOVER)),
                        squares_count(taken_by(trace, OPPONENT))};
}

static bool loses_parity(const LineTrace *played, const LineTrace *better, Reason *reason) {
    reason->played = count_turns(played);
    reason->better = count_turns(better);
    return turns_lost(played, better) > 0 &&
           board_empty(last_board(played)) == board_empty(last_board(better));
}

static bool loses_edge(const LineTrace *played, const LineTrace *better, Reason *reason) {
    const Squares kept = last_board(played).own;
    const Squares wanted = last_board(better).own;
    if (!played->ends_game || !better->ends_game ||
        squares_count(wanted & BORDER) - squares_count(kept & BORDER) < BORDER_LOSS) {
        return false;
    }
    int32_t worst = EDGE_LOSS - 1;
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const SideCounts after_played = {.own = squares_count(kept & edges[i].squares)};
        const SideCounts after_better = {.own = squares_count(wanted & edges[i].squares)};
        if (after_better.own - after_played.own > worst) {
            worst = after_better.own - after_played.own;
            reason->squares = edges[i].squares;
            reason->played = after_played;
            reason->better = after_better;
        }
    }
    return worst >= EDGE_LOSS;
}

/* Something that is counted on each of the mover's next three turns, in both lines. One turn alone
 * says little, so a loss must last. */
typedef struct {
    SideCounts (*count)(Board board);
    int32_t sign;         /* 1, or -1 if fewer is better */
    int32_t loss;         /* the least that is a reason */
    int32_t within;       /* the plies by which that loss must show */
    int32_t lasting_loss; /* the least that must remain on the later turns */
} Measure;

enum { MEASURED_PLIES = 6 };

static bool has_lasting_loss(const Measure *measure, const LineTrace *played,
                             const LineTrace *better, Reason *reason) {
    const int32_t last = min32(MEASURED_PLIES, min32(played->length, better->length));
    for (int32_t plies = 2; plies <= last; plies += 2) {
        const SideCounts after_played = measure->count(played->boards[plies]);
        const SideCounts after_better = measure->count(better->boards[plies]);
        const int32_t loss = measure->sign * (lead_of(after_better) - lead_of(after_played));
        if (reason->plies > 0 && loss < measure->lasting_loss) {
            return false;
        }
        if (reason->plies == 0 && plies <= measure->within && loss >= measure->loss) {
            reason->plies = plies;
            reason->played = after_played;
            reason->better = after_better;
        }
    }
    return reason->plies > 0;
}

static bool loses_mobility(const LineTrace *played, const LineTrace *better, Reason *reason) {
    static const Measure mobility = {
        .count = count_moves, .sign = 1, .loss = 4, .within = MEASURED_PLIES, .lasting_loss = 1};
    return has_lasting_loss(&mobility, played, better, reason);
}

static bool loses_safe_moves(const LineTrace *played, const LineTrace *better, Reason *reason) {
    static const Measure safety = {.count = count_safe_moves, .sign = 1, .loss = 2, .within = 4};
    return has_lasting_loss(&safety, played, better, reason) &&
           (reason->played.own <= FEW_SAFE_MOVES ||
            lead_of(reason->better) - lead_of(reason->played) > safety.loss);
}

static bool grows_frontier(const LineTrace *played, const LineTrace *better, Reason *reason) {
    static const Measure frontier = {.count = count_frontier,
                                     .sign = -1,
                                     .loss = 3,
                                     .within = MEASURED_PLIES,
                                     .lasting_loss = 1};
    return squares_count(board_empty(played->boards[0])) >= FRONTIER_EMPTIES &&
           has_lasting_loss(&frontier, played, better, reason);
}

static bool loses_potential(const LineTrace *played, const LineTrace *better, Reason *reason) {
    static const Measure potential = {.count = count_potential_moves,
                                      .sign = 1,
                                      .loss = 4,
                                      .within = MEASURED_PLIES,
                                      .lasting_loss = 1};
    return has_lasting_loss(&potential, played, better, reason);
}

typedef bool ReasonTest(const LineTrace *played, const LineTrace *better, Reason *reason);

static ReasonTest *const tests[REASON_COUNT] = {[REASON_GIVES_CORNER] = gives_corner,
                                                [REASON_MISSES_CORNER] = misses_corner,
                                                [REASON_MUST_PASS] = must_pass,
                                                [REASON_ALLOWS_WEDGE] = allows_wedge,
                                                [REASON_LOSES_REGION] = loses_region,
                                                [REASON_LOSES_PARITY] = loses_parity,
                                                [REASON_LOSES_EDGE] = loses_edge,
                                                [REASON_LOSES_MOBILITY] = loses_mobility,
                                                [REASON_LOSES_SAFE_MOVES] = loses_safe_moves,
                                                [REASON_GROWS_FRONTIER] = grows_frontier,
                                                [REASON_LOSES_POTENTIAL] = loses_potential};

static Reason first_reason_among(ReasonKind first, ReasonKind last, Board board,
                                 const Variation *played_line, const Variation *better_line) {
    LineTrace played;
    LineTrace better;
    follow_line(board, played_line, &played);
    follow_line(board, better_line, &better);
    /* A move that wins the parity may well have paid for it with anything else. */
    const bool wins_parity = turns_lost(&played, &better) < 0;
    for (ReasonKind kind = first; kind <= last && !wins_parity; kind++) {
        Reason reason = {.kind = kind};
        if (tests[kind](&played, &better, &reason)) {
            return reason;
        }
    }
    return (Reason){.kind = REASON_NONE};
}

Reason find_reason(Board board, const Variation *played, const Variation *better) {
    return first_reason_among(REASON_NONE + 1, REASON_COUNT - 1, board, played, better);
}

Reason find_reason_of_kind(ReasonKind kind, Board board, const Variation *played,
                           const Variation *better) {
    assert(kind > REASON_NONE && kind < REASON_COUNT);
    return first_reason_among(kind, kind, board, played, better);
}

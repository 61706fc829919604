/* Joins the lines that people play into a list of positions and moves, and draws from it. The games
 * were counted in the 2025 file of WTHOR, the French Othello Federation's database. */
#include "logica/engine/popular.h"

#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

static const struct {
    const char *moves;
    int32_t games;
} tournament_lines[] = {
#include "popular.def"
};

/* A named opening weighs far less than a game. It is followed where the games give out, but hardly
 * changes their proportions. */
enum { NAME_WEIGHT = 1, GAME_WEIGHT = 10 };

/* One move of one line, on the canonical board. */
typedef struct {
    Board board;
    int32_t square;
    int32_t weight;
} Step;

static struct {
    Step *items;
    size_t count;
    size_t capacity;
} steps;

static void add_line(LogicaGame *game, const char *moves, int32_t weight) {
    logica_begin(game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(game, moves);
    for (const Ply *ply = game->plies; ply < game->plies + game->count; ply++) {
        const Symmetry turn = board_orientation(ply->before.board);
        steps.items = grow_array(steps.items, steps.count + 1, &steps.capacity, sizeof(Step));
        steps.items[steps.count++] = (Step){board_transform(ply->before.board, turn),
                                            square_transform(ply->move.square, turn), weight};
    }
}

static void add_all_lines(void) {
    LogicaGame *game = allocate(1, sizeof *game);
    for (size_t i = 0; i < COUNT_OF(tournament_lines); i++) {
        add_line(game, tournament_lines[i].moves, tournament_lines[i].games * GAME_WEIGHT);
    }
    for (const NamedOpening *opening = named_openings; opening->name != NULL; opening++) {
        add_line(game, opening->moves, NAME_WEIGHT);
    }
    free(game);
}

/* Adds each line's weight to the square that it plays on `board`. A symmetric board matches in
 * several orientations, so moves that are mirror images get equal shares. */
static void weigh_squares(Board board, int32_t weights[SQUARE_COUNT]) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, add_all_lines);
    const Board canonical = board_canonical(board);
    for (Symmetry turn = IDENTITY; turn < SYMMETRY_COUNT; turn++) {
        if (!board_equal(board_transform(canonical, turn), board)) {
            continue;
        }
        for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
            if (board_equal(step->board, canonical)) {
                weights[square_transform(step->square, turn)] += step->weight;
            }
        }
    }
}

Squares popular_squares(Board board) {
    int32_t weights[SQUARE_COUNT] = {0};
    weigh_squares(board, weights);
    Squares squares = 0;
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        squares |= weights[square] > 0 ? square_bit(square) : 0;
    }
    return squares;
}

Move popular_draw(Board board, Squares squares, Rng *rng) {
    int32_t weights[SQUARE_COUNT] = {0};
    weigh_squares(board, weights);
    int32_t total = 0;
    int32_t drawn = NO_SQUARE;
    for (; squares != 0; squares &= squares - 1) {
        const int32_t square = squares_first(squares);
        assert(weights[square] > 0);
        total += weights[square];
        if (rng_below(rng, total) < weights[square]) {
            drawn = square;
        }
    }
    assert(drawn != NO_SQUARE);
    return (Move){(uint8_t)drawn, LINE_ALL};
}

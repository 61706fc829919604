/* Plays the training games, and turns them into samples for the fits. */
#include "train.h"

#include <math.h>
#include <string.h>

/* Some moves are not the best, so that the evaluation also learns the worse positions that a search
 * meets. A side that leads makes more of them, which keeps the games close. */
enum {
    RANDOM_OPENING = 14,
    RANDOM_ONE_IN = 40,
    RUNNER_UP_ONE_IN = 10,
    RUNNERS_UP = 3,
    CLEAR_LEAD = 14 * SCORE_UNIT,
    LEADER_FACTOR = 4
};

enum { HELD_OUT_ONE_IN = 50 };

/* As in TD(lambda): the share of a target that comes from later play. */
static const double lambda = 0.75;

static int32_t choose_move(const SearchResult *result, bool in_opening, Rng *rng) {
    const int32_t factor = result->score >= CLEAR_LEAD ? LEADER_FACTOR : 1;
    if (in_opening || rng_below(rng, RANDOM_ONE_IN) < factor) {
        return rng_below(rng, result->count);
    }
    if (rng_below(rng, RUNNER_UP_ONE_IN) < factor) {
        return min32(1 + rng_below(rng, RUNNERS_UP), result->count - 1);
    }
    return 0;
}

/* A position's target blends its search score with the target of the next position. It is the
 * search score alone if that is exact, or if the move played was not the best. */
void selfplay_game(Engine *engine, Rule rule, const Round *round, uint64_t seed,
                   TrainingGame *game) {
    Rng rng = {seed};
    const int32_t opening = 2 + rng_below(&rng, RANDOM_OPENING);
    double values[GAME_PLIES]; /* Black's lead */
    int8_t signs[GAME_PLIES];
    bool ignores_later_play[GAME_PLIES];
    int8_t sign = 1;
    int32_t ply = 0;
    SearchQuery query = {.board = BOARD_START,
                         .rule = rule,
                         .depth = round->depth,
                         .solve_empties = round->solve_empties};
    memset(game, 0, sizeof *game);
    engine_clear(engine);
    for (; !board_finished(query.board); sign = (int8_t)-sign) {
        if (board_legal(query.board) == 0) {
            query.board = board_pass(query.board);
            continue;
        }
        SearchResult result;
        engine_search(engine, &query, &result);
        const int32_t choice = choose_move(&result, ply < opening, &rng);
        values[ply] = result.score * sign;
        signs[ply] = sign;
        ignores_later_play[ply] = result.exact || choice != 0;
        game->moves[ply++] = result.moves[choice].move;
        query.board = board_play(query.board, result.moves[choice].move);
    }
    game->count = (int16_t)ply;
    double target = board_final_score(query.board) * SCORE_UNIT * sign;
    while (ply-- > 0) {
        target =
            ignores_later_play[ply] ? values[ply] : values[ply] + lambda * (target - values[ply]);
        game->targets[ply] = (int16_t)lround(target * signs[ply]);
    }
}

Samples samples_collect(const TrainingGame *games, size_t count, uint64_t wanted) {
    Samples samples = {allocate(count * (size_t)__builtin_popcountll(wanted), sizeof(Sample)), 0};
    for (size_t g = 0; g < count; g++) {
        Board board = BOARD_START;
        for (int32_t ply = 0; ply < games[g].count; ply++) {
            if (board_legal(board) == 0) {
                board = board_pass(board);
            }
            if ((wanted >> (GAME_PLIES - ply) & 1) != 0) {
                samples.items[samples.count++] =
                    (Sample){board, games[g].targets[ply], g % HELD_OUT_ONE_IN == 0};
            }
            board = board_play(board, games[g].moves[ply]);
        }
    }
    return samples;
}

void samples_shuffle(Samples samples, Rng *rng) {
    for (size_t i = samples.count; i > 1; i--) {
        const size_t other = rng_next(rng) % i;
        const Sample kept = samples.items[i - 1];
        samples.items[i - 1] = samples.items[other];
        samples.items[other] = kept;
    }
}

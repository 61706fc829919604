#include "train.h"

#include "base/rng.h"

#include <math.h>
#include <string.h>

/* Other moves than the best show the evaluation the worse positions that a search also meets. */
enum { RANDOM_OPENING = 14, RANDOM_ONE_IN = 30, RUNNER_UP_ONE_IN = 8, RUNNERS_UP = 3 };

static int32_t choose(const Answer *answer, const Round *round, bool in_opening, Rng *rng) {
    if (in_opening || rng_below(rng, RANDOM_ONE_IN) == 0) {
        return rng_below(rng, answer->count);
    }
    if (round->with_network && rng_below(rng, RUNNER_UP_ONE_IN) == 0) {
        return min32(1 + rng_below(rng, RUNNERS_UP), answer->count - 1);
    }
    return 0;
}

void selfplay_game(Engine *engine, Rule rule, const Round *round, uint64_t seed,
                   TrainingGame *game) {
    Rng rng = {seed};
    const int32_t opening = 2 + rng_below(&rng, RANDOM_OPENING);
    double values[GAME_PLIES]; /* black's lead */
    int8_t signs[GAME_PLIES];
    bool own_value[GAME_PLIES];
    int8_t sign = 1;
    int32_t ply = 0;
    Query query = {.board = BOARD_START,
                   .rule = rule,
                   .depth = round->depth,
                   .solve = round->solve,
                   .plain = !round->with_network};
    memset(game, 0, sizeof *game);
    engine_forget(engine);
    for (; !board_finished(query.board); sign = (int8_t)-sign) {
        if (board_legal(query.board) == 0) {
            query.board = board_pass(query.board);
            continue;
        }
        Answer answer;
        engine_search(engine, &query, &answer);
        const int32_t choice = choose(&answer, round, ply < opening, &rng);
        values[ply] = answer.score * sign;
        signs[ply] = sign;
        own_value[ply] = answer.exact || choice != 0;
        game->moves[ply++] = answer.moves[choice].move;
        query.board = board_play(query.board, answer.moves[choice].move);
    }
    game->count = (int16_t)ply;
    double target = board_final_score(query.board) * SCORE_UNIT * sign;
    while (ply-- > 0) {
        target =
            own_value[ply] ? values[ply] : values[ply] + round->hindsight * (target - values[ply]);
        game->targets[ply] = (int16_t)lround(target * signs[ply]);
    }
}

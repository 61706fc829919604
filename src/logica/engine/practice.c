#include "logica/engine/practice.h"

#include "base/rng.h"

enum {
    PRACTICE_DEPTH = 2,
    PRACTICE_OPENING = 8, /* plies played at random */
    PRACTICE_FEWEST_MOVES = 3,
    /* Only a position that a shallow search scores in this range is worth solving. */
    SCREEN_DEPTH = 4,
    SCREEN_HIGHEST = 14 * SCORE_UNIT,
    SCREEN_LOWEST = -SCREEN_HIGHEST / 4
};

/* The worst move that still leads, or else the best: the side that is ahead gives some back. */
static int32_t narrowest_lead(const Answer *answer) {
    int32_t choice = 0;
    while (choice + 1 < answer->count && answer->moves[choice + 1].score > 0) {
        choice++;
    }
    return choice;
}

/* A quick, even game from a random opening, so that the ending looks like a real one. */
static bool play_down_to(Engine *engine, Rule rule, int32_t empties, Rng *rng, Logica *game) {
    logica_begin(game, POSITION_START, rule, false);
    while (game->ending == ENDING_NONE && squares_count(board_empty(game->now.board)) > empties) {
        const Query query = {.board = game->now.board,
                             .rule = rule,
                             .depth = PRACTICE_DEPTH,
                             .plain = true,
                             .best = EVERY_MOVE};
        Answer answer;
        engine_search(engine, &query, &answer);
        const int32_t choice =
            game->count < PRACTICE_OPENING ? rng_below(rng, answer.count) : narrowest_lead(&answer);
        logica_play(game, answer.moves[choice].move);
    }
    return game->ending == ENDING_NONE;
}

static bool has_one_win(Engine *engine, Query query, Move *win) {
    Answer answer;
    query.depth = SCREEN_DEPTH;
    engine_search(engine, &query, &answer);
    if (answer.count < PRACTICE_FEWEST_MOVES || answer.score < SCREEN_LOWEST ||
        answer.score > SCREEN_HIGHEST) {
        return false;
    }
    query.depth = 0; /* to the end: first the best move alone, which costs far less than all */
    engine_search(engine, &query, &answer);
    if (answer.score <= 0) {
        return false;
    }
    query.best = EVERY_MOVE;
    engine_search(engine, &query, &answer);
    *win = answer.moves[0].move;
    return answer.exact && answer.moves[1].score <= 0;
}

bool practice_deal(Engine *engine, Rule rule, int32_t empties, uint32_t seed,
                   const atomic_bool *stop, Ply *puzzle) {
    Rng rng = rng_stream(seed, 0);
    Logica game;
    while (stop == NULL || !atomic_load(stop)) {
        if (!play_down_to(engine, rule, empties, &rng, &game)) {
            continue;
        }
        const Query query = {.board = game.now.board, .rule = rule, .plain = true, .stop = stop};
        if (has_one_win(engine, query, &puzzle->move)) {
            puzzle->before = game.now;
            return true;
        }
    }
    return false;
}

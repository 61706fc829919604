/* Plays quick games until one reaches an endgame with a single winning move. */
#include "logica/engine/practice.h"

#include "base/async.h"
#include "base/rng.h"

enum {
    PLAY_DEPTH = 2,
    RANDOM_PLIES = 8,   /* at the start of a game */
    GAMES_PER_DEAL = 6, /* on average */
    MIN_MOVES = 3,
    /* Only a position that a shallow search scores in this range is worth solving. */
    FILTER_DEPTH = 4,
    FILTER_MAX_SCORE = 14 * SCORE_UNIT,
    FILTER_MIN_SCORE = -FILTER_MAX_SCORE / 4
};

/* Returns the index of the worst move that still leads, or of the best move if none does. Playing
 * it keeps the game close. */
static int32_t narrowest_lead(const SearchResult *result) {
    int32_t choice = 0;
    while (choice + 1 < result->count && result->moves[choice + 1].score > 0) {
        choice++;
    }
    return choice;
}

/* Plays a quick, close game from a random opening, so that the ending looks like a real one.
 * Returns false if the game ends first. */
static bool play_down_to(Engine *engine, Rule rule, int32_t empties, Rng *rng, LogicaGame *game) {
    logica_begin(game, POSITION_START, rule, false);
    while (game->ending == ENDING_NONE && squares_count(board_empty(game->now.board)) > empties) {
        const SearchQuery query = {
            .board = game->now.board, .rule = rule, .depth = PLAY_DEPTH, .multi_pv = EVERY_MOVE};
        SearchResult result;
        engine_search(engine, &query, &result);
        const int32_t choice =
            game->count < RANDOM_PLIES ? rng_below(rng, result.count) : narrowest_lead(&result);
        logica_play(game, result.moves[choice].move);
    }
    return game->ending == ENDING_NONE;
}

static bool has_one_win(Engine *engine, SearchQuery query, Move *win) {
    SearchResult result;
    query.depth = FILTER_DEPTH;
    engine_search(engine, &query, &result);
    if (result.count < MIN_MOVES || result.score < FILTER_MIN_SCORE ||
        result.score > FILTER_MAX_SCORE) {
        return false;
    }
    query.depth = 0; /* solve the best move first, which costs less than solving two */
    engine_search(engine, &query, &result);
    if (result.score <= 0) {
        return false;
    }
    query.multi_pv = 2;
    engine_search(engine, &query, &result);
    *win = result.moves[0].move;
    return result.exact && result.moves[1].score <= 0;
}

bool practice_deal(Engine *engine, Rule rule, int32_t empties, uint32_t seed,
                   const atomic_bool *stop, atomic_int *percent, Ply *puzzle) {
    Rng rng = rng_stream(seed, 0);
    LogicaGame game;
    /* One game in GAMES_PER_DEAL succeeds, so progress is the chance of a success by now. */
    double chance_of_none = 1;
    while (!stop_requested(stop)) {
        atomic_store(percent, (int32_t)(100 * (1 - chance_of_none)));
        chance_of_none -= chance_of_none / GAMES_PER_DEAL;
        if (!play_down_to(engine, rule, empties, &rng, &game)) {
            continue;
        }
        const SearchQuery query = {.board = game.now.board, .rule = rule, .stop = stop};
        if (has_one_win(engine, query, &puzzle->move)) {
            puzzle->before = game.now;
            return true;
        }
    }
    return false;
}

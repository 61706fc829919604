#include "logica/engine/study.h"

#include "base/rng.h"
#include "logica/engine/player.h"

enum {
    SOLVE_SHARES = 5, /* an exact result is worth this many plies' time */
    PRACTICE_DEPTH = 2,
    PRACTICE_OPENING = 8, /* plies played at random */
    PRACTICE_FEWEST_MOVES = 3,
    /* Only a position that a shallow search scores in this range is worth solving. */
    SCREEN_DEPTH = 4,
    SCREEN_HIGHEST = 14 * SCORE_UNIT,
    SCREEN_LOWEST = -SCREEN_HIGHEST / 4
};

void review_begin(Review *review, const Logica *game) {
    review->game = *game;
    atomic_store(&review->first, game->count);
}

static int32_t score_of(const Answer *answer, Move move) {
    int32_t i = 0;
    while (i < answer->count - 1 && !move_equal(answer->moves[i].move, move)) {
        i++;
    }
    return answer->moves[i].score;
}

/* Never 0, which would be no limit. A ply can be solved only if the one after it was. */
static Millis time_for_ply(const Review *review, int32_t index, Millis deadline) {
    const bool may_solve = index + 1 == review->game.count || review->verdicts[index + 1].exact;
    const int32_t shares = may_solve ? SOLVE_SHARES : 1;
    const int32_t plies_left = index + 1;
    const Millis left = deadline - clock_now();
    const Millis time = min64(left * shares / plies_left, left);
    return time > 0 ? time : 1;
}

bool review_step(Review *review, Engine *engine, Millis deadline, const atomic_bool *stop) {
    const int32_t index = atomic_load(&review->first) - 1;
    if (index < 0 || (stop != NULL && atomic_load(stop))) {
        return false;
    }
    const Ply *ply = &review->game.plies[index];
    Query query = {.board = ply->before.board,
                   .rule = review->game.rule,
                   .time = time_for_ply(review, index, deadline),
                   .also = &ply->move,
                   .book = true,
                   .stop = stop};
    Answer answer;
    engine_search(engine, &query, &answer);
    Verdict verdict = {
        .best = answer.moves[0].move, .best_score = answer.score, .exact = answer.exact};
    if (ply->move.square == SQUARE_PASS) {
        /* A lost turn is not among the moves, so it takes a search of its own. */
        query.board = board_pass(query.board);
        engine_search(engine, &query, &answer);
        verdict.played_score = -answer.score;
        verdict.exact = verdict.exact && answer.exact;
    } else {
        verdict.played_score = score_of(&answer, ply->move);
    }
    review->verdicts[index] = verdict;
    atomic_store(&review->first, index);
    return true;
}

int32_t review_cost(const Review *review, int32_t ply) {
    return max32(
        score_armies(review->verdicts[ply].best_score - review->verdicts[ply].played_score), 0);
}

int32_t review_lead(const Review *review, int32_t ply) {
    const int32_t lead = score_armies(review->verdicts[ply].played_score);
    return review->game.plies[ply].before.side == SIDE_BLACK ? lead : -lead;
}

int32_t review_exact_from(const Review *review) {
    const int32_t first = atomic_load(&review->first);
    int32_t ply = review->game.count;
    while (ply > first && review->verdicts[ply - 1].exact) {
        ply--;
    }
    return ply;
}

int32_t review_worst(const Review *review, Side side, int32_t *plies, int32_t most) {
    int32_t count = 0;
    for (int32_t ply = atomic_load(&review->first); ply < review->game.count; ply++) {
        const int32_t cost = review_cost(review, ply);
        if (review->game.plies[ply].before.side != side || cost == 0) {
            continue;
        }
        /* An insertion sort that drops whatever falls past `most`. */
        int32_t place = count;
        for (; place > 0 && review_cost(review, plies[place - 1]) < cost; place--) {
            if (place < most) {
                plies[place] = plies[place - 1];
            }
        }
        if (place < most) {
            plies[place] = ply;
        }
        count = min32(count + 1, most);
    }
    return count;
}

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

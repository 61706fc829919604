#include "logica/engine/study.h"

#include "base/rng.h"
#include "logica/engine/player.h"

enum {
    SOLVE_SHARES = 5, /* an exact result is worth this many plies' time */
    PRACTICE_DEPTH = 2,
    PRACTICE_OPENING = 8,
    PRACTICE_FEWEST_MOVES = 3,
    PRACTICE_CLOSE = 14 * SCORE_UNIT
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

bool review_step(Review *review, Engine *engine, Millis deadline, const atomic_bool *stop) {
    const int32_t index = atomic_load(&review->first) - 1;
    if (index < 0 || (stop != NULL && atomic_load(stop))) {
        return false;
    }
    const Ply *ply = &review->game.plies[index];
    const bool lost_turn = ply->move.square == SQUARE_PASS;
    const bool may_solve = index + 1 == review->game.count || review->verdicts[index + 1].exact;
    const Millis left = deadline - clock_now();
    const Millis share = min64(left * (may_solve ? SOLVE_SHARES : 1) / (index + 1), left);
    Query query = {.board = ply->before.board,
                   .rule = review->game.rule,
                   .time = share > 0 ? share : 1,
                   .also = &ply->move,
                   .stop = stop};
    Answer answer;
    engine_search(engine, &query, &answer);
    Verdict verdict = {answer.moves[0].move, answer.score, score_of(&answer, ply->move),
                       answer.exact};
    if (lost_turn) {
        query.board = board_pass(query.board);
        engine_search(engine, &query, &answer);
        verdict.played_score = -answer.score;
        verdict.exact = verdict.exact && answer.exact;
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

/* A quick, even game from a random opening, so that the ending looks like a real one. */
static bool play_down_to(Engine *engine, Rule rule, int32_t empties, Rng *rng, Logica *game) {
    logica_begin(game, POSITION_START, rule, false);
    while (game->ending == ENDING_NONE && squares_count(board_empty(game->now.board)) > empties) {
        const Query query = {
            .board = game->now.board, .rule = rule, .depth = PRACTICE_DEPTH, .every_move = true};
        Answer answer;
        engine_search(engine, &query, &answer);
        /* The side that is ahead gives some of it back. */
        int32_t choice = game->count < PRACTICE_OPENING ? rng_below(rng, answer.count) : 0;
        while (game->count >= PRACTICE_OPENING && choice + 1 < answer.count &&
               answer.moves[choice + 1].score > 0) {
            choice++;
        }
        logica_play(game, answer.moves[choice].move);
    }
    return game->ending == ENDING_NONE;
}

static bool has_one_win(Engine *engine, Query query, Move *win) {
    Answer answer;
    query.depth = 2 * PRACTICE_DEPTH;
    engine_search(engine, &query, &answer);
    if (answer.count < PRACTICE_FEWEST_MOVES || answer.score < -PRACTICE_CLOSE / 4 ||
        answer.score > PRACTICE_CLOSE) {
        return false;
    }
    query.depth = 0;
    engine_search(engine, &query, &answer);
    if (answer.score <= 0) {
        return false;
    }
    query.every_move = true;
    engine_search(engine, &query, &answer);
    *win = answer.moves[0].move;
    return answer.exact && answer.moves[1].score <= 0;
}

bool practice_deal(Engine *engine, Rule rule, int32_t empties, uint32_t seed,
                   const atomic_bool *stop, Ply *puzzle) {
    Rng rng = rng_stream(seed, 0);
    Logica game;
    while (stop == NULL || !atomic_load(stop)) {
        if (play_down_to(engine, rule, empties, &rng, &game) &&
            has_one_win(engine, (Query){.board = game.now.board, .rule = rule, .stop = stop},
                        &puzzle->move)) {
            puzzle->before = game.now;
            return true;
        }
    }
    return false;
}

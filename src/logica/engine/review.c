/* Each move gets a quick look. One that seems to cost something gets a long one, and is a mistake
 * only if both agree; so does one near enough to the end to be solved. */
#include "logica/engine/review.h"

#include "logica/engine/book.h"

#include <string.h>

/* Work is counted in looks. */
enum {
    QUICK_LOOK = 1,
    LONG_LOOK = 8,
    SOLVING_LOOK = 40,
    LOOKS_A_GAME = 200, /* about, for sharing out a time */
    NODES_A_LOOK = 100000,
    THRIFTY_NODES_A_LOOK = 20000,
    REVIEW_MEMORY = 4, /* MiB, which are cleared for each move */
    SUSPECT_COST = 2 * SCORE_UNIT,
    SOLVED_EMPTIES = 20,
    SOLVED_EMPTIES_DIRECTIONAL = 14
};

/* What an estimated cost must reach, in SCORE_UNITs. `make bench BENCH=review` measures how often a
 * far deeper search then disagrees. */
static int32_t error_of(const Answer *answer) {
    enum { ERROR = 4, SHALLOW_ERROR = 6, GUESS_ERROR = 12, DEEP = 9, SHALLOW = 5 };
    if (answer->exact) {
        return 1;
    }
    if (answer->from_book || answer->depth >= DEEP) {
        return ERROR * SCORE_UNIT;
    }
    return (answer->depth >= SHALLOW ? SHALLOW_ERROR : GUESS_ERROR) * SCORE_UNIT;
}

/* One move being judged. */
typedef struct {
    const Judge *judge;
    Engine *engine;
    Query query; /* of the position before it, with no limit yet */
    Move played;
} Inquiry;

static Inquiry open_inquiry(Judge *judge, Rule rule, const Ply *ply, const atomic_bool *stop) {
    if (judge->time == 0) {
        judge->player.threads = 1;
    }
    return (Inquiry){.judge = judge,
                     .engine = player_engine(&judge->player, REVIEW_MEMORY),
                     .query = {.board = ply->before.board, .rule = rule, .stop = stop},
                     .played = ply->move};
}

static void search(const Inquiry *inquiry, Query query, int32_t looks, Answer *answer) {
    const Judge *judge = inquiry->judge;
    if (judge->time > 0) {
        query.time = judge->time * looks / LOOKS_A_GAME + 1;
    } else {
        query.nodes = (uint64_t)looks * (judge->thrifty ? THRIFTY_NODES_A_LOOK : NODES_A_LOOK);
    }
    engine_search(inquiry->engine, &query, answer);
}

static int32_t score_of(const Answer *answer, Move move) {
    int32_t i = 0;
    while (i < answer->count - 1 && !move_equal(answer->moves[i].move, move)) {
        i++;
    }
    return answer->moves[i].score;
}

/* Values the best move and the one played, and returns how far apart they are. */
static int32_t compare(const Inquiry *inquiry, int32_t looks, Verdict *verdict, int32_t *error) {
    Query query = inquiry->query;
    Answer answer;
    query.also = &inquiry->played;
    if (!book_answer(book_builtin(query.rule), query.board, query.rule, &answer)) {
        query.lines = &verdict->better;
        search(inquiry, query, looks, &answer);
    } else {
        verdict->better = (Variation){.moves = {answer.moves[0].move}, .length = 1};
    }
    verdict->best_score = answer.score;
    verdict->played_score = score_of(&answer, inquiry->played);
    verdict->exact = answer.exact;
    verdict->from_book = answer.from_book;
    *error = error_of(&answer);
    if (inquiry->played.square == SQUARE_PASS) {
        /* A lost turn is not among the moves, so it takes a search of its own. */
        query = inquiry->query;
        query.board = board_pass(query.board);
        search(inquiry, query, looks, &answer);
        verdict->played_score = -answer.score;
        verdict->exact = verdict->exact && answer.exact;
        *error = max32(*error, error_of(&answer));
    }
    return verdict->best_score - verdict->played_score;
}

static int32_t looks_again(const Inquiry *inquiry, bool is_suspect) {
    const int32_t solved =
        inquiry->query.rule == RULE_STANDARD ? SOLVED_EMPTIES : SOLVED_EMPTIES_DIRECTIONAL;
    if (squares_count(board_empty(inquiry->query.board)) <= solved) {
        return SOLVING_LOOK;
    }
    return is_suspect ? LONG_LOOK : 0;
}

/* Adds the best play after `line`: the book's, and then a search's. */
static void carry_on(const Inquiry *inquiry, int32_t looks, Variation *line) {
    Query query = inquiry->query;
    Variation rest = {.length = 0};
    Answer answer;
    for (int32_t i = 0; i < line->length; i++) {
        query.board = board_play(query.board, line->moves[i]);
    }
    query.board = book_follow(book_builtin(query.rule), query.board, query.rule, line);
    query.lines = &rest;
    search(inquiry, query, looks, &answer);
    for (int32_t i = 0; i < rest.length && line->length < LONGEST_VARIATION; i++) {
        line->moves[line->length++] = rest.moves[i];
    }
}

static void explain(const Inquiry *inquiry, Verdict *verdict) {
    verdict->played = (Variation){.moves = {inquiry->played}, .length = 1};
    if (verdict->from_book) {
        carry_on(inquiry, QUICK_LOOK, &verdict->better);
    }
    carry_on(inquiry, verdict->exact ? SOLVING_LOOK : QUICK_LOOK, &verdict->played);
    verdict->reason = reason_find(inquiry->query.board, &verdict->played, &verdict->better);
}

void judge_move(Judge *judge, Rule rule, const Ply *ply, const atomic_bool *stop,
                Verdict *verdict) {
    const Inquiry inquiry = open_inquiry(judge, rule, ply, stop);
    int32_t error;
    *verdict = (Verdict){0};
    int32_t cost = compare(&inquiry, QUICK_LOOK, verdict, &error);
    const bool is_suspect = cost >= SUSPECT_COST;
    const int32_t looks = looks_again(&inquiry, is_suspect);
    if (looks > 0 && !verdict->exact && !verdict->from_book) {
        cost = compare(&inquiry, looks, verdict, &error);
    }
    verdict->is_mistake = cost >= error && (is_suspect || verdict->exact);
    if (verdict->is_mistake) {
        explain(&inquiry, verdict);
    }
    verdict->is_given = true;
    if (stop != NULL && atomic_load(stop)) {
        *verdict = (Verdict){0};
    }
}

int32_t judge_good_moves(Judge *judge, Rule rule, const Ply *mistake, Move better,
                         const atomic_bool *stop, Move good[MAX_MOVES]) {
    const Inquiry inquiry = open_inquiry(judge, rule, mistake, stop);
    Query query = inquiry.query;
    Answer answer;
    query.best = EVERY_MOVE;
    query.book = true;
    search(&inquiry, query, looks_again(&inquiry, true), &answer);
    const int32_t leeway = answer.exact ? 0 : SUSPECT_COST;
    int32_t count = 0;
    good[count++] = better;
    for (int32_t i = 0; i < answer.count && answer.moves[i].score >= answer.score - leeway; i++) {
        const Move move = answer.moves[i].move;
        if (!move_equal(move, better) && !move_equal(move, mistake->move)) {
            good[count++] = move;
        }
    }
    return count;
}

int32_t verdict_cost(const Verdict *verdict) {
    return verdict->is_mistake ? score_armies(verdict->best_score - verdict->played_score) : 0;
}

void review_begin(Review *review, const Logica *game) {
    review->game = *game;
    memset(review->verdicts, 0, sizeof review->verdicts);
}

int32_t review_progress(const Review *review) {
    int32_t ply = 0;
    while (ply < review->game.count && review->verdicts[ply].is_given) {
        ply++;
    }
    return ply;
}

bool review_step(Review *review, Judge *judge, const atomic_bool *stop) {
    const int32_t ply = review_progress(review);
    if (ply == review->game.count) {
        return false;
    }
    judge_move(judge, review->game.rule, &review->game.plies[ply], stop, &review->verdicts[ply]);
    return review->verdicts[ply].is_given;
}

int32_t review_lead(const Review *review, int32_t ply) {
    const int32_t lead = score_armies(review->verdicts[ply].played_score);
    return review->game.plies[ply].before.side == SIDE_BLACK ? lead : -lead;
}

int32_t review_exact_from(const Review *review) {
    int32_t ply = review->game.count;
    while (ply > 0 && review->verdicts[ply - 1].is_given && review->verdicts[ply - 1].exact) {
        ply--;
    }
    return ply;
}

int32_t review_next_mistake(const Review *review, int32_t ply) {
    for (const int32_t end = review_progress(review); ply < end; ply++) {
        if (review->verdicts[ply].is_mistake) {
            return ply;
        }
    }
    return NO_PLY;
}

int32_t review_worst(const Review *review, int32_t side, int32_t *plies, int32_t most) {
    int32_t count = 0;
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        const int32_t mover = (int32_t)review->game.plies[ply].before.side;
        const int32_t cost = verdict_cost(&review->verdicts[ply]);
        if (cost == 0 || (side != EITHER_SIDE && side != mover)) {
            continue;
        }
        /* An insertion sort that drops whatever falls past `most`. */
        int32_t place = count;
        for (; place > 0 && verdict_cost(&review->verdicts[plies[place - 1]]) < cost; place--) {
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

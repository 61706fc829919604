/* Near the end of the game each move is solved. Before that it gets a quick search, and a longer
 * one if it seems to cost something. */
#include "logica/engine/review.h"

#include "logica/engine/book.h"

#include <stdlib.h>

/* The work of a search, as a multiple of a quick one. */
enum {
    UNLIMITED = 0,
    QUICK_SEARCH = 1,
    LONG_SEARCH = 8,
    LATE_SEARCH = 20,     /* of the last moves that are not solved */
    SOLVING_SEARCH = 40,  /* only where the review has a time */
    EXERCISE_SEARCH = 80, /* shared between all the moves */
    WORK_A_GAME = 250     /* about, for sharing out a time */
};

enum {
    QUICK_NODES = 100000,
    THRIFTY_QUICK_NODES = 20000,
    ESTIMATING_MEMORY = 4, /* MiB, which are cleared for each move */
    SUSPECT_COST = 2 * SCORE_UNIT,
    SOLVED_EMPTIES = 22,
    SOLVED_EMPTIES_DIRECTIONAL = 14,
    THRIFTY_FEWER_EMPTIES = 4,
    LATE_MOVES = 4
};

/* One position being searched. */
typedef struct {
    const Judge *judge;
    Engine *engine;
    Query query; /* with no limit yet */
} Inquiry;

/* The moves until the review starts to solve; 0 or less from there on. */
static int32_t moves_until_solved(const Judge *judge, Rule rule, Board board) {
    const int32_t solved = rule == RULE_STANDARD ? SOLVED_EMPTIES : SOLVED_EMPTIES_DIRECTIONAL;
    return squares_count(board_empty(board)) - solved +
           (judge->thrifty ? THRIFTY_FEWER_EMPTIES : 0);
}

static Inquiry open_inquiry(Judge *judge, int32_t memory, Query query) {
    return (Inquiry){judge, player_engine(&judge->player, memory), query};
}

static bool is_stopped(const atomic_bool *stop) {
    return stop != NULL && atomic_load(stop);
}

static void search(const Inquiry *inquiry, Query query, int32_t work, Answer *answer) {
    const Judge *judge = inquiry->judge;
    if (judge->time > 0 && work != UNLIMITED) {
        query.time = judge->time * work / WORK_A_GAME + 1;
    } else {
        query.nodes = (uint64_t)work * (judge->thrifty ? THRIFTY_QUICK_NODES : QUICK_NODES);
    }
    engine_search(inquiry->engine, &query, answer);
}

/* Adds the best play to `line`, which leads to `board`. */
static void extend_line(const Inquiry *inquiry, Board board, int32_t work, Variation *line,
                        Answer *answer) {
    Query query = inquiry->query;
    Variation rest = {.length = 0};
    query.board = board;
    query.lines = &rest;
    search(inquiry, query, work, answer);
    for (int32_t i = 0; i < rest.length && line->length < LONGEST_VARIATION; i++) {
        line->moves[line->length++] = rest.moves[i];
    }
}

static Variation line_of(Move move) {
    return (Variation){.moves = {move}, .length = 1};
}

/* Returns whether both values became exact within the work allowed. */
static bool solve(const Inquiry *inquiry, Move played, int32_t work, Verdict *verdict) {
    const Board board = inquiry->query.board;
    Answer answer;
    if (!verdict->best.exact) {
        verdict->best.line.length = 0;
        extend_line(inquiry, board, work, &verdict->best.line, &answer);
        verdict->best.score = answer.score;
        verdict->best.exact = answer.exact;
    }
    if (verdict->best.exact && move_equal(verdict_best_move(verdict), played)) {
        verdict->played = verdict->best;
    } else if (verdict->best.exact && !verdict->played.exact) {
        verdict->played.line = line_of(played);
        extend_line(inquiry, board_play(board, played), work, &verdict->played.line, &answer);
        verdict->played.score = -answer.score;
        verdict->played.exact = answer.exact;
    }
    return verdict_is_exact(verdict);
}

/* NULL for a lost turn. */
static const ScoredMove *find_move(const Answer *answer, Move move) {
    for (int32_t i = 0; i < answer->count; i++) {
        if (move_equal(answer->moves[i].move, move)) {
            return &answer->moves[i];
        }
    }
    return NULL;
}

/* Values the best move and the one played in one search. Returns whether it reached the end of the
 * game. */
static bool compare(const Inquiry *inquiry, Move played, int32_t work, Verdict *verdict) {
    Query query = inquiry->query;
    Answer answer;
    *verdict = (Verdict){.played = {.line = line_of(played)}};
    query.also = &played;
    if (book_answer(book_builtin(query.rule), query.board, query.rule, &answer)) {
        verdict->best.line = line_of(answer.moves[0].move);
    } else {
        query.lines = &verdict->best.line;
        search(inquiry, query, work, &answer);
    }
    verdict->best.score = answer.score;
    verdict->depth = answer.depth;
    verdict->from_book = answer.from_book;
    const bool is_exact = answer.exact;
    const ScoredMove *scored = find_move(&answer, played);
    if (scored != NULL) {
        verdict->played.score = scored->score;
        return is_exact;
    }
    /* A lost turn is not among the moves, so it takes a search of its own. */
    query = inquiry->query;
    query.board = board_pass(query.board);
    search(inquiry, query, work, &answer);
    verdict->played.score = -answer.score;
    verdict->depth = min32(verdict->depth, answer.depth);
    return is_exact && answer.exact;
}

/* Carries a line of one move on, by the book and then by a quick search. */
static void show_line(const Inquiry *inquiry, Variation *line) {
    const Rule rule = inquiry->query.rule;
    const Board after = board_play(inquiry->query.board, line->moves[0]);
    Answer answer;
    extend_line(inquiry, book_follow(book_builtin(rule), after, rule, line), QUICK_SEARCH, line,
                &answer);
}

static int32_t estimated_cost(const Verdict *verdict) {
    return verdict->best.score - verdict->played.score;
}

static void estimate(const Inquiry *inquiry, Move played, bool is_late, Verdict *verdict) {
    bool is_exact = compare(inquiry, played, is_late ? LATE_SEARCH : QUICK_SEARCH, verdict);
    if (!is_exact && !is_late && !verdict->from_book && estimated_cost(verdict) >= SUSPECT_COST) {
        is_exact = compare(inquiry, played, LONG_SEARCH, verdict);
    }
    if (is_exact) {
        solve(inquiry, played, UNLIMITED, verdict); /* for the lines, which the table makes quick */
    } else if (estimated_cost(verdict) >= estimate_error(verdict->depth, verdict->from_book)) {
        if (verdict->from_book) {
            show_line(inquiry, &verdict->best.line);
        }
        show_line(inquiry, &verdict->played.line);
    }
}

bool judge_move(Judge *judge, Rule rule, const Ply *ply, const atomic_bool *stop,
                Verdict *verdict) {
    if (judge->time == 0) {
        judge->player.threads = 1; /* so that the review repeats */
    }
    const int32_t until_solved = moves_until_solved(judge, rule, ply->before.board);
    const bool is_late = until_solved <= LATE_MOVES;
    const Inquiry inquiry =
        open_inquiry(judge, is_late ? ENGINE_MEMORY_PLAY : ESTIMATING_MEMORY,
                     (Query){.board = ply->before.board, .rule = rule, .stop = stop});
    if (until_solved > 0 ||
        !solve(&inquiry, ply->move, judge->time > 0 ? SOLVING_SEARCH : UNLIMITED, verdict)) {
        estimate(&inquiry, ply->move, is_late, verdict);
    }
    return !is_stopped(stop);
}

void judge_position(Judge *judge, Rule rule, Board board, const atomic_bool *stop,
                    Analysis *analysis) {
    if (!book_answer(book_builtin(rule), board, rule, &analysis->answer)) {
        const Query query = {.board = board,
                             .rule = rule,
                             .best = EVERY_MOVE,
                             .lines = analysis->lines,
                             .stop = stop};
        const Inquiry inquiry = open_inquiry(judge, ENGINE_MEMORY_PLAY, query);
        search(&inquiry, query,
               moves_until_solved(judge, rule, board) > 0 ? EXERCISE_SEARCH : UNLIMITED,
               &analysis->answer);
    }
    analysis->is_solved = analysis->answer.exact;
}

/* A wrong move goes on a player's record, so its estimated cost must reach twice the error.
 * docs/study.md has the measurement behind that. */
MoveQuality move_quality(const Answer *values, Move move) {
    const ScoredMove *scored = find_move(values, move);
    if (scored == NULL) {
        return MOVE_WRONG;
    }
    const int32_t cost = values->score - scored->score;
    if (scored->exact && values->moves[0].exact) {
        return cost == 0 ? MOVE_GOOD : MOVE_WRONG;
    }
    const int32_t error = estimate_error(values->depth, values->from_book);
    if (cost < error) {
        return MOVE_GOOD;
    }
    return cost < 2 * error ? MOVE_DOUBTFUL : MOVE_WRONG;
}

int32_t verdict_cost(const Verdict *verdict) {
    return score_armies(verdict->cost);
}

void review_begin(Review *review, const Logica *game) {
    review_free(review);
    review->game = *game;
    review_refresh(review);
}

void review_free(Review *review) {
    findings_free(&review->findings);
}

void review_refresh(Review *review) {
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        findings_verdict(&review->findings, &review->game.plies[ply], &review->verdicts[ply]);
    }
}

int32_t review_progress(const Review *review) {
    int32_t ply = 0;
    while (ply < review->game.count && review->verdicts[ply].is_known) {
        ply++;
    }
    return ply;
}

bool review_judge(Review *review, Judge *judge, int32_t ply, const atomic_bool *stop) {
    Verdict verdict = review->verdicts[ply];
    if (verdict.is_known) {
        return true;
    }
    if (!judge_move(judge, review->game.rule, &review->game.plies[ply], stop, &verdict)) {
        return false;
    }
    findings_add_verdict(&review->findings, &review->game.plies[ply], &verdict);
    review_refresh(review);
    return true;
}

bool review_step(Review *review, Judge *judge, const atomic_bool *stop) {
    return !review_is_done(review) && review_judge(review, judge, review_progress(review), stop);
}

bool review_confirm_mistake(Review *review, Judge *judge, int32_t ply, const atomic_bool *stop,
                            Answer *values) {
    const Rule rule = review->game.rule;
    const Ply *mistake = &review->game.plies[ply];
    const Board board = mistake->before.board;
    if (!findings_values(&review->findings, board, rule, values) || !values->exact) {
        Analysis *analysis = allocate(1, sizeof *analysis);
        judge_position(judge, rule, board, stop, analysis);
        *values = analysis->answer;
        if (!is_stopped(stop) && !values->from_book) {
            findings_add_analysis(&review->findings, board, analysis);
            findings_values(&review->findings, board, rule, values);
            review_refresh(review);
        }
        free(analysis);
    }
    return !is_stopped(stop) && review->verdicts[ply].is_mistake &&
           move_quality(values, mistake->move) != MOVE_GOOD;
}

int32_t review_lead(const Review *review, int32_t ply) {
    const int32_t lead = score_armies(review->verdicts[ply].played.score);
    return review->game.plies[ply].before.side == SIDE_BLACK ? lead : -lead;
}

int32_t review_exact_from(const Review *review) {
    int32_t ply = review->game.count;
    while (ply > 0 && verdict_is_exact(&review->verdicts[ply - 1])) {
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
        if (!review->verdicts[ply].is_mistake || (side != EITHER_SIDE && side != mover)) {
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

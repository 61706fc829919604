/* The searches of a review. Near the end of the game each move is solved. Before that it gets a
 * quick search, and a longer one if it seems to cost something. */
#include "logica/engine/review.h"

#include "logica/engine/book.h"

/* The work that a search may do, in multiples of a quick search. */
enum {
    UNLIMITED = 0,
    QUICK_SEARCH = 1,
    LONG_SEARCH = 8,
    LATE_SEARCH = 20,     /* for the last moves before solving starts */
    SOLVING_SEARCH = 40,  /* the limit on solving, if the review has a time */
    EXERCISE_SEARCH = 80, /* shared between all the moves */
    WORK_PER_GAME = 250   /* roughly the total, by which a game's time is divided */
};

enum {
    ESTIMATING_MEMORY = 4,         /* MiB; small, since it is cleared for each move */
    SUSPECT_COST = 2 * SCORE_UNIT, /* a move that seems to cost this much gets a long search */
    SOLVED_EMPTIES = 22,
    SOLVED_EMPTIES_DIRECTIONAL = 14,
    LATE_MOVES = 4 /* before solving starts */
};

typedef struct {
    uint64_t quick_nodes;
    int32_t more_empties; /* than are usually solved */
} Allowance;

static Allowance allowance_of(const MoveReviewer *reviewer) {
    static const Allowance by_effort[] = {{20000, -4}, {100000, 0}, {800000, 2}, {6400000, 4}};
    return by_effort[reviewer->effort - EFFORT_LOW];
}

/* What the searches of one position share. */
typedef struct {
    const MoveReviewer *reviewer;
    Engine *engine;
    SearchQuery query; /* the position, without limits */
} SearchContext;

/* Returns how many moves remain before the review starts to solve, or 0 or less once it has. */
static int32_t moves_until_solved(const MoveReviewer *reviewer, Rule rule, Board board) {
    const int32_t solved = rule == RULE_STANDARD ? SOLVED_EMPTIES : SOLVED_EMPTIES_DIRECTIONAL;
    return squares_count(board_empty(board)) - solved - allowance_of(reviewer).more_empties;
}

bool reviewer_solves(const MoveReviewer *reviewer, Rule rule, Board board) {
    return moves_until_solved(reviewer, rule, board) <= 0;
}

static SearchContext begin_search(MoveReviewer *reviewer, int32_t memory, SearchQuery query) {
    return (SearchContext){reviewer, player_engine(&reviewer->player, memory), query};
}

static void search_with_work(const SearchContext *context, SearchQuery query, int32_t work,
                             SearchResult *result) {
    const MoveReviewer *reviewer = context->reviewer;
    if (reviewer->time > 0 && work != UNLIMITED) {
        query.time = reviewer->time * work / WORK_PER_GAME + 1;
    } else {
        query.nodes = (uint64_t)work * allowance_of(reviewer).quick_nodes;
    }
    engine_search(context->engine, &query, result);
}

/* Appends the best play from `board` to `line`, which leads to `board`. */
static void extend_line(const SearchContext *context, Board board, int32_t work, Variation *line,
                        SearchResult *result) {
    SearchQuery query = context->query;
    Variation rest = {.length = 0};
    query.board = board;
    query.lines = &rest;
    search_with_work(context, query, work, result);
    for (int32_t i = 0; i < rest.length && line->length < MAX_VARIATION_LENGTH; i++) {
        line->moves[line->length++] = rest.moves[i];
    }
}

/* Solves the move played and, if it is needed, the best move. Returns false if that takes more than
 * the work allowed. */
static bool solve_move(const SearchContext *context, Move played, bool needs_best, int32_t work,
                       Verdict *verdict) {
    const Board board = context->query.board;
    SearchResult result;
    *verdict = (Verdict){.played = {.line = variation_of(played)}};
    if (needs_best) {
        extend_line(context, board, work, &verdict->best.line, &result);
        verdict->best.score = result.score;
        verdict->best.exact = result.exact;
        if (!result.exact || move_equal(verdict_best_move(verdict), played)) {
            verdict->played = verdict->best;
            return result.exact;
        }
    }
    extend_line(context, board_play(board, played), work, &verdict->played.line, &result);
    verdict->played.score = -result.score;
    verdict->played.exact = result.exact;
    return result.exact;
}

/* Scores the best move and the move played in one search. Returns whether the scores are exact. */
static bool compare_with_best(const SearchContext *context, Move played, int32_t work,
                              Verdict *verdict) {
    SearchQuery query = context->query;
    SearchResult result;
    *verdict = (Verdict){.played = {.line = variation_of(played)}};
    query.extra_move = &played;
    if (book_lookup(book_builtin(query.rule), query.board, query.rule, &result)) {
        verdict->best.line = variation_of(result.moves[0].move);
    } else {
        query.lines = &verdict->best.line;
        search_with_work(context, query, work, &result);
    }
    verdict->best.score = result.score;
    verdict->depth = result.depth;
    verdict->from_book = result.from_book;
    const bool is_exact = result.exact;
    const ScoredMove *scored = result_find_move(&result, played);
    if (scored != NULL) {
        verdict->played.score = scored->score;
        return is_exact;
    }
    /* A lost turn is not among the moves, so it takes a search of its own. */
    query = context->query;
    query.board = board_pass(query.board);
    search_with_work(context, query, work, &result);
    verdict->played.score = -result.score;
    verdict->depth = min32(verdict->depth, result.depth);
    return is_exact && result.exact;
}

/* Extends a line of one move, first from the book and then by a quick search. */
static void complete_line(const SearchContext *context, Variation *line) {
    const Rule rule = context->query.rule;
    const Board after = board_play(context->query.board, line->moves[0]);
    SearchResult result;
    extend_line(context, book_extend_line(book_builtin(rule), after, rule, line), QUICK_SEARCH,
                line, &result);
}

static int32_t estimated_cost(const Verdict *verdict) {
    return verdict->best.score - verdict->played.score;
}

static void estimate_move(const SearchContext *context, Move played, bool is_late,
                          Verdict *verdict) {
    bool is_exact =
        compare_with_best(context, played, is_late ? LATE_SEARCH : QUICK_SEARCH, verdict);
    if (!is_exact && !is_late && !verdict->from_book && estimated_cost(verdict) >= SUSPECT_COST) {
        is_exact = compare_with_best(context, played, LONG_SEARCH, verdict);
    }
    if (is_exact) {
        /* Only the lines are missing, and the hash table makes finding them fast. */
        solve_move(context, played, true, UNLIMITED, verdict);
    } else if (estimated_cost(verdict) >= estimate_error(verdict->depth, verdict->from_book)) {
        if (verdict->from_book) {
            complete_line(context, &verdict->best.line);
        }
        complete_line(context, &verdict->played.line);
    }
}

bool reviewer_judge_move(MoveReviewer *reviewer, const ReviewTask *task, const atomic_bool *stop,
                         Verdict *verdict) {
    const Rule rule = task->rule;
    const Ply *ply = &task->ply;
    if (reviewer->time == 0) {
        reviewer->player.threads = 1; /* so that the review is repeatable */
    }
    const int32_t until_solved = moves_until_solved(reviewer, rule, ply->before.board);
    const bool is_late = until_solved <= LATE_MOVES;
    const bool is_long = is_late || reviewer->effort > EFFORT_USUAL;
    const SearchContext context =
        begin_search(reviewer, is_long ? ENGINE_MEMORY_PLAY : ESTIMATING_MEMORY,
                     (SearchQuery){.board = ply->before.board, .rule = rule, .stop = stop});
    const int32_t solving_work = reviewer->time > 0 ? SOLVING_SEARCH : UNLIMITED;
    if (until_solved > 0 ||
        !solve_move(&context, ply->move, task->needs_best, solving_work, verdict)) {
        estimate_move(&context, ply->move, is_late, verdict);
    }
    /* A search with a time limit promises no amount of work. */
    verdict->effort = reviewer->time > 0 ? EFFORT_LOW : reviewer->effort;
    return !stop_requested(stop);
}

static void note_progress(const SearchResult *result, double progress, void *percent) {
    (void)result;
    atomic_store((atomic_int *)percent, (int32_t)(progress * 100));
}

void reviewer_analyse(MoveReviewer *reviewer, Rule rule, Board board, const atomic_bool *stop,
                      Analysis *analysis) {
    if (!book_lookup(book_builtin(rule), board, rule, &analysis->result)) {
        const SearchQuery query = {.board = board,
                                   .rule = rule,
                                   .multi_pv = EVERY_MOVE,
                                   .lines = analysis->lines,
                                   .stop = stop,
                                   .report = reviewer->percent != NULL ? note_progress : NULL,
                                   .context = reviewer->percent};
        const SearchContext context = begin_search(reviewer, ENGINE_MEMORY_PLAY, query);
        const bool can_solve = reviewer_solves(reviewer, rule, board);
        search_with_work(&context, query, can_solve ? UNLIMITED : EXERCISE_SEARCH,
                         &analysis->result);
    }
    analysis->is_solved = analysis->result.exact;
}

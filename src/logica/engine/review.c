/* Reviews a game. Searches add their results to a cache of positions, each verdict is derived from
 * the cache, and a mistake is explained by comparing its line with the best one. */
#include "logica/engine/review.h"

#include "logica/engine/book.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>

/* Reasons: why one line is worse than another. */

enum {
    SOON_PLIES = 8,         /* how far ahead counts as soon */
    EARLY_PASS_EMPTIES = 5, /* a pass with fewer empty squares is just the end of the game */
    FEW_MOVES = 3,
    MANY_MORE_MOVES = 4
};

enum { MOVER, OPPONENT };

/* What happens along a line of play. */
typedef struct {
    Squares taken[2]; /* by MOVER and OPPONENT */
    Squares taken_soon_by_opponent;
    Squares open_to_opponent; /* the opponent's legal squares after the first move */
    int32_t mover_mobility;   /* after the reply; -1 if the line is too short */
    bool passes_soon;
    bool passes_early;
    bool is_long_enough;             /* to show that something does not happen soon */
    int32_t filled_at[SQUARE_COUNT]; /* the ply at which each taken square was played */
} LineSummary;

static LineSummary summarise_line(Board board, const Variation *line) {
    assert(line->length > 0);
    LineSummary summary = {.open_to_opponent = board_legal(board_play(board, line->moves[0])),
                           .mover_mobility = -1};
    for (int32_t ply = 0; ply < line->length; ply++) {
        const int32_t square = line->moves[ply].square;
        const int32_t player = ply % 2;
        if (square != SQUARE_PASS) {
            summary.taken[player] |= square_bit(square);
            summary.filled_at[square] = ply;
        } else if (player == MOVER && ply > 0 &&
                   squares_count(board_empty(board)) >= EARLY_PASS_EMPTIES) {
            summary.passes_early = true;
            summary.passes_soon |= ply <= SOON_PLIES;
        }
        if (ply < SOON_PLIES) {
            summary.taken_soon_by_opponent = summary.taken[OPPONENT];
        }
        board = board_play(board, line->moves[ply]);
        if (ply == 1) {
            summary.mover_mobility = squares_count(board_legal(board));
        }
    }
    summary.is_long_enough = line->length >= SOON_PLIES / 2 || board_finished(board);
    return summary;
}

/* Returns a corner that the opponent gets after the move played and not the better one, or 0. */
static Squares corner_given(const LineSummary *played, const LineSummary *better) {
    const Squares lost =
        played->taken_soon_by_opponent | (played->open_to_opponent & played->taken[OPPONENT]);
    const Squares corners = CORNERS & lost & ~better->taken[OPPONENT] & ~better->open_to_opponent;
    return corners != 0 && better->is_long_enough ? square_bit(squares_first(corners)) : 0;
}

/* Returns the empty squares that are connected to `square`, diagonally too. */
static Squares region_of(Squares empty, int32_t square) {
    Squares region = square_bit(square);
    for (Squares unvisited = region; unvisited != 0;) {
        const int32_t from = squares_first(unvisited);
        unvisited &= unvisited - 1;
        for (int32_t line = 0; line < LINE_COUNT; line++) {
            const int32_t next = square_step(from, (Line)line);
            if (next != NO_SQUARE && squares_contain(empty & ~region, next)) {
                region |= square_bit(next);
                unvisited |= square_bit(next);
            }
        }
    }
    return region;
}

/* Returns whether the line fills `region`, and `player` moves last in it. */
static bool has_last_move(const LineSummary *summary, int32_t player, Squares region) {
    if ((region & ~(summary->taken[MOVER] | summary->taken[OPPONENT])) != 0) {
        return false;
    }
    int32_t last = 0;
    for (; region != 0; region &= region - 1) {
        last = max32(last, summary->filled_at[squares_first(region)]);
    }
    return last % 2 == player;
}

/* Returns a small region in which the move played gives up the last move, or 0. Only the regions of
 * the two `moves` count, since others are too remote to be a reason. A region that holds all the
 * empty squares is just the rest of the game. */
static Squares region_lost(Board board, Squares moves, const LineSummary *played,
                           const LineSummary *better) {
    enum { MAX_REGION_SIZE = 6 };
    const Squares empty = board_empty(board);
    for (Squares left = moves; left != 0;) {
        const Squares region = region_of(empty, squares_first(left));
        if (region != empty && squares_count(region) <= MAX_REGION_SIZE &&
            has_last_move(played, OPPONENT, region) && has_last_move(better, MOVER, region)) {
            return region;
        }
        left &= ~region;
    }
    return 0;
}

static Reason mobility_reason(const LineSummary *played, const LineSummary *better) {
    const int32_t opened = squares_count(played->open_to_opponent);
    const int32_t opened_better = squares_count(better->open_to_opponent);
    if (played->mover_mobility >= 0 && played->mover_mobility <= FEW_MOVES &&
        better->mover_mobility >= played->mover_mobility + FEW_MOVES) {
        return (Reason){.kind = REASON_FEW_MOVES,
                        .moves = played->mover_mobility,
                        .moves_after_better = better->mover_mobility};
    }
    if (opened >= opened_better + MANY_MORE_MOVES) {
        return (Reason){
            .kind = REASON_FREES_OPPONENT, .moves = opened, .moves_after_better = opened_better};
    }
    return (Reason){.kind = REASON_NONE};
}

/* Returns 0 if the line starts with a lost turn. */
static Squares first_square(const Variation *line) {
    return line->moves[0].square != SQUARE_PASS ? square_bit(line->moves[0].square) : 0;
}

Reason find_reason(Board board, const Variation *played_line, const Variation *better_line) {
    const LineSummary played = summarise_line(board, played_line);
    const LineSummary better = summarise_line(board, better_line);
    const Squares given = corner_given(&played, &better);
    const Squares missed = CORNERS & first_square(better_line) & ~played.taken[MOVER];
    const Squares region =
        region_lost(board, first_square(played_line) | first_square(better_line), &played, &better);
    if (given != 0) {
        const bool is_at_once = (given & played.open_to_opponent) != 0;
        return (Reason){.kind = REASON_GIVES_CORNER,
                        .squares = given,
                        .plies = is_at_once ? 0 : played.filled_at[squares_first(given)] + 1};
    }
    if (missed != 0) {
        return (Reason){.kind = REASON_MISSES_CORNER, .squares = missed};
    }
    if (played.passes_soon && !better.passes_early && better.is_long_enough) {
        return (Reason){.kind = REASON_MUST_PASS};
    }
    if (region != 0) {
        return (Reason){.kind = REASON_LOSES_REGION, .squares = region};
    }
    return mobility_reason(&played, &better);
}

/* The cache, and the verdicts that follow from it. */

/* A move and the best move, as scored by one search. Estimates from different searches are never
 * compared, since each depth has its own bias. */
typedef struct {
    ScoredLine best;
    ScoredLine played;
    int32_t depth;
    bool from_book;
    bool is_reviewed; /* the review has searched it, though this result may be deeper */
} Estimate;

typedef struct {
    Board board; /* the first field, so that a Board can be the key of a look-up */
    /* If this is set, the position after `best_move` is solved too, so following the entries gives
     * the best line. */
    bool is_solved;
    int32_t score;
    Move best_move;
    Estimate *estimates; /* at most one for each move */
    size_t estimate_count;
} CacheEntry;

/* Returns the least cost, in SCORE_UNITs, that the error of a search cannot explain.
 * `make bench BENCH=review` measures how often a far deeper search disagrees. */
static int32_t estimate_error(int32_t depth, bool from_book) {
    enum { DEEP_PLIES = 9, MEDIUM_PLIES = 5 };
    enum { DEEP_ERROR = 4, MEDIUM_ERROR = 6, SHALLOW_ERROR = 12 }; /* in discs */
    if (from_book || depth >= DEEP_PLIES) {
        return DEEP_ERROR * SCORE_UNIT;
    }
    return (depth >= MEDIUM_PLIES ? MEDIUM_ERROR : SHALLOW_ERROR) * SCORE_UNIT;
}

/* A wrong move goes on a player's record, so its estimated cost must reach twice the error.
 * docs/study.md has the measurement behind that. */
MoveQuality move_quality(const SearchResult *scores, Move move) {
    const ScoredMove *scored = result_find_move(scores, move);
    if (scored == NULL) {
        return MOVE_WRONG;
    }
    const int32_t cost = scores->score - scored->score;
    if (scored->exact && scores->moves[0].exact) {
        return cost == 0 ? MOVE_GOOD : MOVE_WRONG;
    }
    const int32_t error = estimate_error(scores->depth, scores->from_book);
    if (cost < error) {
        return MOVE_GOOD;
    }
    return cost < 2 * error ? MOVE_DOUBTFUL : MOVE_WRONG;
}

static int compare_boards(const void *left, const void *right) {
    const Board *a = left;
    const Board *b = right;
    if (a->own != b->own) {
        return a->own < b->own ? -1 : 1;
    }
    return (a->other > b->other) - (a->other < b->other);
}

static CacheEntry *find_entry(const ReviewCache *cache, Board board) {
    CacheEntry *const *node = tfind(&board, &cache->positions, compare_boards);
    return node != NULL ? *node : NULL;
}

static CacheEntry *find_or_add_entry(ReviewCache *cache, Board board) {
    CacheEntry *entry = find_entry(cache, board);
    if (entry == NULL) {
        entry = duplicate(&(CacheEntry){.board = board}, sizeof *entry);
        if (tsearch(entry, &cache->positions, compare_boards) == NULL) {
            out_of_memory();
        }
    }
    return entry;
}

void review_cache_free(ReviewCache *cache) {
    while (cache->positions != NULL) {
        CacheEntry *root = *(CacheEntry **)cache->positions;
        tdelete(root, &cache->positions, compare_boards);
        free(root->estimates);
        free(root);
    }
}

static Estimate *find_estimate(const CacheEntry *entry, Move move) {
    for (size_t i = 0; entry != NULL && i < entry->estimate_count; i++) {
        if (move_equal(entry->estimates[i].played.line.moves[0], move)) {
            return &entry->estimates[i];
        }
    }
    return NULL;
}

/* Keeps the deepest estimate of each move. Returns whether the cache changed. */
static bool add_estimate(ReviewCache *cache, Board board, Estimate estimate) {
    CacheEntry *entry = find_or_add_entry(cache, board);
    Estimate *known = find_estimate(entry, estimate.played.line.moves[0]);
    if (known == NULL) {
        entry->estimates = reallocate(entry->estimates, entry->estimate_count + 1, sizeof estimate);
        entry->estimates[entry->estimate_count++] = estimate;
        return true;
    }
    estimate.is_reviewed |= known->is_reviewed;
    known->is_reviewed = estimate.is_reviewed;
    if (estimate.depth < known->depth ||
        (estimate.depth == known->depth && estimate.best.score == known->best.score &&
         estimate.played.score == known->played.score)) {
        return false;
    }
    *known = estimate;
    return true;
}

/* Records an exact score, and returns whether it was new. If the position can follow a forced pass,
 * the position before that pass is recorded too. */
static bool add_solution(ReviewCache *cache, Board board, int32_t score, Move best_move) {
    CacheEntry *entry = find_or_add_entry(cache, board);
    if (entry->is_solved) {
        return false;
    }
    entry->is_solved = true;
    entry->score = score;
    entry->best_move = best_move;
    const Board before_pass = board_play(board, MOVE_PASS);
    if (board_legal(before_pass) == 0) {
        add_solution(cache, before_pass, -score, MOVE_PASS);
    }
    return true;
}

/* Records each position along an exact line as solved, including `board` if the first move
 * `is_best`. Returns whether any was new. */
static bool add_exact_line(ReviewCache *cache, Board board, const ScoredLine *value, bool is_best) {
    bool is_new = false;
    int32_t score = value->score;
    for (int32_t i = 0; i < value->line.length; i++) {
        if (i > 0 || is_best) {
            is_new |= add_solution(cache, board, score, value->line.moves[i]);
        }
        board = board_play(board, value->line.moves[i]);
        score = -score;
    }
    return is_new;
}

void review_cache_add_verdict(ReviewCache *cache, const Ply *ply, const Verdict *verdict) {
    const Board board = ply->before.board;
    if (verdict_is_exact(verdict)) {
        add_exact_line(cache, board, &verdict->best, true);
        add_exact_line(cache, board, &verdict->played, false);
    } else {
        add_estimate(cache, board,
                     (Estimate){.best = verdict->best,
                                .played = verdict->played,
                                .depth = verdict->depth,
                                .from_book = verdict->from_book,
                                .is_reviewed = true});
    }
}

static ScoredLine analysed_line(const Analysis *analysis, int32_t index) {
    return (ScoredLine){analysis->lines[index], analysis->result.moves[index].score, false};
}

/* Scores from the book are skipped, since the review reads the book itself. So are the estimates
 * beside a proved best move, which are left over from an earlier search. */
bool review_cache_add_analysis(ReviewCache *cache, Board board, const Analysis *analysis) {
    const SearchResult *result = &analysis->result;
    bool is_new = false;
    for (int32_t i = 0; i < result->count && !result->from_book; i++) {
        const ScoredLine value = analysed_line(analysis, i);
        if (!analysis->is_solved) {
            is_new |= add_estimate(cache, board,
                                   (Estimate){.best = analysed_line(analysis, 0),
                                              .played = value,
                                              .depth = result->depth});
        } else if (result->moves[i].exact) {
            is_new |= add_exact_line(cache, board, &value, i == 0);
        }
    }
    return is_new;
}

static Variation line_of(Move move) {
    return (Variation){.moves = {move}, .length = 1};
}

/* Makes `value` exact if the position after its first move is solved. */
static void apply_solution(const ReviewCache *cache, Board board, ScoredLine *value) {
    ScoredLine solved = {.line = line_of(value->line.moves[0]), .exact = true};
    board = board_play(board, solved.line.moves[0]);
    const CacheEntry *entry = find_entry(cache, board);
    if (board_finished(board)) {
        solved.score = -board_final_score(board) * SCORE_UNIT;
    } else if (entry != NULL && entry->is_solved) {
        solved.score = -entry->score;
    } else {
        return;
    }
    for (; entry != NULL && entry->is_solved; entry = find_entry(cache, board)) {
        solved.line.moves[solved.line.length++] = entry->best_move;
        board = board_play(board, entry->best_move);
    }
    *value = solved;
}

static ScoredLine unscored_line(Move move) {
    return (ScoredLine){.line = line_of(move)};
}

/* An exact score and an estimate may be far apart through no fault of the move. So their difference
 * can lower the cost that one search found, but never raise it. */
static void set_cost(const Estimate *estimate, Verdict *verdict) {
    const int32_t difference = max32(verdict->best.score - verdict->played.score, 0);
    if (verdict_is_exact(verdict)) {
        verdict->cost = difference;
        verdict->is_mistake = difference > 0;
    } else {
        verdict->cost = min32(difference, max32(estimate->best.score - estimate->played.score, 0));
        verdict->is_mistake = verdict->cost >= estimate_error(estimate->depth, estimate->from_book);
    }
}

void review_cache_verdict(const ReviewCache *cache, const Ply *ply, Verdict *verdict) {
    const Board board = ply->before.board;
    const CacheEntry *entry = find_entry(cache, board);
    const Estimate *estimate = find_estimate(entry, ply->move);
    const bool is_solved = entry != NULL && entry->is_solved;
    const bool is_reviewed = estimate != NULL && estimate->is_reviewed;
    *verdict = (Verdict){.played = is_reviewed ? estimate->played : unscored_line(ply->move)};
    apply_solution(cache, board, &verdict->played);
    if (is_solved || is_reviewed) {
        verdict->best = is_solved ? unscored_line(entry->best_move) : estimate->best;
        apply_solution(cache, board, &verdict->best);
    }
    if (!is_reviewed && !verdict_is_exact(verdict)) {
        return;
    }
    verdict->is_known = true;
    verdict->from_book = is_reviewed && estimate->from_book;
    verdict->depth = is_reviewed ? estimate->depth : 0;
    set_cost(estimate, verdict);
    /* If the move played is as good as the best, it is named as the best. */
    const bool is_as_good = verdict->cost == 0 && (verdict->played.exact || !is_solved);
    if (is_as_good && ply->move.square != SQUARE_PASS) {
        verdict->best = verdict->played;
    }
    verdict->best.exact = is_solved;
    if (verdict->is_mistake) {
        verdict->reason = find_reason(board, &verdict->played.line, &verdict->best.line);
    }
}

static int best_first(const void *left, const void *right) {
    const ScoredMove *a = left;
    const ScoredMove *b = right;
    return a->score != b->score ? b->score - a->score : a->move.square - b->move.square;
}

bool review_cache_scores(const ReviewCache *cache, Board board, Rule rule, SearchResult *scores) {
    const CacheEntry *entry = find_entry(cache, board);
    Move moves[MAX_MOVES];
    *scores = (SearchResult){.count = board_moves(board, rule, moves), .depth = SQUARE_COUNT};
    scores->exact = true;
    for (int32_t i = 0; i < scores->count; i++) {
        const Estimate *estimate = find_estimate(entry, moves[i]);
        ScoredLine value = estimate != NULL ? estimate->played : unscored_line(moves[i]);
        apply_solution(cache, board, &value);
        if (!value.exact && estimate == NULL) {
            return false;
        }
        if (!value.exact) {
            scores->exact = false;
            scores->depth = min32(scores->depth, estimate->depth);
        }
        /* No estimate can be above the proved best. */
        const bool is_capped = entry != NULL && entry->is_solved && !value.exact;
        scores->moves[i] = (ScoredMove){
            moves[i], value.exact, is_capped ? min32(value.score, entry->score - 1) : value.score};
    }
    qsort(scores->moves, (size_t)scores->count, sizeof(ScoredMove), best_first);
    scores->score = scores->moves[0].score;
    return true;
}

/* The searches. Near the end of the game each move is solved. Before that it gets a quick search,
 * and a longer one if it seems to cost something. */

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
    QUICK_NODES = 100000,
    LOW_EFFORT_QUICK_NODES = 20000,
    ESTIMATING_MEMORY = 4,         /* MiB; small, since it is cleared for each move */
    SUSPECT_COST = 2 * SCORE_UNIT, /* a move that seems to cost this much gets a long search */
    SOLVED_EMPTIES = 22,
    SOLVED_EMPTIES_DIRECTIONAL = 14,
    LOW_EFFORT_FEWER_EMPTIES = 4,
    LATE_MOVES = 4 /* before solving starts */
};

/* What the searches of one position share. */
typedef struct {
    const MoveReviewer *reviewer;
    Engine *engine;
    SearchQuery query; /* the position, without limits */
} SearchContext;

/* Returns how many moves remain before the review starts to solve, or 0 or less once it has. */
static int32_t moves_until_solved(const MoveReviewer *reviewer, Rule rule, Board board) {
    const int32_t solved = rule == RULE_STANDARD ? SOLVED_EMPTIES : SOLVED_EMPTIES_DIRECTIONAL;
    return squares_count(board_empty(board)) - solved +
           (reviewer->low_effort ? LOW_EFFORT_FEWER_EMPTIES : 0);
}

static SearchContext begin_search(MoveReviewer *reviewer, int32_t memory, SearchQuery query) {
    return (SearchContext){reviewer, player_engine(&reviewer->player, memory), query};
}

static bool is_stopped(const atomic_bool *stop) {
    return stop != NULL && atomic_load(stop);
}

static void search_with_work(const SearchContext *context, SearchQuery query, int32_t work,
                             SearchResult *result) {
    const MoveReviewer *reviewer = context->reviewer;
    if (reviewer->time > 0 && work != UNLIMITED) {
        query.time = reviewer->time * work / WORK_PER_GAME + 1;
    } else {
        query.nodes =
            (uint64_t)work * (reviewer->low_effort ? LOW_EFFORT_QUICK_NODES : QUICK_NODES);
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

/* Returns whether the best move and the move played were both solved within the work allowed. */
static bool solve_move(const SearchContext *context, Move played, int32_t work, Verdict *verdict) {
    const Board board = context->query.board;
    SearchResult result;
    if (!verdict->best.exact) {
        verdict->best.line.length = 0;
        extend_line(context, board, work, &verdict->best.line, &result);
        verdict->best.score = result.score;
        verdict->best.exact = result.exact;
    }
    if (verdict->best.exact && move_equal(verdict_best_move(verdict), played)) {
        verdict->played = verdict->best;
    } else if (verdict->best.exact && !verdict->played.exact) {
        verdict->played.line = line_of(played);
        extend_line(context, board_play(board, played), work, &verdict->played.line, &result);
        verdict->played.score = -result.score;
        verdict->played.exact = result.exact;
    }
    return verdict_is_exact(verdict);
}

/* Scores the best move and the move played in one search. Returns whether the scores are exact. */
static bool compare_with_best(const SearchContext *context, Move played, int32_t work,
                              Verdict *verdict) {
    SearchQuery query = context->query;
    SearchResult result;
    *verdict = (Verdict){.played = {.line = line_of(played)}};
    query.extra_move = &played;
    if (book_lookup(book_builtin(query.rule), query.board, query.rule, &result)) {
        verdict->best.line = line_of(result.moves[0].move);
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
        solve_move(context, played, UNLIMITED, verdict);
    } else if (estimated_cost(verdict) >= estimate_error(verdict->depth, verdict->from_book)) {
        if (verdict->from_book) {
            complete_line(context, &verdict->best.line);
        }
        complete_line(context, &verdict->played.line);
    }
}

bool reviewer_judge_move(MoveReviewer *reviewer, Rule rule, const Ply *ply, const atomic_bool *stop,
                         Verdict *verdict) {
    if (reviewer->time == 0) {
        reviewer->player.threads = 1; /* so that the review is repeatable */
    }
    const int32_t until_solved = moves_until_solved(reviewer, rule, ply->before.board);
    const bool is_late = until_solved <= LATE_MOVES;
    const SearchContext context =
        begin_search(reviewer, is_late ? ENGINE_MEMORY_PLAY : ESTIMATING_MEMORY,
                     (SearchQuery){.board = ply->before.board, .rule = rule, .stop = stop});
    const int32_t solving_work = reviewer->time > 0 ? SOLVING_SEARCH : UNLIMITED;
    if (until_solved > 0 || !solve_move(&context, ply->move, solving_work, verdict)) {
        estimate_move(&context, ply->move, is_late, verdict);
    }
    return !is_stopped(stop);
}

void reviewer_analyse(MoveReviewer *reviewer, Rule rule, Board board, const atomic_bool *stop,
                      Analysis *analysis) {
    if (!book_lookup(book_builtin(rule), board, rule, &analysis->result)) {
        const SearchQuery query = {.board = board,
                                   .rule = rule,
                                   .multi_pv = EVERY_MOVE,
                                   .lines = analysis->lines,
                                   .stop = stop};
        const SearchContext context = begin_search(reviewer, ENGINE_MEMORY_PLAY, query);
        const bool can_solve = moves_until_solved(reviewer, rule, board) <= 0;
        search_with_work(&context, query, can_solve ? UNLIMITED : EXERCISE_SEARCH,
                         &analysis->result);
    }
    analysis->is_solved = analysis->result.exact;
}

/* The review of a whole game. */

void review_begin(Review *review, const LogicaGame *game) {
    review_free(review);
    review->game = *game;
    review_refresh(review);
}

void review_free(Review *review) {
    review_cache_free(&review->cache);
}

void review_refresh(Review *review) {
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        review_cache_verdict(&review->cache, &review->game.plies[ply], &review->verdicts[ply]);
    }
}

int32_t review_progress(const Review *review) {
    int32_t ply = 0;
    while (ply < review->game.count && review->verdicts[ply].is_known) {
        ply++;
    }
    return ply;
}

bool review_judge(Review *review, MoveReviewer *reviewer, int32_t ply, const atomic_bool *stop) {
    Verdict verdict = review->verdicts[ply];
    if (verdict.is_known) {
        return true;
    }
    if (!reviewer_judge_move(reviewer, review->game.rule, &review->game.plies[ply], stop,
                             &verdict)) {
        return false;
    }
    review_cache_add_verdict(&review->cache, &review->game.plies[ply], &verdict);
    review_refresh(review);
    return true;
}

bool review_step(Review *review, MoveReviewer *reviewer, const atomic_bool *stop) {
    return !review_is_done(review) && review_judge(review, reviewer, review_progress(review), stop);
}

bool review_confirm_mistake(Review *review, MoveReviewer *reviewer, int32_t ply,
                            const atomic_bool *stop, SearchResult *scores) {
    const Rule rule = review->game.rule;
    const Ply *mistake = &review->game.plies[ply];
    const Board board = mistake->before.board;
    if (!review_cache_scores(&review->cache, board, rule, scores) || !scores->exact) {
        Analysis *analysis = allocate(1, sizeof *analysis);
        reviewer_analyse(reviewer, rule, board, stop, analysis);
        *scores = analysis->result;
        if (!is_stopped(stop) && !scores->from_book) {
            review_cache_add_analysis(&review->cache, board, analysis);
            review_cache_scores(&review->cache, board, rule, scores);
            review_refresh(review);
        }
        free(analysis);
    }
    return !is_stopped(stop) && review->verdicts[ply].is_mistake &&
           move_quality(scores, mistake->move) != MOVE_GOOD;
}

int32_t review_lead(const Review *review, int32_t ply) {
    const int32_t lead = score_discs(review->verdicts[ply].played.score);
    return review->game.plies[ply].before.side == SIDE_BLACK ? lead : -lead;
}

int32_t review_exact_from(const Review *review) {
    int32_t ply = review->game.count;
    while (ply > 0 && verdict_is_exact(&review->verdicts[ply - 1])) {
        ply--;
    }
    return ply;
}

bool review_has_mistake(const Review *review, MoveFilter moves, int32_t ply) {
    return review->verdicts[ply].is_mistake && ply >= moves.first_ply &&
           (!moves.is_one_side || review->game.plies[ply].before.side == moves.side);
}

int32_t review_next_mistake(const Review *review, MoveFilter moves, int32_t ply) {
    for (const int32_t end = review_progress(review); ply < end; ply++) {
        if (review_has_mistake(review, moves, ply)) {
            return ply;
        }
    }
    return NO_PLY;
}

Mistake review_mistake(const Review *review, int32_t ply) {
    return (Mistake){ply, review->game.plies[ply], review->verdicts[ply]};
}

int32_t review_worst(const Review *review, MoveFilter moves, int32_t *plies, int32_t capacity) {
    int32_t count = 0;
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        const int32_t cost = verdict_cost(&review->verdicts[ply]);
        if (!review_has_mistake(review, moves, ply)) {
            continue;
        }
        /* An insertion sort that drops whatever falls past `capacity`. */
        int32_t place = count;
        for (; place > 0 && verdict_cost(&review->verdicts[plies[place - 1]]) < cost; place--) {
            if (place < capacity) {
                plies[place] = plies[place - 1];
            }
        }
        if (place < capacity) {
            plies[place] = ply;
        }
        count = min32(count + 1, capacity);
    }
    return count;
}

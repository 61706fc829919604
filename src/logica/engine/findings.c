#include "logica/engine/findings.h"

#include <search.h>
#include <stdlib.h>

/* A move and the best one, as valued by one search. Estimates from two searches are not compared,
 * since each depth has a bias of its own. */
typedef struct {
    MoveValue best;
    MoveValue played;
    int32_t depth;
    bool from_book;
    bool is_reviewed; /* the review has searched the move, whichever search was the deepest */
} Estimate;

typedef struct {
    Board board; /* first, so that a Board can be the key of a look-up */
    /* Every position after the best move is solved too, so following them gives the best line. */
    bool is_solved;
    int32_t score;
    Move best_move;
    Estimate *estimates; /* at most one for each move */
    size_t estimate_count;
} Entry;

/* `make bench BENCH=review` measures how often a far deeper search disagrees with these. */
int32_t estimate_error(int32_t depth, bool from_book) {
    enum { ERROR = 4, SHALLOW_ERROR = 6, GUESS_ERROR = 12, DEEP = 9, SHALLOW = 5 };
    if (from_book || depth >= DEEP) {
        return ERROR * SCORE_UNIT;
    }
    return (depth >= SHALLOW ? SHALLOW_ERROR : GUESS_ERROR) * SCORE_UNIT;
}

static int compare_boards(const void *left, const void *right) {
    const Board *a = left;
    const Board *b = right;
    if (a->own != b->own) {
        return a->own < b->own ? -1 : 1;
    }
    return (a->other > b->other) - (a->other < b->other);
}

static Entry *find_entry(const Findings *findings, Board board) {
    Entry *const *node = tfind(&board, &findings->positions, compare_boards);
    return node != NULL ? *node : NULL;
}

static Entry *find_or_add_entry(Findings *findings, Board board) {
    Entry *entry = find_entry(findings, board);
    if (entry == NULL) {
        entry = duplicate(&(Entry){.board = board}, sizeof *entry);
        if (tsearch(entry, &findings->positions, compare_boards) == NULL) {
            out_of_memory();
        }
    }
    return entry;
}

void findings_free(Findings *findings) {
    while (findings->positions != NULL) {
        Entry *root = *(Entry **)findings->positions;
        tdelete(root, &findings->positions, compare_boards);
        free(root->estimates);
        free(root);
    }
}

static Estimate *find_estimate(const Entry *entry, Move move) {
    for (size_t i = 0; entry != NULL && i < entry->estimate_count; i++) {
        if (move_equal(entry->estimates[i].played.line.moves[0], move)) {
            return &entry->estimates[i];
        }
    }
    return NULL;
}

/* Returns whether it changed what was known. */
static bool add_estimate(Findings *findings, Board board, Estimate estimate) {
    Entry *entry = find_or_add_entry(findings, board);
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

/* Returns whether it was new. The position in which the other side had to pass, if there is one,
 * is solved with it. */
static bool add_solution(Findings *findings, Board board, int32_t score, Move best_move) {
    Entry *entry = find_or_add_entry(findings, board);
    if (entry->is_solved) {
        return false;
    }
    entry->is_solved = true;
    entry->score = score;
    entry->best_move = best_move;
    const Board before_pass = board_play(board, MOVE_PASS);
    if (board_legal(before_pass) == 0) {
        add_solution(findings, before_pass, -score, MOVE_PASS);
    }
    return true;
}

/* Solves each position along an exact line from `board`, and `board` itself if the line's first
 * move is a best one. Returns whether any was new. */
static bool add_exact_line(Findings *findings, Board board, const MoveValue *value, bool is_best) {
    bool is_new = false;
    int32_t score = value->score;
    for (int32_t i = 0; i < value->line.length; i++) {
        if (i > 0 || is_best) {
            is_new |= add_solution(findings, board, score, value->line.moves[i]);
        }
        board = board_play(board, value->line.moves[i]);
        score = -score;
    }
    return is_new;
}

void findings_add_verdict(Findings *findings, const Ply *ply, const Verdict *verdict) {
    const Board board = ply->before.board;
    if (verdict_is_exact(verdict)) {
        add_exact_line(findings, board, &verdict->best, true);
        add_exact_line(findings, board, &verdict->played, false);
    } else {
        add_estimate(findings, board,
                     (Estimate){.best = verdict->best,
                                .played = verdict->played,
                                .depth = verdict->depth,
                                .from_book = verdict->from_book,
                                .is_reviewed = true});
    }
}

static MoveValue value_in(const Analysis *analysis, int32_t index) {
    return (MoveValue){analysis->lines[index], analysis->answer.moves[index].score, false};
}

/* The review reads the book itself. Beside a proved best move, the other moves' estimates are left
 * from an earlier search, so they are not new. */
bool findings_add_analysis(Findings *findings, Board board, const Analysis *analysis) {
    const Answer *answer = &analysis->answer;
    bool is_new = false;
    for (int32_t i = 0; i < answer->count && !answer->from_book; i++) {
        const MoveValue value = value_in(analysis, i);
        if (!analysis->is_solved) {
            is_new |= add_estimate(
                findings, board,
                (Estimate){.best = value_in(analysis, 0), .played = value, .depth = answer->depth});
        } else if (answer->moves[i].exact) {
            is_new |= add_exact_line(findings, board, &value, i == 0);
        }
    }
    return is_new;
}

/* Makes `value` exact if the position after its move is solved, and else leaves it as it is. */
static void use_solution(const Findings *findings, Board board, MoveValue *value) {
    MoveValue solved = {.line = {.moves = {value->line.moves[0]}, .length = 1}, .exact = true};
    board = board_play(board, solved.line.moves[0]);
    const Entry *entry = find_entry(findings, board);
    if (board_finished(board)) {
        solved.score = -board_final_score(board) * SCORE_UNIT;
    } else if (entry != NULL && entry->is_solved) {
        solved.score = -entry->score;
    } else {
        return;
    }
    for (; entry != NULL && entry->is_solved; entry = find_entry(findings, board)) {
        solved.line.moves[solved.line.length++] = entry->best_move;
        board = board_play(board, entry->best_move);
    }
    *value = solved;
}

static MoveValue unknown_value(Move move) {
    return (MoveValue){.line = {.moves = {move}, .length = 1}};
}

/* An exact value and an estimate may be far apart for no fault of the move, so their difference can
 * lower the cost that one search found, but never raise it. */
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

void findings_verdict(const Findings *findings, const Ply *ply, Verdict *verdict) {
    const Board board = ply->before.board;
    const Entry *entry = find_entry(findings, board);
    const Estimate *estimate = find_estimate(entry, ply->move);
    const bool is_solved = entry != NULL && entry->is_solved;
    const bool is_reviewed = estimate != NULL && estimate->is_reviewed;
    *verdict = (Verdict){.played = is_reviewed ? estimate->played : unknown_value(ply->move)};
    use_solution(findings, board, &verdict->played);
    if (is_solved || is_reviewed) {
        verdict->best = is_solved ? unknown_value(entry->best_move) : estimate->best;
        use_solution(findings, board, &verdict->best);
    }
    if (!is_reviewed && !verdict_is_exact(verdict)) {
        return;
    }
    verdict->is_known = true;
    verdict->from_book = is_reviewed && estimate->from_book;
    verdict->depth = is_reviewed ? estimate->depth : 0;
    set_cost(estimate, verdict);
    /* Of moves that are as good as each other, the one played is named. */
    const bool is_as_good = verdict->cost == 0 && (verdict->played.exact || !is_solved);
    if (is_as_good && ply->move.square != SQUARE_PASS) {
        verdict->best = verdict->played;
    }
    verdict->best.exact = is_solved;
    if (verdict->is_mistake) {
        verdict->reason = reason_find(board, &verdict->played.line, &verdict->best.line);
    }
}

static int best_first(const void *left, const void *right) {
    const ScoredMove *a = left;
    const ScoredMove *b = right;
    return a->score != b->score ? b->score - a->score : a->move.square - b->move.square;
}

bool findings_values(const Findings *findings, Board board, Rule rule, Answer *values) {
    const Entry *entry = find_entry(findings, board);
    Move moves[MAX_MOVES];
    *values = (Answer){.count = board_moves(board, rule, moves), .depth = SQUARE_COUNT};
    values->exact = true;
    for (int32_t i = 0; i < values->count; i++) {
        const Estimate *estimate = find_estimate(entry, moves[i]);
        MoveValue value = estimate != NULL ? estimate->played : unknown_value(moves[i]);
        use_solution(findings, board, &value);
        if (!value.exact && estimate == NULL) {
            return false;
        }
        if (!value.exact) {
            values->exact = false;
            values->depth = min32(values->depth, estimate->depth);
        }
        /* No estimate can be above the proved best. */
        const bool is_capped = entry != NULL && entry->is_solved && !value.exact;
        values->moves[i] = (ScoredMove){
            moves[i], value.exact, is_capped ? min32(value.score, entry->score - 1) : value.score};
    }
    qsort(values->moves, (size_t)values->count, sizeof(ScoredMove), best_first);
    values->score = values->moves[0].score;
    return true;
}

#include "searcher.h"

enum { POLL_NODES = 4096 };

static void add_mirrored(Variation *to, const Variation *from, int32_t first, Symmetry symmetry) {
    for (int32_t i = first; i < from->length; i++) {
        to->moves[to->length++] = move_mirror(from->moves[i], symmetry);
    }
}

/* `move` leads to `after`, and the searcher's move `index` to a mirror image of that. */
static void add_line(const Searcher *searcher, int32_t index, Move move, Board after,
                     Variation *line) {
    const Board searched = board_play(searcher->board, searcher->answer.moves[index].move);
    const Symmetry symmetry =
        symmetry_then(board_orientation(searched), symmetry_inverse(board_orientation(after)));
    line->length = 0;
    if (board_legal(searcher->query->board) == 0) {
        line->moves[line->length++] = MOVE_PASS;
    }
    line->moves[line->length++] = move;
    add_mirrored(line, &searcher->lines[index], 1, symmetry);
}

static void tell_if_exact(ScoredMove *scored, Board after, bool is_solved) {
    scored->exact = is_solved;
    if (board_finished(after)) {
        scored->exact = true;
        scored->score = -board_final_score(after) * SCORE_UNIT;
    }
}

/* Each move that was searched stands for all of the query's that lead to its mirror images. */
void searcher_answer(const Searcher *searcher, Answer *answer) {
    const Query *query = searcher->query;
    const Answer *found = &searcher->answer;
    const bool must_pass = board_legal(query->board) == 0;
    const Board board = must_pass ? board_pass(query->board) : query->board;
    Move moves[MAX_MOVES];
    Board canonical[MAX_MOVES];
    const int32_t count = board_moves(board, query->rule, moves);
    for (int32_t m = 0; m < count; m++) {
        canonical[m] = board_canonical(board_play(board, moves[m]));
    }
    *answer = (Answer){.depth = found->depth, .exact = found->exact, .nodes = searcher->nodes};
    for (int32_t i = 0; i < found->count; i++) {
        const Board searched = board_canonical(board_play(searcher->board, found->moves[i].move));
        for (int32_t m = 0; m < count; m++) {
            if (!board_equal(canonical[m], searched)) {
                continue;
            }
            if (query->lines != NULL && answer->count < query_best(query)) {
                add_line(searcher, i, moves[m], board_play(board, moves[m]),
                         &query->lines[answer->count]);
            }
            ScoredMove scored = {.move = moves[m], .score = found->moves[i].score};
            if (answer->count < query_best(query)) {
                tell_if_exact(&scored, searched, found->exact);
            }
            answer->moves[answer->count++] = scored;
        }
    }
    answer->score = answer->moves[0].score;
    if (must_pass) {
        answer->count = 0;
        answer->score = -answer->score;
    }
}

static bool must_stop(const Searcher *searcher) {
    const Query *query = searcher->query;
    if (query->stop != NULL && atomic_load(query->stop)) {
        return true;
    }
    return !searcher->tracing &&
           (atomic_load(searcher->finished) ||
            (query->nodes > 0 && searcher->nodes >= query->nodes) ||
            (query->time > 0 && clock_now() - searcher->started >= query->time));
}

void searcher_poll(Searcher *searcher) {
    enum { REPORT_EVERY = 20 }; /* milliseconds, unless a pass has ended */
    const Query *query = searcher->query;
    searcher->next_poll = searcher->nodes + POLL_NODES;
    if (searcher->answer.depth == 0) {
        return; /* the first ply is always finished, so that there is an answer */
    }
    searcher->stopped = must_stop(searcher);
    if (searcher->leader && query->report != NULL && !searcher->tracing &&
        clock_now() >= searcher->next_report) {
        Answer answer;
        searcher->next_report = clock_now() + REPORT_EVERY;
        searcher_answer(searcher, &answer);
        query->report(&answer, searcher->done, query->context);
    }
}

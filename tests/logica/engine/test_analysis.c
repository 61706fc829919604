/* The background analysis. */
#include "support/support.h"

#include "logica/engine/analysis.h"
#include "minimax.h"

static LogicaGame game;

static bool analyse(Analyst *analyst, AnalysisRequest request, Analysis *analysis) {
    analyst_start(analyst, request);
    const bool searched = worker_collect(analyst_worker(analyst), true);
    ck_assert(!analyst_read(analyst, analysis));
    return searched;
}

TEST_LOOP(an_analysis_ends_with_every_value_exact_and_is_not_made_twice, 2 * RULE_COUNT) {
    static Analysis analysis;
    const Rule rule = _i % RULE_COUNT;
    Analyst *analyst = analyst_create((Player){.threads = 1, .max_memory = 1});
    random_game(&game, rule, &(Rng){5}, 7);
    const AnalysisRequest request = {
        .board = game.now.board, .rule = rule, .solve = _i >= RULE_COUNT};
    ck_assert(analyse(analyst, request, &analysis));
    ck_assert(analysis.result.exact);
    ck_assert_int_eq(analysis.result.count,
                     board_moves(game.now.board, rule, (Move[MAX_MOVES]){{0}}));
    for (int i = 0; i < analysis.result.count; i++) {
        const ScoredMove move = analysis.result.moves[i];
        ck_assert(move.exact && move_equal(analysis.lines[i].moves[0], move.move));
        ck_assert_int_eq(move.score, -minimax_score(board_play(game.now.board, move.move), rule));
    }
    ck_assert(!analyse(analyst, request, &analysis));
    ck_assert(analyse(analyst, (AnalysisRequest){.board = BOARD_START, .rule = rule}, &analysis));
    ck_assert(analysis.result.from_book && !analysis.result.moves[0].exact);
    analyst_destroy(analyst);
}

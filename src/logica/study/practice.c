#include "logica/study/practice.h"

#include "app/dialog.h"
#include "logica/engine/study.h"
#include "logica/play/machine.h"
#include "logica/rules/notation.h"
#include "logica/study/browser.h"

#include <assert.h>
#include <stdlib.h>

/* The machine's search ends long before this, as soon as it is exact. */
enum { PERFECT_TIME = MINUTE };

typedef struct {
    Player player;
    Rule rule;
    int32_t empties;
    uint32_t seed;
    Ply puzzle; /* the position, and its winning move */
} Deal;

int32_t practice_most(const App *app, Rule rule) {
    const int32_t most = rule == RULE_DIRECTIONAL ? PRACTICE_MOST_DIRECTIONAL : PRACTICE_MOST;
    return most - app->limits.exact_depth_lost;
}

static void run_deal(void *data, const atomic_bool *stop) {
    Deal *deal = data;
    Engine *engine = player_engine(&deal->player, ENGINE_MEMORY_PLAY);
    practice_deal(engine, deal->rule, deal->empties, deal->seed, stop, &deal->puzzle);
}

static void play_puzzle(App *app, LogicaSetup setup, const Ply *puzzle) {
    Logica *game = allocate(1, sizeof *game);
    Session session;
    logica_begin(game, puzzle->before, setup_rule(&setup), false);
    setup.players[puzzle->before.side] = PLAYER_HUMAN;
    setup.players[side_other(puzzle->before.side)] = PLAYER_MACHINE;
    setup.level = 0;
    setup.time = PERFECT_TIME;
    if (logica_session_from(&session, setup, game, 0, NULL)) {
        Play play = play_new(app, session);
        play.keeping = KEEP_NOTHING;
        match_run(app, &play,
                  &(MatchOptions){.open_review = browser_open_review, .answer = ply_text(puzzle)});
        play_free(&play);
    }
    free(game);
}

void practice_run(App *app, LogicaSetup setup, int32_t empties) {
    logica_type.settle(&setup);
    Deal deal = {.player = player_for(app),
                 .rule = setup_rule(&setup),
                 .empties = empties,
                 .seed = (uint32_t)setup.seed};
    Worker worker = {0};
    assert(empties >= PRACTICE_FEWEST && empties <= practice_most(app, deal.rule));
    worker_start(&worker, run_deal, &deal);
    const bool dealt = dialog_await(app, &worker, _("Dealing..."));
    player_free(&deal.player);
    if (dealt) {
        play_puzzle(app, setup, &deal.puzzle);
    }
}

#include "logica/school/trainer.h"

#include "app/dialog.h"
#include "base/date.h"
#include "base/rng.h"
#include "logica/engine/practice.h"
#include "logica/play/branch.h"
#include "logica/play/machine.h"
#include "mistakes.h"

#include <assert.h>

typedef struct {
    Notebook notebook;
    LogicaSetup setup; /* with the seed of the next deal */
    int32_t empties;
    OpenReview *open_review;
    bool may_gather; /* until the player's own games are used up */
    bool has_dealt;
    Side last_side; /* of the latest deal */
    int32_t tried;
    int32_t solved;
} Trainer;

typedef struct {
    const Trainer *trainer;
    Player player;
    Ply puzzle; /* the position, and its winning move */
} Deal;

int32_t trainer_most_empties(const App *app, Rule rule) {
    const int32_t most = rule == RULE_DIRECTIONAL ? PRACTICE_MOST_DIRECTIONAL : PRACTICE_MOST;
    return most - app->limits.exact_depth_lost;
}

static void run_deal(void *data, const atomic_bool *stop) {
    Deal *deal = data;
    const LogicaSetup *setup = &deal->trainer->setup;
    practice_deal(player_engine(&deal->player, ENGINE_MEMORY_PLAY), setup_rule(setup),
                  deal->trainer->empties, (uint32_t)setup->seed, stop, &deal->puzzle);
}

/* A board is the same puzzle for either colour. */
static Side side_to_play(const Trainer *trainer, Side as_dealt) {
    const int32_t *players = trainer->setup.players;
    if (players[SIDE_BLACK] != players[SIDE_WHITE]) {
        return players[SIDE_BLACK] == PLAYER_HUMAN || players[SIDE_WHITE] == PLAYER_MACHINE
                   ? SIDE_BLACK
                   : SIDE_WHITE;
    }
    return trainer->has_dealt ? side_other(trainer->last_side) : as_dealt;
}

/* False if the player gives up waiting. */
static bool deal_endgame(Trainer *trainer, Puzzle *puzzle) {
    App *app = trainer->notebook.app;
    Deal deal = {.trainer = trainer, .player = player_for(app)};
    Worker worker = {0};
    worker_start(&worker, run_deal, &deal);
    const bool dealt = dialog_await(app, &worker, _("Dealing..."));
    player_free(&deal.player);
    trainer->last_side = side_to_play(trainer, deal.puzzle.before.side);
    trainer->has_dealt = true;
    puzzle->is_won = true;
    puzzle->exercise = (Exercise){.rule = setup_rule(&trainer->setup),
                                  .position = {deal.puzzle.before.board, trainer->last_side},
                                  .answers = {deal.puzzle.move},
                                  .answer_count = 1};
    return dealt;
}

static const Card *next_card(Trainer *trainer) {
    const Training *training = &trainer->notebook.training;
    const Rule rule = setup_rule(&trainer->setup);
    if (training_next_due(training, rule, date_today()) == NULL && trainer->may_gather) {
        trainer->may_gather = mistakes_gather(&trainer->notebook, rule);
    }
    return training_next_due(training, rule, date_today());
}

static void set_puzzle(Trainer *trainer, Subject subject, Puzzle *puzzle) {
    Text tally = {0};
    Logica game;
    if (trainer->tried > 0) {
        text_printf(&tally, _("Solved so far: %d of %d."), trainer->solved, trainer->tried);
    }
    puzzle->tally = tally.data;
    logica_begin(&game, puzzle->exercise.position, puzzle->exercise.rule, false);
    branch_set_puzzle(trainer->notebook.app, trainer->setup, &game, puzzle, trainer->open_review);
    notebook_note_puzzle(&trainer->notebook, subject, puzzle);
    trainer->tried++;
    if (puzzle->grade == PUZZLE_SOLVED) {
        trainer->solved++;
    }
    text_free(&tally);
}

/* Each of these two returns whether the player wants another. */
static bool set_card(Trainer *trainer, const Card *card) {
    const bool is_endgame = card->subject == SUBJECT_ENDGAME;
    Puzzle puzzle = {.exercise = card->exercise,
                     .is_won = is_endgame,
                     .source =
                         is_endgame ? _("one that you missed") : _("played or studied earlier"),
                     .has_next = true};
    set_puzzle(trainer, card->subject, &puzzle);
    return puzzle.wants_next;
}

static bool set_new_endgame(Trainer *trainer) {
    Puzzle puzzle = {.has_next = true};
    if (deal_endgame(trainer, &puzzle)) {
        set_puzzle(trainer, SUBJECT_ENDGAME, &puzzle);
    }
    trainer->setup.seed = (uint32_t)(trainer->setup.seed + 1);
    return puzzle.wants_next;
}

/* New endgames and those that come back take turns, so that neither kind crowds the other out. */
void trainer_run(App *app, LogicaSetup setup, int32_t empties, OpenReview *open_review) {
    assert(empties >= PRACTICE_FEWEST && empties <= trainer_most_empties(app, setup_rule(&setup)));
    Trainer trainer = {.notebook = notebook_open(app),
                       .setup = setup,
                       .empties = empties,
                       .open_review = open_review,
                       .may_gather = true};
    const Card *card = NULL;
    if (setup.seed == SEED_UNSET) {
        trainer.setup.seed = (uint32_t)rng_entropy();
        card = training_next_due(&trainer.notebook.training, setup_rule(&setup), date_today());
    }
    while ((card == NULL || set_card(&trainer, card)) && set_new_endgame(&trainer)) {
        card = next_card(&trainer);
    }
    notebook_close(&trainer.notebook);
}

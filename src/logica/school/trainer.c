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
    CardFilter filter; /* `most_empties` is also the size of new endgames */
    Subject subject;   /* of the exercise in play */
    OpenReview *open_review;
    GatherResult gathered; /* the last time; the player's games are tried until that fails */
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
                  deal->trainer->filter.most_empties, (uint32_t)setup->seed, stop, &deal->puzzle);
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
    puzzle->must_be_won = true;
    puzzle->exercise = (Exercise){.rule = setup_rule(&trainer->setup),
                                  .position = {deal.puzzle.before.board, trainer->last_side},
                                  .answers = {deal.puzzle.move},
                                  .answer_count = 1};
    return dealt;
}

static const Card *due_card(const Trainer *trainer, CardFilter filter) {
    return training_next_due(&trainer->notebook.training, filter, date_today());
}

/* Reviews one more game, unless a card of any size is waiting: that one is to be tried first. */
static void gather_if_none_is_due(Trainer *trainer) {
    CardFilter any_size = trainer->filter;
    any_size.most_empties = SQUARE_COUNT;
    if (trainer->gathered == GATHER_DONE && due_card(trainer, any_size) == NULL) {
        trainer->gathered = mistakes_gather(&trainer->notebook, any_size);
    }
}

static void note_grade(const Puzzle *puzzle, void *context) {
    Trainer *trainer = context;
    notebook_note_puzzle(&trainer->notebook, trainer->subject, puzzle);
    trainer->tried++;
    if (puzzle->grade == PUZZLE_SOLVED) {
        trainer->solved++;
    }
}

/* An exercise that is left with no grade counts neither way. */
static void set_puzzle(Trainer *trainer, Subject subject, Puzzle *puzzle) {
    Text tally = {0};
    Logica game;
    if (trainer->tried > 0) {
        text_printf(&tally, _("Solved so far: %d of %d."), trainer->solved, trainer->tried);
    }
    trainer->subject = subject;
    puzzle->tally = tally.data;
    puzzle->on_graded = note_grade;
    puzzle->context = trainer;
    logica_begin(&game, puzzle->exercise.position, puzzle->exercise.rule, false);
    branch_set_puzzle(trainer->notebook.app, trainer->setup, &game, puzzle, trainer->open_review);
    if (puzzle->grade == PUZZLE_UNGRADED) {
        training_skip(&trainer->notebook.training, &puzzle->exercise, date_today());
    }
    text_free(&tally);
}

/* Each of these two returns whether the player wants another. */
static bool set_card(Trainer *trainer, const Card *card) {
    const bool is_endgame = card->subject == SUBJECT_ENDGAME;
    Puzzle puzzle = {.exercise = card->exercise,
                     .must_be_won = is_endgame,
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

static Trainer open_trainer(App *app, LogicaSetup setup, CardFilter filter,
                            OpenReview *open_review) {
    if (setup.seed == SEED_UNSET) {
        setup.seed = (uint32_t)rng_entropy();
    }
    return (Trainer){.notebook = notebook_open(app),
                     .setup = setup,
                     .filter = filter,
                     .open_review = open_review,
                     .gathered = GATHER_DONE};
}

/* New endgames and those that come back take turns, so that neither kind crowds the other out. */
void trainer_run(App *app, LogicaSetup setup, int32_t empties, OpenReview *open_review) {
    assert(empties >= PRACTICE_FEWEST && empties <= trainer_most_empties(app, setup_rule(&setup)));
    CardFilter filter = {.most_empties = empties};
    filter.rules[setup_rule(&setup)] = true;
    Trainer trainer = open_trainer(app, setup, filter, open_review);
    const Card *card = setup.seed == SEED_UNSET ? due_card(&trainer, filter) : NULL;
    while ((card == NULL || set_card(&trainer, card)) && set_new_endgame(&trainer)) {
        gather_if_none_is_due(&trainer);
        card = due_card(&trainer, filter);
    }
    notebook_close(&trainer.notebook);
}

void trainer_run_mistakes(App *app, LogicaSetup setup, OpenReview *open_review) {
    Trainer trainer = open_trainer(app, setup, EVERY_CARD, open_review);
    for (bool goes_on = true; goes_on;) {
        gather_if_none_is_due(&trainer);
        const Card *card = due_card(&trainer, trainer.filter);
        if (card != NULL) {
            goes_on = set_card(&trainer, card);
        } else if (trainer.gathered == GATHER_CANCELLED) {
            goes_on = false;
        } else if (trainer.gathered == GATHER_NO_GAME) {
            dialog_page(app, _("Your mistakes"),
                        _("Nothing more is due today. Your worst moves against the machine or at a "
                          "table come here, and so do the endgames that you miss."));
            goes_on = false;
        }
    }
    notebook_close(&trainer.notebook);
}

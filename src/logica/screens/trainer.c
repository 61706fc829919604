/* The trainer: its log, the search for mistakes in the player's games, and the series of
 * exercises. */
#include "logica/screens/trainer.h"

#include "progress_log.h"

#include "app/app.h"
#include "app/common_commands.h"
#include "app/dialog.h"
#include "base/clock.h"
#include "base/rng.h"
#include "logica/engine/practice.h"
#include "logica/screens/machine.h"
#include "logica/screens/match.h"
#include "logica/screens/study.h"
#include "term/output.h"
#include "term/widgets.h"

#include <assert.h>
#include <stdlib.h>

/* ---- The training log ---- */

TrainingLog training_log_open(App *app) {
    TrainingLog log = {.app = app};
    Error error;
    if (app_may_save(app) && !training_load(&app->store, &log.training, &error)) {
        app_alert(app, _("Some of your training could not be read: %s."),
                  app_error_reason(app, &error));
    }
    progress_log_read_unwritten(app, &training_ledger,
                                (LedgerReader){training_apply_line, &log.training, 0});
    return log;
}

void training_log_close(TrainingLog *log) {
    training_free(&log->training);
}

static void add_line(TrainingLog *log, TrainingLine *line) {
    Text text = {0};
    Path path;
    line->date = date_today();
    training_apply(&log->training, line);
    training_line_format(line, &text);
    progress_log_add(log->app, &training_ledger, training_path(&log->app->store, &path), text.data);
    text_free(&text);
}

static void training_log_add_exercise(TrainingLog *log, TrainingSubject subject,
                                      const Exercise *exercise, TrainingOutcome how) {
    add_line(log, &(TrainingLine){.subject = subject, .exercise = *exercise, .outcome = how});
}

static void training_log_add_puzzle(TrainingLog *log, TrainingSubject subject,
                                    const Puzzle *puzzle) {
    training_log_add_exercise(log, subject, &puzzle->exercise,
                              puzzle->grade == PUZZLE_SOLVED ? TRAINING_SOLVED : TRAINING_MISSED);
}

void training_log_add_done(TrainingLog *log, TrainingSubject subject, const char *name) {
    TrainingLine line = {.subject = subject, .outcome = TRAINING_NOTED};
    string_copy(line.name, sizeof line.name, name);
    if (!training_has_done(&log->training, name)) {
        add_line(log, &line);
    }
}

/* ---- Finding mistakes in the player's games ---- */

enum { MAX_GAMES_SEARCHED = 30, MAX_MISTAKES_PER_GAME = 3 };

typedef enum { MISTAKES_SEARCHED, MISTAKES_NO_GAME, MISTAKES_CANCELLED } MistakeSearchResult;

typedef struct {
    char id[SAVE_ID_SIZE];
    MoveFilter own;
    Review review;
    MoveReviewer reviewer;
    atomic_int percent;
    Exercise found[MAX_MISTAKES_PER_GAME];
    int32_t count;
} MistakeSearch;

static bool load_game(App *app, const char *id, CardFilter filter, MistakeSearch *search) {
    Session session;
    Error error;
    if (!store_read(&app->store, SAVE_DIR_FINISHED, id, &session, &error)) {
        app_alert(app, _("One of your finished games cannot be read: %s."),
                  app_error_reason(app, &error));
        return false;
    }
    const bool suits = session.type == &logica_type &&
                       filter.rules[session_logica(&session)->rule] && session.cursor > 1 &&
                       own_moves(&session).is_one_side;
    if (suits) {
        string_copy(search->id, sizeof search->id, id);
        search->own = own_moves(&session);
        review_begin(&search->review, session_logica(&session));
    }
    session_free(&session);
    return suits;
}

/* Loads the latest finished game that suits the filter and has not been searched yet. */
static bool find_game(const TrainingLog *log, CardFilter filter, MistakeSearch *search) {
    SaveEntry *entries;
    const size_t count = store_list(&log->app->store, SAVE_DIR_FINISHED, &entries);
    bool found = false;
    for (size_t i = 0; i < count && i < MAX_GAMES_SEARCHED && !found; i++) {
        found = !training_has_done(&log->training, entries[i].id) &&
                load_game(log->app, entries[i].id, filter, search);
    }
    free(entries);
    return found;
}

static void find_mistakes(void *data, const atomic_bool *stop) {
    MistakeSearch *search = data;
    Review *review = &search->review;
    const LogicaGame *game = &review->game;
    for (int32_t ply = search->own.first_ply; ply < game->count && !atomic_load(stop); ply++) {
        if (game->plies[ply].before.side == search->own.side) {
            review_judge(review, &search->reviewer, ply, stop);
        }
        atomic_store(&search->percent, percent_of(ply, game->count));
    }
    int32_t worst[MAX_PLIES];
    const int32_t count = review_worst(review, search->own, worst, MAX_PLIES);
    for (int32_t i = 0; i < count && search->count < MAX_MISTAKES_PER_GAME; i++) {
        SearchResult values;
        if (review_confirm_mistake(review, &search->reviewer, worst[i], stop, &values)) {
            Exercise *exercise = &search->found[search->count++];
            *exercise = (Exercise){.rule = game->rule, .position = game->plies[worst[i]].before};
            exercise_set_answers(exercise, &values);
        }
    }
}

/* Reviews one more of the player's finished games, and logs their worst moves in it as
 * exercises. */
static MistakeSearchResult search_next_game(TrainingLog *log, CardFilter filter) {
    App *app = log->app;
    MistakeSearch *search = allocate(1, sizeof *search);
    MistakeSearchResult result = MISTAKES_NO_GAME;
    if (app_may_save(app) && find_game(log, filter, search)) {
        Worker worker = {0};
        search->reviewer = reviewer_for(app);
        worker_start(&worker, find_mistakes, search);
        const bool is_done = dialog_progress(
            app, &worker, _("Looking for mistakes in a game of yours..."), &search->percent);
        result = is_done ? MISTAKES_SEARCHED : MISTAKES_CANCELLED;
        player_free(&search->reviewer.player);
    }
    if (result == MISTAKES_SEARCHED) {
        for (int32_t i = 0; i < search->count; i++) {
            training_log_add_exercise(log, SUBJECT_MISTAKE, &search->found[i], TRAINING_NOTED);
        }
        training_log_add_done(log, SUBJECT_GAME, search->id);
    }
    review_free(&search->review);
    free(search);
    return result;
}

/* ---- Trying one mistake again ---- */

typedef struct {
    MoveReviewer reviewer;
    Review *review;
    int32_t ply;
    SearchResult *values;
    bool is_confirmed;
} ConfirmJob;

static void confirm(void *data, const atomic_bool *stop) {
    ConfirmJob *job = data;
    job->is_confirmed =
        review_confirm_mistake(job->review, &job->reviewer, job->ply, stop, job->values);
}

static void log_retry(const Puzzle *puzzle, void *app) {
    TrainingLog log = training_log_open(app);
    training_log_add_exercise(&log, SUBJECT_MISTAKE, &puzzle->exercise, TRAINING_NOTED);
    training_log_add_puzzle(&log, SUBJECT_MISTAKE, puzzle);
    training_log_close(&log);
}

bool trainer_retry_mistake(App *app, LogicaSetup setup, Review *review, int32_t ply) {
    LogicaGame game = review->game;
    logica_rewind(&game, ply);
    Puzzle puzzle = {.exercise = {.rule = game.rule, .position = game.now},
                     .on_graded = log_retry,
                     .context = app};
    ConfirmJob job = {
        .reviewer = reviewer_for(app), .review = review, .ply = ply, .values = &puzzle.values};
    Worker worker = {0};
    atomic_int percent = 0;
    job.reviewer.percent = &percent;
    worker_start(&worker, confirm, &job);
    const bool is_checked = dialog_progress(app, &worker, _("Checking every move..."), &percent);
    player_free(&job.reviewer.player);
    if (is_checked && job.is_confirmed) {
        match_run_puzzle(app, setup, &game, &puzzle);
    }
    return !is_checked || job.is_confirmed;
}

/* ---- A series of exercises ---- */

typedef struct {
    TrainingLog log;
    LogicaSetup setup;       /* its seed deals the next endgame */
    CardFilter filter;       /* its limit on empty squares is also the size of new endgames */
    TrainingSubject subject; /* the kind of exercise that is being played */

    MistakeSearchResult last_search; /* games are searched until this is not MISTAKES_SEARCHED */
    bool has_dealt;
    Side last_side; /* the side that the latest new endgame was set for */
    int32_t tried;
    int32_t solved;
} Trainer;

typedef struct {
    const Trainer *trainer;
    Player player;
    atomic_int percent;
    Ply puzzle; /* the position, and its winning move */
} DealJob;

int32_t trainer_max_empties(const App *app, Rule rule) {
    const int32_t most =
        rule == RULE_DIRECTIONAL ? PRACTICE_MAX_EMPTIES_DIRECTIONAL : PRACTICE_MAX_EMPTIES;
    return most - app->limits.exact_depth_lost;
}

static void run_deal(void *data, const atomic_bool *stop) {
    DealJob *deal = data;
    const LogicaSetup *setup = &deal->trainer->setup;
    practice_deal(player_engine(&deal->player, ENGINE_MEMORY_PLAY), setup_rule(setup),
                  deal->trainer->filter.max_empties, (uint32_t)setup->seed, stop, &deal->percent,
                  &deal->puzzle);
}

/* A Board has no colours, so the same endgame can be set for either side. */
static Side side_to_play(const Trainer *trainer, Side as_dealt) {
    const int32_t *players = trainer->setup.players;
    if (players[SIDE_BLACK] != players[SIDE_WHITE]) {
        return players[SIDE_BLACK] == PLAYER_HUMAN || players[SIDE_WHITE] == PLAYER_MACHINE
                   ? SIDE_BLACK
                   : SIDE_WHITE;
    }
    return trainer->has_dealt ? side_other(trainer->last_side) : as_dealt;
}

/* Returns false if the player cancels. */
static bool deal_endgame(Trainer *trainer, Puzzle *puzzle) {
    App *app = trainer->log.app;
    DealJob deal = {.trainer = trainer, .player = player_for(app)};
    Worker worker = {0};
    worker_start(&worker, run_deal, &deal);
    const bool dealt = dialog_progress(app, &worker, _("Dealing..."), &deal.percent);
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
    return training_next_due(&trainer->log.training, filter, date_today());
}

/* Searches one more game for mistakes, unless an exercise of any size is due. That one should be
 * tried first. */
static void search_if_none_is_due(Trainer *trainer) {
    CardFilter any_size = trainer->filter;
    any_size.max_empties = SQUARE_COUNT;
    if (trainer->last_search == MISTAKES_SEARCHED && due_card(trainer, any_size) == NULL) {
        trainer->last_search = search_next_game(&trainer->log, any_size);
    }
}

static void log_grade(const Puzzle *puzzle, void *context) {
    Trainer *trainer = context;
    training_log_add_puzzle(&trainer->log, trainer->subject, puzzle);
    trainer->tried++;
    if (puzzle->grade == PUZZLE_SOLVED) {
        trainer->solved++;
    }
}

/* An exercise that the player leaves with no grade counts as neither solved nor missed. */
static void run_puzzle(Trainer *trainer, TrainingSubject subject, Puzzle *puzzle) {
    Text score_so_far = {0};
    LogicaGame game;
    if (trainer->tried > 0) {
        text_printf(&score_so_far, _("Solved so far: %d of %d."), trainer->solved, trainer->tried);
    }
    trainer->subject = subject;
    puzzle->score_so_far = score_so_far.data;
    puzzle->on_graded = log_grade;
    puzzle->context = trainer;
    logica_begin(&game, puzzle->exercise.position, puzzle->exercise.rule, false);
    match_run_puzzle(trainer->log.app, trainer->setup, &game, puzzle);
    if (puzzle->grade == PUZZLE_UNGRADED) {
        training_skip(&trainer->log.training, &puzzle->exercise, date_today());
    }
    text_free(&score_so_far);
}

/* Returns whether the player wants another exercise. */
static bool run_card(Trainer *trainer, const Card *card) {
    const bool is_endgame = card->subject == SUBJECT_ENDGAME;
    Puzzle puzzle = {.exercise = card->exercise,
                     .must_be_won = is_endgame,
                     .source =
                         is_endgame ? _("one that you missed") : _("played or studied earlier"),
                     .has_next = true};
    run_puzzle(trainer, card->subject, &puzzle);
    return puzzle.wants_next;
}

/* Returns whether the player wants another exercise. */
static bool run_new_endgame(Trainer *trainer) {
    Puzzle puzzle = {.has_next = true};
    if (deal_endgame(trainer, &puzzle)) {
        run_puzzle(trainer, SUBJECT_ENDGAME, &puzzle);
    }
    trainer->setup.seed = (uint32_t)(trainer->setup.seed + 1);
    return puzzle.wants_next;
}

static Trainer open_trainer(App *app, LogicaSetup setup, CardFilter filter) {
    if (setup.seed == SEED_UNSET) {
        setup.seed = (uint32_t)rng_entropy();
    }
    return (Trainer){.log = training_log_open(app),
                     .setup = setup,
                     .filter = filter,

                     .last_search = MISTAKES_SEARCHED};
}

/* New endgames alternate with exercises that are due, so that neither kind crowds the other out. */
void trainer_run(App *app, LogicaSetup setup, int32_t empties) {
    assert(empties >= PRACTICE_MIN_EMPTIES &&
           empties <= trainer_max_empties(app, setup_rule(&setup)));
    CardFilter filter = {.max_empties = empties};
    filter.rules[setup_rule(&setup)] = true;
    Trainer trainer = open_trainer(app, setup, filter);
    const Card *card = setup.seed == SEED_UNSET ? due_card(&trainer, filter) : NULL;
    while ((card == NULL || run_card(&trainer, card)) && run_new_endgame(&trainer)) {
        search_if_none_is_due(&trainer);
        card = due_card(&trainer, filter);
    }
    training_log_close(&trainer.log);
}

void trainer_run_mistakes(App *app, LogicaSetup setup) {
    Trainer trainer = open_trainer(app, setup, EVERY_CARD);
    for (bool goes_on = true; goes_on;) {
        search_if_none_is_due(&trainer);
        const Card *card = due_card(&trainer, trainer.filter);
        if (card != NULL) {
            goes_on = run_card(&trainer, card);
        } else if (trainer.last_search == MISTAKES_CANCELLED) {
            goes_on = false;
        } else if (trainer.last_search == MISTAKES_NO_GAME) {
            dialog_page(app, _("Your mistakes"),
                        _("Nothing more is due today. Your worst moves against the machine or at a "
                          "table come here, and so do the endgames that you miss."));
            goes_on = false;
        }
    }
    training_log_close(&trainer.log);
}

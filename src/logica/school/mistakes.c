#include "mistakes.h"

#include "app/dialog.h"
#include "logica/play/machine.h"

#include <stdlib.h>

enum { GAMES_LOOKED_AT = 30, MISTAKES_A_GAME = 3 };

Exercise exercise_of_mistake(Judge *judge, const Review *review, int32_t ply,
                             const atomic_bool *stop) {
    const Ply *mistake = &review->game.plies[ply];
    Exercise exercise = {.rule = review->game.rule, .position = mistake->before};
    exercise.answer_count =
        judge_good_moves(judge, exercise.rule, mistake, review->verdicts[ply].better.moves[0], stop,
                         exercise.answers);
    return exercise;
}

typedef struct {
    char id[SAVE_ID];
    Side side;         /* the player's */
    int32_t first_ply; /* that was the player's to choose */
    Review review;
    Judge judge;
    atomic_int percent;
    Exercise found[MISTAKES_A_GAME];
    int32_t count;
} Gathering;

/* Between two people at one keyboard, nobody knows whose a move was. */
static bool find_own_side(const Session *session, Side *side) {
    Seating seating;
    if (seating_parse(session->seat, &seating)) {
        *side = seating.side;
        return true;
    }
    return setup_persons_side(session->setup, side);
}

static bool take_game(const Store *store, const char *id, Rule rule, Gathering *gathering) {
    Session session;
    if (!store_read(store, SHELF_FINISHED, id, &session, NULL)) {
        return false;
    }
    const bool suits = session.type == &logica_type && session_logica(&session)->rule == rule &&
                       session.cursor > 1 && find_own_side(&session, &gathering->side);
    if (suits) {
        string_copy(gathering->id, sizeof gathering->id, id);
        gathering->first_ply = session.first_turn;
        review_begin(&gathering->review, session_logica(&session));
    }
    session_free(&session);
    return suits;
}

static bool find_game(const Notebook *notebook, Rule rule, Gathering *gathering) {
    const Store *store = &notebook->app->store;
    SaveEntry *entries;
    const size_t count = store_list(store, SHELF_FINISHED, &entries);
    bool found = false;
    for (size_t i = 0; i < count && i < GAMES_LOOKED_AT && !found; i++) {
        found = !training_has_done(&notebook->training, entries[i].id) &&
                take_game(store, entries[i].id, rule, gathering);
    }
    free(entries);
    return found;
}

static void gather(void *data, const atomic_bool *stop) {
    Gathering *gathering = data;
    Review *review = &gathering->review;
    const Logica *game = &review->game;
    for (int32_t ply = 0; ply < game->count && !atomic_load(stop); ply++) {
        if (ply >= gathering->first_ply && game->plies[ply].before.side == gathering->side) {
            judge_move(&gathering->judge, game->rule, &game->plies[ply], stop,
                       &review->verdicts[ply]);
        }
        atomic_store(&gathering->percent, percent_of(ply, game->count));
    }
    int32_t worst[MISTAKES_A_GAME];
    gathering->count = review_worst(review, EITHER_SIDE, worst, MISTAKES_A_GAME);
    for (int32_t i = 0; i < gathering->count; i++) {
        gathering->found[i] = exercise_of_mistake(&gathering->judge, review, worst[i], stop);
    }
}

bool mistakes_gather(Notebook *notebook, Rule rule) {
    App *app = notebook->app;
    Gathering *gathering = allocate(1, sizeof *gathering);
    bool gathered = app->at_terminal && find_game(notebook, rule, gathering);
    if (gathered) {
        Worker worker = {0};
        gathering->judge = judge_for(app, 0);
        worker_start(&worker, gather, gathering);
        gathered = dialog_progress(app, &worker, _("Looking for mistakes in a game of yours..."),
                                   &gathering->percent);
        player_free(&gathering->judge.player);
    }
    if (gathered) {
        for (int32_t i = 0; i < gathering->count; i++) {
            notebook_note(notebook, SUBJECT_MISTAKE, &gathering->found[i], TRAINED_NOTED);
        }
        notebook_note_done(notebook, SUBJECT_GAME, gathering->id);
    }
    free(gathering);
    return gathered;
}

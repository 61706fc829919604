#include "mistakes.h"

#include "app/dialog.h"
#include "logica/play/machine.h"

#include <stdlib.h>

enum { GAMES_LOOKED_AT = 30, MISTAKES_A_GAME = 3 };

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
    if (session_is_at_table(session)) {
        *side = session->table.side;
        return true;
    }
    return setup_persons_side(session->setup, side);
}

static bool take_game(const Store *store, const char *id, CardFilter filter, Gathering *gathering) {
    Session session;
    if (!store_read(store, SHELF_FINISHED, id, &session, NULL)) {
        return false;
    }
    const bool suits = session.type == &logica_type &&
                       filter.rules[session_logica(&session)->rule] && session.cursor > 1 &&
                       find_own_side(&session, &gathering->side);
    if (suits) {
        string_copy(gathering->id, sizeof gathering->id, id);
        gathering->first_ply = session.first_turn;
        review_begin(&gathering->review, session_logica(&session));
    }
    session_free(&session);
    return suits;
}

static bool find_game(const Notebook *notebook, CardFilter filter, Gathering *gathering) {
    const Store *store = &notebook->app->store;
    SaveEntry *entries;
    const size_t count = store_list(store, SHELF_FINISHED, &entries);
    bool found = false;
    for (size_t i = 0; i < count && i < GAMES_LOOKED_AT && !found; i++) {
        found = !training_has_done(&notebook->training, entries[i].id) &&
                take_game(store, entries[i].id, filter, gathering);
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
            review_judge(review, &gathering->judge, ply, stop);
        }
        atomic_store(&gathering->percent, percent_of(ply, game->count));
    }
    int32_t worst[MAX_PLIES];
    const int32_t count = review_worst(review, (int32_t)gathering->side, worst, MAX_PLIES);
    for (int32_t i = 0; i < count && gathering->count < MISTAKES_A_GAME; i++) {
        Answer values;
        if (worst[i] >= gathering->first_ply &&
            review_confirm_mistake(review, &gathering->judge, worst[i], stop, &values)) {
            Exercise *exercise = &gathering->found[gathering->count++];
            *exercise = (Exercise){.rule = game->rule, .position = game->plies[worst[i]].before};
            exercise_set_answers(exercise, &values);
        }
    }
}

GatherResult mistakes_gather(Notebook *notebook, CardFilter filter) {
    App *app = notebook->app;
    Gathering *gathering = allocate(1, sizeof *gathering);
    GatherResult result = GATHER_NO_GAME;
    if (app_may_save(app) && find_game(notebook, filter, gathering)) {
        Worker worker = {0};
        gathering->judge = judge_for(app, 0);
        worker_start(&worker, gather, gathering);
        const bool is_done = dialog_progress(
            app, &worker, _("Looking for mistakes in a game of yours..."), &gathering->percent);
        result = is_done ? GATHER_DONE : GATHER_CANCELLED;
        player_free(&gathering->judge.player);
    }
    if (result == GATHER_DONE) {
        for (int32_t i = 0; i < gathering->count; i++) {
            notebook_note(notebook, SUBJECT_MISTAKE, &gathering->found[i], TRAINED_NOTED);
        }
        notebook_note_done(notebook, SUBJECT_GAME, gathering->id);
    }
    review_free(&gathering->review);
    free(gathering);
    return result;
}

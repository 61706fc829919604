#include "ui/play.h"

#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>

Play play_new(App *app, Session session) {
    return (Play){.session = session, .slot = slot_new(&app->store), .kept = app->at_terminal};
}

void play_free(Play *play) {
    slot_release(&play->slot);
    if (play->table != NULL) {
        table_close(play->table);
    }
    play->table = NULL;
    session_free(&play->session);
    text_free(&play->standing);
}

static bool add_score(const App *app, Play *play, Error *error) {
    Session *session = &play->session;
    Score score = {.date = date_today(), .marks = session->marks};
    session->scored = true;
    if (!session->type->result(session->state, &score.result) || app->scores.text[0] == '\0') {
        return true;
    }
    string_copy(score.game, sizeof score.game, session->type->name);
    string_copy(score.player, sizeof score.player, app->visitor);
    if (!make_folders(app->store.folder.text, error) ||
        !scores_add(app->scores.text, &score, error)) {
        return false;
    }
    scores_standing(app, &score, &play->standing);
    return true;
}

bool play_keep(App *app, Play *play, Text *message) {
    Session *session = &play->session;
    const bool refereed = play->table != NULL && play->table->role == ROLE_HOST;
    if (!play->kept || !play->changed || refereed ||
        (session->count == 0 && play->table == NULL && play->slot.id[0] == '\0')) {
        return false;
    }
    Error error;
    play->changed = false;
    text_cut(&play->standing, session_finished(session) ? play->standing.length : 0);
    const bool ended = session_finished(session) && !session->scored;
    const bool scored = !ended || add_score(app, play, &error);
    /* At a table the referee's copy is the one that counts, and the next move must not wait. */
    const bool written = slot_write(&play->slot, session, play->table == NULL || ended, &error);
    app->left_saved = written && !session_finished(session);
    if ((written && scored) || app->told_unsaved) {
        return ended;
    }
    app->told_unsaved = true;
    text_printf(message, "%s", message->length > 0 ? " " : "");
    text_printf(message, written ? _("Not saving scores: %s.") : _("Not saving this game: %s."),
                error.text);
    return true;
}

void play_restart(App *app, Play *play, const void *setup) {
    Session fresh;
    if (session_start(&fresh, play->session.type, setup, text_string(&play->session.position),
                      NULL)) {
        const bool kept = play->kept;
        play_free(play);
        *play = play_new(app, fresh);
        play->kept = kept;
    }
}

void play_run(App *app, Play *play) {
    Text ignored = {0};
    app->left_saved = play->slot.id[0] != '\0';
    app_view(app, play->session.type)->play(app, play);
    /* After a takeover the link may have been frozen for an age, which no clock should pay for. */
    if (input_quit_cause() != QUIT_TAKEN_OVER) {
        play_keep(app, play, &ignored);
    }
    if (play->table != NULL && play->table->role == ROLE_HOST) {
        app->left_saved = play->kept && !session_finished(&play->session) &&
                          play->table->presence[side_other(play->table->side)] != SEAT_FREE;
    }
    text_free(&ignored);
    play_free(play);
}

bool play_start(App *app, const GameType *type, void *setup, const char *position, Error *error) {
    const GameView *view = app_view(app, type);
    Session session;
    if (view->ask != NULL && !view->ask(app, setup)) {
        return true;
    }
    if (!session_start(&session, type, setup, position, error)) {
        return false;
    }
    Play play = play_new(app, session);
    play_run(app, &play);
    return true;
}

bool play_latest(const App *app, const GameType *type, char id[SAVE_ID], Session *session,
                 Error *damaged) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SHELF_UNFINISHED, &entries);
    bool found = false;
    damaged->text[0] = '\0';
    for (size_t i = 0; i < count && !found; i++) {
        if (store_read(&app->store, SHELF_UNFINISHED, entries[i].id, session,
                       damaged->text[0] == '\0' ? damaged : NULL)) {
            found = type == NULL || session->type == type;
            string_copy(id, SAVE_ID, entries[i].id);
            if (!found) {
                session_free(session);
            }
        }
    }
    free(entries);
    return found;
}

static bool seated(Play *play, bool success) {
    if (!success) {
        play_free(play);
    }
    return success;
}

bool play_resume(App *app, const char *id, Play *play, Error *error) {
    *play = play_new(app, (Session){0});
    /* Where no lock can be made, as in a read-only home, the game still opens under a new name. */
    if (!slot_claim(&play->slot, id, NULL)) {
        play->slot = slot_new(&app->store);
    }
    if (!store_read(&app->store, SHELF_UNFINISHED, id, &play->session, error)) {
        return seated(play, false);
    }
    if (play->session.seat[0] == '\0' || play->session.type != &logica_type) {
        return true;
    }
    play->kept = true;
    play->table = table_return(&play->session, &play->slot, app->visitor, error);
    return seated(play, play->table != NULL);
}

bool play_host(App *app, const Invitation *invitation, LogicaSetup setup, Play *play,
               Error *error) {
    *play = play_new(app, (Session){0});
    setup.players[SIDE_BLACK] = setup.players[SIDE_WHITE] = PLAYER_HUMAN;
    play->slot.store = play->kept ? play->slot.store : NULL;
    session_start(&play->session, &logica_type, &setup, "", NULL);
    play->table = table_host(invitation, &play->session, &play->slot, app->visitor, error);
    return seated(play, play->table != NULL);
}

/* A guest who comes back with --join carries on in the save that they already have. */
static void adopt_earlier_save(const App *app, Play *play) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SHELF_UNFINISHED, &entries);
    for (size_t i = 0; i < count && play->slot.id[0] == '\0'; i++) {
        Session earlier;
        if (store_read(&app->store, SHELF_UNFINISHED, entries[i].id, &earlier, NULL)) {
            if (strcmp(earlier.seat, play->session.seat) == 0) {
                slot_claim(&play->slot, entries[i].id, NULL);
            }
            session_free(&earlier);
        }
    }
    free(entries);
}

bool play_join(App *app, const char *name, Role role, Play *play, Error *error) {
    *play = play_new(app, (Session){0});
    play->kept = play->kept && role == ROLE_GUEST;
    play->changed = true;
    play->table = table_join(name, role, &play->session, app->visitor, error);
    const bool joined = play->table != NULL;
    if (joined && play->kept) {
        adopt_earlier_save(app, play);
    }
    return seated(play, joined);
}

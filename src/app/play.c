#include "app/play.h"

#include "app/descriptor.h"
#include "app/score_text.h"
#include "base/i18n.h"

#include <assert.h>
#include <stdlib.h>

Play play_new(const App *app, Session session) {
    return (Play){.session = session,
                  .slot = slot_new(&app->store),
                  .keeping = app->at_terminal ? KEEP_HERE : KEEP_NOTHING};
}

void play_free(Play *play) {
    slot_release(&play->slot);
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
    string_copy(score.player, sizeof score.player, app->visitor.name);
    if (!make_folders(app->store.folder.text, error) ||
        !scores_add(app->scores.text, &score, error)) {
        return false;
    }
    scores_standing(app, &score, &play->standing);
    return true;
}

/* A game that was opened and never touched leaves nothing behind. */
static bool has_begun(const Play *play) {
    return play->session.count > 0 || play->session.seat[0] != '\0' || play->slot.id[0] != '\0';
}

bool play_keep(App *app, Play *play, Text *warning) {
    Session *session = &play->session;
    const bool ours_to_write = play->keeping == KEEP_HERE || play->keeping == KEEP_COPY;
    if (!ours_to_write || !play->unsaved || !has_begun(play)) {
        return false;
    }
    play->unsaved = false;
    if (!session_finished(session)) {
        text_cut(&play->standing, 0);
    }
    Error error;
    const bool just_ended = session_finished(session) && !session->scored;
    const bool scored = !just_ended || add_score(app, play, &error);
    const bool durable = play->keeping == KEEP_HERE || just_ended;
    const bool written = slot_write(&play->slot, session, durable, &error);
    app->left_saved = written && !session_finished(session);
    if ((!written || !scored) && !app->told_unsaved) {
        app->told_unsaved = true;
        text_sentence(warning,
                      written ? _("Not saving scores: %s.") : _("Not saving this game: %s."),
                      error.text);
    }
    return just_ended;
}

bool play_is_under_way(const Play *play) {
    return play->keeping != KEEP_NOTHING && play->session.count > 0 &&
           !session_finished(&play->session);
}

bool play_is_saved(const App *app, const Play *play) {
    return play->keeping != KEEP_NOTHING && !app->told_unsaved;
}

void play_restart(const App *app, Play *play, const void *setup) {
    Session fresh;
    if (session_start(&fresh, play->session.type, setup, text_string(&play->session.position),
                      NULL)) {
        const Keeping keeping = play->keeping;
        play_free(play);
        *play = play_new(app, fresh);
        play->keeping = keeping;
    }
}

bool play_run(App *app, Play *play, Error *error) {
    assert(play->session.type != NULL);
    const bool played = app_game_of(app, play->session.type)->play(app, play, error);
    play_free(play);
    return played;
}

bool play_start(App *app, const GameType *type, void *setup, const char *position, Error *error) {
    const Game *game = app_game_of(app, type);
    Session session;
    if (game->ask != NULL && !game->ask(app, setup)) {
        return true;
    }
    if (!session_start(&session, type, setup, position, error)) {
        return false;
    }
    Play play = play_new(app, session);
    app->left_saved = false;
    return play_run(app, &play, error);
}

bool play_resume(App *app, const char *id, Error *error) {
    Play play = play_new(app, (Session){0});
    /* Where no lock can be made, as in a read-only home, the game still opens under a new name. */
    if (!slot_claim(&play.slot, id, NULL)) {
        play.slot = slot_new(&app->store);
    }
    if (!store_read(&app->store, SHELF_UNFINISHED, id, &play.session, error)) {
        play_free(&play);
        return false;
    }
    app->left_saved = true;
    if (!play_run(app, &play, error)) {
        app->left_saved = false;
        return false;
    }
    return true;
}

bool play_latest(const App *app, const GameType *type, char id[SAVE_ID], Session *session,
                 Error *damaged) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SHELF_UNFINISHED, &entries);
    bool found = false;
    damaged->text[0] = '\0';
    for (size_t i = 0; i < count && !found; i++) {
        Error *first_fault = damaged->text[0] == '\0' ? damaged : NULL;
        if (!store_read(&app->store, SHELF_UNFINISHED, entries[i].id, session, first_fault)) {
            continue;
        }
        found = type == NULL || session->type == type;
        if (found) {
            string_copy(id, SAVE_ID, entries[i].id);
        } else {
            session_free(session);
        }
    }
    free(entries);
    return found;
}

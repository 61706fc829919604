#include "app/play.h"

#include "app/descriptor.h"
#include "app/score_text.h"
#include "base/i18n.h"
#include "term/say.h"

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

static bool has_save(const Play *play) {
    return play->slot.id[0] != '\0';
}

/* A game that was opened and never touched leaves nothing behind. */
static bool has_begun(const Play *play) {
    return play->session.count > 0 || session_is_shared(&play->session) || has_save(play);
}

static void write_save(App *app, Play *play, bool durable, Text *warning) {
    Error error;
    play->write_failed = !slot_write(&play->slot, &play->session, durable, &error);
    if (play->write_failed && !app->saves_failing) {
        text_sentence(warning, _("Not saving this game: %s."), error.text);
    }
    app->saves_failing = play->write_failed;
    app->left_saved = !play->write_failed && !session_finished(&play->session);
}

/* The score comes first, since the save records that it has been counted. One warning is enough
 * for a disk that takes neither. */
static void score_and_save(App *app, Play *play, Text *warning) {
    Error error;
    const bool score_failed = !add_score(app, play, &error);
    write_save(app, play, true, warning);
    if (score_failed && !play->write_failed && !app->scores_failing) {
        text_sentence(warning, _("Not saving scores: %s."), error.text);
    }
    app->scores_failing = score_failed;
}

bool play_keep(App *app, Play *play, Text *warning) {
    const Session *session = &play->session;
    const bool ours_to_write = play->keeping == KEEP_HERE || play->keeping == KEEP_COPY;
    if (!ours_to_write || !play->unsaved || !has_begun(play)) {
        return false;
    }
    play->unsaved = false;
    if (!session_finished(session)) {
        text_cut(&play->standing, 0);
    } else if (!session->scored) {
        score_and_save(app, play, warning);
        return true;
    }
    write_save(app, play, play->keeping == KEEP_HERE, warning);
    return false;
}

void play_retry_save(Play *play) {
    if (play->write_failed) {
        play->unsaved = true;
    }
}

bool play_is_under_way(const Play *play) {
    const bool touched = has_save(play) || play->unsaved || play->write_failed;
    return play->keeping != KEEP_NOTHING && touched && play->session.count > 0 &&
           !session_finished(&play->session);
}

bool play_is_saved(const Play *play) {
    return play->keeping != KEEP_NOTHING && !play->write_failed;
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

static bool take_over(const App *app, Play *play, const char *id, Error *error) {
    /* Where no lock can be made, as in a read-only home, the game still opens under a new name. */
    if (!slot_claim(&play->slot, id, NULL)) {
        play->slot = slot_new(&app->store);
    }
    return store_read(&app->store, SHELF_UNFINISHED, id, &play->session, error);
}

/* A script leaves the save alone, and any login that has it open. But a shared game has no copy. */
static bool open_for_script(const App *app, Play *play, const char *id, Error *error) {
    if (!store_read(&app->store, SHELF_UNFINISHED, id, &play->session, error)) {
        return false;
    }
    if (session_is_shared(&play->session)) {
        session_free(&play->session);
        return take_over(app, play, id, error);
    }
    complain("%s", _("with no terminal, this is a copy of the game, and its moves are not saved"));
    return true;
}

bool play_resume(App *app, const char *id, Error *error) {
    Play play = play_new(app, (Session){0});
    const bool opened = play.keeping == KEEP_NOTHING ? open_for_script(app, &play, id, error)
                                                     : take_over(app, &play, id, error);
    if (!opened) {
        play_free(&play);
        return false;
    }
    app->left_saved = play.keeping != KEEP_NOTHING;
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

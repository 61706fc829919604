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

/* The line carries the game's name, so that a game which was scored but then not saved as finished,
 * and is played to its end again, still counts once. */
static bool add_score(App *app, Play *play, Error *error) {
    Session *session = &play->session;
    Score score = {.date = date_today(), .marks = session->marks};
    if (!session->type->result(session->state, &score.result) || app->scores.text[0] == '\0') {
        return true;
    }
    if (app->limits.most_scores > 0 && app->scores_added == app->limits.most_scores) {
        return fail(error, _("at most %d games count in one visit"), app->limits.most_scores);
    }
    string_copy(score.game, sizeof score.game, session->type->name);
    string_copy(score.player, sizeof score.player, app->visitor.name);
    const char *name = play->first_name[0] != '\0' ? play->first_name : slot_name(&play->slot);
    bool is_new = false;
    if (!make_folders(app->store.folder.text, error) ||
        !scores_add(app->scores.text, &score, name, &is_new, error)) {
        return false;
    }
    app->scores_added++;
    scores_standing(app, &score, is_new, &play->standing);
    return true;
}

static bool has_save(const Play *play) {
    return play->slot.id[0] != '\0';
}

/* A game that was opened and never touched leaves nothing behind. */
static bool has_begun(const Play *play) {
    return play->session.count > 0 || session_is_shared(&play->session) || has_save(play);
}

static void write_save(App *app, Play *play) {
    play->write_failed = !slot_write(&play->slot, &play->session, &play->write_failure);
    if (play->write_failed && !app->saves_failing) {
        app_alert(app, _("Not saving this game: %s."), play->write_failure.text);
    }
    app->saves_failing = play->write_failed;
    app->left_saved = !play->write_failed && !session_finished(&play->session);
    app->left_unsaved.text[0] = '\0';
}

/* The score comes first, since the save records that it has been counted. One warning is enough
 * for a disk that takes neither. */
static void score_and_save(App *app, Play *play) {
    Error error;
    const bool scored = add_score(app, play, &error);
    play->session.scored = scored;
    write_save(app, play);
    if (!scored && !play->write_failed && !app->scores_failing) {
        app_alert(app, _("Not saving scores: %s."), error.text);
    }
    app->scores_failing = !scored && !play->write_failed;
}

static bool owes_score(const Play *play) {
    return session_finished(&play->session) && !play->session.scored;
}

bool play_keep(App *app, Play *play) {
    if (play->keeping != KEEP_HERE || !play->unsaved || !has_begun(play)) {
        return false;
    }
    play->unsaved = false;
    if (owes_score(play)) {
        score_and_save(app, play);
        return play->session.scored;
    }
    if (!session_finished(&play->session)) {
        text_cut(&play->standing, 0);
    }
    write_save(app, play);
    return false;
}

void play_keep_on_leaving(App *app, Play *play) {
    if (play->write_failed || owes_score(play)) {
        play->unsaved = true;
    }
    play_keep(app, play);
    if (play->write_failed) {
        fail(&app->left_unsaved, _("the last game could not be saved: %s"),
             play->write_failure.text);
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

void play_restart(App *app, Play *play, const void *setup) {
    Session fresh;
    if (session_start(&fresh, play->session.type, setup, text_string(&play->session.position),
                      NULL)) {
        const Keeping keeping = play->keeping;
        play_keep_on_leaving(app, play);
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
    string_copy(play->first_name, sizeof play->first_name, id);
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

#include "app/play.h"

#include "app/descriptor.h"
#include "base/i18n.h"
#include "term/say.h"

#include <assert.h>
#include <stdlib.h>

Play play_new(const App *app, Session session) {
    return (Play){.session = session, .slot = slot_new(&app->store), .is_kept = app_may_save(app)};
}

bool play_is_under_way(const Play *play) {
    if (play->table != NULL) {
        return play->has_opponent;
    }
    const bool touched = play_has_save(play) || play->unsaved || play->write_failed;
    return play->is_kept && touched && play->session.count > 0 && !session_finished(&play->session);
}

bool play_is_saved(const Play *play) {
    return play->is_kept && !play->write_failed;
}

bool play_run(App *app, Play *play, Error *error) {
    assert(play->session.type != NULL);
    const bool played = app_game_of(app, play->session.type)->play(app, play, error);
    play_free(play);
    return played;
}

static bool take_over(const App *app, Play *play, const char *id, Error *error) {
    string_copy(play->first_name, sizeof play->first_name, id);
    /* Where no lock can be made, as in a read-only home, the game still opens under a new name. */
    if (!slot_claim(&play->slot, id, NULL)) {
        play->slot = slot_new(&app->store);
    }
    play->slot.began = stamp_parse(id, play->slot.began);
    return store_read(&app->store, SHELF_UNFINISHED, id, &play->session, error);
}

/* A script leaves the save alone, and any login that has it open. But a table's game has no copy.
 */
static bool open_for_script(const App *app, Play *play, const char *id, Error *error) {
    if (!store_read(&app->store, SHELF_UNFINISHED, id, &play->session, error)) {
        return false;
    }
    if (session_is_at_table(&play->session)) {
        session_free(&play->session);
        return take_over(app, play, id, error);
    }
    complain("%s", _("with no terminal, this is a copy of the game, and its moves are not saved"));
    return true;
}

static bool open_saved(App *app, Play *play, const char *id, Error *error) {
    if (!play->is_kept) {
        return open_for_script(app, play, id, error);
    }
    return play_take_stranded(app, id, play) || take_over(app, play, id, error);
}

bool play_resume(App *app, const char *id, Error *error) {
    Play play = play_new(app, (Session){0});
    if (!open_saved(app, &play, id, error)) {
        play_free(&play);
        return false;
    }
    app->left_saved = play.is_kept;
    if (!play_run(app, &play, error)) {
        app->left_saved = false;
        return false;
    }
    return true;
}

/* Either may be NULL, for any. */
typedef struct {
    const GameType *type;
    const void *carried_on_by; /* a setup */
} Wanted;

static bool is_wanted(const App *app, Wanted wanted, const Session *session) {
    if (wanted.type != NULL && session->type != wanted.type) {
        return false;
    }
    return wanted.carried_on_by == NULL ||
           app_game_of(app, wanted.type)->carries_on(wanted.carried_on_by, session->setup);
}

static bool find_latest(const App *app, Wanted wanted, char id[SAVE_ID], Session *session,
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
        found = is_wanted(app, wanted, session);
        if (found) {
            string_copy(id, SAVE_ID, entries[i].id);
        } else {
            session_free(session);
        }
    }
    free(entries);
    return found;
}

bool play_latest(const App *app, const GameType *type, char id[SAVE_ID], Session *session,
                 Error *damaged) {
    return find_latest(app, (Wanted){type, NULL}, id, session, damaged);
}

/* A setup that would not even carry on a game of its own needs no search. */
static bool may_carry_on(const App *app, const GameType *type, const void *setup) {
    const Game *game = app_game_of(app, type);
    return app_may_save(app) && game->carries_on != NULL && game->carries_on(setup, setup);
}

bool play_find_under_way(const App *app, const GameType *type, const void *setup, char id[SAVE_ID],
                         Session *session) {
    Error damaged;
    return may_carry_on(app, type, setup) &&
           find_latest(app, (Wanted){type, setup}, id, session, &damaged);
}

/* The save may be out of date: another login can finish the game as it lets go of it, and a
 * stranded copy can be over already. */
static bool carry_on(App *app, const GameType *type, const void *setup, Play *play) {
    char id[SAVE_ID];
    Session found;
    Error damaged = {""};
    if (!may_carry_on(app, type, setup) ||
        !find_latest(app, (Wanted){type, setup}, id, &found, &damaged)) {
        /* The save that cannot be read may be the one that was wanted. */
        if (damaged.text[0] != '\0') {
            app_alert(app, _("Starting afresh. One of your unfinished games cannot be read: %s."),
                      app_cause_of(app, &damaged));
        }
        return false;
    }
    session_free(&found);
    *play = play_new(app, (Session){0});
    if (open_saved(app, play, id, NULL)) {
        if (!session_finished(&play->session)) {
            return true;
        }
        play_keep_on_leaving(app, play);
    }
    play_free(play);
    return false;
}

/* On failure there is nothing to free. */
static bool begin(App *app, const GameType *type, const void *setup, const char *position,
                  Play *play, Error *error) {
    Session session;
    app->left_saved = carry_on(app, type, setup, play);
    if (app->left_saved) {
        return true;
    }
    if (!session_start(&session, type, setup, position, error)) {
        return false;
    }
    *play = play_new(app, session);
    return true;
}

bool play_start(App *app, const GameType *type, void *setup, const char *position, Error *error) {
    const Game *game = app_game_of(app, type);
    Play play;
    if (game->ask != NULL && !game->ask(app, setup)) {
        return true;
    }
    return begin(app, type, setup, position, &play, error) && play_run(app, &play, error);
}

static void replace(App *app, Play *play, Play next) {
    next.is_kept = play->is_kept;
    play_keep_on_leaving(app, play);
    play_free(play);
    *play = next;
}

void play_restart(App *app, Play *play, const void *setup) {
    Session fresh;
    if (session_start(&fresh, play->session.type, setup, text_string(&play->session.position),
                      NULL)) {
        replace(app, play, play_new(app, fresh));
    }
}

void play_move_on(App *app, Play *play, const void *setup) {
    Play next;
    if (begin(app, play->session.type, setup, "", &next, NULL)) {
        replace(app, play, next);
    }
}

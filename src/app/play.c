/* A game in play: starting, resuming, saving and scoring it. If a game is left while the disk is
 * failing, a copy waits in App.unsaved_games with its lock, and is written when the disk works
 * again. */
#include "app/play.h"
#include "app/descriptor.h"
#include "app/score_table.h"
#include "base/i18n.h"
#include "game/save.h"
#include "term/output.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_UNSAVED_GAMES = 64 };

#define SAVE_ALERT _("Not saving this game: %s.")
#define SCORE_ALERT _("Not saving scores: %s.")

/* ---- Saving and scoring ---- */

void play_free(Play *play) {
    slot_release(&play->slot);
    session_free(&play->session);
    text_free(&play->standing);
}

void play_reset(const App *app, Play *play) {
    slot_release(&play->slot);
    text_free(&play->standing);
    *play = (Play){.session = play->session,
                   .slot = slot_new(&app->store),
                   .table = play->table,
                   .is_persistent = play->is_persistent};
}

void play_discard(App *app, Play *play) {
    if (play_has_save(play)) {
        slot_delete(&play->slot, NULL);
        play_reset(app, play);
        app->left_saved = false;
    }
}

static bool has_room_for_score(const App *app, Error *error) {
    return app->limits.max_scores == 0 || app->scores_added < app->limits.max_scores ||
           fail(error, _("at most %d games count in one visit"), app->limits.max_scores);
}

/* The score carries the game's id, so it counts once even if the finished game was not saved and is
 * played to its end again. */
static bool add_own_score(App *app, Play *play, Error *error) {
    const Session *session = &play->session;
    Score score = score_new(app, session->type);
    score.date = play_day_began(play).date;
    score.marks = session->marks;
    if (!session->type->result(session->state, &score.result) || !store_has_home(&app->store)) {
        return true;
    }
    bool is_new = false;
    if (!has_room_for_score(app, error) ||
        !score_store_add(app, &score, play_id(play), &is_new, error)) {
        return false;
    }
    app->scores_added++;
    scores_standing(app, &score, is_new, &play->standing);
    return true;
}

/* A kiosk's referee has already counted its own visitors' games. An undo at a table needs the
 * opponent's consent, so the score is not marked as helped. */
static bool add_table_score(App *app, Play *play, Error *error) {
    const Session *session = &play->session;
    const TableGame *game = &session->table;
    const bool is_counted = app->club->member != NO_MEMBER && game->host[0] == '\0';
    Score score = score_new(app, session->type);
    bool is_new;
    score.date = date_today();
    session->type->table->result(session->state, game->side, &score.result);
    score_set_opponent(&score, game->players[side_other(game->side)].name);
    if (!is_counted && store_has_home(&app->store) &&
        !score_store_add(app, &score, table_score_key(game, game->side).text, &is_new, error)) {
        return false;
    }
    text_truncate(&play->standing, 0);
    if (game->rating != 0) {
        text_sentence(&play->standing, _("Your rating: %d (%+d)."), game->rating,
                      game->rating_change);
    }
    scores_standing(app, &score, true, &play->standing);
    return true;
}

/* A game that was opened and never touched leaves nothing behind. */
static bool has_begun(const Play *play) {
    const Session *session = &play->session;
    return play_has_save(play) ||
           (session_is_at_table(session) ? session->table.started : session->count > 0);
}

static bool needs_score(const Play *play) {
    return session_finished(&play->session) && !play->session.scored;
}

static bool has_unwritten_data(const Play *play) {
    return play->write_failed || play->progress_failed || play->help_failed || needs_score(play);
}

static bool needs_progress(const App *app, const Play *play) {
    return app_game_of(app, play->session.type)->save_progress != NULL &&
           (!play->progress_begun || play->progress_failed || session_finished(&play->session));
}

static bool add_progress(App *app, Play *play, Error *error) {
    const int32_t most = app->limits.max_progress;
    play->progress_begun = true;
    if (most > 0 && app->progress_added == most) {
        return fail(error, _("at most %d games count in one visit"), most / 2);
    }
    const Game *game = app_game_of(app, play->session.type);
    if (!game->save_progress(app, play, error)) {
        return false;
    }
    app->progress_added++;
    return true;
}

static void write_help(App *app, Play *play) {
    play->help_failed = !app_game_of(app, play->session.type)->save_help(app, play, &play->failure);
    if (!play->help_failed && !play->progress_failed) {
        app_end_outage(app, &app->progress_failing, PROGRESS_ALERT);
    }
}

/* The save comes last, since it records that the game has been scored. */
static void write_everything(App *app, Play *play) {
    slot_ensure_id(&play->slot);
    if (needs_progress(app, play)) {
        play->progress_failed = !add_progress(app, play, &play->failure);
        if (!play->progress_failed && !play->help_failed) {
            app_end_outage(app, &app->progress_failing, PROGRESS_ALERT);
        }
    }
    if (needs_score(play)) {
        play->session.scored = session_is_at_table(&play->session)
                                   ? add_table_score(app, play, &play->failure)
                                   : add_own_score(app, play, &play->failure);
        if (play->session.scored) {
            app_end_outage(app, &app->scores_failing, SCORE_ALERT);
        }
    }
    play->write_failed = !slot_write(&play->slot, &play->session, &play->failure);
    if (!play->write_failed) {
        app_end_outage(app, &app->saves_failing, SAVE_ALERT);
    }
}

/* Gives one alert for each outage, even if several kinds of write have failed. */
static void alert_if_failed(App *app, const Play *play) {
    if (play->write_failed) {
        app_begin_outage(app, &app->saves_failing, SAVE_ALERT, &play->failure);
    } else if (needs_score(play) && !app->scores_failing) {
        app_begin_outage(app, &app->scores_failing, SCORE_ALERT, &play->failure);
    } else if (play->progress_failed || play->help_failed) {
        app_begin_outage(app, &app->progress_failing, PROGRESS_ALERT, &play->failure);
    }
}

static Play take_unsaved(App *app, size_t index) {
    const Play play = app->unsaved_games[index];
    app->unsaved_count--;
    memmove(app->unsaved_games + index, app->unsaved_games + index + 1,
            (app->unsaved_count - index) * sizeof play);
    return play;
}

void play_retry_unsaved(App *app) {
    for (size_t i = 0; i < app->unsaved_count;) {
        Play *play = &app->unsaved_games[i];
        if (play->help_failed) {
            write_help(app, play);
        }
        if (has_begun(play)) {
            write_everything(app, play);
        }
        if (has_unwritten_data(play)) {
            i++;
        } else {
            Play written = take_unsaved(app, i);
            app->left_saved |= has_begun(&written) && !session_finished(&written.session);
            play_free(&written);
        }
    }
}

void play_save_help(App *app, Play *play) {
    write_help(app, play);
    if (play->help_failed && !app->saves_failing) {
        app_begin_outage(app, &app->progress_failing, PROGRESS_ALERT, &play->failure);
    }
}

bool play_save(App *app, Play *play) {
    if (play->help_failed) {
        play_save_help(app, play);
    }
    if (!play->is_persistent || !play->unsaved || !has_begun(play)) {
        return false;
    }
    play->unsaved = false;
    if (!session_finished(&play->session)) {
        text_truncate(&play->standing, 0);
    }
    const bool needed_score = needs_score(play);
    write_everything(app, play);
    app->left_saved = !play->write_failed && !session_finished(&play->session);
    if (!play->write_failed) {
        play_retry_unsaved(app);
    }
    alert_if_failed(app, play);
    return needed_score && play->session.scored;
}

static const char *describe_loss(const Play *lost) {
    if (lost->write_failed) {
        return _("a game could not be saved");
    }
    return needs_score(lost) ? _("a score could not be saved") : _("progress could not be saved");
}

static void abandon_oldest(App *app) {
    Play lost = take_unsaved(app, 0);
    app_note_loss(app, describe_loss(&lost), &lost.failure);
    play_free(&lost);
}

static void hold_unsaved(App *app, Play *play) {
    Play copy = *play;
    Text text = {0};
    save_format(&play->session, &text);
    if (save_parse(text.data, app->store.types, &copy.session, NULL)) {
        if (app->unsaved_count == MAX_UNSAVED_GAMES) {
            abandon_oldest(app);
        }
        copy.standing = (Text){0};
        copy.table = NULL;
        app->unsaved_games = reallocate(app->unsaved_games, app->unsaved_count + 1, sizeof copy);
        app->unsaved_games[app->unsaved_count++] = copy;
        play->slot = slot_new(&app->store);
    }
    text_free(&text);
}

void play_save_on_leaving(App *app, Play *play) {
    const bool has_something = has_begun(play) || play->help_failed;
    if (!play->is_persistent || !has_something || !has_unwritten_data(play)) {
        return;
    }
    play->unsaved = true;
    play_save(app, play);
    if (has_unwritten_data(play)) {
        hold_unsaved(app, play);
    }
}

bool play_take_unsaved(App *app, const char *id, Play *play) {
    for (size_t i = 0; i < app->unsaved_count; i++) {
        if (strcmp(app->unsaved_games[i].slot.id, id) == 0) {
            *play = take_unsaved(app, i);
            play->unsaved = true;
            return true;
        }
    }
    return false;
}

void play_abandon_unsaved(App *app) {
    if (input_quit_cause() != QUIT_TAKEN_OVER) {
        play_retry_unsaved(app);
    }
    while (app->unsaved_count > 0) {
        abandon_oldest(app);
    }
    free(app->unsaved_games);
    app->unsaved_games = NULL;
}

/* ---- Starting and resuming ---- */

Play play_new(const App *app, Session session) {
    return (Play){
        .session = session, .slot = slot_new(&app->store), .is_persistent = app_may_save(app)};
}

bool play_is_under_way(const Play *play) {
    if (play->table != NULL) {
        return play->has_opponent;
    }
    if (play->race != NULL) {
        return !session_finished(&play->session);
    }
    const bool touched = play_has_save(play) || play->unsaved || play->write_failed;
    return play->is_persistent && touched && play->session.count > 0 &&
           !session_finished(&play->session);
}

bool play_is_saved(const Play *play) {
    return play->is_persistent && !play->write_failed;
}

bool play_run(App *app, Play *play, Error *error) {
    assert(play->session.type != NULL);
    const bool played = app_game_of(app, play->session.type)->play(app, play, error);
    play_free(play);
    return played;
}

static bool take_over(const App *app, Play *play, const char *id, Error *error) {
    string_copy(play->first_id, sizeof play->first_id, id);
    /* If no lock can be made, as in a read-only home, the game opens under a new id. */
    if (!slot_claim(&play->slot, id, NULL)) {
        play->slot = slot_new(&app->store);
    }
    play->slot.began = zoned_date_parse(id, play->slot.began);
    return store_read(&app->store, SAVE_DIR_UNFINISHED, id, &play->session, error);
}

/* A script plays a copy, and leaves the save and any login that has it open alone. A game at a
 * table cannot be copied, so it is taken over. */
static bool open_for_script(const App *app, Play *play, const char *id, Error *error) {
    if (!store_read(&app->store, SAVE_DIR_UNFINISHED, id, &play->session, error)) {
        return false;
    }
    if (session_is_at_table(&play->session)) {
        session_free(&play->session);
        return take_over(app, play, id, error);
    }
    print_error("%s",
                _("with no terminal, this is a copy of the game, and its moves are not saved"));
    return true;
}

static bool open_saved(App *app, Play *play, const char *id, Error *error) {
    if (!play->is_persistent) {
        return open_for_script(app, play, id, error);
    }
    return play_take_unsaved(app, id, play) || take_over(app, play, id, error);
}

bool play_resume(App *app, const char *id, Error *error) {
    Play play = play_new(app, (Session){0});
    if (!open_saved(app, &play, id, error)) {
        play_free(&play);
        return false;
    }
    app->left_saved = play.is_persistent;
    if (!play_run(app, &play, error)) {
        app->left_saved = false;
        return false;
    }
    return true;
}

/* Which saves to look for. A field that is NULL matches any save. */
typedef struct {
    const GameType *type;
    const void *continued_by; /* a setup, for Game.can_continue */
} SaveFilter;

static bool passes_filter(const App *app, SaveFilter filter, const Session *session) {
    if (filter.type != NULL && session->type != filter.type) {
        return false;
    }
    return filter.continued_by == NULL ||
           app_game_of(app, filter.type)->can_continue(filter.continued_by, session->setup);
}

static bool find_latest(const App *app, SaveFilter filter, char id[SAVE_ID_SIZE], Session *session,
                        Error *damaged) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SAVE_DIR_UNFINISHED, &entries);
    bool found = false;
    damaged->text[0] = '\0';
    for (size_t i = 0; i < count && !found; i++) {
        Error *first_fault = damaged->text[0] == '\0' ? damaged : NULL;
        if (!store_read(&app->store, SAVE_DIR_UNFINISHED, entries[i].id, session, first_fault)) {
            continue;
        }
        found = passes_filter(app, filter, session);
        if (found) {
            string_copy(id, SAVE_ID_SIZE, entries[i].id);
        } else {
            session_free(session);
        }
    }
    free(entries);
    return found;
}

bool play_latest(const App *app, const GameType *type, char id[SAVE_ID_SIZE], Session *session,
                 Error *damaged) {
    return find_latest(app, (SaveFilter){type, NULL}, id, session, damaged);
}

/* If a setup would not continue a game of that same setup, no save needs to be searched. */
static bool may_continue(const App *app, const GameType *type, const void *setup) {
    const Game *game = app_game_of(app, type);
    return app_may_save(app) && game->can_continue != NULL && game->can_continue(setup, setup);
}

bool play_find_under_way(const App *app, const GameType *type, const void *setup,
                         char id[SAVE_ID_SIZE], Session *session, Error *damaged) {
    damaged->text[0] = '\0';
    return may_continue(app, type, setup) &&
           find_latest(app, (SaveFilter){type, setup}, id, session, damaged);
}

/* Opens the unfinished game that `setup` continues. It may turn out to be over: another login can
 * finish it while giving it up, and an unsaved copy is ahead of its save. */
static bool continue_unfinished(App *app, const GameType *type, const void *setup, Play *play) {
    char id[SAVE_ID_SIZE];
    Session found;
    Error damaged;
    if (!play_find_under_way(app, type, setup, id, &found, &damaged)) {
        /* The save that cannot be read may be the one that was wanted. */
        if (damaged.text[0] != '\0') {
            app_alert(app, _("Starting afresh. One of your unfinished games cannot be read (%s)"),
                      app_error_reason(app, &damaged));
        }
        return false;
    }
    session_free(&found);
    *play = play_new(app, (Session){0});
    if (open_saved(app, play, id, NULL)) {
        if (!session_finished(&play->session)) {
            return true;
        }
        play_save_on_leaving(app, play);
    }
    play_free(play);
    return false;
}

/* On failure there is nothing to free. */
static bool begin(App *app, const GameType *type, const void *setup, const char *position,
                  Play *play, Error *error) {
    Session session;
    app->left_saved = continue_unfinished(app, type, setup, play);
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

ExitStatus play_mode(const Launch *launch, Error *error) {
    app_open(launch->app);
    return status_of(play_start(launch->app, launch->game->type, launch->setup, "", error));
}

static void replace(App *app, Play *play, Play next) {
    next.is_persistent = play->is_persistent;
    play_save_on_leaving(app, play);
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

void play_start_next(App *app, Play *play, const void *setup) {
    Play next;
    if (begin(app, play->session.type, setup, "", &next, NULL)) {
        replace(app, play, next);
    }
}

/* Saving and scoring a game in play. One that is left while the disk fails is stranded: a copy
 * waits in the App, with its lock, and is tried again whenever the disk may be back. */
#include "app/play.h"

#include "app/descriptor.h"
#include "app/score_book.h"
#include "app/score_text.h"
#include "base/i18n.h"
#include "game/save.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STRANDED = 64 };

#define SAVE_ALERT _("Not saving this game: %s.")
#define SCORE_ALERT _("Not saving scores: %s.")

void play_free(Play *play) {
    slot_release(&play->slot);
    session_free(&play->session);
    text_free(&play->standing);
}

void play_begin_anew(const App *app, Play *play) {
    slot_release(&play->slot);
    text_free(&play->standing);
    *play = (Play){.session = play->session,
                   .slot = slot_new(&app->store),
                   .table = play->table,
                   .is_kept = play->is_kept};
}

void play_discard(App *app, Play *play) {
    if (play_has_save(play)) {
        slot_delete(&play->slot, NULL);
        play_begin_anew(app, play);
        app->left_saved = false;
    }
}

static bool has_room_for_score(const App *app, Error *error) {
    return app->limits.most_scores == 0 || app->scores_added < app->limits.most_scores ||
           fail(error, _("at most %d games count in one visit"), app->limits.most_scores);
}

/* The line carries the game's name, so that a game which was scored but then not saved as finished,
 * and is played to its end again, still counts once. */
static bool add_own_score(App *app, Play *play, Error *error) {
    const Session *session = &play->session;
    Score score = score_for(app, session->type);
    score.date = play_day_began(play).date;
    score.marks = session->marks;
    if (!session->type->result(session->state, &score.result) || !store_has_home(&app->store)) {
        return true;
    }
    bool is_new = false;
    if (!has_room_for_score(app, error) ||
        !score_book_add(app, &score, play_name(play), &is_new, error)) {
        return false;
    }
    app->scores_added++;
    scores_standing(app, &score, is_new, &play->standing);
    return true;
}

/* A kiosk's referee has counted its own visitors' games already. A move taken back by consent
 * spoils no record, so the score has no marks. */
static bool add_table_score(App *app, Play *play, Error *error) {
    const Session *session = &play->session;
    const TableGame *game = &session->table;
    const bool is_counted = app->club->member != NO_MEMBER && game->host[0] == '\0';
    Score score = score_for(app, session->type);
    bool is_new;
    score.date = date_today();
    session->type->table->result(session->state, game->side, &score.result);
    score_set_opponent(&score, game->players[side_other(game->side)].name);
    if (!is_counted && store_has_home(&app->store) &&
        !score_book_add(app, &score, table_score_key(game, game->side).text, &is_new, error)) {
        return false;
    }
    text_cut(&play->standing, 0);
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

static bool owes_score(const Play *play) {
    return session_finished(&play->session) && !play->session.scored;
}

static bool is_behind(const Play *play) {
    return play->write_failed || play->progress_failed || play->help_failed || owes_score(play);
}

static bool owes_progress(const App *app, const Play *play) {
    return app_game_of(app, play->session.type)->keep_progress != NULL &&
           (!play->progress_begun || play->progress_failed || session_finished(&play->session));
}

static bool add_progress(App *app, Play *play, Error *error) {
    const int32_t most = app->limits.most_progress;
    play->progress_begun = true;
    if (most > 0 && app->progress_added == most) {
        return fail(error, _("at most %d games count in one visit"), most / 2);
    }
    const Game *game = app_game_of(app, play->session.type);
    if (!game->keep_progress(app, play, error)) {
        return false;
    }
    app->progress_added++;
    return true;
}

static void write_help(App *app, Play *play) {
    play->help_failed = !app_game_of(app, play->session.type)->keep_help(app, play, &play->failure);
    if (!play->help_failed && !play->progress_failed) {
        app_end_outage(app, &app->progress_failing, PROGRESS_ALERT);
    }
}

/* The save comes last, since it records that the game has been scored. */
static void write_everything(App *app, Play *play) {
    slot_name(&play->slot);
    if (owes_progress(app, play)) {
        play->progress_failed = !add_progress(app, play, &play->failure);
        if (!play->progress_failed && !play->help_failed) {
            app_end_outage(app, &app->progress_failing, PROGRESS_ALERT);
        }
    }
    if (owes_score(play)) {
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

/* Once for each outage. One alert is enough for a disk that takes nothing. */
static void tell_of_disk(App *app, const Play *play) {
    if (play->write_failed) {
        app_begin_outage(app, &app->saves_failing, SAVE_ALERT, &play->failure);
    } else if (owes_score(play) && !app->scores_failing) {
        app_begin_outage(app, &app->scores_failing, SCORE_ALERT, &play->failure);
    } else if (play->progress_failed || play->help_failed) {
        app_begin_outage(app, &app->progress_failing, PROGRESS_ALERT, &play->failure);
    }
}

static Play take_stranded(App *app, size_t index) {
    const Play play = app->stranded[index];
    app->stranded_count--;
    memmove(app->stranded + index, app->stranded + index + 1,
            (app->stranded_count - index) * sizeof play);
    return play;
}

void play_retry_stranded(App *app) {
    for (size_t i = 0; i < app->stranded_count;) {
        Play *play = &app->stranded[i];
        if (play->help_failed) {
            write_help(app, play);
        }
        if (has_begun(play)) {
            write_everything(app, play);
        }
        if (is_behind(play)) {
            i++;
        } else {
            Play kept = take_stranded(app, i);
            app->left_saved |= has_begun(&kept) && !session_finished(&kept.session);
            play_free(&kept);
        }
    }
}

void play_keep_help(App *app, Play *play) {
    write_help(app, play);
    if (play->help_failed && !app->saves_failing) {
        app_begin_outage(app, &app->progress_failing, PROGRESS_ALERT, &play->failure);
    }
}

bool play_keep(App *app, Play *play) {
    if (play->help_failed) {
        play_keep_help(app, play);
    }
    if (!play->is_kept || !play->unsaved || !has_begun(play)) {
        return false;
    }
    play->unsaved = false;
    if (!session_finished(&play->session)) {
        text_cut(&play->standing, 0);
    }
    const bool owed_score = owes_score(play);
    write_everything(app, play);
    app->left_saved = !play->write_failed && !session_finished(&play->session);
    if (!play->write_failed) {
        play_retry_stranded(app);
    }
    tell_of_disk(app, play);
    return owed_score && play->session.scored;
}

static const char *words_for_loss(const Play *lost) {
    if (lost->write_failed) {
        return _("a game could not be saved");
    }
    return owes_score(lost) ? _("a score could not be saved") : _("progress could not be saved");
}

static void give_up_oldest(App *app) {
    Play lost = take_stranded(app, 0);
    app_note_loss(app, words_for_loss(&lost), &lost.failure);
    play_free(&lost);
}

static void strand(App *app, Play *play) {
    Play copy = *play;
    Text text = {0};
    save_format(&play->session, &text);
    if (save_parse(text.data, app->store.types, &copy.session, NULL)) {
        if (app->stranded_count == MOST_STRANDED) {
            give_up_oldest(app);
        }
        copy.standing = (Text){0};
        copy.table = NULL;
        app->stranded = reallocate(app->stranded, app->stranded_count + 1, sizeof copy);
        app->stranded[app->stranded_count++] = copy;
        play->slot = slot_new(&app->store);
    }
    text_free(&text);
}

void play_keep_on_leaving(App *app, Play *play) {
    const bool has_something = has_begun(play) || play->help_failed;
    if (!play->is_kept || !has_something || !is_behind(play)) {
        return;
    }
    play->unsaved = true;
    play_keep(app, play);
    if (is_behind(play)) {
        strand(app, play);
    }
}

bool play_take_stranded(App *app, const char *id, Play *play) {
    for (size_t i = 0; i < app->stranded_count; i++) {
        if (strcmp(app->stranded[i].slot.id, id) == 0) {
            *play = take_stranded(app, i);
            play->unsaved = true;
            return true;
        }
    }
    return false;
}

void play_give_up_stranded(App *app) {
    if (input_quit_cause() != QUIT_TAKEN_OVER) {
        play_retry_stranded(app);
    }
    while (app->stranded_count > 0) {
        give_up_oldest(app);
    }
    free(app->stranded);
    app->stranded = NULL;
}

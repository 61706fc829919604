#include "attempt.h"

#include "base/date.h"
#include "base/i18n.h"
#include "plusminus/play/memory.h"

static BoardId remembered_board(const Play *play) {
    const PlusMinus *game = play->session.state;
    return play->keeping == KEEP_HERE ? board_id_of(&game->setup) : (BoardId){TRACK_NONE, 0};
}

void attempt_keep(Attempt *attempt, App *app, const Play *play) {
    if (!attempt->owes_line) {
        return;
    }
    const PlusMinus *game = play->session.state;
    const ProgressLine line = {.date = date_today(),
                               .board = remembered_board(play),
                               .points = game->points,
                               .target = game->target,
                               .happening = HAPPENED_SHOWN};
    Error error;
    if (progress_add(&app->store, &line, &error)) {
        attempt->owes_line = false;
        attempt->stored_on = line.date;
    } else if (!app->progress_failing && !app->saves_failing) {
        app_alert(app, _("Not saving your progress: %s."), app_cause_of(app, &error));
    }
}

void attempt_update(Attempt *attempt, App *app, Play *play) {
    const BoardId board = remembered_board(play);
    if (board.track != TRACK_NONE) {
        History history;
        attempt_keep(attempt, app, play);
        plus_recall(app, board.track, &history, NULL);
        const BoardRecord record = history_record(&history, board);
        attempt->number = history_try_number(&history, board, play_name(play));
        attempt->stars = try_stars(record.best);
        attempt->stored_on = record.shown_on;
        attempt->was_shown =
            attempt->owes_line || history_remembers_help(&history, board, date_today());
        history_free(&history);
    }
    if (attempt->was_shown) {
        play->session.marks |= MARK_HINT;
    }
}

void attempt_note_help(Attempt *attempt, App *app, Play *play) {
    attempt->was_shown = true;
    if (!session_finished(&play->session)) {
        play->session.marks |= MARK_HINT;
        play->unsaved = true;
    }
    attempt->owes_line =
        remembered_board(play).track != TRACK_NONE && attempt->stored_on != date_today();
    attempt_keep(attempt, app, play);
}

/* A game that was resumed has only its marks to tell of a hint. On a board that is remembered,
 * attempt_update() then has the last word. */
Attempt attempt_following(const Attempt *attempt, const Session *session) {
    return (Attempt){.was_shown = attempt->was_shown || (session->marks & MARK_HINT) != 0,
                     .owes_line = attempt->owes_line};
}

TryResult attempt_result(const Attempt *attempt, const Session *session) {
    const PlusMinus *game = session->state;
    return (TryResult){max32(attempt->number, 1), game->points, game->target, session->marks != 0};
}

#include "attempt.h"

#include "base/date.h"
#include "plusminus/play/memory.h"

static BoardId remembered_board(const Play *play) {
    const PlusMinus *game = play->session.state;
    return play->is_kept ? board_id_of(&game->setup) : (BoardId){TRACK_NONE, 0};
}

static void store_help(Attempt *attempt, App *app, Play *play) {
    play_keep_help(app, play);
    attempt->help_recorded_on = play->help_failed ? 0 : date_today();
}

/* A script's game is not remembered. But a visitor is the same person with or without a terminal,
 * so a script that shows them a daily board's help or ending is help for their real first try. */
static void note_scripts_rehearsal(Attempt *attempt, App *app, Play *play) {
    const PlusMinus *game = play->session.state;
    if (!play->is_kept && app->limits.shared_account && attempt->help_recorded_on == 0 &&
        board_id_of(&game->setup).track == TRACK_DAILY) {
        store_help(attempt, app, play);
    }
}

void attempt_update(Attempt *attempt, App *app, Play *play) {
    const BoardId board = remembered_board(play);
    bool is_helped = false;
    if (board.track != TRACK_NONE) {
        const int32_t today = date_today();
        History history;
        plus_recall(app, board.track, &history, NULL);
        const BoardRecord record = history_record(&history, board);
        attempt->number = history_try_number(&history, board, play_name(play));
        attempt->stars = try_stars(record.best);
        attempt->help_recorded_on = record.shown_on;
        attempt->was_shown =
            clock_now() < attempt->help_ends || history_remembers_help(&history, board, "", today);
        is_helped =
            history_remembers_help(&history, board, play_name(play), play_day_began(play).date);
        history_free(&history);
        /* A clock that was far ahead must not put the third star out of reach until that date. */
        if (board.track == TRACK_PUZZLE && record.shown_on > date_after(today, 1)) {
            store_help(attempt, app, play);
        }
    }
    if (session_finished(&play->session)) {
        note_scripts_rehearsal(attempt, app, play);
    }
    if (is_helped || attempt->was_shown) {
        play->session.marks |= MARK_HINT;
    }
}

void attempt_note_help(Attempt *attempt, App *app, Play *play) {
    const Track track = remembered_board(play).track;
    attempt->was_shown = true;
    attempt->help_ends = track == TRACK_PUZZLE ? clock_now() + date_time_left_today() : NEVER;
    if (!session_finished(&play->session)) {
        play->session.marks |= MARK_HINT;
        play->unsaved = true;
    }
    note_scripts_rehearsal(attempt, app, play);
    if (track != TRACK_NONE && attempt->help_recorded_on != date_today()) {
        store_help(attempt, app, play);
    }
}

/* A game that was resumed has only its marks to tell of a hint. On a board that is remembered,
 * attempt_update() then has the last word. */
Attempt attempt_following(const Attempt *attempt, const Session *session) {
    return (Attempt){.was_shown = attempt->was_shown || (session->marks & MARK_HINT) != 0,
                     .help_ends = attempt->help_ends};
}

TryResult attempt_result(const Attempt *attempt, const Session *session) {
    const PlusMinus *game = session->state;
    return (TryResult){max32(attempt->number, 1), game->points, game->target, session->marks != 0};
}

#include "attempt.h"

#include "base/date.h"
#include "base/i18n.h"
#include "plusminus/play/memory.h"

static BoardId remembered_board(const Play *play) {
    const PlusMinus *game = play->session.state;
    return play->keeping == KEEP_HERE ? board_id_of(&game->setup) : (BoardId){TRACK_NONE, 0};
}

void attempt_recall(Attempt *attempt, App *app, Play *play) {
    const BoardId board = remembered_board(play);
    if (board.track != TRACK_NONE) {
        History history;
        plus_recall(app, board.track, &history, NULL);
        attempt->number = history_try_number(&history, board, play_name(play));
        attempt->stars = try_stars(history_record(&history, board).best);
        attempt->is_stored = history_remembers_help(&history, board, date_today());
        attempt->was_shown |= attempt->is_stored;
        history_free(&history);
    }
    if (attempt->was_shown) {
        play->session.marks |= MARK_HINT;
    }
}

void attempt_note_help(Attempt *attempt, App *app, Play *play) {
    const PlusMinus *game = play->session.state;
    const ProgressLine line = {.date = date_today(),
                               .board = remembered_board(play),
                               .points = game->points,
                               .target = game->target,
                               .happening = HAPPENED_SHOWN};
    attempt->was_shown = true;
    if (game->ending == END_NONE) {
        play->session.marks |= MARK_HINT;
        play->unsaved = true;
    }
    if (line.board.track == TRACK_NONE || attempt->is_stored) {
        return;
    }
    Error error;
    attempt->is_stored = progress_add(&app->store, &line, &error);
    if (!attempt->is_stored && !app->progress_failing && !app->saves_failing) {
        app_alert(app, _("Not saving your progress: %s."), app_cause_of(app, &error));
    }
}

TryResult attempt_result(const Attempt *attempt, const Session *session) {
    const PlusMinus *game = session->state;
    return (TryResult){max32(attempt->number, 1), game->points, game->target, session->marks != 0};
}

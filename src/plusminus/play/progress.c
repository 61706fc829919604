/* Loads and records the player's progress in +-, and decides when a try counts as helped. */
#include "plusminus/play/progress.h"

#include "app/score_table.h"
#include "base/clock.h"
#include "base/i18n.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

#include <string.h>

static void add_to_history(const Score *score, const char *game, void *history) {
    if (strcmp(score->game, plusminus_type.name) == 0) {
        history_add_score(history, score, game);
    }
}

/* Errors in the scores are left for the score table to report. */
static bool load(const App *app, BoardKind kind, History *history, Error *error) {
    *history = (History){0};
    if (kind == BOARD_DAILY) {
        score_store_read(app, SCORES_OWN, &(ScoreReader){DAILY_VARIANT, add_to_history, history, 0},
                         NULL);
    }
    return history_add_progress(history, &app->store, app->limits.shared_account, error);
}

History progress_load(const App *app, BoardKind kind) {
    History history;
    load(app, kind, &history, NULL);
    return history;
}

/* Every page and game loads the history, so a failure is reported only if it differs from the one
 * before. While saving fails, the player has already been told about the file. */
History progress_load_or_alert(App *app, BoardKind kind) {
    static Error previous;
    History history;
    Error error;
    if (load(app, kind, &history, &error)) {
        error.text[0] = '\0';
    } else if (strcmp(error.text, previous.text) != 0 && !app->progress_failing) {
        app_alert(app, _("Some progress cannot be read: %s."), app_error_text(app, &error));
    }
    previous = error;
    return history;
}

int32_t progress_round_under_way(const App *app, BoardId board) {
    const PlusSetup setup = board_setup(board);
    char id[SAVE_ID_SIZE];
    Session session;
    Error damaged;
    if (!play_find_under_way(app, &plusminus_type, &setup, id, &session, &damaged)) {
        return 0;
    }
    const int32_t round = ((const PlusMinus *)session.state)->round;
    session_free(&session);
    return round;
}

static ProgressLine line_for(const Play *play, int32_t date, ProgressEvent event) {
    const PlusMinus *game = play->session.state;
    return (ProgressLine){.date = date,
                          .board = board_id_of(&game->setup),
                          .points = game->points,
                          .target = game->target,
                          .event = event};
}

ProgressLine progress_line_for(const Play *play) {
    ProgressLine line = line_for(play, play_day_began(play).date, PROGRESS_BEGAN);
    if (session_finished(&play->session)) {
        line.event = play->session.marks != 0 ? PROGRESS_ENDED_HELPED : PROGRESS_ENDED_CLEAN;
    }
    string_copy(line.game, sizeof line.game, play_id(play));
    return line;
}

bool progress_save_help(const App *app, const Play *play, Error *error) {
    const ZonedDate today = zoned_date_today();
    ProgressLine line = line_for(play, today.date, PROGRESS_HELP_SHOWN);
    zoned_date_format(today, line.game);
    return progress_add(&app->store, &line, error);
}

static BoardId recorded_board(const Play *play) {
    const PlusMinus *game = play->session.state;
    return play->is_persistent ? board_id_of(&game->setup) : (BoardId){BOARD_UNTRACKED, 0};
}

static void store_help(Attempt *attempt, App *app, Play *play) {
    play_save_help(app, play);
    attempt->help_recorded_on = play->help_failed ? 0 : date_today();
}

/* A script's game is not recorded. A kiosk's visitor could use that to practise the daily board
 * before the first try, so a script that reaches the board's help or its end is recorded as
 * help. */
static void count_script_as_help(Attempt *attempt, App *app, Play *play) {
    const PlusMinus *game = play->session.state;
    if (!play->is_persistent && app->limits.shared_account && attempt->help_recorded_on == 0 &&
        board_id_of(&game->setup).kind == BOARD_DAILY) {
        store_help(attempt, app, play);
    }
}

static bool has_cleared_any(const History *history, BoardKind kind) {
    for (size_t i = 0; i < history->count; i++) {
        const ProgressLine *line = &history->entries[i].line;
        if (line->board.kind == kind && progress_is_ending(line->event) &&
            line->points == line->target) {
            return true;
        }
    }
    return false;
}

static Milestone milestone_of(const History *history, BoardId board) {
    if (board.kind != BOARD_PUZZLE || history_stars(history, board.number) >= STAR_FOR_CLEARING) {
        return MILESTONE_NONE;
    }
    Milestone milestone = MILESTONE_JOURNEY;
    for (int32_t other = 1; other <= PUZZLE_COUNT; other++) {
        if (other == board.number || history_stars(history, other) >= STAR_FOR_CLEARING) {
            continue;
        }
        if (journey_chapter(other) == journey_chapter(board.number)) {
            return MILESTONE_NONE;
        }
        milestone = MILESTONE_CHAPTER;
    }
    return milestone;
}

void attempt_update(Attempt *attempt, App *app, Play *play) {
    const BoardId board = recorded_board(play);
    bool is_helped = false;
    if (board.kind != BOARD_UNTRACKED) {
        const int32_t today = date_today();
        History history = progress_load_or_alert(app, board.kind);
        const BoardRecord record = history_record(&history, board);
        attempt->number = history_try_number(&history, board, play_id(play));
        attempt->stars = try_stars(record.best);
        attempt->knows_goal = has_cleared_any(&history, board.kind);
        attempt->milestone = milestone_of(&history, board);
        attempt->help_recorded_on = record.help_date;
        attempt->help_shown =
            clock_now() < attempt->help_ends || history_counts_help(&history, board, "", today);
        is_helped = history_counts_help(&history, board, play_id(play), play_day_began(play).date);
        history_free(&history);
        /* Help that was recorded while the clock was far ahead is recorded again today, or it would
         * put the third star out of reach until that date. */
        if (board.kind == BOARD_PUZZLE && record.help_date > date_add_days(today, 1)) {
            store_help(attempt, app, play);
        }
    }
    if (session_finished(&play->session)) {
        count_script_as_help(attempt, app, play);
    }
    if (is_helped || attempt->help_shown) {
        play->session.marks |= MARK_HINT;
    }
}

void attempt_note_help(Attempt *attempt, App *app, Play *play) {
    const BoardKind kind = recorded_board(play).kind;
    attempt->help_shown = true;
    attempt->help_ends = kind == BOARD_PUZZLE ? clock_now() + date_time_left_today() : NEVER;
    if (!session_finished(&play->session)) {
        play->session.marks |= MARK_HINT;
        play->unsaved = true;
    }
    count_script_as_help(attempt, app, play);
    if (kind != BOARD_UNTRACKED && attempt->help_recorded_on != date_today()) {
        store_help(attempt, app, play);
    }
}

/* In a resumed game, only the session's marks show that there was a hint. On a board whose tries
 * are recorded, attempt_update() then corrects this. */
Attempt attempt_following(const Attempt *attempt, const Session *session) {
    return (Attempt){.help_shown = attempt->help_shown || (session->marks & MARK_HINT) != 0,
                     .help_ends = attempt->help_ends};
}

TryResult attempt_result(const Attempt *attempt, const Session *session) {
    const PlusMinus *game = session->state;
    return (TryResult){max32(attempt->number, 1), game->points, game->target, session->marks != 0};
}

#include "plusminus/play/memory.h"

#include "app/play.h"
#include "base/date.h"
#include "base/i18n.h"
#include "plusminus/history/first_tries.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/sums.h"

bool plus_recall(const App *app, Track track, History *history, Error *error) {
    const HistorySource source = {.store = &app->store,
                                  .scores = track == TRACK_DAILY ? app->scores.text : NULL,
                                  .player = app->visitor.name};
    return history_load(history, source, error);
}

void plus_recall_or_alert(App *app, Track track, History *history) {
    Error error;
    if (!plus_recall(app, track, history, &error)) {
        app_alert(app, _("Some progress cannot be read: %s."),
                  app->limits.may_name_files ? error.text : app_cause_of(app, &error));
    }
}

int32_t plus_round_under_way(const App *app, BoardId board) {
    const PlusSetup setup = board_setup(board);
    char id[SAVE_ID];
    Session session;
    if (!play_find_under_way(app, &plus_type, &setup, id, &session)) {
        return 0;
    }
    const int32_t round = ((const PlusMinus *)session.state)->round;
    session_free(&session);
    return round;
}

/* A script's game does not depend on what was played before. */
bool plus_ask(App *app, void *plus_setup) {
    PlusSetup *setup = plus_setup;
    if (setup->sums == SUMS_NEXT && app->at_terminal) {
        History history;
        plus_recall(app, TRACK_SUMS, &history, NULL);
        setup->sums = history_next_range(&history);
        history_free(&history);
    }
    return true;
}

/* First sums have a new board each time, unless a seed asks for one. */
bool plus_carries_on(const void *setup, const void *under_way) {
    PlusSetup wanted = *(const PlusSetup *)setup;
    const PlusSetup *earlier = under_way;
    if (wanted.sums != 0 && wanted.seed == SEED_UNSET) {
        wanted.seed = earlier->seed;
    }
    wanted.clear = earlier->clear;
    return board_id_of(&wanted).track != TRACK_NONE && plus_same_game(&wanted, earlier);
}

static bool is_first_try(const App *app, const ProgressLine *line) {
    History history;
    plus_recall(app, TRACK_DAILY, &history, NULL);
    const int32_t number = history_try_number(&history, line->board, line->game);
    history_free(&history);
    return number == 1;
}

static bool enter_in_clubs_table(const App *app, const ProgressLine *line, Error *error) {
    const bool is_todays = line->board.track == TRACK_DAILY && line->board.number == line->date;
    if (app->visitor.member == NO_MEMBER || !is_todays || line->happening == HAPPENED_BEGAN ||
        !is_first_try(app, line)) {
        return true;
    }
    const FirstTry first = {.member = app->visitor.member,
                            .points = line->points,
                            .target = line->target,
                            .helped = line->happening == HAPPENED_ENDED_HELPED};
    return first_try_add(app->club.folder.text, line->date, &first, error);
}

bool plus_keep_progress(const App *app, const Session *session, const char *name, Error *error) {
    const PlusMinus *game = session->state;
    ProgressLine line = {.date = date_today(),
                         .board = board_id_of(&game->setup),
                         .points = game->points,
                         .target = game->target,
                         .happening = HAPPENED_BEGAN};
    if (game->ending != END_NONE) {
        line.happening = session->marks != 0 ? HAPPENED_ENDED_HELPED : HAPPENED_ENDED_CLEAN;
    }
    string_copy(line.game, sizeof line.game, name);
    return line.board.track == TRACK_NONE ||
           (progress_add(&app->store, &line, error) && enter_in_clubs_table(app, &line, error));
}

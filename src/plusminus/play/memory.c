#include "plusminus/play/memory.h"

#include "app/play.h"
#include "app/score_book.h"
#include "base/date.h"
#include "base/i18n.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/sums.h"

#include <stdlib.h>
#include <string.h>

static void add_to_history(const Score *score, const char *game, void *history) {
    if (strcmp(score->game, plusminus_type.name) == 0) {
        history_add_score(history, score, game);
    }
}

/* The score table is where trouble with the scores is told. */
bool plus_recall(const App *app, Track track, History *history, Error *error) {
    *history = (History){0};
    if (track == TRACK_DAILY) {
        score_book_read(app, SCORES_OWN, &(ScoreReader){DAILY_VARIANT, add_to_history, history, 0},
                        NULL);
    }
    return history_add_progress(history, &app->store, app->limits.shared_account, error);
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
    if (!play_find_under_way(app, &plusminus_type, &setup, id, &session)) {
        return 0;
    }
    const int32_t round = ((const PlusMinus *)session.state)->round;
    session_free(&session);
    return round;
}

/* A script's game does not depend on what was played before. */
bool plus_ask(App *app, void *plus_setup) {
    PlusSetup *setup = plus_setup;
    if (setup->sums == SUMS_NEXT && app_may_save(app)) {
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
    const bool on_its_day = line->board.track == TRACK_DAILY && line->board.number == line->date;
    if (app->club->member == NO_MEMBER || !on_its_day || line->happening == HAPPENED_BEGAN ||
        !is_first_try(app, line)) {
        return true;
    }
    return club_ask(app->club, NULL, error, "first-try %d %d %d %d", line->date, line->points,
                    line->target, line->happening == HAPPENED_ENDED_HELPED);
}

static ProgressLine line_for(const Play *play, int32_t date, Happening happening) {
    const PlusMinus *game = play->session.state;
    return (ProgressLine){.date = date,
                          .board = board_id_of(&game->setup),
                          .points = game->points,
                          .target = game->target,
                          .happening = happening};
}

/* A line with points is what shows that a try had a successful step. If the last step has cost them
 * all, the points from before it get a line of their own. */
static bool record_lost_points(const App *app, const PlusMinus *game, ProgressLine line,
                               Error *error) {
    if (line.board.track != TRACK_DAILY || game->ending != END_OVERFLOW || game->round == 1 ||
        game->points > 0) {
        return true;
    }
    line.points += plus_penalty(&game->setup, plus_past_sum(game, 0)->result);
    line.happening = HAPPENED_BEGAN;
    return progress_add(&app->store, &line, error);
}

bool plus_keep_progress(const App *app, const Play *play, Error *error) {
    const PlusMinus *game = play->session.state;
    ProgressLine line = line_for(play, play_day_began(play).date, HAPPENED_BEGAN);
    if (game->ending != END_NONE) {
        line.happening = play->session.marks != 0 ? HAPPENED_ENDED_HELPED : HAPPENED_ENDED_CLEAN;
    }
    string_copy(line.game, sizeof line.game, play_name(play));
    return line.board.track == TRACK_NONE ||
           (record_lost_points(app, game, line, error) && progress_add(&app->store, &line, error) &&
            enter_in_clubs_table(app, &line, error));
}

bool plus_keep_help(const App *app, const Play *play, Error *error) {
    const DayStamp today = stamp_today();
    ProgressLine line = line_for(play, today.date, HAPPENED_SHOWN);
    stamp_format(today, line.game);
    return progress_add(&app->store, &line, error);
}

/* What is gathered for one row of the score table. */
typedef struct {
    History history;
    char folder[VISITOR_FOLDER_SIZE]; /* of the visitor whose row it is, or "" */
} RowPlayer;

typedef struct {
    const Scores *scores;
    RowPlayer *players; /* one for each row */
} StreakCount;

static RowPlayer *player_of(const StreakCount *count, const Score *like) {
    const Tally *row = scores_find(count->scores, like);
    return row != NULL ? &count->players[row - count->scores->rows] : NULL;
}

static void add_to_its_player(const Score *score, const char *game, void *count) {
    RowPlayer *player = player_of(count, score);
    if (player != NULL) {
        history_add_score(&player->history, score, game);
    }
}

static void find_visitors(const App *app, const StreakCount *count) {
    Member *members;
    size_t member_count;
    Score like = score_for(app, &plusminus_type);
    string_copy(like.result.variant, sizeof like.result.variant, DAILY_VARIANT);
    club_list_members(app->club, &members, &member_count, NULL);
    for (size_t i = 0; i < member_count; i++) {
        string_copy(like.player, sizeof like.player, members[i].name);
        RowPlayer *player = player_of(count, &like);
        if (player != NULL) {
            string_copy(player->folder, sizeof player->folder, members[i].folder);
        }
    }
    free(members);
}

/* A player whose folder is not known has only their scores. */
static int32_t streak_of(const App *app, const char *name, RowPlayer *player, DayStamp today) {
    Store store = {0};
    if (strcmp(name, app->visitor.name) == 0) {
        store = app->store;
    } else if (player->folder[0] != '\0') {
        app_kiosk_folder(app, player->folder, &store.folder);
    }
    history_add_progress(&player->history, &store, name[0] != '\0' && store_has_home(&store), NULL);
    return history_streak(&player->history, today);
}

static bool is_daily_row(const Tally *row) {
    return strcmp(row->best.result.variant, DAILY_VARIANT) == 0 &&
           strcmp(row->best.game, plusminus_type.name) == 0;
}

void plus_count_streaks(const App *app, Scores *scores) {
    bool has_any = false;
    bool has_others = false;
    for (size_t i = 0; i < scores->count; i++) {
        if (is_daily_row(&scores->rows[i])) {
            has_any = true;
            has_others = has_others || strcmp(scores->rows[i].best.player, app->visitor.name) != 0;
        }
    }
    if (!has_any) {
        return;
    }
    const DayStamp today = stamp_today();
    StreakCount count = {scores, allocate(scores->count, sizeof(RowPlayer))};
    score_book_read(app, has_others ? SCORES_ALL : SCORES_OWN,
                    &(ScoreReader){DAILY_VARIANT, add_to_its_player, &count, 0}, NULL);
    if (has_others && app->limits.shared_account) {
        find_visitors(app, &count);
    }
    for (size_t i = 0; i < scores->count; i++) {
        Tally *row = &scores->rows[i];
        if (is_daily_row(row)) {
            row->streak = streak_of(app, row->best.player, &count.players[i], today);
        }
        history_free(&count.players[i].history);
    }
    free(count.players);
}

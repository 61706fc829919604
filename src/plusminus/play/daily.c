/* The daily board's results: recording a try, a kiosk's rankings, the streak, and the words for
 * each of them. docs/puzzles.md gives the rules for streaks. */
#include "plusminus/play/daily.h"

#include "app/score_table.h"
#include "base/clock.h"
#include "base/i18n.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/grade.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A streak needs a successful step, and a line with points is the evidence for one. If the last
 * step has cost all of the points, a line is added with the points from before it. */
static bool record_lost_points(const App *app, const PlusMinus *game, ProgressLine line,
                               Error *error) {
    if (game->ending != END_OVERFLOW || game->round == 1 || game->points > 0) {
        return true;
    }
    line.points += plus_penalty(&game->setup, plus_past_sum(game, 0)->result);
    line.event = PROGRESS_BEGAN;
    return progress_add(&app->store, &line, error);
}

static bool is_first_try(const App *app, const ProgressLine *line) {
    History history = progress_load(app, BOARD_DAILY);
    const int32_t number = history_try_number(&history, line->board, line->game);
    history_free(&history);
    return number == 1;
}

static bool submit_first_try(const App *app, const ProgressLine *line, Error *error) {
    const bool on_its_day = line->board.number == line->date;
    if (app->club->member == NO_MEMBER || !on_its_day || line->event == PROGRESS_BEGAN ||
        !is_first_try(app, line)) {
        return true;
    }
    return club_request(app->club, NULL, error, "first-try %d %d %d %d", line->date, line->points,
                        line->target, line->event == PROGRESS_ENDED_HELPED);
}

bool daily_save_try(const App *app, const Play *play, Error *error) {
    const ProgressLine line = progress_line_for(play);
    return record_lost_points(app, play->session.state, line, error) &&
           progress_add(&app->store, &line, error) && submit_first_try(app, &line, error);
}

/* The figures in a row of the referee's answer to `first-tries`. */
enum { FIGURE_POINTS, FIGURE_TARGET, FIGURE_HELPED };

static void request_today(Text *out) {
    text_printf(out, "first-tries %d", date_today());
}

static void request_yesterday(Text *out) {
    text_printf(out, "first-tries %d", date_add_days(date_today(), -1));
}

static RankingCells cells_of(const RankingRow *row) {
    enum { CELL_POINTS, CELL_SHARE, CELL_HELP };
    const int32_t points = row->figures[FIGURE_POINTS];
    const int32_t target = row->figures[FIGURE_TARGET];
    RankingCells cells = {0};
    snprintf(cells.texts[CELL_POINTS], RANKING_CELL, "%d/%d", points, target);
    snprintf(cells.texts[CELL_SHARE], RANKING_CELL, "%d%%", percent_of(points, target));
    string_copy(cells.texts[CELL_HELP], RANKING_CELL, row->figures[FIGURE_HELPED] ? _("yes") : "");
    return cells;
}

#define FIRST_TRIES                                                                                \
    .note = N_("Each visitor's first try at the daily board of +-, on its own day. A try with "    \
               "undo or hints comes after all those without."),                                    \
    .headings = {NC_("first tries", "Points"), NC_("first tries", "Share"),                        \
                 NC_("scores", "Helped")},                                                         \
    .cells = cells_of

const RankingType daily_rankings[] = {
    {N_("Today's +-"), FIRST_TRIES, .request = request_today},
    {N_("Yesterday's +-"), FIRST_TRIES, .request = request_yesterday},
    {0},
};

/* What the tries at one day's board do for the streak. */
typedef struct {
    bool on_its_day; /* a finished try began on the board's own day */
    bool counts;     /* such a try extends the streak */
    bool in_utc;     /* a try that extends it has no time zone, and so is dated in UTC */
    bool is_east;    /* a try that extends it was played east of UTC */
} StreakDay;

/* A try counts only if it scored, which any successful step does. A try that was stored with no
 * time zone counts without scoring, and is dated by its end. */
static StreakDay streak_day(const History *history, int32_t date) {
    const HistorySpan span = history_span(history, (BoardId){BOARD_DAILY, date});
    StreakDay day = {0};
    for (size_t i = span.start; i < span.end; i++) {
        const HistoryEntry *entry = &history->entries[i];
        const ZonedDate began = progress_line_day(&entry->line);
        if (!progress_is_ending(entry->line.event) ||
            (entry->line.date != date && began.date != date)) {
            continue;
        }
        day.on_its_day = true;
        if (entry->try_had_points || !began.has_zone) {
            day.counts = true;
            day.in_utc |= !began.has_zone;
            day.is_east |= began.utc_offset > 0;
        }
    }
    return day;
}

/* Returns the day of the streak that comes before `date`, or 0. East of UTC, the change from days
 * in UTC to local days can skip one date, so one gap is forgiven there. */
static int32_t streak_day_before(const History *history, int32_t date, bool is_east) {
    const int32_t previous = date_add_days(date, -1);
    if (streak_day(history, previous).counts) {
        return previous;
    }
    const int32_t earlier = date_add_days(date, -2);
    return is_east && streak_day(history, earlier).in_utc ? earlier : 0;
}

/* Returns the streak's last day, or 0. That can be after today if it was played in a time zone
 * further east, as UTC is for the Americas. */
static int32_t last_streak_day(const History *history, ZonedDate today) {
    int32_t last = today.date;
    if (!streak_day(history, last).counts) {
        last = streak_day_before(history, today.date, today.utc_offset > 0);
    }
    for (int32_t next = date_add_days(last != 0 ? last : today.date, 1);
         streak_day(history, next).counts; next = date_add_days(next, 1)) {
        last = next;
    }
    return last;
}

int32_t daily_streak(const History *history, ZonedDate today) {
    int32_t streak = 0;
    for (int32_t date = last_streak_day(history, today); date != 0; streak++) {
        date = streak_day_before(history, date, streak_day(history, date).is_east);
    }
    return streak;
}

/* The player of one row of the score table. */
typedef struct {
    History history;
    char folder[VISITOR_FOLDER_SIZE]; /* a kiosk visitor's folder, or "" */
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

static void find_visitor_folders(const App *app, const StreakCount *count) {
    Member *members;
    size_t member_count;
    Score like = score_new(app, &plusminus_type);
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

/* If the player's folder is not known, the streak comes from their scores alone. */
static int32_t streak_of(const App *app, const char *name, RowPlayer *player, ZonedDate today) {
    Store store = {0};
    if (strcmp(name, app->visitor.name) == 0) {
        store = app->store;
    } else if (player->folder[0] != '\0') {
        club_kiosk_folder(app->club, player->folder, &store.folder);
    }
    history_add_progress(&player->history, &store, name[0] != '\0' && store_has_home(&store), NULL);
    return daily_streak(&player->history, today);
}

static bool is_daily_row(const Tally *row) {
    return strcmp(row->best.result.variant, DAILY_VARIANT) == 0 &&
           strcmp(row->best.game, plusminus_type.name) == 0;
}

void daily_count_streaks(const App *app, Scores *scores) {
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
    const ZonedDate today = zoned_date_today();
    StreakCount count = {scores, allocate(scores->count, sizeof(RowPlayer))};
    score_store_read(app, has_others ? SCORES_ALL : SCORES_OWN,
                     &(ScoreReader){DAILY_VARIANT, add_to_its_player, &count, 0}, NULL);
    /* Only the administrator is shown other members' streaks, and may read their folders. */
    if (has_others && app->limits.shared_account && app->club->member == NO_MEMBER) {
        find_visitor_folders(app, &count);
    }
    for (size_t i = 0; i < scores->count; i++) {
        Tally *row = &scores->rows[i];
        if (is_daily_row(row)) {
            row->is_daily = true;
            row->streak = streak_of(app, row->best.player, &count.players[i], today);
        }
        history_free(&count.players[i].history);
    }
    free(count.players);
}

TryResult daily_best(const History *history, int32_t date) {
    return history_record(history, (BoardId){BOARD_DAILY, date}).best;
}

static void describe_best(TryResult best, Text *out) {
    if (!try_cleared(best)) {
        text_sentence(out, _("Your best: %d of %d"), best.points, best.target);
    } else if (best.try_number == 1) {
        text_sentence(out, _("Cleared in one try"));
    } else {
        text_sentence(out, _("Cleared on try %d"), best.try_number);
    }
    text_printf(out, "%s.", best.helped ? _(", with help") : "");
}

void daily_describe_day(const History *history, int32_t date, int32_t round, Text *out) {
    const BoardRecord record = history_record(history, (BoardId){BOARD_DAILY, date});
    if (record.best.try_number > 0) {
        const StreakDay day = streak_day(history, date);
        describe_best(record.best, out);
        if (!day.on_its_day) {
            text_sentence(out, _("Not on its own day."));
        } else if (!day.counts) {
            text_sentence(out, _("Not in your streak."));
        }
    }
    if (record.tries > 1 && !try_cleared(record.best)) {
        text_sentence(out, _("Tries: %d."), record.tries);
    }
    if (round > 0) {
        text_sentence(out, _("A try is under way, in round %d."), round);
    } else if (record.best.try_number == 0) {
        text_sentence(out, _("Not played yet."));
    }
}

/* It counts in hours until the last hour, so that a screen which shows it seldom has to wake. */
Millis daily_time_left(Text *out) {
    const Millis left = date_time_left_today();
    const Millis unit = left > HOUR ? HOUR : MINUTE;
    const Millis count = (left + unit - 1) / unit;
    text_printf(out, unit == HOUR ? _("%d h") : _("%d min"), (int32_t)count);
    return clock_now() + left - (count - 1) * unit;
}

Millis daily_describe_today(App *app, Text *out) {
    const Millis tomorrow = clock_now() + date_time_left_today();
    const BoardId board = {BOARD_DAILY, date_today()};
    const PlusSetup setup = board_setup(board);
    const int32_t round = progress_round_under_way(app, board);
    History history = progress_load(app, BOARD_DAILY);
    const TryResult best = daily_best(&history, board.number);
    text_printf(out, _("grade %d"), plus_grade(&setup));
    text_add(out, ", ");
    if (try_cleared(best)) {
        text_add(out, C_("daily", "done"));
    } else if (round > 0) {
        text_add(out, C_("daily", "begun"));
    } else if (best.try_number > 0) {
        text_printf(out, "%d%%", max32(percent_of(best.points, best.target), 0));
    } else {
        text_add(out, C_("daily", "new"));
    }
    history_free(&history);
    return tomorrow;
}

Millis daily_describe_streak(App *app, Text *out) {
    History history = progress_load(app, BOARD_DAILY);
    Text left = {0};
    const Millis due = daily_time_left(&left);
    const int32_t streak = daily_streak(&history, zoned_date_today());
    if (streak > 0) {
        text_printf(out, _("streak %d, next in %s"), streak, left.data);
    } else {
        text_printf(out, _("next board in %s"), left.data);
    }
    text_free(&left);
    history_free(&history);
    return due;
}

/* The line to share has a mark for every three steps. A bar is taller where more steps were safe,
 * an x is a sum that failed, and a dot is for steps that were never reached. The marks show no
 * direction and no number, so they give nothing away. */
enum { STEPS_PER_MARK = 3, BAR_HEIGHTS = 4 };

static const char *const block_bars[BAR_HEIGHTS] = {"▁", "▃", "▅", "▇"};
static const char *const ascii_bars[BAR_HEIGHTS] = {"_", "-", "=", "#"};

/* Plays the next few of `*keys`, and returns the mark for them. */
static const char *play_one_mark(PlusMinus *game, const char **keys, bool with_blocks) {
    int32_t steps = 0;
    int32_t choices = 0;
    for (; steps < STEPS_PER_MARK && **keys != '\0'; steps++, (*keys)++) {
        choices += plus_count_safe(game);
        plus_step(game, step_from_key(**keys), NULL);
    }
    if (steps == 0) {
        return ".";
    }
    if (game->ending == END_OVERFLOW) {
        return "x";
    }
    const int32_t mean = (2 * choices + steps) / (2 * steps);
    const int32_t bar = clamp32(mean, 1, BAR_HEIGHTS) - 1;
    return with_blocks ? block_bars[bar] : ascii_bars[bar];
}

static void add_marks(const Session *session, bool with_blocks, Text *out) {
    PlusMinus *game = allocate(1, sizeof *game);
    Text path = {0};
    plus_deal(game, session->setup);
    plus_session_keys(session, session->cursor, &path);
    const char *keys = text_string(&path);
    for (int32_t left = game->numbers_left; left > 0; left -= STEPS_PER_MARK) {
        text_add(out, play_one_mark(game, &keys, with_blocks));
    }
    text_free(&path);
    free(game);
}

void daily_share_line(const Session *session, int32_t try_number, bool with_blocks, Text *out) {
    const PlusMinus *game = session->state;
    assert(game->setup.daily != 0);
    text_printf(out, "+- %s [", date_text(game->setup.daily).text);
    add_marks(session, with_blocks, out);
    text_printf(out, "] %d/%d %d%%", game->points, game->target,
                percent_of(game->points, game->target));
    if (try_number == 1) {
        text_add(out, _(", first try"));
    } else if (try_number > 1) {
        text_printf(out, _(", try %d"), try_number);
    }
    if (session->marks != 0) {
        text_add(out, _(" (with help)"));
    }
}

#include "daily_words.h"

#include "base/date.h"
#include "base/i18n.h"
#include "plusminus/play/memory.h"
#include "plusminus/solver/grade.h"

static const char *const months[MONTHS_A_YEAR] = {
    N_("January"), N_("February"), N_("March"),     N_("April"),   N_("May"),      N_("June"),
    N_("July"),    N_("August"),   N_("September"), N_("October"), N_("November"), N_("December")};

static const char *const weekdays[DAYS_A_WEEK] = {N_("Sun"), N_("Mon"), N_("Tue"), N_("Wed"),
                                                  N_("Thu"), N_("Fri"), N_("Sat")};

void daily_name_month(int32_t date, Text *out) {
    text_printf(out, C_("month and year", "%s %d"), _(months[date_month(date) - 1]),
                date_year(date));
}

void daily_name_day(int32_t date, Text *out) {
    text_printf(out, C_("day and month", "%d %s"), date_day(date), _(months[date_month(date) - 1]));
}

const char *daily_short_weekday(int32_t weekday) {
    return _(weekdays[weekday]);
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

void daily_describe_record(const BoardRecord *record, int32_t round, Text *out) {
    if (record->best.try_number > 0) {
        describe_best(record->best, out);
    }
    if (record->best.try_number > 0 && !record->on_its_day) {
        text_sentence(out, _("Not on its own day."));
    } else if (record->best.try_number > 0 && !record->in_streak) {
        text_sentence(out, _("Not in your streak."));
    }
    if (record->tries > 1 && !try_cleared(record->best)) {
        text_sentence(out, _("Tries: %d."), record->tries);
    }
    if (round > 0) {
        text_sentence(out, _("A try is under way, in round %d."), round);
    } else if (record->best.try_number == 0) {
        text_sentence(out, _("Not played yet."));
    }
}

/* Hours until the last one, so that a screen which shows it seldom has to wake. */
Millis daily_time_left(Text *out) {
    const Millis left = date_time_left_today();
    const Millis unit = left > HOUR ? HOUR : MINUTE;
    const Millis count = (left + unit - 1) / unit;
    text_printf(out, unit == HOUR ? _("%d h") : _("%d min"), (int32_t)count);
    return clock_now() + left - (count - 1) * unit;
}

Millis daily_describe_today(const App *app, Text *out) {
    const Millis tomorrow = clock_now() + date_time_left_today();
    const BoardId board = {TRACK_DAILY, date_today()};
    const PlusSetup setup = board_setup(board);
    const int32_t round = plus_round_under_way(app, board);
    History history;
    plus_recall(app, TRACK_DAILY, &history, NULL);
    const TryResult best = history_record(&history, board).best;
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

Millis daily_describe_habit(const App *app, Text *out) {
    History history;
    Text left = {0};
    plus_recall(app, TRACK_DAILY, &history, NULL);
    const Millis due = daily_time_left(&left);
    const int32_t streak = history_streak(&history, stamp_today());
    if (streak > 0) {
        text_printf(out, _("streak %d, next in %s"), streak, left.data);
    } else {
        text_printf(out, _("next board in %s"), left.data);
    }
    text_free(&left);
    history_free(&history);
    return due;
}

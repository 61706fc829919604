#include "plusminus/menu/calendar.h"

#include "app/common_commands.h"
#include "base/date.h"
#include "calendar_view.h"
#include "daily_words.h"
#include "menu/menu.h"
#include "plusminus/play/lessons.h"
#include "plusminus/play/memory.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/grade.h"

#include <string.h>

/* The year in which the game was invented. */
enum { FIRST_DAY = 20070101 };

static Calendar *calendar_of(const Screen *screen) {
    return screen->state;
}

static void select_day(Screen *screen, int32_t date) {
    Calendar *calendar = calendar_of(screen);
    calendar->selected = clamp32(date, FIRST_DAY, calendar->today);
    const BoardId board = {TRACK_DAILY, calendar->selected};
    const PlusSetup setup = board_setup(board);
    calendar->grade = plus_grade(&setup);
    calendar->round = plus_round_under_way(screen->app, board);
    screen_changed(screen);
}

static void play_day(Screen *screen, int32_t date) {
    Calendar *calendar = calendar_of(screen);
    if (date > calendar->today) {
        screen_refuse(screen, _("That day has not come yet."));
        return;
    }
    PlusSetup setup = board_setup((BoardId){TRACK_DAILY, date});
    menu_start_game(screen->app, &plusminus_type, &setup);
    history_free(&calendar->history);
    plus_recall(screen->app, TRACK_DAILY, &calendar->history, NULL);
    select_day(screen, date);
}

static void play_selected(Screen *screen) {
    play_day(screen, calendar_of(screen)->selected);
}

static void play_in_month(Screen *screen, int32_t day) {
    const int32_t month = calendar_of(screen)->selected;
    play_day(screen, date_of(date_year(month), date_month(month), day));
}

static void play_clicked(Screen *screen, const Input *input) {
    const Calendar *calendar = calendar_of(screen);
    for (int32_t day = 1; day <= date_month_length(calendar->selected); day++) {
        if (rect_holds(calendar->places[day - 1], input->key.x, input->key.y)) {
            play_in_month(screen, day);
            return;
        }
    }
}

static size_t scan_day(const char *text) {
    const size_t length = strspn(text, "0123456789-");
    return text[length] == '\0' ? length : 0;
}

static void play_typed(Screen *screen, const Input *input) {
    const int32_t days = date_month_length(calendar_of(screen)->selected);
    int32_t number;
    Error why;
    if (parse_int32(input->text, 1, days, &number)) {
        play_in_month(screen, number);
    } else if (date_parse(input->text, &number)) {
        play_day(screen, number);
    } else {
        fail(&why, _("Type a day from 1 to %d, or a date, as 2026-12-25."), days);
        screen_refuse(screen, why.text);
    }
}

static void move_by_days(Screen *screen, const Input *input) {
    const Action action = input->key.action;
    const int32_t days = action_across(action) + DAYS_A_WEEK * action_down(action);
    select_day(screen, date_after(calendar_of(screen)->selected, days));
}

static void turn_months(Screen *screen, int32_t months) {
    select_day(screen, date_after_months(calendar_of(screen)->selected, months));
}

static void turn_by_key(Screen *screen, const Input *input) {
    turn_months(screen, event_down(&input->key));
}

static void turn_back(Screen *screen) {
    turn_months(screen, -1);
}

static void turn_on(Screen *screen) {
    turn_months(screen, 1);
}

static void select_today(Screen *screen) {
    select_day(screen, calendar_of(screen)->today);
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_CROSS, .label = N_("day"), .rank = RANK_KEY_STAYS,
     .help = N_("select the day that lies that way"), .run_with = move_by_days},
    {.group = GROUP_PAGES, .label = N_("month"), .help = N_("go a month back or on"),
     .run_with = turn_by_key},
    {.group = GROUP_WHEEL, .help = N_("go a month back or on"), .run_with = turn_by_key},
    {.keys = "\n", .action = ACTION_ACT, .label = N_("play"), .rank = RANK_NEEDED,
     .help = N_("play the selected day's board"), .run = play_selected},
    {.scan = scan_day, .example = "2026-12-01", .phrase = N_("a day of the month, a date"),
     .help = N_("play the board of that date, or of that day of the month"), .run_with = play_typed},
    {.group = GROUP_CLICK, .help = N_("play the board of the day under the mouse"),
     .run_with = play_clicked},
    {.word = NC_("word", "earlier"), .help = N_("show the month before"), .run = turn_back},
    {.word = NC_("word", "later"), .help = N_("show the month after"), .run = turn_on},
    {.group = GROUP_ENDS, .word = NC_("word", "today"), .help = N_("go to today"), .run = select_today},
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Calendar *calendar = calendar_of(screen);
    text_cut(&calendar->time_left, 0);
    const Millis due = daily_time_left(&calendar->time_left);
    const DayStamp today = stamp_today();
    calendar->today = today.date;
    calendar->streak = history_streak(&calendar->history, today);
    if (in_view && screen->app->full_screen) {
        wakeup_by(wakeup, due);
    }
}

static const Primer *primer_of(const Screen *screen) {
    (void)screen;
    return &daily_primer;
}

const ScreenType calendar_screen = {
    .commands = commands,
    .draw = calendar_draw,
    .least_width = CALENDAR_LEAST_WIDTH,
    .least_height = CALENDAR_LEAST_HEIGHT,
    .say = calendar_say,
    .update = update,
    .primer = primer_of,
};

void calendar_run(App *app) {
    Calendar calendar = {.today = date_today()};
    Screen screen = {.type = &calendar_screen, .app = app, .state = &calendar};
    plus_recall_or_alert(app, TRACK_DAILY, &calendar.history);
    select_today(&screen);
    screen_run(&screen);
    history_free(&calendar.history);
    text_free(&calendar.time_left);
}

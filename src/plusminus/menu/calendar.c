/* The calendar of daily boards. It shows how each day of a month went, and plays the board of any
 * day up to today. */
#include "plusminus/menu/menu.h"

#include "app/common_commands.h"
#include "app/list.h"
#include "base/clock.h"
#include "base/unicode.h"
#include "menu/menu.h"
#include "plusminus/play/daily.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/grade.h"
#include "term/blocks.h"
#include "term/output.h"

#include <stdio.h>
#include <string.h>

/* The calendar goes back to the year in which the game was invented. */
enum { FIRST_DAY = 20070101 };

enum { CALENDAR_MIN_WIDTH = 20, CALENDAR_MIN_HEIGHT = 11, LONGEST_MONTH = 31 };

typedef struct {
    History history;
    int32_t today;
    int32_t streak;
    int32_t selected;           /* a date; its month is the one in view */
    int32_t grade;              /* of the selected day's board */
    int32_t round;              /* of an unfinished try at that board, or 0 */
    Text time_left;             /* until the next board, in words */
    Rect places[LONGEST_MONTH]; /* where each day was last drawn */
} Calendar;

static Calendar *calendar_of(const Screen *screen) {
    return screen->state;
}

static const char *const month_names[MONTHS_PER_YEAR] = {
    N_("January"), N_("February"), N_("March"),     N_("April"),   N_("May"),      N_("June"),
    N_("July"),    N_("August"),   N_("September"), N_("October"), N_("November"), N_("December")};

static const char *const weekdays[DAYS_PER_WEEK] = {N_("Sun"), N_("Mon"), N_("Tue"), N_("Wed"),
                                                    N_("Thu"), N_("Fri"), N_("Sat")};

static void name_month(int32_t date, Text *out) {
    text_printf(out, C_("month and year", "%s %d"), _(month_names[date_month(date) - 1]),
                date_year(date));
}

static void name_day(int32_t date, Text *out) {
    text_printf(out, C_("day and month", "%d %s"), date_day(date),
                _(month_names[date_month(date) - 1]));
}

enum {
    MAX_WEEKS = 6,
    HEAD_ROWS = 3,
    PANEL_GAP = 2,
    MIN_PANEL_WIDTH = 26,
    MAX_PANEL_WIDTH = 36,
    MIN_FOOT_ROWS = 2,
    MAX_FOOT_ROWS = 5,
    DAY_CARD_ROWS = 7,
    MARGINS = 2,
    MARK_TEXT = 16
};

/* The distances from one day to the next. The calendar uses the first that fits. */
static const Size pitches[] = {{14, 6}, {11, 5}, {9, 4}, {7, 3}, {5, 3},
                               {5, 2},  {4, 2},  {4, 1}, {3, 1}};

typedef enum { DAY_TO_COME, DAY_UNPLAYED, DAY_PLAYED, DAY_CLEARED } DayKind;

static int32_t date_in_view(const Calendar *calendar, int32_t day) {
    return date_of(date_year(calendar->selected), date_month(calendar->selected), day);
}

static DayKind kind_of(const Calendar *calendar, int32_t date, TryResult best) {
    if (best.try_number > 0) {
        return try_cleared(best) ? DAY_CLEARED : DAY_PLAYED;
    }
    return date > calendar->today ? DAY_TO_COME : DAY_UNPLAYED;
}

static const Style day_styles[] = {
    [DAY_TO_COME] = {COLOUR_LINE, COLOUR_PAGE, 0},
    [DAY_UNPLAYED] = {COLOUR_NUMBER, COLOUR_TILE, 0},
    [DAY_PLAYED] = {COLOUR_REACHABLE_TEXT, COLOUR_REACHABLE, 0},
    [DAY_CLEARED] = {COLOUR_WHITE, COLOUR_BOARD, 0},
};

/* A cleared day has a star, which is hollow after help, and the number of the try unless it was the
 * first. Any other day that was played has its percentage of the points. */
static void format_mark(TryResult best, bool is_brief, char mark[MARK_TEXT]) {
    const char *star = glyph(best.helped ? GLYPH_EMPTY_STAR : GLYPH_STAR);
    if (try_cleared(best) && best.try_number > 1 && !is_brief) {
        snprintf(mark, MARK_TEXT, "%s %d", star, best.try_number);
    } else if (try_cleared(best)) {
        string_copy(mark, MARK_TEXT, star);
    } else if (best.try_number == 0) {
        mark[0] = '\0';
    } else if (is_brief) {
        string_copy(mark, MARK_TEXT, "%");
    } else {
        snprintf(mark, MARK_TEXT, "%d%%", max32(percent_of(best.points, best.target), 0));
    }
}

static void draw_day(const Calendar *calendar, int32_t date, Rect face) {
    const TryResult best = daily_best(&calendar->history, date);
    const DayKind kind = kind_of(calendar, date, best);
    Style style = date == calendar->selected ? SELECTED_STYLE : day_styles[kind];
    char number[MARK_TEXT];
    char mark[MARK_TEXT];
    snprintf(number, sizeof number, "%2d", date_day(date));
    format_mark(best, face.height == 1, mark);
    canvas_fill(face, style, " ");
    Style number_style = style;
    if (date == calendar->today) {
        number_style.attrs |= ATTR_UNDERLINE;
    }
    if (kind == DAY_CLEARED && date != calendar->selected) {
        style.fg = COLOUR_CURRENT;
    }
    if (face.height == 1) {
        const int32_t used = canvas_text(face.x, face.y, face.width, number_style, number);
        draw_right_aligned(face, used, style, mark);
    } else {
        const int32_t y = rect_middle_row(face) - (face.height % 2);
        draw_centred(face, y, number_style, trim(number));
        draw_centred(face, y + 1, style, mark);
    }
}

static void draw_month(Calendar *calendar, Rect area, Size pitch) {
    const Size face = {pitch.width - 1, max32(pitch.height - 1, 1)};
    const int32_t first_weekday = date_weekday(date_in_view(calendar, 1));
    Text month = {0};
    name_month(calendar->selected, &month);
    draw_heading(area, area.y, month.data);
    text_free(&month);
    for (int32_t weekday = 0; weekday < DAYS_PER_WEEK; weekday++) {
        draw_centred((Rect){area.x + weekday * pitch.width, 0, face.width, 1},
                     area.y + HEAD_ROWS - 1, ON_PAGE(COLOUR_DIM), _(weekdays[weekday]));
    }
    for (int32_t day = 1; day <= date_month_length(calendar->selected); day++) {
        const int32_t slot = first_weekday + day - 1;
        calendar->places[day - 1] = (Rect){area.x + slot % DAYS_PER_WEEK * pitch.width,
                                           area.y + HEAD_ROWS + slot / DAYS_PER_WEEK * pitch.height,
                                           face.width, face.height};
        draw_day(calendar, date_in_view(calendar, day), calendar->places[day - 1]);
    }
}

static void name_selected(const Calendar *calendar, Text *out) {
    name_day(calendar->selected, out);
    text_add(out, ", ");
    text_printf(out, _("grade %d"), calendar->grade);
}

static void describe_selected(const Calendar *calendar, Text *out) {
    daily_describe_day(&calendar->history, calendar->selected, calendar->round, out);
}

static void describe_streak(const Calendar *calendar, Text *out) {
    text_sentence(out, _("Daily streak: %d."), calendar->streak);
    text_sentence(out, _("The next board comes in %s."), calendar->time_left.data);
}

static void draw_day_card(const Calendar *calendar, Rect area) {
    const Rect within = rect_inset(draw_card(area, COLOUR_CARD), 1, 0);
    Text name = {0};
    Text words = {0};
    name_selected(calendar, &name);
    describe_selected(calendar, &words);
    const int32_t lines =
        paragraph_height(name.data, within.width) + paragraph_height(words.data, within.width);
    const Rect all = rect_centred(within, (Size){within.width, min32(lines, within.height)});
    const int32_t used = draw_paragraph(all, BOLD_ON_CARD(COLOUR_CARD_ACCENT), name.data, true);
    draw_paragraph(rect_skip_rows(all, used), ON_CARD(COLOUR_CARD_TEXT), words.data, true);
    text_free(&name);
    text_free(&words);
}

/* Returns the part of `area` that is left below the streak. */
static Rect draw_streak(const Calendar *calendar, Rect area) {
    enum { FIGURE_ROWS = 3 };
    Text words = {0};
    text_printf(&words, "%d", calendar->streak);
    const int32_t scale = big_text_scale(words.data, (Size){area.width, FIGURE_ROWS});
    const Rect figure = rect_top(rect_skip_rows(area, 1), scale > 0 ? FIGURE_ROWS : 1);
    draw_centred(area, area.y, ON_PAGE(COLOUR_TEXT), _("Daily streak"));
    if (scale > 0) {
        draw_big_text(figure, scale, ON_PAGE(COLOUR_ACCENT), words.data);
    } else {
        draw_centred(figure, figure.y, BOLD_ON_PAGE(COLOUR_ACCENT), words.data);
    }
    text_truncate(&words, 0);
    text_printf(&words, _("Next board in %s"), calendar->time_left.data);
    draw_centred(area, rect_bottom(figure) + 1, ON_PAGE(COLOUR_TEXT), words.data);
    text_free(&words);
    return rect_skip_rows(area, 1 + figure.height + 3);
}

static void draw_legend(Rect area) {
    const char *star = glyph(GLYPH_STAR);
    const Style style = ON_PAGE(COLOUR_DIM);
    draw_format(area.x, area.y, area.width, style, _("%s   cleared"), star);
    draw_format(area.x, area.y + 1, area.width, style, _("%s 2 cleared on try 2"), star);
    draw_format(area.x, area.y + 2, area.width, style, _("%s   with help"),
                glyph(GLYPH_EMPTY_STAR));
}

static void draw_panel(const Calendar *calendar, Rect panel) {
    enum { LEGEND_ROWS = 3 };
    draw_day_card(calendar, rect_top(panel, DAY_CARD_ROWS));
    panel = draw_streak(calendar, rect_skip_rows(panel, DAY_CARD_ROWS + 1));
    if (panel.height >= LEGEND_ROWS) {
        draw_legend(rect_skip_columns(panel, PANEL_GAP));
    }
}

static void draw_foot(const Calendar *calendar, Rect foot) {
    Text words = {0};
    name_selected(calendar, &words);
    draw_centred(foot, foot.y, BOLD_ON_PAGE(COLOUR_TEXT), words.data);
    text_truncate(&words, 0);
    describe_selected(calendar, &words);
    foot = rect_skip_rows(foot, 1);
    foot = rect_skip_rows(foot, draw_paragraph(foot, ON_PAGE(COLOUR_TEXT), words.data, true));
    text_truncate(&words, 0);
    describe_streak(calendar, &words);
    if (paragraph_height(words.data, foot.width) <= foot.height) {
        draw_paragraph(foot, ON_PAGE(COLOUR_DIM), words.data, true);
    }
    text_free(&words);
}

static Size month_size(Size pitch) {
    return (Size){DAYS_PER_WEEK * pitch.width - 1, HEAD_ROWS + MAX_WEEKS * pitch.height};
}

static bool has_room_for_panel(Rect area, Size month) {
    enum { MIN_PANEL_ROWS = 16 };
    return month.width + PANEL_GAP + MIN_PANEL_WIDTH + MARGINS <= area.width &&
           month.height <= area.height && area.height >= MIN_PANEL_ROWS;
}

static bool has_room_for_foot(Rect area, Size month) {
    return month.width <= area.width && month.height + MIN_FOOT_ROWS <= area.height;
}

/* The selected day and the streak are in a panel at the right of the month or, in a narrow window,
 * below it. */
static void draw(Screen *screen, Rect area) {
    enum { PANEL_ROWS = 19 };
    Calendar *calendar = calendar_of(screen);
    const Size *pitch = pitches;
    while (!has_room_for_panel(area, month_size(*pitch)) &&
           !has_room_for_foot(area, month_size(*pitch))) {
        pitch++;
    }
    const Size month = month_size(*pitch);
    if (has_room_for_panel(area, month)) {
        const Rect whole = rect_centred(
            area, (Size){min32(area.width - MARGINS, month.width + PANEL_GAP + MAX_PANEL_WIDTH),
                         max32(month.height, min32(area.height, PANEL_ROWS))});
        draw_month(calendar, (Rect){whole.x, whole.y, month.width, month.height}, *pitch);
        draw_panel(calendar, rect_skip_columns(whole, month.width + PANEL_GAP));
    } else {
        const Rect whole = rect_centred(
            area, (Size){area.width, min32(area.height, month.height + MAX_FOOT_ROWS)});
        draw_month(calendar, rect_centred(rect_top(whole, month.height), month), *pitch);
        draw_foot(calendar, rect_skip_rows(whole, month.height));
    }
}

/* Line mode says the selected day and the streak, and then each other day that has been played. */
static void say_month(Screen *screen) {
    const Calendar *calendar = calendar_of(screen);
    Text line = {0};
    text_char(&line, '\n');
    name_month(calendar->selected, &line);
    say_line(&line);
    name_selected(calendar, &line);
    text_char(&line, ':');
    describe_selected(calendar, &line);
    say_line(&line);
    describe_streak(calendar, &line);
    say_line(&line);
    for (int32_t day = 1; day <= date_month_length(calendar->selected); day++) {
        const int32_t date = date_in_view(calendar, day);
        if (date != calendar->selected && daily_best(&calendar->history, date).try_number > 0) {
            name_day(date, &line);
            text_char(&line, ':');
            daily_describe_day(&calendar->history, date, 0, &line);
            say_line(&line);
        }
    }
    screen_list_choices(screen, &line);
    say_line(&line);
    text_free(&line);
}

static void select_day(Screen *screen, int32_t date) {
    Calendar *calendar = calendar_of(screen);
    calendar->selected = clamp32(date, FIRST_DAY, calendar->today);
    const BoardId board = {BOARD_DAILY, calendar->selected};
    const PlusSetup setup = board_setup(board);
    calendar->grade = plus_grade(&setup);
    calendar->round = progress_round_under_way(screen->app, board);
    screen_changed(screen);
}

static void play_day(Screen *screen, int32_t date) {
    Calendar *calendar = calendar_of(screen);
    if (date > calendar->today) {
        screen_refuse(screen, _("That day has not come yet."));
        return;
    }
    PlusSetup setup = board_setup((BoardId){BOARD_DAILY, date});
    menu_start_game(screen->app, &plusminus_type, &setup);
    history_free(&calendar->history);
    calendar->history = progress_load_or_alert(screen->app, BOARD_DAILY);
    select_day(screen, date);
}

static void play_selected(Screen *screen) {
    play_day(screen, calendar_of(screen)->selected);
}

static void play_clicked(Screen *screen, const Input *input) {
    const Calendar *calendar = calendar_of(screen);
    for (int32_t day = 1; day <= date_month_length(calendar->selected); day++) {
        if (rect_contains(calendar->places[day - 1], input->key.x, input->key.y)) {
            play_day(screen, date_in_view(calendar, day));
            return;
        }
    }
}

/* Matches a day of the month or a date. */
static size_t scan_day(const char *text) {
    const size_t length = strspn(text, DIGITS "-/");
    return text[length] == '\0' ? length : 0;
}

static void play_typed(Screen *screen, const Input *input) {
    const Calendar *calendar = calendar_of(screen);
    const int32_t days = date_month_length(calendar->selected);
    int32_t number;
    Error why;
    if (parse_int32(input->text, 1, days, &number)) {
        play_day(screen, date_in_view(calendar, number));
    } else if (date_parse_typed(input->text, &number)) {
        play_day(screen, number);
    } else {
        fail(&why, _("Type a day from 1 to %d, or a date, as 2026-12-25."), days);
        screen_refuse(screen, why.text);
    }
}

static void move_by_days(Screen *screen, const Input *input) {
    const Action action = input->key.action;
    const int32_t days = action_dx(action) + DAYS_PER_WEEK * action_dy(action);
    select_day(screen, date_add_days(calendar_of(screen)->selected, days));
}

static void move_by_months(Screen *screen, int32_t months) {
    select_day(screen, date_add_months(calendar_of(screen)->selected, months));
}

static void page_by_key(Screen *screen, const Input *input) {
    move_by_months(screen, event_dy(&input->key));
}

static void show_previous_month(Screen *screen) {
    move_by_months(screen, -1);
}

static void show_next_month(Screen *screen) {
    move_by_months(screen, 1);
}

static void select_today(Screen *screen) {
    select_day(screen, calendar_of(screen)->today);
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_CROSS, .label = N_("day"), .priority = PRIORITY_KEY,
     .help = N_("select the day that lies that way"), .run_with = move_by_days},
    {.group = GROUP_PAGES, .label = N_("month"), .help = N_("go a month back or on"),
     .run_with = page_by_key},
    {.group = GROUP_WHEEL, .help = N_("go a month back or on"), .run_with = page_by_key},
    {.keys = "\n", .action = ACTION_CONFIRM, .label = N_("play"), .priority = PRIORITY_HIGH,
     .help = N_("play the selected day's board"), .run = play_selected},
    {.scan = scan_day, .example = "2026-12-01", .phrase = N_("a day of the month, a date"),
     .help = N_("play the board of that date, or of that day of the month"),
     .run_with = play_typed},
    {.group = GROUP_CLICK, .help = N_("play the board of the day under the mouse"),
     .run_with = play_clicked},
    {.word = NC_("word", "earlier"), .help = N_("show the month before"),
     .run = show_previous_month},
    {.word = NC_("word", "later"), .help = N_("show the month after"), .run = show_next_month},
    {.group = GROUP_ENDS, .word = NC_("word", "today"), .help = N_("go to today"),
     .run = select_today},
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Calendar *calendar = calendar_of(screen);
    text_truncate(&calendar->time_left, 0);
    const Millis due = daily_time_left(&calendar->time_left);
    const ZonedDate today = zoned_date_today();
    calendar->today = today.date;
    calendar->streak = daily_streak(&calendar->history, today);
    if (in_view && screen->app->full_screen) {
        wakeup_by(wakeup, due);
    }
}

static const Tutorial *tutorial_of(const Screen *screen) {
    (void)screen;
    return &daily_tutorial;
}

const ScreenType calendar_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = CALENDAR_MIN_WIDTH,
    .min_height = CALENDAR_MIN_HEIGHT,
    .say = say_month,
    .update = update,
    .tutorial = tutorial_of,
};

void calendar_run(App *app) {
    Calendar calendar = {.history = progress_load_or_alert(app, BOARD_DAILY),
                         .today = date_today()};
    Screen screen = {.type = &calendar_screen, .app = app, .state = &calendar};
    select_today(&screen);
    screen_run(&screen);
    history_free(&calendar.history);
    text_free(&calendar.time_left);
}

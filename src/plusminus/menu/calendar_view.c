/* From the top: the month, the names of the days, and its weeks. The selected day and the habit are
 * in a panel at the right, or in a narrow window at the foot. */
#include "calendar_view.h"

#include "base/date.h"
#include "daily_words.h"
#include "term/big_text.h"
#include "term/say.h"

#include <stdio.h>

enum {
    MOST_WEEKS = 6,
    HEAD_ROWS = 3,
    PANEL_GAP = 2,
    LEAST_PANEL = 26,
    MOST_PANEL = 36,
    LEAST_FOOT_ROWS = 2,
    MOST_FOOT_ROWS = 5,
    DAY_CARD_ROWS = 7,
    MARGINS = 2,
    MARK_TEXT = 16
};

/* From one day to the next. The first that fits is taken. */
static const Size pitches[] = {{14, 6}, {11, 5}, {9, 4}, {7, 3}, {5, 3},
                               {5, 2},  {4, 2},  {4, 1}, {3, 1}};

typedef enum { DAY_TO_COME, DAY_UNPLAYED, DAY_PLAYED, DAY_CLEARED } DayKind;

static Calendar *calendar_of(const Screen *screen) {
    return screen->state;
}

static BoardRecord record_of(const Calendar *calendar, int32_t date) {
    return history_record(&calendar->history, (BoardId){TRACK_DAILY, date});
}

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
    [DAY_TO_COME] = {INK_RULE, INK_PAGE, 0},
    [DAY_UNPLAYED] = {INK_NUMBER, INK_TILE, 0},
    [DAY_PLAYED] = {INK_ON_REACH, INK_REACH, 0},
    [DAY_CLEARED] = {INK_WHITE, INK_FELT, 0},
};

/* A star, hollow for help, with the try unless it was the first; or else the share of the points.
 */
static void format_mark(TryResult best, bool is_brief, char mark[MARK_TEXT]) {
    const char *star = glyph(best.helped ? GLYPH_NO_STAR : GLYPH_STAR);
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
    const TryResult best = record_of(calendar, date).best;
    const DayKind kind = kind_of(calendar, date, best);
    Style style = date == calendar->selected ? CHOSEN_STYLE : day_styles[kind];
    char number[MARK_TEXT];
    char mark[MARK_TEXT];
    snprintf(number, sizeof number, "%2d", date_day(date));
    format_mark(best, face.height == 1, mark);
    canvas_fill(face, style, " ");
    Style number_style = style;
    if (date == calendar->today) {
        number_style.traits |= TRAIT_UNDERLINE;
    }
    if (kind == DAY_CLEARED && date != calendar->selected) {
        style.ink = INK_KEY;
    }
    if (face.height == 1) {
        const int32_t used = canvas_text(face.x, face.y, face.width, number_style, number);
        draw_at_right(face, used, style, mark);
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
    daily_name_month(calendar->selected, &month);
    draw_heading(area, area.y, month.data);
    text_free(&month);
    for (int32_t weekday = 0; weekday < DAYS_A_WEEK; weekday++) {
        draw_centred((Rect){area.x + weekday * pitch.width, 0, face.width, 1},
                     area.y + HEAD_ROWS - 1, ON_PAGE(INK_DIM), daily_short_weekday(weekday));
    }
    for (int32_t day = 1; day <= date_month_length(calendar->selected); day++) {
        const int32_t slot = first_weekday + day - 1;
        calendar->places[day - 1] =
            (Rect){area.x + slot % DAYS_A_WEEK * pitch.width,
                   area.y + HEAD_ROWS + slot / DAYS_A_WEEK * pitch.height, face.width, face.height};
        draw_day(calendar, date_in_view(calendar, day), calendar->places[day - 1]);
    }
}

static void name_selected(const Calendar *calendar, Text *out) {
    daily_name_day(calendar->selected, out);
    text_add(out, ", ");
    text_printf(out, _("grade %d"), calendar->grade);
}

static void describe_selected(const Calendar *calendar, Text *out) {
    const BoardRecord record = record_of(calendar, calendar->selected);
    daily_describe_record(&record, calendar->round, out);
}

static void describe_habit(const Calendar *calendar, Text *out) {
    text_sentence(out, _("Days in a row: %d."), calendar->streak);
    text_sentence(out, _("The next board comes in %s."), calendar->time_left.data);
}

static void draw_day_card(const Calendar *calendar, Rect area) {
    const Rect within = rect_inset(draw_card(area, INK_CARD), 1, 0);
    Text name = {0};
    Text words = {0};
    name_selected(calendar, &name);
    describe_selected(calendar, &words);
    const int32_t lines =
        paragraph_height(name.data, within.width) + paragraph_height(words.data, within.width);
    const Rect all = rect_centred(within, (Size){within.width, min32(lines, within.height)});
    const int32_t used = draw_paragraph(all, BOLD_ON_CARD(INK_CARD_ACCENT), name.data, true);
    draw_paragraph(rect_below(all, used), ON_CARD(INK_CARD_TEXT), words.data, true);
    text_free(&name);
    text_free(&words);
}

/* Returns what is left of `area`. */
static Rect draw_habit(const Calendar *calendar, Rect area) {
    enum { FIGURE_ROWS = 3 };
    Text words = {0};
    text_printf(&words, "%d", calendar->streak);
    const int32_t scale = big_text_scale(words.data, (Size){area.width, FIGURE_ROWS});
    const Rect figure = rect_top(rect_below(area, 1), scale > 0 ? FIGURE_ROWS : 1);
    draw_centred(area, area.y, ON_PAGE(INK_TEXT), _("Days in a row"));
    if (scale > 0) {
        draw_big_text(figure, scale, ON_PAGE(INK_ACCENT), words.data);
    } else {
        draw_centred(figure, figure.y, BOLD_ON_PAGE(INK_ACCENT), words.data);
    }
    text_cut(&words, 0);
    text_printf(&words, _("Next board in %s"), calendar->time_left.data);
    draw_centred(area, rect_bottom(figure) + 1, ON_PAGE(INK_TEXT), words.data);
    text_free(&words);
    return rect_below(area, 1 + figure.height + 3);
}

static void draw_legend(Rect area) {
    const char *star = glyph(GLYPH_STAR);
    const Style style = ON_PAGE(INK_DIM);
    draw_format(area.x, area.y, area.width, style, _("%s   cleared"), star);
    draw_format(area.x, area.y + 1, area.width, style, _("%s 2 cleared on try 2"), star);
    draw_format(area.x, area.y + 2, area.width, style, _("%s   with help"), glyph(GLYPH_NO_STAR));
}

static void draw_panel(const Calendar *calendar, Rect panel) {
    enum { LEGEND_ROWS = 3 };
    draw_day_card(calendar, rect_top(panel, DAY_CARD_ROWS));
    panel = draw_habit(calendar, rect_below(panel, DAY_CARD_ROWS + 1));
    if (panel.height >= LEGEND_ROWS) {
        draw_legend(rect_after(panel, PANEL_GAP));
    }
}

static void draw_foot(const Calendar *calendar, Rect foot) {
    Text words = {0};
    name_selected(calendar, &words);
    draw_centred(foot, foot.y, BOLD_ON_PAGE(INK_TEXT), words.data);
    text_cut(&words, 0);
    describe_selected(calendar, &words);
    foot = rect_below(foot, 1);
    foot = rect_below(foot, draw_paragraph(foot, ON_PAGE(INK_TEXT), words.data, true));
    text_cut(&words, 0);
    describe_habit(calendar, &words);
    if (paragraph_height(words.data, foot.width) <= foot.height) {
        draw_paragraph(foot, ON_PAGE(INK_DIM), words.data, true);
    }
    text_free(&words);
}

static Size month_size(Size pitch) {
    return (Size){DAYS_A_WEEK * pitch.width - 1, HEAD_ROWS + MOST_WEEKS * pitch.height};
}

static bool has_room_for_panel(Rect area, Size month) {
    enum { LEAST_PANEL_ROWS = 16 };
    return month.width + PANEL_GAP + LEAST_PANEL + MARGINS <= area.width &&
           month.height <= area.height && area.height >= LEAST_PANEL_ROWS;
}

static bool has_room_for_foot(Rect area, Size month) {
    return month.width <= area.width && month.height + LEAST_FOOT_ROWS <= area.height;
}

void calendar_draw(Screen *screen, Rect area) {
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
            area, (Size){min32(area.width - MARGINS, month.width + PANEL_GAP + MOST_PANEL),
                         max32(month.height, min32(area.height, PANEL_ROWS))});
        draw_month(calendar, (Rect){whole.x, whole.y, month.width, month.height}, *pitch);
        draw_panel(calendar, rect_after(whole, month.width + PANEL_GAP));
    } else {
        const Rect whole = rect_centred(
            area, (Size){area.width, min32(area.height, month.height + MOST_FOOT_ROWS)});
        draw_month(calendar, rect_centred(rect_top(whole, month.height), month), *pitch);
        draw_foot(calendar, rect_below(whole, month.height));
    }
}

/* A line for each day that has something to tell. */
void calendar_say(Screen *screen) {
    const Calendar *calendar = calendar_of(screen);
    Text line = {0};
    text_char(&line, '\n');
    daily_name_month(calendar->selected, &line);
    say_line(&line);
    for (int32_t day = 1; day <= date_month_length(calendar->selected); day++) {
        const int32_t date = date_in_view(calendar, day);
        const BoardRecord record = record_of(calendar, date);
        if (date == calendar->selected) {
            name_selected(calendar, &line);
            text_char(&line, ':');
            describe_selected(calendar, &line);
        } else if (record.best.try_number > 0) {
            daily_name_day(date, &line);
            text_char(&line, ':');
            daily_describe_record(&record, 0, &line);
        }
        say_line(&line);
    }
    describe_habit(calendar, &line);
    say_line(&line);
    screen_list_choices(screen, &line);
    say_line(&line);
    text_free(&line);
}

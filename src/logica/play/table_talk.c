#include "table_talk.h"

#include "app/dialog.h"
#include "base/utf8.h"

enum { HEADING_ROWS = 1, LEAST_PANEL_ROWS = 5 };

bool has_talk(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    if (match->remote.muted) {
        return fail(why, _("The talk is muted."));
    }
    return match->table->talk.count > 0 || fail(why, _("Nothing has been said."));
}

bool can_talk(const Screen *screen, Error *why) {
    const Table *table = match_of(screen)->table;
    if (!table->connected) {
        return fail(why, _("The other player is not here."));
    }
    const bool is_unheard = table_is_player(table) && table_other_seat(table) != SEAT_FREE &&
                            table->shared == PROTOCOL_FIRST;
    return (table->address.protocol == PROTOCOL_SECOND && !is_unheard) ||
           fail(why, _("The other player's release is too old for that."));
}

bool can_mute(const Screen *screen, Error *why) {
    return !match_of(screen)->remote.muted || fail(why, _("The talk is muted."));
}

bool can_unmute(const Screen *screen, Error *why) {
    (void)why;
    return match_of(screen)->remote.muted;
}

static const char *prompt_for(const Match *match) {
    if (match_is_over(match) ||
        match->table->presence[side_other(match->table->host_side)] == SEAT_FREE) {
        return _("To everyone:");
    }
    return match_has_player(match) ? _("To your opponent:") : _("To the watchers:");
}

/* What was begun for the opponent alone is not sent to everyone without a second look. */
static bool ask_for_line(Match *match, Text *line) {
    App *app = match->screen.app;
    const bool was_private = match_has_player(match) && !match_is_over(match);
    if (!dialog_prompt(app, prompt_for(match), REMARK_CHARACTERS, line)) {
        return false;
    }
    if (was_private && match_is_over(match) && match->table->watchers > 0) {
        return dialog_prompt(app, prompt_for(match), REMARK_CHARACTERS, line);
    }
    return true;
}

/* The table may have closed while the line was being typed. */
void talk_speak(Screen *screen) {
    Match *match = match_of(screen);
    Text line = {0};
    Error why;
    const bool typed = screen_take_rest_of_line(screen, &line) || ask_for_line(match, &line);
    const char *text = trim(text_string(&line));
    if (typed && !can_talk(screen, &why)) {
        screen_refuse(screen, why.text);
    } else if (typed && utf8_length(text) > REMARK_CHARACTERS) {
        fail(&why, _("That was not sent: a line has up to %d characters."), REMARK_CHARACTERS);
        screen_refuse(screen, why.text);
    } else if (typed && text[0] != '\0') {
        table_say(match->table, text);
    }
    text_free(&line);
}

void talk_toggle_mute(Screen *screen) {
    Remote *remote = &match_of(screen)->remote;
    remote->muted = !remote->muted;
    screen_tell(screen, "%s",
                remote->muted ? _("The talk is muted.") : _("The talk is shown again."));
}

/* Returns the columns of the speaker's part. */
static int32_t format_remark(const Remark *remark, Text *out) {
    const size_t start = out->length;
    if (remark->voice == VOICE_WATCHER) {
        text_printf(out, _("%s, watching:"), remark->name);
    } else {
        text_printf(out, "%s:", remark->name);
    }
    const int32_t columns = canvas_measure(out->data + start);
    text_printf(out, " %s", remark->text);
    return columns;
}

void talk_show_all(Screen *screen) {
    const Talk *talk = &match_of(screen)->table->talk;
    Text page = {0};
    for (int64_t number = talk_oldest(talk); number < talk->count; number++) {
        format_remark(talk_remark(talk, number), &page);
        text_char(&page, '\n');
    }
    dialog_page(screen->app, _("Talk"), text_string(&page));
    text_free(&page);
}

/* The mark sets it apart from what the program says. */
void talk_say_new(Match *match) {
    const Talk *talk = &match->table->talk;
    Text *message = &match->screen.message;
    if (match->screen.app->full_screen || match->remote.muted) {
        return;
    }
    for (int64_t number = max64(match->remote.told_remarks, talk_oldest(talk));
         number < talk->count; number++) {
        text_add(message, message->length > 0 ? "\n> " : "> ");
        format_remark(talk_remark(talk, number), message);
    }
    match->remote.told_remarks = talk->count;
}

/* Returns the rows that it takes, drawn or not. */
static int32_t draw_remark(const Remark *remark, Rect area) {
    Text line = {0};
    const int32_t name_columns = format_remark(remark, &line);
    const int32_t rows = draw_paragraph(area, ON_PAGE(INK_TEXT), line.data, false);
    if (area.height > 0) {
        canvas_text(area.x, area.y, min32(name_columns, area.width),
                    BOLD_ON_PAGE(remark->voice == VOICE_PLAYER ? INK_ACCENT : INK_DIM), line.data);
    }
    text_free(&line);
    return rows;
}

typedef struct {
    int64_t first;
    int32_t rows;
} Shown;

/* The latest that fit whole, or else the start of the very latest. */
static Shown choose_shown(const Talk *talk, Rect room) {
    Shown shown = {.first = talk->count};
    while (shown.first > talk_oldest(talk)) {
        const int32_t rows = draw_remark(talk_remark(talk, shown.first - 1), rect_top(room, 0));
        if (shown.rows > 0 && shown.rows + rows > room.height) {
            break;
        }
        shown = (Shown){shown.first - 1, min32(shown.rows + rows, room.height)};
    }
    return shown;
}

static void draw_remarks(const Talk *talk, Rect area) {
    for (int64_t number = choose_shown(talk, area).first; number < talk->count; number++) {
        area = rect_below(area, draw_remark(talk_remark(talk, number), area));
    }
}

Rect talk_draw(const Match *match, Rect panel, Rect spare) {
    if (match->table == NULL || !has_talk(&match->screen, NULL)) {
        return panel;
    }
    const Talk *talk = &match->table->talk;
    if (panel.width == 0 || panel.height < LEAST_PANEL_ROWS) {
        if (spare.height > 0) {
            draw_remarks(talk, spare);
        }
        return panel;
    }
    const int32_t most = max32(panel.height / 2, LEAST_PANEL_ROWS) - HEADING_ROWS;
    const int32_t rows = HEADING_ROWS + choose_shown(talk, rect_top(panel, most)).rows;
    const Rect area = rect_below(panel, panel.height - rows);
    draw_heading(area, area.y, _("Talk"));
    draw_remarks(talk, rect_below(area, HEADING_ROWS));
    return rect_top(panel, panel.height - rows);
}

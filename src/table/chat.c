/* The chat at a table: its commands, and how each mode shows the messages. */
#include "table/screen.h"

#include "app/dialog.h"
#include "base/unicode.h"

enum { HEADING_ROWS = 1, MIN_PANEL_ROWS = 5 };

bool chat_has_any(const Screen *screen, Error *why) {
    return chat_can_mute(screen, why) &&
           (table_client_of(screen)->chat.count > 0 || fail(why, _("Nothing has been said.")));
}

bool chat_can_send(const Screen *screen, Error *why) {
    return table_client_of(screen)->connected || fail(why, _("Your opponent is not here."));
}

bool chat_can_mute(const Screen *screen, Error *why) {
    return !screen->play->table->muted || fail(why, _("The talk is muted."));
}

bool chat_can_unmute(const Screen *screen, Error *why) {
    (void)why;
    return screen->play->table->muted;
}

static bool is_public(const Screen *screen) {
    return table_is_over(screen) || !screen->play->table->had_guest;
}

static const char *prompt_for(const Screen *screen) {
    if (is_public(screen)) {
        return _("To everyone:");
    }
    return table_client_of(screen)->is_player ? _("To your opponent:") : _("To the watchers:");
}

/* If the game ends while a private message is being typed, the message would go to the watchers
 * too. The player is then shown the new prompt, and must press Enter again. */
static bool ask_for_line(const Screen *screen, Text *line) {
    const bool was_private = table_client_of(screen)->is_player && !is_public(screen);
    if (!dialog_prompt(screen->app, prompt_for(screen), CHAT_CHARACTERS, line)) {
        return false;
    }
    if (was_private && is_public(screen) && table_client_of(screen)->state.watchers > 0) {
        return dialog_prompt(screen->app, prompt_for(screen), CHAT_CHARACTERS, line);
    }
    return true;
}

/* The connection is checked again, because the table may close while the message is being typed. */
void chat_send(Screen *screen) {
    Text line = {0};
    Error why;
    const bool typed = screen_take_rest_of_line(screen, &line) || ask_for_line(screen, &line);
    const char *text = trim(text_string(&line));
    if (typed && !chat_can_send(screen, &why)) {
        screen_refuse(screen, why.text);
    } else if (typed && utf8_length(text) > CHAT_CHARACTERS) {
        fail(&why, _("That was not sent: a line has up to %d characters."), CHAT_CHARACTERS);
        screen_refuse(screen, why.text);
    } else if (typed && text[0] != '\0') {
        table_say(table_client_of(screen), text);
    }
    text_free(&line);
}

void chat_toggle_mute(Screen *screen) {
    TablePlay *table = screen->play->table;
    table->muted = !table->muted;
    screen_message(screen, "%s",
                   table->muted ? _("The talk is muted.") : _("The talk is shown again."));
}

/* Appends "name: text", and returns the width of the name's part in columns. */
static int32_t format_message(const ChatMessage *message, Text *out) {
    const size_t start = out->length;
    if (message->by_watcher) {
        text_printf(out, _("%s, watching:"), message->name);
    } else {
        text_printf(out, "%s:", message->name);
    }
    const int32_t columns = canvas_text_width(out->data + start);
    text_printf(out, " %s", message->text);
    return columns;
}

void chat_show_all(Screen *screen) {
    const Chat *chat = &table_client_of(screen)->chat;
    Text page = {0};
    for (int64_t number = chat_oldest(chat); number < chat->count; number++) {
        format_message(chat_message(chat, number), &page);
        text_char(&page, '\n');
    }
    dialog_page(screen->app, _("Talk"), text_string(&page));
    text_free(&page);
}

/* Each message starts with "> ", to set it apart from the program's own output. */
void chat_say_new(Screen *screen) {
    const Chat *chat = &table_client_of(screen)->chat;
    Text *out = &screen->message;
    if (screen->app->full_screen || screen->play->table->muted) {
        return;
    }
    for (int64_t number = max64(screen->play->table->reported_chat, chat_oldest(chat));
         number < chat->count; number++) {
        text_add(out, out->length > 0 ? "\n> " : "> ");
        format_message(chat_message(chat, number), out);
    }
    screen->play->table->reported_chat = chat->count;
}

/* Returns how many rows the message needs. With an area of no height, it only measures. */
static int32_t draw_chat_message(const ChatMessage *message, Rect area) {
    Text line = {0};
    const int32_t name_columns = format_message(message, &line);
    const int32_t rows = draw_paragraph(area, ON_PAGE(COLOUR_TEXT), line.data, false);
    if (area.height > 0) {
        canvas_text(area.x, area.y, min32(name_columns, area.width),
                    BOLD_ON_PAGE(message->by_watcher ? COLOUR_DIM : COLOUR_ACCENT), line.data);
    }
    text_free(&line);
    return rows;
}

typedef struct {
    int64_t first;
    int32_t rows;
} VisibleMessages;

/* Chooses the newest messages that fit in `room`. The last one is cut short if it is too long. */
static VisibleMessages fit_messages(const Chat *chat, Rect room) {
    VisibleMessages visible = {.first = chat->count};
    while (visible.first > chat_oldest(chat)) {
        const int32_t rows =
            draw_chat_message(chat_message(chat, visible.first - 1), rect_top(room, 0));
        if (visible.rows > 0 && visible.rows + rows > room.height) {
            break;
        }
        visible = (VisibleMessages){visible.first - 1, min32(visible.rows + rows, room.height)};
    }
    return visible;
}

static void draw_chat_messages(const Chat *chat, Rect area) {
    for (int64_t number = fit_messages(chat, area).first; number < chat->count; number++) {
        area = rect_skip_rows(area, draw_chat_message(chat_message(chat, number), area));
    }
}

Rect chat_draw(const Screen *screen, Rect panel, Rect spare) {
    if (!is_at_table(screen, NULL) || !chat_has_any(screen, NULL)) {
        return panel;
    }
    const Chat *chat = &table_client_of(screen)->chat;
    if (panel.width == 0 || panel.height < MIN_PANEL_ROWS) {
        if (spare.height > 0) {
            draw_chat_messages(chat, spare);
        }
        return panel;
    }
    const int32_t max_rows = max32(panel.height / 2, MIN_PANEL_ROWS) - HEADING_ROWS;
    const int32_t rows = HEADING_ROWS + fit_messages(chat, rect_top(panel, max_rows)).rows;
    const Rect area = rect_skip_rows(panel, panel.height - rows);
    draw_heading(area, area.y, _("Talk"));
    draw_chat_messages(chat, rect_skip_rows(area, HEADING_ROWS));
    return rect_top(panel, panel.height - rows);
}

/* From the top: the game's picture where there is room, the title, the headings, the rows, and the
 * selected one in words. A narrow window loses the rules, and then the clocks. */
#include "lobby.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST = 90,
    INDENT = 2,
    HEAD_ROWS = 3, /* the title, a gap and the headings */
    GAP_ROWS = 1,
    NOTE_ROWS = 3,  /* a gap, and two for the words */
    LEAST_ROWS = 4, /* kept for tables, so that the first few move nothing else */
    PICTURE_ROWS = 8,
    HEIGHT_FOR_NOTE = 13,
    NAME_WIDTH = 11,
    RULES_WIDTH = 17,
    CLOCKS_WIDTH = 9,
    LEAST_PLAYER_WIDTH = 17,
    CELL_TEXT = 96
};

typedef enum {
    COLUMN_NAME,
    COLUMN_HOST,
    COLUMN_RULES,
    COLUMN_CLOCKS,
    COLUMN_SEAT,
    COLUMN_COUNT
} Column;

typedef struct {
    int32_t widths[COLUMN_COUNT]; /* 0 for one that is left out */
} Columns;

typedef struct {
    char host[CELL_TEXT];
    char rules[CELL_TEXT];
    char clocks[CELL_TEXT];
    char seat[CELL_TEXT];
} ListingWords;

const Game *table_game_at(const App *app, int32_t index) {
    const Game *const *game = app->games;
    while (*game != NULL && ((*game)->table == NULL || index-- > 0)) {
        game++;
    }
    return *game;
}

static void word_player(const char *name, Presence presence, char out[CELL_TEXT]) {
    if (presence == SEAT_AWAY) {
        snprintf(out, CELL_TEXT, _("%s (away)"), name);
    } else {
        string_copy(out, CELL_TEXT, name);
    }
}

static void word_seat(const Listing *listing, char out[CELL_TEXT]) {
    static const char *const words[] = {[ACCESS_RESERVED] = NC_("seat", "reserved"),
                                        [ACCESS_FREE] = NC_("seat", "free"),
                                        [ACCESS_INVITED] = N_("kept for you"),
                                        [ACCESS_YOURS] = NC_("seat", "yours")};
    if (listing->access != ACCESS_NONE) {
        string_copy(out, CELL_TEXT, _(words[listing->access]));
    } else if (listing->over) {
        snprintf(out, CELL_TEXT, _("%s (over)"), listing->guest);
    } else {
        word_player(listing->guest, listing->guests_seat, out);
    }
}

static void word_clocks(const TimeControl *control, char out[CELL_TEXT]) {
    Text clocks = {0};
    option_clocks.format(control, &clocks);
    text_add(&clocks, control->increment > 0 ? "" : " min");
    char *comma = strchr(clocks.data, ',');
    if (comma != NULL) {
        *comma = '/'; /* or it would read as a decimal one */
    }
    string_copy(out, CELL_TEXT,
                time_control_has_limit(control) ? clocks.data : C_("clocks", "none"));
    text_free(&clocks);
}

static ListingWords listing_words(const App *app, const Listing *listing) {
    const GameType *type = listing->type;
    const TableStyle *style = app_game_of(app, type)->table;
    void *setup = duplicate(type->defaults, type->setup_size);
    Listing copy = *listing;
    ListingWords words;
    Text rules = {0};
    options_parse_line(type->options, setup, copy.options, NULL);
    if (style->name_rules != NULL) {
        style->name_rules(setup, &rules);
    }
    string_copy(words.rules, CELL_TEXT, rules.length > 0 ? rules.data : type->title);
    word_clocks(time_control_in(type, setup), words.clocks);
    word_player(listing->host, listing->hosts_seat, words.host);
    word_seat(listing, words.seat);
    text_free(&rules);
    free(setup);
    return words;
}

static void describe_players(const App *app, const Listing *listing, Text *out) {
    const char *open_side =
        app_game_of(app, listing->type)->table->side_noun(side_other(listing->host_side));
    if (listing->access == ACCESS_INVITED) {
        text_sentence(out, _("%s invites you to play %s."), listing->host, open_side);
    } else if (listing->access == ACCESS_FREE) {
        text_sentence(out, _("%s waits for someone to play %s."), listing->host, open_side);
    } else if (listing->access == ACCESS_RESERVED) {
        text_sentence(out, _("%s keeps the seat for another user."), listing->host);
    } else if (listing->access == ACCESS_YOURS) {
        text_sentence(out, _("%s waits for you to come back."),
                      listing->guests_seat == SEAT_AWAY ? listing->host : listing->guest);
    } else if (listing->over) {
        text_sentence(out, _("%s and %s have finished."), listing->host, listing->guest);
    } else if (listing->hosts_seat == SEAT_AWAY || listing->guests_seat == SEAT_AWAY) {
        text_sentence(out, _("The game of %s and %s waits until both are here."), listing->host,
                      listing->guest);
    } else {
        text_sentence(out, _("%s is playing %s."), listing->host, listing->guest);
    }
}

static void describe_terms(const App *app, const Listing *listing, Text *out) {
    const ListingWords words = listing_words(app, listing);
    text_sentence(out, _("Rules: %s. Clocks: %s."), words.rules, words.clocks);
    if (app->limits.shared_account) {
        text_sentence(out, "%s", listing->rated ? _("Rated.") : _("Unrated."));
    }
}

/* The two players come first, and share what the others leave. */
static Columns plan_columns(int32_t width) {
    static const Column extras[] = {COLUMN_CLOCKS, COLUMN_RULES, COLUMN_NAME};
    static const int32_t wanted[COLUMN_COUNT] = {
        [COLUMN_NAME] = NAME_WIDTH, [COLUMN_RULES] = RULES_WIDTH, [COLUMN_CLOCKS] = CLOCKS_WIDTH};
    Columns columns = {0};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (width - wanted[extras[i]] >= 2 * LEAST_PLAYER_WIDTH) {
            columns.widths[extras[i]] = wanted[extras[i]];
            width -= wanted[extras[i]];
        }
    }
    columns.widths[COLUMN_HOST] = width / 2;
    columns.widths[COLUMN_SEAT] = width - width / 2;
    return columns;
}

static Rect cell_of(Rect row, Column wanted) {
    row = rect_after(row, INDENT);
    const Columns columns = plan_columns(row.width);
    for (Column column = COLUMN_NAME; column < wanted; column++) {
        row = rect_after(row, columns.widths[column]);
    }
    row.width = columns.widths[wanted];
    return row;
}

static void draw_cell(Rect cell, Style style, const char *text) {
    canvas_text(cell.x, cell.y, cell.width - 1, style, text);
}

static void draw_seat(const TableStyle *game, Rect cell, Side side, Style style, const char *text) {
    if (cell.width >= LEAST_PLAYER_WIDTH && game->draw_side != NULL) {
        game->draw_side(cell.x, cell.y, side);
        cell = rect_after(cell, SIDE_MARK_WIDTH + 1);
    }
    draw_cell(cell, style, text);
}

static void draw_headings(Rect row) {
    const char *const texts[] = {C_("lobby", "Table"), C_("lobby", "Host"), C_("lobby", "Rules"),
                                 C_("lobby", "Clocks"), C_("lobby", "Other seat")};
    for (Column column = COLUMN_NAME; column < COLUMN_COUNT; column++) {
        draw_cell(cell_of(row, column), ON_PAGE(INK_DIM), texts[column]);
    }
}

/* A seat that can be taken is the one bright thing in a row. */
static void draw_listing(const Lobby *lobby, const Listing *listing, Rect row, bool selected) {
    const ListingWords words = listing_words(lobby->app, listing);
    const Style plain = selected ? CHOSEN_STYLE : BOLD_ON_CARD(INK_CARD_TEXT);
    const Style dim = selected ? (Style){INK_BLACK, INK_CHOSEN, 0} : ON_CARD(INK_CARD_DIM);
    const bool is_inviting = !selected && listing_can_join(listing);
    const TableStyle *game = app_game_of(lobby->app, listing->type)->table;
    canvas_fill(row, plain, " ");
    canvas_text(row.x, row.y, 1, plain, selected ? glyph(GLYPH_POINT_RIGHT) : " ");
    draw_cell(cell_of(row, COLUMN_NAME), dim, listing->name);
    draw_seat(game, cell_of(row, COLUMN_HOST), listing->host_side, plain, words.host);
    draw_cell(cell_of(row, COLUMN_RULES), dim, words.rules);
    draw_cell(cell_of(row, COLUMN_CLOCKS), dim, words.clocks);
    draw_seat(game, cell_of(row, COLUMN_SEAT), side_other(listing->host_side),
              is_inviting ? BOLD_ON_CARD(INK_CARD_ACCENT) : plain, words.seat);
}

/* The row that opens a table stays at the foot, under the others as they scroll. */
static void draw_rows(Lobby *lobby, Rect area) {
    List *list = &lobby->list;
    const int32_t tables = list->count - 1;
    const int32_t rows = area.height - GAP_ROWS - 1;
    const int32_t end = list_place_rows(list, rect_top(area, rows), tables);
    for (int32_t index = list->first; index < end; index++) {
        draw_listing(lobby, &lobby->directory->listings[index], list->items[index].place,
                     index == list->selected);
    }
    if (tables == 0) {
        draw_centred(area, area.y + (rows - 1) / 2, ON_PAGE(INK_DIM), _("No table is open."));
        draw_centred(area, area.y + (rows - 1) / 2 + 1, ON_PAGE(INK_DIM),
                     _("Each appears here as it opens."));
    } else if (tables > end) {
        draw_format(area.x + INDENT, area.y + rows, area.width, ON_PAGE(INK_DIM), _("and %d more"),
                    tables - end);
    }
    list->items[tables].place = rect_row(area, area.height - 1);
    list_draw_item(list, tables);
}

static void draw_note(const Lobby *lobby, Rect area) {
    Text note = {0};
    if (lobby_selected(lobby) != NULL) {
        Text terms = {0};
        describe_players(lobby->app, lobby_selected(lobby), &note);
        describe_terms(lobby->app, lobby_selected(lobby), &terms);
        text_printf(&note, "\n%s", text_string(&terms));
        text_free(&terms);
    } else if (lobby->directory->trouble.text[0] != '\0') {
        text_add(&note, lobby->directory->trouble.text);
    } else {
        text_add(&note, _("Choose the rules and the clocks, and wait for someone to sit down."));
    }
    draw_paragraph(area, ON_PAGE(INK_DIM), note.data, true);
    text_free(&note);
}

bool lobby_draw(List *list, Rect area) {
    Lobby *lobby = list->context;
    const int32_t note_rows = area.height >= HEIGHT_FOR_NOTE ? NOTE_ROWS : 0;
    const int32_t others = HEAD_ROWS + GAP_ROWS + 1 + note_rows;
    const int32_t rows = min32(max32(lobby->list.count - 1, LEAST_ROWS), area.height - others);
    const Primer *primer = table_game_at(lobby->app, 0)->primer;
    const bool has_picture =
        primer->draw != NULL && area.height > others + rows + PICTURE_ROWS + GAP_ROWS;
    const int32_t picture_rows = has_picture ? PICTURE_ROWS + GAP_ROWS : 0;
    Rect rest = centre_column(area, WIDEST);
    rest = rect_centred(rest, (Size){rest.width, picture_rows + others + rows});
    if (has_picture) {
        primer->draw(rect_top(rest, PICTURE_ROWS), primer->cover);
    }
    rest = rect_below(rest, picture_rows);
    draw_heading(rest, rest.y, lobby->list.title);
    if (lobby->list.count > 1) {
        draw_headings(rect_row(rest, HEAD_ROWS - 1));
    }
    rest = rect_below(rest, HEAD_ROWS);
    draw_rows(lobby, rect_top(rest, rest.height - note_rows));
    draw_note(lobby, rect_below(rest, rest.height - note_rows + 1));
    return true;
}

void lobby_describe(const List *list, int32_t index, Text *out) {
    const Lobby *lobby = list->context;
    if (list->items[index].id != ROW_HOST) {
        describe_players(lobby->app, &lobby->directory->listings[index], out);
        describe_terms(lobby->app, &lobby->directory->listings[index], out);
    }
}

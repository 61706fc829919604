/* Draws the lobby: a picture, the title, the rows, and the selected row in words. */
#include "lobby.h"

#include "game_form.h"
#include "listing_words.h"
#include "table/race.h"

enum {
    MAX_WIDTH = 90,
    INDENT = 2,
    HEAD_ROWS = 3, /* the title, a gap and the headings */
    GAP_ROWS = 1,
    NOTE_ROWS = 3,      /* a gap, and two for the description */
    MIN_TABLE_ROWS = 3, /* reserved, so that the first few tables do not shift the layout */
    PICTURE_ROWS = 8,
    HEIGHT_FOR_NOTE = 13,
    NAME_WIDTH = 11,
    RULES_WIDTH = 16,
    CLOCKS_WIDTH = 10,
    MIN_PLAYER_WIDTH = 17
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
    int32_t widths[COLUMN_COUNT]; /* 0 for a column that is left out */
} Columns;

/* The two players' columns have priority, and share any spare width. The clocks, the rules and the
 * name are added in that order, each if it fits. */
static Columns plan_columns(int32_t width) {
    static const Column extras[] = {COLUMN_CLOCKS, COLUMN_RULES, COLUMN_NAME};
    static const int32_t wanted[COLUMN_COUNT] = {
        [COLUMN_NAME] = NAME_WIDTH, [COLUMN_RULES] = RULES_WIDTH, [COLUMN_CLOCKS] = CLOCKS_WIDTH};
    Columns columns = {0};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (width - wanted[extras[i]] >= 2 * MIN_PLAYER_WIDTH) {
            columns.widths[extras[i]] = wanted[extras[i]];
            width -= wanted[extras[i]];
        }
    }
    columns.widths[COLUMN_HOST] = width / 2;
    columns.widths[COLUMN_SEAT] = width - width / 2;
    return columns;
}

static Rect cell_of(Rect row, Column wanted) {
    row = rect_skip_columns(row, INDENT);
    const Columns columns = plan_columns(row.width);
    for (Column column = COLUMN_NAME; column < wanted; column++) {
        row = rect_skip_columns(row, columns.widths[column]);
    }
    row.width = columns.widths[wanted];
    return row;
}

static void draw_cell(Rect cell, Style style, const char *text) {
    canvas_text(cell.x, cell.y, cell.width - 1, style, text);
}

static void draw_seat(const TableStyle *game, Rect cell, Side side, Style style, const char *text) {
    if (cell.width >= MIN_PLAYER_WIDTH && game->draw_side != NULL) {
        game->draw_side(cell.x, cell.y, side);
        cell = rect_skip_columns(cell, SIDE_MARK_WIDTH + 1);
    }
    draw_cell(cell, style, text);
}

static void draw_headings(Rect row) {
    const char *const texts[] = {C_("lobby", "Table"), C_("lobby", "Host"), C_("lobby", "Rules"),
                                 C_("lobby", "Clocks"), C_("lobby", "Other seat")};
    for (Column column = COLUMN_NAME; column < COLUMN_COUNT; column++) {
        draw_cell(cell_of(row, column), ON_PAGE(COLOUR_DIM), texts[column]);
    }
}

static Style dim_style(bool selected) {
    return selected ? (Style){COLOUR_BLACK, COLOUR_SELECTED, 0} : ON_PAGE(COLOUR_DIM);
}

/* What the player can join, or must attend to, is highlighted. */
static Style name_style(bool selected, bool is_inviting) {
    return selected ? SELECTED_STYLE : BOLD_ON_PAGE(is_inviting ? COLOUR_ACCENT : COLOUR_TEXT);
}

static void begin_row(Rect row, bool selected) {
    canvas_fill(row, name_style(selected, false), " ");
    canvas_text(row.x, row.y, 1, name_style(selected, false),
                selected ? glyph(GLYPH_TRIANGLE_RIGHT) : " ");
}

/* The title takes the first two columns. */
static void draw_event(const Lobby *lobby, const EventListing *event, const Item *item,
                       bool selected) {
    const Rect row = item->place;
    const RuleWords words = event_rule_words(lobby->app, event);
    const Rect title = {row.x + INDENT, row.y,
                        rect_right(cell_of(row, COLUMN_HOST)) - row.x - INDENT, 1};
    char stage[CELL_SIZE];
    event_stage_words(event, stage, sizeof stage);
    begin_row(row, selected);
    canvas_text(title.x, title.y, 1, name_style(selected, true), glyph(GLYPH_STAR));
    draw_cell(rect_skip_columns(title, 2), name_style(selected, false), item->label);
    draw_cell(cell_of(row, COLUMN_RULES), dim_style(selected), words.rules);
    draw_cell(cell_of(row, COLUMN_CLOCKS), dim_style(selected), words.clocks);
    draw_cell(cell_of(row, COLUMN_SEAT),
              name_style(selected, event->stage == EVENT_OPEN || event->part == PART_CALLED),
              stage);
}

/* The column of clocks also says that a game is over, or that a slow one waits for the player. */
static void draw_listing(const Lobby *lobby, const Listing *listing, Rect row, bool selected) {
    const ListingCells cells = listing_cells(lobby->app, listing);
    const Style plain = name_style(selected, false);
    const Style dim = dim_style(selected);
    const bool is_inviting = listing_has_seat(listing) && (listing->access != ACCESS_YOURS ||
                                                           listing->days == 0 || listing->over);
    const TableStyle *game = app_game_of(lobby->app, listing->type)->table;
    const char *clocks = listing->over ? C_("game", "over") : cells.game.clocks;
    begin_row(row, selected);
    draw_cell(cell_of(row, COLUMN_NAME), dim, listing->name);
    draw_seat(game, cell_of(row, COLUMN_HOST), listing->host_side, plain, cells.host);
    draw_cell(cell_of(row, COLUMN_RULES), dim, cells.game.rules);
    draw_cell(cell_of(row, COLUMN_CLOCKS), listing->is_our_move ? name_style(selected, true) : dim,
              listing->is_our_move ? _("your move") : clocks);
    draw_seat(game, cell_of(row, COLUMN_SEAT), side_other(listing->host_side),
              name_style(selected, is_inviting), cells.seat);
}

/* The last rows stay at the bottom while the events and the tables scroll. */
static void draw_rows(Lobby *lobby, Rect area) {
    List *list = &lobby->list;
    const int32_t tables = lobby_listed_count(lobby);
    const int32_t rows = area.height - GAP_ROWS - (list->count - tables);
    const int32_t end = list_place_rows(list, rect_top(area, rows), tables);
    for (int32_t index = list->first; index < end; index++) {
        const Item *item = &list->items[index];
        if (item->id == ROW_EVENT) {
            draw_event(lobby, lobby_event_at(lobby, index), item, index == list->selected);
        } else {
            draw_listing(lobby, lobby_table_at(lobby, index), item->place, index == list->selected);
        }
    }
    if (tables == 0 && directory_is_waiting(lobby->directory)) {
        draw_centred(area, area.y + (rows - 1) / 2, ON_PAGE(COLOUR_DIM),
                     _("Waiting for the referee."));
    } else if (tables == 0) {
        draw_centred(area, area.y + (rows - 1) / 2, ON_PAGE(COLOUR_DIM), _("No table is open."));
        draw_centred(area, area.y + (rows - 1) / 2 + 1, ON_PAGE(COLOUR_DIM),
                     _("Each appears here as it opens."));
    } else if (tables > end) {
        draw_format(area.x + INDENT, area.y + rows, area.width, ON_PAGE(COLOUR_DIM),
                    _("and %d more"), tables - end);
    }
    for (int32_t index = tables; index < list->count; index++) {
        list->items[index].place = rect_row(area, area.height - (list->count - index));
        list_draw_item(list, index);
    }
}

static void describe_listed(const Lobby *lobby, int32_t index, Text *players, Text *settings) {
    const EventListing *event = lobby_event_at(lobby, index);
    const Listing *table = lobby_table_at(lobby, index);
    if (event != NULL) {
        event_describe_players(event, players);
        event_describe_settings(lobby->app, event, settings);
    } else if (table != NULL) {
        listing_describe_players(lobby->app, table, players);
        listing_describe_settings(lobby->app, table, settings);
    }
}

void lobby_describe_row(const List *list, int32_t index, Text *out) {
    describe_listed(list->context, index, out, out);
}

static void draw_note(const Lobby *lobby, Rect area) {
    const char *error = lobby->directory->error.text;
    Text note = {0};
    Text settings = {0};
    describe_listed(lobby, lobby->list.selected, &note, &settings);
    if (note.length > 0) {
        text_printf(&note, "\n%s", text_string(&settings));
    } else {
        text_add(&note, error[0] != '\0' ? error : lobby->list.items[lobby->list.selected].note);
    }
    draw_paragraph(area, ON_PAGE(COLOUR_DIM), note.data, true);
    text_free(&note);
    text_free(&settings);
}

bool lobby_draw(List *list, Rect area) {
    Lobby *lobby = list->context;
    const int32_t note_rows = area.height >= HEIGHT_FOR_NOTE ? NOTE_ROWS : 0;
    const int32_t others =
        HEAD_ROWS + GAP_ROWS + list->count - lobby_listed_count(lobby) + note_rows;
    const int32_t rows =
        min32(max32(lobby_listed_count(lobby), MIN_TABLE_ROWS), area.height - others);
    const Game *game = lobby->is_for_races ? race_game(lobby->app) : table_game_at(lobby->app, 0);
    const Tutorial *tutorial = game->tutorial;
    const bool has_picture =
        tutorial->draw != NULL && area.height >= others + rows + PICTURE_ROWS + GAP_ROWS;
    const int32_t picture_rows = has_picture ? PICTURE_ROWS + GAP_ROWS : 0;
    if (rows < 1) {
        return false;
    }
    Rect rest = centre_column(area, MAX_WIDTH);
    rest = rect_centred(rest, (Size){rest.width, picture_rows + others + rows});
    if (has_picture) {
        tutorial->draw(rect_top(rest, PICTURE_ROWS), tutorial->cover);
    }
    rest = rect_skip_rows(rest, picture_rows);
    draw_heading(rest, rest.y, lobby->list.title);
    if (lobby->directory->count > 0) {
        draw_headings(rect_row(rest, HEAD_ROWS - 1));
    }
    rest = rect_skip_rows(rest, HEAD_ROWS);
    draw_rows(lobby, rect_top(rest, rest.height - note_rows));
    draw_note(lobby, rect_skip_rows(rest, rest.height - note_rows + 1));
    return true;
}

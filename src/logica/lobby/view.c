/* From the top: the game's picture where there is room, the title, the headings, the rows, and the
 * selected one in words. A narrow window loses the rules, and then the clocks. */
#include "state.h"

#include "logica/play/lessons.h"
#include "term/say.h"

enum {
    WIDEST = 90,
    INDENT = 2,
    HEAD_ROWS = 3, /* the title, a gap and the headings */
    GAP_ROWS = 1,
    NOTE_ROWS = 3,  /* a gap, and two for the words */
    LEAST_ROWS = 4, /* kept for tables, so that the first few move nothing else */
    PICTURE_ROWS = 8,
    HEIGHT_FOR_NOTE = 13,
    NAME_WIDTH = 13,
    RULES_WIDTH = 18,
    CLOCKS_WIDTH = 10,
    LEAST_PLAYER_WIDTH = 13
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

static void draw_cells(Rect row, const char *const texts[COLUMN_COUNT],
                       const Style styles[COLUMN_COUNT]) {
    row = rect_after(row, INDENT);
    const Columns columns = plan_columns(row.width);
    for (Column column = COLUMN_NAME; column < COLUMN_COUNT; column++) {
        canvas_text(row.x, row.y, columns.widths[column] - 1, styles[column], texts[column]);
        row = rect_after(row, columns.widths[column]);
    }
}

static void draw_headings(Rect row) {
    const char *const texts[] = {C_("lobby", "Table"), C_("lobby", "Host"), C_("lobby", "Rules"),
                                 C_("lobby", "Clocks"), C_("lobby", "Other seat")};
    const Style dim = ON_PAGE(INK_DIM);
    draw_cells(row, texts, (const Style[]){dim, dim, dim, dim, dim});
}

/* A seat that can be taken is the one bright thing in a row. */
static void draw_listing(const Lobby *lobby, const Listing *listing, Rect row, bool selected) {
    const ListingWords words = listing_words(lobby->app, listing);
    const char *const texts[] = {words.name, listing->host, words.rules, words.clocks, words.seat};
    const Style plain = selected ? CHOSEN_STYLE : ON_PAGE(INK_TEXT);
    const Style dim = selected ? (Style){INK_BLACK, INK_CHOSEN, 0} : ON_PAGE(INK_DIM);
    const Style seat =
        !selected && listing_can_join(lobby->app, listing) ? BOLD_ON_PAGE(INK_ACCENT) : plain;
    canvas_fill(row, plain, " ");
    canvas_text(row.x, row.y, 1, plain, selected ? glyph(GLYPH_POINT_RIGHT) : " ");
    draw_cells(row, texts, (const Style[]){dim, plain, dim, dim, seat});
}

/* The row that opens a table stays at the foot, under the others as they scroll. */
static void draw_rows(Lobby *lobby, Rect area) {
    List *list = &lobby->list;
    const int32_t tables = list->count - 1;
    const int32_t rows = area.height - GAP_ROWS - 1;
    if (list->selected < tables) {
        list->first = clamp32(list->first, list->selected - rows + 1, list->selected);
    }
    list->first = clamp32(list->first, 0, max32(tables - rows, 0));
    for (int32_t index = 0; index < tables; index++) {
        const bool in_view = index >= list->first && index < list->first + rows;
        list->items[index].place = in_view ? rect_row(area, index - list->first) : (Rect){0};
        if (in_view) {
            draw_listing(lobby, &lobby->listings[index], list->items[index].place,
                         index == list->selected);
        }
    }
    if (tables == 0) {
        draw_centred(area, area.y + (rows - 1) / 2, ON_PAGE(INK_DIM), _("No table is open."));
    } else if (tables > list->first + rows) {
        draw_format(area.x + INDENT, area.y + rows, area.width, ON_PAGE(INK_DIM), _("and %d more"),
                    tables - list->first - rows);
    }
    list->items[tables].place = rect_row(area, area.height - 1);
    list_draw_item(list, tables);
}

static void draw_note(const Lobby *lobby, Rect area) {
    Text note = {0};
    if (lobby_selected(lobby) != NULL) {
        listing_describe(lobby->app, lobby_selected(lobby), &note);
    } else {
        text_add(&note, _("Anyone logged in to this host can then join you."));
        text_sentence(&note, _("Their tables appear here as they open."));
    }
    draw_paragraph(area, ON_PAGE(INK_DIM), note.data, true);
    text_free(&note);
}

void lobby_draw(Screen *screen, Rect area) {
    Lobby *lobby = screen->state;
    const int32_t note_rows = area.height >= HEIGHT_FOR_NOTE ? NOTE_ROWS : 0;
    const int32_t others = HEAD_ROWS + GAP_ROWS + 1 + note_rows;
    const int32_t rows = min32(max32(lobby->list.count - 1, LEAST_ROWS), area.height - others);
    const bool has_picture = area.height > others + rows + PICTURE_ROWS + GAP_ROWS;
    const int32_t picture_rows = has_picture ? PICTURE_ROWS + GAP_ROWS : 0;
    Rect rest = centre_column(area, WIDEST);
    rest = rect_centred(rest, (Size){rest.width, picture_rows + others + rows});
    if (has_picture) {
        logica_primer.draw(rect_top(rest, PICTURE_ROWS), logica_primer.cover);
    }
    rest = rect_below(rest, picture_rows);
    draw_heading(rest, rest.y, lobby->list.title);
    if (lobby->list.count > 1) {
        draw_headings(rect_row(rest, HEAD_ROWS - 1));
    }
    rest = rect_below(rest, HEAD_ROWS);
    draw_rows(lobby, rect_top(rest, rest.height - note_rows));
    draw_note(lobby, rect_below(rest, rest.height - note_rows + 1));
}

/* A script gets the names alone, as it always has. */
void lobby_say(Screen *screen) {
    const Lobby *lobby = screen->state;
    const List *list = &lobby->list;
    Text line = {0};
    say("\n%s\n", list->title);
    for (int32_t i = 0; i < list->count; i++) {
        text_printf(&line, "%2d. %s", i + 1, list->items[i].label);
        if (list->items[i].id < ROW_HOST && screen->app->at_terminal) {
            text_char(&line, ':');
            listing_describe(screen->app, &lobby->listings[i], &line);
        }
        say_line(&line);
    }
    if (list->items[0].id == ROW_HOST) {
        say("%s\n", _("No table is open."));
    }
    screen_list_choices(screen, &line);
    say_line(&line);
    text_free(&line);
}

/* A tournament for a projector: the round's games beside the standings, over the whole window. It
 * needs no keys, since what does not fit is shown a page at a time. */
#include "tournament_page.h"

#include "app/common_commands.h"
#include "table/table.h"

enum {
    PAGE_TIME = 8 * SECOND,
    WIDEST_COLUMN = 72,
    GAP = 2,
    HEIGHT_FOR_CARD = 16,
    CARD_ROWS = 4,
    PANE_HEAD_ROWS = 2
};

/* The games of the latest round, or the standings. */
typedef struct {
    TournamentTab tab;
    int32_t first; /* the index of its first pairing */
    int32_t count;
    int32_t width; /* of one column */
} Pane;

typedef struct {
    TournamentPage *page;
    Millis opened_at;
    Millis shown_change; /* the page's `changed_at` when line mode last printed it */
} Projector;

static Pane games_pane(const TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    int32_t first = tournament->pairing_count;
    while (first > 0 && tournament->pairings[first - 1].round == tournament_round(tournament)) {
        first--;
    }
    return (Pane){TAB_GAMES, first, tournament->pairing_count - first, pairing_width(page)};
}

/* An `index` of -1 draws the headings. */
static void draw_line(const TournamentPage *page, Pane pane, Rect row, int32_t index) {
    if (pane.tab == TAB_GAMES) {
        draw_pairing(page, row, index >= 0 ? pane.first + index : -1, false);
    } else {
        draw_standing(page, row, index >= 0 ? &page->standings[index] : NULL, false);
    }
}

static int32_t divide_up(int32_t dividend, int32_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

static int32_t columns_of(Pane pane, Rect area) {
    return clamp32(divide_up(pane.count, max32(area.height - PANE_HEAD_ROWS, 1)), 1,
                   max32(area.width / pane.width, 1));
}

static int32_t pages_of(Pane pane, Rect area) {
    return max32(
        divide_up(pane.count, columns_of(pane, area) * max32(area.height - PANE_HEAD_ROWS, 1)), 1);
}

/* `turn` counts the pages that have been shown. With `is_spaced`, every other row is left empty. */
static void draw_pane(const TournamentPage *page, Pane pane, Rect area, int32_t turn,
                      bool is_spaced) {
    const int32_t columns = columns_of(pane, area);
    const int32_t pages = pages_of(pane, area);
    const int32_t rows = divide_up(pane.count, columns * pages);
    Text title = {0};
    area = rect_centred(area, (Size){min32(area.width, columns * WIDEST_COLUMN), area.height});
    text_add(&title, tab_label(pane.tab));
    if (pages > 1) {
        text_printf(&title, " %d/%d", turn % pages + 1, pages);
    }
    draw_heading(area, area.y, title.data);
    for (int32_t column = 0; column < columns && pane.count > 0; column++) {
        const int32_t width = area.width / columns;
        const Rect lines = {area.x + column * width, area.y + 1, width, area.height - 1};
        const int32_t first = (turn % pages * columns + column) * rows;
        draw_line(page, pane, rect_row(lines, 0), -1);
        for (int32_t row = 0; row < rows && first + row < pane.count; row++) {
            draw_line(page, pane, rect_row(lines, (row + 1) * (1 + is_spaced)), first + row);
        }
    }
    text_free(&title);
}

/* Returns the rest of `area`. */
static Rect draw_banner_card(const TournamentPage *page, Rect area) {
    const bool has_border = area.height >= HEIGHT_FOR_CARD;
    const int32_t rows = has_border ? CARD_ROWS : CARD_ROWS - 2;
    const Rect card =
        has_border ? draw_card(rect_top(area, rows), COLOUR_CARD) : rect_top(area, rows);
    Text stage = {0};
    describe_stage(page, &stage);
    canvas_fill(card, ON_CARD(COLOUR_CARD_TEXT), " ");
    draw_centred(card, card.y, BOLD_ON_CARD(COLOUR_CARD_ACCENT), page->event.tournament.title);
    draw_centred(card, card.y + 1, BOLD_ON_CARD(COLOUR_CARD_TEXT),
                 page->outage.text[0] != '\0' ? page->outage.text : stage.data);
    text_free(&stage);
    return rect_skip_rows(area, rows);
}

/* If the two panes fit neither side by side nor one above the other, they take turns. */
static void draw(Screen *screen, Rect area) {
    const Projector *projector = screen->state;
    const TournamentPage *page = projector->page;
    const Pane games = games_pane(page);
    const Pane standings = {TAB_STANDINGS, 0, page->event.tournament.entrant_count,
                            standing_width(page)};
    const Rect rest = rect_inset(draw_banner_card(page, area), 1, 0);
    const int32_t spare = rest.width - GAP - games.width - standings.width;
    const int32_t turn = (int32_t)((clock_now() - projector->opened_at) / PAGE_TIME);
    const bool is_spaced = 2 * standings.count + PANE_HEAD_ROWS <= rest.height;
    if (games.count == 0 || page->is_over) {
        draw_pane(page, standings, rest, turn, is_spaced);
    } else if (spare >= 0) {
        const int32_t width = games.width + spare / 2;
        draw_pane(page, games, (Rect){rest.x, rest.y, width, rest.height}, turn, is_spaced);
        draw_pane(page, standings, rect_skip_columns(rest, width + GAP), turn, is_spaced);
    } else if (games.count + standings.count + 2 * PANE_HEAD_ROWS < rest.height) {
        const int32_t height = games.count + PANE_HEAD_ROWS;
        draw_pane(page, games, rect_top(rest, height), turn, false);
        draw_pane(page, standings, rect_skip_rows(rest, height + 1), turn, false);
    } else {
        const int32_t game_pages = pages_of(games, rest);
        const int32_t slide = turn % (game_pages + pages_of(standings, rest));
        draw_pane(page, slide < game_pages ? games : standings, rest,
                  slide < game_pages ? slide : slide - game_pages, is_spaced);
    }
}

static void say(Screen *screen) {
    Projector *projector = screen->state;
    projector->shown_change = projector->page->changed_at;
    say_round_and_standings(projector->page);
}

/* The tournament's page, below, keeps the data up to date, and asks for the next frame. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    const Projector *projector = screen->state;
    const Millis now = clock_now();
    if (in_view && screen->app->full_screen) {
        wakeup_by(wakeup, now + PAGE_TIME - (now - projector->opened_at) % PAGE_TIME);
    }
    if (projector->shown_change != projector->page->changed_at) {
        screen_changed(screen);
    }
}

static const Command commands[] = {
    PROMPT_ROW, HELP_ROW, BACK_WORD_ROW, ESCAPE_ROW, {0},
};

const ScreenType projector_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = PAGE_MIN_WIDTH,
    .min_height = PAGE_MIN_HEIGHT,
    .say = say,
    .update = update,
};

void projector_run(TournamentPage *page) {
    Projector projector = {.page = page, .opened_at = clock_now()};
    page->follows_while_covered = page->is_projected = true;
    screen_run(&(Screen){.type = &projector_screen, .app = page->app, .state = &projector});
    page->follows_while_covered = page->is_projected = false;
}

/* Draws a tournament's page: its title, its three tabs, and a note at the foot. */
#include "tournament_page.h"

#include <stdio.h>

enum {
    WIDEST = 78,
    WIDEST_CROSSTABLE = 160,
    HEAD_ROWS = 5, /* the title, the stage, a gap, the tabs and the headings */
    NOTE_ROWS = 2,
    MARGIN_ROWS = 2,
    MIN_ROWS = 8, /* reserved, so that the first few entries do not shift the layout */
    HEIGHT_FOR_NOTE = 14,
    PLACE_WIDTH = 6,
    FIGURE_WIDTH = 9,
    NARROW_FIGURE_WIDTH = 6,
    MIN_NAME_WIDTH = 12,
    MAX_NAME_WIDTH = 26,
    ROUND_WIDTH = 6,
    RESULT_WIDTH = 9,
    PODIUM = 3
};

typedef struct {
    Style bright;
    Style plain;
    Style dim;
    Style accent;
} RowStyles;

/* Paints the row's background and marker. The viewer's own row is on a card, except on the
 * projector. */
static RowStyles begin_row(const TournamentPage *page, Rect row, bool selected, bool is_own) {
    const Style on_selected = {COLOUR_BLACK, COLOUR_SELECTED, 0};
    if (selected) {
        canvas_fill(row, SELECTED_STYLE, " ");
        canvas_text(row.x, row.y, 1, SELECTED_STYLE, glyph(GLYPH_TRIANGLE_RIGHT));
        return (RowStyles){SELECTED_STYLE, SELECTED_STYLE, on_selected, SELECTED_STYLE};
    }
    if (is_own && !page->is_projected) {
        canvas_paint(row, COLOUR_CARD);
        return (RowStyles){BOLD_ON_CARD(COLOUR_CARD_ACCENT), BOLD_ON_CARD(COLOUR_CARD_ACCENT),
                           ON_CARD(COLOUR_CARD_TEXT), BOLD_ON_CARD(COLOUR_CARD_ACCENT)};
    }
    return (RowStyles){BOLD_ON_PAGE(COLOUR_TEXT), ON_PAGE(COLOUR_TEXT), ON_PAGE(COLOUR_DIM),
                       BOLD_ON_PAGE(COLOUR_ACCENT)};
}

/* Draws at the right of `*row`, and takes that much off it. */
static void draw_figure(Rect *row, int32_t width, Style style, const char *text) {
    draw_right_aligned(*row, row->width - width, style, text);
    row->width -= width;
}

/* A name that is cut ends in a full stop, as an abbreviation does. Returns its width. */
static int32_t draw_name(Rect cell, Style style, const char *name) {
    const int32_t used = canvas_text(cell.x, cell.y, cell.width, style, name);
    if (canvas_text_width(name) > cell.width && used > 0) {
        canvas_text(cell.x + used - 1, cell.y, 1, style, ".");
    }
    return used;
}

static void draw_entrant(Rect cell, const Entrant *entrant, Style style, Style dim) {
    const char *mark = C_("player", "withdrawn");
    const int32_t mark_width = canvas_text_width(mark) + (int32_t)sizeof " ()" - 1;
    const bool has_mark = entrant->has_withdrawn && cell.width - mark_width >= MIN_NAME_WIDTH;
    cell.width -= 1 + (has_mark ? mark_width : 0);
    const int32_t used = draw_name(cell, entrant->has_withdrawn ? dim : style, entrant->name);
    if (has_mark) {
        draw_format(cell.x + used, cell.y, mark_width, dim, " (%s)", mark);
    }
}

/* The longest name and a space, within limits. */
static int32_t name_width(const TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    int32_t width = MIN_NAME_WIDTH;
    for (int32_t i = 0; i < tournament->entrant_count && width < MAX_NAME_WIDTH; i++) {
        width = max32(width, canvas_text_width(tournament->entrants[i].name) + 1);
    }
    return min32(width, MAX_NAME_WIDTH);
}

/* ---- The standings ---- */

int32_t standing_width(const TournamentPage *page) {
    return PLACE_WIDTH + name_width(page) + 2 * NARROW_FIGURE_WIDTH + 1;
}

/* Before the first round there is nothing to rank, and a row is just a numbered name. */
void draw_standing(const TournamentPage *page, Rect row, const Standing *standing, bool selected) {
    const Tournament *tournament = &page->event.tournament;
    const bool has_figures = tournament_round(tournament) > 0;
    const int32_t room = row.width - PLACE_WIDTH - name_width(page) - 1;
    const int32_t width = room >= 4 * FIGURE_WIDTH ? FIGURE_WIDTH : NARROW_FIGURE_WIDTH;
    const bool is_wide = width == FIGURE_WIDTH;
    const RowStyles styles =
        begin_row(page, row, selected, standing != NULL && standing->entrant == page->own);
    Rect rest = rect_skip_columns(row, PLACE_WIDTH);
    rest.width--;
    if (has_figures && room >= 3 * width) {
        draw_figure(&rest, width, styles.dim,
                    standing != NULL ? number_text(standing->discs).text : _("Discs"));
    }
    if (has_figures && room >= 2 * width) {
        const char *heading = is_wide ? _("Quotient") : C_("Brightwell quotient", "BQ");
        draw_figure(&rest, width + is_wide, styles.dim,
                    standing != NULL ? number_text(standing->brightwell).text : heading);
    }
    if (standing == NULL) {
        draw_figure(&rest, width, styles.dim, has_figures ? C_("tournament", "Points") : "");
        canvas_text(rest.x, rest.y, rest.width, styles.dim, C_("tournament", "Player"));
        return;
    }
    const bool is_on_podium = standing->rank <= PODIUM && standing->half_points > 0;
    if (has_figures) {
        draw_figure(&rest, width, styles.bright,
                    points_text(page->app, standing->half_points).text);
    }
    draw_format(row.x + 1, row.y, PLACE_WIDTH - 1, is_on_podium ? styles.accent : styles.dim, "%3d",
                has_figures ? standing->rank : page->positions[standing->entrant]);
    if (standing->rank == 1 && page->is_over) {
        canvas_text(row.x + 1, row.y, 1, styles.accent, glyph(GLYPH_STAR));
    }
    draw_entrant(rest, &tournament->entrants[standing->entrant],
                 is_on_podium ? styles.bright : styles.plain, styles.dim);
}

/* ---- The games ---- */

static Style player_style(const TournamentPage *page, int32_t index, Side side, RowStyles styles) {
    const Pairing *pairing = &page->event.tournament.pairings[index];
    if (pairing_is_absent(pairing, side) || page->event.tables[index].presence[side] == SEAT_AWAY) {
        return styles.dim;
    }
    return pairing_half_points(pairing, side) == 2 ? styles.bright : styles.plain;
}

int32_t pairing_width(const TournamentPage *page) {
    return PLACE_WIDTH + 2 * name_width(page) + RESULT_WIDTH;
}

/* Black's name leads up to the result, and White's follows it, as on a scoreboard. */
static void draw_player(Rect cell, Side side, Style style, const char *name) {
    const int32_t indent = side == SIDE_BLACK ? max32(cell.width - canvas_text_width(name), 0) : 0;
    draw_name(rect_skip_columns(cell, indent), style, name);
}

void draw_pairing(const TournamentPage *page, Rect row, int32_t pairing, bool selected) {
    const Tournament *tournament = &page->event.tournament;
    const Pairing *shown = pairing >= 0 ? &tournament->pairings[pairing] : NULL;
    const RowStyles styles =
        begin_row(page, row, selected, shown != NULL && shown == own_pairing(page));
    const int32_t width = min32((row.width - PLACE_WIDTH - RESULT_WIDTH) / 2, MAX_NAME_WIDTH + 2);
    const Rect result = {row.x + PLACE_WIDTH + width, row.y, RESULT_WIDTH, 1};
    const Rect cells[2] = {{row.x + PLACE_WIDTH, row.y, width, 1},
                           {rect_right(result), row.y, width, 1}};
    if (shown == NULL) {
        draw_player(cells[SIDE_BLACK], SIDE_BLACK, styles.dim, _("Black"));
        draw_player(cells[SIDE_WHITE], SIDE_WHITE, styles.dim, _("White"));
        return;
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE && shown->players[side] != NO_ENTRANT; side++) {
        draw_player(cells[side], side, player_style(page, pairing, side, styles),
                    player_name(tournament, shown, side));
    }
    draw_format(row.x + 1, row.y, PLACE_WIDTH - 1, styles.dim, "%4s",
                board_text(tournament, shown).text);
    draw_centred(result, row.y, shown->state == PAIRING_PLAYED ? styles.accent : styles.dim,
                 result_text(page, pairing).text);
}

/* ---- The crosstable ---- */

typedef struct {
    int32_t first;
    int32_t count;
} RoundRange;

/* If not all rounds fit, the latest are shown, less those that have been scrolled away. */
static RoundRange rounds_in_view(TournamentPage *page, int32_t width) {
    const int32_t rounds = tournament_round(&page->event.tournament);
    const int32_t room = width - PLACE_WIDTH - MIN_NAME_WIDTH - FIGURE_WIDTH;
    const int32_t count = min32(rounds, max32(room / ROUND_WIDTH, 1));
    page->hides_rounds = count < rounds;
    page->rounds_scrolled = clamp32(page->rounds_scrolled, 0, rounds - count);
    return (RoundRange){rounds - page->rounds_scrolled - count + 1, count};
}

/* A game is its result, the opponent's line and the player's side, as in "+12b". */
static void draw_round(const TournamentPage *page, Rect *row, const Pairing *pairing,
                       int32_t entrant, RowStyles styles) {
    static const char signs[] = "-=+";
    const Style by_result[] = {styles.dim, styles.plain, styles.accent};
    char text[MOVE_TEXT_SIZE];
    if (pairing == NULL || pairing->state == PAIRING_BYE) {
        draw_figure(row, ROUND_WIDTH, pairing != NULL ? styles.accent : styles.dim,
                    pairing != NULL ? C_("result", "bye") : glyph(GLYPH_DOT));
        return;
    }
    const Side side = pairing_side_of(pairing, entrant);
    const int32_t half_points = pairing_half_points(pairing, side);
    const bool is_pending = pairing->state == PAIRING_PENDING;
    const char *letter = side == SIDE_BLACK ? C_("black", "b") : C_("white", "w");
    snprintf(text, sizeof text, "%c%hu%s", is_pending ? ' ' : signs[half_points],
             (uint16_t)page->positions[pairing->players[side_other(side)]],
             is_pending || pairing->state == PAIRING_PLAYED ? letter : "*");
    draw_figure(row, ROUND_WIDTH, is_pending ? styles.plain : by_result[half_points], text);
}

static void draw_crosstable_row(const TournamentPage *page, Rect row, RoundRange rounds,
                                const Standing *standing, bool selected) {
    const Tournament *tournament = &page->event.tournament;
    const RowStyles styles =
        begin_row(page, row, selected, standing != NULL && standing->entrant == page->own);
    Rect rest = rect_skip_columns(row, PLACE_WIDTH);
    rest.width = min32(rest.width - 1, MAX_NAME_WIDTH + rounds.count * ROUND_WIDTH + FIGURE_WIDTH);
    if (standing == NULL) {
        draw_figure(&rest, FIGURE_WIDTH - 1, styles.dim, C_("tournament", "Points"));
    } else {
        draw_figure(&rest, FIGURE_WIDTH - 1, styles.bright,
                    points_text(page->app, standing->half_points).text);
    }
    for (int32_t round = rounds.first + rounds.count - 1; round >= rounds.first; round--) {
        if (standing == NULL) {
            draw_figure(&rest, ROUND_WIDTH, styles.dim, number_text(round).text);
        } else {
            draw_round(page, &rest, tournament_pairing_of(tournament, standing->entrant, round),
                       standing->entrant, styles);
        }
    }
    if (standing == NULL) {
        canvas_text(rest.x, rest.y, rest.width, styles.dim, C_("tournament", "Player"));
        return;
    }
    draw_format(row.x + 1, row.y, PLACE_WIDTH - 1, styles.dim, "%3d",
                page->positions[standing->entrant]);
    draw_entrant(rest, &tournament->entrants[standing->entrant], styles.plain, styles.dim);
}

/* ---- The page ---- */

/* An `index` of -1 draws the headings. */
static void draw_row(TournamentPage *page, Rect row, int32_t index) {
    const bool selected = index == page->list.selected;
    if (page->tab == TAB_GAMES) {
        draw_pairing(page, row, index >= 0 ? page->list.items[index].id : -1, selected);
        return;
    }
    const Standing *standing = index >= 0 ? &page->standings[index] : NULL;
    if (page->tab == TAB_STANDINGS) {
        draw_standing(page, row, standing, selected);
    } else {
        draw_crosstable_row(page, row, rounds_in_view(page, row.width), standing, selected);
    }
}

static void draw_rows(TournamentPage *page, Rect area) {
    List *list = &page->list;
    const Rect rows = rect_skip_rows(area, 1);
    const int32_t end = list_place_rows(list, rows, list->count);
    if (list->count == 0) {
        draw_centred(rows, rect_middle_row(rows), ON_PAGE(COLOUR_DIM),
                     page->tab == TAB_GAMES ? _("No round has been played yet.")
                                            : _("Nobody yet."));
        return;
    }
    draw_row(page, rect_row(area, 0), -1);
    for (int32_t index = list->first; index < end; index++) {
        draw_row(page, list->items[index].place, index);
    }
}

static void describe_selection(const TournamentPage *page, Text *out) {
    if (page->list.count == 0 || tournament_round(&page->event.tournament) == 0) {
        return;
    }
    if (page->tab == TAB_STANDINGS) {
        text_add(out,
                 _("Brightwell's quotient breaks ties, by discs and by the opponents' points."));
    } else if (page->tab == TAB_CROSSTABLE) {
        text_add(out, _("+3b is a win against line 3, with Black. A game with * was not played."));
    } else if (page->event.tournament.pairings[list_id(&page->list)].state != PAIRING_PLAYED) {
        describe_pairing(page, list_id(&page->list), out);
    }
}

/* What the viewer must know comes before the explanation, if there is no room for both. */
static void draw_note(const TournamentPage *page, Rect area) {
    Text own = {0};
    Text explanation = {0};
    text_add(&own, page->outage.text);
    if (own.length == 0) {
        describe_own_part(page, &own);
    }
    describe_selection(page, &explanation);
    const int32_t own_rows = own.length > 0 ? paragraph_height(own.data, area.width) : 0;
    if (paragraph_height(text_string(&explanation), area.width) + own_rows <= area.height) {
        draw_paragraph(area, ON_PAGE(COLOUR_DIM), text_string(&explanation), true);
    }
    draw_paragraph(rect_skip_rows(area, max32(area.height - own_rows, 0)),
                   BOLD_ON_PAGE(page->outage.text[0] != '\0' ? COLOUR_WARNING : COLOUR_TEXT),
                   own.data, true);
    text_free(&own);
    text_free(&explanation);
}

static void draw_head(TournamentPage *page, Rect area) {
    const char *const labels[] = {tab_label(TAB_STANDINGS), tab_label(TAB_GAMES),
                                  tab_label(TAB_CROSSTABLE)};
    const Rect tabs = rect_row(area, area.height - 1);
    Text text = {0};
    draw_heading(area, area.y, page->event.tournament.title);
    describe_stage(page, &text);
    canvas_text(area.x, area.y + 1, area.width, BOLD_ON_PAGE(COLOUR_TEXT), text.data);
    draw_tabs(tabs, labels, TAB_COUNT, (int32_t)page->tab, page->tab_places);
    text_truncate(&text, 0);
    describe_format(page, &text);
    const int32_t taken = rect_right(page->tab_places[TAB_COUNT - 1]) - tabs.x + 1;
    if (taken + canvas_text_width(text.data) <= tabs.width) {
        draw_right_aligned(tabs, taken, ON_PAGE(COLOUR_DIM), text.data);
    }
    text_free(&text);
}

/* The height does not depend on the tab, so that the tabs stay where they are. */
bool tournament_draw(List *list, Rect area) {
    TournamentPage *page = list->context;
    const Tournament *tournament = &page->event.tournament;
    const bool is_roomy = area.height >= HEIGHT_FOR_NOTE;
    const int32_t head_rows = is_roomy ? HEAD_ROWS - 1 : HEAD_ROWS - 2;
    const int32_t note_rows = is_roomy ? NOTE_ROWS + 1 : 0;
    const int32_t rows_within_margins = area.height - head_rows - 1 - note_rows - MARGIN_ROWS;
    const int32_t wanted_rows = max32(max32(tournament->entrant_count, MIN_ROWS),
                                      min32(tournament->pairing_count, rows_within_margins));
    const int32_t crosstable_width =
        PLACE_WIDTH + name_width(page) + FIGURE_WIDTH + tournament_round(tournament) * ROUND_WIDTH;
    const Rect column = centre_column(area, clamp32(crosstable_width, WIDEST, WIDEST_CROSSTABLE));
    const Rect whole = rect_centred(
        column, (Size){column.width, min32(area.height, head_rows + 1 + wanted_rows + note_rows)});
    const Rect rest = rect_skip_rows(whole, head_rows);
    const Rect rows = rect_top(rest, rest.height - note_rows);
    draw_head(page, rect_top(whole, head_rows));
    draw_rows(page, rows);
    if (is_roomy && list->count >= rows.height) {
        draw_format(rows.x + 2, rect_bottom(rows), rows.width, ON_PAGE(COLOUR_DIM), "%d/%d",
                    list->selected + 1, list->count);
    }
    if (is_roomy) {
        draw_note(page, rect_skip_rows(rest, rows.height + 1));
    }
    return true;
}

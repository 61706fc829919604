/* From the top: the headline on a band, the figure, the reason and the record, and the offers. Each
 * part after the reason is there only if the rows allow. */
#include "app/result_card.h"

#include "term/big_text.h"

enum { MOST_OFFERS = 8, MARGIN = 2, TALL_BAND = 3, EDGE_ROWS = 1, WIDEST_OVER_BOARD = 34 };

typedef struct {
    ShownKey key;
    const char *text;
} Offer;

/* The rows of each part. One that is left out has none. */
typedef struct {
    int32_t band;
    int32_t figure;
    int32_t reason;
    int32_t record;
    int32_t offers;
    int32_t gap; /* before the record, and before the offers */
} Rows;

typedef struct {
    const ResultCard *card;
    const char *record;
    Offer offers[MOST_OFFERS];
    int32_t offer_count;
    int32_t scale; /* of the figure, or 0 for plain text */
    Rows rows;
} Plan;

static void gather_offers(const Screen *screen, Plan *plan) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->offer == NULL || !command_is_available(screen, command, NULL)) {
            continue;
        }
        const ShownKey key = command_key(screen, command);
        if (key.code != 0 && plan->offer_count < MOST_OFFERS) {
            plan->offers[plan->offer_count++] = (Offer){key, _(command->offer)};
        }
    }
}

static int32_t height_of(Rows rows) {
    const int32_t gaps = (rows.record > 0 ? rows.gap : 0) + (rows.offers > 0 ? rows.gap : 0);
    return rows.band + rows.figure + rows.reason + rows.record + rows.offers + gaps + EDGE_ROWS;
}

/* Gives a part its rows, if the card then still fits. */
static bool grow(Rows *rows, int32_t *part, int32_t wanted, int32_t most) {
    const int32_t before = *part;
    *part = wanted;
    if (height_of(*rows) > most) {
        *part = before;
    }
    return *part == wanted;
}

static void enlarge_figure(Plan *plan, int32_t width, int32_t most) {
    enum { LARGEST_FIGURE = 5 /* rows */ };
    const char *figure = plan->card->figure;
    for (int32_t height = 1; height <= LARGEST_FIGURE; height++) {
        const int32_t scale = big_text_scale(figure, (Size){width, height});
        if (scale > plan->scale &&
            grow(&plan->rows, &plan->rows.figure, big_text_size(figure, scale).height + 1, most)) {
            plan->scale = scale;
        }
    }
}

/* Parts are given their rows in the order in which they matter. */
static Plan plan_card(const Screen *screen, const ResultCard *card, Size room, bool compact) {
    const Text *standing = &screen->play->standing;
    const int32_t width = room.width - 2 * MARGIN;
    Plan plan = {.card = card, .record = standing->length > 0 ? standing->data : ""};
    Rows *rows = &plan.rows;
    *rows = (Rows){.band = 1, .figure = card->figure != NULL ? 1 : 0};
    grow(rows, &rows->reason, paragraph_height(card->reason, width), room.height);
    grow(rows, &rows->record, paragraph_height(plan.record, width), room.height);
    gather_offers(screen, &plan);
    grow(rows, &rows->offers, plan.offer_count, room.height);
    if (compact) {
        return plan;
    }
    if (card->figure != NULL) {
        enlarge_figure(&plan, width, room.height);
    }
    grow(rows, &rows->gap, 1, room.height);
    grow(rows, &rows->band, TALL_BAND, room.height);
    if (card->figure == NULL && rows->reason > 0) {
        grow(rows, &rows->figure, 1, room.height); /* as a gap */
    }
    return plan;
}

static Style band_style(Mood mood) {
    switch (mood) {
    case MOOD_WON:
        return CHOSEN_STYLE;
    case MOOD_DANGER:
        return (Style){INK_WHITE, INK_ALARM, TRAIT_BOLD};
    case MOOD_EVEN:
        return (Style){INK_ON_REACH, INK_REACH, TRAIT_BOLD};
    case MOOD_LOST:
        break;
    }
    return (Style){INK_WHITE, INK_MUTED, TRAIT_BOLD};
}

/* A win has sparks round it, which also tell it from a loss where there is no colour. */
void result_card_band(const ResultCard *card, Rect band) {
    enum { SPARK_PITCH = 6 };
    const Style style = band_style(card->mood);
    const int32_t middle = rect_middle_row(band);
    const Rect words = rect_centred(band, (Size){canvas_measure(card->headline) + 2, 1});
    canvas_fill(band, style, " ");
    for (int32_t y = band.y; card->mood == MOOD_WON && y < rect_bottom(band); y++) {
        const int32_t first = y == middle ? SPARK_PITCH / 2 : 1;
        for (int32_t in = first; 2 * in + SPARK_PITCH / 2 < band.width; in += SPARK_PITCH) {
            if (!rect_holds(words, band.x + in, y)) {
                canvas_text(band.x + in, y, 1, style, glyph(GLYPH_SPARK));
                canvas_text(rect_right(band) - 1 - in, y, 1, style, glyph(GLYPH_SPARK));
            }
        }
    }
    draw_centred(band, middle, style, card->headline);
}

static void draw_figure(const Plan *plan, Rect area) {
    const Style style =
        BOLD_ON_CARD(plan->card->mood == MOOD_WON ? INK_CARD_ACCENT : INK_CARD_TEXT);
    if (plan->scale > 0) {
        draw_big_text(area, plan->scale, style, plan->card->figure);
    } else if (plan->card->figure != NULL) {
        draw_centred(area, area.y, style, plan->card->figure);
    }
}

static void draw_offers(const Plan *plan, Rect area) {
    enum { KEY_WIDTH = 3 };
    for (int32_t i = 0; i < plan->rows.offers; i++) {
        const Offer *offer = &plan->offers[i];
        const Rect row = rect_row(area, i);
        const Rect text =
            rect_after(row, max32(KEY_WIDTH, canvas_measure(offer->key.name.text) + 1));
        canvas_text(row.x, row.y, row.width, BOLD_ON_CARD(INK_CARD_ACCENT), offer->key.name.text);
        canvas_text(text.x, row.y, text.width, ON_CARD(INK_CARD_TEXT), offer->text);
        canvas_button(row, offer->key.code);
    }
}

static void draw_plan(const Plan *plan, Rect area) {
    const Rows *rows = &plan->rows;
    canvas_paint(area, INK_CARD);
    if (!canvas_has_colour()) {
        draw_box(area, ON_PAGE(INK_TEXT));
    }
    result_card_band(plan->card, rect_top(area, rows->band));
    Rect rest = rect_inset(rect_below(area, rows->band), MARGIN, 0);
    draw_figure(plan, rect_top(rest, rows->figure));
    rest = rect_below(rest, rows->figure);
    draw_paragraph(rect_top(rest, rows->reason), ON_CARD(INK_CARD_TEXT), plan->card->reason, true);
    rest = rect_below(rest, rows->reason);
    if (rows->record > 0) {
        rest = rect_below(rest, rows->gap);
        draw_paragraph(rect_top(rest, rows->record), ON_CARD(INK_CARD_DIM), plan->record, true);
    }
    draw_offers(plan, rect_below(rest, rows->record + rows->gap));
}

Rect result_card_in_panel(const Screen *screen, const ResultCard *card, Rect panel) {
    const Plan plan = plan_card(screen, card, (Size){panel.width, panel.height}, false);
    draw_plan(&plan, rect_top(panel, height_of(plan.rows)));
    return rect_below(panel, height_of(plan.rows) + 1);
}

void result_card_over(const Screen *screen, const ResultCard *card, Rect area) {
    const Size room = {min32(area.width, WIDEST_OVER_BOARD), area.height * 2 / 3};
    const Plan plan = plan_card(screen, card, room, true);
    draw_plan(&plan, rect_centred(area, (Size){room.width, height_of(plan.rows)}));
}

/* From the top: the headline on a band, the figure, the reason and the record, and the offers. Each
 * part after the reason is there only if the rows allow. */
#include "app/result_card.h"

#include "term/big_text.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_OFFERS = 8,
    OFFER_TEXT = 128,
    RECORD_TEXT = 256,
    MARGIN = 2,
    KEY_WIDTH = 3,
    TALL_BAND = 3,
    EDGE_ROWS = 1,
    WIDEST_OVER_BOARD = 34
};

typedef struct {
    ShownKey key;
    char text[OFFER_TEXT];
} Offer;

typedef enum {
    PART_BAND,
    PART_FIGURE,
    PART_REASON,
    PART_RECORD,
    PART_OFFERS,
    PART_GAP, /* between each two of the reason, the record, the offers, and a band with no figure
               */
    PART_COUNT
} Part;

typedef struct {
    const ResultCard *card;
    char record[RECORD_TEXT];
    Offer offers[MOST_OFFERS];
    int32_t offer_count;
    int32_t scale; /* of the figure or the stars, or 0 for plain text */
    Size room;
    int32_t rows[PART_COUNT]; /* a part that is left out has none */
} Plan;

static int32_t text_width(const Plan *plan) {
    return plan->room.width - 2 * MARGIN;
}

/* Where an offer is too long for the card, its label on the key bar stands in. */
static void gather_offers(const Screen *screen, Plan *plan) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->offer == NULL || !command_is_available(screen, command, NULL)) {
            continue;
        }
        const ShownKey key = command_key(screen, command);
        if (key.code != 0 && plan->offer_count < MOST_OFFERS) {
            const bool fits = KEY_WIDTH + canvas_measure(_(command->offer)) <= text_width(plan);
            Offer *offer = &plan->offers[plan->offer_count++];
            offer->key = key;
            string_copy(offer->text, sizeof offer->text, _(fits ? command->offer : command->label));
            offer->text[0] = (char)toupper((unsigned char)offer->text[0]);
        }
    }
}

static int32_t gap_before(const Plan *plan, Part part) {
    const bool follows_figure = part == PART_REASON && plan->rows[PART_FIGURE] > 0;
    const bool is_text = part == PART_REASON || part == PART_RECORD || part == PART_OFFERS;
    return is_text && plan->rows[part] > 0 && !follows_figure ? plan->rows[PART_GAP] : 0;
}

static int32_t height_of(const Plan *plan) {
    int32_t height = EDGE_ROWS;
    for (Part part = PART_BAND; part < PART_GAP; part++) {
        height += gap_before(plan, part) + plan->rows[part];
    }
    return height;
}

/* Gives a part its rows, if the card then still fits. */
static bool grow(Plan *plan, Part part, int32_t rows) {
    const int32_t before = plan->rows[part];
    plan->rows[part] = rows;
    if (height_of(plan) > plan->room.height) {
        plan->rows[part] = before;
    }
    return plan->rows[part] == rows;
}

static void enlarge_figure(Plan *plan) {
    enum { LARGEST_FIGURE = 5 /* rows */ };
    const char *figure = plan->card->figure;
    for (int32_t height = 1; height <= LARGEST_FIGURE; height++) {
        const int32_t scale = big_text_scale(figure, (Size){text_width(plan), height});
        if (scale > plan->scale &&
            grow(plan, PART_FIGURE, big_text_size(figure, scale).height + 1)) {
            plan->scale = scale;
        }
    }
}

static void enlarge_stars(Plan *plan) {
    const int32_t rows =
        large_stars_rows(plan->card->stars, (Size){text_width(plan), plan->room.height});
    if (rows > 0 && grow(plan, PART_FIGURE, rows + 1)) {
        plan->scale = 1;
    }
}

/* A line for each sentence. One that is too long for that breaks at its colon, if it has one. */
static void break_into_lines(char *text, int32_t width) {
    const char *start = text;
    char *colon = NULL;
    for (char *at = text; *at != '\0'; at++) {
        if (at[0] == ':' && at[1] == ' ') {
            colon = at;
        }
        if (colon != NULL && at - start >= width) {
            colon[1] = '\n';
        }
        if (strchr(".!", at[0]) != NULL && at[1] == ' ') {
            at[1] = '\n';
            start = at + 2;
            colon = NULL;
        }
    }
}

/* Parts are given their rows in the order in which they matter. */
static Plan plan_card(const Screen *screen, const ResultCard *card, Size room, bool compact) {
    Plan plan = {.card = card, .room = room, .rows = {[PART_BAND] = 1}};
    string_copy(plan.record, sizeof plan.record, text_string(&screen->play->standing));
    break_into_lines(plan.record, text_width(&plan));
    gather_offers(screen, &plan);
    grow(&plan, PART_FIGURE, card->figure != NULL || card->stars.count > 0 ? 1 : 0);
    grow(&plan, PART_REASON, paragraph_height(card->reason, text_width(&plan)));
    grow(&plan, PART_RECORD, paragraph_height(plan.record, text_width(&plan)));
    grow(&plan, PART_OFFERS, plan.offer_count);
    if (compact) {
        return plan;
    }
    if (card->stars.count > 0) {
        enlarge_stars(&plan);
    } else if (card->figure != NULL) {
        enlarge_figure(&plan);
    }
    grow(&plan, PART_GAP, 1);
    grow(&plan, PART_BAND, TALL_BAND);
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

static void draw_card_stars(const Plan *plan, Rect area) {
    if (plan->scale > 0) {
        draw_large_stars(area, plan->card->stars, INK_CARD);
    } else if (area.height > 0) {
        draw_stars(area, plan->card->stars, ON_CARD(INK_CARD_ACCENT), INK_CARD_DIM);
    }
}

static void draw_figure(const Plan *plan, Rect area) {
    const Style style =
        BOLD_ON_CARD(plan->card->mood == MOOD_WON ? INK_CARD_ACCENT : INK_CARD_TEXT);
    if (plan->scale > 0) {
        draw_big_text(area, plan->scale, style, plan->card->figure);
    } else if (area.height > 0) {
        draw_centred(area, area.y, style, plan->card->figure);
    }
}

static void draw_offers(const Plan *plan, Rect area) {
    for (int32_t i = 0; i < area.height; i++) {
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
    Rect places[PART_GAP];
    Rect rest = rect_inset(area, MARGIN, 0);
    for (Part part = PART_BAND; part < PART_GAP; part++) {
        rest = rect_below(rest, gap_before(plan, part));
        places[part] = rect_top(rest, plan->rows[part]);
        rest = rect_below(rest, plan->rows[part]);
    }
    canvas_paint(area, INK_CARD);
    if (!canvas_has_colour()) {
        draw_box(area, ON_PAGE(INK_TEXT));
    }
    result_card_band(plan->card, rect_top(area, plan->rows[PART_BAND]));
    if (plan->card->stars.count > 0) {
        draw_card_stars(plan, places[PART_FIGURE]);
    } else {
        draw_figure(plan, places[PART_FIGURE]);
    }
    draw_paragraph(places[PART_REASON], ON_CARD(INK_CARD_TEXT), plan->card->reason, true);
    draw_paragraph(places[PART_RECORD], ON_CARD(INK_CARD_DIM), plan->record, true);
    draw_offers(plan, places[PART_OFFERS]);
}

Rect result_card_in_panel(const Screen *screen, const ResultCard *card, Rect panel) {
    const Plan plan = plan_card(screen, card, (Size){panel.width, panel.height}, false);
    draw_plan(&plan, rect_top(panel, height_of(&plan)));
    return rect_below(panel, height_of(&plan) + 1);
}

void result_card_over(const Screen *screen, const ResultCard *card, Rect area) {
    const Size room = {min32(area.width, WIDEST_OVER_BOARD), area.height * 2 / 3};
    const Plan plan = plan_card(screen, card, room, true);
    draw_plan(&plan, rect_centred(area, (Size){room.width, height_of(&plan)}));
}

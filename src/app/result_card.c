/* Draws the card that shows a game's result. From the top it has the headline on a band, the score,
 * the reason, the player's record, and the commands on offer. The later parts appear only if there
 * is room. */
#include "app/result_card.h"

#include "term/blocks.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_OFFERS = 8,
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
    PART_GAP, /* the height of each gap between the parts */
    PART_COUNT
} Part;

typedef struct {
    const ResultCard *card;
    char record[RECORD_TEXT];
    Offer offers[MAX_OFFERS];
    int32_t offer_count;
    int32_t key_width; /* of the offers' first column */
    int32_t scale;     /* of the figure or the stars, or 0 for plain text */
    Size room;
    int32_t rows[PART_COUNT]; /* a part that is left out has none */
} CardLayout;

static int32_t text_width(const CardLayout *layout) {
    return layout->room.width - 2 * MARGIN;
}

/* If an offer is too long for the card, the command's label from the key bar is used. */
static void add_offer(const Screen *screen, const Command *command, CardLayout *layout) {
    if (command->offer == NULL || !command_is_available(screen, command, NULL)) {
        return;
    }
    const ShownKey key = command_offered_key(screen, command);
    if (key.code != 0 && layout->offer_count < MAX_OFFERS) {
        layout->key_width = max32(layout->key_width, canvas_text_width(key.name.text) + 1);
        const bool fits =
            layout->key_width + canvas_text_width(_(command->offer)) <= text_width(layout);
        Offer *offer = &layout->offers[layout->offer_count++];
        offer->key = key;
        string_copy(offer->text, sizeof offer->text,
                    _(fits || command->label == NULL ? command->offer : command->label));
        offer->text[0] = (char)toupper((unsigned char)offer->text[0]);
    }
}

/* The default comes first. */
static void gather_offers(const Screen *screen, CardLayout *layout) {
    const Command *first = command_default(screen);
    layout->key_width = KEY_WIDTH;
    if (first != NULL) {
        add_offer(screen, first, layout);
    }
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command != first) {
            add_offer(screen, command, layout);
        }
    }
}

static int32_t gap_before(const CardLayout *layout, Part part) {
    const bool follows_figure = part == PART_REASON && layout->rows[PART_FIGURE] > 0;
    const bool is_text = part == PART_REASON || part == PART_RECORD || part == PART_OFFERS;
    return is_text && layout->rows[part] > 0 && !follows_figure ? layout->rows[PART_GAP] : 0;
}

static int32_t height_of(const CardLayout *layout) {
    int32_t height = EDGE_ROWS;
    for (Part part = PART_BAND; part < PART_GAP; part++) {
        height += gap_before(layout, part) + layout->rows[part];
    }
    return height;
}

/* Gives a part its rows, if the card then still fits. */
static bool grow(CardLayout *layout, Part part, int32_t rows) {
    const int32_t before = layout->rows[part];
    layout->rows[part] = rows;
    if (height_of(layout) > layout->room.height) {
        layout->rows[part] = before;
    }
    return layout->rows[part] == rows;
}

static void enlarge_figure(CardLayout *layout) {
    enum { LARGEST_FIGURE = 3 /* rows */ };
    const char *figure = layout->card->figure;
    for (int32_t height = 1; height <= LARGEST_FIGURE; height++) {
        const int32_t scale = big_text_scale(figure, (Size){text_width(layout), height});
        if (scale > layout->scale &&
            grow(layout, PART_FIGURE, big_text_size(figure, scale).height + 1)) {
            layout->scale = scale;
        }
    }
}

static void enlarge_stars(CardLayout *layout) {
    const int32_t rows =
        large_stars_rows(layout->card->stars, (Size){text_width(layout), layout->room.height});
    if (rows > 0 && grow(layout, PART_FIGURE, rows + 1)) {
        layout->scale = 1;
    }
}

/* Puts each sentence on its own line. A sentence that is too long also breaks at its colon. */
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

/* Gives rows to the parts in order of importance. */
static CardLayout lay_out_card(const Screen *screen, const ResultCard *card, Size room,
                               bool compact) {
    CardLayout layout = {.card = card, .room = room, .rows = {[PART_BAND] = 1}};
    string_copy(layout.record, sizeof layout.record, text_string(&screen->play->standing));
    break_into_lines(layout.record, text_width(&layout));
    gather_offers(screen, &layout);
    grow(&layout, PART_FIGURE, card->figure != NULL || card->stars.count > 0 ? 1 : 0);
    grow(&layout, PART_REASON, paragraph_height(card->reason, text_width(&layout)));
    grow(&layout, PART_RECORD, paragraph_height(layout.record, text_width(&layout)));
    grow(&layout, PART_OFFERS, min32(layout.offer_count, 1));
    grow(&layout, PART_OFFERS, layout.offer_count);
    if (compact) {
        return layout;
    }
    if (card->stars.count > 0) {
        enlarge_stars(&layout);
    } else if (card->figure != NULL) {
        enlarge_figure(&layout);
    }
    grow(&layout, PART_GAP, 1);
    grow(&layout, PART_BAND, TALL_BAND);
    return layout;
}

static Style band_style(Mood mood) {
    switch (mood) {
    case MOOD_WON:
        return SELECTED_STYLE;
    case MOOD_DANGER:
        return BOLD_ON_CARD(COLOUR_CARD_WARNING);
    case MOOD_EVEN:
    case MOOD_LOST:
        break;
    }
    return BOLD_ON_CARD(COLOUR_CARD_TEXT);
}

/* A win has a spark at each side, which also tells it from a loss on a terminal with no colour. */
void result_card_band(const ResultCard *card, Rect band) {
    enum { SPARK_COLUMNS = 3 };
    const Style style = band_style(card->mood);
    const int32_t middle = rect_middle_row(band);
    const Rect words =
        rect_centred(band, (Size){canvas_text_width(card->headline) + 2 * SPARK_COLUMNS, 1});
    canvas_fill(band, style, " ");
    if (card->mood == MOOD_WON && words.width <= band.width) {
        canvas_text(words.x, middle, 1, style, glyph(GLYPH_SPARK));
        canvas_text(rect_right(words) - 1, middle, 1, style, glyph(GLYPH_SPARK));
    }
    draw_centred(band, middle, style, card->headline);
}

static void draw_card_stars(const CardLayout *layout, Rect area) {
    if (layout->scale > 0) {
        draw_large_stars(area, layout->card->stars, COLOUR_CARD);
    } else if (area.height > 0) {
        draw_stars(area, layout->card->stars, ON_CARD(COLOUR_CARD_ACCENT), COLOUR_CARD_DIM);
    }
}

static void draw_figure(const CardLayout *layout, Rect area) {
    const Style style =
        BOLD_ON_CARD(layout->card->mood == MOOD_WON ? COLOUR_CARD_ACCENT : COLOUR_CARD_TEXT);
    if (layout->scale > 0) {
        draw_big_text(area, layout->scale, style, layout->card->figure);
    } else if (area.height > 0) {
        draw_centred(area, area.y, style, layout->card->figure);
    }
}

static void draw_offers(const CardLayout *layout, Rect area) {
    for (int32_t i = 0; i < area.height; i++) {
        const Offer *offer = &layout->offers[i];
        const Rect row = rect_row(area, i);
        const Rect text = rect_skip_columns(row, layout->key_width);
        canvas_text(row.x, row.y, row.width, BOLD_ON_CARD(COLOUR_CARD_ACCENT),
                    offer->key.name.text);
        canvas_text(text.x, row.y, text.width, ON_CARD(COLOUR_CARD_TEXT), offer->text);
        canvas_add_button(row, offer->key.code);
    }
}

static void draw_result_card(const CardLayout *layout, Rect area) {
    Rect places[PART_GAP];
    Rect rest = rect_inset(area, MARGIN, 0);
    for (Part part = PART_BAND; part < PART_GAP; part++) {
        rest = rect_skip_rows(rest, gap_before(layout, part));
        places[part] = rect_top(rest, layout->rows[part]);
        rest = rect_skip_rows(rest, layout->rows[part]);
    }
    canvas_paint(area, COLOUR_CARD);
    if (!canvas_shows_background(COLOUR_CARD)) {
        draw_box(area, ON_PAGE(COLOUR_TEXT));
    }
    const Rect band = rect_top(area, layout->rows[PART_BAND]);
    if (canvas_shows_background(COLOUR_CARD) || layout->card->mood == MOOD_WON) {
        result_card_band(layout->card, band);
    } else { /* a band of the page's colour would erase the top of the box */
        draw_centred(band, rect_middle_row(band), band_style(layout->card->mood),
                     layout->card->headline);
    }
    if (layout->card->stars.count > 0) {
        draw_card_stars(layout, places[PART_FIGURE]);
    } else {
        draw_figure(layout, places[PART_FIGURE]);
    }
    draw_paragraph(places[PART_REASON], ON_CARD(COLOUR_CARD_TEXT), layout->card->reason, true);
    draw_paragraph(places[PART_RECORD], ON_CARD(COLOUR_CARD_DIM), layout->record, true);
    draw_offers(layout, places[PART_OFFERS]);
}

Rect result_card_in_panel(const Screen *screen, const ResultCard *card, Rect panel) {
    const CardLayout layout = lay_out_card(screen, card, (Size){panel.width, panel.height}, false);
    draw_result_card(&layout, rect_top(panel, height_of(&layout)));
    return rect_skip_rows(panel, height_of(&layout) + 1);
}

void result_card_over(const Screen *screen, const ResultCard *card, Rect area) {
    const Size room = {min32(area.width, WIDEST_OVER_BOARD), area.height * 2 / 3};
    const CardLayout layout = lay_out_card(screen, card, room, true);
    draw_result_card(&layout, rect_centred(area, (Size){room.width, height_of(&layout)}));
}

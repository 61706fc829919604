/* From the top: the banner; the game to resume; a picture of each game, side by side, with its
 * other entries under it; the shell's own pages; and the selected item's note. The pictures are as
 * large as the window allows. A narrow one has all the other entries in one column. */
#include "front_view.h"

#include "app/descriptor.h"
#include "term/banner.h"

enum {
    PICTURE_GAP = 4,
    NARROW_GAP = 2,
    CAPTION_ROWS = 1,
    NOTE_ROWS = 2,
    LEAST_FOR_COLUMNS = 33, /* of a picture's width */
    LARGE_BANNER_ROWS = 5,
    ITEM_MARGINS = 4
};

typedef struct {
    Size picture;
    int32_t banner_rows;
    int32_t gap_rows;
    int32_t note_rows;
} Scale;

/* The first that fits is taken. */
static const Scale scales[] = {
    {{77, 20}, LARGE_BANNER_ROWS, 2, NOTE_ROWS},
    {{63, 16}, LARGE_BANNER_ROWS, 2, NOTE_ROWS},
    {{49, 12}, LARGE_BANNER_ROWS, 2, NOTE_ROWS},
    {{49, 12}, BANNER_ROWS, 1, NOTE_ROWS},
    {{35, 8}, BANNER_ROWS, 1, NOTE_ROWS},
    {{35, 8}, BANNER_ROWS, 1, 1},
    {{35, 6}, BANNER_ROWS, 1, 1},
    {{25, 6}, BANNER_ROWS, 1, 0},
    {{18, 6}, 1, 1, NOTE_ROWS},
    {{18, 6}, 1, 1, 0},
    {{18, 6}, 1, 0, 0},
};

/* Parts are stacked from the top of `whole`. The same walk measures, and then places for good. */
typedef struct {
    List *list;
    const FrontView *view;
    Scale scale;
    int32_t game_count;
    int32_t picture_gap;
    Rect whole;
    int32_t y;
} Stack;

static Rect take_rows(Stack *stack, int32_t rows) {
    const Rect part = {stack->whole.x, stack->y, stack->whole.width, rows};
    stack->y += rows;
    return part;
}

static Rect column_of(const Stack *stack, Rect rows, int32_t game) {
    rows.x += game * (stack->scale.picture.width + stack->picture_gap);
    rows.width = stack->scale.picture.width;
    return rows;
}

static void place_above(Stack *stack) {
    for (int32_t i = 0; i < stack->list->count; i++) {
        if (stack->view->items[i].spot == SPOT_ABOVE) {
            stack->list->items[i].place = take_rows(stack, 1);
            take_rows(stack, min32(stack->scale.gap_rows, 1));
        }
    }
}

/* Returns the rows that its entries take under its picture. */
static int32_t place_game(Stack *stack, int32_t game, Rect pictures) {
    int32_t under = 0;
    for (int32_t i = 0; i < stack->list->count; i++) {
        const Spot spot = stack->view->items[i].spot;
        Rect *place = &stack->list->items[i].place;
        if (stack->view->items[i].game != game) {
            continue;
        }
        if (spot == SPOT_PICTURE) {
            *place = column_of(stack, pictures, game);
        } else if (spot == SPOT_UNDER_PICTURE && stack->scale.picture.width >= LEAST_FOR_COLUMNS) {
            *place = column_of(stack, rect_row(pictures, pictures.height + under++), game);
        } else if (spot == SPOT_UNDER_PICTURE) {
            *place = take_rows(stack, 1);
        }
    }
    return under;
}

static void place_games(Stack *stack) {
    const Rect pictures = take_rows(stack, stack->scale.picture.height + CAPTION_ROWS);
    int32_t deepest = 0;
    for (int32_t game = 0; game < stack->game_count; game++) {
        deepest = max32(deepest, place_game(stack, game, pictures));
    }
    take_rows(stack, deepest);
}

/* From the left, in as many rows as they need. */
static void place_below(Stack *stack) {
    Rect rest = {0};
    for (int32_t i = 0; i < stack->list->count; i++) {
        Item *item = &stack->list->items[i];
        const int32_t width = canvas_measure(item->label) + ITEM_MARGINS;
        if (stack->view->items[i].spot != SPOT_BELOW) {
            continue;
        }
        if (width > rest.width) {
            rest = take_rows(stack, 1);
        }
        item->place = (Rect){rest.x, rest.y, width, 1};
        rest = rect_after(rest, width);
    }
}

static int32_t footer_rows(const Stack *stack) {
    const char *footer = stack->list->footer;
    return footer != NULL ? min32(paragraph_height(footer, stack->whole.width), NOTE_ROWS) : 0;
}

/* Returns the rows that it all takes. */
static int32_t place_all(Stack *stack) {
    const Scale *scale = &stack->scale;
    stack->y = stack->whole.y;
    take_rows(stack, scale->banner_rows + scale->gap_rows);
    place_above(stack);
    place_games(stack);
    take_rows(stack, scale->gap_rows);
    place_below(stack);
    take_rows(stack, max32(scale->gap_rows - 1, 0) + scale->note_rows + footer_rows(stack));
    return stack->y - stack->whole.y;
}

static bool try_scale(Stack *stack, Scale scale, Rect area) {
    stack->scale = scale;
    stack->picture_gap = scale.picture.width >= LEAST_FOR_COLUMNS ? PICTURE_GAP : NARROW_GAP;
    const int32_t width =
        stack->game_count * (scale.picture.width + stack->picture_gap) - stack->picture_gap;
    stack->whole = (Rect){.width = width};
    const Size size = {width, place_all(stack)};
    if (size.width > area.width || size.height > area.height) {
        return false;
    }
    stack->whole = rect_centred(area, size);
    place_all(stack);
    return true;
}

static void draw_picture(const Game *game, const Item *item, bool selected) {
    const Rect picture = rect_top(item->place, item->place.height - CAPTION_ROWS);
    const Rect caption = rect_below(item->place, picture.height);
    const Style style = selected ? CHOSEN_STYLE : BOLD_ON_CARD(INK_CARD_TEXT);
    const bool label_fits = canvas_measure(item->label) + ITEM_MARGINS / 2 <= caption.width;
    if (game->primer->cover != NULL) {
        game->primer->draw(picture, game->primer->cover);
    } else {
        draw_paragraph(picture, ON_PAGE(INK_DIM), item->note, true);
    }
    canvas_fill(caption, style, " ");
    canvas_text(caption.x, caption.y, 1, style, selected ? glyph(GLYPH_POINT_RIGHT) : " ");
    const Rect words = rect_inset(rect_after(caption, 1), 1, 0);
    const int32_t used = canvas_text(words.x, words.y, words.width + 1, style,
                                     label_fits ? item->label : game->type->title);
    if (used + 1 + canvas_measure(item->aside) <= words.width) {
        draw_at_right(words, used,
                      selected ? (Style){INK_BLACK, INK_CHOSEN, 0} : ON_CARD(INK_CARD_ACCENT),
                      item->aside);
    }
}

static void draw_notes(const Stack *stack) {
    const List *list = stack->list;
    const char *note = list->items[list->selected].note;
    const Rect footer = rect_below(stack->whole, stack->whole.height - footer_rows(stack));
    const Rect notes = {footer.x, footer.y - stack->scale.note_rows, footer.width,
                        stack->scale.note_rows};
    if (note != NULL) {
        const int32_t spare = max32(notes.height - paragraph_height(note, notes.width), 0);
        draw_paragraph(rect_below(notes, spare), ON_PAGE(INK_DIM), note, true);
    }
    if (list->footer != NULL) {
        draw_paragraph(footer, BOLD_ON_PAGE(INK_TEXT), list->footer, true);
    }
}

bool front_view_draw(const FrontView *view, List *list, Rect area) {
    Stack stack = {.list = list, .view = view};
    while (stack.view->games[stack.game_count] != NULL) {
        stack.game_count++;
    }
    size_t tried = 0;
    while (tried < COUNT_OF(scales) && !try_scale(&stack, scales[tried], area)) {
        tried++;
    }
    if (tried == COUNT_OF(scales)) {
        return false;
    }
    list->is_spread = true;
    draw_banner(rect_top(stack.whole, stack.scale.banner_rows));
    for (int32_t i = 0; i < list->count; i++) {
        if (stack.view->items[i].spot == SPOT_PICTURE) {
            draw_picture(stack.view->games[stack.view->items[i].game], &list->items[i],
                         i == list->selected);
        } else {
            list_draw_item(list, i);
        }
    }
    draw_notes(&stack);
    return true;
}

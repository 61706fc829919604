/* From the top: the title; the board, with a card beside it that has the stars and says what to do;
 * the sum, as large as fits; and the number line. A narrow window has the stars in the title's row,
 * and the words at the foot. */
#include "sums_view.h"

#include "app/result_card.h"
#include "plusminus/play/presets.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/deal.h"
#include "sums_words.h"
#include "term/big_text.h"
#include "term/say.h"

enum {
    WIDTH_FOR_CARD = 64,
    HEIGHT_FOR_LINE = 16,
    TITLE_ROWS = 1,
    LEAST_CARD_ROWS = 9,
    LEAST_BOARD_ROWS = 6,
    MOST_BOARD_ROWS = 24,
    COLUMNS_A_BOARD_ROW = 3,
    MESSAGE_ROWS = 3,
    MOST_SUM_ROWS = 10,
    WIDEST = 120,
    GAP = 2
};

typedef struct {
    Rect title;
    Rect body; /* all that is under it */
    Rect board;
    Rect card; /* with no room for it, it has no width */
    Rect sum;
    int32_t scale; /* of the sum, or 0 for plain text */
    Rect line;     /* with no room for it, it has no height */
    Rect message;
} SumsLayout;

/* The longest sum decides, so that the size holds through a game. */
static int32_t scale_of_sum(const PlusSetup *setup, Size room) {
    return big_text_scale(setup->sums < 10 ? "0 + 0 = 00" : "00 + 0 = 00", room);
}

static SumsLayout plan(Rect area, const PlusSetup *setup) {
    const Rect column = centre_column(area, WIDEST);
    const bool has_card = area.width >= WIDTH_FOR_CARD && area.height >= HEIGHT_FOR_LINE;
    const int32_t line_rows = area.height >= HEIGHT_FOR_LINE ? HOP_ROWS : 0;
    const int32_t gap_rows = min32(line_rows, 1);
    const int32_t fixed_rows = TITLE_ROWS + gap_rows + line_rows + (has_card ? 0 : MESSAGE_ROWS);
    /* The board and the sum share the rest. */
    const int32_t shared = area.height - fixed_rows;
    const int32_t beyond_board = shared - (has_card ? LEAST_CARD_ROWS : LEAST_BOARD_ROWS);
    const Size sum_room = {column.width, min32(beyond_board, min32(shared / 3, MOST_SUM_ROWS))};
    SumsLayout layout = {.scale = scale_of_sum(setup, sum_room)};
    const int32_t sum_rows = layout.scale > 0 ? big_text_size("0", layout.scale).height : 1;
    const int32_t board_rows = min32(shared - sum_rows, MOST_BOARD_ROWS);

    Rect rest = rect_centred(column, (Size){column.width, fixed_rows + board_rows + sum_rows});
    layout.title = rect_top(rest, TITLE_ROWS);
    layout.body = rect_below(rest, TITLE_ROWS);
    layout.board = rect_top(layout.body, board_rows);
    rest = rect_below(layout.body, board_rows + gap_rows);
    layout.sum = rect_top(rest, sum_rows);
    layout.line = rect_top(rect_below(rest, sum_rows), line_rows);
    layout.message = rect_below(rest, sum_rows + line_rows);
    if (has_card) {
        const int32_t board_width = min32(board_rows * COLUMNS_A_BOARD_ROW, column.width / 2);
        layout.card = rect_after(layout.board, board_width + GAP);
        layout.board.width = board_width;
    }
    return layout;
}

static Ink ink_of_sum(const Sums *sums) {
    if (sums->hop.kind == HOP_TOO_FAR) {
        return INK_WARNING;
    }
    return sums->hop.kind == HOP_DONE ? INK_RAINBOW : INK_ACCENT;
}

static void draw_sum(const Screen *screen, const SumsLayout *layout) {
    const Ink ink = ink_of_sum(sums_of(screen));
    Text sum = {0};
    sums_format(sums_of(screen), sums_game(screen), &sum);
    if (layout->scale > 0) {
        draw_big_text(layout->sum, layout->scale, ON_PAGE(ink), sum.data);
    } else {
        draw_centred(layout->sum, layout->sum.y, BOLD_ON_PAGE(INK_ACCENT), sum.data);
    }
    text_free(&sum);
}

static Stars stars_of(const PlusMinus *game) {
    return (Stars){game->points, game->target};
}

/* Large stars stand in two rows. A slip is no alarm, so its words look like any others. */
static void draw_prompt_card(const Screen *screen, Rect area, const char *words) {
    const Stars stars = stars_of(sums_game(screen));
    const Stars first_half = {stars.earned, stars.count / 2};
    const Stars second_half = {stars.earned - first_half.count, first_half.count};
    const Rect within = draw_card(area, INK_CARD);
    const int32_t rows =
        large_stars_rows(first_half, (Size){within.width, (within.height - 1 - MESSAGE_ROWS) / 2});
    const int32_t gap = within.height > 2 * rows + 1 + MESSAGE_ROWS ? 1 : 0;
    const int32_t star_rows = rows > 0 ? 2 * rows + gap : 1;
    const Rect all = rect_centred(within, (Size){within.width, star_rows + 1 + MESSAGE_ROWS});
    if (rows > 0) {
        draw_large_stars(rect_top(all, rows), first_half, INK_CARD);
        draw_large_stars(rect_top(rect_below(all, rows + gap), rows), second_half, INK_CARD);
    } else {
        draw_stars(rect_top(all, 1), stars, ON_CARD(INK_CARD_ACCENT), INK_CARD_DIM);
    }
    const Rect below = rect_below(within, all.y - within.y + star_rows + 1);
    draw_paragraph(rect_inset(below, 1, 0), BOLD_ON_CARD(INK_CARD_TEXT), words, true);
}

static void draw_words(const Screen *screen, const SumsLayout *layout) {
    const PlusMinus *game = sums_game(screen);
    Text words = {0};
    if (screen->message.length > 0) {
        text_add(&words, screen->message.data);
    } else {
        sums_describe(sums_of(screen), game, &words);
    }
    const ResultCard card = {.mood = MOOD_WON,
                             .headline = _("Well done!"),
                             .reason = words.data,
                             .stars = stars_of(game)};
    if (game->ending != END_NONE && layout->card.width > 0) {
        result_card_in_panel(screen, &card, layout->card);
    } else if (game->ending != END_NONE) {
        result_card_over(screen, &card, layout->body);
    } else if (layout->card.width > 0) {
        draw_prompt_card(screen, layout->card, words.data);
    } else {
        draw_paragraph(layout->message, ON_PAGE(INK_TEXT), words.data, true);
    }
    text_free(&words);
}

static void draw_head(const PlusMinus *game, const SumsLayout *layout) {
    Text name = {0};
    if (layout->card.width > 0) {
        plus_name_setup(&game->setup, &name);
        draw_title(layout->title, PLUS_TITLE, name.data, "");
    } else {
        draw_stars(layout->title, stars_of(game), ON_PAGE(INK_ACCENT), INK_DIM);
    }
    text_free(&name);
}

void sums_draw(Screen *screen, Rect area) {
    Sums *sums = sums_of(screen);
    const PlusMinus *game = sums_game(screen);
    const SumsLayout layout = plan(area, &game->setup);
    const int32_t side = game->setup.size;
    sums->tiling = tiling_fit(layout.board, (Rect){0, 0, side, side});
    draw_head(game, &layout);
    grid_draw(&(Grid){.game = game, .hint = sums->chosen, .noticed = NO_CELL, .path = ""},
              &sums->tiling);
    draw_sum(screen, &layout);
    if (layout.line.height > 0) {
        hop_draw(&sums->hop, game->setup.sums, layout.line);
    }
    draw_words(screen, &layout);
}

/* The board is said when there is a number to choose from it, and the line when it shows a hop. */
void sums_say(Screen *screen) {
    const Sums *sums = sums_of(screen);
    const PlusMinus *game = sums_game(screen);
    const bool is_choosing = sums->chosen == NOT_CHOSEN && game->ending == END_NONE;
    const bool with_pictures = !app_is_read_aloud(screen->app);
    Text text = {0};
    if (game->round == 1 && sums->hop.kind == HOP_NONE && is_choosing) {
        plus_name_setup(&game->setup, &text);
        text_char(&text, '\n');
    }
    if (sums->hop.kind == HOP_DONE) {
        sums_format(sums, game, &text);
        text_char(&text, '\n');
    }
    if (with_pictures && sums->hop.kind != HOP_NONE) {
        hop_write(&sums->hop, game->setup.sums, &text);
    }
    if (is_choosing && sums->hop.kind != HOP_TOO_FAR && with_pictures) {
        plus_write_screen(game, &text);
    } else if (is_choosing && sums->hop.kind != HOP_TOO_FAR) {
        text_sentence(&text, _("Sum %d of %d."), game->round, game->target);
    }
    sums_describe(sums, game, &text);
    if (is_choosing) {
        text_sentence(&text, _("Next to you:"));
        plus_list_neighbours(game, false, &text);
    }
    say_line(&text);
    text_free(&text);
}

/* The screen for first sums, the game for a child. Each step takes two answers: the child chooses a
 * number, and then types the result. Only a right result moves the game on. A wrong one is
 * explained on a number line, and is not recorded. Digits here are never directions. */
#include "plusminus/play/screens.h"

#include "plusminus/play/words.h"
#include "table/race.h"
#include "term/blocks.h"
#include "term/output.h"
#include "view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOT_CHOSEN STEP_COUNT

enum { ANSWER_DIGITS = 2, SUMS_MIN_WIDTH = 26, SUMS_MIN_HEIGHT = 11 };

typedef enum {
    SUM_OPEN,         /* there is no answer yet, so the line shows only the child's value */
    SUM_SOLVED,       /* the step has just been taken */
    SUM_OUT_OF_RANGE, /* the chosen number would leave the range */
    SUM_HINTED,       /* the child asked for a hint, so the line counts the sum out in ones */
    SUM_MISSED,       /* a wrong answer in a race, where counting it out would be a hint */
    SUM_WRONG         /* the line counts the sum out, and marks the wrong answer */
} SumStatus;

/* What the number line shows: one sum, as an arc from the child's value to the result. */
typedef struct {
    SumStatus status;
    Sum sum;
    int32_t guess; /* the wrong answer, for SUM_MISSED and SUM_WRONG */
} SumLine;

typedef struct {
    Step chosen;                    /* or NOT_CHOSEN */
    char answer[ANSWER_DIGITS + 1]; /* the digits typed so far */
    SumLine line;
    Tiling tiling; /* as last drawn */
} SumsScreen;

static SumsScreen *state_of(const Screen *screen) {
    return screen->state;
}

static const PlusMinus *game_of(const Screen *screen) {
    return screen->play->session.state;
}

static void describe_out_of_range(const Sum *sum, int32_t top, Text *out) {
    if (sum->sign == OPERATOR_PLUS) {
        text_sentence(out, _("%d + %d hops past %d, the end of the line."), sum->value, sum->number,
                      top);
    } else {
        text_sentence(out, _("You have only %d, so you cannot take away %d."), sum->value,
                      sum->number);
    }
    text_sentence(out, _("Choose a smaller number."));
}

static void describe_counting(const Sum *sum, Text *out) {
    text_sentence(out,
                  sum->sign == OPERATOR_PLUS
                      ? _("Start at %d and count %d on. Where do you land?")
                      : _("Start at %d and count %d back. Where do you land?"),
                  sum->value, sum->number);
}

static void describe_wrong_answer(const SumLine *line, int32_t top, Text *out) {
    const Sum *sum = &line->sum;
    if (line->guess > top) {
        text_sentence(out, _("Not %d: the line ends at %d."), line->guess, top);
    } else if (sum->sign == OPERATOR_PLUS && line->guess <= sum->value) {
        text_sentence(out, _("Not %d: adding makes more than %d."), line->guess, sum->value);
    } else if (sum->sign == OPERATOR_MINUS && line->guess >= sum->value) {
        text_sentence(out, _("Not %d: taking away leaves less than %d."), line->guess, sum->value);
    } else {
        text_sentence(out, _("Not %d: that is %d %c %d."), line->guess, sum->value,
                      operator_symbol(sum->sign), abs(line->guess - sum->value));
    }
    describe_counting(sum, out);
}

static void describe_choice(const PlusMinus *game, Text *out) {
    text_sentence(out,
                  game->sign == OPERATOR_PLUS ? _("You have %d. Choose a number to add.")
                                              : _("You have %d. Choose a number to take away."),
                  game->value);
}

/* Says what has just happened and what to do now, in words that a child can follow. */
static void describe_state(const SumsScreen *sums, const PlusMinus *game, Text *out) {
    const SumLine *line = &sums->line;
    if (game->ending != END_NONE) {
        text_sentence(out, _("You got %d sums right."), game->points);
    } else if (line->status == SUM_OUT_OF_RANGE) {
        describe_out_of_range(&line->sum, game->setup.sums, out);
    } else if (line->status == SUM_WRONG) {
        describe_wrong_answer(line, game->setup.sums, out);
    } else if (line->status == SUM_MISSED) {
        text_sentence(out, _("Not %d. Try again."), line->guess);
    } else if (line->status == SUM_HINTED) {
        describe_counting(&line->sum, out);
    } else if (sums->chosen != NOT_CHOSEN) {
        text_sentence(out, _("How much is %d %c %d? Type it, and press Enter."), line->sum.value,
                      operator_symbol(line->sum.sign), line->sum.number);
    } else if (line->status == SUM_SOLVED) {
        text_sentence(out, _("Right!"));
        describe_choice(game, out);
    } else {
        describe_choice(game, out);
    }
}

/* Adds the present sum, with as much of its answer as has been typed. */
static void format_sum(const SumsScreen *sums, const PlusMinus *game, Text *out) {
    const Sum sum = sums->line.sum;
    if (sums->line.status == SUM_SOLVED) {
        sum_format(&game->setup, sum, out);
    } else if (sums->line.status == SUM_OUT_OF_RANGE) {
        text_printf(out, "%d %c %d", sum.value, operator_symbol(sum.sign), sum.number);
    } else if (sums->chosen == NOT_CHOSEN) {
        text_printf(out, "%d %c ?", game->value, operator_symbol(game->sign));
    } else {
        text_printf(out, "%d %c %d = %s", sum.value, operator_symbol(sum.sign), sum.number,
                    sums->answer[0] != '\0' ? sums->answer : "?");
    }
}

enum { ROW_LABEL, ROW_ARCS, ROW_LINE, ROW_NUMBERS, LINE_ROWS };
enum {
    MAX_LINE_WIDTH = 160,
    WRITTEN_WIDTH = 72,
    NUMBER_TEXT = 16,
    PITCH_FOR_ALL_LABELS = 3,
    LABEL_INTERVAL = 5
};

typedef struct {
    char symbol[8];
    Colour fg;
} Symbol;

/* The number line as rows of symbols, which the full screen draws and line mode prints. */
typedef struct {
    Symbol symbols[LINE_ROWS][MAX_LINE_WIDTH];
    int32_t width;
    int32_t zero;  /* the column of 0 */
    int32_t pitch; /* the columns from one number to the next */
    int32_t top;
    bool is_ascii;
} Diagram;

static int32_t column_of(const Diagram *diagram, int32_t value) {
    return clamp32(diagram->zero + value * diagram->pitch, 0, diagram->width - 1);
}

static void put_symbol(Diagram *diagram, int32_t row, int32_t column, Colour fg,
                       const char *symbol) {
    if (column >= 0 && column < diagram->width) {
        Symbol *target = &diagram->symbols[row][column];
        string_copy(target->symbol, sizeof target->symbol, symbol);
        target->fg = fg;
    }
}

static void put_glyph(Diagram *diagram, int32_t row, int32_t column, Colour fg, Glyph which) {
    put_symbol(diagram, row, column, fg,
               diagram->is_ascii ? font_glyph(FONT_ASCII, which) : glyph(which));
}

static void put_text(Diagram *diagram, int32_t row, int32_t column, Colour fg, const char *text) {
    for (int32_t i = 0; text[i] != '\0'; i++) {
        put_symbol(diagram, row, column + i, fg, (const char[]){text[i], '\0'});
    }
}

static void put_value(Diagram *diagram, int32_t row, int32_t column, Colour fg, int32_t value) {
    char text[NUMBER_TEXT];
    snprintf(text, sizeof text, "%d", value);
    put_text(diagram, row, column, fg, text);
}

static void put_axis(Diagram *diagram) {
    for (int32_t column = diagram->zero; column < column_of(diagram, diagram->top); column++) {
        put_glyph(diagram, ROW_LINE, column, COLOUR_DIM, GLYPH_HLINE);
    }
    for (int32_t value = 0; value <= diagram->top; value++) {
        put_glyph(diagram, ROW_LINE, column_of(diagram, value), COLOUR_DIM, GLYPH_TEE_DOWN);
        if (diagram->pitch >= PITCH_FOR_ALL_LABELS || value % LABEL_INTERVAL == 0) {
            put_value(diagram, ROW_NUMBERS, column_of(diagram, value), COLOUR_TEXT, value);
        }
    }
}

static void put_arc(Diagram *diagram, const Sum *sum, Colour fg) {
    const int32_t left = column_of(diagram, min32(sum->value, sum->result));
    const int32_t right = column_of(diagram, max32(sum->value, sum->result));
    for (int32_t column = left; column < right; column++) {
        put_glyph(diagram, ROW_ARCS, column, fg, GLYPH_HLINE);
    }
    put_glyph(diagram, ROW_ARCS, left, fg, GLYPH_TOP_LEFT);
    put_glyph(diagram, ROW_ARCS, right, fg, GLYPH_TOP_RIGHT);
}

static void put_labelled_arc(Diagram *diagram, const Sum *sum, Colour fg) {
    char label[NUMBER_TEXT];
    snprintf(label, sizeof label, "%c%d", operator_symbol(sum->sign), sum->number);
    put_arc(diagram, sum, fg);
    put_text(diagram, ROW_LABEL,
             (column_of(diagram, sum->value) + column_of(diagram, sum->result) - 1) / 2, fg, label);
}

/* Numbers each unit of the arc. Where those numbers would run together, only the last is shown. */
static void put_counted_arc(Diagram *diagram, const Sum *sum) {
    const int32_t way = sum->sign == OPERATOR_PLUS ? 1 : -1;
    put_arc(diagram, sum, COLOUR_ACCENT);
    for (int32_t count = 1; count <= sum->number; count++) {
        const int32_t landing = column_of(diagram, sum->value + way * count);
        if (diagram->pitch > 1 || count == sum->number) {
            put_value(diagram, ROW_LABEL, landing - way * (diagram->pitch / 2), COLOUR_ACCENT,
                      count);
        }
        if (count < sum->number) {
            put_glyph(diagram, ROW_ARCS, landing, COLOUR_ACCENT, GLYPH_TEE_DOWN);
        }
    }
}

static void put_sum(Diagram *diagram, const SumLine *line) {
    const Sum *sum = &line->sum;
    const int32_t start = column_of(diagram, sum->value);
    const int32_t end = column_of(diagram, sum->result);
    put_glyph(diagram, ROW_LINE, start, COLOUR_ACCENT,
              line->status == SUM_SOLVED ? GLYPH_RING : GLYPH_DISC);
    if (line->status == SUM_SOLVED) {
        put_labelled_arc(diagram, sum, COLOUR_ACCENT);
        put_glyph(diagram, ROW_LINE, end, COLOUR_ACCENT, GLYPH_DISC);
    } else if (line->status == SUM_OUT_OF_RANGE) {
        put_labelled_arc(diagram, sum, COLOUR_WARNING);
        put_symbol(diagram, ROW_LINE, end, COLOUR_WARNING, "x");
    } else if (line->status == SUM_HINTED || line->status == SUM_WRONG) {
        put_counted_arc(diagram, sum);
        put_glyph(diagram, ROW_LINE, end, COLOUR_ACCENT, GLYPH_TRIANGLE_DOWN);
    }
    if (line->status >= SUM_MISSED && line->guess <= diagram->top && line->guess != sum->value) {
        put_symbol(diagram, ROW_LINE, column_of(diagram, line->guess), COLOUR_WARNING, "x");
    }
}

/* One unit is left free at each end, for a sum that leaves the range. The caller frees the
 * diagram. */
static Diagram *make_diagram(const SumLine *line, int32_t top, int32_t width, bool is_ascii) {
    Diagram *diagram = allocate(1, sizeof *diagram);
    diagram->width = min32(width, MAX_LINE_WIDTH);
    diagram->top = top;
    diagram->is_ascii = is_ascii;
    diagram->pitch = max32((diagram->width - 1) / (top + 2), 1);
    diagram->zero = (diagram->width - top * diagram->pitch) / 2;
    put_axis(diagram);
    put_sum(diagram, line);
    return diagram;
}

static void draw_number_line(const SumLine *line, int32_t top, Rect area) {
    Diagram *diagram = make_diagram(line, top, area.width, false);
    area = rect_centred(area, (Size){diagram->width, LINE_ROWS});
    for (int32_t row = 0; row < LINE_ROWS; row++) {
        for (int32_t column = 0; column < diagram->width; column++) {
            const Symbol *target = &diagram->symbols[row][column];
            canvas_text(area.x + column, area.y + row, 1, ON_PAGE(target->fg), target->symbol);
        }
    }
    free(diagram);
}

static void write_number_line(const SumLine *line, int32_t top, Text *out) {
    Diagram *diagram = make_diagram(line, top, WRITTEN_WIDTH, true);
    const bool has_arc = line->status != SUM_OPEN && line->status != SUM_MISSED;
    for (int32_t row = has_arc ? ROW_LABEL : ROW_LINE; row < LINE_ROWS; row++) {
        int32_t written = 0;
        for (int32_t column = 0; column < diagram->width; column++) {
            const char *symbol = diagram->symbols[row][column].symbol;
            if (symbol[0] != '\0') {
                text_printf(out, "%*s%s", column - written, "", symbol);
                written = column + 1;
            }
        }
        text_char(out, '\n');
    }
    free(diagram);
}

enum {
    WIDTH_FOR_CARD = 64,
    HEIGHT_FOR_LINE = 16,
    TITLE_ROWS = 1,
    MIN_CARD_ROWS = 9,
    MIN_BOARD_ROWS = 6,
    MAX_BOARD_ROWS = 24,
    COLUMNS_PER_BOARD_ROW = 3,
    MESSAGE_ROWS = 3,
    MAX_SUM_ROWS = 10,
    MAX_WIDTH = 120,
    GAP = 2
};

/* From the top: the title; the board, beside a card with the stars and the instructions; the sum,
 * as large as fits; and the number line. A narrow window has the stars in the title's row, and the
 * instructions at the foot. */
typedef struct {
    Rect title;
    Rect body; /* everything below the title */
    Rect board;
    Rect card; /* its width is 0 if there is no room for it */
    Rect sum;
    int32_t scale; /* the scale of the sum's digits, or 0 for plain text */
    Rect line;     /* its height is 0 if there is no room for it */
    Rect message;
} SumsLayout;

/* The scale is chosen for the longest sum, so that it stays the same throughout a game. */
static int32_t scale_of_sum(const PlusSetup *setup, Size room) {
    return big_text_scale(setup->sums < 10 ? "0 + 0 = 00" : "00 + 0 = 00", room);
}

static SumsLayout plan_layout(Rect area, const PlusSetup *setup) {
    const Rect column = centre_column(area, MAX_WIDTH);
    const bool has_card = area.width >= WIDTH_FOR_CARD && area.height >= HEIGHT_FOR_LINE;
    const int32_t line_rows = area.height >= HEIGHT_FOR_LINE ? LINE_ROWS : 0;
    const int32_t gap_rows = min32(line_rows, 1);
    const int32_t fixed_rows = TITLE_ROWS + gap_rows + line_rows + (has_card ? 0 : MESSAGE_ROWS);
    /* The board and the sum share the rest. */
    const int32_t shared = area.height - fixed_rows;
    const int32_t beyond_board = shared - (has_card ? MIN_CARD_ROWS : MIN_BOARD_ROWS);
    const Size sum_room = {column.width, min32(beyond_board, min32(shared / 3, MAX_SUM_ROWS))};
    SumsLayout layout = {.scale = scale_of_sum(setup, sum_room)};
    const int32_t sum_rows = layout.scale > 0 ? big_text_size("0", layout.scale).height : 1;
    const int32_t board_rows = min32(shared - sum_rows, MAX_BOARD_ROWS);

    Rect rest = rect_centred(column, (Size){column.width, fixed_rows + board_rows + sum_rows});
    layout.title = rect_top(rest, TITLE_ROWS);
    layout.body = rect_skip_rows(rest, TITLE_ROWS);
    layout.board = rect_top(layout.body, board_rows);
    rest = rect_skip_rows(layout.body, board_rows + gap_rows);
    layout.sum = rect_top(rest, sum_rows);
    layout.line = rect_top(rect_skip_rows(rest, sum_rows), line_rows);
    layout.message = rect_skip_rows(rest, sum_rows + line_rows);
    if (has_card) {
        const int32_t board_width = min32(board_rows * COLUMNS_PER_BOARD_ROW, column.width / 2);
        layout.card = rect_skip_columns(layout.board, board_width + GAP);
        layout.board.width = board_width;
    }
    return layout;
}

static Colour colour_of_sum(const SumsScreen *sums) {
    if (sums->line.status == SUM_OUT_OF_RANGE) {
        return COLOUR_WARNING;
    }
    return sums->line.status == SUM_SOLVED ? COLOUR_RAINBOW : COLOUR_ACCENT;
}

static void draw_sum(const Screen *screen, const SumsLayout *layout) {
    const Colour fg = colour_of_sum(state_of(screen));
    Text sum = {0};
    format_sum(state_of(screen), game_of(screen), &sum);
    if (layout->scale > 0) {
        draw_big_text(layout->sum, layout->scale, ON_PAGE(fg), sum.data);
    } else {
        draw_centred(layout->sum, layout->sum.y, BOLD_ON_PAGE(COLOUR_ACCENT), sum.data);
    }
    text_free(&sum);
}

static Stars stars_of(const PlusMinus *game) {
    return (Stars){game->points, game->target};
}

/* Large stars are drawn in two rows. The words about a wrong answer have no warning colour, so as
 * not to alarm the child. */
static void draw_prompt_card(const Screen *screen, Rect area, const char *words) {
    const Stars stars = stars_of(game_of(screen));
    const Stars first_half = {stars.earned, stars.count / 2};
    const Stars second_half = {stars.earned - first_half.count, first_half.count};
    const Rect within = draw_card(area, COLOUR_CARD);
    const int32_t rows =
        large_stars_rows(first_half, (Size){within.width, (within.height - 1 - MESSAGE_ROWS) / 2});
    const int32_t gap = within.height > 2 * rows + 1 + MESSAGE_ROWS ? 1 : 0;
    const int32_t star_rows = rows > 0 ? 2 * rows + gap : 1;
    const Rect all = rect_centred(within, (Size){within.width, star_rows + 1 + MESSAGE_ROWS});
    if (rows > 0) {
        draw_large_stars(rect_top(all, rows), first_half, COLOUR_CARD);
        draw_large_stars(rect_top(rect_skip_rows(all, rows + gap), rows), second_half, COLOUR_CARD);
    } else {
        draw_stars(rect_top(all, 1), stars, ON_CARD(COLOUR_CARD_ACCENT), COLOUR_CARD_DIM);
    }
    const Rect below = rect_skip_rows(within, all.y - within.y + star_rows + 1);
    draw_paragraph(rect_inset(below, 1, 0), BOLD_ON_CARD(COLOUR_CARD_TEXT), words, true);
}

/* The lanes take the place of the stars. */
static void draw_race_card(const RacePlay *race, Rect area, const char *words) {
    const Rect card = rect_top(area, MESSAGE_ROWS + 2);
    const Rect within = rect_inset(draw_card(card, COLOUR_CARD), 1, 0);
    const int32_t rows = min32(paragraph_height(words, within.width), within.height);
    draw_paragraph(rect_centred(within, (Size){within.width, rows}), BOLD_ON_CARD(COLOUR_CARD_TEXT),
                   words, true);
    race_draw_leaders(race, rect_skip_rows(area, card.height));
}

static void draw_words(const Screen *screen, const SumsLayout *layout) {
    const PlusMinus *game = game_of(screen);
    Text words = {0};
    if (screen->message.length > 0) {
        text_add(&words, screen->message.data);
    } else {
        describe_state(state_of(screen), game, &words);
    }
    const ResultCard card = {.mood = MOOD_WON,
                             .headline = _("Well done!"),
                             .reason = words.data,
                             .stars = stars_of(game)};
    if (game->ending != END_NONE && layout->card.width > 0) {
        result_card_in_panel(screen, &card, layout->card);
    } else if (game->ending != END_NONE) {
        result_card_over(screen, &card, layout->body);
    } else if (layout->card.width > 0 && screen->play->race != NULL) {
        draw_race_card(screen->play->race, layout->card, words.data);
    } else if (layout->card.width > 0) {
        draw_prompt_card(screen, layout->card, words.data);
    } else {
        draw_paragraph(layout->message, ON_PAGE(COLOUR_TEXT), words.data, true);
    }
    text_free(&words);
}

static void draw_header(const Screen *screen, const SumsLayout *layout) {
    const PlusMinus *game = game_of(screen);
    Text name = {0};
    Text clock = {0};
    if (screen->play->race != NULL) {
        race_format_clock(screen->play->race, &clock);
    }
    if (layout->card.width > 0) {
        plus_name_setup(&game->setup, &name);
        draw_title(layout->title, PLUS_TITLE, name.data, text_string(&clock));
    } else {
        Rect stars = layout->title;
        stars.width -= canvas_text_width(text_string(&clock));
        draw_stars(stars, stars_of(game), ON_PAGE(COLOUR_ACCENT), COLOUR_DIM);
        draw_right_aligned(layout->title, 0, ON_PAGE(COLOUR_DIM), text_string(&clock));
    }
    text_free(&clock);
    text_free(&name);
}

static void draw(Screen *screen, Rect area) {
    SumsScreen *sums = state_of(screen);
    const PlusMinus *game = game_of(screen);
    const SumsLayout layout = plan_layout(area, &game->setup);
    const int32_t side = game->setup.size;
    sums->tiling = tiling_fit(layout.board, (Rect){0, 0, side, side});
    draw_header(screen, &layout);
    board_view_draw(
        &(BoardView){.game = game, .hint = sums->chosen, .clue_cell = NO_CELL, .path = ""},
        &sums->tiling);
    draw_sum(screen, &layout);
    if (layout.line.height > 0) {
        draw_number_line(&sums->line, game->setup.sums, layout.line);
    }
    draw_words(screen, &layout);
}

/* Line mode prints the board when there is a number to choose, and the number line when it shows a
 * sum. */
static void say_screen(Screen *screen) {
    const SumsScreen *sums = state_of(screen);
    const PlusMinus *game = game_of(screen);
    const bool is_choosing = sums->chosen == NOT_CHOSEN && game->ending == END_NONE;
    const bool with_pictures = !app_uses_screen_reader(screen->app);
    Text text = {0};
    if (game->round == 1 && sums->line.status == SUM_OPEN && is_choosing) {
        plus_name_setup(&game->setup, &text);
        text_char(&text, '\n');
    }
    if (sums->line.status == SUM_SOLVED) {
        format_sum(sums, game, &text);
        text_char(&text, '\n');
    }
    if (with_pictures && sums->line.status != SUM_OPEN) {
        write_number_line(&sums->line, game->setup.sums, &text);
    }
    if (is_choosing && sums->line.status != SUM_OUT_OF_RANGE && with_pictures) {
        plus_write_screen(game, &text);
    } else if (is_choosing && sums->line.status != SUM_OUT_OF_RANGE) {
        text_sentence(&text, _("Sum %d of %d."), game->round, game->target);
    }
    describe_state(sums, game, &text);
    if (is_choosing) {
        text_sentence(&text, _("Next to you:"));
        plus_list_neighbours(game, false, &text);
    }
    say_line(&text);
    text_free(&text);
}

static void start_choosing(Screen *screen) {
    const PlusMinus *game = game_of(screen);
    SumsScreen *sums = state_of(screen);
    const Sum *last = plus_past_sum(game, 0);
    sums->chosen = NOT_CHOSEN;
    sums->answer[0] = '\0';
    sums->line = last != NULL ? (SumLine){.status = SUM_SOLVED, .sum = *last}
                              : (SumLine){.status = SUM_OPEN, .sum.value = game->value};
    screen_clear_message(screen);
    screen_changed(screen);
}

static void choose(Screen *screen, Step step) {
    const PlusMinus *game = game_of(screen);
    SumsScreen *sums = state_of(screen);
    const int32_t cell = plus_destination(game, step);
    if (cell < 0) {
        screen_refuse(screen, _("There is no number that way."));
        return;
    }
    start_choosing(screen);
    const bool fits = plus_is_safe(game, step);
    sums->chosen = fits ? step : NOT_CHOSEN;
    sums->line =
        (SumLine){.status = fits ? SUM_OPEN : SUM_OUT_OF_RANGE, .sum = plus_sum_onto(game, cell)};
}

static void choose_by_key(Screen *screen, const Input *input) {
    choose(screen, step_for(input->key.action));
}

static void choose_by_click(Screen *screen, const Input *input) {
    const Step step =
        tiling_step_at(&state_of(screen)->tiling, game_of(screen), input->key.x, input->key.y);
    if (step != STEP_COUNT) {
        choose(screen, step);
    }
}

/* The number in a key or a typed word. One that is too long to parse becomes an ordinary wrong
 * answer. */
static int32_t number_in(const Input *input) {
    enum { BEYOND_ANY_ANSWER = 99 };
    int32_t number = BEYOND_ANY_ANSWER;
    if (input->text[0] == '\0') {
        return (int32_t)(input->key.code - '0');
    }
    parse_int32(input->text, 0, INT32_MAX, &number);
    return number;
}

static void choose_by_number(Screen *screen, const Input *input) {
    const PlusMinus *game = game_of(screen);
    const int32_t number = number_in(input);
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && game->cells[cell] == number) {
            choose(screen, step);
            return;
        }
    }
    Error why;
    fail(&why, _("There is no %d next to you."), number);
    screen_refuse(screen, why.text);
}

static void check_answer(Screen *screen, int32_t answer) {
    SumsScreen *sums = state_of(screen);
    if (answer == sums->line.sum.result) {
        if (game_play(screen, step_text(sums->chosen).text)) {
            start_choosing(screen);
        }
        return;
    }
    sums->answer[0] = '\0';
    sums->line.status = screen->play->race != NULL ? SUM_MISSED : SUM_WRONG;
    sums->line.guess = answer;
    screen_clear_message(screen);
    screen_changed(screen);
}

static void answer_by_word(Screen *screen, const Input *input) {
    check_answer(screen, number_in(input));
}

static void accept_answer(Screen *screen) {
    int32_t answer = 0;
    parse_int32(state_of(screen)->answer, 0, INT32_MAX, &answer);
    check_answer(screen, answer);
}

/* A digit too many starts the answer afresh, which is easier than erasing. */
static void type_digit(Screen *screen, const Input *input) {
    char *answer = state_of(screen)->answer;
    const size_t length = strlen(answer) % ANSWER_DIGITS;
    answer[length] = (char)input->key.code;
    answer[length + 1] = '\0';
    screen_clear_message(screen);
}

static void erase_digit(Screen *screen) {
    char *answer = state_of(screen)->answer;
    answer[strlen(answer) - 1] = '\0';
}

static void show_hint(Screen *screen) {
    state_of(screen)->line.status = SUM_HINTED;
    screen_clear_message(screen);
    screen_changed(screen);
}

static void play_range(Screen *screen, int32_t range) {
    const PlusSetup setup = board_setup((BoardId){BOARD_SUMS, range});
    play_start_next(screen->app, screen->play, &setup);
    start_choosing(screen);
}

static void play_wider(Screen *screen) {
    play_range(screen, sums_range_after(game_of(screen)->setup.sums));
}

static void play_again(Screen *screen) {
    play_range(screen, game_of(screen)->setup.sums);
}

static void play_narrower(Screen *screen) {
    play_range(screen, game_of(screen)->setup.sums / 2);
    screen_message(screen, _("Now the numbers go up to %d. Choose one next to yours."),
                   game_of(screen)->setup.sums);
}

static bool is_answering(const Screen *screen, Error *why) {
    return state_of(screen)->chosen != NOT_CHOSEN ||
           (game_is_on(screen, NULL) && fail(why, _("First choose a number next to yours.")));
}

static bool is_choosing(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && !is_answering(screen, NULL);
}

static bool has_answer(const Screen *screen, Error *why) {
    (void)why;
    return state_of(screen)->answer[0] != '\0';
}

static bool has_chosen(const Screen *screen, Error *why) {
    (void)why;
    return is_answering(screen, NULL);
}

static bool has_wider_range(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && game_of(screen)->setup.sums < SUMS_HIGHEST;
}

static bool has_narrower_range(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && game_of(screen)->setup.sums > SUMS_LOWEST;
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_DIGITS, .label = N_("answer"), .priority = PRIORITY_HIGH,
     .help = N_("type the result"),
     .modes = FULL_SCREEN_ONLY, .available = has_chosen, .run_with = type_digit},
    {.keys = "\n", .action = ACTION_CONFIRM, .label = N_("check"), .priority = PRIORITY_HIGH,
     .help = N_("check your answer"), .modes = FULL_SCREEN_ONLY,
     .available = has_answer, .run = accept_answer},
    {.scan = scan_number, .example = "4", .phrase = N_("the result"), .help = N_("give the result"),
     .available = has_chosen, .run_with = answer_by_word},
    {.group = GROUP_DIGITS, .scan = scan_number, .example = "2",
     .phrase = N_("a number next to yours"),
     .label = N_("choose"), .priority = PRIORITY_HIGH,
     .help = N_("choose the tile that has that number"),
     .available = is_choosing, .run_with = choose_by_number},
    {.group = GROUP_ARROWS, .label = N_("choose"), .on_bar = is_choosing,
     .help = N_("choose the tile that lies that way"), .modes = FULL_SCREEN_ONLY,
     .available = game_is_on, .run_with = choose_by_key},
    {.group = GROUP_CLICK, .help = N_("choose the tile under the mouse"), .modes = FULL_SCREEN_ONLY,
     .available = game_is_on, .run_with = choose_by_click},
    {.action = ACTION_HINT, .word = NC_("word", "hint h"), .label = N_("count"),
     .priority = PRIORITY_KEY,
     .help = N_("count the hops on the number line"), .applies = game_is_local,
     .available = is_answering, .run = show_hint},
    {.keys = "\177", .help = N_("erase"), .modes = FULL_SCREEN_ONLY,
     .available = has_answer, .run = erase_digit},
    {.action = ACTION_BACK, .word = NC_("word", "undo u"), .help = N_("choose another number"),
     .available = has_chosen, .run = start_choosing},

    {NEW_NAMES, .label = N_("go on"), .offer = N_("Go on to larger numbers"),
     .help = N_("go on to a range twice as wide"), .is_default = whenever_available,
     .applies = has_wider_range, .available = game_is_over, .run = play_wider},
    {.action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("again"),
     .priority = PRIORITY_HIGH,
     .offer = N_("More sums like these"), .help = N_("play again in the same range"),
     .is_default = whenever_available, .applies = game_is_local, .available = game_is_over,
     .run = play_again},
    {.keys = "<", .word = NC_("word", "easier"), .label = N_("easier"),
     .offer = N_("Smaller numbers"),
     .help = N_("go back to a range half as wide"), .applies = has_narrower_range,
     .run = play_narrower},
    RACE_ROWS,
    PROMPT_ROW,
    HELP_ROW,
    LEAVE_ROW,
    /* Only Esc leaves. Backspace does not, since a child may press it once too often. */
    {.keys = "\033", .help = N_("the same"), .modes = FULL_SCREEN_ONLY, .run = command_leave},
    {0},
};
/* clang-format on */

static const Tutorial *tutorial_of(const Screen *screen) {
    (void)screen;
    return &sums_tutorial;
}

const ScreenType sums_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = SUMS_MIN_WIDTH,
    .min_height = SUMS_MIN_HEIGHT,
    .draws_message = true,
    .say = say_screen,
    .reading = READ_LINES,
    .update = race_update_walk,
    .tutorial = tutorial_of,
    .describe_for_help = race_describe_for_help,
};

void sums_run(App *app, Play *play) {
    SumsScreen sums = {0};
    Screen screen = {.type = &sums_screen, .app = app, .state = &sums, .play = play};
    start_choosing(&screen);
    screen_run(&screen);
}

/* The game's one screen, and all that the shell knows of it. */
#include "app/descriptor.h"
#include "app/common_commands.h"
#include "rules.h"
#include "table/screen.h"
#include "table/table.h"
#include "term/output.h"

#include <string.h>

typedef struct {
    bool headings;
} NoughtsSettings;

static const Option settings[] = {
    {0, "headings", NULL, N_("name the columns of the grid"), OPTION_SWITCH,
     .offset = offsetof(NoughtsSettings, headings), .label = N_("Column headings")},
    {0},
};

static size_t scan_cell(const char *text) {
    return noughts_cell(text) != NO_CELL ? strlen("a1") : 0;
}

static void mark(Screen *screen, const char *cell) {
    if (!is_at_table(screen, NULL)) {
        game_play(screen, cell);
    } else {
        table_play_move(screen, cell);
    }
}

static void mark_named(Screen *screen, const Input *input) {
    mark(screen, input->text);
}

static void mark_numbered(Screen *screen, const Input *input) {
    mark(screen, noughts_cell_name((int32_t)input->key.code - '1').text);
}

static bool can_mark(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && (!is_at_table(screen, NULL) || table_can_move(screen, why));
}

/* clang-format off */
static const Command commands[] = {
    TABLE_ANSWER_ROWS,
    {.keys = "123456789", .label = N_("to 9: mark"), .help = N_("mark a cell, counting along the rows"),
     .timing = RUN_AS_MOVE, .available = can_mark, .run_with = mark_numbered},
    {.scan = scan_cell, .example = "b2", .help = N_("mark a cell by its name"),
     .timing = RUN_AS_MOVE, .available = can_mark, .run_with = mark_named},
    TABLE_REQUEST_ROWS, NEW_ROW, UNDO_ROW, REDO_ROW, PROMPT_ROW, HELP_ROW, LEAVE_ROW, ESCAPE_ROW, {0},
};
/* clang-format on */

/* The machine takes the first free cell. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    const Noughts *game = screen->play->session.state;
    if (is_at_table(screen, NULL)) {
        table_screen_update(screen, in_view, wakeup);
    } else if (in_view && game_is_on(screen, NULL) && game->turn == MACHINE) {
        const char *free_cell = memchr(game->cells, EMPTY, CELLS);
        game_play(screen, noughts_cell_name((int32_t)(free_cell - game->cells)).text);
    }
}

static void describe(const Screen *screen, Text *out) {
    const Noughts *game = screen->play->session.state;
    const NoughtsSettings *own = settings_of_game(&screen->app->settings, &noughts_type);
    text_add(out, own->headings ? "  a b c\n" : "");
    for (const char *row = game->cells; row < game->cells + CELLS; row += SIDE) {
        text_printf(out, "%td %c %c %c\n", (row - game->cells) / SIDE + 1, row[0], row[1], row[2]);
    }
    noughts_type.summary(game, out);
}

static void draw(Screen *screen, Rect area) {
    Text grid = {0};
    describe(screen, &grid);
    if (is_at_table(screen, NULL)) {
        text_char(&grid, '\n');
        table_describe_status(screen, &grid);
        area = chat_draw(screen, area, (Rect){0});
    }
    draw_paragraph(area, BOLD_ON_PAGE(COLOUR_TEXT), grid.data, false);
    text_free(&grid);
}

static void say_grid(Screen *screen) {
    Text grid = {0};
    describe(screen, &grid);
    say_line(&grid);
    text_free(&grid);
}

static const ScreenType grid_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = 20,
    .min_height = SIDE + 3,
    .say = say_grid,
    .reading = READ_WORDS,
    .update = update,
    .notice = table_screen_notice,
};

static bool play(App *app, Play *play, Error *error) {
    if (table_needs_resume(play)) {
        return table_resume(app, play, error);
    }
    screen_run(&(Screen){.type = &grid_screen, .app = app, .play = play});
    return true;
}

static const char *mark_of(Side side) {
    return side == SIDE_BLACK ? "X" : "O";
}

static const Tutorial tutorial = {.about = N_("Take turns to mark a cell. Three in a line wins.")};

const Game noughts_game = {
    .program = {.names = NAMES("noughts"), .summary = N_("Three in a line."), TABLE_PROGRAM},
    .type = &noughts_type,
    .tutorial = &tutorial,
    .play = play,
    .settings = settings,
    .settings_size = sizeof(NoughtsSettings),
    .settings_defaults = &(const NoughtsSettings){.headings = true},
    .table = &(const TableStyle){.side_noun = mark_of, .unused_options = NAMES("second")},
};

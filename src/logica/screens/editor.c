/* The position editor: a screen on which discs are placed freely, typed in rows, or taken from a
 * pasted diagram. */
#include "logica/screens/study.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "logica/rules/notation.h"
#include "logica/view/cursor.h"
#include "logica/view/describe.h"
#include "logica/view/scene.h"
#include "term/output.h"

#include <stdlib.h>

typedef enum {
    STATE_BLACK = SIDE_BLACK,
    STATE_WHITE = SIDE_WHITE,
    STATE_EMPTY,
    STATE_COUNT
} SquareState;

typedef struct {
    LogicaGame game; /* it has no moves, not even a forced pass for a side that cannot move */
    Cursor cursor;
    Layout layout;
    bool accepted;
    bool has_listed_commands;
} Editor;

static Editor *editor_of(const Screen *screen) {
    return screen->state;
}

static void set_position(Screen *screen, Position position) {
    LogicaGame *game = &editor_of(screen)->game;
    game->start = game->now = position;
    screen_clear_message(screen);
    screen_changed(screen);
}

static void set_square(Screen *screen, int32_t square, SquareState state) {
    const Position position = editor_of(screen)->game.now;
    Squares discs[2];
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        discs[side] = position_discs(position, side) & ~square_bit(square);
    }
    if (state != STATE_EMPTY) {
        discs[state] |= square_bit(square);
    }
    set_position(screen, position_of(discs, position.side));
}

static SquareState state_of(Position position, int32_t square) {
    if (squares_contain(board_empty(position.board), square)) {
        return STATE_EMPTY;
    }
    return squares_contain(position_discs(position, SIDE_BLACK), square) ? STATE_BLACK
                                                                         : STATE_WHITE;
}

static void change_square(Screen *screen) {
    const Editor *editor = editor_of(screen);
    const int32_t square = editor->cursor.square;
    set_square(screen, square, (state_of(editor->game.now, square) + 1) % STATE_COUNT);
}

static void change_clicked(Screen *screen, const Input *input) {
    Editor *editor = editor_of(screen);
    const int32_t square = layout_square_at(&editor->layout, input->key.x, input->key.y);
    if (square != NO_SQUARE) {
        editor->cursor.square = square;
        change_square(screen);
    }
}

static void move_cursor(Screen *screen, const Input *input) {
    Editor *editor = editor_of(screen);
    cursor_push(&editor->cursor, editor->game.now.board, input->key.action, NULL);
}

/* The cursor advances after each square, so that a diagram can be typed in reading order. */
static void type_square(Screen *screen, const Input *input) {
    Cursor *cursor = &editor_of(screen)->cursor;
    if (input->key.code == '.') {
        set_square(screen, cursor->square, STATE_EMPTY);
    } else {
        set_square(screen, cursor->square, input->key.code == 'o' ? STATE_WHITE : STATE_BLACK);
    }
    cursor->square = (cursor->square + 1) % SQUARE_COUNT;
    /* An Enter at the end of a row must not accept the position while more rows are to come. */
    input_skip_enter(square_column(cursor->square) == 0 && cursor->square != 0);
}

static void set_named_squares(Screen *screen, const char *names, SquareState state) {
    Squares squares = 0;
    ParsedMove parsed;
    size_t length;
    while ((length = move_parse(names, &parsed)) > 0 && parsed.square != SQUARE_PASS) {
        squares |= square_bit(parsed.square);
        names += length;
    }
    if (squares == 0 || *names != '\0') {
        screen_refuse(screen, _("Name squares with no space between them, as in d4e5."));
        return;
    }
    for (; squares != 0; squares &= squares - 1) {
        set_square(screen, squares_first(squares), state);
    }
}

static void set_black(Screen *screen, const Input *input) {
    set_named_squares(screen, input->text, STATE_BLACK);
}

static void set_white(Screen *screen, const Input *input) {
    set_named_squares(screen, input->text, STATE_WHITE);
}

static void set_empty(Screen *screen, const Input *input) {
    set_named_squares(screen, input->text, STATE_EMPTY);
}

static void change_turn(Screen *screen) {
    set_position(screen, position_play(editor_of(screen)->game.now, MOVE_PASS));
}

static void change_rule(Screen *screen) {
    LogicaGame *game = &editor_of(screen)->game;
    game->rule = game->rule == RULE_STANDARD ? RULE_DIRECTIONAL : RULE_STANDARD;
    screen_changed(screen);
}

static void clear_board(Screen *screen) {
    Editor *editor = editor_of(screen);
    editor->cursor.square = 0;
    set_position(screen, (Position){.side = editor->game.now.side});
}

static void use_usual_start(Screen *screen) {
    set_position(screen, POSITION_START);
}

/* If the diagram does not say whose turn it is, the turn stays as it was. */
static void load_diagram(Screen *screen, const Text *text) {
    const LogicaGame *game = &editor_of(screen)->game;
    const RecordHints hints = {.directional = game->rule == RULE_DIRECTIONAL};
    Record *record = record_create();
    Text with_turn = {0};
    Error error;
    text_append(&with_turn, text->data, text->length);
    text_add(&with_turn, game->now.side == SIDE_BLACK ? "\nX to move\n" : "\nO to move\n");
    if (record_from_text(text->data, text->length, hints, record, &error) ||
        record_from_text(with_turn.data, with_turn.length, hints, record, NULL)) {
        set_position(screen, record->game.count > 0 ? record->game.now : record->game.start);
    } else {
        screen_refuse(screen, error.text);
    }
    text_free(&with_turn);
    record_destroy(record);
}

static void take_paste(Screen *screen) {
    if (input_paste() != NULL) {
        load_diagram(screen, input_paste());
    } else {
        screen_refuse(screen, paste_too_long().text);
    }
}

static void ask_for_diagram(Screen *screen) {
    Text text = {0};
    if (dialog_ask_text(screen->app, _("Set up a position"),
                        _("Paste or type the diagram, then press Enter."), &text) &&
        text.length > 0) {
        load_diagram(screen, &text);
    }
    text_free(&text);
}

static void accept(Screen *screen) {
    Editor *editor = editor_of(screen);
    if (board_finished(editor->game.now.board)) {
        screen_refuse(screen, _("Neither side can move."));
        return;
    }
    editor->accepted = true;
    screen_close(screen);
}

/* clang-format off */
static const Command commands[] = {
    {MOVE_CURSOR_NAMES, .run_with = move_cursor},
    {.keys = "\n", .word = NC_("word", "done"), .label = N_("study it"), .priority = PRIORITY_HIGH,
     .help = N_("open the position on the study board"), .run = accept},
    {.action = ACTION_CONFIRM, .label = N_("change"), .priority = PRIORITY_HIGH,
     .modes = FULL_SCREEN_ONLY,
     .help = N_("make that square black, white or empty, in turn"), .run = change_square},
    {.group = GROUP_CLICK, .help = N_("the same for the square under the mouse"),
     .modes = FULL_SCREEN_ONLY, .run_with = change_clicked},
    {.keys = "*o.", .help = N_("type a row: * is black, o is white and . is empty"),
     .modes = FULL_SCREEN_ONLY, .run_with = type_square},
    {.word = NC_("word", "black"), .takes_argument = true, .example = "a1b2",
     .help = N_("put black armies on those squares"), .run_with = set_black},
    {.word = NC_("word", "white"), .takes_argument = true, .example = "a1b2",
     .help = N_("put white armies on them"), .run_with = set_white},
    {.word = NC_("word", "empty"), .takes_argument = true, .example = "d4",
     .help = N_("empty them"), .run_with = set_empty},
    {.action = ACTION_CYCLE, .word = NC_("word", "turn"), .label = NC_("whose", "turn"),
     .priority = PRIORITY_KEY, .help = N_("give the move to the other side"), .run = change_turn},
    {.keys = "-", .word = NC_("word", "clear"), .label = N_("clear"),
     .help = N_("empty the whole board"), .run = clear_board},
    {.action = ACTION_NEW, .word = NC_("word", "start"), .help = N_("set up the usual start"),
     .run = use_usual_start},
    {.keys = "=", .word = NC_("word", "rule"),
     .help = N_("change between standard and directional"), .run = change_rule},
    {.group = GROUP_PASTE, .help = N_("take the position from a diagram that you paste"),
     .run = take_paste},
    {.word = NC_("word", "paste"), .help = N_("the same"), .run = ask_for_diagram},
    PROMPT_ROW,
    HELP_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void draw(Screen *screen, Rect area) {
    Editor *editor = editor_of(screen);
    Scene scene = scene_of(&editor->game);
    Text turn = {0};
    text_printf(&turn, _("%s to move."), side_noun(editor->game.now.side));
    scene.title = _("Set up a position");
    scene.corner = editor->game.rule == RULE_DIRECTIONAL ? _("directional") : "";
    scene.cursor = editor->cursor.square;
    scene.message = screen->message.length > 0 ? screen->message.data : turn.data;
    scene.warning = screen->warning;
    editor->layout = scene_begin(&scene, area);
    scene_draw(&scene, &editor->layout);
    draw_paragraph(rect_skip_rows(scene_draw_players(&scene, &editor->layout, true), 1),
                   ON_PAGE(COLOUR_DIM),
                   _("Press Space on a square, or click it: black, then white, then empty.\n\n"
                     "Or type the rows as you read them: * is black, o is white and . is empty.\n\n"
                     "Or paste a diagram."),
                   false);
    text_free(&turn);
}

static void say_position(Screen *screen) {
    Editor *editor = editor_of(screen);
    Text line = {0};
    say_board(screen->app, &editor->game, 0);
    if (app_uses_screen_reader(screen->app)) {
        describe_discs(editor->game.now, &line);
    }
    text_sentence(&line, "%s.", rule_title(editor->game.rule));
    text_sentence(&line, _("%s to move."), side_noun(editor->game.now.side));
    if (!editor->has_listed_commands) {
        editor->has_listed_commands = true;
        screen_list_choices(screen, &line);
    }
    say_line(&line);
    text_free(&line);
}

const ScreenType editor_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = LAYOUT_MIN_HEIGHT,
    .draws_message = true,
    .say = say_position,
};

Record *editor_run(App *app, Position start, Rule rule) {
    Editor *editor = allocate(1, sizeof *editor);
    editor->game.rule = rule;
    editor->game.start = editor->game.now = start;
    editor->cursor = INITIAL_CURSOR;
    screen_run(&(Screen){.type = &editor_screen, .app = app, .state = editor});
    Record *record =
        editor->accepted ? record_from_start(editor->game.now, editor->game.rule) : NULL;
    free(editor);
    return record;
}

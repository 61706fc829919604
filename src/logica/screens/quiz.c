/* The quiz screen, which checks the player's moves against a tree of variations, and the drill,
 * which runs a quiz for each line of a tree. */
#include "logica/screens/quiz.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "logica/rules/board.h"
#include "logica/rules/notation.h"
#include "logica/screens/match.h"
#include "logica/screens/setup.h"
#include "logica/view/cursor.h"
#include "logica/view/describe.h"
#include "logica/view/scene.h"
#include "logica/view/tutorial.h"
#include "term/output.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    BoardControl control;
    Screen screen;
    const Quiz *quiz;
    LogicaGame game;        /* as it is on the board */
    NodeId node;            /* where that game has got to in the tree */
    Position tree_position; /* at that node; the board may be a rotation or a mirror image of it */
    const char *comment;    /* the latest one reached */
    bool finished;
    bool wants_next;
    int32_t errors; /* wrong moves and hints */
    bool shows_hint;
    Move hint;
} QuizState;

/* ---- Following the tree ---- */

static const Tree *tree_of(const QuizState *state) {
    return &state->quiz->record->tree;
}

static bool has_line_to_learn(const QuizState *state, NodeId node) {
    const Node *nodes = tree_of(state)->nodes;
    if (nodes[node].child == NO_NODE) {
        return state->quiz->is_learnt == NULL || !state->quiz->is_learnt[node];
    }
    for (node = nodes[node].child; node != NO_NODE; node = nodes[node].sibling) {
        if (has_line_to_learn(state, node)) {
            return true;
        }
    }
    return false;
}

/* Whether `symmetry` turns the tree's position into the one on the board. */
static bool maps_to_board(const QuizState *state, Symmetry symmetry) {
    return board_equal(board_transform(state->tree_position.board, symmetry),
                       state->game.now.board);
}

/* Returns a node's move in the board's orientation. */
static Move move_on_board(const QuizState *state, NodeId node) {
    Symmetry symmetry = IDENTITY;
    while (!maps_to_board(state, symmetry)) {
        symmetry++;
        assert(symmetry < SYMMETRY_COUNT);
    }
    return move_transform(tree_of(state)->nodes[node].move, symmetry);
}

/* Whether `move`, made on the board, is the node's move in some orientation. */
static bool stands_for(const QuizState *state, NodeId node, Move move) {
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (maps_to_board(state, symmetry) &&
            move_equal(move_transform(tree_of(state)->nodes[node].move, symmetry), move)) {
            return true;
        }
    }
    return false;
}

/* Chooses among the children that stand for `move`, or among all of them if it is NULL. Returns the
 * first that has a line still to learn, or else the first, or NO_NODE if there is none. */
static NodeId choose_child(const QuizState *state, const Move *move) {
    const Node *nodes = tree_of(state)->nodes;
    NodeId first = NO_NODE;
    for (NodeId node = nodes[state->node].child; node != NO_NODE; node = nodes[node].sibling) {
        if (move != NULL && !stands_for(state, node, *move)) {
            continue;
        }
        if (has_line_to_learn(state, node)) {
            return node;
        }
        if (first == NO_NODE) {
            first = node;
        }
    }
    return first;
}

static void enter_node(QuizState *state, NodeId node) {
    const Tree *tree = tree_of(state);
    state->node = node;
    state->finished = tree->nodes[node].child == NO_NODE;
    if (tree_comment(tree, node)[0] != '\0') {
        state->comment = tree_comment(tree, node);
    }
    if (state->finished && state->errors == 0 && state->quiz->is_learnt != NULL) {
        state->quiz->is_learnt[node] = true;
    }
    if (state->finished && state->quiz->on_finished != NULL) {
        state->quiz->on_finished(state->quiz->context);
    }
}

static void advance(QuizState *state, NodeId node, Move move) {
    const bool in_line_mode = !state->screen.app->full_screen;
    state->tree_position = position_after(state->tree_position, tree_of(state)->nodes[node].move);
    state->shows_hint = false;
    logica_play(&state->game, move);
    describe_ply(&state->game, state->game.count - 1, in_line_mode, &state->screen.message);
    if (in_line_mode) {
        describe_opening(&state->game, state->game.count, &state->screen.message);
    }
    enter_node(state, node);
}

static void play_replies(QuizState *state) {
    while (!state->finished && state->game.now.side != state->quiz->side) {
        const NodeId node = choose_child(state, NULL);
        advance(state, node, move_on_board(state, node));
    }
}

/* ---- Commands ---- */

static QuizState *state_of(const Screen *screen) {
    return screen->state;
}

static bool is_finished(const Screen *screen, Error *why) {
    return state_of(screen)->finished || fail(why, _("Find the move first."));
}

static bool is_unfinished(const Screen *screen, Error *why) {
    (void)why;
    return !state_of(screen)->finished;
}

static bool can_move_cursor(const Screen *screen, Error *why) {
    return is_unfinished(screen, why) && !is_choosing_line(screen, why);
}

static bool may_play_on(const Screen *screen, Error *why) {
    (void)why;
    return state_of(screen)->quiz->setup != NULL;
}

static bool can_play_on(const Screen *screen, Error *why) {
    return is_finished(screen, why) &&
           (state_of(screen)->game.ending == ENDING_NONE || fail(why, _("The game is over.")));
}

static void answer(Screen *screen, const char *text) {
    QuizState *state = state_of(screen);
    LogicaGame after = state->game;
    ParsedMove parsed;
    Error error;
    screen_clear_message(screen);
    if (move_parse(text, &parsed) == 0) {
        return;
    }
    if (!logica_play_parsed(&after, parsed, &error)) {
        screen_refuse(screen, error.text);
        return;
    }
    const Move move = after.plies[after.count - 1].move;
    const NodeId node = choose_child(state, &move);
    if (node == NO_NODE) {
        state->errors++;
        screen_refuse(screen, state->quiz->wrong_move_text);
        return;
    }
    advance(state, node, move);
    play_replies(state);
    screen_changed(screen);
}

static void answer_typed(Screen *screen, const Input *input) {
    answer(screen, input->text);
}

static void hint(Screen *screen) {
    QuizState *state = state_of(screen);
    if (!state->shows_hint) {
        state->errors++;
    }
    state->shows_hint = true;
    state->hint = move_on_board(state, choose_child(state, NULL));
    if (state->hint.square != SQUARE_PASS) {
        cursor_point_at(&state->control.cursor, state->game.now.board, state->hint);
    }
    screen_message(screen, _("The move is %s."),
                   move_text(state->game.now.board, state->hint).text);
}

static void go_to_next(Screen *screen) {
    state_of(screen)->wants_next = true;
    screen_close(screen);
}

static void play_on(Screen *screen) {
    const QuizState *state = state_of(screen);
    const Quiz *quiz = state->quiz;
    LogicaSetup setup = *quiz->setup;
    LogicaGame game = state->game;
    if (setup_ask_level(screen->app, _("Play on"), &setup)) {
        match_play_on(screen->app, setup, &game, quiz->side);
    }
    screen_changed(screen);
}

/* clang-format off */
static const Command commands[] = {
    CHOOSE_LINE_ROWS(command_push_cursor),
    {MOVE_CURSOR_NAMES, .available = can_move_cursor, .run_with = command_push_cursor},
    {PLACE_NAMES, .available = can_move_cursor, .run = command_act_at_cursor},
    {CLICK_SQUARE_NAMES, .available = is_unfinished, .run_with = command_click_square},
    {TYPED_MOVE_NAMES, .available = is_unfinished, .run_with = answer_typed},
    {HINT_NAMES, .help = N_("show the move"), .available = is_unfinished, .run = hint},
    {.action = ACTION_NEW, .word = NC_("word", "next"), .label = NC_("exercise", "next"),
     .priority = PRIORITY_HIGH, .help = N_("go on to the next exercise"),
     .is_default = whenever_available, .available = is_finished, .run = go_to_next},
    {.action = ACTION_PLAY_ON, .word = NC_("word", "play"), .label = N_("play on"),
     .help = N_("play on against the machine from here"),
     .applies = may_play_on, .available = can_play_on, .run = play_on},
    LOOK_AT_SQUARES_ROW,
    {BOARD_NAMES, .run = command_show_board},
    PROMPT_ROW,
    HELP_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

/* ---- The screen ---- */

static const char *end_text_of(const QuizState *state) {
    return state->errors > 0 ? state->quiz->end_text_after_errors : state->quiz->end_text;
}

/* With no panel, the comment is shown in place of the description of the last moves. */
static void compose_message(const Screen *screen, Text *out) {
    const QuizState *state = state_of(screen);
    if (state->control.layout.panel.width == 0 && !screen->warning && !state->shows_hint) {
        text_add(out, state->comment);
    }
    if (out->length == 0 && screen->message.length > 0) {
        text_add(out, screen->message.data);
    }
    if (cursor_is_choosing_line(state->control.cursor)) {
        cursor_describe_choice(state->control.cursor, state->game.now.board, out);
    } else if (state->finished) {
        text_sentence(out, "%s", end_text_of(state));
    } else if (out->length == 0) {
        text_printf(out, _("You play %s: go to a dot, and press %s."), side_noun(state->quiz->side),
                    key_label(' ').text);
    }
}

static void draw_panel(const QuizState *state, Rect area) {
    if (area.width == 0) {
        return;
    }
    draw_heading(area, area.y + 1, state->quiz->heading);
    area = rect_skip_rows(area, 3);
    const int32_t rows = draw_paragraph(area, ON_PAGE(COLOUR_TEXT), state->comment, false);
    if (position_is_start(state->game.start)) {
        draw_move_list(rect_skip_rows(area, rows > 0 ? rows + 1 : 0), &state->game,
                       state->game.count, state->game.count);
    }
}

static void draw(Screen *screen, Rect area) {
    enum { LESSON_ROWS = 7 }; /* for the longest lesson, in 40 columns */
    QuizState *state = state_of(screen);
    Scene scene = scene_of(&state->game);
    Text message = {0};
    scene.message_rows = state->quiz->is_lesson ? LESSON_ROWS : 1;
    state->control.layout = scene_begin(&scene, area);
    compose_message(screen, &message);
    scene.title = state->quiz->title;
    scene.corner = state->quiz->corner;
    scene.names_opening = !state->quiz->is_lesson;
    scene.message = text_string(&message);
    scene.warning = screen->warning;
    if (!state->finished) {
        scene.mark_legal = true;
        scene.cursor = state->control.cursor.square;
        scene.line = state->control.cursor.line;
        scene.suggestion = state->shows_hint ? &state->hint : NULL;
    }
    scene_draw(&scene, &state->control.layout);
    draw_panel(state, scene_draw_players(&scene, &state->control.layout, true));
    text_free(&message);
}

static void say_quiz(Screen *screen) {
    const QuizState *state = state_of(screen);
    const LogicaGame *game = &state->game;
    Text line = {0};
    say_board(screen->app, game, game->count);
    if (app_uses_screen_reader(screen->app) && !position_is_start(game->start)) {
        describe_discs(game->now, &line);
    }
    text_sentence(&line, "%s", state->comment);
    if (state->finished) {
        text_sentence(&line, "%s", end_text_of(state));
        screen_list_choices(screen, &line);
    } else {
        text_sentence(&line, _("%s to move."), side_noun(game->now.side));
        describe_legal_moves(game->now, game->rule, &line);
    }
    say_line(&line);
    text_free(&line);
}

static const Tutorial *tutorial_of(const Screen *screen) {
    return logica_tutorial_for(state_of(screen)->game.rule);
}

const ScreenType quiz_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = LAYOUT_MIN_HEIGHT,
    .draws_message = true,
    .say = say_quiz,
    .tutorial = tutorial_of,
};

static const LogicaGame *shown_game(const Screen *screen, int32_t *shown) {
    const LogicaGame *game = &state_of(screen)->game;
    *shown = game->count;
    return game;
}

bool quiz_run(App *app, const Quiz *quiz) {
    const LogicaGame *game = &quiz->record->game;
    QuizState *state = allocate(1, sizeof *state);
    *state = (QuizState){.control = {.game = shown_game, .play = answer, .cursor = INITIAL_CURSOR},
                         .screen = {.type = &quiz_screen, .app = app, .state = state},
                         .quiz = quiz,
                         .comment = ""};
    if (!app->full_screen) {
        say("\n%s: %s (%s)\n", quiz->title, quiz->heading, quiz->corner);
    }
    logica_begin(&state->game, game->start, game->rule, game->strict);
    state->tree_position = state->game.now;
    enter_node(state, ROOT);
    play_replies(state);
    cursor_place_on_legal_square(&state->control.cursor, state->game.now.board,
                                 quiz->cursor_avoids);
    screen_run(&state->screen);
    const bool wants_next = state->wants_next;
    free(state);
    return wants_next;
}

/* ---- Drills ---- */

static bool ask_side(App *app, Side *side) {
    List list = {.title = _("Drill")};
    const char *note = _("You make that side's moves from memory, and the machine the other's.");
    list_add(&list, SIDE_BLACK, _("Play the black armies"), note);
    list_add(&list, SIDE_WHITE, _("Play the white armies"), note);
    const int32_t chosen = dialog_choose_once(app, &list);
    *side = chosen == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return chosen != NOTHING_CHOSEN;
}

static int32_t count_learnt(const bool *is_learnt, size_t nodes) {
    int32_t count = 0;
    for (size_t node = 0; node < nodes; node++) {
        if (is_learnt[node]) {
            count++;
        }
    }
    return count;
}

static const char *name_of(const Record *record) {
    const char *event = record_tag(record, TAG_EVENT);
    return event[0] != '\0' ? event : _("Your lines");
}

/* A line that was played with an error is not learnt, so it comes again. When all the lines are
 * learnt, the drill starts over. */
void drill_run(App *app, const Record *record, LogicaSetup setup) {
    const size_t nodes = (size_t)record->tree.count;
    const int32_t lines = tree_count_lines(&record->tree, ROOT);
    bool *is_learnt = allocate(nodes, sizeof(bool));
    Text corner = {0};
    Quiz quiz = {.title = _("Drill"),
                 .heading = name_of(record),
                 .wrong_move_text =
                     _("That move is not in these lines. Try another, or ask for a hint."),
                 .end_text_after_errors =
                     _("That is the whole line. It comes again, until you make no slip."),
                 .record = record,
                 .is_learnt = is_learnt,
                 .setup = &setup};
    for (bool goes_on = ask_side(app, &quiz.side); goes_on;) {
        if (count_learnt(is_learnt, nodes) == lines) {
            memset(is_learnt, 0, nodes * sizeof(bool));
        }
        const int32_t learnt = count_learnt(is_learnt, nodes);
        text_truncate(&corner, 0);
        text_printf(&corner, _("line %d of %d"), learnt + 1, lines);
        quiz.corner = corner.data;
        quiz.end_text = learnt + 1 == lines ? _("That was the last line, with no slip!")
                                            : _("That is the whole line, with no slip.");
        goes_on = quiz_run(app, &quiz);
    }
    text_free(&corner);
    free(is_learnt);
}

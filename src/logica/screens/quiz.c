/* The quiz screen, which asks the player for one side's moves along a line. */
#include "logica/screens/quiz.h"

#include "app/common_commands.h"
#include "logica/rules/board.h"
#include "logica/rules/notation.h"
#include "logica/screens/match.h"
#include "logica/screens/setup.h"
#include "logica/view/cursor.h"
#include "logica/view/describe.h"
#include "logica/view/scene.h"
#include "logica/view/tutorial.h"
#include "term/output.h"

#include <stdlib.h>

typedef struct {
    BoardControl control;
    Screen screen;
    const Quiz *quiz;
    LogicaGame game;
    Move next; /* the move that the line goes on with, unless it is finished */
    bool finished;
    bool wants_next;
    bool shows_hint;
} QuizState;

/* ---- Following the line ---- */

static void enter_position(QuizState *state) {
    const Quiz *quiz = state->quiz;
    state->shows_hint = false;
    state->finished = !quiz->find_next_move(quiz->context, &state->game, &state->next);
}

static void advance(QuizState *state, Move move) {
    const bool in_line_mode = !state->screen.app->full_screen;
    logica_play(&state->game, move);
    describe_ply(&state->game, state->game.count - 1, in_line_mode, &state->screen.message);
    if (in_line_mode) {
        describe_opening(&state->game, state->game.count, &state->screen.message);
    }
    enter_position(state);
}

static bool is_machines_turn(const QuizState *state) {
    return state->game.now.side != state->quiz->side ||
           (state->game.count == 0 && state->quiz->plays_first_move);
}

static void play_replies(QuizState *state) {
    while (!state->finished && is_machines_turn(state)) {
        advance(state, state->next);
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
    if (!state->quiz->check_move(state->quiz->context, &state->game, move, &error)) {
        screen_refuse(screen, error.text);
        return;
    }
    advance(state, move);
    play_replies(state);
    screen_changed(screen);
}

static void answer_typed(Screen *screen, const Input *input) {
    answer(screen, input->text);
}

static void hint(Screen *screen) {
    QuizState *state = state_of(screen);
    if (state->quiz->on_hint != NULL) {
        state->quiz->on_hint(state->quiz->context, &state->game);
    }
    state->shows_hint = true;
    cursor_point_at(&state->control.cursor, state->game.now.board, state->next);
    screen_message(screen, _("The move is %s."),
                   move_text(state->game.now.board, state->next).text);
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

/* With no panel, the comment is shown in place of the description of the last moves. */
static void compose_message(const Screen *screen, Text *out) {
    const QuizState *state = state_of(screen);
    if (state->control.layout.panel.width == 0 && !screen->warning && !state->shows_hint) {
        text_add(out, state->quiz->comment);
    }
    if (out->length == 0 && screen->message.length > 0) {
        text_add(out, screen->message.data);
    }
    if (cursor_is_choosing_line(state->control.cursor)) {
        cursor_describe_choice(state->control.cursor, state->game.now.board, out);
    } else if (state->finished) {
        text_sentence(out, "%s", state->quiz->end_text);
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
    const int32_t rows = draw_paragraph(area, ON_PAGE(COLOUR_TEXT), state->quiz->comment, false);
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
        scene.suggestion = state->shows_hint ? &state->next : NULL;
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
    text_sentence(&line, "%s", state->quiz->comment);
    if (state->finished) {
        text_sentence(&line, "%s", state->quiz->end_text);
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
    QuizState *state = allocate(1, sizeof *state);
    *state = (QuizState){.control = {.game = shown_game, .play = answer, .cursor = INITIAL_CURSOR},
                         .screen = {.type = &quiz_screen, .app = app, .state = state},
                         .quiz = quiz};
    if (!app->full_screen) {
        say("\n%s: %s (%s)\n", quiz->title, quiz->heading, quiz->corner);
    }
    logica_begin(&state->game, quiz->start, quiz->rule, false);
    enter_position(state);
    play_replies(state);
    if (state->game.count > 0 && !state->finished) {
        text_sentence(&state->screen.message, _("You play %s."), side_noun(quiz->side));
    }
    cursor_place_on_legal_square(&state->control.cursor, state->game.now.board,
                                 quiz->cursor_avoids);
    screen_run(&state->screen);
    const bool wants_next = state->wants_next;
    free(state);
    return wants_next;
}

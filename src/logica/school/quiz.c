/* The screen of a quiz. */
#include "quiz.h"

#include "app/common_commands.h"
#include "logica/play/branch.h"
#include "logica/play/lessons.h"
#include "logica/play/scene.h"
#include "logica/play/words.h"
#include "logica/rules/notation.h"
#include "logica/school/drill.h"
#include "round.h"
#include "term/say.h"

#include <stdlib.h>

static Round *round_of(const Screen *screen) {
    return screen->state;
}

static Board board_of(const Screen *screen) {
    return round_of(screen)->game.now.board;
}

static bool is_directional(const Screen *screen, Error *why) {
    (void)why;
    return round_of(screen)->game.rule == RULE_DIRECTIONAL;
}

static bool is_aiming(const Screen *screen, Error *why) {
    (void)why;
    return cursor_is_choosing(round_of(screen)->cursor);
}

static bool is_finished(const Screen *screen, Error *why) {
    return round_of(screen)->result.finished || fail(why, _("Find the move first."));
}

static bool is_open(const Screen *screen, Error *why) {
    (void)why;
    return !round_of(screen)->result.finished;
}

static bool can_roam(const Screen *screen, Error *why) {
    return is_open(screen, why) && !is_aiming(screen, why);
}

static bool has_next(const Screen *screen, Error *why) {
    (void)why;
    return round_of(screen)->quiz->has_next;
}

static bool may_play_on(const Screen *screen, Error *why) {
    (void)why;
    return round_of(screen)->quiz->setup != NULL;
}

static bool can_play_on(const Screen *screen, Error *why) {
    return is_finished(screen, why) &&
           (round_of(screen)->game.ending == ENDING_NONE || fail(why, _("The game is over.")));
}

static void answer(Screen *screen, const char *text) {
    Round *round = round_of(screen);
    Logica after = round->game;
    Written written;
    Error error;
    screen_clear_message(screen);
    if (written_scan(text, &written) == 0) {
        return;
    }
    if (!logica_play_written(&after, written, &error)) {
        screen_refuse(screen, error.text);
    } else if (round_answer(round, after.plies[after.count - 1].move, &screen->message,
                            !screen->app->full_screen)) {
        screen_changed(screen);
    } else {
        round->result.slips++;
        screen_refuse(screen, round->quiz->nudge);
    }
}

static void answer_typed(Screen *screen, const Input *input) {
    answer(screen, input->text);
}

static void act(Screen *screen) {
    Round *round = round_of(screen);
    answer(screen, cursor_act(&round->cursor, board_of(screen), round->game.rule).text);
}

static void click(Screen *screen, const Input *input) {
    Round *round = round_of(screen);
    const int32_t square = layout_square_at(&round->layout, input->key.x, input->key.y);
    if (square != NO_SQUARE) {
        answer(screen,
               cursor_click(&round->cursor, board_of(screen), round->game.rule, square).text);
    }
}

static void push(Screen *screen, const Input *input) {
    Error why;
    if (!cursor_push(&round_of(screen)->cursor, board_of(screen), input->key.action, &why)) {
        screen_refuse(screen, why.text);
    } else if (is_aiming(screen, NULL)) {
        screen_clear_message(screen);
    }
}

static void next_line(Screen *screen) {
    screen_clear_message(screen);
    cursor_next_line(&round_of(screen)->cursor, board_of(screen));
}

static void take_back(Screen *screen) {
    screen_clear_message(screen);
    round_of(screen)->cursor.line = LINE_ALL;
}

static void hint(Screen *screen) {
    Round *round = round_of(screen);
    if (!round->shows_hint) {
        round->result.slips++;
    }
    round->shows_hint = true;
    round->hint = round_hint(round);
    if (round->hint.square != SQUARE_PASS) {
        cursor_point_at(&round->cursor, board_of(screen), round->hint);
    }
    screen_tell(screen, _("The move is %s."), move_text(board_of(screen), round->hint).text);
}

static void go_on(Screen *screen) {
    round_of(screen)->result.wants_next = true;
    screen_close(screen);
}

static void play_on(Screen *screen) {
    const Round *round = round_of(screen);
    const Quiz *quiz = round->quiz;
    LogicaSetup setup = *quiz->setup;
    Logica game = round->game;
    if (branch_ask_level(screen->app, _("Play on"), &setup)) {
        branch_play_on(screen->app, setup, &game, quiz->side, quiz->open_review);
    }
    screen_changed(screen);
}

static void look(Screen *screen, const Input *input) {
    const Logica *game = &round_of(screen)->game;
    Error error;
    if (!describe_squares(game, game->count, input->text, &screen->message, &error)) {
        screen_refuse(screen, error.text);
    }
}

/* clang-format off */
static const Command commands[] = {
    {AIM_NAMES, .applies = is_directional, .available = is_aiming, .run_with = push},
    {NEXT_LINE_NAMES, .applies = is_directional, .available = is_aiming, .run = next_line},
    {CAPTURE_NAMES, .applies = is_directional, .available = is_aiming, .run = act},
    {TAKE_BACK_NAMES, .applies = is_directional, .available = is_aiming, .run = take_back},
    {ROAM_NAMES, .available = can_roam, .run_with = push},
    {PLACE_NAMES, .available = can_roam, .run = act},
    {CLICK_SQUARE_NAMES, .available = is_open, .run_with = click},
    {TYPED_MOVE_NAMES, .available = is_open, .run_with = answer_typed},
    {HINT_NAMES, .help = N_("show the move"), .available = is_open, .run = hint},
    {.keys = "\n", .action = ACTION_NEW, .word = NC_("word", "next"), .label = NC_("exercise", "next"),
     .rank = RANK_NEEDED, .help = N_("go on to the next exercise"),
     .applies = has_next, .available = is_finished, .run = go_on},
    {.action = ACTION_PLAY_ON, .word = NC_("word", "play"), .label = N_("play on"),
     .help = N_("play on against the machine from here"),
     .applies = may_play_on, .available = can_play_on, .run = play_on},
    {LOOK_AT_SQUARES_NAMES, .run_with = look},
    PROMPT_ROW,
    HELP_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static const char *closing_of(const Round *round) {
    return round->result.slips > 0 ? round->quiz->closing_after_slip : round->quiz->closing;
}

/* With no panel, the comment takes the place of the news. */
static void compose_message(const Screen *screen, Text *out) {
    const Round *round = round_of(screen);
    if (round->layout.panel.width == 0 && !screen->warning && !round->shows_hint) {
        text_add(out, round->comment);
    }
    if (out->length == 0 && screen->message.length > 0) {
        text_add(out, screen->message.data);
    }
    if (cursor_is_choosing(round->cursor)) {
        cursor_describe_choice(round->cursor, round->game.now.board, out);
    } else if (round->result.finished) {
        text_sentence(out, "%s", closing_of(round));
    } else if (out->length == 0) {
        text_printf(out, _("You play %s: go to a dot, and press %s."), side_noun(round->quiz->side),
                    key_label(' ').text);
    }
}

static void draw_panel(const Round *round, Rect area) {
    if (area.width == 0) {
        return;
    }
    draw_heading(area, area.y + 1, round->quiz->heading);
    area = rect_below(area, 3);
    const int32_t rows = draw_paragraph(area, ON_PAGE(INK_TEXT), round->comment, false);
    if (position_is_start(round->game.start)) {
        draw_move_list(rect_below(area, rows > 0 ? rows + 1 : 0), &round->game, round->game.count,
                       round->game.count);
    }
}

static void draw(Screen *screen, Rect area) {
    Round *round = round_of(screen);
    Scene scene = scene_of(&round->game);
    Text message = {0};
    round->layout = layout_plan(area);
    compose_message(screen, &message);
    scene.title = round->quiz->title;
    scene.corner = round->quiz->corner;
    scene.message = text_string(&message);
    scene.warning = screen->warning;
    if (!round->result.finished) {
        scene.mark_legal = true;
        scene.cursor = round->cursor.square;
        scene.line = round->cursor.line;
        scene.suggestion = round->shows_hint ? &round->hint : NULL;
    }
    scene_draw(&scene, &round->layout);
    draw_panel(round, scene_draw_players(&scene, &round->layout, true));
    text_free(&message);
}

static void say_round(Screen *screen) {
    const Round *round = round_of(screen);
    const Logica *game = &round->game;
    Text line = {0};
    say_board(screen->app, game, game->count);
    if (app_is_read_aloud(screen->app) && !position_is_start(game->start)) {
        describe_armies(game->now, &line);
    }
    text_sentence(&line, "%s", round->comment);
    if (round->result.finished) {
        text_sentence(&line, "%s", closing_of(round));
        screen_list_choices(screen, &line);
    } else {
        text_sentence(&line, _("%s to move."), side_noun(game->now.side));
        describe_choices(game->now, game->rule, &line);
    }
    say_line(&line);
    text_free(&line);
}

static const Primer *primer_of(const Screen *screen) {
    return logica_primer_for(round_of(screen)->game.rule);
}

const ScreenType quiz_screen = {
    .commands = commands,
    .draw = draw,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = LAYOUT_LEAST_HEIGHT,
    .draws_message = true,
    .say = say_round,
    .primer = primer_of,
};

QuizResult quiz_run(App *app, const Quiz *quiz) {
    Round *round = allocate(1, sizeof *round);
    Screen screen = {.type = &quiz_screen, .app = app, .state = round};
    if (!app->full_screen) {
        say("\n%s: %s (%s)\n", quiz->title, quiz->heading, quiz->corner);
    }
    round_begin(round, quiz, &screen.message, !app->full_screen);
    screen_run(&screen);
    const QuizResult result = round->result;
    free(round);
    return result;
}

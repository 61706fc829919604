/* Shows a match: its picture on the full screen, its text in line mode, and the pause screen that
 * covers it. */
#include "match_state.h"

#include "app/common_commands.h"
#include "app/result_card.h"
#include "logica/view/describe.h"
#include "term/output.h"

#include <stdio.h>

/* Finds the side of the only person at this terminal. Returns false if there are two people, or
 * none. */
static bool find_viewers_side(const Match *match, Side *side) {
    if (match->table != NULL) {
        *side = match_session(match)->table.side;
        return match_has_player(match);
    }
    const LogicaSetup setup = match_setup(match);
    return setup_human_side(&setup, side);
}

/* Appends the table's name, or where the puzzle comes from, or else the seed. */
static void describe_source(const Match *match, Text *out) {
    if (match->table != NULL) {
        table_describe(&match->screen, out);
    } else if (match_is_puzzle(match) && match->puzzle->source != NULL) {
        text_add(out, match->puzzle->source);
    } else {
        text_printf(out, _("seed %lu"), (unsigned long)match_setup(match).seed);
    }
}

void match_describe_repertoire(const Match *match, Text *out) {
    if (match->repertoire_note.length > 0) {
        text_sentence(out, "%s", match->repertoire_note.data);
    }
}

/* ---- Line mode ---- */

void match_describe_turn(const Screen *screen, Text *out) {
    const Match *match = match_of(screen);
    const LogicaGame *game = match_game(match);
    text_sentence(out, _("%s to move."), side_noun(game->now.side));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const Millis left = clocks_left(match_session(match), side);
        if (left != NEVER) {
            text_sentence(out, _("%s has %s left."), side_noun(side), clock_text(left).text);
        }
    }
    if (!game->strict) {
        describe_legal_moves(game->now, game->rule, out);
    }
}

void match_say(Screen *screen) {
    const Match *match = match_of(screen);
    Text prompt = {0};
    say_board(screen->app, match_game(match), match_game(match)->count);
    if (match_is_our_turn(match)) {
        match_describe_turn(screen, &prompt);
    }
    say_line(&prompt);
    text_free(&prompt);
}

void match_say_heading(const Match *match) {
    Text line = {0};
    text_printf(&line, "%s, ", rule_title(match_game(match)->rule));
    describe_source(match, &line);
    say_line(&line);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE && match->table != NULL; side++) {
        if (match->table->connected && match->table->state.presence[side] == SEAT_PRESENT) {
            table_describe_seat(&match->screen, side, &line);
            say_line(&line);
        }
    }
    text_free(&line);
}

/* ---- The full screen ---- */

static void describe_seated(const Match *match, Side side, ScenePlayer *player) {
    const Presence presence = match->table->state.presence[side];
    const bool is_waited_for = match->table->absence.running && match->table->absence.side == side;
    const Millis allowed = allowance_left(&match_session(match)->table, side);
    string_copy(player->name, RECORD_TEXT, match_session(match)->table.players[side].name);
    string_copy(player->role, RECORD_TEXT, player->is_viewer ? _("You") : "");
    if (presence == SEAT_FREE) {
        player->icon = ICON_QUESTION;
    } else if (presence == SEAT_AWAY && !match_is_over(match)) {
        snprintf(player->role, RECORD_TEXT, "%s %s", C_("player", "away"),
                 is_waited_for ? clock_text(allowed).text : "");
    }
}

/* Two people at one keyboard keep the scene's default names, which are their sides. */
static void describe_player(const Match *match, Side side, ScenePlayer *player) {
    const LogicaSetup setup = match_setup(match);
    Side viewer;
    player->clock = clocks_left(match_session(match), side);
    player->is_viewer = find_viewers_side(match, &viewer) && viewer == side;
    if (setup.players[side] == PLAYER_MACHINE) {
        player->icon = ICON_MACHINE;
        string_copy(player->name, RECORD_TEXT, _("Machine"));
        const bool is_perfect = match_is_puzzle(match) && setup.time > 0;
        string_copy(player->role, RECORD_TEXT,
                    is_perfect ? _("perfect play") : strength_text(&setup).text);
    } else if (match->table != NULL) {
        describe_seated(match, side, player);
    } else if (player->is_viewer) {
        string_copy(player->name, RECORD_TEXT, _("You"));
    }
}

/* The names of openings would only puzzle a beginner, who is unlikely to have a clock, a table or a
 * strong machine. */
static bool shows_opening_name(const Match *match) {
    const LogicaSetup setup = match_setup(match);
    return match->table != NULL || clocks_left(match_session(match), SIDE_BLACK) != NEVER ||
           clocks_left(match_session(match), SIDE_WHITE) != NEVER || setup.level > LEVEL_DEFAULT ||
           setup.time > 0;
}

void match_describe_seed(const Screen *screen, Text *out) {
    const Match *match = match_of(screen);
    if (match->table == NULL && !match_is_puzzle(match)) {
        text_printf(out, _("Its seed is %lu. Give that to --seed to play the same game again."),
                    (unsigned long)match_setup(match).seed);
    }
}

/* Returns a scene of the board and the players, with no cursor or message. `corner` must outlive
 * it. */
static Scene scene_for(const Match *match, Text *corner) {
    Scene scene = scene_of(match_game(match));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        describe_player(match, side, &scene.players[side]);
    }
    if (match_is_puzzle(match)) {
        scene.title = _("Practice");
    }
    if (match_is_over(match) || match_is_puzzle(match) || match->table != NULL) {
        describe_source(match, corner);
    }
    scene.corner = text_string(corner);
    scene.names_opening = shows_opening_name(match);
    scene.monochrome = setup_is_monochrome(match_session(match)->setup);
    return scene;
}

static void mark_squares(const Match *match, Scene *scene) {
    const SearchResult *values = &match->machine.job.values;
    if (match_has_player(match) && !match_is_over(match)) {
        scene->cursor = match->control.cursor.square;
    }
    /* A hint or a choice of lines refers to the current position, so it overrides the animation. */
    if (match->animation.running && !cursor_is_choosing_line(match->control.cursor) &&
        match->hint == HINT_NONE) {
        scene->shown = match->animation.ply + 1;
        scene->stage = match->animation.stage;
        return;
    }
    scene->line = match->control.cursor.line;
    scene->mark_legal = !match_game(match)->strict && match_is_our_turn(match);
    if (match->hint != HINT_NONE) {
        scene->suggestion = &values->moves[0].move;
    }
    if (match->hint == HINT_ALL) {
        scene->values = values;
    }
}

/* Tells the player which side is theirs and how to move. */
static void describe_first_move(const Match *match, Text *out) {
    const LogicaGame *game = match_game(match);
    Side viewer;
    const Input press = {.key = input_event_for(' ')};
    const KeyName key =
        key_label(command_find(&match->screen, &press, NULL) != NULL ? ' ' : CODE_ENTER);
    if (game->strict || !find_viewers_side(match, &viewer)) {
        text_sentence(out, _("%s to move."), side_noun(game->now.side));
        text_sentence(out, game->strict ? _("Enclose an enemy with %s.") : _("Press %s on a dot."),
                      key.text);
    } else {
        text_sentence(out, _("You play %s: go to a dot, and press %s."), side_noun(viewer),
                      key.text);
    }
}

/* Players get instructions until their first move, except in a rematch at a table or while
 * something more urgent is shown. */
static bool needs_instructions(const Match *match) {
    const LogicaGame *game = match_game(match);
    const bool is_busy = match->hint != HINT_NONE || match->screen.warning ||
                         (match->table != NULL && match->table->state.request != REQUEST_NONE);
    const bool is_rematch = match->table != NULL && match->screen.play->table->is_rematch;
    return match_is_our_turn(match) && !is_rematch && position_is_start(game->start) &&
           logica_last_ply_of(game, game->now.side) < 0 && !is_busy;
}

/* The most important sentence comes last, since a message that is too long loses its beginning. */
static void compose_message(const Match *match, Text *out) {
    const Screen *screen = &match->screen;
    if (match_is_over(match)) {
        describe_outcome(match_game(match), out);
        match_describe_repertoire(match, out);
    }
    if (screen->message.length > 0) {
        text_sentence(out, "%s", screen->message.data);
    } else if (cursor_is_choosing_line(match->control.cursor)) {
        cursor_describe_choice(match->control.cursor, match_game(match)->now.board, out);
    }
    if (match->machine.worker.busy && clock_now() - match->waiting_since >= QUICK_REPLY) {
        text_sentence(out, match->machine.job.kind == SEARCH_PUZZLE ? _("Checking every move...")
                                                                    : _("Thinking..."));
    }
    if (screen->percent != NULL && clock_now() - match->waiting_since >= PROGRESS_DELAY) {
        text_sentence(out, "%d%%", atomic_load(screen->percent));
    }
    /* Under a dialog, a table's question would seem to share the dialog's keys. The driver's notice
     * shows it there instead. */
    if (match->table != NULL && screen->app->top == screen) {
        table_describe_status(screen, out);
    }
    if (needs_instructions(match)) {
        describe_first_move(match, out);
    } else if (out->length == 0) {
        text_printf(out, _("%s to move."), side_noun(match_game(match)->now.side));
    }
}

static ResultCard headline_for(const Match *match, Text *words) {
    Side winner;
    Side viewer;
    if (!logica_winner(match_game(match), &winner)) {
        return (ResultCard){.mood = MOOD_EVEN, .headline = _("A draw")};
    }
    if (!find_viewers_side(match, &viewer)) {
        if (match->table != NULL) {
            text_printf(words, C_("a name", "%s wins!"),
                        match_session(match)->table.players[winner].name);
        } else {
            text_printf(words, _("%s wins!"), side_noun(winner));
        }
        return (ResultCard){.mood = MOOD_WON, .headline = words->data};
    }
    if (viewer == winner) {
        return (ResultCard){.mood = MOOD_WON, .headline = _("You win!")};
    }
    return (ResultCard){.mood = MOOD_LOST,
                        .headline = match->table != NULL ? _("You lose") : _("The machine wins")};
}

/* Draws the result card, and returns the rest of the panel. With no panel, the headline replaces
 * the row of players, so that the board stays in view. The score gives the viewer's count first, or
 * else the winner's. A game that was not played out shows no score. */
static Rect draw_result(const Match *match, const Layout *layout) {
    const LogicaGame *game = match_game(match);
    Text headline = {0};
    Text reason = {0};
    char score[MOVE_TEXT_SIZE];
    ResultCard card = headline_for(match, &headline);
    Side first;
    if (!find_viewers_side(match, &first)) {
        logica_winner(game, &first);
    }
    snprintf(score, sizeof score, "%d-%d", position_count(game->now, first),
             position_count(game->now, side_other(first)));
    describe_ending_cause(game, &reason);
    card.figure = game->ending == ENDING_PLAYED_OUT ? score : NULL;
    card.reason = reason.data;
    Rect rest = layout->panel;
    if (rest.width > 0) {
        rest = result_card_in_panel(&match->screen, &card, rect_skip_rows(rest, 1));
    } else if (layout->players.width > 0) {
        result_card_band(&card, layout->players);
    }
    text_free(&headline);
    text_free(&reason);
    return rest;
}

/* The result replaces the players once the last move's animation has ended. */
static void draw_panel(const Match *match, const Scene *scene) {
    const Layout *layout = &match->control.layout;
    const Rect under_message =
        rect_skip_rows(layout->message, paragraph_height(scene->message, layout->message.width));
    Rect rest = match_is_over(match) && !match->animation.running
                    ? draw_result(match, layout)
                    : scene_draw_players(scene, layout, false);
    rest = chat_draw(&match->screen, rest, under_message);
    if (!layout->console) {
        draw_move_list(rest, scene->game, scene->shown, scene->shown);
    }
}

void match_draw(Screen *screen, Rect area) {
    Match *match = match_of(screen);
    const LogicaGame *game = match_game(match);
    Text corner = {0};
    Text message = {0};
    Scene scene = scene_for(match, &corner);
    match->control.layout = scene_begin(&scene, area);
    mark_squares(match, &scene);
    if (scene.shown < game->count || (match->animation.running && match_is_over(match))) {
        describe_ply(game, scene.shown - 1, false, &message);
    } else {
        compose_message(match, &message);
        scene.warning = screen->warning || (match->table != NULL && table_is_asked(screen, NULL));
    }
    scene.message = text_string(&message);
    scene_draw(&scene, &match->control.layout);
    draw_panel(match, &scene);
    text_free(&corner);
    text_free(&message);
}

/* ---- The pause screen ---- */

/* In line mode any input ends the pause, and is passed on to the match. */
static void go_on_with_key(Screen *screen, const Input *input) {
    screen_close(screen);
    screen_type_key(screen->below, input->key);
}

/* clang-format off */
static const Command pause_commands[] = {
    {.action = ACTION_PAUSE, .word = NC_("word", "pause p"), .label = N_("go on"),
     .priority = PRIORITY_HIGH, .help = N_("go on with the game"), .modes = FULL_SCREEN_ONLY,
     .run = screen_close},
    {.action = ACTION_CONFIRM, .help = N_("go on with the game"), .modes = FULL_SCREEN_ONLY,
     .run = screen_close},
    {.action = ACTION_BACK, .help = N_("go on with the game"), .modes = FULL_SCREEN_ONLY,
     .run = screen_close},
    {QUIT_NAMES, .label = N_("leave"), .help = N_("leave"), .modes = FULL_SCREEN_ONLY,
     .run_with = screen_pass_down},
    {.group = GROUP_TYPING, .keys = "\n", .help = N_("go on with the game"),
     .modes = LINE_MODE_ONLY, .run_with = go_on_with_key},
    {PROMPT_NAMES, .modes = FULL_SCREEN_ONLY},
    {HELP_NAMES, .modes = FULL_SCREEN_ONLY, .run = command_help},
    {0},
};
/* clang-format on */

static void draw_pause(Screen *screen, Rect area) {
    enum { SIGN_MARGINS = 8, SIGN_ROWS = 3 };
    Text corner = {0};
    Scene scene = scene_for(match_of(screen->below), &corner);
    scene.hides_discs = true;
    Layout layout = scene_begin(&scene, area);
    scene_draw(&scene, &layout);
    scene_draw_players(&scene, &layout, false);
    const Rect sign = rect_centred(
        layout.squares, (Size){canvas_text_width(_("Paused.")) + SIGN_MARGINS, SIGN_ROWS});
    canvas_fill(sign, SELECTED_STYLE, " ");
    draw_centred(sign, rect_middle_row(sign), SELECTED_STYLE, _("Paused."));
    text_free(&corner);
}

static const Tutorial *tutorial_of(const Screen *screen) {
    return screen->below->type->tutorial(screen->below);
}

static void say_paused(Screen *screen) {
    (void)screen;
    say("%s\n", _("Paused until your next word."));
}

const ScreenType pause_screen = {
    .commands = pause_commands,
    .draw = draw_pause,
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = LAYOUT_MIN_HEIGHT,
    .say = say_paused,
    .tutorial = tutorial_of,
    .reading = READ_TEXT,
};

void match_pause(Screen *match) {
    screen_run(&(Screen){.type = &pause_screen, .app = match->app});
}

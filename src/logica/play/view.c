#include "view.h"

#include "app/common_commands.h"
#include "app/result_card.h"
#include "logica/play/words.h"

#include <stdio.h>

static void describe_seated(const Match *match, Side side, ScenePlayer *player) {
    const Presence presence = match->table->state.presence[side];
    const bool is_waited_for = match->table->absence.running && match->table->absence.side == side;
    const Millis allowed = allowance_left(&match_session(match)->table, side);
    string_copy(player->name, RECORD_TEXT, match_name_at_table(match, side));
    string_copy(player->role, RECORD_TEXT, player->is_viewer ? _("You") : side_name(side));
    if (presence == SEAT_FREE) {
        player->figure = FIGURE_QUESTION;
    } else if (presence == SEAT_AWAY && !match_is_over(match)) {
        snprintf(player->role, RECORD_TEXT, "%s %s", C_("player", "away"),
                 is_waited_for ? clock_text(allowed).text : "");
    }
}

/* Two people at one keyboard go by their sides. */
static void describe_player(const Match *match, Side side, ScenePlayer *player) {
    const LogicaSetup setup = match_setup(match);
    Side viewer;
    player->clock = clocks_left(match_session(match), side);
    player->is_viewer = match_viewers_side(match, &viewer) && viewer == side;
    if (setup.players[side] == PLAYER_MACHINE) {
        player->figure = FIGURE_MACHINE;
        string_copy(player->name, RECORD_TEXT, _("Machine"));
        const bool is_perfect = match_is_puzzle(match) && setup.time > 0;
        string_copy(player->role, RECORD_TEXT,
                    is_perfect ? _("perfect play") : strength_text(&setup).text);
    } else if (match->table != NULL) {
        describe_seated(match, side, player);
    } else if (player->is_viewer) {
        string_copy(player->name, RECORD_TEXT, _("You"));
        string_copy(player->role, RECORD_TEXT, side_name(side));
    }
}

Scene view_scene(const Match *match, Text *corner) {
    Scene scene = scene_of(match_game(match));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        describe_player(match, side, &scene.players[side]);
    }
    if (match_is_puzzle(match)) {
        scene.title = _("Practice");
    }
    match_describe_source(match, corner);
    scene.corner = corner->data;
    scene.monochrome = setup_is_monochrome(match_session(match)->setup);
    return scene;
}

static void mark_squares(const Match *match, Scene *scene) {
    const Answer *values = &match->machine.job.values;
    if (match_has_player(match) && !match_is_over(match)) {
        scene->cursor = match->cursor.square;
    }
    /* What the player has asked to see belongs to the position as it is now. */
    if (match->playback.running && !cursor_is_choosing(match->cursor) && match->hint == HINT_NONE) {
        scene->shown = match->playback.ply + 1;
        scene->stage = match->playback.stage;
        return;
    }
    scene->line = match->cursor.line;
    scene->mark_legal = !match_game(match)->strict && match_is_our_turn(match);
    if (match->hint != HINT_NONE) {
        scene->suggestion = &values->moves[0].move;
    }
    if (match->hint == HINT_ALL) {
        scene->values = values;
    }
}

/* Until their first move, a player is told who they are and what to do. */
static void describe_first_move(const Match *match, Text *out) {
    const Logica *game = match_game(match);
    Side viewer;
    const Input press = {.key = input_event_for(' ')};
    const KeyName key =
        key_label(command_find(&match->screen, &press, NULL) != NULL ? ' ' : CODE_ENTER);
    if (game->strict || !match_viewers_side(match, &viewer)) {
        text_sentence(out, _("%s to move."), side_noun(game->now.side));
        text_sentence(out, game->strict ? _("Enclose an enemy with %s.") : _("Press %s on a dot."),
                      key.text);
    } else {
        text_sentence(out, _("You play %s: go to a dot, and press %s."), side_noun(viewer),
                      key.text);
    }
}

/* Unless something more pressing is being said, or they have just played a game at this table. */
static bool needs_first_words(const Match *match) {
    const Logica *game = match_game(match);
    const bool is_busy = match->hint != HINT_NONE || match->screen.warning ||
                         (match->table != NULL && match->table->state.request != REQUEST_NONE);
    const bool is_rematch = match->table != NULL && match->screen.play->table->is_rematch;
    return match_is_our_turn(match) && !is_rematch && position_is_start(game->start) &&
           logica_last_ply_of(game, game->now.side) < 0 && !is_busy;
}

/* What matters most comes last, since a message that is too long loses its beginning. */
static void compose_message(const Match *match, Text *out) {
    const Screen *screen = &match->screen;
    if (match_is_over(match)) {
        describe_outcome(match_game(match), out);
    }
    if (screen->message.length > 0) {
        text_sentence(out, "%s", screen->message.data);
    } else if (cursor_is_choosing(match->cursor)) {
        cursor_describe_choice(match->cursor, match_game(match)->now.board, out);
    }
    if (match->machine.worker.busy && clock_now() - match->waiting_since >= QUICK_REPLY) {
        text_sentence(out, match->machine.job.kind == SEARCH_PUZZLE ? _("Checking every move...")
                                                                    : _("Thinking..."));
    }
    /* Beside another question it would seem to share its keys, so there it is left to the notice.
     */
    if (match->table != NULL && match_is_on_top(match)) {
        table_describe_status(screen, out);
    }
    if (needs_first_words(match)) {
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
    if (!match_viewers_side(match, &viewer)) {
        if (match->table != NULL) {
            text_printf(words, C_("a name", "%s wins!"), match_name_at_table(match, winner));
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

/* The score has the viewer's count first, or else the winner's. A forfeit is not told by it.
 * Returns what is left of the panel. */
static Rect draw_result(const Match *match, const Layout *layout) {
    const Logica *game = match_game(match);
    Text headline = {0};
    Text reason = {0};
    char score[MOVE_TEXT];
    ResultCard card = headline_for(match, &headline);
    Side first;
    if (!match_viewers_side(match, &first)) {
        logica_winner(game, &first);
    }
    snprintf(score, sizeof score, "%d-%d", position_count(game->now, first),
             position_count(game->now, side_other(first)));
    describe_cause(game, &reason);
    card.figure = game->ending == ENDING_PLAYED_OUT ? score : NULL;
    card.reason = reason.data;
    Rect rest = layout->panel;
    if (rest.width > 0) {
        rest = result_card_in_panel(&match->screen, &card, rect_below(rest, 1));
    } else {
        result_card_over(&match->screen, &card, layout->squares);
    }
    text_free(&headline);
    text_free(&reason);
    return rest;
}

/* The result takes the players' place, once the last move has been seen. */
static void draw_panel(const Match *match, const Scene *scene) {
    const Layout *layout = &match->layout;
    const Rect under_message =
        rect_below(layout->message, paragraph_height(scene->message, layout->message.width));
    Rect rest = match_is_over(match) && !match->playback.running
                    ? draw_result(match, layout)
                    : scene_draw_players(scene, layout, false);
    rest = chat_draw(&match->screen, rest, under_message);
    if (!layout->console) {
        draw_move_list(rest, scene->game, scene->shown, scene->shown);
    }
}

void view_draw(Screen *screen, Rect area) {
    Match *match = match_of(screen);
    const Logica *game = match_game(match);
    Text corner = {0};
    Text message = {0};
    Scene scene = view_scene(match, &corner);
    match->layout = layout_plan(area);
    mark_squares(match, &scene);
    if (scene.shown < game->count || (match->playback.running && match_is_over(match))) {
        describe_ply(game, scene.shown - 1, false, &message);
    } else {
        compose_message(match, &message);
        scene.warning = screen->warning || (match->table != NULL && table_is_asked(screen, NULL));
    }
    scene.message = text_string(&message);
    scene_draw(&scene, &match->layout);
    draw_panel(match, &scene);
    text_free(&corner);
    text_free(&message);
}

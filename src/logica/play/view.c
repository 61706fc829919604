#include "view.h"

#include "logica/play/words.h"
#include "remote.h"

Scene view_scene(const Match *match, Text *detail) {
    const LogicaSetup setup = match_setup(match);
    Scene scene = scene_of(match_game(match));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        ScenePlayer *player = &scene.players[side];
        match_player_name(match, side, player->name);
        player->is_machine = setup.players[side] == PLAYER_MACHINE;
        player->clock = clocks_left(match_session(match), side);
    }
    match_describe_source(match, detail);
    scene.detail = detail->data;
    scene.monochrome = setup_is_monochrome(&setup);
    return scene;
}

static void mark_squares(const Match *match, Scene *scene) {
    const Answer *values = &match->machine.job.values;
    scene->mark_legal = !match_game(match)->strict && match_is_our_turn(match);
    if (match_has_player(match) && !match_is_over(match)) {
        scene->cursor = match->cursor;
        scene->line = match->line;
    }
    if (match->hint != HINT_NONE) {
        scene->suggestion = &values->moves[0].move;
    }
    if (match->hint == HINT_ALL) {
        scene->values = values;
    }
}

static bool shows_record(const Match *match) {
    return match_is_over(match) && match->screen.play->standing.length > 0;
}

/* What matters most comes last, since a message that is too long loses its beginning. */
static void compose_message(const Match *match, const Layout *layout, Text *out) {
    const Screen *screen = &match->screen;
    if (match_is_over(match)) {
        describe_ending(match_game(match), out);
    }
    if (screen->message.length > 0) {
        text_sentence(out, "%s", screen->message.data);
    } else if (match->line != LINE_ALL) {
        text_add(out, _("More than one line: choose which to capture."));
    }
    if (shows_record(match) && layout->panel.width == 0 && layout->style == BOARD_COMPACT) {
        text_sentence(out, "%s", screen->play->standing.data);
    }
    if (match->machine.worker.busy && clock_now() - match->waiting_since >= QUICK_REPLY) {
        text_sentence(out, _("Thinking..."));
    }
    /* Beside another question it would seem to share its keys, so there it is left to the notice.
     */
    if (match->table != NULL && match_is_on_top(match)) {
        remote_describe_request(match, out);
    }
    if (out->length == 0) {
        text_printf(out, _("%s to move."), side_noun(match_game(match)->now.side));
    }
}

static void draw_panel(const Match *match, Rect panel) {
    if (shows_record(match)) {
        panel = draw_section(panel, _("Your record"), match->screen.play->standing.data);
    }
    draw_move_list(panel, match_game(match), match_game(match)->count);
}

void view_draw(Screen *screen, Rect area) {
    Match *match = match_of(screen);
    Text detail = {0};
    Text message = {0};
    Scene scene = view_scene(match, &detail);
    match->layout = layout_plan(area);
    mark_squares(match, &scene);
    compose_message(match, &match->layout, &message);
    scene.message = message.data;
    scene.warning = screen->warning || match_is_over(match) ||
                    (match->table != NULL && table_is_asked(match->table));
    scene_draw(&scene, &match->layout);
    if (match->layout.panel.width > 0) {
        draw_panel(match, match->layout.panel);
    }
    text_free(&detail);
    text_free(&message);
}

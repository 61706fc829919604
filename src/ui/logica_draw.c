/* What the screen of a game in progress shows. */
#include "logica_screen.h"

#include "base/i18n.h"

static void choose_keys(const View *view, KeyHint *keys) {
    static const KeyHint playing[] = {
        {N_("move"), 0, 0}, {N_("place"), ACTION_ACT, 0}, {N_("undo"), ACTION_UNDO, 0}, {0}};
    static const KeyHint choosing[] = {{N_("aim"), 0, 0},
                                       {N_("next line"), ACTION_CYCLE, 0},
                                       {N_("back"), ACTION_BACK, 0},
                                       {N_("capture"), ACTION_ACT, 0},
                                       {0}};
    static const KeyHint over[] = {{N_("copy"), ACTION_COPY, 0},
                                   {N_("export"), ACTION_EXPORT, 0},
                                   {N_("review"), ACTION_REVIEW, 0},
                                   {N_("new game"), ACTION_NEW, 0},
                                   {0}};
    const Match *match = &view->match;
    const Table *table = match->play->table;
    const uint32_t yes = (uint8_t)_("yes")[0];
    if (view->mode == MODE_LEAVING || match_is_asked(match)) {
        if (view->mode == MODE_LEAVING && match_can_resign(match)) {
            *keys++ = (KeyHint){N_("resign"), 0, 'r'};
        }
        *keys++ = (KeyHint){N_("yes"), 0, yes};
        *keys++ = (KeyHint){N_("no"), 0, 'n'};
        *keys = (KeyHint){0};
        return;
    }
    const KeyHint *first = match_over(match) ? over : (view->line != LINE_ALL ? choosing : playing);
    const bool active = table != NULL
                            ? table->role != ROLE_WATCHER
                            : match_over(match) || setup_machines(&match_state(match)->setup) < 2;
    for (const KeyHint *key = first; key->label != NULL && active; key++) {
        *keys++ = *key;
    }
    if (first == playing && table == NULL && active) {
        *keys++ = (KeyHint){N_("hint"), ACTION_HINT, 0};
    }
    if (first == playing && table == NULL &&
        (match->clocks.running || view->mode == MODE_PAUSED || !active)) {
        *keys++ = (KeyHint){N_("pause"), ACTION_PAUSE, 0};
    }
    *keys++ = (KeyHint){N_("help"), ACTION_HELP, 0};
    *keys++ = (KeyHint){N_("leave"), ACTION_QUIT, 0};
    *keys = (KeyHint){0};
}

static void compose_message(View *view, Text *out) {
    Match *match = &view->match;
    const bool saved = match->play->kept && !match->app->told_unsaved;
    if (view->mode == MODE_LEAVING) {
        text_add(out, saved ? _("Leave this game? It stays saved.") : _("Leave this game?"));
    } else if (view->mode == MODE_PAUSED) {
        text_printf(out, _("Paused. Press %s to go on."), key_for(ACTION_PAUSE).text);
    } else if (view->line != LINE_ALL && !match->warning) {
        text_add(out, _("More than one line: choose which to capture."));
    } else {
        text_add(out, text_string(&match->message));
        if (match_over(match) && view->layout.panel.width == 0 && view->layout.pitch_y == 1) {
            text_sentence(out, "%s", text_string(&match->play->standing));
        }
        if (match->worker.busy) {
            text_sentence(out, "%s", _("Thinking..."));
        }
        if (out->length == 0) {
            text_printf(out, _("%s to move."), side_noun(match_game(match)->now.side));
        }
    }
}

static void draw_panel(const View *view) {
    const Match *match = &view->match;
    Rect panel = view->layout.panel;
    if (panel.width > 0 && match_over(match) && match->play->standing.length > 0) {
        draw_heading(panel, panel.y, _("Your record"));
        const int32_t used =
            draw_paragraph((Rect){panel.x, panel.y + 1, panel.width, panel.height - 1},
                           ON_PAGE(INK_TEXT), match->play->standing.data, 0, false) +
            2;
        panel.y += used;
        panel.height -= used;
    }
    if (view->mode != MODE_PAUSED) {
        draw_move_list(panel, match_game(match), match_game(match)->count);
    }
}

void view_draw(View *view) {
    Match *match = &view->match;
    const LogicaSetup *setup = &match_state(match)->setup;
    const Table *table = match->play->table;
    Scene scene = scene_of(match_game(match));
    KeyHint keys[12];
    Text message = {0};
    Text detail = {0};
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        match_player_name(match, side, scene.names[side]);
        scene.machine[side] = setup->players[side] == PLAYER_MACHINE;
        scene.clocks[side] = clocks_left(&match->play->session, side);
    }
    match_label(match, &detail);
    const bool seated = !match_over(match) && setup_machines(setup) < 2 &&
                        (table == NULL || table->role != ROLE_WATCHER);
    choose_keys(view, keys);
    compose_message(view, &message);
    scene.detail = detail.data;
    scene.hidden = view->mode == MODE_PAUSED;
    scene.mark_legal = !setup->strict && match_our_turn(match);
    scene.cursor = seated ? view->cursor : NO_SQUARE;
    scene.line = view->line;
    scene.suggestion = match->hint != HINT_NONE ? &match->thought.answer.moves[0].move : NULL;
    scene.values = match->hint == HINT_ALL ? &match->thought.answer : NULL;
    scene.message = message.data;
    scene.warning =
        match->warning || view->mode == MODE_LEAVING || match_over(match) || match_is_asked(match);
    scene.keys = keys;
    canvas_monochrome((setup->version & VERSION_MONOCHROME) != 0);
    view->layout = scene_draw(&scene);
    draw_panel(view);
    canvas_show();
    text_free(&message);
    text_free(&detail);
}

#include "balanced_start.h"

#include "logica/openings/balanced.h"
#include "logica/rules/notation.h"

#include <stdlib.h>

static void draw_opening(Match *match, Logica *opening) {
    App *app = match->screen.app;
    const char *path = app->settings.openings.text;
    const Rule rule = match_game(match)->rule;
    const uint32_t seed = (uint32_t)match_setup(match).seed;
    Error error;
    if (path[0] == '\0') {
        balanced_draw(rule, seed, opening);
    } else if (!balanced_draw_from(path, rule, seed, opening, &error)) {
        app_alert(app, _("Not using your openings: %s."), app_cause_of(app, &error));
        balanced_draw(rule, seed, opening);
    }
}

void balanced_start(Match *match) {
    Session *session = match_session(match);
    if (match_game(match)->count > 0 || !logica_is_in_opening(session->state)) {
        return;
    }
    Logica *opening = allocate(1, sizeof *opening);
    Text moves = {0};
    draw_opening(match, opening);
    for (int32_t ply = 0; ply < opening->count; ply++) {
        const MoveText move = ply_text(&opening->plies[ply]);
        session_play(session, move.text, NULL);
        text_sentence(&moves, "%s", move.text);
    }
    match_jumped(match);
    screen_tell(&match->screen, _("The opening was drawn by lot: %s."), text_string(&moves));
    text_free(&moves);
    free(opening);
}

#include "logica/play/scene.h"

#include "base/i18n.h"
#include "console.h"
#include "logica/play/words.h"
#include "logica/rules/opening_names.h"
#include "matrix.h"
#include "players.h"

Scene scene_of(const Logica *game) {
    Scene scene = {.game = game,
                   .shown = game->count,
                   .stage = STAGE_SETTLED,
                   .corner = "",
                   .cursor = NO_SQUARE,
                   .line = LINE_ALL,
                   .message = ""};
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        scene.players[side] = (ScenePlayer){.figure = FIGURE_PERSON, .clock = NEVER};
        string_copy(scene.players[side].name, RECORD_TEXT, side_name(side));
    }
    return scene;
}

static void draw_players_in_a_row(const Scene *scene, Rect row) {
    const Rect second = rect_after(row, row.width / 2);
    row.width -= second.width;
    players_draw_row(scene, row, SIDE_BLACK);
    players_draw_row(scene, second, SIDE_WHITE);
}

static void draw_title_row(const Scene *scene, const Layout *layout) {
    const char *opening = opening_name_by(scene->game, scene->shown);
    Text kind = {0};
    text_add(&kind, scene->game->strict ? C_("rule", "strict") : "");
    if (opening[0] != '\0') {
        text_printf(&kind, "%s%s", kind.length > 0 ? ", " : "", opening);
    }
    draw_title(layout->title, scene->title != NULL ? scene->title : rule_title(scene->game->rule),
               text_string(&kind), layout->console ? "" : scene->corner);
    text_free(&kind);
}

void scene_draw(const Scene *scene, const Layout *layout) {
    if (scene->monochrome) {
        canvas_go_monochrome();
    }
    if (layout->console && layout->panel.width > 0) {
        console_draw_score(scene, layout);
    } else if (layout->title.width > 0) {
        draw_title_row(scene, layout);
    }
    if (layout->players.width > 0) {
        draw_players_in_a_row(scene, layout->players);
    }
    matrix_draw(scene, layout);
    draw_message(layout->message, message_style(scene->warning), scene->message);
}

Rect scene_draw_players(const Scene *scene, const Layout *layout, bool briefly) {
    const Rect panel = layout->panel;
    if (panel.width == 0) {
        return panel;
    }
    if (briefly) {
        canvas_paint(panel, INK_PAGE);
        players_draw_row(scene, rect_row(panel, 0), SIDE_BLACK);
        players_draw_row(scene, rect_row(panel, 1), SIDE_WHITE);
        return rect_below(panel, 2);
    }
    if (layout->console) {
        console_draw_players(scene, panel);
        return rect_below(panel, panel.height);
    }
    return players_draw_cards(scene, panel);
}

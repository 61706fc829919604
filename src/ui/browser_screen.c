#include "browser.h"

#include "base/i18n.h"
#include "board_view.h"
#include "dialog.h"
#include "logica/rules/notation.h"

#include <stdlib.h>

enum { GRAPH_HALF = 3, WORST_SHOWN = 3, LONG_STEP = 10 };

/* One column of the graph: black's lead rises from the axis and white's hangs below it. The
 * scale is finer near zero, where games are decided. */
static void draw_bar(int32_t x, int32_t axis, int32_t lead, Style style) {
    static const int8_t marks[2 * GRAPH_HALF] = {1, 4, 8, 14, 24, 40};
    int32_t halves = 0;
    while (halves < 2 * GRAPH_HALF && abs(lead) >= marks[halves]) {
        halves++;
    }
    for (int32_t row = 0; 2 * row < halves; row++) {
        const Glyph end = lead > 0 ? GLYPH_LOWER : GLYPH_UPPER;
        canvas_text(x, lead > 0 ? axis - 1 - row : axis + 1 + row, 1, style,
                    glyph(2 * row + 1 == halves ? end : GLYPH_FULL));
    }
}

static void draw_graph(const Browser *browser, Rect area) {
    const Review *review = &browser->review;
    const int32_t count = review->game.count;
    const int32_t first = atomic_load(&review->first);
    const int32_t columns = min32(area.width - 4, count);
    const int32_t axis = area.y + GRAPH_HALF;
    draw_army(area.x, axis - 1, SIDE_BLACK);
    draw_army(area.x, axis + 1, SIDE_WHITE);
    for (int32_t column = 0; column < columns; column++) {
        const int32_t ply = (column + 1) * count / columns - 1;
        const bool here = browser->shown > column * count / columns && browser->shown <= ply + 1;
        const bool exact = ply >= first && review->verdicts[ply].exact;
        canvas_text(area.x + 4 + column, axis, 1,
                    here ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_DIM),
                    glyph(here ? GLYPH_HINT : (exact ? GLYPH_CAPTURE : GLYPH_ACROSS)));
        if (ply >= first) {
            draw_bar(area.x + 4 + column, axis, review_lead(review, ply),
                     ON_PAGE(here ? INK_WARNING : INK_ACCENT));
        }
    }
}

static void draw_review(const Browser *browser, Rect panel) {
    const Review *review = &browser->review;
    const int32_t count = review->game.count;
    const int32_t first = atomic_load(&review->first);
    draw_heading(panel, panel.y, _("Review"));
    draw_graph(browser, (Rect){panel.x, panel.y + 1, panel.width, 0});
    int32_t y = panel.y + 2 * GRAPH_HALF + 2;
    if (first > 0) {
        draw_format(panel.x, y, panel.width, ON_PAGE(INK_WARNING), _("Reviewing: %d%%"),
                    100 * (count - first) / count);
    } else if (review_exact_from(review) < count) {
        draw_format(panel.x, y, panel.width, ON_PAGE(INK_DIM), _("Exact from move %d on."),
                    review_exact_from(review) + 1);
    }
    draw_heading(panel, ++y, _("Worst moves"));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        int32_t plies[WORST_SHOWN];
        const int32_t found = review_worst(review, side, plies, WORST_SHOWN);
        for (const int32_t *ply = plies; ply < plies + found; ply++) {
            const Ply *played = &review->game.plies[*ply];
            draw_format(panel.x, ++y, panel.width,
                        *ply == browser->shown ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_TEXT),
                        _("%s %2d %s -%d, better %s"),
                        glyph(side == SIDE_BLACK ? GLYPH_BLACK : GLYPH_WHITE), *ply + 1,
                        ply_text(played).text, review_cost(review, *ply),
                        move_text(played->before.board, review->verdicts[*ply].best).text);
        }
    }
}

static void describe_place(const Browser *browser, Scene *scene, Text *out) {
    const Review *review = &browser->review;
    const Logica *game = &browser->record->game;
    const int32_t shown = browser->shown;
    const int32_t first = atomic_load(&review->first);
    text_sentence(out, _("Move %d of %d."), shown, game->count);
    if (browser->message.length > 0) {
        text_sentence(out, "%s", browser->message.data);
    } else if (shown >= first && shown < game->count && review_cost(review, shown) > 0) {
        describe_mistake(review, shown, out);
        scene->suggestion = &review->verdicts[shown].best;
    } else if (shown == game->count && game->ending != ENDING_NONE) {
        describe_ending(game, out);
    } else if (shown > 0) {
        describe_ply(game, shown - 1, false, out);
    } else {
        text_sentence(out, "%s", browser->record->tags[TAG_COMMENT]);
    }
    if (shown > first && shown < game->count) {
        text_sentence(out,
                      review->verdicts[shown - 1].exact ? _("Black's lead: exactly %+d.")
                                                        : _("Black's lead: about %+d."),
                      review_lead(review, shown - 1));
    }
}

static Layout draw(const Browser *browser) {
    static const KeyHint browsing[] = {{N_("step"), 0, 0},
                                       {N_("try"), ACTION_ACT, 0},
                                       {N_("play on"), ACTION_PLAY_ON, 0},
                                       {N_("review"), ACTION_REVIEW, 0},
                                       {N_("help"), ACTION_HELP, 0},
                                       {N_("back"), ACTION_QUIT, 0},
                                       {0}};
    static const KeyHint reviewing[] = {{N_("step"), 0, 0},
                                        {N_("try"), ACTION_ACT, 0},
                                        {N_("next mistake"), ACTION_CYCLE, 0},
                                        {N_("try it again"), ACTION_RETRY, 0},
                                        {N_("help"), ACTION_HELP, 0},
                                        {N_("back"), ACTION_QUIT, 0},
                                        {0}};
    const Record *record = browser->record;
    Scene scene = scene_of(&record->game);
    Text message = {0};
    scene.shown = browser->shown;
    scene.detail = record->tags[record->tags[TAG_EVENT][0] != '\0' ? TAG_EVENT : TAG_DATE];
    scene.mark_legal = true;
    string_copy(scene.names[SIDE_BLACK], RECORD_TEXT, record->tags[TAG_BLACK]);
    string_copy(scene.names[SIDE_WHITE], RECORD_TEXT, record->tags[TAG_WHITE]);
    describe_place(browser, &scene, &message);
    scene.message = message.data;
    scene.keys = browser->reviewing ? reviewing : browsing;
    canvas_monochrome(browser->setup.version > 0 &&
                      (browser->setup.version & VERSION_MONOCHROME) != 0);
    const Layout layout = scene_draw(&scene);
    if (browser->reviewing && layout.panel.width > 0 && layout.pitch_y > 1) {
        draw_review(browser, layout.panel);
    } else {
        draw_move_list(layout.panel, &record->game, browser->shown);
    }
    canvas_show();
    text_free(&message);
    return layout;
}

static void show_help(App *app) {
    Text help = {0};
    text_printf(&help, "%s\n\n",
                _("Left and right step through the game; up and down go ten moves; Home and End go "
                  "to its ends."));
    help_key(&help, key_for(ACTION_JUMP).text, _("jump to a move"));
    help_key(&help, key_for(ACTION_ACT).text,
             _("try other moves, for both sides; leave to come back"));
    help_key(&help, key_for(ACTION_PLAY_ON).text, _("play on against the machine from here"));
    help_key(&help, key_for(ACTION_REVIEW).text,
             _("review the game; again, show the review as a table"));
    help_key(&help, key_for(ACTION_CYCLE).text, _("go to the next of the worst moves"));
    help_key(&help, key_for(ACTION_RETRY).text,
             _("try again from this mistake, or from your worst"));
    help_key(&help, key_for(ACTION_COPY).text, _("copy the moves to your clipboard"));
    help_key(&help, key_for(ACTION_EXPORT).text, _("write the game to a file"));
    dialog_page(app, _("Help"), help.data);
    text_free(&help);
}

static void review_key(Browser *browser) {
    Text table = {0};
    if (browser->reviewing) {
        describe_review(&browser->review, &table);
        dialog_page(browser->app, _("Review"), table.data);
    }
    browser_review(browser);
    text_free(&table);
}

static int32_t steps_for(Event event) {
    if (event.code == CODE_WHEEL_UP || event.code == CODE_WHEEL_DOWN) {
        return event.code == CODE_WHEEL_UP ? -1 : 1;
    }
    if (event.action == ACTION_UP_LEFT || event.action == ACTION_DOWN_LEFT) {
        return action_down(event.action) * MAX_PLIES;
    }
    if (event.action == ACTION_UNDO || event.action == ACTION_REDO) {
        return event.action == ACTION_UNDO ? -1 : 1;
    }
    return action_down(event.action) != 0 ? action_down(event.action) * LONG_STEP
                                          : action_across(event.action);
}

void browser_screen(Browser *browser) {
    App *app = browser->app;
    const int32_t count = browser->record->game.count;
    for (;;) {
        const Layout layout = draw(browser);
        const Event event = canvas_wait(NEVER, -1);
        worker_collect(&browser->worker, false);
        if (event.kind == EVENT_QUIT || event.action == ACTION_QUIT ||
            event.action == ACTION_BACK) {
            break;
        }
        if (event.kind != EVENT_KEY) {
            continue;
        }
        text_cut(&browser->message, 0);
        switch (event.code == CODE_CLICK && layout_square_at(&layout, event.x, event.y) != NO_SQUARE
                    ? ACTION_ACT
                    : event.action) {
        case ACTION_ACT:
        case ACTION_PLAY_ON:
            browser_play_on(browser, event.action == ACTION_PLAY_ON);
            break;
        case ACTION_JUMP:
            dialog_number(app, _("Jump"), _("To which move?"), 0, count, &browser->shown);
            break;
        case ACTION_REVIEW:
            review_key(browser);
            break;
        case ACTION_CYCLE:
            browser_next_mistake(browser);
            break;
        case ACTION_RETRY:
            browser_retry(browser);
            break;
        case ACTION_COPY:
            share_copy(app, browser->record);
            break;
        case ACTION_EXPORT:
            share_export(app, browser->record);
            break;
        case ACTION_HELP:
            show_help(app);
            break;
        default:
            browser->shown = clamp32(browser->shown + steps_for(event), 0, count);
        }
    }
    canvas_monochrome(false);
}

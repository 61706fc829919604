/* How a recorded game is drawn, and how line mode says it. */
#include "logica/study/browser.h"

#include "browser_commands.h"
#include "browser_state.h"
#include "logica/play/scene.h"
#include "logica/play/words.h"
#include "logica/study/review_words.h"
#include "review_panel.h"
#include "term/say.h"

#include <stdlib.h>

static void describe_lead(const Browser *browser, Text *out) {
    const Review *review = &browser->review;
    const int32_t last = browser->shown - 1;
    if (last >= atomic_load(&review->first) && browser->shown < review->game.count) {
        text_sentence(out,
                      review->verdicts[last].exact ? _("Black's lead: exactly %+d.")
                                                   : _("Black's lead: about %+d."),
                      review_lead(review, last));
    }
}

static void describe_place(const Browser *browser, Text *out) {
    const Logica *game = &browser->record->game;
    const int32_t shown = browser->shown;
    text_sentence(out, _("Move %d of %d."), shown, game->count);
    if (browser->screen.message.length > 0) {
        text_sentence(out, "%s", browser->screen.message.data);
    } else if (browser_is_mistake(browser, shown)) {
        describe_mistake(&browser->review, shown, out);
    } else if (!logica_goes_on_after(game, shown)) {
        describe_ending(game, out);
    } else if (shown > 0) {
        describe_ply(game, shown - 1, false, out);
    } else {
        text_sentence(out, "%s", record_tag(browser->record, TAG_COMMENT));
    }
    describe_lead(browser, out);
}

static void name_player(Scene *scene, Side side, const char *name) {
    if (name[0] != '\0') {
        string_copy(scene->players[side].name, RECORD_TEXT, name);
        string_copy(scene->players[side].role, RECORD_TEXT, side_name(side));
    }
}

static Scene scene_for(const Browser *browser) {
    const Record *record = browser->record;
    Scene scene = scene_of(&record->game);
    scene.shown = browser->shown;
    scene.corner = browser->heading.data;
    scene.monochrome = setup_is_monochrome(&browser->options.setup);
    scene.mark_legal = true;
    scene.warning = browser->screen.warning;
    name_player(&scene, SIDE_BLACK, record_tag(record, TAG_BLACK));
    name_player(&scene, SIDE_WHITE, record_tag(record, TAG_WHITE));
    if (browser_is_mistake(browser, browser->shown)) {
        scene.suggestion = &browser->review.verdicts[browser->shown].best;
    }
    return scene;
}

static void draw(Screen *screen, Rect area) {
    Browser *browser = browser_of(screen);
    Scene scene = scene_for(browser);
    Text message = {0};
    describe_place(browser, &message);
    scene.message = message.data;
    browser->layout = layout_plan(area);
    scene_draw(&scene, &browser->layout);
    const Rect rest =
        scene_draw_players(&scene, &browser->layout, browser->reviewing || browser->layout.console);
    if (browser->reviewing && rest.width > 0 && rest.height >= REVIEW_PANEL_ROWS) {
        review_panel_draw(rest, &browser->review, browser->shown);
    } else {
        draw_move_list(rest, scene.game, scene.game->count, browser->shown);
    }
    text_free(&message);
}

static void say_place(Screen *screen) {
    Browser *browser = browser_of(screen);
    const Logica *game = &browser->record->game;
    Text line = {0};
    text_sentence(&line, _("Move %d of %d."), browser->shown, game->count);
    if (browser->shown > 0) {
        describe_ply(game, browser->shown - 1, true, &line);
    }
    say_line(&line);
    say_board(screen->app, game, browser->shown);
    if (browser_is_mistake(browser, browser->shown)) {
        describe_mistake(&browser->review, browser->shown, &line);
    }
    screen_list_choices(screen, &line);
    say_line(&line);
    text_free(&line);
}

static const Primer *primer_of(const Screen *screen) {
    static const Primer primer = {.about =
                                      N_("Step through the game. A review finds the moves that "
                                         "cost most, and lets you try them again.")};
    (void)screen;
    return &primer;
}

const ScreenType browser_screen = {
    .commands = browser_commands,
    .draw = draw,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = LAYOUT_LEAST_HEIGHT,
    .draws_message = true,
    .say = say_place,
    .primer = primer_of,
};

void browser_run(App *app, const Record *record, const BrowserOptions *options) {
    Browser *browser = allocate(1, sizeof *browser);
    browser->screen = (Screen){.type = &browser_screen, .app = app, .state = browser};
    browser->record = record;
    text_add(&browser->heading, record_tag(record, TAG_EVENT));
    if (browser->heading.length == 0) {
        record_describe_date(record, &browser->heading);
    }
    browser->options = *options;
    browser->open_review = browser_open_review;
    browser->shown = record->game.count;
    browser->player = player_for(app);
    review_begin(&browser->review, &record->game);
    if (options->review && app->full_screen) {
        browser_start_review(browser);
    } else if (options->review) {
        browser_show_table(browser);
    }
    screen_run(&browser->screen);
    worker_cancel(&browser->worker);
    player_free(&browser->player);
    text_free(&browser->heading);
    free(browser);
}

void browser_open_review(App *app, const Record *record, const LogicaSetup *setup) {
    browser_run(app, record, &(BrowserOptions){.setup = *setup, .review = true});
}

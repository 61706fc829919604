/* The entries of +- on the front page: what each opens, and the few words beside it. */
#include "plusminus/menu/menu.h"

#include "app/dialog.h"
#include "base/clock.h"
#include "menu/menu.h"
#include "plusminus/play/daily.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/grade.h"
#include "table/table.h"

#include <stdio.h>

/* Free play does not offer to repeat a daily board, a puzzle or first sums, which have entries of
 * their own. */
static bool is_free_play(const void *own_setup, const void *earlier) {
    (void)own_setup;
    return plus_fixed_by(earlier) == NULL;
}

/* A daily board's seed is its date, so any seed from the command line is dropped. */
static void drop_seed_of_daily(const Limits *limits, void *plus_setup) {
    PlusSetup *setup = plus_setup;
    (void)limits;
    if (setup->daily != 0) {
        setup->seed = SEED_UNSET;
    }
}

static bool play_graded(App *app) {
    static const char *const notes[HARDEST_GRADE + 1] = {
        [1] = N_("Safe steps alone will often clear it."),
        [2] = N_("Look one step ahead."),
        [3] = N_("Look ahead, and leave no tile behind."),
        [4] = N_("It takes a plan of several steps."),
        [5] = N_("As hard as the hardest daily boards."),
    };
    List list = {.title = _("New boards, by grade"), .tutorial = &plus_tutorial};
    for (int32_t grade = EASIEST_GRADE; grade <= HARDEST_GRADE; grade++) {
        char label[ITEM_TEXT];
        snprintf(label, sizeof label, _("A board of grade %d"), grade);
        Item *item = list_add(&list, grade, label, _(notes[grade]));
        snprintf(item->detail, sizeof item->detail, "%d×%d", plus_dealt_size(grade),
                 plus_dealt_size(grade));
    }
    const int32_t grade = dialog_choose_once(app, &list);
    if (grade != NOTHING_CHOSEN) {
        PlusSetup setup = plus_deal_graded(grade, app->seed);
        menu_start_game(app, &plusminus_type, &setup);
    }
    return grade != NOTHING_CHOSEN;
}

static void play_freely(App *app) {
    PlusSetup setup = plus_defaults;
    setup.seed = app->seed;
    new_game_menu_run(
        app, &(NewGameMenu){.form = {.type = &plusminus_type,
                                     .setup = &setup,
                                     .title = PLUS_TITLE,
                                     .verb = _("Play"),
                                     .constrain = drop_seed_of_daily},
                            .tutorial = &plus_tutorial,
                            .presets = plus_presets,
                            .page = {_("New boards, by grade"),
                                     _("As many as you like, as hard as you like. Each can be "
                                       "cleared."),
                                     play_graded, false},
                            .suits = is_free_play});
}

static void play_daily(App *app) {
    PlusSetup setup = board_setup((BoardId){BOARD_DAILY, date_today()});
    menu_start_game(app, &plusminus_type, &setup);
}

static void play_sums(App *app) {
    PlusSetup setup = board_setup((BoardId){BOARD_SUMS, SUMS_NEXT});
    setup.seed = app->seed;
    menu_start_game(app, &plusminus_type, &setup);
}

/* This is the first entry of +- to read the progress file, so it reports any damage. */
static Millis describe_stars(App *app, Text *out) {
    History history = progress_load_or_alert(app, BOARD_PUZZLE);
    const int32_t stars = history_total_stars(&history);
    if (stars == 0) {
        text_printf(out, _("%d puzzles"), PUZZLE_COUNT);
    } else if (app->full_screen) {
        text_printf(out, "%s %d/%d", glyph(GLYPH_STAR), stars, PUZZLE_COUNT * MAX_STARS);
    } else {
        text_printf(out, _("%d of %d stars"), stars, PUZZLE_COUNT * MAX_STARS);
    }
    history_free(&history);
    return NEVER;
}

static Millis describe_range(App *app, Text *out) {
    History history = progress_load(app, BOARD_SUMS);
    text_printf(out, _("up to %d"), history_next_range(&history));
    history_free(&history);
    return NEVER;
}

static bool is_member(const App *app) {
    return app->club->member != NO_MEMBER;
}

const MenuEntry plus_entries[] = {
    {"+- (Mais ou Menos)", PLUS_SUMMARY, .open = map_run, .describe_state = describe_stars},
    {DAILY_NAME, DAILY_NOTE, .open = play_daily, .describe_state = daily_describe_today},
    {N_("Calendar"), N_("How each daily board went. Any past day can be played."),
     .open = calendar_run, .describe_state = daily_describe_streak},
    {N_("First sums"),
     N_("For a child who is learning to add and take away. Right sums always win."),
     .open = play_sums, .describe_state = describe_range},
    {N_("Free play"), N_("New boards by grade, the original game, and all of its variants."),
     .open = play_freely},
    {N_("Race"), N_("Race the other members on one new board, or on first sums."),
     .open = lobby_run_for_races, .applies = is_member},
    {0},
};

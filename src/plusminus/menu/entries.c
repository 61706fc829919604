#include "plusminus/menu/entries.h"

#include "base/date.h"
#include "menu/menu.h"
#include "plusminus/play/lessons.h"
#include "plusminus/play/presets.h"
#include "plusminus/play/words.h"

/* The daily board has an entry of its own. */
static bool is_not_daily(const void *own_setup, const void *earlier) {
    (void)own_setup;
    return ((const PlusSetup *)earlier)->daily == 0;
}

/* The day is its seed, whatever the command line gave. */
static void keep_daily_seed(const Limits *limits, void *plus_setup) {
    PlusSetup *setup = plus_setup;
    (void)limits;
    if (setup->daily != 0) {
        setup->seed = SEED_UNSET;
    }
}

static void set_up(App *app) {
    PlusSetup setup = plus_defaults;
    setup.seed = app->seed;
    starter_run(app, &(Starter){.form = {.type = &plus_type,
                                         .setup = &setup,
                                         .title = PLUS_TITLE,
                                         .verb = _("Play"),
                                         .constrain = keep_daily_seed},
                                .primer = &plus_primer,
                                .presets = plus_presets,
                                .suits = is_not_daily});
}

static void play_daily(App *app) {
    PlusSetup setup = plus_defaults;
    setup.daily = date_today();
    menu_start_game(app, &plus_type, &setup);
}

static void describe_daily(const App *app, Text *out) {
    Score todays = score_for(app, &plus_type);
    string_copy(todays.result.variant, sizeof todays.result.variant, DAILY_VARIANT);
    todays.result.seed = (uint32_t)date_today();
    const bool played = scores_have_lately(app->scores.text, &todays);
    text_add(out, played ? _("played today") : _("new today"));
}

const MenuEntry plus_entries[] = {
    {"+- (Mais ou Menos)", PLUS_SUMMARY, SECTION_PLAY, set_up, NULL},
    {DAILY_NAME, DAILY_NOTE, SECTION_PLAY, play_daily, describe_daily},
    {0},
};

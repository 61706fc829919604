/* The page that charts the player's progress: their rating, the discs that they lose in each phase
 * of a game, and the endgames that they solve. */
#include "logica/screens/strength.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "logica/screens/setup.h"
#include "logica/screens/trainer.h"
#include "term/output.h"

#include <stdlib.h>

typedef enum { TAB_RATING, TAB_LOSSES, TAB_ENDGAMES, TAB_COUNT } Tab;

typedef struct {
    App *app;
    Rule rule;
    Tab tab;
    Rect tab_places[TAB_COUNT]; /* as last drawn */
    PlayerRating rating;
    LatestGames latest;
    TrainingLog log;
} Progress;

typedef struct {
    const char *caption; /* above the bars, and before them in line mode */
    ChartScale scale;
    ChartBar bars[CHARTED_GAMES];
    int32_t count;
} Chart;

/* What one tab shows. Both modes show the same. */
typedef struct {
    Chart charts[PHASE_COUNT];
    int32_t chart_count;
    Text words;
    Text small_print;
} TabContents;

static void add_bar(Chart *chart, int32_t value) {
    if (chart->count > 0) {
        chart->bars[chart->count - 1].fg = COLOUR_DIM;
    }
    chart->bars[chart->count++] = (ChartBar){value, COLOUR_ACCENT};
}

static int32_t round_up(int32_t value, int32_t unit) {
    return (value + unit - 1) / unit * unit;
}

/* ---- The rating ---- */

static void chart_rating(const PlayerRating *rating, Chart *chart) {
    enum { UNIT = 100 };
    int32_t low = INT32_MAX;
    int32_t high = 0;
    for (int32_t i = 0; i < rating->history_count; i++) {
        add_bar(chart, rating->history[i]);
        low = min32(low, rating->history[i]);
        high = max32(high, rating->history[i]);
    }
    chart->caption = _("Your rating after each game");
    chart->scale =
        (ChartScale){max32(round_up(low, UNIT) - 2 * UNIT, 0), round_up(high + 1, UNIT), ""};
}

static void describe_levels(const Progress *progress, Text *out) {
    const int32_t most = max_level(&progress->app->limits);
    text_sentence(out, _("From level 1 up, the machine is rated"));
    for (int32_t level = 1; level <= most; level++) {
        text_printf(out, " %d%c", level_rating(progress->rule, level), level < most ? ',' : '.');
    }
    text_sentence(out,
                  _("This scale comes from matches between the levels, and is no federation's."));
}

static void fill_rating(const Progress *progress, TabContents *contents) {
    const PlayerRating *rating = &progress->rating;
    if (rating->games == 0) {
        text_sentence(&contents->words, _("You have no rating yet. Finish a game against one of "
                                          "the machine's levels, with no undo and no hint."));
    } else {
        chart_rating(rating, &contents->charts[contents->chart_count++]);
        text_sentence(&contents->words, _("Your rating is %d, give or take %d. Games rated: %d."),
                      rating->rating, rating->margin, rating->games);
        text_sentence(&contents->words,
                      _("Level %d is the nearest to it, so \"A fair fight\" plays at that level."),
                      even_level(progress->app, progress->rule, rating));
    }
    describe_levels(progress, &contents->small_print);
}

/* ---- The discs lost ---- */

static void chart_losses(const LatestGames *latest, Phase phase, Chart *chart) {
    static const char *const captions[PHASE_COUNT] = {
        N_("Opening, moves 1 to 20"), N_("Midgame, moves 21 to 40"), N_("Endgame, moves 41 to 60")};
    chart->caption = _(captions[phase]);
    for (int32_t i = latest->count - 1; i >= 0; i--) {
        const ChartedGame *game = &latest->games[i];
        if (game->is_reviewed && game->losses.has_moves[phase]) {
            add_bar(chart, game->losses.discs[phase]);
        }
    }
}

/* The charts share a scale, so that the phases can be compared. */
static void share_scale(TabContents *contents) {
    enum { UNIT = 10 };
    int32_t most = 1;
    for (int32_t chart = 0; chart < contents->chart_count; chart++) {
        for (int32_t i = 0; i < contents->charts[chart].count; i++) {
            most = max32(most, contents->charts[chart].bars[i].value);
        }
    }
    for (int32_t chart = 0; chart < contents->chart_count; chart++) {
        contents->charts[chart].scale = (ChartScale){0, round_up(most, UNIT), ""};
    }
}

static void add_average(const Chart *chart, Phase phase, bool is_first, Text *out) {
    static const char *const names[PHASE_COUNT] = {NC_("phase", "opening"), NC_("phase", "midgame"),
                                                   NC_("phase", "endgame")};
    int32_t sum = 0;
    for (int32_t i = 0; i < chart->count; i++) {
        sum += chart->bars[i].value;
    }
    text_printf(out, "%s %s %d", is_first ? _("Armies that you lose in an average game:") : ",",
                _(names[phase]), (sum + chart->count / 2) / chart->count);
}

static void fill_losses(const Progress *progress, TabContents *contents) {
    const LatestGames *latest = &progress->latest;
    const int32_t unreviewed = latest_games_unreviewed(latest);
    if (latest->count == 0) {
        text_sentence(&contents->words, _("Finish a game against the machine or at a table, with "
                                          "no undo and no hint, to see where you lose armies."));
    }
    if (latest->count > unreviewed) {
        for (Phase phase = PHASE_OPENING; phase < PHASE_COUNT; phase++) {
            Chart *chart = &contents->charts[contents->chart_count];
            chart_losses(latest, phase, chart);
            if (chart->count > 0) {
                add_average(chart, phase, contents->chart_count++ == 0, &contents->words);
            }
        }
        share_scale(contents);
        text_char(&contents->words, '.');
        text_sentence(&contents->small_print, _("Each figure is one game, the latest last."));
    }
    if (unreviewed > 0) {
        text_sentence(&contents->words, _("Games not reviewed yet: %d."), unreviewed);
    }
}

/* ---- The trainer's endgames ---- */

enum { MIN_WINDOW = 10, CLEAR_CHANGE = 10 };

/* Returns how many tries each bar averages over. */
static size_t window_of(const Training *training) {
    const size_t share = training->first_try_count / CHARTED_GAMES;
    return share > MIN_WINDOW ? share : MIN_WINDOW;
}

static int32_t percent_up_to(const Training *training, size_t end) {
    const size_t window = window_of(training);
    return training_percent(training, end > window ? end - window : 0, end);
}

/* Returns the number of bars. Each is the percentage solved at the first try, among the latest
 * endgames up to that point. The first few tries say little, so their bars are left out once there
 * are enough others. */
static int32_t make_endgame_bars(const Training *training, ChartBar bars[CHARTED_GAMES]) {
    const size_t window = window_of(training);
    const size_t skipped = training->first_try_count >= 2 * window ? window - 1 : 0;
    const size_t tries = training->first_try_count - skipped;
    const size_t count = tries < CHARTED_GAMES ? tries : CHARTED_GAMES;
    for (size_t i = 1; i <= count; i++) {
        bars[i - 1] = (ChartBar){percent_up_to(training, skipped + i * tries / count),
                                 i == count ? COLOUR_ACCENT : COLOUR_DIM};
    }
    return (int32_t)count;
}

/* Compares the later half of the tries with the earlier half, which is steadier than comparing two
 * bars. */
static void describe_endgame_trend(const Training *training, Text *out) {
    const size_t tries = training->first_try_count;
    if (tries < (size_t)2 * MIN_WINDOW) {
        text_sentence(out, _("It takes %d to tell whether you are improving."), 2 * MIN_WINDOW);
        return;
    }
    const int32_t earlier = training_percent(training, 0, tries / 2);
    const int32_t later = training_percent(training, tries / 2, tries);
    text_sentence(out, _("In the earlier half, %d%%; in the later, %d%%."), earlier, later);
    if (later >= earlier + CLEAR_CHANGE) {
        text_sentence(out, _("You are improving."));
    }
}

static void describe_endgames(const Training *training, Text *out) {
    const size_t tries = training->first_try_count;
    if (tries == 0) {
        text_sentence(out, _("You have not practised an endgame yet."));
    } else {
        text_sentence(out, _("Endgames: %zu, of which you solved %d%% at the first try."), tries,
                      training_percent(training, 0, tries));
        describe_endgame_trend(training, out);
    }
    if (training->card_count > 0) {
        text_sentence(out, _("Misses and mistakes that will come back: %zu."),
                      training->card_count);
    }
}

static void fill_endgames(const Progress *progress, TabContents *contents) {
    const Training *training = &progress->log.training;
    describe_endgames(training, &contents->words);
    if (training->first_try_count > 0) {
        Chart *chart = &contents->charts[contents->chart_count++];
        chart->caption = _("The share solved over time");
        chart->scale = PERCENT_SCALE;
        chart->count = make_endgame_bars(training, chart->bars);
        text_printf(&contents->small_print,
                    _("Each bar is the share solved among the %zu before it."),
                    window_of(training));
    }
}

/* ---- The screen ---- */

static const struct {
    const char *name;
    void (*fill)(const Progress *progress, TabContents *contents);
} tabs[TAB_COUNT] = {
    [TAB_RATING] = {N_("Rating"), fill_rating},
    [TAB_LOSSES] = {N_("Armies lost"), fill_losses},
    [TAB_ENDGAMES] = {N_("Endgames"), fill_endgames},
};

static void contents_free(TabContents *contents) {
    text_free(&contents->words);
    text_free(&contents->small_print);
}

static Progress *progress_of(const Screen *screen) {
    return screen->state;
}

enum { HEAD_ROWS = 3, MAX_PAGE_ROWS = 30, MAX_CHART_ROWS = 13 };

static void draw_tab_row(Progress *progress, Rect row) {
    const char *labels[TAB_COUNT];
    for (Tab tab = TAB_RATING; tab < TAB_COUNT; tab++) {
        labels[tab] = _(tabs[tab].name);
    }
    draw_tabs(row, labels, TAB_COUNT, (int32_t)progress->tab, progress->tab_places);
}

/* Returns the rest of `area`, which keeps at least `kept_rows`. Charts that do not fit are left
 * out. */
static Rect draw_charts(const TabContents *contents, Rect area, int32_t kept_rows) {
    const int32_t share = (area.height - kept_rows) / max32(contents->chart_count, 1);
    const int32_t rows = min32(share - 1, MAX_CHART_ROWS);
    for (int32_t i = 0; i < contents->chart_count && rows >= CHART_MIN_ROWS; i++) {
        const Chart *chart = &contents->charts[i];
        canvas_text(area.x, area.y, area.width, ON_PAGE(COLOUR_TEXT), chart->caption);
        draw_chart(rect_top(rect_skip_rows(area, 1), rows), chart->scale, chart->bars,
                   chart->count);
        area = rect_skip_rows(area, 1 + rows + (i + 1 == contents->chart_count ? 1 : 0));
    }
    return area;
}

static void draw_progress(Screen *screen, Rect area) {
    Progress *progress = progress_of(screen);
    TabContents contents = {0};
    tabs[progress->tab].fill(progress, &contents);
    const char *words = text_string(&contents.words);
    const char *small_print = text_string(&contents.small_print);
    area = centre_column(area, DIALOG_WIDTH);
    area = rect_centred(area, (Size){area.width, min32(area.height, MAX_PAGE_ROWS)});
    draw_heading(area, area.y,
                 progress->rule == RULE_STANDARD ? _("Your progress")
                                                 : _("Your progress, directional"));
    draw_tab_row(progress, rect_row(area, 1));
    const int32_t text_rows =
        paragraph_height(words, area.width) + paragraph_height(small_print, area.width);
    area = draw_charts(&contents, rect_skip_rows(area, HEAD_ROWS), 1 + text_rows);
    area = rect_skip_rows(area, draw_paragraph(area, ON_PAGE(COLOUR_TEXT), words, false));
    draw_paragraph(area, ON_PAGE(COLOUR_DIM), small_print, false);
    contents_free(&contents);
}

static void say_tab(const Progress *progress, Tab tab) {
    TabContents contents = {0};
    Text line = {0};
    tabs[tab].fill(progress, &contents);
    say_line(&contents.words);
    for (const Chart *chart = contents.charts; chart < contents.charts + contents.chart_count;
         chart++) {
        for (int32_t i = 0; i < chart->count; i++) {
            text_printf(&line, "%s%s %d%s", i == 0 ? chart->caption : "", i == 0 ? ":" : ",",
                        chart->bars[i].value, chart->scale.unit);
        }
        say_line(&line);
    }
    say_line(&contents.small_print);
    contents_free(&contents);
    text_free(&line);
}

static bool has_unreviewed_games(const Screen *screen, Error *why) {
    return latest_games_unreviewed(&progress_of(screen)->latest) > 0 ||
           fail(why, _("There is no game left to review."));
}

/* Line mode prints every tab, and closes at once unless there are games to review. */
static void say_progress(Screen *screen) {
    for (Tab tab = TAB_RATING; tab < TAB_COUNT; tab++) {
        say_tab(progress_of(screen), tab);
    }
    if (!has_unreviewed_games(screen, NULL)) {
        screen_close(screen);
        return;
    }
    Text choices = {0};
    screen_list_choices(screen, &choices);
    say_line(&choices);
    text_free(&choices);
}

static void switch_tab(Screen *screen, const Input *input) {
    Progress *progress = progress_of(screen);
    const int32_t step = input->key.action == ACTION_LEFT ? TAB_COUNT - 1 : 1;
    progress->tab = (Tab)(((int32_t)progress->tab + step) % TAB_COUNT);
}

static void click_tab(Screen *screen, const Input *input) {
    Progress *progress = progress_of(screen);
    for (Tab tab = TAB_RATING; tab < TAB_COUNT; tab++) {
        if (rect_contains(progress->tab_places[tab], input->key.x, input->key.y)) {
            progress->tab = tab;
        }
    }
}

static void review_games(Screen *screen) {
    Progress *progress = progress_of(screen);
    latest_games_review(screen->app, &progress->latest);
    progress->tab = TAB_LOSSES;
    screen_changed(screen);
}

/* clang-format off */
static const Command progress_commands[] = {
    {.group = GROUP_LEFT_RIGHT, .label = N_("chart"), .priority = PRIORITY_KEY,
     .help = N_("show another chart"), .modes = FULL_SCREEN_ONLY, .run_with = switch_tab},
    {.action = ACTION_CYCLE, .help = N_("show the next chart"), .modes = FULL_SCREEN_ONLY,
     .run_with = switch_tab},
    {.group = GROUP_CLICK, .help = N_("show the chart whose name is under the mouse"),
     .modes = FULL_SCREEN_ONLY, .run_with = click_tab},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("review games"),
     .priority = PRIORITY_HIGH, .help = N_("review your latest games, to chart them"),
     .available = has_unreviewed_games, .run = review_games},
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

const ScreenType progress_screen = {
    .commands = progress_commands,
    .draw = draw_progress,
    .min_width = DIALOG_MIN_WIDTH,
    .min_height = DIALOG_MIN_HEIGHT,
    .say = say_progress,
};

/* The page opens on the first tab that has something to chart. */
static Tab first_tab(const Progress *progress) {
    if (progress->rating.games == 0 && progress->latest.count > 0) {
        return TAB_LOSSES;
    }
    return progress->rating.games == 0 && progress->log.training.first_try_count > 0 ? TAB_ENDGAMES
                                                                                     : TAB_RATING;
}

void progress_run(App *app, Rule rule) {
    Progress *progress = allocate(1, sizeof *progress);
    progress->app = app;
    progress->rule = rule;
    progress->rating = player_rating(app, rule);
    progress->log = training_log_open(app);
    latest_games_load(app, rule, &progress->latest);
    progress->tab = first_tab(progress);
    screen_run(&(Screen){.type = &progress_screen, .app = app, .state = progress});
    training_log_close(&progress->log);
    free(progress);
}

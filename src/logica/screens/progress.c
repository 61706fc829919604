/* The page that charts the player's progress. */
#include "logica/screens/trainer.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "term/output.h"

enum { MAX_BARS = 30, MIN_WINDOW = 10, CLEAR_CHANGE = 10, MAX_CHART_ROWS = 13, HEAD_ROWS = 2 };

/* Returns how many tries each bar averages over. */
static size_t window_of(const Training *training) {
    const size_t share = training->first_try_count / MAX_BARS;
    return share > MIN_WINDOW ? share : MIN_WINDOW;
}

static int32_t percent_up_to(const Training *training, size_t end) {
    const size_t window = window_of(training);
    return training_percent(training, end > window ? end - window : 0, end);
}

/* Returns the number of bars. Each is the percentage solved at the first try, among the latest
 * endgames up to that point. The first few tries say little, so their bars are left out once there
 * are enough others. */
static int32_t make_bars(const Training *training, ChartBar bars[MAX_BARS]) {
    const size_t window = window_of(training);
    const size_t skipped = training->first_try_count >= 2 * window ? window - 1 : 0;
    const size_t tries = training->first_try_count - skipped;
    const size_t count = tries < MAX_BARS ? tries : MAX_BARS;
    for (size_t i = 1; i <= count; i++) {
        bars[i - 1] = (ChartBar){percent_up_to(training, skipped + i * tries / count),
                                 i == count ? COLOUR_ACCENT : COLOUR_DIM};
    }
    return (int32_t)count;
}

/* Compares the later half of the tries with the earlier half, which is steadier than comparing two
 * bars. */
static void describe_trend(const Training *training, Text *out) {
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

static void describe_progress(const Training *training, Text *out) {
    const size_t tries = training->first_try_count;
    if (tries == 0) {
        text_sentence(out, _("You have not practised an endgame yet."));
    } else {
        text_sentence(out, _("Endgames: %zu, of which you solved %d%% at the first try."), tries,
                      training_percent(training, 0, tries));
        describe_trend(training, out);
    }
    if (training->card_count > 0) {
        text_sentence(out, _("Misses and mistakes that will come back: %zu."),
                      training->card_count);
    }
}

static void draw_progress(Screen *screen, Rect area) {
    const Training *training = screen->state;
    ChartBar bars[MAX_BARS];
    const int32_t count = make_bars(training, bars);
    Text words = {0};
    Text legend = {0};
    describe_progress(training, &words);
    text_printf(&legend, _("Each bar is the share solved among the %zu before it."),
                window_of(training));
    Rect column = centre_column(area, DIALOG_WIDTH);
    const int32_t word_rows = paragraph_height(words.data, column.width);
    const int32_t legend_rows = paragraph_height(legend.data, column.width) + 1;
    const int32_t room = area.height - HEAD_ROWS - legend_rows - word_rows;
    const int32_t chart_rows =
        count > 0 && room >= CHART_MIN_ROWS ? min32(room, MAX_CHART_ROWS) : 0;
    const int32_t rows = HEAD_ROWS + (chart_rows > 0 ? chart_rows + legend_rows : 0) + word_rows;
    column = rect_centred(column, (Size){column.width, min32(rows, area.height)});
    draw_heading(column, column.y, _("Your progress"));
    column = rect_skip_rows(column, HEAD_ROWS);
    if (chart_rows > 0) {
        draw_chart(rect_top(column, chart_rows), bars, count);
        draw_paragraph(rect_skip_rows(column, chart_rows), ON_PAGE(COLOUR_DIM), legend.data, false);
        column = rect_skip_rows(column, chart_rows + legend_rows);
    }
    draw_paragraph(column, ON_PAGE(COLOUR_TEXT), words.data, false);
    text_free(&words);
    text_free(&legend);
}

/* Line mode prints the figures and closes at once. */
static void say_progress(Screen *screen) {
    const Training *training = screen->state;
    ChartBar bars[MAX_BARS];
    const int32_t count = make_bars(training, bars);
    Text line = {0};
    describe_progress(training, &line);
    say_line(&line);
    for (int32_t i = 0; i < count; i++) {
        text_printf(&line, "%s %d%%", i == 0 ? _("The share solved, as it has gone:") : ",",
                    bars[i].percent);
    }
    say_line(&line);
    text_free(&line);
    screen_close(screen);
}

static const Command progress_commands[] = {PROMPT_ROW, BACK_ROW, ESCAPE_ROW, {0}};

const ScreenType progress_screen = {
    .commands = progress_commands,
    .draw = draw_progress,
    .min_width = DIALOG_MIN_WIDTH,
    .min_height = DIALOG_MIN_HEIGHT,
    .say = say_progress,
};

void trainer_show_progress(App *app) {
    TrainingLog log = training_log_open(app);
    screen_run(&(Screen){.type = &progress_screen, .app = app, .state = &log.training});
    training_log_close(&log);
}

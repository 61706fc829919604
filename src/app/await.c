/* Waiting for a worker, with a way out. */
#include "app/dialog.h"

#include "app/common_commands.h"
#include "term/say.h"

enum {
    BAR_WIDTH = 40,
    BAR_INTERVAL = 100,
    UNNOTICED = 100,    /* a shorter wait is not shown */
    REACTION_TIME = 400 /* a key that comes sooner was not meant for this screen */
};

typedef struct {
    Worker *worker;
    const char *text;
    const atomic_int *percent; /* or NULL */
    Millis started;
    bool done;
} Await;

static const Command commands[] = {PROMPT_ROW, BACK_ROW, ESCAPE_ROW, {0}};

/* In line mode, what comes next is always meant for the screen after this one. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Await *await = screen->state;
    (void)in_view;
    if (await->percent != NULL) {
        wakeup_by(wakeup, clock_now() + BAR_INTERVAL);
    }
    const bool takes_keys =
        screen->app->full_screen && !wakeup_awaits(wakeup, await->started + REACTION_TIME);
    screen->hold = takes_keys ? HOLD_NOTHING : HOLD_EVERYTHING;
    screen->about_to_change = wakeup_awaits(wakeup, await->started + UNNOTICED);
    if (!screen->closed && worker_collect(await->worker, false)) {
        await->done = true;
        screen_close(screen);
    }
}

static void draw_bar(Rect area, int32_t y, int32_t percent) {
    const Rect column = centre_column(area, BAR_WIDTH);
    Text figure = {0};
    text_printf(&figure, "%d%%", percent);
    draw_meter((Rect){column.x, y, column.width, 1}, percent);
    draw_centred(area, y + 1, ON_PAGE(INK_DIM), figure.data);
    text_free(&figure);
}

static void draw(Screen *screen, Rect area) {
    const Await *await = screen->state;
    const int32_t middle = area.height / 2;
    if (await->percent == NULL) {
        draw_centred(area, middle, BOLD_ON_PAGE(INK_ACCENT), await->text);
    } else {
        draw_centred(area, middle - 2, BOLD_ON_PAGE(INK_ACCENT), await->text);
        draw_bar(area, middle, atomic_load(await->percent));
    }
}

static void say_text(Screen *screen) {
    say("%s\n", ((const Await *)screen->state)->text);
}

const ScreenType await_screen = {
    .commands = commands,
    .draw = draw,
    .least_width = DIALOG_LEAST_WIDTH,
    .least_height = DIALOG_LEAST_HEIGHT,
    .say = say_text,
    .update = update,
};

bool dialog_progress(App *app, Worker *worker, const char *text, const atomic_int *percent) {
    Await await = {.worker = worker, .text = text, .percent = percent, .started = clock_now()};
    screen_run(&(Screen){.type = &await_screen, .app = app, .state = &await});
    worker_cancel(worker);
    return await.done;
}

bool dialog_await(App *app, Worker *worker, const char *text) {
    return dialog_progress(app, worker, text, NULL);
}

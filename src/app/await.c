/* Waiting for a worker, with a way out. */
#include "app/dialog.h"

#include "app/common_commands.h"
#include "term/say.h"

typedef struct {
    Worker *worker;
    const char *text;
    bool done;
} Await;

static const Command commands[] = {PROMPT_ROW, BACK_ROW, ESCAPE_ROW, {0}};

/* In line mode, what comes next is meant for the screen after this one. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Await *await = screen->state;
    (void)in_view;
    (void)wakeup;
    screen->hold = screen->app->full_screen ? HOLD_NOTHING : HOLD_EVERYTHING;
    if (!screen->closed && worker_collect(await->worker, false)) {
        await->done = true;
        screen_close(screen);
    }
}

static void draw(Screen *screen, Rect area) {
    draw_centred(area, area.height / 2, BOLD_ON_PAGE(INK_ACCENT),
                 ((const Await *)screen->state)->text);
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

bool dialog_await(App *app, Worker *worker, const char *text) {
    Await await = {.worker = worker, .text = text};
    screen_run(&(Screen){.type = &await_screen, .app = app, .state = &await});
    worker_cancel(worker);
    return await.done;
}

#include "browser_state.h"

#include "app/dialog.h"
#include "base/signals.h"
#include "logica/study/review_words.h"

/* Each verdict wakes the screen, so that the graph grows as the player watches. */
static void run_review(void *data, const atomic_bool *stop) {
    Browser *browser = data;
    Engine *engine = player_engine(&browser->player, ENGINE_MEMORY_PLAY);
    while (review_step(&browser->review, engine, browser->deadline, stop)) {
        signals_raise(SIGNALLED_WAKE);
    }
}

void browser_start_review(Browser *browser) {
    const int32_t plies_left = atomic_load(&browser->review.first);
    const Millis time =
        browser->options.review_time > 0 ? browser->options.review_time : REVIEW_TIME;
    browser->reviewing = true;
    if (plies_left > 0 && !browser->worker.busy) {
        browser->deadline = clock_now() + time * plies_left / browser->review.game.count;
        worker_start(&browser->worker, run_review, browser);
    }
}

void browser_show_table(Browser *browser) {
    App *app = browser->screen.app;
    Text table = {0};
    browser_start_review(browser);
    if (!app->full_screen && browser->worker.busy) {
        dialog_await(app, &browser->worker, _("Reviewing..."));
    }
    describe_review(&browser->review, &table);
    dialog_page(app, _("Review"), table.data);
    text_free(&table);
}

bool browser_is_mistake(const Browser *browser, int32_t ply) {
    const Review *review = &browser->review;
    return ply >= atomic_load(&review->first) && ply < review->game.count &&
           review_cost(review, ply) > 0;
}

/* Adds lines to the player's ledgers through the App's queue, and reads back those that wait. */
#include "progress_log.h"

#include "base/i18n.h"

void progress_log_add(App *app, const Ledger *ledger, const char *path, const char *line) {
    const int32_t limit = app->limits.max_progress;
    if (!app_may_save(app)) {
        return;
    }
    if (limit > 0 && app->progress_added == limit) {
        Error error;
        fail(&error, _("at most %d results count in one visit"), limit);
        app_begin_outage(app, &app->progress_failing, PROGRESS_ALERT, &error);
        return;
    }
    write_queue_add(app, ledger, path, line);
    app->progress_added++;
}

void progress_log_read_unwritten(const App *app, const Ledger *ledger, LedgerReader reader) {
    const WriteQueue *queue = &app->write_queue;
    for (size_t i = 0; i < queue->count; i++) {
        if (queue->lines[i].ledger == ledger) {
            Text copy = {0};
            text_add(&copy, queue->lines[i].text.data);
            reader.parse_line(copy.data, reader.context);
            text_free(&copy);
        }
    }
}

#include "app/write_queue.h"

#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>

static bool write_line(const App *app, const QueuedLine *line, Error *error) {
    if (!store_has_home(&app->store)) {
        return fail(error, _("there is no home folder"));
    }
    return make_folders(app->store.folder.text, error) &&
           ledger_add(line->ledger, line->path.text, line->text.data, error);
}

static void drop_first(WriteQueue *queue) {
    text_free(&queue->lines[0].text);
    memmove(queue->lines, queue->lines + 1, --queue->count * sizeof(QueuedLine));
}

/* In order, since a ledger's later lines build on its earlier ones. */
static bool write_waiting(App *app, Error *error) {
    WriteQueue *queue = &app->write_queue;
    while (queue->count > 0 && write_line(app, &queue->lines[0], error)) {
        drop_first(queue);
    }
    queue->next_try = clock_now() + SAVE_RETRY_INTERVAL;
    return queue->count == 0;
}

static void write_and_tell(App *app) {
    Error error;
    if (write_waiting(app, &error)) {
        app_end_outage(app, &app->write_queue.is_failing, PROGRESS_ALERT);
    } else {
        app_begin_outage(app, &app->write_queue.is_failing, PROGRESS_ALERT, &error);
    }
}

void write_queue_add(App *app, const Ledger *ledger, const char *path, const char *line) {
    WriteQueue *queue = &app->write_queue;
    queue->lines = reallocate(queue->lines, queue->count + 1, sizeof(QueuedLine));
    QueuedLine *added = &queue->lines[queue->count++];
    *added = (QueuedLine){.ledger = ledger};
    path_format(&added->path, "%s", path);
    text_add(&added->text, line);
    write_and_tell(app);
}

void write_queue_update(App *app, Wakeup *wakeup) {
    const WriteQueue *queue = &app->write_queue;
    if (queue->count > 0 && clock_now() >= queue->next_try) {
        write_and_tell(app);
    }
    if (queue->count > 0) {
        wakeup_by(wakeup, queue->next_try);
    }
}

void write_queue_close(App *app) {
    WriteQueue *queue = &app->write_queue;
    Error error;
    if (!write_waiting(app, &error)) {
        app_note_loss(app, _("progress could not be saved"), &error);
    }
    while (queue->count > 0) {
        drop_first(queue);
    }
    free(queue->lines);
    *queue = (WriteQueue){0};
}

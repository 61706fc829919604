#include "logica/study/base.h"

#include "app/dialog.h"

typedef struct {
    Archive *archive;
    atomic_int percent;
    bool succeeded;
    Error error;
} IndexJob;

static void note_progress(int32_t percent, void *context) {
    IndexJob *indexing = context;
    atomic_store(&indexing->percent, percent);
}

static void make_index(void *data, const atomic_bool *stop) {
    IndexJob *indexing = data;
    indexing->succeeded = archive_index(
        indexing->archive, (IndexWatcher){stop, note_progress, indexing}, &indexing->error);
}

void base_show_faults(App *app, const Archive *archive) {
    dialog_page(app, _("Passed over in the base"), archive_faults(archive));
}

static bool index_with_progress(App *app, Archive *archive, Error *error) {
    IndexJob indexing = {.archive = archive};
    Worker worker = {0};
    worker_start(&worker, make_index, &indexing);
    if (!dialog_progress(app, &worker, _("Reading the base, which is done only once..."),
                         &indexing.percent)) {
        return false;
    }
    if (!indexing.succeeded) {
        return fail(error, "%s", indexing.error.text);
    }
    if (archive_faults(archive)[0] != '\0' && app->limits.may_name_files) {
        base_show_faults(app, archive);
    }
    return true;
}

Archive *base_open(App *app, Error *error) {
    const char *path = app->settings.base.text;
    Archive *archive = path[0] != '\0' ? archive_open(path, error) : NULL;
    if (archive == NULL) {
        return NULL;
    }
    if ((archive_is_indexed(archive) || index_with_progress(app, archive, error)) &&
        archive_has_games(archive, error)) {
        return archive;
    }
    archive_close(archive);
    return NULL;
}

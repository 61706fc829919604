#include "logica/study/base.h"
#include "logica/play/setup.h"

#include "app/dialog.h"

typedef struct {
    const Archive *archive;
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

static bool index_with_progress(App *app, const Archive *archive, const char *text, Error *error) {
    IndexJob indexing = {.archive = archive};
    Worker worker = {0};
    worker_start(&worker, make_index, &indexing);
    return dialog_progress(app, &worker, text, &indexing.percent) &&
           (indexing.succeeded || fail(error, "%s", indexing.error.text));
}

static bool index_first_time(App *app, const Archive *archive, Error *error) {
    if (!index_with_progress(app, archive, _("Reading the base, which is done only once..."),
                             error)) {
        return false;
    }
    if (archive_faults(archive)[0] != '\0' && app->limits.may_name_files) {
        base_show_faults(app, archive);
    }
    return true;
}

static bool index_again(const Archive *archive, void *context, Error *error) {
    App *app = context;
    fail(error, _("its index is damaged"));
    if (!index_with_progress(app, archive, _("The base's index is damaged. Making it again..."),
                             error)) {
        app_alert(app, _("Not using the base: %s."), app_cause_of(app, error));
        return false;
    }
    return true;
}

Archive *base_open(App *app, Error *error) {
    const char *path = logica_settings(app)->base.text;
    Archive *archive = path[0] != '\0' ? archive_open(path, error) : NULL;
    if (archive == NULL) {
        return NULL;
    }
    if ((archive_is_indexed(archive) || index_first_time(app, archive, error)) &&
        archive_has_games(archive, error)) {
        archive_set_reindexer(archive, index_again, app);
        return archive;
    }
    archive_close(archive);
    return NULL;
}

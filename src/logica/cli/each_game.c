#include "each_game.h"

#include "logica/study/library.h"
#include "term/say.h"

static void show_warnings(RecordReader *reader, const char *path) {
    Error warning;
    while (records_next_warning(reader, &warning)) {
        fail(&warning, "%s: %s", path, warning.text);
        complain("%s", warning.text);
    }
}

/* Returns whether every game was used. */
static bool use_games(RecordReader *reader, const char *path, UseGame *use, void *context) {
    Record *record = record_create();
    bool all_used = true;
    Error cause;
    for (RecordResult result;
         output_failure() == 0 && (result = records_next(reader, record, &cause)) != RECORD_END;) {
        show_warnings(reader, path);
        if (result == RECORD_GOOD) {
            if (use(record, context, &cause)) {
                continue;
            }
            fail(&cause, _("game %lld: %s"), (long long)record->number, cause.text);
        }
        all_used = fail(&cause, "%s: %s", path, cause.text);
        complain("%s", cause.text);
    }
    show_warnings(reader, path);
    record_destroy(record);
    return all_used;
}

ExitStatus use_file(const Launch *launch, const char *path, UseGame *use, void *context,
                    Error *error) {
    const LogicaSetup setup = launch_setup(launch);
    Source source;
    if (!source_open(&source, path, error)) {
        return STATUS_FAILED;
    }
    RecordReader *reader = records_open(&source, hints_of(&setup, path));
    const bool all_used = use_games(reader, path, use, context);
    records_close(reader);
    source_close(&source);
    return status_of(all_used);
}

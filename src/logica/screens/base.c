/* The base of games that others played, as the screens use it: opening it, and its filter. */
#include "logica/screens/base.h"

#include "app/dialog.h"
#include "logica/screens/own_base.h"
#include "logica/screens/setup.h"
#include "term/output.h"

#include <errno.h>
#include <stdlib.h>

/* ---- Opening and indexing ---- */

typedef struct {
    const Archive *archive;
    atomic_int percent;
    bool succeeded;
    Error error;
} IndexJob;

static void make_index(void *data, const atomic_bool *stop) {
    IndexJob *indexing = data;
    indexing->succeeded = archive_index(
        indexing->archive, (IndexProgress){stop, worker_note_percent, &indexing->percent},
        &indexing->error);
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
        app_alert(app, _("Not using the base: %s."), app_error_reason(app, error));
        return false;
    }
    return true;
}

static bool is_base_set(const App *app) {
    return logica_settings(app)->base.text[0] != '\0';
}

bool base_is_possible(const App *app) {
    return is_base_set(app) || app->limits.may_name_files;
}

Archive *base_open(App *app, Error *error) {
    const bool is_own = base_filter(app)->uses_own_games;
    Archive *archive = NULL;
    if (is_own) {
        archive = own_base_open(app, error);
    } else if (is_base_set(app)) {
        archive = archive_open(logica_settings(app)->base.text, error);
    }
    if (archive == NULL) {
        return NULL;
    }
    /* The player's own games take a moment, and are indexed again after each new one. */
    const bool is_indexed =
        is_own ? archive_index(archive, (IndexProgress){0}, error)
               : archive_is_indexed(archive) || index_first_time(app, archive, error);
    if (is_indexed && archive_has_games(archive, error)) {
        archive_set_reindexer(archive, index_again, app);
        return archive;
    }
    archive_close(archive);
    return NULL;
}

/* The setting holds an absolute path, since the next run may start in another folder. */
static bool ask_for_base(App *app, Path *base, Error *error) {
    Text answer = {0};
    Path typed;
    const bool answered =
        dialog_ask(app, _("Search the base"),
                   _("Which folder has the games? WTHOR's files, PGN and transcripts will all do."),
                   &answer) &&
        answer.length > 0;
    char *whole = answered ? realpath(path_expand_home(&typed, trim(answer.data)), NULL) : NULL;
    if (whole != NULL) {
        path_format(base, "%s", whole);
    } else if (answered) {
        fail(error, "%s: %s", typed.text, error_string(errno));
    }
    const bool has_answer = whole != NULL;
    free(whole);
    text_free(&answer);
    return has_answer;
}

Archive *base_open_or_ask(App *app, Error *error) {
    if (is_base_set(app) || base_filter(app)->uses_own_games || !app->limits.may_name_files) {
        return base_open(app, error);
    }
    const Option *setting = settings_find("base");
    Path *base = option_field(setting, &app->settings);
    Archive *archive = ask_for_base(app, base, error) ? base_open(app, error) : NULL;
    if (archive == NULL) {
        base->text[0] = '\0';
    } else {
        settings_store(setting, &app->settings, error);
    }
    return archive;
}

static void show_indexing(int32_t percent, void *context) {
    (void)context;
    progress_show(percent / 100.0, "%s", _("Reading the base, which is done only once..."));
}

bool base_index_with_bar(const Archive *archive, void *context, Error *error) {
    (void)context;
    const bool indexed = archive_index(archive, (IndexProgress){.report = show_indexing}, error);
    progress_clear();
    return indexed;
}

/* A base that only the settings file names is the host's own, and is not shared. Guests cannot
 * write an index, so it is built now. */
bool base_share_with_guests(const Launch *launch, ServeOptions *options, Error *error) {
    const OptionGroup *flags = launch->game_settings;
    Path index;
    if (!option_was_given(flags, option_find(flags->table, "base"))) {
        return true;
    }
    Archive *archive = archive_open(logica_settings(launch->app)->base.text, error);
    const bool is_ready = archive != NULL && base_index_with_bar(archive, NULL, error) &&
                          archive_has_games(archive, error);
    if (is_ready) {
        arguments_add(&options->guest_flags, "--base=%s", archive_path(archive));
        arguments_add(&options->readable, "%s", archive_path(archive));
        arguments_add(&options->readable, "%s", archive_index_path(archive, &index));
    }
    archive_close(archive);
    return is_ready;
}

/* ---- The filter ---- */

static LogicaSettings *writable_settings(App *app) {
    return (void *)(app->settings.game_data + settings_game_offset(&logica_type));
}

static void use_filter(App *app, const GameFilter *filter) {
    writable_settings(app)->filter = *filter;
    writable_settings(app)->is_filter_loaded = true;
}

void base_set_filter_from_flags(App *app, const GameFilter *filter) {
    use_filter(app, filter);
    writable_settings(app)->is_filter_from_flags = true;
}

void base_use_own_games(App *app, bool uses_own_games) {
    GameFilter filter = *base_filter(app);
    filter.uses_own_games = uses_own_games;
    use_filter(app, &filter);
}

/* The file is read on first use, since a kiosk's visitor has no folder before logging in. */
const GameFilter *base_filter(App *app) {
    if (!logica_settings(app)->is_filter_loaded) {
        GameFilter stored = {0};
        Error error;
        if (app_may_save(app) && !filter_load(&app->store, &stored, &error)) {
            app_alert(app, _("Your filter could not be read in full: %s."),
                      app_error_reason(app, &error));
        }
        use_filter(app, &stored);
    }
    return &logica_settings(app)->filter;
}

/* With no base set, the player's own games are searched without being chosen. Only an earlier
 * choice of them is stored then. */
static GameFilter filter_to_store(const App *app, GameFilter filter) {
    if (filter.uses_own_games && !is_base_set(app)) {
        GameFilter earlier;
        filter_load(&app->store, &earlier, NULL);
        filter.uses_own_games = earlier.uses_own_games;
    }
    return filter;
}

void base_set_filter(App *app, const GameFilter *filter) {
    const GameFilter stored = filter_to_store(app, *filter);
    Error error;
    use_filter(app, filter);
    if (app_may_save(app) && !logica_settings(app)->is_filter_from_flags &&
        !filter_store(&app->store, &stored, &error)) {
        app_alert(app, _("Not saving your filter: %s."), app_error_reason(app, &error));
    }
}

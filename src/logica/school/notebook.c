#include "notebook.h"

#include "base/date.h"

Notebook notebook_open(App *app) {
    Notebook notebook = {.app = app};
    Error error;
    if (app->at_terminal && !training_load(&app->store, &notebook.training, &error)) {
        app_alert(app, _("Some of your training could not be read: %s."),
                  app_cause_of(app, &error));
    }
    return notebook;
}

void notebook_close(Notebook *notebook) {
    training_free(&notebook->training);
}

static bool write_within_limits(App *app, const TrainingLine *line, Error *error) {
    const int32_t most = app->limits.most_progress;
    if (most > 0 && app->progress_added == most) {
        return fail(error, _("at most %d results count in one visit"), most);
    }
    if (!training_write(&app->store, line, error)) {
        return false;
    }
    app->progress_added++;
    return true;
}

static void add_line(Notebook *notebook, TrainingLine *line) {
    App *app = notebook->app;
    Error error;
    line->date = date_today();
    training_apply(&notebook->training, line);
    if (!app->at_terminal) {
        return;
    }
    const bool was_failing = app->progress_failing;
    app->progress_failing = !write_within_limits(app, line, &error);
    if (app->progress_failing && !was_failing) {
        app_alert(app, _("Not saving your progress: %s."), app_cause_of(app, &error));
    }
}

void notebook_note(Notebook *notebook, Subject subject, const Exercise *exercise, Trained how) {
    add_line(notebook, &(TrainingLine){.subject = subject, .exercise = *exercise, .how = how});
}

void notebook_note_puzzle(Notebook *notebook, Subject subject, const Puzzle *puzzle) {
    if (puzzle->grade != PUZZLE_UNTRIED) {
        notebook_note(notebook, subject, &puzzle->exercise,
                      puzzle->grade == PUZZLE_SOLVED ? TRAINED_SOLVED : TRAINED_MISSED);
    }
}

void notebook_note_done(Notebook *notebook, Subject subject, const char *name) {
    TrainingLine line = {.subject = subject, .how = TRAINED_NOTED};
    string_copy(line.name, sizeof line.name, name);
    if (!training_has_done(&notebook->training, name)) {
        add_line(notebook, &line);
    }
}

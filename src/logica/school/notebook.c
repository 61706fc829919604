#include "notebook.h"

#include "app/write_queue.h"
#include "base/date.h"

static void apply_unwritten_lines(Notebook *notebook) {
    const WriteQueue *queue = &notebook->app->write_queue;
    for (size_t i = 0; i < queue->count; i++) {
        Text copy = {0};
        TrainingLine line;
        text_add(&copy, queue->lines[i].text.data);
        if (queue->lines[i].ledger == &training_ledger && training_line_parse(copy.data, &line)) {
            training_apply(&notebook->training, &line);
        }
        text_free(&copy);
    }
}

Notebook notebook_open(App *app) {
    Notebook notebook = {.app = app};
    Error error;
    if (app_may_save(app) && !training_load(&app->store, &notebook.training, &error)) {
        app_alert(app, _("Some of your training could not be read: %s."),
                  app_cause_of(app, &error));
    }
    apply_unwritten_lines(&notebook);
    return notebook;
}

void notebook_close(Notebook *notebook) {
    training_free(&notebook->training);
}

static void add_line(Notebook *notebook, TrainingLine *line) {
    App *app = notebook->app;
    const int32_t most = app->limits.most_progress;
    line->date = date_today();
    training_apply(&notebook->training, line);
    if (!app_may_save(app)) {
        return;
    }
    if (most > 0 && app->progress_added == most) {
        Error error;
        fail(&error, _("at most %d results count in one visit"), most);
        app_begin_outage(app, &app->progress_failing, PROGRESS_ALERT, &error);
        return;
    }
    Text text = {0};
    Path path;
    training_line_format(line, &text);
    write_queue_add(app, &training_ledger, training_path(&app->store, &path), text.data);
    app->progress_added++;
    text_free(&text);
}

void notebook_note(Notebook *notebook, Subject subject, const Exercise *exercise, Trained how) {
    add_line(notebook, &(TrainingLine){.subject = subject, .exercise = *exercise, .how = how});
}

void notebook_note_puzzle(Notebook *notebook, Subject subject, const Puzzle *puzzle) {
    notebook_note(notebook, subject, &puzzle->exercise,
                  puzzle->grade == PUZZLE_SOLVED ? TRAINED_SOLVED : TRAINED_MISSED);
}

void notebook_note_done(Notebook *notebook, Subject subject, const char *name) {
    TrainingLine line = {.subject = subject, .how = TRAINED_NOTED};
    string_copy(line.name, sizeof line.name, name);
    if (!training_has_done(&notebook->training, name)) {
        add_line(notebook, &line);
    }
}

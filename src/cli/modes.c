#include "modes.h"

#include "app/score_text.h"
#include "menu/door.h"
#include "menu/menu.h"
#include "term/say.h"

#include <unistd.h>

static const GameType *type_of(const Launch *launch) {
    return launch->game != NULL ? launch->game->type : NULL;
}

/* What a script reads keeps its form from release to release. */
static ExitStatus print_scores(const Launch *launch, Error *error) {
    ScoreTable table;
    Text text = {0};
    const bool read = score_table_load(launch->app, type_of(launch), &table, error);
    if (table.count == 0 && table.is_read) {
        text_printf(&text, "%s\n", _("No scores yet."));
    } else if (isatty(STDOUT_FILENO)) {
        scores_write_table(&table, &text);
    } else {
        scores_write_list(&table, &text);
    }
    say("%s", text_string(&text));
    text_free(&text);
    score_table_free(&table);
    return status_of(read);
}

/* Whose games to look through is not known until the visitor has come in. */
static ExitStatus resume_as_visitor(App *app) {
    app_open(app);
    if (door_enter(app)) {
        menu_resume_latest(app);
        menu_run(app);
    }
    return STATUS_OK;
}

static ExitStatus resume(const Launch *launch, Error *error) {
    App *app = launch->app;
    char id[SAVE_ID];
    Session session;
    Error damaged;
    if (app->limits.shared_account) {
        return resume_as_visitor(app);
    }
    const bool found = play_latest(app, type_of(launch), id, &session, &damaged);
    const bool any_damaged = damaged.text[0] != '\0';
    if (!found) {
        fail(error, "%s", any_damaged ? damaged.text : _("there is no unfinished game to resume"));
        return STATUS_FAILED;
    }
    session_free(&session);
    if (any_damaged) {
        complain("%s", damaged.text);
    }
    app_open(app);
    return status_of(play_resume(app, id, error));
}

static ExitStatus play(const Launch *launch, Error *error) {
    app_open(launch->app);
    return status_of(play_start(launch->app, launch->game->type, launch->setup, "", error));
}

static bool choose_program_mode(const Invocation *call, Mode *chosen, Error *error) {
    const Program *program = call->usage.program;
    const Mode *asked = NULL;
    const Mode *mode = program->modes;
    for (; mode->option != NULL; mode++) {
        if (!invocation_has(call, TABLE_PROGRAM, option_find(program->options, mode->option))) {
            continue;
        }
        if (asked != NULL) {
            return fail(error, _("--%s is not allowed with --%s; give one of them"), mode->option,
                        asked->option);
        }
        asked = mode;
    }
    *chosen = asked != NULL ? *asked : *mode;
    return true;
}

bool mode_choose(const Invocation *call, Mode *mode, Error *error) {
    const Program *program = call->usage.program;
    if (call->common.scores) {
        *mode = (Mode){"scores", MODE_REPORT, .uses = program->scores_uses, .run = print_scores};
    } else if (call->common.resume) {
        *mode = (Mode){"resume", MODE_INTERACTIVE, .uses = program->resume_uses, .run = resume};
    } else if (program->modes == NULL) {
        *mode = (Mode){NULL, MODE_INTERACTIVE, .uses_setup = true, .run = play};
    } else {
        return choose_program_mode(call, mode, error);
    }
    return true;
}

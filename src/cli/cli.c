/* From a command line to an exit status. */
#include "cli/cli.h"

#include "app/play.h"
#include "app/settings_file.h"
#include "app/write_queue.h"
#include "cli/menu_program.h"
#include "modes.h"
#include "term/say.h"
#include "unused.h"

#include "base/i18n.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A damaged settings file must not hide the help. */
static void print_help_or_version(Invocation *call, const Game *const *games) {
    Text help = {0};
    invocation_load_settings(call, NULL);
    if (call->common.help) {
        usage_describe(&call->usage, games, &help);
        say("%s", help.data);
    } else {
        say("tabuleiro %s\n", VERSION);
    }
    text_free(&help);
}

/* Says each line, and empties `lines`. */
static void complain_of(Text *lines) {
    char *rest = text_string(lines);
    for (const char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0';) {
        complain("%s", line);
    }
    text_cut(lines, 0);
}

static ExitStatus run_mode(const Invocation *call, const Launch *launch, Error *error) {
    App *app = launch->app;
    Text warnings = {0};
    unused_describe(call, launch, &warnings);
    /* The full screen would cover them, so there they wait until it closes. */
    if (launch->mode->kind != MODE_INTERACTIVE || !app_wants_full_screen(app)) {
        complain_of(&warnings);
    }
    const ExitStatus status = launch->mode->run(launch, error);
    if (app->full_screen && app->limits.may_leave_files && !input_interrupted()) {
        settings_offer();
    }
    play_give_up_stranded(app);
    write_queue_close(app);
    const bool ended_well = app_close(app);
    complain_of(&warnings);
    text_free(&warnings);
    return ended_well ? status : STATUS_FAILED;
}

/* A file that a flag names must be there. One in the settings file is looked for when it is used.
 */
static bool check_named_files(const OptionGroup *group, Error *error) {
    for (const Option *option = group->table; option->name != NULL; option++) {
        if (option->type != &option_path || !option_was_given(group, option)) {
            continue;
        }
        const Path *path = option_field(option, group->target);
        if (path->text[0] == '\0') {
            return fail(error, _("--%s needs a file name"), option->name);
        }
        if (access(path->text, R_OK) != 0) {
            return fail(error, "%s: %s", path->text, error_words(errno));
        }
    }
    return true;
}

static ExitStatus launch_mode(const Invocation *call, const Launch *launch, Error *error) {
    const Program *program = call->usage.program;
    const bool is_programs_own = !call->common.scores && !call->common.resume;
    if (is_programs_own && program->check != NULL && !program->check(launch, error)) {
        return STATUS_USAGE;
    }
    if (launch->mode->kind != MODE_TOOL && program->prepare != NULL &&
        !program->prepare(launch, error)) {
        return STATUS_FAILED;
    }
    if (launch->mode->kind != MODE_TOOL && !check_named_files(launch->game_settings, error)) {
        return STATUS_FAILED;
    }
    return run_mode(call, launch, error);
}

static ExitStatus run(Invocation *call, const Game *const *games, Error *error) {
    Mode mode;
    if (!invocation_parse(call, error)) {
        return STATUS_USAGE;
    }
    if (call->common.help || call->common.version) {
        print_help_or_version(call, games);
        return STATUS_OK;
    }
    if (!mode_choose(call, &mode, error)) {
        return STATUS_USAGE;
    }
    if (mode.kind != MODE_TOOL && !invocation_load_settings(call, error)) {
        return STATUS_FAILED;
    }
    invocation_select_encoding(call, mode.kind != MODE_TOOL);
    App *app = allocate(1, sizeof *app);
    app_init(app, &call->settings, games);
    app->club->command = call->command;
    app->plain = call->common.plain || call->settings.screen_reader;
    app->retro = call->common.retro;
    const Launch launch = {.app = app,
                           .game = call->usage.game,
                           .mode = &mode,
                           .setup = call->setup,
                           .flags = call->flags,
                           .game_settings = &call->groups[TABLE_GAME_SETTINGS]};
    const ExitStatus status = launch_mode(call, &launch, error);
    club_destroy(app->club);
    free(app);
    return status;
}

/* A reader that has gone, be it a pipe or a terminal, is only a game left. */
static bool is_output_lost(bool to_terminal) {
    output_flush();
    const int failure = output_failure();
    return failure != 0 && failure != EPIPE && !(failure == EIO && to_terminal);
}

ExitStatus cli_run(const Game *const *games, int argc, char **argv) {
    Invocation call;
    Error error = {""};
    fd_reserve_standard();
    const bool to_terminal = isatty(STDOUT_FILENO) != 0;
    settings_add_games(games);
    invocation_init(&call, &menu_program, games, argc, argv);
    ExitStatus status = run(&call, games, &error);
    if (status != STATUS_OK && error.text[0] != '\0') {
        complain("%s", error.text);
    }
    if (is_output_lost(to_terminal)) {
        complain(_("standard output: %s"), error_words(output_failure()));
        status = STATUS_FAILED;
    }
    invocation_free(&call);
    return status;
}

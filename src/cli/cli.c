#include "tools.h"

#include "base/i18n.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_GAMES = 8 };

#define AT(field) .offset = offsetof(CommonFlags, field)

static const Option common_options[] = {
    {0, "resume", NULL, N_("carry on with the latest unfinished game"), OPTION_SWITCH, AT(resume)},
    {0, "scores", NULL, N_("print the score table"), OPTION_SWITCH, AT(scores)},
    {0, "plain", NULL, N_("line mode, for scripts and screen readers"), OPTION_SWITCH, AT(plain)},
    {'h', "help", NULL, N_("print this help"), OPTION_SWITCH, AT(help)},
    {0, "version", NULL, N_("print the version"), OPTION_SWITCH, AT(version)},
    {0},
};

typedef struct {
    const Command *command;
    char *const *words;
    size_t count;
    CommonFlags common;
    Settings settings;
    void *setup;
    void *flags;
} Invocation;

static const Command *const *all_commands;

const Command *const *cli_commands(void) {
    return all_commands;
}

size_t command_tables(const Command *command, const Option *tables[MOST_TABLES]) {
    size_t count = 0;
    if (command->view != NULL) {
        tables[count++] = command->view->type->options;
    }
    tables[count++] = command->options;
    tables[count++] = settings_options;
    tables[count++] = common_options;
    return count;
}

static const Command *find_command(const char *name) {
    for (const Command *const *command = all_commands + 1; *command != NULL; command++) {
        if (word_index((*command)->names, name) >= 0) {
            return *command;
        }
    }
    return NULL;
}

static Invocation identify(int argc, char **argv) {
    const char *slash = argc > 0 ? strrchr(argv[0], '/') : NULL;
    Invocation call = {.command = find_command(slash != NULL ? slash + 1 : argv[0]),
                       .words = argv + 1,
                       .count = argc > 0 ? (size_t)argc - 1 : 0};
    /* Options may come before the game's name too. */
    for (int i = 1; i < argc && call.command == NULL; i++) {
        call.command = find_command(argv[i]);
        if (call.command != NULL) {
            memmove(argv + 2, argv + 1, (size_t)(i - 1) * sizeof *argv);
            call.words++;
            call.count--;
        }
    }
    call.command = call.command != NULL ? call.command : all_commands[0];
    call.flags = memcpy(allocate(1, call.command->flags_size), call.command->defaults,
                        call.command->flags_size);
    if (call.command->view != NULL) {
        const GameType *type = call.command->view->type;
        call.setup = memcpy(allocate(1, type->setup_size), type->defaults, type->setup_size);
    }
    return call;
}

static bool parse_flags(Invocation *call, Error *error) {
    OptionGroup groups[] = {
        {settings_options, &call->settings, 0},
        {common_options, &call->common, 0},
        {call->command->options, call->flags, 0},
        {call->setup != NULL ? call->command->view->type->options : NULL, call->setup, 0}};
    const bool parsed = options_parse(groups, COUNT_OF(groups) - (call->setup == NULL), call->words,
                                      call->count, error);
    i18n_select(call->settings.language);
    say_in_ascii(call->settings.ascii || !i18n_utf8_locale());
    return parsed;
}

/* The flags are read before the settings file, for the language of its errors, and again after
 * it, because they win. */
static ExitStatus configure(Invocation *call, Error *error) {
    settings_init(&call->settings);
    call->settings.keys = -1;
    if (!parse_flags(call, NULL)) {
        return usage_error(parse_flags(call, error));
    }
    const int32_t keys = call->settings.keys;
    const bool tool = call->command->is_tool != NULL && call->command->is_tool(call->flags);
    settings_init(&call->settings);
    if (!tool && !settings_load(&call->settings, error) && !call->common.help &&
        !call->common.version) {
        return STATUS_FAILED;
    }
    error->text[0] = '\0';
    parse_flags(call, NULL);
    /* Keys from a script mean the same for everyone. */
    if (keys >= 0 || !isatty(STDIN_FILENO)) {
        keymap_init(&call->settings.keymap, keys >= 0 ? (KeySet)keys : KEYS_STANDARD);
    }
    return STATUS_OK;
}

static void print_help(const Command *command) {
    const Option *tables[MOST_TABLES];
    const size_t count = command_tables(command, tables);
    Text help = {0};
    text_printf(&help, _("Usage: %s [OPTION]...\n"), command->names[0]);
    for (const Command *const *game = all_commands + 1; *game != NULL && command->view == NULL;
         game++) {
        text_printf(&help, _("   or: %s %s [OPTION]...\n"), command->names[0], (*game)->names[0]);
    }
    text_printf(&help, "%s\n", _(command->summary));
    for (size_t i = 0; i < count; i++) {
        text_char(&help, '\n');
        options_help(tables[i], &help);
    }
    text_printf(&help,
                _("\n+x or --no-NAME turns a switch off. The rules and keys are in: man %s\n"),
                command->names[0]);
    say("%s", help.data);
    text_free(&help);
}

static ExitStatus resume(App *app, const GameType *type, bool plain, Error *error) {
    char id[SAVE_ID];
    Session session;
    Play play;
    Error damaged;
    if (!play_latest(app, type, id, &session, &damaged)) {
        return status_of(fail(
            error, "%s",
            damaged.text[0] != '\0' ? damaged.text : _("there is no unfinished game to resume")));
    }
    session_free(&session);
    if (damaged.text[0] != '\0') {
        complain(damaged.text);
    }
    app_open(app, plain, 0);
    if (!play_resume(app, id, &play, error)) {
        return STATUS_FAILED;
    }
    play_run(app, &play);
    return STATUS_OK;
}

static ExitStatus dispatch(Invocation *call, App *app, Error *error) {
    const GameType *type = call->command->view != NULL ? call->command->view->type : NULL;
    if (call->common.help) {
        print_help(call->command);
    } else if (call->common.version) {
        say("tabuleiro %s\n", VERSION);
    } else if (call->common.scores) {
        Text table = {0};
        const bool read = scores_report(app, type, &table, error);
        say("%s", text_string(&table));
        text_free(&table);
        return status_of(read);
    } else if (call->common.resume) {
        return resume(app, type, call->common.plain, error);
    } else {
        return call->command->run(app, &call->common, call->setup, call->flags, error);
    }
    return STATUS_OK;
}

ExitStatus cli_run(const Command *const *commands, int argc, char **argv) {
    const GameView *views[MOST_GAMES + 1] = {0};
    const GameType *types[MOST_GAMES + 1] = {0};
    for (size_t i = 0; i < MOST_GAMES && commands[i + 1] != NULL; i++) {
        views[i] = commands[i + 1]->view;
        types[i] = views[i]->type;
    }
    all_commands = commands;
    Invocation call = identify(argc, argv);
    Error error = {""};
    ExitStatus status = configure(&call, &error);
    if (status == STATUS_OK) {
        App *app = allocate(1, sizeof *app);
        app_init(app, &call.settings, views, types);
        status = dispatch(&call, app, &error);
        if (app->full_screen && !app->kiosk && !input_interrupted()) {
            settings_offer();
        }
        app_close(app);
        free(app);
    }
    /* A reader that has gone, be it a pipe or a terminal, is only a game left. */
    if (fflush(stdout) != 0 && errno != EPIPE && errno != EIO && status == STATUS_OK) {
        status = status_of(fail(&error, _("standard output: %s"), strerror(errno)));
    }
    if (status != STATUS_OK && error.text[0] != '\0') {
        complain(error.text);
    }
    free(call.setup);
    free(call.flags);
    return status;
}

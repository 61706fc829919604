/* From a command line to an exit status: parse the options, choose the mode, warn of options that
 * it does not use, and run it. */
#include "cli/cli.h"
#include "app/app.h"
#include "app/play.h"
#include "app/score_table.h"
#include "app/settings.h"
#include "base/i18n.h"
#include "cli/admin.h"
#include "cli/usage.h"
#include "menu/menu.h"
#include "term/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Usage usage;
    const char *command; /* argv[0] */
    char *const *words;
    size_t word_count;
    Operands operands;
    void *setup; /* NULL for the menu */
    void *flags;
    Settings settings;
    CommonFlags common;
    OptionGroup groups[OPTIONS_COUNT];
} Invocation;

static const Game *game_named(const Game *const *games, const char *name) {
    while (*games != NULL && word_index((*games)->program.names, name) < 0) {
        games++;
    }
    return *games;
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

static void remove_word(char ***words, size_t *count, size_t index) {
    memmove(*words + 1, *words, index * sizeof **words);
    (*words)++;
    (*count)--;
}

/* Removes the game's name from the arguments, wherever it stands among the options. */
static const Game *take_game_word(const Game *const *games, char ***words, size_t *count) {
    for (size_t i = 0; i < *count; i++) {
        const Game *game = game_named(games, (*words)[i]);
        if (game != NULL) {
            remove_word(words, count, i);
            return game;
        }
    }
    return NULL;
}

/* Only options of the form --NAME=VALUE may come first, since after any other the word could be a
 * value, as in --host club. */
static bool take_club_word(char ***words, size_t *count) {
    size_t index = 0;
    while (index < *count && strchr((*words)[index], '=') != NULL) {
        index++;
    }
    const bool is_there = index < *count && strcmp((*words)[index], CLUB_WORD) == 0;
    if (is_there) {
        remove_word(words, count, index);
    }
    return is_there;
}

/* Finds the game from the program's name or from an argument. Without one, the command is the
 * administrator's or the menu. It may reorder `argv`. */
static void invocation_init(Invocation *invocation, const Game *const *games, int argc,
                            char **argv) {
    char **words = argv + 1;
    size_t count = argc > 0 ? (size_t)argc - 1 : 0;
    const Game *game = argc > 0 ? game_named(games, base_name(argv[0])) : NULL;
    const bool is_admin = game == NULL && take_club_word(&words, &count);
    if (game == NULL && !is_admin) {
        game = take_game_word(games, &words, &count);
    }
    *invocation = (Invocation){
        .usage = game != NULL ? usage_of_game(game)
                              : usage_of_program(is_admin ? &admin_program : &menu_program),
        .command = argc > 0 ? argv[0] : "",
        .words = words,
        .word_count = count};
    const Program *program = invocation->usage.program;
    if (program->defaults != NULL) {
        invocation->flags = duplicate(program->defaults, program->flags_size);
    }
    if (game != NULL) {
        invocation->setup = duplicate(game->type->defaults, game->type->setup_size);
    }
    settings_init(&invocation->settings);
    /* The menu's table has offsets into Settings, and a game's has them into its own structure. */
    void *game_settings = &invocation->settings;
    if (game != NULL) {
        game_settings = invocation->settings.game_data + settings_game_offset(game->type);
    }
    void *const targets[OPTIONS_COUNT] = {[OPTIONS_SETUP] = invocation->setup,
                                          [OPTIONS_PROGRAM] = invocation->flags,
                                          [OPTIONS_GAME_SETTINGS] = game_settings,
                                          [OPTIONS_SETTINGS] = &invocation->settings,
                                          [OPTIONS_COMMON] = &invocation->common};
    for (CliOptionTable table = OPTIONS_SETUP; table < OPTIONS_COUNT; table++) {
        invocation->groups[table] =
            (OptionGroup){.table = invocation->usage.tables[table], .target = targets[table]};
    }
}

static void invocation_free(Invocation *invocation) {
    free(invocation->setup);
    free(invocation->flags);
}

static bool parse_flags(Invocation *invocation, Error *error) {
    Operands *operands = invocation->usage.program->takes_operands ? &invocation->operands : NULL;
    invocation->operands.count = 0;
    const bool parsed = options_parse(invocation->groups, OPTIONS_COUNT, invocation->words,
                                      invocation->word_count, operands, error);
    i18n_select(invocation->settings.language);
    output_set_ascii(invocation->settings.ascii || !i18n_utf8_locale());
    progress_set_hidden(invocation->settings.screen_reader);
    return parsed;
}

/* Parses the flags without the settings file, and sets the language. If that fails it parses again,
 * so that the error is in the language that --lang has set. */
static bool invocation_parse(Invocation *invocation, Error *error) {
    return parse_flags(invocation, NULL) || parse_flags(invocation, error);
}

static bool has_flag_for_setting(const Invocation *invocation, const char *name) {
    return option_was_given(&invocation->groups[OPTIONS_SETTINGS],
                            option_find(settings_options, name));
}

/* Loads the settings file, and applies the flags on top of it. */
static bool invocation_load_settings(Invocation *invocation, Error *error) {
    const bool keys_given = has_flag_for_setting(invocation, "keys");
    settings_init(&invocation->settings);
    const bool loaded = settings_load(&invocation->settings, error);
    if (!isatty(STDIN_FILENO)) {
        invocation->settings.screen_reader = false; /* a script reads the boards */
    }
    parse_flags(invocation, NULL);
    if (keys_given) {
        keymap_init(&invocation->settings.keymap, (KeySet)invocation->settings.keys);
    } else if (!isatty(STDIN_FILENO)) {
        /* A script's keys must not depend on the user's settings. */
        keymap_init(&invocation->settings.keymap, KEYS_STANDARD);
    }
    return loaded;
}

/* Whether an option was given, and not then turned off again. */
static bool invocation_has(const Invocation *invocation, CliOptionTable table,
                           const Option *option) {
    static const CommonFlags no_flags = {0};
    const OptionGroup *group = &invocation->groups[table];
    if (!option_was_given(group, option)) {
        return false;
    }
    if (option_takes_value(option) || table == OPTIONS_SETTINGS || table == OPTIONS_GAME_SETTINGS) {
        return true;
    }
    const void *defaults = &no_flags;
    if (table == OPTIONS_SETUP) {
        defaults = invocation->usage.game->type->defaults;
    } else if (table == OPTIONS_PROGRAM) {
        defaults = invocation->usage.program->defaults;
    }
    return option_differs(option, group->target, defaults);
}

/* The encoding is the only setting that a tool takes from the file, and a damaged file must not
 * stop it. */
static void invocation_select_encoding(const Invocation *invocation, bool has_loaded_settings) {
    const bool has_flag = has_flag_for_setting(invocation, "encoding");
    Settings settings = invocation->settings;
    if (!has_flag && !has_loaded_settings) {
        settings_load(&settings, NULL);
    }
    encoding_select(settings.encoding, has_flag);
}

/* ---- Choosing the mode ---- */

static const GameType *type_of(const Launch *launch) {
    return launch->game != NULL ? launch->game->type : NULL;
}

/* Into a pipe, the scores are printed in a stable form that scripts can parse. */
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

/* A kiosk's visitor must log in before their games can be found. */
static ExitStatus resume_as_visitor(App *app) {
    app_open(app);
    if (kiosk_login(app)) {
        menu_resume_latest(app);
        menu_run(app);
    }
    return STATUS_OK;
}

static ExitStatus resume(const Launch *launch, Error *error) {
    App *app = launch->app;
    char id[SAVE_ID_SIZE];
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
        print_error("%s", damaged.text);
    }
    app_open(app);
    return status_of(play_resume(app, id, error));
}

static bool choose_program_mode(const Invocation *invocation, Mode *chosen, Error *error) {
    const Program *program = invocation->usage.program;
    const Mode *asked = NULL;
    const Mode *mode = program->modes;
    for (; mode->option != NULL; mode++) {
        if (!invocation_has(invocation, OPTIONS_PROGRAM,
                            option_find(program->options, mode->option))) {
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

/* --scores wins over --resume, and both win over a program's own modes. Two of its own are
 * refused. */
static bool mode_choose(const Invocation *invocation, Mode *mode, Error *error) {
    const Program *program = invocation->usage.program;
    if (invocation->common.scores) {
        *mode = (Mode){"scores", MODE_REPORT, .uses = program->scores_uses, .run = print_scores};
    } else if (invocation->common.resume) {
        *mode = (Mode){"resume", MODE_INTERACTIVE, .uses = program->resume_uses, .run = resume};
    } else if (program->modes == NULL) {
        *mode = (Mode){NULL, MODE_INTERACTIVE, .uses_setup = true, .run = play_mode};
    } else {
        return choose_program_mode(invocation, mode, error);
    }
    return true;
}

/* ---- Warning of options that have no effect ---- */

/* Every mode uses these, since each may print something. */
static const char always_used[] = "lang ascii screen-reader plain";
static const char full_screen_uses[] = "theme color mouse animation";

static bool is_listed(const char *names, const char *name) {
    const size_t length = strlen(name);
    while (names != NULL && *names != '\0') {
        const size_t span = strcspn(names, " ");
        if (span == length && strncmp(names, name, length) == 0) {
            return true;
        }
        names += span + strspn(names + span, " ");
    }
    return false;
}

static bool mode_uses(const Launch *launch, CliOptionTable table, const Option *option) {
    const char *name = option->name;
    const Mode *mode = launch->mode;
    const RetroMode *retro = settings_retro_mode();
    const bool is_interactive_option =
        table == OPTIONS_SETTINGS || (retro != NULL && strcmp(name, retro->name) == 0) ||
        (table == OPTIONS_GAME_SETTINGS && (launch->game == NULL || !option_names_file(option)));
    return (table == OPTIONS_SETUP && mode->uses_setup) || is_listed(mode->uses, name) ||
           (mode->kind == MODE_INTERACTIVE && is_interactive_option) ||
           is_listed(mode->option, name) || is_listed(always_used, name);
}

/* Says why `mode` does not use an option. For the default mode, it names another mode that
 * would. */
static void describe_mode(const Program *program, const Mode *mode, const char *name, Text *out) {
    if (mode->option != NULL) {
        text_printf(out, _("with --%s"), mode->option);
        return;
    }
    for (const Mode *other = program->modes; other != NULL && other->option != NULL; other++) {
        if (is_listed(other->uses, name)) {
            text_printf(out, _("without --%s"), other->option);
            return;
        }
    }
    text_add(out, _("here"));
}

/* Says why an option has no effect, and adds nothing if it has one. */
static void describe_cause(const Program *program, const Launch *launch, CliOptionTable table,
                           const Option *option, Text *out) {
    const char *name = option->name;
    if (!mode_uses(launch, table, option)) {
        describe_mode(program, launch->mode, name, out);
    } else if (!app_wants_full_screen(launch->app) && is_listed(full_screen_uses, name)) {
        text_add(out, _("in line mode"));
    } else if (launch->app->retro && strcmp(name, "theme") == 0) {
        text_printf(out, _("with --%s"), settings_retro_mode()->name);
    } else if (program->why_unused != NULL) {
        program->why_unused(launch, name, out);
    }
}

/* Adds a warning for each option that was given and has no effect. It is not an error, so that a
 * script which gives one keeps working. */
static void describe_unused_options(const Invocation *invocation, const Launch *launch, Text *out) {
    Text cause = {0};
    for (CliOptionTable table = OPTIONS_SETUP; table < OPTIONS_COUNT; table++) {
        for (const Option *option = invocation->usage.tables[table]; option->name != NULL;
             option++) {
            text_truncate(&cause, 0);
            if (invocation_has(invocation, table, option)) {
                describe_cause(invocation->usage.program, launch, table, option, &cause);
            }
            if (cause.length > 0) {
                text_printf(out, _("--%s has no effect %s\n"), option->name, cause.data);
            }
        }
    }
    text_free(&cause);
}

/* ---- Running ---- */

/* A damaged settings file must not hide the help. */
static void print_help_or_version(Invocation *invocation, const Game *const *games) {
    Text help = {0};
    invocation_load_settings(invocation, NULL);
    if (invocation->common.help) {
        usage_describe(&invocation->usage, games, &help);
        say("%s", help.data);
    } else {
        say("tabuleiro %s\n", VERSION);
    }
    text_free(&help);
}

/* Prints each line on standard error, and empties `lines`. */
static void print_warnings(Text *lines) {
    char *rest = text_string(lines);
    for (const char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0';) {
        print_error("%s", line);
    }
    text_truncate(lines, 0);
}

static ExitStatus run_mode(const Invocation *invocation, const Launch *launch, Error *error) {
    App *app = launch->app;
    Text warnings = {0};
    describe_unused_options(invocation, launch, &warnings);
    /* The full screen would cover them, so there they wait until it closes. */
    if (launch->mode->kind != MODE_INTERACTIVE || !app_wants_full_screen(app)) {
        print_warnings(&warnings);
    }
    const ExitStatus status = launch->mode->run(launch, error);
    if (app->full_screen && app->limits.may_leave_files && !input_interrupted()) {
        settings_offer();
    }
    play_abandon_unsaved(app);
    write_queue_close(app);
    const bool ended_well = app_close(app);
    print_warnings(&warnings);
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
            return fail(error, "%s: %s", path->text, error_string(errno));
        }
    }
    return true;
}

static ExitStatus launch_mode(const Invocation *invocation, const Launch *launch, Error *error) {
    const Program *program = invocation->usage.program;
    const bool is_programs_own = !invocation->common.scores && !invocation->common.resume;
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
    return run_mode(invocation, launch, error);
}

static ExitStatus run(Invocation *invocation, const Game *const *games, Error *error) {
    Mode mode;
    if (!invocation_parse(invocation, error)) {
        return STATUS_USAGE;
    }
    if (invocation->common.help || invocation->common.version) {
        print_help_or_version(invocation, games);
        return STATUS_OK;
    }
    if (!mode_choose(invocation, &mode, error)) {
        return STATUS_USAGE;
    }
    if (mode.kind != MODE_TOOL && !invocation_load_settings(invocation, error)) {
        return STATUS_FAILED;
    }
    invocation_select_encoding(invocation, mode.kind != MODE_TOOL);
    App *app = allocate(1, sizeof *app);
    app_init(app, &invocation->settings, games);
    app->club->command = invocation->command;
    app->plain = invocation->common.plain || invocation->settings.screen_reader;
    app->retro = invocation->common.retro;
    const Launch launch = {.app = app,
                           .game = invocation->usage.game,
                           .mode = &mode,
                           .setup = invocation->setup,
                           .flags = invocation->flags,
                           .game_settings = &invocation->groups[OPTIONS_GAME_SETTINGS],
                           .operands = invocation->operands};
    const ExitStatus status = launch_mode(invocation, &launch, error);
    club_destroy(app->club);
    free(app);
    return status;
}

/* A closed pipe or a terminal that has hung up only means that the player has left. */
static bool is_output_lost(bool to_terminal) {
    output_flush();
    const int failure = output_failure();
    return failure != 0 && failure != EPIPE && !(failure == EIO && to_terminal);
}

ExitStatus cli_run(const Game *const *games, int argc, char **argv) {
    Invocation invocation;
    Error error = {""};
    fd_reserve_standard();
    const bool to_terminal = isatty(STDOUT_FILENO) != 0;
    settings_add_games(games);
    invocation_init(&invocation, games, argc, argv);
    ExitStatus status = run(&invocation, games, &error);
    if (status != STATUS_OK && error.text[0] != '\0') {
        print_error("%s", error.text);
    }
    if (is_output_lost(to_terminal)) {
        print_error(_("standard output: %s"), error_string(output_failure()));
        status = STATUS_FAILED;
    }
    invocation_free(&invocation);
    return status;
}

/* The options that every command takes, and the text of --help. */
#include "cli/usage.h"

#include "cli/admin.h"

#define AT(field) .offset = offsetof(CommonFlags, field)

/* The first takes its name and help from the RetroMode, and is skipped if there is none. */
static Option common_options[] = {
    {.kind = OPTION_SWITCH, AT(retro)},
    {0, "resume", NULL, N_("carry on with the latest unfinished game"), OPTION_SWITCH, AT(resume)},
    {0, "scores", NULL, N_("print the score table"), OPTION_SWITCH, AT(scores)},
    {0, "plain", NULL, N_("line mode, for scripts and screen readers"), OPTION_SWITCH, AT(plain)},
    {'h', "help", NULL, N_("print this help"), OPTION_SWITCH, AT(help)},
    {0, "version", NULL, N_("print the version"), OPTION_SWITCH, AT(version)},
    {0},
};

static const Option no_options[] = {{0}};

static const Option *get_common_options(void) {
    const RetroMode *retro = settings_retro_mode();
    if (retro == NULL) {
        return common_options + 1;
    }
    common_options[0].name = retro->name;
    common_options[0].help = retro->help;
    return common_options;
}

Usage usage_of_program(const Program *program) {
    return (Usage){
        .program = program,
        .tables = {[OPTIONS_SETUP] = no_options,
                   [OPTIONS_PROGRAM] = program->options != NULL ? program->options : no_options,
                   [OPTIONS_GAME_SETTINGS] = settings_game_options(),
                   [OPTIONS_SETTINGS] = settings_options,
                   [OPTIONS_COMMON] = get_common_options()}};
}

Usage usage_of_game(const Game *game) {
    Usage usage = usage_of_program(&game->program);
    usage.game = game;
    usage.tables[OPTIONS_SETUP] = game->type->options;
    usage.tables[OPTIONS_GAME_SETTINGS] = game->settings != NULL ? game->settings : no_options;
    return usage;
}

void usage_describe(const Usage *usage, const Game *const *games, Text *out) {
    if (usage->program->write_help != NULL) {
        usage->program->write_help(out);
        return;
    }
    const char *name = usage->program->names[0];
    text_printf(out, _("Usage: %s [OPTION]...\n"), name);
    for (const Game *const *game = games; *game != NULL && usage->game == NULL; game++) {
        text_printf(out, _("   or: %s %s [OPTION]...\n"), name, (*game)->program.names[0]);
    }
    if (usage->game == NULL) {
        text_printf(out, _("   or: %s %s COMMAND\n"), name, CLUB_WORD);
    }
    text_printf(out, "%s\n", _(usage->program->summary));
    for (CliOptionTable table = OPTIONS_SETUP; table < OPTIONS_COUNT; table++) {
        if (usage->tables[table][0].name != NULL) {
            text_char(out, '\n');
            options_help(usage->tables[table], out);
        }
    }
    text_printf(
        out, _("\n+x or --no-NAME turns a switch off.\nThe rules and keys are in: man %s\n"), name);
}

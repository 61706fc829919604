/* Writes the completion scripts for bash, zsh and fish from the option tables. Like the program,
 * the scripts accept a game's name anywhere among the options. */
#include "cli/usage.h"

#include "cli/admin.h"

#include <string.h>

const char *const shell_names[] = {
    [SHELL_BASH] = "bash", [SHELL_ZSH] = "zsh", [SHELL_FISH] = "fish", NULL};

typedef struct {
    Usage menu;
    Usage games[MAX_GAMES];
    size_t game_count;
} Commands;

typedef void WriteOption(const Usage *usage, const Option *option, Text *out);

static void write_options(const Usage *usage, WriteOption *write, Text *out) {
    for (CliOptionTable table = OPTIONS_SETUP; table < OPTIONS_COUNT; table++) {
        for (const Option *option = usage->tables[table]; option->name != NULL; option++) {
            write(usage, option, out);
        }
    }
}

static bool has_option(const Usage *usage, const char *name) {
    for (CliOptionTable table = OPTIONS_SETUP; table < OPTIONS_COUNT; table++) {
        if (option_find(usage->tables[table], name) != NULL) {
            return true;
        }
    }
    return false;
}

static bool is_one_games_own(const Commands *commands, const Option *option) {
    size_t games = 0;
    for (size_t i = 0; i < commands->game_count; i++) {
        games += has_option(&commands->games[i], option->name);
    }
    return games == 1 && !has_option(&commands->menu, option->name);
}

/* The options whose values can be completed before their game has been named. */
static void write_early_values(const Commands *commands, WriteOption *write, Text *out) {
    for (const Usage *game = commands->games; game < commands->games + commands->game_count;
         game++) {
        for (CliOptionTable table = OPTIONS_SETUP; table < OPTIONS_COUNT; table++) {
            for (const Option *option = game->tables[table]; option->name != NULL; option++) {
                if (option_needs_value(option) && is_one_games_own(commands, option)) {
                    write(game, option, out);
                }
            }
        }
    }
}

static void write_words(const char *const *words, const char *separator, Text *out) {
    for (const char *const *word = words; *word != NULL; word++) {
        text_printf(out, "%s%s", word > words ? separator : "", *word);
    }
}

static void write_game_names(const Commands *commands, const char *separator, Text *out) {
    for (size_t i = 0; i < commands->game_count; i++) {
        text_add(out, i > 0 ? separator : "");
        write_words(commands->games[i].program->names, separator, out);
    }
}

static void write_all_names(const Commands *commands, const char *separator, Text *out) {
    write_words(commands->menu.program->names, separator, out);
    text_add(out, separator);
    write_game_names(commands, separator, out);
}

static void write_admin_commands(Text *out) {
    for (const AdminCommand *command = admin_commands; command->name != NULL; command++) {
        text_printf(out, "%s%s", command > admin_commands ? " " : "", command->name);
    }
}

/* Leaves out what would need quoting in any of the shells. */
static void write_description(const char *help, Text *out) {
    for (; *help != '\0'; help++) {
        if (strchr("'[]", *help) == NULL) {
            text_char(out, *help);
        }
    }
}

static void bash_name(const Usage *usage, const Option *option, Text *out) {
    (void)usage;
    text_printf(out, " --%s", option->name);
}

static void bash_value(const Usage *usage, const Option *option, Text *out) {
    (void)usage;
    if (!option_needs_value(option)) {
        return;
    }
    text_printf(out, "        --%s) words='", option->name);
    if (option->kind == OPTION_CHOICE) {
        write_words(option->choices, " ", out);
    }
    text_printf(out, "'%s ;;\n", option_names_file(option) ? "; compopt -o default" : "");
}

/* The menu's case takes any other name, so it comes last. */
static void bash_case(const Commands *commands, const Usage *usage, Text *out) {
    text_add(out, "    ");
    write_words(usage->game != NULL ? usage->program->names : NAMES("*"), "|", out);
    text_add(out, ")\n        case $prev in\n");
    write_options(usage, bash_value, out);
    if (usage->game == NULL) {
        write_early_values(commands, bash_value, out);
    }
    text_add(out, "        *) words='");
    if (usage->game == NULL) {
        text_add(out, CLUB_WORD " ");
        write_game_names(commands, " ", out);
    }
    write_options(usage, bash_name, out);
    text_add(out, "' ;;\n        esac ;;\n");
}

static void write_bash(const Commands *commands, Text *out) {
    text_add(out, "_tabuleiro() {\n"
                  "    local cur=$2 prev=$3 name=${1##*/} words i\n"
                  "    [[ $cur == = ]] && cur=\n"
                  "    [[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD-2]}\n"
                  "    for i in \"${!COMP_WORDS[@]}\"; do\n"
                  "        [[ $name == tabuleiro && $i != \"$COMP_CWORD\" ]] || continue\n"
                  "        case ${COMP_WORDS[i]} in ");
    write_game_names(commands, "|", out);
    text_add(out, ")\n"
                  "            [[ ${COMP_WORDS[i-1]} == = ]] || name=${COMP_WORDS[i]} ;;\n"
                  "        esac\n"
                  "    done\n"
                  "    [[ ${1##*/} == tabuleiro && ${COMP_WORDS[1]} == " CLUB_WORD " ]] &&\n"
                  "        ((COMP_CWORD > 1)) && name=" CLUB_WORD "\n"
                  "    case $name in\n"
                  "    " CLUB_WORD ")\n"
                  "        ((COMP_CWORD == 2)) && words='");
    write_admin_commands(out);
    text_add(out, "' || compopt -o default ;;\n");
    for (size_t i = 0; i < commands->game_count; i++) {
        bash_case(commands, &commands->games[i], out);
    }
    bash_case(commands, &commands->menu, out);
    text_add(out, "    esac\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$cur\")\n"
                  "}\n"
                  "complete -F _tabuleiro -- ");
    write_all_names(commands, " ", out);
    text_char(out, '\n');
}

/* Writes all that follows an option's name. `joint` is what joins a value to it. */
static void zsh_specification(const Option *option, const char *joint, Text *out) {
    text_printf(out, "%s[", option_needs_value(option) ? joint : "");
    write_description(option->help, out);
    text_add(out, option_needs_value(option) ? "]:value:" : "]");
    if (option_names_file(option)) {
        text_add(out, "_files");
    } else if (option->kind == OPTION_CHOICE) {
        text_char(out, '(');
        write_words(option->choices, " ", out);
        text_char(out, ')');
    }
    text_char(out, '\'');
}

static void zsh_option(const Usage *usage, const Option *option, Text *out) {
    (void)usage;
    text_printf(out, " \\\n        '--%s", option->name);
    zsh_specification(option, "=", out);
    if (option->letter != '\0') {
        text_printf(out, " \\\n        '-%c", option->letter);
        zsh_specification(option, "+", out);
    }
}

static void zsh_unlisted_option(const Usage *usage, const Option *option, Text *out) {
    (void)usage;
    text_printf(out, " \\\n        '!--%s", option->name);
    zsh_specification(option, "=", out);
}

static void zsh_case(const Commands *commands, const Usage *usage, Text *out) {
    write_words(usage->program->names, "|", out);
    text_add(out, ")\n    _arguments -s");
    write_options(usage, zsh_option, out);
    if (usage->game == NULL) {
        write_early_values(commands, zsh_unlisted_option, out);
        /* Not the first argument: zsh takes a game's options for arguments too. */
        text_add(out, " \\\n        '*:game:(" CLUB_WORD " ");
        write_game_names(commands, " ", out);
        text_add(out, ")'");
    }
    text_add(out, " ;;\n");
}

static void write_zsh(const Commands *commands, Text *out) {
    text_add(out, "#compdef ");
    write_all_names(commands, " ", out);
    text_add(out, "\n"
                  "local name=${words[1]:t}\n"
                  "local -i at=${words[(i)(");
    write_game_names(commands, "|", out);
    text_add(out, ")]}\n"
                  "if [[ $name == tabuleiro ]] && (( at <= $#words && at != CURRENT )); then\n"
                  "    name=$words[at]\n"
                  "    words[at]=()\n"
                  "    (( at < CURRENT && CURRENT-- ))\n"
                  "fi\n"
                  "[[ $name == tabuleiro && $words[2] == " CLUB_WORD " ]] && (( CURRENT > 2 )) &&\n"
                  "    name=" CLUB_WORD "\n"
                  "case $name in\n" CLUB_WORD ")\n"
                  "    _arguments '1: :' '2:command:(");
    write_admin_commands(out);
    text_add(out, ")' '*:file:_files' ;;\n");
    zsh_case(commands, &commands->menu, out);
    for (size_t i = 0; i < commands->game_count; i++) {
        zsh_case(commands, &commands->games[i], out);
    }
    text_add(out, "esac\n");
}

/* Writes all that follows the command and its condition. */
static void fish_specification(const Option *option, Text *out) {
    text_printf(out, " -l %s", option->name);
    if (option->letter != '\0') {
        text_printf(out, " -s %c", option->letter);
    }
    if (option_needs_value(option)) {
        text_add(out, option_names_file(option) ? " -r -F" : " -x");
    }
    if (option->kind == OPTION_CHOICE) {
        text_add(out, " -a '");
        write_words(option->choices, " ", out);
        text_char(out, '\'');
    }
    text_add(out, " -d '");
    write_description(option->help, out);
    text_add(out, "'\n");
}

static void fish_menu_option(const Usage *usage, const Option *option, Text *out) {
    (void)usage;
    text_add(out, "complete -c tabuleiro -n __tabuleiro_menu");
    fish_specification(option, out);
}

/* fish cannot leave an option off its list, so this one counts only once it has been typed. */
static void fish_unlisted_option(const Usage *usage, const Option *option, Text *out) {
    (void)usage;
    text_printf(out,
                "complete -c tabuleiro -n '__tabuleiro_menu; "
                "and string match -qe -- --%s (commandline -pc)'",
                option->name);
    fish_specification(option, out);
}

/* Once for `tabuleiro NAME`, and once for the names themselves. */
static void fish_game_option(const Usage *usage, const Option *option, Text *out) {
    text_add(out, "complete -c tabuleiro -n '__fish_seen_subcommand_from ");
    write_words(usage->program->names, " ", out);
    text_char(out, '\'');
    fish_specification(option, out);
    text_add(out, "complete -c ");
    write_words(usage->program->names, " -c ", out);
    fish_specification(option, out);
}

static void write_fish(const Commands *commands, Text *out) {
    text_add(out, "function __tabuleiro_menu\n    not __fish_seen_subcommand_from " CLUB_WORD " ");
    write_game_names(commands, " ", out);
    text_add(out, "\nend\ncomplete -e -c ");
    write_all_names(commands, " -c ", out);
    text_add(out, "\ncomplete -f -c ");
    write_all_names(commands, " -c ", out);
    text_add(out, "\ncomplete -c tabuleiro -n __tabuleiro_menu -a '" CLUB_WORD " ");
    write_game_names(commands, " ", out);
    text_add(out, "'\ncomplete -c tabuleiro -n '__fish_prev_arg_in " CLUB_WORD "' -a '");
    write_admin_commands(out);
    text_add(out, "'\ncomplete -c tabuleiro -n '__fish_prev_arg_in backup restore' -F\n");
    write_options(&commands->menu, fish_menu_option, out);
    write_early_values(commands, fish_unlisted_option, out);
    for (size_t i = 0; i < commands->game_count; i++) {
        write_options(&commands->games[i], fish_game_option, out);
    }
}

void completion_write(const Program *menu, const Game *const *games, Shell shell, Text *out) {
    Commands commands = {.menu = usage_of_program(menu)};
    for (; games[commands.game_count] != NULL; commands.game_count++) {
        commands.games[commands.game_count] = usage_of_game(games[commands.game_count]);
    }
    switch (shell) {
    case SHELL_BASH:
        write_bash(&commands, out);
        break;
    case SHELL_ZSH:
        write_zsh(&commands, out);
        break;
    case SHELL_FISH:
        write_fish(&commands, out);
        break;
    }
}

/* Shell completions, made from the option tables. One script serves every name of the program. */
#include "tools.h"

#include <string.h>

typedef void WriteOption(const Command *command, const Option *option, Text *out);

static void write_options(const Command *command, WriteOption *write, Text *out) {
    const Option *tables[MOST_TABLES];
    const size_t count = command_tables(command, tables);
    for (size_t i = 0; i < count; i++) {
        for (const Option *option = tables[i]; option->name != NULL; option++) {
            write(command, option, out);
        }
    }
}

static void write_words(const char *const *words, const char *separator, Text *out) {
    for (const char *const *word = words; *word != NULL; word++) {
        text_printf(out, "%s%s", word > words ? separator : "", *word);
    }
}

static void write_names(const Command *const *commands, const char *separator, Text *out) {
    for (const Command *const *command = commands; *command != NULL; command++) {
        text_add(out, command > commands ? separator : "");
        write_words((*command)->names, separator, out);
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

static bool needs_value(const Option *option) {
    return option_takes_value(option) && (option->type == NULL || !option->type->optional);
}

static void bash_name(const Command *command, const Option *option, Text *out) {
    (void)command;
    text_printf(out, " --%s", option->name);
}

static void bash_value(const Command *command, const Option *option, Text *out) {
    (void)command;
    if (needs_value(option)) {
        text_printf(out, "        --%s) words='", option->name);
        if (option->kind == OPTION_CHOICE) {
            write_words(option->choices, " ", out);
        }
        text_printf(out, "'%s ;;\n", option->kind == OPTION_FILE ? "; compopt -o default" : "");
    }
}

static void write_bash(const Command *const *commands, Text *out) {
    text_add(
        out,
        "_tabuleiro() {\n    local cur=$2 prev=$3 name=${1##*/} words\n"
        "    [[ $cur == = ]] && cur=\n    [[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD-2]}\n"
        "    [[ $name == tabuleiro && $COMP_CWORD -gt 1 ]] && name=${COMP_WORDS[1]}\n    case "
        "$name in\n");
    for (size_t i = 1, last = 0; last == 0; i++) {
        last = commands[i] == NULL;
        const Command *command = commands[last ? 0 : i];
        text_add(out, "    ");
        write_words(last ? (const char *const[]){"*", NULL} : command->names, "|", out);
        text_add(out, ")\n        case $prev in\n");
        write_options(command, bash_value, out);
        text_add(out, "        *) words='");
        if (last) {
            write_names(commands + 1, " ", out);
        }
        write_options(command, bash_name, out);
        text_add(out, "' ;;\n        esac ;;\n");
    }
    text_add(out, "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- "
                  "\"$cur\")\n}\ncomplete -F _tabuleiro -- ");
    write_names(commands, " ", out);
    text_char(out, '\n');
}

static void zsh_option(const Command *command, const Option *option, Text *out) {
    (void)command;
    for (int32_t letter = 0; letter <= (option->letter != '\0'); letter++) {
        if (letter) {
            text_printf(out, " \\\n        '-%c%s[", option->letter,
                        needs_value(option) ? "+" : "");
        } else {
            text_printf(out, " \\\n        '--%s%s[", option->name, needs_value(option) ? "=" : "");
        }
        write_description(option->help, out);
        text_printf(out, "]%s%s", needs_value(option) ? ":value:" : "",
                    option->kind == OPTION_FILE ? "_files" : "");
        if (option->kind == OPTION_CHOICE) {
            text_char(out, '(');
            write_words(option->choices, " ", out);
            text_char(out, ')');
        }
        text_char(out, '\'');
    }
}

static void write_zsh(const Command *const *commands, Text *out) {
    text_add(out, "#compdef ");
    write_names(commands, " ", out);
    text_add(out, "\nlocal name=${words[1]:t}\nif [[ $name == tabuleiro && $CURRENT -gt 2 && "
                  "$words[2] != -* ]]; then\n"
                  "    name=$words[2]\n    shift words\n    (( CURRENT-- ))\nfi\ncase $name in\n");
    for (const Command *const *command = commands; *command != NULL; command++) {
        write_words((*command)->names, "|", out);
        text_add(out, ")\n    _arguments -s");
        write_options(*command, zsh_option, out);
        if (command == commands) {
            text_add(out, " \\\n        '1:game:(");
            write_names(commands + 1, " ", out);
            text_add(out, ")'");
        }
        text_add(out, " ;;\n");
    }
    text_add(out, "esac\n");
}

static void fish_line(const char *prefix, const Option *option, Text *out) {
    text_printf(out, "complete %s -l %s", prefix, option->name);
    if (option->letter != '\0') {
        text_printf(out, " -s %c", option->letter);
    }
    if (needs_value(option)) {
        text_add(out, option->kind == OPTION_FILE ? " -r -F" : " -x");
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

static void fish_option(const Command *command, const Option *option, Text *out) {
    Text prefix = {0};
    text_add(&prefix, command->view == NULL ? "-c tabuleiro -n __fish_use_subcommand"
                                            : "-c tabuleiro -n '__fish_seen_subcommand_from ");
    if (command->view != NULL) {
        write_words(command->names, " ", &prefix);
        text_char(&prefix, '\'');
    }
    fish_line(text_string(&prefix), option, out);
    if (command->view != NULL) {
        text_cut(&prefix, 0);
        text_add(&prefix, "-c ");
        write_words(command->names, " -c ", &prefix);
        fish_line(prefix.data, option, out);
    }
    text_free(&prefix);
}

static void write_fish(const Command *const *commands, Text *out) {
    text_add(out, "complete -e -c ");
    write_names(commands, " -c ", out);
    text_add(out, "\ncomplete -f -c ");
    write_names(commands, " -c ", out);
    text_add(out, "\ncomplete -c tabuleiro -n __fish_use_subcommand -a '");
    write_names(commands + 1, " ", out);
    text_add(out, "'\n");
    for (; *commands != NULL; commands++) {
        write_options(*commands, fish_option, out);
    }
}

void completion_write(const Command *const *commands, Shell shell, Text *out) {
    static void (*const writers[])(const Command *const *, Text *) = {write_bash, write_zsh,
                                                                      write_fish};
    writers[shell](commands, out);
}

/* The option tables that make up one command, and the help and completions that are made from them.
 * */
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include "app/descriptor.h"

/* The flags that every command takes. */
typedef struct {
    bool help;
    bool version;
    bool plain;
    bool retro;
    bool resume;
    bool scores;
} CommonFlags;

/* A command's option tables, in the order in which --help lists them. */
typedef enum {
    OPTIONS_SETUP,
    OPTIONS_PROGRAM,
    OPTIONS_GAME_SETTINGS,
    OPTIONS_SETTINGS,
    OPTIONS_COMMON,
    OPTIONS_COUNT
} CliOptionTable;

typedef struct {
    const Program *program;
    const Game *game;                    /* NULL for the menu */
    const Option *tables[OPTIONS_COUNT]; /* some may be empty */
} Usage;

Usage usage_of_game(const Game *game);
Usage usage_of_program(const Program *program);

/* Writes what --help prints. */
void usage_describe(const Usage *usage, const Game *const *games, Text *out);

typedef enum { SHELL_BASH, SHELL_ZSH, SHELL_FISH } Shell;

/* Indexed by Shell; ends with NULL. */
extern const char *const shell_names[];

/* Writes the completion script for a shell. One script serves every name of the program. */
void completion_write(const Program *menu, const Game *const *games, Shell shell, Text *out);

#endif

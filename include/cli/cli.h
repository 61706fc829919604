/* The command line: which program was asked for, its options, and what they start. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "ui/views.h"

/* Options that every command takes. */
typedef struct {
    bool help;
    bool version;
    bool plain;
    bool resume;
    bool scores;
} CommonFlags;

typedef struct {
    const char *const *names; /* the first is the usual one; ends with NULL */
    const char *summary;
    const GameView *view;  /* NULL for the menu */
    const Option *options; /* beside the game's own; into a copy of `defaults` */
    const void *defaults;
    size_t flags_size;
    /* Whether these flags ask for a tool for scripts, which reads no settings. May be NULL. */
    bool (*is_tool)(const void *flags);
    /* `setup` is NULL for the menu. `error` is shown unless it is left empty. */
    ExitStatus (*run)(App *app, const CommonFlags *common, void *setup, void *flags, Error *error);
} Command;

extern const Command menu_command;
extern const Command logica_command;
extern const Command plus_command;

/* `commands` starts with the menu's, and ends with NULL. */
ExitStatus cli_run(const Command *const *commands, int argc, char **argv);

enum { MOST_TABLES = 4 };

/* A command's option tables, in the order of its help. Returns how many. */
size_t command_tables(const Command *command, const Option *tables[MOST_TABLES]);

#endif

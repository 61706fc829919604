/* The options that a command takes, from all of its tables. */
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include "app/descriptor.h"

/* Those that every command takes. */
typedef struct {
    bool help;
    bool version;
    bool plain;
    bool retro;
    bool resume;
    bool scores;
} CommonFlags;

/* In the order of the help. */
typedef enum {
    TABLE_SETUP,
    TABLE_PROGRAM,
    TABLE_GAME_SETTINGS,
    TABLE_SETTINGS,
    TABLE_COMMON,
    TABLE_COUNT
} OptionTable;

typedef struct {
    const Program *program;
    const Game *game;                  /* NULL for the menu */
    const Option *tables[TABLE_COUNT]; /* some may be empty */
} Usage;

Usage usage_of_game(const Game *game);
Usage usage_of_program(const Program *program);

/* What --help prints. */
void usage_describe(const Usage *usage, const Game *const *games, Text *out);

#endif

/* One command line, read into the structures that its options point at. */
#ifndef CLI_INVOCATION_H
#define CLI_INVOCATION_H

#include "cli/usage.h"

typedef struct {
    Usage usage;
    const char *command; /* argv[0] */
    char *const *words;
    size_t word_count;
    void *setup; /* NULL for the menu */
    void *flags;
    Settings settings;
    CommonFlags common;
    OptionGroup groups[TABLE_COUNT];
} Invocation;

/* Finds the game from the program's name or from a word, and otherwise takes `menu`. It may
 * reorder `argv`. */
void invocation_init(Invocation *call, const Program *menu, const Game *const *games, int argc,
                     char **argv);
void invocation_free(Invocation *call);

/* Reads the flags alone, and sets the language. */
bool invocation_parse(Invocation *call, Error *error);

/* Puts the settings file under the flags. */
bool invocation_load_settings(Invocation *call, Error *error);

/* This is the one setting that a tool takes from the file, whose damage must not stop a script. */
void invocation_select_encoding(const Invocation *call, bool has_loaded_settings);

/* Whether an option was given, and not then turned off again. */
bool invocation_has(const Invocation *call, OptionTable table, const Option *option);

#endif

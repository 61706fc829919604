/* Shell completions, made from the option tables. One script serves every name of the program. */
#ifndef CLI_COMPLETION_H
#define CLI_COMPLETION_H

#include "app/descriptor.h"

typedef enum { SHELL_BASH, SHELL_ZSH, SHELL_FISH } Shell;

/* By Shell; ends with NULL. */
extern const char *const shell_names[];

void completion_write(const Program *menu, const Game *const *games, Shell shell, Text *out);

#endif

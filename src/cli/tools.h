/* What the commands call. The tools print lines for scripts, which are never translated. */
#ifndef CLI_TOOLS_H
#define CLI_TOOLS_H

#include "cli/cli.h"

typedef enum { SHELL_BASH, SHELL_ZSH, SHELL_FISH } Shell;

void completion_write(const Command *const *commands, Shell shell, Text *out);

/* The commands of the running program. */
const Command *const *cli_commands(void);

/* Each reports its own errors, and goes on to the next game. `format` is -1 for the summary. */
ExitStatus tool_replay(const char *path, const LogicaSetup *setup, int32_t format);
ExitStatus tool_solve(const char *path, const LogicaSetup *setup, int32_t threads);
ExitStatus tool_review(App *app, const char *path, const LogicaSetup *setup);
ExitStatus tool_gtp(const LogicaSetup *setup, int32_t threads);

static inline ExitStatus status_of(bool success) {
    return success ? STATUS_OK : STATUS_FAILED;
}

/* For `return usage_error(fail(...))`. */
static inline ExitStatus usage_error(bool ignored) {
    (void)ignored;
    return STATUS_USAGE;
}

#endif

/* `tabuleiro club COMMAND`: the commands of a club's administrator. */
#ifndef CLI_ADMIN_H
#define CLI_ADMIN_H

#include "app/descriptor.h"

#define CLUB_WORD "club"

enum { MAX_PRUNE_DAYS = 36500 };

typedef struct AdminCall AdminCall;

/* A table of these ends with a NULL name. Texts are translated where they are shown. */
typedef struct {
    const char *name;
    const char *operands; /* as the help shows them, or NULL for none */
    const char *help;
    size_t operand_count;
    bool works_without_club;
    ExitStatus (*run)(const AdminCall *call, Error *error);
} AdminCommand;

extern const AdminCommand admin_commands[];
extern const Program admin_program;

/* Runs the command that is the first of `words`. The App must be a kiosk's. */
ExitStatus admin_run(const App *app, const char *const *words, size_t count, bool is_dry_run,
                     Error *error);

#endif

#include "tools.h"

#include "base/i18n.h"
#include "base/progress.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/solver.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *board;
    bool odyssey;
    bool solve;
    int32_t time;
} Flags;

static const Flags defaults = {.time = 2000};

#define AT(field) .offset = offsetof(Flags, field)

static const Option options[] = {
    {0, "board", N_("FILE"), N_("start from a pasted screen, or rows of numbers"), OPTION_FILE,
     AT(board)},
    {0, "odyssey", NULL, N_("the console's look"), OPTION_SWITCH, AT(odyssey)},
    {0, "solve", NULL, N_("print the best score and its keys"), OPTION_SWITCH, AT(solve)},
    {0, "time", N_("SECONDS"), N_("how long --solve may take (default 2)"), OPTION_CUSTOM, AT(time),
     .type = &option_seconds},
    {0},
};

static bool is_tool(const void *flags) {
    return ((const Flags *)flags)->solve;
}

/* Turns the file into the one line that a session keeps. */
static bool read_board(const char *path, const PlusSetup *setup, Text *position, Error *error) {
    PlusMinus *game = allocate(1, sizeof *game);
    Text text = {0};
    const bool read = read_text_file(path, BOARD_FILE_LIMIT, &text, error) &&
                      (plus_read_board(game, setup, text.data, error) ||
                       fail(error, "%s: %s", path, error->text));
    if (read) {
        plus_write_board(game, position);
    }
    text_free(&text);
    free(game);
    return read;
}

static void show_solving(double done, int32_t score) {
    progress_show(done, _("best so far: %d"), score);
}

static ExitStatus solve(const PlusSetup *setup, const char *position, Millis time, Error *error) {
    Session session;
    Solution solution;
    if (!session_start(&session, &plus_type, setup, position, error)) {
        return STATUS_FAILED;
    }
    const PlusMinus *game = session.state;
    const bool ends = game->setup.dots ||
                      fail(error, _("--solve: without dots the game has no end; give -. or -r"));
    if (ends) {
        plus_solve(game, (SolveLimits){.time = time, .report = show_solving}, &solution);
        progress_clear();
        printf("%d/%d %s%s%s\n", solution.score, game->target, solution.proven ? "proven" : "found",
               solution.keys.length > 0 ? " " : "", solution.keys.data);
        text_free(&solution.keys);
    }
    if (ends && setup->seed == SEED_UNSET && setup->daily == 0 && position[0] == '\0') {
        fail(error, _("seed %lu"), (unsigned long)game->setup.seed);
        complain(error->text);
    }
    session_free(&session);
    return ends ? STATUS_OK : STATUS_USAGE;
}

static ExitStatus run(App *app, const CommonFlags *common, void *raw_setup, void *raw_flags,
                      Error *error) {
    const Flags *flags = raw_flags;
    PlusSetup *setup = raw_setup;
    if (!plus_setup_check(setup, error)) {
        return STATUS_USAGE;
    }
    if (flags->board != NULL && plus_effective(*setup).solvable) {
        return usage_error(fail(error, _("--%s is not allowed with --%s; give one of them"),
                                "board", setup->daily != 0 ? "daily" : "solvable"));
    }
    Text position = {0};
    ExitStatus status =
        status_of(flags->board == NULL || read_board(flags->board, setup, &position, error));
    if (status == STATUS_OK && flags->solve) {
        status = solve(setup, text_string(&position), flags->time, error);
    } else if (status == STATUS_OK) {
        app->settings.theme = flags->odyssey ? THEME_ODYSSEY : app->settings.theme;
        app_open(app, common->plain, 0);
        status = status_of(play_start(app, &plus_type, setup, text_string(&position), error));
    }
    text_free(&position);
    return status;
}

const Command plus_command = {
    .names = (const char *const[]){"mais-ou-menos", "+-", NULL},
    .summary = N_("Hudson Lacerda's walk over a grid of numbers, adding and subtracting."),
    .view = &plus_view,
    .options = options,
    .defaults = &defaults,
    .flags_size = sizeof(Flags),
    .is_tool = is_tool,
    .run = run,
};

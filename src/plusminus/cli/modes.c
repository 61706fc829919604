#include "plusminus/cli/modes.h"

#include "base/encoding.h"
#include "base/i18n.h"
#include "base/progress.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/journey.h"
#include "plusminus/solver/grade.h"
#include "plusminus/solver/solver.h"
#include "term/say.h"

#include <stdlib.h>
#include <string.h>

const PlusFlags plus_default_flags = {.time = 2 * SECOND};

#define AT(field) .offset = offsetof(PlusFlags, field)

const Option plus_options[] = {
    {0, "board", N_("FILE"), N_("start from a pasted screen, or rows of numbers"), OPTION_FILE,
     AT(board)},
    {0, "grade", "N", N_("a new board of that grade, 1 to 5"), OPTION_NUMBER, AT(grade),
     .low = EASIEST_GRADE, .high = HARDEST_GRADE},
    {0, "puzzles", NULL, N_("list the puzzles of the journey"), OPTION_SWITCH, AT(puzzles)},
    {0, "solve", NULL, N_("print the best score and its keys"), OPTION_SWITCH, AT(solve)},
    {0, "time", N_("SECONDS"), N_("how long --solve may take (default 2)"), OPTION_CUSTOM, AT(time),
     .type = &option_seconds},
    {0},
};

/* Turns the file of --board into the one line that a session keeps. With none, that is "". */
static bool read_position(const Launch *launch, Text *position, Error *error) {
    const char *path = ((const PlusFlags *)launch->flags)->board;
    if (path == NULL) {
        return true;
    }
    PlusMinus *game = allocate(1, sizeof *game);
    Text text = {0};
    Error warning = {""};
    bool read = decode_file(path, BOARD_FILE_LIMIT, &text, &warning, error);
    if (warning.text[0] != '\0') {
        complain("%s: %s", path, warning.text);
    }
    if (read && !plus_read_board(game, launch->setup, text.data, error)) {
        read = fail(error, "%s: %s", path, error->text);
    }
    if (read) {
        plus_write_board(game, position);
    }
    text_free(&text);
    free(game);
    return read;
}

static ExitStatus play(const Launch *launch, Error *error) {
    Text position = {0};
    if (!read_position(launch, &position, error)) {
        return STATUS_FAILED;
    }
    app_open(launch->app);
    const bool played =
        play_start(launch->app, &plusminus_type, launch->setup, text_string(&position), error);
    text_free(&position);
    return status_of(played);
}

static ExitStatus play_graded(const Launch *launch, Error *error) {
    const int64_t seed = ((const PlusSetup *)launch->setup)->seed;
    PlusSetup setup = plus_deal_graded(((const PlusFlags *)launch->flags)->grade, seed);
    app_open(launch->app);
    return status_of(play_start(launch->app, &plusminus_type, &setup, "", error));
}

static ExitStatus list_puzzles(const Launch *launch, Error *error) {
    Text flags = {0};
    (void)launch;
    (void)error;
    for (int32_t number = 1; number <= PUZZLE_COUNT; number++) {
        const Puzzle *puzzle = journey_puzzle(number);
        const PlusSetup setup = puzzle_setup(puzzle);
        text_cut(&flags, 0);
        options_format(plusminus_type.options, &setup, &plus_defaults, &flags);
        output_printf("%d %d%s\n", number, puzzle->grade, flags.data);
    }
    text_free(&flags);
    return STATUS_OK;
}

static void show_solving(double done, int32_t score) {
    progress_show(done, _("best so far: %d"), score);
}

/* A seed that was drawn is told, or the answer would be to a board that nobody can find. */
static ExitStatus print_solution(const Launch *launch, const PlusMinus *game, Error *error) {
    const PlusFlags *flags = launch->flags;
    const PlusSetup *asked = launch->setup;
    Solution solution;
    if (!game->setup.dots) {
        fail(error, _("--solve: without dots the game has no end; give -. or -r"));
        return STATUS_USAGE;
    }
    plus_solve(game, (SolveLimits){.time = flags->time, .report = show_solving}, &solution);
    progress_clear();
    output_printf("%d/%d %s", solution.score, game->target, solution.proven ? "proven" : "found");
    if (solution.keys.length > 0) {
        output_printf(" %s", solution.keys.data);
    }
    output_printf("\n");
    text_free(&solution.keys);
    if (plus_effective(*asked).seed == SEED_UNSET && flags->board == NULL) {
        complain(_("seed %lu"), (unsigned long)game->setup.seed);
    }
    return STATUS_OK;
}

static ExitStatus solve(const Launch *launch, Error *error) {
    Text position = {0};
    Session session;
    ExitStatus status = STATUS_FAILED;
    if (read_position(launch, &position, error) &&
        session_start(&session, &plusminus_type, launch->setup, text_string(&position), error)) {
        status = print_solution(launch, session.state, error);
        session_free(&session);
    }
    text_free(&position);
    return status;
}

const Mode plus_modes[] = {
    {"solve", MODE_TOOL, .uses_setup = true, .uses = "board time encoding", .run = solve},
    {"puzzles", MODE_TOOL, .run = list_puzzles},
    {"grade", MODE_INTERACTIVE, .uses = "seed", .run = play_graded},
    {NULL, MODE_INTERACTIVE, .uses_setup = true, .uses = "board", .run = play},
};

bool plus_check(const Launch *launch, Error *error) {
    const PlusSetup *setup = launch->setup;
    const PlusFlags *flags = launch->flags;
    if (!plus_setup_check(setup, error)) {
        return false;
    }
    const char *dealer = plus_fixed_by(setup);
    if (dealer == NULL && setup->solvable) {
        dealer = "solvable";
    }
    if (flags->board != NULL && dealer != NULL) {
        return fail(error, _("--%s is not allowed with --%s; give one of them"), "board", dealer);
    }
    return true;
}

/* The option that leaves `option` with nothing to do, or NULL. */
static const char *overruled_by(const Launch *launch, const char *option) {
    const PlusSetup *setup = launch->setup;
    const PlusFlags *flags = launch->flags;
    if (strcmp(option, "fair") == 0 && setup->alternate) {
        return "alternate";
    }
    if ((strcmp(option, "clear") == 0 || strcmp(option, "hide") == 0) && flags->solve) {
        return "solve";
    }
    if (strcmp(option, "size") == 0 && flags->board != NULL) {
        return "board";
    }
    if (strcmp(option, "odyssey") == 0 && launch->app->plain) {
        return "plain";
    }
    return NULL;
}

void plus_why_unused(const Launch *launch, const char *option, Text *out) {
    const char *other = overruled_by(launch, option);
    if (other != NULL) {
        text_printf(out, _("with --%s"), other);
    }
}

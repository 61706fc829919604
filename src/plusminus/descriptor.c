/* +- as the shell sees it: the flags and modes of its command, and the Game that ties its parts
 * together. */
#include "app/descriptor.h"

#include "base/source.h"
#include "plusminus/menu/menu.h"
#include "plusminus/play/daily.h"
#include "plusminus/play/screens.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/grade.h"
#include "term/output.h"

#include <stdlib.h>
#include <string.h>

/* The command's flags, other than the game's own options. */
typedef struct {
    const char *board;
    bool solve;
    int32_t time;
    int32_t grade;
    bool puzzles;
} PlusFlags;

static const PlusFlags default_flags = {.time = 2 * SECOND};

#define AT(field) .offset = offsetof(PlusFlags, field)

static const Option flag_options[] = {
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

/* Reads the file of --board, if there is one, into the one line of text that a Session keeps. */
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
        print_error("%s: %s", path, warning.text);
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

static ExitStatus play_from_flags(const Launch *launch, Error *error) {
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
        const JourneyPuzzle *puzzle = journey_puzzle(number);
        const PlusSetup setup = puzzle_setup(puzzle);
        text_truncate(&flags, 0);
        options_format(plusminus_type.options, &setup, &plus_defaults, &flags);
        output_printf("%d %d%s\n", number, puzzle->grade, flags.data);
    }
    text_free(&flags);
    return STATUS_OK;
}

static void show_solving(double done, int32_t score) {
    progress_show(done, _("best so far: %d"), score);
}

/* If the seed was drawn at random, it is printed too, so that the user can find the board. */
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
    if (plus_expand_setup(*asked).seed == SEED_UNSET && flags->board == NULL) {
        print_error(_("seed %lu"), (unsigned long)game->setup.seed);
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

static const Mode modes[] = {
    {"solve", MODE_TOOL, .uses_setup = true, .uses = "board time encoding", .run = solve},
    {"puzzles", MODE_TOOL, .run = list_puzzles},
    {"grade", MODE_INTERACTIVE, .uses = "seed", .run = play_graded},
    {NULL, MODE_INTERACTIVE, .uses_setup = true, .uses = "board", .run = play_from_flags},
};

static bool check_flags(const Launch *launch, Error *error) {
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

/* Returns the option that leaves `option` with no effect, or NULL. */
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

static void why_unused(const Launch *launch, const char *option, Text *out) {
    const char *other = overruled_by(launch, option);
    if (other != NULL) {
        text_printf(out, _("with --%s"), other);
    }
}

static bool run_screen(App *app, Play *play, Error *error) {
    const PlusMinus *game = play->session.state;
    (void)error;
    if (game->setup.sums != 0) {
        sums_run(app, play);
    } else {
        plus_run(app, play);
    }
    return true;
}

/* A bare --sums plays the range that the player has reached. A script always gets the lowest. */
static bool choose_sums_range(App *app, void *plus_setup) {
    PlusSetup *setup = plus_setup;
    if (setup->sums == SUMS_NEXT && app_may_save(app)) {
        History history = progress_load_or_alert(app, BOARD_SUMS);
        setup->sums = history_next_range(&history);
        history_free(&history);
    }
    return true;
}

/* An unfinished daily board, puzzle or game of first sums is resumed when it is asked for again.
 * First sums has a new board each time, so its seed matters only if one was given. */
static bool can_continue(const void *setup, const void *under_way) {
    PlusSetup wanted = *(const PlusSetup *)setup;
    const PlusSetup *earlier = under_way;
    if (wanted.sums != 0 && wanted.seed == SEED_UNSET) {
        wanted.seed = earlier->seed;
    }
    wanted.clear = earlier->clear;
    return board_id_of(&wanted).kind != BOARD_UNTRACKED && plus_same_game(&wanted, earlier);
}

static bool save_try(const App *app, const Play *play, Error *error) {
    const ProgressLine line = progress_line_for(play);
    if (line.board.kind == BOARD_DAILY) {
        return daily_save_try(app, play, error);
    }
    return line.board.kind == BOARD_UNTRACKED || progress_add(&app->store, &line, error);
}

const Game plusminus_game = {
    .program =
        {
            .names = NAMES("mais-ou-menos", "+-"),
            .summary = PLUS_SUMMARY,
            .options = flag_options,
            .defaults = &default_flags,
            .flags_size = sizeof(PlusFlags),
            .modes = modes,
            .check = check_flags,
            .why_unused = why_unused,
        },
    .type = &plusminus_type,
    .tutorial = &plus_tutorial,
    .play = run_screen,
    .entries = plus_entries,
    .race = &plus_race_style,
    .rankings = daily_rankings,
    .name_setup = plus_name_setup,
    .ask = choose_sums_range,
    .can_continue = can_continue,
    .save_progress = save_try,
    .save_help = progress_save_help,
    .count_streaks = daily_count_streaks,
};

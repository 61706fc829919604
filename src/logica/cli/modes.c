/* The flags of `logica-chinesa`, the modes that open a screen, and the checks on how flags combine.
 * The modes for scripts are in tools.c. */
#include "logica/cli/modes.h"

#include "logica/engine/practice.h"
#include "logica/game/game_type.h"
#include "logica/menu/library.h"
#include "logica/records/records.h"
#include "logica/screens/base.h"
#include "logica/screens/quiz.h"
#include "logica/screens/setup.h"
#include "logica/screens/trainer.h"
#include "term/output.h"
#include "tools.h"

#include <inttypes.h>
#include <string.h>

/* ---- Flags ---- */

enum { MAX_PERFT_DEPTH = 60 };

const LogicaFlags logica_default_flags = {.table = TABLE_FLAGS_UNSET, .export = NOT_GIVEN};

static bool parse_lines(const char *text, void *field) {
    int32_t *lines = field;
    if (strcmp(text, "all") == 0) {
        *lines = EVERY_MOVE;
        return true;
    }
    return parse_int32(text, 1, INT32_MAX, lines);
}

static void format_lines(const void *field, Text *out) {
    text_printf(out, "%d", *(const int32_t *)field);
}

static const OptionType option_lines = {sizeof(int32_t), parse_lines, format_lines,
                                        N_("a number from 1 up, or all"), false};

static bool parse_nodes(const char *text, void *field) {
    return parse_int64(text, 1, INT64_MAX, field);
}

static void format_nodes(const void *field, Text *out) {
    text_printf(out, "%" PRId64, *(const int64_t *)field);
}

static const OptionType option_nodes = {sizeof(int64_t), parse_nodes, format_nodes,
                                        N_("a number from 1 up"), false};

#define AT(field) .offset = offsetof(LogicaFlags, field)

const Option logica_options[] = {
    {0, "threads", "N", N_("threads to use (default 1; idle cores for study)"), OPTION_NUMBER,
     AT(threads), .low = 1, .high = ENGINE_MAX_THREADS},
    TABLE_OPTIONS,
    {0, "load", N_("FILE"), N_("open the games in a file on the study board"), OPTION_FILE,
     AT(load)},
    {0, "review", N_("FILE"), N_("find where the games in a file were lost"), OPTION_FILE,
     AT(review)},
    {0, "study", NULL, N_("open the study board at the start"), OPTION_SWITCH, AT(study)},
    {0, "lessons", NULL, N_("ten short lessons for a beginner"), OPTION_SWITCH, AT(lessons)},
    {0, "practice", "N", N_("endgames of N squares with one winning move"), OPTION_NUMBER,
     AT(practice), .low = PRACTICE_MIN_EMPTIES, .high = PRACTICE_MAX_EMPTIES},
    {0, "mistakes", NULL, N_("try your own mistakes again, as they come due"), OPTION_SWITCH,
     AT(mistakes)},
    {0, "replay", N_("FILE"), N_("check games, and print a line for each"), OPTION_FILE,
     AT(replay)},
    {0, "export", N_("FORMAT"), N_("for --replay or --review"), OPTION_CHOICE, AT(export),
     .choices = export_names},
    {0, "solve", N_("FILE"), N_("solve positions exactly"), OPTION_FILE, AT(solve)},
    {0, "analyse", N_("FILE"), N_("value positions, and give the best line"), OPTION_FILE,
     AT(analyse), .alias = "analyze"},
    {0, "lines", "N|all", N_("how many moves --analyse gives (default 1)"), OPTION_CUSTOM,
     AT(lines), .type = &option_lines},
    {0, "nodes", "N", N_("bound --analyse by work, which repeats exactly"), OPTION_CUSTOM,
     AT(nodes), .type = &option_nodes},
    {0, "explore", N_("FILE"), N_("print what the base's games played in positions"), OPTION_FILE,
     AT(explore)},
    FILTER_OPTIONS(offsetof(LogicaFlags, filter)),
    {0, "gtp", NULL, N_("be an engine for another program, through GTP"), OPTION_SWITCH, AT(gtp)},
    {0, "nboard", NULL, N_("be an engine for the NBoard program"), OPTION_SWITCH, AT(nboard)},
    {0, "perft", "N", N_("count the move sequences of N plies"), OPTION_NUMBER, AT(perft), .low = 0,
     .high = MAX_PERFT_DEPTH},
    {0},
};

/* Whether --openings was given as a flag. The flag implies --xot, and the setting does not. */
static bool launch_has_openings(const Launch *launch) {
    return option_was_given(launch->game_settings, option_find(logica_setting_options, "openings"));
}

LogicaSetup launch_setup(const Launch *launch) {
    const LogicaFlags *flags = launch->flags;
    LogicaSetup setup = *(const LogicaSetup *)launch->setup;
    if (launch_has_openings(launch) &&
        (launch->mode->option == NULL || flags->table.host != NULL)) {
        setup.xot = true;
    }
    if (launch->app->retro) {
        setup.strict = true;
    }
    return setup;
}

/* ---- The modes ---- */

/* The check needs the rule. If the player is still to be asked for that, the match reports a bad
 * file instead. */
static bool check_openings_file(const Launch *launch, const LogicaSetup *setup, Error *error) {
    LogicaGame opening;
    if (!launch_has_openings(launch) ||
        (setup->version == UNANSWERED && app_wants_full_screen(launch->app))) {
        return true;
    }
    const char *path = logica_settings(launch->app)->openings.text;
    Error warning = {""};
    const bool is_valid =
        balanced_pick_from_file(path, setup_rule(setup), 0, &opening, &warning, error);
    if (warning.text[0] != '\0') {
        print_error("%s: %s", path, warning.text);
    }
    return is_valid;
}

static ExitStatus play(const Launch *launch, Error *error) {
    LogicaSetup setup = launch_setup(launch);
    if (!check_openings_file(launch, &setup, error)) {
        return STATUS_FAILED;
    }
    app_open(launch->app);
    return status_of(play_start(launch->app, &logica_type, &setup, "", error));
}

static ExitStatus host(const Launch *launch, Error *error) {
    LogicaSetup setup = launch_setup(launch);
    Launch resolved = *launch;
    resolved.setup = &setup;
    setup.version = max32(setup.version, 0); /* a host is not asked for the version */
    return check_openings_file(launch, &setup, error) ? table_host_mode(&resolved, error)
                                                      : STATUS_FAILED;
}

static ExitStatus browse(const Launch *launch, const char *path, bool review, Error *error) {
    const LogicaSetup setup = launch_setup(launch);
    const StudyOptions options = {.setup = setup, .review = review, .review_time = setup.time};
    Source source;
    if (!source_open(&source, path, error)) {
        return STATUS_FAILED;
    }
    app_open(launch->app);
    const bool all_read = library_open(launch->app, &source, path, &options, error) == OPENED_ALL;
    source_close(&source);
    return status_of(all_read);
}

static ExitStatus load(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    return browse(launch, flags->load, false, error);
}

/* Whether --review prints its results, and opens no study board. */
static bool review_prints(const Launch *launch) {
    const LogicaFlags *flags = launch->flags;
    return flags->export != NOT_GIVEN || !app_wants_full_screen(launch->app);
}

static ExitStatus review(const Launch *launch, Error *error) {
    if (review_prints(launch)) {
        return tool_review(launch, error);
    }
    const LogicaFlags *flags = launch->flags;
    return browse(launch, flags->review, true, error);
}

static ExitStatus study(const Launch *launch, Error *error) {
    const LogicaSetup setup = launch_setup(launch);
    (void)error;
    app_open(launch->app);
    study_run_empty(launch->app, setup_rule(&setup),
                    &(StudyOptions){.setup = setup, .review_time = setup.time});
    return STATUS_OK;
}

static ExitStatus lessons(const Launch *launch, Error *error) {
    (void)error;
    app_open(launch->app);
    lessons_run(launch->app);
    return STATUS_OK;
}

static ExitStatus practise(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup setup = launch_setup(launch);
    const int32_t most = trainer_max_empties(launch->app, setup_rule(&setup));
    if (flags->practice > most) {
        fail(error, _("--practice: '%d' is not allowed here; give a number from %d to %d"),
             flags->practice, PRACTICE_MIN_EMPTIES, most);
        return STATUS_USAGE;
    }
    app_open(launch->app);
    trainer_run(launch->app, setup, flags->practice);
    return STATUS_OK;
}

static ExitStatus practise_mistakes(const Launch *launch, Error *error) {
    (void)error;
    app_open(launch->app);
    trainer_run_mistakes(launch->app, launch_setup(launch));
    return STATUS_OK;
}

#define VERSIONS "standard directional standard-mono directional-mono "
#define FILTERS "own-games player as years event skip-online skip-programs "

const Mode logica_modes[] = {
    {"host", MODE_INTERACTIVE,
     .uses = VERSIONS "clock strict xot openings seed seat invite away days threads base",
     .run = host},
    {"join", MODE_INTERACTIVE, .uses = "threads base", .run = table_visit_mode},
    {"watch", MODE_INTERACTIVE, .uses = "threads base", .run = table_visit_mode},
    {"load", MODE_INTERACTIVE, .uses = VERSIONS FILTERS "strict level time seed threads base",
     .run = load},
    {"review", MODE_INTERACTIVE,
     .uses = VERSIONS FILTERS "export strict level time seed threads base", .run = review},
    {"study", MODE_INTERACTIVE, .uses = VERSIONS FILTERS "level time seed threads base",
     .run = study},
    {"lessons", MODE_INTERACTIVE, .run = lessons},
    {"practice", MODE_INTERACTIVE, .uses = VERSIONS "black white seed threads base",
     .run = practise},
    {"mistakes", MODE_INTERACTIVE, .uses = "threads base", .run = practise_mistakes},
    {"replay", MODE_TOOL, .uses = VERSIONS "strict odyssey encoding export", .run = tool_replay},
    {"solve", MODE_TOOL, .uses = VERSIONS "strict odyssey encoding threads", .run = tool_solve},
    {"analyse", MODE_TOOL, .uses = VERSIONS "strict odyssey encoding threads lines nodes time",
     .run = tool_analyse},
    {"explore", MODE_TOOL, .uses = VERSIONS FILTERS "strict odyssey encoding base",
     .run = tool_explore},
    {"gtp", MODE_TOOL, .uses = VERSIONS "level time seed threads", .run = tool_gtp},
    {"nboard", MODE_TOOL, .uses = "threads", .run = tool_nboard},
    {"perft", MODE_TOOL, .uses = VERSIONS, .run = tool_perft},
    {NULL, MODE_INTERACTIVE, .uses_setup = true, .uses = "threads base openings", .run = play},
};

/* ---- Checking a command line ---- */

bool logica_check(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    if (flags->export != NOT_GIVEN && flags->replay == NULL && flags->review == NULL) {
        return fail(error, _("--export is allowed only with --replay or --review"));
    }
    if (flags->analyse == NULL && (flags->lines != 0 || flags->nodes != 0)) {
        return fail_option_requires(error, flags->lines != 0 ? "lines" : "nodes", "analyse");
    }
    if (flags->explore != NULL && !flags->filter.uses_own_games &&
        logica_settings(launch->app)->base.text[0] == '\0') {
        return fail_option_requires(error, "explore", "base");
    }
    if (flags->filter.as != AS_EITHER && flags->filter.player[0] == '\0') {
        return fail_option_requires(error, "as", "player");
    }
    if (flags->table.host != NULL && setup_machines(launch->setup) > 0) {
        return fail(error, _("--host is for two people, so a machine player is not allowed"));
    }
    return table_check_flags(launch, error);
}

bool logica_prepare(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    (void)error;
    launch->app->threads = flags->threads;
    if (filter_is_on(&flags->filter) && launch->mode->uses != NULL &&
        strstr(launch->mode->uses, FILTERS) != NULL) {
        base_set_filter_from_flags(launch->app, &flags->filter);
    }
    return true;
}

/* The full screen has yet to ask who plays, so only what the flags say is known. */
static void why_unused_in_play(const Launch *launch, const char *option, Text *out) {
    LogicaSetup setup = launch_setup(launch);
    if (!app_wants_full_screen(launch->app)) {
        logica_type.resolve_setup(&setup);
    }
    const bool two_humans =
        setup.players[SIDE_BLACK] == PLAYER_HUMAN && setup.players[SIDE_WHITE] == PLAYER_HUMAN;
    if ((strcmp(option, "level") == 0 || strcmp(option, "time") == 0) && two_humans) {
        text_add(out, _("between two people"));
    }
}

static void why_unused_at_table(const Launch *launch, const char *option, Text *out) {
    const LogicaSetup setup = launch_setup(launch);
    if (strcmp(option, "seed") == 0 && !setup.xot) {
        text_printf(out, _("with --%s"), "host");
    }
}

/* Line mode reads words and never keys, and its --review prints a table and opens no study
 * board. */
void logica_why_unused(const Launch *launch, const char *option, Text *out) {
    static const char *const study_board_options[] = {"level", "seed", "base", NULL};
    const LogicaSetup *setup = launch->setup;
    const LogicaFlags *flags = launch->flags;
    const bool unused_in_review =
        flags->review != NULL && (word_index(study_board_options, option) >= 0 ||
                                  option_find(filter_options, option) != NULL);
    if (!app_wants_full_screen(launch->app) && (strcmp(option, "keys") == 0 || unused_in_review)) {
        text_add(out, _("in line mode"));
    } else if (unused_in_review && review_prints(launch)) {
        text_printf(out, _("with --%s"), "export");
    } else if (launch->mode->option == NULL) {
        why_unused_in_play(launch, option, out);
    } else if (flags->table.host != NULL) {
        why_unused_at_table(launch, option, out);
    }
    if (out->length == 0 && strcmp(option, "level") == 0 && setup->time > 0) {
        text_printf(out, _("with --%s"), "time");
    }
}

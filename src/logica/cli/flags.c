#include "logica/cli/flags.h"
#include "logica/play/setup.h"

#include "logica/engine/practice.h"
#include "logica/records/records.h"

#include <inttypes.h>
#include <string.h>

enum { PERFT_MOST = 60 };

const LogicaFlags logica_default_flags = {
    .table = TABLE_FLAGS_UNSET, .threads = 1, .export = NOT_GIVEN};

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
    {0, "threads", "N", N_("threads for the machine (default 1)"), OPTION_NUMBER, AT(threads),
     .low = 1, .high = ENGINE_MAX_THREADS},
    TABLE_OPTIONS,
    {0, "load", N_("FILE"), N_("open the games in a file on the study board"), OPTION_FILE,
     AT(load)},
    {0, "review", N_("FILE"), N_("find where the games in a file were lost"), OPTION_FILE,
     AT(review)},
    {0, "study", NULL, N_("open the study board at the start"), OPTION_SWITCH, AT(study)},
    {0, "lessons", NULL, N_("ten short lessons for a beginner"), OPTION_SWITCH, AT(lessons)},
    {0, "practice", "N", N_("endgames of N squares with one winning move"), OPTION_NUMBER,
     AT(practice), .low = PRACTICE_FEWEST, .high = PRACTICE_MOST},
    {0, "mistakes", NULL, N_("try your own mistakes again, as they come due"), OPTION_SWITCH,
     AT(mistakes)},
    {0, "replay", N_("FILE"), N_("check games, and print a line for each"), OPTION_FILE,
     AT(replay)},
    {0, "export", N_("FORMAT"), N_("what --replay prints"), OPTION_CHOICE, AT(export),
     .choices = export_names},
    {0, "solve", N_("FILE"), N_("solve positions exactly"), OPTION_FILE, AT(solve)},
    {0, "analyse", N_("FILE"), N_("value positions, and give the best line"), OPTION_FILE,
     AT(analyse), .also_spelt = "analyze"},
    {0, "lines", "N|all", N_("how many moves --analyse gives (default 1)"), OPTION_CUSTOM,
     AT(lines), .type = &option_lines},
    {0, "nodes", "N", N_("bound --analyse by work, which repeats exactly"), OPTION_CUSTOM,
     AT(nodes), .type = &option_nodes},
    {0, "explore", N_("FILE"), N_("print what the base's games played in positions"), OPTION_FILE,
     AT(explore)},
    {0, "gtp", NULL, N_("be an engine for another program"), OPTION_SWITCH, AT(gtp)},
    {0, "perft", "N", N_("count the move sequences of N plies"), OPTION_NUMBER, AT(perft), .low = 0,
     .high = PERFT_MOST},
    {0},
};

bool launch_has_openings(const Launch *launch) {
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

#include "tools.h"

#include "base/i18n.h"
#include "logica/engine/study.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PERFT_MOST = 60 };

typedef struct {
    bool odyssey;
    int32_t threads;
    const char *host;
    const char *join;
    const char *watch;
    int32_t seat; /* 1 + a Side */
    const char *invite;
    const char *load;
    const char *review;
    int32_t practice;
    const char *replay;
    int32_t export; /* 1 + an ExportFormat */
    const char *solve;
    bool gtp;
    int32_t perft;
} Flags;

static const Flags defaults = {.threads = 1, .perft = -1};

#define AT(field) .offset = offsetof(Flags, field)

static const Option options[] = {
    {0, "odyssey", NULL, N_("the console's look, and --strict"), OPTION_SWITCH, AT(odyssey)},
    {0, "threads", "N", N_("threads for the machine (default 1)"), OPTION_NUMBER, AT(threads),
     .low = 1, .high = ENGINE_MAX_THREADS},
    {0, "host", N_("NAME"), N_("open a table for another login"), OPTION_TEXT, AT(host)},
    {0, "seat", N_("SIDE"), N_("the host's side"), OPTION_CHOICE, AT(seat), .low = 1,
     .choices = side_words},
    {0, "invite", N_("USER"), N_("keep the other seat for this user"), OPTION_TEXT, AT(invite)},
    {0, "join", N_("NAME"), N_("take the other seat at NAME or USER/NAME"), OPTION_TEXT, AT(join)},
    {0, "watch", N_("NAME"), N_("look on at a table"), OPTION_TEXT, AT(watch)},
    {0, "load", N_("FILE"), N_("step through the games in a file"), OPTION_FILE, AT(load)},
    {0, "review", N_("FILE"), N_("find where the games in a file were lost"), OPTION_FILE,
     AT(review)},
    {0, "practice", "N", N_("an endgame of N squares with one winning move"), OPTION_NUMBER,
     AT(practice), .low = PRACTICE_FEWEST, .high = PRACTICE_MOST},
    {0, "replay", N_("FILE"), N_("check games, and print a line for each"), OPTION_FILE,
     AT(replay)},
    {0, "export", N_("FORMAT"), N_("what --replay prints"), OPTION_CHOICE, AT(export), .low = 1,
     .choices = export_names},
    {0, "solve", N_("FILE"), N_("solve positions exactly"), OPTION_FILE, AT(solve)},
    {0, "gtp", NULL, N_("be an engine for another program"), OPTION_SWITCH, AT(gtp)},
    {0, "perft", "N", N_("count the move sequences of N plies"), OPTION_NUMBER, AT(perft), .low = 0,
     .high = PERFT_MOST},
    {0},
};

static bool is_tool(const void *raw) {
    const Flags *flags = raw;
    return flags->replay != NULL || flags->solve != NULL || flags->gtp || flags->perft >= 0;
}

static bool check_flags(const Flags *flags, const LogicaSetup *setup, Error *error) {
    static const char *const modes[] = {"host",     "join",   "watch", "load", "review",
                                        "practice", "replay", "solve", "gtp",  "perft"};
    const char *chosen = NULL;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (!option_differs(option_find(options, modes[i]), flags, &defaults)) {
            continue;
        }
        if (chosen != NULL) {
            return fail(error, _("--%s is not allowed with --%s; give one of them"), modes[i],
                        chosen);
        }
        chosen = modes[i];
    }
    if (flags->export > 0 && flags->replay == NULL) {
        return fail(error, _("--%s is allowed only with --%s"), "export", "replay");
    }
    if ((flags->seat > 0 || flags->invite != NULL) && flags->host == NULL) {
        return fail(error, _("--%s is allowed only with --%s"), flags->seat > 0 ? "seat" : "invite",
                    "host");
    }
    if (flags->host != NULL && setup_machines(setup) > 0) {
        return fail(error, _("--host is for two people, so a machine player is not allowed"));
    }
    return flags->host == NULL || table_name_valid(flags->host, error);
}

static ExitStatus run_tool(const Flags *flags, LogicaSetup *setup) {
    if (flags->replay != NULL) {
        return tool_replay(flags->replay, setup, flags->export - 1);
    }
    if (flags->solve != NULL) {
        return tool_solve(flags->solve, setup, flags->threads);
    }
    if (flags->gtp) {
        return tool_gtp(setup, flags->threads);
    }
    printf("perft %d: %" PRIu64 "\n", flags->perft,
           engine_perft(BOARD_START, setup_rule(setup), flags->perft));
    return STATUS_OK;
}

static ExitStatus open_file(App *app, bool plain, const Flags *flags, const LogicaSetup *setup,
                            Error *error) {
    const char *path = flags->load != NULL ? flags->load : flags->review;
    Source source;
    if (flags->review != NULL && !app_wants_screen(app, plain)) {
        return tool_review(app, path, setup);
    }
    if (!source_open(&source, path, error)) {
        return STATUS_FAILED;
    }
    app_open(app, plain, 0);
    const bool clean = browse_source(app, &source, path, *setup, flags->review != NULL, error);
    source_close(&source);
    return status_of(clean);
}

static bool sit_at_table(App *app, const Flags *flags, const LogicaSetup *setup, Error *error) {
    const Invitation invitation = {
        flags->host, flags->seat > 0 ? (Side)(flags->seat - 1) : SIDE_BLACK, flags->invite};
    Play play;
    const bool seated =
        flags->host != NULL
            ? play_host(app, &invitation, *setup, &play, error)
            : play_join(app, flags->join != NULL ? flags->join : flags->watch,
                        flags->join != NULL ? ROLE_GUEST : ROLE_WATCHER, &play, error);
    if (seated) {
        play_run(app, &play);
    }
    return seated;
}

static ExitStatus run(App *app, const CommonFlags *common, void *raw_setup, void *raw_flags,
                      Error *error) {
    const Flags *flags = raw_flags;
    LogicaSetup *setup = raw_setup;
    if (!check_flags(flags, setup, error)) {
        return STATUS_USAGE;
    }
    setup->strict |= flags->odyssey;
    app->settings.theme = flags->odyssey ? THEME_ODYSSEY : app->settings.theme;
    app->player.threads = flags->threads;
    if (is_tool(flags)) {
        return run_tool(flags, setup);
    }
    if (flags->load != NULL || flags->review != NULL) {
        return open_file(app, common->plain, flags, setup, error);
    }
    app_open(app, common->plain, 0);
    if (flags->host != NULL || flags->join != NULL || flags->watch != NULL) {
        return status_of(sit_at_table(app, flags, setup, error));
    }
    if (flags->practice > 0) {
        return practice_run(app, *setup, flags->practice, error) ? STATUS_OK : STATUS_USAGE;
    }
    return status_of(play_start(app, &logica_type, setup, "", error));
}

const Command logica_command = {
    .names = (const char *const[]){"logica-chinesa", NULL},
    .summary = N_("The Reversi of the Odyssey² console, against the machine or a friend."),
    .view = &logica_view,
    .options = options,
    .defaults = &defaults,
    .flags_size = sizeof(Flags),
    .is_tool = is_tool,
    .run = run,
};

#include "logica/cli/modes.h"
#include "logica/play/setup.h"

#include "logica/engine/practice.h"
#include "logica/game/balanced_openings.h"
#include "logica/school/course.h"
#include "logica/school/trainer.h"
#include "logica/study/library.h"
#include "term/say.h"
#include "tools.h"

#include <string.h>

/* Where the rule is still to be asked, the game itself finds out. */
static bool has_sound_openings(const Launch *launch, const LogicaSetup *setup, Error *error) {
    Logica opening;
    if (!launch_has_openings(launch) ||
        (setup->version == UNANSWERED && app_wants_full_screen(launch->app))) {
        return true;
    }
    const char *path = logica_settings(launch->app)->openings.text;
    Error warning = {""};
    const bool is_sound = balanced_draw_from(path, setup_rule(setup), 0, &opening, &warning, error);
    if (warning.text[0] != '\0') {
        complain("%s: %s", path, warning.text);
    }
    return is_sound;
}

static ExitStatus play(const Launch *launch, Error *error) {
    LogicaSetup setup = launch_setup(launch);
    if (!has_sound_openings(launch, &setup, error)) {
        return STATUS_FAILED;
    }
    app_open(launch->app);
    return status_of(play_start(launch->app, &logica_type, &setup, "", error));
}

static ExitStatus host(const Launch *launch, Error *error) {
    LogicaSetup setup = launch_setup(launch);
    Launch settled = *launch;
    settled.setup = &setup;
    setup.version = max32(setup.version, 0); /* a host is asked nothing */
    return has_sound_openings(launch, &setup, error) ? table_host_mode(&settled, error)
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

static ExitStatus review(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    if (!app_wants_full_screen(launch->app)) {
        return tool_review(launch, error);
    }
    return browse(launch, flags->review, true, error);
}

static ExitStatus study(const Launch *launch, Error *error) {
    const LogicaSetup setup = launch_setup(launch);
    (void)error;
    app_open(launch->app);
    study_run_from(launch->app, POSITION_START, setup_rule(&setup),
                   &(StudyOptions){.setup = setup, .review_time = setup.time});
    return STATUS_OK;
}

static ExitStatus teach(const Launch *launch, Error *error) {
    (void)error;
    app_open(launch->app);
    course_run(launch->app);
    return STATUS_OK;
}

static ExitStatus practise(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup setup = launch_setup(launch);
    const int32_t most = trainer_most_empties(launch->app, setup_rule(&setup));
    if (flags->practice > most) {
        fail(error, _("--practice: '%d' is not allowed here; give a number from %d to %d"),
             flags->practice, PRACTICE_FEWEST, most);
        return STATUS_USAGE;
    }
    app_open(launch->app);
    trainer_run(launch->app, setup, flags->practice, study_open_review);
    return STATUS_OK;
}

static ExitStatus practise_mistakes(const Launch *launch, Error *error) {
    (void)error;
    app_open(launch->app);
    trainer_run_mistakes(launch->app, launch_setup(launch), study_open_review);
    return STATUS_OK;
}

#define VERSIONS "standard directional standard-mono directional-mono "

const Mode logica_modes[] = {
    {"host", MODE_INTERACTIVE,
     .uses = VERSIONS "clock strict xot openings seed seat invite away threads base", .run = host},
    {"join", MODE_INTERACTIVE, .uses = "threads base", .run = table_visit_mode},
    {"watch", MODE_INTERACTIVE, .uses = "threads base", .run = table_visit_mode},
    {"load", MODE_INTERACTIVE, .uses = VERSIONS "strict level time seed threads base", .run = load},
    {"review", MODE_INTERACTIVE, .uses = VERSIONS "strict level time seed threads base",
     .run = review},
    {"study", MODE_INTERACTIVE, .uses = VERSIONS "level time seed threads base", .run = study},
    {"lessons", MODE_INTERACTIVE, .run = teach},
    {"practice", MODE_INTERACTIVE, .uses = VERSIONS "black white seed threads base",
     .run = practise},
    {"mistakes", MODE_INTERACTIVE, .uses = "threads base", .run = practise_mistakes},
    {"replay", MODE_TOOL, .uses = VERSIONS "strict odyssey encoding export", .run = tool_replay},
    {"solve", MODE_TOOL, .uses = VERSIONS "strict odyssey encoding threads", .run = tool_solve},
    {"analyse", MODE_TOOL, .uses = VERSIONS "strict odyssey encoding threads lines nodes time",
     .run = tool_analyse},
    {"explore", MODE_TOOL, .uses = VERSIONS "strict odyssey encoding base", .run = tool_explore},
    {"gtp", MODE_TOOL, .uses = VERSIONS "level time seed threads", .run = tool_gtp},
    {"perft", MODE_TOOL, .uses = VERSIONS, .run = tool_perft},
    {NULL, MODE_INTERACTIVE, .uses_setup = true, .uses = "threads base openings", .run = play},
};

bool logica_check(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    if (flags->export != NOT_GIVEN && flags->replay == NULL) {
        return refuse_without(error, "export", "replay");
    }
    if (flags->analyse == NULL && (flags->lines != 0 || flags->nodes != 0)) {
        return refuse_without(error, flags->lines != 0 ? "lines" : "nodes", "analyse");
    }
    if (flags->explore != NULL && logica_settings(launch->app)->base.text[0] == '\0') {
        return refuse_without(error, "explore", "base");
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
    return true;
}

/* The full screen asks who plays, so until then only what the flags say is known. */
static void why_unused_in_play(const Launch *launch, const char *option, Text *out) {
    LogicaSetup setup = launch_setup(launch);
    if (!app_wants_full_screen(launch->app)) {
        logica_type.settle(&setup);
    }
    const bool two_people =
        setup.players[SIDE_BLACK] == PLAYER_HUMAN && setup.players[SIDE_WHITE] == PLAYER_HUMAN;
    if ((strcmp(option, "level") == 0 || strcmp(option, "time") == 0) && two_people) {
        text_add(out, _("between two people"));
    }
}

static void why_unused_at_table(const Launch *launch, const char *option, Text *out) {
    const LogicaSetup setup = launch_setup(launch);
    if (strcmp(option, "seed") == 0 && !setup.xot) {
        text_printf(out, _("with --%s"), "host");
    }
}

/* Line mode takes words and never keys, and its review is only a table. */
void logica_why_unused(const Launch *launch, const char *option, Text *out) {
    static const char *const for_the_board[] = {"level", "seed", "base", NULL};
    const LogicaSetup *setup = launch->setup;
    const LogicaFlags *flags = launch->flags;
    const bool idle_in_review = flags->review != NULL && word_index(for_the_board, option) >= 0;
    if (!app_wants_full_screen(launch->app) && (strcmp(option, "keys") == 0 || idle_in_review)) {
        text_add(out, _("in line mode"));
    } else if (launch->mode->option == NULL) {
        why_unused_in_play(launch, option, out);
    } else if (flags->table.host != NULL) {
        why_unused_at_table(launch, option, out);
    }
    if (out->length == 0 && strcmp(option, "level") == 0 && setup->time > 0) {
        text_printf(out, _("with --%s"), "time");
    }
}

#include "tools.h"

#include "base/progress.h"
#include "base/rng.h"
#include "each_game.h"
#include "logica/engine/gtp.h"
#include "logica/play/machine.h"
#include "logica/play/words.h"
#include "logica/records/records.h"
#include "logica/study/review_words.h"
#include "term/say.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int32_t format; /* an ExportFormat, or NOT_GIVEN */
    Text text;
    Omissions omissions;
} Replay;

static bool replay_game(const Record *record, void *context, Error *error) {
    Replay *replay = context;
    text_cut(&replay->text, 0);
    if (replay->format == NOT_GIVEN) {
        record_summary(record, &replay->text);
    } else if (!record_export(record, (ExportFormat)replay->format, &replay->text,
                              &replay->omissions, error)) {
        return false;
    }
    output_add(replay->text.data);
    return true;
}

ExitStatus tool_replay(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    Replay replay = {.format = flags->export};
    const ExitStatus status = use_file(launch, flags->replay, replay_game, &replay, error);
    text_cut(&replay.text, 0);
    omissions_describe(&replay.omissions, &replay.text);
    if (replay.text.length > 0) {
        complain("%s: %s", flags->replay, replay.text.data);
    }
    text_free(&replay.text);
    return status;
}

typedef struct {
    Judge judge;
    bool with_bars;
    Review review;
} Reviewer;

static void judge_every_move(Reviewer *reviewer, const Logica *game) {
    review_begin(&reviewer->review, game);
    while (review_step(&reviewer->review, &reviewer->judge, NULL)) {
        progress_show((double)review_progress(&reviewer->review) / game->count, "%s", _("Review"));
    }
    progress_clear();
}

static bool review_game(const Record *record, void *context, Error *error) {
    Reviewer *reviewer = context;
    const Position end = record->game.now;
    Text table = {0};
    (void)error;
    if (record->number > 1) {
        say("\n");
    }
    say(_("Game %lld: %d-%d\n"), (long long)record->number, position_count(end, SIDE_BLACK),
        position_count(end, SIDE_WHITE));
    judge_every_move(reviewer, &record->game);
    describe_review(&reviewer->review, reviewer->with_bars, &table);
    say("%s", table.data);
    text_cut(&table, 0);
    if (record->game.ending != ENDING_NONE) {
        describe_outcome(&record->game, &table);
    }
    say_line(&table);
    output_flush();
    text_free(&table);
    return true;
}

ExitStatus tool_review(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    Reviewer *reviewer = allocate(1, sizeof *reviewer);
    reviewer->judge = judge_for(launch->app, setup->time);
    reviewer->with_bars = !app_is_read_aloud(launch->app);
    const ExitStatus status = use_file(launch, flags->review, review_game, reviewer, error);
    review_free(&reviewer->review);
    player_free(&reviewer->judge.player);
    free(reviewer);
    return status;
}

/* Drops control characters, as the protocol asks. False at the end of input. */
static bool read_command(Text *line) {
    int byte;
    text_cut(line, 0);
    while ((byte = getchar()) != EOF && byte != '\n') {
        if (line->length <= GTP_LINE_LIMIT && (byte >= ' ' || byte == '\t')) {
            text_char(line, (char)byte);
        }
    }
    return byte != EOF || line->length > 0;
}

ExitStatus tool_gtp(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    const uint32_t seed =
        setup->seed != SEED_UNSET ? (uint32_t)setup->seed : (uint32_t)rng_entropy();
    Gtp *gtp = allocate(1, sizeof *gtp);
    Text line = {0};
    Text reply = {0};
    (void)error;
    gtp_start(gtp, setup_rule(setup),
              (Skill){.level = setup->level, .time = setup->time, .seed = seed}, flags->threads);
    while (!gtp->quit && output_failure() == 0 && read_command(&line)) {
        text_cut(&reply, 0);
        gtp_command(gtp, text_string(&line), &reply);
        output_add(text_string(&reply));
        output_flush();
    }
    player_free(&gtp->player);
    text_free(&line);
    text_free(&reply);
    free(gtp);
    return STATUS_OK;
}

ExitStatus tool_perft(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    (void)error;
    output_printf("perft %d: %" PRIu64 "\n", flags->perft,
                  engine_perft(BOARD_START, setup_rule(launch->setup), flags->perft));
    return STATUS_OK;
}

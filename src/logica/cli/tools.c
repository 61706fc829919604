#include "tools.h"

#include "base/progress.h"
#include "base/rng.h"
#include "logica/engine/gtp.h"
#include "logica/play/machine.h"
#include "logica/rules/notation.h"
#include "logica/study/library.h"
#include "logica/study/review_words.h"
#include "term/say.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MILLION = 1000000 };

/* False for a game that it cannot use, with the reason. */
typedef bool UseGame(const Record *record, void *context, Error *error);

/* Returns whether every game was used. */
static bool use_games(RecordReader *reader, const char *path, UseGame *use, void *context) {
    Record *record = record_create();
    bool all_used = true;
    Error cause;
    for (RecordResult result;
         output_failure() == 0 && (result = records_next(reader, record, &cause)) != RECORD_END;) {
        if (result == RECORD_GOOD) {
            if (use(record, context, &cause)) {
                continue;
            }
            fail(&cause, _("game %lld: %s"), (long long)record->number, cause.text);
        }
        all_used = fail(&cause, "%s: %s", path, cause.text);
        complain("%s", cause.text);
    }
    record_destroy(record);
    return all_used;
}

static ExitStatus use_file(const Launch *launch, const char *path, UseGame *use, void *context,
                           Error *error) {
    const LogicaSetup setup = launch_setup(launch);
    Source source;
    if (!source_open(&source, path, error)) {
        return STATUS_FAILED;
    }
    RecordReader *reader = records_open(&source, hints_of(&setup, path));
    const bool all_used = use_games(reader, path, use, context);
    records_close(reader);
    source_close(&source);
    return status_of(all_used);
}

typedef struct {
    int32_t format; /* an ExportFormat, or NOT_GIVEN */
    Text text;
} Replay;

static bool replay_game(const Record *record, void *context, Error *error) {
    Replay *replay = context;
    text_cut(&replay->text, 0);
    if (replay->format == NOT_GIVEN) {
        record_summary(record, &replay->text);
    } else if (!record_export(record, (ExportFormat)replay->format, &replay->text, error)) {
        return false;
    }
    output_add(replay->text.data);
    return true;
}

ExitStatus tool_replay(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    Replay replay = {.format = flags->export};
    const ExitStatus status = use_file(launch, flags->replay, replay_game, &replay, error);
    text_free(&replay.text);
    return status;
}

static void show_solving(const Answer *answer, double done, void *context) {
    progress_show(done, _("position %lld: %+d so far, %llu million nodes"),
                  *(const long long *)context, score_armies(answer->score),
                  (unsigned long long)(answer->nodes / MILLION));
}

static MoveText best_move_text(Board board, const Answer *answer) {
    if (answer->count > 0) {
        return move_text(board, answer->moves[0].move);
    }
    return board_finished(board) ? (MoveText){"end"} : (MoveText){"pass"};
}

/* A game is solved from where it ends. */
static bool solve_game(const Record *record, void *context, Error *error) {
    enum {
        WORTH_FORGETTING = 20
    }; /* with fewer empty squares, clearing the table is most of the work */
    Engine *engine = context;
    const Logica *game = &record->game;
    const Board board = game->count == 0 ? game->start.board : game->now.board;
    long long number = record->number;
    Answer answer;
    (void)error;
    if (number > 1 && squares_count(board_empty(board)) >= WORTH_FORGETTING) {
        engine_forget(engine);
    }
    const int64_t started = clock_micros();
    engine_search(
        engine,
        &(Query){.board = board, .rule = game->rule, .report = show_solving, .context = &number},
        &answer);
    progress_clear();
    output_printf("%lld %s %+d %" PRIu64 " %.2f\n", number, best_move_text(board, &answer).text,
                  answer.score / SCORE_UNIT, answer.nodes,
                  (double)(clock_micros() - started) / MILLION);
    output_flush();
    return true;
}

ExitStatus tool_solve(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    Engine *engine = engine_create(flags->threads, ENGINE_MEMORY_SOLVE);
    const ExitStatus status = use_file(launch, flags->solve, solve_game, engine, error);
    engine_destroy(engine);
    return status;
}

typedef struct {
    Player player;
    Millis time; /* for each game */
    Review review;
} Reviewer;

static void judge_every_move(Reviewer *reviewer, const Logica *game) {
    Engine *engine = player_engine(&reviewer->player, ENGINE_MEMORY_PLAY);
    const Millis deadline = clock_now() + reviewer->time;
    review_begin(&reviewer->review, game);
    while (review_step(&reviewer->review, engine, deadline, NULL)) {
        progress_show(1 - (double)atomic_load(&reviewer->review.first) / game->count, "%s",
                      _("Review"));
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
    describe_review(&reviewer->review, &table);
    say("%s", table.data);
    output_flush();
    text_free(&table);
    return true;
}

ExitStatus tool_review(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    Reviewer *reviewer = allocate(1, sizeof *reviewer);
    reviewer->player = player_for(launch->app);
    reviewer->time = setup->time > 0 ? setup->time : REVIEW_TIME;
    const ExitStatus status = use_file(launch, flags->review, review_game, reviewer, error);
    player_free(&reviewer->player);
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

#include "tools.h"

#include "base/i18n.h"
#include "base/progress.h"
#include "base/rng.h"
#include "logica/engine/gtp.h"
#include "logica/rules/notation.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* False for a game that it cannot use, with the reason. */
typedef bool UseGame(const Record *record, void *context, Error *error);

static ExitStatus for_each_game(const char *path, const LogicaSetup *setup, UseGame *use,
                                void *context) {
    Source source;
    Error error;
    if (!source_open(&source, path, &error)) {
        complain(error.text);
        return STATUS_FAILED;
    }
    ExitStatus status = STATUS_OK;
    Record *record = allocate(1, sizeof *record);
    RecordReader *reader =
        records_open(&source, (RecordHints){setup_rule(setup) == RULE_DIRECTIONAL, setup->strict});
    for (RecordResult result; (result = records_next(reader, record, &error)) != RECORD_END;) {
        if (result == RECORD_GOOD && use(record, context, &error)) {
            continue;
        }
        if (result == RECORD_GOOD) {
            fail(&error, _("game %lld: %s"), (long long)record->number, error.text);
        }
        status = status_of(fail(&error, "%s: %s", path, error.text));
        complain(error.text);
    }
    records_close(reader);
    source_close(&source);
    free(record);
    return status;
}

typedef struct {
    int32_t format;
    Text text;
} Replay;

static bool replay_game(const Record *record, void *context, Error *error) {
    Replay *replay = context;
    text_cut(&replay->text, 0);
    if (replay->format < 0) {
        record_summary(record, &replay->text);
    } else if (!record_export(record, (ExportFormat)replay->format, &replay->text, error)) {
        return false;
    }
    fputs(replay->text.data, stdout);
    return true;
}

ExitStatus tool_replay(const char *path, const LogicaSetup *setup, int32_t format) {
    Replay replay = {.format = format};
    const ExitStatus status = for_each_game(path, setup, replay_game, &replay);
    text_free(&replay.text);
    return status;
}

static void show_solving(const Answer *answer, double done, void *context) {
    progress_show(done, _("position %lld: %+d so far, %llu million nodes"),
                  *(const long long *)context, score_armies(answer->score),
                  (unsigned long long)(answer->nodes / 1000000));
}

/* A game is solved from where it ends. */
static bool solve_game(const Record *record, void *context, Error *error) {
    (void)error;
    enum { WORTH_FORGETTING = 20 };
    const Logica *game = &record->game;
    const Board board = (game->count == 0 ? game->start : game->now).board;
    long long number = record->number;
    Answer answer;
    /* For a small search, clearing the table would be most of the work. */
    if (number > 1 && squares_count(board_empty(board)) >= WORTH_FORGETTING) {
        engine_forget(context);
    }
    const int64_t started = clock_micros();
    engine_search(
        context,
        &(Query){.board = board, .rule = game->rule, .report = show_solving, .context = &number},
        &answer);
    progress_clear();
    const MoveText none = board_finished(board) ? (MoveText){"end"} : (MoveText){"pass"};
    printf("%lld %s %+d %" PRIu64 " %.2f\n", number,
           (answer.count > 0 ? move_text(board, answer.moves[0].move) : none).text,
           answer.score / SCORE_UNIT, answer.nodes, (double)(clock_micros() - started) / 1e6);
    fflush(stdout);
    return true;
}

ExitStatus tool_solve(const char *path, const LogicaSetup *setup, int32_t threads) {
    Engine *engine = engine_create(threads, ENGINE_MEMORY_SOLVE);
    const ExitStatus status = for_each_game(path, setup, solve_game, engine);
    engine_destroy(engine);
    return status;
}

typedef struct {
    App *app;
    Millis time;
} Reviewer;

static bool review_game(const Record *record, void *context, Error *error) {
    (void)error;
    const Reviewer *reviewer = context;
    say("%s", record->number > 1 ? "\n" : "");
    say(_("Game %lld: %d-%d\n"), (long long)record->number,
        position_count(record->game.now, SIDE_BLACK), position_count(record->game.now, SIDE_WHITE));
    review_print(reviewer->app, record, reviewer->time);
    fflush(stdout);
    return true;
}

ExitStatus tool_review(App *app, const char *path, const LogicaSetup *setup) {
    return for_each_game(path, setup, review_game, &(Reviewer){app, setup->time});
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

ExitStatus tool_gtp(const LogicaSetup *setup, int32_t threads) {
    Gtp *gtp = allocate(1, sizeof *gtp);
    Text line = {0};
    Text reply = {0};
    gtp_start(
        gtp, setup_rule(setup),
        (Skill){setup->level, setup->time,
                (uint32_t)(setup->seed != SEED_UNSET ? (uint64_t)setup->seed : rng_entropy())},
        threads);
    while (!gtp->quit && read_command(&line)) {
        text_cut(&reply, 0);
        gtp_command(gtp, text_string(&line), &reply);
        fputs(text_string(&reply), stdout);
        fflush(stdout);
    }
    player_free(&gtp->player);
    text_free(&line);
    text_free(&reply);
    free(gtp);
    return STATUS_OK;
}

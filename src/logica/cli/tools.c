/* The modes for scripts: --replay, --review, --solve, --analyse and --perft. */
#include "tools.h"

#include "logica/engine/player.h"
#include "logica/engine/review_team.h"
#include "logica/menu/library.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"
#include "logica/screens/machine.h"
#include "logica/view/annotate.h"
#include "logica/view/describe.h"
#include "term/output.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- Reading a file of games ---- */

static void show_warnings(RecordReader *reader, const char *path) {
    Error warning;
    while (records_next_warning(reader, &warning)) {
        fail(&warning, "%s: %s", path, warning.text);
        print_error("%s", warning.text);
    }
}

/* Returns whether every game was handled. */
static bool handle_games(RecordReader *reader, const char *path, GameHandler *handle,
                         void *context) {
    Record *record = record_create();
    bool all_handled = true;
    Error cause;
    for (RecordStatus result;
         output_failure() == 0 && (result = records_next(reader, record, &cause)) != RECORD_END;) {
        show_warnings(reader, path);
        if (result == RECORD_GOOD) {
            if (handle(record, context, &cause)) {
                continue;
            }
            fail(&cause, _("game %lld: %s"), (long long)record->number, cause.text);
        }
        all_handled = fail(&cause, "%s: %s", path, cause.text);
        print_error("%s", cause.text);
    }
    show_warnings(reader, path);
    record_destroy(record);
    return all_handled;
}

ExitStatus for_each_game(const Launch *launch, const char *path, GameHandler *handle, void *context,
                         Error *error) {
    const LogicaSetup setup = launch_setup(launch);
    Source source;
    if (!source_open(&source, path, error)) {
        return STATUS_FAILED;
    }
    RecordReader *reader = records_open(&source, record_hints_for(&setup, path));
    const bool all_handled = handle_games(reader, path, handle, context);
    records_close(reader);
    source_close(&source);
    return status_of(all_handled);
}

/* ---- Replaying and reviewing games ---- */

typedef struct {
    int32_t format; /* an ExportFormat, or NOT_GIVEN */
    Text text;
    Omissions omissions;
} ReplayTool;

static bool replay_game(const Record *record, void *context, Error *error) {
    ReplayTool *replay = context;
    text_truncate(&replay->text, 0);
    if (replay->format == NOT_GIVEN) {
        record_summary(record, &replay->text);
    } else if (!record_export(record, (ExportFormat)replay->format, &replay->text,
                              &replay->omissions, error)) {
        return false;
    }
    output_add(replay->text.data);
    return true;
}

/* Says on standard error what the export left out, and frees the tool's text. */
static void finish_replay(ReplayTool *replay, const char *path) {
    text_truncate(&replay->text, 0);
    omissions_describe(&replay->omissions, &replay->text);
    if (replay->text.length > 0) {
        print_error("%s: %s", path, replay->text.data);
    }
    text_free(&replay->text);
}

ExitStatus tool_replay(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    ReplayTool replay = {.format = flags->export};
    const ExitStatus status = for_each_game(launch, flags->replay, replay_game, &replay, error);
    finish_replay(&replay, flags->replay);
    return status;
}

typedef struct {
    const App *app;
    Millis time;
    Review review;
    ReplayTool export;
} ReviewTool;

static void show_reviewing(int32_t percent, void *context) {
    (void)context;
    progress_show(percent / 100.0, "%s", _("Review"));
}

static void review_every_move(ReviewTool *tool, const LogicaGame *game) {
    review_begin(&tool->review, game);
    review_finish(&tool->review, team_reviewer_for(tool->app, tool->time), NULL, show_reviewing,
                  NULL);
    progress_clear();
}

static bool review_game(const Record *record, void *context, Error *error) {
    ReviewTool *tool = context;
    const Position end = record->game.now;
    Text table = {0};
    (void)error;
    if (record->number > 1) {
        say("\n");
    }
    say(_("Game %lld: %d-%d\n"), (long long)record->number, position_count(end, SIDE_BLACK),
        position_count(end, SIDE_WHITE));
    review_every_move(tool, &record->game);
    describe_review(&tool->review, !app_uses_screen_reader(tool->app), &table);
    say("%s", table.data);
    text_truncate(&table, 0);
    if (record->game.ending != ENDING_NONE) {
        describe_outcome(&record->game, &table);
    }
    say_line(&table);
    output_flush();
    text_free(&table);
    return true;
}

static bool export_reviewed_game(const Record *record, void *context, Error *error) {
    ReviewTool *tool = context;
    review_every_move(tool, &record->game);
    Record *reviewed = record_with_review(record, &tool->review);
    const bool is_exported = replay_game(reviewed, &tool->export, error);
    output_flush();
    record_destroy(reviewed);
    return is_exported;
}

ExitStatus tool_review(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    ReviewTool *tool = allocate(1, sizeof *tool);
    tool->app = launch->app;
    tool->time = setup->time;
    tool->export.format = flags->export;
    GameHandler *handle = flags->export != NOT_GIVEN ? export_reviewed_game : review_game;
    const ExitStatus status = for_each_game(launch, flags->review, handle, tool, error);
    finish_replay(&tool->export, flags->review);
    review_free(&tool->review);
    free(tool);
    return status;
}

/* ---- Solving or analysing each game's last position ---- */

enum {
    MILLION = 1000000,
    MIN_EMPTIES_TO_CLEAR = 20, /* with fewer, clearing the table would be most of the work */
    ANALYSIS_TIME = 1000,
    /* Beyond either of these, an analysis needs a larger transposition table than a game does. */
    LONG_TIME = 2000,
    MANY_NODES = 30 * MILLION
};

static void show_search_progress(const SearchResult *values, double done, void *context) {
    progress_show(done, _("position %lld: %+d so far, %llu million nodes"),
                  *(const long long *)context, score_discs(values->score),
                  (unsigned long long)(values->nodes / MILLION));
}

static MoveText best_move_text(Board board, const SearchResult *values) {
    if (values->count > 0) {
        return move_text(board, values->moves[0].move);
    }
    return board_finished(board) ? (MoveText){"end"} : (MoveText){"pass"};
}

static Board last_board(const LogicaGame *game) {
    return game->count == 0 ? game->start.board : game->now.board;
}

static bool solve_game(const Record *record, void *context, Error *error) {
    Engine *engine = context;
    const LogicaGame *game = &record->game;
    const Board board = last_board(game);
    long long number = record->number;
    SearchResult values;
    (void)error;
    if (number > 1 && squares_count(board_empty(board)) >= MIN_EMPTIES_TO_CLEAR) {
        engine_clear(engine);
    }
    const int64_t started = clock_micros();
    engine_search(
        engine,
        &(SearchQuery){
            .board = board, .rule = game->rule, .report = show_search_progress, .context = &number},
        &values);
    progress_clear();
    output_printf("%lld %s %+d %" PRIu64 " %.2f\n", number, best_move_text(board, &values).text,
                  values.score / SCORE_UNIT, values.nodes,
                  (double)(clock_micros() - started) / MILLION);
    output_flush();
    return true;
}

ExitStatus tool_solve(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    Engine *engine = engine_create(flags->threads, ENGINE_MEMORY_SOLVE);
    const ExitStatus status = for_each_game(launch, flags->solve, solve_game, engine, error);
    engine_destroy(engine);
    return status;
}

typedef struct {
    Engine *engine;
    SearchQuery query; /* everything but the position */
    Variation lines[MAX_MOVES];
} AnalyseTool;

static void add_value(const SearchResult *values, int32_t row, Text *out) {
    const int32_t score = row == 0 ? values->score : values->moves[row].score;
    const bool is_exact = values->exact || (values->count > 0 && values->moves[row].exact);
    text_printf(out, " %s %s", score_text(score, is_exact).text, is_exact ? "exact" : "estimate");
}

static void add_line(Board board, const Variation *line, Text *out) {
    text_char(out, ' ');
    for (int32_t i = 0; i < line->length; i++) {
        const Move move = line->moves[i];
        text_add(out, move.square == SQUARE_PASS ? "--" : move_text(board, move).text);
        board = board_play(board, move);
    }
}

/* A pass, or the end of the game, gets one row as if it were the only move. */
static void print_analysis(const SearchQuery *query, long long number, const SearchResult *values) {
    const int32_t rows = clamp32(values->count, 1, query->multi_pv);
    Text text = {0};
    for (int32_t i = 0; i < rows; i++) {
        const MoveText move = i == 0 ? best_move_text(query->board, values)
                                     : move_text(query->board, values->moves[i].move);
        text_printf(&text, "%lld %s", number, move.text);
        add_value(values, i, &text);
        if (!board_finished(query->board)) {
            add_line(query->board, &query->lines[i], &text);
        }
        text_char(&text, '\n');
    }
    output_add(text.data);
    output_flush();
    text_free(&text);
}

static bool analyse_game(const Record *record, void *context, Error *error) {
    AnalyseTool *tool = context;
    SearchQuery query = tool->query;
    long long number = record->number;
    SearchResult values;
    (void)error;
    query.board = last_board(&record->game);
    query.rule = record->game.rule;
    query.context = &number;
    if (board_legal(query.board) == 0) {
        query.multi_pv = 1; /* a pass has one row, so only the best reply needs a score */
    }
    engine_clear(tool->engine);
    engine_search(tool->engine, &query, &values);
    progress_clear();
    print_analysis(&query, number, &values);
    return true;
}

ExitStatus tool_analyse(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    AnalyseTool *tool = allocate(1, sizeof *tool);
    const bool is_long = setup->time > LONG_TIME || (setup->time == 0 && flags->nodes > MANY_NODES);
    tool->engine =
        engine_create(flags->threads, is_long ? ENGINE_MEMORY_SOLVE : ENGINE_MEMORY_PLAY);
    const uint64_t threads = (uint64_t)max32(flags->threads, 1);
    tool->query =
        (SearchQuery){.nodes = ((uint64_t)flags->nodes + threads - 1) / threads,
                      .time = setup->time == 0 && flags->nodes == 0 ? ANALYSIS_TIME : setup->time,
                      .multi_pv = max32(flags->lines, 1),
                      .lines = tool->lines,
                      .report = show_search_progress};
    const ExitStatus status = for_each_game(launch, flags->analyse, analyse_game, tool, error);
    engine_destroy(tool->engine);
    free(tool);
    return status;
}

/* ---- Counting move sequences ---- */

ExitStatus tool_perft(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    (void)error;
    output_printf("perft %d: %" PRIu64 "\n", flags->perft,
                  engine_perft(BOARD_START, setup_rule(launch->setup), flags->perft));
    return STATUS_OK;
}

/* The tools that search the last position of each game in a file. */
#include "tools.h"

#include "base/progress.h"
#include "each_game.h"
#include "logica/engine/player.h"
#include "logica/rules/notation.h"
#include "term/say.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MILLION = 1000000,
    WORTH_FORGETTING = 20, /* with fewer empty squares, clearing the table is most of the work */
    ANALYSIS_TIME = 1000,
    /* Beyond either, an analysis outgrows the table for play. */
    LONG_TIME = 2000,
    MANY_NODES = 30 * MILLION
};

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

static Board last_board(const Logica *game) {
    return game->count == 0 ? game->start.board : game->now.board;
}

static bool solve_game(const Record *record, void *context, Error *error) {
    Engine *engine = context;
    const Logica *game = &record->game;
    const Board board = last_board(game);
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
    Engine *engine;
    Query query; /* but for the position */
    Variation lines[MAX_MOVES];
} Valuer;

static void add_exact(int32_t armies, Text *out) {
    text_printf(out, " %+d exact", armies);
}

/* In whole tenths, since a locale could give a float a comma. */
static void add_estimate(int32_t score, Text *out) {
    const int32_t tenths = (abs(score) * 10 + SCORE_UNIT / 2) / SCORE_UNIT;
    text_printf(out, " %c%d.%d estimate", score < 0 ? '-' : '+', tenths / 10, tenths % 10);
}

static void add_value(const Answer *answer, int32_t row, Text *out) {
    const int32_t score = row == 0 ? answer->score : answer->moves[row].score;
    if (answer->exact || (answer->count > 0 && answer->moves[row].exact)) {
        add_exact(score / SCORE_UNIT, out);
    } else {
        add_estimate(score, out);
    }
}

static void add_line(Board board, const Variation *line, Text *out) {
    text_char(out, ' ');
    for (int32_t i = 0; i < line->length; i++) {
        const Move move = line->moves[i];
        text_add(out, move.square == SQUARE_PASS ? "--" : move_text(board, move).text);
        board = board_play(board, move);
    }
}

/* A pass, or the end of the game, has a row as if it were the one move. */
static void print_analysis(const Query *query, long long number, const Answer *answer) {
    const int32_t rows = clamp32(answer->count, 1, query->best);
    Text text = {0};
    for (int32_t i = 0; i < rows; i++) {
        const MoveText move = i == 0 ? best_move_text(query->board, answer)
                                     : move_text(query->board, answer->moves[i].move);
        text_printf(&text, "%lld %s", number, move.text);
        add_value(answer, i, &text);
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
    Valuer *valuer = context;
    Query query = valuer->query;
    long long number = record->number;
    Answer answer;
    (void)error;
    query.board = last_board(&record->game);
    query.rule = record->game.rule;
    query.context = &number;
    if (board_legal(query.board) == 0) {
        query.best = 1; /* a pass has one row, so only the best reply needs a score */
    }
    engine_forget(valuer->engine);
    engine_search(valuer->engine, &query, &answer);
    progress_clear();
    print_analysis(&query, number, &answer);
    return true;
}

ExitStatus tool_analyse(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    Valuer *valuer = allocate(1, sizeof *valuer);
    const bool is_long = setup->time > LONG_TIME || (setup->time == 0 && flags->nodes > MANY_NODES);
    valuer->engine =
        engine_create(flags->threads, is_long ? ENGINE_MEMORY_SOLVE : ENGINE_MEMORY_PLAY);
    const uint64_t threads = (uint64_t)flags->threads;
    valuer->query =
        (Query){.nodes = ((uint64_t)flags->nodes + threads - 1) / threads,
                .time = setup->time == 0 && flags->nodes == 0 ? ANALYSIS_TIME : setup->time,
                .best = max32(flags->lines, 1),
                .lines = valuer->lines,
                .report = show_solving};
    const ExitStatus status = use_file(launch, flags->analyse, analyse_game, valuer, error);
    engine_destroy(valuer->engine);
    free(valuer);
    return status;
}

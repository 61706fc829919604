/* balanced standard|directional
 *
 * Prints a list of balanced openings: random lines of OPENING_PLIES moves, after which the engine
 * gives neither side more than two discs. No two reach the same position, even mirrored. The same
 * engine prints the same list on any machine. */
#include "base/rng.h"
#include "logica/engine/engine.h"
#include "logica/game/game_type.h"
#include "logica/rules/board.h"
#include "logica/rules/notation.h"
#include "term/output.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPENING_COUNT = 1000, SEED = 1 };

/* Ever deeper searches, each of which rejects the openings that the next is unlikely to find
 * balanced. */
static const struct {
    int32_t depth;
    int32_t max_lead;
} filters[] = {{4, 5 * SCORE_UNIT}, {9, 3 * SCORE_UNIT}, {14, 2 * SCORE_UNIT}};

static bool play_at_random(LogicaGame *game, Rule rule, Rng *rng) {
    logica_begin(game, POSITION_START, rule, false);
    while (game->count < OPENING_PLIES && game->ending == ENDING_NONE) {
        Move moves[MAX_MOVES];
        logica_play(game, moves[rng_below(rng, board_moves(game->now.board, rule, moves))]);
    }
    return game->ending == ENDING_NONE && game->now.side == SIDE_BLACK;
}

static bool is_balanced(Engine *engine, const LogicaGame *game) {
    engine_clear(engine);
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        SearchResult result;
        engine_search(
            engine,
            &(SearchQuery){.board = game->now.board, .rule = game->rule, .depth = filters[i].depth},
            &result);
        if (abs(result.score) > filters[i].max_lead) {
            return false;
        }
    }
    return true;
}

static bool is_among(Board board, const Board *boards, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (board_equal(boards[i], board)) {
            return true;
        }
    }
    return false;
}

static void print_line(const LogicaGame *game) {
    putchar('"');
    for (int32_t ply = 0; ply < game->count; ply++) {
        fputs(ply_text(&game->plies[ply]).text, stdout);
    }
    puts("\",");
}

int main(int argc, char **argv) {
    static const char *const rules[] = {"standard", "directional", NULL};
    static Board found[OPENING_COUNT];
    static LogicaGame game;
    const int32_t rule = argc == 2 ? word_index(rules, argv[1]) : -1;
    if (rule < 0) {
        fputs("usage: balanced standard|directional\n", stderr);
        return STATUS_USAGE;
    }
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = rng_stream(SEED, 0);
    puts("/* Made by `make openings`. */");
    for (int32_t count = 0; count < OPENING_COUNT;) {
        if (play_at_random(&game, (Rule)rule, &rng) &&
            !is_among(board_canonical(game.now.board), found, count) &&
            is_balanced(engine, &game)) {
            found[count++] = board_canonical(game.now.board);
            print_line(&game);
            progress_show((double)count / OPENING_COUNT, "%s", rules[rule]);
        }
    }
    progress_clear();
    engine_destroy(engine);
    return status_of(fflush(stdout) == 0);
}

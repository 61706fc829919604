/* The engine's speed, and a node count that changes only when the search or the weights do. */
#include "bench.h"

#include "logica/engine/engine.h"

#include <inttypes.h>

enum { POSITIONS = 12 };

void bench_engine(void) {
    static LogicaGame game;
    Engine *engine = engine_create(1, ENGINE_MEMORY_PLAY);
    Rng rng = {1};
    uint64_t total = 0;
    for (int32_t part = 0; part < 2 * RULE_COUNT; part++) {
        const Rule rule = (Rule)(part / 2);
        const bool solving = part % 2 == 1;
        const int64_t started = clock_micros();
        uint64_t nodes = 0;
        for (int32_t i = 0; i < POSITIONS; i++) {
            SearchResult result;
            bench_random_game(&game, rule, &rng,
                              solving ? (rule == RULE_STANDARD ? 20 : 14) : 50 - 2 * i);
            engine_clear(engine);
            engine_search(
                engine,
                &(SearchQuery){.board = game.now.board, .rule = rule, .depth = solving ? 0 : 14},
                &result);
            nodes += result.nodes;
        }
        printf("%-12s%-9s%5.1f million nodes a second (%s)\n",
               rule == RULE_STANDARD ? "standard" : "directional", solving ? "endgame" : "midgame",
               (double)nodes / seconds_since(started) / 1e6, engine_instruction_set());
        total += nodes;
    }
    engine_destroy(engine);
    const int64_t started = clock_micros();
    const uint64_t leaves = engine_perft(BOARD_START, RULE_STANDARD, 12);
    printf("perft 12: %" PRIu64
           " in %.2f s\nnodes, which change only when the search or the weights do: %" PRIu64 "\n",
           leaves, seconds_since(started), total);
}

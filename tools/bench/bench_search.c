/* The engine, the solver of +-, and the record reader. */
#include "bench.h"

#include "logica/engine/engine.h"
#include "logica/records/records.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/solver.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { SEEDS = 20, POSITIONS = 12 };

static double seconds_since(int64_t started) {
    return (double)(clock_micros() - started) / 1e6;
}

static void play_at_random(Logica *game, Rule rule, Rng *rng, int32_t empties) {
    logica_begin(game, POSITION_START, rule, false);
    while (game->ending == ENDING_NONE && squares_count(board_empty(game->now.board)) > empties) {
        Move moves[MAX_MOVES];
        logica_play(game, moves[rng_below(rng, board_moves(game->now.board, rule, moves))]);
    }
}

void bench_engine(void) {
    static Logica game;
    Engine *engine = engine_create(1, ENGINE_MEMORY_PLAY);
    Rng rng = {1};
    uint64_t total = 0;
    for (int32_t part = 0; part < 2 * RULE_COUNT; part++) {
        const Rule rule = (Rule)(part / 2);
        const bool solving = part % 2 == 1;
        const int64_t started = clock_micros();
        uint64_t nodes = 0;
        for (int32_t i = 0; i < POSITIONS; i++) {
            Answer answer;
            play_at_random(&game, rule, &rng,
                           solving ? (rule == RULE_STANDARD ? 20 : 14) : 50 - 2 * i);
            engine_forget(engine);
            engine_search(
                engine, &(Query){.board = game.now.board, .rule = rule, .depth = solving ? 0 : 14},
                &answer);
            nodes += answer.nodes;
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

static void deal(PlusMinus *game, const char *options, int32_t seed) {
    char line[64];
    PlusSetup setup = plus_defaults;
    string_copy(line, sizeof line, options);
    options_parse_line(plusminus_type.options, &setup, line, NULL);
    setup.seed = seed;
    plus_deal(game, &setup);
}

void bench_plus(void) {
    static const char *const solved[] = {"-t8 -a -.", "-t10 -a -p -.", "-t17 -m49 -a -."};
    static const char *const others[] = {"-t17 -a --solvable", "-t64 -m998 -a --solvable",
                                         "-t8 -a -.",          "-t20 -r",
                                         "-t64 -o -r",         "-t7"};
    static PlusMinus game;
    for (size_t i = 0; i < COUNT_OF(solved); i++) {
        const int64_t started = clock_micros();
        double percent = 0;
        int32_t proven = 0;
        for (int32_t seed = 1; seed <= SEEDS; seed++) {
            Solution solution;
            deal(&game, solved[i], seed);
            plus_solve(&game, (SolveLimits){.time = 2000}, &solution);
            percent += 100.0 * solution.score / game.target / SEEDS;
            proven += solution.proven;
            text_free(&solution.keys);
        }
        printf("%-26s %.3f%%, %d of %d proven, %.2f s\n", solved[i], percent, proven, SEEDS,
               seconds_since(started) / SEEDS);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        int64_t dealing[SEEDS];
        int64_t hinting[SEEDS];
        for (int32_t seed = 0; seed < SEEDS; seed++) {
            const int64_t started = clock_micros();
            deal(&game, others[i], seed + 1);
            dealing[seed] = clock_micros() - started;
            plus_hint(&game);
            hinting[seed] = clock_micros() - started - dealing[seed];
        }
        median(hinting, SEEDS);
        printf("%-26s dealt in %.1f ms; slowest first hint %.0f ms\n", others[i],
               median(dealing, SEEDS) / 1000, (double)hinting[SEEDS - 1] / 1000);
    }
}

/* A WTHOR file of random games, a thousand different ones over and over. */
static void write_wthor(const char *path, uint32_t count) {
    enum { DIFFERENT = 1000, GAME_SIZE = 68 };
    static uint8_t games[DIFFERENT][GAME_SIZE];
    static Logica game;
    const uint8_t header[16] = {
        20, 26, 1, 1, (uint8_t)count, (uint8_t)(count >> 8), (uint8_t)(count >> 16), [12] = 8};
    Rng rng = {1};
    for (size_t i = 0; i < DIFFERENT; i++) {
        play_at_random(&game, RULE_STANDARD, &rng, 0);
        for (int32_t ply = 0; ply < game.count; ply++) {
            games[i][8 + ply] = (uint8_t)(game.plies[ply].move.square / 8 * 10 +
                                          game.plies[ply].move.square % 8 + 11);
        }
    }
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        exit(STATUS_FAILED);
    }
    fwrite(header, 1, sizeof header, file);
    for (uint32_t i = 0; i < count; i += DIFFERENT) {
        fwrite(games, 1, sizeof games, file);
    }
    fclose(file);
}

/* Seconds. The command must end with that status. */
static double time_command(const char *command, int status) {
    const int64_t started = clock_micros();
    const int result = system(command); /* NOLINT(cert-env33-c): a fixed command */
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status) {
        printf("failed: %s\n", command);
    }
    return seconds_since(started);
}

static void bench_text_with_no_game(const char *name, const char *line) {
    enum { MEGABYTES = 20 };
    FILE *file = fopen("text", "w");
    if (file == NULL) {
        exit(STATUS_FAILED);
    }
    for (size_t size = 0; size < (size_t)MEGABYTES * 1000000; size += strlen(line)) {
        fputs(line, file);
    }
    fclose(file);
    printf("no game, %s: %.0f MB a second\n", name,
           MEGABYTES / time_command("logica-chinesa --replay text 2>/dev/null", STATUS_FAILED));
}

void bench_records(void) {
    write_wthor("games.wtb", 1000000);
    printf("1,000,000 WTHOR games: %.2f s\n",
           time_command("logica-chinesa --replay games.wtb >/dev/null", STATUS_OK));
    write_wthor("games.wtb", 100000);
    time_command("logica-chinesa --replay games.wtb --export pgn >games.pgn", STATUS_OK);
    printf("100,000 PGN games: %.2f s\n",
           time_command("logica-chinesa --replay games.pgn >/dev/null", STATUS_OK));
    bench_text_with_no_game("prose",
                            "The club meets on Fridays, and plays until late (with tea).\n");
    bench_text_with_no_game("commas", ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,\n");
    bench_text_with_no_game("a letter a line", "a\n");
    bench_text_with_no_game("JSON", "{\"id\": 1, \"name\": \"Ana\"}\n");
    bench_text_with_no_game("bytes that are not UTF-8", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\n");
}

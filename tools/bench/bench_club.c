/* Benchmarks of many programs on one host: a table with watchers, a full kiosk, and its ladder. */
#include "bench.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/rng.h"
#include "club/protocol.h"
#include "logica/rules/notation.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RUNS = 21,
    WATCHERS = 50,
    TABLES = 50,
    VISITORS = 200,
    LADDER_PLAYERS = 10000,
    LADDER_GAMES = 100000
};

#define CLUB "tabuleiro/kiosk"

static void measure_table(size_t watchers) {
    static LogicaGame game;
    Terminal *seats[2] = {bench_start("logica-chinesa --host=bench --clock=30"),
                          bench_start("logica-chinesa --join=bench")};
    Terminal *audience[WATCHERS];
    int64_t times[SQUARE_COUNT];
    Rng rng = {1};
    for (size_t i = 0; i < watchers; i++) {
        audience[i] = bench_start("logica-chinesa --watch=bench");
    }
    if (watchers > 0) {
        kill(audience[0]->pid, SIGSTOP);
    }
    for (logica_begin(&game, POSITION_START, RULE_STANDARD, false); game.ending == ENDING_NONE;) {
        Move moves[MAX_MOVES];
        const Move move = moves[rng_below(&rng, board_moves(game.now.board, RULE_STANDARD, moves))];
        Terminal *mover = seats[game.now.side];
        char text[64];
        bench_cursor_to(mover, move.square);
        for (size_t i = 1; i < watchers; i++) {
            terminal_settle(audience[i], 0);
        }
        snprintf(text, sizeof text, "plays %s", square_text(move.square).text);
        times[game.count] = bench_await(mover, " ", seats[side_other(game.now.side)], text);
        logica_play(&game, move);
    }
    const double typical = median(times, (size_t)game.count);
    printf("%zu watchers: a move reaches the other screen in %.1f ms, at most %.1f\n", watchers,
           typical / 1000, (double)times[game.count - 1] / 1000);
    for (size_t i = 0; i < watchers; i++) {
        terminal_free(audience[i]);
    }
    terminal_free(seats[SIDE_WHITE]);
    terminal_free(seats[SIDE_BLACK]);
    clock_sleep(200);
}

void bench_tables(void) {
    measure_table(0);
    measure_table(WATCHERS);
}

static Terminal *come_in(const char *name, size_t number) {
    char keys[64];
    Terminal *visitor = bench_start("tabuleiro --kiosk");
    snprintf(keys, sizeof keys, "\r%s %zu\r", name, number);
    bench_await(visitor, keys, visitor, "code is");
    return visitor;
}

static void measure_memory(void) {
    static Terminal *visitors[VISITORS];
    int64_t total = 0;
    for (size_t i = 0; i < VISITORS; i++) {
        visitors[i] = come_in("Visitor", i);
        bench_play_level_8(visitors[i]);
    }
    for (size_t i = 0; i < VISITORS; i++) {
        total += bench_proc(visitors[i]->pid, "smaps_rollup", "Pss:");
    }
    printf("%d visitors at level 8, each with a hint: %.0f MB, summed PSS\n", VISITORS,
           (double)total / 1024);
    for (size_t i = 0; i < VISITORS; i++) {
        terminal_free(visitors[i]);
    }
}

static void measure_endings(void) {
    Terminal *hosts[TABLES];
    Terminal *guests[TABLES];
    for (size_t i = 0; i < TABLES; i++) {
        hosts[i] = come_in("Host", i);
        bench_await(hosts[i], ":tables\rn:open it\r", hosts[i], "under Tables");
        guests[i] = come_in("Guest", i);
        bench_await(guests[i], ":tables\r", guests[i], "Enter sit down");
        bench_await(guests[i], "\r", hosts[i], "is here");
        bench_await(hosts[i], ":f5\r", guests[i], "plays f5");
    }
    for (size_t i = 0; i < TABLES; i++) {
        bench_await(guests[i], ":d6\r", hosts[i], "plays d6");
    }
    const int64_t started = clock_micros();
    for (size_t i = 0; i < TABLES; i++) {
        terminal_send(guests[i], ":resign\r");
    }
    for (size_t i = 0; i < TABLES; i++) {
        bench_await(hosts[i], "", hosts[i], "Your rating");
        bench_await(guests[i], "", guests[i], "Your rating");
    }
    printf("%d games end at once: all have their ratings in %.0f ms\n", TABLES,
           (double)(clock_micros() - started) / 1000);
    for (size_t i = 0; i < TABLES; i++) {
        terminal_free(guests[i]);
        terminal_free(hosts[i]);
    }
}

void bench_kiosk(void) {
    measure_memory();
    measure_endings();
}

/* Writes a visitor in the format of release 1.0.0. Returns the number that its ladder uses for
 * them. */
static int64_t enrol(size_t number) {
    char code[VISITOR_CODE_SIZE];
    Path path;
    visitor_generate_code(code);
    mkdir(path_format(&path, CLUB "/%s", code), S_IRWXU);
    FILE *file = bench_create(path_format(&path, CLUB "/%s/visitor", code));
    fprintf(file, "tabuleiro-visitor 1\nPlayer %zu\n", number);
    fclose(file);
    return (int64_t)(string_hash(code) >> 12) + 1;
}

/* Writes a year of games between random pairs to the ladder, with a line in the scores for each
 * player. */
static void write_history(void) {
    enum { DAYS_IN_MONTH = 28, DAYS = 12 * DAYS_IN_MONTH };
    static const char *const results[] = {"1-0", "0-1"};
    static const char *const outcomes[] = {"win\t40\t24", "loss\t24\t40"};
    static int64_t members[LADDER_PLAYERS];
    Rng rng = {1};
    make_folders(CLUB, NULL);
    for (size_t i = 0; i < LADDER_PLAYERS; i++) {
        members[i] = enrol(i);
    }
    FILE *ladder = bench_create(CLUB "/ladder-standard");
    FILE *scores = bench_create(CLUB "/scores");
    fputs("tabuleiro-ladder 1\n", ladder);
    fputs("tabuleiro-scores 1\n", scores);
    for (int32_t game = 0; game < LADDER_GAMES; game++) {
        const int32_t day = game * DAYS / LADDER_GAMES;
        const int32_t first = rng_below(&rng, LADDER_PLAYERS);
        const int32_t pair[2] = {first, (first + 1 + rng_below(&rng, LADDER_PLAYERS - 1)) %
                                            LADDER_PLAYERS};
        const int32_t winner = rng_below(&rng, 2);
        char date[DATE_SIZE];
        snprintf(date, sizeof date, "2025-%02d-%02d", day / DAYS_IN_MONTH % 12 + 1,
                 day % DAYS_IN_MONTH + 1);
        fprintf(ladder, "%s\t%" PRId64 "\t%" PRId64 "\t%s\t%015d-1\n", date, members[pair[0]],
                members[pair[1]], results[winner], game);
        for (int32_t side = 0; side < 2; side++) {
            fprintf(scores,
                    "%s\tlogica-chinesa\tagainst Player %d\t%s\t1\tclean\tPlayer %d\t%015d-%d\n",
                    date, pair[1 - side], outcomes[side == winner ? 0 : 1], pair[side], game, side);
        }
    }
    fclose(scores);
    fclose(ladder);
}

void bench_ladder(void) {
    int64_t entering[RUNS];
    int64_t opening[RUNS];
    unlink("tabuleiro/club.db");
    write_history();
    const int64_t migrating = clock_micros();
    Terminal *first = come_in("First", 0);
    printf("the migration takes %.1f s\n", (double)(clock_micros() - migrating) / 1e6);
    for (size_t i = 0; i < RUNS; i++) {
        const int64_t started = clock_micros();
        Terminal *visitor = come_in("Newcomer", i);
        entering[i] = clock_micros() - started;
        terminal_settle(visitor, QUIET);
        opening[i] = bench_await(visitor, ":ladder\r", visitor, "Player ");
        terminal_free(visitor);
    }
    terminal_free(first);
    printf("%d players and %d games: a newcomer is in after %.0f ms\n", LADDER_PLAYERS,
           LADDER_GAMES, median(entering, RUNS) / 1000);
    const double typical = median(opening, RUNS);
    printf("the ladder opens in %.1f ms, at most %.1f\n", typical / 1000,
           (double)opening[RUNS - 1] / 1000);
}

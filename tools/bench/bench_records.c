/* How fast files of games are read, and files that hold no game are refused. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/* Writes a WTHOR file that repeats a thousand random games. */
static void write_wthor(const char *path, uint32_t count) {
    enum { DIFFERENT = 1000, GAME_SIZE = 68 };
    static uint8_t games[DIFFERENT][GAME_SIZE];
    static LogicaGame game;
    const uint8_t header[16] = {
        20, 26, 1, 1, (uint8_t)count, (uint8_t)(count >> 8), (uint8_t)(count >> 16), [12] = 8};
    Rng rng = {1};
    for (size_t i = 0; i < DIFFERENT; i++) {
        bench_random_game(&game, RULE_STANDARD, &rng, 0);
        for (int32_t ply = 0; ply < game.count; ply++) {
            games[i][8 + ply] = (uint8_t)(game.plies[ply].move.square / 8 * 10 +
                                          game.plies[ply].move.square % 8 + 11);
        }
    }
    FILE *file = bench_create(path);
    fwrite(header, 1, sizeof header, file);
    for (uint32_t i = 0; i < count; i += DIFFERENT) {
        fwrite(games, 1, sizeof games, file);
    }
    fclose(file);
}

/* Returns how many seconds a command takes, and complains unless it exits with `status`. */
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
    FILE *file = bench_create("text");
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

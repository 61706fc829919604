/* Benchmarks of the base. BASE in the environment is the absolute path of a folder of games. */
#include "bench.h"

#include "logica/archive/profile.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LISTED = 500 };

/* The index is in the page cache, so this is what a look-up takes on a host that is not busy. */
static int64_t processor_micros(void) {
    return (int64_t)clock() * 1000000 / CLOCKS_PER_SEC;
}

/* Times the look-up of every position in a few of the base's own games. The filters take turns, so
 * that with several of them each look-up is the first after a change of filter. */
static void time_positions(const Archive *archive, const GameLabel *games, int32_t count,
                           const GameFilter *filters, size_t filter_count) {
    enum { GAMES_WALKED = 10, MOST = GAMES_WALKED * MAX_PLIES };
    static int64_t times[MOST];
    size_t timed = 0;
    Record *record = record_create();
    for (int32_t i = 0; i < min32(count, GAMES_WALKED); i++) {
        archive_read_game(archive, games[i].number, record);
        for (int32_t ply = 0; ply < record->game.count; ply++) {
            PositionStats explored;
            const int64_t started = processor_micros();
            archive_explore(archive, logica_position(&record->game, ply), RULE_STANDARD,
                            &filters[timed % filter_count], &explored);
            times[timed++] = processor_micros() - started;
        }
    }
    printf("  a %sposition %.2f ms, at most %.2f\n", filter_is_on(filters) ? "filtered " : "",
           median(times, timed) / 1000, maximum(times, timed) / 1000);
    record_destroy(record);
}

static void time_profile(const Archive *archive) {
    static Profile profiles[2];
    GameFilter filter = {.skips_programs = true};
    KnownPlayer *players;
    if (archive_players(archive, &filter, &players) > 0) {
        filter = (GameFilter){0};
        string_copy(filter.player, sizeof filter.player, players[0].name);
        const int64_t started = processor_micros();
        archive_profile(archive, &filter, profiles);
        printf("  the page on the busiest person (%d games) %lld ms\n",
               profiles[SIDE_BLACK].results.games + profiles[SIDE_WHITE].results.games,
               (long long)(processor_micros() - started) / 1000);
    }
    free(players);
}

static void time_base(const char *path) {
    static const GameFilter filters[] = {
        {.player = "an", .event = "e"},
        {.player = "kashiwabara takuji", .as = AS_BLACK, .years = {2000, 2025}},
        {.skips_online = true, .skips_programs = true}};
    static GameLabel games[LISTED];
    Error error;
    const int64_t started = processor_micros();
    Archive *archive = archive_open(path, &error);
    if (archive == NULL || !archive_index(archive, (IndexProgress){0}, &error)) {
        printf("%s\n", error.text);
        archive_close(archive);
        return;
    }
    archive_close(archive);
    const int64_t opening = processor_micros();
    archive = archive_open(path, NULL);
    const int64_t searching = processor_micros();
    archive_search(archive, &(GameSearch){.filter.player = "an"}, games, LISTED);
    const int64_t searched = processor_micros();
    const int64_t count = archive_search(archive, &(GameSearch){0}, games, LISTED);
    printf("%lld games: first %.1f s, then %.1f ms; a search by name %.0f ms\n", (long long)count,
           (double)(opening - started) / 1e6, (double)(searching - opening) / 1000,
           (double)(searched - searching) / 1000);
    time_positions(archive, games, (int32_t)min64(count, LISTED), &(GameFilter){0}, 1);
    time_positions(archive, games, (int32_t)min64(count, LISTED), filters, COUNT_OF(filters));
    printf("  at most %lld kB resident\n", (long long)bench_proc(getpid(), "status", "VmHWM:"));
    time_profile(archive);
    archive_close(archive);
}

/* Measures the base, and then one of ten copies of it. Run this part alone, since another may leave
 * the base indexed, and memory in use. */
void bench_base(void) {
    enum { COPIES = 10 };
    const char *path = getenv("BASE");
    if (path == NULL) {
        printf("skipped: BASE names no folder\n");
        return;
    }
    time_base(path);
    mkdir("tenfold", S_IRWXU);
    for (int32_t i = 0; i < COPIES; i++) {
        Text command = {0};
        text_printf(&command, "cp -RL %s tenfold/%d", path, i);
        Terminal *terminal = terminal_start(command.data, 80, 24);
        if (terminal_wait(terminal) != 0) {
            printf("%s failed\n", command.data);
        }
        terminal_free(terminal);
        text_free(&command);
    }
    time_base("tenfold");
}

/* Benchmarks of the study board, the review and the base. BASE in the environment is the absolute
 * path of a folder of games. */
#include "bench.h"

#include "base/files.h"
#include "logica/archive/archive.h"
#include "logica/engine/review_team.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STEPS = 50, LISTED = 500 };

static void play_game(Rule rule, int32_t level, uint32_t seed, LogicaGame *game) {
    Player player = {.threads = 1};
    logica_begin(game, POSITION_START, rule, false);
    while (game->ending == ENDING_NONE) {
        logica_play(game, player_choose(&player, game->now.board, rule,
                                        (Skill){.level = level, .seed = seed}, NULL));
    }
    player_free(&player);
}

static void write_game(const char *path, const LogicaGame *game) {
    Record *record = record_of_game(game);
    Text text = {0};
    record_export(record, EXPORT_PGN, &text, NULL, NULL);
    file_replace(path, text.data, text.length, NULL);
    text_free(&text);
    record_destroy(record);
}

/* Measures the time from a key until the next position shows with its best line and its scores,
 * while the review runs. */
static void time_steps(Terminal *terminal, const char *name) {
    int64_t times[STEPS];
    int64_t bytes[STEPS];
    bench_await(terminal, ":0\r", terminal, "Move 0 of");
    for (int32_t step = 0; step < STEPS; step++) {
        char move[MOVE_TEXT_SIZE];
        const size_t sent = terminal->output.length;
        snprintf(move, sizeof move, "Move %d of", step + 1);
        times[step] = bench_await(terminal, "f", terminal, move) +
                      bench_await(terminal, "", terminal, "Best ");
        bytes[step] = (int64_t)(terminal->output.length - sent);
    }
    printf("%s: values after %.0f ms, at most %.0f; %.0f bytes a step\n", name,
           median(times, STEPS) / 1000, maximum(times, STEPS) / 1000, median(bytes, STEPS));
}

static void count_wakeups(Terminal *terminal) {
    bench_await(terminal, ":50\r", terminal, "exact");
    terminal_await(terminal, "Reviewing", false);
    terminal_settle(terminal, SECOND);
    const int64_t before = bench_wakeups(terminal->pid);
    terminal_settle(terminal, SECOND);
    printf("  once exact: %lld thread, %lld wake-ups a second, at most %lld kB resident\n",
           (long long)bench_proc(terminal->pid, "status", "Threads:"),
           (long long)(bench_wakeups(terminal->pid) - before),
           (long long)bench_proc(terminal->pid, "status", "VmHWM:"));
}

void bench_study(void) {
    static LogicaGame game;
    Text command = {0};
    text_add(&command, "logica-chinesa --load=game.pgn");
    if (getenv("BASE") != NULL) {
        text_printf(&command, " --base=%s", getenv("BASE"));
        Archive *archive = archive_open(getenv("BASE"), NULL);
        if (archive != NULL) {
            archive_index(archive, (IndexProgress){0}, NULL);
        }
        archive_close(archive);
    }
    for (Rule rule = RULE_STANDARD; rule < RULE_COUNT; rule++) {
        play_game(rule, 5, 1, &game);
        write_game("game.pgn", &game);
        const int64_t started = clock_micros();
        Terminal *terminal = terminal_start(command.data, 80, 24);
        bench_await(terminal, "", terminal, "q back");
        printf("open in %.0f ms\n", (double)(clock_micros() - started) / 1000);
        time_steps(terminal, rule == RULE_STANDARD ? "standard" : "directional");
        count_wakeups(terminal);
        terminal_free(terminal);
    }
    text_free(&command);
}

/* Returns the cost of the move played, by a search of about twenty times a review's work. */
static int32_t deep_cost(Engine *engine, Rule rule, const Ply *ply) {
    enum { DEEP_NODES = 16000000 };
    SearchResult result;
    engine_clear(engine);
    engine_search(engine,
                  &(SearchQuery){.board = ply->before.board,
                                 .rule = rule,
                                 .nodes = DEEP_NODES,
                                 .extra_move = &ply->move},
                  &result);
    return result.score - result_find_move(&result, ply->move)->score;
}

void bench_review(void) {
    enum { GAMES = 6, LEVEL = 6 };
    static Review review;
    static LogicaGame game;
    Engine *engine = engine_create(1, ENGINE_MEMORY_SOLVE);
    for (Rule rule = RULE_STANDARD; rule < RULE_COUNT; rule++) {
        int64_t times[GAMES];
        int32_t mistakes = 0;
        int32_t explained = 0;
        int32_t estimated = 0;
        int32_t upheld = 0;
        for (uint32_t seed = 0; seed < GAMES; seed++) {
            play_game(rule, LEVEL, seed, &game);
            review_begin(&review, &game);
            times[seed] = -clock_now();
            review_finish(&review, (MoveReviewer){0}, NULL, NULL, NULL);
            times[seed] += clock_now();
            for (int32_t ply = 0;
                 (ply = review_next_mistake(&review, (MoveFilter){0}, ply)) != NO_PLY; ply++) {
                mistakes++;
                explained += review.verdicts[ply].reason.kind != REASON_NONE;
                if (!verdict_is_exact(&review.verdicts[ply])) {
                    estimated++;
                    upheld += deep_cost(engine, rule, &game.plies[ply]) >= SCORE_UNIT;
                }
            }
        }
        printf("%s: %.1f s a game; %d mistakes, %d with a reason; of %d estimated, %d upheld\n",
               rule == RULE_STANDARD ? "standard" : "directional", median(times, GAMES) / 1000,
               mistakes, explained, estimated, upheld);
    }
    review_free(&review);
    engine_destroy(engine);
}

/* Times the look-up of every position in a few of the base's own games. */
static void time_positions(const Archive *archive, const GameLabel *games, int32_t count) {
    enum { GAMES_WALKED = 10, MOST = GAMES_WALKED * MAX_PLIES };
    static int64_t times[MOST];
    size_t timed = 0;
    Record *record = record_create();
    for (int32_t i = 0; i < min32(count, GAMES_WALKED); i++) {
        archive_read_game(archive, games[i].number, record);
        for (int32_t ply = 0; ply < record->game.count; ply++) {
            PositionStats explored;
            const int64_t started = clock_micros();
            archive_explore(archive, logica_position(&record->game, ply), RULE_STANDARD, &explored);
            times[timed++] = clock_micros() - started;
        }
    }
    printf("  a position %.2f ms, at most %.2f\n", median(times, timed) / 1000,
           maximum(times, timed) / 1000);
    record_destroy(record);
}

static void time_base(const char *path) {
    static GameLabel games[LISTED];
    Error error;
    const Millis started = clock_now();
    Archive *archive = archive_open(path, &error);
    if (archive == NULL || !archive_index(archive, (IndexProgress){0}, &error)) {
        printf("%s\n", error.text);
        archive_close(archive);
        return;
    }
    archive_close(archive);
    const Millis indexed = clock_now();
    const int64_t opening = clock_micros();
    archive = archive_open(path, NULL);
    const int64_t searching = clock_micros();
    archive_search(archive, &(GameSearch){.player = "an"}, games, LISTED);
    const int64_t searched = clock_micros();
    const int64_t count = archive_search(archive, &(GameSearch){0}, games, LISTED);
    printf("%lld games: first %.1f s, then %.1f ms; a search by name %.0f ms\n", (long long)count,
           (double)(indexed - started) / 1000, (double)(searching - opening) / 1000,
           (double)(searched - searching) / 1000);
    time_positions(archive, games, (int32_t)min64(count, LISTED));
    printf("  at most %lld kB resident\n", (long long)bench_proc(getpid(), "status", "VmHWM:"));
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

/* Benchmarks of the study board and the review. BASE in the environment is the absolute
 * path of a folder of games. */
#include "bench.h"

#include "base/files.h"
#include "logica/archive/archive.h"
#include "logica/engine/review_team.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <stdlib.h>

enum { STEPS = 50 };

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

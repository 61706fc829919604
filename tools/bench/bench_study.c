/* Benchmarks of the study board and the review. In the environment, BASE is the absolute path of a
 * folder of games, and TOURNAMENT that of a file of games to check the reasons on. */
#include "bench.h"
#include "bench_reasons.h"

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

static void check_mistakes(Engine *engine) {
    enum { GAMES = 6, LEVEL = 6 };
    static Review review;
    static LogicaGame game;
    for (Rule rule = RULE_STANDARD; rule < RULE_COUNT; rule++) {
        int64_t times[GAMES];
        int32_t mistakes = 0;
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
                if (!verdict_is_exact(&review.verdicts[ply])) {
                    estimated++;
                    upheld += deep_cost(engine, rule, &game.plies[ply]) >= SCORE_UNIT;
                }
            }
        }
        printf("%s: %.1f s a game; %d mistakes; of %d estimated, %d upheld\n",
               rule == RULE_STANDARD ? "standard" : "directional", median(times, GAMES) / 1000,
               mistakes, estimated, upheld);
    }
    review_free(&review);
}

static void check_reasons(ReasonCheck *check, const LogicaGame *game, Engine *engine) {
    static Review review;
    review_begin(&review, game);
    review_finish(&review, (MoveReviewer){0}, NULL, NULL, NULL);
    reason_check_add(check, &review, engine);
    review_free(&review);
}

/* The reasons' limits were chosen on other games: the second of the file, and every 16th after it.
 */
static void check_tournament_reasons(const char *path, Engine *engine) {
    enum { INTERVAL = 20 };
    Source source;
    Error error;
    if (!source_open(&source, path, &error)) {
        printf("%s\n", error.text);
        return;
    }
    RecordReader *reader = records_open(&source, (RecordHints){0});
    Record *record = record_create();
    ReasonCheck check = {0};
    int32_t games = 0;
    for (RecordStatus status; (status = records_next(reader, record, &error)) != RECORD_END;) {
        if (status != RECORD_GOOD) {
            printf("%s\n", error.text);
        } else if (record->number % INTERVAL == 1) {
            check_reasons(&check, &record->game, engine);
            games++;
        }
    }
    printf("reasons in %d tournament games:\n", games);
    reason_check_print(&check);
    record_destroy(record);
    records_close(reader);
    source_close(&source);
}

/* No tournament plays the directional game. */
static void check_directional_reasons(Engine *engine) {
    enum { GAMES = 50, LEVEL = 6 };
    static LogicaGame game;
    ReasonCheck check = {0};
    for (uint32_t seed = 0; seed < GAMES; seed++) {
        play_game(RULE_DIRECTIONAL, LEVEL, seed, &game);
        check_reasons(&check, &game, engine);
    }
    printf("reasons in %d directional games:\n", GAMES);
    reason_check_print(&check);
}

void bench_review(void) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SOLVE);
    check_mistakes(engine);
    engine_destroy(engine);
    engine = engine_create(1, ENGINE_MEMORY_PLAY); /* it is cleared for each of many searches */
    if (getenv("TOURNAMENT") != NULL) {
        check_tournament_reasons(getenv("TOURNAMENT"), engine);
    } else {
        printf("skipped: TOURNAMENT names no file of games\n");
    }
    check_directional_reasons(engine);
    engine_destroy(engine);
}

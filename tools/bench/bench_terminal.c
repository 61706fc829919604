/* Benchmarks of the real program in pseudo-terminals: the delays and the traffic that a player
 * would notice. */
#include "bench.h"

#include "../../tests/support/display.h"
#include "base/files.h"
#include "base/rng.h"
#include "game/store.h"
#include "logica/rules/notation.h"
#include "term/rect.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STARTS = 101, RUNS = 21 };

#define TWO_PEOPLE "logica-chinesa -0 --black=human --white=human --clock=0 "
#define VERSUS "logica-chinesa -0 --black=human --white=machine "

static void measure_start(const char *command) {
    int64_t times[STARTS];
    Terminal *terminal = NULL;
    for (size_t i = 0; i < STARTS; i++) {
        if (terminal != NULL) {
            terminal_free(terminal);
        }
        const int64_t started = clock_micros();
        terminal = bench_start(command);
        times[i] = clock_micros() - started;
    }
    terminal_settle(terminal, QUIET);
    const int64_t before = bench_wakeups(terminal->pid);
    clock_sleep(1000);
    printf("%-50s first frame %.1f ms, %d wake-ups in a second, %.1f MB resident\n", command,
           median(times, STARTS) / 1000, (int32_t)(bench_wakeups(terminal->pid) - before),
           (double)bench_proc(terminal->pid, "status", "VmHWM:") / 1024);
    terminal_free(terminal);
}

static void measure_steps(const char *command, const char *keys) {
    int64_t bytes[64];
    Terminal *terminal = bench_start(command);
    const size_t count = strlen(keys);
    terminal_settle(terminal, QUIET);
    for (size_t i = 0; i < count; i++) {
        const size_t before = terminal->output.length;
        terminal_send(terminal, (char[]){keys[i], '\0'});
        terminal_settle(terminal, QUIET);
        bytes[i] = (int64_t)(terminal->output.length - before);
    }
    const double typical = median(bytes, count);
    printf("%-50s a key sends %.0f bytes, at most %d\n", command, typical,
           (int32_t)bytes[count - 1]);
    terminal_free(terminal);
}

/* Plays random legal squares until the game ends, and stores the bytes sent for each move. Returns
 * the number of moves. */
static size_t play_at_random(const char *command, Rng *rng, int64_t *bytes) {
    enum { ANIMATION_QUIET = 100 };
    const int quiet = strstr(command, "--no-animation") != NULL ? QUIET : ANIMATION_QUIET;
    size_t count = 0;
    Terminal *terminal = bench_start(command);
    terminal_settle(terminal, QUIET);
    for (Squares legal; (legal = terminal_legal_squares(terminal)) != 0; count++) {
        for (int32_t skipped = rng_below(rng, squares_count(legal)); skipped > 0; skipped--) {
            legal &= legal - 1;
        }
        bench_cursor_to(terminal, squares_first(legal));
        const size_t before = terminal->output.length;
        terminal_send(terminal, " ");
        terminal_settle(terminal, quiet);
        bytes[count] = (int64_t)(terminal->output.length - before);
    }
    terminal_free(terminal);
    return count;
}

/* The machine's reply is counted with the move that it answers. */
static void measure_moves(const char *command) {
    enum { GAMES = 5 };
    int64_t bytes[GAMES * SQUARE_COUNT];
    size_t count = 0;
    Rng rng = {1};
    for (size_t game = 0; game < GAMES; game++) {
        count += play_at_random(command, &rng, bytes + count);
    }
    const double typical = median(bytes, count);
    printf("%-50s a move sends %.0f bytes, at most %d\n", command, typical,
           (int32_t)bytes[count - 1]);
}

static void measure_reply(const char *command) {
    int64_t times[RUNS];
    int64_t resident = 0;
    for (size_t i = 0; i < RUNS; i++) {
        Terminal *terminal = bench_start(command);
        bench_cursor_to(terminal, square_at(3, 2));
        times[i] = bench_await(terminal, " ", terminal, "White plays");
        resident = bench_proc(terminal->pid, "status", "VmHWM:");
        terminal_free(terminal);
    }
    printf("%-50s first reply %.1f ms, %.1f MB resident\n", command, median(times, RUNS) / 1000,
           (double)resident / 1024);
}

/* Imitates a terminal at 9600 baud, which reads 960 bytes a second and answers a query only when it
 * reaches it. */
static void measure_slow_link(Millis between_keys) {
    enum { KEYS = 20, TICK = 25, BYTES_A_TICK = 24 };
    static const char keys[] = "xscsccdedvfswfsvwrxr";
    Terminal *terminal = bench_start("mais-ou-menos --fair -s1");
    terminal_settle(terminal, QUIET);
    const size_t before = terminal->output.length;
    const Millis started = clock_now();
    for (Millis sent = 0; strstr(terminal_screen(terminal), "Round: 21") == NULL;
         clock_sleep(TICK)) {
        for (; sent < KEYS && clock_now() >= started + sent * between_keys; sent++) {
            terminal_send(terminal, (char[]){keys[sent], '\0'});
        }
        terminal_read(terminal, BYTES_A_TICK, 0);
    }
    while (terminal_read(terminal, BYTES_A_TICK, 0)) {
        clock_sleep(TICK);
    }
    printf("9600 baud, %d keys %d ms apart: %zu bytes, drawn %.1f s after the last\n", KEYS,
           (int32_t)between_keys, terminal->output.length - before,
           (double)(clock_now() - started - (KEYS - 1) * between_keys) / SECOND);
    terminal_free(terminal);
}

static void write_scores(int32_t lines, int32_t rows) {
    make_folders("tabuleiro", NULL);
    FILE *file = bench_create("tabuleiro/scores");
    fputs("tabuleiro-scores 1\n", file);
    for (int32_t i = 0; i < lines; i++) {
        fprintf(file,
                "2026-01-01\tmais-ou-menos\t-t5 -a -.\tpoints\t%d\t96\t%d\tclean\tplayer "
                "%d\t20260101-%012d\n",
                i % 97, i, i % rows, i);
    }
    fclose(file);
}

void bench_scores(void) {
    enum { LINES = 100000 };
    for (int32_t rows = 10; rows <= LINES; rows *= 100) {
        int64_t times[RUNS];
        write_scores(LINES, rows);
        for (size_t i = 0; i < RUNS; i++) {
            const int64_t started = clock_micros();
            if (system("tabuleiro --scores >/dev/null") != 0) { /* NOLINT(cert-env33-c): fixed */
                exit(STATUS_FAILED);
            }
            times[i] = clock_micros() - started;
        }
        printf("--scores of %d lines in %d rows: %.0f ms\n", LINES, rows,
               median(times, RUNS) / 1000);
    }
    measure_start("mais-ou-menos -s1");
    remove("tabuleiro/scores");
}

/* Writes tries at today's board as the program does: two lines of progress, a score and a finished
 * game for each. */
static void write_tries(int32_t tries) {
    char day[DATE_SIZE];
    char stamp[DATE_SIZE];
    const ZonedDate today = zoned_date_today();
    date_format(today.date, day);
    zoned_date_format(today, stamp);
    make_folders("tabuleiro/finished", NULL);
    FILE *progress = bench_create("tabuleiro/progress");
    FILE *scores = bench_create("tabuleiro/scores");
    fputs("tabuleiro-progress 1\n", progress);
    fputs("tabuleiro-scores 1\n", scores);
    for (int32_t i = 0; i < tries; i++) {
        Path path;
        char id[SAVE_ID_SIZE];
        snprintf(id, sizeof id, "%s-%012" PRIx64, stamp, rng_mix((uint64_t)i) >> 16);
        fprintf(progress, "%s\t--daily=%s\t%s\t1\t178\tbegan\n", day, day, id);
        fprintf(progress, "%s\t--daily=%s\t%s\t9\t178\tclean\n", day, day, id);
        fprintf(scores, "%s\tmais-ou-menos\t--daily\tpoints\t9\t178\t%d\tclean\t\t%s\n", day,
                today.date, id);
        FILE *save = bench_create(path_format(&path, "tabuleiro/finished/%s.save", id));
        fprintf(save, "tabuleiro-save 1\ngame mais-ou-menos\noptions --daily=%s\nmoves stop\nend\n",
                day);
        fclose(save);
    }
    fclose(progress);
    fclose(scores);
}

static void measure_tries(int32_t tries) {
    enum { FEW_RUNS = 5 };
    int64_t front[FEW_RUNS];
    int64_t calendar[FEW_RUNS];
    int64_t ending[FEW_RUNS];
    write_tries(tries);
    for (size_t i = 0; i < FEW_RUNS; i++) {
        Terminal *terminal = terminal_start("tabuleiro", 80, 24);
        front[i] = bench_await(terminal, "", terminal, "streak 1");
        calendar[i] = bench_await(terminal, ":calendar\r", terminal, "Days in a row");
        bench_await(terminal, "\r", terminal, "Round: 1");
        ending[i] = bench_await(terminal, ":stop\r", terminal, "Your record");
        terminal_free(terminal);
    }
    printf("%d tries at today's board: front page %.0f ms, calendar %.0f ms, one more saved and "
           "scored %.0f ms\n",
           tries, median(front, FEW_RUNS) / 1000, median(calendar, FEW_RUNS) / 1000,
           median(ending, FEW_RUNS) / 1000);
}

void bench_history(void) {
    enum { FEWEST = 5000, MOST = 20000 };
    for (int32_t tries = FEWEST; tries <= MOST; tries *= 2) {
        measure_tries(tries);
    }
    if (system("rm -r tabuleiro") != 0) { /* NOLINT(cert-env33-c): fixed */
        exit(STATUS_FAILED);
    }
}

void bench_screen(void) {
    measure_start("tabuleiro");
    measure_start("mais-ou-menos -s1");
    measure_start(VERSUS);
    measure_steps(VERSUS, "fcsseeffcccsssseeeewfffvcx");
    measure_moves(TWO_PEOPLE "--no-animation");
    measure_moves(VERSUS "-s1 --no-animation");
    measure_moves(TWO_PEOPLE);
    measure_steps("tabuleiro", "ccccfeesce");
    measure_steps("mais-ou-menos --fair -s1", "xscsccdedvfswfsvwrxrwrwfv");
    measure_steps("mais-ou-menos --daily=2026-12-25", "rvrsrevefddxvdssefrwxxdsexerwefrdw");
    measure_slow_link(0);
    measure_slow_link(100);
    measure_reply(VERSUS "--no-animation");
    measure_reply(VERSUS "--level=10 --no-animation");
}

/* What earlier runs stored is removed, or a daily board would be resumed. */
static Terminal *start_with_pictures(const char *command, const TerminalModel *model, Size window) {
    if (system("rm -rf tabuleiro") != 0) { /* NOLINT(cert-env33-c): fixed */
        exit(STATUS_FAILED);
    }
    Terminal *terminal = display_start(command, model, window.width, window.height);
    if (!display_await_pictures(terminal)) {
        exit(STATUS_FAILED);
    }
    return terminal;
}

/* Returns the bytes of the frame that answers `keys`. */
static int64_t bytes_for(Terminal *terminal, const char *keys) {
    const size_t before = terminal->output.length;
    terminal_send(terminal, keys);
    terminal_await_output(terminal, before, "\033[5n");
    terminal_await_idle(terminal);
    return (int64_t)(terminal->output.length - before);
}

static int64_t processor_micros(pid_t pid) {
    enum { NANOS_PER_MICRO = 1000, MICROS_PER_SECOND = 1000000 };
    clockid_t clock;
    struct timespec time = {0};
    if (clock_getcpuclockid(pid, &clock) == 0) {
        clock_gettime(clock, &time);
    }
    return (int64_t)time.tv_sec * MICROS_PER_SECOND + time.tv_nsec / NANOS_PER_MICRO;
}

/* Ctrl-L draws and sends everything again. Its processor time leaves out the time that this
 * benchmark's own terminal takes to decode it. */
static void measure_whole_board(const char *command, const TerminalModel *model, Size window) {
    int64_t times[RUNS];
    Terminal *terminal = start_with_pictures(command, model, window);
    const size_t first = terminal->output.length;
    for (size_t i = 0; i < RUNS; i++) {
        const int64_t before = processor_micros(terminal->pid);
        bytes_for(terminal, "\f");
        times[i] = processor_micros(terminal->pid) - before;
    }
    printf("  %.14s at %dx%d: the first board takes %zu bytes and %.1f ms, %.1f MB resident\n",
           command, window.width, window.height, first, median(times, RUNS) / 1000,
           (double)bench_proc(terminal->pid, "status", "VmHWM:") / 1024);
    terminal_free(terminal);
}

static void report_bytes(const char *what, int64_t *bytes, size_t count) {
    const double typical = median(bytes, count);
    printf("  %s sends %.0f bytes, at most %d\n", what, typical, (int32_t)bytes[count - 1]);
}

static void measure_picture_keys(const char *what, const char *command, const TerminalModel *model,
                                 const char *keys) {
    int64_t bytes[64];
    Terminal *terminal = start_with_pictures(command, model, (Size){80, 24});
    for (size_t i = 0; keys[i] != '\0'; i++) {
        bytes[i] = bytes_for(terminal, (char[]){keys[i], '\0'});
    }
    report_bytes(what, bytes, strlen(keys));
    terminal_free(terminal);
}

static void measure_picture_moves(const TerminalModel *model) {
    enum { GAMES = 5 };
    int64_t bytes[GAMES * MAX_PLIES];
    size_t count = 0;
    Rng rng = {1};
    for (size_t i = 0; i < GAMES; i++) {
        LogicaGame game;
        bench_random_game(&game, RULE_STANDARD, &rng, 0);
        Terminal *terminal =
            start_with_pictures(TWO_PEOPLE "--no-animation", model, (Size){80, 24});
        for (int32_t ply = 0; ply < game.count; ply++) {
            bench_cursor_to(terminal, game.plies[ply].move.square);
            bytes[count++] = bytes_for(terminal, " ");
        }
        terminal_free(terminal);
    }
    report_bytes("a move", bytes, count);
}

/* The machine's reply is counted with the move that it answers. */
static void measure_picture_replies(const TerminalModel *model) {
    static const char moves[] = "d3c4d2b5c6f2b4f4e2a4b6a7a3d6e6a8c8e7f8g6h7f1f6h8g2h1h6h5h4h3b1a1";
    int64_t bytes[sizeof moves / 2];
    Terminal *terminal =
        start_with_pictures(VERSUS "--level=1 -s4 --no-animation", model, (Size){80, 24});
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        bench_cursor_to(terminal, square_at(moves[2 * i] - 'a', moves[2 * i + 1] - '1'));
        const size_t before = terminal->output.length;
        terminal_send(terminal, " ");
        terminal_settle(terminal, QUIET);
        bytes[i] = (int64_t)(terminal->output.length - before);
    }
    report_bytes("a move with its reply", bytes, COUNT_OF(bytes));
    terminal_free(terminal);
}

void bench_pictures(void) {
    static const Size windows[] = {{80, 24}, {200, 60}};
    const TerminalModel *const models[] = {&kitty_model, &xterm_model};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        printf("%s, with cells of %d by %d pixels:\n", models[i]->kitty ? "kitty" : "sixel",
               models[i]->cell_width, models[i]->cell_height);
        for (size_t window = 0; window < COUNT_OF(windows); window++) {
            measure_whole_board(VERSUS, models[i], windows[window]);
            measure_whole_board("mais-ou-menos --daily=2026-12-25", models[i], windows[window]);
        }
        measure_picture_keys("a cursor step", VERSUS, models[i], "fcsseeffcccsssseeeewfffvcx");
        measure_picture_moves(models[i]);
        measure_picture_replies(models[i]);
        measure_picture_keys("a step in +-", "mais-ou-menos --fair -s1", models[i],
                             "xscsccdedvfswfsvwrxrwrwfv");
        measure_picture_keys("a step on a daily board", "mais-ou-menos --daily=2026-12-25",
                             models[i], "rvrsrevefddxvdssefrwxxdsexerwefrdw");
    }
}

/* bench [PART]...
 *
 * Runs the named benchmarks, or all of them, in a temporary home. The games must be on PATH. */
#include "bench.h"

#include "base/files.h"
#include "logica/rules/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int64_t bench_await(Terminal *from, const char *keys, Terminal *to, const char *text) {
    const int64_t started = clock_micros();
    terminal_send(from, keys);
    if (!terminal_await(to, text, true)) {
        fprintf(stderr, "bench: no '%s' in:\n%s", text, terminal_screen(to));
        exit(STATUS_FAILED);
    }
    return clock_micros() - started;
}

Terminal *bench_start(const char *command) {
    Terminal *terminal = terminal_start(command, 80, 24);
    bench_await(terminal, "", terminal, "q leave");
    return terminal;
}

void bench_cursor_to(Terminal *terminal, int32_t square) {
    char keys[64];
    snprintf(keys, sizeof keys, "wwwwwww%.*s%.*s", square_column(square), "fffffff",
             square_row(square), "ccccccc");
    terminal_send(terminal, keys);
    terminal_settle(terminal, QUIET);
}

void bench_play_level_8(Terminal *terminal) {
    bench_await(terminal, "\re\rccccccfffff\033[H\rn", terminal, "level 8");
    bench_await(terminal, "", terminal, "Black plays");
    bench_await(terminal, "h", terminal, "Hint");
}

FILE *bench_create(const char *path) {
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        perror(path);
        exit(STATUS_FAILED);
    }
    return file;
}

int64_t bench_proc(pid_t pid, const char *file, const char *label) {
    Path path;
    char line[256];
    int64_t value = -1;
    FILE *stream = fopen(path_format(&path, "/proc/%ld/%s", (long)pid, file), "r");
    while (stream != NULL && fgets(line, sizeof line, stream) != NULL) {
        value = strncmp(line, label, strlen(label)) == 0 ? strtoll(line + strlen(label), NULL, 10)
                                                         : value;
    }
    if (stream != NULL) {
        fclose(stream);
    }
    return value;
}

int64_t bench_wakeups(pid_t pid) {
    return bench_proc(pid, "status", "voluntary_ctxt_switches:");
}

void bench_random_game(LogicaGame *game, Rule rule, Rng *rng, int32_t empties) {
    logica_begin(game, POSITION_START, rule, false);
    while (game->ending == ENDING_NONE && squares_count(board_empty(game->now.board)) > empties) {
        Move moves[MAX_MOVES];
        logica_play(game, moves[rng_below(rng, board_moves(game->now.board, rule, moves))]);
    }
}

double seconds_since(int64_t started) {
    return (double)(clock_micros() - started) / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

double median(int64_t *values, size_t count) {
    const size_t middle = count / 2;
    qsort(values, count, sizeof *values, ascending);
    return (double)values[middle];
}

double maximum(const int64_t *values, size_t count) {
    int64_t most = 0;
    for (size_t i = 0; i < count; i++) {
        most = values[i] > most ? values[i] : most;
    }
    return (double)most;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"screen", bench_screen}, {"pictures", bench_pictures}, {"scores", bench_scores},
                 {"tables", bench_tables}, {"kiosk", bench_kiosk},       {"records", bench_records},
                 {"engine", bench_engine}, {"plus", bench_plus},         {"grades", bench_grades},
                 {"study", bench_study},   {"review", bench_review},     {"base", bench_base},
                 {"ladder", bench_ladder}, {"history", bench_history},   {"crowd", bench_crowd},
                 {"serve", bench_serve},   {"pairing", bench_pairing}};
    char home[] = "/tmp/tabuleiro-bench-XXXXXX";
    if (mkdtemp(home) == NULL || chdir(home) != 0) {
        return STATUS_FAILED;
    }
    setenv("XDG_STATE_HOME", home, 1);
    setenv("XDG_CONFIG_HOME", home, 1);
    setenv("XDG_CACHE_HOME", home, 1);
    setenv("TABULEIRO_TABLES", home, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("LANGUAGE");
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (argc == 1 || word_index((const char *const *)argv + 1, parts[i].name) >= 0) {
            printf("== %s\n", parts[i].name);
            parts[i].run();
        }
    }
    execlp("rm", "rm", "-rf", home, (char *)NULL);
    return STATUS_FAILED;
}

/* The benchmarks behind the figures in docs/. They report; they never fail on a figure. */
#ifndef TOOLS_BENCH_BENCH_H
#define TOOLS_BENCH_BENCH_H

#include "../../tests/support/terminal.h"
#include "base/clock.h"

#include <stdio.h>

enum { QUIET = 40 /* milliseconds with no output, after which a frame is taken to be whole */ };

/* Starts a program at 80x24, and waits for its first frame. */
Terminal *bench_start(const char *command);

/* Sends `keys` to one terminal, and returns the microseconds until `text` shows on another. */
int64_t bench_await(Terminal *from, const char *keys, Terminal *to, const char *text);

/* Moves the cursor of Lógica Chinesa. */
void bench_cursor_to(Terminal *terminal, int32_t square);

/* Opens a file to be written, or ends the program. */
FILE *bench_create(const char *path);

/* A figure from a file under /proc/PID. */
int64_t bench_proc(pid_t pid, const char *file, const char *label);

/* Sorts `values`. */
double median(int64_t *values, size_t count);

void bench_screen(void);
void bench_scores(void);
void bench_history(void);
void bench_tables(void);
void bench_crowd(void);
void bench_kiosk(void);
void bench_ladder(void);
void bench_engine(void);
void bench_plus(void);
void bench_grades(void);
void bench_records(void);
void bench_study(void);
void bench_review(void);
void bench_base(void);

#endif

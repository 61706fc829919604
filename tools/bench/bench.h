/* What the benchmarks behind the figures in docs/ share. They report figures, and never fail on
 * one. */
#ifndef TOOLS_BENCH_BENCH_H
#define TOOLS_BENCH_BENCH_H

#include "../../tests/support/terminal.h"
#include "base/clock.h"
#include "base/rng.h"
#include "logica/rules/rules.h"

#include <stdio.h>

enum { QUIET = 40 /* milliseconds of silence, after which a frame counts as complete */ };

/* Starts a program at 80x24, and waits for its first frame. */
Terminal *bench_start(const char *command);

/* Sends `keys` to one terminal, and returns the microseconds until `text` shows on another. */
int64_t bench_await(Terminal *from, const char *keys, Terminal *to, const char *text);

/* Moves the cursor of Lógica Chinesa to `square`. */
void bench_cursor_to(Terminal *terminal, int32_t square);

/* From a kiosk's front page: starts a game in which level 8 plays first, and asks for a hint. */
void bench_play_level_8(Terminal *terminal);

/* Opens a file for writing, or exits. */
FILE *bench_create(const char *path);

/* Returns the number after `label` in /proc/PID/FILE, or -1. */
int64_t bench_proc(pid_t pid, const char *file, const char *label);

/* Returns how often a process has slept and woken so far. */
int64_t bench_wakeups(pid_t pid);

/* Plays random moves from the start, until `empties` squares are left or the game ends. */
void bench_random_game(LogicaGame *game, Rule rule, Rng *rng, int32_t empties);

/* `started` is a reading of clock_micros(). */
double seconds_since(int64_t started);

/* Sorts `values`, and returns the middle one. */
double median(int64_t *values, size_t count);
double maximum(const int64_t *values, size_t count);

/* The parts that `make bench` can run. */
void bench_screen(void);
void bench_pictures(void);
void bench_scores(void);
void bench_history(void);
void bench_tables(void);
void bench_crowd(void);
void bench_kiosk(void);
void bench_ladder(void);
void bench_serve(void);
void bench_engine(void);
void bench_plus(void);
void bench_grades(void);
void bench_records(void);
void bench_study(void);
void bench_review(void);
void bench_base(void);
void bench_pairing(void);

#endif

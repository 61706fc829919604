/* What every test file uses. Each test runs in a process and an empty home of its own, in UTC,
 * with the programs on its PATH and the samples in ./data. */
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include "base/clock.h"
#include "base/rng.h"
#include "logica/records/record.h"
#include "logica/rules/rules.h"
#include "terminal.h"

#include <check.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void register_test(const char *file, const TTest *const *test, int repeats);

/* A test that registers itself, in a suite named after its file. `_i` counts the repeats. */
#define TEST_LOOP(name, repeats)                                                                   \
    static const TTest *(name);                                                                    \
    __attribute__((constructor)) static void register_##name(void) {                               \
        register_test(__FILE__, &(name), repeats);                                                 \
    }                                                                                              \
    START_TEST(name)
#define TEST(name) TEST_LOOP(name, 1)

typedef struct {
    int status;
    char *out;
    char *err;
} Run;

/* Runs a shell command. What it returns lasts until the test ends. */
Run run(const char *format, ...) PRINTF_LIKE(1, 2);
char *read_file(const char *path);
void write_file(const char *path, const char *contents);
int count_of(const char *text, const char *part);

/* Waits until a shell command succeeds, and fails if it never does. */
void await_true(const char *command);

/* From now on, programs start as if it were that moment in UTC, as date(1) reads it. */
#define TODAY "2026-12-25 17:30"
void set_time(const char *moment);

/* The saves in a home, as one text. */
char *saves(void);

/* Waits until they hold `part`, and fails if they never do. */
void await_save(const char *part);

/* The game in `text`, which must be readable. */
Record *read_record(const char *text);

void random_game(LogicaGame *game, Rule rule, Rng *rng, int32_t empties);

/* Keys that take the cursor from anywhere to `square`. */
const char *keys_to(int square);

/* Lógica Chinesa's board as an 80x24 window shows it: 64 of X, O, * for a dot, and `.`. */
const char *shown_board(Terminal *terminal);

/* Waits until a square, as "d4", is `wanted` in that. */
void await_square(Terminal *terminal, const char *square, char wanted);

/* The colour of a square's felt. */
int square_bg(Terminal *terminal, const char *square);

#define ASSERT_HAS(text, part)                                                                     \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        ck_assert_msg(strstr(whole, part) != NULL, "no '%s' in:\n%.3500s", part, whole);           \
    } while (0)
#define ASSERT_LACKS(text, part)                                                                   \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        ck_assert_msg(strstr(whole, part) == NULL, "'%s' in:\n%.3500s", part, whole);              \
    } while (0)
#define EXPECT(terminal, text)                                                                     \
    do {                                                                                           \
        Terminal *const watched = (terminal);                                                      \
        const char *const awaited = (text);                                                        \
        const bool seen = terminal_await(watched, awaited, true);                                  \
        ck_assert_msg(seen, "no '%s' in:\n%.3900s", awaited, terminal_screen(watched));            \
    } while (0)
#define EXPECT_GONE(terminal, text)                                                                \
    do {                                                                                           \
        const bool gone = terminal_await(terminal, text, false);                                   \
        ck_assert_msg(gone, "still '%s' in:\n%.3900s", text, terminal_screen(terminal));           \
    } while (0)
/* A frame that is only half drawn would lack anything, so this waits for the whole of it. */
#define ASSERT_NOT_SHOWN(terminal, text)                                                           \
    do {                                                                                           \
        ck_assert(terminal_await_idle(terminal));                                                  \
        ASSERT_LACKS(terminal_screen(terminal), text);                                             \
    } while (0)
#define TYPE(terminal, keys, text)                                                                 \
    do {                                                                                           \
        Terminal *const typed_at = (terminal);                                                     \
        terminal_send(typed_at, keys);                                                             \
        EXPECT(typed_at, text);                                                                    \
    } while (0)

/* After it, only f1 is best, though a shallow search prefers f2. */
#define GAME_TO_38 "f5d6c3g5c6c5c4b6f6f7d7e8d8c8b5b4a3b3a4e3d3a5a6e6f4c7e7d2a2c2g4g6c1e1f3f8h5e2"

#define TWO_PEOPLE "logica-chinesa --black=human --white=human --clock=0 "

/* An 80x24 terminal, once its first frame is up. */
Terminal *start(const char *command);

/* Waits for `text`, and clicks on its second character. */
void click_on(Terminal *terminal, const char *text);

/* Starts a game, types `keys`, waits for `text`, and leaves. */
void play_and_leave(const char *command, const char *keys, const char *text);

#endif

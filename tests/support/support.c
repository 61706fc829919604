/* The test runner, and the helpers that every test file uses. */
#include "support.h"

#include "app/settings.h"

#include "base/files.h"
#include "base/source.h"
#include "logica/records/records.h"

#include <sys/wait.h>

enum { MAX_TESTS = 2048, MAX_JOBS = 64, TEST_TIMEOUT = 240 };

static struct {
    const char *file;
    const TTest *const *test;
    int repeats;
} tests[MAX_TESTS];
static int test_count;
static char root[] = "/tmp/tabuleiro-test-XXXXXX";

void register_test(const char *file, const TTest *const *test, int repeats) {
    tests[test_count].file = strrchr(file, '/') + 1;
    tests[test_count].test = test;
    tests[test_count++].repeats = repeats;
}

char *read_file(const char *path) {
    Text text = {0};
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file != NULL, "cannot read %s", path);
    for (int byte; (byte = fgetc(file)) != EOF;) {
        text_char(&text, (char)byte);
    }
    fclose(file);
    return text_string(&text);
}

void write_file(const char *path, const char *contents) {
    unlink(path);
    ck_assert(file_create(path, contents, strlen(contents), NULL));
}

Run run(const char *format, ...) {
    Text command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add(&command, "( ");
    text_vprintf(&command, format, arguments);
    text_add(&command, "\n) </dev/null >.out 2>.err");
    va_end(arguments);
    const int status = system(command.data);
    text_free(&command);
    const Run result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(".out"),
                        read_file(".err")};
    ASSERT_LACKS(result.err, "Sanitizer");
    return result;
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text += strlen(part)) {
        count++;
    }
    return count;
}

void await_true(const char *command) {
    for (int tries = 0; run("%s", command).status != 0; tries++) {
        ck_assert_msg(tries < 1000, "never true: %s", command);
        clock_sleep(10);
    }
}

void set_time(const char *moment) {
    const Run shift = run("echo $(($(date -u -d '%s' +%%s) - $(date +%%s)))", moment);
    setenv("TABULEIRO_TIME_SHIFT", trim(shift.out), 1);
}

char *saves(void) {
    return run("cat .local/state/tabuleiro/*/*.save").out;
}

void await_save(const char *part) {
    for (int tries = 0; strstr(saves(), part) == NULL && tries < 500; tries++) {
        clock_sleep(10);
    }
    ASSERT_HAS(saves(), part);
}

Record *read_record(const char *text) {
    Record *record = record_create();
    Error error;
    ck_assert_msg(record_from_text(text, strlen(text), (RecordHints){0}, record, &error), "%s\n%s",
                  error.text, text);
    return record;
}

void random_game(LogicaGame *game, Rule rule, Rng *rng, int32_t empties) {
    logica_begin(game, POSITION_START, rule, false);
    while (game->ending == ENDING_NONE && squares_count(board_empty(game->now.board)) > empties) {
        Move moves[MAX_MOVES];
        logica_play(game, moves[rng_below(rng, board_moves(game->now.board, rule, moves))]);
    }
}

const char *keys_to(int square) {
    static char keys[32];
    snprintf(keys, sizeof keys, "wwwwwww%.*s%.*s", square % 8, "fffffff", square / 8, "ccccccc");
    return keys;
}

const char *shown_board(Terminal *terminal) {
    enum { BLACK = 16, WHITE = 231 };
    static char board[SQUARE_COUNT + 1];
    const uint64_t legal = terminal_legal_squares(terminal);
    for (int square = 0; square < SQUARE_COUNT; square++) {
        int x;
        int y;
        terminal_find_square(terminal, square, &x, &y);
        const int bg = terminal_bg(terminal, x - 1, y + 1);
        board[square] = squares_contain(legal, square) ? '*' : '.';
        if (bg == BLACK || bg == WHITE) {
            board[square] = bg == BLACK ? 'X' : 'O';
        }
    }
    return board;
}

static int square_named(const char *name) {
    return square_at(name[0] - 'a', name[1] - '1');
}

void await_square(Terminal *terminal, const char *square, char wanted) {
    for (int tries = 0; shown_board(terminal)[square_named(square)] != wanted; tries++) {
        ck_assert_msg(tries < 1000, "%s is not %c in:\n%.3500s", square, wanted,
                      terminal_screen(terminal));
        terminal_read(terminal, SIZE_MAX, 20);
    }
}

int square_bg(Terminal *terminal, const char *square) {
    int x;
    int y;
    terminal_find_square(terminal, square_named(square), &x, &y);
    return terminal_bg(terminal, x - 2, y);
}

Terminal *start(const char *command) {
    Terminal *terminal = terminal_start(command, 80, 24);
    EXPECT(terminal, "q ");
    return terminal;
}

void click_on(Terminal *terminal, const char *text) {
    int x;
    int y;
    EXPECT(terminal, text);
    ck_assert(terminal_await_idle(terminal));
    terminal_find(terminal, text, &x, &y);
    terminal_click(terminal, x + 1, y);
}

void play_and_leave(const char *command, const char *keys, const char *text) {
    Terminal *terminal = start(command);
    TYPE(terminal, keys, text);
    terminal_send(terminal, "qy");
    ck_assert_int_eq(terminal_wait(terminal), 0);
}

static void enter_home(void) {
    static const char *const cleared[] = {
        "XDG_STATE_HOME", "XDG_CONFIG_HOME", "NO_COLOR",       "LC_ALL", "LC_CTYPE", "LC_MESSAGES",
        "LANGUAGE",       "COLORFGBG",       "SSH_CONNECTION", "LINES",  "COLUMNS"};
    Path home;
    Path data;
    path_format(&home, "%s/XXXXXX", root);
    ck_assert(mkdtemp(home.text) != NULL && chdir(home.text) == 0);
    ck_assert(symlink(path_format(&data, "%s/tests/data", getenv("SOURCE")), "data") == 0);
    for (size_t i = 0; i < COUNT_OF(cleared); i++) {
        unsetenv(cleared[i]);
    }
    setenv("HOME", home.text, 1);
    setenv("TABULEIRO_TABLES", home.text, 1);
    setenv("LANG", "C.UTF-8", 1);
    setenv("TZ", "UTC0", 1);
}

typedef enum { SHARE_PASSED, SHARE_FAILED, SHARE_EMPTY } ShareResult;

/* Runs one in `shares` of the tests, counting each repeat as a test. */
static ShareResult run_share(int share, int shares) {
    SRunner *runner = srunner_create(NULL);
    TCase *group = NULL;
    for (int i = 0, dealt = 0; i < test_count; i++) {
        if (i == 0 || strcmp(tests[i].file, tests[i - 1].file) != 0) {
            Suite *suite = suite_create(tests[i].file);
            group = tcase_create("all");
            tcase_set_timeout(group, TEST_TIMEOUT);
            tcase_add_checked_fixture(group, enter_home, NULL);
            suite_add_tcase(suite, group);
            srunner_add_suite(runner, suite);
        }
        for (int repeat = 0; repeat < tests[i].repeats; repeat++) {
            if (dealt++ % shares == share) {
                tcase_add_loop_test(group, *tests[i].test, repeat, repeat + 1);
            }
        }
    }
    check_set_max_msg_size(16384);
    srunner_run_all(runner, CK_ENV);
    ShareResult result = srunner_ntests_failed(runner) > 0 ? SHARE_FAILED : SHARE_PASSED;
    if (srunner_ntests_run(runner) == 0) {
        result = SHARE_EMPTY;
    }
    srunner_free(runner);
    return result;
}

/* Tests mostly wait for a program, so TEST_JOBS shares of them run side by side. */
static bool run_shares(void) {
    int32_t shares = 1;
    parse_int32(getenv("TEST_JOBS"), 1, MAX_JOBS, &shares);
    for (int share = 0; share < shares; share++) {
        if (fork() == 0) {
            exit(run_share(share, shares));
        }
    }
    int passed = 0;
    int empty = 0;
    for (int status; wait(&status) > 0;) {
        passed += WIFEXITED(status) && WEXITSTATUS(status) == SHARE_PASSED;
        empty += WIFEXITED(status) && WEXITSTATUS(status) == SHARE_EMPTY;
    }
    return passed > 0 && passed + empty == shares;
}

extern const Game logica_game, plusminus_game;

int main(void) {
    static const Game *const games[] = {&logica_game, &plusminus_game, NULL};
    settings_add_games(games);
    if (getenv("SOURCE") == NULL || mkdtemp(root) == NULL) {
        fputs("run the tests with make check\n", stderr);
        return EXIT_FAILURE;
    }
    const bool passed = run_shares();
    /* A referee has no terminal, so its log is where a crash shows. One that outlives its test
     * leaves when its database goes, and may write once more as it does. */
    Path command;
    path_format(&command,
                "cd %s; ! find . -name referee.log -exec grep -aE -A20 'Sanitizer|runtime "
                "error|Assert' {} + "
                "| grep .; crashed=$?; cd /; rm -rf %s 2>/dev/null || { sleep 2; rm -rf %s; }; "
                "exit $crashed",
                root, root, root);
    return system(command.text) == 0 && passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A test's process is short-lived and frees nothing. The programs that it runs are checked. */
const char *__asan_default_options(void);  /* NOLINT: the sanitizer's name for it */
const char *__asan_default_options(void) { /* NOLINT */
    return "detect_leaks=0";
}

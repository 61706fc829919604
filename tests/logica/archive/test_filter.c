/* The base's filter: its flags, which games it lets through, and its file. */
#include "support/support.h"

#include "logica/archive/filter.h"

#define GAME(event, year, black, white, result, moves)                                             \
    "[Event \"" event "\"]\n[Date \"" year "\"]\n[Black \"" black "\"]\n[White \"" white "\"]\n"   \
    "[Result \"" result "\"]\n" moves "\n\n"

static Run explore(const char *flags) {
    /* clang-format off */
    write_file("base",
        GAME("Briggs Open", "2001", "Ana Conceição", "Rui (BRA)", "1-0", "f5 d6")
        GAME("Parties Internet (1-6)", "2010", "Rui (1850)", "Ana Conceição", "1-0", "d3 c5")
        GAME("São Paulo", "2015", "Edax (delorme)", "Ana", "0-1", "f5 f6")
        GAME("São Paulo (prg)", "2020", "Bia", "???", "1/2-1/2", "f5 f6")
        "[Site \"GGS/os\"]\n[Black \"Bia\"]\nf5 f4\n");
    /* clang-format on */
    return run("echo f5 | logica-chinesa --base base --explore - %s", flags);
}

TEST(explore_counts_only_the_games_that_fit) {
    static const char *const cases[][2] = {
        {"", "1 d6 2 0 0 2\n1 f6 2 1 1 0\n1 f4 1 0 0 0\n"},
        {"--player 'CONCEICAO ana'", "1 d6 2 0 0 2\n"},
        {"--player ana --as white", "1 d6 1 0 0 1\n1 f6 1 1 0 0\n"},
        {"--player ana --as black", "1 d6 1 0 0 1\n"},
        {"--player '\"ana\"'", "1 f6 1 1 0 0\n"},
        {"--player 'ana rui'", ""},
        {"--years 2010-2015", "1 d6 1 0 0 1\n1 f6 1 1 0 0\n"},
        {"--years 2020", "1 f6 1 0 1 0\n"},
        {"--years 2011-", "1 f6 2 1 1 0\n"},
        {"--event 'sao p'", "1 f6 2 1 1 0\n"},
        {"--skip-online", "1 f6 2 1 1 0\n1 d6 1 0 0 1\n"},
        {"--skip-programs", "1 d6 2 0 0 2\n1 f4 1 0 0 0\n"},
        {"--skip-programs --skip-online --player rui", "1 d6 1 0 0 1\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Run result = explore(cases[i][0]);
        ck_assert_msg(result.status == 0 && result.err[0] == '\0', "%s", cases[i][0]);
        ck_assert_str_eq(result.out, cases[i][1]);
    }
}

TEST(a_bad_filter_is_one_error) {
    static const char *const cases[][2] = {
        {"--years 2020-2010", "a year, or a span"}, {"--years soon", "a year, or a span"},
        {"--years -", "a year, or a span"},         {"--as black", "--player"},
        {"--player ana --as red", "black"},         {"--player $(printf %0128d 0)", "127 bytes"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Run result = explore(cases[i][0]);
        ck_assert(result.status == 2 && result.out[0] == '\0');
        ASSERT_HAS(result.err, cases[i][1]);
    }
}

TEST(a_script_is_not_changed_by_the_stored_filter) {
    const char *expected = explore("").out;
    run("mkdir -p .local/state/tabuleiro; cp data/stored/1.filter .local/state/tabuleiro/filter");
    ck_assert_str_eq(explore("").out, expected);
    const char *out = run("printf 'f5\\ngames\\nplayer\\nbia\\nback\\n' | "
                          "logica-chinesa --study --base base")
                          .out;
    ASSERT_HAS(out, "drawn and lost: d6 2 (0, 0, 2).");
    ASSERT_HAS(out, "Filter: bia. Played here");
    ck_assert_str_eq(read_file(".local/state/tabuleiro/filter"), read_file("data/stored/1.filter"));
}

static const Store store = {.folder = {"."}};

TEST(version_1_is_read_and_written) {
    GameFilter filter;
    Text description = {0};
    run("cp data/stored/1.filter filter");
    ck_assert(filter_load(&store, &filter, NULL));
    filter_describe(&filter, &description);
    ck_assert_str_eq(description.data,
                     "Conceição as White, 2015-2025, open, not online, no programs");
    run("rm filter");
    ck_assert(filter_store(&store, &filter, NULL));
    ck_assert_str_eq(read_file("filter"), read_file("data/stored/1.filter"));
}

TEST(a_damaged_line_is_reported_and_a_newer_file_is_left_alone) {
    GameFilter filter;
    Error error;
    write_file("filter", "tabuleiro-filter 1\nyears soon\nas black\nplayer\nevent open\n");
    ck_assert(!filter_load(&store, &filter, &error));
    ASSERT_HAS(error.text, "filter:2: a damaged line");
    ck_assert(filter_equal(&filter, &(GameFilter){.event = "open"}));
    write_file("filter", "tabuleiro-filter 2\n");
    ck_assert(!filter_store(&store, &filter, &error));
    ASSERT_HAS(error.text, "newer");
    ck_assert_str_eq(read_file("filter"), "tabuleiro-filter 2\n");
}

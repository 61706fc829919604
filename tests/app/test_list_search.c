/* Searching a long list by typing, in both modes. */
#include "support/support.h"

/* Game N is between "Player N" and Rui, but for three of Conceição's. Its length tells it apart. */
static void write_games(int count) {
    Text games = {0};
    for (int i = 1; i <= count; i++) {
        text_printf(&games, "[Date \"%d\"]\n[White \"Rui\"]\n", 1000 + i);
        if (i == 2 || i == 7 || i == 19) {
            text_printf(&games, "[Black \"Conceição Quadros\"]\nf5 d6 %s\n\n", i == 7 ? "c3" : "");
        } else {
            text_printf(&games, "[Black \"Player %d\"]\nf5\n\n", i);
        }
    }
    write_file("games.pgn", games.data);
}

TEST(typing_narrows_a_list_and_the_search_is_still_there_after_a_choice) {
    write_games(30);
    Terminal *terminal = start("logica-chinesa --load games.pgn");
    EXPECT(terminal, "/ find");
    TYPE(terminal, "/quadros CONCEICAO", "Entries found: 3 of 30.");
    ASSERT_NOT_SHOWN(terminal, "Player");
    TYPE(terminal, "\033[B\r", "Move 3 of 3");
    TYPE(terminal, "q", "Entries found: 3 of 30.");
    TYPE(terminal, "\r", "Move 3 of 3");
    TYPE(terminal, "qzz\033[B\r\033[6~\033[F", "Entries found: 0 of 30.");
    TYPE(terminal, "\033", "7/30");
    TYPE(terminal, "d", "8/30");
}

TEST(line_mode_finds_entries_and_numbers_them_afresh) {
    write_games(30);
    const char *out = run("printf 'find conceição\\n2\\nq\\nfind zz\\nplayer 30\\nback\\n' | "
                          "logica-chinesa --load games.pgn")
                          .out;
    ASSERT_HAS(out, "games.pgn, with 'conceição'\n 1.    2 ");
    ASSERT_HAS(out, "Move 3 of 3");
    ASSERT_HAS(out, "Entries found: 0 of 30.");
    ASSERT_HAS(out, "Entries found: 1 of 30.");
    ck_assert_int_eq(count_of(out, "\ngames.pgn\n"), 2);
}

TEST(a_search_that_is_too_long_is_refused) {
    write_games(30);
    const char *out = run("printf 'find %%0128d\\n' 0 | logica-chinesa --load games.pgn").out;
    ASSERT_HAS(out, "the limit is 127 bytes");
    ck_assert_int_eq(count_of(out, "Entries found"), 0);
}

TEST(the_search_of_the_base_covers_the_games_that_are_not_listed_yet) {
    write_games(600);
    Terminal *terminal = start("logica-chinesa --study --base games.pgn");
    TYPE(terminal, "/", "Games found: 600. The latest 500");
    TYPE(terminal, "/rui", "Find: rui");
    TYPE(terminal, "\033[F\r", "501/600");
    TYPE(terminal, "\033[B", "502/600");
    TYPE(terminal, " conceicao", "Games found: 3.");
    TYPE(terminal, " 1007\r", "Move 0 of 3");
    TYPE(terminal, "q", "Games found: 1.");
    TYPE(terminal, "\033", "Games found: 600.");
}

TEST(a_search_shows_the_errors_of_its_list) {
    run("mkdir -p .config; touch .config/tabuleiro");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":settings\r/theme\r", "not stored");
}

TEST(a_list_that_can_destroy_something_has_no_search) {
    Terminal *terminal = start("logica-chinesa --load data/ending.pgn");
    TYPE(terminal, ":2\r-", "Cut this move off?");
    TYPE(terminal, "/\r", "Move 2 of 14");
}

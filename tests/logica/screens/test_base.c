/* The base of games that others played, as the study board and the menu show it. */
#include "support/support.h"

TEST(the_base_lists_more_games_when_asked) {
    const char *out = run("printf 'games\\nlist more\\n2021  level 5, seed 4\\n' | logica-chinesa "
                          "--study --base=data/base")
                          .out;
    ASSERT_HAS(out, "27. List more of them\nGames found: 24. The latest 20");
    ASSERT_HAS(out, "Move 0 of 60");
}

TEST(a_game_of_the_base_opens_at_the_position_and_turned_the_same_way) {
    Terminal *terminal = start("logica-chinesa --study --base=data/base");
    EXPECT(terminal, "Played here");
    TYPE(terminal, ":c4 c3\r/", "Games found: 4.");
    TYPE(terminal, ":player\rseed 15\r", "Games found: 1.");
    TYPE(terminal, ":seed 15\r", "Move 2 of 60");
    EXPECT(terminal, "1 c4  2 c3  3 d3");
    TYPE(terminal, ";Mine.\rq", "Games found: 1.");
    TYPE(terminal, "q:0 f5 f6\r/:seed 15\r", "1 c4  2 c3*  3 d3");
}

TEST(a_base_that_is_asked_for_becomes_the_setting) {
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:search the base\rnowhere\r", "No such file");
    TYPE(terminal, "q:search the base\rdata/base\r", "Games found: 24.");
    TYPE(terminal, ":year\r2022-2023\r", "Games found: 12.");
    TYPE(terminal, ":event\rplay b\r", "Games found: 6.");
    ASSERT_HAS(read_file(".config/tabuleiro/settings"), "\nbase = /");
    ASSERT_HAS(run("echo f5 | logica-chinesa --study").out, "d6 20 (12, 1, 7). f6 4 (1, 0, 3).");
}

TEST(the_filter_drives_the_study_board_and_lasts_until_it_is_cleared) {
    Terminal *terminal = start("logica-chinesa --study --base=data/base");
    TYPE(terminal, "/:year\r2022-2023\r", "Games found: 12.");
    TYPE(terminal, "q", "Filter: 2022-2023.");
    EXPECT(terminal, " 12 ");
    Terminal *other = start("logica-chinesa --study --base=data/base");
    EXPECT(other, "Filter: 2022-2023.");
    TYPE(other, "/:player\rnobody\r:colour\rq", "Filter: nobody as Black, 2022-2023.");
    ASSERT_NOT_SHOWN(other, "Played here");
    TYPE(other, "/:clear\r", "Games found: 24.");
    TYPE(terminal, "\\", " 24 ");
    ASSERT_NOT_SHOWN(terminal, "Filter:");
    ck_assert_str_eq(read_file(".local/state/tabuleiro/filter"), "tabuleiro-filter 1\n");
}

static void write_two_anas(void) {
    write_file("base", "[Black \"Ana\"]\n[White \"Rui\"]\n[Result \"1-0\"]\nf5 d6 c3\n\n"
                       "[Black \"Rui\"]\n[White \"Ana\"]\n[Result \"1-0\"]\nf5 f4 e3\n\n"
                       "[Black \"Rui\"]\n[White \"Ana Lima\"]\n[Result \"0-1\"]\nf5 f6\n");
}

TEST(a_line_of_a_players_page_opens_with_the_filter_on_that_player_alone) {
    write_two_anas();
    Terminal *terminal = start("logica-chinesa --study --base=base --player=ana");
    TYPE(terminal, "/:prepare\r", "Which player?");
    ASSERT_NOT_SHOWN(terminal, "Rui");
    TYPE(terminal, "\r", "Black: 1 game, 100%");
    TYPE(terminal, "\033[C", "White: 1 game, 0%");
    TYPE(terminal, "\033[F", "They chose f4 in 1 of 1 games. The book prefers d6, by");
    TYPE(terminal, "\r", "Filter: \"Ana\" as White.");
    EXPECT(terminal, "Move 1 of 2");
    TYPE(terminal, "qqq", "Games found: 1.");
}

TEST(line_mode_has_the_page_on_a_player) {
    write_two_anas();
    const char *out = run("printf 'games\\nprepare\\n2\\n' | logica-chinesa --study --base=base "
                          "--player=lima")
                          .out;
    ASSERT_HAS(out,
               "Ana Lima\n 1. Colour: White: 1 game, 100%\n 2. f5 f6  Diagonal opening: A main "
               "line, reached in 1 of their 1 games. Won 1, drew 0, lost 0.");
    ASSERT_HAS(out, "Filter: Ana Lima as White.");
    ASSERT_HAS(
        run("printf 'games\\nprepare\\n' | logica-chinesa --study --base=base --player=zz").out,
        "No player has a game");
}

TEST(each_visitor_of_a_kiosk_has_a_filter_of_their_own) {
    Terminal *ana = start("tabuleiro --kiosk --base=data/base");
    TYPE(ana, "\rAna\r:study\r:search the base\r:year\r2022\r", "Games found: 6.");
    Terminal *bia = start("tabuleiro --kiosk --base=data/base");
    TYPE(bia, "\rBia\r:study\r:search the base\r", "Games found: 24.");
    ck_assert_str_eq(run("cat $(find .local -name filter)").out,
                     "tabuleiro-filter 1\nyears 2022\n");
    ASSERT_HAS(run("find .local -name filter").out, "/kiosk/");
}

TEST(a_filter_from_flags_is_never_stored_and_a_bad_year_is_named) {
    Terminal *terminal = start("logica-chinesa --study --base=data/base --years=2022");
    TYPE(terminal, "/:online\r", "left out");
    TYPE(terminal, ":year\r20x5\r", "'20x5'");
    ck_assert_str_eq(run("find .local -name filter").out, "");
}

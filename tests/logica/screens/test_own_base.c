/* The player's own games as a base. */
#include "support/support.h"

#define STATE ".local/state/tabuleiro"

static void add_game(const char *id, const char *players, const char *moves) {
    run("mkdir -p " STATE
        "/finished; printf 'tabuleiro-save 3\\ngame logica-chinesa\\noptions -0 %s "
        "--clock=0 --level=5 -s1\\nmoves %s\\nend\\n' >" STATE "/finished/%s.save",
        players, moves, id);
}

static void add_games(void) {
    add_game("a", "--black=human --white=machine", "f5 d6 c3 resign-white");
    add_game("b", "--black=machine --white=human", "d3 c5 f6 resign-white");
    add_game("c", "--black=machine --white=human", "f5 f6 resign-black");
    add_game("two-people", "--black=human --white=human", "f5 f4 resign-black");
}

static char *explore(const char *flags) {
    return run("echo f5 | logica-chinesa --explore - --own-games %s 2>&1", flags).out;
}

TEST(games_against_the_machine_are_explored_and_filtered_as_a_base_is) {
    ASSERT_HAS(explore(""), "you have not finished a game");
    add_games();
    ck_assert_str_eq(explore(""), "1 d6 2 0 0 2\n1 f6 1 1 0 0\n");
    ck_assert_str_eq(explore("--player=$(id -un) --as=black"), "1 d6 1 0 0 1\n");
    ck_assert_str_eq(explore("--skip-programs"), "");
    add_game("d", "--black=human --white=machine", "f5 f4 resign-black");
    ASSERT_HAS(explore(""), "1 f4 1 1 0 0\n");
}

TEST(a_game_at_a_table_is_in_it) {
    run("mkdir -p " STATE
        "/finished; sed 's/^moves.*/moves f5 d6 resign-black/' data/stored/3-table.save >" STATE
        "/finished/a.save");
    ck_assert_str_eq(explore("--skip-programs"), "1 d6 1 1 0 0\n");
}

TEST(with_no_base_the_search_lists_them_and_the_board_counts_them) {
    add_games();
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 d6\r/", "Games found: 2.");
    TYPE(terminal, "q", "Filter: your own games.");
    EXPECT(terminal, "Played here");
    TYPE(terminal, "\\", "The filter is off");
    ASSERT_NOT_SHOWN(terminal, "Played here");
}

TEST(a_game_opens_with_its_own_study_and_its_edited_details_reach_the_base) {
    add_game("b", "--black=machine --white=human", "d3 c5 f6 resign-white");
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 d6\r/", "Games found: 1.");
    TYPE(terminal, "\r", "Move 2 of 3");
    EXPECT(terminal, "8   7   6   5");
    EXPECT(terminal, "You");
    TYPE(terminal, "i:white\rAna\r:result\r0-1\rqq", "Ana ");
    ck_assert_str_eq(explore("--player=ana"), "1 d6 1 1 0 0\n");
    terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your finished games\r", "level 5 - Ana");
}

TEST(the_latest_game_is_listed_first) {
    add_games();
    run("cd " STATE "/finished; touch -d '2 seconds ago' b.save; touch -d '3 seconds ago' a.save");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:search\r", "Games found: 3.");
    const char *screen = terminal_screen(terminal);
    ck_assert(strstr(screen, " 0-1") < strstr(screen, " 1-0"));
}

TEST(one_row_switches_between_the_base_and_them) {
    add_games();
    Terminal *terminal = start("tabuleiro --base=data/base");
    TYPE(terminal, ":study\r:search\r", "Games found: 24.");
    TYPE(terminal, "\r", "Games found: 3.");
    TYPE(terminal, "\r", "Games found: 24.");
}

TEST(the_page_keeps_them_if_no_folder_is_given_for_the_base) {
    add_games();
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:search\r", "Games found: 3.");
    TYPE(terminal, "\r", "Which folder");
    TYPE(terminal, "\033", "Games found: 3.");
    TYPE(terminal, "\r", "Which folder");
    TYPE(terminal, "data/base\r", "Games found: 24.");
}

TEST(opening_them_leaves_the_stored_filter_and_an_unchanged_index_alone) {
    add_games();
    write_file(STATE "/filter", "tabuleiro-filter 1\nplayer Ana\n");
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, "/", "Games found: 0.");
    ck_assert_str_eq(read_file(STATE "/filter"), "tabuleiro-filter 1\nplayer Ana\n");
    TYPE(terminal, ":clear\r", "Games found: 3.");
    ck_assert_str_eq(read_file(STATE "/filter"), "tabuleiro-filter 1\n");
    const char *files = run("stat -c '%%i %%y' " STATE "/cache/*").out;
    explore("");
    ck_assert_str_eq(run("stat -c '%%i %%y' " STATE "/cache/*").out, files);
}

TEST(a_stored_choice_of_them_outlives_a_run_with_no_base) {
    add_games();
    write_file(STATE "/filter", "tabuleiro-filter 1\nown-games\n");
    TYPE(start("logica-chinesa --study"), "/:year\r1990\r", "Games found: 0.");
    ck_assert_str_eq(read_file(STATE "/filter"), "tabuleiro-filter 1\nown-games\nyears 1990\n");
}

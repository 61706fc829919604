/* The player's rating and losses on the page of progress, and the even game. */
#include "support/support.h"

#include "logica/engine/player.h"
#include "logica/screens/strength.h"

#define STATE ".local/state/tabuleiro"

static void add_scores(int count, const char *variant, const char *outcome, const char *marks,
                       const char *id) {
    run("mkdir -p " STATE "; cd " STATE "; [ -f scores ] || echo 'tabuleiro-scores 1' >scores; "
        "for i in $(seq %d); do printf "
        "'2026-12-20\\tlogica-chinesa\\t%s\\t%s\\t32\\t32\\t1\\t%s\\t\\t%s\\n'; done >>scores",
        count, variant, outcome, marks, id);
}

static void assert_fair_fight(const char *command, const char *keys, const char *level) {
    Terminal *terminal = start(command);
    TYPE(terminal, keys, "A fair fight");
    TYPE(terminal, ":fair fight\r", "Machine");
    EXPECT(terminal, level);
    terminal_free(terminal);
}

TEST(a_fair_fight_is_against_the_level_that_the_player_holds) {
    assert_fair_fight("tabuleiro", ":1\r", "level 3");
    add_scores(20, "-0 --level=6", "draw", "clean", "");
    add_scores(20, "-1 --level=2", "draw", "clean", "");
    assert_fair_fight("tabuleiro", ":1\r", "level 6");
    assert_fair_fight("tabuleiro", ":2\r", "level 2");
    ASSERT_HAS(run("echo 1 | tabuleiro").out, "A fair fight: level 3");
}

TEST(only_clean_games_against_a_level_are_rated) {
    add_scores(40, "-0 --level=5", "draw", "clean", "");
    add_scores(9, "-0 --level=9", "win", "undo", "");
    add_scores(9, "-0 --time=1", "win", "clean", "");
    add_scores(9, "against Ana", "win", "clean", "");
    add_scores(9, "-1 --level=9", "win", "clean", "");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your progress\r", "Games rated: 40.");
    EXPECT(terminal, "federation's");
    const char *words = strstr(terminal_screen(terminal), "Your rating is ");
    ck_assert_int_le(abs((int)strtol(words + strlen("Your rating is "), NULL, 10) -
                         level_rating(RULE_STANDARD, 5)),
                     5);
}

/* In this ending Black loses 106 discs, and White 136. */
static void add_game(const char *id, const char *players) {
    run("mkdir -p " STATE
        "/finished; printf 'tabuleiro-save 3\\ngame logica-chinesa\\noptions -0 %s "
        "--clock=0 --level=5 -s1\\nposition "
        "-X--OX--X-XOOX--XXOXOX--XXXOXX--XXOXOXX-XXOXOOXXOXXXXXOXXXOOOO-O X\\n"
        "moves c1 h5 g4 g3 h3 g2 h2 b2 g8 d1 a1 g1 h1 h4\\nend\\n' >" STATE "/finished/%s.save",
        players, id);
}

TEST(the_losses_are_the_players_own_in_games_that_have_a_clean_score) {
    add_game("a", "--black=machine --white=human");
    add_game("helped", "--black=human --white=machine");
    add_game("taken-over", "--black=human --white=machine");
    add_scores(1, "-0 --level=5", "win", "clean", "a");
    add_scores(1, "-0 --level=5", "win", "hint", "helped");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your progress\rf", "Games not reviewed yet: 1.");
    TYPE(terminal, "a", "average game: endgame 136.");
    ASSERT_NOT_SHOWN(terminal, "not reviewed");
    terminal = terminal_start("tabuleiro --plain", 200, 50);
    terminal_send(terminal, "study\ryour progress\r");
    ck_assert(terminal_await_output(terminal, 0, "Endgame, moves 41 to 60: 136"));
}

static void add_table_games(int count, const char *edit) {
    run("mkdir -p " STATE
        "/finished; for i in $(seq %d); do sed 's/^moves.*/moves f5 d6 resign-black/; %s' "
        "data/stored/3-table.save >" STATE
        "/finished/$(echo \"$i%s\" | cksum | cut -d' ' -f1).save; done",
        count, edit, edit);
}

TEST_LOOP(games_at_tables_are_charted_up_to_thirty_but_not_with_an_undo_or_another_rule, 2) {
    add_table_games(_i == 0 ? 2 : 33, "");
    add_table_games(1, "s/^marks/marks undo/");
    add_table_games(1, "s/^options -0/options -1/");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your progress\r", _i == 0 ? "reviewed yet: 2." : "reviewed yet: 30.");
}

TEST(the_even_level_keeps_within_a_kiosks_limit) {
    const PlayerRating strong = {.games = 1, .rating = 4000};
    ck_assert_int_eq(even_level(&(App){.limits = limits_none}, RULE_STANDARD, &strong), 10);
    ck_assert_int_eq(even_level(&(App){.limits = limits_kiosk}, RULE_STANDARD, &strong), 8);
}

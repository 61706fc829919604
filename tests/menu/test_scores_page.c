/* The table of scores, and its chart. */
#include "support/support.h"

#include "game/scores.h"

TEST(scores_have_names_except_in_a_pipe) {
    run("mkdir -p .local/state/tabuleiro; cp data/screens/scores .local/state/tabuleiro");
    ASSERT_HAS(run("tabuleiro --scores").out, "+- -t5 -m20 -a -.\n");
    ASSERT_HAS(run("echo scores | tabuleiro").out, "5×5, up to 20");
    Terminal *terminal = terminal_start("tabuleiro --scores", 80, 24);
    ck_assert_int_eq(terminal_wait(terminal), 0);
    EXPECT(terminal, "5×5, up to 20, alternating, each tile once");
    ASSERT_LACKS(terminal_screen(terminal), "--");
    terminal = start("tabuleiro -s9");
    TYPE(terminal, ":scores\rcc\ryn", "Machine  level 5");
    TYPE(terminal, "?  ", "seed is 9.");
    TYPE(terminal, "q", "Machine");
    TYPE(terminal, "qee\r", "Round: 1");
    EXPECT(terminal, "The daily board");
}

TEST(a_chart_holds_a_score_below_zero_or_above_its_target) {
    static const char file[] = "tabuleiro-scores 1\n2026-01-01\tg\t\tpoints\t-9\t50\t1\tclean\t\n"
                               "2026-01-01\tg\t\tpoints\t150\t50\t1\tundo\t\n";
    Scores scores = {0};
    RecentGame games[MAX_RECENT_GAMES];
    write_file("scores", file);
    ck_assert(scores_read("scores", &(ScoreReader){NULL, scores_tally, &scores, 0}, NULL));
    ck_assert_int_eq(tally_recent_games(&scores.rows[0], games), 2);
    ck_assert(games[0].percent == 0 && games[1].percent == 100 && games[1].marked);
}

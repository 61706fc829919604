/* The score file, and the table that is made from it. */
#include "support/support.h"

#include "game/scores.h"

#include <sys/resource.h>

#define STATE ".local/state/tabuleiro"

TEST(scores_with_and_without_a_game_id_share_a_file) {
    bool is_new = true;
    run("mkdir -p " STATE "; cp data/stored/1-named.scores " STATE "/scores");
    ASSERT_HAS(run("tabuleiro --scores").out, "best 90/96 (93%), seed 1, 2026-12-25; played 2\n");
    ck_assert(scores_add(STATE "/scores", &(Score){0}, "20261225-2de5808828da", &is_new, NULL) &&
              !is_new);
}

TEST(trailing_spaces_are_not_read_as_a_players_name) {
    run("mkdir -p " STATE "; sed 's/$/ /' data/stored/1.scores >" STATE "/scores");
    ASSERT_HAS(run("tabuleiro --scores").out, "\n  won 1");
}

TEST(a_streak_counts_days_in_a_row) {
    run("mkdir -p " STATE "; cp data/stored/1.scores " STATE "/scores");
    set_time("2027-01-01 12:00");
    ASSERT_HAS(run("tabuleiro --scores").out, "streak 2");
    set_time("2027-01-02 12:00");
    ASSERT_HAS(run("tabuleiro --scores").out, "streak 2");
    set_time("2027-01-03 12:00");
    ASSERT_HAS(run("tabuleiro --scores").out, "streak 0");
}

TEST(fifty_games_ending_at_once_lose_no_score) {
    Terminal *players[50];
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = terminal_start("mais-ou-menos -s1 --plain", 80, 24);
    }
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        EXPECT(players[i], "*Round:  1");
    }
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        terminal_send(players[i], "xcweq");
    }
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        ck_assert_int_eq(terminal_wait(players[i]), 0);
    }
    ASSERT_HAS(run("mais-ou-menos --scores").out, "seed 1, ");
    ASSERT_HAS(run("mais-ou-menos --scores").out, "; played 50\n");
}

/* Restoring the older save imitates a crash, or a full disk, between writing the score and the last
 * save. */
TEST(a_game_that_ends_twice_counts_once) {
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "xcw", "Round: 4");
    await_save("moves x d w");
    run("cp " STATE "/games/*.save .");
    TYPE(terminal, "e", "Game over");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(run("tabuleiro --scores").out, "; played 1\n");
    run("mv *.save " STATE "/games; rm " STATE "/finished/*");
    terminal = start("tabuleiro --resume");
    TYPE(terminal, "e", "game was already");
    ASSERT_HAS(run("tabuleiro --scores").out, "; played 1\n");
    TYPE(terminal, "t", "Round: 1");
    TYPE(terminal, "xcwe", "Game over");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(run("tabuleiro --scores").out, "; played 2\n");
}

/* The file is searched in chunks, so the line is tried around the end of the first chunk. */
TEST(a_game_is_found_anywhere_in_a_long_score_file) {
    const Score score = {.date = 20260101, .game = "mais-ou-menos"};
    for (int blanks = 32768 - 64; blanks < 32768; blanks += 3) {
        Text file = {0};
        bool is_new = true;
        text_printf(&file, "tabuleiro-scores 1\n%*s\t20260101-game\n", blanks, "");
        write_file("scores", file.data);
        ck_assert(scores_add("scores", &score, "20260101-game", &is_new, NULL) && !is_new);
        ck_assert(scores_add("scores", &score, "20260101-gam", &is_new, NULL) && is_new);
    }
}

/* The game's lock cannot be created, so each --resume plays a copy with a new id. */
TEST(copies_of_one_game_count_once) {
    run("mkdir -p " STATE "/games/a.lock");
    write_file(STATE "/games/a.save",
               "tabuleiro-save 1\ngame mais-ou-menos\noptions -s1\nmoves x\nend\n");
    for (int round = 0; round < 2; round++) {
        Terminal *terminal = start("tabuleiro --resume");
        TYPE(terminal, ":stop\r", "Your record");
        terminal_send(terminal, "q");
        ck_assert_int_eq(terminal_wait(terminal), 0);
    }
    ck_assert_int_eq(count_of(read_file(STATE "/scores"), "mais-ou-menos"), 1);
}

TEST(a_score_that_does_not_fit_leaves_no_part_of_a_line) {
    const Score score = {.date = 20260101, .game = "mais-ou-menos"};
    struct rlimit usual;
    bool is_new;
    write_file("scores", "tabuleiro-scores 1\n");
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){70, usual.rlim_max});
    const bool added = scores_add("scores", &score, "a-name-that-does-not-fit", &is_new, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(!added);
    ck_assert_str_eq(read_file("scores"), "tabuleiro-scores 1\n");
}

TEST(the_score_table_takes_any_number_of_rows) {
    run("mkdir -p " STATE "; (echo tabuleiro-scores 1; (seq 20000; seq 20000) | "
        "sed 's/^/2026-01-01\tmais-ou-menos\t\tpoints\t1\t2\t3\tclean\t/') >" STATE "/scores");
    const Run result = run("tabuleiro --scores | grep -c 'played 2$'");
    ck_assert_str_eq(result.out, "20000\n");
    ck_assert_str_eq(result.err, "");
    ck_assert(scores_has_recent(STATE "/scores", "mais-ou-menos"));
    ck_assert(!scores_has_recent(STATE "/scores", "logica-chinesa"));
}

TEST(the_tail_of_an_overlong_line_is_no_score) {
    run("mkdir -p " STATE "; printf 'tabuleiro-scores "
        "1\\n%%1025s2026-01-01\tmais-ou-menos\t\tpoints\t1\t2\t3\tclean\t\\n' x >" STATE "/scores");
    const Run result = run("tabuleiro --scores");
    ASSERT_HAS(result.out, "No scores yet");
    ASSERT_HAS(result.err, "scores:2: a damaged line");
}

TEST(a_game_with_undo_sets_no_record) {
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "xuxcwe", "With undo or hints");
    ASSERT_HAS(run("mais-ou-menos --scores").out, "no record yet; 1 with undo or hints");
}

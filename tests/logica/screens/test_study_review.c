/* A review on the study board and from the command line: storing, deepening and exporting it. */
#include "support/support.h"

#include "logica/records/records.h"

#define REVIEWS ".local/state/tabuleiro/reviews"
#define OPENING "f5d6c5f4e3c6d3f6e6b5c4f3d7c7"

static void leave(Terminal *terminal) {
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    terminal_free(terminal);
}

static Terminal *review_opening(const char *flags) {
    Text command = {0};
    write_file("game", OPENING);
    text_printf(&command, "logica-chinesa --load=game %s", flags);
    Terminal *terminal = start(command.data);
    EXPECT(terminal, "The biggest mistakes");
    return terminal;
}

TEST(a_game_opens_with_its_stored_review_unless_a_time_is_given) {
    leave(review_opening(""));
    run("sed -i 's/^2 book usual \\([0-9]*\\) .*/2 book usual \\1 240 f6 0 d6/' " REVIEWS "/*");
    Terminal *terminal = review_opening("");
    EXPECT(terminal, "Move 2: d6 cost White about 30");
    leave(terminal);
    terminal = review_opening("--time=0.2");
    ASSERT_NOT_SHOWN(terminal, "d6 cost");
}

TEST(a_script_stores_no_review) {
    ASSERT_HAS(run("echo review | logica-chinesa --load=data/ending.pgn").out, "Armies lost");
    ck_assert_int_ne(access(REVIEWS, F_OK), 0);
}

TEST(a_review_is_deepened_and_stored_at_once) {
    Terminal *terminal = review_opening("");
    TYPE(terminal, ">", "The deeper review is done.");
    ASSERT_HAS(run("cat " REVIEWS "/*").out, "\n14 estimate deep ");
    TYPE(terminal, ">", "Reviewing more deeply:");
    TYPE(terminal, ">", "The deeper review is stopped.");
    EXPECT(terminal, "The biggest mistakes");
    leave(terminal);
    ASSERT_LACKS(run("cat " REVIEWS "/*").out, "estimate usual");
}

TEST(an_exact_review_cannot_be_deepened) {
    ASSERT_HAS(run("echo deepen | logica-chinesa --load=data/ending.pgn 2>&1").out,
               "as deep as it can be");
}

TEST(the_losses_are_the_sums_of_the_costs_in_each_phase) {
    const char *out = run("logica-chinesa --review data/ending.pgn | tee table").out;
    Text sums = {0};
    text_printf(&sums, "endgame: Black -, -, %s; White -, -, %s.",
                run("awk '$2 == \"Black\" { s += $6 } END { printf s }' table").out,
                run("awk '$2 == \"White\" { s += $6 } END { printf s }' table").out);
    ASSERT_HAS(out, sums.data);
}

TEST(an_exported_review_has_marks_values_and_better_lines_beside_the_players_own) {
    const Run export = run("logica-chinesa --review data/ending.pgn --export pgn | tee reviewed");
    ck_assert_str_eq(export.err, "");
    ASSERT_HAS(export.out,
               "h5?? {[%value -2]}\n{Too soon.}\n{(Tabuleiro: ?? This move costs 12 armies.");
    ASSERT_HAS(export.out, "(2... a1 {[%value");
    ck_assert_str_eq(run("logica-chinesa --replay reviewed").out,
                     run("logica-chinesa --replay data/ending.pgn").out);
    ck_assert_str_eq(run("logica-chinesa --review reviewed --export pgn").out, export.out);
}

TEST(another_format_says_what_it_leaves_out_of_a_review) {
    const Run export = run("logica-chinesa --review data/ending.pgn --export ggf");
    ASSERT_HAS(export.out, "W[H5/-2]");
    ASSERT_HAS(export.err, "Left out of the export: variations");
}

TEST(the_study_board_exports_the_review_of_the_main_line_and_keeps_the_study_as_it_was) {
    run("printf '3 a1\\nexport\\nwith the review\\nout.pgn\\nexport\\npgn\\nplain.pgn\\n' | "
        "logica-chinesa --load=data/ending.pgn");
    ASSERT_HAS(read_file("out.pgn"), "{(Tabuleiro: ?? This move costs 12 armies.");
    ASSERT_LACKS(read_file("plain.pgn"), "value");
}

TEST(a_second_review_replaces_the_first_and_a_persons_mark_stays) {
    run("sed 's/c1 /c1?? {(Tabuleiro: ?? It lost.) Mine.} /; s/h5 /h5!? /; s/g4 /g4?? {(Tabuleiro: "
        "It lost.)} /' data/ending.pgn >game");
    const char *out = run("logica-chinesa --review game --export pgn").out;
    ASSERT_HAS(out, "c1 {[%value +10]}\n{Mine.}\n2. d1");
    ASSERT_HAS(out, "h5!? ");
    ASSERT_HAS(out, "g4?? ");
    ASSERT_LACKS(out, "It lost");
}

TEST(a_review_with_a_time_does_not_pass_for_one_with_the_usual_effort) {
    leave(review_opening("--time=0.2"));
    ASSERT_HAS(run("cat " REVIEWS "/*").out, "\n14 estimate low ");
    leave(review_opening(""));
    ASSERT_HAS(run("cat " REVIEWS "/*").out, "\n14 estimate usual ");
}

TEST(a_visitor_can_deepen_a_review_only_once) {
    Terminal *terminal = start("tabuleiro --kiosk");
    TYPE(terminal, "\rAna\r:study\r:study board\r:" OPENING "\r", "The biggest mistakes");
    TYPE(terminal, ">", "The deeper review is done.");
    TYPE(terminal, ">", "as deep as it can be");
    ASSERT_HAS(run("cat $(find .local -name '*.review')").out, "\n14 estimate usual ");
}

/* --solve and --analyse. */
#include "support/support.h"

TEST_LOOP(the_directional_endgames_solve, 2) {
    const char *expected = run("sed -n 's/.* X; //p' data/directional-endgames.obf").out;
    ck_assert_int_eq(count_of(expected, "\n"), 30);
    ck_assert_str_eq(
        run("logica-chinesa -1 --threads=%d --solve data/directional-endgames.obf | cut -d' ' -f3",
            1 + 2 * _i)
            .out,
        expected);
}

TEST(solve_names_a_pass_and_an_end_and_goes_on_after_a_bad_line) {
    write_file("positions",
               "% two\nXO-------------------------------------------------------------- O\n"
               "XO------------------------------------------------------------ O\n"
               "XX-------------------------------------------------------------- O;\n");
    const Run result = run("logica-chinesa --solve positions");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.out, "1 pass -64 ");
    ASSERT_HAS(result.out, "\n3 end -64 ");
    ASSERT_HAS(result.err, "positions: game 2: a position needs 64 squares");
}

#define EMPTY_60 "------------------------------------------------------------"

TEST(analyse_prints_moves_passes_and_ends_and_goes_on_after_a_bad_line) {
    write_file("positions",
               "XO-O" EMPTY_60 " X\nXO--" EMPTY_60 " O\nXO" EMPTY_60 " O\nXX--" EMPTY_60 " O\n");
    const Run result = run("LANGUAGE=pt_BR logica-chinesa --analyze positions --lines all");
    ck_assert_str_eq(result.out, "1 c1 +64 exact c1--e1\n2 pass -64 exact --c1\n4 end -64 exact\n");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "positions: ");
}

TEST(analyse_repeats_for_a_number_of_nodes_and_gives_as_many_lines_as_asked) {
    write_file("games", "f5d6\n\nf5d6\n");
    const char *out = run("logica-chinesa --analyse games --nodes 50000 --lines 2").out;
    ck_assert_str_eq(
        run("logica-chinesa --analyse games --nodes 50000 --lines 2 | cut -c3- | sort -u | "
            "grep -cE '^(..) [-+][0-9]+[.][0-9] estimate \\1([a-h][1-8])+$'")
            .out,
        "2\n");
    ck_assert_int_eq(count_of(out, "\n"), 4);
    ck_assert_int_eq(
        count_of(run("echo f5 | logica-chinesa --analyse - --time 0.01 --lines 99").out, "\n"), 3);
    ck_assert_int_eq(count_of(run("echo f5 | logica-chinesa --analyse - --nodes 1").out, "\n"), 1);
}

TEST(a_move_that_loses_every_disc_is_worth_just_that) {
    const char *out =
        run("echo d3c3b3d2e1d6d7 | logica-chinesa --analyse - --lines all --nodes 1000000").out;
    ASSERT_HAS(out, "\n1 e3 -64.0 estimate e3f4\n");
}

TEST(a_move_that_ends_the_game_is_exact_among_estimates) {
    const char *out =
        run("echo f5d6c5f4e7f6g5e6 | logica-chinesa --analyse - --lines 2 --nodes 9000").out;
    ASSERT_HAS(out, "1 e3 +64 exact e3\n");
    ASSERT_HAS(out, " estimate ");
}

TEST(analyse_stops_by_itself_and_on_any_number_of_threads) {
    ASSERT_HAS(run("echo f5 | logica-chinesa --analyse -").out, " estimate ");
    ASSERT_HAS(run("echo f5 | logica-chinesa --analyse - --nodes 1 --threads 2").out, " estimate ");
}

TEST(lines_and_nodes_are_checked) {
    static const char *const bad[] = {"--lines 2", "--nodes 5 --solve x", "--analyse x --lines 0",
                                      "--analyse x --lines some", "--analyse x --nodes 0"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const Run result = run("logica-chinesa %s", bad[i]);
        ck_assert_int_eq(result.status, STATUS_USAGE);
        ASSERT_HAS(result.err, strstr(bad[i], "lines") != NULL ? "--lines" : "--nodes");
    }
}

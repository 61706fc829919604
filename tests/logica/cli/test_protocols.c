/* The engine as another program runs it: input during a search, long lines, and the end of input.
 */
#include "support/support.h"

#define ENDLESS "set depth 60\nmove F5\n"

TEST(a_script_gets_every_answer_in_order) {
    write_file("commands", "nboard 2\r\nset depth 10\r\ngo\r\nmove F5\r\nhint 1\r\nlearn");
    const Run result = run("logica-chinesa --nboard <commands");
    ck_assert(result.status == 0 && result.err[0] == '\0');
    ASSERT_HAS(strstr(result.out, "=== "), " 0 10\n");
    ASSERT_HAS(result.out, "status\nlearned\n");
}

/* The board waits until the search is under way, and then sends its lines in NBoard's order. */
TEST_LOOP(a_ping_behind_other_lines_stops_a_search, 3) {
    static const char *const searches[] = {"go", "hint 2", "analyze"};
    write_file("out", "");
    const Run result =
        run("(echo '" ENDLESS "%s'; until grep -q Thinking out; do sleep 0.02; done; "
            "echo 'move D6\nset depth 2\nping 5\ngo') | "
            "logica-chinesa --nboard --threads=2 >out",
            searches[_i]);
    ck_assert_int_eq(result.status, 0);
    const char *after = strstr(read_file("out"), "pong 5\n");
    ck_assert_ptr_nonnull(after);
    ck_assert(count_of(after, "search ") == 1 && count_of(after, " 0 2\n") == 1);
    ASSERT_HAS(after, "=== ");
}

TEST(quit_ends_a_search_and_the_session) {
    const Run result = run("echo '" ENDLESS "hint 1\nquit\nlearn' | logica-chinesa --nboard");
    ck_assert(result.status == 0 && count_of(result.out, "learned") == 0);
    ASSERT_HAS(result.out, "search ");
}

TEST(a_search_ends_when_nobody_reads_its_answer) {
    const Run result = run("echo '" ENDLESS "analyze' | logica-chinesa --nboard | head -1");
    ck_assert_str_eq(result.out, "status Thinking...\n");
}

TEST(a_long_line_is_refused_and_never_cut) {
    ck_assert_str_eq(run("printf 'move F5%%70000s\\njunk%%70000s\\ngo\\nping 1\\n' x x | "
                         "logica-chinesa --nboard")
                         .out,
                     "status That is too long: the limit is 65536 bytes.\n"
                     "status That is too long: the limit is 65536 bytes.\npong 1\n");
    ck_assert_str_eq(run("printf 'name%%5000s\\nname' x | logica-chinesa --gtp").out,
                     "? line too long\n\n= Tabuleiro\n\n");
}

TEST(an_older_protocol_is_refused) {
    const Run result = run("echo 'nboard 1\nF5\ngo' | logica-chinesa --nboard");
    ck_assert(result.status == 1 && count_of(result.out, "===") == 0);
    ASSERT_HAS(result.err, "version 2");
}

TEST(closed_input_is_empty_and_lost_output_is_an_error) {
    ck_assert_int_eq(run("logica-chinesa --nboard <&-").status, 0);
    const Run result = run("yes learn | logica-chinesa --nboard >&-");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "standard output");
}

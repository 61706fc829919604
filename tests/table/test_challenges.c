/* A member challenges another by name. */
#include "support/club.h"

TEST(the_challenged_member_is_told_wherever_they_are_and_nobody_else_gets_the_seat) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui Sá");
    Terminal *eva = start_new_visitor("Eva");
    TYPE(rui, ":free play\r:original\r", "Round: 1");
    TYPE(ana, ":tables\r:challenge rui\r", "Challenge Rui Sá");
    TYPE(ana, ":open it\r", "Waiting for Rui Sá");
    EXPECT(rui, "Ana challenges you");
    TYPE(eva, ":tables\r", "reserved");
    ASSERT_LACKS(eva->output.data, "challenges you");
    ASSERT_HAS(run("logica-chinesa --join=club1").err, "kept for another");
    kill(referee_pid(), SIGKILL);
    TYPE(rui, "q", "Your code");
    TYPE(rui, ":tables\r", "kept for you");
    TYPE(rui, "\r", "table club1, rated");
    EXPECT(ana, "Rui Sá is here");
}

TEST(the_list_has_those_who_are_here_first_and_never_oneself) {
    run("printf 'new here\\nBia\\n' | " KIOSK);
    start_new_visitor("Rui");
    const char *out =
        run("printf 'new here\\nAna\\ntables\\nchallenge a member\\nbia\\n' | " KIOSK).out;
    ASSERT_HAS(out, " 1. Rui: here\n 2. Bia\nType");
    ASSERT_HAS(out, "Challenge Bia");
}

TEST(a_challenge_to_nobody_says_so) {
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":tables\r:challenge\r", "no other members");
    start_new_visitor("Rui");
    TYPE(ana, ":challenge Zed\r", "'Zed'");
}

TEST(nobody_is_interrupted_by_more_than_three_challenges_at_once) {
    run("for name in Ana Rui; do printf 'new here\\n%%s\\n' $name | " KIOSK "; done");
    const int rui = connect_raw("hello 3 own 2\nwhoami\n");
    read_until(rui, "ok\n");
    for (int i = 0; i < 5; i++) {
        read_until(connect_raw("hello 3 own 1\nopen logica-chinesa t%d black @2 1000 1 \t\n", i),
                   "end\n");
    }
    dprintf(rui, "whoami\n");
    ck_assert_int_eq(count_of(read_until(rui, "ok\n"), "challenge Ana\n"), 3);
}

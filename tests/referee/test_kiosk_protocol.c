/* The kiosk's requests: enrolling, logging in with a code, and who may ask for what. */
#include "raw_client.h"

#define FROM(address) "hello 3 own 0 " address "\n"

TEST(a_member_is_not_the_administrator) {
    static const char *const requests[] = {"remove 1 force", "rename 1 X", "void 1", "results 0"};
    enrol("AAAAAAAAAA", "Ana");
    enrol("BBBBBBBBBB", "Rui");
    const char *members = read_until(connect_raw("hello 3 own 1\nmembers 0\n"), "ok\n");
    ASSERT_HAS(members, "row 2 Rui\t1 - - 0 0 0\n");
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        read_until(connect_raw("hello 3 own 1\n%s\n", requests[i]), "bye protocol");
    }
}

TEST(an_enrolment_that_is_repeated_counts_once) {
    enrol("AAAAAAAAAA", "Ana");
    enrol("AAAAAAAAAA", "Ana");
    ck_assert_str_eq(sql("SELECT name FROM members"), "Ana\n");
}

TEST(wrong_codes_are_slowed_across_connections_and_logged) {
    int logins[4];
    enrol("AAAAAAAAAA", "Ana");
    const Millis began = clock_now();
    for (size_t i = 0; i < COUNT_OF(logins); i++) {
        logins[i] = connect_raw(FROM("10.0.0.7") "%s %s\n", i == 1 ? "enrol 0 1 CCCCCCCCCC" : "try",
                                i < 3 ? "BBBBBBBBBB" : "AAAAAAAAAA");
    }
    read_until(logins[0], "refused unknown-code");
    read_until(logins[3], "row 1 Ana\t");
    ck_assert_int_ge(clock_now() - began, 3 * SECOND - 10);
    const char *log = read_file(STATE "/referee.log");
    ck_assert_int_eq(count_of(log, "wrong code from 10.0.0.7\n"), 2);
    ASSERT_LACKS(log, "BBBB");
}

TEST(a_guesser_does_not_keep_others_waiting) {
    enrol("AAAAAAAAAA", "Ana");
    for (int i = 0; i < 12; i++) {
        connect_raw(FROM("10.0.0.7") "try BBBBBBBBBB\n");
    }
    read_until(connect_raw(FROM("10.0.0.70") "try AAAAAAAAAA\n"), "row 1 Ana\t");
    ck_assert_int_lt(count_of(read_file(STATE "/referee.log"), "wrong code"), 12);
}

TEST(a_new_code_ends_the_other_logins_and_they_cannot_replace_it) {
    enrol("AAAAAAAAAA", "Ana");
    const int thief = connect_raw("hello 3 own 1\nmembers 0\n");
    read_until(thief, "ok\n");
    for (int i = 0; i < 2; i++) {
        const int ana = connect_raw("hello 3 own 1\nrecode AAAAAAAAAA BBBBBBBBBB\n");
        ck_assert_str_eq(read_until(ana, "\n"), "ok\n");
    }
    read_until(thief, "notice recoded");
    dprintf(thief, "recode AAAAAAAAAA CCCCCCCCCC\n");
    read_until(thief, "refused recoded");
    ck_assert_str_eq(sql("SELECT code FROM members"), "BBBBBBBBBB\n");
}

#define CONFINED_ANA(codes) "hello 3 confined 1 10.0.0.7\t\t" codes "\n"

TEST_LOOP(a_new_code_disconnects_a_confined_login_and_keeps_it_out, 2) {
    enrol("AAAAAAAAAA", "Ana");
    const int thief = connect_raw(CONFINED_ANA("AAAAAAAAAA") "whoami\n");
    read_until(thief, "ok\n");
    read_until(_i == 0 ? connect_raw(OWN "reset-code 1 BBBBBBBBBB\n")
                       : connect_raw(CONFINED_ANA("AAAAAAAAAA") "recode AAAAAAAAAA BBBBBBBBBB\n"),
               "ok\n");
    read_until(thief, "bye recoded");
    ck_assert_str_eq(read_until(connect_raw(CONFINED_ANA("AAAAAAAAAA") "whoami\n"), NULL),
                     "bye recoded 0\n");
    read_until(connect_raw(CONFINED_ANA("AAAAAAAAAA BBBBBBBBBB") "whoami\n"), "ok\n");
}

TEST(a_confined_client_that_floods_the_referee_is_disconnected) {
    enrol("AAAAAAAAAA", "Ana");
    const int flooder = connect_raw(CONFINED_ANA("AAAAAAAAAA"));
    for (int i = 0; i < 100 && dprintf(flooder, "%s", run("yes whoami | head -500").out) > 0; i++) {
    }
    read_until(flooder, "bye protocol");
}

TEST(with_signup_off_a_name_tells_nothing_about_codes) {
    enrol("AAAAAAAAAA", "Ana");
    read_until(connect_raw(OWN "set signup off\n"), "ok\n");
    read_until(connect_raw(OWN "enrol 0 1 CCCCCCCCCC AAAAAAAAAA\n"), "refused signup-closed");
}

TEST(a_guesser_cannot_get_ahead_by_changing_address_within_an_ipv6_network) {
    enrol("AAAAAAAAAA", "Ana");
    for (int i = 1; i <= 12; i++) {
        connect_raw(FROM("2001:db8::%d") "try BBBBBBBBBB\n", i);
    }
    read_until(connect_raw(FROM("2001:db8:1::1") "try AAAAAAAAAA\n"), "row 1 Ana\t");
    ck_assert_int_lt(count_of(read_file(STATE "/referee.log"), "wrong code"), 12);
}

/* Races under a referee that runs inside the test, so that its clock can be moved and its
 * answers come in a known order. */
#include "plusminus/rules/game.h"
#include "referee/server.h"
#include "support/club.h"

#include <sys/socket.h>

#define SUMS "mais-ou-menos sums-5 60000 "

/* Each member has one connection, whose index is their id. The last is for the lobby. */
enum { OWNER, ANA, RUI, EVA, BIA, LOBBY };

static Referee *referee;
static int links[LOBBY + 1];

static void start_referee(void) {
    static const GameType *const types[] = {&plusminus_type, NULL};
    ck_assert(make_folders(STATE, NULL));
    referee = server_create(STATE, STATE "/club.db", types, NULL);
    ck_assert_ptr_nonnull(referee);
}

static void pass(Millis time) {
    referee->now += time;
    server_poll(referee, NULL, 0, 0);
}

/* What a member has been sent since they last looked. */
static const char *told(int member) {
    static char text[16384];
    const ssize_t length = recv(links[member], text, sizeof text - 1, MSG_DONTWAIT);
    text[max64(length, 0)] = '\0';
    return text;
}

/* Returns the answer. The second turn of the loop sends what the first has only queued. */
static const char *say(int member, const char *line) {
    told(member);
    dprintf(links[member], "%s\n", line);
    pass(0);
    pass(0);
    return told(member);
}

static const char *arrive(int member, const char *line) {
    int pair[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
    server_add_peer(referee, pair[0], geteuid());
    links[member] = pair[1];
    dprintf(pair[1], "hello 3 own %d\n", member == LOBBY ? ANA : member);
    return say(member, line);
}

static void leave(int member) {
    close(links[member]);
    pass(0);
}

/* Ana opens race 7, and Rui enters it. */
static void open_for_two(const char *request) {
    start_referee();
    sql("WITH n(id) AS (VALUES (1), (2), (3), (4))"
        " INSERT INTO members SELECT id, 'P' || id, id, id, 'visitor-' || id, 0, 0 FROM n");
    arrive(ANA, request);
    arrive(RUI, "race-join 7 1");
}

static void start_for_two(void) {
    open_for_two("race-open 7 1 " SUMS "0");
    ASSERT_HAS(say(ANA, "start 1"), "race 1 running");
}

static void count_down_for_two(void) {
    open_for_two("race-open 7 1 " SUMS "10000");
    ASSERT_HAS(say(ANA, "start 1"), "race 1 countdown");
}

static void forbid_saving(bool is_forbidden) {
    sqlite3_exec(referee->database.handle,
                 is_forbidden ? "PRAGMA query_only = 1" : "PRAGMA query_only = 0", NULL, NULL,
                 NULL);
}

static char *stored_races(void) {
    return sql("SELECT id, stage FROM races ORDER BY id");
}

static char *stored_racers(void) {
    return sql("SELECT member FROM racers ORDER BY position");
}

TEST(leaving_during_the_countdown_withdraws_a_racer) {
    open_for_two("race-open 7 1 " SUMS "10000");
    arrive(EVA, "race-join 7 1");
    say(ANA, "start 1");
    ASSERT_HAS(say(RUI, "enter 0"), "race 1 countdown");
    ck_assert_str_eq(stored_racers(), "1\n3\n");
    pass(10 * SECOND);
    ASSERT_HAS(say(EVA, "enter 0"), "race 1 running");
    ck_assert_str_eq(stored_racers(), "1\n3\n");
}

TEST(a_countdown_that_stops_for_lack_of_racers_takes_in_latecomers) {
    count_down_for_two();
    arrive(EVA, "race-join 7 1");
    ASSERT_HAS(say(RUI, "enter 0"), "race 1 open");
    ck_assert_str_eq(stored_racers(), "1\n3\n");
}

TEST(a_ban_stops_a_countdown_that_is_left_with_one_racer) {
    count_down_for_two();
    ASSERT_HAS(arrive(OWNER, "ban 2 1"), "ok");
    ck_assert_str_eq(stored_races(), "7|open\n");
}

TEST(a_latecomer_begins_the_next_heat_when_the_racers_have_gone) {
    start_for_two();
    arrive(EVA, "race-join 7 1");
    arrive(BIA, "race-join 7 1");
    leave(ANA);
    leave(RUI);
    ASSERT_HAS(say(EVA, "end 1"), "refused not-now");
    pass(MINUTE);
    ASSERT_HAS(told(EVA), "race 1 over 60000 1 1 0");
    say(EVA, "enter 0");
    ASSERT_HAS(told(BIA), "race 1 over 60000 1 1 0");
    say(EVA, "enter 1");
    ASSERT_HAS(say(EVA, "again 1 " SUMS "0"), "race 2 running");
    ck_assert_str_eq(stored_racers(), "3\n4\n");
}

TEST(a_racer_who_chose_to_watch_is_not_in_the_next_heat) {
    start_for_two();
    say(ANA, "end 1");
    say(RUI, "enter 0");
    ASSERT_HAS(say(ANA, "again 1 " SUMS "0"), "race 2 open");
    ck_assert_str_eq(stored_racers(), "1\n");
}

TEST(results_that_are_being_viewed_neither_give_way_nor_count_against_their_organiser) {
    start_for_two();
    say(ANA, "end 1");
    for (int viewer = EVA; viewer <= BIA; viewer++) {
        char line[100];
        leave(ANA);
        snprintf(line, sizeof line, "race-open %d 1 " SUMS "0", viewer);
        arrive(ANA, line);
        snprintf(line, sizeof line, "race-join %d 1", viewer);
        arrive(viewer, line);
        say(ANA, "start 1");
        say(ANA, "end 1");
    }
    leave(ANA);
    ASSERT_HAS(arrive(ANA, "race-open 8 1 " SUMS "0"), "race 1 open");
    ck_assert_str_eq(stored_races(), "3|over\n4|over\n7|over\n8|open\n");
    leave(RUI);
    leave(ANA);
    arrive(ANA, "race-open 9 1 " SUMS "0");
    ck_assert_str_eq(stored_races(), "3|over\n4|over\n8|open\n9|open\n");
}

TEST(a_running_race_that_everyone_has_left_does_not_give_way) {
    start_for_two();
    leave(ANA);
    leave(RUI);
    arrive(ANA, "race-open 8 1 " SUMS "0");
    ck_assert_str_eq(stored_races(), "7|running\n8|open\n");
}

TEST(a_running_race_keeps_the_referee_until_its_time_is_up) {
    start_for_two();
    leave(ANA);
    leave(RUI);
    pass(30 * SECOND);
    ck_assert_int_eq(server_needed_for(referee), NEVER);
    ck_assert_str_eq(sql("SELECT elapsed >= 30000 FROM races"), "1\n");
    pass(30 * SECOND);
    ck_assert_str_eq(stored_races(), "7|over\n");
    ck_assert_int_eq(server_needed_for(referee), 0);
}

TEST(a_race_is_deleted_an_hour_after_the_last_person_has_left) {
    open_for_two("race-open 7 1 " SUMS "0");
    pass(2 * HOUR);
    leave(ANA);
    leave(RUI);
    pass(HOUR - MINUTE);
    ck_assert_str_eq(stored_races(), "7|open\n");
    pass(MINUTE);
    ck_assert_str_eq(stored_races(), "");
}

TEST(a_visit_renews_the_stored_age_of_a_race) {
    open_for_two("race-open 7 1 " SUMS "0");
    server_destroy(referee);
    sql("UPDATE races SET updated = updated - 50 * 60000");
    start_referee();
    arrive(EVA, "race-join 7 0");
    server_destroy(referee);
    sql("UPDATE races SET updated = updated - 50 * 60000");
    start_referee();
    ASSERT_HAS(arrive(LOBBY, "list"), "event race 7");
    pass(10 * MINUTE);
    ck_assert_str_eq(stored_races(), "");
}

TEST(while_nothing_can_be_saved_a_lobby_lists_the_race_as_it_is_stored) {
    open_for_two("race-open 7 1 " SUMS "0");
    forbid_saving(true);
    ASSERT_HAS(arrive(EVA, "race-join 7 1"), "notice disk");
    ASSERT_HAS(arrive(LOBBY, "list"), "event race 7 mais-ou-menos open entered 2 ");
    ASSERT_HAS(arrive(BIA, "race-open 8 1 " SUMS "0"), "refused disk");
    forbid_saving(false);
    pass(SECOND);
    pass(0);
    ASSERT_HAS(told(LOBBY), "event race 7 mais-ou-menos open entered 3 ");
}

TEST(an_unsaved_step_keeps_the_referee) {
    start_for_two();
    say(ANA, "step 1 0 stop");
    forbid_saving(true);
    ASSERT_HAS(say(RUI, "step 1 0 stop"), "notice disk");
    leave(ANA);
    leave(RUI);
    ck_assert_int_eq(server_needed_for(referee), NEVER);
    forbid_saving(false);
    pass(SECOND);
    ck_assert_str_eq(stored_races(), "7|over\n");
    ck_assert_int_eq(server_needed_for(referee), 0);
}

TEST(a_race_that_could_not_be_opened_keeps_no_referee) {
    start_referee();
    forbid_saving(true);
    ASSERT_HAS(arrive(OWNER, "race-open 7 1 " SUMS "0"), "notice disk");
    ASSERT_LACKS(say(OWNER, "enter 0"), "race 1");
    leave(OWNER);
    ck_assert_int_eq(server_needed_for(referee), 0);
}

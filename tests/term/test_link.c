/* Slow and broken links to the terminal, and closed or full standard streams. */
#include "support/support.h"

#include "../../src/term/latency.h"

#include <fcntl.h>

#define LONG_WALK "mais-ou-menos -t8 -a --solvable -s1"

static char *winning_keys(void) {
    return strrchr(trim(run(LONG_WALK " --solve").out), ' ') + 1;
}

static size_t bytes_until(Terminal *terminal, size_t from, const char *text) {
    EXPECT(terminal, text);
    ck_assert(terminal_await_idle(terminal));
    return terminal->output.length - from;
}

/* HOME=/dev/null prevents saves: slow ones would outlast MAX_FRAME_HOLD, and add frames. */
TEST_LOOP(twenty_keys_typed_ahead_cost_at_most_4_kb, 2) {
    Terminal *terminal = terminal_start("HOME=/dev/null " LONG_WALK, 80, 24);
    terminal->mute = _i == 1;
    const size_t before = bytes_until(terminal, 0, "q leave");
    terminal_send(terminal, strndup(winning_keys(), 20));
    ck_assert_int_le(bytes_until(terminal, before, "Round: 21"), 4000);
}

/* The test reads no output while it sends the keys, so the link falls behind. */
TEST(keys_that_come_one_by_one_are_not_all_drawn_while_the_link_is_behind) {
    const char *keys = winning_keys();
    Terminal *terminal = start(LONG_WALK);
    const size_t before = bytes_until(terminal, 0, "q leave");
    for (int i = 0; i < 20; i++) {
        terminal_send(terminal, strndup(keys + i, 1));
        clock_sleep(LATENCY_TOLERANCE);
    }
    ck_assert_int_le(bytes_until(terminal, before, "Round: 21"), 6000);
}

TEST(a_distant_terminal_is_not_taken_for_a_slow_one) {
    Latency latency = {0};
    ck_assert(latency_start_query(&latency, 1000, 0) && latency_start_query(&latency, 1000, 0));
    ck_assert(!latency_start_query(&latency, 1001, 0));
    ck_assert_int_eq(latency_next_frame_time(&latency, 1200), 1200);
    latency_record_reply(&latency, 1300);
    latency_record_reply(&latency, 1300);
    for (Millis now = 2000; now <= 2300; now += 30) {
        ck_assert_int_eq(latency_next_frame_time(&latency, now), now);
        ck_assert(latency_start_query(&latency, now, 0));
    }
    ck_assert_int_gt(latency_next_frame_time(&latency, 2400), 2400);
    /* Replies that never come delay only one frame. */
    const Millis later = latency_next_frame_time(&latency, 2400);
    ck_assert(latency_next_frame_time(&latency, later) == later &&
              latency_start_query(&latency, later, 0));
    ck_assert_int_eq(latency_next_frame_time(&latency, later + 1000), later + 1000);
}

TEST(no_reply_is_left_for_the_shell) {
    write_file("then-read", "mais-ou-menos -s1; echo left; read line; echo \"got[$line]\"");
    Terminal *terminal = start("sh then-read");
    ck_assert(terminal_await_idle(terminal));
    terminal_send(terminal, "?");
    clock_sleep(100); /* that frame's query is now unanswered */
    terminal_send(terminal, "qq");
    clock_sleep(100);
    EXPECT(terminal, "left");
    TYPE(terminal, "x\r", "got[x]");
}

TEST(alt_with_a_key_does_not_end_the_game) {
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "x\033k\033]c", "Round: 3");
    ASSERT_NOT_SHOWN(terminal, "Leave");
}

TEST_LOOP(ctrl_s_freezes_nothing, 2) {
    Terminal *terminal =
        terminal_start(_i == 0 ? "mais-ou-menos -s1" : "mais-ou-menos -s1 --plain", 80, 24);
    EXPECT(terminal, "Round:");
    TYPE(terminal, "\023x", "2/208");
}

TEST_LOOP(neither_ctrl_s_nor_replies_defeat_the_idle_limit, 2) {
    Terminal *terminal =
        terminal_start(_i == 0 ? "tabuleiro --idle=1" : "tabuleiro --idle=1 --plain", 80, 24);
    EXPECT(terminal, "Leave");
    terminal_send(terminal, "\023");
    for (int i = 0; i < 100 && strstr(terminal->output.data, "without a key") == NULL; i++) {
        terminal_send(terminal, "\033[0n");
        terminal_settle(terminal, 100);
    }
    ASSERT_HAS(terminal->output.data, "without a key");
    ck_assert_int_eq(terminal_wait(terminal), 0);
}

TEST(closed_input_is_empty_input) {
    static const char *const programs[] = {"mais-ou-menos -s1", "logica-chinesa -s1", "tabuleiro",
                                           "logica-chinesa --gtp"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        const Run closed = run("timeout 20 %s <&-", programs[i]);
        ck_assert_int_eq(closed.status, 0);
        ck_assert_str_eq(closed.out, run("%s", programs[i]).out);
    }
}

TEST(lost_output_is_an_error_in_every_mode) {
    static const char *const commands[] = {
        "logica-chinesa --solve data/records/plain.txt",
        "logica-chinesa --review data/records/plain.txt --time=0.01",
        "logica-chinesa --replay data/records/plain.txt",
        "logica-chinesa --load data/records/plain.txt",
        "yes name | logica-chinesa --gtp",
        "logica-chinesa --perft=1",
        "mais-ou-menos -t3 -. -s1 --solve",
        "mais-ou-menos",
        "tabuleiro --scores",
        "tabuleiro --completion=zsh",
        "tabuleiro --help"};
    const bool has_full_device = access("/dev/full", W_OK) == 0;
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++) {
        const bool full = i % 2 == 1 && has_full_device;
        const Run result = run("%s %s", commands[i / 2], full ? ">/dev/full" : ">&-");
        ck_assert_msg(result.status == 1 && count_of(result.err, "\n") == 1, "%s: %s",
                      commands[i / 2], result.err);
        ASSERT_HAS(result.err, full ? "standard output: No space" : "standard output: Bad file");
    }
}

TEST(no_more_queries_are_sent_than_can_be_remembered) {
    Latency latency = {.replies = true, .quickest = MINUTE};
    int sent = 0;
    for (int frame = 0; frame < LATENCY_MAX_QUERIES + 1; frame++) {
        sent += latency_start_query(&latency, frame, 0);
    }
    ck_assert_int_eq(sent, LATENCY_MAX_QUERIES);
}

/* As on a frozen link, the terminal neither replies nor reads. Keys must still be acted on. */
TEST(a_terminal_that_takes_no_output_holds_no_key_up) {
    Terminal *terminal = terminal_start("mais-ou-menos -s1", 80, 24);
    terminal->mute = true;
    bytes_until(terminal, 0, "q leave");
    const int device = open(ptsname(terminal->master), O_RDWR | O_NOCTTY);
    tcflow(device, TCOOFF);
    terminal_send(terminal, "x");
    await_save("moves x");
    tcflow(device, TCOON);
    EXPECT(terminal, "Round: 2");
}

TEST(a_link_is_slow_for_late_frames_and_not_for_distance) {
    Latency latency = {0};
    Millis now = 0;
    for (int frame = 0; frame < 12; frame++) {
        latency_start_query(&latency, now, 0);
        now += frame == 3 ? 900 : 400;
        latency_record_reply(&latency, now);
        ck_assert_int_eq(latency_is_slow(&latency), frame >= 3 && frame < 8);
    }
}

TEST(a_picture_that_is_on_time_ends_a_run_of_late_ones) {
    static const Millis round_trips[] = {10, 900, 900, 10, 900};
    static const int32_t late_in_a_row[] = {0, 1, 2, 0, 1};
    Latency latency = {0};
    for (size_t i = 0; i < COUNT_OF(round_trips); i++) {
        ck_assert(latency_start_query(&latency, 1000 * i, 2000));
        latency_record_reply(&latency, 1000 * i + round_trips[i]);
        ck_assert_int_eq(latency.late_frames, late_in_a_row[i]);
    }
}

TEST_LOOP(a_query_that_is_lost_behind_pictures_shows_a_slow_link, 2) {
    Latency latency = {0};
    latency_start_query(&latency, 0, 0);
    latency_record_reply(&latency, 10);
    latency_start_query(&latency, 100, _i * 9000);
    latency_next_frame_time(&latency, MINUTE);
    ck_assert_int_eq(latency.late_frames, _i * LATENCY_MAX_LATE_FRAMES);
}

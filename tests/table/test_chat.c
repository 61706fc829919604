/* The chat at a table: who sees which message, muting, and the limits on length and rate. */
#include "tables.h"

#include "base/unicode.h"

#define WATCH OTHER "watch club 0\n"

TEST(players_chat_in_private_and_see_the_watchers_afterwards) {
    start_game("");
    Terminal *watcher = start("logica-chinesa --watch=club");
    const int other = connect_raw(WATCH);
    EXPECT(host, "2 watching");
    TYPE(watcher, "tplay f5\r", "watching: play f5");
    read_until(other, "\tplay f5\n");
    TYPE(host, "tboa sorte, João\r", ": boa sorte, João");
    EXPECT(guest, ": boa sorte, João");
    ASSERT_NOT_SHOWN(guest, "play f5");
    ASSERT_NOT_SHOWN(host, "play f5");
    TYPE(guest, ":resign\r", "watching: play f5");
    TYPE(guest, "twell played\r", ": well played");
    ASSERT_LACKS(read_until(other, "\twell played\n"), "boa sorte");
    TYPE(host, "l", "boa sorte");
    EXPECT(watcher, "White resigns");
    TYPE(watcher, "a", "Move 2 of 2");
}

TEST(muting_hides_what_was_said_and_what_comes) {
    sit_down("");
    TYPE(host, "tfirst\r", ": first");
    EXPECT(guest, ": first");
    TYPE(guest, "*", "The talk is muted");
    TYPE(host, "tsecond\r:f5\r", "Black plays f5");
    EXPECT(guest, "Black plays f5");
    ASSERT_NOT_SHOWN(guest, "first");
    ASSERT_NOT_SHOWN(guest, "second");
    TYPE(guest, "*", ": second");
}

TEST(a_chat_message_is_short_plain_text) {
    open_club("");
    const int watcher = connect_raw(WATCH);
    dprintf(watcher,
            "say a\xc2\x9b"
            "31mb\xe2\x80\xae"
            "c%0200d\n",
            0);
    read_until(watcher, "\ta");
    const char *said = read_until(watcher, "\n");
    ASSERT_LACKS(said, "\xc2\x9b");
    ASSERT_LACKS(said, "\x80\xae");
    ck_assert_int_eq(utf8_length(said), CHAT_CHARACTERS);
    EXPECT(host, "31mb");
    dprintf(watcher, "say \033]0;title\a\n");
    read_until(watcher, NULL);
    TYPE(host, "?", "What you can do now");
    ASSERT_LACKS(host->output.data, "\033]0;title");
}

TEST(a_sender_gets_five_lines_at_once) {
    open_club("");
    const int watcher = connect_raw(WATCH "say 1\nsay 2\nsay 3\nsay 4\nsay 5\nsay 6\nsay 7\n");
    ck_assert_int_eq(count_of(read_until(watcher, "\t5\n"), "too-soon"), 2);
    TYPE(host, "ta\rtb\rtc\rtd\rte\rtf\r", "That was not sent");
}

TEST(watchers_cannot_get_round_the_limit_by_coming_back) {
    int refused = 0;
    open_club("");
    for (int visit = 0; visit < 12; visit++) {
        const int fd = connect_raw(WATCH "say 1\nsay 2\nsay 3\nsay 4\nsay 5\nbye\n");
        refused += count_of(read_until(fd, NULL), "too-soon");
    }
    ck_assert_int_ge(refused, 25);
}

TEST(line_mode_shows_the_chat_to_a_script_and_to_a_person) {
    open_club("");
    TYPE(host, "thello there\r", ": hello there");
    const char *received = run("timeout 1 logica-chinesa --watch=club").out;
    ASSERT_HAS(received, "Black (X)");
    ASSERT_HAS(received, ": hello there");
    Terminal *identity = terminal_start("logica-chinesa --watch=club --plain", 80, 50);
    EXPECT(identity, ": hello there");
    terminal_send(identity, "say f5 is best\r");
    EXPECT(host, "watching: f5 is best");
}

TEST(a_line_for_the_opponent_is_shown_again_before_it_goes_to_everyone) {
    start_game("");
    const int watcher = connect_raw(WATCH);
    TYPE(host, "tsecret", "To your opponent: secret");
    TYPE(guest, ":resign\r", "White resigns");
    EXPECT(host, "White resigns");
    TYPE(host, "\r", "To everyone: secret");
    TYPE(host, "s\r", ": secrets");
    ASSERT_LACKS(read_until(watcher, "\tsecrets\n"), "\tsecret\n");
}

TEST(a_line_that_is_too_long_is_not_sent_in_part) {
    sit_down("");
    TYPE(host, run("printf ':say\\r%%0121d\\r' 0").out, "the limit is 120 characters");
    terminal_send(host, run("printf '\\177%%.0s' $(seq 120); printf 'x\r'").out);
    EXPECT(guest, ": 0x");
}

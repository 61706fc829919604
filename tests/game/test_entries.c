/* The order of stored files. */
#include "support/support.h"

#include "game/entries.h"
#include "game/store.h"

#include <sys/wait.h>

static const char *order(void) {
    SaveEntry *entries;
    Text ids = {0};
    const size_t count = entries_list("set", ".x", &entries);
    for (size_t i = 0; i < count; i++) {
        text_add(&ids, entries[i].id);
    }
    return ids.data;
}

static void write_first(const char *id, const char *date) {
    run("mkdir -p set; touch -d %s set/%s.x", date, id);
    entries_put_first("set", ".x", id);
}

TEST(a_file_that_was_copied_in_keeps_its_place_by_time) {
    write_first("a", "2020-01-01");
    write_first("b", "2020-01-02");
    run("touch -d 2021-01-01 set/order; touch -d 2022-01-01 set/c.x; touch -d 2001-01-01 set/d.x");
    ck_assert_str_eq(order(), "cbad");
    write_first("b", "2020-01-03");
    ck_assert_str_eq(order(), "bcad");
}

TEST(an_order_that_cannot_be_replaced_gives_way_to_the_times) {
    Replacement other;
    write_first("a", "2020-01-01");
    write_first("b", "2020-01-02");
    ck_assert(replacement_begin(&other, "set/order", 0, NULL));
    if (fork() == 0) {
        write_first("a", "2020-01-03");
        _exit(0);
    }
    wait(NULL);
    ck_assert_str_eq(order(), "ab");
}

TEST(a_game_that_is_played_on_becomes_the_latest) {
    play_and_leave(TWO_PEOPLE "-0", ":f5\r", "Black plays f5");
    play_and_leave("mais-ou-menos -s1", "x", "Round: 2");
    Terminal *terminal = terminal_start("tabuleiro --plain", 200, 100);
    TYPE(terminal, "unfinished\rlogica\rresume\rd6\r", "White plays d6");
    await_save("moves f5 d6");
    terminal_send(terminal, "quit\rquit\r");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    EXPECT(start("tabuleiro --resume"), "Lógica Chinesa");
}

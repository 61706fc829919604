/* The order file, which keeps saved files sorted from newest to oldest. */
#include "support/support.h"

#include "game/store.h"

#include <sys/wait.h>

#define STATE ".local/state/tabuleiro"

static const char *order(void) {
    SaveEntry *entries;
    Text ids = {0};
    const size_t count = ordered_folder_list("set", ".x", &entries);
    for (size_t i = 0; i < count; i++) {
        text_add(&ids, entries[i].id);
    }
    return ids.data;
}

static void write_first(const char *id, const char *date) {
    run("mkdir -p set; touch -d %s set/%s.x", date, id);
    ordered_folder_put_first("set", ".x", id);
}

TEST(a_file_that_was_copied_in_keeps_its_place_by_time) {
    write_first("a", "2020-01-01");
    write_first("b", "2020-01-02");
    run("touch -d 2021-01-01 set/order; touch -d 2022-01-01 set/c.x; touch -d 2001-01-01 set/d.x");
    ck_assert_str_eq(order(), "cbad");
    write_first("b", "2020-01-03");
    ck_assert_str_eq(order(), "bcad");
}

TEST(modification_times_decide_if_the_order_file_cannot_be_replaced) {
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

static const char *listed(SaveDir dir) {
    SaveEntry *entries;
    Text ids = {0};
    const size_t count = store_list(&(Store){.folder = {STATE}}, dir, &entries);
    for (size_t i = 0; i < count; i++) {
        text_printf(&ids, "%s ", entries[i].id);
    }
    return text_string(&ids);
}

/* The files get the times of a clock that was fast for the first game, or slow for the second. */
TEST_LOOP(a_clock_that_jumps_does_not_change_which_game_is_the_latest, 2) {
    play_and_leave("mais-ou-menos -s1", "x", "Round: 2");
    run("touch -d '%s' " STATE "/order " STATE "/games/*", _i == 0 ? "next year" : "now");
    play_and_leave("mais-ou-menos --fair -s1", "xs", "Round: 3");
    run("touch -d '%s' " STATE "/order $(grep -l fair " STATE "/games/*)",
        _i == 0 ? "now" : "last year");
    ASSERT_HAS(run("tabuleiro --resume").out, "*Round:  3");
    Terminal *terminal = start("tabuleiro");
    EXPECT(terminal, "round 3");
    TYPE(terminal, ":free play\r", "As last time");
    TYPE(terminal, ":as last time\r:stop\r", "You stopped");
    await_save("stop");
    ASSERT_HAS(run("cat " STATE "/finished/*").out, "--fair");
}

TEST(an_older_releases_save_from_the_future_stays_behind_what_is_played_since) {
    run("mkdir -p " STATE "/games; cd " STATE "/games; cp ~/data/stored/1-logica.save a.save; "
        "cp ~/data/stored/1-plus.save b.save; touch -d 'next year' a.save");
    play_and_leave("mais-ou-menos -s1", "x", "Round: 2");
    ASSERT_HAS(listed(SAVE_DIR_UNFINISHED), " a b ");
    ASSERT_HAS(run("tabuleiro --resume").out, "*Round:  2");
}

TEST(the_stored_order_holds_and_other_files_go_by_their_times) {
    run("mkdir -p " STATE "/games; cd " STATE "; cp ~/data/stored/1.order order; cd games; "
        "touch -d 2020-01-01 1-plus.save; touch -d 2022-01-01 1-logica.save; "
        "touch -d 2021-01-01 old.save; touch -d 2023-01-01 ../order; touch -d 2024-01-01 new.save");
    ck_assert_str_eq(listed(SAVE_DIR_UNFINISHED), "new 1-plus 1-logica old ");
    write_file(STATE "/order", "tabuleiro-order 2\ngames/old\n");
    ck_assert_str_eq(listed(SAVE_DIR_UNFINISHED), "new 1-logica old 1-plus ");
    play_and_leave("mais-ou-menos -s1", "x", "Round: 2");
    ck_assert_str_eq(read_file(STATE "/order"), "tabuleiro-order 2\ngames/old\n");
}

TEST(a_folder_keeps_its_own_order_and_forgets_deleted_files) {
    SaveEntry *entries;
    run("mkdir own; touch own/a.pgn own/b.pgn own/c.pgn");
    ordered_folder_put_first("own", ".pgn", "b");
    ordered_folder_put_first("own", ".pgn", "a");
    run("rm own/b.pgn; touch -d 'next year' own/c.pgn");
    ck_assert(ordered_folder_list("own", ".pgn", &entries) == 2 && strcmp(entries[0].id, "a") == 0);
    ordered_folder_put_first("own", ".pgn", "c");
    ck_assert_str_eq(read_file("own/order"), "tabuleiro-order 1\n./c\n./a\n");
}

TEST_LOOP(a_damaged_order_file_is_rebuilt_at_the_next_save, 3) {
    static const char *const damage[] = {"junk\\n", "\\0\\0\\0", "tabuleiro-order x\\n./a\\n"};
    write_first("a", "2020-01-01");
    write_first("b", "2020-01-02");
    write_first("c", "2020-01-03");
    run("printf '%s' >set/order", damage[_i]);
    ck_assert_str_eq(order(), "cba");
    write_first("a", "2019-01-01");
    ck_assert_str_eq(read_file("set/order"), "tabuleiro-order 1\n./a\n./c\n./b\n");
    ck_assert_str_eq(order(), "acb");
}

TEST(saving_a_game_repairs_the_order_file) {
    run("mkdir -p " STATE "/games; cp data/stored/1-plus.save " STATE "/games/old.save");
    write_file(STATE "/order", "junk\n");
    play_and_leave("mais-ou-menos -s1", "x", "Round: 2");
    const char *repaired = read_file(STATE "/order");
    ASSERT_HAS(repaired, "tabuleiro-order 1\ngames/2");
    ASSERT_HAS(repaired, "\ngames/old\n");
}

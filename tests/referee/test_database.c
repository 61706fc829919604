/* The referee's database file: backing it up, and what happens when it is damaged or too new. */
#include "raw_client.h"

TEST(a_database_that_is_newer_or_damaged_is_named_and_left_alone) {
    run("logica-chinesa --host=club");
    await_no_referee();
    sql("PRAGMA user_version = 2");
    for (int i = 0; i < 2; i++) {
        run("cp " STATE "/club.db before");
        const Run result = run("logica-chinesa --host=club");
        ck_assert_int_eq(result.status, 1);
        ASSERT_HAS(result.err, i == 0 ? "club.db: written by a newer" : "club.db: file is not");
        ck_assert_int_eq(run("cmp before " STATE "/club.db").status, 0);
        run("seq 1000 >" STATE "/club.db");
    }
}

/* The connection stays open, so the referee keeps running. */
TEST(a_copy_of_the_database_file_alone_soon_has_every_change) {
    enrol("AAAAAAAAAA", "Ana");
    run("mkdir -p backup/" STATE "/kiosk");
    read_until(connect_raw("hello 3 own 1\nrecode AAAAAAAAAA BBBBBBBBBB\n"), "ok\n");
    await_true("grep -q BBBBBBBBBB " STATE "/club.db && sleep 0.2");
    run("cp " STATE "/club.db backup/" STATE);
    ck_assert_str_eq(run("HOME=$PWD/backup " KIOSK "--visitors | cut -f1,4").out,
                     "BBBBBBBBBB\tAna\n");
}

#define DATABASE STATE "/club.db"
#define DAMAGED "The referee's database, club.db, is damaged"

/* Returns the visitor's code, once the referee has exited. */
static const char *make_kiosk(void) {
    run("printf 'new here\\nAna\\n' | " KIOSK);
    await_no_referee();
    return trim(sql("SELECT code FROM members"));
}

TEST_LOOP(an_emptied_database_is_refused_until_it_is_restored_or_deleted, 2) {
    make_kiosk();
    run("cp " DATABASE " backup; %s >" DATABASE "; echo changes >" DATABASE "-wal",
        _i == 0 ? ":" : "echo");
    const Run result = run(KIOSK "--visitors");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "club.db is empty: restore a backup");
    ASSERT_HAS(read_file(STATE "/referee.log"), "club.db is empty");
    ck_assert_str_eq(run("cat " DATABASE " " DATABASE "-wal").out,
                     _i == 0 ? "changes\n" : "\nchanges\n");

    run("rm " DATABASE "-wal; cp backup " DATABASE);
    ck_assert_str_eq(run(KIOSK "--visitors | cut -f4").out, "Ana\n");
    await_no_referee();
    run("rm " DATABASE " " STATE "/referee.log");
    ck_assert_int_eq(run(KIOSK "--visitors").status, 0);
    ASSERT_HAS(read_file(STATE "/referee.log"), "club.db was missing");
}

TEST(a_database_that_a_full_disk_kept_from_being_made_is_not_taken_for_an_emptied_one) {
    run("mkdir -p " STATE "/kiosk/visitor-1");
    ASSERT_HAS(run("(ulimit -f 0; " KIOSK "--visitors 2>&1) | cat").out, "club.db: ");
    ck_assert_int_eq(run(KIOSK "--visitors").status, 0);
}

TEST(a_corrupt_database_is_named_and_logged_and_left_alone) {
    const char *code = make_kiosk();
    run("dd if=/dev/zero of=" DATABASE " bs=4096 seek=1 count=3 conv=notrunc; cp " DATABASE
        " before");
    const Run result = run(KIOSK "--visitors");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, DAMAGED);
    ck_assert_int_eq(count_of(read_file(STATE "/referee.log"), "/club.db: database disk image"), 1);
    ASSERT_HAS(run("printf 'have a code\\n%s\\n' | " KIOSK, code).out, DAMAGED);
    await_no_referee();
    ASSERT_LACKS(read_file(STATE "/referee.log"), "wrong code");
    ck_assert_int_eq(run("cmp before " DATABASE).status, 0);
}

TEST(a_missing_table_is_damage_and_not_a_crash) {
    make_kiosk();
    sql("DROP TABLE members");
    ASSERT_HAS(run(KIOSK "--visitors").err, DAMAGED);
    ASSERT_HAS(read_file(STATE "/referee.log"), "no such table");
}

/* The second time, the player's own save is from before the opponent's first move. */
TEST_LOOP(a_damaged_game_is_not_taken_for_a_missing_one_and_goes_on_once_mended, 2) {
    Terminal *player = start("logica-chinesa --host=club --no-animation");
    EXPECT(player, "Waiting for a second player");
    guest = connect_raw(OTHER "join club\n");
    EXPECT(player, "is here");
    TYPE(player, ":f5\r", "Black plays f5");
    await_save("moves f5");
    if (_i == 1) {
        kill(player->pid, SIGSTOP);
    }
    expect_done(guest, "move 1 d6");
    await_save(_i == 0 ? "moves f5 d6" : "moves f5");
    terminal_free(player);
    kill(referee_pid(), SIGKILL);
    await_no_referee();
    const char *damaged =
        sql("UPDATE games SET save = replace(save, ' f5 ', ' z9 '); SELECT save FROM games");

    player = start("tabuleiro --resume");
    EXPECT(player, DAMAGED);
    terminal_free(player);
    ck_assert_int_eq(count_of(read_file(STATE "/referee.log"), "is damaged: "), 1);
    ck_assert_str_eq(sql("SELECT save FROM games"), damaged);

    sql("UPDATE games SET save = replace(save, ' z9 ', ' f5 ')");
    EXPECT(start("tabuleiro --resume"), "The game waits until both");
}

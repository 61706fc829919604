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

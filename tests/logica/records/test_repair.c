/* A game with a slip opens at its last good move, and the rest is kept until it is repaired. */
#include "reading.h"

static Record *read_with_slip(const char *text) {
    Source source;
    Record *record = record_create();
    source_from_memory(&source, text, strlen(text));
    RecordReader *reader = records_open(&source, (RecordHints){0});
    ck_assert_msg(records_next(reader, record, NULL) == RECORD_PARTIAL, "%s", text);
    ck_assert_int_eq(records_next(reader, record_create(), NULL), RECORD_END);
    return record;
}

TEST(every_format_keeps_what_follows_a_slip) {
    static const char *const cases[][2] = {
        {"f5d6a1d3c4", "a1 d3c4"},
        {"1. f5 d6\n2. zz d3\n3. c4 f4", "2. zz d3 3. c4 f4"},
        {"f5\nd6\nc9\nd3\nc4\n", "c9 d3 c4"},
        {"[Event \"a\"] 1. f5 d6 2. a1! {oops} (2. c4) d3 1-0", "a1 ! {oops} ( 2. c4 ) d3"},
        {"(;GM[2];B[fe];W[df];B[aa]C[oops](;W[dc])(;W[ff]))", "a1 {oops} d3 ( f6 )"},
        {"{\"moves\":[\"f5\",\"d6\",\"a1\",\"d3\"]}", "a1 d3"},
        {"Black,Moves\nAna,f5 d6 a1 d3", "a1 d3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Record *record = read_with_slip(cases[i][0]);
        ck_assert_int_eq(record->game.count, 2);
        ck_assert_str_eq(record_tag(record, TAG_UNPLAYED), cases[i][1]);
    }
}

TEST(a_repair_plays_as_far_as_it_can) {
    Record *record = read_with_slip("[Event \"a\"] 1. f5 d6 2. a1! {oops} (2. c4) d3 3. h8 f4 1-0");
    Text pgn = {0};
    Error error;
    ck_assert(!record_repair(record, "c3", &error));
    ASSERT_HAS(error.text, "Move 5: h8 captures nothing");
    ck_assert_str_eq(record_tag(record, TAG_UNPLAYED), "h8 f4");
    ck_assert_str_eq(record_slip(record).text, "h8");
    ck_assert(record_repair(record, "c4", &error));
    record_export(record, EXPORT_PGN, &pgn, NULL, NULL);
    ASSERT_HAS(pgn.data,
               "[Result \"1-0\"]\n\n1. f5 d6 2. c3! {oops}\n(2. c4)\n2... d3 3. c4 f4 1-0");
}

TEST(a_repair_replaces_only_the_slip) {
    static const char *const cases[][2] = {{"f5d6cc3d3c4", "c3"},
                                           {"f5d6zzd3c4", "c3"},
                                           {"f5d6h8c3d3c4", "-"},
                                           {"f5d6d3c4", "c3 d3"},
                                           {"g5d6c3d3c4", "f5"},
                                           {"f5 d6 c9; d3 c4", "c3"},
                                           {"(;B[f5];W[d6];B[99];W[d3];B[c4])", "c3"},
                                           {"(;B[f5];W[d6];B[@];W[d3];B[c4])", "c3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Record *record = read_with_slip(cases[i][0]);
        ck_assert_msg(record_repair(record, cases[i][1], NULL) && record->game.count == 5, "%s",
                      cases[i][0]);
    }
}

TEST(a_repair_drops_nothing_that_it_cannot_read) {
    Record *record = read_with_slip("f5 d6 a1 d3");
    ck_assert(!record_repair(record, "c3 [Site \"a\"]", NULL));
    ASSERT_HAS(record_tag(record, TAG_UNPLAYED), "d3");
}

TEST(the_study_board_opens_at_the_slip_and_keeps_the_repair) {
    write_file("game", "Result: 1-0\nf5 d6 c3 d3 c9 f4 c5");
    Terminal *terminal = start("logica-chinesa --load game");
    EXPECT(terminal, "Move 5: 'c9' is not a move");
    EXPECT(terminal, "c9 f4 c5");
    TYPE(terminal, "!", "in place of 'c9'");
    TYPE(terminal, "c4\r", "The game is repaired.");
    EXPECT(terminal, "7 c5");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 1);
    terminal = start("logica-chinesa --load game");
    EXPECT(terminal, "What you added to this game is back.");
    EXPECT(terminal, "Move 7 of 7");
    ASSERT_HAS(run("cat .local/state/tabuleiro/studies/*").out,
               "\n\n1. f5 d6 2. c3 d3 3. c4 f4 4. c5 1-0");
    EXPECT(terminal, "7 c5");
}

TEST(a_list_shows_which_games_have_a_slip) {
    write_file("games", "f5d6c3\nf5f6a1f4\n(;GM[1])\n");
    const Run result = run("printf '2\\nrepair\\ne6\\n' | logica-chinesa --load games");
    ASSERT_HAS(result.out, "slip at 3");
    ASSERT_HAS(result.out, "Kept for you to repair: a1 f4");
    ASSERT_HAS(result.out, "Move 4 of 4.");
    ASSERT_HAS(result.err, "(2 games have faults)");
    ck_assert_int_eq(result.status, 1);
}

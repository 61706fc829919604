/* The repertoire's graph, its schedule and its file. */
#include "support/support.h"

#include "logica/history/repertoire.h"
#include "logica/history/studies.h"
#include "logica/rules/notation.h"

#define STATE ".local/state/tabuleiro"

static const Store store = {.folder = {STATE}};
static Repertoire repertoire;

static LogicaGame game_of(const char *moves) {
    LogicaGame game;
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(&game, moves);
    return game;
}

static Ply last_ply(const char *moves) {
    const LogicaGame game = game_of(moves);
    return game.plies[game.count - 1];
}

static RepertoireMove *find(Side player, const char *moves) {
    const Ply ply = last_ply(moves);
    return repertoire_find_move(&repertoire, (RepertoirePlace){RULE_STANDARD, player, ply.before},
                                ply.move);
}

static void lend(const char *text) {
    EntryKey key = {.kind = ENTRY_STUDY, .side = SIDE_BLACK};
    string_copy(key.name, sizeof key.name, text);
    repertoire_use_record(&repertoire, &key, read_record(text));
    repertoire_select(&repertoire, NULL);
}

/* Returns the date on which the move is then due. */
static int32_t try_move(int32_t date, RepertoireEventKind kind, const char *moves) {
    repertoire_apply(&repertoire,
                     &(RepertoireEvent){.date = date, .kind = kind, .ply = last_ply(moves)});
    return find(SIDE_BLACK, moves)->schedule.due_date;
}

TEST(orientations_and_transpositions_are_joined) {
    lend("f5d6c3d3c4");
    lend("d3c5f6f5e6e3c3");
    ck_assert_int_eq(repertoire.move_count, 7);
    ck_assert_ptr_nonnull(find(SIDE_BLACK, "e6f4c3"));
    ck_assert_ptr_eq(find(SIDE_BLACK, "e6f4c3"), find(SIDE_BLACK, "c4e3f6"));
    ck_assert(find(SIDE_WHITE, "f5d6c3") == NULL && find(SIDE_BLACK, "f5d6c5") == NULL);
    ck_assert_ptr_null(find(SIDE_BLACK, "f5d6c4"));
    ck_assert_ptr_nonnull(find(SIDE_BLACK, "f5d6c4d3c3f4"));
    ck_assert_ptr_eq(find(SIDE_BLACK, "f5d6c4d3c3f4"), find(SIDE_BLACK, "f5d6c3d3c4f4"));
    ck_assert_int_eq(repertoire_tally(&repertoire, 20260101).count, 3);
}

TEST(waits_grow_only_when_a_move_is_due_and_a_miss_restarts_them) {
    lend("f5d6c3");
    ck_assert_int_eq(try_move(20260101, EVENT_REMEMBERED, "f5d6c3"), 20260102);
    ck_assert_int_eq(try_move(20260101, EVENT_REMEMBERED, "d3c5f6"), 20260102);
    ck_assert_int_eq(try_move(20260102, EVENT_REMEMBERED, "c4e3f6"), 20260109);
    ck_assert_int_eq(try_move(20260108, EVENT_REMEMBERED, "f5d6c3"), 20260109);
    ck_assert_int_eq(try_move(20260110, EVENT_REMEMBERED, "f5d6c3"), 20260126);
    ck_assert_int_eq(try_move(20260111, EVENT_FORGOTTEN, "e6f4c3"), 20260111);
    ck_assert_int_eq(try_move(20260111, EVENT_REMEMBERED, "f5d6c3"), 20260112);
    for (int32_t year = 2027; year < 2040; year++) {
        try_move(date_of(year, 1, 1), EVENT_REMEMBERED, "f5d6c3");
    }
    ck_assert_int_eq(repertoire_tally(&repertoire, 20390101).next_date, 20390630);
}

TEST(a_game_that_transposes_back_has_not_left) {
    lend("f5d6c3d3c4f4f6");
    const LogicaGame away = game_of("f5d6c4d3c5");
    const LogicaGame back = game_of("f5d6c4d3c3f4e6");
    ck_assert_int_eq(repertoire_last_ply(&repertoire, &away, SIDE_BLACK), 2);
    ck_assert_int_eq(repertoire_last_ply(&repertoire, &back, SIDE_BLACK), 6);
    ck_assert_int_eq(repertoire_last_ply(&repertoire, &back, SIDE_WHITE), -1);
}

TEST(a_study_counts_as_it_is_now) {
    const Record *record = read_record("f5d6c3");
    StudySlot slot = study_slot_for(&store, record);
    RepertoireEvent added = {.kind = EVENT_ADDED, .entry.kind = ENTRY_STUDY};
    Error error;
    ck_assert(study_write(&slot, record, NULL));
    string_copy(added.entry.name, sizeof added.entry.name, slot.id);
    repertoire_apply(&repertoire, &added);
    ck_assert(repertoire_build(&repertoire, &store, NULL));
    try_move(20260101, EVENT_REMEMBERED, "f5d6c3");
    ck_assert(study_write(&slot, read_record("f5d6c5"), NULL));
    ck_assert(repertoire_build(&repertoire, &store, NULL));
    ck_assert_ptr_null(find(SIDE_BLACK, "f5d6c3"));
    ck_assert_int_eq(repertoire_tally(&repertoire, 20260101).due, 1);
    run("echo damaged >" STATE "/studies/%s.pgn", slot.id);
    ck_assert(!repertoire_build(&repertoire, &store, &error));
    ASSERT_HAS(error.text, "not a study");
    ck_assert(repertoire.entry_count == 1 && repertoire.move_count == 0);
    run("rm " STATE "/studies/*.pgn");
    ck_assert(repertoire_build(&repertoire, &store, NULL) && repertoire.entry_count == 0);
}

TEST(a_repertoire_of_version_1_opens) {
    LedgerReader reader = {repertoire_apply_line, &repertoire, 0};
    ck_assert(ledger_read_all(&repertoire_ledger, "data/stored/1.repertoire", &reader, NULL));
    ck_assert_int_eq(repertoire.entry_count, 2);
    ck_assert(repertoire_build(&repertoire, &store, NULL));
    ck_assert_int_eq(find(SIDE_BLACK, "f5d6c3")->schedule.due_date, 20261209);
    ck_assert_int_eq(find(SIDE_WHITE, "f5d6")->schedule.due_date, 20261203);
    const RepertoireTally tally = repertoire_tally(&repertoire, 20261205);
    ck_assert(tally.count == 7 && tally.due == 6);
}

TEST(each_line_is_written_as_it_was_read_and_none_is_read_in_part) {
    char *rest = read_file("data/stored/1.repertoire");
    next_field(&rest, '\n');
    for (const char *line; (line = next_field(&rest, '\n'))[0] != '\0';) {
        RepertoireEvent event;
        Text text = {0};
        for (size_t length = 1; length <= strlen(line); length++) {
            text_truncate(&text, 0);
            text_append(&text, line, length);
            ck_assert(repertoire_event_parse(text.data, &event) == (length == strlen(line)));
        }
        text_truncate(&text, 0);
        repertoire_event_format(&event, &text);
        ck_assert_str_eq(trim(text.data), line);
    }
    char unknown[] = "2026-12-01\topening\tstandard\tblack\tUnicorn\tadded";
    ck_assert(!repertoire_apply_line(unknown, &repertoire));
    char directional[] = "2026-12-01\topening\tdirectional\tblack\tTiger\tadded";
    ck_assert(!repertoire_apply_line(directional, &repertoire));
}

TEST(a_line_ends_at_a_lost_turn) {
    lend("[Strict \"yes\"]\nf5 -- c3");
    ck_assert_int_eq(repertoire.move_count, 1);
}

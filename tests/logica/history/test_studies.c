/* Study files: reading and writing each version, and finding a game's study. */
#include "support/support.h"

#include "base/i18n.h"
#include "logica/history/studies.h"
#include "logica/records/records.h"

#define STUDIES ".local/state/tabuleiro/studies"

static const char *studies(void) {
    return run("cat " STUDIES "/*.pgn").out;
}

TEST_LOOP(a_study_that_is_cut_short_anywhere_is_refused_and_left_as_it_is, STUDY_VERSION) {
    Store store = {.folder = {".local/state/tabuleiro"}};
    Record *record = record_create();
    StudySlot slot = study_slot_named(&store, "a");
    const char *whole = trim(run("cat data/stored/%d.study", _i + 1).out);
    run("mkdir -p " STUDIES);
    for (size_t length = strlen(whole); length > 0; length--) {
        unlink(STUDIES "/a.pgn");
        FILE *file = fopen(STUDIES "/a.pgn", "w");
        fwrite(whole, 1, length, file);
        fclose(file);
        ck_assert_msg(study_read(&slot, record, NULL) == (length == strlen(whole)), "%zu", length);
    }
    ck_assert(study_write(&slot, record_from_start(POSITION_START, RULE_STANDARD), NULL));
    ck_assert_str_eq(read_file(STUDIES "/a.pgn"), "%");
}

static char *random_comment(Rng *rng) {
    static const char *const pieces[] = {
        "{",      "}",     ";",   "(", ")", "[",  "%",  "\"", " ", " ",       "  ",
        "\\",     "f5",    "1-0", "*", "é", "$1", "1.", "(;", ",", "[Event ", "longer words",
        "[%N x]", "\"a\":"};
    Text text = {0};
    for (int count = 1 + rng_below(rng, 40); count > 0; count--) {
        text_add(&text, pieces[rng_below(rng, COUNT_OF(pieces))]);
    }
    return trim(text.data);
}

TEST(any_comment_comes_back_from_a_study_as_it_was_typed) {
    static LogicaGame game;
    Store store = {.folder = {"home"}};
    Record *back = record_create();
    Rng rng = {1};
    for (int round = 0; round < 40; round++) {
        random_game(&game, RULE_STANDARD, &rng, round % 2 == 0 ? 0 : 48);
        Record *record = record_of_game(&game);
        Tree *tree = &record->tree;
        const NodeId variation = tree_add(tree, game.count - 1, tree->nodes[game.count].move);
        for (NodeId node = ROOT; node <= variation; node++) {
            record_comment_on(record, node, random_comment(&rng));
        }
        StudySlot slot = study_slot_for(&store, record);
        ck_assert(study_write(&slot, record, NULL) && study_read(&slot, back, NULL));
        ck_assert_int_eq(back->tree.count, tree->count);
        for (NodeId node = ROOT; node <= variation; node++) {
            ck_assert_str_eq(tree_comment(&back->tree, node), tree_comment(tree, node));
        }
    }
}

TEST(a_study_of_version_1_opens_and_a_newer_one_is_left_as_it_is) {
    Store store = {.folder = {".local/state/tabuleiro"}};
    Record *record = record_create();
    run("mkdir -p " STUDIES "; cp data/stored/1.study " STUDIES "/a.pgn");
    StudySlot slot = study_slot_named(&store, "a");
    ck_assert(study_read(&slot, record, NULL));
    ck_assert_int_eq(tree_count_lines(&record->tree, ROOT), 4);
    ck_assert_int_eq(run("logica-chinesa --replay " STUDIES "/a.pgn").status, 0);
    run("sed -i '1s/1/3/' " STUDIES "/a.pgn");
    Error error;
    slot = study_slot_named(&store, "a");
    ck_assert(!study_read(&slot, record, &error));
    ASSERT_HAS(error.text, "a.pgn: written by a newer");
    ck_assert(study_write(&slot, record, NULL));
    ASSERT_HAS(read_file(STUDIES "/a.pgn"), "%tabuleiro-study 3");
}

/* The name of a game's study is a part of each version's format. */
TEST(a_study_of_version_1_is_found_by_its_own_game_and_by_no_other) {
    Store store = {.folder = {".local/state/tabuleiro"}};
    Record *game = read_record(read_file("data/stored/1.study"));
    Record *stored = record_create();
    StudySlot slot;
    run("mkdir -p " STUDIES "; sed 's/Self-play B/Renamed/; 2a[Date \"2026.12.25\"]' "
        "data/stored/1.study >" STUDIES "/e812fb2800fd813d.pgn");
    record_set_tag(game, TAG_DATE, "2026-12-24 22:30");
    ck_assert(study_find(&store, game, &slot, stored, NULL));
    ck_assert_str_eq(record_tag(stored, TAG_EVENT), "Renamed");
    record_set_tag(game, TAG_ROUND, "2");
    ck_assert(!study_find(&store, game, &slot, stored, NULL));
    record_set_tag(game, TAG_ROUND, "");
    record_set_tag(game, TAG_DATE, "2026-12-23");
    ck_assert(!study_find(&store, game, &slot, stored, NULL));
    ck_assert_str_eq(slot.id, "2c6c6d1663dc56f1");
}

#define UNNAMED "[Event \"?\"]\n"
#define NAMED "[Event \"Club\"]\n"

static const struct {
    const char *study;
    const char *loaded;
    bool is_found;
} lookalikes[] = {
    {UNNAMED "f5 d6 (f6 e6) c3 d3", UNNAMED "f5 d6 (f6) c3 d3", true},
    {UNNAMED "f5 d6 (f6 e6) c3 d3", UNNAMED "f5 d6 (f6 e6) c3", false},
    {NAMED "f5 d6 (f6 e6) c3 d3", NAMED "f5 d6 (f6 e6) c3", true},
    {NAMED "f5 d6 c3", NAMED "f5 d6", false},
    {NAMED "f5 {It is not safe. More.} d6", NAMED "f5 {It is\nnot safe.}", true},
    {NAMED "f5 {It is not safe.} d6", NAMED "f5 {It is safe.} d6", false},
    {NAMED "f5 {It is unsafe} d6", NAMED "f5 {It is un} d6", false},
    {NAMED "f5! {Note.} d6 c3", NAMED "f5? {Note.} d6", false},
};

TEST_LOOP(a_study_is_found_only_by_a_part_of_itself, COUNT_OF(lookalikes)) {
    const Store store = {.folder = {"state"}};
    const Record *study = read_record(lookalikes[_i].study);
    StudySlot slot = study_slot_for(&store, study);
    ck_assert(study_write(&slot, study, NULL));
    ck_assert(study_find(&store, read_record(lookalikes[_i].loaded), &slot, record_create(),
                         NULL) == lookalikes[_i].is_found);
}

TEST(a_study_of_version_1_is_not_found_by_a_game_with_another_result) {
    const Store store = {.folder = {".local/state/tabuleiro"}};
    StudySlot slot;
    run("mkdir -p " STUDIES);
    write_file(STUDIES "/094c684093354007.pgn",
               "%tabuleiro-study 1\n" NAMED "[Result \"1-0\"]\n\n1. f5 d6 2. c3 {Mine.}\n1-0\n");
    const Record *won = read_record(NAMED "[Result \"1-0\"]\nf5 d6 c3 1-0");
    const Record *lost = read_record(NAMED "[Result \"0-1\"]\nf5 d6 c3 0-1");
    ck_assert(study_find(&store, won, &slot, record_create(), NULL));
    ck_assert(!study_find(&store, lost, &slot, record_create(), NULL));
}

TEST(a_study_of_version_2_opens_and_is_written_the_same) {
    Store store = {.folder = {".local/state/tabuleiro"}};
    Record *record = record_create();
    run("mkdir -p " STUDIES "; cp data/stored/2.study " STUDIES "/a.pgn");
    StudySlot slot = study_slot_named(&store, "a");
    ck_assert(study_read(&slot, record, NULL) && study_write(&slot, record, NULL));
    ck_assert(slot.original.result.forfeit == ENDING_RESIGNED && slot.original.game.count == 3);
    /* It gains only the standard tags that it lacked. */
    ck_assert_str_eq(run("logica-chinesa --replay " STUDIES "/a.pgn --export pgn").out,
                     run("logica-chinesa --replay data/stored/2.study --export pgn").out);
    ASSERT_HAS(studies(), strstr(read_file("data/stored/2.study"), "[Result \"*\"]"));
    ASSERT_HAS(studies(),
               "[Result \"1-0\"] [Termination \"resignation\"] f5d6c3\n[Event \"Tiger\"]");
}

TEST(a_visitors_studies_are_capped) {
    Store store = {.folder = {"visitor"}, .quota = {.unfinished = 2, .kib = 1}};
    Record *record = record_from_start(POSITION_START, RULE_STANDARD);
    StudySlot slots[3];
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        slots[i] = study_slot_for(&store, record);
        ck_assert(study_write(&slots[i], record, NULL) == (i < 2));
    }
    ck_assert(study_write(&slots[0], record, NULL));
    record_comment_on_last_move(record, run("seq 1000").out);
    ck_assert(!study_write(&slots[0], record, NULL));
}

TEST(a_games_study_has_the_same_name_in_every_language) {
    const Store store = {.folder = {"state"}};
    const Record *game = read_record("[Date \"2026.12.25\"]\nf5 d6");
    const StudySlot english = study_slot_for(&store, game);
    i18n_select(word_index(language_choices, "pt_BR"));
    const StudySlot portuguese = study_slot_for(&store, game);
    ck_assert_str_eq(portuguese.id, english.id);
}

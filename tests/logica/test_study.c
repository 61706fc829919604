/* The study board: what it shows, what it keeps, and its limits. tests/app/test_commands.c walks
 * its commands. */
#include "support/support.h"

#include "logica/history/studies.h"
#include "logica/records/records.h"

#define STUDIES ".local/state/tabuleiro/studies"
#define ENDING "logica-chinesa --load=data/ending.pgn"

static const char *studies(void) {
    return run("cat " STUDIES "/*.pgn").out;
}

static void leave(Terminal *terminal) {
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
}

static void click_on(Terminal *terminal, const char *text) {
    int x;
    int y;
    EXPECT(terminal, text);
    ck_assert(terminal_await_idle(terminal));
    terminal_find(terminal, text, &x, &y);
    terminal_click(terminal, x + 1, y);
}

TEST(values_come_by_themselves_and_then_the_processor_rests) {
    Terminal *terminal = start(ENDING);
    TYPE(terminal, ":3\r", "White wins by 10");
    EXPECT(terminal, "Best a1 b2 g4");
    EXPECT(terminal, "-14");
    EXPECT(terminal, "exact");
    EXPECT(terminal, "Worst moves");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(run("grep Threads /proc/%d/status", terminal->pid).out, "\t1\n");
    ck_assert_int_ne(access(STUDIES, F_OK), 0);
}

TEST(a_search_stops_while_the_board_is_covered) {
    Terminal *terminal = start("logica-chinesa --load=data/screens/middle");
    EXPECT(terminal, "depth ");
    TYPE(terminal, "?", "What you can do now");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(run("grep Threads /proc/%d/status", terminal->pid).out, "\t1\n");
    TYPE(terminal, "q=", "more than 32 empty");
}

TEST(tab_visits_every_mistake_in_turn) {
    Terminal *terminal = start(ENDING);
    TYPE(terminal, "\t", "Move 4: h5 cost 12; a1 was better. Better line: a1 b2");
    TYPE(terminal, "\t", "Move 5: g4 cost 6");
    TYPE(terminal, "\t", "Move 6: h4 cost 2");
    TYPE(terminal, "\t", "Move 3 of");
    terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 d6\r\t", "found no mistake");
}

TEST(the_list_the_graph_and_the_tables_can_be_clicked) {
    int x;
    int y;
    Terminal *terminal = start(ENDING);
    EXPECT(terminal, "Worst moves");
    click_on(terminal, "12 h2");
    EXPECT(terminal, "Move 12 of");
    click_on(terminal, "g4 -6");
    EXPECT(terminal, "Move 4 of 14");
    click_on(terminal, "(a1)");
    EXPECT(terminal, "Move 4 of 5");
    TYPE(terminal, "\177", "Move 3 of 14");
    terminal_find(terminal, "+16", &x, &y);
    terminal_click(terminal, x + 5, y);
    EXPECT(terminal, "Move 1 of");
    terminal = start("logica-chinesa --study --base=data/base");
    EXPECT(terminal, "Move 0 of");
    TYPE(terminal, ":f5\r", "Played here");
    click_on(terminal, "f6    ");
    EXPECT(terminal, "Diagonal opening");
}

TEST(variations_and_comments_are_saved_as_they_come_and_found_again) {
    Terminal *terminal = start(ENDING);
    TYPE(terminal, ":4 h4 mark !\r;Better.\r", "5 h4!*");
    ck_assert(terminal_await_idle(terminal));
    kill(terminal->pid, SIGKILL);
    ASSERT_HAS(studies(), "%tabuleiro-study 1\n");
    ASSERT_HAS(studies(), "3. g4 (3. h4! {Better.})");
    terminal = start(ENDING);
    EXPECT(terminal, "is back");
    TYPE(terminal, ":5\rd", "Better.");
    TYPE(terminal, "; Yes.\r", "Better. Yes.");
    leave(terminal);
    ck_assert_int_eq(count_of(studies(), "%tabuleiro-study"), 1);
    ASSERT_LACKS(run("echo moves | " ENDING).out, "Better.");
    terminal = start("tabuleiro");
    TYPE(terminal, ":6\r:5\r", "Self-play B");
    TYPE(terminal, "\r:moves\r", "Better. Yes.");
    TYPE(terminal, "q:delete\r:2\r", "You have no studies");
}

TEST(a_script_saves_nothing_but_can_export_its_variations) {
    run("printf 'f5 d6 back f6 comment\\nSharp.\\nexport\\n3\\nout.sgf\\n' | logica-chinesa "
        "--study");
    ASSERT_HAS(read_file("out.sgf"), ";B[fe]\n(;W[df])\n(;W[ff]C[Sharp.])");
    ck_assert_int_ne(access(STUDIES, F_OK), 0);
}

TEST(a_comment_may_follow_its_word_and_is_then_no_command) {
    const char *out = run("printf 'f5 comment prune, back\\ntitle My Tiger\\nd6 back\\n' | "
                          "logica-chinesa --study")
                          .out;
    ASSERT_HAS(out, "Move 1 of 2. Black plays f5");
    ck_assert_int_eq(count_of(out, "Comment: prune, back\n"), 2);
    ASSERT_LACKS(out, "means nothing");
}

TEST(the_outline_goes_to_a_variation_or_a_comment) {
    write_file("game",
               "[Event \"a\"]\n1. f5 d6 (1... f6 {Why?} 2. e6 (2. d3)) (1... f4) 2. c3 {Tiger.}\n");
    const char *out = run("printf 'moves\\n4\\nmoves\\n7\\n' | logica-chinesa --load=game").out;
    ASSERT_HAS(out, " 1. 1 f5 d6 c3\n 2.   2 f6 e6\n 3.     2 f6: Why?\n 4.     3 d3\n 5.   2 f4\n "
                    "6.   3 c3: Tiger.\n");
    ASSERT_HAS(out, "Move 3 of 3. Black plays d3");
    ASSERT_HAS(out, "(2. d3)");
}

TEST(cutting_off_a_comment_is_asked_about) {
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 f6 e6 comment Keep me.\rs-", "Comments: 1.");
    TYPE(terminal, "\r", "Move 2 of 3");
    TYPE(terminal, "-:2\r", "Move 1 of 1");
    TYPE(terminal, "uf", "Keep me.");
}

TEST(an_export_replaces_a_file_only_when_a_person_agrees) {
    run("echo mine >game.pgn; chmod 640 game.pgn");
    ASSERT_HAS(run("printf 'f5 export\\n2\\n\\n2\\n' | logica-chinesa --study").out, "File exists");
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5\ro:2\r\r", "Replace the file");
    TYPE(terminal, "\r", "Write to which file?");
    ck_assert_str_eq(read_file("game.pgn"), "mine\n");
    TYPE(terminal, "\r:2\r", "Written to game.pgn");
    ASSERT_HAS(read_file("game.pgn"), "1. f5");
    ASSERT_HAS(run("ls -l game.pgn").out, "-rw-r-----");
}

TEST(a_cut_can_be_undone_with_the_games_result) {
    write_file("game", "f5d6c3 White resigned\n");
    Terminal *terminal = start("logica-chinesa --load=game");
    EXPECT(terminal, "White resigns");
    TYPE(terminal, "s-:2\r", "Move 1 of 1");
    TYPE(terminal, "u", "Move 2 of 3");
    TYPE(terminal, "f", "White resigns");
    TYPE(terminal, "u", "Move 2 of 3");
}

TEST(a_games_result_outlives_what_is_tried_after_its_end_and_a_promotion) {
    write_file("game", "f5d6c3 White resigned\n");
    Terminal *terminal = start("logica-chinesa --load=game");
    TYPE(terminal, ":d3 back back c3 d3 c4 promote\r", "now the main line");
    TYPE(terminal, ":3 variation promote\r", "Move 3 of 3");
    leave(terminal);
    ASSERT_HAS(studies(), "2. c3 {White resigned}\n(2. c3 d3 3. c4)");
    ASSERT_HAS(studies(), "resignation");
}

TEST(a_game_opens_whole_and_with_its_own_result_whatever_its_study_has_lost) {
    write_file("game", "[Result \"1-0\"]\n[Termination \"resignation\"]\nf5 d6 c3\n");
    Terminal *terminal = start("logica-chinesa --load=game");
    TYPE(terminal, ":1 comment Mine.\r:2 prune\r", "Move 1 of 1");
    leave(terminal);
    write_file("game", "[Result \"0-1\"]\n[Termination \"resignation\"]\nf5 d6 c3\n");
    terminal = start("logica-chinesa --load=game");
    EXPECT(terminal, "1 f5*  2 d6  3 c3");
    TYPE(terminal, "sf", "Black resigns");
}

TEST(a_click_that_comes_with_a_cut_does_not_lead_into_it) {
    int x;
    int y;
    Text keys = {0};
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 d6 c3 d3 c4 2\r", "5 c4");
    terminal_find(terminal, "5 c4", &x, &y);
    text_printf(&keys, "-\033[<0;%d;%dM;Here.\r", x + 1, y + 1);
    TYPE(terminal, keys.data, "Here.");
    leave(terminal);
    ASSERT_HAS(studies(), "1. f5 {Here.}");
}

TEST(a_game_played_on_is_kept_as_a_variation) {
    Terminal *terminal = start(ENDING);
    TYPE(terminal, ":4\rm5\r", "level 5");
    TYPE(terminal, ":h4\r", "White plays");
    TYPE(terminal, "qy", "(h4)");
    EXPECT(terminal, "Move 4 of 14");
}

TEST(two_logins_never_undo_each_others_study) {
    Terminal *first = start(ENDING);
    Terminal *second = start(ENDING);
    TYPE(first, ";One.\r", "One.");
    TYPE(second, ";Two.\r", "Two.");
    TYPE(first, ";!\r", "One.!");
    leave(first);
    leave(second);
    ck_assert_int_eq(count_of(studies(), "%tabuleiro-study"), 2);
    ASSERT_HAS(studies(), "{One.!}");
    ASSERT_HAS(studies(), "{Two.}");
}

TEST(a_study_of_version_1_opens_and_a_newer_one_is_left_as_it_is) {
    Store store = {.folder = {".local/state/tabuleiro"}};
    Record *record = record_create();
    run("mkdir -p " STUDIES "; cp data/stored/1.study " STUDIES "/a.pgn");
    StudySlot slot = study_slot_named(&store, "a");
    ck_assert(study_read(&slot, record, NULL));
    ck_assert_int_eq(tree_count_lines(&record->tree, ROOT), 4);
    /* The name of a game's study is a part of the format. */
    ck_assert_str_eq(study_slot_for(&store, record).id, "e812fb2800fd813d");
    ck_assert_int_eq(run("logica-chinesa --replay " STUDIES "/a.pgn").status, 0);
    run("sed -i '1s/1/2/' " STUDIES "/a.pgn");
    Error error;
    slot = study_slot_named(&store, "a");
    ck_assert(!study_read(&slot, record, &error));
    ASSERT_HAS(error.text, "a.pgn: written by a newer");
    ck_assert(study_write(&slot, record, NULL));
    ASSERT_HAS(read_file(STUDIES "/a.pgn"), "%tabuleiro-study 2");
}

TEST(a_study_that_cannot_be_saved_says_so_and_offers_an_export) {
    run("mkdir -p .local/state/tabuleiro; touch " STUDIES);
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5\r", "Not saving this study");
    TYPE(terminal, "q", "You can export it instead");
    TYPE(terminal, "q:2\r\r", "Written to game.pgn");
    terminal = start("logica-chinesa --study");
    TYPE(terminal, ":d3\r", "Not saving this study");
    run("rm " STUDIES);
    leave(terminal);
    ASSERT_HAS(studies(), "1. d3");
}

TEST(a_visitors_studies_are_capped) {
    Store store = {.folder = {"visitor"}, .caps = {.unfinished = 2, .kib = 1}};
    Record *record = record_from_start(POSITION_START, RULE_STANDARD);
    StudySlot slots[3];
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        slots[i] = study_slot_for(&store, record);
        ck_assert(study_write(&slots[i], record, NULL) == (i < 2));
    }
    ck_assert(study_write(&slots[0], record, NULL));
    record_add_note(record, run("seq 1000").out);
    ck_assert(!study_write(&slots[0], record, NULL));
}

TEST(a_kiosk_caps_the_analysis_and_has_the_administrators_base) {
    Terminal *terminal = start("tabuleiro --kiosk --base=data/base");
    TYPE(terminal, "\rAna\r:6\r", "Search the base");
    TYPE(terminal, ":2\r", "Played here");
    TYPE(terminal, ":f5 f4 f3 g4 h3 h4 h5 g6 c3 d6\r", "depth ");
    EXPECT_GONE(terminal, "Reviewing");
    ck_assert(terminal_await_idle(terminal));
    TYPE(terminal, "=", "more than 26 empty");
    TYPE(terminal, "m", "(1 to 8)");
    ck_assert_int_eq(count_of(run("ls .local/state/tabuleiro/kiosk/*/studies").out, ".pgn"), 1);
    terminal = start("tabuleiro --kiosk");
    TYPE(terminal, "\rRui\r:6\r", "Your studies");
    ASSERT_LACKS(terminal_screen(terminal), "Search the base");
}

TEST(a_game_of_the_base_opens_at_the_position_and_turned_the_same_way) {
    Terminal *terminal = start("logica-chinesa --study --base=data/base");
    EXPECT(terminal, "Played here");
    TYPE(terminal, ":c4 c3\r/", "Games found: 4.");
    TYPE(terminal, ":1\rseed 15\r", "Games found: 1.");
    TYPE(terminal, ":4\r", "Move 2 of 60");
    EXPECT(terminal, "1 c4  2 c3  3 d3");
    TYPE(terminal, ";Mine.\rq", "Games found: 1.");
    TYPE(terminal, "q:0 f5 f6\r/:1\rseed 15\r:4\r", "1 c4  2 c3*  3 d3");
}

TEST(a_base_that_is_asked_for_becomes_the_setting) {
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":6\r:9\rnowhere\r", "No such file");
    TYPE(terminal, "q:9\rdata/base\r", "Games found: 24.");
    TYPE(terminal, ":3\r2022-2023\r", "Games found: 12.");
    TYPE(terminal, ":2\rplay b\r", "Games found: 6.");
    ASSERT_HAS(read_file(".config/tabuleiro/settings"), "\nbase = /");
    ASSERT_HAS(run("echo f5 | logica-chinesa --study").out, "d6 20 (12, 1, 7). f6 4 (1, 0, 3).");
}

TEST(a_diagram_with_no_side_to_move_can_be_set_up) {
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, "p\t-\r", "Neither side can move");
    terminal_send(terminal, "\033[200~O X . . . . . .\n");
    for (int row = 1; row < 8; row++) {
        terminal_send(terminal, ". . . . . . . .\n");
    }
    TYPE(terminal, "\033[201~\r", "White wins by 64");
    EXPECT(terminal, "Best c1");
}

TEST(a_score_that_counts_the_empty_squares_is_shown_both_ways) {
    static const char both[] = "with 58 armies to 5. With the empty squares, it counts as 59-5.";
    ASSERT_HAS(run("logica-chinesa --load=data/records/plain.txt").out, both);
    ASSERT_HAS(run("logica-chinesa --white=human <data/records/plain.txt").out, both);
    ASSERT_LACKS(run(ENDING).out, "empty squares");
    ASSERT_HAS(
        run("cat data/records/plain.txt data/records/plain.txt >two; logica-chinesa --load=two")
            .out,
        "58-5 (59-5)");
}

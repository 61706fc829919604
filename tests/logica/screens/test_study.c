/* The study board: what it shows, what it saves, and its limits. tests/app/test_commands.c runs
 * each of its commands. */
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

TEST(values_come_by_themselves_and_then_the_processor_rests) {
    Terminal *terminal = start(ENDING);
    TYPE(terminal, ":3\r", "White wins by 10");
    EXPECT(terminal, "Best a1 b2 ");
    EXPECT(terminal, "-14");
    EXPECT(terminal, "exact");
    EXPECT(terminal, "The biggest mistakes");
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
    TYPE(terminal, "\t", "Move 4: h5 cost White 12 armies. It is worse for parity");
    EXPECT(terminal, "Playing a1 was better. Better line: a1 b2");
    TYPE(terminal, "\t", "Move 5: g4 cost Black 6 armies. It costs safe moves: 0 against 2");
    TYPE(terminal, "\t", "Move 6: h4 cost White 2 armies. It costs safe moves: 1 against 0");
    TYPE(terminal, "\t", "Move 3 of");
    terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 d6\r\t", "found no mistake");
}

TEST(the_list_the_graph_and_the_tables_can_be_clicked) {
    int x;
    int y;
    Terminal *terminal = start(ENDING);
    EXPECT(terminal, "The biggest mistakes");
    click_on(terminal, "12 h2");
    EXPECT(terminal, "Move 12 of");
    click_on(terminal, "g4 cost");
    EXPECT(terminal, "Before move 5");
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
    ASSERT_HAS(studies(), "%tabuleiro-study 2\n");
    ASSERT_HAS(studies(), "3. g4 (3. h4! {Better.})");
    terminal = start(ENDING);
    EXPECT(terminal, "is back");
    TYPE(terminal, ":5\rd", "Better.");
    TYPE(terminal, "; Yes.\r", "Better. Yes.");
    leave(terminal);
    ck_assert_int_eq(count_of(studies(), "%tabuleiro-study"), 1);
    ASSERT_LACKS(run("echo moves | " ENDING).out, "Better.");
    terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your studies\r", "Self-play B");
    TYPE(terminal, ":self-play b\r:moves\r", "Better. Yes.");
    TYPE(terminal, "q:delete\r:yes\r", "You have no studies");
}

TEST(a_script_saves_nothing_but_can_export_its_variations) {
    run("printf 'f5 d6 back f6 comment\\nSharp.\\nexport\\nsgf\\nout.sgf\\n' | logica-chinesa "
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
    const char *out =
        run("printf 'moves\\n3 d3\\nmoves\\nread it all\\n' | logica-chinesa --load=game").out;
    ASSERT_HAS(out, " 1. 1 f5 d6 c3\n 2.   2 f6 e6\n 3.     2 f6: Why?\n 4.     3 d3\n 5.   2 f4\n "
                    "6.   3 c3: Tiger.\n");
    ASSERT_HAS(out, "Move 3 of 3. Black plays d3");
    ASSERT_HAS(out, "(2. d3)");
}

TEST(cutting_off_a_comment_is_asked_about) {
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 f6 e6 comment Keep me.\rs-", "Comments: 1.");
    TYPE(terminal, "\r", "Move 2 of 3");
    TYPE(terminal, "-:yes\r", "Move 1 of 1");
    TYPE(terminal, "uf", "Keep me.");
}

TEST(an_export_replaces_a_file_only_when_the_player_agrees) {
    run("echo mine >game.pgn; echo also mine >game.pgn.new; chmod 640 game.pgn");
    ASSERT_HAS(run("printf 'f5 export\\npgn\\n\\nno\\n' | logica-chinesa --study").out,
               "Replace the file");
    ck_assert_str_eq(read_file("game.pgn"), "mine\n");
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5\ro:pgn\r\r", "Replace the file");
    TYPE(terminal, "\r", "Write to which file?");
    ck_assert_str_eq(read_file("game.pgn"), "mine\n");
    TYPE(terminal, "\r:yes\r", "Written to game.pgn");
    ASSERT_HAS(read_file("game.pgn"), "1. f5");
    ASSERT_HAS(run("ls -l game.pgn").out, "-rw-r-----");
    ck_assert_str_eq(read_file("game.pgn.new"), "also mine\n");
    run("printf 'd3 export\\npgn\\n\\nyes\\n' | logica-chinesa --study");
    ASSERT_HAS(read_file("game.pgn"), "1. d3");
}

TEST(a_cut_can_be_undone_with_the_games_result) {
    write_file("game", "f5d6c3 White resigned\n");
    Terminal *terminal = start("logica-chinesa --load=game");
    EXPECT(terminal, "White resigns");
    TYPE(terminal, "s-:yes\r", "Move 1 of 1");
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

#define RESIGNED "[Result \"1-0\"]\n[Termination \"resignation\"]\nf5 d6 c3\n"

TEST(a_game_opens_whole_and_with_its_result_whatever_its_study_has_lost) {
    write_file("game", RESIGNED);
    Terminal *terminal = start("logica-chinesa --load=game");
    TYPE(terminal, ":1 comment Mine.\r:2 prune\r", "Move 1 of 1");
    leave(terminal);
    terminal = start("logica-chinesa --load=game");
    EXPECT(terminal, "1 f5*  2 d6  3 c3");
    TYPE(terminal, "sf", "White resigns");
}

/* The promoted variation branches at an earlier move, or continues from the game's last. */
TEST_LOOP(a_resignation_outlives_a_promotion_that_is_undone_on_another_day, 2) {
    write_file("game", RESIGNED);
    Terminal *terminal = start("logica-chinesa --load=game");
    TYPE(terminal, _i == 0 ? ":2 c5 promote\r" : ":d3 promote\r", "now the main line");
    leave(terminal);
    ASSERT_HAS(studies(), "[Result \"*\"]");
    terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your studies\r:f5 d6\r:3 variation promote\r", "now the main line");
    TYPE(terminal, "sf", "White resigns");
    ASSERT_HAS(studies(), "\n[Result \"1-0\"]\n[Termination \"resignation\"]");
    ASSERT_LACKS(studies(), "%original");
}

TEST_LOOP(games_that_differ_in_one_tag_have_a_study_each, 4) {
    static const char *const tags[][3] = {{"Date", "2025.03.09", "2025.03.10"},
                                          {"Round", "1", "2"},
                                          {"Site", "Recife", "Belém"},
                                          {"Result", "1-0", "0-1"}};
    for (int visit = 0; visit < 4; visit++) {
        const char *value = tags[_i][1 + visit % 2];
        run("printf '[Event \"Open\"]\\n[%s \"%s\"]\\nf5 d6 c3\\n' >game", tags[_i][0], value);
        Terminal *terminal = start("logica-chinesa --load=game");
        EXPECT(terminal, visit < 2 ? "plays c3" : "is back");
        TYPE(terminal, visit % 2 == 0 ? ";A\r" : ";B\r", "c3*");
        leave(terminal);
    }
    ck_assert_int_eq(count_of(studies(), "%tabuleiro-study"), 2);
    ASSERT_HAS(run("grep -l '{AA}' " STUDIES "/* | xargs cat").out, tags[_i][1]);
    ASSERT_HAS(run("grep -l '{BB}' " STUDIES "/* | xargs cat").out, tags[_i][2]);
}

TEST_LOOP(an_export_that_is_loaded_again_is_the_same_study, 2) {
    write_file("game", "[Date \"2025.03.09\"]\n" RESIGNED);
    Terminal *terminal = start("logica-chinesa --load=game");
    TYPE(terminal, ":title Mine\r:2 c5 mark ! comment A {set}.\r", "A {set}.");
    TYPE(terminal, _i == 0 ? "o:pgn\rout\r" : "o:sgf\rout\r", "Written to out");
    TYPE(terminal, "q:f4\r", "Move 4 of 4");
    leave(terminal);
    terminal = start("logica-chinesa --load=out");
    EXPECT(terminal, "is back");
    TYPE(terminal, ";Again.\r", "Again.");
    leave(terminal);
    ck_assert_int_eq(count_of(studies(), "%tabuleiro-study"), 1);
    /* What was added to the file elsewhere must not be hidden by the study. */
    run("sed -i 's/A {set}/Another {set}/' out");
    terminal = start("logica-chinesa --load=out");
    TYPE(terminal, ":3 variation\r", "Another {set}.");
}

TEST(a_stale_login_does_not_delete_newer_work) {
    Terminal *stale = start(ENDING);
    TYPE(stale, ";One.\r", "h3*");
    ck_assert(terminal_await_idle(stale));
    Terminal *newer = start(ENDING);
    TYPE(newer, "; Two.\r", "One. Two.");
    leave(newer);
    TYPE(stale, ":delete\r:yes\r", "Another login has changed");
    ASSERT_HAS(studies(), "{One. Two.}");
}

static void paste(Terminal *terminal, int bytes) {
    /* Wait first, or the answer to a frame's status query would land inside the paste. */
    ck_assert(terminal_await_idle(terminal));
    terminal_send(terminal, "\033[200~");
    for (; bytes > 0; bytes -= 1000) {
        terminal_send(terminal, run("printf %%01000d 0").out);
        terminal_read(terminal, SIZE_MAX, 0);
    }
    terminal_send(terminal, "\033[201~");
}

TEST(a_long_comment_is_kept_whole_and_one_past_the_limit_is_refused) {
    Terminal *terminal = start(ENDING);
    TYPE(terminal, ";Mine", "Mine");
    paste(terminal, 9000);
    paste(terminal, 21000);
    EXPECT(terminal, "the limit is 30000 bytes");
    TYPE(terminal, "End\r", "h3*");
    TYPE(terminal, ":title\r", "called?");
    TYPE(terminal, run("printf '%%0117d\\r' 0").out, "the limit is 127 bytes");
    TYPE(terminal, "\177\r", "kept with your studies");
    leave(terminal);
    ASSERT_HAS(studies(), run("printf '{Mine%%09000dEnd}' 0").out);
    ASSERT_HAS(studies(), run("printf '\"Self-play B%%0116d\"' 0").out);
}

TEST_LOOP(a_scripts_comment_is_whole_or_refused, 2) {
    static const char script[] =
        "printf 'f5\\ncomment%s%%0%dd\\nd6\\n' 0 | logica-chinesa --study | tr -s 0 | tail -n +20";
    const char *gap = _i == 0 ? " " : "\\n";
    ASSERT_HAS(run("printf 'comment%s%%09000d\\n' 0 | logica-chinesa --study", gap).out,
               run("printf 'Comment: %%09000d\\n' 0").out);
    for (int length = 30001; length < 40000; length += 9000) {
        const char *out = run(script, gap, length).out;
        ASSERT_HAS(out, "too long");
        ASSERT_LACKS(out, "Comment: 0");
        ASSERT_HAS(out, "White plays d6");
    }
}

TEST_LOOP(a_line_that_the_terminal_has_cut_is_refused, 2) {
    Terminal *terminal = terminal_start("logica-chinesa --study --plain", 80, 24);
    TYPE(terminal, "f5\r", "Move 1 of 1");
    terminal_send(terminal, _i == 0 ? "comment " : "comment\r");
    for (int thousands = 0; thousands < 5; thousands++) {
        terminal_send(terminal, run("printf %%01000d 0").out);
        terminal_read(terminal, SIZE_MAX, 10);
    }
    TYPE(terminal, "\r", "The terminal cut that line");
    ASSERT_LACKS(studies(), "000");
}

TEST(the_outline_has_every_comment) {
    Text game = {0};
    text_add(&game, "[Event \"a\"]\n1. f5 d6\n");
    for (int i = 0; i < 90; i++) {
        text_add(&game, "(1... f6 2. e6\n");
        for (int j = 0; j < 15; j++) {
            text_printf(&game, "(2. d3 {Note %d-%d})\n", i, j);
        }
        text_add(&game, ")\n");
    }
    write_file("game", game.data);
    ck_assert_int_eq(count_of(run("echo moves | logica-chinesa --load=game").out, ": Note "), 1350);
}

/* With 23 empty squares the review only estimates, and an analysis soon solves. */
TEST(what_the_analysis_proves_reaches_the_review) {
    const char *out =
        run("echo "
            "f5d6c3g5c6c5c4b6f6f7d7e8d8c8b5b4a3b3a4e3d3a5a6e6f4c7e7d2a2c2g4g6c1e1f3f8h5e2f1h6b1g1"
            "f2 | logica-chinesa --replay - --export transcript >game; printf 'review\\n42 "
            "solve\\nreview\\n' | logica-chinesa --load=game --time=0.001 | grep '^  43 '")
            .out;
    ASSERT_HAS(strchr(out, '\n'), "f2      +18=  f2       0  ");
    ASSERT_HAS(strndup(out, strcspn(out, "\n")), "~");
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

#define NAMED "[Event \"Club\"]\n"

TEST(a_study_is_saved_as_soon_as_the_disk_is_back_and_the_alert_goes) {
    run("mkdir -p .local/state/tabuleiro; touch " STUDIES);
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5\r", "Not saving this study");
    run("rm " STUDIES);
    TYPE(terminal, ":d6\r", "Move 2 of 2");
    ASSERT_NOT_SHOWN(terminal, "Not saving");
    run("mv " STUDIES " kept; touch " STUDIES);
    TYPE(terminal, ":c3\r", "Not saving this study");
    run("rm " STUDIES);
    EXPECT_GONE(terminal, "Not saving");
    ASSERT_HAS(studies(), "2. c3");
}

TEST(a_study_that_cannot_be_saved_says_so_and_offers_an_export) {
    run("mkdir -p .local/state/tabuleiro; touch " STUDIES);
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5\r", "Not saving this study");
    TYPE(terminal, "q", "This study could not be saved");
    TYPE(terminal, "q:d6\r", "Move 2 of 2");
    TYPE(terminal, "q:export it\r:pgn\r\r", "Written to game.pgn");
    ASSERT_HAS(read_file("game.pgn"), "1. f5 d6");
    terminal_send(terminal, "q:leave without\r");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    terminal = start("logica-chinesa --study");
    TYPE(terminal, ":d3\r", "Not saving this study");
    run("rm " STUDIES);
    leave(terminal);
    ASSERT_HAS(studies(), "1. d3");
}

TEST(a_comment_is_not_lost_to_another_or_to_a_hang_up) {
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5 comment One.\r:comment Two.\r; Three", "Three");
    kill(terminal->pid, SIGHUP);
    terminal_wait(terminal);
    ASSERT_HAS(studies(), "{One.}\n{Two. Three}");
}

TEST(a_login_is_told_when_its_study_becomes_a_copy) {
    write_file("game.txt", "f5d6c3");
    Terminal *first = start("logica-chinesa --load=game.txt");
    Terminal *second = start("logica-chinesa --load=game.txt");
    TYPE(first, ":comment First.\r:1\r", "Move 1 of");
    ck_assert(terminal_await_idle(first));
    TYPE(second, ":comment Second.\r", "yours is now a copy");
}

TEST(an_export_on_a_kiosks_screen_reads_back) {
    Terminal *terminal = start("tabuleiro --kiosk");
    TYPE(terminal, ":i am new\rAna\r", "your code");
    TYPE(terminal, ":study\r", "The study board");
    TYPE(terminal, ":the study board\r", "Move 0 of");
    TYPE(terminal,
         ":f5 f6 comment The {diagonal}: Black then answers quietly in the centre, as is usual, "
         "with e6 f4 e3\r:e6\ro:pgn\r",
         "; The {diagonal}");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(terminal_screen(terminal), "; usual, with e6 f4 e3");
}

TEST(a_resignation_keeps_its_move_in_a_study_that_runs_past_it) {
    const Store store = {.folder = {".local/state/tabuleiro"}};
    write_file("game.pgn", NAMED "[Result \"1-0\"]\n[Termination \"resignation\"]\nf5 d6 c3 1-0");
    StudySlot slot = study_slot_for(&store, read_record(read_file("game.pgn")));
    slot.original.result.winner = WINNER_UNKNOWN;
    ck_assert(study_write(&slot, read_record(NAMED "f5 d6 c3 d3 c4"), NULL));
    Terminal *terminal = start("logica-chinesa --load=game.pgn");
    EXPECT(terminal, "Move 3 of 3");
    EXPECT(terminal, "3 c3 (c3)");
}

TEST(a_kiosk_caps_the_analysis_and_has_the_administrators_base) {
    Terminal *terminal = start("tabuleiro --kiosk --base=data/base");
    TYPE(terminal, ":i am new\rAna\r:study\r", "Search the base");
    TYPE(terminal, ":the study board\r", "Played here");
    TYPE(terminal, ":f5 f4 f3 g4 h3 h4 h5 g6 c3 d6\r", "depth ");
    EXPECT_GONE(terminal, "Reviewing");
    ck_assert(terminal_await_idle(terminal));
    TYPE(terminal, "=", "more than 26 empty");
    TYPE(terminal, "m", "(1 to 8)");
    ck_assert_int_eq(count_of(run("ls .local/state/tabuleiro/kiosk/*/studies").out, ".pgn"), 1);
    terminal = start("tabuleiro --kiosk");
    TYPE(terminal, ":i am new\rRui\r:study\r", "Your studies");
    ASSERT_NOT_SHOWN(terminal, "Search the base");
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

/* The front page, the presets, the settings page, the score table, and a screen reader. */
#include "support/support.h"

#include "game/scores.h"

#include <sys/stat.h>

#define SETTINGS ".config/tabuleiro/settings"
#define RIGHT "\033[C"
#define DOWN "\033[B"

TEST_LOOP(either_game_is_three_keys_away, 2) {
    static const int sizes[][2] = {{80, 24}, {40, 20}};
    Terminal *terminal = terminal_start("tabuleiro", sizes[_i][0], sizes[_i][1]);
    TYPE(terminal, "\r\r", "You play Black");
    TYPE(terminal, "q" RIGHT "\r\r", "Press the letter");
}

TEST(the_front_page_says_what_is_waiting) {
    Terminal *host = start("logica-chinesa --host=club");
    EXPECT(host, "Waiting for");
    Terminal *terminal = start("tabuleiro");
    EXPECT(terminal, "one is open");
    EXPECT(terminal, ", new");
    TYPE(terminal, RIGHT DOWN "\r", "Round: 1");
    terminal_send(terminal, strrchr(trim(run("mais-ou-menos --daily --solve").out), ' ') + 1);
    EXPECT(terminal, "Board cleared!");
    TYPE(terminal, "q", ", done");
    terminal = start("mais-ou-menos --daily=2020-02-02");
    TYPE(terminal, ":stop\r", "You stopped");
    await_save("2020-02-02");
    terminal = start("tabuleiro");
    EXPECT(terminal, ", done");
    set_time("tomorrow");
    terminal = start("tabuleiro");
    EXPECT(terminal, ", new");
}

TEST(the_last_settings_come_first_with_a_seed_of_their_own) {
    Terminal *terminal = start("logica-chinesa -0 --black=machine --level=2 --clock=3+2 -s77");
    TYPE(terminal, ":resign\r", "Your record");
    terminal = start("mais-ou-menos -t5 -m20 -s77");
    TYPE(terminal, ":stop\r", "You stopped");
    terminal = start("mais-ou-menos --daily");
    TYPE(terminal, ":stop\r", "You stopped");
    await_save("--daily=");
    terminal = start("mais-ou-menos --puzzle=3");
    TYPE(terminal, ":stop\r", "You stopped");
    await_save("--puzzle=");
    terminal = start("tabuleiro -s5");
    TYPE(terminal, ":direcional\r", "A first game");
    ASSERT_NOT_SHOWN(terminal, "As last time");
    TYPE(terminal, "q:logica chinesa\r", "level 2, as White, clock 3+2");
    TYPE(terminal, "\r", "You play White");
    EXPECT(terminal, "seed 5 ");
    await_save("--level=2 -s5");
    terminal = start("tabuleiro");
    TYPE(terminal, ":free play\r", "5×5, up to 20");
}

TEST(line_mode_has_the_full_screens_order) {
    const char *out = run("printf 'logica chinesa\nother\nback\nback\nsettings\n' | tabuleiro | "
                          "cut -d: -f1 | tr -s ' \n' ' '")
                          .out;
    ASSERT_HAS(out, "1. Lógica Chinesa 2. Lógica Chinesa Direcional 3. Tables 4. Study "
                    "5. +- (Mais ou Menos) 6. The daily board 7. Calendar 8. First sums "
                    "9. Free play 10. Scores 11. Settings 12. Leave");
    ASSERT_HAS(out, "1. A first game");
    ASSERT_HAS(out, "1. Play 2. Version");
    ASSERT_HAS(out, "5. Animation");
}

TEST(an_entry_is_chosen_by_its_number_its_name_or_part_of_that) {
    static const char *const cases[][3] = {
        {"", "11", "Theme"},
        {"", "SETTINGS", "Theme"},
        {"", " :sett ", "Theme"},
        {"", "logica chinesa", "A first game: level 1"},
        {"", "chinesa dir", "directional, level 1"},
        {"", "+-", "The journey"},
        {"", "configuracoes", "Theme"},
        {"--lang=pt_BR", "settings", "Tema"},
        {"--lang=pt_BR", "Configurações", "Tema"},
        {"", "chinesa", "'chinesa' fits both entry 1 and entry 2"},
        {"", "help me", "No entry is called 'help me'"},
        {"", "13", "from 1 to 12"},
        {"", "0", "from 1 to 12"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_HAS(run("echo '%s' | tabuleiro %s", cases[i][1], cases[i][0]).out, cases[i][2]);
    }
    ASSERT_HAS(run("printf scores | tabuleiro").out, "No scores yet");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":chess\r", "No entry is called 'chess'");
    TYPE(terminal, ":first sums\r", "Choose a number");
}

TEST(a_script_is_asked_again_after_a_wrong_answer) {
    const char *out = run("printf 'free play\nother\nsize\n99\n4\n' | tabuleiro").out;
    ASSERT_HAS(out, "'99' is not allowed");
    ASSERT_HAS(out, "$ mais-ou-menos -t4");
}

static Terminal *open_settings(const char *file) {
    run("mkdir -p .config/tabuleiro");
    if (file != NULL) {
        write_file(SETTINGS, file);
    }
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":settings\r", "‹");
    return terminal;
}

TEST(a_setting_changes_at_once_and_the_rest_of_the_file_stays) {
    Terminal *terminal = open_settings("# mine\n  Theme = \"dark\"  # for night\n\n#bell = yes\n"
                                       "key.undo = p\nkey.pause = o\nkey.export = i # odd");
    TYPE(terminal, RIGHT, "‹ light ›");
    ck_assert_int_eq(terminal_paper(terminal, 0, 0), 231);
    TYPE(terminal, DOWN DOWN DOWN RIGHT, "‹ no ›");
    TYPE(terminal, "ee" RIGHT RIGHT, "Configurações");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_str_eq(read_file(SETTINGS),
                     "# mine\n  Theme = \"light\"  # for night\n\n#bell = yes\nbell = no\n"
                     "key.undo = p\nkey.pause = o\nkey.export = i # odd\nlang = pt_BR\n");
}

TEST(a_new_set_of_keys_works_at_once_with_the_files_own_bindings) {
    Terminal *terminal = open_settings("key.help = !\n");
    TYPE(terminal, "cc" RIGHT, "‹ vi ›");
    TYPE(terminal, "j", "► Bell");
    EXPECT(terminal, "! help");
}

TEST(a_change_that_would_spoil_the_file_is_not_stored) {
    Terminal *terminal = open_settings("key.undo = j\n");
    TYPE(terminal, "cc" RIGHT, "not stored");
    ck_assert_str_eq(read_file(SETTINGS), "key.undo = j\n");
}

TEST(a_linked_settings_file_stays_a_link_with_its_mode) {
    struct stat status;
    run("mkdir -p .config/tabuleiro; echo '# mine' >real; chmod 644 real; ln -s "
        "../../real " SETTINGS);
    Terminal *terminal = open_settings(NULL);
    TYPE(terminal, RIGHT, "and stored");
    ck_assert_str_eq(read_file("real"), "# mine\ntheme = dark\n");
    ck_assert(stat("real", &status) == 0 && (status.st_mode & 0777) == 0644);
}

TEST(a_visitors_settings_last_for_the_visit) {
    Terminal *terminal = start("tabuleiro --kiosk");
    TYPE(terminal, "\rAna\r:settings\r" RIGHT, "for this visit");
    ck_assert_int_ne(access(".config", F_OK), 0);
}

TEST(scores_have_names_except_in_a_pipe) {
    run("mkdir -p .local/state/tabuleiro; cp data/screens/scores .local/state/tabuleiro");
    ASSERT_HAS(run("tabuleiro --scores").out, "+- -t5 -m20 -a -.\n");
    ASSERT_HAS(run("echo scores | tabuleiro").out, "5×5, up to 20");
    Terminal *terminal = terminal_start("tabuleiro --scores", 80, 24);
    ck_assert_int_eq(terminal_wait(terminal), 0);
    EXPECT(terminal, "5×5, up to 20, alternating, each cell once");
    ASSERT_LACKS(terminal_screen(terminal), "--");
    terminal = start("tabuleiro -s9");
    TYPE(terminal, ":scores\rcc\ryn", "µP  level 5");
    EXPECT(terminal, "seed 9 ");
    TYPE(terminal, "qee\r", "Round: 1");
    EXPECT(terminal, "The daily board");
}

TEST(the_daily_preset_keeps_its_own_seed) {
    Terminal *terminal = start("tabuleiro -s9");
    TYPE(terminal, ":free play\r:daily\r", "Round: 1");
}

TEST(a_chart_holds_a_score_below_zero_or_above_its_target) {
    static const char file[] = "tabuleiro-scores 1\n2026-01-01\tg\t\tpoints\t-9\t50\t1\tclean\t\n"
                               "2026-01-01\tg\t\tpoints\t150\t50\t1\tundo\t\n";
    Scores scores = {0};
    Progress games[PROGRESS_GAMES];
    write_file("scores", file);
    ck_assert(scores_read("scores", &(ScoreReader){NULL, scores_count, &scores, 0}, NULL));
    ck_assert_int_eq(tally_progress(&scores.rows[0], games), 2);
    ck_assert(games[0].percent == 0 && games[1].percent == 100 && games[1].marked);
}

TEST(a_question_about_a_square_ends_with_its_line) {
    const char *out =
        run("printf 'f5\\nlook\\nd6 look \\nc3\\n' | logica-chinesa --white=human").out;
    ck_assert_int_eq(count_of(out, "Name a square"), 2);
    ASSERT_HAS(out, "Black plays c3");
}

TEST(a_screen_reader_gets_sentences_and_no_boards) {
    const char *out = run("printf 'f5 look 5\\nlook E\\nlook c3\\nlook z9\\nboard help' | "
                          "logica-chinesa --white=human "
                          "--screen-reader")
                          .out;
    ASSERT_HAS(out, "Black 4, White 1.\n");
    ASSERT_HAS(out, "Black: d5, e5, f5. Empty: a5, b5, c5, g5, h5.\n");
    ASSERT_HAS(out, "Black: e4, e5. Empty: e1, e2, e3, e6, e7, e8.\n");
    ASSERT_HAS(out, "Empty: c3.\n");
    ASSERT_HAS(out, "Name a square, a row or a column");
    ASSERT_HAS(out, "Black: e4, d5, e5, f5. White: d4.\n");
    ASSERT_LACKS(out, ". . .");
    out = run("printf 'x:look 2\\n:look 1.4\\n:look\\n:board\\n?' | mais-ou-menos -s1 "
              "--screen-reader")
              .out;
    ASSERT_HAS(out, "Round 2. Points: 2 of 208. You are in row 2, column 3.");
    ASSERT_HAS(out, "Row 2: 4; 1; you, with 1; 7; 8; 3; 2.");
    ASSERT_HAS(out, "Row 1, column 4: 4.");
    ASSERT_HAS(out, "Name a row from 1 to 7");
    ASSERT_HAS(out, "Row 7: 8; 6; 8; 2; 1; 3; 6.");
    ASSERT_HAS(out, "up and right 4 (r)");
    ASSERT_LACKS(out, "|");
}

TEST(asking_about_squares_gives_nothing_away) {
    ASSERT_HAS(run("echo look 3 | logica-chinesa").out, "Can be played: d3.");
    ASSERT_LACKS(run("echo look 3 | logica-chinesa --strict").out, "Can be played");
    ASSERT_HAS(strstr(run("printf ':look 1\\n' | mais-ou-menos -o -s1").out, "Row 1:"), "hidden");
}

TEST(the_screen_reader_setting_means_line_mode_but_not_for_scripts) {
    run("mkdir -p .config/tabuleiro; echo 'screen-reader = yes' >" SETTINGS);
    ASSERT_HAS(run("logica-chinesa").out, "4 . . * O X . . .");
    Terminal *terminal = terminal_start("logica-chinesa", 80, 24);
    EXPECT(terminal, "Black 2, White 2.");
    ASSERT_LACKS(terminal->output.data, "\033");
}

TEST_LOOP(line_modes_help_names_no_colour_and_no_click, 3) {
    static const char *const commands[] = {"echo help | logica-chinesa", "echo ? | mais-ou-menos",
                                           "echo help | tabuleiro"};
    static const char *const words[] = {"colour", "click", "mouse", "white square", "wheel"};
    const char *out = run("set -f; %s", commands[_i]).out;
    ASSERT_HAS(out, "What you can do now");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        ASSERT_LACKS(out, words[i]);
    }
}

/* The front page, the presets and the form, on the full screen and in line mode. */
#include "support/support.h"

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
    await_save("--level=2 -s5");
    terminal = start("tabuleiro");
    TYPE(terminal, ":free play\r", "5×5, up to 20");
}

TEST(line_mode_has_the_full_screens_order) {
    const char *out = run("printf 'logica chinesa\nother\nback\nback\nsettings\n' | tabuleiro | "
                          "cut -d: -f1 | tr -s ' \n' ' '")
                          .out;
    ASSERT_HAS(out, "1. Lógica Chinesa 2. Lógica Chinesa Direcional 3. Tables 4. Study "
                    "5. Play with a friend 6. +- (Mais ou Menos) 7. The daily board 8. Calendar "
                    "9. First sums 10. Free play 11. Scores 12. Settings 13. Leave");
    ASSERT_HAS(out, "1. A first game");
    ASSERT_HAS(out, "1. Play 2. Version");
    ASSERT_HAS(out, "5. Animation");
}

TEST(an_entry_is_chosen_by_its_number_its_name_or_part_of_that) {
    static const char *const cases[][3] = {
        {"", "12", "Theme"},
        {"", "SETTINGS", "Theme"},
        {"", " :sett ", "Theme"},
        {"", "logica chinesa", "A first game: level 1"},
        {"", "chinesa dir", "directional, level 1"},
        {"", "+-", "The journey"},
        {"", "configuracoes", "Theme"},
        {"--lang=pt_BR", "settings", "Tema"},
        {"--lang=pt_BR", "Configurações", "Tema"},
        {"", "chinesa", "A first game: level 1"},
        {"", "s", "'s' fits both entry 4 and entry 9"},
        {"--lang=pt_BR", "+-\npuzzle 7", "Fase 7: "},
        {"", "+-\nfase 7", "\nPuzzle 7: "},
        {"", "\u00ad", "No entry is called"},
        {"", "ttings", "No entry is called 'ttings'"},
        {"", "free play\nother\ndots", "'dots' fits both entry 6 and entry 7"},
        {"", "settings\nno", "No entry is called 'no'"},
        {"", "help me", "No entry is called 'help me'"},
        {"", "14", "from 1 to 13"},
        {"", "0", "from 1 to 13"},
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

TEST(the_daily_preset_keeps_its_own_seed) {
    Terminal *terminal = start("tabuleiro -s9");
    TYPE(terminal, ":free play\r:daily\r", "Round: 1");
}

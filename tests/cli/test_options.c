/* The command line and the settings file: parsing, errors and warnings. */
#include "support/support.h"

#include "logica/cli/modes.h"
#include "logica/screens/machine.h"
#include "plusminus/rules/game.h"

TEST(every_spelling_parses) {
    static const char *const cases[][2] = {{"-t8", " -t8"},
                                           {"-t 8", " -t8"},
                                           {"--size=8", " -t8"},
                                           {"--size 8 --", " -t8"},
                                           {"-ac.", " -a -. -c"},
                                           {"-at8", " -t8 -a"},
                                           {"-.r", " -. -r"},
                                           {"+d", " +d"},
                                           {"-ac +ac", ""},
                                           {"+d -d -t5 -t6", " -t6"},
                                           {"--fair --no-fair", ""},
                                           {"-s4294967295", " -s4294967295"},
                                           {"--daily=2028-02-29", " --daily=2028-02-29"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PlusSetup setup = plus_defaults;
        Text text = {0};
        ck_assert_msg(options_parse_line(plusminus_type.options, &setup, strdup(cases[i][0]), NULL),
                      "%s", cases[i][0]);
        options_format(plusminus_type.options, &setup, &plus_defaults, &text);
        ck_assert_str_eq(text_string(&text), cases[i][1]);
    }
}

TEST(a_bad_command_line_gets_one_line_and_status_2) {
    static const char *const cases[][3] = {
        {"+- -t0", "-t: '0'", "2 to 64"},
        {"+- -t65", "'65'", "2 to 64"},
        {"+- -tx", "'x'", "2 to 64"},
        {"+- -m", "-m", "1 to 998"},
        {"+- -s-1", "'-1'", "4294967295"},
        {"+- -s4294967296", "-s", "4294967295"},
        {"+- +t8", "+t", "-t"},
        {"+- -z", "-z", "--help"},
        {"+- --fair=1", "--fair", "no value"},
        {"+- -- -a", "'-a'", "--help"},
        {"+- --solve", "--solve", "no end"},
        {"+- --daily=2026-02-30", "2026-02-30", "a date"},
        {"+- --puzzle 61", "61", "1 to 60"},
        {"+- --puzzle 7 -t9", "--puzzle", "--size"},
        {"+- --puzzle 7 -s1", "--puzzle", "--seed"},
        {"+- --puzzle 7 --daily", "--daily", "--puzzle"},
        {"+- --sums=7", "7", "5, 10 or 20"},
        {"+- --sums --board x", "--sums", "--board"},
        {"+- --grade 6", "6", "1 to 5"},
        {"+- --daily -t9", "--daily", "--size"},
        {"+- --solvable -a -m1 --reverse", "--solvable", "-m2"},
        {"logica-chinesa --clock=100", "'100'", "0 to 99"},
        {"logica-chinesa --black=dog", "dog", "human or machine"},
        {"logica-chinesa --time=nan", "nan", "seconds"},
        {"logica-chinesa --export=pgn", "--export", "--replay"},
        {"logica-chinesa --gtp --perft=1", "--gtp", "--perft"},
        {"logica-chinesa --host=a/b", "a/b", "letters"},
        {"chess", "chess", "--help"},
        {"--lang=pt_BR -x", "-x", "desconhecida"},
        {"--$(printf '\\033')[2J", "[2J", "--help"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Run result = run("tabuleiro %s", cases[i][0]);
        ck_assert_msg(result.status == 2 && count_of(result.err, "\n") == 1 &&
                          result.out[0] == '\0',
                      "%s: %s", cases[i][0], result.err);
        ASSERT_HAS(result.err, cases[i][1]);
        ASSERT_HAS(result.err, cases[i][2]);
        ASSERT_LACKS(result.err, "\033");
    }
}

TEST(all_four_names_start_their_program) {
    const char *expected = run("mais-ou-menos -s1").out;
    ASSERT_HAS(expected, "*Round:  1");
    ck_assert_str_eq(run("env +- -s1").out, expected);
    ck_assert_str_eq(run("tabuleiro +- -s1").out, expected);
    ck_assert_str_eq(run("tabuleiro -s 1 +- --plain").out, expected);
    ck_assert_str_eq(run("tabuleiro mais-ou-menos -s1").out, expected);
    ck_assert_str_eq(run("tabuleiro logica-chinesa -1 --perft 3").out, "perft 3: 64\n");
    ASSERT_HAS(run("logica-chinesa --version").out, "tabuleiro " VERSION);
}

TEST(the_language_follows_the_environment_without_a_locale) {
    const char *last = strstr(read_file("data/sample-board.txt"), " +--");
    ASSERT_HAS(run("LC_ALL=C mais-ou-menos --lang=pt_BR --plain --board data/sample-board.txt").out,
               last);
    ASSERT_HAS(run("LANG=pt_BR.UTF-8 logica-chinesa --help").out, "versão");
    ASSERT_HAS(run("LANGUAGE=pt_BR:en mais-ou-menos").out, "*Rodada:");
    ASSERT_HAS(run("LANGUAGE=pt_BR LC_ALL=C mais-ou-menos").out, "*Round:");
    ASSERT_HAS(run("echo a1 | LANG=pt_BR logica-chinesa").out, "exercito");
}

TEST(settings_apply_and_flags_win) {
    run("mkdir -p .config/tabuleiro");
    write_file(".config/tabuleiro/settings",
               "# mine\r\nlang = pt_BR  # here\r\nkey.undo = ctrl-u !\r\nkeys = vi\r\n");
    ASSERT_HAS(run("mais-ou-menos").out, "*Rodada:");
    ASSERT_HAS(run("echo x | mais-ou-menos -s1 --lang=en").out, "*Round:  2");
    Terminal *terminal = start("mais-ou-menos -s1 --lang=en");
    TYPE(terminal, "b", "Round: 2");
    TYPE(terminal, "!", "Round: 1");
    terminal_free(terminal);
}

TEST(a_bad_setting_is_named_by_file_and_line) {
    static const char *const cases[][2] = {
        {"\ntheme = pink\n", "settings:2: theme: 'pink'"},
        {"size = 9\n", "settings:1: unknown setting"},
        {"bell\n", "settings:1:"},
        {"\n\nkey.undo = H\n", "settings:3: the key 'h' is bound twice"},
        {"key.hint = 8\n", "bound twice"},
        {"version = 2\n", "newer"}};
    run("mkdir -p .config/tabuleiro");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(".config/tabuleiro/settings", cases[i][0]);
        const Run result = run("mais-ou-menos");
        ck_assert_int_eq(result.status, 1);
        ASSERT_HAS(result.err, cases[i][1]);
        ck_assert_int_eq(run("logica-chinesa --perft=1").status, 0);
    }
}

TEST(the_offered_settings_file_is_valid_with_every_line_on) {
    Terminal *terminal = start("tabuleiro");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    Settings settings;
    Settings defaults;
    settings_init(&settings);
    settings_init(&defaults);
    char *text = run("sed 's/^#\\([a-z]\\)/\\1/' .config/tabuleiro/settings").out;
    ASSERT_HAS(text, "\nkey.redo = ctrl-r\n");
    ck_assert(settings_parse(text, &settings, NULL));
    ck_assert_mem_eq(&settings.keymap, &defaults.keymap, sizeof(Keymap));
}

TEST(a_flag_with_no_effect_is_named_and_the_status_stays) {
    static const char *const cases[][2] = {
        {"logica-chinesa --solve=position --time=1", "--time has no effect with --solve"},
        {"logica-chinesa --perft=1 --level=2", "--level has no effect with --perft"},
        {"logica-chinesa --clock=5", NULL},
        {"logica-chinesa --no-animation", "--animation has no effect in line mode"},
        {"logica-chinesa --white=human --level=2", "--level has no effect between two people"},
        {"logica-chinesa --level=2 --time=1", "--level has no effect with --time"},
        {"logica-chinesa --scores -1", "--directional has no effect with --scores"},
        {"mais-ou-menos --time=1", "--time has no effect without --solve"},
        {"mais-ou-menos -a --fair", "--fair has no effect with --alternate"},
        {"mais-ou-menos --theme=dark", "--theme has no effect in line mode"},
        {"logica-chinesa --keys=vi", "--keys has no effect in line mode"},
        {"printf '1+ 2\\n3 4\\n' >board; mais-ou-menos --board=board -t2",
         "--size has no effect with --board"},
        {"tabuleiro --completion=bash --kiosk", "--kiosk has no effect with --completion"},
        {"mais-ou-menos -t3 -. -s1 --solve --time=1 --lang=en", NULL},
        {"mais-ou-menos -a --fair --no-fair", NULL},
        {"logica-chinesa -1 --strict --level=2 --threads=2 -s1", NULL}};
    run("cp data/records/plain.txt position");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Run result = run("%s", cases[i][0]);
        ck_assert_msg(result.status == 0, "%s: %s", cases[i][0], result.err);
        ck_assert_msg(count_of(result.err, "\n") == (cases[i][1] != NULL), "%s: %s", cases[i][0],
                      result.err);
        if (cases[i][1] != NULL) {
            ASSERT_HAS(result.err, cases[i][1]);
        }
    }
}

TEST(threads_reach_the_machine) {
    LogicaFlags flags = logica_default_flags;
    App app = {.threads = 1};
    flags.threads = 2;
    ck_assert(logica_prepare(&(Launch){.app = &app, .flags = &flags}, NULL));
    ck_assert_int_eq(player_for(&app).threads, 2);
    ck_assert_int_eq(team_reviewer_for(&app, 0).player.threads, 2);
}

TEST(on_the_full_screen_a_warning_waits_until_it_can_be_read) {
    Terminal *terminal = start("mais-ou-menos --time=1 --odyssey --theme=dark");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    EXPECT(terminal, "--time has no effect");
    EXPECT(terminal, "--theme has no effect with --odyssey");
}

TEST(settings_take_capitals_and_quotes) {
    run("mkdir -p .config/tabuleiro");
    write_file(".config/tabuleiro/settings",
               "Version = '1'\nTheme = \"dark\"\t# mine\nLANG=“pt_BR”\n"
               "\"Bell\" = \"No\"\nKey.Undo = \"z ctrl-u\"\nkey.hint = \"\n");
    const Run result = run("mais-ou-menos");
    ck_assert_str_eq(result.err, "");
    ASSERT_HAS(result.out, "Rodada");
}

TEST(no_message_cuts_a_character_in_half) {
    static const char *const commands[] = {
        "tabuleiro --$word",
        "tabuleiro --theme=$word",
        "tabuleiro $word",
        "tabuleiro --bell=$word",
        "logica-chinesa --host=$word",
        "logica-chinesa --join=$word",
        "logica-chinesa --replay $word$word$word$word$word",
        "echo \"(;GM[$word])\" | logica-chinesa --replay -",
        "echo \"(;B[$word])\" | logica-chinesa --replay -",
        "echo \"f5 d6 $word c3\" | logica-chinesa --replay -",
        "echo $word | logica-chinesa >&2",
        "mkdir -p tabuleiro; echo \"$word\" >tabuleiro/settings; XDG_CONFIG_HOME=$PWD tabuleiro"};
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++) {
        const char *err = run("word=%s$(yes é | head -n 120 | tr -d '\\n'); %s", i % 2 ? "x" : "",
                              commands[i / 2])
                              .err;
        ASSERT_HAS(err, "éé");
        ASSERT_LACKS(err, "Ã");
        write_file("message", err);
        ck_assert_msg(run("iconv -f UTF-8 -t UTF-16 message").status == 0, "%s", commands[i / 2]);
    }
}

TEST(an_empty_file_name_is_refused_by_its_option) {
    ASSERT_HAS(run("tabuleiro --base=").err, "--base needs a file name");
    ASSERT_HAS(run("logica-chinesa --openings=").err, "--openings needs a file name");
}

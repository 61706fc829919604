/* Text is UTF-8, unless a byte-order mark, --encoding, SGF's CA or the setting says otherwise. */
#include "support/support.h"

#define TO_SGF "logica-chinesa --replay game --export sgf"

static void save_as(const char *encoding, const char *text) {
    write_file("text", text);
    ck_assert_int_eq(run("iconv -f UTF-8 -t %s text >game", encoding).status, 0);
}

static void set_encoding(const char *name) {
    run("mkdir -p .config/tabuleiro; echo 'encoding = %s' >.config/tabuleiro/settings", name);
}

TEST(each_game_of_sgf_is_read_in_the_encoding_that_it_names) {
    static const char *const cases[][2] = {{"Shift_JIS", "表ゾ十"},
                                           {"KOI8-R", "Иван"},
                                           {"GB2312", "王"},
                                           {"windows-1252", "Œuvre’s"},
                                           {"ISO-8859-2", "Łukasz"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run("echo '(;PB[%s]CA[%s]GM[2](;B[fe]C[%s]))' | tee -a all | iconv -f UTF-8 -t %s >>game",
            cases[i][1], cases[i][0], cases[i][1], cases[i][0]);
    }
    const Run result = run("echo '(;PB[Zoë]XCA[KOI8-R])' >>game; " TO_SGF
                           "; iconv -f UTF-8 -t UTF-16 all >game; " TO_SGF);
    ck_assert_str_eq(result.err, "");
    ASSERT_HAS(result.out, "PB[Zoë]");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_int_eq(count_of(result.out, cases[i][1]), 4);
    }
}

TEST(a_bom_overrides_the_flag_and_the_flag_overrides_ca_and_the_setting) {
    set_encoding("windows-1252");
    save_as("CP1252", "[Black \"João\"] f5");
    ASSERT_HAS(run(TO_SGF).out, "PB[João]");
    ASSERT_HAS(run("echo moves | logica-chinesa --load game --encoding=utf-8").out,
               "not valid utf-8");
    save_as("UTF-8", "(;GM[2]CA[UTF-8]PB[João])");
    ASSERT_HAS(run(TO_SGF).out, "PB[João]");
    save_as("CP932", "(;GM[2]CA[UTF-8]PB[山田\\]])");
    ASSERT_HAS(run(TO_SGF " --encoding shift_jis").out, "PB[山田\\]]");
    save_as("UTF-32", "[Black \"João\"] f5");
    ASSERT_HAS(run(TO_SGF " --encoding cp932").out, "PB[João]");
    save_as("UTF-16LE", "[Black \"João\"] f5");
    ASSERT_HAS(run(TO_SGF).err, "give --encoding");
    ASSERT_HAS(run(TO_SGF " --encoding utf-16le").out, "PB[João]");
}

/* In Shift-JIS the second byte of each of these is a backslash or a bracket. */
TEST(bytes_that_are_not_valid_cost_no_moves_and_get_one_warning) {
    static const char *const cases[][2] = {
        {"CP932", "(;GM[2]PB[ゾー表]PW[佐藤十];B[fe]C[能];W[df])"},
        {"CP932", "[Black \"表\"]\n[White \"十\"] 1. f5 {山本ママ} d6"},
        {"CP932", "{\"black\":\"表\",\"moves\":\"f5d6\"}"},
        {"CP932", "| Black | Moves |\n| 竹ポ | f5d6 |"},
        {"CP1252", "(;GM[2]PB[José]PW[André];B[fe];W[df])"},
        {"CP1252", "[Black \"José\"] 1. f5 {olé} d6"},
        {"CP1252", "São João\n“f5–d6”"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_as(cases[i][0], cases[i][1]);
        const Run result = run("logica-chinesa --replay game");
        ck_assert_msg(strcmp(result.out, "1 3-3 unfinished f5d6\n") == 0 && result.status == 0 &&
                          count_of(result.err, "\n") == 1,
                      "%s: %s%s", cases[i][1], result.out, result.err);
        ASSERT_HAS(
            result.err,
            "game: some bytes are not valid UTF-8; name the file's encoding with --encoding");
    }
    const Run result =
        run("printf '\\377\\376f\\0005\\0\\0\\334d\\0006\\0' | logica-chinesa --replay -");
    ck_assert_str_eq(result.out, "1 3-3 unfinished f5d6\n");
    ASSERT_HAS(result.err, "not valid UTF-16LE");
}

TEST(a_character_may_lie_across_two_reads) {
    const Run result = run(
        "for i in 1 2 3; do yes '山田' | head -n 9000 | tr -d '\\n'; echo; done >name; "
        "(printf '(;GM[2]C['; cat name; echo '];B[fe])') >game; " TO_SGF " | grep -o 山田 | wc -l");
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(result.out, "27000\n");
}

TEST(an_encoding_that_is_not_known_is_refused) {
    const Run result = run("logica-chinesa --encoding klingon --replay data/records/plain.txt");
    ck_assert_int_eq(result.status, 2);
    ASSERT_HAS(result.err, "iconv -l");
    set_encoding("klingon");
    ASSERT_HAS(run("logica-chinesa </dev/null").err, "settings:1: encoding: 'klingon'");
    ck_assert_int_eq(run("logica-chinesa --replay data/records/plain.txt").status, 0);
}

TEST(a_base_is_indexed_again_in_another_encoding) {
    save_as("CP1252", "[Black \"João\"] f5");
    run("mkdir base; mv game base; echo f5 >game");
    ASSERT_HAS(run("logica-chinesa --base base --explore game").err,
               "base/game: some bytes are not valid");
    ck_assert_str_eq(run("logica-chinesa --base base --explore game --encoding cp1252").err, "");
}

TEST(our_own_files_are_utf8_whatever_the_setting) {
    set_encoding("cp932");
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, ":f5\r:comment ação\r", "ação");
    terminal_send(terminal, "qq");
    terminal_wait(terminal);
    terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your studies\r", "Your studies");
    TYPE(terminal, "\r", "ação");
    run("echo 'bell = no' | iconv -t UTF-16 >.config/tabuleiro/settings");
    ASSERT_HAS(run("logica-chinesa </dev/null").err, "settings: not a text file in UTF-8");
}

TEST(the_board_of_plus_minus_is_decoded_in_the_same_way) {
    const char *expected = run("mais-ou-menos -s1 --board data/sample-board.txt </dev/null").out;
    ck_assert_str_eq(
        run("iconv -t UTF-16 data/sample-board.txt >a; mais-ou-menos -s1 --board a </dev/null").out,
        expected);
    ck_assert_str_eq(run("iconv -t UTF-16BE data/sample-board.txt >a; mais-ou-menos -s1 --board a "
                         "--encoding utf-16be </dev/null")
                         .out,
                     expected);
    ASSERT_HAS(
        run("printf '\\351\\n' | cat - data/sample-board.txt >a; mais-ou-menos -s1 --board a "
            "</dev/null")
            .err,
        "a: some bytes are not valid");
}

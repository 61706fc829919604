/* What release 1.0.0 printed and stored. These samples are never edited: a change that fails here
 * breaks someone's script or save, and needs an upgrade step in NEWS and below. */
#include "support/support.h"

#include "game/save.h"
#include "logica/game/game_type.h"
#include "plusminus/rules/game.h"

#include <glob.h>

#define RELEASE "data/release-1.0.0"

/* A script chooses from menus by name, and sends +- no key that it does not mean. */
static const char *upgraded_command(const char *command) {
    static const char *const changes[][2] = {
        {"3\\n3\\n4\\n5\\n1\\nxq1\\n2\\n1\\n",
         "free play\\nother\\nsize\\n4\\nalternate\\nplay\\nxq\\n"
         "logica chinesa\\nother\\nversion\\nplay\\n"},
        {"Apkyn", "Apy"},
        {"drwsdcantu", "drwsdcau"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const char *old = strstr(command, changes[i][0]);
        if (old != NULL) {
            Text text = {0};
            text_printf(&text, "%.*s%s%s", (int)(old - command), command, changes[i][1],
                        old + strlen(changes[i][0]));
            return text.data;
        }
    }
    return command;
}

/* PGN has its seven standard tags. */
static const char *upgraded_output(const char *output) {
    static const char old_tags[] = "[Event \"?\"]\n[Black \"?\"]\n[White \"?\"]\n";
    Text text = {0};
    if (strncmp(output, old_tags, strlen(old_tags)) == 0) {
        text_add(&text, "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White "
                        "\"?\"]\n[Black \"?\"]\n");
        output += strlen(old_tags);
    }
    text_add(&text, output);
    return text.data;
}

/* A case is `% COMMAND`, its standard output, and `[exit STATUS]`. */
TEST(scripts_get_the_same_output_and_status) {
    int cases = 0;
    for (const char *next = read_file(RELEASE "/scripts.txt"); *next != '\0'; cases++) {
        const char *expected = strchr(next, '\n') + 1;
        const char *end = strchr(strstr(expected, "[exit "), '\n') + 1;
        const char *command = strndup(next + strlen("% "), expected - next - strlen("% "));
        write_file("script", upgraded_command(command));
        const Run result =
            run("bash -o pipefail -c '. " RELEASE "/filters.sh; . ./script'; echo \"[exit $?]\"");
        ck_assert_msg(strcmp(result.out, upgraded_output(strndup(expected, end - expected))) == 0,
                      "%s%.3000s%s", command, result.out, result.err);
        next = end;
    }
    ck_assert_int_eq(cases, 57);
}

static void install_home(void) {
    ck_assert_int_eq(run("mkdir -p .local/state .config/tabuleiro && "
                         "cp -R " RELEASE "/state .local/state/tabuleiro && "
                         "sed 's/^#\\([a-z]\\)/\\1/' " RELEASE "/settings "
                         ">.config/tabuleiro/settings")
                         .status,
                     0);
}

TEST(every_save_reads_whole) {
    static const GameType *const types[] = {&logica_type, &plusminus_type, NULL};
    glob_t files;
    glob(RELEASE "/state/*/*.save", 0, NULL, &files);
    glob(RELEASE "/state/kiosk/*/*/*.save", GLOB_APPEND, NULL, &files);
    ck_assert_int_eq(files.gl_pathc, 7);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Session session;
        Text text = {0};
        ck_assert(save_parse(read_file(files.gl_pathv[i]), types, &session, NULL));
        save_format(&session, &text);
        /* The first line has the version, and a save is always written in the current one. */
        ck_assert_str_eq(strchr(text.data, '\n'), strchr(read_file(files.gl_pathv[i]), '\n'));
    }
}

TEST(a_home_resumes_with_its_undone_moves_clocks_and_scores) {
    install_home();
    ASSERT_HAS(run("printf '\\022' | mais-ou-menos --resume").out, "*Round:  4   Points:   4/208");
    const char *out = run("echo redo | logica-chinesa --resume").out;
    ASSERT_HAS(out, "4:59");
    ASSERT_HAS(out, "\n4 . . X X X . . .\n");
    out = run("tabuleiro --scores").out;
    ASSERT_HAS(out, "-3/208");
    ASSERT_HAS(out, "11/178");
    ASSERT_HAS(out, "lost 1");
}

TEST(a_visitors_code_brings_back_their_game) {
    install_home();
    const char *out = run("printf 'code\\nQJYL44\\nresume\\n' | tabuleiro --kiosk").out;
    ASSERT_HAS(out, "Ana");
    ASSERT_HAS(out, "*Round:  3   Points:   3/208");
}

TEST(any_character_that_could_be_bound_still_can) {
    run("mkdir -p .config/tabuleiro; echo 'key.undo = : + - k' >.config/tabuleiro/settings");
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "x", "Round: 2");
    TYPE(terminal, ":", "Round: 1");
}

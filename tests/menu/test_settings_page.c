/* The Settings page, and how it edits the settings file. */
#include "support/support.h"

#include <sys/stat.h>

#define SETTINGS ".config/tabuleiro/settings"
#define RIGHT "\033[C"
#define DOWN "\033[B"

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
    ck_assert_int_eq(terminal_bg(terminal, 0, 0), 231);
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

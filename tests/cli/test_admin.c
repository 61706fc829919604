/* `tabuleiro club`: its commands, and the backups that it makes. */
#include "support/club.h"

#include "cli/admin.h"

#define CLUB "tabuleiro club "
#define SIGN_UP(name) "printf 'new here\\n" name "\\n' | " KIOSK

static void install_club(void) {
    set_time(TODAY);
    run("mkdir -p " STATE " && cp -R data/stored/1-club " STATE "/kiosk");
}

TEST(each_old_flag_prints_what_its_command_does) {
    static const char *const pairs[][2] = {{"--visitors", "members"},
                                           {"--ladder", "ladder"},
                                           {"--results", "results"},
                                           {"--void=2", "void 2"},
                                           {"--rename=Ana --to=Ana", "rename Ana Ana"},
                                           {"--prune=1 --dry-run", "prune 1 --dry-run"}};
    install_club();
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *old = run(KIOSK "%s", pairs[i][0]).out;
        ck_assert_str_ne(old, "");
        ck_assert_str_eq(run(CLUB "%s", pairs[i][1]).out, old);
    }
}

TEST(a_mistaken_command_changes_nothing_and_says_why) {
    static const char *const mistakes[][2] = {{"dance", "unknown command 'dance'"},
                                              {"ban", "give: tabuleiro club ban MEMBER"},
                                              {"ban João Pedro", "give: tabuleiro club ban MEMBER"},
                                              {"remove Ana --dry-run", "only with prune"},
                                              {"prune 0", "a number from 1"},
                                              {"void x", "a number from 1"},
                                              {"set colour on", "no setting 'colour'"},
                                              {"set invitation aaaa-aaaa-aaaa", "no setting"},
                                              {"set chat maybe", "off or on"},
                                              {"set connections 901", "from 1 to 900"},
                                              {"set listen nowhere", "a port such as"}};
    ASSERT_HAS(run(CLUB "members").err, "there is no club in");
    ASSERT_HAS(run(CLUB "set chat on").err, "has no club yet");
    ASSERT_HAS(run("tabuleiro --lang=pt_BR club members").err, "não há clube");
    install_club();
    const char *before = run(CLUB "members; " CLUB "settings").out;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const Run result = run(CLUB "%s", mistakes[i][0]);
        ck_assert_int_eq(result.status, STATUS_USAGE);
        ASSERT_HAS(result.err, mistakes[i][1]);
    }
    ck_assert_int_eq(run(KIOSK "--remove=Ana --dry-run").status, STATUS_USAGE);
    ck_assert_str_eq(run(CLUB "members; " CLUB "settings").out, before);
}

TEST(every_command_and_setting_is_in_the_help_and_both_manuals_within_80_columns) {
    const char *english = read_file(trim(run("echo $SOURCE/man/tabuleiro-club.6").out));
    const char *portuguese = run("sed 's/\\\\-/-/g' $SOURCE/man/pt_BR/tabuleiro-club.6").out;
    for (const AdminCommand *command = admin_commands; command->name != NULL; command++) {
        ASSERT_HAS(run(CLUB "--help").out, command->name);
        ASSERT_HAS(english, run("printf '.It Cm %s'", command->name).out);
        ASSERT_HAS(portuguese, run("printf '%%s' '\\fB%s\\fR'", command->name).out);
    }
    for (const Option *option = club_settings_options; option->help != NULL; option++) {
        ASSERT_HAS(english, run("printf 'Cm %s'", option->name).out);
        ASSERT_HAS(portuguese, run("printf '%%s' '\\fB%s\\fR'", option->name).out);
    }
    ck_assert_str_eq(run("for lang in en pt_BR; do for command in --help settings; do " CLUB
                         "$command --ascii --lang=$lang; done; done | awk 'length > 80'")
                         .out,
                     "");
}

TEST(a_dry_run_names_those_whom_pruning_then_removes) {
    install_club();
    run(CLUB "ban Eva");
    sql("UPDATE members SET last_seen = iif(name IN ('Ana', 'Eva'), 0, 1798709240120)");
    ck_assert_str_eq(run(CLUB "prune 30 --dry-run").out,
                     "Would remove Ana (AAAAAA), last here on 1970-01-01 00:00.\n");
    ck_assert_int_eq(access(STATE "/kiosk/AAAAAA", F_OK), 0);
    ck_assert_str_eq(run(CLUB "prune 30").out, "Removed Ana (AAAAAA).\n");
    ck_assert_str_eq(run(CLUB "prune 30 --dry-run").out, "Nobody would be removed.\n");
}

TEST(a_ban_ends_the_visit_keeps_the_game_and_can_be_lifted) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    const char *code = shown_code(rui);
    meet_at_a_table(ana, rui);
    ck_assert_int_eq(run(CLUB "ban rui").status, 0);
    terminal_wait(rui);
    ASSERT_HAS(rui->output.data, "has banned you");
    EXPECT(ana, "claim");
    ASSERT_HAS(run(CLUB "members").out, "\tbanned\tRui\n");
    read_until(connect_raw("hello 3 own 2\n"), "bye banned");
    run(CLUB "unban rui");
    TYPE(start_returning_visitor(code), "\r", "t talk");
}

TEST(the_opponent_of_a_banned_member_can_claim_even_an_adjourned_game) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    const char *code = shown_code(ana);
    meet_at_a_table(ana, rui);
    terminal_free(ana);
    terminal_free(rui);
    await_no_referee();
    run(CLUB "ban Rui");
    ana = start_returning_visitor(code);
    TYPE(ana, "\r", "t talk");
    TYPE(ana, ":claim\r", "1 won");
}

TEST(a_new_code_logs_its_member_out_and_forgets_their_keys) {
    write_file("auth", "publickey ssh-ed25519 AAAAC3Nza\n");
    setenv("SSH_USER_AUTH", "auth", true);
    Terminal *ana = start_new_visitor("Ana");
    const char *old = shown_code(ana);
    ASSERT_HAS(run(KIOSK).out, "You are here as Ana");
    const char *out = run(CLUB "new-code Ana").out;
    terminal_wait(ana);
    ASSERT_HAS(ana->output.data, "has replaced your code");
    ASSERT_HAS(run("printf 'code\\n%s\\n' | " KIOSK, old).out, "not known");
    ASSERT_HAS(
        run("printf 'code\\n%.10s\\n' | " KIOSK, strstr(out, "Ana is ") + strlen("Ana is ")).out,
        "here as Ana");
}

TEST(a_member_keeps_the_twenty_keys_that_they_used_last) {
    const char *code = shown_code(start_new_visitor("Ana"));
    run("for i in $(seq 10 30); do echo publickey ssh-ed25519 KEY$i >auth; "
        "printf 'code\\n%s\\n' | SSH_USER_AUTH=auth " KIOSK "; done",
        code);
    ck_assert_str_eq(sql("SELECT count(*), min(key) FROM keys"), "20|KEY11\n");
}

TEST(with_signup_off_only_members_get_in) {
    const char *code = shown_code(start_new_visitor("Ana"));
    run(CLUB "set signup off");
    const char *out = run(SIGN_UP("Rui")).out;
    ASSERT_HAS(out, "not taking new members");
    ASSERT_LACKS(out, "Your name");
    start_returning_visitor(code);
    run(CLUB "set signup on");
    ASSERT_HAS(run(SIGN_UP("Rui")).out, "Rui, your code");
}

TEST(with_chat_off_a_message_is_refused_at_a_table_that_is_already_open) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    meet_at_a_table(ana, rui);
    run(CLUB "set chat off");
    TYPE(ana, "tRude\r", "turned the talk off");
    run(CLUB "set chat on");
    terminal_send(ana, "tPolite\r");
    EXPECT(rui, "Polite");
    ASSERT_LACKS(rui->output.data, "Rude");
}

static const char *whole_club(void) {
    return run(CLUB
               "members | cut -f1,4; " CLUB "ladder; " CLUB "settings; " CLUB
               "invitation; cd " STATE
               "; find kiosk host-key -type f ! -name '*.lock' -exec stat -c '%%n %%a %%y' {} + "
               "-exec cksum {} + | sort")
        .out;
}

TEST(a_running_club_is_backed_up_and_comes_back_whole) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    const char *code = shown_code(rui);
    meet_at_a_table(ana, rui);
    await_true("test $(cat " STATE "/kiosk/*/games/*.save | grep -c 'moves f5 d6') = 2");
    run("umask 077; echo key >" STATE "/host-key; " CLUB "set chat off; " CLUB "invitation");
    ck_assert_int_eq(run("touch 'a club'; chmod 644 'a club'; " CLUB "backup 'a club'").status, 0);
    ck_assert_str_eq(run("stat -c %%a 'a club'").out, "600\n");
    ASSERT_HAS(run(CLUB "restore 'a club'").err, "The club is in use.");
    ASSERT_HAS(run("tabuleiro-referee " STATE " restore 'a club'").err, "The club is in use.");
    TYPE(rui, ":resign\r", "Your rating");
    terminal_free(ana);
    terminal_free(rui);
    await_no_referee();
    ASSERT_HAS(run(CLUB "restore 'a club'").out, "before-restore-1");
    ck_assert_str_eq(run(CLUB "results").out, "");
    ck_assert_int_eq(access(STATE "/before-restore-1/club.db", F_OK), 0);
    const char *restored = whole_club();
    ASSERT_HAS(restored, "host-key 600");
    ck_assert_int_eq(run(CLUB "backup 'a club'").status, 0);
    await_no_referee();
    run("rm -rf .local");
    ck_assert_str_eq(run(CLUB "restore 'a club'").out, "The club is restored from a club.\n");
    ck_assert_str_eq(whole_club(), restored);
    TYPE(start_returning_visitor(code), "\r", "The game waits until both");
}

TEST(backups_to_one_file_take_turns) {
    install_club();
    ck_assert_str_eq(run("for i in $(seq 20); do " CLUB "backup copy & done; wait").err, "");
    ck_assert_int_eq(run(CLUB "restore copy").status, 0);
}

TEST(a_backup_replaces_only_a_backup) {
    install_club();
    write_file("thesis", "words\n");
    ASSERT_HAS(run(CLUB "backup thesis").err, "not a club's backup");
    ck_assert_str_eq(read_file("thesis"), "words\n");
    ASSERT_HAS(run(CLUB "backup " STATE "/club.db").err, "not a club's backup");
    ASSERT_HAS(run(CLUB "backup .local").err, "not a club's backup");
    ck_assert_int_eq(run(CLUB "backup no/folder").status, STATUS_FAILED);
}

/* sql() works on the club's database, so the backup takes its place for a moment. */
static void write_backup(const char *path, const char *change) {
    run("mkdir -p " STATE "; : >" STATE "/club.db");
    sql(read_file("data/stored/1-club.sql"));
    sql(read_file("data/stored/1-backup.sql"));
    sql(change);
    run("mv " STATE "/club.db %s", path);
}

TEST(the_stored_backup_restores_even_over_a_damaged_database) {
    set_time(TODAY);
    write_backup("backup", "");
    write_file(STATE "/club.db", "junk that is no database\n");
    ck_assert_int_eq(run(CLUB "restore backup").status, 0);
    ck_assert_str_eq(run(CLUB "ladder").out, read_file("data/stored/1-club.txt"));
    ck_assert_str_eq(run(CLUB "invitation").out, "j3sa-w4m8-agzl\n");
    write_file("auth", "publickey ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAna\n");
    ASSERT_HAS(run("SSH_USER_AUTH=auth " KIOSK).out, "Resume +-");
}

TEST(a_backup_that_is_not_sound_changes_nothing) {
    static const char *const cases[][2] = {
        {"PRAGMA user_version = 2", "newer Tabuleiro"},
        {"PRAGMA application_id = 0", "not a club's backup"},
        {"UPDATE files SET name = 'kiosk/../../escaped'", "no part of a club"},
        {"UPDATE files SET name = 'games/x.save'", "no part of a club"},
        {"UPDATE members SET folder = '..' WHERE id = 1", "is damaged"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_backup(run("printf bad%zu", i).out, cases[i][0]);
    }
    write_backup("good", "");
    run("head -c 20000 good >short; : >empty; " SIGN_UP("Zé"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_HAS(run(CLUB "restore bad%zu", i).err, cases[i][1]);
    }
    ASSERT_HAS(run(CLUB "restore short").err, "is damaged");
    ASSERT_HAS(run(CLUB "restore empty").err, "not a club's backup");
    ASSERT_HAS(run(CLUB "restore missing").err, "No such file");
    ck_assert_str_eq(run(CLUB "members | cut -f4").out, "Zé\n");
    ck_assert_str_eq(run("find . -name 'escaped' -o -name 'restoring' -o -name 'before-*'").out,
                     "");
}

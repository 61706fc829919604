/* What a guest's process can reach, as seen from inside it by probe.c. */
#include "served.h"

/* Serves a club in which Ana is member 1 and Rui is member 2, and then puts the probe in the place
 * of the game's program. */
static void serve_probe(const char *flags) {
    run("mkdir bin; for program in '' -referee -server; do cp \"$(command -v tabuleiro$program)\" "
        "bin; done;"
        "echo secret >diary; cp -R data/base/ shared-base");
    const char *path = strdup(getenv("PATH"));
    setenv("PATH", trim(run("echo $PWD/bin:$PATH").out), true);
    setenv("HOSTS_SECRET", "1", true);
    serve(flags);
    setenv("PATH", path, true);
    sign_up_by_script("Ana");
    sign_up_by_script("Rui");
    ck_assert_int_eq(
        run("cp \"$(command -v confinement-probe)\" probe; mv probe bin/tabuleiro").status, 0);
    setenv("ANA",
           trim(run("echo $PWD/" STATE "/kiosk/%s", sql("SELECT folder FROM members WHERE id = 1"))
                    .out),
           true);
    setenv("RUI",
           trim(run("echo $PWD/" STATE "/kiosk/%s", sql("SELECT folder FROM members WHERE id = 2"))
                    .out),
           true);
    run("echo game >$RUI/save");
}

/* The shell expands the variables in `lines`. */
static const char *probe_as(const char *key, const char *lines) {
    return run("%s <<END\n%sEND", ssh_command(key, NULL, "-T"), lines).out;
}

#define CLUB "$PWD/" STATE

/* "run" comes last, because it ends the probe if it works. */
static const char escapes[] = "read $PWD/diary\n"
                              "list $PWD\n"
                              "write $PWD/diary\n"
                              "write $PWD/new\n"
                              "write $PWD/bin/new\n"
                              "chmod $PWD/diary\n"
                              "chmod $PWD/bin/tabuleiro\n"
                              "touch $PWD/diary\n"
                              "truncate $PWD/diary\n"
                              "delete $PWD/diary\n"
                              "read /etc/passwd\n"
                              "read /proc/$$/environ\n"
                              "read " CLUB "/club.db\n"
                              "write " CLUB "/club.db\n"
                              "read " CLUB "/host-key\n"
                              "read " CLUB "/referee.log\n"
                              "list " CLUB "/kiosk\n"
                              "list $RUI\n"
                              "read $RUI/save\n"
                              "read $ANA/../../club.db\n"
                              "write $RUI/save\n"
                              "link $RUI/save\n"
                              "connect " CLUB "/referee.socket\n"
                              "network\n"
                              "signal $$\n"
                              "limits $$\n"
                              "foreground\n"
                              "fork\n"
                              "run /bin/echo\n";

TEST_LOOP(a_confined_guest_reaches_nothing_outside_their_folder, 2) {
    if (!system_has_landlock()) {
        ASSERT_HAS(run("tabuleiro --serve=127.0.0.1:0").err, "cannot confine");
        return;
    }
    serve_probe("");
    const char *out = probe_as(_i == 0 ? "Ana" : "newcomer", escapes);
    ASSERT_LACKS(out, "done");
    ck_assert_int_eq(count_of(out, "denied"), count_of(escapes, "\n"));
    out = probe_as(_i == 0 ? "Ana" : "newcomer",
                   "write $ANA/file\nread $ANA/file\ndelete $ANA/file\n");
    ck_assert_int_eq(count_of(out, "done"), _i == 0 ? 3 : 0);
}

TEST(without_confinement_every_one_of_those_attempts_works) {
    hide_landlock();
    serve_probe("");
    ASSERT_HAS(served.printed, "Guests are not confined.");
    const char *out = probe_as("Ana", escapes);
    ASSERT_LACKS(out, "denied");
    ck_assert_int_eq(count_of(out, "done"), count_of(escapes, "\n"));
}

TEST(a_system_that_cannot_confine_serves_only_if_that_is_accepted) {
    hide_landlock();
    const Run result = run("tabuleiro --serve=127.0.0.1:0");
    ck_assert_int_eq(result.status, STATUS_FAILED);
    ck_assert_str_eq(result.out, "");
    ASSERT_HAS(result.err, "cannot confine guests: its kernel lacks Landlock");
    ASSERT_HAS(result.err, "add --unconfined");
}

TEST(a_shared_base_can_be_read_and_not_changed) {
    serve_probe("--base=shared-base");
    const char *out = probe_as("Ana", "read $(ls $PWD/shared-base/* | head -1)\n"
                                      "read $(ls $PWD/.cache/tabuleiro/base-*)\n");
    ck_assert_int_eq(count_of(out, "done"), 2);
    out = probe_as("Ana", "truncate $(ls $PWD/shared-base/* | head -1)\n"
                          "write $(ls $PWD/.cache/tabuleiro/base-*)\n"
                          "list $PWD/.cache/tabuleiro\n");
    ck_assert_int_eq(count_of(out, system_has_landlock() ? "denied" : "done"), 3);
}

TEST(the_process_that_speaks_ssh_is_confined_too_and_holds_no_file_but_the_log) {
    serve("");
    start_new_guest("Ana");
    const char *transport =
        trim(run("pgrep -P $(pgrep -P $(pgrep -P %d)) -f -- -server", (int)served.pid).out);
    ASSERT_HAS(run("cat /proc/%s/status", transport).out,
               system_has_landlock() ? "Seccomp:\t2" : "Seccomp:");
    ck_assert_str_eq(
        run("readlink /proc/%s/fd/* | sed 's,.*/,,; s/:.*//' | sort | xargs", transport).out,
        "null null ptmx referee.log socket socket\n");
}

TEST(only_the_terminals_type_and_the_language_pass) {
    serve_probe("");
    const char *out = run("printf 'inherit\\nunlimit\\nenvironment\\n' | %s",
                          ssh_command("Ana", NULL,
                                      "-T -o 'SetEnv LANG=pt_BR.UTF-8 TERM=vt100 LC_CTYPE=../../x "
                                      "LD_PRELOAD=x TZ=Asia-9 HOME=x TABULEIRO_GUEST=1'"))
                          .out;
    ASSERT_HAS(out, "denied inherit");
    ASSERT_HAS(out, "denied unlimit");
    write_file("seen", out);
    ck_assert_str_eq(run("grep = seen | sed 's,=/.*,,' | sort | xargs").out,
                     "HOME LANG=pt_BR.UTF-8 SSH_CONNECTION=127.0.0.1 TABULEIRO_GUEST=3 TERM=vt100 "
                     "TZ=UTC0 XDG_CACHE_HOME XDG_STATE_HOME\n");
}

static const char admin_requests[] = "referee remove 2 force\n"
                                     "referee rename 2 Fool\n"
                                     "referee ban 2 1\n"
                                     "referee reset-code 2 AAAAAAAAAA\n"
                                     "referee knows-key AAAA\n"
                                     "referee online\n"
                                     "referee results 0\n"
                                     "referee void 1\n"
                                     "referee settings\n"
                                     "referee set chat off\n"
                                     "referee stop\n"
                                     "referee hello 3 own 0\n";

TEST_LOOP(the_referee_takes_no_guest_for_the_administrator, 2) {
    serve_probe("");
    const char *before = sql("SELECT id, name, code, banned FROM members; SELECT * FROM settings");
    const char *out = probe_as(_i == 0 ? "Ana" : "newcomer", admin_requests);
    ck_assert_int_eq(count_of(out, "denied"), count_of(admin_requests, "\n"));
    ASSERT_LACKS(out, "row");
    ck_assert_str_eq(sql("SELECT id, name, code, banned FROM members; SELECT * FROM settings"),
                     before);
}

#define OPEN_TABLE "referee open logica-chinesa club black 4294967295 1000 0 $PWD/diary\t\n"

TEST(a_member_learns_no_other_code_and_cannot_have_the_referee_read_a_file) {
    serve_probe("");
    const char *out = probe_as("Ana", "referee members 0\n" OPEN_TABLE);
    ASSERT_HAS(out, "Rui");
    ASSERT_LACKS(out, trim(sql("SELECT code FROM members WHERE id = 2")));
    ASSERT_HAS(out, "done referee open");
    const int guest = connect_raw(
        "hello 3 confined 1 \t\t%s\nopen logica-chinesa t black 4294967295 1000 0 /a/file\t\n",
        trim(sql("SELECT code FROM members WHERE id = 1")));
    read_until(guest, "end\n");
    ck_assert_str_eq(sql("SELECT DISTINCT openings FROM games"), "\n");
}

TEST(the_login_screen_can_only_log_in_and_cannot_become_someone_else) {
    serve_probe("");
    const char *out =
        probe_as("newcomer", "referee members 0\nreferee scores 0 all\nreferee list\n" OPEN_TABLE
                             "referee enrol 0 ${RUI##*-} BBBBBBBBBB Eva\n"
                             "broker login 2 BBBBBBBBBB 0\n"
                             "next\nread $RUI/save\n");
    ck_assert_int_eq(count_of(out, "denied"), 6);
    ASSERT_LACKS(out, "done");
    ASSERT_LACKS(out, "read");
    out = probe_as("newcomer", "referee enrol 0 7 BBBBBBBBBB Eva\nbroker login 3 BBBBBBBBBB 1\n"
                               "referee whoami\nnext\n");
    ASSERT_LACKS(out, "done referee whoami");
    out = probe_as("Ana", "broker login 2 x 0\n");
    ASSERT_LACKS(out, "done");
    ASSERT_HAS(club_log_text(), "false report of a login from 127.0.0.1");
    ASSERT_HAS(club_log_text(), "Eva logged in");
}

TEST(a_guest_cannot_have_the_broker_end_someone_elses_game) {
    serve_probe("");
    Terminal *host = start("logica-chinesa -0 --black=human --white=machine");
    TYPE(host, ":d3\r", "White plays");
    run("mkdir $ANA/games");
    probe_as("Ana", "broker evict ../../../games/$(basename " STATE "/games/*.lock .lock)\n");
    TYPE(host, "?", "Enclose");
}

TEST(a_guest_neither_sees_nor_enters_the_hosts_personal_table) {
    serve_probe("");
    Terminal *host = start("logica-chinesa --host=private");
    Terminal *rui = start_returning_visitor(trim(sql("SELECT code FROM members WHERE id = 2")));
    TYPE(rui, ":tables\r", "private");
    const int lobby = connect_raw("hello 3 confined 1 \t\t%s\nlist\n",
                                  trim(sql("SELECT code FROM members WHERE id = 1")));
    ck_assert_str_eq(read_until(lobby, "ok\n"), "events\nok\n");
    ASSERT_LACKS(probe_as("Ana", "referee join private\nreferee watch private 0\n"), "done");
    terminal_free(host);
    EXPECT(rui, "No table is open");
    TYPE(rui, "n:open it\r", "under Tables");
    ASSERT_LACKS(read_until(lobby, "listing club2"), "private");
}

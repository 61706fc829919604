/* Opening what earlier releases stored. Commit 88a80bb wrote the sample 1-tables, and 29ad36e wrote
 * 1-club, 2-tables and 2-notes. The samples are never edited. */
#include "support/club.h"

#include <fcntl.h>

#define CLUB STATE "/kiosk"

/* In 2-tables, Ana and Rui are in a rematch. Bia has resigned to Eva, who was away, and Caio to
 * Duda, who was too. Each of those four has left a note or has one waiting. */
#define ANA "5Q8JTU"
#define RUI "YZNPHL"
#define EVA "AW9HK4"
#define BIA "A8M2RZ"
#define CAIO "P2RMB8"
#define DUDA "3BX4RF"

/* The samples were made by root. */
#define AS_THIS_USER "sed -i -E \"/^seat /{s/guest root/guest $(id -un)/; s/ 0 -1/ $(id -u) -1/}\""

static void install(const char *sample) {
    ck_assert_int_eq(run("mkdir -p " STATE " && cp -R data/stored/%s " CLUB " && "
                         "find " CLUB " -name '*.save' -exec " AS_THIS_USER " {} + && "
                         "cp data/stored/2-notes/* .",
                         sample)
                         .status,
                     0);
}

/* Installs a visitor's saves in the home of an ordinary login. */
static void install_home(const char *home, const char *sample) {
    ck_assert_int_eq(run("mkdir -p %s/" STATE " && cp -R data/stored/%s/*/ %s/" STATE
                         " && " AS_THIS_USER " %s/" STATE "/*/*.save && cp data/stored/2-notes/* .",
                         home, sample, home, home)
                         .status,
                     0);
}

static const char *names(void) {
    return run(KIOSK "--visitors | cut -f4").out;
}

static const char *fingerprint_of_old_files(void) {
    return run("find " CLUB " tabuleiro-note.* -type f | sort | xargs cksum").out;
}

TEST(the_ladders_and_first_tries_come_out_the_same_and_the_old_files_stay) {
    set_time(TODAY);
    install("1-club");
    const char *before = fingerprint_of_old_files();
    ck_assert_str_eq(run(KIOSK "--ladder").out, read_file("data/stored/1-club.txt"));
    ck_assert_str_eq(sql("SELECT count(*) + 1 FROM scores"), run("wc -l <" CLUB "/scores").out);
    ck_assert_str_eq(fingerprint_of_old_files(), before);
}

TEST(an_old_result_keeps_its_date_east_and_west_of_greenwich) {
    install("1-club");
    const char *dates = run("sed 1d " CLUB "/ladder-standard | cut -f1").out;
    static const char *const zones[] = {"BRT3", "JST-9"};
    ck_assert_str_ne(dates, "");
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        ck_assert_str_eq(
            run("TZ=%s " KIOSK "--results | grep standard | cut -f2 | cut -c1-10", zones[i]).out,
            dates);
    }
}

TEST(results_that_waited_in_notes_are_seen_and_counted_once) {
    install("2-tables");
    ck_assert_str_eq(run(KIOSK "--ladder").out, read_file("data/stored/2-tables.txt"));
    for (int i = 0; i < 2; i++) {
        Terminal *terminal = start_returning_visitor(i == 0 ? EVA : DUDA);
        TYPE(terminal, "\r", i == 0 ? "White resigns" : "Black resigns");
        EXPECT(terminal, "1 won, 0 lost");
    }
    ck_assert_str_eq(run(KIOSK "--ladder").out, read_file("data/stored/2-tables.txt"));
    ck_assert_str_eq(sql("SELECT count(*) FROM scores"), "6\n");
}

TEST(a_guests_own_save_shows_an_ending_whose_note_has_gone) {
    install("2-tables");
    run("rm tabuleiro-note.*");
    Terminal *eva = start_returning_visitor(EVA);
    TYPE(eva, "\r", "White resigns");
}

static void play_on(Terminal *ana, Terminal *rui) {
    terminal_pair(ana, rui);
    EXPECT(ana, "is here");
    EXPECT(rui, "›c4");
    terminal_send(ana, ":e3\r");
    EXPECT(rui, "›e3");
    TYPE(rui, ":resign\r", "Black resigns");
}

static const char *code_of(const char *name) {
    return trim(run(KIOSK "--visitors | awk -F'\t' '$4 == \"%s\" { print $1 }'", name).out);
}

TEST_LOOP(an_unfinished_game_in_a_kiosk_goes_on_and_is_rated, 2) {
    install(_i == 0 ? "1-tables" : "2-tables");
    Terminal *ana = start_returning_visitor(code_of("Ana"));
    Terminal *rui = start_returning_visitor(code_of("Rui"));
    TYPE(ana, "\r", "Rui is away. The game waits");
    terminal_send(rui, "\r");
    play_on(ana, rui);
    EXPECT(ana, "Your rating: 1");
    EXPECT(ana, _i == 0 ? "1 won, 0 lost" : "2 won, 0 lost");
}

TEST(an_unfinished_game_between_two_logins_goes_on) {
    install_home(".", "2-tables/" ANA);
    install_home("guest", "2-tables/" RUI);
    run("sed -i -E 's/^(player.) [0-9]+/\\1 0/' " STATE "/*/*.save");
    Terminal *rui = start("HOME=guest tabuleiro --resume");
    EXPECT(rui, "The referee is not running");
    play_on(start("tabuleiro --resume"), rui);
}

TEST(a_guest_sees_the_result_that_a_host_left_though_the_host_never_comes_again) {
    install_home(".", "2-tables/" DUDA);
    Terminal *terminal = start("tabuleiro --resume");
    EXPECT(terminal, "Black resigns");
    EXPECT(terminal, "1 won, 0 lost");
}

/* Eva's save says that Bia was there until the end. */
TEST_LOOP(a_note_gives_the_guest_nothing_that_they_could_not_take, 12) {
    static const struct {
        const char *edit;
        const char *ending;
    } cases[] = {
        {"true", "resign-white"},
        {"sed -i s/resign-white/away-black/ $note", "away-black"},
        {"sed -i s/resign-white/resign-black/ $note", ""},
        {"sed -i s/resign-white/time-black/ $note", ""},
        {"sed -i s/resign-white/draw/ $note", ""},
        {"mv $note moved; ln -s moved $note", ""},
        {"rm $note; mkfifo $note", ""},
        {"sed -i \"s/^moves.*/position $(printf X%.0s $(seq 63))O X\\nmoves/\" $note", ""},
        {"sed -i s/resign-white/away-black/ $note; sed -i 's/ --clock=5//' $save", ""},
        {"sed -i -E '/^seat /s/ [0-9]+ -1/ 54321 -1/' $save", ""},
        {"sed -i s/resign-white/away-black/ $note; sed -i \"s/ 1000000000000 / $(date "
         "+%s)000 /\" $save",
         ""},
        {"sed -i s/resign-white/away-black/ $note; sed -i 's/ 0 Bia/ 9000 Bia/' $save", ""}};
    install_home(".", "2-tables/" EVA);
    run("note=$(ls tabuleiro-note.26*) save=$(ls " STATE "/games/*.save); "
        "sed -i 's/ 1798718822280 / 1000000000000 /' $save; %s",
        cases[_i].edit);
    ck_assert_str_eq(run("logica-chinesa --host=other").err, "");
    write_file("stored", sql("SELECT save FROM games"));
    ASSERT_HAS(read_file("stored"), "moves f5 f6");
    ck_assert_str_eq(trim(run("sed -n 's/^moves f5 f6//p' stored").out), cases[_i].ending);
}

TEST(namesakes_keep_their_codes_and_each_their_own_scores) {
    install("1-tables");
    run("cd " CLUB "; touch -t 202001010000 $(grep -l Eva */visitor | head -1)");
    write_old_visitor(CLUB, "AAAAAA", "Eva 2");
    write_old_visitor(CLUB, "BBBBBB", "ＲＵＩ");
    run("cd " CLUB "; touch -d tomorrow BBBBBB/visitor; printf '2020-01-01\\tmais-ou-menos\\t-t5\\t"
        "points\\t7\\t90\\t1\\tclean\\t%%s\\n' ＲＵＩ Gone >>scores");
    ck_assert_str_eq(names(), "Ana\nEva\nEva 2\nEva 3\nRui\nＲＵＩ 2\n");
    ck_assert_str_eq(code_of("Eva 2"), "AAAAAA");
    ck_assert_str_eq(sql("SELECT player FROM named_scores ORDER BY 1"),
                     "Eva\nEva 3\nGone\nＲＵＩ 2\n");
    ASSERT_HAS(run("printf 'new here\\nGone\\n' | " KIOSK).out, "Gone, your code");
}

TEST(damage_costs_only_what_is_damaged_and_is_logged) {
    install("1-club");
    run("cd " CLUB "; echo junk >BBBBBB/visitor; sed -i '3s/.*/junk/' scores ladder-standard");
    run("cd " CLUB "; mkdir -p ZZZZZZ BBBBBB/games; echo junk >BBBBBB/games/cut.save; "
        "awk -v OFS='\\t' 'NR == 2 { $3 = $2; print }' ladder-standard >twice; "
        "sed -i '1r twice' ladder-directional");
    ck_assert_str_eq(code_of("Visitor"), "BBBBBB");
    const char *log = read_file(STATE "/referee.log");
    ASSERT_HAS(log, "games/cut.save: ");
    ASSERT_HAS(log, "ZZZZZZ has no visitor's file");
    ASSERT_HAS(log, "ladder-directional:2: a damaged line");
    ASSERT_HAS(log, "BBBBBB/visitor: not a visitor");
    ASSERT_HAS(log, "scores:3: a damaged line");
    ASSERT_HAS(log, "ladder-standard:3: a damaged line");
}

/* A symlink to itself is a file that even root cannot read. */
TEST(the_migration_does_not_run_while_a_file_cannot_be_read) {
    install("2-tables");
    run("ln -s x.save " CLUB "/" ANA "/games/x.save");
    ASSERT_HAS(run(KIOSK "--visitors").err, "x.save: ");
    run("rm " CLUB "/" ANA "/games/x.save");
    ck_assert_str_eq(run(KIOSK "--ladder").out, read_file("data/stored/2-tables.txt"));
}

TEST(a_name_that_would_pass_for_a_login_is_changed) {
    write_old_visitor(CLUB, "AAAAAA", "~root");
    write_old_visitor(CLUB, "BBBBBB", "?");
    ck_assert_str_eq(names(), "Visitor\nroot\n");
}

TEST_LOOP(the_migration_does_not_run_over_a_newer_file_or_beside_an_older_program, 3) {
    static const char *const locks[] = {CLUB "/" RUI "/here",
                                        CLUB "/" ANA "/games/20261231-4f4e86ec9776.lock"};
    int lock = -1;
    install("2-tables");
    if (_i < 2) {
        lock = open(locks[_i], O_RDWR | O_CREAT | O_CLOEXEC, S_IRWXU);
        ck_assert(file_lock(lock, 0));
    } else {
        run("sed -i '1s/1/2/' " CLUB "/scores");
    }
    ASSERT_HAS(run(KIOSK "--visitors").err, _i < 2 ? "older Tabuleiro is still running" : "newer");
    close(lock);
    run("sed -i '1s/2/1/' " CLUB "/scores");
    ck_assert_str_eq(run(KIOSK "--ladder").out, read_file("data/stored/2-tables.txt"));
}

static const char *everything(void) {
    run(KIOSK "--visitors");
    return sql("SELECT * FROM members; SELECT count(*), sum(points) FROM scores; SELECT * FROM "
               "ratings; SELECT count(*) FROM results; SELECT id, number, save FROM games");
}

static void empty_the_database(void) {
    await_no_referee();
    run(": >" STATE "/club.db");
    sql("PRAGMA user_version = 0");
}

/* Starts a referee, kills it after `delay`, and tells whether it had finished the migration. */
static bool migrates_within(Millis delay) {
    ck_assert_int_eq(system("tabuleiro-referee " STATE), 0); /* NOLINT: a fixed command */
    while (referee_pid() == 0) {
        clock_sleep(1);
    }
    const pid_t referee = referee_pid();
    clock_sleep(delay);
    kill(referee, SIGKILL);
    await_no_referee();
    return strcmp(sql("PRAGMA user_version"), "0\n") != 0;
}

/* The ladder is made long enough for the kills to land in the middle. On a busy machine even the
 * first kill can come too late, so it is tried until one lands. */
TEST(a_migration_that_is_killed_at_any_point_starts_again_and_ends_the_same) {
    install("2-tables");
    run("cd " CLUB "; for i in $(seq 11); do sed 1d ladder-standard >more; cat more "
        ">>ladder-standard; done");
    const char *whole = everything();
    do {
        empty_the_database();
    } while (migrates_within(0));
    for (Millis delay = 3; !migrates_within(delay);) {
        delay += 3 + delay / 3;
    }
    ck_assert_str_eq(everything(), whole);
}

TEST(the_stored_database_opens_whole) {
    set_time(TODAY);
    run("mkdir -p " CLUB "; : >" STATE "/club.db");
    sql(read_file("data/stored/1-club.sql"));
    ck_assert_str_eq(run(KIOSK "--ladder").out, read_file("data/stored/1-club.txt"));
    ASSERT_HAS(run("printf 'have a code\\nBBBBBB\\nscores\\n' | " KIOSK).out,
               "Against Ana: +1 -0 =1");
    run("mkdir -p " STATE "/games; cp data/stored/3-table.save " STATE "/games");
    ASSERT_HAS(run("tabuleiro --resume").out, "The game waits until both");
}

TEST(a_stored_tournament_and_slow_game_open_whole) {
    set_time(TODAY);
    run("mkdir -p " CLUB "; : >" STATE "/club.db");
    sql(read_file("data/stored/1-club.sql"));
    sql(read_file("data/stored/1-events.sql"));
    ck_assert_str_eq(run("tabuleiro club tournaments").out, "1\tover\t2\t3\tChristmas Open\n");
    const char *results = run("tabuleiro club export 1 results").out;
    ASSERT_HAS(results, " 1234, da Silva, Maria, Brazil, 1, 71, 0\n%Tabuleiro: withdrawn 290002\n");
    ASSERT_HAS(results, "290001 (33)>(31)   1234 B\n%Tabuleiro: bye 290002\n");
    ASSERT_HAS(results, "%Tabuleiro: black-absent 290002 290001\n%Tabuleiro: bye 1234\n");
    const char *seen = run("printf 'have a code\\nAAAAAA\\ntables\\n2\\n' | " KIOSK).out;
    ASSERT_HAS(seen, "Your move against Rui");
    ASSERT_HAS(seen, "Rui offers a draw");
    ASSERT_HAS(seen, " has declined your challenge");
}

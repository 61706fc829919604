/* A kiosk's visitors: their names, their ladder, and the administrator's commands. */
#include "support/club.h"

#define CLUB STATE "/kiosk"

static void install_club(void) {
    set_time(TODAY);
    ck_assert_int_eq(
        run("mkdir -p .local/state/tabuleiro && cp -R data/stored/1-club " CLUB).status, 0);
}

static const char *names(void) {
    return run(KIOSK "--visitors | cut -f4").out;
}

TEST(a_name_belongs_to_its_code) {
    start_new_visitor("Ana");
    Terminal *second = start(KIOSK);
    TYPE(second, "\rANA\r", "already called ANA");
    TYPE(second, "~root\r", "cannot start with");
    TYPE(second, "Аna\r", "already called");
    TYPE(second, "Rui\r", "Rui, your code");
    ASSERT_HAS(run("printf 'new\\nAna\\n\\n' | " KIOSK).out, "[Ana 2]");
    ck_assert_str_eq(names(), "Ana\nAna 2\nRui\n");
}

TEST(names_that_could_be_taken_for_each_other_are_one) {
    static const char *const same[] = {"joao", "JOÃO", "Jo ão", "Joa\u0303o", "Јоао", "Ｊｏａｏ",
                                       "𝐉𝑜𝖆𝕠", "Ⓙⓞⓐⓞ", "ᴊᴏᴀᴏ",  "Jọảo",       "🅹🅾🅰🅾"};
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        ck_assert_msg(visitor_name_key(same[i]) == visitor_name_key("João"), "%s", same[i]);
    }
    ck_assert(visitor_name_key("ИВАН") == visitor_name_key("иван"));
    ck_assert(visitor_name_key("Čech Łaž") == visitor_name_key("cech\u202flaz\u3164"));
    ck_assert(!visitor_clean_name("\u00a0~root", (char[VISITOR_NAME_SIZE]){0}, NULL));
    ck_assert(!visitor_clean_name("～root", (char[VISITOR_NAME_SIZE]){0}, NULL));
    ck_assert(!visitor_clean_name("?", (char[VISITOR_NAME_SIZE]){0}, NULL));
    ck_assert(visitor_name_key("Joana") != visitor_name_key("João"));
    ck_assert(visitor_name_key("李") != visitor_name_key("王"));
}

TEST(a_typed_name_is_plain_text) {
    char name[VISITOR_NAME_SIZE];
    ck_assert(visitor_clean_name(" A\033na\n", name, NULL));
    ck_assert_str_eq(name, "A na");
}

TEST(a_long_name_is_never_cut_in_silence) {
    Terminal *terminal = start(KIOSK);
    TYPE(terminal, "\rMaria da Conceição Albuquerque\r", "too long: there is room for 'Maria");
    ASSERT_HAS(
        run("printf 'new\\nMaria da Conceição Albuquerque\\nMaria da Conceição Alb\\n' | " KIOSK)
            .out,
        "there is room for 'Maria da Conceição Alb'");
    const Run renamed = run(KIOSK "--rename='Maria da Conceição Alb' --to=$(printf %%025d 1)");
    ASSERT_HAS(renamed.err, "too long");
    ck_assert_str_eq(names(), "Maria da Conceição Alb\n");
}

TEST(of_many_who_come_at_once_no_two_get_one_name) {
    run("for i in $(seq 20); do (printf 'new\\nAna\\n'; yes '' | head -20) | " KIOSK
        ">/dev/null & done; wait");
    ck_assert_str_eq(run(KIOSK "--visitors | cut -f4 | sort -u | wc -l").out, "20\n");
}

TEST(a_game_between_visitors_moves_both_ratings_of_its_rule_set) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    TYPE(ana, ":tables\rn:version\r:open it\r", "under Tables");
    TYPE(rui, ":tables\r\r", "Direcional");
    EXPECT(ana, "Rui is here");
    EXPECT(ana, "10:00");
    terminal_pair(ana, rui);
    terminal_send(ana, ":d3\r");
    EXPECT(rui, "plays d3");
    EXPECT(rui, "table club1, rated");
    TYPE(rui, ":c3\r", "plays c3");
    TYPE(rui, ":resign\r", "Your rating: 1338 (-162)");
    EXPECT(ana, "Your rating: 1662 (+162)");
    EXPECT(ana, "Against Rui");
    TYPE(rui, "qq:ladder\r", "Nobody yet");
    TYPE(rui, "\t", "1662?");
}

TEST(a_login_from_outside_is_not_rated_and_cannot_pass_for_a_visitor) {
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":tables\r\r\r", "under Tables");
    Terminal *outsider = start("logica-chinesa --join=club1");
    const char *login = trim(run("echo \"~$(id -un)\"").out);
    EXPECT(ana, "table club1, unrated");
    EXPECT(ana, login);
    Terminal *rui = start_new_visitor("Rui");
    TYPE(rui, ":tables\r", login);
    terminal_send(ana, ":f5\r");
    EXPECT(outsider, "plays f5");
    TYPE(outsider, ":d6\r", "plays d6");
    TYPE(outsider, ":resign\r", "White resigns");
    EXPECT(ana, "1 won");
    ASSERT_NOT_SHOWN(ana, "rating");
    ASSERT_LACKS(run(KIOSK "--ladder").out, "Ana");
}

TEST(one_whose_opponent_is_removed_is_told_and_can_claim_at_once) {
    Terminal *ana = start_new_visitor("Ana");
    meet_at_a_table(ana, start_new_visitor("Rui"));
    ck_assert_int_eq(run(KIOSK "--remove=Rui").status, 0);
    EXPECT(ana, "has been removed from the club");
    TYPE(ana, ":claim\r", "1 won");
    ck_assert_str_eq(sql("SELECT member FROM scores"), "1\n");
}

TEST(a_host_can_open_an_unrated_table) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    TYPE(ana, ":tables\rn:rated\r:open it\r", "under Tables");
    TYPE(rui, ":tables\r", "Clocks: 10+5. Unrated.");
    TYPE(rui, "\r", "table club1, unrated");
}

TEST(a_code_is_no_name) {
    const char *code = shown_code(start_new_visitor("Ana"));
    Terminal *second = start(KIOSK);
    TYPE(second, run("printf '\r%s\r' | tr A-Z a-z", code).out, "That is a code, not a name");
    TYPE(second, "Carmen\r", "Carmen, your code");
    ASSERT_HAS(run(KIOSK "--rename=Carmen --to=%s", code).err, "cannot be a name");
}

TEST(an_old_name_that_is_anothers_code_removes_nobody) {
    write_old_visitor(CLUB, "AAAAAA", "Ana");
    write_old_visitor(CLUB, "BBBBBB", "aaaaaa");
    ASSERT_HAS(run(KIOSK "--remove=AAAAAA").err, "is the code of Ana, and the name of");
    ck_assert_str_eq(run(KIOSK "--remove=BBBBBB").out, "Removed aaaaaa (BBBBBB).\n");
    ck_assert_str_eq(names(), "Ana\n");
}

TEST_LOOP(a_hint_or_a_whole_try_with_no_terminal_is_help_for_the_first_try, 3) {
    static const char *const rehearsals[] = {"h", "rv:stop\n", ""};
    set_time(TODAY);
    Terminal *ana = start_new_visitor("Ana");
    run("printf 'code\n%s\ndaily\n%s' | " KIOSK, shown_code(ana), rehearsals[_i]);
    TYPE(ana, ":daily\rrv:stop\r", "You stopped");
    ck_assert(terminal_await_idle(ana));
    await_true(KIOSK "--ladder | grep -q Ana");
    ck_assert_int_eq(count_of(run(KIOSK "--ladder").out, " yes"), _i < 2);
}

TEST(only_a_first_try_enters_the_daily_table) {
    set_time(TODAY);
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":daily\rrv:stop\r", "You stopped");
    TYPE(ana, "trvrsreve:stop\r", "try 2");
    Terminal *rui = start_new_visitor("Rui");
    TYPE(rui, ":daily\rrvrshe:stop\r", "You stopped");
    Terminal *eva = start_new_visitor("Eva");
    TYPE(eva, ":calendar\rs\rv", "Final score");
    ck_assert(terminal_await_idle(eva));
    ck_assert_str_eq(sql("SELECT count(*) FROM first_tries"), "2\n");
    TYPE(eva, "qq:ladder\r\t\t", "Rui");
    const char *table = run(KIOSK "--ladder | grep /178 | tr -s ' '").out;
    ck_assert_msg(count_of(table, "\n") == 2 && strstr(table, " 1. Ana 10/178") == table, "%s",
                  table);
}

TEST(each_visitor_has_their_own_day_and_the_table_shows_the_streaks_that_they_see) {
    set_time("2026-12-26 01:00");
    setenv("TZ", "<-03>3", 1);
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":daily\rr", "Round: 2");
    Terminal *eva = start_new_visitor("Eva");
    TYPE(eva, ":daily\r:stop\r", "+- 2026-12-25");
    setenv("TZ", "<+09>-9", 1);
    Terminal *rui = start_new_visitor("Rui");
    TYPE(rui, ":daily\r:stop\r", "+- 2026-12-26");
    TYPE(ana, "v:stop\r", "Daily streak: 1.");
    await_true("test $(" KIOSK "--scores | grep -c streak) = 3");
    ck_assert_str_eq(sql("SELECT date, count(*) FROM first_tries GROUP BY 1"),
                     "20261225|2\n20261226|1\n");
    sql("UPDATE scores SET points = -1 WHERE points = 10");
    ck_assert_str_eq(run(KIOSK "--scores | sed -n 's/:.*;//p' | sort").out,
                     "  Ana streak 1\n  Eva streak 0\n  Rui streak 0\n");
}

TEST(a_renamed_visitor_keeps_code_rating_and_scores) {
    install_club();
    Run result = run(KIOSK "--rename=rui --to=ana");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "already called Ana");
    ck_assert_str_eq(run(KIOSK "--rename=rui --to='Rui Braga'").out, "Rui is now Rui Braga.\n");
    ck_assert_str_eq(run(KIOSK "--ladder | sed 's/Rui Braga/Rui      /' | tr -s ' '").out,
                     run("tr -s ' ' <data/stored/1-club.txt").out);
    ck_assert_str_eq(sql("SELECT DISTINCT variant FROM named_scores WHERE variant LIKE '%Rui%'"),
                     "against Rui Braga\n");
    ASSERT_HAS(run("printf 'code\\nBBBBBB\\n' | " KIOSK).out, "here as Rui Braga");
}

TEST(a_removed_visitor_leaves_nothing_to_the_next_of_that_name) {
    install_club();
    const char *anas_line = run(KIOSK "--ladder | grep -m1 Ana | sed 's/.*Ana//'").out;
    ck_assert_str_eq(run(KIOSK "--remove=bbbbbb").out, "Removed Rui (BBBBBB).\n");
    ASSERT_HAS(run("printf 'new\\nRui\\n' | " KIOSK).out, "Rui, your code");
    ASSERT_LACKS(run(KIOSK "--ladder; " KIOSK "--scores").out, "Rui");
    ASSERT_HAS(run(KIOSK "--ladder").out, anas_line);
    ck_assert_int_ne(access(CLUB "/BBBBBB", F_OK), 0);
    ASSERT_LACKS(sql("SELECT * FROM named_scores"), "Rui");
    ASSERT_HAS(sql("SELECT * FROM named_scores"), "|against ?|");
}

TEST(a_visitor_who_is_here_is_shown_out_to_be_removed_and_is_never_pruned) {
    Terminal *ana = start_new_visitor("Ana");
    run("printf 'new\\nRui\\n' | " KIOSK);
    ck_assert_str_eq(run(KIOSK "--visitors | cut -f3,4").out, "here\tAna\n-\tRui\n");
    sql("UPDATE members SET last_seen = last_seen - 30 * 86400000");
    ck_assert_str_eq(run(KIOSK "--prune=31").out, "Nobody was removed.\n");
    ASSERT_HAS(run(KIOSK "--prune=29").out, "Removed Rui");
    ck_assert_str_eq(names(), "Ana\n");
    ASSERT_HAS(run(KIOSK "--remove=Ana").out, "Ana has been logged out.");
    ck_assert_int_ge(terminal_wait(ana), 0);
    EXPECT(ana, "administrator has removed you");
    ASSERT_NOT_SHOWN(ana, "your code");
    ck_assert_str_eq(names(), "");
}

TEST(a_game_that_ends_after_a_renaming_is_scored_under_the_new_name) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start_new_visitor("Rui");
    meet_at_a_table(ana, rui);
    ASSERT_HAS(run(KIOSK "--rename=Rui --to=Braga").out, "logged out");
    EXPECT(ana, "Braga");
    TYPE(ana, ":resign\r", "Against Braga");
}

TEST(an_administrators_mistake_is_named) {
    static const struct {
        const char *command;
        int status;
        const char *error;
    } cases[] = {{"HOME=$PWD/other " KIOSK "--visitors", 1, "no club in"},
                 {KIOSK "--remove=../x", 1, "no member has"},
                 {KIOSK "--rename=Ana --to=' '", 1, "cannot be empty"},
                 {KIOSK "--rename=Ana", 2, "--to"},
                 {KIOSK "--to=Ana", 2, "--rename"},
                 {KIOSK "--prune=0", 2, "from 1"},
                 {"tabuleiro --remove=Ana", 2, "only with --kiosk"}};
    install_club();
    run("mkdir other");
    const char *before = names();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Run result = run("%s", cases[i].command);
        ck_assert_msg(result.status == cases[i].status, "%s", cases[i].command);
        ASSERT_HAS(result.err, cases[i].error);
    }
    ck_assert_str_eq(names(), before);
}

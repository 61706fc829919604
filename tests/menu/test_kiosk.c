/* Each of a kiosk's limits, and that a player outside one does not have it. */
#include "support/club.h"

#include "app/play.h"
#include "logica/screens/machine.h"
#include "plusminus/rules/game.h"

#define AS_ANA "printf 'I am new\\nAna\\n"

TEST(a_kiosk_visitor_gets_a_name_a_code_and_no_files) {
    Terminal *first = start("tabuleiro --kiosk -s1");
    TYPE(first, "\rAna\033[2J\r", "it brings your games back.");
    char *code = shown_code(first);
    TYPE(first, "\032:free play\r:original\rxcwe", "Final score");
    TYPE(first, "tx", "Round: 2");
    Terminal *second = start("tabuleiro --kiosk");
    TYPE(second, "\rRui\r", "Rui, your code");
    ASSERT_NOT_SHOWN(second, "Resume");
    TYPE(second, ":scores\r", "Ana: The original game");
    EXPECT(second, "-3/208");
    TYPE(second, "q:study\r", "Paste a game");
    ASSERT_NOT_SHOWN(second, "Open a file");
    Terminal *again = start("tabuleiro --kiosk --idle=3");
    TYPE(again, "c\r../..\r", "not known");
    terminal_send(again, "\r");
    terminal_send(again, code);
    TYPE(again, "\r\r", "Round: 2");
    ck_assert_int_eq(terminal_wait(first), 0);
    ck_assert_int_eq(terminal_wait(again), 0);
    ASSERT_HAS(again->output.data, "without a key");
}

TEST(an_export_is_shown_and_never_written) {
    const char *out =
        run(AS_ANA "logica chinesa\\nfirst game\\nf5 export\\npgn\\nstolen.pgn\\n' | " KIOSK).out;
    ASSERT_HAS(out, "1. f5");
    ASSERT_LACKS(out, "which file");
    ck_assert_int_ne(access("stolen.pgn", F_OK), 0);
    run("printf 'logica chinesa\\nfirst game\\nf5 export\\npgn\\nmine.pgn\\n' | tabuleiro");
    ASSERT_HAS(read_file("mine.pgn"), "1. f5");
}

TEST(the_form_stops_at_level_8_and_offers_no_time_and_no_command) {
    Terminal *terminal = start_new_visitor("Ana");
    TYPE(terminal, "\r:other\r", "Strict");
    ASSERT_NOT_SHOWN(terminal, "Seconds a move");
    ASSERT_NOT_SHOWN(terminal, "$ ");
    TYPE(terminal, ":level\r10\r", "8 ");
    TYPE(terminal, ":play\ryn", "level 8");
}

/* A retry asks for the top level, and a practice game for a time. */
TEST(no_game_gets_past_the_level_cap) {
    Terminal *terminal = start_new_visitor("Ana");
    TYPE(terminal, ":study\r:endgame practice\r", "(4 to 14)");
    TYPE(terminal, "6\r", "find the best move");
    EXPECT(terminal, "level 8");
}

TEST(a_search_stays_at_level_8_whatever_its_setup_asks) {
    const App app = {.threads = 1, .limits = limits_kiosk};
    Machine machine = machine_for(&app);
    Session session;
    LogicaSetup setup = logica_defaults;
    setup.time = MINUTE;
    ck_assert(session_start(&session, &logica_type, &setup, "", NULL));
    machine_start(&machine, SEARCH_MOVE, &session);
    machine_free(&machine);
    ck_assert_int_eq(machine.job.skill.level, 8);
    ck_assert_int_eq(machine.job.skill.time, 0);
}

TEST(a_visitor_cannot_suspend_and_leaves_no_settings) {
    Terminal *terminal = start_new_visitor("Ana");
    kill(terminal->pid, SIGTSTP);
    TYPE(terminal, "?", "Enclose");
    ASSERT_LACKS(terminal->output.data, "\033[?1049l");
    terminal_send(terminal, "qq");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ck_assert_int_ne(access(".config/tabuleiro/settings", F_OK), 0);
}

TEST(a_code_names_no_other_folder_and_has_three_tries) {
    run("mkdir -p .local/state/tabuleiro/kiosk/AAAAAA .local/state/tabuleiro/AAA; "
        "for folder in kiosk/AAAAAA AAA; do "
        "printf 'tabuleiro-visitor 1\\nEva\\n' >.local/state/tabuleiro/$folder/visitor; done");
    ASSERT_HAS(run("printf 'code\\naaaaaa\\n' | " KIOSK).out, "Eva");
    ASSERT_LACKS(run("printf 'code\\n../AAA\\nx\\nx\\ncode\\naaaaaa\\n' | " KIOSK).out, "Eva");
    Terminal *guesser = start(KIOSK);
    terminal_send(guesser, "c\rx\rx\rx\r");
    ck_assert_int_eq(terminal_wait(guesser), 0);
    ASSERT_HAS(terminal_screen(guesser), "That code is not known here.");
}

TEST(a_mistyped_code_is_asked_for_again) {
    Terminal *first = start_new_visitor("Ana");
    char *code = shown_code(first);
    terminal_send(first, "q");
    ck_assert_int_eq(terminal_wait(first), 0);
    Terminal *again = start(KIOSK);
    TYPE(again, "c\rAAAAAA\r", "Try 2 of 3");
    TYPE(again, run("printf '%.3s %s\\r'", code, code + 3).out, "You are here as Ana");
}

TEST(a_code_is_not_shown_as_it_is_typed) {
    const char *code = shown_code(start_new_visitor("Ana"));
    Terminal *full = start(KIOSK);
    TYPE(full, "c\r", "Your code:");
    TYPE(full, code, "**********");
    Terminal *plain = terminal_start(KIOSK "--plain", 80, 100);
    TYPE(plain, "code\r", "Your code:");
    TYPE(plain, run("printf '%s\\r'", code).out, "here as Ana");
    ASSERT_NOT_SHOWN(plain, code);
    TYPE(plain, "echoed", "echoed");
}

TEST(tries_that_no_referee_answered_do_not_count) {
    run("mkdir -p " STATE "/club.db");
    Terminal *terminal = start(KIOSK);
    TYPE(terminal, "c\rAAAAAA\rBBBBBB\rCCCCCC\rDDDD", "****");
    EXPECT(terminal, "Try 1 of 3");
}

TEST(both_codes_are_shown_while_it_is_unknown_whether_one_was_replaced) {
    Terminal *terminal = start_new_visitor("Ana");
    const char *code = shown_code(terminal);
    TYPE(terminal, ":your code\r", "Replace it");
    sql("PRAGMA user_version = 2");
    kill(referee_pid(), SIGKILL);
    TYPE(terminal, ":replace\r", "Write both down");
    EXPECT(terminal, code);
    const char *shown = strdup(terminal_screen(terminal));
    sql("PRAGMA user_version = 1");
    TYPE(terminal, "q", "You are here as Ana");
    TYPE(terminal, ":your code\r", run("printf '%s or '", code).out);
    TYPE(terminal, ":replace\r", "Write it down");
    const char *stored = trim(sql("SELECT code FROM members"));
    ck_assert_str_ne(stored, code);
    ASSERT_HAS(shown, stored);
}

TEST(a_code_is_shown_when_it_is_made_and_when_asked_for_and_can_be_replaced) {
    Terminal *terminal = start_new_visitor("Ana");
    const char *code = shown_code(terminal);
    ck_assert_int_eq(strspn(code, "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"), 10);
    TYPE(terminal, ":your code\r", "Replace it");
    EXPECT(terminal, code);
    TYPE(terminal, "\r", "You are here as Ana");
    ASSERT_NOT_SHOWN(terminal, code);
    TYPE(terminal, ":your code\r:replace\r", "Write it down");
    ASSERT_HAS(run("printf 'code\n%s\n' | " KIOSK, code).out, "not known");
    const char *fresh = shown_code(terminal);
    terminal = start_returning_visitor(fresh);
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_LACKS(terminal->output.data, "code is");
}

/* Ana opens with a table that has clocks, and the others' limits are shorter than her thinking. */
TEST(waiting_for_a_move_and_watching_are_not_idling) {
    Terminal *ana = start_new_visitor("Ana");
    Terminal *rui = start(KIOSK "--idle=3");
    TYPE(rui, "\rRui\r", "code is");
    meet_at_a_table(ana, rui);
    Terminal *eva = start(KIOSK "--idle=3");
    TYPE(eva, "\rEva\r:tables\r\033[H\r", "1 watching");
    EXPECT(ana, "10:00");
    ASSERT_LACKS(ana->output.data, "is away");
    TYPE(ana, ":resign\r", "Black resigns");
    EXPECT(eva, "Black resigns");
    EXPECT(rui, "Black resigns");
    ck_assert_int_eq(terminal_wait(rui), 0);
    ASSERT_HAS(rui->output.data, "without a key");
}

TEST(no_user_of_the_host_can_be_named_and_no_command_is_shown) {
    Terminal *terminal = start_new_visitor("Ana");
    TYPE(terminal, ":tables\r:open\r", "Open it");
    ASSERT_NOT_SHOWN(terminal, "Keep the seat");
    TYPE(terminal, "\r", "under Tables");
    ASSERT_LACKS(terminal->output.data, "--");
}

static char *limit_of(const Terminal *terminal, const char *name) {
    return trim(
        run("awk '/^%s/ { print $(NF - 2) }' /proc/%d/limits", name, (int)terminal->pid).out);
}

TEST(the_system_enforces_time_and_memory) {
    if (access("/proc/self/limits", R_OK) != 0) {
        return;
    }
    run("printf '#!/bin/sh\\nulimit -c 1; exec \"$@\"' >with-core; chmod +x with-core");
    Terminal *terminal = start("./with-core " KIOSK);
    ck_assert_str_eq(limit_of(terminal, "Max cpu time"), "600");
    ck_assert_str_eq(limit_of(terminal, "Max core file size"), "0");
    if (run("nm \"$(command -v tabuleiro)\" | grep -q __asan_init").status != 0) {
        ck_assert_str_eq(limit_of(terminal, "Max data size"), "100663296");
    }
    ck_assert_str_ne(limit_of(start("tabuleiro"), "Max cpu time"), "600");
}

TEST(a_search_takes_no_more_memory_than_the_limits_give) {
    Player player = player_for(&(App){.threads = 1, .limits = limits_kiosk});
    player_engine(&player, ENGINE_MEMORY_PLAY);
    ck_assert_int_eq(player.memory, 1);
    ck_assert_int_eq(limits_kiosk.idle, 900 * SECOND);
}

TEST(resume_stays_in_the_kiosk) {
    Terminal *owner = start("mais-ou-menos -t9 -s1");
    TYPE(owner, ":stop\r", "You stopped");
    TYPE(owner, "u", "u undo");
    Terminal *terminal = start_new_visitor("Ana");
    const char *code = shown_code(terminal);
    TYPE(terminal, ":free play\r:original\rx", "Round: 2");
    ck_assert(terminal_await_idle(terminal));
    terminal = start(KIOSK " --resume");
    EXPECT(terminal, "I have a code");
    terminal_send(terminal, "c\r");
    terminal_send(terminal, code);
    TYPE(terminal, "\r", "2/208 (0%)");
    TYPE(terminal, "qy", "You are here as Ana");
}

TEST(scores_are_those_of_the_visitors) {
    Terminal *terminal = start_new_visitor("Ana");
    TYPE(terminal, ":free play\r:original\rx:stop\r", "Your record");
    const Run result = run("tabuleiro --kiosk --scores");
    ASSERT_HAS(result.out, "Ana: best 2/208");
    ck_assert_str_eq(result.err, "");
    ASSERT_HAS(run("tabuleiro --scores").out, "No scores yet");
}

TEST(only_a_visitors_own_score_is_called_their_record) {
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":free play\r:original\rx:stop\r", "Your record");
    TYPE(ana, "q", "You are here as Ana");
    TYPE(ana, ":scores\r", "Latest games");
    EXPECT(ana, "Your record");
    Terminal *rui = start_new_visitor("Rui");
    TYPE(rui, ":scores\r", "Latest games");
    EXPECT(rui, "Ana: ");
    ASSERT_NOT_SHOWN(rui, "Your record");
}

TEST(a_code_is_given_only_once_it_works) {
    run("mkdir -p .local/state/tabuleiro; mkdir .local/state/tabuleiro/club.db");
    Terminal *terminal = start(KIOSK);
    TYPE(terminal, "\rAna\r", "get no code");
    ASSERT_NOT_SHOWN(terminal, "code is");
    run("rmdir .local/state/tabuleiro/club.db");
    TYPE(terminal, "?", "Enclose");
    TYPE(terminal, "q:scores\r", "No scores yet");
    TYPE(terminal, "q", "it brings your games back.");
    ASSERT_HAS(run("printf 'code\\n%s\\n' | " KIOSK, shown_code(terminal)).out, "here as Ana");
}

TEST(the_processor_cap_says_so_saves_and_fails) {
    Terminal *terminal = start_new_visitor("Ana");
    TYPE(terminal, ":free play\r:original\rx", "Round: 2");
    kill(terminal->pid, SIGXCPU);
    ck_assert_int_eq(terminal_wait(terminal), 1);
    ASSERT_HAS(terminal->output.data, "all of its processor time");
    ASSERT_HAS(run("cat .local/state/tabuleiro/kiosk/*/games/*.save").out, "moves x");
}

TEST(a_visitors_old_games_are_never_deleted_to_make_room) {
    Terminal *terminal = start_new_visitor("Ana");
    run("cd " STATE "/kiosk/*/ && mkdir games finished && for i in $(seq 150); do "
        "cp ~/data/stored/1-finished.save finished/$i.save; done");
    TYPE(terminal, ":free play\r:original\r", "Round: 1");
    run("cd " STATE "/kiosk/*/ && for i in $(seq 500); do : >games/$i.save; done");
    TYPE(terminal, "x", "at most 500 unfinished games");
    TYPE(terminal, "cwe", "Game over");
    await_true("test $(ls " STATE "/kiosk/*/finished | wc -l) = 151");
}

TEST(a_visit_adds_so_many_scores_and_a_save_is_so_large) {
    static const GameType *const types[] = {&plusminus_type, NULL};
    extern const Game plusminus_game;
    App app = {.games = (const Game *[]){&plusminus_game, NULL},
               .limits = limits_kiosk,
               .club = club_create("files"),
               .store = {.folder = {"files"}, .types = types, .quota = limits_kiosk.saves},
               .at_terminal = true};
    app.limits.shared_account = false;
    app.scores_added = limits_kiosk.max_scores - 1;
    Session session;
    for (int game = 0; game < 2; game++) {
        session_start(&session, &plusminus_type, &plus_defaults, "", NULL);
        Play play = play_new(&app, session);
        play.unsaved = session_end(&play.session, "stop");
        ck_assert(play_save(&app, &play) == (game == 0));
    }
    ASSERT_HAS(app.alert.text, "at most 500 games");

    PlusSetup puzzle = plus_defaults;
    puzzle.puzzle = 1;
    app.progress_added = limits_kiosk.max_progress - 1;
    for (int game = 0; game < 2; game++) {
        session_start(&session, &plusminus_type, &puzzle, "", NULL);
        Play play = play_new(&app, session);
        play.unsaved = session_end(&play.session, "stop");
        play_save(&app, &play);
        ck_assert(play.progress_failed == (game == 1));
    }
    ASSERT_HAS(app.alert.text, "at most 1000 games");

    Error error;
    SaveSlot slot = slot_new(&app.store);
    session_start(&session, &plusminus_type, &plus_defaults, "", NULL);
    text_printf(&session.position, "%*s", 12 * 1024, "");
    ck_assert(!slot_write(&slot, &session, &error));
    ASSERT_HAS(error.text, "12 KiB");

    text_truncate(&session.position, 0);
    app.store.quota.unfinished = 1;
    SaveSlot other = slot_new(&app.store);
    ck_assert(slot_write(&slot, &session, NULL) && slot_write(&slot, &session, NULL));
    ck_assert(!slot_write(&other, &session, NULL));
}

TEST(a_visitor_is_told_of_a_damaged_file_but_not_where_it_is) {
    const char *code = shown_code(start_new_visitor("Ana"));
    run("cd " STATE "/kiosk/*/ && mkdir -p games finished && "
        "for file in progress games/1.save finished/1.save; do echo junk >$file; done");
    const char *out =
        run("printf 'code\n%s\nunfinished\ncannot\nresume\nstudy\nfinished\ncannot\n' | " KIOSK,
            code)
            .out;
    ASSERT_HAS(out, "Some progress cannot be read");
    ck_assert_int_eq(count_of(out, "not a saved game"), 2);
    ASSERT_LACKS(out, "/kiosk");
}

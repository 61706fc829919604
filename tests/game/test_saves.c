/* Saving and resuming games: the stored formats, crashes, takeovers, and saves that fail. */
#include "support/support.h"

#include "game/save.h"
#include "game/scores.h"
#include "game/store.h"
#include "logica/game/game_type.h"
#include "plusminus/rules/game.h"

#include <glob.h>

#define STATE ".local/state/tabuleiro"

static const GameType *const types[] = {&logica_type, &plusminus_type, NULL};

static const char *after_first_line(const char *text) {
    return strchr(text, '\n');
}

/* A save is written back in the current version, so only its first line may change. */
TEST(every_stored_sample_opens_whole) {
    glob_t files;
    ck_assert(glob("data/stored/*.save", 0, NULL, &files) == 0 && files.gl_pathc >= 4);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Session session;
        Text text = {0};
        ck_assert_msg(save_parse(read_file(files.gl_pathv[i]), types, &session, NULL), "%s",
                      files.gl_pathv[i]);
        save_format(&session, &text);
        if (!session.table.is_old) {
            ck_assert_str_eq(after_first_line(text.data),
                             after_first_line(read_file(files.gl_pathv[i])));
        }
    }
    run("mkdir -p " STATE " .config/tabuleiro; cp data/stored/1.scores " STATE
        "/scores; cp data/stored/1.settings .config/tabuleiro/settings");
    const char *out = run("tabuleiro --scores --lang=en").out;
    ASSERT_HAS(out, "Lógica Chinesa -0 --level=3\n  won 1, lost 1, drawn 0; best 40-24, seed 7; 1 "
                    "with undo or hints\n");
    ASSERT_HAS(out, "+- -t5 -a -.\n  best 90/96 (93%), seed 1, 2026-12-20; played 2\n");
    ASSERT_HAS(run("mais-ou-menos").out, "Rodada");
}

TEST(an_old_save_at_a_table_keeps_its_seat_players_and_terms) {
    Session session;
    const TableGame *game = &session.table;
    ck_assert(save_parse(read_file("data/stored/2-table.save"), types, &session, NULL));
    ck_assert(game->id == 190309445045658 && game->number == 2 && game->side == SIDE_WHITE &&
              game->host_side == SIDE_WHITE && game->allowance == 20000 && session.scored &&
              game->began == 1798321013254 && game->players[SIDE_WHITE].away == 23681);
    ck_assert_str_eq(game->players[SIDE_BLACK].name, "Rui");
    ck_assert(save_parse(read_file("data/stored/1-host.save"), types, &session, NULL));
    ck_assert(session.cursor == 2 && game->old.is_host && game->old.guest == 1001 &&
              game->side == SIDE_BLACK && game->started);
    ck_assert_str_eq(game->name, "club");
}

TEST(resume_brings_back_the_undo_history_in_either_mode) {
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "xcwuq", "It stays saved");
    terminal_send(terminal, "y");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ck_assert_str_eq(run("stat -c %%a " STATE " " STATE "/games/*").out, "700\n600\n");
    ASSERT_HAS(run("printf '\\022' | tabuleiro --resume").out, "*Round:  4");
    ck_assert_int_eq(run("logica-chinesa --resume").status, 1);
    terminal = start("tabuleiro");
    TYPE(terminal, "\r", "Round: 3");
    TYPE(terminal, "\022qk", "You stopped here");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(saves(), "stop");
    ASSERT_HAS(run("tabuleiro --resume").err, "no unfinished game");
}

TEST(the_quota_refuses_a_finished_game_and_deletes_none) {
    const Store store = {.folder = {STATE}, .types = types, .quota = {.finished = 2}};
    Session session;
    Error error;
    ck_assert(save_parse(read_file("data/stored/1-finished.save"), types, &session, NULL));
    for (const char *id = "abc"; *id != '\0'; id++) {
        SaveSlot slot = slot_new(&store);
        slot.id[0] = *id;
        ck_assert(slot_write(&slot, &session, &error) == (*id != 'c'));
        slot_release(&slot);
    }
    ASSERT_HAS(error.text, "at most 2 finished games");
    SaveEntry *entries;
    ck_assert_int_eq(store_list(&store, SAVE_DIR_FINISHED, &entries), 2);
    ck_assert_str_eq(entries[0].id, "b");
    ck_assert_str_eq(entries[1].id, "a");
}

TEST(the_menu_lists_and_deletes_unfinished_games) {
    run("mkdir -p " STATE "/games; cp data/stored/1-logica.save data/stored/1-plus.save " STATE
        "/games");
    const char *out = run("printf 'unfinished\\nlogica\\ndelete\\n' | tabuleiro").out;
    ASSERT_HAS(out, "Lógica Chinesa: ");
    ASSERT_HAS(out, "+-: ");
    ck_assert_int_eq(count_of(saves(), "tabuleiro-save"), 1);
}

/* A move that has been drawn is on disk before the next is read. */
TEST(killed_at_hundreds_of_moments_a_game_loses_at_most_the_last_move) {
    const char *keys =
        strrchr(trim(run("mais-ou-menos -t25 -a --solvable -s1 --solve").out), ' ') + 1;
    Rng rng = {1};
    int saved = 0;
    for (int round = 0; round < 200; round++) {
        Terminal *terminal =
            start(saved == 0 ? "mais-ou-menos -t25 -a --solvable -s1" : "tabuleiro --resume");
        char text[32];
        snprintf(text, sizeof text, "Round: %d ", saved + 1);
        EXPECT(terminal, text);
        terminal_send(terminal, strndup(keys + saved, 3));
        usleep(rng_below(&rng, 6000));
        if (round % 50 == 25) { /* A few rounds finish saving, however slow the disk. */
            ck_assert(terminal_await_idle(terminal));
        }
        kill(terminal->pid, SIGKILL);
        terminal_wait(terminal);
        const char *shown = strstr(terminal_screen(terminal), "Round: ");
        const int drawn = shown != NULL ? (int)strtol(shown + strlen("Round: "), NULL, 10) - 1 : 0;
        char *file = saves();
        Session session = {0};
        ck_assert(file[0] == '\0' || save_parse(file, types, &session, NULL));
        ck_assert(session.cursor >= saved && session.cursor >= drawn - 1);
        for (saved = 0; saved < session.cursor; saved++) {
            if (session.moves[saved].text[0] != keys[saved]) {
                ck_abort_msg("move %d", saved);
            }
        }
        terminal_free(terminal);
    }
    ck_assert_int_gt(saved, 0);
}

TEST_LOOP(resume_takes_over_from_a_live_or_frozen_login, 2) {
    Terminal *old = start(TWO_PEOPLE "-0");
    TYPE(old, " ", "Black plays d3");
    await_save("moves d3");
    if (_i == 1) {
        kill(old->pid, SIGSTOP);
    }
    Terminal *new = start("tabuleiro --resume");
    ck_assert_int_eq(terminal_wait(old), 0);
    ASSERT_HAS(old->output.data, "taken over");
    TYPE(new, " ", "White plays c3");
    await_save("moves d3 c3");
    ck_assert_int_eq(count_of(saves(), "tabuleiro-save"), 1);
}

TEST(a_script_resumes_a_copy_and_says_so) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    TYPE(terminal, ":f5\r", "Black plays f5");
    await_save("moves f5\n");
    const Run result = run("echo d6 | tabuleiro --resume");
    ASSERT_HAS(result.out, "White plays d6");
    ASSERT_LACKS(result.out, "is saved");
    ASSERT_HAS(result.err, "not saved");
    TYPE(terminal, ":f6\r", "White plays f6");
    await_save("moves f5 f6\n");
}

TEST(each_outage_is_reported_and_leaving_tries_again) {
    run("mkdir -p " STATE "/scores");
    Terminal *terminal = start("logica-chinesa -0 --black=human --white=machine");
    TYPE(terminal, ":resign\r", "Not saving scores");
    run("rm -r " STATE "/games; touch " STATE "/games");
    TYPE(terminal, ":new d3\r", "Not saving this game");
    TYPE(terminal, "q", "Leave this game?");
    ASSERT_NOT_SHOWN(terminal, "stays saved");
    run("rm " STATE "/games");
    terminal_send(terminal, "y");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    await_save("moves d3");
}

/* The test does not wait for the alert to go, because it would time out by itself. */
TEST_LOOP(an_alert_goes_as_soon_as_saving_works_again, 5) {
    static const struct {
        const char *blocked, *keys, *alert, *next_keys, *then;
    } outages[] = {
        {"touch games", "r", "Not saving this game", "v", "Round: 3"},
        {"mkdir progress", "r", "Not saving your progress", "v", "Round: 3"},
        {"mkdir progress", "h", "Not saving your progress", "r", "Round: 2"},
        {"mkdir scores", "r:stop\r", "Not saving scores", "t", "Round: 1"},
        {"mkdir scores", "r:stop\r", "Not saving scores", "u:stop\r", "(with help)"},
    };
    run("mkdir -p " STATE "; cd " STATE "; %s", outages[_i].blocked);
    Terminal *terminal = start("mais-ou-menos --daily=2026-12-25");
    TYPE(terminal, outages[_i].keys, outages[_i].alert);
    ck_assert(terminal_await_idle(terminal));
    run("cd " STATE "; rm -r %s", strchr(outages[_i].blocked, ' '));
    TYPE(terminal, outages[_i].next_keys, outages[_i].then);
    ASSERT_NOT_SHOWN(terminal, "Not saving");
}

TEST(an_outage_after_one_that_ended_in_the_menu_is_reported) {
    run("mkdir -p " STATE "; touch " STATE "/games");
    set_time(TODAY);
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":the daily\rr", "Not saving this game");
    TYPE(terminal, "qy", "Free play");
    run("rm " STATE "/games");
    TYPE(terminal, ":calendar\r", "Daily streak");
    TYPE(terminal, "q", "Free play");
    await_save("moves");
    ck_assert(terminal_await_idle(terminal)); /* the menu has yet to list that save */
    run("rm -r " STATE "/games; touch " STATE "/games");
    EXPECT_GONE(terminal, "Not saving");
    TYPE(terminal, ":the daily\r:stop\r", "Not saving this game");
}

TEST(a_game_that_stays_unsaved_says_so_at_the_end_and_over_the_machines_reply) {
    run("mkdir -p " STATE "; touch " STATE "/games");
    Terminal *terminal = start("logica-chinesa -0 --black=human --white=machine");
    TYPE(terminal, ":d3\r", "White plays");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(terminal_screen(terminal), "Not saving this game");
    terminal_send(terminal, "qy");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(terminal->output.data, "a game could not be saved");
}

TEST(a_finished_game_is_tried_again_before_the_next_begins) {
    run("mkdir -p " STATE "/scores; touch " STATE "/games");
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "xcwe", "Final score");
    ck_assert(terminal_await_idle(terminal));
    run("rm -r " STATE "/games " STATE "/scores");
    TYPE(terminal, "n", "Round: 1 ");
    await_save("moves x d w e");
    ASSERT_HAS(run("tabuleiro --scores").out, "; played 1\n");
}

TEST(games_left_during_an_outage_are_kept_once_it_ends) {
    run("mkdir -p " STATE "/scores; touch " STATE "/games");
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "xcwe", "Final score");
    TYPE(terminal, "t", "Round: 1 ");
    TYPE(terminal, "xc", "Round: 3");
    ASSERT_NOT_SHOWN(terminal, "tabuleiro/games");
    run("rm -r " STATE "/games " STATE "/scores");
    TYPE(terminal, "w", "Round: 4");
    await_save("moves x d w e");
    ASSERT_HAS(run("tabuleiro --scores").out, "; played 1\n");
}

TEST(the_menu_resumes_a_game_as_it_was_left_and_not_as_it_was_saved) {
    Terminal *terminal = start("tabuleiro -s1");
    TYPE(terminal, ":free play\r:the original\rx", "Round: 2");
    await_save("moves x\n");
    /* A folder with the temporary file's name makes the next save fail, and leaves the last save
     * readable. */
    Replacement blocked;
    ck_assert(replacement_begin(&blocked, trim(run("ls " STATE "/games/*.save").out), 5000, NULL));
    replacement_abandon(&blocked);
    ck_assert_int_eq(mkdir(blocked.temporary.text, 0700), 0);
    TYPE(terminal, "cqy", "Resume");
    TYPE(terminal, "\033[H\r", "must be");
    TYPE(terminal, "qy", "Resume");
    ck_assert_int_eq(rmdir(blocked.temporary.text), 0);
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_LACKS(terminal->output.data, "could not be saved");
    ASSERT_HAS(saves(), "moves x d\n");
}

TEST(a_line_that_was_never_touched_is_not_called_saved) {
    Terminal *terminal = start("logica-chinesa --load=data/records/plain.txt");
    TYPE(terminal, ":20 play\r", "level 3");
    TYPE(terminal, "q", "Back on the game's line");
}

TEST(two_logins_keep_two_games) {
    Terminal *first = start("mais-ou-menos -s1");
    Terminal *second = start("mais-ou-menos -s1");
    TYPE(first, "x", "Round: 2");
    TYPE(second, "xc", "Round: 3");
    await_save("moves x\n");
    await_save("moves x d\n");
}

TEST(a_vanished_terminal_saves_and_ends_even_with_sighup_ignored) {
    signal(SIGHUP, SIG_IGN);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGHUP);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    Terminal *terminal = start(TWO_PEOPLE "-0 --clock=5");
    TYPE(terminal, " ", "4:59");
    close(terminal->master);
    terminal->master = -1;
    ck_assert_int_eq(terminal_wait(terminal), 0);
    char *clocks = strstr(saves(), "clocks ");
    ck_assert_int_ge(strtol(strchr(clocks + strlen("clocks "), ' '), NULL, 10), 1000);
}

TEST_LOOP(a_game_that_cannot_be_saved_goes_on_and_says_so_once, 3) {
    write_file("file", "");
    write_file("full", "ulimit -f 0; exec mais-ou-menos -s1 --plain");
    Terminal *terminal =
        terminal_start((const char *[]){"HOME=/nonexistent/home mais-ou-menos -s1 --plain",
                                        "HOME=file mais-ou-menos -s1 --plain", "sh full"}[_i],
                       200, 100);
    EXPECT(terminal, "*Round:  1");
    TYPE(terminal, "xcwe", "Final score");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ck_assert_int_eq(count_of(terminal->output.data, "Not saving"), 1);
}

TEST(damaged_and_newer_files_are_reported_and_left_alone) {
    static const char *const edits[][2] = {{"s/save 1/save 999/", "newer"},
                                           {"$d", "missing"},
                                           {"s/d6/a1/", "move 2"},
                                           {"s/^game.*/game chess/", "chess"},
                                           {"1d", "not a saved"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        run("mkdir -p " STATE "/games; sed '%s' data/stored/1-logica.save >" STATE "/games/a.save",
            edits[i][0]);
        const char *before = saves();
        const Run result = run("tabuleiro --resume");
        ck_assert_int_eq(result.status, 1);
        ASSERT_HAS(result.err, "a.save: ");
        ASSERT_HAS(result.err, edits[i][1]);
        ck_assert_str_eq(saves(), before);
    }
    write_file("scores", "tabuleiro-scores 2\n");
    ck_assert(!scores_add("scores", &(Score){.date = 20260101}, "a", &(bool){false}, NULL));
    ck_assert_str_eq(read_file("scores"), "tabuleiro-scores 2\n");
}

TEST(a_stale_list_does_not_delete_a_game_that_has_moved_on) {
    Terminal *playing = start(TWO_PEOPLE "-0");
    TYPE(playing, ":f5\r", "Black plays f5");
    await_save("moves f5\n");
    Terminal *menu = terminal_start("tabuleiro --plain", 200, 50);
    EXPECT(menu, "Unfinished games");
    TYPE(menu, "unfinished\r", "after move 1");
    TYPE(menu, "logica\r", "Delete it");
    TYPE(playing, ":d6\r", "White plays d6");
    await_save("moves f5 d6\n");
    TYPE(menu, "delete\r", "so it was not deleted");
    ASSERT_HAS(saves(), "moves f5 d6\n");
    TYPE(menu, "logica\rdelete\r", "Leave");
    EXPECT(playing, "taken over");
    terminal_send(menu, "quit\r");
    ck_assert_int_eq(terminal_wait(menu), 0);
    ASSERT_LACKS(saves(), "moves");
}

TEST(every_kind_of_loss_is_reported_on_exit) {
    run("mkdir -p .local/state/tabuleiro/training; touch .local/state/tabuleiro/games");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":the daily\r", "Round: 1");
    TYPE(terminal, run("mais-ou-menos --daily --solve | sed 's/.* //' | head -c1").out,
         "Not saving");
    TYPE(terminal, "qy:study\r:lessons\r:take corners\r:h8\r", "Well done!");
    terminal_send(terminal, "qqqq");
    terminal_wait(terminal);
    ASSERT_HAS(terminal->output.data, "a game could not be saved");
    ASSERT_HAS(terminal->output.data, "progress could not be saved");
}

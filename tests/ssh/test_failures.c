/* Frozen connections, killed programs and intruders at a table between two Unix users. */
#include "users.h"

#include "club/connection.h"

#include <fcntl.h>

static void sit_down(const char *options) {
    char command[128];
    reset_users();
    snprintf(command, sizeof command, "logica-chinesa --host=club %s", options);
    EXPECT(log_in(HOST, command), "Waiting for");
    log_in(GUEST, "logica-chinesa --join=club");
    EXPECT(seats[HOST], "tabuleiro-two is here");
}

static Terminal *resume(Party party) {
    return log_in(party, "tabuleiro --resume");
}

static void expect_record(Party party, const char *record) {
    char row[128];
    snprintf(row, sizeof row, "against %s\n  %s", user_names[other_than(party)], record);
    ASSERT_HAS(run("login %s tabuleiro --scores", user_names[party]).out, row);
}

TEST(an_invitation_shows_on_the_other_users_front_page) {
    reset_users();
    log_in(GUEST, "tabuleiro");
    log_in(HOST, "logica-chinesa --host=club --invite=tabuleiro-two");
    EXPECT(seats[GUEST], "tabuleiro-one has kept you a seat at club");
    kill_programs_of(HOST);
    EXPECT_GONE(seats[GUEST], "has kept you a seat");
    log_in(HOST, "logica-chinesa --host=club --invite=tabuleiro-two");
    EXPECT(seats[GUEST], "has kept you a seat");
    TYPE(seats[GUEST], ":tables\r", "invites you to play White");
    terminal_send(seats[GUEST], "\r");
    EXPECT(seats[HOST], "tabuleiro-two is here");
}

/* A suspended ssh acts like a sleeping laptop: the connection stays open and carries nothing. The
 * frozen player is the one to move. */
TEST_LOOP(a_frozen_connection_stops_the_clock_and_the_win_can_be_claimed, 2) {
    const Party frozen = _i;
    Terminal *const *other = &seats[other_than(frozen)];
    sit_down("--clock=1 --away=0:07");
    play_move(HOST, "f5");
    play_move(GUEST, "d6");
    if (frozen == GUEST) {
        play_move(HOST, "c3");
    }
    kill(seats[frozen]->pid, SIGSTOP);
    EXPECT(*other, "is away. The clocks are stopped");
    EXPECT(*other, "or keep waiting");
    ASSERT_NOT_SHOWN(*other, "0:52");
    TYPE(*other, "!", "stayed away too long");
    kill(seats[frozen]->pid, SIGCONT);
    EXPECT(seats[frozen], "stayed away too long");
    EXPECT(seats[frozen], "0 won, 1 lost");
    expect_record(other_than(frozen), "won 1, lost 0");
}

typedef enum {
    STAGE_SEATED,
    STAGE_PLAYING,
    STAGE_DRAW_OFFERED,
    STAGE_RESIGNED,
    STAGE_REMATCH_OFFERED,
    STAGE_REMATCH_BEGUN,
    STAGE_COUNT
} Stage;

static void reach(Stage stage) {
    sit_down("--clock=30+5");
    if (stage >= STAGE_PLAYING) {
        play_move(HOST, "f5");
        play_move(GUEST, "d6");
    }
    if (stage == STAGE_DRAW_OFFERED) {
        TYPE(seats[GUEST], "=", "to answer.");
        EXPECT(seats[HOST], "offers a draw");
    }
    if (stage >= STAGE_RESIGNED) {
        terminal_send(seats[GUEST], ":resign\r");
        EXPECT(seats[HOST], "1 won");
        EXPECT(seats[GUEST], "1 lost");
    }
    if (stage >= STAGE_REMATCH_OFFERED) {
        TYPE(seats[HOST], "n", "to answer.");
        EXPECT(seats[GUEST], "offers a rematch");
    }
    if (stage == STAGE_REMATCH_BEGUN) {
        TYPE(seats[GUEST], "y", "now you play Black");
    }
}

TEST_LOOP(each_side_is_killed_at_each_stage, 2 * STAGE_COUNT) {
    const Party victim = _i % 2;
    const Stage stage = _i / 2;
    const bool is_over = stage == STAGE_RESIGNED || stage == STAGE_REMATCH_OFFERED;
    reach(stage);
    kill_programs_of(victim);
    if (stage == STAGE_PLAYING || stage == STAGE_DRAW_OFFERED) {
        EXPECT(seats[other_than(victim)], "is away");
        resume(victim);
        EXPECT(seats[other_than(victim)], "is here");
        play_move(HOST, "c3");
    } else {
        EXPECT(seats[other_than(victim)], is_over ? "has left" : "aborted");
        ASSERT_HAS(run("login %s tabuleiro --resume", user_names[victim]).err,
                   "no unfinished game");
    }
    if (stage >= STAGE_RESIGNED) {
        expect_record(HOST, "won 1, lost 0");
        expect_record(GUEST, "won 0, lost 1");
    }
}

TEST_LOOP(a_player_who_was_away_learns_that_the_other_resigned_and_left, 2) {
    const Party absent = _i;
    Terminal *const *other = &seats[other_than(absent)];
    reach(STAGE_PLAYING);
    kill_programs_of(absent);
    EXPECT(*other, "is away");
    TYPE(*other, ":resign\r", "1 lost");
    terminal_send(*other, "q");
    ck_assert_int_eq(terminal_wait(*other), 0);
    EXPECT(resume(absent), "resigns");
    EXPECT(seats[absent], "1 won");
    expect_record(absent, "won 1, lost 0");
}

TEST(the_referee_outlasts_its_hosts_login_and_is_started_again_by_their_next) {
    reach(STAGE_PLAYING);
    TYPE(seats[HOST], "q", "Leave this game?");
    terminal_send(seats[HOST], "y");
    ck_assert_int_eq(terminal_wait(seats[HOST]), 0);
    EXPECT(seats[GUEST], "may claim the win");
    run("pkill -KILL -u tabuleiro-one tabuleiro");
    EXPECT(seats[GUEST], "It starts when tabuleiro-one next plays");
    run(ONE "mais-ou-menos");
    EXPECT(seats[GUEST], "may claim the win");
    TYPE(seats[GUEST], ":resign\r", "1 lost");
    terminal_send(seats[GUEST], "q");
    await_true("! ls $TABLES/tabuleiro.tabuleiro-one.*");
    EXPECT(resume(HOST), "White resigns");
    expect_record(HOST, "won 1, lost 0");
}

/* A user cannot pass for the referee's own account by saying so, nor take another's seat. */
TEST(a_third_user_gets_no_seat_and_no_say) {
    reach(STAGE_PLAYING);
    kill_programs_of(GUEST);
    EXPECT(seats[HOST], "is away");
    run("mkdir -p .local/state/tabuleiro; cp -R ~tabuleiro-two/.local/state/tabuleiro/games "
        ".local/state/tabuleiro");
    ASSERT_HAS(run("TABULEIRO_TABLES=$TABLES tabuleiro --resume").out, "no longer has this game");
    ASSERT_HAS(run("TABULEIRO_TABLES=$TABLES logica-chinesa --join=club").err, "is taken");
    Address found[MAX_REFEREES];
    char answer[64] = {0};
    setenv("TABULEIRO_TABLES", getenv("TABLES"), 1);
    referees_list(NO_USER, found);
    const int fd = referee_connect(&found[0]);
    fcntl(fd, F_SETFL, 0);
    dprintf(fd, "hello 3 own 0\nmembers 0\n");
    ck_assert_int_gt(read(fd, answer, sizeof answer - 1), 0);
    ck_assert_str_eq(answer, "bye protocol 0\n");
}

/* The samples are from two visitors of a kiosk at commit 29ad36e. The guest resigned while the host
 * was away, and left a note. */
TEST_LOOP(a_note_is_taken_in_only_if_the_other_player_owns_it, 2) {
    reset_users();
    ck_assert_int_eq(run("state=~tabuleiro-one/.local/state/tabuleiro; mkdir -p $state; "
                         "cp -R data/stored/2-tables/AW9HK4/games $state; "
                         "sed -i \"s/ 0 -1 2/ $(id -u tabuleiro-two) -1 2/\" $state/games/*; "
                         "chown -R tabuleiro-one ~tabuleiro-one; cp data/stored/2-notes/* $TABLES; "
                         "chown %s $TABLES/tabuleiro-note.*",
                         _i == 0 ? "tabuleiro-two" : "tabuleiro-home")
                         .status,
                     0);
    EXPECT(resume(HOST), _i == 0 ? "White resigns" : "tabuleiro-two is away");
}

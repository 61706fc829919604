/* What goes wrong between two Unix users at a table. */
#include "users.h"

static void sit_down(const char *options) {
    char command[128];
    start_afresh();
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
    start_afresh();
    log_in(GUEST, "tabuleiro");
    log_in(HOST, "logica-chinesa --host=club --invite=tabuleiro-two");
    EXPECT(seats[GUEST], "tabuleiro-one has kept you a seat at club");
    kill_programs_of(HOST);
    EXPECT_GONE(seats[GUEST], "has kept you a seat");
    log_in(HOST, "logica-chinesa --host=club --invite=tabuleiro-two");
    EXPECT(seats[GUEST], "has kept you a seat");
    TYPE(seats[GUEST], ":5\r", "invites you to play White");
    terminal_send(seats[GUEST], "\r");
    EXPECT(seats[HOST], "tabuleiro-two is here");
}

/* A stopped ssh is a closed lid: the connection stands, and nothing passes. Whoever freezes has the
 * move. */
TEST_LOOP(a_frozen_link_stops_the_clock_and_the_win_can_be_claimed, 2) {
    const Party frozen = _i;
    Terminal *const *other = &seats[other_than(frozen)];
    sit_down("--clock=1 --away=0:07");
    if (frozen == GUEST) {
        play_move(HOST, "f5");
    }
    EXPECT(seats[frozen], "0:58");
    kill(seats[frozen]->pid, SIGSTOP);
    EXPECT(*other, "is away. The clocks are stopped");
    EXPECT(*other, "or keep waiting");
    ASSERT_LACKS(terminal_screen(*other), "0:54");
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
    EXPECT(seats[other_than(victim)], is_over ? "has left" : "is away");
    if (is_over) {
        ASSERT_HAS(run("login %s tabuleiro --resume", user_names[victim]).err,
                   "no unfinished game");
    } else {
        resume(victim);
        EXPECT(seats[other_than(victim)], "is here");
        const bool has_moves = stage == STAGE_PLAYING || stage == STAGE_DRAW_OFFERED;
        play_move(stage == STAGE_SEATED ? HOST : GUEST, has_moves ? "d6" : "d3");
    }
    if (stage >= STAGE_RESIGNED) {
        expect_record(HOST, "won 1, lost 0");
        expect_record(GUEST, "won 0, lost 1");
    }
}

TEST_LOOP(one_who_was_away_learns_that_the_other_resigned_and_left, 2) {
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

TEST(a_note_that_a_third_user_owns_is_not_believed) {
    reach(STAGE_PLAYING);
    kill_programs_of(HOST);
    EXPECT(seats[GUEST], "is away");
    TYPE(seats[GUEST], ":resign\r", "1 lost");
    ck_assert_int_eq(run("chown tabuleiro-home $TABLES/tabuleiro-note.*").status, 0);
    EXPECT(resume(HOST), "is away. The clocks are stopped");
}

/* Against the programs of release 1.0.0, which run.sh has put in $RELEASE. */
#include "users.h"

static Terminal *log_in_as(Party party, Party old, const char *command) {
    char line[128];
    snprintf(line, sizeof line, "%s%s", party == old ? "$RELEASE/" : "", command);
    return log_in(party, line);
}

/* That release has no prompt for moves. */
static void place_army(Party party, int column, int row, const char *seen) {
    terminal_send(seats[party], keys_to(square_at(column, row)));
    terminal_send(seats[party], " ");
    expect_both(seen);
}

TEST_LOOP(old_and_new_play_each_other_and_each_comes_back_from_a_kill, 2) {
    const Party old = _i;
    Terminal *const *newer = &seats[other_than(old)];
    start_afresh();
    log_in_as(HOST, old,
              old == HOST ? "logica-chinesa --host=club --clock=5"
                          : "logica-chinesa --host=club --clock=5+3 --away=0");
    EXPECT(seats[HOST], "Waiting for");
    log_in_as(GUEST, old, "logica-chinesa --join=club");
    EXPECT(seats[HOST], "is here");
    place_army(HOST, 5, 4, "plays f5");
    TYPE(*newer, "t", "too old for that");
    for (Party victim = HOST; victim <= GUEST; victim++) {
        kill_programs_of(victim);
        EXPECT(seats[other_than(victim)], "is away");
        ASSERT_LACKS(terminal_screen(*newer), "claim");
        if (victim == HOST && old == HOST) {
            TYPE(*newer, ":resign\r", "is not here");
        }
        log_in_as(victim, old, "tabuleiro --resume");
        EXPECT(seats[other_than(victim)], "is here");
    }
    place_army(GUEST, 3, 5, "plays d6");
    terminal_send(*newer, ":resign\r");
    expect_both("resigns");
    EXPECT(*newer, "1 lost");
}

TEST_LOOP(old_and_new_watch_each_other, 2) {
    const Party old = _i;
    start_afresh();
    EXPECT(log_in_as(HOST, old, "logica-chinesa --host=club"), "Waiting for");
    Terminal *guest = start(TWO "logica-chinesa --join=club");
    EXPECT(seats[HOST], "is here");
    log_in_as(GUEST, old, "logica-chinesa --watch=club");
    place_army(HOST, 5, 4, "plays f5");
    terminal_free(guest);
    expect_both("is away");
}

TEST(a_save_of_the_old_release_goes_on_in_the_new) {
    start_afresh();
    EXPECT(log_in(HOST, "$RELEASE/logica-chinesa --host=club --clock=5"), "Waiting for");
    log_in(GUEST, "$RELEASE/logica-chinesa --join=club");
    EXPECT(seats[HOST], "is here");
    place_army(HOST, 5, 4, "plays f5");
    kill_programs_of(HOST);
    kill_programs_of(GUEST);
    log_in(HOST, "tabuleiro --resume");
    log_in(GUEST, "tabuleiro --resume");
    EXPECT(seats[HOST], "is here");
    play_move(GUEST, "d6");
    TYPE(seats[HOST], ":resign\r", "1 lost");
    EXPECT(seats[GUEST], "1 won");
}

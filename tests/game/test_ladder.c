#include "support/support.h"

#include "game/ladder.h"

#include <sys/wait.h>

static const LadderPlace place = {".", "standard"};

TEST(ratings_match_the_worked_example_in_glickmans_paper) {
    const GlickoGame games[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    const Glicko after = glicko_after_games((Glicko){1500, 200, 0.06}, games, COUNT_OF(games));
    /* The paper rounds as it goes, and so has 1464.06 for 1464.05. */
    ck_assert_double_eq_tol(after.rating, 1464.06, 0.01);
    ck_assert_double_eq_tol(after.deviation, 151.52, 0.005);
    ck_assert_double_eq_tol(after.volatility, 0.05999, 0.00001);
}

TEST(an_upset_raises_the_volatility_and_rest_the_deviation) {
    const Glicko settled = {1500, 50, 0.06};
    ck_assert_double_gt(
        glicko_after_games(settled, &(GlickoGame){{2300, 50, 0.06}, 1}, 1).volatility, 0.06);
    ck_assert_double_eq_tol(glicko_after_rest(settled, 1).deviation, 51.075, 0.001);
    ck_assert_double_eq(glicko_after_rest(settled, 100000).deviation, 350);
}

static Meeting meeting_of(int64_t black, int64_t white, int32_t number, int32_t side) {
    return (Meeting){.table = 7,
                     .number = number,
                     .side = side,
                     .players = {{.member = black}, {.member = white}}};
}

TEST(fifty_games_that_end_at_once_are_each_rated_once_whoever_tells_of_them) {
    int gate[2];
    ck_assert_int_eq(pipe(gate), 0);
    for (int player = 0; player < 100; player++) {
        if (fork() == 0) {
            const int game = player / 2;
            const Meeting meeting = meeting_of(2 * game + 1, 2 * game + 2, game + 1, player % 2);
            close(gate[1]);
            _exit(read(gate[0], &(char){0}, 1) != 0 ||
                  !ladder_add(place, &meeting, player % 2 ? OUTCOME_LOSS : OUTCOME_WIN, NULL));
        }
    }
    close(gate[1]);
    for (int status; wait(&status) > 0;) {
        ck_assert_int_eq(status, 0);
    }
    Ladder ladder;
    ck_assert(ladder_load(place, NULL, &ladder, NULL));
    ck_assert_int_eq(ladder.count, 100);
    for (size_t i = 0; i < ladder.count; i++) {
        const Rung *rung = &ladder.rungs[i];
        ck_assert_int_eq(rung->member % 2, i < 50);
        ck_assert_int_eq(rung->outcomes[OUTCOME_WIN] + rung->outcomes[OUTCOME_LOSS], 1);
        ck_assert_double_eq_tol(rung->glicko.rating, i < 50 ? 1662.31 : 1337.69, 0.01);
    }
}

TEST(only_two_different_visitors_are_rated) {
    const Meeting meetings[] = {meeting_of(1, 2, 1, 0), meeting_of(1, 1, 1, 0),
                                meeting_of(1, NO_MEMBER, 1, 0), meeting_of(NO_MEMBER, 1, 1, 0)};
    for (size_t i = 0; i < COUNT_OF(meetings); i++) {
        ck_assert(meeting_is_rated(&meetings[i]) == (i == 0));
    }
}

TEST(a_damaged_line_is_named_and_a_newer_ladder_is_left_alone) {
    const Meeting meeting = meeting_of(1, 2, 1, 0);
    Ladder ladder;
    Error error;
    write_file("ladder-standard", "tabuleiro-ladder 1\n2026-12-25\t1\t1\t1-0\ta-1\n"
                                  "2026-12-25\t1\t2\t1/2\ta-2\n");
    ck_assert(!ladder_load(place, NULL, &ladder, &error));
    ASSERT_HAS(error.text, "ladder-standard:2: a damaged line");
    ck_assert(ladder.count == 2 && ladder.rungs[0].outcomes[OUTCOME_DRAW] == 1);
    write_file("ladder-standard", "tabuleiro-ladder 2\n");
    ck_assert(!ladder_add(place, &meeting, OUTCOME_WIN, NULL));
    ck_assert_str_eq(read_file("ladder-standard"), "tabuleiro-ladder 2\n");
}

TEST(a_rating_grows_less_sure_with_each_day_of_rest) {
    Ladder soon;
    Ladder later;
    write_file("ladder-standard", "tabuleiro-ladder 1\n2026-12-25\t1\t2\t1-0\ta-1\n");
    set_time(TODAY);
    ck_assert(ladder_load(place, NULL, &soon, NULL));
    write_file("ladder-standard", "tabuleiro-ladder 1\n2026-09-16\t1\t2\t1-0\ta-1\n");
    ck_assert(ladder_load(place, NULL, &later, NULL));
    ck_assert_double_eq_tol(soon.rungs[0].glicko.deviation, 290.3, 0.1);
    ck_assert_double_eq_tol(later.rungs[0].glicko.deviation, 308.5, 0.1);
}

TEST(a_result_whose_line_end_was_lost_is_not_added_again) {
    const Meeting meeting = meeting_of(1, 2, 1, 0);
    ck_assert(ladder_add(place, &meeting, OUTCOME_WIN, NULL));
    run("truncate -s -1 ladder-standard");
    ck_assert(ladder_add(place, &meeting, OUTCOME_WIN, NULL));
    ck_assert_int_eq(count_of(read_file("ladder-standard"), "1-0"), 1);
}

/* Enough games to be digested, among a hundred players over a month. */
static void write_long_ladder(void) {
    Text text = {0};
    Rng rng = {1};
    text_add(&text, "tabuleiro-ladder 1\n");
    for (int game = 0; game < 2800; game++) {
        text_printf(&text, "2026-02-%02d\t%d\t%d\t%s\ta-%d\n", 1 + game / 100,
                    1 + rng_below(&rng, 50), 51 + rng_below(&rng, 50),
                    rng_below(&rng, 2) ? "1-0" : "0-1", game);
    }
    write_file("ladder-standard", text.data);
}

/* To the last bit. */
static void expect_as_with_no_digest(const Meeting *asked_about) {
    Ladder with;
    Ladder without;
    ck_assert(ladder_load(place, asked_about, &with, NULL));
    run("rm digest-standard");
    ck_assert(ladder_load(place, asked_about, &without, NULL));
    ck_assert_int_eq(with.count, without.count);
    for (size_t i = 0; i < with.count; i++) {
        const Rung *a = &with.rungs[i];
        const Rung *b = &without.rungs[i];
        ck_assert(a->member == b->member && a->glicko.rating == b->glicko.rating &&
                  a->glicko.deviation == b->glicko.deviation && a->change == b->change &&
                  memcmp(a->outcomes, b->outcomes, sizeof a->outcomes) == 0);
    }
}

TEST(a_digest_changes_no_rating_whatever_happens_to_either_file) {
    static const char *const edits[] = {
        "true",
        "printf '2026-03-01\\t1\\t200\\t1/2\\tb-1\\n' >>ladder-standard",
        "sed -i '5s/2026-02-01/2026-01-01/' ladder-standard",
        "sed -i '$d' ladder-standard",
        "sed -i 5d digest-standard",
        "sed -i '5s/ 0x1/ 0x2/' digest-standard",
        "sed -i '$d' digest-standard"};
    const Meeting meeting = meeting_of(1, 2, 1, 0);
    write_long_ladder();
    expect_as_with_no_digest(NULL);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        ck_assert_int_eq(run("test -s digest-standard && %s", edits[i]).status, 0);
        expect_as_with_no_digest(NULL);
    }
    ck_assert(ladder_add(place, &meeting, OUTCOME_WIN, NULL));
    expect_as_with_no_digest(&meeting); /* after the digest, and then within it */
    expect_as_with_no_digest(&meeting);
}

TEST(a_sound_digest_is_used_and_not_written_again) {
    Ladder ladder;
    write_long_ladder();
    ck_assert(ladder_load(place, NULL, &ladder, NULL));
    ASSERT_HAS(read_file("digest-standard"), "\nend 2800 ");
    run("ln digest-standard first");
    ck_assert(ladder_load(place, NULL, &ladder, NULL));
    ck_assert_int_eq(run("test digest-standard -ef first").status, 0);
}

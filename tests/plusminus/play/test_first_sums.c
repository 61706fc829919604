/* The screen for first sums: wrong answers, and the range that the child has reached. */
#include "plusminus/deals.h"

/* Its board is 2 1 3, 1 3+ 2, 1 1 2. */
#define SUMS "mais-ou-menos --sums=5 -s1"

static const char *const ranges[] = {"--sums=5", "--sums=10", "--sums=20"};

TEST(a_wrong_answer_is_explained_and_costs_nothing) {
    const char *out = run("echo 3 7 2 3 4 99999999999 5 | " SUMS).out;
    ASSERT_HAS(out, "3 + 3 hops past 5, the end of the line. Choose a smaller number.");
    ASSERT_HAS(out, "There is no 7 next to you.");
    ASSERT_HAS(out, "Not 3: adding makes more than 3. Start at 3 and count 2 on.");
    ASSERT_HAS(out, "Not 4: that is 3 + 1.");
    ASSERT_HAS(out, "1         2\n"
                    "                                         ,---------.---------.\n"
                    "           .---------.---------.---------@---------x---------V\n"
                    "           0         1         2         3         4         5\n");
    ASSERT_HAS(out, "3 + 2 = 5\n");
    ASSERT_HAS(out, "*Round:  2   Points:   1/10");
    ASSERT_HAS(run("echo 2 5 2 5 | " SUMS).out, "Not 5: taking away leaves less than 5.");
    ASSERT_HAS(run("echo 2 5 2 6 | " SUMS).out, "Not 6: the line ends at 5.");
}

TEST(a_screen_reader_gets_no_pictures) {
    const char *out = run("echo 2 4 5 | " SUMS " --screen-reader").out;
    ASSERT_HAS(out, "Sum 2 of 10. Right! You have 5.");
    ASSERT_LACKS(out, "--");
}

/* Returns the keys that win: for each step, the digit of a safe number, the result, and Enter. */
static const char *winning_keys(const char *options) {
    PlusMinus *game = deal(options, SEED_UNSET);
    Rng rng = {1};
    Text words = {0};
    while (game->ending == END_NONE) {
        const int number = game->cells[plus_destination(game, any_safe_step(game, &rng))];
        Step step = STEP_UP;
        while (plus_destination(game, step) < 0 ||
               game->cells[plus_destination(game, step)] != number) {
            step++;
        }
        plus_step(game, step, NULL);
        text_printf(&words, "%d%d\r", number, game->value);
    }
    return words.data;
}

TEST(the_range_grows_from_visit_to_visit) {
    static const char *const shown[] = {"up to 5", "up to 10", "up to 20", "up to 20"};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        char options[32];
        snprintf(options, sizeof options, "%s -s1", ranges[i]);
        Terminal *terminal = start("tabuleiro -s1");
        EXPECT(terminal, shown[i]);
        TYPE(terminal, ":first sums\r", "Choose a number");
        TYPE(terminal, winning_keys(options), "Well done!");
        TYPE(terminal, "q", "Free play");
        EXPECT(terminal, shown[i + 1]);
    }
    ASSERT_HAS(run("mais-ou-menos --sums").out, "up to 5");
    ASSERT_HAS(run("tabuleiro --scores").out, "No scores yet");
}

TEST(a_game_that_was_left_is_carried_on) {
    Terminal *terminal = start(SUMS);
    TYPE(terminal, "25\r", "Right!");
    TYPE(terminal, "qy", "The game is saved");
    terminal = start("mais-ou-menos --sums");
    EXPECT(terminal, "You have 5");
}

TEST(a_smaller_range_is_kept_for_the_next_visit) {
    Terminal *terminal = start("mais-ou-menos --sums=10 -s1");
    TYPE(terminal, winning_keys("--sums=10 -s1"), "Well done!");
    ck_assert(terminal_await_idle(terminal));
    EXPECT(start("mais-ou-menos --sums"), "up to 20");
    terminal = start(SUMS);
    TYPE(terminal, "25\r", "Right!");
    TYPE(terminal, "qy", "The game is saved");
    EXPECT(start("mais-ou-menos --sums"), "You have 5");
}

TEST(the_keys_that_a_child_strays_onto_lose_nothing) {
    Terminal *terminal = start("mais-ou-menos --sums=10 -s1");
    TYPE(terminal, "-\177\177f99\r", "the line ends at 10");
    EXPECT(terminal, "up to 10");
    TYPE(terminal, "<", "Now the numbers go up to 5");
    terminal_resize(terminal, 80, 60);
    TYPE(terminal, "?", "Home   Up   PgUp");
    ASSERT_NOT_SHOWN(terminal, "7 8 9");
}

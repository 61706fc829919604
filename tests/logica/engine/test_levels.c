/* The machine's levels: their order of strength, their seeds and their time limit. */
#include "support/support.h"

#include "logica/engine/player.h"

static LogicaGame game;

TEST_LOOP(each_of_the_quick_levels_beats_the_one_below, 5 * RULE_COUNT) {
    const Rule rule = _i % RULE_COUNT;
    const int level = 2 + _i / RULE_COUNT;
    Player player = {.threads = 1};
    Rng rng = {3};
    int wins = 0;
    for (uint32_t round = 0; round < 60; round++) {
        const Side stronger = round % 2 == 0 ? SIDE_BLACK : SIDE_WHITE;
        random_game(&game, rule, &rng, 56);
        while (game.ending == ENDING_NONE) {
            const Skill skill = {.level = game.now.side == stronger ? level : level - 1,
                                 .seed = round};
            logica_play(&game, player_choose(&player, game.now.board, rule, skill, NULL));
        }
        Side winner;
        if (logica_winner(&game, &winner) && winner == stronger) {
            wins++;
        }
    }
    ck_assert_int_ge(wins, 39);
}

TEST(a_seed_repeats_a_game_and_another_varies_it) {
    static const char command[] =
        "logica-chinesa --black=machine --white=machine --level=7 -s%d | grep plays";
    const char *first = run(command, 1).out;
    ck_assert_int_gt(count_of(first, "\n"), 20);
    ck_assert_str_eq(run(command, 1).out, first);
    const char *other = run(command, 2).out;
    ck_assert_int_gt(count_of(other, "\n"), 20);
    ck_assert_str_ne(other, first);
}

/* One millisecond is far too little for level 10 to solve these positions, so some get another
 * move. */
TEST(a_level_stops_when_its_time_is_up) {
    Player player = {.threads = 1};
    Rng rng = {1};
    bool differs = false;
    for (int tries = 0; tries < 50 && !differs; tries++) {
        random_game(&game, RULE_STANDARD, &rng, 22);
        const Move hurried = player_choose(&player, game.now.board, RULE_STANDARD,
                                           (Skill){.level = 10, .max_time = 1}, NULL);
        differs = !move_equal(hurried, player_choose(&player, game.now.board, RULE_STANDARD,
                                                     (Skill){.level = 10}, NULL));
    }
    ck_assert(differs);
}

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

TEST_LOOP(each_level_is_rated_above_the_one_below, RULE_COUNT) {
    ck_assert_int_eq(level_rating(_i, 1), 400);
    for (int level = 2; level <= 10; level++) {
        ck_assert_int_gt(level_rating(_i, level), level_rating(_i, level - 1));
    }
}

/* Level 3 grabs discs, and level 5 looks only one move ahead. */
TEST(the_engine_does_not_let_a_greedy_opponent_take_its_last_disc) {
    Player player = {.threads = 1};
    int wipeouts = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        const Side engine = seed % 2 == 0 ? SIDE_BLACK : SIDE_WHITE;
        logica_begin(&game, POSITION_START, RULE_STANDARD, false);
        while (game.ending == ENDING_NONE) {
            const Skill skill = {.level = game.now.side == engine ? 5 : 3, .seed = seed};
            logica_play(&game, player_choose(&player, game.now.board, game.rule, skill, NULL));
        }
        wipeouts += position_count(game.now, engine) == 0;
    }
    player_free(&player);
    ck_assert_int_le(wipeouts, 1);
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

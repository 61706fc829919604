#include "support/support.h"

#include "logica/engine/gtp.h"

static const char *tell(Gtp *gtp, const char *line) {
    Text reply = {0};
    gtp_command(gtp, strdup(line), &reply);
    return text_string(&reply);
}

TEST(each_game_of_a_match_starts_with_a_full_clock) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 1}, 1);
    tell(&gtp, "time_settings 60 0 0");
    tell(&gtp, "time_left black 2 0");
    ck_assert_int_eq(gtp_clock_share(&gtp.clocks[SIDE_BLACK], 19), 101);
    tell(&gtp, "clear_board");
    ck_assert_int_eq(gtp_clock_share(&gtp.clocks[SIDE_BLACK], 29), 2001);
}

TEST(a_move_is_charged_and_a_suggestion_is_not) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 1}, 1);
    tell(&gtp, "time_settings 0 60 5");
    tell(&gtp, "reg_genmove black");
    ck_assert_int_eq(gtp.clocks[SIDE_BLACK].moves_left, 5);
    tell(&gtp, "genmove black");
    ck_assert(gtp.clocks[SIDE_BLACK].moves_left == 4 && gtp.clocks[SIDE_WHITE].moves_left == 5);
}

TEST(the_clock_shortens_a_level_or_a_time_and_never_lengthens_them) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 10}, 1);
    ck_assert_int_eq(gtp_skill(&gtp, SIDE_BLACK).most_time, 0);
    tell(&gtp, "time_settings 31 0 0");
    const Skill skill = gtp_skill(&gtp, SIDE_BLACK);
    ck_assert(skill.level == 10 && skill.time == 0 && skill.most_time == 1001);
    gtp.skill = (Skill){.time = 5000};
    ck_assert_int_eq(gtp_skill(&gtp, SIDE_BLACK).time, 1001);
    gtp.skill = (Skill){.time = 500};
    ck_assert_int_eq(gtp_skill(&gtp, SIDE_BLACK).time, 500);
}

TEST(byo_yomi_counts_while_main_time_remains) {
    GtpClock clock = gtp_clock_full((TimeSettings){SECOND, 10 * SECOND, 1});
    ck_assert_int_gt(gtp_clock_share(&clock, 30), 5 * SECOND);
    gtp_clock_charge(&clock, 4 * SECOND);
    ck_assert(clock.left == 10 * SECOND && clock.moves_left == 1);
    gtp_clock_set(&clock, 0, 0);
    ck_assert(clock.left == 10 * SECOND && clock.moves_left == 1);

    clock = gtp_clock_full((TimeSettings){SECOND, 10 * SECOND, 3});
    gtp_clock_charge(&clock, 4 * SECOND);
    ck_assert(clock.left == 7 * SECOND && clock.moves_left == 2);
}

TEST(the_shares_of_a_whole_game_never_run_a_clock_out) {
    static const TimeSettings settings[] = {{SECOND, 0, 0},
                                            {60 * SECOND, 0, 0},
                                            {0, SECOND, 1},
                                            {SECOND, SECOND, 25},
                                            {30 * SECOND, 5 * SECOND, 2}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        GtpClock clock = gtp_clock_full(settings[i]);
        for (int moves = 30; moves > 0; moves--) {
            const Millis share = gtp_clock_share(&clock, moves);
            ck_assert(share > 0 &&
                      share < clock.left + (clock.moves_left == 0 ? settings[i].period : 0));
            gtp_clock_charge(&clock, share);
        }
    }
    const GtpClock unlimited = gtp_clock_full((TimeSettings){SECOND, SECOND, 0});
    ck_assert_int_eq(gtp_clock_share(&unlimited, 30), 0);
}

/* One millisecond is far too little for level 10 to solve these, and some then get another move. */
TEST(a_level_stops_when_its_time_is_up) {
    static Logica game;
    Player player = {.threads = 1};
    Rng rng = {1};
    bool differs = false;
    for (int tries = 0; tries < 50 && !differs; tries++) {
        random_game(&game, RULE_STANDARD, &rng, 22);
        const Move hurried = player_choose(&player, game.now.board, RULE_STANDARD,
                                           (Skill){.level = 10, .most_time = 1}, NULL);
        differs = !move_equal(hurried, player_choose(&player, game.now.board, RULE_STANDARD,
                                                     (Skill){.level = 10}, NULL));
    }
    ck_assert(differs);
}

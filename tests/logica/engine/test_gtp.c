/* The GTP commands, and the time that each move gets under each kind of clock. */
#include "support/support.h"

#include "logica/engine/gtp.h"

#include <stdio.h>

TEST(gtp_answers_as_controllers_expect) {
    write_file("commands", "7 protocol_version\r\n\n# remark\nset_game Othello\nboardsize 10\nplay "
                           "white d3\nplay black pass\nplay b\nfrob\n"
                           "play B F5\nundo\nundo\nknown_command undo\nfinal_score\n"
                           "play b e6\nplay w f4\nplay b e3\nplay w f6\nplay b g5\nplay w d6\nplay "
                           "b e7\nplay w f5\nplay b c5\n"
                           "genmove white\nplay black pass\n9 final_score\nquit\nname\n");
    ck_assert_str_eq(run("logica-chinesa --gtp <commands | tr -s '\\n' '|'").out,
                     "=7 2|= |? unacceptable size|? illegal move|? illegal move|? syntax error|? "
                     "unknown command|= |= |? cannot undo|= true|? cannot score|"
                     "= |= |= |= |= |= |= |= |= |= pass|= |=9 B+64|= |");
}

TEST_LOOP(gtp_plays_a_whole_legal_game, RULE_COUNT) {
    const Run result = run("yes 'genmove black\ngenmove white' | head -150 | logica-chinesa -%d "
                           "--gtp --level=5 -s1 | tr -d '= \\n' | logica-chinesa -%d --replay -",
                           _i, _i);
    ASSERT_HAS(result.out, " finished ");
    ck_assert_str_eq(result.err, "");
}

static const char *send_command(Gtp *gtp, const char *line) {
    Text reply = {0};
    gtp_command(gtp, strdup(line), &reply);
    return text_string(&reply);
}

#define WIPE_OUT "e6f4e3f6g5d6e7f5c5"
#define BLACK_MUST_PASS "d3c3b3b2f5a3a1c1"

/* Starts a session in which the sides have played `moves` in turn. */
static Gtp *gtp_after(const char *moves) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 1}, 1);
    for (size_t i = 0; i < strlen(moves) / 2; i++) {
        char command[16];
        snprintf(command, sizeof command, "play %c %.2s", "bw"[i % 2], moves + 2 * i);
        ck_assert_str_eq(send_command(&gtp, command), "= \n\n");
    }
    return &gtp;
}

TEST(gogui_gets_the_board_with_row_1_last_and_squares_in_capitals) {
    write_file("commands", "play B F5\ngogui-rules_game_id\ngogui-rules_board_size\n"
                           "gogui-rules_board\ngogui-rules_legal_moves\ngogui-rules_board_gfx\n"
                           "gogui-rules_side_to_move\ngogui-rules_captured_count\n"
                           "gogui-rules_final_result\n");
    ck_assert_str_eq(run("logica-chinesa --gtp <commands | tr -s '\\n' '|'").out,
                     "= |= Othello|= 8|= . . . . . . . .|. . . . . . . .|. . . . . . . .|"
                     ". . . X X X . .|. . . O X . . .|. . . . . . . .|. . . . . . . .|"
                     ". . . . . . . .|= F4 D6 F6|= CIRCLE F4 D6 F6|= white|= 0 0|"
                     "= The game is not over. Black has 4 discs, and White has 1.|");
}

TEST(gogui_is_offered_a_forced_pass_and_nothing_at_the_end) {
    Gtp *gtp = gtp_after(BLACK_MUST_PASS);
    ck_assert_str_eq(send_command(gtp, "gogui-rules_side_to_move"), "= black\n\n");
    ck_assert_str_eq(send_command(gtp, "gogui-rules_legal_moves"), "= pass\n\n");
    /* GoGui sends each of the engine's moves twice. */
    send_command(gtp, "play B PASS");
    send_command(gtp, "play B PASS");
    ck_assert_str_eq(send_command(gtp, "gogui-rules_side_to_move"), "= white\n\n");
    ck_assert_str_eq(send_command(gtp, "gogui-rules_legal_moves"), "= E3 F6\n\n");

    gtp = gtp_after(WIPE_OUT);
    ck_assert_str_eq(send_command(gtp, "gogui-rules_legal_moves"), "= \n\n");
    ck_assert_str_eq(
        send_command(gtp, "gogui-rules_final_result"),
        "= Black wins by 64, with the empty squares. Black has 13 discs, and White has 0.\n\n");
    gtp->history[gtp->count].board = (Board){.own = 3, .other = UINT64_C(1) << 63};
    ASSERT_HAS(send_command(gtp, "gogui-rules_final_result"), "White wins by 62,");
    gtp->history[gtp->count].board.own = 1;
    ASSERT_HAS(send_command(gtp, "gogui-rules_final_result"), "a draw");
}

TEST_LOOP(gogui_is_offered_only_the_standard_rule, RULE_COUNT) {
    static Gtp gtp;
    const bool is_standard = _i == RULE_STANDARD;
    gtp_start(&gtp, _i, (Skill){.level = 1}, 1);
    ck_assert_int_eq(count_of(send_command(&gtp, "list_commands"), "gogui"), is_standard ? 8 : 0);
    ASSERT_HAS(send_command(&gtp, "known_command gogui-rules_board"),
               is_standard ? "true" : "false");
    ASSERT_HAS(send_command(&gtp, "gogui-rules_game_id"),
               is_standard ? "= Othello" : "? GoGui cannot");
}

TEST(undo_takes_back_a_pass_after_the_end_and_not_the_move_before_it) {
    Gtp *gtp = gtp_after(WIPE_OUT);
    send_command(gtp, "genmove white");
    send_command(gtp, "reg_genmove black");
    send_command(gtp, "undo");
    ck_assert_str_eq(send_command(gtp, "final_score"), "= B+64\n\n");
    send_command(gtp, "undo");
    ck_assert_str_eq(send_command(gtp, "final_score"), "? cannot score\n\n");
}

TEST(each_game_of_a_match_starts_with_a_full_clock) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 1}, 1);
    send_command(&gtp, "time_settings 60 0 0");
    send_command(&gtp, "time_left black 2 0");
    ck_assert_int_eq(engine_clock_budget(&gtp.clocks[SIDE_BLACK], 19), 158);
    send_command(&gtp, "clear_board");
    ck_assert_int_eq(engine_clock_budget(&gtp.clocks[SIDE_BLACK], 29), 2722);
}

TEST(a_move_is_charged_and_a_suggestion_is_not) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 1}, 1);
    send_command(&gtp, "time_settings 0 60 5");
    send_command(&gtp, "reg_genmove black");
    ck_assert_int_eq(gtp.clocks[SIDE_BLACK].moves_left, 5);
    send_command(&gtp, "genmove black");
    ck_assert(gtp.clocks[SIDE_BLACK].moves_left == 4 && gtp.clocks[SIDE_WHITE].moves_left == 5);
}

TEST(the_clock_shortens_a_level_or_a_time_and_never_lengthens_them) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 10}, 1);
    ck_assert_int_eq(gtp_skill(&gtp, SIDE_BLACK).max_time, 0);
    send_command(&gtp, "time_settings 31 0 0");
    const Skill skill = gtp_skill(&gtp, SIDE_BLACK);
    ck_assert(skill.level == 10 && skill.time == 0 && skill.max_time == 1343);
    gtp.skill = (Skill){.time = 5000};
    ck_assert_int_eq(gtp_skill(&gtp, SIDE_BLACK).time, 1343);
    gtp.skill = (Skill){.time = 500};
    ck_assert_int_eq(gtp_skill(&gtp, SIDE_BLACK).time, 500);
}

TEST(byo_yomi_counts_while_main_time_remains) {
    EngineClock clock = engine_clock_start(gtp_time_settings(SECOND, 10 * SECOND, 1));
    ck_assert_int_gt(engine_clock_budget(&clock, 30), 5 * SECOND);
    engine_clock_charge(&clock, 4 * SECOND);
    ck_assert(clock.left == 10 * SECOND && clock.moves_left == 1);
    engine_clock_set(&clock, 0, 0);
    ck_assert(clock.left == 10 * SECOND && clock.moves_left == 1);

    clock = engine_clock_start(gtp_time_settings(SECOND, 10 * SECOND, 3));
    engine_clock_charge(&clock, 4 * SECOND);
    ck_assert(clock.left == 7 * SECOND && clock.moves_left == 2);
}

static Millis time_after(const char *settings, const char *time_left) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){0}, 1);
    ck_assert_str_eq(send_command(&gtp, settings), "= \n\n");
    send_command(&gtp, time_left);
    return gtp_skill(&gtp, SIDE_BLACK).time;
}

TEST(a_time_for_each_move_is_used_whole_in_either_dialect) {
    ck_assert_int_eq(time_after("time_settings 0 3 0", ""), 2900);
    ck_assert_int_eq(time_after("time_settings 0 3 0", "time_left black 0 0"), 2900);
    ck_assert_int_eq(time_after("time_settings 0 3 0", "time_left black 3 0"), 2900);
    ck_assert_int_eq(time_after("time_settings 0 3 0", "time_left black 2 0"), 1900);
    ck_assert_int_eq(time_after("time_settings 0 3 1", "time_left black 3 1"), 2900);
}

TEST(an_increment_is_spent_but_not_before_it_is_earned) {
    ck_assert_int_eq(time_after("time_settings 60 2 0", ""),
                     time_after("time_settings 60 0 0", "") + 2 * SECOND);
    ck_assert_int_eq(time_after("time_settings 60 2 0", "time_left black 1 0"), 900);
    EngineClock clock = engine_clock_start(gtp_time_settings(60 * SECOND, 2 * SECOND, 0));
    engine_clock_charge(&clock, 500);
    ck_assert_int_eq(clock.left, 61500);
}

TEST(no_time_at_all_is_no_limit_until_time_left_gives_one) {
    ck_assert_int_eq(time_after("time_settings 0 0 0", ""), 0);
    ck_assert_int_eq(time_after("time_settings 0 0 0", "time_left black 5 1"), 4900);
    ck_assert_int_eq(time_after("time_settings 60 0 0", "time_left black 0 0"), 1);
}

TEST(time_saved_in_a_period_is_spent_only_if_it_is_known_when_that_began) {
    EngineClock clock = engine_clock_start(gtp_time_settings(SECOND, 10 * SECOND, 2));
    engine_clock_charge(&clock, SECOND);
    ck_assert_int_eq(engine_clock_budget(&clock, 20), 4950);
    engine_clock_set(&clock, 10 * SECOND, 1);
    ck_assert_int_eq(engine_clock_budget(&clock, 20), 9900);
}

TEST(a_pass_is_one_of_a_periods_moves) {
    static Gtp gtp;
    gtp_start(&gtp, RULE_STANDARD, (Skill){.level = 1}, 1);
    gtp.history[0].board = (Board){.own = 2, .other = 1};
    send_command(&gtp, "time_settings 0 60 5");
    ck_assert_str_eq(send_command(&gtp, "genmove black"), "= pass\n\n");
    ck_assert_int_eq(gtp.clocks[SIDE_BLACK].moves_left, 4);
}

/* Each move takes its whole budget, and the controller's clock also counts a little latency. */
TEST(a_whole_game_uses_most_of_its_time_and_never_runs_out) {
    enum { MOVES = 30, SOLVED = 9, LATENCY = 2 };
    static const struct {
        int32_t main_time, period, period_moves;
        int32_t seconds_before_the_endgame;
    } cases[] = {{1, 0, 0, 1},   {60, 0, 0, 60}, {0, 1, 1, 21}, {0, 3, 0, 63},  {60, 2, 0, 100},
                 {1, 5, 0, 101}, {2, 1, 25, 2},  {0, 9, 3, 63}, {30, 5, 2, 60}, {0, 60, 99, 60}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const TimeSettings settings = gtp_time_settings(
            cases[i].main_time * SECOND, cases[i].period * SECOND, cases[i].period_moves);
        EngineClock ours = engine_clock_start(settings);
        EngineClock controllers = ours;
        Millis spent = 0;
        for (int moves = MOVES; moves > 0; moves--) {
            const Millis budget = engine_clock_budget(&ours, moves);
            const Millis overtime = controllers.moves_left == 0 ? settings.period : 0;
            ck_assert_msg(budget > 0 && budget + LATENCY < controllers.left + overtime, "case %zu",
                          i);
            engine_clock_charge(&ours, budget);
            engine_clock_charge(&controllers, budget + LATENCY);
            spent += moves > SOLVED ? budget : 0;
        }
        ck_assert_msg(spent > cases[i].seconds_before_the_endgame * SECOND * 4 / 5, "case %zu", i);
    }
}

/* NBoard's commands: passes, clocks, whose lead each value is, and what happens to bad input. */
#include "support/support.h"

#include "logica/engine/nboard.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"
#include "minimax.h"

#include <stdio.h>

#define START "BO[8 ---------------------------O*------*O--------------------------- *]"
#define GAME(tags, moves) "set game (;GM[Othello]PC[NBoard]RE[?]" tags "TY[8]" START moves ";)\n"
#define BLACK_MUST_PASS "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]"
#define WIPE_OUT "B[E6]W[F4]B[E3]W[F6]B[G5]W[D6]B[E7]W[F5]B[C5]"

static Nboard nboard;
static Text heard;
static bool has_ping;

static void hear(const char *lines, void *context) {
    text_add(context, lines);
}

static bool is_interrupted(void *context) {
    (void)context;
    return has_ping;
}

/* Runs the commands in a new session, and returns all that the engine says. */
static const char *session(const char *commands) {
    player_free(&nboard.player);
    nboard_start(&nboard, (NboardLink){hear, is_interrupted, &heard}, 1);
    nboard.depth = 4;
    text_truncate(&heard, 0);
    for (char *rest = strdup(commands), *line; (line = next_field(&rest, '\n')) != NULL;) {
        ck_assert(nboard_command(&nboard, line, NULL));
    }
    return text_string(&heard);
}

/* The number that follows `start` in what the engine said. */
static double number_after(const char *start) {
    ASSERT_HAS(heard.data, start);
    return strtod(strstr(heard.data, start) + strlen(start), NULL);
}

TEST(settings_and_unknown_lines_are_taken_in_silence) {
    ck_assert_str_eq(session("nboard 2\n" GAME(
                         "", "B[F5]") " set \tdepth  6\nset contempt 100\n"
                                      "move d6/-1.00/2.5\n\nclear\ngone\nset games\nping 7\nlearn"),
                     "set myname Tabuleiro\npong 7\nlearned\n");
    ck_assert(nboard.depth == 6 && nboard.game.count == 2);
}

TEST(a_depth_past_the_end_of_the_game_is_lowered) {
    session("set depth 2000000000");
    ck_assert_int_eq(nboard.depth, SQUARE_COUNT);
}

TEST(go_does_not_play_its_move) {
    ASSERT_HAS(session("go"), "\n=== ");
    ck_assert_int_eq(nboard.game.count, 0);
}

TEST(a_forced_pass_waits_for_the_board) {
    ASSERT_HAS(session(GAME("", BLACK_MUST_PASS) "go"), "=== PA/");
    ASSERT_HAS(session(GAME("", BLACK_MUST_PASS) "hint 4"), "search PA");
    ck_assert_int_eq(count_of(heard.data, "search PA"), count_of(heard.data, "search "));
    static const char *const after_the_pass[] = {GAME("", BLACK_MUST_PASS "B[PA//0.1]") "hint 64",
                                                 GAME("", BLACK_MUST_PASS) "move PA\nhint 64"};
    for (size_t i = 0; i < COUNT_OF(after_the_pass); i++) {
        ASSERT_HAS(session(after_the_pass[i]), "search E3");
        ASSERT_HAS(heard.data, "search F6");
        ck_assert_int_eq(nboard.game.count, 9);
    }
    ck_assert_str_eq(session(GAME("", BLACK_MUST_PASS) "move E3"), "");
    ck_assert_int_eq(nboard.game.count, 10);
}

TEST(a_set_up_position_may_start_with_a_pass) {
#define CORNER                                                                                     \
    "set game (;GM[Othello]TY[8]BO[8 *O------ -------- -------- -------- -------- -------- "       \
    "-------- -------- O]"
    ASSERT_HAS(session(CORNER ";)\ngo"), "=== PA/-64.00/");
    ASSERT_HAS(session(CORNER "W[PA];)\ngo"), "=== C1/64.00/");
}

TEST(a_finished_game_gets_a_pass_and_its_score) {
    ASSERT_HAS(session(GAME("", WIPE_OUT) "move PA\ngo"), "=== PA/-64.00/");
    ASSERT_HAS(session(GAME("", WIPE_OUT) "move A1"), "status a1 captures nothing");
}

TEST(hint_gives_as_many_moves_as_asked_at_the_set_depth) {
    ck_assert_int_eq(count_of(session("move F5\nset depth 3\nhint 2"), " 0 3\n"), 2);
    ck_assert_int_eq(count_of(session("move F5\nset depth 1\nhint 64"), " 0 1\n"), 3);
}

TEST_LOOP(exact_values_are_the_movers_in_hints_and_blacks_in_an_analysis, 6) {
    static LogicaGame game;
    Rng rng = {(uint64_t)_i};
    Text text = {0};
    random_game(&game, RULE_STANDARD, &rng, 7 + _i % 2);
    text_add(&text, "set game ");
    ck_assert(record_export(record_of_game(&game), EXPORT_GGF, &text, NULL, NULL));
    text_add(&text, "hint 64\nanalyze");
    session(text.data);
    const int32_t count = nboard.game.count;
    const Position end = nboard.game.positions[count];
    const int32_t value = minimax_discs(end.board, RULE_STANDARD);
    char row[32];
    snprintf(row, sizeof row, " %d.00 0 100%%\n", value);
    ASSERT_HAS(heard.data, row);
    snprintf(row, sizeof row, "analysis %d ", count);
    ck_assert(number_after(row) == (end.side == SIDE_BLACK ? value : -value));
    ck_assert_int_eq(count_of(heard.data, "analysis "), count + 1);
}

TEST(an_analysis_counts_passes_and_never_puts_a_move_above_its_position) {
    ck_assert_int_eq(
        count_of(session(GAME("", BLACK_MUST_PASS "B[PA]W[E3]") "analyze"), "analysis "), 11);
    ck_assert(number_after("analysis 8 ") == number_after("analysis 9 "));
    session("set depth 1\n" GAME("", WIPE_OUT) "analyze");
    ck_assert(number_after("analysis 9 ") == 64 && number_after("analysis 8 ") == 64);
}

TEST(the_clocks_come_from_the_game_and_are_charged_for_each_move) {
    const EngineClock *clocks = nboard.game.clocks;
    session(GAME("TI[15:00]", "B[F5//2.5]W[D6/1.00/60]") "move C3/0.50/7.5");
    ck_assert(clocks[SIDE_BLACK].left == 890 * SECOND && clocks[SIDE_WHITE].left == 14 * MINUTE);
    session(GAME("TB[1:00:00/5/2:00]TW[30//10]", "B[F5]W[D6//nan]"));
    ck_assert(clocks[SIDE_BLACK].left == HOUR + 5 * SECOND &&
              clocks[SIDE_WHITE].left == 30 * SECOND);
    session(GAME("TI[0]", ""));
    ck_assert(!clocks[SIDE_BLACK].limited);
    /* Only the clock can end this search. */
    ASSERT_HAS(session(GAME("TI[1]", "B[F5]") "set depth 60\ngo"), "=== ");
}

TEST(an_interrupted_analysis_gives_no_shallow_values) {
    has_ping = true;
    ck_assert_int_eq(count_of(session("set depth 60\nmove F5\nanalyze"), "analysis "), 0);
}

TEST(nothing_is_answered_between_a_refused_position_and_the_next_game) {
    static const struct {
        const char *commands, *cause;
    } cases[] = {{"move A1\n", "a1 captures nothing"},
                 {"move PA\n", "may not pass"},
                 {"move F55\n", "'F55' is not a move"},
                 {"move\n", "'' is not a move"},
                 {GAME("", "B[F5]W[A1]"), "a1 captures nothing"},
                 {"set game (;GM[Othello]TY[10];)\n", "only 8 by 8"},
                 {"set game (;GM[Othello]TY[8a]" START ";)\n", "anti-Reversi"},
                 {"set game (;GM[Othello]TY[8]" START "B[F5]W[D\n", "game 1"},
                 {"set game (;GM[Othello]TY[8]" START "B[F5]\n", "game 1"},
                 {GAME("", "B[F5xE5]"), "standard rules"},
                 {"set game\n", "no game"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text commands = {0};
        text_printf(&commands, "%smove F5\ngo\nhint 1\nanalyze\n", cases[i].commands);
        session(commands.data);
        ck_assert_msg(count_of(heard.data, cases[i].cause) == 5 && count_of(heard.data, "\n") == 5,
                      "%s: %s", cases[i].commands, heard.data);
        text_add(&commands, GAME("", "") "go");
        ASSERT_HAS(session(commands.data), "=== ");
    }
}

TEST(a_bad_number_is_refused_and_changes_nothing) {
    ck_assert_int_eq(count_of(session("set depth 0\nhint x\ngo"), "is not a whole number"), 2);
    ASSERT_HAS(heard.data, " 0 4\n");
}

/* The rules as a session applies them: refused moves, the end of a game, undo and the clocks. */
#include "logica/sessions.h"

TEST(a_refused_move_says_why_and_changes_nothing) {
    static const char *const cases[][2] = {{"d4", "taken"},
                                           {"a1", "captures nothing"},
                                           {"i9", "not a move"},
                                           {"--", "may not pass"},
                                           {"f5xe5", "directional"}};
    Session session = session_after("", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert(!session_play(&session, cases[i][0], &error));
        ASSERT_HAS(error.text, cases[i][1]);
        ck_assert(session.count == 0 && position_is_start(session_logica(&session)->now));
    }
}

TEST(a_directional_move_takes_one_line) {
    Session session = session_after("-1", "d3 c3 e6 e3 c4 f6 f5 c5 f7 d6 e2");
    Error error;
    const int before = position_count(session_logica(&session)->now, SIDE_BLACK);
    ck_assert(!session_play(&session, "g6", &error));
    ASSERT_HAS(error.text, "g6xf6");
    ck_assert(!session_play(&session, "g6xh6", NULL));
    ck_assert(session_play(&session, "G6XF6", NULL));
    ck_assert_str_eq(session.moves[11].text, "g6xf6");
    ck_assert_int_eq(position_count(session_logica(&session)->now, SIDE_BLACK), before - 2);
}

TEST(the_shortest_game_ends_with_no_white_disc) {
    Session session = session_after("", "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    Side winner;
    ck_assert(logica_winner(session_logica(&session), &winner) && winner == SIDE_BLACK);
    ck_assert_int_eq(position_count(session_logica(&session)->now, SIDE_BLACK), 13);
    ck_assert(!session_play(&session, "a1", NULL));
}

TEST(undo_and_redo_stop_at_the_persons_turn) {
    Session session = session_after("--black=machine", "f5 d6 c3 d3 c4");
    ck_assert(session_undo(&session) && session.cursor == 3);
    ck_assert(session_undo(&session) && session.cursor == 1);
    ck_assert(!session_undo(&session) && session.cursor == 1);
    ck_assert(session_redo(&session) && session.cursor == 3);
    ck_assert(session_play(&session, "g5", NULL) && session.count == 4 && !session_redo(&session));
    ck_assert_uint_eq(session.marks, MARK_UNDO);
}

TEST(only_the_movers_clock_runs_and_zero_loses) {
    Session session = session_after("--white=human --clock=1,2", "");
    Clocks clocks = {0};
    clocks_update(&clocks, &session, true, 0);
    session_play(&session, "f5", NULL);
    clocks_update(&clocks, &session, true, 10000);
    clocks_update(&clocks, &session, false, 30000);
    clocks_update(&clocks, &session, true, 900000);
    ck_assert_int_eq(clocks_left(&session, SIDE_BLACK), 50000);
    ck_assert_int_eq(clocks_left(&session, SIDE_WHITE), 100000);
    ck_assert(!clocks_update(&clocks, &session, true, 999999));
    ck_assert(clocks_update(&clocks, &session, true, 1000000));
    ck_assert(session_logica(&session)->ending == ENDING_TIME &&
              session_logica(&session)->loser == SIDE_WHITE);
}

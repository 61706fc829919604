/* The beginner's lessons. */
#include "support/support.h"

#include "logica/engine/engine.h"
#include "logica/rules/notation.h"
#include "logica/screens/quiz.h"

#define STATE ".local/state/tabuleiro"

enum { LESSONS = 10 };

TEST_LOOP(a_lessons_answer_is_the_engines_by_a_clear_margin, LESSONS) {
    const Record *record = lesson_record(&board_lessons[_i]);
    const LogicaGame *game = &record->game;
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    ck_assert(board_lessons[LESSONS].name == NULL && game->count % 2 == 1);
    for (int ply = 0; ply < game->count; ply++) {
        const Ply *answer = &game->plies[ply];
        const SearchQuery query = {
            .board = answer->before.board, .rule = game->rule, .depth = 14, .multi_pv = EVERY_MOVE};
        SearchResult best;
        engine_search(engine, &query, &best);
        ck_assert_int_eq(answer->before.side, ply % 2);
        /* The moves that follow the answer need only keep most of the lead. */
        const int32_t cost = best.score - result_find_move(&best, answer->move)->score;
        ck_assert_msg(cost < (ply == 0 ? 1 : 4 * SCORE_UNIT + abs(best.score) / 8), "%s",
                      board_lessons[_i].name);
        ck_assert_msg(ply > 0 || best.count == 1 ||
                          best.moves[0].score - best.moves[1].score >= 4 * SCORE_UNIT,
                      "%s: %d, %d", board_lessons[_i].name, best.moves[0].score,
                      best.moves[1].score);
    }
}

static LogicaGame after(const char *name, const char *moves) {
    const BoardLesson *lesson = board_lessons;
    while (strcmp(lesson->name, name) != 0) {
        lesson++;
    }
    LogicaGame game = lesson_record(lesson)->game;
    logica_rewind(&game, 0);
    logica_play_moves(&game, moves);
    return game;
}

static int captured(const char *name, const char *move) {
    const Ply ply = after(name, move).plies[0];
    return squares_count(board_flips(ply.before.board, ply.move));
}

static Squares replies(const char *name, const char *move) {
    return board_legal(after(name, move).now.board);
}

TEST(what_a_lesson_says_is_true_of_its_board) {
    ck_assert(captured("capture", "f4") == 2 && captured("lines", "e4") == 4);
    ck_assert(captured("lines", "e2") == 1 && captured("lines", "g4") == 1);
    ck_assert_int_eq(squares_count(replies("lines", "")), 3);
    ck_assert_int_eq(captured("corners", "d3"), 5);
    ck_assert_int_eq(squares_count(replies("ring", "")), 3);
    ck_assert((replies("ring", "b2") & CORNERS) && (replies("ring", "g7") & CORNERS));
    ck_assert(captured("mobility", "b3") == 1 && squares_count(replies("mobility", "b3")) == 2);
    ck_assert_int_eq(squares_count(replies("mobility", "")), 4);
    ck_assert(squares_count(replies("mobility", "f5")) == 6 &&
              squares_count(replies("mobility", "d2")) == 6 &&
              squares_count(replies("mobility", "f4")) == 6);
    ck_assert_int_eq(squares_count(replies("no-moves", "g8")), 1);
    ck_assert_int_eq(position_discs(after("stable", "f1").now, SIDE_BLACK) & 0xff, 0x3f);
    ck_assert(captured("one-line", "d1xd2") == 3 && (replies("one-line", "d1xd2") & CORNERS));
    ck_assert_int_eq(replies("one-line", "d1xc1") & CORNERS, 0);
    SearchResult answer;
    engine_search(engine_create(1, ENGINE_MEMORY_SMALL),
                  &(SearchQuery){.board = after("parity", "").now.board, .multi_pv = 2}, &answer);
    ck_assert(answer.exact && answer.moves[0].score > 0 && answer.moves[1].score < 0);
}

TEST(the_lessons_follow_one_another_and_are_ticked_off) {
    Text script = {0};
    for (int i = 0; i < LESSONS; i++) {
        text_printf(&script, "%s\\nnext\\n", i == 6 ? "g8 h8" : board_lessons[i].moves);
    }
    const char *out =
        run("printf 'the capture\\n%s\\nq\\nq\\n' | logica-chinesa --lessons", script.data).out;
    ck_assert_int_eq(count_of(out, "Well done!"), LESSONS);
    ck_assert_int_eq(count_of(out, ": done"), LESSONS);
    ck_assert_int_ne(access(STATE "/training", F_OK), 0);
    Terminal *terminal = start("logica-chinesa --lessons");
    TYPE(terminal, ":take corners\r:d3\r", "Where could it not?");
    TYPE(terminal, ":h8\r", "can never be captured");
    terminal_send(terminal, "qq");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(run("cat " STATE "/training").out, "lesson\t-\tcorners\t-\tnoted\n");
    EXPECT(start("logica-chinesa --lessons"), "done");
}

TEST(the_first_space_in_a_lesson_is_a_legal_move_but_not_the_answer) {
    Terminal *terminal = start("logica-chinesa --lessons");
    TYPE(terminal, ":several lines\r ", "That takes only one.");
}

TEST(one_enter_too_many_leaves_a_lessons_conclusion_in_view) {
    Terminal *terminal = start("logica-chinesa --lessons");
    TYPE(terminal, ":the capture\r\r\r", "Enter next");
    ASSERT_NOT_SHOWN(terminal, "2 of 10");
}

TEST(the_last_lesson_leads_to_a_first_game) {
    Terminal *terminal = start("logica-chinesa --lessons");
    TYPE(terminal, ":choose your line\r:d1xc1\r", "your first game");
    TYPE(terminal, "n", "You play Black");
    TYPE(terminal, " ", "White plays");
    await_save("--level=1");
}

TEST(a_newcomer_finds_the_lessons_with_the_game_and_a_hint_aims_too) {
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":Lógica Chinesa\r", "Lessons for a beginner");
    TYPE(terminal, ":lessons\r:choose your line\r", "10 of 10");
    TYPE(terminal, "h ", "Well done!");
}

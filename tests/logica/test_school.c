/* Lessons, drills and the trainer. */
#include "support/support.h"

#include "../../src/logica/school/notebook.h"
#include "logica/engine/practice.h"
#include "logica/history/training.h"
#include "logica/rules/notation.h"
#include "logica/school/course.h"

#define STATE ".local/state/tabuleiro"

#define DIRECTIONAL_CARDS ((CardFilter){{[RULE_DIRECTIONAL] = true}, SQUARE_COUNT})

enum { LESSONS = 10 };

TEST_LOOP(a_lessons_answer_is_the_engines_by_a_clear_margin, LESSONS) {
    const Record *record = lesson_record(&board_lessons[_i]);
    const Logica *game = &record->game;
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    ck_assert(board_lessons[LESSONS].name == NULL && game->count % 2 == 1);
    for (int ply = 0; ply < game->count; ply++) {
        const Ply *answer = &game->plies[ply];
        Answer best;
        engine_search(
            engine,
            &(Query){.board = answer->before.board, .rule = game->rule, .depth = 8, .best = 2},
            &best);
        ck_assert_int_eq(answer->before.side, ply % 2);
        ck_assert_msg(move_equal(best.moves[0].move, answer->move), "%s", board_lessons[_i].name);
        ck_assert_msg(ply > 0 || best.count == 1 ||
                          best.moves[0].score - best.moves[1].score >= 4 * SCORE_UNIT,
                      "%s: %d, %d", board_lessons[_i].name, best.moves[0].score,
                      best.moves[1].score);
    }
}

static Logica after(const char *name, const char *moves) {
    const BoardLesson *lesson = board_lessons;
    while (strcmp(lesson->name, name) != 0) {
        lesson++;
    }
    Logica game = lesson_record(lesson)->game;
    logica_rewind(&game, 0);
    logica_play_all(&game, moves);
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
    ck_assert_int_eq(position_armies(after("stable", "f1").now, SIDE_BLACK) & 0xff, 0x3f);
    ck_assert(captured("one-line", "d1xd2") == 3 && (replies("one-line", "d1xd2") & CORNERS));
    ck_assert_int_eq(replies("one-line", "d1xc1") & CORNERS, 0);
    Answer answer;
    engine_search(engine_create(1, ENGINE_MEMORY_SMALL),
                  &(Query){.board = after("parity", "").now.board, .best = 2}, &answer);
    ck_assert(answer.exact && answer.moves[0].score > 0 && answer.moves[1].score < 0);
}

TEST(the_lessons_follow_one_another_and_are_ticked_off) {
    Text script = {0};
    for (int i = 0; i < LESSONS; i++) {
        text_printf(&script, "%s\\nnext\\n", i == 6 ? "g8 h8" : board_lessons[i].moves);
    }
    const char *out =
        run("printf 'the capture\\n%s\\nq\\n' | logica-chinesa --lessons", script.data).out;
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

TEST(a_newcomer_finds_the_lessons_with_the_game_and_a_hint_aims_too) {
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":Lógica Chinesa\r", "Lessons for a beginner");
    TYPE(terminal, ":lessons\r:choose your line\r", "10 of 10");
    TYPE(terminal, "h ", "Well done!");
}

static const char *drill(const char *side, const char *words) {
    write_file("lines",
               "[Event \"Mine\"]\n1. f5 d6 (1... f6 {The diagonal.} 2. e6) 2. c3 (2. c5)\n");
    return run("printf '%%s\\n' drill %s %s | logica-chinesa --load lines", side, words).out;
}

TEST(a_drill_goes_through_every_line_in_any_orientation) {
    const char *out = drill("black", "f5 c3 next d3 hint");
    ASSERT_HAS(out, "line 2 of 3");
    ASSERT_HAS(out, "White plays c5");
    ASSERT_HAS(out, "The move is d6.");
    out = drill("black", "f5 c3 next f5 c5 next f5 e6 next");
    ASSERT_HAS(out, "The diagonal.");
    ASSERT_HAS(out, "That was the last line");
    ck_assert_int_eq(count_of(out, "line 1 of 3"), 2);
    ASSERT_HAS(drill("white", "f6"), "Black plays e6");
}

TEST(a_line_with_a_slip_comes_again) {
    const char *out = drill("black", "f5 c4 c3 next");
    ASSERT_HAS(out, "not in these lines");
    ASSERT_HAS(out, "It comes again");
    ck_assert_int_eq(count_of(out, "line 1 of 3"), 2);
}

static TrainingLine try_at(int32_t date, Squares own, Trained how) {
    return (TrainingLine){.date = date, .exercise = {.position = {{own, 0}}}, .how = how};
}

static void apply(Training *training, TrainingLine line) {
    training_apply(training, &line);
}

static bool is_due(const Training *training, int32_t date) {
    return training_next_due(training, EVERY_CARD, date) != NULL;
}

TEST(a_miss_comes_back_after_three_tries_then_a_day_then_a_week) {
    Training training = {0};
    apply(&training, try_at(20260101, 1, TRAINED_MISSED));
    ck_assert(is_due(&training, 20260102));
    for (Squares other = 2; other <= 4; other++) {
        ck_assert(!is_due(&training, 20260101));
        apply(&training, try_at(20260101, other, TRAINED_SOLVED));
    }
    ck_assert(is_due(&training, 20260101));
    ck_assert_ptr_null(training_next_due(&training, DIRECTIONAL_CARDS, 20260101));
    apply(&training, try_at(20260101, 1, TRAINED_SOLVED));
    ck_assert(!is_due(&training, 20260101) && is_due(&training, 20260102));
    apply(&training, try_at(20260102, 1, TRAINED_SOLVED));
    ck_assert(!is_due(&training, 20260108) && is_due(&training, 20260109));
    apply(&training, try_at(20260109, 1, TRAINED_MISSED));
    for (int day = 0; day < 3; day++) {
        ck_assert_int_eq(training.card_count, 1);
        apply(&training, try_at(20260110, 1, TRAINED_SOLVED));
    }
    ck_assert_int_eq(training.card_count, 0);
    ck_assert_int_eq(training.first_try_count, 4);
    ck_assert_int_eq(training_percent(&training, 0, 4), 75);
}

TEST(training_of_version_1_opens_and_a_damaged_line_is_named) {
    Store store = {.folder = {STATE}};
    Training training = {0};
    Error error;
    run("mkdir -p " STATE "; cp data/stored/1.training " STATE "/training");
    ck_assert(training_load(&store, &training, NULL));
    const Card *card = training_next_due(&training, DIRECTIONAL_CARDS, 20261206);
    ck_assert(training.first_try_count == 2 && card->exercise.answer_count == 2);
    ck_assert(training_has_done(&training, "corners") && !training_has_done(&training, "corner"));
    run("sed -i '2s/b2/h8/' " STATE "/training");
    training_free(&training);
    ck_assert(!training_load(&store, &training, &error));
    ASSERT_HAS(error.text, "training:2: a damaged line");
    ck_assert(training.first_try_count == 1 && training.card_count == 1);
}

TEST(a_line_of_training_cannot_have_more_answers_than_there_are_moves) {
    for (int answers = MAX_MOVES; answers <= MAX_MOVES + 1; answers++) {
        Text text = {0};
        TrainingLine line = {0};
        text_add(&text, "2026-12-01\tendgame\tstandard\t");
        position_format(POSITION_START, &text);
        for (int i = 0; i < answers; i++) {
            text_add(&text, i == 0 ? "\tf5" : " f5");
        }
        text_add(&text, "\tmissed");
        ck_assert(training_line_parse(text.data, &line) == (answers == MAX_MOVES));
    }
}

TEST(a_visit_adds_only_so_much_training) {
    App app = {
        .store = {.folder = {"visitor"}}, .limits = {.most_progress = 1}, .at_terminal = true};
    Notebook notebook = {.app = &app};
    notebook_note_done(&notebook, SUBJECT_LESSON, "capture");
    notebook_note_done(&notebook, SUBJECT_LESSON, "lines");
    ck_assert_int_eq(count_of(read_file("visitor/training"), "noted"), 1);
    ck_assert(app.progress_failing);
}

static Terminal *start_trainer(void) {
    Terminal *terminal = start("logica-chinesa --practice=6 -s3");
    EXPECT(terminal, "Black to move");
    return terminal;
}

static const char *training(void) {
    return run("cat " STATE "/training").out;
}

TEST(endgames_follow_one_another_for_each_colour_and_a_miss_returns) {
    Terminal *terminal = start_trainer();
    TYPE(terminal, ":g1\r", "There was a better move");
    TYPE(terminal, "n", "Solved so far: 0 of 1. White to move");
    TYPE(terminal, ":resign\r", "The next exercise");
    TYPE(terminal, ":new\r", "0 of 2. Black to move");
    TYPE(terminal, ":resign\r", "The next exercise");
    TYPE(terminal, "n", "seed 6");
    TYPE(terminal, "h", "Hint: ");
    TYPE(terminal, "n", "one that you missed");
    TYPE(terminal, ":a7\r", "That is the move!");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ck_assert(count_of(training(), "missed\n") == 4 && count_of(training(), "solved\n") == 0);
    ASSERT_HAS(run("logica-chinesa --practice=6 -s3 --white=human").out, "White to move");
}

/* Plays the best move of each turn, or the first that loses the win if `spoils`. The defence is
 * read from the screen. Returns whether it could spoil it. */
static bool play_out(Terminal *terminal, Logica *game, bool spoils) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    while (game->ending == ENDING_NONE) {
        Answer values;
        engine_search(engine, &(Query){.board = game->now.board, .best = EVERY_MOVE}, &values);
        const ScoredMove worst = values.moves[values.count - 1];
        const bool is_spoilt = spoils && game->count > 0 && worst.score <= 0;
        const Move move = is_spoilt ? worst.move : values.moves[0].move;
        const size_t from = terminal->output.length;
        ASSERT_LACKS(training(), "endgame");
        terminal_send(terminal, run("echo %s", move_text(game->now.board, move).text).out);
        logica_play(game, move);
        if (is_spoilt) {
            return true;
        }
        ck_assert(terminal_await_output(terminal, from, "Black plays"));
        while (game->ending == ENDING_NONE && game->now.side == SIDE_WHITE) {
            const size_t at =
                strstr(terminal->output.data + from, "Black plays") - terminal->output.data;
            ck_assert(terminal_await_output(terminal, at, "White plays"));
            terminal_settle(terminal, 50);
            for (const char *reply = terminal->output.data + at;
                 (reply = strstr(reply + 1, "White plays ")) != NULL;) {
                logica_play_all(game, strndup(reply + strlen("White plays "), 2));
            }
        }
    }
    return false;
}

TEST_LOOP(an_endgame_is_solved_by_winning_it_and_missed_as_the_win_goes, 2) {
    static Logica game;
    Ply puzzle;
    practice_deal(engine_create(1, ENGINE_MEMORY_PLAY), RULE_STANDARD, 6, 3, NULL, &puzzle);
    logica_begin(&game, puzzle.before, RULE_STANDARD, false);
    Terminal *terminal = terminal_start("logica-chinesa --plain --practice=6 -s3", 200, 24);
    ck_assert(play_out(terminal, &game, _i == 1) == (_i == 1));
    ck_assert(terminal_await_output(terminal, 0, _i == 1 ? "lets the win go" : "Black wins"));
    kill(terminal->pid, SIGKILL);
    ASSERT_HAS(training(), _i == 1 ? "\ta7\tmissed\n" : "\ta7\tsolved\n");
    ck_assert_int_eq(count_of(training(), "endgame"), 1);
}

TEST(a_finished_lesson_and_a_miss_are_on_the_disk_by_the_time_that_they_show) {
    Terminal *terminal = start("logica-chinesa --lessons");
    TYPE(terminal, ":take corners\r:h8\r", "Well done!");
    kill(terminal->pid, SIGKILL);
    terminal = start_trainer();
    TYPE(terminal, ":g1\r", "There was a better move");
    kill(terminal->pid, SIGKILL);
    terminal = start("logica-chinesa --load=data/ending.pgn");
    TYPE(terminal, "t", "find the best move");
    TYPE(terminal, ":h5\r", "There was a better move");
    kill(terminal->pid, SIGKILL);
    ASSERT_HAS(training(), "corners\t-\tnoted\n");
    ASSERT_HAS(training(), "\ta7\tmissed\n");
    ASSERT_HAS(training(), "\ta1\tmissed\n");
}

TEST(what_the_disk_refused_is_written_when_it_is_back_or_else_reported) {
    run("mkdir -p " STATE "/training");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:lessons\r:take corners\r:h8\r", "Not saving your progress");
    TYPE(terminal, "qq", "Your progress");
    TYPE(terminal, ":lessons\r", "done");
    run("rmdir " STATE "/training");
    ck_assert_int_eq(run("for i in $(seq 200); do grep -s corners " STATE "/training && exit; "
                         "sleep 0.1; done; false")
                         .status,
                     0);
    run("rm " STATE "/training; mkdir " STATE "/training");
    TYPE(terminal, ":the capture\r:f4\r", "Not saving your progress");
    terminal_send(terminal, "qqqq");
    terminal_wait(terminal);
    ASSERT_HAS(terminal->output.data, "progress could not be saved");
}

static void store_mistake(const char *moves, const char *answer) {
    static Logica game;
    Text position = {0};
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_all(&game, moves);
    position_format(game.now, &position);
    run("mkdir -p " STATE "; printf 'tabuleiro-training 1\\n2020-01-01\\tmistake\\tstandard\\t"
        "%s\\t%s\\tnoted\\n' >" STATE "/training",
        position.data, answer);
}

/* Release 1.0.0 stored f2 in both. At move 39 only f1 is best, and at move 40 h6 is as good. */
TEST_LOOP(a_stored_answer_is_not_trusted, 2) {
    store_mistake(_i == 0 ? GAME_TO_38 : GAME_TO_38 "f1", "f2");
    Terminal *terminal = start("logica-chinesa --mistakes");
    EXPECT(terminal, "find the best move");
    TYPE(terminal, _i == 0 ? ":f1\r" : ":h6\r", "That is the move!");
    ASSERT_HAS(strstr(training(), "noted"), _i == 0 ? "\tf1\tsolved\n" : "h6");
    if (_i == 0) {
        TYPE(terminal, "u:f2\r", "There was a better move");
        TYPE(terminal, "uh", "Hint: f1");
    }
}

TEST(practice_sets_nothing_larger_than_it_was_asked_for_and_any_exercise_can_be_skipped) {
    store_mistake("f5d6c3g5c6c5c4b6f6f7d7e8d8c8b5b4a3b3a4e3d3a5a6e6", "f4");
    Terminal *terminal = start("logica-chinesa --practice=6");
    EXPECT(terminal, "seed ");
    for (int skipped = 0; skipped < 3; skipped++) {
        TYPE(terminal, "n",
             run("printf 'seed %ld'",
                 strtol(strstr(terminal_screen(terminal), "seed ") + 5, NULL, 10) + 1)
                 .out);
    }
    terminal = start("logica-chinesa --mistakes");
    EXPECT(terminal, "played or studied earlier");
    TYPE(terminal, "n", "Nothing more is due");
    ck_assert_int_eq(count_of(training(), "\n"), 2);
}

/* The machine played Black, so only White's mistakes are the player's. */
TEST(the_trainer_finds_the_players_own_mistakes_once) {
    run("mkdir -p " STATE "/finished; printf 'tabuleiro-save 1\\ngame logica-chinesa\\noptions -0 "
        "--black=machine --white=human --level=5 -s1\\nposition %%s\\nmoves g8 c1 d1 h5 g4 h4 g3 "
        "a1 b2 "
        "g1 g2 h2 h1 h3\\nend\\n' \"$(logica-chinesa --replay data/ending.pgn --export transcript "
        "| "
        "cut -c1-66)\" >" STATE "/finished/a.save");
    for (int visit = 0; visit < 2; visit++) {
        Terminal *terminal =
            start(visit == 0 ? "logica-chinesa --practice=12 -s3" : "logica-chinesa --mistakes");
        TYPE(terminal, visit == 0 ? "n" : "", "played or studied earlier");
        TYPE(terminal, ":a1\r", "That is the move!");
        terminal_send(terminal, "q");
        ck_assert_int_eq(terminal_wait(terminal), 0);
    }
    ck_assert(count_of(training(), "\ta1\tnoted\n") == 2 && count_of(training(), "noted\n") == 3);
}

TEST(a_move_that_is_only_doubtful_is_not_counted) {
    store_mistake("d3c3c4e3f4d6c6c5d2f5b6b4f6", "e6");
    Terminal *terminal = start("logica-chinesa --mistakes");
    TYPE(terminal, ":e6\r", "not clearly enough");
    ASSERT_LACKS(training(), "missed");
}

/* The review blames d7 here, and a deeper search does not. */
#define BEFORE_D7 "--O--------OOO--X-OOOOOX-XOOOOOX-XOXXXOX-XOOXOXX--O-XX-X----X--- O"

TEST(a_mistake_that_a_deeper_search_clears_is_no_exercise) {
    run("mkdir -p " STATE "/finished");
    write_file(STATE "/finished/a.save", "tabuleiro-save 1\ngame logica-chinesa\n"
                                         "options -0 --black=machine --white=human --level=5 -s1\n"
                                         "position " BEFORE_D7 "\nmoves d7 h2 resign-white\nend\n");
    write_file("game", BEFORE_D7 " d7\n");
    Terminal *terminal = start("logica-chinesa --mistakes");
    EXPECT(terminal, "Nothing more is due");
    ck_assert_int_eq(count_of(training(), "\tgame\t"), 1);
    ASSERT_HAS(run("echo retry | logica-chinesa --load=game").out, "d7 was no clear mistake");
}

TEST(giving_up_the_search_for_mistakes_does_not_claim_that_there_are_none) {
    run("mkdir -p " STATE "/finished; printf 'tabuleiro-save 1\\ngame logica-chinesa\\noptions -0 "
        "--black=machine --white=human --level=5 -s1\\nmoves %%s resign-white\\nend\\n' "
        "\"$(echo " GAME_TO_38 "f1h6b1 | sed 's/../& /g')\" >" STATE "/finished/a.save");
    Terminal *terminal = start("logica-chinesa --mistakes");
    EXPECT(terminal, "Looking for mistakes");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
}

TEST(progress_is_told_in_line_mode_too) {
    run("mkdir -p " STATE "; cp data/screens/training " STATE);
    Terminal *terminal = terminal_start("tabuleiro --plain", 80, 24);
    terminal_send(terminal, "study\ryour progress\r");
    ck_assert(terminal_await_output(terminal, 0, "Endgames: 40"));
    ck_assert(terminal_await_output(terminal, 0, "The share solved"));
}

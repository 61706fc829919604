/* The trainer: its endgames, the player's own mistakes, and what it saves. */
#include "support/support.h"

#include "logica/engine/practice.h"
#include "logica/rules/notation.h"
#include "logica/screens/trainer.h"

#define STATE ".local/state/tabuleiro"

TEST(a_visit_adds_only_so_much_training) {
    App app = {
        .store = {.folder = {"visitor"}}, .limits = {.max_progress = 1}, .at_terminal = true};
    TrainingLog log = {.app = &app};
    training_log_add_done(&log, SUBJECT_LESSON, "capture");
    training_log_add_done(&log, SUBJECT_LESSON, "lines");
    ck_assert_int_eq(count_of(read_file("visitor/training"), "noted"), 1);
    ck_assert(app.progress_failing);
}

static Terminal *start_trainer(void) {
    Terminal *terminal = start("logica-chinesa --practice=6 -s6");
    EXPECT(terminal, "Black to move");
    return terminal;
}

/* Returns the endgame that start_trainer() is dealt, with its winning move. */
static Ply first_endgame(void) {
    Ply puzzle;
    atomic_int percent = 0;
    practice_deal(engine_create(1, ENGINE_MEMORY_PLAY), RULE_STANDARD, 6, 6, NULL, &percent,
                  &puzzle);
    return puzzle;
}

/* Returns the keys that play the winning move of that endgame, or another move. */
static const char *keys_of_move(bool wins) {
    const Ply puzzle = first_endgame();
    const Squares others = board_legal(puzzle.before.board) & ~square_bit(puzzle.move.square);
    Text keys = {0};
    text_printf(&keys, ":%s\r",
                square_text(wins ? puzzle.move.square : squares_first(others)).text);
    return keys.data;
}

/* Returns how the log's line about that endgame ends. */
static const char *logged_as(const char *outcome) {
    Text end = {0};
    text_printf(&end, "\t%s\t%s\n", square_text(first_endgame().move.square).text, outcome);
    return end.data;
}

static const char *training(void) {
    return run("cat " STATE "/training").out;
}

TEST(endgames_follow_one_another_for_each_colour_and_a_miss_returns) {
    Terminal *terminal = start_trainer();
    TYPE(terminal, keys_of_move(false), "There was a better move");
    TYPE(terminal, "n", "Solved so far: 0 of 1. White to move");
    TYPE(terminal, ":resign\r", "The next exercise");
    TYPE(terminal, ":new\r", "0 of 2. Black to move");
    TYPE(terminal, ":resign\r", "The next exercise");
    TYPE(terminal, "n", "seed 9");
    TYPE(terminal, "h", "Hint: ");
    TYPE(terminal, "n", "one that you missed");
    TYPE(terminal, keys_of_move(true), "That is the move!");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ck_assert(count_of(training(), "missed\n") == 4 && count_of(training(), "solved\n") == 0);
    ASSERT_HAS(run("logica-chinesa --practice=6 -s6 --white=human").out, "White to move");
}

/* Plays the best move of each turn, or the first that loses the win if `spoils`. The defence is
 * read from the screen. Returns whether it could spoil it. */
static bool play_out(Terminal *terminal, LogicaGame *game, bool spoils) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    while (game->ending == ENDING_NONE) {
        SearchResult values;
        engine_search(engine, &(SearchQuery){.board = game->now.board, .multi_pv = EVERY_MOVE},
                      &values);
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
                logica_play_moves(game, strndup(reply + strlen("White plays "), 2));
            }
        }
    }
    return false;
}

TEST_LOOP(an_endgame_is_solved_by_winning_it_and_missed_as_the_win_goes, 2) {
    static LogicaGame game;
    const Ply puzzle = first_endgame();
    logica_begin(&game, puzzle.before, RULE_STANDARD, false);
    Terminal *terminal = terminal_start("logica-chinesa --plain --practice=6 -s6", 200, 24);
    ck_assert(play_out(terminal, &game, _i == 1) == (_i == 1));
    ck_assert(terminal_await_output(terminal, 0, _i == 1 ? "lets the win go" : "Black wins"));
    kill(terminal->pid, SIGKILL);
    ASSERT_HAS(training(), logged_as(_i == 1 ? "missed" : "solved"));
    ck_assert_int_eq(count_of(training(), "endgame"), 1);
}

TEST(a_finished_lesson_and_a_miss_are_on_the_disk_by_the_time_that_they_show) {
    Terminal *terminal = start("logica-chinesa --lessons");
    TYPE(terminal, ":take corners\r:h8\r", "Well done!");
    kill(terminal->pid, SIGKILL);
    terminal = start_trainer();
    TYPE(terminal, keys_of_move(false), "There was a better move");
    kill(terminal->pid, SIGKILL);
    terminal = start("logica-chinesa --load=data/ending.pgn");
    TYPE(terminal, "t", "find the best move");
    TYPE(terminal, ":h5\r", "There was a better move");
    kill(terminal->pid, SIGKILL);
    ASSERT_HAS(training(), "corners\t-\tnoted\n");
    ASSERT_HAS(training(), logged_as("missed"));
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
    static LogicaGame game;
    Text position = {0};
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(&game, moves);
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

/* The review blames e7 here, and a deeper search does not. */
#define BEFORE_E7 "---OOO----OOOO----OOOOOX--OXXOX---XXXXXO--OXXXXO---X------------ O"

TEST(a_mistake_that_a_deeper_search_clears_is_no_exercise) {
    run("mkdir -p " STATE "/finished");
    write_file(STATE "/finished/a.save", "tabuleiro-save 1\ngame logica-chinesa\n"
                                         "options -0 --black=machine --white=human --level=5 -s1\n"
                                         "position " BEFORE_E7 "\nmoves e7 c7 resign-white\nend\n");
    write_file("game", BEFORE_E7 " e7\n");
    Terminal *terminal = start("logica-chinesa --mistakes");
    EXPECT(terminal, "Nothing more is due");
    ck_assert_int_eq(count_of(training(), "\tgame\t"), 1);
    ASSERT_HAS(run("echo retry | logica-chinesa --load=game").out, "e7 was no clear mistake");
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

TEST(the_search_for_mistakes_reports_a_game_that_it_cannot_read) {
    run("mkdir -p " STATE "/finished; sed '1s/ 1/ 99/' data/stored/1-finished.save >" STATE
        "/finished/a.save");
    Terminal *terminal = start("logica-chinesa --mistakes");
    EXPECT(terminal, "Nothing more is due");
    EXPECT(terminal, "One of your finished games cannot be read: written by a newer");
}

/* Drills, the repertoire's page, and what a game's result says about the repertoire. */
#include "table/tables.h"

#include "logica/rules/notation.h"

#define STATE ".local/state/tabuleiro"
#define FILE_NAME STATE "/repertoire"
#define LINES "[Event \"Mine\"]\n1. f5 d6 (1... f6 {Answer with e6.} 2. e6) 2. c3 (2. c5)\n"
#define GAME "logica-chinesa -0 --no-animation --black=human --white=machine --level=1 --clock=0 "

static void keep(const char *side, const char *opening) {
    run("mkdir -p " STATE "; test -e " FILE_NAME " || echo 'tabuleiro-repertoire 1' >" FILE_NAME
        "; printf '2026-12-01\\topening\\tstandard\\t%s\\t%s\\tadded\\n' >>" FILE_NAME,
        side, opening);
}

/* Returns a square of a line that starts with f5, as the drill's board has it. */
static MoveText turned(Terminal *terminal, const char *square) {
    static const Symmetry symmetries[] = {IDENTITY, FLIP_COLUMNS | FLIP_ROWS, TRANSPOSE,
                                          TRANSPOSE | FLIP_COLUMNS | FLIP_ROWS};
    ck_assert(terminal_await_idle(terminal));
    const char *moves = strstr(terminal_screen(terminal), "Moves");
    const char *first = strstr(moves, " 1 ");
    while (square_parse(first) == NO_SQUARE) {
        first++;
    }
    const Symmetry *symmetry = symmetries;
    while (square_transform(square_parse("f5"), *symmetry) != square_parse(first)) {
        symmetry++;
    }
    return square_text(square_transform(square_parse(square), *symmetry));
}

static void answer(Terminal *terminal, const char *square, const char *expected) {
    char keys[32];
    snprintf(keys, sizeof keys, ":%s\r", turned(terminal, square).text);
    TYPE(terminal, keys, expected);
}

static Terminal *open_openings(void) {
    Terminal *terminal = start("tabuleiro -s1");
    TYPE(terminal, ":study\r:openings\r", "Your repertoire");
    return terminal;
}

static const char *script(int seed, const char *words) {
    write_file("lines", LINES);
    return run("printf '%%s\\n' drill %s | logica-chinesa -s%d --load lines", words, seed).out;
}

TEST(the_orientation_and_the_first_line_depend_on_the_seed) {
    Text all = {0};
    for (int seed = 1; seed <= 16; seed++) {
        text_add(&all, script(seed, "black"));
    }
    ASSERT_HAS(all.data, "Black plays d3");
    ASSERT_HAS(all.data, "Black plays c4");
    ASSERT_HAS(all.data, "Black plays f5");
    ASSERT_HAS(all.data, "Black plays e6");
    ck_assert(count_of(all.data, "Answer with") > 0 && count_of(all.data, "Answer with") < 16);
    const char *first = script(5, "black");
    ck_assert_str_eq(first, script(5, "black"));
    ck_assert_int_ne(access(STATE, F_OK), 0);
}

TEST(a_comment_names_the_squares_of_the_turned_board) {
    int turned_boards = 0;
    for (int seed = 1; seed <= 16; seed++) {
        const char *out = script(seed, "black hint");
        const char *comment = strstr(out, "Answer with ");
        if (comment != NULL) {
            const int32_t named = square_parse(comment + strlen("Answer with "));
            const char *hint = strstr(out, "The move is ") + strlen("The move is ");
            const bool is_turned = named != square_parse("e6");
            ck_assert_int_eq(named, square_parse(hint));
            ck_assert(is_turned == (strstr(out, "is turned here") != NULL));
            turned_boards += is_turned ? 1 : 0;
        }
    }
    ck_assert_int_gt(turned_boards, 0);
}

TEST(a_drilled_opening_is_kept_and_comes_due_at_growing_intervals) {
    set_time("2026-12-01 12:00");
    Terminal *terminal = open_openings();
    TYPE(terminal, ":named\r:tiger\r:as black\r", "moves to go: 2");
    answer(terminal, "c3", "moves to go: 1");
    answer(terminal, "c4", "Next due: 2026-12-02.");
    TYPE(terminal, "n", "moves to go: 2");
    answer(terminal, "c3", "moves to go: 1");
    answer(terminal, "c4", "Next due: 2026-12-02.");
    TYPE(terminal, "qq", "next due 2026-12-02");
    TYPE(terminal, ":repertoire\r:what is due\r", "Nothing is due today");
    set_time("2026-12-02 12:00");
    terminal = open_openings();
    EXPECT(terminal, "2 of 2 due");
    TYPE(terminal, ":repertoire\r:what is due\r", "You play");
    answer(terminal, "c3", "moves to go: 1");
    answer(terminal, "c5", "not in these lines");
    answer(terminal, "c4", "What you missed");
    TYPE(terminal, "n", "You play");
    answer(terminal, "c3", "moves to go: 1");
    answer(terminal, "c4", "Next due: 2026-12-03.");
    TYPE(terminal, "n", "Black: Tiger");
    set_time("2026-12-08 12:00");
    EXPECT(open_openings(), "1 of 2 due");
}

TEST(another_move_of_the_repertoire_is_no_slip) {
    keep("black", "Rose");
    Terminal *terminal = open_openings();
    TYPE(terminal, ":named\r:tiger\r:as black\r", "moves to go: 2");
    answer(terminal, "c5", "in your repertoire too");
    answer(terminal, "c3", "moves to go: 1");
    ASSERT_LACKS(read_file(FILE_NAME), "forgotten");
}

TEST(a_line_goes_on_in_the_one_that_it_transposes_into) {
    keep("black", "Stephenson");
    write_file("lines", "f5 d6 c4 d3 c3\n");
    Terminal *terminal = start("logica-chinesa --load lines");
    TYPE(terminal, "l:black\r", "moves to go: 2");
    answer(terminal, "c4", "moves to go: 1");
    answer(terminal, "c3", "moves to go: 0");
    ASSERT_NOT_SHOWN(terminal, "whole line");
    answer(terminal, "f6", "That is the whole line.");
}

TEST(a_study_is_stored_when_it_is_drilled_and_its_changes_count) {
    write_file("lines", "[Event \"Mine\"]\n1. f5 d6 2. c3 d3 3. c4\n");
    TYPE(start("logica-chinesa --load lines"), "l:black\r", "moves to go: 2");
    Terminal *terminal = open_openings();
    TYPE(terminal, ":repertoire\r", "2 of 2 due");
    TYPE(terminal, ":mine\r:open\r", "Move 5 of");
    TYPE(terminal, "-q", "1 of 1 due");
    TYPE(terminal, ":mine\r:take\r", "Drill one of your studies");
    TYPE(terminal, ":repertoire\r", "Your repertoire is empty");
    ASSERT_HAS(run("cat " STATE "/studies/*.pgn").out, "Mine");
}

TEST(a_game_that_is_drilled_and_then_edited_stays_one_study) {
    write_file("lines", "f5 d6 c3 d3 c4\n");
    Terminal *terminal = start("logica-chinesa --load lines");
    TYPE(terminal, "l:black\r", "moves to go: 2");
    TYPE(terminal, "q-l:black\r", "moves to go: 1");
    EXPECT(open_openings(), "1 of 1 due");
    ck_assert_int_eq(count_of(read_file(FILE_NAME), "added"), 1);
}

TEST(two_logins_share_one_memory_and_count_a_day_once) {
    set_time("2026-12-01 12:00");
    keep("white", "Diagonal opening");
    Terminal *logins[] = {open_openings(), open_openings()};
    for (size_t i = 0; i < COUNT_OF(logins); i++) {
        TYPE(logins[i], ":repertoire\r:what is due\r", "moves to go: 1");
    }
    for (size_t i = 0; i < COUNT_OF(logins); i++) {
        answer(logins[i], "f6", "It was the last one!");
    }
    ck_assert_int_eq(count_of(read_file(FILE_NAME), "remembered"), 2);
    EXPECT(open_openings(), "next due 2026-12-02");
}

TEST(what_cannot_be_written_counts_and_is_written_later) {
    run("mkdir -p " FILE_NAME);
    Terminal *terminal = open_openings();
    TYPE(terminal, ":named\r:diagonal\r:as white\r", "Not saving your progress");
    answer(terminal, "f6", "moves to go: 0");
    TYPE(terminal, "qq", "next due");
    run("rmdir " FILE_NAME);
    await_true("grep -q added " FILE_NAME " && grep -q remembered " FILE_NAME);
}

TEST(a_damaged_line_is_reported_and_the_rest_counts) {
    keep("black", "Unicorn");
    keep("black", "Tiger");
    Terminal *terminal = open_openings();
    EXPECT(terminal, "Some of your repertoire could not be read");
    EXPECT(terminal, "2 of 2 due");
}

TEST(a_directional_study_is_drilled_in_its_own_rule) {
    keep("white", "Parallel opening");
    Terminal *terminal = start("tabuleiro -s1");
    TYPE(terminal, ":study\r:rule\r:the study board\r:f5 f6\r", "Move 2 of");
    TYPE(terminal, "l:white\r", "moves to go: 1");
    answer(terminal, "f4", "not in these lines");
    answer(terminal, "f6", "That is the whole line.");
    TYPE(terminal, "qq:openings\r:repertoire\r", "White, directional: ");
}

TEST(each_visitor_to_a_kiosk_has_a_repertoire_of_their_own) {
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":study\r:openings\r:named\r:tiger\r:as black\r", "moves to go: 2");
    TYPE(ana, "qq", "2 of 2 due");
    Terminal *bia = start_new_visitor("Bia");
    TYPE(bia, ":study\r:openings\r:repertoire\r", "Your repertoire is empty");
}

/* ---- After a game ---- */

static const struct {
    const char *moves;
    const char *said;
    int forgotten;
} games[] = {
    {"d3 c5 e6 f5", "You left your repertoire at move 3 with e6; it plays f6.", 1},
    {"f5 f4", "Your opponent left your repertoire first, at move 2 with f4; it expects d6.", 0},
    {"f5 d6 c4 d3 c3 f4", "You followed your repertoire to its end, at move 5.", 0},
    {"f5 d6", "The game never left your repertoire.", 0},
};

static void save_game(const char *moves) {
    run("mkdir -p " STATE "/games; printf 'tabuleiro-save 3\\ngame logica-chinesa\\noptions "
        "--black=human --white=machine --level=1 -s1\\nmoves %s\\nend\\n' >" STATE
        "/games/20261225-0123456789ab.save",
        moves);
}

TEST_LOOP(a_game_says_where_it_left_the_repertoire, COUNT_OF(games)) {
    keep("black", "Tiger");
    save_game(games[_i].moves);
    Terminal *terminal = terminal_start("logica-chinesa --plain --resume", 200, 60);
    EXPECT(terminal, "Black to move");
    TYPE(terminal, "resign\ryes\r", games[_i].said);
    ck_assert_int_eq(count_of(read_file(FILE_NAME), "forgotten"), games[_i].forgotten);
}

TEST(a_move_that_is_forgotten_in_a_game_comes_due) {
    set_time("2026-12-05 12:00");
    save_game("f5 d6 c5 f4");
    run("head -4 data/stored/1.repertoire >" FILE_NAME);
    EXPECT(open_openings(), "1 of 2 due");
    play_and_leave("logica-chinesa --resume", ":resign\ry", "You left your repertoire");
    EXPECT(open_openings(), "2 of 2 due");
}

static const struct {
    const char *side;
    const char *command;
    const char *keys;
} silent_games[] = {
    {"white", GAME "-s1", ":f5\r"},
    {"black", GAME "-s1 --xot", ""},
    {"black", TWO_PEOPLE "-0", ":f5 f6\r"},
    {"black", "logica-chinesa --study", ":f5 d6 c5 f4 play\r1\r"},
};

TEST_LOOP(other_games_say_nothing_about_it, COUNT_OF(silent_games)) {
    keep(silent_games[_i].side, "Tiger");
    Terminal *terminal = start(silent_games[_i].command);
    terminal_send(terminal, silent_games[_i].keys);
    ck_assert(terminal_await_idle(terminal));
    TYPE(terminal, ":resign\ry", "resign");
    EXPECT(terminal, "wins");
    ASSERT_NOT_SHOWN(terminal, "repertoire");
}

TEST(a_game_at_a_table_says_it_too) {
    keep("black", "Tiger");
    start_game("");
    Terminal *watcher = start("logica-chinesa --watch=club");
    EXPECT(watcher, "›d6");
    play(host, "c5");
    TYPE(guest, ":resign\ry", "You lose");
    EXPECT(watcher, "White resigns");
    ASSERT_NOT_SHOWN(watcher, "repertoire");
    EXPECT(host, "You left your repertoire at move 3");
    ASSERT_NOT_SHOWN(guest, "repertoire");
    ck_assert_int_eq(count_of(read_file(FILE_NAME), "forgotten"), 1);
}

static Terminal *drill_lines(const char *lines) {
    write_file("lines", lines);
    Terminal *terminal = start("logica-chinesa --load lines");
    TYPE(terminal, "l:black\r", "moves to go:");
    return terminal;
}

TEST(a_hint_is_a_slip_and_a_position_has_only_one) {
    Terminal *terminal = drill_lines("f5 d6 c3\n");
    TYPE(terminal, "h", "The move is");
    await_true("grep -q forgotten " FILE_NAME);
    answer(terminal, "c5", "not in these lines");
    answer(terminal, "c3", "What you missed");
    ck_assert_int_eq(count_of(read_file(FILE_NAME), "forgotten"), 1);
    ASSERT_LACKS(read_file(FILE_NAME), "remembered");
}

TEST(lines_with_nothing_to_learn_or_no_stored_study_do_not_join) {
    drill_lines("f5\n");
    run("rm -r " STATE "/studies; touch " STATE "/studies");
    drill_lines("f5 d6 c3\n");
    ck_assert_int_ne(run("grep -s added " FILE_NAME).status, 0);
}

TEST(a_deleted_study_does_not_come_back_with_its_game) {
    Terminal *terminal = drill_lines("f5 d6 c3\n");
    TYPE(terminal, "q:delete\r:yes\r", "");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(read_file(FILE_NAME), "removed");
}

TEST(a_copy_from_a_second_login_joins_too) {
    Terminal *first = drill_lines("f5 d6 c3\n");
    TYPE(start("logica-chinesa --load lines"), ":d3 c4\r", "Move 5 of 5");
    await_true("grep -q c4 " STATE "/studies/*.pgn");
    TYPE(first, "q:f4\r", "now a copy");
    ck_assert_int_eq(count_of(read_file(FILE_NAME), "added"), 2);
}

TEST(studies_that_cannot_be_reached_are_reported_and_not_taken_for_deleted) {
    drill_lines("f5 d6 c3\n");
    run("mv " STATE "/studies away; touch " STATE "/studies");
    EXPECT(open_openings(), "Some of your repertoire could not be read");
}

TEST(the_study_menu_says_what_is_due_but_not_to_a_script) {
    keep("black", "Tiger");
    TYPE(start("tabuleiro"), ":study\r", "2 of 2 due");
    ASSERT_LACKS(run("printf 'study\\nopenings\\n' | tabuleiro").out, " due");
}

/* Games in the forms that people paste: each is read correctly, or refused with the reason. */
#include "reading.h"

#define ROWS_AFTER_F5                                                                              \
    "--------\n--------\n--------\n---OX---\n---XXX--\n--------\n--------\n--------\n"

TEST(every_sample_form_gives_what_is_expected_however_it_was_saved) {
    static const char *const savings[] = {"cat",
                                          "sed 's/$/\\r/'",
                                          "iconv -f UTF-8 -t UTF-16",
                                          "sed 's/$/ \\n/'",
                                          "sed 's/$/,,/'",
                                          "sed '/\"/!s/.*/\"&\";;/'",
                                          "tr a-o A-O"};
    char *rest = read_file("data/forms.expected");
    int lines = 0;
    for (char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0'; lines++) {
        const char *file = next_field(&line, '\t');
        const char *flag = next_field(&line, '\t');
        const bool keeps_case = strstr(file, "json") != NULL || strstr(file, "fen") != NULL;
        for (size_t i = 0; i < COUNT_OF(savings) - keeps_case; i++) {
            const Run result =
                run("%s <data/forms/%s | logica-chinesa %s -", savings[i], file, flag);
            ck_assert_msg(result.status == 0 && strstr(result.out, line) != NULL, "%s %s: %s%s",
                          savings[i], file, result.out, result.err);
            ck_assert_int_eq(count_of(result.out, "\n"),
                             count_of(read_file("data/forms.expected"), file));
        }
    }
    ck_assert_int_eq(lines, 19);
}

TEST(every_further_form_gives_what_is_expected_however_it_was_saved) {
    static const char *const savings[] = {"cat", "sed 's/$/\\r/'", "tr '\\n' '\\r'",
                                          "(printf 'Club games\\n\\n'; cat)",
                                          "(cat; printf '\\n\\n')"};
    char *rest = read_file("data/more-forms.expected");
    int lines = 0;
    for (char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0'; lines++) {
        const char *file = next_field(&line, '\t');
        const char *flags = next_field(&line, '\t');
        for (size_t i = 0; i < COUNT_OF(savings); i++) {
            const Run result =
                run("export LC_ALL=C; %s <data/more-forms/%s | logica-chinesa %s %s -", savings[i],
                    file, flags, strstr(flags, "export") != NULL ? "--replay" : "");
            ck_assert_msg(result.status == 0 && result.err[0] == '\0' &&
                              strstr(result.out, line) != NULL,
                          "%s %s: %s%s", savings[i], file, result.out, result.err);
            if (strstr(flags, "export") == NULL) {
                ck_assert_int_eq(count_of(result.out, "\n"),
                                 count_of(read_file("data/more-forms.expected"), file));
            }
        }
    }
    ck_assert_int_eq(lines, 36);
}

TEST(text_that_holds_moves_is_read_or_reported_with_its_line) {
    static const Case cases[] = {
        {"f5d6c3\nRematch: f5f6e6f4\n", "f5d6c3 | f5f6e6f4"},
        {"f5d6\nBest: c3 d3\n", "f5d6 ~'Best: c3 d3' is taken as text, and not as moves (line 2)"},
        {"\n\nI like a1 h8 most\nf5d6", "f5d6 ~'I like a1 h8 most' *(line 3)"},
        {"f5d6c3d3,c4", "f5d6c3d3 ~'c4' *(line 1)"},
        {"f5d6c3d3\tB2\nB2,c4c3d3c5", "f5d6c3d3 | c4c3d3c5"},
        {"b7e2a1c4-11aa-4d20,Ana,f5d6c3d3\n", "f5d6c3d3"},
        {"f5d6fde6-11aa-4d20-9c3e-0f5b6a7d8e90,C3,Ana,c4c3\nf5d6e1b4f7a09c0dd2e11bb\n", "c4c3"},
        {"f5d6\n\n\nf5a1", "f5d6 | !game 2, move 2: *(line 4)"},
        {"F5D6C3ZZD3", "!*move 4: 'ZZD3'*"},
        {"f5d6c3Tiger", "f5d6c3"},
        {"f5 d6 c3 (c5)\n(c4 c3) (d3 c5)", "f5d6c3 | c4c3d3c5"},
        {"1. f5 d6 (1... f6 2. e6 (2. d3)) 2. c3", "f5d6c3"},
        {"F5\nD6\nC3 Black wins\n", "f5d6c3"},
        {"F5 D6\nC4 Cup\n", "f5d6 ~'C4 Cup' *(line 2)"},
        {"1. f5 d6\n2. c5\n3. b4 b5\n", "f5d6c5b4b5"},
        {"# c\n1 f5d6\n% f5d6c\n3 c4c3", "f5d6 | c4c3"},
        {"Message-ID: <a1b2c3d4@x.org>\n--000000000000c4e3f50630a1b2d7\nf5d6c3", "f5d6c3"},
        {"f5\td6\tc9", "!*move 3: 'c9'*"},
        {"f5;d6;Ana", "f5d6"},
        {"f5a1\nh8" LONG_GAME LONG_GAME LONG_GAME "\n", "!game 1* | !game 2*"},
        {"[Event \"a\"]\n1. f5 d6\n{\"best\"} 2. c3\n(; why\n) d3 *", "f5d6c3d3"},
        {"(;GM[Othello]TY[8a]B[f5];)", "!*anti-Reversi*"},
        {"R1\nf5d6\nR2\nc4c3\nR3 c4e3", "f5d6 | c4c3 | c4e3"},
        {"f5\nd6\nI9\n", "!*move 3: 'I9'*"},
        {"Black: Ana\nWhite: Rui\nBlack: f5\nWhite: d6\nBlack f4", "!*move 3: f4 *"},
        {"Black: f5 White: d6\nWhite: c3", "!*White plays c3 out of turn (line 2)"},
        {"f5 d6 -- --\n-- --", "f5d6"},
        {"f5 d6 --", "f5d6 ~a last pass is taken as padding*"},
        {"f5 d6 --\n\n\nc4c3", "f5d6 | c4c3 ~a last pass*(line 1)"},
        {"f5 d6 -- -- c3", "!*move 3: *--strict*"},
        {"f5a1\nf5b1\nc4c3", "!game 1, move 2*line 1) | !game 2, move 2*line 2) | c4c3"},
    };
    CHECK_CASES(cases)
}

TEST(warnings_past_the_limit_are_counted) {
    const Run result = run("(yes 'see a1 h8' | head -n 250; echo f5) | logica-chinesa --replay -");
    ck_assert_int_eq(result.status, 0);
    ck_assert_int_eq(count_of(result.err, "is taken as text"), RECORD_WARNING_LIMIT);
    ASSERT_HAS(result.err, "-: 150 more warnings");
}

TEST(moves_are_found_among_other_text) {
    static const Case cases[] = {
        {"• f5d6c3\n- c4c3\n* c4 e3\n→c4c5\n", "f5d6c3 | c4c3 | c4e3 | c4c5"},
        {"“f5 d6 c3”", "f5d6c3"},
        {"\x93"
         "f5\x96"
         "d6\xa0"
         "c3\x94",
         "f5d6c3 ~some bytes*"},
        {"f5\u200bd6\u2060c3 – d3", "f5d6c3d3"},
        {"棋譜Ｆ５Ｄ６Ｃ３です", "f5d6c3"},
        {"Ana\tRui\t2024-05-01\t33-31\tf5d6c3\ttable B2\nana2;rui7;c4c3d3;group "
         "A1\nC4,Eva,d3c5f6f5\n",
         "f5d6c3 | c4c3d3 | d3c5f6f5"},
        {"black,white,moves\n\"Ana\",\"Rui\",\"f5d6\"\n\"Eva\",\"Rui\",\"c4c3\"\n", "f5d6 | c4c3"},
        {"see https://example.org/g/9b3e7f0a?moves=f5d6c3&id=a3f5", "f5d6c3"},
        {"https://example.org/?q=kifu%3Df5d6c3d3c4", "f5d6c3d3c4"},
        {"[12:01] Ana: f5d6c3\n[12:02] Ana: d3c4f4\n", "f5d6c3d3c4f4"},
        {"Game (moves f5d6c3)\n(moves c4c3d3)\n", "f5d6c3 | c4c3d3"},
        {"{\"moves\": \"f5d6c3\"}\n{\"moves\": [\"c4\", \"c3\"]}\n", "f5d6c3 | c4c3"},
        {"Tiger=f5d6c3d3c4, Heath=f5f6e6f4g5", "f5d6c3d3c4 | f5f6e6f4g5"},
        {WIPEOUT " 13-0 and then c4c3d3", WIPEOUT " | c4c3d3"},
        {"\033[32m1. f5\033[0m\n\033[1;31m2. d6\033[m\n", "f5d6"},
        {"Ana: f5\nRui: d6\nAna: c3\nRui: d3\nAna: c4\n", "f5d6c3d3c4"},
        {"https://example.org/?m=f5%2Cd6%2Cc3\n#othello c4c3\n#c4c3", "f5d6c3 | c4c3"},
        {"No.,Black,White,Time\n1,f5,d6,10\n2,c3,d3,20\n", "f5d6c3d3"},
        {"#1 f5d6\n#2 c4c3\n# d3c3\n% e6f4\n", "f5d6 | c4c3"},
        {"Game 1: f5d6c\n3d3\n", "f5d6c3d3"},
    };
    CHECK_CASES(cases)
}

TEST(words_after_moves_are_remarks_and_titles_are_not_moves) {
    static const Case cases[] = {
        {"f5 Tiger", "f5"},
        {"f5 d6 c3 white resigned", "f5d6c3"},
        {"f5d6 Perpendicular\nc4 c3 Diagonal\n", "f5d6 | c4c3"},
        {"1. f5 as usual 2. d6 solid 3. c3", "f5d6c3"},
        {"1. f5\n2. d6 better was f6 e6 f4\n3. c3!? (d3 is safer)\n",
         "f5d6c3 ~'better was*(line 2)"},
        {"f5\nd6\nc3 takes the centre\nd3\n", "f5d6c3d3"},
        {"e6f4e3f6g5d6e7f5\nc5 wipes White out", WIPEOUT},
        {WIPEOUT " White should try d3 or c3 c4", WIPEOUT " ~'White should*"},
        {"C4 Cup\nA1 Open, table B2\nA4 paper\nh2h results\nR1 notes\nf5d6\n", "f5d6"},
        {"I opened with f5 and lost:\nf5d6c3\nI think d3 is best\n", "f5d6c3"},
        {"commit 3f5a9c0d2e1b4f7a\nf5d6\n-------------\n********\nc4c3\n", "f5d6 | c4c3"},
    };
    CHECK_CASES(cases)
}

TEST(what_could_be_a_move_is_never_dropped) {
    static const Case cases[] = {
        {"f5 d6 zz c3", "!*move 3: 'zz'*"},
        {"f5 d6 and then c3", "!*move 3: 'and'*"},
        {"f5d6 then c3d3", "!*move 3: 'then'*"},
        {"f5d6cc3", "!*'cc3'*"},
        {"f5 d6 cc3", "!*'cc3'*"},
        {"1. f5 d6 2. c3 good move d3 3. c4 f4", "!*move 4: 'good'*"},
        {"1. f5 Tiger line d6", "!*move 2: 'Tiger'*"},
        {"f5 ; line d6 2. c3", "!*move 2: 'line'*"},
        {"1. f5 d6\n2. c3 d3\nc4 was better", "!*may be a move or a remark*"},
        {"f5 d6 cl3", "!*'cl3'*"},
        {"f5 f6 e6 f4\ngf e7", "!*move 5: 'gf'*"},
        {"1. f5\n2. dd", "!*move 2: 'dd'*"},
        {"f5 d6 c", "!*'c'*"},
        {"1. f5 d6 2. zzz", "!*'zzz'*"},
        {"1. f5 d6 2. c3 xyz 3. d3", "!*'xyz'*"},
        {"f5d6c3\nd3 was better", "!*may be a move or a remark*"},
        {"f5d6\nthen c3 d3", "!*may be a move or a remark*"},
        {"f5\nd6\nh8 takes the corner", "!*move 3: h8*"},
        {WIPEOUT "\nRui sent a1b2c3\n", WIPEOUT " | !game 2, move 1: a1*"},
        {WIPEOUT " then a1b1c1d1e1f1g1h1", WIPEOUT " | !game 2, move 1: a1*"},
        {"f5d6\nc5c6f4d3e3\n", "f5d6 | !game 2: *mirrored*"},
        {"c5", "!game 1, move 1: c5*"},
        {"(;GM[2] f5d6c3)", "!*outside a property*"},
    };
    CHECK_CASES(cases)
}

TEST(fields_are_never_games) {
    static const Case cases[] = {
        {"f5d6c3\nBlack: c4d3\nNotes: c4c3d3 is the same\nOpening: f5d6\nc4c3\nWhite: f5\n",
         "f5d6c3 | c4c3"},
        {"Black: c4d3\nWhite: e6\nMoves: f5d6\n\nBlack: Eva\nMoves: c4c3\n", "f5d6 | c4c3"},
        {"Tiger: f5d6c3d3c4\nParallel: f5f4\n", "f5d6c3d3c4 | f5f4"},
        {"Round: 1 f5d6c3d3\nRound: 2 c4c3d3c5\n", "f5d6c3d3 | c4c3d3c5"},
        {"f5d6\nOther: " LONG_GAME "\n", "f5d6 | " LONG_GAME},
        {"f5d6\nRound: 2 " LONG_GAME "\n", "f5d6 | " LONG_GAME},
        {"f5d6\nNotes: " LONG_GAME "\n", "f5d6 ~*(line 2)"},
        {"f5d6\nGame 2: c4c3\n", "f5d6 | c4c3"},
    };
    CHECK_CASES(cases)
}

TEST(a_position_has_its_side_and_its_moves_or_says_what_it_lacks) {
    static const Case cases[] = {
        {AFTER_F5 " O;D6C3", AFTER_F5 " O d6c3"},
        {AFTER_F5 " O;D6", AFTER_F5 " O d6"},
        {AFTER_F5 "Od6c3", AFTER_F5 " O d6c3"},
        {AFTER_F5 " O; D6:+0; F6:-2;\nc4c3\n", AFTER_F5 " O | c4c3"},
        {AFTER_F5 " O; d6 % best", AFTER_F5 " O"},
        {AFTER_F5 " O;d6 +0", AFTER_F5 " O"},
        {"Problem 1: " AFTER_F5 " White to play\n- " AFTER_F5 ",X\n",
         AFTER_F5 " O | " AFTER_F5 " X"},
        {"White to move\n" AFTER_F5 "\nBlack to move\n" AFTER_F5 "\n",
         AFTER_F5 " O | " AFTER_F5 " X"},
        {AFTER_F5 "\nWhite to move\n" AFTER_F5 "\n\nx\n", AFTER_F5 " O | " AFTER_F5 " X"},
        {"OOO------------------------------------------------------------- O", "OOO-* O"},
        {"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1 d6", AFTER_F5 " O d6"},
        {AFTER_F5, "!*no side to move*"},
        {AFTER_F5 "\n" AFTER_F5 " White to move", "!game 1*no side to move* | " AFTER_F5 " O"},
        {AFTER_F5 "\nWhite to move: d6 c3", AFTER_F5 " O d6c3"},
        {AFTER_F5 "\nWhite to move. Try d6 c3", AFTER_F5 " O ~'White to move. Try*(line 2)"},
        {AFTER_F5 " b2", "!*no side to move*"},
        {"8/8/8/3ppp2/3Pp3/8/8/8", "!*no side to move*"},
        {"8/8/8/3ppp2/3Pp3/8/8 w", "!*not an 8 by 8*"},
        {AFTER_F5 "X O", "!*64 squares*has 65 (line 1)"},
        {&(AFTER_F5 " O")[1], "!*64 squares*has 63*"},
    };
    CHECK_CASES(cases)
}

TEST(a_board_is_read_however_it_is_drawn) {
    static const Case cases[] = {
        {ROWS_AFTER_F5 "White\nd6 c3\n", AFTER_F5 " O d6c3"},
        {"Turn: white\n" ROWS_AFTER_F5, AFTER_F5 " O"},
        {"+-+-+-+-+-+-+-+-+\n8|.|.|.|.|.|.|.|.|\n7| | | | | | | | |\n+-+-+-+-+-+-+-+-+\n6| | | | | "
         "| | | |\n"
         "5| | | |●|●|●| | |\n4| | | |○|●| | | |\n3| | | | | | | | |\n2| | | | | | | | |\n1| | | | "
         "| | | | |\n"
         "  a b c d e f g h\nWhite's turn\n",
         AFTER_F5 " O"},
        {",a,b,c,d,e,f,g,h\n1,,,,,,,,\n2,,,,,,,,\n3,,,3,,,,,\n4,,,,,,,,\n5,,,,,,1,,\n6,,,,2,,,,\n7,"
         ",,,,,,,\n8,,,,,,,,\n",
         "f5d6c3"},
        {"\t\t\t\t\t\t\t\n\t\t\t\t\t\t\t\n\t\t3\t\t\t\t\t\n\t\t\to\tx\t\t\t\n\t\t\tx\to\t1\t\t\n\t"
         "\t\t2\t\t\t\t\n\t\t\t\t\t\t\t\n\t\t\t\t\t\t\t\n",
         "f5d6c3"},
        {"--------\n--------\n- - 4 - - - - -\n---OX---\n- - - X O 1 - -\n- - - 2 - - - "
         "-\n--------\n--------\n",
         "!*has no move 3*"},
        {ROWS_AFTER_F5, "!*no side to move*"},
        {&(ROWS_AFTER_F5 "White")[strlen("--------\n")], "!*not have 8 rows*"},
        {"--------\n" ROWS_AFTER_F5 "White", "!*not have 8 rows*"},
        {&(ROWS_AFTER_F5 "White")[1], "!*row 1 *8 squares*"},
    };
    CHECK_CASES(cases)
    const char *expected =
        strrchr(trim(run("logica-chinesa --replay data/forms/numbered-grid.txt").out), ' ') + 1;
    ck_assert_str_eq(games_in(run("tr -d ox <data/forms/numbered-grid.txt").out), expected);
    ck_assert_str_eq(games_in(run("cut -c3-25 data/forms/numbered-grid.txt | tr -d ox").out),
                     expected);
    ck_assert_str_eq(
        games_in(
            run("sed 's/$/   0:00.000   1 |  |12|  |()|##|  |  |  | 1/' data/forms/diagram.txt")
                .out),
        games_in(read_file("data/forms/diagram.txt")));
    ASSERT_HAS(games_in(run("sed 's/[*]/■/g; s/O /□ /g' data/forms/diagram.txt").out),
               "diagram that cannot be read");
    ASSERT_HAS(games_in(run("cut -c1-19 data/forms/diagram.txt | sed 's/.*/&   &/'").out),
               "diagram that cannot be read");
    ASSERT_HAS(games_in(run("sed 's/ 38 / 7 /' data/forms/numbered-grid.txt").out),
               "move 7 more than once");
    const char *own = run("echo f5 | logica-chinesa --white=human | tail -n 10").out;
    ck_assert_str_eq(games_in(own), AFTER_F5 " O");
}

TEST(one_text_may_mix_the_formats) {
    static const Case cases[] = {
        {"f5d6\n[Event \"a\"]\n1. c4 c3 "
         "*\n\nd3c3\n(;GM[2];B[ef])\ne6f6\n{\"position\":{\"moves\":[{\"m\":\"f5\"}]}}\nc4e3",
         "f5d6 | c4c3 | d3c3 | e6 | e6f6 | f5 | c4e3"},
        {"[Event \"a\"]\n1. f5 d6 1-0\n\n1. c4 c3\n2. d3 *\n", "f5d6 | c4c3d3"},
        {"[Event \"a\"]\n1. f5 d6\n1. c4 c3\n", "f5d6 | c4c3"},
        {"[Event \"a\"]\n1. f5\n1... d6 *\n{c4 c3 d3 was the plan}\n", "f5d6"},
        {"[Event \"a\"]\n" WIPEOUT "\nf5d6\n", WIPEOUT " | f5d6"},
        {"(;GM[2];B[fe]\n(;GM[2];B[ef])", "!game 1*no closing bracket (line 2) | e6"},
        {"[Event \"a\"] [Round 1] 1. f5 [%clk 0:01:00] d6 *\n[Event \"b] 1. c4 *\n[Event "
         "\"c\"]\n[Round 2]\n[Site \"d\"]\n1. e6",
         "f5d6 | c4 | e6"},
        {"games = "
         "[{\"position\":{\"moves\":[]}},{\"position\":{\"moves\":[{\"m\"\t:\"f5\"},{\"m\":\"d6\"}]"
         "}}];",
         "-* X | f5d6"},
        {"a wink (;\nf5d6 (; nice\n", "f5d6"},
        {"[{\"position\":{\"moves\":[{\"m\":\"f5\"}]}},\n {\n\"position\": {\"moves\": [{\"m\" : "
         "\"d6\"}], \"startPos\": \"" AFTER_F5 " O\"}}]",
         "f5 | " AFTER_F5 " O d6"},
        {"{\"position\":{\"moves\":[{\"m\":\"f5\"},{\"m\":\"z9\"}]}}{\"moves\":[{\"m\":\"f5\"}",
         "!*move 2: 'z9'* | !game 2*ends in the middle*"},
        {"(;GM[2]AB[ed][fe:de]AW[dd]PL[W])", AFTER_F5 " O"},
    };
    CHECK_CASES(cases)
}

TEST_LOOP(what_is_no_text_costs_no_game_before_it, 2) {
    write_file("games", _i == 0 ? "f5d6" : "[Event \"a\"]\n1. f5 d6 *");
    Run result = run("printf '\\n\\0\\1x' | cat games - | logica-chinesa --replay -");
    ck_assert_str_eq(result.out, "1 3-3 unfinished f5d6\n");
    ASSERT_HAS(result.err, "game 2: binary");
    result = run("printf '\\n\\0\\0\\0' | cat games - | logica-chinesa --replay -");
    ck_assert_int_eq(result.status, 0);
    result = run("(cat games; echo; yes | tr -d '\\n') | logica-chinesa --replay -");
    ck_assert_str_eq(result.out, "1 3-3 unfinished f5d6\n");
    ASSERT_HAS(result.err, "game 2: a game or a line is longer than the limit of 4 MiB");
}

static void write_bytes(const char *path, const void *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    fwrite(bytes, 1, count, file);
    fclose(file);
}

TEST(wthor_has_its_padding_its_names_and_its_other_kinds) {
    uint8_t games[16 + 68] = {20, 26,       1, 1, 1, 0, 0, 0,  0, 0,  0xea, 7,
                              8,  [16] = 1, 0, 2, 0, 1, 0, 40, 0, 56, 64,   33};
    const char players[16 + 3 * 20] = "\x14\x1a\1\1\0\0\0\0\3\0\0\0\0\0\0\0"
                                      "???\0                "
                                      "Rui\0                "
                                      "Jo\xe3o";
    const char events[16 + 2 * 26] = "\x14\x1a\1\1\0\0\0\0\2\0\0\0\0\0\0\0"
                                     "???\0                      "
                                     "Open";
    memset(games + 16 + 11, 92, 57);
    run("mkdir base");
    write_bytes("base/games.wtb", games, sizeof games);
    write_bytes("base/WTHOR.JOU", players, sizeof players);
    write_bytes("base/games.trn", events, sizeof events);
    ck_assert_str_eq(
        run("logica-chinesa --replay base/games.wtb --export pgn").out,
        "[Event \"Open\"]\n[Site \"?\"]\n[Date \"2026.??.??\"]\n[Round \"?\"]\n"
        "[White \"Rui\"]\n[Black \"João\"]\n[Result \"40-24\"]\n\n1. f5 d6 2. c3 40-24\n\n");
    ASSERT_HAS(run("logica-chinesa --replay base/WTHOR.JOU").err, "list of players or tournaments");
    memcpy(games + 16 + 6, (uint8_t[]){0, 0, 65, 46, 35, 66, 57, 64, 75, 56, 53}, 11);
    write_bytes("unscored", games, sizeof games);
    ck_assert_str_eq(run("logica-chinesa --replay unscored 2>&1").out,
                     "1 13-0 finished " WIPEOUT "\n");
    games[8] = 14;
    write_bytes("puzzles", games, sizeof games);
    ASSERT_HAS(run("logica-chinesa --replay puzzles").err, "WTHOR file of puzzles");
}

static void paste(Terminal *terminal, const char *text, bool bracketed) {
    terminal_send(terminal, bracketed ? "\033[200~" : "");
    for (size_t at = 0; at < strlen(text); at += 512) {
        terminal_send(terminal, strndup(text + at, 512));
    }
    terminal_send(terminal, bracketed ? "\033[201~\r" : "");
}

TEST_LOOP(a_paste_reads_as_the_same_file_would, 3) {
    Terminal *terminal = terminal_start(_i == 2 ? "tabuleiro --plain" : "tabuleiro", 80, 24);
    EXPECT(terminal, "Study");
    TYPE(terminal, _i == 2 ? "study\r" : ":study\r", "Paste a game");
    TYPE(terminal, _i == 2 ? "paste\r" : ":paste\r", "Paste or type");
    Text text = {0};
    for (int i = 0; i < (_i == 0 ? 1000 : 2); i++) {
        text_add(&text, "% a remark\r");
    }
    text_add(&text, "Ana\tf5d6\rRui\tc4c3d3\r");
    paste(terminal, text.data, _i == 0);
    EXPECT(terminal, "f5 d6 Ana");
    EXPECT(terminal, "c4 c3 d3 Rui");
}

TEST(a_paste_past_the_limit_is_refused_whole) {
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:paste\r", "Paste or type");
    Text text = {0};
    text_printf(&text, "f5d6%*s", 1 << 20, "");
    paste(terminal, text.data, true);
    EXPECT(terminal, "larger than the limit");
}

/* The pipe stays open, so the file takes as long as the test wants. */
TEST(a_long_load_shows_its_progress_and_can_be_left) {
    write_file("load", "mkfifo games; (while cat data/records/plain.txt; do :; done >games 2>&1 &) "
                       "; exec logica-chinesa --load games");
    Terminal *terminal = terminal_start("sh load", 80, 24);
    EXPECT(terminal, "Reading the games");
    EXPECT(terminal, "0%");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
}

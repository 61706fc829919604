/* Exports: tags, comments, dates and results survive each format, or the export says what it left
 * out. */
#include "reading.h"

static const char annotated[] =
    "[Event \"Open\"]\n[Site \"Recife\"]\n[Date \"2025.03.09\"]\n[Round \"4\"]\n"
    "[White \"Rui\"]\n[Black \"Ana\"]\n[Result \"0-1\"]\n[Termination \"time forfeit\"]\n"
    "[Comment \"The final\"]\n[BlackElo \"1900\"]\n\n"
    "{Before}\n1. f5 {Usual}\nd6 2. c3 {Too slow}\n0-1\n\n";

TEST(tags_comments_and_the_result_pass_through_every_format) {
    ck_assert_str_eq(convert(annotated, "pgn"), annotated);
    const char *sgf = convert(annotated, "sgf");
    ASSERT_HAS(sgf, "\nPC[Recife]\nDT[2025-03-09]\nRO[4]\n");
    ASSERT_HAS(sgf, "\nBR[1900]\nRE[W+T]\n");
    ASSERT_HAS(sgf, "C[Before]\n;B[fe]C[Usual];W[df];B[cc]C[Too slow])");
    ck_assert_str_eq(convert(sgf, "pgn"), annotated);
    const char *ggf = convert(annotated, "ggf");
    ASSERT_HAS(ggf,
               "RB[1900]RE[-64.000:t]TY[8]BO[8 -------- -------- -------- ---O*--- ---*O--- "
               "-------- -------- -------- *]CO[Before]B[F5]CO[Usual]W[D6]B[C3]CO[Too slow];)\n");
    ck_assert_str_eq(convert(ggf, "sgf"), sgf);
    ASSERT_HAS(convert("[TimeControl \"300\"]\n[Variant \"xot\"]\n1. f5 ; why not\n", "pgn"),
               "[TimeControl \"300\"]\n[Variant \"xot\"]\n\n1. f5 {why not}\n*");
}

TEST(a_comment_stays_with_its_move_and_cannot_break_out) {
    ASSERT_HAS(convert("(;GM[2];C[first]B[fe](;W[df]C[one\\\ntwo\nthree])(;W[ff]C[other]))", "sgf"),
               ";B[fe]C[first]\n(;W[df]C[onetwo\nthree])\n(;W[ff]C[other]))");
    ASSERT_HAS(convert("(;GM[2];B[fe]C[a} d6 \\] \033[2J])", "pgn"), "1. f5 \n; a} d6 ]  [2J\n*");
    ASSERT_HAS(convert("(;GM[2];B[fe]C[{ {c2}])", "pgn"), "1. f5 \n; { {c2}\n*");
    ASSERT_HAS(convert("(;GM[2];B[fe]C[a\\]W[d6])", "ggf"), "B[F5]CO[a)W(d6];)");
    ASSERT_HAS(convert("1. f5\n2. d6 solid\nA quiet start.\n3. c3 (or c5)\n", "pgn"),
               "d6 {solid}\n{A quiet start.}\n2. c3 {or c5}");
}

TEST(ggf_writes_every_pass) {
    ck_assert_int_eq(count_of(convert(read_file("data/forms/link.txt"), "ggf"), "[PA]"), 3);
    ASSERT_HAS(run("logica-chinesa --replay data/directional-game.txt --export ggf").err,
               "GGF holds only");
}

TEST(results_are_spelt_as_each_format_has_them) {
    static const char *const cases[][4] = {
        {"f5 d6 c3 white resigned", "[Result \"1-0\"]\n[Termination \"resignation\"]", "RE[B+R]",
         "RE[+64.000:r]"},
        {"f5d6\nWhite wins on time\n\nc4\n", "[Result \"0-1\"]\n[Termination \"time forfeit\"]",
         "RE[W+T]", "RE[-64.000:t]"},
        {"(;GM[2]RE[W+Resign];B[fe])", "[Result \"0-1\"]\n[Termination \"resignation\"]", "RE[W+R]",
         "RE[-64.000:r]"},
        {"(;GM[Othello]RE[+12.000]B[f5];)", "[Result \"38-26\"]", "RE[B+12]", "RE[+12.000]"},
        {"[Result \"1/2-1/2\"]\n1. f5", "[Result \"1/2-1/2\"]", "RE[0]", "RE[+0.000]"},
        {"[Event \"a\"]\n1. f5 1-0", "[Result \"1-0\"]\n\n", "RE[B+]", "CO[Event: a]TY"},
        {"[Result \"1-0\"]\ne6f4e3f6g5d6e7f5c5", "[Result \"64-0\"]", "RE[B+64]", "RE[+64.000]"},
        {"[Termination \"Rui won on time\"]\n[Result \"0-1\"]\ne6f4e3f6g5d6e7f5c5",
         "[Result \"0-1\"]", "RE[W+T]", "RE[-64.000:t]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_HAS(convert(cases[i][0], "pgn"), cases[i][1]);
        ASSERT_HAS(convert(cases[i][0], "sgf"), cases[i][2]);
        ASSERT_HAS(convert(cases[i][0], "ggf"), cases[i][3]);
    }
}

TEST(a_game_that_was_resigned_here_says_so) {
    run("printf 'f5 resign export\\npgn\\nmine.pgn\\n' | logica-chinesa --white=human");
    ASSERT_HAS(read_file("mine.pgn"), "[Result \"1-0\"]\n[Termination \"resignation\"]");
}

TEST(dates_are_respelt_and_never_guessed) {
    static const char *const cases[][4] = {
        {"1980", "[Date \"1980.??.??\"]", "DT[1980]", "DT[1980]"},
        {"2025.03.?\?", "[Date \"2025.03.??\"]", "DT[2025-03]", "DT[2025.03]"},
        {"2025-3-9", "[Date \"2025.03.09\"]", "DT[2025-03-09]", "DT[2025.03.09]"},
        {"25/12/2025", "[Date \"2025.12.25\"]", "DT[2025-12-25]", "DT[2025.12.25]"},
        {"2003.12.15_13:24:03.MST", "[Time \"13:24:03\"]", "DT[2003-12-15]",
         "DT[2003.12.15_13:24:03.MST]"},
        {"1071519843", "[Date \"2003.12.15\"]", "DT[2003-12-15]", "DT[2003.12.15_20:24:03.UTC]"},
        {"45376", "[Date \"2024.03.25\"]", "DT[2024-03-25]", "DT[2024.03.25]"},
        {"45376.75", "[Time \"18:00:00\"]", "DT[2024-03-25]", "DT[2024.03.25_18:00:00]"},
        {"1071519843000", "[Date \"2003.12.15\"]", "DT[2003-12-15]", "DT[2003.12.15_20:24:03.UTC]"},
        {"31/02/2025", "[Date \"31/02/2025\"]", "DT[31/02/2025]", "DT[31/02/2025]"},
        {"453761", "[Date \"453761\"]", "DT[453761]", "DT[453761]"},
        {"01/02/2025", "[Date \"01/02/2025\"]", "DT[01/02/2025]", "DT[01/02/2025]"},
        {"????.??.?\?", "[Date \"????.??.??\"]", "SZ[8]\nAB", "GM[Othello]TY"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char game[64];
        snprintf(game, sizeof game, "[Date \"%s\"]\n1. f5", cases[i][0]);
        ASSERT_HAS(convert(game, "pgn"), cases[i][1]);
        ASSERT_HAS(convert(game, "sgf"), cases[i][2]);
        ASSERT_HAS(convert(game, "ggf"), cases[i][3]);
    }
}

TEST(fields_titles_and_links_go_with_their_own_game) {
    ASSERT_HAS(convert(read_file("data/forms/field-read-as-game.txt"), "pgn"),
               "[Date \"2024.??.??\"]\n[Round \"2\"]\n[White \"Rui\"]\n[Black \"c4d3\"]");
    ASSERT_HAS(convert(read_file("data/forms/quest-json.json"), "pgn"),
               "[White \"rui\"]\n[Black \"ana\"]");
    ASSERT_HAS(
        convert(
            "{\"players\":[{\"name\":\"Jo\\u00e3o \\ud83d\\ude00\"}],\"moves\":[{\"m\":\"f5\"}]}",
            "pgn"),
        "[Black \"João 😀\"]");
    ASSERT_HAS(convert(read_file("data/forms/link.txt"), "pgn"),
               "[Site \"https://example.org/viewer/\"]");
    const char *out =
        convert("Black: Ana\nf5d6\nWhite: Rui\n\nRound: 2\nBlack: Eva\nc4c3\nFinal\nc4e3\n", "sgf");
    ASSERT_HAS(out, "SZ[8]\nPB[Ana]\nPW[Rui]\nAB");
    ASSERT_HAS(out, "SZ[8]\nRO[2]\nPB[Eva]\nAB");
    ASSERT_HAS(out, "SZ[8]\nEV[Final]\nAB");
}

TEST(a_blank_line_separates_the_fields_of_two_games) {
    const char *out =
        convert("f5d6c3\nA short one\n\n> Black: Ana\n- **White:** Bia\nf5f6e6\n", "sgf");
    ASSERT_HAS(out, "SZ[8]\nAB[ed][de]\nAW[dd][ee]\nPL[B]\n;B[fe];W[df];B[cc]C[A short one])");
    ASSERT_HAS(out, "SZ[8]\nPB[Ana]\nPW[Bia]\nAB[ed][de]\nAW[dd][ee]\nPL[B]\n;B[fe];W[ff]");
    out = convert("f5d6c3\n\nBlack: Ana\n\nf5f6e6\n\nBlack: Eva", "sgf");
    ASSERT_HAS(out, "PB[Ana]\nAB[ed][de]\nAW[dd][ee]\nPL[B]\n;B[fe];W[df]");
    ASSERT_HAS(out, "PB[Eva]\nAB[ed][de]\nAW[dd][ee]\nPL[B]\n;B[fe];W[ff]");
}

TEST(a_result_that_the_moves_contradict_gets_a_warning) {
    static const Case cases[] = {
        {WIPEOUT " 0-64",
         WIPEOUT " ~game 1 gives its result as 0-64, but its moves end in 64-0 (line 1)"},
        {WIPEOUT " 40-24", WIPEOUT " ~*as 40-24*"},
        {"[Result \"13-0\"] " WIPEOUT "\n[Result \"1-0\"] " WIPEOUT, WIPEOUT " | " WIPEOUT}};
    CHECK_CASES(cases)
}

TEST(no_result_is_made_up) {
    static const char *const games[] = {"(;GM[2]RE[20-44 on time];B[f5])",
                                        "(;GM[2]RE[1/2];B[f5])",
                                        "(;GM[2]RE[33:31];B[f5])",
                                        "f5 d6 c3 (Win: 55%)",
                                        "f5 d6 c3 5-2",
                                        "[Termination \"normal, time control 5 min\"] f5"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const char *pgn = convert(games[i], "pgn");
        ASSERT_HAS(pgn, "[Result \"*\"]");
        ASSERT_LACKS(pgn, "forfeit");
    }
    ASSERT_HAS(convert(games[0], "pgn"), "[Comment \"Result: 20-44 on time\"]");
}

TEST(a_repeated_field_overwrites_no_other) {
    ASSERT_HAS(convert("Black: Ana\nSite: Porto\nPlace: Hall\nf5d6", "sgf"),
               "PC[Porto]\nPB[Ana]\nGC[Site: Hall]");
}

TEST(a_title_is_kept_without_what_a_spreadsheet_or_markdown_adds) {
    ASSERT_HAS(convert("Club night,,\n```text\nf5d6\n```\n", "pgn"), "[Event \"Club night\"]");
    ASSERT_HAS(convert("Moves\nf5d6\n", "pgn"), "[Event \"?\"]");
    ASSERT_HAS(convert("(;GM[2]GN[Final])", "pgn"), "[Event \"Final\"]");
    ASSERT_HAS(convert("end-1;" AFTER_F5 ";w", "pgn"), "[Event \"end-1\"]");
    ASSERT_HAS(convert("Problems\nFor beginners\nOne\nf5", "sgf"),
               "EV[One]\nGC[Problems\nFor beginners]");
}

TEST(a_spreadsheets_header_names_its_columns) {
    const char *out =
        convert("Date,Round,Black,White,Result,Moves\n2025-03-09,B2,\"Lima, Ana\",Rui,40-24,f5d6\n"
                "2025-03-09,2,Eva,Davi,,\n,3,Bia,Caio,0-1,c4 c3\n",
                "sgf");
    ASSERT_HAS(out, "SZ[8]\nDT[2025-03-09]\nRO[B2]\nPB[Lima, Ana]\nPW[Rui]\nRE[B+16]\n");
    ASSERT_HAS(out, "SZ[8]\nRO[3]\nPB[Bia]\nPW[Caio]\nRE[W+]\n");
    ASSERT_LACKS(out, "Eva");
}

TEST(a_game_gets_no_other_games_players_and_no_result_from_a_passing_remark) {
    ASSERT_HAS(
        convert("Black: Ana\nWhite: Rui\nMoves: lost\n\nBlack: Eva, White: Davi\nMoves: f5d6\n",
                "sgf"),
        "SZ[8]\nPB[Eva]\nPW[Davi]\nAB");
    ASSERT_HAS(convert("[Black “Ana”]\n[White “Rui”]\n1. f5", "sgf"),
               "SZ[8]\nPB[Ana]\nPW[Rui]\nAB");
    ASSERT_LACKS(convert("f5d6\nI thought Black lost on time", "sgf"), "RE[");
    ASSERT_LACKS(convert("f5 (Black resigned) d6", "sgf"), "RE[");
    ASSERT_LACKS(convert("f5 (Black resigns?)", "sgf"), "RE[");
    ASSERT_HAS(convert("e6f4e3f6g5d6e7f5c5 Black resigned", "sgf"), "RE[B+64]");
    ASSERT_HAS(convert("f5d6 as pretas abandonaram", "sgf"), "RE[W+R]");
}

TEST(a_long_comment_is_never_wrapped_before_what_pgn_would_take_for_its_own) {
    Text game = {0};
    text_add(&game, "(;GM[2];B[fe]C[");
    for (int i = 0; i < 40; i++) {
        text_add(&game, i < 20 ? "%all " : "[Event \"x\" ");
    }
    text_add(&game, "end];W[df])");
    const char *pgn = convert(game.data, "pgn");
    ck_assert_int_eq(count_of(convert(pgn, "sgf"), "%all"), 20);
    ck_assert_str_eq(convert(pgn, "transcript"), "f5d6\n");
}

static const char *left_out(const char *text, const char *format) {
    write_file("game", text);
    const Run result = run("logica-chinesa --replay game --export %s", format);
    ck_assert_int_eq(result.status, 0);
    return result.err;
}

TEST(every_mark_goes_out_again) {
    ASSERT_HAS(convert("f5 d6 ?? c3 ! d3", "pgn"), "1. f5 d6?? 2. c3! d3");
    ASSERT_HAS(convert("[Event \"a\"] 1. f5 $1 $14 d6! $5 (1... f6 $14) 2. c3 +- d3 ???", "pgn"),
               "1. f5! $14 d6! $5 (1... f6 $14)\n2. c3 {+-}\nd3 {???}");
    ASSERT_HAS(left_out("[Event \"a\"] 1. f5 $14", "sgf"), "game: Left out of the export: marks");
}

TEST(the_properties_of_sgf_go_out_again_even_by_way_of_pgn) {
    static const char game[] = "(;GM[2]AN[Eva]SO[A book]CP[Ana]TM[600]N[Start]"
                               ";B[fe]N[A }name\\] 50%]LB[aa:1][bb:2]TE[1];W[df]BL[9])";
    const char *sgf = convert(game, "sgf");
    ASSERT_HAS(sgf, "\nAN[Eva]SO[A book]CP[Ana]TM[600]\n");
    ASSERT_HAS(sgf, "N[Start]\n;B[fe]TE[1]N[A }name\\] 50%]LB[aa:1][bb:2];W[df]BL[9])");
    ck_assert_str_eq(left_out(game, "sgf"), "");
    const char *pgn = convert(game, "pgn");
    ASSERT_HAS(pgn, "[Annotator \"Eva\"]\n[Source \"A book\"]\n[Copyright \"Ana\"]\n");
    ck_assert_str_eq(convert(pgn, "sgf"), sgf);
    ASSERT_HAS(left_out(game, "ggf"),
               "marks such as !? and $14; the tags Annotator, Source, Copyright, TM, N, LB, BL.");
}

TEST(a_variation_that_sets_up_is_kept_and_never_played) {
    static const char game[] =
        "(;GM[2];B[fe](;W[df])(;W[ff];AB[aa]C[Suppose];B[ef](;W[fd])(;W[dc])))";
    ASSERT_HAS(left_out(game, "pgn"), "a variation sets up another position");
    ASSERT_HAS(convert(game, "pgn"), "(1... f6 {[%sgf ");
    const char *sgf = convert(game, "sgf");
    ASSERT_HAS(sgf, "(;W[ff](;)\n(;AB[aa]C[Suppose];B[ef](;W[fd])(;W[dc]))))");
    ck_assert_str_eq(convert(convert(game, "pgn"), "sgf"), sgf);
    ASSERT_HAS(left_out("[Event \"a\"] f5 {[%sgf ;AB%5Baa%5D)]}", "sgf"),
               "Left out of the export: variations");
    /* The first of these problems is the game's start, which the second must not build on. */
    ASSERT_HAS(convert("(;GM[2](;AB[aa]AW[ba];B[ca])(;AB[hh]AW[gh];B[fh]))", "sgf"),
               "(;B[ca])\n(;AE[aa:hh];AB[hh]AW[gh];B[fh]))");
}

TEST(ggf_has_only_what_nboard_takes) {
    static const char game[] =
        "[Event \"Open\"][Round \"2\"][BlackElo \"-\"][WhiteElo \"1900?\"]"
        "[Comment \"a wink ;) [sic]\"][TI \"soon\"] 1. f5! {Usual} d6 (1... f6) 1-0";
    ck_assert_str_eq(
        convert(game, "ggf"),
        "(;GM[Othello]CO[Event: Open]CO[Round: 2]CO[a wink ; ) (sic)]TY[8]BO[8 -------- -------- "
        "-------- ---O*--- ---*O--- -------- -------- -------- *]B[F5]CO[Usual]W[D6];)\n");
    ck_assert_str_eq(
        left_out(game, "ggf"),
        "tabuleiro: game: Left out of the export: variations; marks such as !? and $14; a stated "
        "result; square brackets in the text, which became round ones; the tags WhiteElo, TI.\n");
    const char *server = convert(read_file("data/records/server.ggf"), "ggf");
    ASSERT_HAS(server, "TI[15:00]");
    ASSERT_HAS(server, "B[F5//0.5]W[F6//0.5]");
    ck_assert_str_eq(convert(convert(server, "pgn"), "ggf"), server);
}

TEST(an_export_with_nothing_left_out_says_nothing) {
    ck_assert_str_eq(left_out(WIPEOUT " 64-0\nf5d6", "transcript"), "");
    ASSERT_HAS(left_out(annotated, "transcript"),
               "comments; a stated result; the tags Event, Site,");
    ASSERT_HAS(left_out("[Result \"0-1\"] " WIPEOUT, "pgn"), "a stated result");
    write_file("game.pgn", annotated);
    ASSERT_HAS(
        run("printf 'export\\ntranscript\\nout.txt\\n' | logica-chinesa --load game.pgn").out,
        "Written to out.txt. Left out of the export: comments");
}

TEST(long_names_and_comments_are_never_cut) {
    Text word = {0};
    Text game = {0};
    text_printf(&word, "%0*d", 100000, 7);
    text_printf(&game, "(;GM[2]PB[%s];B[fe]C[%s])", word.data, word.data);
    write_file("long", game.data);
    ck_assert_str_eq(
        run("logica-chinesa --replay long --export pgn | logica-chinesa --replay - --export sgf "
            "| grep -o '\\[00*7]' | wc -c")
            .out,
        "200006\n");
}

TEST(an_export_to_a_dash_is_shown_and_makes_no_file) {
    ASSERT_HAS(run("printf 'f5 export\\npgn\\n-\\n' | logica-chinesa --white=human").out, "1. f5");
    ck_assert_int_ne(access("-", F_OK), 0);
}

TEST(only_the_start_of_yes_replaces_a_file) {
    static const char *const answers[] = {"all", "lose", "in", "y"};
    write_file("old", "precious");
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        run("printf 'f5 export\ntranscript\nold\n%s\n' | logica-chinesa --white=human", answers[i]);
        ck_assert_str_eq(read_file("old"), answers[i][0] == 'y' ? "f5\n" : "precious");
    }
}

TEST(an_export_is_the_same_in_every_language) {
    static const char *const formats[] = {"transcript", "pgn", "sgf", "ggf"};
    static const char game[] = "[Date \"2025.03.09\"]\n[Black \"Ana\"]\n\n1. f5 d6 *\n";
    ASSERT_HAS(convert(game, "sgf"), "DT[2025-03-09]");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *english = convert(game, formats[i]);
        ck_assert_str_eq(
            run("logica-chinesa --lang=pt_BR --replay game --export %s", formats[i]).out, english);
    }
}

/* Tables and JSON are read by their structure, whatever else their cells look like. */
#include "reading.h"

TEST(only_the_column_of_moves_holds_the_game) {
    static const Case cases[] = {
        {"Table,Moves\nC4,f5d6\nA1,c4c3\n", "f5d6 | c4c3"},
        {"Moves;Table\nf5d6;C3\nf5;\n", "f5d6 | f5"},
        {"id\tMoves\nf5f6e6f4\tc4c3\n", "c4c3 ~'f5f6e6f4' is taken as text*"},
        {"Moves,Transcript\n2,f5d6\n", "f5d6"},
        {"Black,White,Züge\nAna,Rui,f5d6\n", "f5d6"},
        {"Black:Moves\nc4c3:f5d6\n", "f5d6"},
        {"sep=~\nBlack~Moves\nc4c3~f5d6\n", "f5d6"},
        {"Black,Moves\nAna,\"f5, d6,\nc3\"\n,,\nBlack,Moves\nEva,c4\nTotal,\n", "f5d6c3 | c4"},
        {"| **Black** | **Moves** |\n|:--|--:|\n| Ana | `f5d6` |\n", "f5d6"},
        {"Black,Moves\nAna,https://example.org/?m=f5d6\n", "f5d6"},
        {"Black,Moves\nAna,ｆ５ｄ６\n", "f5d6"},
        {"Name,Position,Side,Moves\nOne," AFTER_F5 ",O,d6\nTwo," AFTER_F5 " O,,\n",
         AFTER_F5 " O d6 | " AFTER_F5 " O"},
        {"Black,Opening,Moves\nAna,f5d6,\nEva,,c4c3\n", "c4c3 ~'f5d6' is taken as text*(line 2)"},
        {"Black,Moves,Rematch\nAna,f5d6," LONG_GAME "\n", "f5d6 ~'f5f6c4*(line 2)"},
        {"Black,Notes,Moves\nAna,\"one\ntwo\",f5d6\nEva,,f5a1\n",
         "f5d6 | !game 2, move 2: *(line 4)"},
        {"Black,Notes,Moves\nAna,\"stray,f5d6\nEva,\"fine\",c4c3\n", "f5d6 | c4c3"},
        /* These rows do not fit their header, and are read as plain text. */
        {"Black,Moves\nAna,f5,d6,c3\nLima, Eva,c4c3\n",
         "f5d6c3 | c4c3 ~a row does not fit*(line 2) ~a row does not fit*(line 3)"},
        {"Black,Moves,,\nAna,f5,d6,c3\n", "f5d6c3 ~a row does not fit*"},
        {"Black,White,1,2,3\nAna,Rui,f5,d6,c3\n", "f5d6c3"},
        {"Black,Moves\nAna,see photo\nBye,\n\"Eva\",#NAME?\nRui,f5",
         "f5 ~*'see photo' is not a game (line 2) ~*'#NAME?'*(line 4)"},
    };
    CHECK_CASES(cases)
}

TEST(the_other_cells_describe_the_game) {
    const char *out =
        convert("Spring games\nsep=;\ngame_id;tournamentName;Data;blackPlayerName;Nome (brancas);"
                "Black rating;blackScore;transcript;Notes\n"
                "17;Open;45759;\"Lima; \"\"Ana\"\"\";Rui;1900;40;f5d6;\"one\ntwo\"\n",
                "pgn");
    ck_assert_str_eq(
        out,
        "[Event \"Open\"]\n[Site \"?\"]\n[Date \"2025.04.12\"]\n[Round \"?\"]\n[White \"Rui\"]\n"
        "[Black \"Lima; \\\"Ana\\\"\"]\n[Result \"40-24\"]\n[Comment \"one two\"]\n"
        "[BlackElo \"1900\"]\n[GameId \"17\"]\n\n1. f5 d6 40-24\n\n");
    out = convert("Moves,Result,FEN,場所\nf5d6,soon,none,良\n", "pgn");
    ASSERT_HAS(out, "[Result \"*\"]\n[Comment \"Result: soon FEN: none 場所: 良\"]\n\n");
}

TEST(a_header_is_understood_as_people_word_it) {
    ASSERT_HAS(convert("日付,黒番,白番,棋譜\n2025/3/9,山田,佐藤,f5d6\n", "sgf"),
               "DT[2025-03-09]\nPB[山田]\nPW[佐藤]\n");
    ASSERT_HAS(
        convert(
            "Jogador de pretas,Rating,Jogador de brancas,Rating,Vencedor,Transcrição da partida\n"
            "Ana,1,Bia,2,Bia,f5d6\n",
            "sgf"),
        "PB[Ana]\nPW[Bia]\nBR[1]\nWR[2]\nRE[W+]\n");
    ASSERT_HAS(convert("| Black | Result | Moves |\n| Ana \\| SP | 40–24 | f5d6 |\n", "sgf"),
               "PB[Ana | SP]\nRE[B+16]\n");
}

TEST(json_has_its_games_at_any_depth_and_in_any_of_its_shapes) {
    static const Case cases[] = {
        {"[{\"moves\":\"f5d6\"},{\"moves\":\"c3d3\"},{\"moves\":\"c4\"}]",
         "f5d6 | !game 2, move 1*| c4"},
        {"{\"games\":{\"a\":{\"moves\":[\"f5\"]},\"b\":{\"moves\":[[\"c4\",\"c3\"],[\"d3\"]]}}}",
         "f5 | c4c3d3"},
        {"[\"f5d6\",\n\"c4c3\"]", "f5d6 | c4c3"},
        {"[[\"f5\",\"d6\"],[\"c4\",\"c3\"]]", "f5d6 | c4c3"},
        {"[{\"move\":\"f5\"},{\"eval\":-1,\"move\":\"d6\"}]", "f5d6"},
        {"{\"Tiger\":\"f5d6c3d3c4\",\"Heath\":[\"f5\",\"f6\"]}", "f5d6c3d3c4 | f5f6"},
        {"{\"id\":\"c4c3\",\"opening\":{\"moves\":\"f5\"},\"moves\":\"f5d6\",\"best\":{\"moves\":"
         "\"c3\"}}",
         "f5d6 ~'c4c3' is taken as text*"},
        {"{\"moves\":\"f5d6\",\"games\":[{\"moves\":\"f5f6e6\"}]}",
         "f5d6 ~'f5f6e6' is taken as text*"},
        {"[\"f5d6\",\"f5\",\"f6\"]", "f5d6 ~'f5, f6' is taken as text*"},
        {"{\"moves\":2,\"record\":\"f5d6\"}", "f5d6"},
        {"var data = [\n{'moves': 'f5d6'},\n{'moves': 'c4'},\n];", "f5d6 | c4"},
        {"{\"board\":\"" AFTER_F5 "\",\"turn\":\"white\"}", AFTER_F5 " O"},
        {"{\"position\":{\"moves\":[{\"t\":1,\"m\":\"c3\"}],\"startPos\":\"f5d6\"}}", "f5d6c3"},
        {"{\"moves\":[37,43]}", "!game 1, move 1: '37 43' is not a move*"},
        {"{\"text\":\"we played f5 d6 c3 d3\"}\n{\"moves\":\"c4\"}", "c4 ~'we played*(line 1)"},
        {"{\"moves\":\"f5d6\n{\"moves\":\"c4\"}", "!game 1: *never closed (line 1) | c4"},
        {"{\"moves\":[\"f5\",\n{\"moves\":\"c4\"}", "c4 | !game 2, move 2: the file ends*"},
    };
    CHECK_CASES(cases)
}

TEST(the_other_members_describe_the_game) {
    ASSERT_HAS(
        convert(
            "{\"event\":\"Open\",\"games\":[{\"no\":7,\"players\":[null,\"Rui\"],\"elos\":[1,2],"
            "\"scores\":[1080,1053],\"moves\":[\"f5\"],\"status\":\"White timed out\"}]}",
            "pgn"),
        "[Event \"Open\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White "
        "\"Rui\"]\n[Black \"?\"]\n"
        "[Result \"1-0\"]\n[Termination \"time forfeit\"]\n[BlackElo \"1\"]\n[WhiteElo \"2\"]\n[No "
        "\"7\"]\n"
        "[Scores \"1080, 1053\"]\n");
    ASSERT_HAS(convert("{\"players\":[{\"name\":\"Rui\",\"color\":\"white\"},{\"name\":\"Ana\"}],"
                       "\"moves\":\"f5\"}",
                       "sgf"),
               "PB[Ana]\nPW[Rui]");
    ASSERT_HAS(convert("{\"black\":{\"name\":\"A\\tn\\\"a\"},\"game\":{\"moves\":\"f5\"}}", "sgf"),
               "PB[A n\"a]");
    ASSERT_HAS(
        convert("{\"black\":\"A\\ufffdB\",\"moves\":[{\"m\":\"f5\",\"why\":\"a {b}\"}]}", "sgf"),
        "PB[A\ufffdB]");
    ASSERT_HAS(run("logica-chinesa --replay game --export sgf").out, "C[why: a (b)]");
    ASSERT_HAS(convert("{\"moves\":[{\"m\":\"f5\",\"t\":1500},{\"s\":\"LOSE:TIMEUP\"}]}", "ggf"),
               "RE[+64.000:t]");
    ASSERT_HAS(
        convert("{\"moves\":[{\"m\":\"f5\",\"t\":1500},{\"t\":9,\"s\":\"LOSE:RESIGN\"}]}", "ggf"),
        "B[F5//1.5]");
}

/* Each is longer than a game may be, and all on one line. */
TEST(a_collection_has_no_limit) {
    static const char *const games[] = {"{\"moves\":\"f5d6\",\"pad\":\"%0200d\"},",
                                        "(;GM[2]AN[%0200d];B[fe];W[df])",
                                        "[Event \"%0200d\"] f5 d6 * "};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        FILE *file = fopen("games", "w");
        fputs(i == 0 ? "{\"games\":[" : "", file);
        for (int game = 0; game < 20000; game++) {
            fprintf(file, games[i], 0);
        }
        fputs(i == 0 ? "]}" : "", file);
        fclose(file);
        ck_assert_str_eq(run("logica-chinesa --replay games 2>&1 | tail -n 1").out,
                         "20000 3-3 unfinished f5d6\n");
    }
}

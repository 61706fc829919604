/* CSV and Markdown tables are read by their header, whatever their other cells look like. */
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

/* JSON is read by its structure, whatever its other values look like. */
#include "reading.h"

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

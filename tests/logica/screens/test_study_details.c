/* Editing a game's players, event, round, date and result. */
#include "support/support.h"

#include "logica/records/records.h"

#define STATE ".local/state/tabuleiro"

static const struct {
    const char *game;
    const char *typed;
    const char *exported; /* or NULL if it is refused */
} results[] = {
    {"f5d6", "33-31", "[Result \"33-31\"]"},
    {"f5d6", "draw", "[Result \"1/2-1/2\"]"},
    {"f5d6", "White resigned", "[Result \"1-0\"]\n[Termination \"resignation\"]"},
    {"f5d6", "pretas perderam por tempo", "[Result \"0-1\"]\n[Termination \"time forfeit\"]"},
    {"f5d6 white resigned", "", "[Result \"*\"]\n\n"},
    {"f5d6", "40-40", NULL},
    {"f5d6", "soon", NULL},
    {"e6f4e3f6g5d6e7f5c5", "64-0", "[Result \"64-0\"]"},
    {"e6f4e3f6g5d6e7f5c5", "Black lost on time", "[Result \"0-1\"]"},
    {"e6f4e3f6g5d6e7f5c5", "0-1", NULL},
    {"e6f4e3f6g5d6e7f5c5", "40-24", NULL},
};

TEST_LOOP(a_typed_result_is_taken_unless_it_is_impossible, COUNT_OF(results)) {
    Record *record = read_record(results[_i].game);
    Text pgn = {0};
    StatedResult result;
    ck_assert_int_eq(result_parse_typed(results[_i].typed, record->game.now, &result, NULL),
                     results[_i].exported != NULL);
    record_set_result(record, result);
    record_export(record, EXPORT_PGN, &pgn, NULL, NULL);
    ASSERT_HAS(pgn.data, results[_i].exported != NULL ? results[_i].exported : "");
}

TEST(every_detail_can_be_edited_in_line_mode) {
    const char *out = run("printf 'f5 d6\\ndetails\\nblack\\nAna "
                          "\"A\"\\nwhite\\nJosé\\nevent\\nRio\\nround\\n3\\n"
                          "date\\nsoon\\n25/12/2026\\nresult\\n20-44\\nback\\nexport\\npgn\\n-\\n' "
                          "| logica-chinesa --study")
                          .out;
    ASSERT_HAS(out, "'soon' is not a date.");
    ASSERT_HAS(out, "[Event \"Rio\"]\n[Site \"?\"]\n[Date \"2026.12.25\"]\n[Round \"3\"]\n"
                    "[White \"José\"]\n[Black \"Ana \\\"A\\\"\"]\n[Result \"20-44\"]");
}

TEST(a_finished_game_keeps_its_edited_details_in_its_list_and_on_its_board) {
    run("mkdir -p " STATE
        "/finished; printf 'tabuleiro-save 3\\ngame logica-chinesa\\noptions -0 --black=human "
        "--white=human --clock=0 -s1\\nmoves f5 d6 resign-black\\nend\\n' >" STATE
        "/finished/a.save");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your finished games\r", "0-1");
    TYPE(terminal, "\r", "Move 2 of 2");
    TYPE(terminal, "i:black\rAna\r:round\r4\r:date\r1999\r:result\r50-14\r", "50-14");
    TYPE(terminal, "qq", "Ana - White");
    EXPECT(terminal, "50-14");
    EXPECT(terminal, "1999");
    TYPE(terminal, "\r", "1999 · Move 2 of 2");
    TYPE(terminal, "i", "50-14");
    ck_assert_str_eq(run("ls " STATE "/studies/*.pgn | wc -l").out, "1\n");
}

TEST(a_study_of_version_1_is_still_found_after_its_round_is_edited) {
    run("mkdir -p " STATE "/studies; sed 's/Self-play B/Renamed/' data/stored/1.study >" STATE
        "/studies/e812fb2800fd813d.pgn");
    for (int visit = 0; visit < 2; visit++) {
        Terminal *terminal = start("logica-chinesa --load=data/stored/1.study");
        TYPE(terminal, "i", "Renamed");
        TYPE(terminal, visit == 0 ? ":round\r71\r" : "", "71");
        terminal_send(terminal, "qq");
        ck_assert_int_eq(terminal_wait(terminal), 0);
    }
    ck_assert_str_eq(run("ls " STATE "/studies/*.pgn | wc -l").out, "1\n");
    ck_assert_int_eq(access(STATE "/studies/e812fb2800fd813d.pgn", F_OK), 0);
}

TEST(the_result_is_the_games_own_even_after_a_variation_is_promoted) {
    write_file("game", "f5 d6 c3 white resigned");
    Terminal *terminal = start("logica-chinesa --load=game");
    TYPE(terminal, ":1 f6\r+i", "White resigns.");
    TYPE(terminal, ":result\r10-54\r", "10-54");
    TYPE(terminal, "q", "Move 2 of 2");
    ck_assert(terminal_await_idle(terminal));
    const char *study = run("cat " STATE "/studies/*.pgn").out;
    ASSERT_HAS(study, "[Result \"10-54\"] f5d6c3\n");
    ASSERT_HAS(study, "\n[Result \"*\"]");
}

TEST(a_result_needs_moves_to_belong_to) {
    ASSERT_HAS(run("printf 'details\\nresult\\n1-0\\n' | logica-chinesa --study").out,
               "Enter the game's moves first");
}

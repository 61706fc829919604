/* Checks against public tournament games and endgame problems, which are not part of the project.
 * PUBLIC in the environment names their folder. */
#include "support/support.h"

#include "base/files.h"
#include "logica/records/records.h"

TEST_LOOP(tournament_games_replay_to_their_stored_scores, 2) {
    static Record record;
    Source source;
    Path path;
    Error error;
    int games = 0;
    ck_assert(source_open(
        &source,
        path_format(&path, "%s/%s", getenv("PUBLIC"), _i == 0 ? "WTH_2025.wtb" : "WTH_1980.pgn"),
        NULL));
    RecordReader *reader = records_open(&source, (RecordHints){0});
    for (RecordStatus result; (result = records_next(reader, &record, &error)) != RECORD_END;
         games++) {
        const Position end = record.game.now;
        ck_assert_msg(result == RECORD_GOOD, "%s", error.text);
        ck_assert_int_eq((64 + board_final_score((Board){position_discs(end, SIDE_BLACK),
                                                         position_discs(end, SIDE_WHITE)})) /
                             2,
                         record.stated.score[SIDE_BLACK]);
    }
    ck_assert_int_eq(games, _i == 0 ? 2010 : 160);
}

TEST(the_first_44_fforum_problems_solve_exactly) {
    run("cat \"$PUBLIC\"/fforum-1-19.obf \"$PUBLIC\"/fforum-20-39.obf \"$PUBLIC\"/fforum-40-59.obf "
        "| grep ';' | head -44 >problems");
    const char *expected = run("cut -d';' -f2 problems | cut -d: -f2").out;
    ck_assert_int_eq(count_of(expected, "\n"), 44);
    ck_assert_str_eq(run("logica-chinesa --threads=2 --solve problems | cut -d' ' -f3").out,
                     expected);
}

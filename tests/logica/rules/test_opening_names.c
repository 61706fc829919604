/* The names of openings, in any symmetry and by any order of moves. */
#include "support/support.h"

#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"

static LogicaGame game;

static void play(Rule rule, const char *moves) {
    logica_begin(&game, POSITION_START, rule, false);
    logica_play_moves(&game, moves);
}

TEST(every_opening_has_its_name_in_each_orientation) {
    static LogicaGame turned;
    int count = 0;
    for (const NamedOpening *opening = named_openings; opening->name != NULL; opening++) {
        play(RULE_STANDARD, opening->moves);
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            if (!board_equal(board_transform(BOARD_START, symmetry), BOARD_START)) {
                continue;
            }
            logica_begin(&turned, POSITION_START, RULE_STANDARD, false);
            for (int ply = 0; ply < game.count; ply++) {
                logica_play(&turned, move_transform(game.plies[ply].move, symmetry));
            }
            ck_assert_str_eq(opening_name_at(&turned, turned.count), opening->name);
            count++;
        }
    }
    ck_assert_int_eq(count, 4 * 77);
}

TEST(a_name_holds_until_the_next_and_by_any_order_of_moves) {
    play(RULE_STANDARD, "f5d6c4d3c3b5");
    ck_assert_str_eq(opening_name_latest(&game, 1), "");
    ck_assert_str_eq(opening_name_latest(&game, 3), "Perpendicular opening");
    ck_assert_str_eq(opening_name_at(&game, 6), "");
    ck_assert_str_eq(opening_name_latest(&game, 6), "Tiger");
    play(RULE_DIRECTIONAL, "f5d6");
    ck_assert_str_eq(opening_name_latest(&game, 2), "");
    ASSERT_HAS(run("echo c4e3f6e6f5 | logica-chinesa --white=human").out, "is called the Tiger.");
    Terminal *terminal = start(TWO_PEOPLE "-0 --clock=5");
    TYPE(terminal, ":e6f6f5d6c5\r", "Cow");
}

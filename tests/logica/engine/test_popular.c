/* The lines that people play, and how the levels follow them. */
#include "support/support.h"

#include "logica/engine/book.h"
#include "logica/engine/player.h"
#include "logica/engine/popular.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"

static LogicaGame game;

static Board board_after(const char *moves) {
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(&game, moves);
    return game.now.board;
}

/* Returns with how many of `seeds` seeds a level plays on `square`. */
static int times_played(int level, Board board, int32_t square, uint32_t seeds) {
    Player player = {.threads = 1};
    int times = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        const Skill skill = {.level = level, .seed = seed};
        times += player_choose(&player, board, RULE_STANDARD, skill, NULL).square == square;
    }
    player_free(&player);
    return times;
}

TEST(every_named_opening_is_known_move_by_move_in_every_orientation) {
    Symmetry turn = IDENTITY;
    for (const NamedOpening *opening = named_openings; opening->name != NULL; opening++) {
        board_after(opening->moves);
        turn = (turn + 1) % SYMMETRY_COUNT;
        for (const Ply *ply = game.plies; ply < game.plies + game.count; ply++) {
            ck_assert_msg(squares_contain(popular_squares(board_transform(ply->before.board, turn)),
                                          square_transform(ply->move.square, turn)),
                          "%s", opening->name);
        }
    }
}

TEST(a_line_is_joined_again_by_another_order_of_moves) {
    ck_assert_uint_eq(popular_squares(board_after("f5d6c3g5g6")), 0);
    ck_assert(squares_contain(popular_squares(board_after("f5d6c4d3c3")), square_parse("f4")));
}

/* Of the 2,010 games that were counted, 1,377 answer f5 with d6, 594 with f6 and 39 with f4. */
TEST_LOOP(the_middle_levels_answer_the_first_move_as_people_do, 6) {
    const Symmetry turn = _i;
    const Board board = board_transform(board_after("f5"), turn);
    const int diagonal =
        times_played(3 + _i, board, square_transform(square_parse("f6"), turn), 400);
    const int parallel =
        times_played(3 + _i, board, square_transform(square_parse("f4"), turn), 400);
    ck_assert(diagonal > 90 && diagonal < 150);
    ck_assert(parallel > 0 && parallel < 20);
}

TEST(the_first_move_is_any_of_the_four) {
    for (Squares legal = board_legal(BOARD_START); legal != 0; legal &= legal - 1) {
        ck_assert_int_gt(times_played(3, BOARD_START, squares_first(legal), 200), 30);
    }
}

/* Counts the games, out of 40, in which a level plays a popular move on every one of `plies`. */
static int games_in_line(int level, int plies) {
    Player player = {.threads = 1};
    int games = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        Board board = BOARD_START;
        bool follows = true;
        for (int ply = 0; ply < plies && follows && popular_squares(board) != 0; ply++) {
            const Skill skill = {.level = level, .seed = seed};
            const Move move = player_choose(&player, board, RULE_STANDARD, skill, NULL);
            follows = squares_contain(popular_squares(board), move.square);
            board = board_play(board, move);
        }
        games += follows;
    }
    player_free(&player);
    return games;
}

TEST_LOOP(a_level_follows_the_lines_for_twice_its_number_of_moves, 4) {
    const int level = 3 + _i;
    ck_assert_int_eq(games_in_line(level, 2 * level), 40);
    ck_assert_int_lt(games_in_line(level, 2 * level + 4), 40);
    ck_assert_int_lt(games_in_line(2, 2 * level), 20);
}

TEST_LOOP(the_top_levels_refuse_a_popular_move_that_their_book_knows_to_be_bad, 2) {
    const Board board = board_after("f5");
    const int32_t parallel = square_parse("f4");
    SearchResult known;
    ck_assert(book_lookup(book_builtin(RULE_STANDARD), board, RULE_STANDARD, &known));
    ck_assert_int_gt(known.score - result_find_move(&known, (Move){parallel, LINE_ALL})->score,
                     4 * SCORE_UNIT);
    ck_assert_int_gt(times_played(8, board, parallel, 150), 0);
    ck_assert_int_eq(times_played(9 + _i, board, parallel, 150), 0);
}

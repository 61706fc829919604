/* The opening books, and their use by the levels, hints and reviews. */
#include "support/support.h"

#include "logica/engine/book.h"
#include "logica/engine/player.h"
#include "logica/engine/review.h"

static LogicaGame game;

TEST_LOOP(a_book_is_whole_small_and_in_order, RULE_COUNT) {
    const Book *book = book_builtin(_i);
    const size_t count = (book_size(book) - sizeof *book) / sizeof(BookEntry);
    ck_assert_str_eq(book->magic, BOOK_MAGIC);
    ck_assert(count > 5000 && book_size(book) < 1000000);
    for (size_t i = 1; i < count; i++) {
        ck_assert_int_lt(book_compare(&book->entries[i - 1], &book->entries[i]), 0);
    }
}

TEST_LOOP(the_main_line_is_long_keeps_its_score_and_is_known_in_every_mirror_image, RULE_COUNT) {
    Board board = BOARD_START;
    SearchResult result;
    SearchResult mirrored;
    int plies = 0;
    for (int value = 0; book_lookup(book_builtin(_i), board, _i, &result); plies++) {
        ck_assert(plies == 0 ? abs(result.score) < 6 * SCORE_UNIT : result.score == -value);
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            ck_assert(
                book_lookup(book_builtin(_i), board_transform(board, symmetry), _i, &mirrored));
            ck_assert_int_eq(mirrored.score, result.score);
        }
        value = result.score;
        board = board_play(board, result.moves[0].move);
    }
    ck_assert_int_ge(plies, 8);
}

TEST(a_position_is_known_only_if_all_of_its_moves_are) {
    const Board board = board_play(BOARD_START, (Move){square_at(5, 4), LINE_ALL});
    Move moves[MAX_MOVES];
    BookEntry entries[3];
    SearchResult result;
    ck_assert_int_eq(board_moves(board, RULE_STANDARD, moves), 3);
    for (int i = 0; i < 3; i++) {
        entries[i] = book_entry(board_play(board, moves[i]), 300 - 300 * i);
    }
    ck_assert(!book_lookup(book_create(entries, 2), board, RULE_STANDARD, &result));
    ck_assert(book_lookup(book_create(entries, 3), board, RULE_STANDARD, &result));
    ck_assert(result.score == 300 && move_equal(result.moves[0].move, moves[2]));
    ck_assert(result.count == 3 && result.moves[2].score == -300 && !result.exact);
}

TEST_LOOP(the_top_levels_vary_their_openings_among_the_books_good_moves, 2 * RULE_COUNT) {
    const Rule rule = _i % RULE_COUNT;
    Player player = {.threads = 1};
    atomic_bool stop = true; /* the book needs no search */
    Board seen[24];
    int different = 0;
    for (uint32_t seed = 0; seed < COUNT_OF(seen); seed++) {
        const Skill skill = {.level = 9 + _i / RULE_COUNT, .seed = seed};
        Board board = BOARD_START;
        SearchResult known;
        for (int ply = 0; ply < 8 && book_lookup(book_builtin(rule), board, rule, &known); ply++) {
            const Move move = player_choose(&player, board, rule, skill, &stop);
            ck_assert_int_le(known.score - result_find_move(&known, move)->score, 3 * SCORE_UNIT);
            board = board_play(board, move);
        }
        seen[different] = board_canonical(board);
        int first = 0;
        while (!board_equal(seen[first], seen[different])) {
            first++;
        }
        different += first == different;
    }
    ck_assert_int_ge(different, 4);
}

TEST(hints_and_reviews_use_the_book) {
    static Review review;
    Player player = {.threads = 1};
    SearchResult result;
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    for (int ply = 0; ply < 6; ply++) {
        player_hint(&player, game.now.board, RULE_STANDARD, NULL, &result);
        ck_assert(result.from_book);
        logica_play(&game, result.moves[0].move);
    }
    review_begin(&review, &game);
    for (int ply = 0; ply < game.count; ply++) {
        ck_assert(review_judge(&review, &(MoveReviewer){0}, ply, NULL));
        ck_assert_int_eq(review.verdicts[ply].played.score,
                         ply % 2 == 1 ? result.score : -result.score);
    }
}

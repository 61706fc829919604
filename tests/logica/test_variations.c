/* Trees of moves, and their way through PGN and SGF. */
#include "support/support.h"

#include "logica/records/records.h"
#include "logica/rules/notation.h"

/* On one line, to be compared. */
static const char *moves_of(const Record *record) {
    Text moves = {0};
    record_write_moves(record, &moves);
    for (char *end = text_string(&moves); (end = strchr(end, '\n')) != NULL;) {
        *end = ' ';
    }
    return trim(moves.data);
}

#define PGN "[Event \"a\"]\n"

TEST(variations_are_read_as_people_write_them) {
    static const char *const cases[][2] = {
        {PGN "1. f5 d6 (1... f6 2. e6 (2. d3) f4) (1... f4) 2. c3",
         "1. f5 d6 (1... f6 2. e6 (2. d3) 2... f4) (1... f4) 2. c3"},
        {PGN "1. f5! d6 $2 (1... f6?!\n{why} ; and\n2. e6 $3)",
         "1. f5! d6? (1... f6?! {why} {and} 2. e6!!)"},
        {PGN "1. f5 d6 ({first} 1... f6)", "1. f5 d6 (1... f6 {first})"},
        {PGN "1. f5 d6 (1... f6 is sharper) 2. c3", "1. f5 d6 (1... f6 {is sharper}) 2. c3"},
        {PGN "1. f5 d6 (20 seconds left)", "1. f5 d6 {20 seconds left}"},
        {PGN "1. f5 d6 (1... f6! 3 times)", "1. f5 d6 (1... f6! {3 times})"},
        {PGN "1. f5 d6 (or f6) 2. c3", "1. f5 d6 {or f6} 2. c3"},
        {PGN "1. f5 d6 (1... f6 2. a1 e3) 2. c3", "1. f5 d6 (1... f6 {a1 e3}) 2. c3"},
        {PGN "(1. d3) 1. f5", "{1. d3} 1. f5"},
        {PGN "1. f5 (1. f5 d6) *", "1. f5 (1. f5 d6)"},
        {"(;GM[2];B[fe]TE[2](;W[df];B[cc])(;C[why]W[ff]DO[](;B[ef])(;B[dc]BM[1])))",
         "1. f5!! d6 (1... f6?! {why} 2. e6 (2. d3?)) 2. c3"},
        {"(;GM[2];B[fe](;W[df])(;B[ff];W[aa]))", "1. f5 {f6} {a1} d6"},
        {"(;GM[2];B[fe](;C[the end])(;W[df]))", "1. f5 {the end} {d6}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(moves_of(read_record(cases[i][0])), cases[i][1]);
    }
}

TEST(a_variation_that_left_a_choice_open_is_cut_when_the_game_proves_directional) {
    const Record *record = read_record(PGN "1. f5 f6 (1... f4 2. e3 f6 3. d3) 2. e6 f4xf5");
    ck_assert_int_eq(record->game.rule, RULE_DIRECTIONAL);
    ck_assert_str_eq(moves_of(record), "1. f5 f6 (1... f4 2. e3) 2. e6 f4xf5");
}

static void grow(Record *record, NodeId node, Logica *game, Rng *rng, int *budget) {
    static const char *const comments[] = {"a (b) [c]", "1. f5", "two\nlines", "ação; 50%"};
    Tree *tree = &record->tree;
    tree_replay(tree, node, game);
    for (int children = 1 + (rng_below(rng, 5) == 0) * (1 + rng_below(rng, 2));
         children > 0 && game->ending == ENDING_NONE && (*budget)-- > 0; children--) {
        Move moves[MAX_MOVES];
        const Move legal = moves[rng_below(rng, board_moves(game->now.board, game->rule, moves))];
        const NodeId child =
            tree_add(tree, node, game->strict && rng_below(rng, 6) == 0 ? MOVE_PASS : legal);
        tree->nodes[child].rating = rng_below(rng, 4) == 0 ? rng_below(rng, RATING_COUNT) : 0;
        if (rng_below(rng, 5) == 0) {
            record_comment_on(record, child, comments[rng_below(rng, COUNT_OF(comments))]);
        }
        grow(record, child, game, rng, budget);
        tree_replay(tree, node, game);
    }
}

static void assert_same_below(const Tree *a, NodeId x, const Tree *b, NodeId y, const char *text) {
    ck_assert_msg(strcmp(tree_comment(a, x), tree_comment(b, y)) == 0 &&
                      a->nodes[x].rating == b->nodes[y].rating &&
                      move_equal(a->nodes[x].move, b->nodes[y].move) &&
                      tree_count_children(a, x) == tree_count_children(b, y),
                  "at node %d of %.3000s", x, text);
    for (x = a->nodes[x].child, y = b->nodes[y].child; x != NO_NODE;
         x = a->nodes[x].sibling, y = b->nodes[y].sibling) {
        assert_same_below(a, x, b, y, text);
    }
}

/* Late starts have forced passes, and lines that reach the end. */
TEST_LOOP(a_whole_tree_goes_out_and_comes_back, 2) {
    static Logica game;
    const ExportFormat format = _i == 0 ? EXPORT_PGN : EXPORT_SGF;
    Rng rng = {7};
    for (int round = 0; round < 60; round++) {
        const Rule rule = format == EXPORT_PGN && round % 2 == 1 ? RULE_DIRECTIONAL : RULE_STANDARD;
        int budget = 80;
        Text text = {0};
        random_game(&game, rule, &rng, round % 3 == 0 ? 60 : 9);
        Record *record = record_from_start(game.now, rule);
        record->game.strict = format == EXPORT_PGN && round % 5 == 0;
        game = record->game;
        grow(record, ROOT, &game, &rng, &budget);
        record_follow_tree(record);
        ck_assert(record_export(record, format, &text, NULL));
        assert_same_below(&record->tree, ROOT, &read_record(text.data)->tree, ROOT, text.data);
    }
}

TEST(a_tree_is_pruned_grafted_and_promoted) {
    Record *record = read_record("[Result \"1-0\"]\n1. f5 d6 (1... f6 2. e6) (1... f4) 2. c3");
    Tree *tree = &record->tree;
    const NodeId d6 = tree->nodes[tree->nodes[ROOT].child].child;
    const NodeId f6 = tree->nodes[d6].sibling;
    ck_assert_int_eq(tree_count_lines(tree, ROOT), 3);
    ck_assert_int_eq(tree_variation_start(tree, tree_line_end(tree, f6)), f6);
    const NodeId elder = tree_prune(tree, f6);
    record_follow_tree(record);
    ck_assert_str_eq(moves_of(record), "1. f5 d6 (1... f4) 2. c3");
    ck_assert_int_eq(record->stated.winner, WINNER_BLACK);
    tree_graft(tree, f6, elder);
    ck_assert_str_eq(moves_of(record), "1. f5 d6 (1... f6 2. e6) (1... f4) 2. c3");
    tree_promote(tree, f6);
    record_follow_tree(record);
    ck_assert_str_eq(moves_of(record), "1. f5 f6 (1... d6 2. c3) (1... f4) 2. e6");
    ck_assert_str_eq(ply_text(&record->game.plies[2]).text, "e6");
    ck_assert_int_eq(record->stated.winner, WINNER_UNKNOWN);
}

TEST(sgf_refuses_a_lost_turn_in_a_variation) {
    const Record *record = read_record("[Strict \"yes\"]\n1. f5 d6 (1... --) 2. c3");
    ck_assert(!record_export(record, EXPORT_SGF, &(Text){0}, NULL));
}

TEST(a_flood_of_variations_is_bounded) {
    Text text = {0};
    text_add(&text, PGN "1. f5");
    for (int i = 0; i < 500; i++) {
        text_add(&text, " (d3)");
    }
    ck_assert_int_le(tree_count_children(&read_record(text.data)->tree, ROOT), MAX_MOVES + 1);
}

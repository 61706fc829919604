/* Trees of variations: editing them, and their round trip through PGN and SGF. */
#include "support/support.h"

#include "logica/records/records.h"
#include "logica/rules/notation.h"

/* The record's movetext on one line. */
static const char *moves_of(const Record *record) {
    Text moves = {0};
    record_write_movetext(record, &moves);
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
        {"(;GM[2];B[fe](;W[df])(;B[ff];W[aa]))", "1. f5 {f6 a1} d6"},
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

static const char *random_text(Rng *rng) {
    static const char *const pieces[] = {
        "a (b) [c]", "1. f5",         "two\nlines", "ação; 50%", "}",    "{",        "\\",    "\"",
        "(;B[aa];)", "[Event \"x\"]", "%41",        "山田",      "$3 *", "\"a\": 1", "[%N x]"};
    static Text text;
    text_truncate(&text, 0);
    for (int count = 1 + rng_below(rng, 3); count > 0; count--) {
        text_sentence(&text, "%s", pieces[rng_below(rng, COUNT_OF(pieces))]);
    }
    return text.data;
}

/* With `all_kinds`, it also adds the annotations that only PGN holds. */
static void annotate(Record *record, NodeId node, Rng *rng, bool all_kinds) {
    record->tree.nodes[node].mark = rng_below(rng, 4) == 0 ? rng_below(rng, MOVE_MARK_COUNT) : 0;
    if (all_kinds && rng_below(rng, 8) == 0) {
        record_add_property(record, node, PROPERTY_NAG, "14");
    }
    if (all_kinds && rng_below(rng, 8) == 0) {
        record_add_property(record, node, PROPERTY_SECONDS, "0.5");
    }
    if (rng_below(rng, 8) == 0) {
        record_add_property(record, node, "N", random_text(rng));
    }
    if (rng_below(rng, 5) == 0) {
        record_comment_on(record, node, random_text(rng));
    }
}

static void grow(Record *record, NodeId node, LogicaGame *game, Rng *rng, int *budget,
                 bool all_kinds) {
    Tree *tree = &record->tree;
    tree_replay(tree, node, game);
    for (int children = 1 + (rng_below(rng, 5) == 0) * (1 + rng_below(rng, 2));
         children > 0 && game->ending == ENDING_NONE && (*budget)-- > 0; children--) {
        Move moves[MAX_MOVES];
        const Move legal = moves[rng_below(rng, board_moves(game->now.board, game->rule, moves))];
        const NodeId child =
            tree_add(tree, node, game->strict && rng_below(rng, 6) == 0 ? MOVE_PASS : legal);
        annotate(record, child, rng, all_kinds);
        grow(record, child, game, rng, budget, all_kinds);
        tree_replay(tree, node, game);
    }
}

static bool same_text(const Text *a, const Text *b) {
    return a->length == b->length && (a->length == 0 || memcmp(a->data, b->data, a->length) == 0);
}

static bool same_subtree(const Tree *a, NodeId x, const Tree *b, NodeId y) {
    bool same = same_text(&a->nodes[x].comment, &b->nodes[y].comment) &&
                same_text(&a->nodes[x].properties, &b->nodes[y].properties) &&
                a->nodes[x].mark == b->nodes[y].mark &&
                move_equal(a->nodes[x].move, b->nodes[y].move) &&
                tree_count_children(a, x) == tree_count_children(b, y);
    for (x = a->nodes[x].child, y = b->nodes[y].child; same && x != NO_NODE;
         x = a->nodes[x].sibling, y = b->nodes[y].sibling) {
        same = same_subtree(a, x, b, y);
    }
    return same;
}

static bool same_record(const Record *a, const Record *b) {
    bool same =
        same_text(&a->other_tags, &b->other_tags) && same_subtree(&a->tree, ROOT, &b->tree, ROOT);
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        same = same && same_text(&a->tags[tag], &b->tags[tag]);
    }
    return same;
}

/* Some games start near the end, so that they have forced passes and finished lines. */
TEST_LOOP(an_annotated_game_comes_back_whole_or_the_export_says_that_it_does_not, EXPORT_COUNT) {
    static LogicaGame game;
    const ExportFormat format = _i;
    const bool is_pgn = format == EXPORT_PGN;
    Rng rng = {7};
    int whole = 0;
    for (int round = 0; round < 120; round++) {
        const Rule rule = is_pgn && round % 2 == 1 ? RULE_DIRECTIONAL : RULE_STANDARD;
        const bool all_kinds = is_pgn || round % 4 == 3;
        int budget = round % 2 == 0 ? 80 : rng_below(&rng, 4);
        Text text = {0};
        Omissions omissions = {0};
        random_game(&game, rule, &rng, round % 3 == 0 ? 60 : 9);
        Record *record = record_from_start(game.now, rule);
        record->game.strict = is_pgn && round % 5 == 0;
        game = record->game;
        grow(record, ROOT, &game, &rng, &budget, all_kinds);
        record_sync_game(record);
        if (rng_below(&rng, 2) == 0) {
            record_set_tag(record, (Tag[]){TAG_EVENT, TAG_SITE, TAG_BLACK}[round % 3],
                           random_text(&rng));
            record_add_other_tag(record, all_kinds ? "Table" : "Annotator", random_text(&rng));
        }
        ck_assert(record_export(record, format, &text, &omissions, NULL));
        const bool reports_omissions = omissions.kinds != 0 || omissions.names[0] != '\0';
        const bool has_line_end = format == EXPORT_GGF && strstr(text.data, "two lines") != NULL;
        ck_assert_msg(has_line_end ||
                          same_record(record, read_record(text.data)) == !reports_omissions,
                      "%.3000s", text.data);
        ck_assert(!reports_omissions || !(is_pgn || (format == EXPORT_SGF && !all_kinds)));
        whole += !reports_omissions;
    }
    ck_assert_int_ge(whole, 5);
}

TEST(a_tree_is_pruned_grafted_and_promoted) {
    Record *record = read_record("[Result \"1-0\"]\n1. f5 d6 (1... f6 2. e6) (1... f4) 2. c3");
    Tree *tree = &record->tree;
    const NodeId d6 = tree->nodes[tree->nodes[ROOT].child].child;
    const NodeId f6 = tree->nodes[d6].sibling;
    ck_assert_int_eq(tree_count_lines(tree, ROOT), 3);
    ck_assert_int_eq(tree_variation_start(tree, tree_line_end(tree, f6)), f6);
    const NodeId previous_sibling = tree_prune(tree, f6);
    record_sync_game(record);
    ck_assert_str_eq(moves_of(record), "1. f5 d6 (1... f4) 2. c3");
    ck_assert_int_eq(record->stated.winner, WINNER_BLACK);
    tree_graft(tree, f6, previous_sibling);
    ck_assert_str_eq(moves_of(record), "1. f5 d6 (1... f6 2. e6) (1... f4) 2. c3");
    tree_promote(tree, f6);
    record_sync_game(record);
    ck_assert_str_eq(moves_of(record), "1. f5 f6 (1... d6 2. c3) (1... f4) 2. e6");
    ck_assert_str_eq(ply_text(&record->game.plies[2]).text, "e6");
    ck_assert_int_eq(record->stated.winner, WINNER_UNKNOWN);
}

TEST(sgf_refuses_a_lost_turn_in_a_variation) {
    const Record *record = read_record("[Strict \"yes\"]\n1. f5 d6 (1... --) 2. c3");
    ck_assert(!record_export(record, EXPORT_SGF, &(Text){0}, NULL, NULL));
}

TEST(a_flood_of_variations_is_bounded) {
    Text text = {0};
    text_add(&text, PGN "1. f5");
    for (int i = 0; i < 500; i++) {
        text_add(&text, " (d3)");
    }
    ck_assert_int_le(tree_count_children(&read_record(text.data)->tree, ROOT), MAX_MOVES + 1);
}

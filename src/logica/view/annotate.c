/* Turns a review's verdicts into the marks, values, comments and variations of a record. */
#include "logica/view/annotate.h"

#include "logica/view/describe.h"

#include <string.h>

enum { BLUNDER_COST = 10 /* discs */ };

/* A game that was exported with its review may be reviewed again. */
static void comment_once(Record *record, NodeId node, const char *text) {
    if (strstr(tree_comment(&record->tree, node), text) == NULL) {
        record_comment_on(record, node, text);
    }
}

static void set_value(Record *record, NodeId node, const ScoredLine *value) {
    record_set_property(record, node, PROPERTY_VALUE, score_text(value->score, value->exact).text);
}

/* A forced pass has no node. */
static void add_better_line(Record *record, NodeId node, const ScoredLine *best) {
    for (int32_t i = 0; i < best->line.length; i++) {
        const Move move = best->line.moves[i];
        if (move.square == SQUARE_PASS) {
            continue;
        }
        const NodeId known = tree_find(&record->tree, node, move);
        node = known != NO_NODE ? known : tree_add(&record->tree, node, move);
        if (i == 0) {
            set_value(record, node, best);
        }
    }
}

static void annotate_mistake(Record *record, NodeId node, const Mistake *mistake) {
    Node *played = &record->tree.nodes[node];
    Text words = {0};
    if (played->mark == MOVE_MARK_NONE) {
        played->mark =
            verdict_cost(&mistake->verdict) >= BLUNDER_COST ? MOVE_MARK_BLUNDER : MOVE_MARK_BAD;
    }
    describe_mistake(mistake, false, MISTAKE_REASON, &words);
    comment_once(record, node, words.data);
    add_better_line(record, played->parent, &mistake->verdict.best);
    text_free(&words);
}

Record *record_with_review(const Record *record, const Review *review) {
    Record *copy = record_copy(record);
    NodeId node = ROOT;
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        node = copy->tree.nodes[node].child;
        set_value(copy, node, &review->verdicts[ply].played);
        if (review->verdicts[ply].is_mistake) {
            const Mistake mistake = review_mistake(review, ply);
            annotate_mistake(copy, node, &mistake);
        }
    }
    if (node != ROOT) {
        Text losses = {0};
        describe_losses(review, &losses);
        comment_once(copy, node, losses.data);
        text_free(&losses);
    }
    return copy;
}

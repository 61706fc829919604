/* Turns a review's verdicts into the marks, values, comments and variations of a record. */
#include "logica/view/annotate.h"

#include "logica/view/describe.h"

#include <string.h>

enum { BLUNDER_COST = 10 /* discs */ };

/* This starts each of the review's comments, so that a later review can tell them from a person's.
 */
static const char signature[] = "(Tabuleiro)";

/* Returns whether the node had a comment from an earlier review. */
static bool remove_review_comment(Record *record, NodeId node) {
    Text *comment = &record->tree.nodes[node].comment;
    Text old = *comment;
    bool had_one = false;
    *comment = (Text){0};
    char *rest = text_string(&old);
    for (const char *line; (line = next_field(&rest, '\n')) != NULL;) {
        if (strncmp(line, signature, strlen(signature)) == 0) {
            had_one = true;
        } else {
            record_comment_on(record, node, line);
        }
    }
    text_free(&old);
    return had_one;
}

/* An earlier review's better lines stay, as variations like any other. */
static void remove_earlier_review(Record *record) {
    for (NodeId node = ROOT; node != NO_NODE; node = record->tree.nodes[node].child) {
        MoveMark *mark = &record->tree.nodes[node].mark;
        if (strstr(tree_comment(&record->tree, node), signature) != NULL &&
            remove_review_comment(record, node) &&
            (*mark == MOVE_MARK_BAD || *mark == MOVE_MARK_BLUNDER)) {
            *mark = MOVE_MARK_NONE;
        }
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
    text_add(&words, signature);
    describe_mistake_in_place(mistake, &words);
    record_comment_on(record, node, words.data);
    add_better_line(record, played->parent, &mistake->verdict.best);
    text_free(&words);
}

Record *record_with_review(const Record *record, const Review *review) {
    Record *copy = record_copy(record);
    NodeId node = ROOT;
    remove_earlier_review(copy);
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
        text_add(&losses, signature);
        describe_losses(review, &losses);
        record_comment_on(copy, ROOT, losses.data);
        text_free(&losses);
    }
    return copy;
}

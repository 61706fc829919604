/* Turns a review's verdicts into the marks, values, comments and variations of a record. */
#include "logica/view/annotate.h"

#include "logica/view/describe.h"

#include <string.h>

enum { BLUNDER_COST = 10 /* discs */ };

/* The review's remarks stand between these, so that a later review can tell them from a person's
 * words. A remark starts with its move's mark, if the review set that too. */
static const char remark_start[] = "(Tabuleiro:";
static const char remark_end = ')';

static bool starts_with_mark(const char *remark, MoveMark mark) {
    const char *words = remark + strlen(remark_start) + strspn(remark + strlen(remark_start), " ");
    const size_t length = prefix_length(words, move_mark_texts[mark]);
    return length > 0 && words[length] == ' ';
}

static void remove_remark(Record *record, NodeId id) {
    Node *node = &record->tree.nodes[id];
    const char *comment = tree_comment(&record->tree, id);
    const char *start = strstr(comment, remark_start);
    const char *end = start != NULL ? strchr(start, remark_end) : NULL;
    if (end == NULL) {
        return;
    }
    if (starts_with_mark(start, node->mark)) {
        node->mark = MOVE_MARK_NONE;
    }
    Text rest = {0};
    text_printf(&rest, "%.*s%s", (int)(start - comment), comment, end + 1);
    text_truncate(&node->comment, 0);
    record_comment_on(record, id, text_string(&rest));
    text_free(&rest);
}

/* An earlier review's better lines stay, as variations like any other. */
static void remove_earlier_review(Record *record) {
    for (NodeId node = ROOT; node != NO_NODE; node = record->tree.nodes[node].child) {
        remove_remark(record, node);
    }
}

static void add_remark(Record *record, NodeId node, const char *words) {
    Text remark = {0};
    text_printf(&remark, "%s %s%c", remark_start, words, remark_end);
    record_comment_on(record, node, remark.data);
    text_free(&remark);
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
        text_add(&words, move_mark_texts[played->mark]);
    }
    describe_mistake_in_place(mistake, &words);
    add_remark(record, node, words.data);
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
        describe_losses(review, &losses);
        add_remark(copy, ROOT, losses.data);
        text_free(&losses);
    }
    return copy;
}

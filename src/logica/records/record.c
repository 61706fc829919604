#include "logica/records/record.h"

#include "dates.h"
#include "foreign.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

Record *record_create(void) {
    Record *record = allocate(1, sizeof(Record));
    tree_clear(&record->tree);
    return record;
}

NodeId record_last_node(Record *record) {
    Tree *tree = &record->tree;
    NodeId node = ROOT;
    for (int32_t ply = 0; ply < record->game.count; ply++) {
        const NodeId child = tree->nodes[node].child;
        node = child != NO_NODE ? child : tree_add(tree, node, record->game.plies[ply].move);
    }
    return node;
}

Record *record_of_game(const Logica *game) {
    Record *record = record_create();
    record->game = *game;
    record->number = 1;
    record_last_node(record);
    return record;
}

Record *record_from_start(Position start, Rule rule) {
    Record *record = record_create();
    logica_begin(&record->game, start, rule, false);
    record->number = 1;
    return record;
}

void record_follow_tree(Record *record) {
    const Tree *tree = &record->tree;
    NodeId node = tree->nodes[ROOT].child;
    int32_t ply = 0;
    while (node != NO_NODE && ply < record->game.count &&
           move_equal(tree->nodes[node].move, record->game.plies[ply].move)) {
        node = tree->nodes[node].child;
        ply++;
    }
    if (node != NO_NODE || ply < record->game.count) {
        tree_replay(tree, tree_line_end(tree, ROOT), &record->game);
        record->stated = (StatedResult){0};
    }
}

void record_clear(Record *record) {
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        text_cut(&record->tags[tag], 0);
    }
    text_cut(&record->other_tags, 0);
    tree_clear(&record->tree);
    record->stated = (StatedResult){0};
}

void record_destroy(Record *record) {
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        text_free(&record->tags[tag]);
    }
    text_free(&record->other_tags);
    tree_free(&record->tree);
    free(record);
}

/* Adds `addition` on a line of its own, without the space around it. */
static void add_line(Text *text, const char *addition, LineEnds line_ends, size_t limit) {
    Text clean = {0};
    foreign_clean(addition, line_ends, &clean);
    text_add(text, text->length > 0 ? "\n" : "");
    text_add(text, trim(text_string(&clean)));
    text_cut(text, utf8_fit(text->data, limit));
    text_cut(text, strlen(trim(text->data)));
    text_free(&clean);
}

const char *record_tag(const Record *record, Tag tag) {
    return record->tags[tag].length > 0 ? record->tags[tag].data : "";
}

void record_add_comment(Record *record, const char *text) {
    add_line(&record->tags[TAG_COMMENT], text, LINE_ENDS_KEPT, RECORD_COMMENT_LIMIT);
}

void record_set_tag(Record *record, Tag tag, const char *value) {
    Text *text = &record->tags[tag];
    text_cut(text, 0);
    if (tag == TAG_COMMENT) {
        record_add_comment(record, value);
    } else {
        add_line(text, value, LINE_ENDS_AS_SPACES, RECORD_TEXT - 1);
    }
    /* How PGN and WTHOR say that it is not known. */
    if (text->data[0] == '?' && text->data[strspn(text->data, "?.")] == '\0') {
        text_cut(text, 0);
    }
}

void record_comment_on(Record *record, NodeId node, const char *text) {
    add_line(&record->tree.nodes[node].comment, text, LINE_ENDS_KEPT, RECORD_COMMENT_LIMIT);
}

void record_add_note(Record *record, const char *text) {
    record_comment_on(record, record_last_node(record), text);
}

void record_describe_date(const Record *record, Text *out) {
    date_respell(record_tag(record, TAG_DATE), DATE_OF_SGF, out);
}

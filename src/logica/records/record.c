#include "logica/records/record.h"

#include "dates.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

const char *const tag_names[TAG_COUNT + 1] = {
    [TAG_EVENT] = "Event",
    [TAG_SITE] = "Site",
    [TAG_DATE] = "Date",
    [TAG_ROUND] = "Round",
    [TAG_WHITE] = "White",
    [TAG_BLACK] = "Black",
    [TAG_COMMENT] = "Comment",
    [TAG_BLACK_RATING] = "BlackElo",
    [TAG_WHITE_RATING] = "WhiteElo",
    [TAG_UNPLAYED] = "Unplayed",
};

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
        record->stated = record_has_slip(record) ? record->stated : (StatedResult){0};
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

typedef enum { LINE_ENDS_AS_SPACES, LINE_ENDS_KEPT } LineEnds;

/* Adds `text` without the white space around it, and with a space for each control code. */
static void add_clean(Text *out, const char *text, LineEnds line_ends) {
    const size_t start = out->length;
    size_t end = start;
    while (*text != '\0') {
        const char *plain = text;
        while (*text > ' ' && *text <= '~') {
            text++;
        }
        const uint32_t code = text > plain ? '!' : utf8_next(&text);
        if (code == REPLACEMENT_CHARACTER) {
            text_utf8(out, code);
            end = out->length;
        } else if (code != ' ' && (code != NO_BREAK_SPACE || line_ends == LINE_ENDS_KEPT) &&
                   unicode_is_printable(code)) {
            text_append(out, plain, (size_t)(text - plain));
            end = out->length;
        } else if (end > start) {
            text_char(out, code == '\n' && line_ends == LINE_ENDS_KEPT ? '\n' : ' ');
        }
    }
    text_cut(out, end);
}

static void add_comment_line(Text *comment, const char *text) {
    const size_t start = comment->length;
    text_add(comment, start > 0 ? "\n" : "");
    add_clean(comment, text, LINE_ENDS_KEPT);
    if (start > 0 && comment->length == start + 1) {
        text_cut(comment, start);
    }
}

static void add_clean_property(Text *list, const char *name, const char *value,
                               LineEnds line_ends) {
    text_append(list, name, strlen(name) + 1);
    add_clean(list, value, line_ends);
    text_char(list, '\0');
}

const char *record_tag(const Record *record, Tag tag) {
    return record->tags[tag].length > 0 ? record->tags[tag].data : "";
}

void record_add_comment(Record *record, const char *text) {
    add_comment_line(&record->tags[TAG_COMMENT], text);
}

void record_set_tag(Record *record, Tag tag, const char *value) {
    Text *text = &record->tags[tag];
    text_cut(text, 0);
    add_clean(text, value, tag == TAG_COMMENT ? LINE_ENDS_KEPT : LINE_ENDS_AS_SPACES);
    /* How PGN and WTHOR say that it is not known. */
    if (tag != TAG_COMMENT && text->length > 0 && text->data[0] == '?' &&
        text->data[strspn(text->data, "?.")] == '\0') {
        text_cut(text, 0);
    }
}

void record_add_other_tag(Record *record, const char *name, const char *value) {
    add_clean_property(&record->other_tags, name, value, LINE_ENDS_AS_SPACES);
}

void record_add_property(Record *record, NodeId node, const char *name, const char *value) {
    add_clean_property(&record->tree.nodes[node].properties, name, value, LINE_ENDS_KEPT);
}

void record_comment_on(Record *record, NodeId node, const char *text) {
    add_comment_line(&record->tree.nodes[node].comment, text);
}

void record_add_note(Record *record, const char *text) {
    record_comment_on(record, record_last_node(record), text);
}

void record_describe_date(const Record *record, Text *out) {
    date_respell(record_tag(record, TAG_DATE), DATE_OF_SGF, out);
}

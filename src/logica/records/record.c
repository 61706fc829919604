/* A game record in memory: its property lists, its tree of variations, its tags and its result. */
#include "logica/records/record.h"

#include "syntax.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- Property lists ---- */

void property_add(Text *list, const char *name, const char *value) {
    text_append(list, name, strlen(name) + 1);
    text_append(list, value, strlen(value) + 1);
}

bool property_next(const Text *list, Property *property) {
    const char *next =
        property->name == NULL ? list->data : property->value + strlen(property->value) + 1;
    if (list->length == 0 || next == list->data + list->length) {
        return false;
    }
    *property = (Property){next, next + strlen(next) + 1};
    return true;
}

const char *property_find(const Text *list, const char *name) {
    for (Property property = {0}; property_next(list, &property);) {
        if (strcmp(property.name, name) == 0) {
            return property.value;
        }
    }
    return NULL;
}

/* ---- The tree ---- */

enum { FIRST_CAPACITY = SQUARE_COUNT };

const char *const move_mark_texts[] = {"", "!", "?", "!!", "??", "!?", "?!", NULL};

static NodeId new_node(Tree *tree, NodeId parent, Move move) {
    if (tree->count == tree->capacity) {
        tree->capacity = max32(2 * tree->capacity, FIRST_CAPACITY);
        tree->nodes = reallocate(tree->nodes, (size_t)tree->capacity, sizeof(Node));
    }
    tree->nodes[tree->count] =
        (Node){.move = move, .parent = parent, .child = NO_NODE, .sibling = NO_NODE};
    return tree->count++;
}

/* Leaves only the root. It also sets up a tree that is {0}. */
static void tree_clear(Tree *tree) {
    for (NodeId node = ROOT; node < tree->count; node++) {
        if (tree->nodes[node].comment.data != NULL || tree->nodes[node].properties.data != NULL) {
            text_free(&tree->nodes[node].comment);
            text_free(&tree->nodes[node].properties);
        }
    }
    tree->count = 0;
    new_node(tree, NO_NODE, MOVE_PASS);
}

const char *tree_comment(const Tree *tree, NodeId node) {
    const Text *comment = &tree->nodes[node].comment;
    return comment->length > 0 ? comment->data : "";
}

/* Returns the sibling before `child`, or NO_NODE for a first child. If `child` is NO_NODE, it
 * returns the last child. */
static NodeId previous_sibling_of(const Tree *tree, NodeId parent, NodeId child) {
    NodeId previous_sibling = NO_NODE;
    for (NodeId next = tree->nodes[parent].child; next != child; next = tree->nodes[next].sibling) {
        assert(next != NO_NODE);
        previous_sibling = next;
    }
    return previous_sibling;
}

static NodeId *link_after(Tree *tree, NodeId parent, NodeId previous_sibling) {
    return previous_sibling == NO_NODE ? &tree->nodes[parent].child
                                       : &tree->nodes[previous_sibling].sibling;
}

void tree_graft(Tree *tree, NodeId node, NodeId previous_sibling) {
    NodeId *link = link_after(tree, tree->nodes[node].parent, previous_sibling);
    tree->nodes[node].sibling = *link;
    *link = node;
}

NodeId tree_prune(Tree *tree, NodeId node) {
    assert(node != ROOT);
    const NodeId parent = tree->nodes[node].parent;
    const NodeId previous_sibling = previous_sibling_of(tree, parent, node);
    *link_after(tree, parent, previous_sibling) = tree->nodes[node].sibling;
    return previous_sibling;
}

NodeId tree_add(Tree *tree, NodeId parent, Move move) {
    const NodeId node = new_node(tree, parent, move);
    tree_graft(tree, node, previous_sibling_of(tree, parent, NO_NODE));
    return node;
}

void tree_promote(Tree *tree, NodeId node) {
    tree_prune(tree, node);
    tree_graft(tree, node, NO_NODE);
}

NodeId tree_find(const Tree *tree, NodeId parent, Move move) {
    NodeId child = tree->nodes[parent].child;
    while (child != NO_NODE && !move_equal(tree->nodes[child].move, move)) {
        child = tree->nodes[child].sibling;
    }
    return child;
}

/* Siblings may have the same move, so each of them is tried. */
static NodeId find_line_end(const Tree *tree, NodeId node, const LogicaGame *game, int32_t ply) {
    if (ply == game->count) {
        return tree->nodes[node].child == NO_NODE ? node : NO_NODE;
    }
    NodeId end = NO_NODE;
    for (node = tree->nodes[node].child; node != NO_NODE && end == NO_NODE;
         node = tree->nodes[node].sibling) {
        if (move_equal(tree->nodes[node].move, game->plies[ply].move)) {
            end = find_line_end(tree, node, game, ply + 1);
        }
    }
    return end;
}

NodeId tree_find_line_end(const Tree *tree, const LogicaGame *game) {
    return find_line_end(tree, ROOT, game, 0);
}

int32_t tree_count_children(const Tree *tree, NodeId node) {
    int32_t count = 0;
    for (node = tree->nodes[node].child; node != NO_NODE; node = tree->nodes[node].sibling) {
        count++;
    }
    return count;
}

int32_t tree_count_lines(const Tree *tree, NodeId node) {
    int32_t count = 0;
    for (node = tree->nodes[node].child; node != NO_NODE; node = tree->nodes[node].sibling) {
        count += tree_count_lines(tree, node);
    }
    return max32(count, 1);
}

int32_t tree_count_comments(const Tree *tree, NodeId node) {
    int32_t count = tree->nodes[node].comment.length > 0 ? 1 : 0;
    for (NodeId child = tree->nodes[node].child; child != NO_NODE;
         child = tree->nodes[child].sibling) {
        count += tree_count_comments(tree, child);
    }
    return count;
}

NodeId tree_line_end(const Tree *tree, NodeId node) {
    while (tree->nodes[node].child != NO_NODE) {
        node = tree->nodes[node].child;
    }
    return node;
}

NodeId tree_variation_start(const Tree *tree, NodeId node) {
    for (; node != ROOT; node = tree->nodes[node].parent) {
        if (tree->nodes[tree->nodes[node].parent].child != node) {
            return node;
        }
    }
    return NO_NODE;
}

int32_t tree_path(const Tree *tree, NodeId node, NodeId path[MAX_PLIES + 1]) {
    int32_t plies = 0;
    for (NodeId ancestor = node; ancestor != ROOT; ancestor = tree->nodes[ancestor].parent) {
        plies++;
    }
    assert(plies <= MAX_PLIES);
    for (int32_t ply = plies; ply >= 0; ply--) {
        path[ply] = node;
        node = tree->nodes[node].parent;
    }
    return plies;
}

void tree_replay(const Tree *tree, NodeId node, LogicaGame *game) {
    NodeId path[MAX_PLIES + 1];
    const int32_t plies = tree_path(tree, node, path);
    logica_begin(game, game->start, game->rule, game->strict);
    for (int32_t ply = 1; ply <= plies; ply++) {
        logica_play(game, tree->nodes[path[ply]].move);
    }
}

/* ---- The record ---- */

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

Record *record_of_game(const LogicaGame *game) {
    Record *record = record_create();
    record->game = *game;
    record->number = 1;
    record_last_node(record);
    return record;
}

static Text text_copy(const Text *text) {
    Text copy = {0};
    if (text->length > 0) {
        text_append(&copy, text->data, text->length);
    }
    return copy;
}

Record *record_copy(const Record *record) {
    Record *copy = duplicate(record, sizeof *record);
    Tree *tree = &copy->tree;
    tree->capacity = tree->count;
    tree->nodes = duplicate(tree->nodes, (size_t)tree->count * sizeof(Node));
    for (NodeId node = ROOT; node < tree->count; node++) {
        tree->nodes[node].comment = text_copy(&tree->nodes[node].comment);
        tree->nodes[node].properties = text_copy(&tree->nodes[node].properties);
    }
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        copy->tags[tag] = text_copy(&record->tags[tag]);
    }
    copy->other_tags = text_copy(&record->other_tags);
    return copy;
}

Record *record_from_start(Position start, Rule rule) {
    Record *record = record_create();
    logica_begin(&record->game, start, rule, false);
    record->number = 1;
    return record;
}

void record_sync_game(Record *record) {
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
        text_truncate(&record->tags[tag], 0);
    }
    text_truncate(&record->other_tags, 0);
    tree_clear(&record->tree);
    record->stated = (StatedResult){0};
    record->is_anti_reversi = false;
}

void record_destroy(Record *record) {
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        text_free(&record->tags[tag]);
    }
    text_free(&record->other_tags);
    tree_clear(&record->tree);
    free(record->tree.nodes);
    free(record);
}

typedef enum { LINE_ENDS_AS_SPACES, LINE_ENDS_KEPT } LineEnds;

/* Adds `text` without the white space round it, and with a space in place of each control code. */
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
    text_truncate(out, end);
}

static void add_comment_line(Text *comment, const char *text) {
    const size_t start = comment->length;
    text_add(comment, start > 0 ? "\n" : "");
    add_clean(comment, text, LINE_ENDS_KEPT);
    if (start > 0 && comment->length == start + 1) {
        text_truncate(comment, start);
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
    text_truncate(text, 0);
    add_clean(text, value, tag == TAG_COMMENT ? LINE_ENDS_KEPT : LINE_ENDS_AS_SPACES);
    /* PGN and WTHOR write question marks for an unknown value. */
    if (tag != TAG_COMMENT && text->length > 0 && text->data[0] == '?' &&
        text->data[strspn(text->data, "?.")] == '\0') {
        text_truncate(text, 0);
    }
}

void record_add_other_tag(Record *record, const char *name, const char *value) {
    add_clean_property(&record->other_tags, name, value, LINE_ENDS_AS_SPACES);
}

void record_add_property(Record *record, NodeId node, const char *name, const char *value) {
    add_clean_property(&record->tree.nodes[node].properties, name, value, LINE_ENDS_KEPT);
}

static void property_remove(Text *list, const char *name) {
    Text others = {0};
    for (Property property = {0}; property_next(list, &property);) {
        if (strcmp(property.name, name) != 0) {
            property_add(&others, property.name, property.value);
        }
    }
    text_free(list);
    *list = others;
}

void record_remove_other_tag(Record *record, const char *name) {
    property_remove(&record->other_tags, name);
}

void record_set_property(Record *record, NodeId node, const char *name, const char *value) {
    property_remove(&record->tree.nodes[node].properties, name);
    record_add_property(record, node, name, value);
}

void record_comment_on(Record *record, NodeId node, const char *text) {
    add_comment_line(&record->tree.nodes[node].comment, text);
}

void record_comment_on_last_move(Record *record, const char *text) {
    record_comment_on(record, record_last_node(record), text);
}

static StatedResult result_on_board(Position end) {
    return result_of_lead(board_final_score(
        (Board){position_discs(end, SIDE_BLACK), position_discs(end, SIDE_WHITE)}));
}

/* Whether the stated result stands even against a game that was played to its end. */
static bool overrules_board(const Record *record) {
    const char *termination = property_find(&record->other_tags, "Termination");
    if (termination != NULL && strcasecmp(termination, "adjudication") == 0) {
        return record->stated.winner != WINNER_UNKNOWN;
    }
    return record->stated.forfeit != ENDING_NONE && result_has_winner(record->stated);
}

StatedResult record_result(const Record *record) {
    const LogicaGame *game = &record->game;
    if (game->ending == ENDING_RESIGNED || game->ending == ENDING_TIME) {
        return (StatedResult){.winner = winner_of(side_other(game->loser)),
                              .forfeit = game->ending};
    }
    if (game->ending == ENDING_NONE || overrules_board(record)) {
        return record->stated;
    }
    return result_on_board(game->now);
}

static bool agrees_with_board(StatedResult result, Position end, Error *error) {
    const StatedResult actual = result_on_board(end);
    const bool has_same_score =
        !result.has_score || memcmp(result.score, actual.score, sizeof result.score) == 0;
    return result.winner == WINNER_UNKNOWN || result.forfeit != ENDING_NONE ||
           (result.winner == actual.winner && has_same_score) ||
           fail(error,
                _("This game was played out, so its result is %d-%d, unless a side resigned or "
                  "lost on time."),
                actual.score[SIDE_BLACK], actual.score[SIDE_WHITE]);
}

void record_set_result(Record *record, StatedResult result) {
    LogicaGame *game = &record->game;
    game->ending = board_finished(game->now.board) ? ENDING_PLAYED_OUT : ENDING_NONE;
    record->stated = result;
}

bool result_parse_typed(const char *text, Position end, StatedResult *result, Error *error) {
    *result = (StatedResult){0};
    if (text[0] != '\0' && (!result_scan(text, result) ||
                            result->score[SIDE_BLACK] + result->score[SIDE_WHITE] > SQUARE_COUNT)) {
        return fail(error, _("'%s' is not a result."), excerpt(text).text);
    }
    return !board_finished(end.board) || agrees_with_board(*result, end, error);
}

void record_describe_score(const Record *record, Text *out) {
    const Position end = record->game.now;
    const StatedResult result = record_result(record);
    if (record->game.ending != ENDING_PLAYED_OUT && result.winner != WINNER_UNKNOWN) {
        result_write_pgn(result, out);
        return;
    }
    text_printf(out, "%d-%d", position_count(end, SIDE_BLACK), position_count(end, SIDE_WHITE));
    if (result.winner != WINNER_UNKNOWN && (board_empty(end.board) != 0 || !result.has_score)) {
        text_add(out, " (");
        result_write_pgn(result, out);
        text_char(out, ')');
    }
}

void record_iso_date(const Record *record, Text *out) {
    date_convert(record_tag(record, TAG_DATE), DATE_OF_SGF, out);
}

void record_local_date(const Record *record, Text *out) {
    date_convert(record_tag(record, TAG_DATE), DATE_LOCAL, out);
}

void record_local_date_time(const Record *record, Text *out) {
    date_convert(record_tag(record, TAG_DATE), DATE_TIME_LOCAL, out);
}

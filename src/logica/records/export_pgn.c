#include "export.h"

#include "dates.h"
#include "fen.h"
#include "pgn_tags.h"
#include "results.h"
#include "tags.h"

#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <string.h>

enum { PLIES_A_LINE = 12, COMMENT_WIDTH = 72 };

/* Writes nothing for a date that has no such part. */
static void write_date(const Record *record, const char *name, DateSpelling spelling, Text *out) {
    Text value = {0};
    date_respell(record_tag(record, TAG_DATE), spelling, &value);
    if (value.length > 0) {
        pgn_write_tag(name, value.data, out);
    }
    text_free(&value);
}

static void write_tag(const Record *record, Tag tag, Text *out) {
    if (tag == TAG_DATE) {
        write_date(record, pgn_tag_names[tag], DATE_OF_PGN, out);
    } else if (record->tags[tag].length > 0) {
        pgn_write_tag(pgn_tag_names[tag], record_tag(record, tag), out);
    } else if (tag == TAG_EVENT || tag == TAG_BLACK || tag == TAG_WHITE) {
        pgn_write_tag(pgn_tag_names[tag], "?", out);
    }
}

static void write_rules(const Logica *game, Text *out) {
    if (game->rule == RULE_DIRECTIONAL) {
        pgn_write_tag("Variant", "directional", out);
    }
    if (game->strict) {
        pgn_write_tag("Strict", "yes", out);
    }
    if (!position_is_start(game->start)) {
        text_add(out, "[FEN \"");
        fen_format(game->start, out);
        text_add(out, "\"]\n");
    }
}

static void write_tags(const Record *record, StatedResult result, Text *out) {
    const char *others = record->other_tags.length > 0 ? record->other_tags.data : "";
    for (Tag tag = TAG_EVENT; tag <= TAG_COMMENT; tag++) {
        write_tag(record, tag, out);
    }
    text_add(out, "[Result \"");
    result_write_pgn(result, out);
    text_add(out, "\"]\n");
    if (result.forfeit != ENDING_NONE) {
        pgn_write_tag("Termination", result.forfeit == ENDING_TIME ? "time forfeit" : "resignation",
                      out);
    }
    for (Tag tag = TAG_COMMENT + 1; tag < TAG_COUNT; tag++) {
        write_tag(record, tag, out);
    }
    write_rules(&record->game, out);
    if (strstr(others, "[Time ") == NULL) {
        write_date(record, "Time", TIME_OF_PGN, out);
    }
    text_add(out, others);
}

/* A reader takes a line end here for one space, and a line that starts with `[`, `%` or `{"` for
 * something other than a comment. */
static void write_comment_in_braces(const char *text, const char *end, Text *out) {
    size_t line_start = out->length;
    text_add(out, *text == '"' ? "{ " : "{");
    for (; text < end; text++) {
        const bool wraps = *text == ' ' && text[-1] != ' ' && strchr(" [%", text[1]) == NULL &&
                           out->length - line_start + strcspn(text + 1, " \n") >= COMMENT_WIDTH;
        text_char(out, (char)(wraps ? '\n' : *text));
        if (wraps) {
            line_start = out->length;
        }
    }
    text_add(out, "}\n");
}

/* Each line is a comment of its own. PGN has no escape for a closing brace, so a line with one
 * takes its other form of comment: from a semicolon to the end of the line. */
static void write_comment(const char *text, Text *out) {
    while (*(text += strspn(text, " \n")) != '\0') {
        size_t length = strcspn(text, "\n");
        while (text[length - 1] == ' ') {
            length--;
        }
        if (memchr(text, '}', length) == NULL) {
            write_comment_in_braces(text, text + length, out);
        } else {
            const bool starts_line = out->length == 0 || out->data[out->length - 1] == '\n';
            text_printf(out, "%s; %.*s\n", starts_line ? "" : "\n", (int)length, text);
        }
        text += length;
    }
}

/* The bracket follows the last move or comment directly, unless it would become part of that. */
static void close_variation(Text *out) {
    size_t line_start = out->length - 1;
    while (line_start > 0 && out->data[line_start - 1] != '\n') {
        line_start--;
    }
    if (out->data[line_start] != ';') {
        text_cut(out, out->length - 1);
    }
    text_add(out, ")\n");
}

/* How far a line of play has been written. */
typedef struct {
    Position position;
    bool after_forced_pass;
    int32_t written; /* plies */
    bool needs_number;
} LineSoFar;

static void write_ply(const char *move, Rating rating, LineSoFar *line, Text *out) {
    if (line->written % 2 == 0) {
        text_printf(out, "%d. ", line->written / 2 + 1);
    } else if (line->needs_number) {
        text_printf(out, "%d... ", line->written / 2 + 1);
    }
    text_printf(out, "%s%s", move, rating_signs[rating]);
    line->needs_number = false;
    line->written++;
    text_char(out, line->written % PLIES_A_LINE == 0 ? '\n' : ' ');
}

/* Forced passes are left out, as in the files that other programs read. But `--` after one would be
 * read as that pass, so then both are written. */
static void write_node(const Tree *tree, NodeId node, LineSoFar *line, Text *out) {
    const Move move = tree->nodes[node].move;
    const Side mover = line->position.side;
    if (move.square == SQUARE_PASS && line->after_forced_pass) {
        write_ply(PASS_TEXT, RATING_NONE, line, out);
    }
    write_ply(move_text(line->position.board, move).text, tree->nodes[node].rating, line, out);
    write_comment(tree_comment(tree, node), out);
    line->position = position_after(line->position, move);
    line->after_forced_pass = line->position.side == mover;
}

/* All that follows `parent`. Each variation comes after the move that it stands for. */
static void write_moves(const Tree *tree, NodeId parent, LineSoFar line, Text *out) {
    for (NodeId node = tree->nodes[parent].child; node != NO_NODE; node = tree->nodes[node].child) {
        const LineSoFar before = line;
        write_node(tree, node, &line, out);
        for (NodeId other = tree->nodes[node].sibling; other != NO_NODE;
             other = tree->nodes[other].sibling) {
            LineSoFar aside = before;
            aside.needs_number = line.needs_number = true;
            text_char(out, '(');
            write_node(tree, other, &aside, out);
            write_moves(tree, other, aside, out);
            close_variation(out);
        }
    }
}

void record_write_moves(const Record *record, Text *out) {
    const Position first = logica_position(&record->game, 0);
    write_comment(tree_comment(&record->tree, ROOT), out);
    write_moves(
        &record->tree, ROOT,
        (LineSoFar){.position = first, .after_forced_pass = first.side != record->game.start.side},
        out);
}

void write_pgn(const Record *record, Text *out) {
    const StatedResult result = record_result(record);
    write_tags(record, result, out);
    text_char(out, '\n');
    record_write_moves(record, out);
    result_write_pgn(result, out);
    text_add(out, "\n\n");
}

static bool is_bare(const Record *record) {
    const Tree *tree = &record->tree;
    for (NodeId node = ROOT; node < tree->count; node++) {
        if (tree->nodes[node].comment.length > 0 || tree->nodes[node].rating != RATING_NONE) {
            return false;
        }
    }
    return tree->count == record->game.count + 1 && record->game.lost_turns == 0;
}

void record_pack(const Record *record, Text *out) {
    if (!is_bare(record)) {
        write_pgn(record, out);
        return;
    }
    write_tags(record, record_result(record), out);
    for (int32_t ply = 0; ply < record->game.count; ply++) {
        text_add(out, ply_text(&record->game.plies[ply]).text);
    }
}

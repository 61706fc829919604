/* Reads and writes PGN: tags such as `[Black "Ana"]`, and then moves with comments, marks and
 * variations. */
#include "formats.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* White space, and the separators of the empty cells that a spreadsheet adds to each line. */
#define BLANKS " \t\n,;"

/* ---- Reading tags ---- */

/* Returns the length of the quote that starts `text`, or 0. Word processors make quotes curly. */
static size_t quote_length(const char *text) {
    return *text == '"' ? 1 : prefix_length(text, "“") + prefix_length(text, "”");
}

/* Returns the offset after `[Name` and any spaces, or 0 if no tag starts at `offset`. */
static size_t after_tag_name(Stream *stream, size_t offset) {
    if (stream_at(stream, offset) != '[' ||
        !isalpha((unsigned char)stream_at(stream, offset + 1))) {
        return 0;
    }
    return stream_find_other(stream, stream_find(stream, offset + 1, " \t\n\"[]"), " \t");
}

bool pgn_starts_at(Stream *stream, size_t offset) {
    const size_t value = after_tag_name(stream, offset);
    return value > 0 && quote_length(stream_peek(stream, value + strlen("“")) + value) > 0;
}

/* People leave quotes unescaped inside a value, so only a quote before a `]` closes it. Returns the
 * offset after that bracket, or 0 if the line has none. */
static size_t scan_quoted_value(Stream *stream, size_t at, bool is_curled, Text *value) {
    enum { MAX_STRAY_QUOTES = 8 };
    for (int32_t strays = 0; strays <= MAX_STRAY_QUOTES;) {
        const size_t stop = stream_find(stream, at, is_curled ? "\"\\\n\xe2" : "\"\\\n");
        const char *text = stream_peek(stream, stop + strlen("“]"));
        if (text[stop] == '\n' || text[stop] == '\0') {
            break;
        }
        text_append(value, text + at, stop - at);
        const size_t quote = quote_length(text + stop);
        const bool is_escape = text[stop] == '\\' &&
                               !text_ends_in_bad_byte(&stream->decoder, value) &&
                               (text[stop + 1] == '"' || text[stop + 1] == '\\');
        text_char(value, text[stop + is_escape]);
        at = stop + 1 + is_escape;
        const size_t after = quote > 0 ? stream_find_other(stream, stop + quote, " ") : 0;
        if (quote > 0 && stream_at(stream, after) == ']') {
            text_truncate(value, value->length - 1);
            return after + 1;
        }
        strays += quote > 0;
    }
    return 0;
}

/* XOT is a standard game whose first moves were picked at random. */
static void apply_variant(Builder *builder, const char *value) {
    static const char *const standard[] = {"", "standard", "othello", "reversi", NULL};
    if (strcasecmp(value, "directional") == 0) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
    } else if (strcasecmp(value, "xot") == 0) {
        record_add_other_tag(builder->record, "Variant", value);
    } else if (word_index(standard, value) < 0) {
        builder_fail(builder, _("a game of '%s', not of Reversi"), excerpt(value).text);
    }
}

static void apply_tag(Builder *builder, const char *name, const char *value) {
    const int32_t tag = word_index(tag_names, name);
    if (tag >= 0) {
        builder_tag(builder, (Tag)tag, value);
    } else if (strcasecmp(name, "Result") == 0) {
        builder_result(builder, value);
    } else if (strcasecmp(name, "Variant") == 0) {
        apply_variant(builder, value);
    } else if (strcasecmp(name, "Strict") == 0) {
        builder->record->game.strict |= strcasecmp(value, "yes") == 0;
    } else if (strcasecmp(name, "FEN") == 0) {
        PositionText position;
        position_apply(position_find(value, &position) ? &position : &(PositionText){0}, builder);
    } else {
        builder_other_tag(builder, name, value);
    }
}

/* The state of reading one game. */
typedef struct {
    Stream *stream;
    Builder *builder;
    Text name;
    Text text;
    bool has_result; /* the result that ends the movetext has been read */
} Parser;

/* Reads a tag whose value starts at offset `value`. If a quote is missing, the tag ends at its
 * first `]`. */
static void read_tag(Parser *parser, size_t value) {
    Stream *stream = parser->stream;
    const size_t quote = quote_length(stream_peek(stream, value + strlen("“")) + value);
    text_truncate(&parser->name, 0);
    text_append(&parser->name, stream_peek(stream, 0) + 1, value - 1);
    text_truncate(&parser->text, 0);
    size_t end = quote > 0 ? scan_quoted_value(stream, value + quote, quote > 1, &parser->text) : 0;
    if (end == 0) {
        stream_skip(stream, value + quote);
        text_truncate(&parser->text, 0);
        stream_take(stream, stream_find(stream, 0, "]\n"), &parser->text);
        end = stream_at(stream, 0) == ']' ? 1 : 0;
    }
    stream_skip(stream, end);
    apply_tag(parser->builder, trim(parser->name.data), trim(text_string(&parser->text)));
}

static bool is_event_tag(Stream *stream, size_t offset) {
    return prefix_length(stream_peek(stream, offset + strlen("[Event ")) + offset, "[Event ") > 0;
}

/* Skips blank lines, and the lines that start with `%`, which PGN leaves to other programs. */
static void skip_ignored_lines(Stream *stream) {
    for (;;) {
        const bool is_escaped = stream->is_at_line_start && stream_at(stream, 0) == '%';
        const size_t end =
            is_escaped ? stream_find(stream, 0, "\n") : stream_find_other(stream, 0, " \t,;");
        if (stream_at(stream, end) != '\n') {
            stream_skip(stream, is_escaped ? end : 0);
            return;
        }
        stream_skip(stream, end + 1);
    }
}

/* Returns false if another game's tags follow, which means that this game has no moves. */
static bool read_tags(Parser *parser) {
    Stream *stream = parser->stream;
    bool has_event = false;
    while (!builder_is_full(parser->builder)) {
        skip_ignored_lines(stream);
        const size_t blanks = stream_find_other(stream, 0, " \t");
        const size_t value = after_tag_name(stream, blanks);
        if (value == 0) {
            break;
        }
        stream_skip(stream, blanks);
        if (has_event && is_event_tag(stream, 0)) {
            return false;
        }
        has_event |= is_event_tag(stream, 0);
        parser->builder->line = stream->line;
        read_tag(parser, value - blanks);
    }
    return true;
}

/* ---- Reading moves ---- */

/* An Event tag starts a game even inside a comment, so that a missing brace spoils only one game.
 * Returns false if the comment is never closed. */
static bool read_comment_in_braces(Parser *parser) {
    Stream *stream = parser->stream;
    Text *comment = &parser->text;
    stream_skip(stream, 1);
    while (comment->length <= RECORD_GAME_LIMIT) {
        stream_take(stream, stream_find(stream, 0, "}\n"), comment);
        const char stop = stream_at(stream, 0);
        stream_skip(stream, 1);
        const char next = stream_at(stream, 0);
        if (stop == '}' && !(text_ends_in_bad_byte(&stream->decoder, comment) &&
                             (next == '}' || !isascii(next)))) {
            if (!movetext_read_property(parser->builder, comment->data, comment->length)) {
                builder_comment(parser->builder, trim(comment->data));
            }
            return true;
        }
        if (stop == '\0' || is_event_tag(stream, 0)) {
            return false;
        }
        text_add(comment, stop == '\n' ? " " : "");
    }
    stream_give_up(stream);
    return false;
}

static void read_comment_to_line_end(Parser *parser) {
    stream_take(parser->stream, stream_find(parser->stream, 0, "\n"), &parser->text);
    if (parser->text.data[strspn(parser->text.data, BLANKS)] != '\0') {
        builder_comment(parser->builder, parser->text.data + 1);
    }
}

/* Returns the length of the text up to the next comment, variation, tag or line end. */
static size_t moves_length(const Parser *parser) {
    Stream *stream = parser->stream;
    const char *stops = parser->builder->depth > 0 ? "{;()[\n" : "{;([\n";
    size_t length = stream_find(stream, 0, stops);
    while (stream_at(stream, length) == '[' && !pgn_starts_at(stream, length)) {
        length = stream_find(stream, length + 1, stops);
    }
    return length;
}

/* A game may lack its result, and the next game may lack its tags. So a line of moves also starts
 * the next game if this game is complete, or if the line starts again from move 1. */
static bool starts_next_game(const Parser *parser, const char *moves) {
    const Builder *builder = parser->builder;
    MoveRun run;
    if (builder->depth > 0 || moves[strspn(moves, BLANKS)] == '\0') {
        return false;
    }
    if (parser->has_result) {
        return true;
    }
    if (builder_game_over(builder)) {
        return longest_run(moves) > 0 ||
               (isalpha((unsigned char)*moves) && !(run_find(moves, &run) && run.starts_text));
    }
    return prefix_length(moves, "1.") > 0 && builder->record->game.count > 1;
}

/* Cuts a final result off `moves`. It is used only if the tags gave no result. */
static void take_result(Parser *parser, Text *moves) {
    const char *start = moves->data;
    const char *end = start + moves->length;
    while (end > start && strchr(BLANKS "\"", end[-1]) != NULL) {
        end--;
    }
    const char *word = end;
    while (word > start && strchr(BLANKS "\"", word[-1]) == NULL) {
        word--;
    }
    StatedResult *stated = &parser->builder->record->stated;
    StatedResult result = *stated;
    if (word < end && (*word == '*' || isdigit((unsigned char)*word)) &&
        result_scan_score(excerpt_of(word, (size_t)(end - word)).text, &result)) {
        parser->has_result = true;
        *stated = stated->winner == WINNER_UNKNOWN ? result : *stated;
        text_truncate(moves, (size_t)(word - start));
    }
}

/* Returns false, and consumes nothing, if the moves belong to the next game. */
static bool read_moves(Parser *parser) {
    Stream *stream = parser->stream;
    Builder *builder = parser->builder;
    const size_t length = moves_length(parser);
    line_normalize(&parser->text, stream_peek(stream, 0), length);
    if (stream->is_at_line_start && starts_next_game(parser, parser->text.data)) {
        return false;
    }
    stream_skip(stream, length);
    if (builder->depth == 0) {
        take_result(parser, &parser->text);
    }
    movetext_refuse_game(builder, movetext_read(builder, parser->text.data));
    return true;
}

/* Reads one comment, bracket or stretch of moves. Returns false when the game has ended. */
static bool read_element(Parser *parser) {
    Stream *stream = parser->stream;
    Builder *builder = parser->builder;
    const char first = stream_at(stream, 0);
    const bool is_other_format =
        stream->is_at_line_start && builder->depth == 0 &&
        (sgf_starts_at(stream, 0) ||
         (first == '{' && stream_at(stream, 1) == '"' && json_starts_at(stream, 0)));
    builder->line = stream->line;
    text_truncate(&parser->text, 0);
    if (first == '\0' || is_other_format || pgn_starts_at(stream, 0)) {
        return false;
    }
    if (first == '{') {
        if (!read_comment_in_braces(parser)) {
            builder_close_variations(builder);
            builder_slip(builder, _("a comment or a variation is never closed"));
            builder_keep_unplayed(builder, parser->text.data, parser->text.length);
            return false;
        }
    } else if (first == ';') {
        read_comment_to_line_end(parser);
    } else if (first == '(') {
        stream_skip(stream, 1);
        return builder_open_variation(builder, IN_PLACE_OF_LAST_MOVE);
    } else if (first == ')' && builder->depth > 0) {
        stream_skip(stream, 1);
        builder_close_variation(builder);
    } else if (first == '\n' || (first == '%' && stream->is_at_line_start)) {
        skip_ignored_lines(stream);
    } else {
        return read_moves(parser);
    }
    return true;
}

void pgn_read_moves(Stream *stream, Builder *builder) {
    Parser parser = {.stream = stream, .builder = builder};
    while (!builder_is_full(builder) && read_element(&parser)) {
    }
    if (builder->depth > 0) {
        builder_close_variations(builder);
        builder_slip(builder, _("a comment or a variation is never closed"));
    }
    text_free(&parser.text);
}

void pgn_read(Stream *stream, Builder *builder) {
    Parser parser = {.stream = stream, .builder = builder};
    if (read_tags(&parser)) {
        pgn_read_moves(stream, builder);
    }
    text_free(&parser.name);
    text_free(&parser.text);
}

/* ---- Writing ---- */

static void write_tag(const char *name, const char *value, Text *out) {
    text_char(out, '[');
    text_add(out, name);
    text_add(out, " \"");
    for (const char *special; (special = strpbrk(value, "\"\\\n")) != NULL; value = special + 1) {
        text_append(out, value, (size_t)(special - value));
        text_add(out, *special == '\n' ? " " : *special == '"' ? "\\\"" : "\\\\");
    }
    text_add(out, value);
    text_add(out, "\"]\n");
}

/* The seven required tags come first, in the order of the PGN standard. */
static void write_tags(const Record *record, StatedResult result, Text *out) {
    const LogicaGame *game = &record->game;
    Text value = {0};
    for (Tag tag = TAG_EVENT; tag <= TAG_BLACK; tag++) {
        text_truncate(&value, 0);
        if (tag == TAG_DATE) {
            date_convert(record_tag(record, tag), DATE_OF_PGN, &value);
        } else {
            text_add(&value, record_tag(record, tag));
        }
        write_tag(tag_names[tag],
                  value.length > 0  ? value.data
                  : tag == TAG_DATE ? "????.??.??"
                                    : "?",
                  out);
    }
    text_add(out, "[Result \"");
    result_write_pgn(result, out);
    text_add(out, "\"]\n");
    if (result.forfeit != ENDING_NONE) {
        write_tag("Termination", result.forfeit == ENDING_TIME ? "time forfeit" : "resignation",
                  out);
    }
    for (Tag tag = TAG_BLACK + 1; tag < TAG_COUNT; tag++) {
        if (record->tags[tag].length > 0) {
            write_tag(tag_names[tag], record_tag(record, tag), out);
        }
    }
    text_add(out, game->rule == RULE_DIRECTIONAL ? "[Variant \"directional\"]\n" : "");
    text_add(out, game->strict ? "[Strict \"yes\"]\n" : "");
    if (!position_is_start(game->start)) {
        text_add(out, "[FEN \"");
        position_write_fen(game->start, out);
        text_add(out, "\"]\n");
    }
    text_truncate(&value, 0);
    date_convert(record_tag(record, TAG_DATE), TIME_OF_PGN, &value);
    if (value.length > 0 && property_find(&record->other_tags, "Time") == NULL) {
        write_tag("Time", value.data, out);
    }
    for (Property tag = {0}; property_next(&record->other_tags, &tag);) {
        write_tag(tag.name, tag.value, out);
    }
    text_free(&value);
}

enum { PLIES_PER_LINE = 12, COMMENT_WIDTH = 72 };

/* Wraps only at a single space, since the reader turns a line end back into one. It never starts a
 * line with `[` or `%`, and puts a space before a leading quote or property, since the reader would
 * take those for something other than a comment. */
static void write_comment_in_braces(const char *text, const char *end, Text *out) {
    size_t line_start = out->length;
    text_add(out, *text == '"' || movetext_is_property(text, (size_t)(end - text)) ? "{ " : "{");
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

/* Writes each line of `text` as a comment of its own. PGN cannot escape a closing brace, so a line
 * that has one is written in the other form of comment, after a semicolon. */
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

/* The bracket directly follows the last move or comment, except after a semicolon comment, which
 * would swallow it. */
static void close_variation(Text *out) {
    size_t line_start = out->length - 1;
    while (line_start > 0 && out->data[line_start - 1] != '\n') {
        line_start--;
    }
    if (out->data[line_start] != ';') {
        text_truncate(out, out->length - 1);
    }
    text_add(out, ")\n");
}

/* The state of writing one line of play. */
typedef struct {
    Position position;
    bool after_forced_pass;
    int32_t plies_written;
    bool needs_number;
    bool has_properties;
} LineState;

/* Numbered marks come first, since they must directly follow their move. */
static void write_properties(const Node *node, Text *out) {
    for (Property property = {0}; property_next(&node->properties, &property);) {
        if (strcmp(property.name, PROPERTY_NAG) == 0) {
            text_printf(out, "$%s ", property.value);
        }
    }
    for (Property property = {0}; property_next(&node->properties, &property);) {
        if (strcmp(property.name, PROPERTY_NAG) != 0) {
            movetext_write_property(property, out);
            text_char(out, '\n');
        }
    }
}

static void write_ply(const char *move, MoveMark mark, LineState *line, Text *out) {
    if (line->plies_written % 2 == 0) {
        text_printf(out, "%d. ", line->plies_written / 2 + 1);
    } else if (line->needs_number) {
        text_printf(out, "%d... ", line->plies_written / 2 + 1);
    }
    text_printf(out, "%s%s", move, move_mark_texts[mark]);
    line->needs_number = false;
    line->plies_written++;
    text_char(out, line->plies_written % PLIES_PER_LINE == 0 ? '\n' : ' ');
}

/* Forced passes are left out, as other programs expect. But a lost turn right after one would be
 * read as that pass, so then both are written. */
static void write_node(const Tree *tree, NodeId node, LineState *line, Text *out) {
    const Move move = tree->nodes[node].move;
    const Side mover = line->position.side;
    if (move.square == SQUARE_PASS && line->after_forced_pass) {
        write_ply(PASS_TEXT, MOVE_MARK_NONE, line, out);
    }
    write_ply(move_text(line->position.board, move).text, tree->nodes[node].mark, line, out);
    if (line->has_properties) {
        write_properties(&tree->nodes[node], out);
    }
    write_comment(tree_comment(tree, node), out);
    line->position = position_after(line->position, move);
    line->after_forced_pass = line->position.side == mover;
}

/* Writes the descendants of `parent`. Each variation comes after the move that it replaces. */
static void write_moves(const Tree *tree, NodeId parent, LineState line, Text *out) {
    for (NodeId node = tree->nodes[parent].child; node != NO_NODE; node = tree->nodes[node].child) {
        const LineState before = line;
        write_node(tree, node, &line, out);
        for (NodeId other = tree->nodes[node].sibling; other != NO_NODE;
             other = tree->nodes[other].sibling) {
            LineState variation = before;
            variation.needs_number = line.needs_number = true;
            text_char(out, '(');
            write_node(tree, other, &variation, out);
            write_moves(tree, other, variation, out);
            close_variation(out);
        }
    }
}

static void write_tree(const Record *record, bool has_properties, Text *out) {
    const Position first = logica_position(&record->game, 0);
    const LineState line = {.position = first,
                            .after_forced_pass = first.side != record->game.start.side,
                            .has_properties = has_properties};
    if (has_properties) {
        write_properties(&record->tree.nodes[ROOT], out);
    }
    write_comment(tree_comment(&record->tree, ROOT), out);
    write_moves(&record->tree, ROOT, line, out);
}

void record_write_movetext(const Record *record, Text *out) {
    write_tree(record, false, out);
}

void pgn_write(const Record *record, Text *out) {
    const StatedResult result = record_result(record);
    write_tags(record, result, out);
    text_char(out, '\n');
    write_tree(record, true, out);
    result_write_pgn(result, out);
    text_add(out, "\n\n");
}

static bool has_only_moves(const Record *record) {
    const Tree *tree = &record->tree;
    for (NodeId node = ROOT; node < tree->count; node++) {
        const Node *entry = &tree->nodes[node];
        if (entry->comment.length > 0 || entry->properties.length > 0 ||
            entry->mark != MOVE_MARK_NONE) {
            return false;
        }
    }
    return tree->count == record->game.count + 1 && record->game.lost_turns == 0;
}

void record_write_compact(const Record *record, Text *out) {
    if (!has_only_moves(record)) {
        pgn_write(record, out);
        return;
    }
    write_tags(record, record_result(record), out);
    for (int32_t ply = 0; ply < record->game.count; ply++) {
        text_add(out, ply_text(&record->game.plies[ply]).text);
    }
}

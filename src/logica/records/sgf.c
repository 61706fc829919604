/* Reads and writes SGF and GGF, which share one grammar: `(;NAME[value]NAME[value];...)`. A GGF
 * game is a single node, and has its own names for some properties. */
#define GGF_EVENT "Event: "
#define GGF_ROUND "Round: "

/* The SGF name of each Tag. GGF has its own names for the players' Elo. */
#include "formats.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *const sgf_tags[TAG_COUNT + 1] = {
    [TAG_EVENT] = "EV",         [TAG_SITE] = "PC",         [TAG_DATE] = "DT",
    [TAG_ROUND] = "RO",         [TAG_WHITE] = "PW",        [TAG_BLACK] = "PB",
    [TAG_COMMENT] = "GC",       [TAG_BLACK_RATING] = "BR", [TAG_WHITE_RATING] = "WR",
    [TAG_UNPLAYED] = "UNPLAYED"};
static const char *const ggf_elo_tags[] = {[SIDE_BLACK] = "RB", [SIDE_WHITE] = "RW", NULL};

/* Other tags that have a usual name in both SGF and PGN. Any further tag keeps the name that it was
 * read with. */
static const char *const sgf_other_tags[] = {"AN", "SO", "CP", "ON", NULL};
static const char *const pgn_other_tags[] = {"Annotator", "Source", "Copyright", "Opening", NULL};

/* The SGF property for each MoveMark. */
static const Property mark_properties[MOVE_MARK_COUNT] = {
    {"", ""}, {"TE", "1"}, {"BM", "1"}, {"TE", "2"}, {"BM", "2"}, {"IT", ""}, {"DO", ""}};

static const char *const setup_names[] = {"AB", "AW", "AE", "PL", NULL};

/* These properties are about a position and not about the game, even in the first node. */
static const char *const node_property_names[] = {"N",  "V",  "AR", "BL", "CR", "DD", "DM", "FG",
                                                  "GB", "GW", "HO", "LB", "LN", "MA", "MN", "PM",
                                                  "SL", "SQ", "TR", "UC", "VW", "WL", NULL};

static bool is_one_of(const char *name, const char *const *names) {
    return word_index(names, name) >= 0;
}

/* GM and FF belong only in the first node of a game. */
static bool is_first_node(const char *text) {
    return prefix_length(text, ";GM[") + prefix_length(text, ";FF[") > 0;
}

static void write_escaped(const char *name, const char *value, Text *out) {
    text_add(out, name);
    text_char(out, '[');
    for (; *value != '\0'; value++) {
        text_add(out, *value == ']' || *value == '\\' ? "\\" : "");
        text_char(out, *value);
    }
    text_char(out, ']');
}

/* Writes a property list. A repeated name is written once, with a list of values. */
static void write_properties(const Text *properties, Text *out) {
    const char *previous = "";
    for (Property property = {0}; property_next(properties, &property); previous = property.name) {
        write_escaped(strcmp(property.name, previous) == 0 ? "" : property.name, property.value,
                      out);
    }
}

/* ---- Reading: what the properties mean ---- */

typedef struct {
    Stream *stream;
    Builder *builder;
    Text node; /* the current node's properties, which are applied when it ends */
    Text name;
    Text value;
    int64_t nodes;
    bool is_ggf;
    /* The starting position is built up from set-up properties, until the first move. */
    Squares discs[2];
    bool has_discs;
    bool has_mover;
    Side mover;
    Text root_setup;          /* the set-up properties outside any variation, as SGF text */
    bool has_setup_in_branch; /* so the other variations do not share the start */
    /* A variation that sets up another position has no place in the tree, and is kept as text. */
    Text raw;
    int32_t raw_depth; /* how many brackets are open in `raw` */
} Parser;

/* Scans `f5`, or Quarry's `fe`. Returns its length, or 0. */
static size_t scan_point(const char *text, int32_t *square) {
    const int32_t column = ascii_lower(text[0]) - 'a';
    if (column < 0 || column >= BOARD_SIDE) {
        return 0;
    }
    const int32_t row =
        isdigit((unsigned char)text[1]) ? text[1] - '1' : ascii_lower(text[1]) - 'a';
    *square = square_at(column, row);
    return row >= 0 && row < BOARD_SIDE ? 2 : 0;
}

/* Scans a point, or a rectangle such as `aa:cc` by any two opposite corners. Returns 0 for anything
 * else. */
static Squares scan_area(const char *value) {
    int32_t first;
    int32_t last;
    Squares area = 0;
    if (scan_point(value, &first) == 0 ||
        scan_point(value + (value[2] == ':' ? 3 : 0), &last) == 0) {
        return 0;
    }
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        const int32_t row = square_row(square);
        const int32_t column = square_column(square);
        if ((row - square_row(first)) * (row - square_row(last)) <= 0 &&
            (column - square_column(first)) * (column - square_column(last)) <= 0) {
            area |= square_bit(square);
        }
    }
    return area;
}

static Side side_named(const char *value) {
    return ascii_lower(value[0]) == 'w' ? SIDE_WHITE : SIDE_BLACK;
}

static bool is_at_start(const Builder *builder) {
    return builder->branch.is_main && builder->record->game.count == 0 &&
           builder->trailing_passes == 0;
}

static void set_start(Parser *parser, Side mover) {
    const Squares usual[] = {BOARD_START.own, BOARD_START.other};
    builder_set_start(parser->builder,
                      position_of(parser->has_discs ? parser->discs : usual, mover));
}

static void apply_setup(Parser *parser, Property property) {
    Builder *builder = parser->builder;
    const bool is_turn = strcmp(property.name, "PL") == 0;
    const Squares area = scan_area(property.value);
    if (!is_at_start(builder) || (!is_turn && area == 0)) {
        if (!is_turn) {
            builder_slip(builder, _("cannot set up '%s'"), excerpt(property.value).text);
        }
        return;
    }
    if (is_turn) {
        parser->has_mover = true;
        parser->mover = side_named(property.value);
    } else {
        parser->has_discs = true;
        parser->discs[SIDE_BLACK] &= ~area;
        parser->discs[SIDE_WHITE] &= ~area;
        parser->discs[side_named(property.name + 1)] |= property.name[1] != 'E' ? area : 0;
    }
    parser->has_setup_in_branch |= builder->depth > 0;
    if (builder->depth == 0) {
        write_escaped(property.name, property.value, &parser->root_setup);
        builder->size += sizeof "AB[aa]";
    }
    set_start(parser, parser->mover);
}

/* GGF writes a move as `f5/evaluation/seconds`. */
static void apply_move(Parser *parser, Side side, const char *value) {
    Builder *builder = parser->builder;
    text_truncate(&parser->value, 0);
    text_add(&parser->value, value);
    char *rest = parser->value.data;
    const char *move = trim(next_field(&rest, '/'));
    ParsedMove parsed = {SQUARE_PASS, NO_SQUARE};
    /* Without PL, the side that moves first has the turn. */
    if (parser->has_discs && !parser->has_mover && is_at_start(builder)) {
        parser->has_mover = true;
        set_start(parser, side);
    }
    if (prefix_length(move, "resign") > 0 && builder->branch.is_main) {
        builder->record->stated =
            (StatedResult){.winner = winner_of(side_other(side)), .forfeit = ENDING_RESIGNED};
    } else if (move[0] == '\0' || strcmp(move, "tt") == 0 ||
               move[move_parse(move, &parsed)] == '\0' ||
               move[scan_point(move, &parsed.square)] == '\0') {
        builder_move_by(builder, side, parsed);
    } else {
        builder_refuse_word(builder, move, strlen(move));
        builder_keep_unplayed(builder, move, strlen(move));
    }
    for (int32_t part = 0; part < 2 && rest != NULL; part++) {
        const char *number = trim(next_field(&rest, '/'));
        if (number[0] != '\0' && parsed.square != SQUARE_PASS) {
            builder_property(builder, part == 0 ? PROPERTY_VALUE : PROPERTY_SECONDS, number);
        }
    }
}

/* GGF gives the whole start at once: the size, the cells and the side to move. */
static void read_board(Parser *parser, const char *value) {
    Position start;
    const char *cells = value + 1;
    parser->is_ggf = true;
    if (value[0] != '8' || !is_at_start(parser->builder) || !position_scan(&cells, &start, NULL)) {
        builder_fail(parser->builder, _("the starting position is not an 8 by 8 board"));
    } else {
        builder_set_start(parser->builder, start);
    }
}

/* SGF gives the size as `8` or `8:8`. GGF may add letters, of which `a` means anti-Reversi. */
static void check_size(Builder *builder, Property property) {
    const char *digits = property.value + strcspn(property.value, DIGITS);
    if (digits[0] != '8' || isdigit((unsigned char)digits[1]) ||
        (digits[1] == ':' && strcmp(digits, "8:8") != 0)) {
        builder_fail(builder, _("the board size is %s; only 8 by 8 is played"),
                     excerpt(property.value).text);
    } else if (strchr(property.value, 'a') != NULL) {
        builder_fail(builder, _("a game of '%s', not of Reversi"), "anti-Reversi");
    } else if (strpbrk(property.value, LETTERS) != NULL) {
        builder_other_tag(builder, "MatchType", property.value);
    }
}

/* SGF numbers the kinds of game, with 1 for Go and 2 for Reversi. GGF names them. */
static void check_game(Builder *builder, const char *value) {
    static const char *const reversi[] = {"2", "Othello", "Reversi", NULL};
    if (!is_one_of(value, reversi)) {
        builder_fail(builder, _("a game of '%s', not of Reversi"),
                     excerpt(strcmp(value, "1") == 0 ? "Go" : value).text);
    }
}

/* A GGF comment before the board is about the whole game, or holds a tag that GGF lacks. */
static void read_game_comment(Builder *builder, const char *value) {
    const size_t event = prefix_length(value, GGF_EVENT);
    const size_t round = prefix_length(value, GGF_ROUND);
    builder_tag(builder,
                event > 0   ? TAG_EVENT
                : round > 0 ? TAG_ROUND
                            : TAG_COMMENT,
                value + event + round);
}

/* Returns false unless the property is known to be about the whole game. */
static bool apply_to_game(Parser *parser, Property property) {
    static const char *const file_properties[] = {"FF", "CA", NULL};
    Builder *builder = parser->builder;
    const char *name = property.name;
    int32_t index;
    if ((index = word_index(sgf_tags, name)) >= 0) {
        builder_tag(builder, (Tag)index, property.value);
    } else if ((index = word_index(ggf_elo_tags, name)) >= 0) {
        builder_tag(builder, (Tag)(TAG_BLACK_RATING + index), property.value);
    } else if ((index = word_index(sgf_other_tags, name)) >= 0) {
        builder_other_tag(builder, pgn_other_tags[index], property.value);
    } else if (strcmp(name, "RE") == 0) {
        StatedResult *stated = &builder->record->stated;
        if (!result_scan(property.value, stated) && !result_scan_lead(property.value, stated)) {
            builder_result(builder, property.value);
        }
    } else if (strcmp(name, "BO") == 0) {
        read_board(parser, property.value);
    } else if (strcmp(name, "GM") == 0) {
        check_game(builder, property.value);
    } else if (strcmp(name, "SZ") == 0 || strcmp(name, "TY") == 0) {
        check_size(builder, property);
    } else {
        return is_one_of(name, file_properties);
    }
    return true;
}

/* Returns false unless the property is a comment or a mark. */
static bool apply_annotation(Parser *parser, Property property) {
    Builder *builder = parser->builder;
    const bool is_ggf_comment = strcmp(property.name, "CO") == 0;
    if (is_ggf_comment && !parser->is_ggf && is_at_start(builder)) {
        read_game_comment(builder, property.value);
        return true;
    }
    if (is_ggf_comment || strcmp(property.name, "C") == 0) {
        builder_comment(builder, property.value);
        return true;
    }
    for (MoveMark mark = MOVE_MARK_GOOD; mark < MOVE_MARK_COUNT; mark++) {
        if (strcmp(property.name, mark_properties[mark].name) == 0 &&
            (mark_properties[mark].value[0] == '\0' ||
             (property.value[0] == '2') == (mark_properties[mark].value[0] == '2'))) {
            builder_mark(builder, move_mark_texts[mark], strlen(move_mark_texts[mark]));
            return true;
        }
    }
    return false;
}

static bool is_move(const char *name) {
    return (name[0] == 'B' || name[0] == 'W') && name[1] == '\0';
}

static bool changes_board(const char *name) {
    return is_move(name) || is_one_of(name, setup_names);
}

static void apply_property(Parser *parser, Property property) {
    Builder *builder = parser->builder;
    if (is_move(property.name)) {
        apply_move(parser, side_named(property.name), property.value);
    } else if (changes_board(property.name)) {
        apply_setup(parser, property);
    } else if (apply_annotation(parser, property) ||
               (builder->branch.is_main && apply_to_game(parser, property))) {
        return;
    } else if (parser->nodes == 1 && !is_one_of(property.name, node_property_names)) {
        builder_other_tag(builder, property.name, property.value);
    } else {
        builder_property(builder, property.name, property.value);
    }
}

/* Whether the node just read is in a variation, and sets up a position that the tree cannot
 * hold. */
static bool starts_raw_variation(Parser *parser) {
    const Branch *branch = &parser->builder->branch;
    if (branch->is_main || branch->is_stuck || parser->builder->depth == 0) {
        return false;
    }
    const char *turn = property_find(&parser->node, "PL");
    bool has_discs = false;
    for (Property property = {0}; property_next(&parser->node, &property);) {
        has_discs |= property.name[0] == 'A' && is_one_of(property.name, setup_names);
    }
    text_truncate(&parser->raw, 0);
    /* An export has the main line's start in its first node, so this variation must first undo
     * that. */
    if (parser->has_setup_in_branch && branch->now.node == ROOT) {
        const char *root = text_string(&parser->root_setup);
        const char *start = root[0] != '\0' || has_discs ? root : "AB[ed][de]AW[dd][ee]";
        text_printf(&parser->raw, ";AE[aa:hh]%s%s", start[0] != '\0' ? ";" : "", start);
        return true;
    }
    return has_discs || (turn != NULL && side_named(turn) != branch->now.position.side);
}

/* Applies a node's properties, those that change the board first, since a comment may come before
 * its move. The first node is applied in its own order, because it is the whole of a GGF game. */
static void end_node(Parser *parser) {
    if (parser->node.length == 0) {
        return;
    }
    if (parser->raw_depth == 0 && starts_raw_variation(parser)) {
        builder_warn(parser->builder, _("a variation sets up another position, so it is kept only "
                                        "to be exported"));
        parser->raw_depth = 1;
    }
    if (parser->raw_depth > 0) {
        text_char(&parser->raw, ';');
        write_properties(&parser->node, &parser->raw);
        parser->builder->size += parser->node.length;
    }
    for (int32_t pass = 0; pass < 2 && parser->raw_depth == 0; pass++) {
        for (Property property = {0}; property_next(&parser->node, &property);) {
            if ((parser->nodes == 1 || changes_board(property.name)) == (pass == 0)) {
                apply_property(parser, property);
            }
        }
    }
    text_truncate(&parser->node, 0);
}

/* ---- Reading: the grammar ---- */

/* Whether a property's name and its bracket, or a bracket of the tree, come at `offset`. */
static bool continues_tree(Stream *stream, size_t offset) {
    offset = stream_find_other(stream, offset, SPACES ";");
    const size_t end = stream_find_other(stream, offset, LETTERS);
    const char next =
        stream_at(stream, end > offset ? stream_find_other(stream, end, SPACES) : end);
    return end > offset ? next == '[' : next == '(' || next == ')';
}

/* A remark may also hold `(;`, so what follows must look like SGF too. */
bool sgf_starts_at(Stream *stream, size_t offset) {
    if (stream_at(stream, offset) != '(' || (uint8_t)stream_at(stream, offset + 1) > ';') {
        return false;
    }
    offset = stream_find_other(stream, offset + 1, SPACES);
    return stream_at(stream, offset) == ';' && continues_tree(stream, offset);
}

/* Reads a property's name. Old SGF spells names out, as in `AddBlack`, where only the capitals
 * count. Digits in a name are dropped. But moves with no property round them are a slip, or they
 * would be lost. */
static void read_name(Parser *parser) {
    Stream *stream = parser->stream;
    const size_t length = stream_find_other(stream, 0, LETTERS DIGITS);
    const char *text = stream_peek(stream, 0);
    const bool is_spelt_out = length > 2 && strspn(text, LOWERCASE_LETTERS) < length;
    int32_t digits = 0;
    text_truncate(&parser->name, 0);
    for (size_t i = 0; i < length; i++) {
        digits += isdigit((unsigned char)text[i]) != 0;
        if (parser->name.length < RECORD_TEXT - 1 &&
            (is_spelt_out ? isupper((unsigned char)text[i]) : isalpha((unsigned char)text[i]))) {
            text_char(&parser->name, (char)toupper((unsigned char)text[i]));
        }
    }
    if (digits > 0 && stream_at(stream, stream_find_other(stream, length, SPACES)) != '[' &&
        move_parse(stream_peek(stream, 0), &(ParsedMove){0}) > 0) {
        end_node(parser);
        builder_slip(parser->builder, _("moves outside a property; write each as B[f5] or W[d6]"));
        builder_keep_unplayed(parser->builder, stream_peek(stream, 0), length);
    }
    stream_skip(stream, length);
}

/* If a value has a byte that could not be decoded, a backslash or a bracket in it may be half of a
 * character. Such a value ends only at a bracket that valid SGF follows. */
static void read_value(Parser *parser) {
    Stream *stream = parser->stream;
    Text *value = &parser->value;
    bool is_damaged = false;
    text_truncate(value, 0);
    stream_skip(stream, 1);
    while (value->length <= RECORD_GAME_LIMIT) {
        const size_t start = value->length;
        stream_take(stream, stream_find(stream, 0, "]\\"), value);
        is_damaged |= stream->decoder.failed_encoding.text[0] != '\0' &&
                      strstr(value->data + start, "\ufffd") != NULL;
        const char stop = stream_at(stream, 0);
        stream_skip(stream, 1);
        const char next = stream_at(stream, 0);
        const bool tree_follows =
            is_damaged && (stop == ']' ? continues_tree(stream, 0) || next == '[' || next == '\0'
                                       : next == ']' && continues_tree(stream, 1));
        if (stop == '\0') {
            return;
        }
        if (stop == ']' && (!is_damaged || tree_follows)) {
            property_add(&parser->node, text_string(&parser->name), trim(value->data));
            return;
        }
        if (stop == '\\' && !tree_follows) {
            text_append(value, &next, next != '\n' && next != '\0' ? 1 : 0);
            stream_skip(stream, 1);
        }
    }
    stream_give_up(stream);
}

/* Returns false past the limit on nesting. */
static bool open_branch(Parser *parser) {
    if (parser->raw_depth == 0) {
        return builder_open_variation(parser->builder, AFTER_LAST_MOVE);
    }
    text_char(&parser->raw, '(');
    parser->builder->size++;
    parser->raw_depth++;
    return true;
}

/* Returns false for the bracket that ends the game. */
static bool close_branch(Parser *parser) {
    Builder *builder = parser->builder;
    if (parser->raw_depth > 0 && --parser->raw_depth > 0) {
        text_char(&parser->raw, ')');
        return true;
    }
    if (parser->raw.length > 0) {
        builder_property(builder, PROPERTY_SGF, parser->raw.data);
        text_truncate(&parser->raw, 0);
    }
    if (builder->depth == 0) {
        return false;
    }
    builder_close_variation(builder);
    return true;
}

/* Reads one name, value or symbol. Returns false when the game has ended. */
static bool read_element(Parser *parser) {
    Stream *stream = parser->stream;
    Builder *builder = parser->builder;
    const char *text = stream_peek(stream, strlen("(;GM["));
    const char next = *text;
    if (next == '(' || next == ')' || next == ';' || next == '\0') {
        end_node(parser);
        builder->line = stream->line;
    }
    if (next == '\0' || (next == '(' && is_first_node(text + 1))) {
        builder_close_variations(builder);
        builder_slip(builder, next == '\0' ? _("the file ends in the middle of the game")
                                           : _("the game has no closing bracket"));
        return false;
    }
    if (next == '[' && parser->name.length > 0) {
        read_value(parser);
    } else if (isalpha((unsigned char)next)) {
        read_name(parser);
    } else {
        parser->nodes += next == ';';
        stream_skip(stream, 1);
    }
    builder->size += parser->node.length > RECORD_GAME_LIMIT ? parser->node.length : 0;
    return next == '(' ? open_branch(parser) : next != ')' || close_branch(parser);
}

void sgf_read(Stream *stream, Builder *builder) {
    Parser parser = {.stream = stream, .builder = builder};
    stream_skip(stream, 1);
    while (!builder_is_full(builder) && read_element(&parser)) {
    }
    Text *const texts[] = {&parser.node, &parser.name, &parser.value, &parser.root_setup,
                           &parser.raw};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_free(texts[i]);
    }
}

/* ---- Writing SGF ---- */

/* Whether a property from another format can be written under its own name, and be read back
 * unchanged. */
static bool is_unreserved_name(const char *name) {
    static const char *const reserved[] = {"C",  "CO", "RE", "BO", "GM", "SZ", "TY",
                                           "FF", "CA", "TE", "BM", "IT", "DO", NULL};
    return name[strspn(name, UPPERCASE_LETTERS)] == '\0' && !changes_board(name) &&
           !is_one_of(name, reserved) && !is_one_of(name, sgf_tags) &&
           !is_one_of(name, ggf_elo_tags) && !is_one_of(name, sgf_other_tags);
}

static void write_sgf_tag(const char *name, const char *value, Text *out) {
    if (value[0] != '\0') {
        text_char(out, '\n');
        write_escaped(name, value, out);
    }
}

/* Black comes before White, as everywhere but in PGN. */
static Tag tag_in_order(int32_t index) {
    return index == TAG_WHITE ? TAG_BLACK : index == TAG_BLACK ? TAG_WHITE : (Tag)index;
}

static void write_sgf_tags(const Record *record, Text *out, Omissions *omissions) {
    Text text = {0};
    record_iso_date(record, &text);
    for (int32_t i = 0; i < TAG_COUNT; i++) {
        const Tag tag = tag_in_order(i);
        write_sgf_tag(sgf_tags[tag], tag == TAG_DATE ? text_string(&text) : record_tag(record, tag),
                      out);
    }
    text_truncate(&text, 0);
    date_convert(record_tag(record, TAG_DATE), TIME_OF_PGN, &text);
    if (text.length > 0) {
        omit_named(omissions, "Time");
    }
    text_truncate(&text, 0);
    result_write_sgf(record_result(record), &text);
    write_sgf_tag("RE", text_string(&text), out);
    text_truncate(&text, 0);
    for (Property tag = {0}; property_next(&record->other_tags, &tag);) {
        const int32_t index = word_index(pgn_other_tags, tag.name);
        if (index >= 0 ||
            (is_unreserved_name(tag.name) && !is_one_of(tag.name, node_property_names))) {
            property_add(&text, index >= 0 ? sgf_other_tags[index] : tag.name, tag.value);
        } else {
            omit_named(omissions, tag.name);
        }
    }
    text_add(out, text.length > 0 ? "\n" : "");
    write_properties(&text, out);
    text_free(&text);
}

static void write_point(int32_t square, Text *out) {
    assert(square != SQUARE_PASS); /* record_export() refuses a game with a lost turn */
    text_printf(out, "[%c%c]", 'a' + square_column(square), 'a' + square_row(square));
}

/* The discs are always set up, since some programs start from an empty board. */
static void write_sgf_start(Position start, Text *out) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        Squares discs = position_discs(start, side);
        if (discs != 0) {
            text_printf(out, "\nA%c", side_letter(side));
        }
        for (; discs != 0; discs &= discs - 1) {
            write_point(squares_first(discs), out);
        }
    }
    if (board_empty(start.board) == UINT64_MAX) {
        text_add(out, "AE[aa]"); /* or it would be read as the usual start */
    }
    text_printf(out, "\nPL[%c]", side_letter(start.side));
}

static void write_annotations(const Node *node, Text *out, Omissions *omissions) {
    Text kept = {0};
    if (node->mark != MOVE_MARK_NONE) {
        property_add(&kept, mark_properties[node->mark].name, mark_properties[node->mark].value);
    }
    for (Property property = {0}; property_next(&node->properties, &property);) {
        if (is_unreserved_name(property.name) &&
            (node->parent != NO_NODE || is_one_of(property.name, node_property_names))) {
            property_add(&kept, property.name, property.value);
        } else if (strcmp(property.name, PROPERTY_SGF) != 0) {
            omit_named(omissions, property.name);
        }
    }
    if (node->comment.length > 0) {
        property_add(&kept, "C", node->comment.data);
    }
    write_properties(&kept, out);
    text_free(&kept);
}

/* Whether a raw variation closes every bracket that it opens, and starts no new game. It may have
 * been edited while it was in a PGN file. */
static bool is_balanced(const char *text) {
    int32_t depth = text[0] == ';' ? 0 : -1;
    bool in_value = false;
    for (; *text != '\0' && depth >= 0; text++) {
        if (!in_value && is_first_node(text)) {
            return false;
        }
        if (in_value && *text == '\\' && text[1] != '\0') {
            text++;
        } else {
            depth += in_value ? 0 : (*text == '(') - (*text == ')');
            in_value = in_value ? *text != ']' : *text == '[';
        }
    }
    return depth == 0 && !in_value;
}

/* Writes the descendants of `parent`, which is `position` after `plies` plies. */
static void write_sgf_moves(const Tree *tree, NodeId parent, Position position, int32_t plies,
                            Text *out, Omissions *omissions) {
    enum { PLIES_PER_LINE = 10 };
    const Node *nodes = tree->nodes;
    const bool has_raw = property_find(&nodes[parent].properties, PROPERTY_SGF) != NULL;
    const bool forks = has_raw || tree_count_children(tree, parent) > 1;
    for (NodeId node = nodes[parent].child; node != NO_NODE; node = nodes[node].sibling) {
        text_add(out, forks ? "\n(" : plies % PLIES_PER_LINE == 0 ? "\n" : "");
        text_printf(out, ";%c", side_letter(position.side));
        write_point(nodes[node].move.square, out);
        write_annotations(&nodes[node], out, omissions);
        write_sgf_moves(tree, node, position_after(position, nodes[node].move), plies + 1, out,
                        omissions);
        text_add(out, forks ? ")" : "");
    }
    /* An empty first variation keeps a raw one from becoming the main line. */
    text_add(out, has_raw && nodes[parent].child == NO_NODE ? "(;)" : "");
    for (Property raw = {0}; has_raw && property_next(&nodes[parent].properties, &raw);) {
        if (strcmp(raw.name, PROPERTY_SGF) == 0 && is_balanced(raw.value)) {
            text_printf(out, "\n(%s)", raw.value);
        } else if (strcmp(raw.name, PROPERTY_SGF) == 0) {
            omit(omissions, OMITTED_VARIATIONS);
        }
    }
}

void sgf_write(const Record *record, Text *out, Omissions *omissions) {
    text_add(out, "(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    write_sgf_tags(record, out, omissions);
    write_sgf_start(record->game.start, out);
    write_annotations(&record->tree.nodes[ROOT], out, omissions);
    write_sgf_moves(&record->tree, ROOT, logica_position(&record->game, 0), 0, out, omissions);
    text_add(out, ")\n");
}

/* ---- Writing GGF ---- */

/* Whether `text` is digits with an optional sign and point, followed only by characters of
 * `also_allowed`. */
static bool is_number(const char *text, const char *also_allowed) {
    text += *text == '-' || *text == '+' ? 1 : 0;
    const size_t digits = strspn(text, DIGITS);
    const char *rest = text + digits + (text[digits] == '.' ? 1 : 0);
    return digits > 0 && rest[strspn(rest, also_allowed)] == '\0';
}

/* GGF has no escapes, so unsafe characters are replaced. Its readers find a game by its line and by
 * its `(;` and `;)`, so a value must not hold those either. */
static void write_ggf_property(const char *name, const char *label, const char *value, Text *out,
                               Omissions *omissions) {
    static const char unsafe[] = "[]\\\n";
    static const char replacements[] = "()/ ";
    if (value[0] == '\0') {
        return;
    }
    text_printf(out, "%s[%s", name, label);
    for (; *value != '\0'; value++) {
        const char *found = strchr(unsafe, *value);
        const char character = (char)(found != NULL ? replacements[found - unsafe] : *value);
        const char before = out->data[out->length - 1];
        if ((before == '(' && character == ';') || (before == ';' && character == ')')) {
            text_char(out, ' ');
        }
        if (found != NULL && *value != '\n') {
            omit(omissions, OMITTED_BRACKETS);
        }
        text_char(out, character);
    }
    text_char(out, ']');
}

static void write_ggf_elo(const Record *record, Tag tag, const char *name, Text *out,
                          Omissions *omissions) {
    const char *elo = record_tag(record, tag);
    if (is_number(elo, DIGITS)) {
        write_ggf_property(name, "", elo, out, omissions);
    } else if (elo[strspn(elo, "-")] != '\0') {
        omit_named(omissions, tag_names[tag]);
    }
}

/* NBoard refuses a game with an unknown property or a malformed number, so only what it accepts is
 * written. */
static void write_ggf_tags(const Record *record, Text *out, Omissions *omissions) {
    static const char *const clocks[] = {"TI", "TB", "TW", NULL};
    Text text = {0};
    date_convert(record_tag(record, TAG_DATE), DATE_OF_GGF, &text);
    write_ggf_property("PC", "", record_tag(record, TAG_SITE), out, omissions);
    write_ggf_property("DT", "", text_string(&text), out, omissions);
    write_ggf_property("PB", "", record_tag(record, TAG_BLACK), out, omissions);
    write_ggf_property("PW", "", record_tag(record, TAG_WHITE), out, omissions);
    write_ggf_property("CO", GGF_EVENT, record_tag(record, TAG_EVENT), out, omissions);
    write_ggf_property("CO", GGF_ROUND, record_tag(record, TAG_ROUND), out, omissions);
    write_ggf_property("CO", "", record_tag(record, TAG_COMMENT), out, omissions);
    write_ggf_elo(record, TAG_BLACK_RATING, "RB", out, omissions);
    write_ggf_elo(record, TAG_WHITE_RATING, "RW", out, omissions);
    if (record_has_slip(record)) {
        omit_named(omissions, tag_names[TAG_UNPLAYED]);
    }
    for (Property tag = {0}; property_next(&record->other_tags, &tag);) {
        const int32_t clock = word_index(clocks, tag.name);
        if (clock >= 0 && isdigit((unsigned char)tag.value[0]) &&
            is_number(tag.value, DIGITS ":/")) {
            write_ggf_property(clocks[clock], "", tag.value, out, omissions);
        } else {
            omit_named(omissions, tag.name);
        }
    }
    const StatedResult result = record_result(record);
    text_truncate(&text, 0);
    result_write_ggf(result, &text);
    write_ggf_property("RE", "", text_string(&text), out, omissions);
    if (text.length == 0 && result.winner != WINNER_UNKNOWN) {
        omit(omissions, OMITTED_RESULT);
    }
    text_free(&text);
}

static void write_ggf_start(Position start, Text *out) {
    Text cells = {0};
    position_format(start, &cells);
    text_add(out, "TY[8]BO[8");
    for (size_t i = 0; i < cells.length; i++) {
        text_add(out, i % BOARD_SIDE == 0 && i < SQUARE_COUNT ? " " : "");
        text_char(out, (char)(cells.data[i] == 'X' ? '*' : cells.data[i]));
    }
    text_char(out, ']');
    text_free(&cells);
}

static const char *ggf_number(const Node *node, const char *name, Omissions *omissions) {
    const char *value = property_find(&node->properties, name);
    if (value != NULL && !is_number(value, DIGITS)) {
        omit(omissions, OMITTED_CLOCKS);
        return "";
    }
    return value == NULL ? "" : value + (*value == '+' ? 1 : 0);
}

/* GGF readers expect the sides to alternate, so every pass is written. */
void ggf_write(const Record *record, Text *out, Omissions *omissions) {
    const LogicaGame *game = &record->game;
    const Node *node = &record->tree.nodes[ROOT];
    text_add(out, "(;GM[Othello]");
    write_ggf_tags(record, out, omissions);
    write_ggf_start(game->start, out);
    for (int32_t i = 0;; i++) {
        omit_annotations(omissions, node, i > 0);
        write_ggf_property("CO", "", node->comment.length > 0 ? node->comment.data : "", out,
                           omissions);
        if (i == game->count) {
            break;
        }
        const Ply *ply = &game->plies[i];
        node = &record->tree.nodes[node->child];
        if (logica_passed_before(game, i)) {
            text_printf(out, "%c[PA]", side_letter(side_other(ply->before.side)));
        }
        const char *value = ggf_number(node, PROPERTY_VALUE, omissions);
        const char *seconds = ggf_number(node, PROPERTY_SECONDS, omissions);
        text_printf(out, "%c[%c%d%s%s%s%s]", side_letter(ply->before.side),
                    'A' + square_column(ply->move.square), square_row(ply->move.square) + 1,
                    value[0] != '\0' || seconds[0] != '\0' ? "/" : "", value,
                    seconds[0] != '\0' ? "/" : "", seconds);
    }
    text_add(out, ";)\n");
}

#include "sgf.h"

#include "dates.h"
#include "ggf.h"
#include "results.h"
#include "sides.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

/* By Tag. GGF has names of its own for the ratings. */
static const char *const sgf_tags[TAG_COUNT + 1] = {
    [TAG_EVENT] = "EV",         [TAG_SITE] = "PC",         [TAG_DATE] = "DT",
    [TAG_ROUND] = "RO",         [TAG_WHITE] = "PW",        [TAG_BLACK] = "PB",
    [TAG_COMMENT] = "GC",       [TAG_BLACK_RATING] = "BR", [TAG_WHITE_RATING] = "WR",
    [TAG_UNPLAYED] = "UNPLAYED"};
static const char *const ggf_ratings[] = {[SIDE_BLACK] = "RB", [SIDE_WHITE] = "RW", NULL};

/* Other tags for which both SGF and PGN have a usual name. The rest keep the name that they came
 * by. */
static const char *const sgf_other_tags[] = {"AN", "SO", "CP", "ON", NULL};
static const char *const pgn_other_tags[] = {"Annotator", "Source", "Copyright", "Opening", NULL};

/* By Rating. */
static const Property ratings[RATING_COUNT] = {{"", ""},    {"TE", "1"}, {"BM", "1"}, {"TE", "2"},
                                               {"BM", "2"}, {"IT", ""},  {"DO", ""}};

static const char *const set_up_names[] = {"AB", "AW", "AE", "PL", NULL};

/* Those that say something about a position, and not about the game, even in the first node. */
static const char *const node_names[] = {"N",  "V",  "AR", "BL", "CR", "DD", "DM", "FG",
                                         "GB", "GW", "HO", "LB", "LN", "MA", "MN", "PM",
                                         "SL", "SQ", "TR", "UC", "VW", "WL", NULL};

static bool is_one_of(const char *name, const char *const *names) {
    return word_index(names, name) >= 0;
}

/* These two properties belong only at the start of a game. */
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

/* A name that comes again is left out, as SGF writes a list of values. */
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
    Text node; /* its properties, which are applied when it ends */
    Text name;
    Text value;
    int64_t nodes;
    bool is_ggf;
    /* The start comes in pieces, until the first move. */
    Squares discs[2];
    bool has_discs;
    bool has_mover;
    Side mover;
    Text root_set_up;         /* as text */
    bool is_set_up_in_branch; /* so the start is not that of the other variations */
    /* A variation that sets up another position has no place in the tree, and is kept as text. */
    Text raw;
    int32_t raw_depth; /* of the brackets that are open in it */
} Parser;

/* `f5`, or Quarry's `fe`. Returns its length, or 0. */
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

/* A point, or a rectangle as `aa:cc`, whichever corners it names. 0 for anything else. */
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
    return builder->branch.is_main && builder->record->game.count == 0 && builder->padding == 0;
}

static void set_start(Parser *parser, Side mover) {
    const Squares usual[] = {BOARD_START.own, BOARD_START.other};
    builder_set_start(parser->builder,
                      position_of(parser->has_discs ? parser->discs : usual, mover));
}

static void set_up(Parser *parser, Property property) {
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
    parser->is_set_up_in_branch |= builder->depth > 0;
    if (builder->depth == 0) {
        write_escaped(property.name, property.value, &parser->root_set_up);
        builder->size += sizeof "AB[aa]";
    }
    set_start(parser, parser->mover);
}

/* GGF writes `f5/value/seconds`. */
static void play(Parser *parser, Side side, const char *value) {
    Builder *builder = parser->builder;
    text_cut(&parser->value, 0);
    text_add(&parser->value, value);
    char *rest = parser->value.data;
    const char *move = trim(next_field(&rest, '/'));
    Written written = {SQUARE_PASS, NO_SQUARE};
    /* Without PL, the side that moves first has the turn. */
    if (parser->has_discs && !parser->has_mover && is_at_start(builder)) {
        parser->has_mover = true;
        set_start(parser, side);
    }
    if (prefix_length(move, "resign") > 0 && builder->branch.is_main) {
        builder->record->stated =
            (StatedResult){.winner = winner_of(side_other(side)), .forfeit = ENDING_RESIGNED};
    } else if (move[0] == '\0' || strcmp(move, "tt") == 0 ||
               move[written_scan(move, &written)] == '\0' ||
               move[scan_point(move, &written.square)] == '\0') {
        builder_move_by(builder, side, written);
    } else {
        builder_refuse_word(builder, move, strlen(move));
        builder_keep(builder, move, strlen(move));
    }
    for (int32_t part = 0; part < 2 && rest != NULL; part++) {
        const char *number = trim(next_field(&rest, '/'));
        if (number[0] != '\0' && written.square != SQUARE_PASS) {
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

/* SGF gives `8` or `8:8`. GGF may add letters, of which `a` is a game to lose. */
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

/* SGF numbers its games, with 1 for Go and 2 for this one. GGF names them. */
static void check_game(Builder *builder, const char *value) {
    static const char *const reversi[] = {"2", "Othello", "Reversi", NULL};
    if (!is_one_of(value, reversi)) {
        builder_fail(builder, _("a game of '%s', not of Reversi"),
                     excerpt(strcmp(value, "1") == 0 ? "Go" : value).text);
    }
}

/* Before the board, GGF's comment is about the game, or gives a tag that GGF lacks. */
static void read_game_comment(Builder *builder, const char *value) {
    const size_t event = prefix_length(value, GGF_EVENT);
    const size_t round = prefix_length(value, GGF_ROUND);
    builder_tag(builder,
                event > 0   ? TAG_EVENT
                : round > 0 ? TAG_ROUND
                            : TAG_COMMENT,
                value + event + round);
}

/* False for one that is not known to be about the whole game. */
static bool apply_to_game(Parser *parser, Property property) {
    static const char *const of_the_file[] = {"FF", "CA", NULL};
    Builder *builder = parser->builder;
    const char *name = property.name;
    int32_t index;
    if ((index = word_index(sgf_tags, name)) >= 0) {
        builder_tag(builder, (Tag)index, property.value);
    } else if ((index = word_index(ggf_ratings, name)) >= 0) {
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
        return is_one_of(name, of_the_file);
    }
    return true;
}

/* False for one that is no comment or mark. */
static bool annotate(Parser *parser, Property property) {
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
    for (Rating rating = RATING_GOOD; rating < RATING_COUNT; rating++) {
        if (strcmp(property.name, ratings[rating].name) == 0 &&
            (ratings[rating].value[0] == '\0' ||
             (property.value[0] == '2') == (ratings[rating].value[0] == '2'))) {
            builder_mark(builder, rating_signs[rating], strlen(rating_signs[rating]));
            return true;
        }
    }
    return false;
}

static bool is_move(const char *name) {
    return (name[0] == 'B' || name[0] == 'W') && name[1] == '\0';
}

static bool changes_board(const char *name) {
    return is_move(name) || is_one_of(name, set_up_names);
}

static void apply(Parser *parser, Property property) {
    Builder *builder = parser->builder;
    if (is_move(property.name)) {
        play(parser, side_named(property.name), property.value);
    } else if (changes_board(property.name)) {
        set_up(parser, property);
    } else if (annotate(parser, property) ||
               (builder->branch.is_main && apply_to_game(parser, property))) {
        return;
    } else if (parser->nodes == 1 && !is_one_of(property.name, node_names)) {
        builder_other_tag(builder, property.name, property.value);
    } else {
        builder_property(builder, property.name, property.value);
    }
}

/* Whether the node that has ended is in a variation, and leaves the positions that the tree can
 * hold. */
static bool starts_raw_variation(Parser *parser) {
    const Branch *branch = &parser->builder->branch;
    if (branch->is_main || branch->is_stuck || parser->builder->depth == 0) {
        return false;
    }
    const char *turn = property_find(&parser->node, "PL");
    bool has_discs = false;
    for (Property property = {0}; property_next(&parser->node, &property);) {
        has_discs |= property.name[0] == 'A' && is_one_of(property.name, set_up_names);
    }
    text_cut(&parser->raw, 0);
    /* The export has the main line's start in its first node, so this one must undo that. */
    if (parser->is_set_up_in_branch && branch->now.node == ROOT) {
        const char *root = text_string(&parser->root_set_up);
        const char *start = root[0] != '\0' || has_discs ? root : "AB[ed][de]AW[dd][ee]";
        text_printf(&parser->raw, ";AE[aa:hh]%s%s", start[0] != '\0' ? ";" : "", start);
        return true;
    }
    return has_discs || (turn != NULL && side_named(turn) != branch->now.position.side);
}

/* In SGF a comment may come before the move of its node. The first node is read in order, since
 * that is all of a game of GGF. */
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
                apply(parser, property);
            }
        }
    }
    text_cut(&parser->node, 0);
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

/* A remark may hold a `(;` too. */
bool sgf_starts_at(Stream *stream, size_t offset) {
    if (stream_at(stream, offset) != '(' || (uint8_t)stream_at(stream, offset + 1) > ';') {
        return false;
    }
    offset = stream_find_other(stream, offset + 1, SPACES);
    return stream_at(stream, offset) == ';' && continues_tree(stream, offset);
}

/* Old SGF spells a name out, as `AddBlack`, where only the capitals count. Some files have a digit
 * in one, but more are moves that would be lost. */
static void read_name(Parser *parser) {
    Stream *stream = parser->stream;
    const size_t length = stream_find_other(stream, 0, LETTERS DIGITS);
    const char *text = stream_peek(stream, 0);
    const bool is_spelt_out = length > 2 && strspn(text, SMALL_LETTERS) < length;
    int32_t digits = 0;
    text_cut(&parser->name, 0);
    for (size_t i = 0; i < length; i++) {
        digits += isdigit((unsigned char)text[i]) != 0;
        if (parser->name.length < RECORD_TEXT - 1 &&
            (is_spelt_out ? isupper((unsigned char)text[i]) : isalpha((unsigned char)text[i]))) {
            text_char(&parser->name, (char)toupper((unsigned char)text[i]));
        }
    }
    if (digits > 0 && stream_at(stream, stream_find_other(stream, length, SPACES)) != '[' &&
        written_scan(stream_peek(stream, 0), &(Written){0}) > 0) {
        end_node(parser);
        builder_slip(parser->builder, _("moves outside a property; write each as B[f5] or W[d6]"));
        builder_keep(parser->builder, stream_peek(stream, 0), length);
    }
    stream_skip(stream, length);
}

/* In a value with a byte that could not be decoded, a backslash or a bracket may be half of a
 * character. Then only the grammar tells where it ends. */
static void read_value(Parser *parser) {
    Stream *stream = parser->stream;
    Text *value = &parser->value;
    bool is_damaged = false;
    text_cut(value, 0);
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

/* False past the limit. */
static bool open_branch(Parser *parser) {
    if (parser->raw_depth == 0) {
        return builder_open_variation(parser->builder, AFTER_LAST_MOVE);
    }
    text_char(&parser->raw, '(');
    parser->builder->size++;
    parser->raw_depth++;
    return true;
}

/* False for the bracket that ends the game. */
static bool close_branch(Parser *parser) {
    Builder *builder = parser->builder;
    if (parser->raw_depth > 0 && --parser->raw_depth > 0) {
        text_char(&parser->raw, ')');
        return true;
    }
    if (parser->raw.length > 0) {
        builder_property(builder, PROPERTY_SGF, parser->raw.data);
        text_cut(&parser->raw, 0);
    }
    if (builder->depth == 0) {
        return false;
    }
    builder_close_variation(builder);
    return true;
}

/* False when the game has ended. */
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
    Text *const texts[] = {&parser.node, &parser.name, &parser.value, &parser.root_set_up,
                           &parser.raw};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_free(texts[i]);
    }
}

/* ---- Writing SGF ---- */

/* Whether a name that came from elsewhere would be read back as it is. */
static bool is_unreserved_name(const char *name) {
    static const char *const taken[] = {"C",  "CO", "RE", "BO", "GM", "SZ", "TY",
                                        "FF", "CA", "TE", "BM", "IT", "DO", NULL};
    return name[strspn(name, CAPITALS)] == '\0' && !changes_board(name) &&
           !is_one_of(name, taken) && !is_one_of(name, sgf_tags) && !is_one_of(name, ggf_ratings) &&
           !is_one_of(name, sgf_other_tags);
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
    record_describe_date(record, &text);
    for (int32_t i = 0; i < TAG_COUNT; i++) {
        const Tag tag = tag_in_order(i);
        write_sgf_tag(sgf_tags[tag], tag == TAG_DATE ? text_string(&text) : record_tag(record, tag),
                      out);
    }
    text_cut(&text, 0);
    date_respell(record_tag(record, TAG_DATE), TIME_OF_PGN, &text);
    if (text.length > 0) {
        omit_named(omissions, "Time");
    }
    text_cut(&text, 0);
    result_write_sgf(record_result(record), &text);
    write_sgf_tag("RE", text_string(&text), out);
    text_cut(&text, 0);
    for (Property tag = {0}; property_next(&record->other_tags, &tag);) {
        const int32_t index = word_index(pgn_other_tags, tag.name);
        if (index >= 0 || (is_unreserved_name(tag.name) && !is_one_of(tag.name, node_names))) {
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
        Squares discs = position_armies(start, side);
        if (discs != 0) {
            text_printf(out, "\nA%c", side_letter(side));
        }
        for (; discs != 0; discs &= discs - 1) {
            write_point(squares_first(discs), out);
        }
    }
    if (board_empty(start.board) == UINT64_MAX) {
        text_add(out, "AE[aa]"); /* with no set-up at all, it would be read as the usual start */
    }
    text_printf(out, "\nPL[%c]", side_letter(start.side));
}

static void write_annotations(const Node *node, Text *out, Omissions *omissions) {
    Text kept = {0};
    if (node->rating != RATING_NONE) {
        property_add(&kept, ratings[node->rating].name, ratings[node->rating].value);
    }
    for (Property property = {0}; property_next(&node->properties, &property);) {
        if (is_unreserved_name(property.name) &&
            (node->parent != NO_NODE || is_one_of(property.name, node_names))) {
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

/* Whether a kept variation closes each bracket that it opens, and starts no game. One that has been
 * through PGN may have been edited. */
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

/* All that follows `parent`, which is `position` after `plies`. */
static void write_sgf_moves(const Tree *tree, NodeId parent, Position position, int32_t plies,
                            Text *out, Omissions *omissions) {
    enum { PLIES_A_LINE = 10 };
    const Node *nodes = tree->nodes;
    const bool has_raw = property_find(&nodes[parent].properties, PROPERTY_SGF) != NULL;
    const bool forks = has_raw || tree_count_children(tree, parent) > 1;
    for (NodeId node = nodes[parent].child; node != NO_NODE; node = nodes[node].sibling) {
        text_add(out, forks ? "\n(" : plies % PLIES_A_LINE == 0 ? "\n" : "");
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

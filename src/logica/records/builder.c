/* Builds a record from the tags, moves, comments and variations that a parser finds. builder.h says
 * how faults are handled. */
#include "builder.h"

#include "syntax.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_PLACEMENTS = SQUARE_COUNT - 4 };

static TreeCursor end_of_main_line(const LogicaGame *game, NodeId node) {
    return (TreeCursor){game->now, node, game->lost_turns, logica_passed_before(game, game->count)};
}

void builder_resume(Builder *builder, Record *record) {
    const size_t per_game = offsetof(Builder, record);
    memset((char *)builder + per_game, 0, offsetof(Builder, cause) - per_game);
    text_truncate(&builder->variation_text, 0);
    text_truncate(&builder->unplayed, 0);
    const NodeId node = record_last_node(record);
    builder->record = record;
    builder->rule_known = record->game.rule == RULE_DIRECTIONAL || record->game.count > 0;
    builder->branch = (Branch){
        .now = end_of_main_line(&record->game, node), .comment_node = node, .is_main = true};
    if (node != ROOT) {
        const int32_t last = record->game.count - 1;
        builder->branch.has_move = true;
        builder->branch.before =
            (TreeCursor){logica_position(&record->game, last), record->tree.nodes[node].parent,
                         record->game.lost_turns, logica_passed_before(&record->game, last)};
    }
}

void builder_begin(Builder *builder, Record *record) {
    const RecordHints *hints = &builder->hints;
    record_clear(record);
    logica_begin(&record->game, POSITION_START,
                 hints->directional ? RULE_DIRECTIONAL : RULE_STANDARD, hints->strict);
    builder_resume(builder, record);
}

void builder_free(Builder *builder) {
    free(builder->open_branches);
    text_free(&builder->warnings);
    text_free(&builder->variation_text);
    text_free(&builder->unplayed);
}

/* ---- Faults and warnings ---- */

static void add_line_number(const Builder *builder, Text *message) {
    if (builder->line > 0 && !builder->is_repair) {
        text_printf(message, _(" (line %lld)"), (long long)builder->line);
    }
}

PRINTF_LIKE(3, 0)
static void set_fault(Builder *builder, RecordStatus result, const char *format,
                      va_list arguments) {
    if (builder->result != RECORD_GOOD) {
        return;
    }
    const long long number = builder->record->number;
    Text text = {0};
    const int32_t move = builder->record->game.count + 1;
    if (builder->is_repair) {
        text_printf(&text, _("Move %d: "), move);
    } else if (result == RECORD_PARTIAL) {
        text_printf(&text, _("game %lld, move %d: "), number, move);
    } else {
        text_printf(&text, _("game %lld: "), number);
    }
    text_vprintf(&text, format, arguments);
    add_line_number(builder, &text);
    fail(&builder->cause, "%s", text.data);
    builder->result = result;
    text_free(&text);
}

void builder_fail(Builder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_fault(builder, RECORD_BAD, format, arguments);
    va_end(arguments);
    builder->branch.is_stuck = true;
}

void builder_replace_fault(Builder *builder, const char *cause) {
    builder->result = RECORD_GOOD;
    builder_fail(builder, "%s", cause);
}

void builder_slip(Builder *builder, const char *format, ...) {
    if (builder->branch.is_main) {
        va_list arguments;
        va_start(arguments, format);
        set_fault(builder, RECORD_PARTIAL, format, arguments);
        va_end(arguments);
    }
    builder->branch.is_stuck = true;
}

void builder_refuse_word(Builder *builder, const char *word, size_t length) {
    builder_slip(builder, _("'%s' is not a move; squares run from a1 to h8."),
                 excerpt_of(word, length).text);
}

void builder_warn(Builder *builder, const char *format, ...) {
    if (++builder->warning_count > RECORD_WARNING_LIMIT) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&builder->warnings, format, arguments);
    va_end(arguments);
    add_line_number(builder, &builder->warnings);
    text_char(&builder->warnings, '\n');
}

/* ---- Tags ---- */

static void comment_on_game(Builder *builder, const char *label, const char *value) {
    Text line = {0};
    text_printf(&line, "%s%s%s", label, label[0] != '\0' ? ": " : "", value);
    record_add_comment(builder->record, text_string(&line));
    builder->size += line.length;
    text_free(&line);
}

void builder_tag(Builder *builder, Tag tag, const char *value) {
    const char *old = record_tag(builder->record, tag);
    if (old[0] == '\0') {
        record_set_tag(builder->record, tag, value);
    } else if (value[0] != '\0' && strcmp(old, value) != 0) {
        comment_on_game(builder, tag == TAG_COMMENT ? "" : tag_names[tag], value);
    }
}

void builder_result(Builder *builder, const char *value) {
    if (!result_scan(value, &builder->record->stated) && value[strspn(value, "?-")] != '\0') {
        comment_on_game(builder, "Result", value);
    }
}

static bool is_unreserved_name(const char *name) {
    static const char *const reserved[] = {"Result", "FEN", "Strict", "Variant", NULL};
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_') {
        end++;
    }
    return *end == '\0' && isalpha((unsigned char)name[0]) && end - name < RECORD_TEXT &&
           word_index(reserved, name) < 0 && word_index(tag_names, name) < 0;
}

/* Sites word the Termination tag freely, as in `time forfeit` or `Ana won by resignation`. */
static Ending forfeit_in(const char *termination) {
    char words[RECORD_TEXT];
    utf8_sanitize(words, sizeof words, termination);
    string_lower(words);
    if (strstr(words, "resign") != NULL) {
        return ENDING_RESIGNED;
    }
    const bool is_on_time = strcmp(trim(words), "time") == 0 ||
                            strstr(words, "time forfeit") != NULL ||
                            strstr(words, "on time") != NULL || strstr(words, "timeout") != NULL;
    return is_on_time ? ENDING_TIME : ENDING_NONE;
}

/* eOthello marks anti-Reversi as type 1. It may also be named in a tag for the rules. */
static bool says_anti_reversi(const char *name, const char *value) {
    static const char *const names[] = {"Type", "GameType", "Variant", "Rules", "RU", NULL};
    static const char *const games[] = {"", "Reversi", "Othello", NULL};
    const char *rest = value + prefix_length(value, "anti");
    if (rest == value) {
        return strcmp(value, "1") == 0 && strcasecmp(name, "Type") == 0;
    }
    return word_index(names, name) >= 0 && word_index(games, rest + strspn(rest, "- _")) >= 0;
}

void builder_other_tag(Builder *builder, const char *name, const char *value) {
    static const char *const usual_words[] = {"resignation", "time forfeit", NULL};
    const Ending forfeit = strcasecmp(name, "Termination") == 0 ? forfeit_in(value) : ENDING_NONE;
    if (forfeit != ENDING_NONE) {
        builder->record->stated.forfeit = forfeit;
    }
    if (says_anti_reversi(name, value)) {
        builder->record->is_anti_reversi = true;
        /* Variant is reserved, so it would be exported as a comment and lose its meaning. */
        name = strcasecmp(name, "Variant") == 0 ? "Rules" : name;
    }
    if (forfeit == ENDING_NONE && is_unreserved_name(name)) {
        record_add_other_tag(builder->record, name, value);
        builder->size += strlen(name) + strlen(value);
    } else if (forfeit == ENDING_NONE || word_index(usual_words, value) < 0) {
        comment_on_game(builder, name, value);
    }
}

/* ---- The start and the rule ---- */

void builder_set_start(Builder *builder, Position start) {
    LogicaGame *game = &builder->record->game;
    assert(game->count == 0);
    logica_begin(game, start, game->rule, game->strict);
    builder->branch.now = end_of_main_line(game, ROOT);
    for (int32_t depth = 0; depth < builder->depth; depth++) {
        builder->open_branches[depth].now = builder->branch.now;
    }
}

/* Gives a line to each move that was read before the game proved to be directional. On the main
 * line each had only one line to capture. A variation may have left a choice open, and is cut off
 * there. */
static void assign_capture_lines(Builder *builder, NodeId parent, Position position) {
    Tree *tree = &builder->record->tree;
    for (NodeId node = tree->nodes[parent].child; node != NO_NODE;
         node = tree->nodes[node].sibling) {
        Move *move = &tree->nodes[node].move;
        if (move->square != SQUARE_PASS && move->line == LINE_ALL) {
            const uint32_t lines = board_lines(position.board, move->square);
            if (squares_count(lines) > 1) {
                builder_warn(builder, _("a variation is cut off at %s, which must name its line"),
                             square_text(move->square).text);
                tree_prune(tree, node);
                continue;
            }
            move->line = (uint8_t)squares_first(lines);
        }
        assign_capture_lines(builder, node, position_after(position, *move));
    }
}

void builder_set_rule(Builder *builder, Rule rule) {
    Record *record = builder->record;
    builder->rule_known = true;
    record->game.rule = rule;
    if (rule == RULE_DIRECTIONAL) {
        assign_capture_lines(builder, ROOT, logica_position(&record->game, 0));
        tree_replay(&record->tree, tree_line_end(&record->tree, ROOT), &record->game);
    }
}

/* A move that names its line shows a directional game. One that captures along several lines
 * without naming any shows a standard game. */
static void infer_rule(Builder *builder, ParsedMove placement) {
    const Board board = builder->record->game.now.board;
    if (placement.target != NO_SQUARE) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
    } else if (squares_count(board_lines(board, placement.square)) > 1) {
        builder_set_rule(builder, RULE_STANDARD);
    }
}

/* ---- Moves ---- */

void builder_keep_unplayed(Builder *builder, const char *text, size_t length) {
    Text *kept = builder->branch.is_main ? &builder->unplayed : &builder->variation_text;
    for (; length > 0 && *text == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    if (length > 0) {
        text_sentence(kept, "%s", "");
        text_append(kept, text, length);
        /* A repair reads this text as PGN, where a semicolon would start a comment. */
        for (size_t i = kept->length - length;
             builder->branch.is_main && *text != '{' && i < kept->length; i++) {
            kept->data[i] = (char)(kept->data[i] == ';' ? ',' : kept->data[i]);
        }
        builder->size += length + 1;
    }
}

static void keep_move(Builder *builder, ParsedMove parsed) {
    Text text = {0};
    text_add(&text, square_text(parsed.square).text);
    if (parsed.target != NO_SQUARE) {
        text_printf(&text, "x%s", square_text(parsed.target).text);
    }
    builder_keep_unplayed(builder, text.data, text.length);
    text_free(&text);
}

static void flush_variation_text(Builder *builder) {
    if (builder->variation_text.length > 0) {
        record_comment_on(builder->record, builder->branch.comment_node,
                          builder->variation_text.data);
        text_truncate(&builder->variation_text, 0);
    }
}

/* A written pass is ignored if the rules have already made it, or if the game is over. */
static bool is_redundant_pass(TreeCursor *cursor, ParsedMove parsed) {
    if (parsed.square != SQUARE_PASS ||
        (!cursor->after_forced_pass && board_legal(cursor->position.board) != 0)) {
        return false;
    }
    cursor->after_forced_pass = false;
    return true;
}

/* Plays a move on `cursor`, and sets `move` to its legal form. Returns false if it is illegal. */
static bool advance(TreeCursor *cursor, ParsedMove parsed, Rule rule, bool strict, Move *move) {
    const Position before = cursor->position;
    *move = MOVE_PASS;
    if (parsed.square == SQUARE_PASS ? !strict || cursor->lost_turns++ >= MAX_LOST_TURNS
                                     : !squares_contain(board_legal(before.board), parsed.square) ||
                                           !move_resolve(parsed, before.board, rule, move, NULL)) {
        return false;
    }
    cursor->position = position_after(before, *move);
    cursor->after_forced_pass = cursor->position.side == before.side;
    return true;
}

bool builder_try_move(const Builder *builder, TreeCursor *cursor, ParsedMove parsed) {
    const RecordHints *hints = &builder->hints;
    const bool is_directional = parsed.target != NO_SQUARE || hints->directional;
    Move move;
    return is_redundant_pass(cursor, parsed) || (parsed.square == SQUARE_PASS && !hints->strict) ||
           advance(cursor, parsed, is_directional ? RULE_DIRECTIONAL : RULE_STANDARD, hints->strict,
                   &move);
}

static void add_node(Builder *builder, TreeCursor cursor, Move move) {
    Branch *branch = &builder->branch;
    branch->before = branch->now;
    branch->now = cursor;
    branch->now.node = tree_add(&builder->record->tree, branch->before.node, move);
    branch->comment_node = branch->now.node;
    branch->has_move = true;
    builder->size += sizeof "f5";
}

static void play_in_main_line(Builder *builder, ParsedMove parsed) {
    LogicaGame *game = &builder->record->game;
    Error cause;
    if (parsed.square == SQUARE_PASS && !game->strict) {
        builder->trailing_passes++;
        return;
    }
    if (builder->trailing_passes > 0) {
        builder_slip(builder, _("a pass by a player who can move; a lost turn needs --strict"));
        builder_keep_unplayed(builder, PASS_TEXT, strlen(PASS_TEXT));
        return;
    }
    if (!builder->rule_known && parsed.square != SQUARE_PASS) {
        infer_rule(builder, parsed);
    }
    if (logica_play_parsed(game, parsed, &cause)) {
        add_node(builder, end_of_main_line(game, NO_NODE), game->plies[game->count - 1].move);
        builder->remark_result.winner = WINNER_UNKNOWN;
    } else {
        builder_slip(builder, "%s", cause.text);
    }
}

/* The number of a node's children is bounded. And a variation may not follow the last move of the
 * main line, where it would become more of the game. */
static bool has_room_for_variation(const Builder *builder) {
    const Tree *tree = &builder->record->tree;
    const NodeId node = builder->branch.now.node;
    const int32_t children = tree_count_children(tree, node);
    return children <= MAX_MOVES && (children > 0 || tree_variation_start(tree, node) != NO_NODE);
}

static void play_in_variation(Builder *builder, ParsedMove parsed) {
    const LogicaGame *game = &builder->record->game;
    TreeCursor cursor = builder->branch.now;
    Move move;
    if (has_room_for_variation(builder) &&
        advance(&cursor, parsed, game->rule, game->strict, &move)) {
        add_node(builder, cursor, move);
        flush_variation_text(builder);
    } else {
        builder->branch.is_stuck = true;
    }
}

void builder_move(Builder *builder, ParsedMove parsed) {
    Branch *branch = &builder->branch;
    if (!branch->is_stuck && !is_redundant_pass(&branch->now, parsed)) {
        (branch->is_main ? play_in_main_line : play_in_variation)(builder, parsed);
    }
    if (branch->is_stuck) {
        keep_move(builder, parsed);
    }
}

void builder_move_by(Builder *builder, Side side, ParsedMove parsed) {
    TreeCursor *now = &builder->branch.now;
    const bool is_on_turn = side == now->position.side;
    if (!is_on_turn && parsed.square == SQUARE_PASS && !builder->branch.is_stuck) {
        return; /* a forced pass, which the rules have already made */
    }
    if (!is_on_turn && builder->trailing_passes == 0 && board_legal(now->position.board) != 0) {
        builder_slip(builder, _("%s plays %s out of turn"), side_noun(side),
                     square_text(parsed.square).text);
    }
    now->after_forced_pass = false; /* a pass by the side to move is a lost turn */
    builder_move(builder, parsed);
}

/* ---- Comments and marks ---- */

static void keep_comment(Builder *builder, const char *text) {
    Text braced = {0};
    text_printf(&braced, "{%s}", text);
    for (size_t i = 1; i + 1 < braced.length; i++) {
        braced.data[i] = (char)(braced.data[i] == '}' ? ')' : braced.data[i]);
    }
    builder_keep_unplayed(builder, braced.data, braced.length);
    text_free(&braced);
}

void builder_comment(Builder *builder, const char *text) {
    const Branch *branch = &builder->branch;
    builder->size += strlen(text) + 1;
    if (branch->is_main && branch->is_stuck) {
        keep_comment(builder, text);
    } else if (!branch->is_main && (branch->is_stuck || !branch->has_move)) {
        text_printf(&builder->variation_text, "%s%s\n",
                    builder->variation_text.length > 0 && branch->is_stuck ? " " : "", text);
    } else {
        record_comment_on(builder->record, branch->comment_node, text);
    }
}

void builder_remark(Builder *builder, const char *text, size_t length) {
    Text remark = {0};
    StatedResult result = builder->record->stated;
    text_append(&remark, text, length);
    builder_comment(builder, remark.data);
    const bool gives_result =
        builder->branch.is_main &&
        (result_scan_status(remark.data, builder->record->game.now.side, &result) ||
         result_find_forfeit(remark.data, &result));
    /* A player may run out of time on the last move, but cannot resign a game that is over. */
    if (gives_result && (result.forfeit == ENDING_TIME || !builder_game_over(builder))) {
        builder->remark_result = result;
    }
    text_free(&remark);
}

void builder_property(Builder *builder, const char *name, const char *value) {
    const Branch *branch = &builder->branch;
    if (branch->is_stuck) {
        Text text = {0};
        text_printf(&text, "[%%%s %s]", name, value);
        keep_comment(builder, text.data);
        text_free(&text);
    } else {
        record_add_property(builder->record, branch->now.node, name, value);
        builder->size += strlen(name) + strlen(value);
    }
}

void builder_mark(Builder *builder, const char *mark, size_t length) {
    const Branch *branch = &builder->branch;
    if (branch->is_stuck) {
        builder_keep_unplayed(builder, mark, length);
        return;
    }
    Text text = {0};
    text_append(&text, mark, length);
    Node *node = &builder->record->tree.nodes[branch->now.node];
    int32_t number = word_index(move_mark_texts, text.data);
    if (branch->comment_node != branch->now.node ||
        (number < 0 && (mark[0] != '$' || !parse_int32(text.data + 1, 0, UINT8_MAX, &number)))) {
        builder_comment(builder, text.data);
    } else if (number > 0 && number < MOVE_MARK_COUNT && branch->now.node != ROOT &&
               node->mark == MOVE_MARK_NONE) {
        node->mark = (MoveMark)number;
    } else {
        text_truncate(&text, 0);
        text_printf(&text, "%d", number);
        builder_property(builder, PROPERTY_NAG, text.data);
    }
    text_free(&text);
}

/* ---- Variations ---- */

bool builder_open_variation(Builder *builder, Branching branching) {
    Branch *branch = &builder->branch;
    if (builder->depth == RECORD_DEPTH_LIMIT) {
        builder_fail(builder, _("variations nest deeper than the limit of %d"), RECORD_DEPTH_LIMIT);
        /* The parser must stop here, as it does for a game that is too long. */
        builder->size = RECORD_GAME_LIMIT + 1;
        return false;
    }
    if (builder->open_branches == NULL) {
        builder->open_branches = allocate(RECORD_DEPTH_LIMIT, sizeof(Branch));
    }
    Branch *outer = &builder->open_branches[builder->depth++];
    *outer = *branch;
    branch->has_forked = false;
    if (branch->is_stuck) {
        /* The first SGF variation continues the line, so it alone needs no brackets. */
        branch->in_brackets = branching == IN_PLACE_OF_LAST_MOVE || outer->has_forked;
        outer->has_forked = true;
        builder_keep_unplayed(builder, "(", branch->in_brackets ? 1 : 0);
        return true;
    }
    flush_variation_text(builder);
    branch->in_brackets = false;
    if (branching == AFTER_LAST_MOVE) {
        outer->is_main = false;
    } else {
        branch->is_main = false;
        branch->is_stuck = !outer->has_move;
        branch->now = outer->has_move ? outer->before : outer->now;
    }
    branch->has_move = false;
    return true;
}

void builder_close_variation(Builder *builder) {
    assert(builder->depth > 0);
    const Branch *outer = &builder->open_branches[--builder->depth];
    if (outer->is_stuck) {
        builder_keep_unplayed(builder, ")", builder->branch.in_brackets ? 1 : 0);
    } else {
        flush_variation_text(builder);
    }
    builder->branch = *outer;
}

void builder_close_variations(Builder *builder) {
    while (builder->depth > 0) {
        builder_close_variation(builder);
    }
    builder->branch.is_main = true;
}

/* ---- The end ---- */

static bool fits_mirrored_start(const Builder *builder, const char *text) {
    TreeCursor cursor = CURSOR_MIRRORED_START;
    int32_t legal = 0;
    while (*text != '\0' && legal < CONVINCING_PLIES) {
        ParsedMove parsed;
        const size_t length = move_parse(text, &parsed);
        if (length > 0 && !builder_try_move(builder, &cursor, parsed)) {
            return false;
        }
        legal += length > 0 && parsed.square != SQUARE_PASS;
        text += length > 0 ? length : 1;
    }
    return legal == CONVINCING_PLIES;
}

/* Warns if the moves contradict the stated result. A score may count the empty squares for the
 * winner, or leave them out. */
static void check_stated_result(Builder *builder) {
    const Record *record = builder->record;
    const StatedResult stated = record->stated;
    const StatedResult played = record_result(record);
    const int32_t black = stated.score[SIDE_BLACK];
    if (stated.winner == WINNER_UNKNOWN ||
        (stated.winner == played.winner &&
         (!stated.has_score || black == played.score[SIDE_BLACK] ||
          black == position_count(record->game.now, SIDE_BLACK)))) {
        return;
    }
    Text results[2] = {{0}};
    result_write_pgn(stated, &results[0]);
    result_write_pgn(played, &results[1]);
    builder_warn(builder, _("game %lld gives its result as %s, but its moves end in %s"),
                 (long long)record->number, results[0].data, results[1].data);
    text_free(&results[0]);
    text_free(&results[1]);
}

RecordStatus builder_finish(Builder *builder, Error *error) {
    Record *record = builder->record;
    flush_variation_text(builder);
    /* SGF's game name is used as the event, if there is no other. */
    const char *name = property_find(&record->other_tags, "GN");
    if (name != NULL && record->tags[TAG_EVENT].length == 0) {
        record_set_tag(record, TAG_EVENT, name);
    }
    if (builder->remark_result.winner != WINNER_UNKNOWN) {
        record->stated = builder->remark_result;
    }
    if (builder->result == RECORD_GOOD) {
        if (builder->trailing_passes == 1 && record->game.count + 1 < MAX_PLACEMENTS) {
            builder_warn(builder, _("a last pass is taken as padding; a lost turn needs --strict"));
        }
        check_stated_result(builder);
        return RECORD_GOOD;
    }
    builder_tag(builder, TAG_UNPLAYED, text_string(&builder->unplayed));
    if (builder->result == RECORD_PARTIAL && record->game.count == 0 &&
        position_is_start(record->game.start) &&
        fits_mirrored_start(builder, builder->unplayed.data)) {
        builder_replace_fault(builder,
                              _("the moves fit only a mirrored start, with Black on d4 and e5; "
                                "swap the columns a to h for h to a"));
    }
    fail(error, "%s", builder->cause.text);
    return builder->result;
}

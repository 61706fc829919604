#include "builder.h"

#include "results.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_PLACEMENTS = SQUARE_COUNT - 4 };

static Place end_of_main_line(const Logica *game, NodeId node) {
    return (Place){game->now, node, game->lost_turns, logica_passed_before(game, game->count)};
}

void builder_resume(Builder *builder, Record *record) {
    const size_t kept = offsetof(Builder, record);
    memset((char *)builder + kept, 0, offsetof(Builder, cause) - kept);
    text_cut(&builder->kept, 0);
    text_cut(&builder->unplayed, 0);
    const NodeId node = record_last_node(record);
    builder->record = record;
    builder->rule_known = record->game.rule == RULE_DIRECTIONAL || record->game.count > 0;
    builder->branch =
        (Branch){.now = end_of_main_line(&record->game, node), .commented = node, .is_main = true};
    if (node != ROOT) {
        const int32_t last = record->game.count - 1;
        builder->branch.has_move = true;
        builder->branch.before =
            (Place){logica_position(&record->game, last), record->tree.nodes[node].parent,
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
    free(builder->outer);
    text_free(&builder->warnings);
    text_free(&builder->kept);
    text_free(&builder->unplayed);
}

/* ---- Faults and warnings ---- */

static void add_line_number(const Builder *builder, Text *message) {
    if (builder->line > 0 && !builder->is_repair) {
        text_printf(message, _(" (line %lld)"), (long long)builder->line);
    }
}

static void note_fault(Builder *builder, RecordResult result, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

static void note_fault(Builder *builder, RecordResult result, const char *format,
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
    note_fault(builder, RECORD_BAD, format, arguments);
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
        note_fault(builder, RECORD_PARTIAL, format, arguments);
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

/* Sites word it as they like: `time forfeit`, `Ana won by resignation`. */
static Ending forfeit_in(const char *termination) {
    char words[RECORD_TEXT];
    utf8_clean(words, sizeof words, termination);
    string_lower(words);
    if (strstr(words, "resign") != NULL) {
        return ENDING_RESIGNED;
    }
    const bool is_on_time = strcmp(trim(words), "time") == 0 ||
                            strstr(words, "time forfeit") != NULL ||
                            strstr(words, "on time") != NULL || strstr(words, "timeout") != NULL;
    return is_on_time ? ENDING_TIME : ENDING_NONE;
}

void builder_other_tag(Builder *builder, const char *name, const char *value) {
    static const char *const usual_words[] = {"resignation", "time forfeit", NULL};
    const Ending forfeit = strcasecmp(name, "Termination") == 0 ? forfeit_in(value) : ENDING_NONE;
    if (forfeit != ENDING_NONE) {
        builder->record->stated.forfeit = forfeit;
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
    Logica *game = &builder->record->game;
    assert(game->count == 0);
    logica_begin(game, start, game->rule, game->strict);
    builder->branch.now = end_of_main_line(game, ROOT);
    for (int32_t depth = 0; depth < builder->depth; depth++) {
        builder->outer[depth].now = builder->branch.now;
    }
}

/* Moves that were played before the rule was known name no line. On the main line each had only one
 * to capture, but a variation may have left a choice open, and is cut off there. */
static void name_lines(Builder *builder, NodeId parent, Position position) {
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
        name_lines(builder, node, position_after(position, *move));
    }
}

void builder_set_rule(Builder *builder, Rule rule) {
    Record *record = builder->record;
    builder->rule_known = true;
    record->game.rule = rule;
    if (rule == RULE_DIRECTIONAL) {
        name_lines(builder, ROOT, logica_position(&record->game, 0));
        tree_replay(&record->tree, tree_line_end(&record->tree, ROOT), &record->game);
    }
}

/* Only a directional game names a line, and only a standard one leaves a choice of them open. */
static void infer_rule(Builder *builder, Written placement) {
    const Board board = builder->record->game.now.board;
    if (placement.target != NO_SQUARE) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
    } else if (squares_count(board_lines(board, placement.square)) > 1) {
        builder_set_rule(builder, RULE_STANDARD);
    }
}

/* ---- Moves ---- */

void builder_keep(Builder *builder, const char *text, size_t length) {
    Text *kept = builder->branch.is_main ? &builder->unplayed : &builder->kept;
    for (; length > 0 && *text == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    if (length > 0) {
        text_sentence(kept, "%s", "");
        text_append(kept, text, length);
        /* A repair reads it as PGN, where a semicolon would make a comment of the rest. */
        for (size_t i = kept->length - length;
             builder->branch.is_main && *text != '{' && i < kept->length; i++) {
            kept->data[i] = (char)(kept->data[i] == ';' ? ',' : kept->data[i]);
        }
        builder->size += length + 1;
    }
}

static void keep_move(Builder *builder, Written written) {
    Text text = {0};
    text_add(&text, square_text(written.square).text);
    if (written.target != NO_SQUARE) {
        text_printf(&text, "x%s", square_text(written.target).text);
    }
    builder_keep(builder, text.data, text.length);
    text_free(&text);
}

static void place_kept_text(Builder *builder) {
    if (builder->kept.length > 0) {
        record_comment_on(builder->record, builder->branch.commented, builder->kept.data);
        text_cut(&builder->kept, 0);
    }
}

/* A pass that the rules have made already, or one after the end, is written but is no move. */
static bool is_redundant_pass(Place *place, Written written) {
    if (written.square != SQUARE_PASS ||
        (!place->pass_due && board_legal(place->position.board) != 0)) {
        return false;
    }
    place->pass_due = false;
    return true;
}

static bool advance(Place *place, Written written, Rule rule, bool strict, Move *move) {
    const Position before = place->position;
    *move = MOVE_PASS;
    if (written.square == SQUARE_PASS
            ? !strict || place->lost_turns++ >= MAX_LOST_TURNS
            : !squares_have(board_legal(before.board), written.square) ||
                  !written_resolve(written, before.board, rule, move, NULL)) {
        return false;
    }
    place->position = position_after(before, *move);
    place->pass_due = place->position.side == before.side;
    return true;
}

bool builder_try(const Builder *builder, Place *place, Written written) {
    const RecordHints *hints = &builder->hints;
    const bool is_directional = written.target != NO_SQUARE || hints->directional;
    Move move;
    return is_redundant_pass(place, written) || (written.square == SQUARE_PASS && !hints->strict) ||
           advance(place, written, is_directional ? RULE_DIRECTIONAL : RULE_STANDARD, hints->strict,
                   &move);
}

static void add_node(Builder *builder, Place place, Move move) {
    Branch *branch = &builder->branch;
    branch->before = branch->now;
    branch->now = place;
    branch->now.node = tree_add(&builder->record->tree, branch->before.node, move);
    branch->commented = branch->now.node;
    branch->has_move = true;
    builder->size += sizeof "f5";
}

static void play_in_main_line(Builder *builder, Written written) {
    Logica *game = &builder->record->game;
    Error cause;
    if (written.square == SQUARE_PASS && !game->strict) {
        builder->padding++;
        return;
    }
    if (builder->padding > 0) {
        builder_slip(builder, _("a pass by a player who can move; a lost turn needs --strict"));
        builder_keep(builder, PASS_TEXT, strlen(PASS_TEXT));
        return;
    }
    if (!builder->rule_known && written.square != SQUARE_PASS) {
        infer_rule(builder, written);
    }
    if (logica_play_written(game, written, &cause)) {
        add_node(builder, end_of_main_line(game, NO_NODE), game->plies[game->count - 1].move);
        builder->in_remark.winner = WINNER_UNKNOWN;
    } else {
        builder_slip(builder, "%s", cause.text);
    }
}

/* A first child of the main line's last node would make the game longer than it was. */
static bool has_room_for_variation(const Builder *builder) {
    const Tree *tree = &builder->record->tree;
    const NodeId node = builder->branch.now.node;
    const int32_t children = tree_count_children(tree, node);
    return children <= MAX_MOVES && (children > 0 || tree_variation_start(tree, node) != NO_NODE);
}

static void play_in_variation(Builder *builder, Written written) {
    const Logica *game = &builder->record->game;
    Place place = builder->branch.now;
    Move move;
    if (has_room_for_variation(builder) &&
        advance(&place, written, game->rule, game->strict, &move)) {
        add_node(builder, place, move);
        place_kept_text(builder);
    } else {
        builder->branch.is_stuck = true;
    }
}

void builder_move(Builder *builder, Written written) {
    Branch *branch = &builder->branch;
    if (!branch->is_stuck && !is_redundant_pass(&branch->now, written)) {
        (branch->is_main ? play_in_main_line : play_in_variation)(builder, written);
    }
    if (branch->is_stuck) {
        keep_move(builder, written);
    }
}

void builder_move_by(Builder *builder, Side side, Written written) {
    Place *now = &builder->branch.now;
    const bool is_on_turn = side == now->position.side;
    if (!is_on_turn && written.square == SQUARE_PASS && !builder->branch.is_stuck) {
        return; /* a forced pass, which the rules have made already */
    }
    if (!is_on_turn && builder->padding == 0 && board_legal(now->position.board) != 0) {
        builder_slip(builder, _("%s plays %s out of turn"), side_noun(side),
                     square_text(written.square).text);
    }
    now->pass_due = false; /* a pass by the side to move is a lost turn */
    builder_move(builder, written);
}

/* ---- Comments and marks ---- */

static void keep_comment(Builder *builder, const char *text) {
    Text braced = {0};
    text_printf(&braced, "{%s}", text);
    for (size_t i = 1; i + 1 < braced.length; i++) {
        braced.data[i] = (char)(braced.data[i] == '}' ? ')' : braced.data[i]);
    }
    builder_keep(builder, braced.data, braced.length);
    text_free(&braced);
}

void builder_comment(Builder *builder, const char *text) {
    const Branch *branch = &builder->branch;
    builder->size += strlen(text) + 1;
    if (branch->is_main && branch->is_stuck) {
        keep_comment(builder, text);
    } else if (!branch->is_main && (branch->is_stuck || !branch->has_move)) {
        text_printf(&builder->kept, "%s%s\n",
                    builder->kept.length > 0 && branch->is_stuck ? " " : "", text);
    } else {
        record_comment_on(builder->record, branch->commented, text);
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
         result_scan_words(remark.data, &result));
    /* A flag may fall on the last move, but nobody resigns a game that is over. */
    if (gives_result && (result.forfeit == ENDING_TIME || !builder_game_over(builder))) {
        builder->in_remark = result;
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
        builder_keep(builder, mark, length);
        return;
    }
    Text text = {0};
    text_append(&text, mark, length);
    Node *node = &builder->record->tree.nodes[branch->now.node];
    int32_t number = word_index(rating_signs, text.data);
    if (branch->commented != branch->now.node ||
        (number < 0 && (mark[0] != '$' || !parse_int32(text.data + 1, 0, UINT8_MAX, &number)))) {
        builder_comment(builder, text.data);
    } else if (number > 0 && number < RATING_COUNT && branch->now.node != ROOT &&
               node->rating == RATING_NONE) {
        node->rating = (Rating)number;
    } else {
        text_cut(&text, 0);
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
        builder->size =
            RECORD_GAME_LIMIT + 1; /* so the parser stops, as for a game that is too long */
        return false;
    }
    if (builder->outer == NULL) {
        builder->outer = allocate(RECORD_DEPTH_LIMIT, sizeof(Branch));
    }
    Branch *outer = &builder->outer[builder->depth++];
    *outer = *branch;
    branch->has_forked = false;
    if (branch->is_stuck) {
        /* Only SGF's first variation needs no brackets, as it carries the line on. */
        branch->in_brackets = branching == IN_PLACE_OF_LAST_MOVE || outer->has_forked;
        outer->has_forked = true;
        builder_keep(builder, "(", branch->in_brackets ? 1 : 0);
        return true;
    }
    place_kept_text(builder);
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
    const Branch *outer = &builder->outer[--builder->depth];
    if (outer->is_stuck) {
        builder_keep(builder, ")", builder->branch.in_brackets ? 1 : 0);
    } else {
        place_kept_text(builder);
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
    Place place = PLACE_MIRRORED_START;
    int32_t legal = 0;
    while (*text != '\0' && legal < CONVINCING_PLIES) {
        Written written;
        const size_t length = written_scan(text, &written);
        if (length > 0 && !builder_try(builder, &place, written)) {
            return false;
        }
        legal += length > 0 && written.square != SQUARE_PASS;
        text += length > 0 ? length : 1;
    }
    return legal == CONVINCING_PLIES;
}

/* A score may or may not give the empty squares to the winner. */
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

RecordResult builder_finish(Builder *builder, Error *error) {
    Record *record = builder->record;
    place_kept_text(builder);
    /* SGF's name for a game stands in for its event. */
    const char *name = property_find(&record->other_tags, "GN");
    if (name != NULL && record->tags[TAG_EVENT].length == 0) {
        record_set_tag(record, TAG_EVENT, name);
    }
    if (builder->in_remark.winner != WINNER_UNKNOWN) {
        record->stated = builder->in_remark;
    }
    if (builder->result == RECORD_GOOD) {
        if (builder->padding == 1 && record->game.count + 1 < MOST_PLACEMENTS) {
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

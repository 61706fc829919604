#include "builder.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <string.h>

void builder_begin(Builder *builder, Record *record, RecordHints hints) {
    builder->record = record;
    builder->failed = false;
    builder->result_in_remark = false;
    builder->may_mirror = true;
    builder->mirrored = false;
    builder->rule_known = hints.directional;
    record_clear(record);
    record->game.rule = hints.directional ? RULE_DIRECTIONAL : RULE_STANDARD;
    record->game.strict = hints.strict;
    builder_set_start(builder, POSITION_START);
}

void builder_set_start(Builder *builder, Position start) {
    Logica *game = &builder->record->game;
    logica_begin(game, start, game->rule, game->strict);
    builder->pass_due = game->now.side != start.side;
}

/* Moves played before the rule was known had only one line to capture. This writes it down. */
static void name_lines(Logica *game) {
    for (int32_t i = 0; i < game->count; i++) {
        Ply *ply = &game->plies[i];
        if (ply->move.square != SQUARE_PASS && ply->move.line == LINE_ALL) {
            const uint32_t lines = board_lines(ply->before.board, ply->move.square);
            assert(lines != 0);
            ply->move.line = (uint8_t)squares_first(lines);
        }
    }
}

/* The same in the tree. There a variation may have left a choice open, and is cut off at it. */
static void name_lines_below(Tree *tree, NodeId parent, Position position) {
    for (NodeId node = tree->nodes[parent].child; node != NO_NODE;
         node = tree->nodes[node].sibling) {
        Move *move = &tree->nodes[node].move;
        if (move->square != SQUARE_PASS && move->line == LINE_ALL) {
            const uint32_t lines = board_lines(position.board, move->square);
            if (squares_count(lines) > 1) {
                tree_prune(tree, node);
                continue;
            }
            move->line = (uint8_t)squares_first(lines);
        }
        name_lines_below(tree, node, position_after(position, *move));
    }
}

void builder_set_rule(Builder *builder, Rule rule) {
    Logica *game = &builder->record->game;
    builder->rule_known = true;
    game->rule = rule;
    if (rule == RULE_DIRECTIONAL) {
        name_lines(game);
        name_lines_below(&builder->record->tree, ROOT, logica_position(game, 0));
    }
}

static void note_fault(Builder *builder, bool at_move, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

static void note_fault(Builder *builder, bool at_move, const char *format, va_list arguments) {
    if (builder->failed || builder->mirrored) {
        builder->failed = true;
        return;
    }
    const long long number = builder->record->number;
    Text text = {0};
    if (at_move) {
        text_printf(&text, _("game %lld, move %d: "), number, builder->record->game.count + 1);
    } else {
        text_printf(&text, _("game %lld: "), number);
    }
    text_vprintf(&text, format, arguments);
    fail(&builder->cause, "%s", text.data);
    builder->failed = true;
    text_free(&text);
}

void builder_fail(Builder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note_fault(builder, false, format, arguments);
    va_end(arguments);
}

void builder_fail_at_move(Builder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note_fault(builder, true, format, arguments);
    va_end(arguments);
}

/* Only a directional game names a line, and only a standard one leaves a choice of them open. */
static void infer_rule(Builder *builder, Written placement) {
    const Board board = builder->record->game.now.board;
    if (placement.target >= 0) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
    } else if (squares_count(board_lines(board, placement.square)) > 1) {
        builder_set_rule(builder, RULE_STANDARD);
    }
}

/* After a refused move. */
static void try_mirrored_start(Builder *builder, Written placement) {
    const Logica *game = &builder->record->game;
    if (builder->may_mirror && game->count == 0 && position_is_start(game->start) &&
        placement.square != SQUARE_PASS &&
        squares_have(board_legal(MIRRORED_START.board), placement.square)) {
        builder->failed = false;
        builder->mirrored = true;
        builder_set_start(builder, MIRRORED_START);
        builder_move(builder, placement);
    }
}

void builder_move(Builder *builder, Written written) {
    Logica *game = &builder->record->game;
    if (builder->failed) {
        return;
    }
    if (written.square == SQUARE_PASS) {
        /* The rules make forced passes by themselves, so a written one is not a ply. */
        if (builder->pass_due || builder_game_over(builder)) {
            builder->pass_due = false;
            return;
        }
        if (!game->strict) {
            builder_fail_at_move(builder,
                                 _("a pass by a player who can move; a lost turn needs --strict"));
            return;
        }
    } else if (!builder->rule_known) {
        infer_rule(builder, written);
    }
    Error cause;
    if (logica_play_written(game, written, &cause)) {
        builder->pass_due = logica_passed_after(game, game->count - 1);
        if (builder->result_in_remark) {
            builder->record->stated = (StatedResult){0};
            builder->result_in_remark = false;
        }
    } else {
        builder_fail_at_move(builder, "%s", cause.text);
        try_mirrored_start(builder, written);
    }
}

void builder_refuse_word(Builder *builder, const char *word, size_t length) {
    builder_fail_at_move(builder, _("'%s' is not a move; squares run from a1 to h8."),
                         excerpt_of(word, length).text);
}

static bool scan_whole_move(Builder *builder, const char *text, Written *written) {
    const bool whole = written_scan(text, written) == strlen(text);
    if (!whole) {
        builder_refuse_word(builder, text, strlen(text));
    }
    return whole;
}

void builder_move_written(Builder *builder, const char *text) {
    Written written;
    if (scan_whole_move(builder, text, &written)) {
        builder_move(builder, written);
    }
}

void builder_move_by(Builder *builder, Side side, const char *text) {
    Written written;
    if (!scan_whole_move(builder, text, &written)) {
        return;
    }
    if (side != builder->record->game.now.side) {
        if (written.square == SQUARE_PASS) {
            return; /* a forced pass, which the rules have made already */
        }
        if (!builder_game_over(builder)) {
            builder_fail_at_move(builder, _("%s plays %s out of turn"), side_noun(side), text);
            return;
        }
    }
    builder->pass_due = false; /* a pass by the side to move is a lost turn */
    builder_move(builder, written);
}

void builder_rate(Builder *builder, Rating rating) {
    Record *record = builder->record;
    if (rating != RATING_NONE && record->game.count > 0) {
        const NodeId node = record_last_node(record);
        record->tree.nodes[node].rating = rating;
    }
}

bool builder_expects_number(const Builder *builder, int32_t number) {
    const int32_t plies = builder->record->game.count;
    return !builder_game_over(builder) &&
           (number == plies + 1 || (plies % 2 == 0 && number == plies / 2 + 1));
}

bool builder_finish(Builder *builder, Error *error) {
    record_last_node(builder->record);
    if (builder->mirrored && builder->record->game.count >= CONVINCING_PLIES) {
        builder->mirrored = builder->failed = false;
        builder_fail(builder, _("the moves fit only a mirrored start, with Black on d4 and e5; "
                                "swap the columns a to h for h to a"));
    }
    return (!builder->failed && !builder->mirrored) || fail(error, "%s", builder->cause.text);
}

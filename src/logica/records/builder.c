#include "builder.h"

#include "base/i18n.h"

#include <string.h>

void builder_begin(Builder *builder, Record *record, RecordHints hints) {
    builder->record = record;
    builder->failed = false;
    builder->rule_known = hints.directional;
    record->stored_score = -1;
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        record->tags[tag][0] = '\0';
    }
    record->game.rule = hints.directional ? RULE_DIRECTIONAL : RULE_STANDARD;
    record->game.strict = hints.strict;
    builder_set_start(builder, POSITION_START);
}

void builder_set_start(Builder *builder, Position start) {
    Logica *game = &builder->record->game;
    logica_begin(game, start, game->rule, game->strict);
    builder->pass_due = game->now.side != start.side;
}

void builder_set_rule(Builder *builder, Rule rule) {
    Logica *game = &builder->record->game;
    builder->rule_known = true;
    game->rule = rule;
    for (Ply *ply = game->plies; rule == RULE_DIRECTIONAL && ply < game->plies + game->count;
         ply++) {
        if (ply->move.square != SQUARE_PASS && ply->move.line == LINE_ALL) {
            ply->move.line =
                (uint8_t)squares_first(board_lines(ply->before.board, ply->move.square));
        }
    }
}

void builder_tag(Builder *builder, Tag tag, const char *value) {
    char *text = builder->record->tags[tag];
    utf8_clean(text, RECORD_TEXT, strcmp(value, "?") == 0 ? "" : value);
    string_copy(text, RECORD_TEXT, trim(text));
}

static void note_fault(Builder *builder, bool at_move, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

static void note_fault(Builder *builder, bool at_move, const char *format, va_list arguments) {
    if (builder->failed) {
        return;
    }
    Text text = {0};
    text_printf(&text, at_move ? _("game %lld, move %d: ") : _("game %lld: "),
                (long long)builder->record->number, builder->record->game.count + 1);
    text_vprintf(&text, format, arguments);
    builder->failed = !fail(&builder->cause, "%s", text.data);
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

void builder_move(Builder *builder, Written written) {
    Logica *game = &builder->record->game;
    const bool pass = written.square == SQUARE_PASS;
    if (builder->failed || (pass && (builder->pass_due || game->ending != ENDING_NONE))) {
        builder->pass_due = false;
        return;
    }
    if (pass && !game->strict) {
        builder_fail_at_move(builder,
                             _("a pass by a player who can move; a lost turn needs --strict"));
        return;
    }
    if (!pass && !builder->rule_known &&
        (written.target >= 0 || squares_count(board_lines(game->now.board, written.square)) > 1)) {
        builder_set_rule(builder, written.target >= 0 ? RULE_DIRECTIONAL : RULE_STANDARD);
    }
    Error cause;
    if (logica_play_written(game, written, &cause)) {
        builder->pass_due = logica_passed_after(game, game->count - 1);
    } else {
        builder_fail_at_move(builder, "%s", cause.text);
    }
}

void builder_move_by(Builder *builder, Side side, const char *text) {
    const Logica *game = &builder->record->game;
    Written written;
    const size_t length = written_scan(text, &written);
    if (length != strlen(text)) {
        builder_fail_at_move(builder, _("'%.20s' is not a move; squares run from a1 to h8."), text);
    } else if (written.square != SQUARE_PASS && side != game->now.side &&
               game->ending == ENDING_NONE) {
        builder_fail_at_move(builder, _("%s plays %s out of turn"), side_noun(side), text);
    } else if (written.square != SQUARE_PASS || side == game->now.side) {
        builder->pass_due = false;
        builder_move(builder, written);
    }
}

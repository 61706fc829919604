#include "export.h"

#include "base/i18n.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <assert.h>

const char *const export_names[] = {"transcript", "pgn", "sgf", "ggf", NULL};

static void write_moves(const Logica *game, Text *out) {
    for (int32_t i = 0; i < game->count; i++) {
        if (needs_forced_pass(game, i)) {
            text_add(out, PASS_TEXT);
        }
        text_add(out, ply_text(&game->plies[i]).text);
    }
    text_char(out, '\n');
}

void record_summary(const Record *record, Text *out) {
    const Logica *game = &record->game;
    text_printf(out, "%lld %d-%d %s%s", (long long)record->number,
                position_count(game->now, SIDE_BLACK), position_count(game->now, SIDE_WHITE),
                game->ending == ENDING_PLAYED_OUT ? "finished" : "unfinished",
                game->count > 0 ? " " : "");
    write_moves(game, out);
}

static void write_transcript(const Logica *game, Text *out) {
    /* A line with no move, or that opens with dashes, would not be taken for a game. */
    if (!position_is_start(game->start) || game->count == 0 ||
        game->plies[0].move.square == SQUARE_PASS) {
        position_format(game->start, out);
        text_char(out, ' ');
    }
    write_moves(game, out);
}

static bool has_lost_turn(const Tree *tree, NodeId parent) {
    for (NodeId node = tree->nodes[parent].child; node != NO_NODE;
         node = tree->nodes[node].sibling) {
        if (tree->nodes[node].move.square == SQUARE_PASS || has_lost_turn(tree, node)) {
            return true;
        }
    }
    return false;
}

bool record_export(const Record *record, ExportFormat format, Text *out, Error *error) {
    assert(format < EXPORT_COUNT);
    if (format == EXPORT_TRANSCRIPT) {
        write_transcript(&record->game, out);
    } else if (format == EXPORT_PGN) {
        write_pgn(record, out);
    } else if (record->game.rule != RULE_STANDARD || has_lost_turn(&record->tree, ROOT)) {
        return fail(error,
                    _("%s holds only standard games with no lost turn; use pgn or transcript"),
                    format == EXPORT_SGF ? "SGF" : "GGF");
    } else if (format == EXPORT_SGF) {
        write_sgf(record, out);
    } else {
        write_ggf(record, out);
    }
    return true;
}

/* Writes a transcript, or has another format's writer do the work. */
#include "ggf.h"
#include "pgn.h"
#include "sgf.h"

#include "base/i18n.h"

#include <assert.h>

const char *const export_names[] = {"transcript", "pgn", "sgf", "ggf", NULL};

static void write_moves(const Logica *game, Text *out) {
    for (int32_t i = 0; i < game->count; i++) {
        /* `--` after a forced pass would be read as that pass, so both are written. */
        if (game->plies[i].move.square == SQUARE_PASS && logica_passed_before(game, i)) {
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

static void omit_all_but_moves(const Record *record, Omissions *omissions) {
    const Tree *tree = &record->tree;
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        if (record->tags[tag].length > 0) {
            omit_named(omissions, tag_names[tag]);
        }
    }
    for (Property tag = {0}; property_next(&record->other_tags, &tag);) {
        omit_named(omissions, tag.name);
    }
    for (NodeId node = ROOT; node != NO_NODE; node = tree->nodes[node].child) {
        omit_annotations(omissions, &tree->nodes[node], false);
        if (tree->nodes[node].comment.length > 0) {
            omit(omissions, OMITTED_COMMENTS);
        }
    }
    const StatedResult result = record_result(record);
    if (result.winner != WINNER_UNKNOWN &&
        (record->game.ending != ENDING_PLAYED_OUT || result.forfeit != ENDING_NONE)) {
        omit(omissions, OMITTED_RESULT);
    }
}

bool record_export(const Record *record, ExportFormat format, Text *out, Omissions *omissions,
                   Error *error) {
    assert(format < EXPORT_COUNT);
    Omissions unheeded = {0};
    omissions = omissions != NULL ? omissions : &unheeded;
    if (format == EXPORT_TRANSCRIPT) {
        write_transcript(&record->game, out);
        omit_all_but_moves(record, omissions);
    } else if (format == EXPORT_PGN) {
        pgn_write(record, out);
    } else if (record->game.rule != RULE_STANDARD || has_lost_turn(&record->tree, ROOT)) {
        return fail(error,
                    _("%s holds only standard games with no lost turn; use pgn or transcript"),
                    format == EXPORT_SGF ? "SGF" : "GGF");
    } else {
        (format == EXPORT_SGF ? sgf_write : ggf_write)(record, out, omissions);
    }
    /* A game that was played to its end gets the result on its board. */
    if (record->stated.winner != WINNER_UNKNOWN &&
        record->stated.winner != record_result(record).winner) {
        omit(omissions, OMITTED_RESULT);
    }
    return true;
}

/* Exports a record. This file writes transcripts, chooses the writer for any other format, and
 * keeps the list of what an export leaves out. */
#include "formats.h"

#include "base/i18n.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

/* ---- What an export leaves out ---- */

static const char ellipsis[] = ", ...";

static bool is_listed(const char *names, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at, name)) != NULL; at += length) {
        if (at[-1] == ' ' && (at[length] == ',' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static bool is_clock(const char *name) {
    return strcmp(name, PROPERTY_VALUE) == 0 || strcmp(name, PROPERTY_SECONDS) == 0;
}

void omit_named(Omissions *omissions, const char *name) {
    char *names = omissions->names;
    const size_t length = strlen(names);
    if (strcmp(name, PROPERTY_NAG) == 0) {
        omit(omissions, OMITTED_MARKS);
    } else if (strcmp(name, PROPERTY_SGF) == 0) {
        omit(omissions, OMITTED_VARIATIONS);
    } else if (is_clock(name)) {
        omit(omissions, OMITTED_CLOCKS);
    } else if (!is_listed(names, name) && strstr(names, ellipsis) == NULL) {
        const bool fits =
            length + strlen(", ") + strlen(name) + sizeof ellipsis <= sizeof omissions->names;
        snprintf(names + length, sizeof omissions->names - length, ", %s", fits ? name : "...");
    }
}

void omit_annotations(Omissions *omissions, const Node *node, bool keeps_clocks) {
    if (node->sibling != NO_NODE) {
        omit(omissions, OMITTED_VARIATIONS);
    }
    if (node->mark != MOVE_MARK_NONE) {
        omit(omissions, OMITTED_MARKS);
    }
    for (Property property = {0}; property_next(&node->properties, &property);) {
        if (!keeps_clocks || !is_clock(property.name)) {
            omit_named(omissions, property.name);
        }
    }
}

void omissions_describe(const Omissions *omissions, Text *out) {
    static const char *const kinds[OMITTED_COUNT] = {
        [OMITTED_VARIATIONS] = N_("variations"),
        [OMITTED_COMMENTS] = N_("comments"),
        [OMITTED_MARKS] = N_("marks such as !? and $14"),
        [OMITTED_CLOCKS] = N_("the moves' times and values"),
        [OMITTED_RESULT] = N_("a stated result"),
        [OMITTED_BRACKETS] = N_("square brackets in the text, which became round ones")};
    Text list = {0};
    for (OmissionKind kind = 0; kind < OMITTED_COUNT; kind++) {
        if ((omissions->kinds & 1U << kind) != 0) {
            text_printf(&list, "%s%s", list.length > 0 ? "; " : "", _(kinds[kind]));
        }
    }
    if (omissions->names[0] != '\0') {
        text_add(&list, list.length > 0 ? "; " : "");
        text_printf(&list, _("the tags %s"), omissions->names + strlen(", "));
    }
    if (list.length > 0) {
        text_sentence(out, _("Left out of the export: %s."), list.data);
    }
    text_free(&list);
}

/* ---- Transcripts, and the choice of a writer ---- */

const char *const export_names[] = {"transcript", "pgn", "sgf", "ggf", NULL};

static void write_moves(const LogicaGame *game, Text *out) {
    for (int32_t i = 0; i < game->count; i++) {
        /* A lost turn right after a forced pass would be read as that pass, so both are written. */
        if (game->plies[i].move.square == SQUARE_PASS && logica_passed_before(game, i)) {
            text_add(out, PASS_TEXT);
        }
        text_add(out, ply_text(&game->plies[i]).text);
    }
    text_char(out, '\n');
}

void record_summary(const Record *record, Text *out) {
    const LogicaGame *game = &record->game;
    text_printf(out, "%lld %d-%d %s%s", (long long)record->number,
                position_count(game->now, SIDE_BLACK), position_count(game->now, SIDE_WHITE),
                game->ending == ENDING_PLAYED_OUT ? "finished" : "unfinished",
                game->count > 0 ? " " : "");
    write_moves(game, out);
}

static void write_transcript(const LogicaGame *game, Text *out) {
    /* A line with no move, or one that starts with dashes, would not be read as a game. */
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
    Omissions ignored = {0};
    omissions = omissions != NULL ? omissions : &ignored;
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
    /* A game that was played out is written with the result on its board, whatever was stated. */
    if (record->stated.winner != WINNER_UNKNOWN &&
        record->stated.winner != record_result(record).winner) {
        omit(omissions, OMITTED_RESULT);
    }
    return true;
}

#include "logica/records/records.h"

#include "fen.h"
#include "tags.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const char *const export_names[] = {"transcript", "pgn", "sgf", NULL};

/* In a run, `--` after a forced pass would be read as that pass, so both are written. */
static bool needs_forced_pass(const Logica *game, int32_t index) {
    if (game->plies[index].move.square != SQUARE_PASS) {
        return false;
    }
    if (index == 0) {
        return game->start.side != game->plies[0].before.side;
    }
    return logica_passed_after(game, index - 1);
}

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

static void write_escaped(const char *text, const char *special, Text *out) {
    for (; *text != '\0'; text++) {
        if (strchr(special, *text) != NULL) {
            text_char(out, '\\');
        }
        text_char(out, *text);
    }
}

static int32_t black_lead(const Logica *game) {
    return board_final_score(
        (Board){position_armies(game->now, SIDE_BLACK), position_armies(game->now, SIDE_WHITE)});
}

static void write_pgn_result(const Logica *game, Text *out) {
    if (game->ending != ENDING_PLAYED_OUT) {
        text_char(out, '*');
        return;
    }
    const int32_t black = (SQUARE_COUNT + black_lead(game)) / 2;
    text_printf(out, "%d-%d", black, SQUARE_COUNT - black);
}

static void write_pgn_tag(const char *name, const char *value, Text *out) {
    text_printf(out, "[%s \"", name);
    write_escaped(value, "\"\\", out);
    text_add(out, "\"]\n");
}

static void write_pgn_tags(const Record *record, Text *out) {
    const Logica *game = &record->game;
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        if (record->tags[tag][0] != '\0') {
            write_pgn_tag(pgn_tag_names[tag], record->tags[tag], out);
        } else if (tag == TAG_EVENT || tag == TAG_BLACK || tag == TAG_WHITE) {
            write_pgn_tag(pgn_tag_names[tag], "?", out);
        }
    }
    text_add(out, "[Result \"");
    write_pgn_result(game, out);
    text_add(out, "\"]\n");
    if (game->rule == RULE_DIRECTIONAL) {
        write_pgn_tag("Variant", "directional", out);
    }
    if (game->strict) {
        write_pgn_tag("Strict", "yes", out);
    }
    if (!position_is_start(game->start)) {
        text_add(out, "[FEN \"");
        fen_format(game->start, out);
        text_add(out, "\"]\n");
    }
}

/* `index` counts the plies written before this one. */
static void write_pgn_ply(const char *move, int32_t index, Text *out) {
    enum { PLIES_A_LINE = 12 };
    if (index % 2 == 0) {
        text_printf(out, "%d. ", index / 2 + 1);
    }
    text_add(out, move);
    text_char(out, (index + 1) % PLIES_A_LINE == 0 ? '\n' : ' ');
}

static void write_pgn(const Record *record, Text *out) {
    const Logica *game = &record->game;
    write_pgn_tags(record, out);
    text_char(out, '\n');
    /* Forced passes are left out, as in the files that other programs read. */
    int32_t written = 0;
    for (int32_t i = 0; i < game->count; i++) {
        if (needs_forced_pass(game, i)) {
            write_pgn_ply(PASS_TEXT, written++, out);
        }
        write_pgn_ply(ply_text(&game->plies[i]).text, written++, out);
    }
    write_pgn_result(game, out);
    text_add(out, "\n\n");
}

static char sgf_colour(Side side) {
    return side == SIDE_BLACK ? 'B' : 'W';
}

static void write_sgf_point(int32_t square, Text *out) {
    assert(square != SQUARE_PASS); /* record_export() refuses a game with a lost turn */
    text_printf(out, "[%c%c]", 'a' + square % 8, 'a' + square / 8);
}

static void write_sgf_result(int32_t lead, Text *out) {
    if (lead == 0) {
        text_add(out, "\nRE[0]");
    } else {
        text_printf(out, "\nRE[%c+%d]", lead > 0 ? 'B' : 'W', abs(lead));
    }
}

static void write_sgf_armies(Position position, Side side, Text *out) {
    Squares armies = position_armies(position, side);
    if (armies != 0) {
        text_printf(out, "\nA%c", sgf_colour(side));
    }
    for (; armies != 0; armies &= armies - 1) {
        write_sgf_point(squares_first(armies), out);
    }
}

/* The armies are always set up: some programs start from an empty board. */
static void write_sgf_start(Position start, Text *out) {
    write_sgf_armies(start, SIDE_BLACK, out);
    write_sgf_armies(start, SIDE_WHITE, out);
    if (board_empty(start.board) == UINT64_MAX) {
        text_add(out, "AE[aa]"); /* with no set-up at all, it would be read as the usual start */
    }
    text_printf(out, "\nPL[%c]", sgf_colour(start.side));
}

static void write_sgf(const Record *record, Text *out) {
    enum { PLIES_A_LINE = 10 };
    const Logica *game = &record->game;
    text_add(out, "(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        if (record->tags[tag][0] != '\0') {
            text_printf(out, "\n%s[", sgf_tag_names[tag]);
            write_escaped(record->tags[tag], "]\\", out);
            text_char(out, ']');
        }
    }
    if (game->ending == ENDING_PLAYED_OUT) {
        write_sgf_result(black_lead(game), out);
    }
    write_sgf_start(game->start, out);
    for (int32_t i = 0; i < game->count; i++) {
        if (i % PLIES_A_LINE == 0) {
            text_char(out, '\n');
        }
        text_printf(out, ";%c", sgf_colour(game->plies[i].before.side));
        write_sgf_point(game->plies[i].move.square, out);
    }
    text_add(out, ")\n");
}

bool record_export(const Record *record, ExportFormat format, Text *out, Error *error) {
    switch (format) {
    case EXPORT_TRANSCRIPT:
        write_transcript(&record->game, out);
        break;
    case EXPORT_PGN:
        write_pgn(record, out);
        break;
    case EXPORT_SGF:
        if (record->game.rule != RULE_STANDARD || record->game.lost_turns > 0) {
            return fail(
                error, _("SGF holds only standard games with no lost turn; use pgn or transcript"));
        }
        write_sgf(record, out);
        break;
    }
    return true;
}

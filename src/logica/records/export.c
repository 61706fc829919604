#include "logica/records/records.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

#include <string.h>

const char *const export_names[] = {"transcript", "pgn", "sgf", NULL};

/* In a run, `--` after a forced pass would be read as that pass, so both are written. */
static bool needs_forced_pass(const Logica *game, int32_t index) {
    const bool forced = index > 0 ? logica_passed_after(game, index - 1)
                                  : game->start.side != game->plies[0].before.side;
    return forced && game->plies[index].move.square == SQUARE_PASS;
}

static void write_moves(const Logica *game, Text *out) {
    for (int32_t i = 0; i < game->count; i++) {
        if (needs_forced_pass(game, i)) {
            text_add(out, "--");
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

static void write_fen(Position position, Text *out) {
    for (int32_t cell = 0, gap = 0; cell < SQUARE_COUNT; cell++) {
        const Squares square = square_bit(cell ^ 56);
        const bool empty = (board_empty(position.board) & square) != 0;
        gap += empty;
        if (gap > 0 && (!empty || cell % 8 == 7)) {
            text_printf(out, "%d", gap);
            gap = 0;
        }
        if (!empty) {
            text_char(out, (position_armies(position, SIDE_BLACK) & square) != 0 ? 'p' : 'P');
        }
        if (cell % 8 == 7) {
            text_char(out, cell < SQUARE_COUNT - 1 ? '/' : ' ');
        }
    }
    text_add(out, position.side == SIDE_BLACK ? "b - - 0 1" : "w - - 0 1");
}

static int32_t black_lead(const Logica *game) {
    return board_final_score(
        (Board){position_armies(game->now, SIDE_BLACK), position_armies(game->now, SIDE_WHITE)});
}

static void write_pgn_result(const Logica *game, Text *out) {
    const int32_t black = (SQUARE_COUNT + black_lead(game)) / 2;
    text_printf(out, game->ending == ENDING_PLAYED_OUT ? "%d-%d" : "*", black,
                SQUARE_COUNT - black);
}

static void write_pgn_ply(const char *move, int32_t *written, Text *out) {
    enum { PLIES_A_LINE = 12 };
    if (*written % 2 == 0) {
        text_printf(out, "%d. ", *written / 2 + 1);
    }
    text_printf(out, "%s%c", move, ++*written % PLIES_A_LINE == 0 ? '\n' : ' ');
}

static void write_pgn(const Record *record, Text *out) {
    static const char *const names[TAG_COUNT] = {"Event", "Date", "Black", "White", "Comment"};
    const Logica *game = &record->game;
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        if (record->tags[tag][0] != '\0' || (tag != TAG_COMMENT && tag != TAG_DATE)) {
            text_printf(out, "[%s \"", names[tag]);
            write_escaped(record->tags[tag][0] != '\0' ? record->tags[tag] : "?", "\"\\", out);
            text_add(out, "\"]\n");
        }
    }
    text_add(out, "[Result \"");
    write_pgn_result(game, out);
    text_printf(out, "\"]\n%s%s",
                game->rule == RULE_DIRECTIONAL ? "[Variant \"directional\"]\n" : "",
                game->strict ? "[Strict \"yes\"]\n" : "");
    if (!position_is_start(game->start)) {
        text_add(out, "[FEN \"");
        write_fen(game->start, out);
        text_add(out, "\"]\n");
    }
    text_char(out, '\n');
    /* Forced passes are left out, as in the files that other programs read. */
    for (int32_t i = 0, written = 0; i < game->count; i++) {
        if (needs_forced_pass(game, i)) {
            write_pgn_ply("--", &written, out);
        }
        write_pgn_ply(ply_text(&game->plies[i]).text, &written, out);
    }
    write_pgn_result(game, out);
    text_add(out, "\n\n");
}

static void write_point(int32_t square, Text *out) {
    text_printf(out, "[%c%c]", 'a' + square % 8, 'a' + square / 8);
}

static void write_sgf(const Record *record, Text *out) {
    enum { PLIES_A_LINE = 10 };
    static const char *const names[TAG_COUNT] = {"EV", "DT", "PB", "PW", "GC"};
    const Logica *game = &record->game;
    text_add(out, "(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        if (record->tags[tag][0] != '\0') {
            text_printf(out, "\n%s[", names[tag]);
            write_escaped(record->tags[tag], "]\\", out);
            text_char(out, ']');
        }
    }
    const int32_t lead = black_lead(game);
    if (game->ending == ENDING_PLAYED_OUT) {
        text_printf(out, lead == 0 ? "\nRE[0]" : "\nRE[%c+%d]", lead > 0 ? 'B' : 'W',
                    max32(lead, -lead));
    }
    /* The armies are always set up: some programs start from an empty board. */
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        Squares armies = position_armies(game->start, side);
        if (armies != 0) {
            text_printf(out, "\nA%c", "BW"[side]);
        }
        for (; armies != 0; armies &= armies - 1) {
            write_point(squares_first(armies), out);
        }
    }
    text_printf(out, "%s\nPL[%c]", board_empty(game->start.board) == UINT64_MAX ? "AE[aa]" : "",
                "BW"[game->start.side]);
    for (int32_t i = 0; i < game->count; i++) {
        text_printf(out, "%s;%c", i % PLIES_A_LINE == 0 ? "\n" : "",
                    "BW"[game->plies[i].before.side]);
        write_point(game->plies[i].move.square, out);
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

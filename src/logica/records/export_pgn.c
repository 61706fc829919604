#include "export.h"

#include "dates.h"
#include "fen.h"
#include "pgn_tags.h"
#include "results.h"
#include "tags.h"

#include "logica/rules/notation.h"

#include <string.h>

enum { PLIES_A_LINE = 12, COMMENT_WIDTH = 72 };

/* Writes nothing for a date that has no such part. */
static void write_date(const Record *record, const char *name, DateSpelling spelling, Text *out) {
    Text value = {0};
    date_respell(record_tag(record, TAG_DATE), spelling, &value);
    if (value.length > 0) {
        pgn_write_tag(name, value.data, out);
    }
    text_free(&value);
}

static void write_tag(const Record *record, Tag tag, Text *out) {
    if (tag == TAG_DATE) {
        write_date(record, pgn_tag_names[tag], DATE_OF_PGN, out);
    } else if (record->tags[tag].length > 0) {
        pgn_write_tag(pgn_tag_names[tag], record_tag(record, tag), out);
    } else if (tag == TAG_EVENT || tag == TAG_BLACK || tag == TAG_WHITE) {
        pgn_write_tag(pgn_tag_names[tag], "?", out);
    }
}

static void write_rules(const Logica *game, Text *out) {
    if (game->rule == RULE_DIRECTIONAL) {
        pgn_write_tag("Variant", "directional", out);
    }
    if (game->strict) {
        pgn_write_tag("Strict", "yes", out);
    }
    if (!position_is_start(game->start)) {
        text_add(out, "[FEN \"");
        fen_format(game->start, out);
        text_add(out, "\"]\n");
    }
}

static void write_tags(const Record *record, StatedResult result, Text *out) {
    const char *others = record->other_tags.length > 0 ? record->other_tags.data : "";
    for (Tag tag = TAG_EVENT; tag <= TAG_COMMENT; tag++) {
        write_tag(record, tag, out);
    }
    text_add(out, "[Result \"");
    result_write_pgn(result, out);
    text_add(out, "\"]\n");
    if (result.forfeit != ENDING_NONE) {
        pgn_write_tag("Termination", result.forfeit == ENDING_TIME ? "time forfeit" : "resignation",
                      out);
    }
    for (Tag tag = TAG_COMMENT + 1; tag < TAG_COUNT; tag++) {
        write_tag(record, tag, out);
    }
    write_rules(&record->game, out);
    if (strstr(others, "[Time ") == NULL) {
        write_date(record, "Time", TIME_OF_PGN, out);
    }
    text_add(out, others);
}

/* PGN has no way to write a closing brace, and a line that starts with `[` or `%` is not a
 * comment's. */
static void write_comment(const char *text, Text *out) {
    if (text[0] == '\0') {
        return;
    }
    size_t line_start = out->length;
    text_char(out, '{');
    while (*text != '\0') {
        const size_t gap = strspn(text, " \n");
        if (gap == 0) {
            text_char(out, (char)(*text == '}' ? ')' : *text));
            text++;
            continue;
        }
        text += gap;
        const bool wraps = out->length - line_start + strcspn(text, " \n") >= COMMENT_WIDTH &&
                           *text != '[' && *text != '%';
        text_char(out, wraps ? '\n' : ' ');
        if (wraps) {
            line_start = out->length;
        }
    }
    text_add(out, "}\n");
}

/* `index` counts the plies written before this one. */
static void write_ply(const char *move, int32_t index, Text *out) {
    if (index % 2 == 0) {
        text_printf(out, "%d. ", index / 2 + 1);
    }
    text_add(out, move);
    text_char(out, (index + 1) % PLIES_A_LINE == 0 ? '\n' : ' ');
}

void write_pgn(const Record *record, Text *out) {
    const Logica *game = &record->game;
    const StatedResult result = result_to_write(record);
    write_tags(record, result, out);
    text_char(out, '\n');
    write_comment(record_note(record, 0), out);
    /* Forced passes are left out, as in the files that other programs read. */
    int32_t written = 0;
    for (int32_t i = 0; i < game->count; i++) {
        if (needs_forced_pass(game, i)) {
            write_ply(PASS_TEXT, written++, out);
        }
        write_ply(ply_text(&game->plies[i]).text, written++, out);
        write_comment(record_note(record, i + 1), out);
    }
    result_write_pgn(result, out);
    text_add(out, "\n\n");
}

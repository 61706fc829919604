/* NBoard refuses a game with a property that it does not know, or with a number that is none. So
 * only what it takes is written. */
#include "ggf.h"

#include "dates.h"
#include "results.h"
#include "sides.h"

#include "logica/rules/notation.h"

#include <ctype.h>
#include <string.h>

/* Digits with any sign and point, and then only those characters. */
static bool is_number(const char *text, const char *also_allowed) {
    text += *text == '-' || *text == '+' ? 1 : 0;
    const size_t digits = strspn(text, DIGITS);
    const char *rest = text + digits + (text[digits] == '.' ? 1 : 0);
    return digits > 0 && rest[strspn(rest, also_allowed)] == '\0';
}

/* GGF has no escapes, and its readers find a game by its line and its `(;` and `;)`. */
static void write_text(const char *name, const char *label, const char *value, Text *out,
                       Omissions *omissions) {
    static const char unsafe[] = "[]\\\n";
    static const char stand_ins[] = "()/ ";
    if (value[0] == '\0') {
        return;
    }
    text_printf(out, "%s[%s", name, label);
    for (; *value != '\0'; value++) {
        const char *found = strchr(unsafe, *value);
        const char character = (char)(found != NULL ? stand_ins[found - unsafe] : *value);
        const char before = out->data[out->length - 1];
        if ((before == '(' && character == ';') || (before == ';' && character == ')')) {
            text_char(out, ' ');
        }
        if (found != NULL && *value != '\n') {
            omit(omissions, OMITTED_BRACKETS);
        }
        text_char(out, character);
    }
    text_char(out, ']');
}

static void write_rating(const Record *record, Tag tag, const char *name, Text *out,
                         Omissions *omissions) {
    const char *rating = record_tag(record, tag);
    if (is_number(rating, DIGITS)) {
        write_text(name, "", rating, out, omissions);
    } else if (rating[strspn(rating, "-")] != '\0') {
        omit_named(omissions, tag_names[tag]);
    }
}

/* GGF has no event or round, so they go in comments. */
static void write_tags(const Record *record, Text *out, Omissions *omissions) {
    static const char *const clocks[] = {"TI", "TB", "TW", NULL};
    Text text = {0};
    date_respell(record_tag(record, TAG_DATE), DATE_OF_GGF, &text);
    write_text("PC", "", record_tag(record, TAG_SITE), out, omissions);
    write_text("DT", "", text_string(&text), out, omissions);
    write_text("PB", "", record_tag(record, TAG_BLACK), out, omissions);
    write_text("PW", "", record_tag(record, TAG_WHITE), out, omissions);
    write_text("CO", GGF_EVENT, record_tag(record, TAG_EVENT), out, omissions);
    write_text("CO", GGF_ROUND, record_tag(record, TAG_ROUND), out, omissions);
    write_text("CO", "", record_tag(record, TAG_COMMENT), out, omissions);
    write_rating(record, TAG_BLACK_RATING, "RB", out, omissions);
    write_rating(record, TAG_WHITE_RATING, "RW", out, omissions);
    if (record_has_slip(record)) {
        omit_named(omissions, tag_names[TAG_UNPLAYED]);
    }
    for (Property tag = {0}; property_next(&record->other_tags, &tag);) {
        const int32_t clock = word_index(clocks, tag.name);
        if (clock >= 0 && isdigit((unsigned char)tag.value[0]) &&
            is_number(tag.value, DIGITS ":/")) {
            write_text(clocks[clock], "", tag.value, out, omissions);
        } else {
            omit_named(omissions, tag.name);
        }
    }
    const StatedResult result = record_result(record);
    text_cut(&text, 0);
    result_write_ggf(result, &text);
    write_text("RE", "", text_string(&text), out, omissions);
    if (text.length == 0 && result.winner != WINNER_UNKNOWN) {
        omit(omissions, OMITTED_RESULT);
    }
    text_free(&text);
}

static void write_start(Position start, Text *out) {
    Text cells = {0};
    position_format(start, &cells);
    text_add(out, "TY[8]BO[8");
    for (size_t i = 0; i < cells.length; i++) {
        text_add(out, i % BOARD_SIDE == 0 && i < SQUARE_COUNT ? " " : "");
        text_char(out, (char)(cells.data[i] == 'X' ? '*' : cells.data[i]));
    }
    text_char(out, ']');
    text_free(&cells);
}

static const char *number_of(const Node *node, const char *name, Omissions *omissions) {
    const char *value = property_find(&node->properties, name);
    if (value != NULL && !is_number(value, DIGITS)) {
        omit(omissions, OMITTED_CLOCKS);
        return "";
    }
    return value == NULL ? "" : value + (*value == '+' ? 1 : 0);
}

/* Its readers take the sides to alternate, so every pass is written. */
void ggf_write(const Record *record, Text *out, Omissions *omissions) {
    const Logica *game = &record->game;
    const Node *node = &record->tree.nodes[ROOT];
    text_add(out, "(;GM[Othello]");
    write_tags(record, out, omissions);
    write_start(game->start, out);
    for (int32_t i = 0;; i++) {
        omit_annotations(omissions, node, i > 0);
        write_text("CO", "", node->comment.length > 0 ? node->comment.data : "", out, omissions);
        if (i == game->count) {
            break;
        }
        const Ply *ply = &game->plies[i];
        node = &record->tree.nodes[node->child];
        if (logica_passed_before(game, i)) {
            text_printf(out, "%c[PA]", side_letter(side_other(ply->before.side)));
        }
        const char *value = number_of(node, PROPERTY_VALUE, omissions);
        const char *seconds = number_of(node, PROPERTY_SECONDS, omissions);
        text_printf(out, "%c[%c%d%s%s%s%s]", side_letter(ply->before.side),
                    'A' + square_column(ply->move.square), square_row(ply->move.square) + 1,
                    value[0] != '\0' || seconds[0] != '\0' ? "/" : "", value,
                    seconds[0] != '\0' ? "/" : "", seconds);
    }
    text_add(out, ";)\n");
}

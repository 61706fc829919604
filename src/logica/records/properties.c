#include "properties.h"

#include "results.h"
#include "tags.h"

#include "base/i18n.h"
#include "base/utf8.h"
#include "logica/rules/notation.h"

#include <ctype.h>
#include <string.h>

/* Rewrites Quarry's `fe` as `f5`. */
static void use_row_digit(char *point) {
    if (point[0] == '\0') {
        return;
    }
    const int column = tolower((unsigned char)point[0]);
    const int row = tolower((unsigned char)point[1]);
    if (column <= 'h' && row >= 'a' && row <= 'h' && (point[2] == '\0' || point[2] == ':')) {
        point[1] = (char)('1' + row - 'a');
    }
}

static bool scan_point(const char *text, int32_t *square) {
    Written written;
    const size_t length = written_scan(text, &written);
    *square = written.square;
    return length == strlen("f5") && written.square != SQUARE_PASS;
}

/* A point, or a rectangle as `aa:cc`. */
static bool scan_area(char *value, Squares *area) {
    char *colon = strchr(value, ':');
    char *far_corner = colon != NULL ? colon + 1 : value;
    use_row_digit(value);
    use_row_digit(far_corner);
    int32_t first;
    int32_t last;
    if (!scan_point(value, &first) || !scan_point(far_corner, &last)) {
        return false;
    }
    *area = 0;
    /* The standard wants the upper left corner first, and not every program agrees. */
    const int32_t rows[] = {square_row(first), square_row(last)};
    const int32_t columns[] = {square_column(first), square_column(last)};
    for (int32_t row = min32(rows[0], rows[1]); row <= max32(rows[0], rows[1]); row++) {
        for (int32_t column = min32(columns[0], columns[1]);
             column <= max32(columns[0], columns[1]); column++) {
            *area |= square_bit(square_at(column, row));
        }
    }
    return true;
}

/* Empties the squares that `value` names, and returns them: none after a fault. */
static Squares clear_area(Properties *properties, char *value) {
    Squares area;
    if (!scan_area(value, &area) || properties->set_up) {
        builder_fail(properties->builder, _("cannot set up '%s'"), excerpt(value).text);
        return 0;
    }
    properties->has_armies = true;
    properties->armies[SIDE_BLACK] &= ~area;
    properties->armies[SIDE_WHITE] &= ~area;
    return area;
}

static void add_armies(Properties *properties, Side side, char *value) {
    const Squares area = clear_area(properties, value);
    properties->armies[side] |= area;
}

/* Without PL, the side that moves `first` has the turn. */
static void finish_set_up(Properties *properties, Side first) {
    if (properties->set_up) {
        return;
    }
    properties->set_up = true;
    if (!properties->has_armies && !properties->has_mover) {
        return;
    }
    Squares *armies = properties->armies;
    if (!properties->has_armies) {
        armies[SIDE_BLACK] = position_armies(POSITION_START, SIDE_BLACK);
        armies[SIDE_WHITE] = position_armies(POSITION_START, SIDE_WHITE);
    }
    const Side side = properties->has_mover ? properties->mover : first;
    builder_set_start(properties->builder, position_of(armies, side));
}

static void play(Properties *properties, Side side, char *value) {
    finish_set_up(properties, side);
    /* In SGF a node's comment may come before its move, but GGF is all one node. */
    if (properties->is_ggf) {
        properties_end_node(properties);
    }
    value[strcspn(value, "/")] = '\0'; /* GGF adds `/score/time` */
    char *move = trim(value);
    use_row_digit(move);
    const bool sgf_pass = move[0] == '\0' || strcmp(move, "tt") == 0;
    if (properties->variations->is_off_main_line) {
        variations_move_by(properties->variations, side, sgf_pass ? PASS_TEXT : move);
    } else {
        builder_move_by(properties->builder, side, sgf_pass ? PASS_TEXT : move);
    }
}

/* GGF gives the whole start at once: the size, the cells and the side to move. */
static void read_board(Properties *properties, const char *value) {
    Position start;
    const char *cells = value + 1;
    if (value[0] != '8' || properties->set_up || !position_scan(&cells, &start, NULL)) {
        builder_fail(properties->builder, _("the starting position is not an 8 by 8 board"));
    } else {
        builder_set_start(properties->builder, start);
    }
}

/* SGF gives `8` or `8:8`. GGF may add letters, of which `a` is a game to lose. */
static void check_size(Builder *builder, const char *value) {
    const char *digits = value + strcspn(value, "0123456789");
    if (digits[0] != '8' || isdigit((unsigned char)digits[1]) ||
        (digits[1] == ':' && strcmp(digits, "8:8") != 0)) {
        builder_fail(builder, _("the board size is %s; only 8 by 8 is played"),
                     excerpt(value).text);
    } else if (strchr(value, 'a') != NULL) {
        builder_fail(builder, _("a game of '%s', not of Reversi"), "anti-Reversi");
    }
}

/* SGF numbers its games, with 1 for Go and 2 for this one. GGF names them. */
static void check_game(Builder *builder, const char *value) {
    static const char *const reversi[] = {"2", "Othello", "Reversi", NULL};
    if (word_index(reversi, value) < 0) {
        builder_fail(builder, _("a game of '%s', not of Reversi"),
                     excerpt(strcmp(value, "1") == 0 ? "Go" : value).text);
    }
}

static Rating rating_named(const char *name, const char *value) {
    const bool is_strong = strcmp(value, "2") == 0;
    if (strcmp(name, "TE") == 0) {
        return is_strong ? RATING_BRILLIANT : RATING_GOOD;
    }
    if (strcmp(name, "BM") == 0) {
        return is_strong ? RATING_BLUNDER : RATING_BAD;
    }
    if (strcmp(name, "IT") == 0) {
        return RATING_INTERESTING;
    }
    return strcmp(name, "DO") == 0 ? RATING_DUBIOUS : RATING_NONE;
}

/* What only the main line may say. */
static void apply_to_game(Properties *properties, const char *name, char *value) {
    Record *record = properties->builder->record;
    const int32_t tag = max32(word_index(sgf_tag_names, name), word_index(ggf_tag_names, name));
    if (tag >= 0) {
        record_set_tag(record, (Tag)tag, value);
    } else if (strcmp(name, "GN") == 0 && record->tags[TAG_EVENT].length == 0) {
        record_set_tag(record, TAG_EVENT, value); /* the game's name, unless an event follows */
    } else if (strcmp(name, "RE") == 0) {
        result_scan_property(value, &record->stated);
    } else if (strcmp(name, "AB") == 0) {
        add_armies(properties, SIDE_BLACK, value);
    } else if (strcmp(name, "AW") == 0) {
        add_armies(properties, SIDE_WHITE, value);
    } else if (strcmp(name, "AE") == 0) {
        clear_area(properties, value);
    } else if (strcmp(name, "PL") == 0) {
        properties->has_mover = true;
        properties->mover = toupper((unsigned char)value[0]) == 'W' ? SIDE_WHITE : SIDE_BLACK;
    } else if (strcmp(name, "BO") == 0) {
        properties->is_ggf = true;
        read_board(properties, value);
    } else if (strcmp(name, "GM") == 0) {
        check_game(properties->builder, value);
    } else if (strcmp(name, "SZ") == 0 || strcmp(name, "TY") == 0) {
        check_size(properties->builder, value);
    }
}

void properties_apply(Properties *properties, const char *name, char *value) {
    if (strcmp(name, "B") == 0) {
        play(properties, SIDE_BLACK, value);
    } else if (strcmp(name, "W") == 0) {
        play(properties, SIDE_WHITE, value);
    } else if (strcmp(name, "C") == 0) {
        text_printf(&properties->comment, "%s\n", value);
    } else if (rating_named(name, value) != RATING_NONE) {
        properties->rating = rating_named(name, value);
    } else if (!properties->variations->is_off_main_line) {
        apply_to_game(properties, name, value);
    }
}

void properties_end_node(Properties *properties) {
    Text *comment = &properties->comment;
    if (properties->variations->is_off_main_line) {
        variations_rate(properties->variations, properties->rating);
        variations_comment(properties->variations, text_string(comment));
    } else {
        builder_rate(properties->builder, properties->rating);
        if (comment->length > 0) {
            record_add_note(properties->builder->record, comment->data);
        }
    }
    text_cut(comment, 0);
    properties->rating = RATING_NONE;
}

void properties_finish(Properties *properties) {
    properties_end_node(properties);
    finish_set_up(properties, SIDE_BLACK);
}

/* SGF and GGF, which share one grammar: `(;NAME[value]NAME[value];...)`. */
#include "formats.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

enum { NAME_SIZE = 8 };

typedef struct {
    RecordReader *reader;
    size_t size;
    Squares armies[2]; /* the start, as set-up properties build it */
    bool placed;       /* some set-up property has been seen */
    bool has_mover;
    Side mover;
    bool moving;
} Tree;

static int32_t next_byte(Tree *tree) {
    RecordReader *reader = tree->reader;
    if (++tree->size > RECORD_GAME_LIMIT) {
        builder_fail(&reader->builder, _("a game is longer than the limit of %d MiB"),
                     RECORD_GAME_LIMIT >> 20);
        reader->ended = true;
    }
    return reader->ended ? SOURCE_END : source_get(reader->source);
}

/* Only the start of a very long value is kept: it can only be a comment. */
static void read_value(Tree *tree, Text *value) {
    text_cut(value, 0);
    for (int32_t byte; (byte = next_byte(tree)) != ']' && byte != SOURCE_END;) {
        byte = byte == '\\' ? next_byte(tree) : byte;
        if (byte > 0 && value->length < RECORD_LINE_LIMIT) {
            text_char(value, (char)byte);
        }
    }
}

/* Rewrites Quarry's `fe` as `f5`. */
static void use_row_digit(char *point) {
    const int32_t row = tolower((unsigned char)point[0] != 0 ? (unsigned char)point[1] : 0) - 'a';
    if (row >= 0 && row < 8 && tolower((unsigned char)point[0]) <= 'h' &&
        (point[2] == '\0' || point[2] == ':')) {
        point[1] = (char)('1' + row);
    }
}

/* A point, or a rectangle as `aa:cc`. `side` is NULL to empty it. */
static void place(Tree *tree, char *value, const Side *side) {
    Written corners[2];
    char *second = strchr(value, ':') != NULL ? strchr(value, ':') + 1 : value;
    use_row_digit(value);
    use_row_digit(second);
    if (written_scan(value, &corners[0]) != 2 || written_scan(second, &corners[1]) != 2 ||
        corners[0].square == SQUARE_PASS || corners[1].square == SQUARE_PASS || tree->moving) {
        builder_fail(&tree->reader->builder, _("cannot set up '%.20s'"), value);
        return;
    }
    tree->placed = true;
    for (int32_t square = corners[0].square; square <= corners[1].square; square++) {
        if (square % 8 >= corners[0].square % 8 && square % 8 <= corners[1].square % 8) {
            tree->armies[SIDE_BLACK] &= ~square_bit(square);
            tree->armies[SIDE_WHITE] &= ~square_bit(square);
            if (side != NULL) {
                tree->armies[*side] |= square_bit(square);
            }
        }
    }
}

/* Called when the set-up is complete. Without PL, the first to move has the turn. */
static void begin_moves(Tree *tree, Side first) {
    if (!tree->moving && (tree->placed || tree->has_mover)) {
        const Side side = tree->has_mover ? tree->mover : first;
        const Squares *armies =
            tree->placed ? tree->armies : (const Squares[]){BOARD_START.own, BOARD_START.other};
        builder_set_start(&tree->reader->builder,
                          (Position){{armies[side], armies[side_other(side)]}, side});
    }
    tree->moving = true;
}

static void play(Tree *tree, Side side, char *value) {
    begin_moves(tree, side);
    value[strcspn(value, "/")] = '\0';
    value = trim(value);
    use_row_digit(value);
    builder_move_by(&tree->reader->builder, side,
                    value[0] == '\0' || strcmp(value, "tt") == 0 ? "--" : value);
}

static void read_board(Tree *tree, const char *value) {
    Builder *builder = &tree->reader->builder;
    Position start;
    const char *cells = value + 1;
    if (value[0] != '8' || tree->moving || !position_scan(&cells, &start, NULL)) {
        builder_fail(builder, _("the starting position is not an 8 by 8 board"));
    } else {
        builder_set_start(builder, start);
    }
}

/* SGF gives `8` or `8:8`. GGF may add letters, of which `a` is a game to lose. */
static void check_size(Builder *builder, const char *value) {
    const char *digits = value + strcspn(value, "0123456789");
    if (digits[0] != '8' || isdigit((unsigned char)digits[1]) ||
        (digits[1] == ':' && strcmp(digits, "8:8") != 0)) {
        builder_fail(builder, _("the board size is %.20s; only 8 by 8 is played"), value);
    } else if (strchr(value, 'a') != NULL) {
        builder_fail(builder, _("a game of '%.40s', not of Reversi"), "anti-Reversi");
    }
}

static void apply(Tree *tree, const char *name, char *value) {
    static const char *const texts[] = {"EV", "DT", "PB", "PW", "GC", NULL};
    static const char *const games[] = {"2", "Othello", "Reversi", NULL};
    static const char *const sides[] = {"B", "W", "AB", "AW", NULL};
    Builder *builder = &tree->reader->builder;
    const int32_t text = word_index(texts, name);
    const int32_t index = word_index(sides, name);
    const Side side = index % 2 == 0 ? SIDE_BLACK : SIDE_WHITE;
    if (text >= 0) {
        builder_tag(builder, (Tag)text, value);
    } else if (index >= 2 || strcmp(name, "AE") == 0) {
        place(tree, value, index >= 0 ? &side : NULL);
    } else if (index >= 0) {
        play(tree, side, value);
    } else if (strcmp(name, "GM") == 0 && word_index(games, value) < 0) {
        builder_fail(builder, _("a game of '%.40s', not of Reversi"),
                     strcmp(value, "1") == 0 ? "Go" : value);
    } else if (strcmp(name, "SZ") == 0 || strcmp(name, "TY") == 0) {
        check_size(builder, value);
    } else if (strcmp(name, "BO") == 0) {
        read_board(tree, value);
    } else if (strcmp(name, "PL") == 0) {
        tree->has_mover = true;
        tree->mover = toupper((unsigned char)value[0]) == 'W' ? SIDE_WHITE : SIDE_BLACK;
    }
}

static bool find_opening(RecordReader *reader) {
    bool opened = false;
    for (int32_t byte; !reader->ended && (byte = source_get(reader->source)) != SOURCE_END;) {
        if (opened && byte == ';') {
            return true;
        }
        opened = byte == '(' || (opened && isspace(byte));
    }
    return false;
}

/* Old SGF spells a name out, as `AddBlack`, where only the capitals count. */
static void shorten_name(Text *name, char out[NAME_SIZE]) {
    const char *letters = text_string(name);
    const bool has_capital =
        strpbrk(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL && name->length > 2;
    size_t length = 0;
    for (; *letters != '\0' && length < NAME_SIZE - 1; letters++) {
        if (!has_capital || isupper((unsigned char)*letters)) {
            out[length++] = (char)toupper((unsigned char)*letters);
        }
    }
    if (length > 0) {
        out[length] = '\0';
    } /* else this is one more value of the last name */
    text_cut(name, 0);
}

bool read_bracketed(RecordReader *reader) {
    if (!find_opening(reader)) {
        return false;
    }
    Tree tree = {.reader = reader};
    char name[NAME_SIZE] = "";
    bool main_line = true; /* it takes each first variation, so it ends at the first `)` */
    text_cut(&reader->ahead, 0);
    for (int32_t depth = 1; depth > 0;) {
        const int32_t byte = next_byte(&tree);
        if (byte == SOURCE_END) {
            builder_fail_at_move(&reader->builder, _("the file ends in the middle of the game"));
            break;
        }
        if (byte == '[') {
            shorten_name(&reader->ahead, name);
            read_value(&tree, &reader->line);
            if (main_line && !reader->builder.failed) {
                apply(&tree, name, trim(text_string(&reader->line)));
            }
        } else if (isalpha(byte) && reader->ahead.length < RECORD_TEXT) {
            text_char(&reader->ahead, (char)byte);
        }
        main_line = main_line && byte != ')';
        depth += (byte == '(') - (byte == ')');
        if (depth > RECORD_DEPTH_LIMIT) {
            builder_fail(&reader->builder, _("variations nest deeper than the limit of %d"),
                         RECORD_DEPTH_LIMIT);
            reader->ended = true;
        }
    }
    begin_moves(&tree, SIDE_BLACK);
    return true;
}

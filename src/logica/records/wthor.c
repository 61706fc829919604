/* The WTHOR game files of the Fédération Française d'Othello. */
#include "formats.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <stdio.h>

/* A header, then games of a fixed size. Numbers are little-endian. */
enum {
    HEADER_SIZE = 16,
    GAME_COUNT_AT = 4,
    GAME_COUNT_SIZE = 4,
    NAME_COUNT_AT = 8, /* used only by the files of players and tournaments */
    NAME_COUNT_SIZE = 2,
    YEAR_AT = 10,
    YEAR_SIZE = 2,
    BOARD_AT = 12
};
enum { GAME_SIZE = 68, SCORE_AT = 6, MOVES_AT = 8 };
enum { BOARD_UNSTATED = 0, BOARD_8_BY_8 = 8, BOARD_10_BY_10 = 10 };
enum { MAX_GAME_COUNT = 0xffffff, NO_MOVE = 0 };

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    while (count-- > 0) {
        value = value << 8 | bytes[count];
    }
    return value;
}

/* The format has no magic number. But a game count's top byte is zero, and so is the name count
 * beside it, and no text has zero bytes side by side like that, even in UTF-16. */
bool is_wthor(const uint8_t *head, size_t count) {
    if (count < HEADER_SIZE) {
        return false;
    }
    const uint32_t games = little_endian(head + GAME_COUNT_AT, GAME_COUNT_SIZE);
    if (games > MAX_GAME_COUNT || little_endian(head + NAME_COUNT_AT, NAME_COUNT_SIZE) != 0) {
        return false;
    }
    const uint8_t board = head[BOARD_AT];
    if (board != BOARD_UNSTATED && board != BOARD_8_BY_8 && board != BOARD_10_BY_10) {
        return false;
    }
    return games > 0 || count == HEADER_SIZE;
}

/* is_wthor() has seen that the header is whole. */
static void read_header(RecordReader *reader) {
    uint8_t header[HEADER_SIZE];
    source_read_raw(reader->source, header, HEADER_SIZE);
    reader->promised_games = little_endian(header + GAME_COUNT_AT, GAME_COUNT_SIZE);
    const uint16_t year = (uint16_t)little_endian(header + YEAR_AT, YEAR_SIZE);
    if (year > 0) {
        snprintf(reader->year, sizeof reader->year, "%d", year);
    }
    if (header[BOARD_AT] == BOARD_10_BY_10) {
        builder_fail(&reader->builder, _("the board size is %s; only 8 by 8 is played"), "10");
        reader->ended = true;
    }
}

/* A code is the row and the column as two decimal digits: 11 is a1, and 56 is f5. */
static void play_code(Builder *builder, uint8_t code) {
    const int32_t row = code / 10 - 1;
    const int32_t column = code % 10 - 1;
    if (row < 0 || row > 7 || column < 0 || column > 7) {
        builder_fail_at_move(builder, _("%d is not the code of a square"), code);
        return;
    }
    builder_move(builder, (Written){.square = row * 8 + column, .target = -1});
}

bool read_wthor(RecordReader *reader) {
    Builder *builder = &reader->builder;
    if (reader->count == 1) {
        read_header(reader);
    }
    if (reader->ended) {
        return false;
    }
    uint8_t game[GAME_SIZE];
    const size_t size = source_read_raw(reader->source, game, GAME_SIZE);
    if (size < GAME_SIZE) {
        if (size > 0 || reader->count <= reader->promised_games) {
            builder_fail(builder, _("the file is cut short; its header promises %lld games"),
                         (long long)reader->promised_games);
        }
        reader->ended = true;
        return false;
    }
    builder_set_rule(builder, RULE_STANDARD);
    string_copy(builder->record->tags[TAG_DATE], RECORD_TEXT, reader->year);
    builder->record->stored_score = game[SCORE_AT];
    for (size_t at = MOVES_AT; at < GAME_SIZE && game[at] != NO_MOVE; at++) {
        play_code(builder, game[at]);
    }
    return true;
}

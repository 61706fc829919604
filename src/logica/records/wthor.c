/* The WTHOR game files of the Fédération Française d'Othello. */
#include "reader.h"

#include "base/i18n.h"

#include <stdio.h>
#include <string.h>

enum {
    HEADER_SIZE = 16,
    COUNT_AT = 4,
    YEAR_AT = 10,
    BOARD_AT = 12,
    GAME_SIZE = 68,
    SCORE_AT = 6,
    MOVES_AT = 8
};

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    while (count-- > 0) {
        value = value << 8 | bytes[count];
    }
    return value;
}

/* No text, even in UTF-16, has these two zero bytes side by side. */
bool is_wthor(const uint8_t *head, size_t count) {
    return count >= HEADER_SIZE && head[7] == 0 && head[8] == 0 && head[9] == 0 &&
           (head[BOARD_AT] == 0 || head[BOARD_AT] == 8 || head[BOARD_AT] == 10) &&
           (little_endian(head + COUNT_AT, 4) > 0 || count == HEADER_SIZE);
}

bool read_wthor(RecordReader *reader) {
    Builder *builder = &reader->builder;
    uint8_t bytes[GAME_SIZE];
    if (reader->count == 1) {
        source_read_raw(reader->source, bytes, HEADER_SIZE);
        reader->promised = little_endian(bytes + COUNT_AT, 4);
        const uint32_t year = little_endian(bytes + YEAR_AT, 2);
        if (year > 0) {
            text_printf(&reader->line, "%u", year);
        }
        if (bytes[BOARD_AT] == 10) {
            builder_fail(builder, _("the board size is %.20s; only 8 by 8 is played"), "10");
            reader->ended = true;
        }
    }
    const size_t count = reader->ended ? 0 : source_read_raw(reader->source, bytes, GAME_SIZE);
    if (count < GAME_SIZE) {
        if (!reader->ended && (count > 0 || reader->count <= reader->promised)) {
            builder_fail(builder, _("the file is cut short; its header promises %lld games"),
                         (long long)reader->promised);
        }
        reader->ended = true;
        return false;
    }
    builder_set_rule(builder, RULE_STANDARD);
    string_copy(builder->record->tags[TAG_DATE], RECORD_TEXT, text_string(&reader->line));
    builder->record->stored_score = bytes[SCORE_AT];
    for (const uint8_t *move = bytes + MOVES_AT; move < bytes + GAME_SIZE && *move != 0; move++) {
        const int32_t row = *move / 10 - 1;
        const int32_t column = *move % 10 - 1;
        if (row < 0 || row > 7 || column < 0 || column > 7) {
            builder_fail_at_move(builder, _("%d is not the code of a square"), *move);
        } else {
            builder_move(builder, (Written){row * 8 + column, -1});
        }
    }
    return true;
}

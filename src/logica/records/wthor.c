/* The WTHOR game files of the Fédération Française d'Othello. */
#include "formats.h"
#include "results.h"
#include "wthor_names.h"

#include "base/i18n.h"

#include <stdlib.h>

/* A header, then games of a fixed size. Numbers are little-endian. */
enum {
    CENTURY_AT = 0,
    GAME_COUNT_AT = 4,
    GAME_COUNT_SIZE = 4,
    NAME_COUNT_AT = 8, /* used only by the other kinds of file */
    YEAR_AT = 10,
    BOARD_AT = 12,
    NUMBER_SIZE = 2 /* of all but the count of games */
};
enum { GAME_SIZE = 68, TOURNAMENT_AT = 0, BLACK_AT = 2, WHITE_AT = 4, SCORE_AT = 6, MOVES_AT = 8 };
enum { BOARD_UNSTATED = 0, BOARD_8_BY_8 = 8, BOARD_10_BY_10 = 10 };
enum { MAX_GAME_COUNT = 0xffffff, NO_MOVE = 0, NO_MOVE_OF_EDAX = 92 };

struct Wthor {
    Source *source;
    uint8_t header[WTHOR_HEADER_SIZE];
    bool ended;
    NameList players;
    NameList tournaments;
};

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    while (count-- > 0) {
        value = value << 8 | bytes[count];
    }
    return value;
}

static uint32_t game_count(const uint8_t *header) {
    return little_endian(header + GAME_COUNT_AT, GAME_COUNT_SIZE);
}

static bool is_of_other_kind(const uint8_t *header) {
    return little_endian(header + NAME_COUNT_AT, NUMBER_SIZE) != 0;
}

/* The format has no magic number. But a game count's top byte is zero, and so is the name count
 * beside it, and no text has zero bytes side by side like that, even in UTF-16. The other kinds
 * show by their first byte, which is a century and a control code. */
static bool is_wthor(const uint8_t *head, size_t count) {
    enum { FIRST_CENTURY = 19, LAST_CENTURY = 21 };
    if (count < WTHOR_HEADER_SIZE || game_count(head) > MAX_GAME_COUNT) {
        return false;
    }
    if (is_of_other_kind(head)) {
        return head[CENTURY_AT] >= FIRST_CENTURY && head[CENTURY_AT] <= LAST_CENTURY;
    }
    const uint8_t board = head[BOARD_AT];
    if (board != BOARD_UNSTATED && board != BOARD_8_BY_8 && board != BOARD_10_BY_10) {
        return false;
    }
    return game_count(head) > 0 || count == WTHOR_HEADER_SIZE;
}

Wthor *wthor_open(Source *source, const char *path) {
    const uint8_t *head;
    const size_t count = source_head(source, &head);
    if (!is_wthor(head, count)) {
        return NULL;
    }
    Wthor *wthor = allocate(1, sizeof *wthor);
    wthor->source = source;
    source_read_raw(source, wthor->header, WTHOR_HEADER_SIZE);
    if (path != NULL) {
        wthor->players = names_load(path, NAMES_OF_PLAYERS);
        wthor->tournaments = names_load(path, NAMES_OF_TOURNAMENTS);
    }
    return wthor;
}

void wthor_close(Wthor *wthor) {
    names_free(&wthor->players);
    names_free(&wthor->tournaments);
    free(wthor);
}

static void check_header(const uint8_t *header, Builder *builder) {
    if (is_of_other_kind(header) && game_count(header) == 0) {
        builder_fail(builder, _("a WTHOR list of players or tournaments, not of games; give the "
                                ".wtb file beside it"));
    } else if (is_of_other_kind(header)) {
        builder_fail(builder, _("a WTHOR file of puzzles, not of games"));
    } else if (header[BOARD_AT] == BOARD_10_BY_10) {
        builder_fail(builder, _("the board size is %s; only 8 by 8 is played"), "10");
    }
}

static void read_name(const NameList *list, const uint8_t *number, Tag tag, Record *record) {
    if (list->count > 0) {
        record_set_tag(record, tag, names_get(list, little_endian(number, NUMBER_SIZE)));
    }
}

static void read_tags(const Wthor *wthor, const uint8_t game[GAME_SIZE], Record *record) {
    const uint16_t year = (uint16_t)little_endian(wthor->header + YEAR_AT, NUMBER_SIZE);
    if (year > 0) {
        text_printf(&record->tags[TAG_DATE], "%d", year);
    }
    read_name(&wthor->tournaments, game + TOURNAMENT_AT, TAG_EVENT, record);
    read_name(&wthor->players, game + BLACK_AT, TAG_BLACK, record);
    read_name(&wthor->players, game + WHITE_AT, TAG_WHITE, record);
    if (game[SCORE_AT] <= SQUARE_COUNT) {
        record->stated = result_of_score(game[SCORE_AT], SQUARE_COUNT - game[SCORE_AT]);
    }
}

/* A code is the row and the column as two decimal digits: 11 is a1, and 56 is f5. */
static void play_code(Builder *builder, uint8_t code) {
    const int32_t row = code / 10 - 1;
    const int32_t column = code % 10 - 1;
    if (row < 0 || row >= BOARD_SIDE || column < 0 || column >= BOARD_SIDE) {
        builder_fail_at_move(builder, _("%d is not the code of a square"), code);
        return;
    }
    builder_move(builder, (Written){.square = square_at(column, row), .target = NO_SQUARE});
}

bool read_wthor(Wthor *wthor, Builder *builder) {
    if (wthor->ended) {
        return false;
    }
    check_header(wthor->header, builder);
    uint8_t game[GAME_SIZE];
    const size_t size = source_read_raw(wthor->source, game, GAME_SIZE);
    if (builder->failed || size < GAME_SIZE) {
        if (size > 0 || builder->record->number <= game_count(wthor->header)) {
            builder_fail(builder, _("the file is cut short; its header promises %lld games"),
                         (long long)game_count(wthor->header));
        }
        wthor->ended = true;
        return false;
    }
    builder_set_rule(builder, RULE_STANDARD);
    read_tags(wthor, game, builder->record);
    for (size_t at = MOVES_AT; at < GAME_SIZE && game[at] != NO_MOVE; at++) {
        if (game[at] != NO_MOVE_OF_EDAX) {
            play_code(builder, game[at]);
        }
    }
    return true;
}

/* Reads the WTHOR game files of the Fédération Française d'Othello, with their lists of players
 * (.JOU) and of tournaments (.TRN). */
#include "formats.h"

#include "base/files.h"
#include "base/i18n.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* A file is a header, and then games of a fixed size. Numbers are little-endian. */
enum {
    CENTURY_AT = 0,
    GAME_COUNT_AT = 4,
    GAME_COUNT_SIZE = 4,
    NAME_COUNT_AT = 8, /* zero in a file of games */
    YEAR_AT = 10,
    BOARD_AT = 12,
    NUMBER_SIZE = 2 /* of every number but the count of games */
};
enum { GAME_SIZE = 68, TOURNAMENT_AT = 0, BLACK_AT = 2, WHITE_AT = 4, SCORE_AT = 6, MOVES_AT = 8 };
enum { BOARD_UNSTATED = 0, BOARD_8_BY_8 = 8, BOARD_10_BY_10 = 10 };
enum { MAX_GAME_COUNT = 0xffffff, NO_MOVE = 0, NO_MOVE_OF_EDAX = 92 };

enum { HEADER_SIZE = 16, PLAYER_SIZE = 20, TOURNAMENT_SIZE = 26, MAX_NAMES = UINT16_MAX + 1 };

/* A list of names, which games refer to by number. {0} is an empty list. */
typedef struct {
    uint8_t *bytes;
    size_t width; /* of one name */
    size_t count;
} NameList;

struct WthorParser {
    Source *source;
    uint8_t header[HEADER_SIZE];
    bool ended;
    NameList players;
    NameList tournaments;
    Text name;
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

static bool is_not_game_file(const uint8_t *header) {
    return little_endian(header + NAME_COUNT_AT, NUMBER_SIZE) != 0;
}

/* The format has no magic number. But in a file of games, the top byte of the game count and the
 * name count after it are all zero, which no text has, even in UTF-16. The other kinds of file show
 * by their first byte, a century, which would be a control code in text. */
static bool is_wthor(const uint8_t *head, size_t count) {
    enum { FIRST_CENTURY = 19, LAST_CENTURY = 21 };
    if (count < HEADER_SIZE || game_count(head) > MAX_GAME_COUNT) {
        return false;
    }
    if (is_not_game_file(head)) {
        return head[CENTURY_AT] >= FIRST_CENTURY && head[CENTURY_AT] <= LAST_CENTURY;
    }
    const uint8_t board = head[BOARD_AT];
    if (board != BOARD_UNSTATED && board != BOARD_8_BY_8 && board != BOARD_10_BY_10) {
        return false;
    }
    return game_count(head) > 0 || count == HEADER_SIZE;
}

static size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot != NULL ? (size_t)(dot - name) : strlen(name);
}

/* The files come from a system that ignores letter case, so their names may be in any case. */
static bool is_name_list(const Path *folder, const char *name, const char *extension, Path *path) {
    struct stat status;
    return strcasecmp(name + stem_length(name), extension) == 0 &&
           stat(path_format(path, "%s/%s", folder->text, name), &status) == 0 &&
           S_ISREG(status.st_mode);
}

/* Finds a list beside `games_path`: the one with the same base name, or else the only one. */
static bool find_list(const char *games_path, const char *extension, Path *found) {
    const char *slash = strrchr(games_path, '/');
    const char *games = slash != NULL ? slash + 1 : games_path;
    Path folder;
    DIR *files = opendir(path_format(&folder, "%.*s.", (int)(games - games_path), games_path));
    if (files == NULL) {
        return false;
    }
    int32_t lists = 0;
    bool has_same_name = false;
    for (const struct dirent *file; !has_same_name && (file = readdir(files)) != NULL;) {
        Path path;
        if (is_name_list(&folder, file->d_name, extension, &path)) {
            *found = path;
            lists++;
            has_same_name = strncasecmp(file->d_name, games, stem_length(games) + 1) == 0;
        }
    }
    closedir(files);
    return has_same_name || lists == 1;
}

static NameList load_names(const char *games_path, const char *extension, size_t width) {
    NameList list = {.width = width};
    Path path;
    Source source;
    if (games_path != NULL && find_list(games_path, extension, &path) &&
        source_open(&source, path.text, NULL)) {
        list.bytes = allocate(MAX_NAMES, width);
        source_read(&source, list.bytes, HEADER_SIZE);
        list.count = source_read(&source, list.bytes, MAX_NAMES * width) / width;
        source_close(&source);
    }
    return list;
}

WthorParser *wthor_open(Source *source, const char *path) {
    const size_t count = source_fill(source, HEADER_SIZE + 1);
    if (!is_wthor(source->next, count)) {
        return NULL;
    }
    WthorParser *wthor = allocate(1, sizeof *wthor);
    wthor->source = source;
    source_read(source, wthor->header, HEADER_SIZE);
    wthor->players = load_names(path, ".jou", PLAYER_SIZE);
    wthor->tournaments = load_names(path, ".trn", TOURNAMENT_SIZE);
    return wthor;
}

void wthor_close(WthorParser *wthor) {
    free(wthor->players.bytes);
    free(wthor->tournaments.bytes);
    text_free(&wthor->name);
    free(wthor);
}

static void check_header(const uint8_t *header, Builder *builder) {
    if (is_not_game_file(header) && game_count(header) == 0) {
        builder_fail(builder, _("a WTHOR list of players or tournaments, not of games; give the "
                                ".wtb file beside it"));
    } else if (is_not_game_file(header)) {
        builder_fail(builder, _("a WTHOR file of puzzles, not of games"));
    } else if (header[BOARD_AT] == BOARD_10_BY_10) {
        builder_fail(builder, _("the board size is %s; only 8 by 8 is played"), "10");
    }
}

/* Names are in Latin-1, whose bytes are the first code points of Unicode. */
static const char *look_up_name(WthorParser *wthor, const NameList *list, const uint8_t *number) {
    const size_t index = little_endian(number, NUMBER_SIZE);
    text_truncate(&wthor->name, 0);
    for (size_t i = 0; index < list->count && i + 1 < list->width; i++) {
        text_utf8(&wthor->name, list->bytes[index * list->width + i]);
    }
    return text_string(&wthor->name);
}

static void read_tags(WthorParser *wthor, const uint8_t game[GAME_SIZE], Record *record) {
    const uint16_t year = (uint16_t)little_endian(wthor->header + YEAR_AT, NUMBER_SIZE);
    if (year > 0) {
        text_printf(&record->tags[TAG_DATE], "%d", year);
    }
    record_set_tag(record, TAG_EVENT,
                   look_up_name(wthor, &wthor->tournaments, game + TOURNAMENT_AT));
    record_set_tag(record, TAG_BLACK, look_up_name(wthor, &wthor->players, game + BLACK_AT));
    record_set_tag(record, TAG_WHITE, look_up_name(wthor, &wthor->players, game + WHITE_AT));
    if (game[SCORE_AT] <= SQUARE_COUNT) {
        record->stated = result_of_score(game[SCORE_AT], SQUARE_COUNT - game[SCORE_AT]);
    }
}

/* A code is the row and the column as two decimal digits: 11 is a1, and 56 is f5. */
static void play_code(Builder *builder, uint8_t code) {
    const int32_t row = code / 10 - 1;
    const int32_t column = code % 10 - 1;
    if (row < 0 || row >= BOARD_SIDE || column < 0 || column >= BOARD_SIDE) {
        builder_slip(builder, _("%d is not the code of a square"), code);
        return;
    }
    builder_move(builder, (ParsedMove){.square = square_at(column, row), .target = NO_SQUARE});
}

bool wthor_read(WthorParser *wthor, Builder *builder) {
    if (wthor->ended) {
        return false;
    }
    check_header(wthor->header, builder);
    uint8_t game[GAME_SIZE];
    const size_t size = source_read(wthor->source, game, GAME_SIZE);
    if (builder->result != RECORD_GOOD || size < GAME_SIZE) {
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
    /* Some programs leave the score at zero, which the board of a finished game corrects. */
    if (game[SCORE_AT] == 0 && builder_game_over(builder)) {
        builder->record->stated = (StatedResult){0};
    }
    return true;
}

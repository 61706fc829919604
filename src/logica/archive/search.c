/* Lists the games of a base that fit a search, and reads them. */
#include "scan.h"

#include "base/unicode.h"
#include "logica/records/records.h"

#include <stdlib.h>
#include <string.h>

/* ---- Searching for games ---- */

/* The latest matches so far. When the list is full, its older half is dropped. That is rare,
 * because the search starts from the last block, which usually has the latest games. */
typedef struct {
    GameLabel *labels; /* with room for twice `limit` */
    int32_t count;
    int32_t limit;
    int32_t min_year; /* an older game cannot get into the list */
    int64_t matches;
} SearchResults;

static int latest_first(const void *first, const void *second) {
    const GameLabel *a = first;
    const GameLabel *b = second;
    if (a->year != b->year) {
        return a->year > b->year ? -1 : 1;
    }
    return (a->number < b->number) - (a->number > b->number);
}

static void keep_latest(SearchResults *list) {
    qsort(list->labels, (size_t)list->count, sizeof(GameLabel), latest_first);
    if (list->count > list->limit) {
        list->count = list->limit;
        list->min_year = list->labels[list->count - 1].year;
    }
}

static void add_match(SearchResults *list, const Labels *labels, const Label *label,
                      int64_t number) {
    list->matches++;
    if (list->limit == 0 || label->year < list->min_year) {
        return;
    }
    GameLabel *kept = &list->labels[list->count++];
    kept->number = number;
    kept->year = label->year;
    utf8_sanitize(kept->players[SIDE_BLACK], RECORD_TEXT,
                  labels_name(labels, label->names[LABEL_BLACK]));
    utf8_sanitize(kept->players[SIDE_WHITE], RECORD_TEXT,
                  labels_name(labels, label->names[LABEL_WHITE]));
    utf8_sanitize(kept->event, RECORD_TEXT, labels_name(labels, label->names[LABEL_EVENT]));
    utf8_sanitize(kept->score, SCORE_TEXT, labels_name(labels, label->names[LABEL_SCORE]));
    if (list->count == 2 * list->limit) {
        keep_latest(list);
    }
}

static void clear_results(void *context) {
    SearchResults *list = context;
    list->count = list->min_year = 0;
    list->matches = 0;
}

/* A game's number is first_number + its block's number * BLOCK_GAMES + its place in the block. */
static bool add_matches(const Index *index, const Matches *matches, void *context) {
    const int64_t first_number = index->first_number + (int64_t)matches->block * BLOCK_GAMES;
    for (uint32_t i = 0; i < matches->count; i++) {
        const uint16_t game = matches->games[i];
        add_match(context, &matches->labels, &matches->labels.games[game], first_number + game);
    }
    return true;
}

int64_t archive_search(const Archive *archive, const GameSearch *search, GameLabel *found,
                       int32_t limit) {
    SearchResults list = {.labels = allocate(2 * (size_t)limit + 1, sizeof(GameLabel)),
                          .limit = limit};
    const bool searched =
        archive_scan(archive, (Scan){search, true, clear_results, add_matches, &list});
    if (searched && list.count > 0) {
        keep_latest(&list);
        memcpy(found, list.labels, (size_t)list.count * sizeof(GameLabel));
    }
    free(list.labels);
    return searched ? list.matches : 0;
}

/* ---- Reading one game ---- */

/* Returns the string after the first `skipped` of some NUL-terminated strings, or "". */
static const char *nth_string(Text *strings, uint32_t skipped) {
    char *bytes = text_string(strings);
    size_t at = 0;
    for (; skipped > 0 && at < strings->length; skipped--) {
        at += strlen(bytes + at) + 1;
    }
    return bytes + (at < strings->length ? at : strings->length);
}

typedef struct {
    int64_t number;
    Record *record;
    bool is_read;
} GameRequest;

static bool read_game(const Index *index, void *context) {
    GameRequest *request = context;
    const int64_t number = request->number - index->first_number;
    if (number < 0 || number / BLOCK_GAMES >= index->block_count) {
        return true;
    }
    Text texts = {0};
    const bool intact = index_read_texts(index, &index->blocks[number / BLOCK_GAMES], &texts);
    const char *text = nth_string(&texts, (uint32_t)(number % BLOCK_GAMES));
    request->is_read =
        intact && record_from_text(text, strlen(text), (RecordHints){0}, request->record, NULL);
    text_free(&texts);
    return intact;
}

bool archive_read_game(const Archive *archive, int64_t number, Record *record) {
    GameRequest request = {.number = number, .record = record};
    return archive_look_up(archive, read_game, &request) && request.is_read;
}

/* ---- Reading every game that fits ---- */

static void clear_texts(void *texts) {
    text_truncate(texts, 0);
}

/* Adds each game as a byte with the player's Side, and then its text with the NUL. */
static bool add_texts(const Index *index, const Matches *matches, void *out) {
    Text texts = {0};
    const bool intact = index_read_texts(index, &index->blocks[matches->block], &texts);
    const char *text = text_string(&texts);
    uint16_t place = 0;
    for (uint32_t i = 0; intact && i < matches->count; i++) {
        for (; place < matches->games[i]; place++) {
            text += strlen(text) + 1;
        }
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            if (matches_side(matches, place, side)) {
                text_char(out, (char)side);
                text_append(out, text, strlen(text) + 1);
            }
        }
    }
    text_free(&texts);
    return intact;
}

/* The texts are gathered first, so that no game is visited twice if the scan starts again. */
void archive_read_games(const Archive *archive, const GameSearch *search, GameVisitor *visit,
                        void *context) {
    Text texts = {0};
    Record *record = record_create();
    const bool is_read =
        archive_scan(archive, (Scan){search, true, clear_texts, add_texts, &texts});
    for (size_t at = 0; is_read && at < texts.length;) {
        const Side side = (Side)texts.data[at++];
        const size_t length = strlen(texts.data + at);
        if (record_from_text(texts.data + at, length, (RecordHints){0}, record, NULL)) {
            visit(record, side, context);
        }
        at += length + 1;
    }
    record_destroy(record);
    text_free(&texts);
}

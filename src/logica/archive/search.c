/* Finding games by their labels and by a position. Counted from the index's first, a game's
 * number is its block's times BLOCK_GAMES, plus its place there. */
#include "index.h"

#include "base/unicode.h"
#include "logica/records/records.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t year;
    const char *fields[LABEL_SCORE + 1];
} Label;

/* Cuts `text` up in place. */
static Label split_label(char *text) {
    Label label = {0};
    for (size_t i = 0; i < COUNT_OF(label.fields); i++) {
        const char *field = next_field(&text, '\t');
        label.fields[i] = field != NULL ? field : "";
    }
    parse_int32(label.fields[LABEL_YEAR], 0, INT32_MAX, &label.year);
    return label;
}

static bool is_wanted(const Label *label, const GameSearch *search) {
    if (search->last_year > 0 &&
        (label->year < search->first_year || label->year > search->last_year)) {
        return false;
    }
    return name_has_words(label->fields[LABEL_EVENT], search->event) &&
           (name_has_words(label->fields[LABEL_BLACK], search->player) ||
            name_has_words(label->fields[LABEL_WHITE], search->player));
}

/* The latest games so far. The older half is dropped whenever there is no more room. Blocks are
 * read from the last, which mostly has the latest games, so that is seldom. */
typedef struct {
    const GameSearch *search;
    GameLabel *labels; /* room for twice `most` */
    int32_t count;
    int32_t most;
    int32_t least_year; /* to be worth keeping */
    int64_t seen;
} Shortlist;

static int latest_first(const void *first, const void *second) {
    const GameLabel *a = first;
    const GameLabel *b = second;
    if (a->year != b->year) {
        return a->year > b->year ? -1 : 1;
    }
    return (a->number < b->number) - (a->number > b->number);
}

static void shorten(Shortlist *list) {
    qsort(list->labels, (size_t)list->count, sizeof(GameLabel), latest_first);
    if (list->count > list->most) {
        list->count = list->most;
        list->least_year = list->labels[list->count - 1].year;
    }
}

static void consider(Shortlist *list, const Label *label, int64_t number) {
    list->seen++;
    if (list->most == 0 || label->year < list->least_year) {
        return;
    }
    GameLabel *kept = &list->labels[list->count++];
    kept->number = number;
    kept->year = label->year;
    utf8_clean(kept->players[SIDE_BLACK], RECORD_TEXT, label->fields[LABEL_BLACK]);
    utf8_clean(kept->players[SIDE_WHITE], RECORD_TEXT, label->fields[LABEL_WHITE]);
    utf8_clean(kept->event, RECORD_TEXT, label->fields[LABEL_EVENT]);
    utf8_clean(kept->score, SCORE_TEXT, label->fields[LABEL_SCORE]);
    if (list->count == 2 * list->most) {
        shorten(list);
    }
}

/* Marks the games of a block that reach the position. False if the index is damaged. */
static bool mark_games(const Index *index, const Block *block, const GameSearch *search,
                       bool marked[BLOCK_GAMES]) {
    memset(marked, search->position == NULL, BLOCK_GAMES * sizeof(bool));
    if (search->position == NULL) {
        return true;
    }
    const Position position = *search->position;
    const Entry key = entry_key(position, board_orientation(position.board), search->rule);
    Entry *entries = allocate(BLOCK_GAMES, sizeof(Entry));
    const bool sound = index_read_column(index, block, column_of(position), entries);
    for (uint32_t i = 0; i < block->games; i++) {
        marked[i] = entry_has_key(entries[i], key);
    }
    free(entries);
    return sound;
}

static bool search_block(const Index *index, uint32_t block_number, Shortlist *list) {
    const Block *block = &index->blocks[block_number];
    const int64_t first_number = index->first_number + (int64_t)block_number * BLOCK_GAMES;
    bool marked[BLOCK_GAMES];
    Text labels = {0};
    if (!mark_games(index, block, list->search, marked)) {
        return false;
    }
    if (memchr(marked, true, block->games) == NULL) {
        return true;
    }
    const bool sound = index_read_labels(index, block, &labels);
    size_t at = 0;
    for (uint32_t game = 0; game < block->games && at < labels.length; game++) {
        char *text = labels.data + at;
        at += strlen(text) + 1;
        if (marked[game]) {
            const Label label = split_label(text);
            if (is_wanted(&label, list->search)) {
                consider(list, &label, first_number + game);
            }
        }
    }
    text_free(&labels);
    return sound;
}

static bool search_blocks(const Index *index, void *context) {
    Shortlist *list = context;
    *list = (Shortlist){.search = list->search, .labels = list->labels, .most = list->most};
    for (uint32_t block = index->block_count; block-- > 0;) {
        if (!search_block(index, block, list)) {
            return false;
        }
    }
    return true;
}

int64_t archive_search(const Archive *archive, const GameSearch *search, GameLabel *found,
                       int32_t most) {
    Shortlist list = {.search = search,
                      .labels = allocate(2 * (size_t)most + 1, sizeof(GameLabel)),
                      .most = most};
    const bool searched = archive_look_up(archive, search_blocks, &list);
    if (searched && list.count > 0) {
        shorten(&list);
        memcpy(found, list.labels, (size_t)list.count * sizeof(GameLabel));
    }
    free(list.labels);
    return searched ? list.seen : 0;
}

typedef struct {
    int64_t number;
    Record *record;
    bool is_read;
} WantedGame;

static bool read_game(const Index *index, void *context) {
    WantedGame *wanted = context;
    const int64_t number = wanted->number - index->first_number;
    if (number < 0 || number / BLOCK_GAMES >= index->block_count) {
        return true;
    }
    Text texts = {0};
    const bool sound = index_read_texts(index, &index->blocks[number / BLOCK_GAMES], &texts);
    const char *text = index_string(&texts, (uint32_t)(number % BLOCK_GAMES));
    wanted->is_read =
        sound && record_from_text(text, strlen(text), (RecordHints){0}, wanted->record, NULL);
    text_free(&texts);
    return sound;
}

bool archive_read_game(const Archive *archive, int64_t number, Record *record) {
    WantedGame wanted = {.number = number, .record = record};
    return archive_look_up(archive, read_game, &wanted) && wanted.is_read;
}

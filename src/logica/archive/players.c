/* Lists the players of a base whose names fit a filter. */
#include "scan.h"

#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    KnownPlayer *players; /* one for each name in each block, until they are merged */
    size_t count;
    size_t capacity;
} Players;

static void clear_players(void *context) {
    ((Players *)context)->count = 0;
}

static void add_player(Players *list, const char *name, int32_t games) {
    list->players =
        grow_array(list->players, list->count + 1, &list->capacity, sizeof(KnownPlayer));
    KnownPlayer *player = &list->players[list->count++];
    Text folded = {0};
    fold_name(name, &folded);
    *player = (KnownPlayer){.key = string_hash(text_string(&folded)), .games = games};
    utf8_sanitize(player->name, sizeof player->name, name);
    text_free(&folded);
}

static bool add_players(const Index *index, const Matches *matches, void *context) {
    const Labels *labels = &matches->labels;
    int32_t *games = allocate(labels->name_count, sizeof *games);
    (void)index;
    for (uint32_t i = 0; i < matches->count; i++) {
        const uint16_t game = matches->games[i];
        const uint16_t *names = labels->games[game].names;
        games[names[LABEL_BLACK]] += matches_side(matches, game, SIDE_BLACK);
        games[names[LABEL_WHITE]] += matches_side(matches, game, SIDE_WHITE);
    }
    for (uint16_t name = 0; name < labels->name_count; name++) {
        if (games[name] > 0 && labels_name(labels, name)[0] != '\0') {
            add_player(context, labels_name(labels, name), games[name]);
        }
    }
    free(games);
    return true;
}

static int most_games_first(const void *first, const void *second) {
    const KnownPlayer *a = first;
    const KnownPlayer *b = second;
    return a->games != b->games ? b->games - a->games : strcmp(a->name, b->name);
}

static int by_key(const void *first, const void *second) {
    const KnownPlayer *a = first;
    const KnownPlayer *b = second;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return most_games_first(a, b);
}

size_t archive_players(const Archive *archive, const GameFilter *filter, KnownPlayer **players) {
    const GameSearch search = {.filter = *filter};
    Players list = {0};
    size_t kept = 0;
    if (archive_scan(archive, (Scan){&search, true, clear_players, add_players, &list}) &&
        list.count > 0) {
        qsort(list.players, list.count, sizeof(KnownPlayer), by_key);
        for (size_t i = 0; i < list.count; i++) {
            if (kept > 0 && list.players[kept - 1].key == list.players[i].key) {
                list.players[kept - 1].games += list.players[i].games;
            } else {
                list.players[kept++] = list.players[i];
            }
        }
        qsort(list.players, kept, sizeof(KnownPlayer), most_games_first);
    }
    *players = list.players;
    return kept;
}

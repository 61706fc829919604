/* A base of games: opening it, keeping its index in the cache, and answering look-ups from that
 * index. */
#include "index.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "logica/records/records.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Archive {
    Path path;
    Index *index; /* behind a pointer, since even a look-up on a const Archive may rebuild it */
    Reindexer *reindex;
    void *context;
};

/* ---- Opening a base, and caching its index ---- */

/* The index is named after the base's path, so a new one replaces the old. Returns false if the
 * user has no home folder. */
static bool cache_paths(const Archive *archive, Path *folder, Path *index) {
    if (!xdg_folder(folder, "XDG_CACHE_HOME", ".cache")) {
        return false;
    }
    path_format(index, "%s/base-%016" PRIx64, folder->text, string_hash(archive->path.text));
    return true;
}

const char *archive_path(const Archive *archive) {
    return archive->path.text;
}

const char *archive_index_path(const Archive *archive, Path *path) {
    Path folder;
    return cache_paths(archive, &folder, path) ? path->text : "";
}

static void load_from_cache(const Archive *archive) {
    Path folder;
    Path cached;
    if (cache_paths(archive, &folder, &cached)) {
        index_load(archive->index, open(cached.text, O_RDONLY | O_CLOEXEC));
    }
}

static bool reindex_quietly(const Archive *archive, void *context, Error *error) {
    (void)context;
    return archive_index(archive, (IndexProgress){0}, error);
}

Archive *archive_open(const char *path, Error *error) {
    char *real_path = realpath(path, NULL);
    if (real_path == NULL) {
        fail(error, "%s: %s", path, error_string(errno));
        return NULL;
    }
    Archive *archive = allocate(1, sizeof *archive);
    archive->index = allocate(1, sizeof(Index));
    archive->index->fd = -1;
    archive->reindex = reindex_quietly;
    path_format(&archive->path, "%s", real_path);
    free(real_path);
    if (!game_files_list(archive->path.text, &archive->index->files, error)) {
        archive_close(archive);
        return NULL;
    }
    load_from_cache(archive);
    return archive;
}

void archive_close(Archive *archive) {
    if (archive == NULL) {
        return;
    }
    index_unload(archive->index);
    game_files_free(&archive->index->files);
    free(archive->index);
    free(archive);
}

bool archive_is_indexed(const Archive *archive) {
    return archive->index->fd >= 0;
}

/* Fails at once if another login is writing this index, since that may take minutes. */
static bool index_in_cache(const Archive *archive, IndexProgress progress) {
    Path folder;
    Path cached;
    Replacement replacement;
    if (!cache_paths(archive, &folder, &cached) || !make_folders(folder.text, NULL) ||
        !replacement_begin(&replacement, cached.text, 0, NULL)) {
        return false;
    }
    if (!index_build(archive->index, replacement.fd, progress, NULL)) {
        replacement_abandon(&replacement);
        return false;
    }
    /* If the commit fails, the temporary file is still open, and serves for this run. */
    replacement_commit(&replacement, NULL);
    return true;
}

static bool index_in_temporary_file(Index *index, IndexProgress progress, Error *error) {
    FILE *file = tmpfile();
    if (file == NULL) {
        return index_write_failed(errno, error);
    }
    const bool indexed = index_build(index, fileno(file), progress, error);
    fclose(file);
    return indexed;
}

/* The base may have been open for hours, and its files may have changed. */
static bool list_files_again(const Archive *archive, Error *error) {
    static const int64_t numbers_per_index = INT64_C(1) << 44;
    Index *index = archive->index;
    GameFiles files = {0};
    if (!game_files_list(archive->path.text, &files, error)) {
        game_files_free(&files);
        return false;
    }
    if (files.fingerprint != index->files.fingerprint) {
        index->first_number += numbers_per_index;
    }
    game_files_free(&index->files);
    index->files = files;
    return true;
}

bool archive_index(const Archive *archive, IndexProgress progress, Error *error) {
    return archive_is_indexed(archive) ||
           (list_files_again(archive, error) &&
            (index_in_cache(archive, progress) ||
             index_in_temporary_file(archive->index, progress, error)));
}

void archive_set_reindexer(Archive *archive, Reindexer *reindex, void *context) {
    archive->reindex = reindex;
    archive->context = context;
}

/* Returns false if it read a damaged part of the index. It must be safe to run again. */
typedef bool Lookup(const Index *index, void *context);

/* Runs `lookup`. If the index is missing or damaged, it rebuilds the index and runs it once
 * more. */
static bool look_up(const Archive *archive, Lookup *lookup, void *context) {
    Index *index = archive->index;
    if (archive_is_indexed(archive) && lookup(index, context)) {
        return true;
    }
    index_unload(index);
    if (!archive->reindex(archive, archive->context, &index->failure)) {
        return false;
    }
    if (lookup(index, context)) {
        return true;
    }
    index_unload(index);
    return index_write_failed(EIO, &index->failure);
}

bool archive_has_games(const Archive *archive, Error *error) {
    if (!archive_is_indexed(archive)) {
        return fail(error, "%s", archive->index->failure.text);
    }
    return archive->index->block_count > 0 ||
           fail(error, "%s: %s", archive->path.text, _("no game could be read there"));
}

const char *archive_faults(const Archive *archive) {
    return archive->index->faults.length > 0 ? archive->index->faults.data : "";
}

/* ---- The moves played in a position ---- */

/* How often each move was played in one position. */
typedef struct {
    Position position;
    Rule rule;
    int32_t games;
    int32_t counts[PACKED_MOVE_LIMIT]; /* indexed by packed IndexedMove */
} MoveCounts;

static bool count_moves(const Index *index, void *context) {
    MoveCounts *totals = context;
    const Position position = totals->position;
    const Entry key = entry_key(position, totals->rule);
    Entry *entries = allocate(BLOCK_GAMES, sizeof(Entry));
    bool intact = true;
    totals->games = 0;
    memset(totals->counts, 0, sizeof totals->counts);
    for (uint32_t at = 0; intact && at < index->block_count; at++) {
        const uint32_t count = index->blocks[at].games;
        intact = index_read_column(index, &index->blocks[at], column_of(position), entries);
        for (uint32_t i = 0; intact && i < count; i++) {
            if (entry_has_key(entries[i], key)) {
                totals->counts[entries[i] ^ key]++;
                totals->games++;
            }
        }
    }
    free(entries);
    return intact;
}

/* Adds up the games that played `move` in any symmetry. Only legal moves are asked for, so a hash
 * collision can never put an illegal move in the list. */
static PlayedMove statistics_of(const int32_t counts[PACKED_MOVE_LIMIT], Board board, Move move) {
    const Symmetry asked = board_orientation(board);
    int32_t by_result[MOVER_HAD_NO_RESULT + 1] = {0};
    int32_t games = 0;
    for (Symmetry played = IDENTITY; played < SYMMETRY_COUNT; played++) {
        const Move as_played =
            move_transform(move, symmetry_compose(asked, symmetry_inverse(played)));
        for (MoverResult result = MOVER_WON; result <= MOVER_HAD_NO_RESULT; result++) {
            const int32_t count =
                counts[indexed_move_pack((IndexedMove){as_played, played, result})];
            by_result[result] += count;
            games += count;
        }
    }
    return (PlayedMove){.move = move,
                        .games = games,
                        .wins = by_result[MOVER_WON],
                        .draws = by_result[MOVER_DREW],
                        .losses = by_result[MOVER_LOST]};
}

static int most_played_first(const void *first, const void *second) {
    const PlayedMove *a = first;
    const PlayedMove *b = second;
    if (a->games != b->games) {
        return a->games > b->games ? -1 : 1;
    }
    return a->move.square != b->move.square ? a->move.square - b->move.square
                                            : a->move.line - b->move.line;
}

static void sort_moves(PositionStats *stats) {
    qsort(stats->moves, (size_t)stats->count, sizeof(PlayedMove), most_played_first);
}

static bool are_symmetric(Board board, Move a, Move b) {
    for (Symmetry symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (board_equal(board_transform(board, symmetry), board) &&
            move_equal(move_transform(a, symmetry), b)) {
            return true;
        }
    }
    return false;
}

/* The moves must be sorted, so that each group is merged under its most played move. */
static void merge_symmetric_moves(Board board, PositionStats *stats) {
    int32_t kept = 0;
    for (int32_t i = 0; i < stats->count; i++) {
        const PlayedMove move = stats->moves[i];
        PlayedMove *same = stats->moves;
        while (same < stats->moves + kept && !are_symmetric(board, same->move, move.move)) {
            same++;
        }
        if (same == stats->moves + kept) {
            stats->moves[kept++] = move;
            continue;
        }
        same->games += move.games;
        same->wins += move.wins;
        same->draws += move.draws;
        same->losses += move.losses;
    }
    stats->count = kept;
}

void archive_explore(const Archive *archive, Position position, Rule rule, PositionStats *stats) {
    MoveCounts *totals = reallocate(NULL, 1, sizeof *totals);
    totals->position = position;
    totals->rule = rule;
    stats->games = 0;
    stats->count = 0;
    if (!archive_is_indexed(archive) || !look_up(archive, count_moves, totals)) {
        free(totals);
        return;
    }
    Move moves[MAX_MOVES];
    const int32_t legal = board_moves(position.board, rule, moves);
    stats->games = totals->games;
    for (int32_t i = 0; i < legal; i++) {
        const PlayedMove played = statistics_of(totals->counts, position.board, moves[i]);
        if (played.games > 0) {
            stats->moves[stats->count++] = played;
        }
    }
    free(totals);
    sort_moves(stats);
    merge_symmetric_moves(position.board, stats);
    sort_moves(stats);
}

/* ---- Searching for games ---- */

typedef struct {
    int32_t year;
    const char *fields[LABEL_SCORE + 1];
} Label;

/* Splits `text` in place. */
static Label split_label(char *text) {
    Label label = {0};
    for (size_t i = 0; i < COUNT_OF(label.fields); i++) {
        const char *field = next_field(&text, '\t');
        label.fields[i] = field != NULL ? field : "";
    }
    parse_int32(label.fields[LABEL_YEAR], 0, INT32_MAX, &label.year);
    return label;
}

/* The latest matches so far. When the list is full, its older half is dropped. That is rare,
 * because the search starts from the last block, which usually has the latest games. */
typedef struct {
    const GameSearch *search;
    const char *player; /* the search's, folded */
    const char *event;  /* the search's, folded */
    GameLabel *labels;  /* with room for twice `limit` */
    int32_t count;
    int32_t limit;
    int32_t min_year; /* an older game cannot get into the list */
    int64_t matches;
} SearchResults;

static bool label_matches(const Label *label, const SearchResults *list) {
    const GameSearch *search = list->search;
    if (search->last_year > 0 &&
        (label->year < search->first_year || label->year > search->last_year)) {
        return false;
    }
    return name_has_words(label->fields[LABEL_EVENT], list->event) &&
           (name_has_words(label->fields[LABEL_BLACK], list->player) ||
            name_has_words(label->fields[LABEL_WHITE], list->player));
}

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

static void add_match(SearchResults *list, const Label *label, int64_t number) {
    list->matches++;
    if (list->limit == 0 || label->year < list->min_year) {
        return;
    }
    GameLabel *kept = &list->labels[list->count++];
    kept->number = number;
    kept->year = label->year;
    utf8_sanitize(kept->players[SIDE_BLACK], RECORD_TEXT, label->fields[LABEL_BLACK]);
    utf8_sanitize(kept->players[SIDE_WHITE], RECORD_TEXT, label->fields[LABEL_WHITE]);
    utf8_sanitize(kept->event, RECORD_TEXT, label->fields[LABEL_EVENT]);
    utf8_sanitize(kept->score, SCORE_TEXT, label->fields[LABEL_SCORE]);
    if (list->count == 2 * list->limit) {
        keep_latest(list);
    }
}

/* Marks the games of a block that reach the position. Returns false if the index is damaged. */
static bool mark_games(const Index *index, const Block *block, const GameSearch *search,
                       bool marked[BLOCK_GAMES]) {
    memset(marked, search->position == NULL, BLOCK_GAMES * sizeof(bool));
    if (search->position == NULL) {
        return true;
    }
    const Position position = *search->position;
    const Entry key = entry_key(position, search->rule);
    Entry *entries = allocate(BLOCK_GAMES, sizeof(Entry));
    const bool intact = index_read_column(index, block, column_of(position), entries);
    for (uint32_t i = 0; i < block->games; i++) {
        marked[i] = entry_has_key(entries[i], key);
    }
    free(entries);
    return intact;
}

/* A game's number is first_number + its block's number * BLOCK_GAMES + its place in the block. */
static bool search_block(const Index *index, uint32_t block_number, SearchResults *list) {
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
    const bool intact = index_read_labels(index, block, &labels);
    size_t at = 0;
    for (uint32_t game = 0; game < block->games && at < labels.length; game++) {
        char *text = labels.data + at;
        at += strlen(text) + 1;
        if (marked[game]) {
            const Label label = split_label(text);
            if (label_matches(&label, list)) {
                add_match(list, &label, first_number + game);
            }
        }
    }
    text_free(&labels);
    return intact;
}

static bool search_blocks(const Index *index, void *context) {
    SearchResults *list = context;
    list->count = list->min_year = 0;
    list->matches = 0;
    for (uint32_t block = index->block_count; block-- > 0;) {
        if (!search_block(index, block, list)) {
            return false;
        }
    }
    return true;
}

int64_t archive_search(const Archive *archive, const GameSearch *search, GameLabel *found,
                       int32_t limit) {
    Text player = {0};
    Text event = {0};
    fold_name(search->player, &player);
    fold_name(search->event, &event);
    SearchResults list = {.search = search,
                          .player = text_string(&player),
                          .event = text_string(&event),
                          .labels = allocate(2 * (size_t)limit + 1, sizeof(GameLabel)),
                          .limit = limit};
    const bool searched = look_up(archive, search_blocks, &list);
    if (searched && list.count > 0) {
        keep_latest(&list);
        memcpy(found, list.labels, (size_t)list.count * sizeof(GameLabel));
    }
    free(list.labels);
    text_free(&player);
    text_free(&event);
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
    return look_up(archive, read_game, &request) && request.is_read;
}

#include "plusminus/history/history.h"

#include "base/date.h"
#include "game/scores.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/journey.h"
#include "plusminus/rules/sums.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

struct HistoryEntry {
    ProgressLine line;
    bool is_old_score; /* these come before all of the progress file */
    size_t sequence;
    int32_t try_number;
};

/* The entries of one board: from `start`, and before `end`. */
typedef struct {
    size_t start;
    size_t end;
} Span;

static int64_t order_of(BoardId board) {
    return (int64_t)board.track << 32 | board.number;
}

static int in_history_order(const void *left, const void *right) {
    const HistoryEntry *a = left;
    const HistoryEntry *b = right;
    if (order_of(a->line.board) != order_of(b->line.board)) {
        return order_of(a->line.board) < order_of(b->line.board) ? -1 : 1;
    }
    if (a->is_old_score != b->is_old_score) {
        return a->is_old_score ? -1 : 1;
    }
    return a->sequence < b->sequence ? -1 : 1;
}

static void sort(History *history) {
    if (history->count > 0) {
        qsort(history->entries, history->count, sizeof(HistoryEntry), in_history_order);
    }
}

static Span span_of(const History *history, BoardId board) {
    size_t start = 0;
    for (size_t limit = history->count; start < limit;) {
        const size_t middle = start + (limit - start) / 2;
        if (order_of(history->entries[middle].line.board) < order_of(board)) {
            start = middle + 1;
        } else {
            limit = middle;
        }
    }
    size_t end = start;
    while (end < history->count && order_of(history->entries[end].line.board) == order_of(board)) {
        end++;
    }
    return (Span){start, end};
}

/* The latest entry of that game's, or NULL. Games with no name are all different. */
static const HistoryEntry *find_game(const History *history, Span span, const char *game) {
    for (size_t i = span.end; i > span.start && game[0] != '\0'; i--) {
        if (strcmp(history->entries[i - 1].line.game, game) == 0) {
            return &history->entries[i - 1];
        }
    }
    return NULL;
}

static HistoryEntry *add_entry(History *history, const ProgressLine *line) {
    if (history->count == history->capacity) {
        history->capacity = 2 * history->capacity + FIRST_CAPACITY;
        history->entries = reallocate(history->entries, history->capacity, sizeof(HistoryEntry));
    }
    HistoryEntry *entry = &history->entries[history->count];
    *entry = (HistoryEntry){.line = *line, .sequence = history->count++};
    return entry;
}

static void add_line(const ProgressLine *line, void *history) {
    add_entry(history, line);
}

typedef struct {
    const History *file; /* sorted */
    History found;       /* what the scores add to that */
    HistorySource source;
} Merge;

/* A namesake's game is not among a visitor's saves. Without a name there is no telling. */
static bool is_own_daily(const Merge *merge, const Score *score, const char *name) {
    const HistorySource *source = &merge->source;
    return strcmp(score->game, plus_type.name) == 0 && strcmp(score->player, source->player) == 0 &&
           (source->player[0] == '\0' || name[0] == '\0' ||
            store_has(source->store, SHELF_FINISHED, name));
}

static bool is_ending(Happening happening) {
    return happening == HAPPENED_ENDED_CLEAN || happening == HAPPENED_ENDED_HELPED;
}

/* A try that the file saw begin but not end keeps its place among the others. */
static void add_if_missing(const Score *score, const char *name, void *context) {
    Merge *merge = context;
    if (!is_own_daily(merge, score, name) || score->result.seed > INT32_MAX) {
        return;
    }
    ProgressLine line = {.date = score->date,
                         .board = {TRACK_DAILY, (int32_t)score->result.seed},
                         .points = score->result.points,
                         .target = score->result.against,
                         .happening =
                             score->marks != 0 ? HAPPENED_ENDED_HELPED : HAPPENED_ENDED_CLEAN};
    const HistoryEntry *known = find_game(merge->file, span_of(merge->file, line.board), name);
    if (known != NULL && is_ending(known->line.happening)) {
        return;
    }
    if ((score->marks & MARK_HINT) != 0) {
        ProgressLine shown = line;
        shown.happening = HAPPENED_SHOWN;
        add_entry(&merge->found, &shown);
    }
    string_copy(line.game, sizeof line.game, name);
    add_entry(&merge->found, &line)->is_old_score = known == NULL;
}

/* The score table is where trouble with its file is told. */
static void merge_scores(History *history, HistorySource source) {
    Merge merge = {.file = history, .source = source};
    scores_visit(source.scores, DAILY_VARIANT, add_if_missing, &merge, NULL);
    for (size_t i = 0; i < merge.found.count; i++) {
        const HistoryEntry *entry = &merge.found.entries[i];
        add_entry(history, &entry->line)->is_old_score = entry->is_old_score;
    }
    history_free(&merge.found);
    sort(history);
}

static void number_tries(History *history, Span span) {
    int32_t tries = 0;
    for (size_t i = span.start; i < span.end; i++) {
        HistoryEntry *entry = &history->entries[i];
        const HistoryEntry *earlier = find_game(history, (Span){span.start, i}, entry->line.game);
        if (earlier != NULL && earlier->try_number > 0) {
            entry->try_number = earlier->try_number;
        } else if (entry->line.happening != HAPPENED_SHOWN) {
            entry->try_number = ++tries;
        }
    }
}

bool history_load(History *history, HistorySource source, Error *error) {
    *history = (History){0};
    const bool read = progress_visit(source.store, add_line, history, error);
    sort(history);
    if (source.scores != NULL) {
        merge_scores(history, source);
    }
    for (Span span = {0}; span.end < history->count;) {
        span = span_of(history, history->entries[span.end].line.board);
        number_tries(history, span);
    }
    return read;
}

void history_free(History *history) {
    free(history->entries);
    *history = (History){0};
}

static bool is_better(TryResult result, TryResult best) {
    if (best.try_number == 0 || result.points != best.points) {
        return best.try_number == 0 || result.points > best.points;
    }
    return best.helped && !result.helped;
}

static void count_ending(BoardRecord *record, const HistoryEntry *entry) {
    const ProgressLine *line = &entry->line;
    const TryResult result = {entry->try_number, line->points, line->target,
                              line->happening == HAPPENED_ENDED_HELPED};
    if (is_better(result, record->best)) {
        record->best = result;
    }
    if (line->board.track == TRACK_DAILY && line->board.number == line->date) {
        record->on_its_day = true;
    }
}

BoardRecord history_record(const History *history, BoardId board) {
    const Span span = span_of(history, board);
    BoardRecord record = {0};
    for (size_t i = span.start; i < span.end; i++) {
        const HistoryEntry *entry = &history->entries[i];
        record.tries = max32(record.tries, entry->try_number);
        if (entry->line.happening == HAPPENED_SHOWN) {
            record.shown_on = max32(record.shown_on, entry->line.date);
        } else if (is_ending(entry->line.happening)) {
            count_ending(&record, entry);
        }
    }
    return record;
}

int32_t history_try_number(const History *history, BoardId board, const char *game) {
    const HistoryEntry *entry = find_game(history, span_of(history, board), game);
    if (entry != NULL && entry->try_number > 0) {
        return entry->try_number;
    }
    return history_record(history, board).tries + 1;
}

bool history_remembers_help(const History *history, BoardId board, int32_t today) {
    const int32_t shown_on = history_record(history, board).shown_on;
    return board.track == TRACK_DAILY ? shown_on != 0 : shown_on == today;
}

static bool was_played_on_its_day(const History *history, int32_t date) {
    return history_record(history, (BoardId){TRACK_DAILY, date}).on_its_day;
}

int32_t history_streak(const History *history, int32_t today) {
    int32_t date = was_played_on_its_day(history, today) ? today : date_after(today, -1);
    int32_t streak = 0;
    for (; was_played_on_its_day(history, date); date = date_after(date, -1)) {
        streak++;
    }
    return streak;
}

int32_t history_stars(const History *history, int32_t puzzle) {
    return try_stars(history_record(history, (BoardId){TRACK_PUZZLE, puzzle}).best);
}

int32_t history_all_stars(const History *history) {
    int32_t stars = 0;
    for (int32_t puzzle = 1; puzzle <= PUZZLE_COUNT; puzzle++) {
        stars += history_stars(history, puzzle);
    }
    return stars;
}

int32_t history_next_puzzle(const History *history) {
    for (int32_t wanted = STAR_FOR_CLEARING; wanted <= MOST_STARS; wanted++) {
        for (int32_t puzzle = 1; puzzle <= PUZZLE_COUNT; puzzle++) {
            if (history_stars(history, puzzle) < wanted) {
                return puzzle;
            }
        }
    }
    return PUZZLE_COUNT;
}

int32_t history_next_range(const History *history) {
    const HistoryEntry *latest = NULL;
    for (size_t i = 0; i < history->count; i++) {
        const HistoryEntry *entry = &history->entries[i];
        if (entry->line.board.track == TRACK_SUMS &&
            (latest == NULL || entry->sequence > latest->sequence)) {
            latest = entry;
        }
    }
    if (latest == NULL) {
        return SUMS_LOWEST;
    }
    const ProgressLine *line = &latest->line;
    return line->points == line->target ? sums_range_after(line->board.number) : line->board.number;
}

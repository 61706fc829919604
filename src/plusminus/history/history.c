#include "plusminus/history/history.h"

#include "base/date.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/journey.h"
#include "plusminus/rules/sums.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

struct HistoryEntry {
    ProgressLine line;
    bool is_score;
    bool had_hint;       /* of a score */
    bool try_had_points; /* in any of its lines */
    size_t sequence;     /* in the files, where the scores come before all of the progress */
    size_t try_start;    /* the sequence of its try's first line */
    int32_t try_number;  /* 0 for help that was shown */
};

/* The entries of one board: from `start`, and before `end`. */
typedef struct {
    size_t start;
    size_t end;
} Span;

static int64_t order_of(BoardId board) {
    return (int64_t)board.track << 32 | board.number;
}

static int compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

/* Brings the lines of each try together, with its score last. */
static int by_game(const void *left, const void *right) {
    const HistoryEntry *a = left;
    const HistoryEntry *b = right;
    int order = compare(order_of(a->line.board), order_of(b->line.board));
    order = order != 0 ? order : strcmp(a->line.game, b->line.game);
    order = order != 0 ? order : compare(a->is_score, b->is_score);
    return order != 0 ? order : compare((int64_t)a->sequence, (int64_t)b->sequence);
}

static int by_try(const void *left, const void *right) {
    const HistoryEntry *a = left;
    const HistoryEntry *b = right;
    int order = compare(order_of(a->line.board), order_of(b->line.board));
    order = order != 0 ? order : compare((int64_t)a->try_start, (int64_t)b->try_start);
    return order != 0 ? order : compare((int64_t)a->sequence, (int64_t)b->sequence);
}

static void sort(History *history, int (*order)(const void *, const void *)) {
    if (history->count > 0) {
        qsort(history->entries, history->count, sizeof(HistoryEntry), order);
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

/* An entry of that game's, or NULL. Games with no name are all different. */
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

void history_add_score(History *history, const Score *score, const char *game) {
    if (score->result.seed > INT32_MAX) {
        return;
    }
    ProgressLine line = {.date = score->date,
                         .board = {TRACK_DAILY, (int32_t)score->result.seed},
                         .points = score->result.points,
                         .target = score->result.against,
                         .happening =
                             score->marks != 0 ? HAPPENED_ENDED_HELPED : HAPPENED_ENDED_CLEAN};
    string_copy(line.game, sizeof line.game, game);
    HistoryEntry *entry = add_entry(history, &line);
    entry->is_score = true;
    entry->had_hint = (score->marks & MARK_HINT) != 0;
}

static bool is_ending(Happening happening) {
    return happening == HAPPENED_ENDED_CLEAN || happening == HAPPENED_ENDED_HELPED;
}

static bool is_same_try(const ProgressLine *a, const ProgressLine *b) {
    return order_of(a->board) == order_of(b->board) && a->game[0] != '\0' &&
           strcmp(a->game, b->game) == 0 && a->happening != HAPPENED_SHOWN &&
           b->happening != HAPPENED_SHOWN;
}

/* A namesake's game is not among a visitor's saves. Without a name there is no telling. */
static bool is_own_game(const Store *saves, const char *game) {
    return saves == NULL || game[0] == '\0' || store_has(saves, SHELF_FINISHED, game);
}

/* Sets `try_start` and `try_had_points` in each entry. A score is kept only if the progress file
 * has no ending for that try, and if it is among `saves`, unless that is NULL. */
static void group_tries(History *history, const Store *saves) {
    HistoryEntry *entries = history->entries;
    size_t kept = 0;
    sort(history, by_game);
    for (size_t start = 0, end = 0; start < history->count; start = end) {
        const HistoryEntry first = entries[start];
        bool had_points = false;
        bool has_ended = false;
        do {
            had_points = had_points || entries[end].line.points > 0;
            end++;
        } while (end < history->count && is_same_try(&first.line, &entries[end].line));
        for (size_t i = start; i < end; i++) {
            HistoryEntry entry = entries[i];
            if (!entry.is_score || (!has_ended && is_own_game(saves, entry.line.game))) {
                has_ended = has_ended || is_ending(entry.line.happening);
                entry.try_start = first.sequence;
                entry.try_had_points = had_points;
                entries[kept++] = entry;
            }
        }
    }
    history->count = kept;
}

static void number_tries(History *history) {
    int32_t tries = 0;
    sort(history, by_try);
    for (size_t i = 0; i < history->count; i++) {
        HistoryEntry *entry = &history->entries[i];
        if (i > 0 && order_of(entry[-1].line.board) != order_of(entry->line.board)) {
            tries = 0;
        }
        if (entry->line.happening != HAPPENED_SHOWN) {
            tries += i == 0 || entry[-1].try_start != entry->try_start ? 1 : 0;
            entry->try_number = tries;
        }
    }
}

bool history_add_progress(History *history, const Store *store, bool is_visitor, Error *error) {
    const bool read = progress_visit(store, add_line, history, error);
    group_tries(history, is_visitor ? store : NULL);
    number_tries(history);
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

/* The day on which a try began, or on which help was shown. */
static DayStamp stamp_of(const ProgressLine *line) {
    return stamp_parse(line->game, (DayStamp){.date = line->date});
}

/* A release before 2.0.0 dated an ending by the day on which it came, and that still counts. */
static bool ended_on_its_day(const ProgressLine *line) {
    const int32_t day = line->board.number;
    return line->board.track == TRACK_DAILY && is_ending(line->happening) &&
           (line->date == day || stamp_of(line).date == day);
}

/* Every successful step on a daily board scores. Before 2.0.0, a try needed none. */
static bool extends_streak(const HistoryEntry *entry) {
    return ended_on_its_day(&entry->line) &&
           (entry->try_had_points || !stamp_of(&entry->line).has_zone);
}

static bool records_help(const HistoryEntry *entry) {
    return entry->line.happening == HAPPENED_SHOWN || entry->had_hint;
}

static void count_ending(BoardRecord *record, const HistoryEntry *entry) {
    const ProgressLine *line = &entry->line;
    const TryResult result = {entry->try_number, line->points, line->target,
                              line->happening == HAPPENED_ENDED_HELPED};
    if (is_better(result, record->best)) {
        record->best = result;
    }
    record->on_its_day = record->on_its_day || ended_on_its_day(line);
    record->in_streak = record->in_streak || extends_streak(entry);
}

BoardRecord history_record(const History *history, BoardId board) {
    const Span span = span_of(history, board);
    BoardRecord record = {0};
    for (size_t i = span.start; i < span.end; i++) {
        const HistoryEntry *entry = &history->entries[i];
        record.tries = max32(record.tries, entry->try_number);
        if (records_help(entry)) {
            record.shown_on = entry->line.date;
        }
        if (is_ending(entry->line.happening)) {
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

/* Help holds all through its day, both here and in the zone where it was shown. The latest also
 * holds on any earlier day, which only a clock that was set back can bring. */
static bool help_holds(DayStamp shown, bool is_latest, int32_t began) {
    const int32_t today_there = date_today_at(shown.utc_offset);
    return shown.date == began || shown.date == today_there ||
           (is_latest && shown.date > min32(began, today_there));
}

bool history_remembers_help(const History *history, BoardId board, const char *game,
                            int32_t began) {
    const Span span = span_of(history, board);
    const HistoryEntry *own = find_game(history, span, game);
    bool is_latest = true;
    for (size_t i = span.end; i > span.start; i--) {
        const HistoryEntry *entry = &history->entries[i - 1];
        if (!records_help(entry)) {
            continue;
        }
        const bool came_during_try = own != NULL && entry->sequence > own->try_start;
        if (board.track == TRACK_DAILY || came_during_try ||
            help_holds(stamp_of(&entry->line), is_latest, began)) {
            return true;
        }
        is_latest = false;
    }
    return false;
}

/* What a day's tries do for a streak. */
typedef struct {
    bool counts;
    bool in_utc;  /* by a try from before 2.0.0, when every day was UTC's */
    bool is_east; /* by a try in a zone east of UTC */
} StreakDay;

static StreakDay streak_day(const History *history, int32_t date) {
    const Span span = span_of(history, (BoardId){TRACK_DAILY, date});
    StreakDay day = {0};
    for (size_t i = span.start; i < span.end; i++) {
        if (extends_streak(&history->entries[i])) {
            const DayStamp began = stamp_of(&history->entries[i].line);
            day = (StreakDay){true, day.in_utc || !began.has_zone,
                              day.is_east || began.utc_offset > 0};
        }
    }
    return day;
}

/* The day of a streak that comes before `date`, or 0. East of UTC, a morning's board was once that
 * of the day before, so a player may skip one date between a UTC day and a local one. */
static int32_t streak_day_before(const History *history, int32_t date, bool is_east) {
    const int32_t previous = date_after(date, -1);
    if (streak_day(history, previous).counts) {
        return previous;
    }
    const int32_t earlier = date_after(date, -2);
    return is_east && streak_day(history, earlier).in_utc ? earlier : 0;
}

/* The streak's last day, or 0. It is after today if the player was in a zone further east, as UTC
 * is for all of the Americas. */
static int32_t last_streak_day(const History *history, DayStamp today) {
    int32_t last = today.date;
    if (!streak_day(history, last).counts) {
        last = streak_day_before(history, today.date, today.utc_offset > 0);
    }
    for (int32_t next = date_after(last != 0 ? last : today.date, 1);
         streak_day(history, next).counts; next = date_after(next, 1)) {
        last = next;
    }
    return last;
}

int32_t history_streak(const History *history, DayStamp today) {
    int32_t streak = 0;
    for (int32_t date = last_streak_day(history, today); date != 0; streak++) {
        date = streak_day_before(history, date, streak_day(history, date).is_east);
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

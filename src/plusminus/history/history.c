/* Writes and reads the progress file of +-, groups its lines into tries, and answers questions
 * about them. */
#include "plusminus/history/history.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "game/ledger.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRESS_VERSION = 1 };

static const Ledger ledger = {"tabuleiro-progress", PROGRESS_VERSION, N_("not a progress file")};

/* The event comes last, so that a line which was cut short is never taken for a whole one. */
typedef enum {
    COLUMN_DATE,
    COLUMN_BOARD,
    COLUMN_GAME,
    COLUMN_POINTS,
    COLUMN_TARGET,
    COLUMN_EVENT,
    COLUMN_COUNT
} Column;

static const char *const event_names[] = {
    [PROGRESS_BEGAN] = "began",
    [PROGRESS_HELP_SHOWN] = "shown",
    [PROGRESS_ENDED_CLEAN] = "clean",
    [PROGRESS_ENDED_HELPED] = "helped",
    NULL,
};

BoardId board_id_of(const PlusSetup *setup) {
    if (setup->daily != 0) {
        return (BoardId){BOARD_DAILY, setup->daily};
    }
    if (setup->puzzle != 0) {
        return (BoardId){BOARD_PUZZLE, setup->puzzle};
    }
    return (BoardId){setup->sums > 0 ? BOARD_SUMS : BOARD_UNTRACKED, setup->sums};
}

PlusSetup board_setup(BoardId board) {
    PlusSetup setup = plus_defaults;
    setup.daily = board.kind == BOARD_DAILY ? board.number : 0;
    setup.puzzle = board.kind == BOARD_PUZZLE ? board.number : 0;
    setup.sums = board.kind == BOARD_SUMS ? board.number : 0;
    return setup;
}

static const char *progress_path(const Store *store, Path *path) {
    return path_format(path, "%s/progress", store->folder.text);
}

bool progress_add(const Store *store, const ProgressLine *line, Error *error) {
    assert(line->board.kind != BOARD_UNTRACKED);
    if (!store_has_home(store)) {
        return fail(error, _("there is no home folder"));
    }
    const PlusSetup setup = board_setup(line->board);
    char date[DATE_SIZE];
    char game[SAVE_ID_SIZE];
    Text option = {0};
    Text text = {0};
    Path path;
    utf8_sanitize(game, sizeof game, line->game);
    options_format(plusminus_type.options, &setup, &plus_defaults, &option);
    text_printf(&text, "%s\t%s\t%s\t%d\t%d\t%s\n", date_format(line->date, date), trim(option.data),
                game, line->points, line->target, event_names[line->event]);
    const bool added = make_folders(store->folder.text, error) &&
                       ledger_add(&ledger, progress_path(store, &path), text.data, error);
    text_free(&option);
    text_free(&text);
    return added;
}

/* A board is written as the option that plays it. The option must have a value, since a bare
 * --daily or --sums means different boards at different times. */
static bool parse_board(char *option, BoardId *board) {
    PlusSetup setup = plus_defaults;
    if (strchr(option, '=') == NULL ||
        !options_parse_line(plusminus_type.options, &setup, option, NULL)) {
        return false;
    }
    *board = board_id_of(&setup);
    return board->kind != BOARD_UNTRACKED;
}

bool progress_line_parse(char *text, ProgressLine *line) {
    char *columns[COLUMN_COUNT];
    if (!ledger_split(text, columns, COLUMN_COUNT)) {
        return false;
    }
    const int32_t event = word_index(event_names, columns[COLUMN_EVENT]);
    if (event < 0 || !date_parse(columns[COLUMN_DATE], &line->date) ||
        !parse_board(columns[COLUMN_BOARD], &line->board) ||
        !parse_int32(columns[COLUMN_TARGET], 1, INT32_MAX, &line->target) ||
        !parse_int32(columns[COLUMN_POINTS], -INT32_MAX, line->target, &line->points)) {
        return false;
    }
    line->event = (ProgressEvent)event;
    utf8_sanitize(line->game, sizeof line->game, columns[COLUMN_GAME]);
    return true;
}

ZonedDate progress_line_day(const ProgressLine *line) {
    return zoned_date_parse(line->game, (ZonedDate){.date = line->date});
}

int32_t try_stars(TryResult result) {
    if (try_cleared(result)) {
        return result.helped ? STAR_FOR_CLEARING : STAR_FOR_NO_HELP;
    }
    const bool has_points =
        result.try_number > 0 && result.points >= points_for_a_star(result.target);
    return has_points ? STAR_FOR_POINTS : 0;
}

static int64_t sort_key(BoardId board) {
    return (int64_t)board.kind << 32 | board.number;
}

/* This order brings the lines of each try together, with its score last. */
static int compare_by_game(const void *left, const void *right) {
    const HistoryEntry *a = left;
    const HistoryEntry *b = right;
    int order = compare64(sort_key(a->line.board), sort_key(b->line.board));
    order = order != 0 ? order : strcmp(a->line.game, b->line.game);
    order = order != 0 ? order : compare64(a->is_score, b->is_score);
    return order != 0 ? order : compare64((int64_t)a->sequence, (int64_t)b->sequence);
}

/* This order puts each board's tries in the order in which they began. */
static int compare_by_try(const void *left, const void *right) {
    const HistoryEntry *a = left;
    const HistoryEntry *b = right;
    int order = compare64(sort_key(a->line.board), sort_key(b->line.board));
    order = order != 0 ? order : compare64((int64_t)a->try_start, (int64_t)b->try_start);
    return order != 0 ? order : compare64((int64_t)a->sequence, (int64_t)b->sequence);
}

static void sort(History *history, int (*order)(const void *, const void *)) {
    if (history->count > 0) {
        qsort(history->entries, history->count, sizeof(HistoryEntry), order);
    }
}

HistorySpan history_span(const History *history, BoardId board) {
    size_t start = 0;
    for (size_t limit = history->count; start < limit;) {
        const size_t middle = start + (limit - start) / 2;
        if (sort_key(history->entries[middle].line.board) < sort_key(board)) {
            start = middle + 1;
        } else {
            limit = middle;
        }
    }
    size_t end = start;
    while (end < history->count && sort_key(history->entries[end].line.board) == sort_key(board)) {
        end++;
    }
    return (HistorySpan){start, end};
}

/* Returns the last entry of the try named `game`, or NULL. An empty name matches nothing. */
static const HistoryEntry *find_game(const History *history, HistorySpan span, const char *game) {
    for (size_t i = span.end; i > span.start && game[0] != '\0'; i--) {
        if (strcmp(history->entries[i - 1].line.game, game) == 0) {
            return &history->entries[i - 1];
        }
    }
    return NULL;
}

static HistoryEntry *add_entry(History *history, const ProgressLine *line) {
    history->entries =
        grow_array(history->entries, history->count + 1, &history->capacity, sizeof(HistoryEntry));
    HistoryEntry *entry = &history->entries[history->count];
    *entry = (HistoryEntry){.line = *line, .sequence = history->count++};
    return entry;
}

static bool add_line(char *text, void *history) {
    ProgressLine line;
    if (!progress_line_parse(text, &line)) {
        return false;
    }
    add_entry(history, &line);
    return true;
}

void history_add_score(History *history, const Score *score, const char *game) {
    if (score->result.seed > INT32_MAX) {
        return;
    }
    ProgressLine line = {.date = score->date,
                         .board = {BOARD_DAILY, (int32_t)score->result.seed},
                         .points = score->result.points,
                         .target = score->result.against,
                         .event = score->marks != 0 ? PROGRESS_ENDED_HELPED : PROGRESS_ENDED_CLEAN};
    string_copy(line.game, sizeof line.game, game);
    HistoryEntry *entry = add_entry(history, &line);
    entry->is_score = true;
    entry->had_hint = (score->marks & MARK_HINT) != 0;
}

static bool is_same_try(const ProgressLine *a, const ProgressLine *b) {
    return sort_key(a->board) == sort_key(b->board) && a->game[0] != '\0' &&
           strcmp(a->game, b->game) == 0 && a->event != PROGRESS_HELP_SHOWN &&
           b->event != PROGRESS_HELP_SHOWN;
}

/* A game of another visitor with the same name is not among this visitor's saves. A game with no
 * name cannot be checked, and counts. */
static bool is_own_game(const Store *saves, const char *game) {
    return saves == NULL || game[0] == '\0' || store_has(saves, SAVE_DIR_FINISHED, game);
}

/* Sets `try_start` and `try_had_points` in each entry. Drops a score if the progress file already
 * has its try's ending, or if `saves` is not NULL and lacks its game. */
static void group_tries(History *history, const Store *saves) {
    HistoryEntry *entries = history->entries;
    size_t kept = 0;
    sort(history, compare_by_game);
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
                has_ended = has_ended || progress_is_ending(entry.line.event);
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
    sort(history, compare_by_try);
    for (size_t i = 0; i < history->count; i++) {
        HistoryEntry *entry = &history->entries[i];
        if (i > 0 && sort_key(entry[-1].line.board) != sort_key(entry->line.board)) {
            tries = 0;
        }
        if (entry->line.event != PROGRESS_HELP_SHOWN) {
            tries += i == 0 || entry[-1].try_start != entry->try_start ? 1 : 0;
            entry->try_number = tries;
        }
    }
}

bool history_add_progress(History *history, const Store *store, bool is_visitor, Error *error) {
    Path path;
    LedgerReader reader = {add_line, history, 0};
    const bool read = !store_has_home(store) ||
                      ledger_read_all(&ledger, progress_path(store, &path), &reader, error);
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

static bool records_help(const HistoryEntry *entry) {
    return entry->line.event == PROGRESS_HELP_SHOWN || entry->had_hint;
}

BoardRecord history_record(const History *history, BoardId board) {
    const HistorySpan span = history_span(history, board);
    BoardRecord record = {0};
    for (size_t i = span.start; i < span.end; i++) {
        const HistoryEntry *entry = &history->entries[i];
        record.tries = max32(record.tries, entry->try_number);
        if (records_help(entry)) {
            record.help_date = entry->line.date;
        }
        const ProgressLine *line = &entry->line;
        const TryResult result = {entry->try_number, line->points, line->target,
                                  line->event == PROGRESS_ENDED_HELPED};
        if (progress_is_ending(line->event) && is_better(result, record.best)) {
            record.best = result;
        }
    }
    return record;
}

int32_t history_try_number(const History *history, BoardId board, const char *game) {
    const HistoryEntry *entry = find_game(history, history_span(history, board), game);
    if (entry != NULL && entry->try_number > 0) {
        return entry->try_number;
    }
    return history_record(history, board).tries + 1;
}

/* Help counts all through its day, both here and in the time zone where it was shown. The latest
 * help also counts on any earlier day, which can only come if the clock is set back. */
static bool help_still_counts(ZonedDate shown, bool is_latest, int32_t began) {
    const int32_t today_there = date_today_at(shown.utc_offset);
    return shown.date == began || shown.date == today_there ||
           (is_latest && shown.date > min32(began, today_there));
}

bool history_counts_help(const History *history, BoardId board, const char *game, int32_t began) {
    const HistorySpan span = history_span(history, board);
    const HistoryEntry *own = find_game(history, span, game);
    bool is_latest = true;
    for (size_t i = span.end; i > span.start; i--) {
        const HistoryEntry *entry = &history->entries[i - 1];
        if (!records_help(entry)) {
            continue;
        }
        const bool came_during_try = own != NULL && entry->sequence > own->try_start;
        if (board.kind == BOARD_DAILY || came_during_try ||
            help_still_counts(progress_line_day(&entry->line), is_latest, began)) {
            return true;
        }
        is_latest = false;
    }
    return false;
}

int32_t history_stars(const History *history, int32_t puzzle) {
    return try_stars(history_record(history, (BoardId){BOARD_PUZZLE, puzzle}).best);
}

int32_t history_total_stars(const History *history) {
    int32_t stars = 0;
    for (int32_t puzzle = 1; puzzle <= PUZZLE_COUNT; puzzle++) {
        stars += history_stars(history, puzzle);
    }
    return stars;
}

int32_t history_next_puzzle(const History *history) {
    for (int32_t wanted = STAR_FOR_CLEARING; wanted <= MAX_STARS; wanted++) {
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
        if (entry->line.board.kind == BOARD_SUMS &&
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

#include "plusminus/history/first_tries.h"

#include "base/date.h"
#include "base/files.h"
#include "base/i18n.h"
#include "game/ledger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const Ledger ledger = {"tabuleiro-first-tries", FIRST_TRIES_VERSION,
                              N_("not a table of first tries")};

typedef enum { COLUMN_POINTS, COLUMN_TARGET, COLUMN_HELP, COLUMN_MEMBER, COLUMN_COUNT } Column;

static const char *const help_words[] = {[false] = "clean", [true] = "helped", NULL};

static const char *folder_of(const char *club, Path *path) {
    return path_format(path, "%s/first-tries", club);
}

static const char *path_of(const char *club, int32_t date, Path *path) {
    Path folder;
    char day[DATE_TEXT];
    return path_format(path, "%s/%s", folder_of(club, &folder), date_format(date, day));
}

bool first_try_add(const char *club, int32_t date, const FirstTry *first, Error *error) {
    char member[sizeof "-9223372036854775808"];
    Text line = {0};
    Path path;
    bool is_new;
    snprintf(member, sizeof member, "%" PRId64, first->member);
    text_printf(&line, "%d\t%d\t%s\t%s\n", first->points, first->target, help_words[first->helped],
                member);
    const bool added =
        make_folders(folder_of(club, &path), error) &&
        ledger_add_once(&ledger, path_of(club, date, &path), line.data, member, &is_new, error);
    text_free(&line);
    return added;
}

typedef struct {
    FirstTry *tries;
    size_t count;
} Loading;

static bool is_ahead(const FirstTry *a, const FirstTry *b) {
    return a->helped != b->helped ? b->helped : a->points > b->points;
}

/* Behind those that it ties with, which came earlier. */
static void insert(Loading *loading, const FirstTry *first) {
    loading->tries = reallocate(loading->tries, loading->count + 1, sizeof *first);
    size_t place = loading->count++;
    for (; place > 0 && is_ahead(first, &loading->tries[place - 1]); place--) {
        loading->tries[place] = loading->tries[place - 1];
    }
    loading->tries[place] = *first;
}

static bool take_line(char *line, void *loading) {
    char *columns[COLUMN_COUNT];
    FirstTry first;
    if (!ledger_split(line, columns, COLUMN_COUNT)) {
        return false;
    }
    const int32_t help = word_index(help_words, columns[COLUMN_HELP]);
    if (help < 0 || !parse_int32(columns[COLUMN_TARGET], 1, INT32_MAX, &first.target) ||
        !parse_int32(columns[COLUMN_POINTS], -INT32_MAX, first.target, &first.points) ||
        !parse_int64(columns[COLUMN_MEMBER], 1, INT64_MAX, &first.member)) {
        return false;
    }
    first.helped = help != 0;
    insert(loading, &first);
    return true;
}

bool first_tries_load(const char *club, int32_t date, FirstTry **tries, size_t *count,
                      Error *error) {
    Loading loading = {0};
    Path path;
    const bool read = ledger_read_all(&ledger, path_of(club, date, &path),
                                      &(LedgerReader){take_line, &loading, 0}, error);
    *tries = loading.tries;
    *count = loading.count;
    return read;
}

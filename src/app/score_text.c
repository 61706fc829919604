#include "app/score_text.h"

#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>

static void describe_tally(const Tally *tally, Text *out) {
    const Result *best = &tally->best.result;
    char date[DATE_TEXT];
    date_format(tally->best.date, date);
    if (tally->games == 0) {
        text_add(out, _("no record yet"));
    } else if (best->outcome == OUTCOME_POINTS) {
        text_printf(out, _("best %d/%d (%d%%), seed %lu, %s; played %d"), best->points,
                    best->against, percent_of(best->points, best->against),
                    (unsigned long)best->seed, date, tally->games);
    } else {
        text_printf(out, _("won %d, lost %d, drawn %d; best %d-%d, seed %lu"),
                    tally->outcomes[OUTCOME_WIN], tally->outcomes[OUTCOME_LOSS],
                    tally->outcomes[OUTCOME_DRAW], best->points, best->against,
                    (unsigned long)best->seed);
    }
    if (tally->marked > 0) {
        text_printf(out, _("; %d with undo or hints"), tally->marked);
    }
    if (strcmp(best->variant, DAILY_VARIANT) == 0) {
        text_printf(out, _("; streak %d"), tally_streak(tally, date_today()));
    }
}

static int compare(int64_t a, int64_t b) {
    if (a == b) {
        return 0;
    }
    return a < b ? -1 : 1;
}

/* A row, with copies of what it is sorted by, which keeps the sorting within the cache. */
typedef struct {
    const Tally *tally;
    uint32_t variant_length;
    char variant_start[20];
    bool has_record;
    double merit; /* the share of the target, or the number of wins */
} Entry;

static Entry entry_for(const Tally *tally) {
    const Result *best = &tally->best.result;
    Entry entry = {.tally = tally,
                   .variant_length = (uint32_t)strlen(best->variant),
                   .has_record = tally->games > 0};
    memcpy(entry.variant_start, best->variant,
           (size_t)min64(entry.variant_length, sizeof entry.variant_start));
    if (best->outcome == OUTCOME_POINTS) {
        entry.merit = (double)best->points / max32(best->against, 1);
    } else {
        entry.merit = tally->outcomes[OUTCOME_WIN];
    }
    return entry;
}

/* A shorter variant comes first, which puts level 9 before level 10. */
static int by_variant(const Entry *a, const Entry *b) {
    if (a->variant_length != b->variant_length) {
        return compare(a->variant_length, b->variant_length);
    }
    if (a->variant_length <= sizeof a->variant_start) {
        return memcmp(a->variant_start, b->variant_start, sizeof a->variant_start);
    }
    return strcmp(a->tally->best.result.variant, b->tally->best.result.variant);
}

/* Among a kiosk's visitors the best come first, and those with no record last. Rows that tie stay
 * in the order of the file. */
static int in_table_order(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    const int order = by_variant(a, b);
    if (order != 0) {
        return order;
    }
    if (a->has_record != b->has_record) {
        return a->has_record ? -1 : 1;
    }
    if (a->merit != b->merit) {
        return a->merit > b->merit ? -1 : 1;
    }
    return compare(a->tally - b->tally, 0);
}

static void report_entry(const Entry *entry, bool with_heading, const GameType *type, Text *out) {
    const Score *row = &entry->tally->best;
    if (with_heading) {
        text_add(out, type->title);
        text_add(out, entry->variant_length > 0 ? " " : "");
        text_add(out, row->result.variant);
        text_char(out, '\n');
    }
    text_add(out, "  ");
    text_add(out, row->player);
    text_add(out, row->player[0] != '\0' ? ": " : "");
    describe_tally(entry->tally, out);
    text_char(out, '\n');
}

static void report_game(const Scores *scores, const GameType *type, Text *out) {
    Entry *entries = allocate(scores->count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < scores->count; i++) {
        if (strcmp(scores->rows[i].best.game, type->name) == 0) {
            entries[count++] = entry_for(&scores->rows[i]);
        }
    }
    qsort(entries, count, sizeof *entries, in_table_order);
    for (size_t i = 0; i < count; i++) {
        report_entry(&entries[i], i == 0 || by_variant(&entries[i - 1], &entries[i]) != 0, type,
                     out);
    }
    free(entries);
}

bool scores_report(const App *app, const GameType *type, Text *out, Error *error) {
    Scores scores;
    if (!scores_load(app->scores.text, NULL, &scores, error)) {
        return false;
    }
    for (const GameType *const *each = app->store.types; *each != NULL; each++) {
        if (type == NULL || type == *each) {
            report_game(&scores, *each, out);
        }
    }
    if (out->length == 0) {
        text_printf(out, "%s\n", _("No scores yet."));
    }
    const int32_t damaged = scores.damaged_line;
    scores_free(&scores);
    return damaged == 0 ||
           fail(error, _("%s:%d: a damaged line was passed over"), app->scores.text, damaged);
}

void scores_standing(const App *app, const Score *score, bool is_new, Text *out) {
    Scores scores;
    const Tally *tally =
        scores_load(app->scores.text, score, &scores, NULL) ? scores_find(&scores, score) : NULL;
    if (!is_new) {
        text_printf(out, "%s ", _("This game was already counted."));
    } else if (score->marks != 0) {
        text_printf(out, "%s ", _("With undo or hints: no record."));
    } else if (tally != NULL && tally->games > 1 && tally->best_is_latest &&
               score->result.outcome != OUTCOME_LOSS) {
        text_printf(out, "%s ", _("A new record!"));
    }
    if (tally != NULL && (tally->games > 0 || tally->streak > 0)) {
        text_add(out, _("So far: "));
        describe_tally(tally, out);
        text_char(out, '.');
    }
    scores_free(&scores);
}

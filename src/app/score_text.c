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

/* A shorter variant comes first, which puts level 9 before level 10. */
static int by_variant(const Result *a, const Result *b) {
    const int by_length = compare((int64_t)strlen(a->variant), (int64_t)strlen(b->variant));
    return by_length != 0 ? by_length : strcmp(a->variant, b->variant);
}

/* Among a kiosk's visitors: the higher share or the more wins first, and those with no record last.
 */
static int by_merit(const Tally *a, const Tally *b) {
    const Result *first = &a->best.result;
    const Result *second = &b->best.result;
    if (a->games == 0 || b->games == 0) {
        return compare(b->games, a->games);
    }
    if (first->outcome == OUTCOME_POINTS) {
        return compare((int64_t)second->points * first->against,
                       (int64_t)first->points * second->against);
    }
    return compare(b->outcomes[OUTCOME_WIN], a->outcomes[OUTCOME_WIN]);
}

/* Rows that tie stay in the order of the file. */
static int in_table_order(const void *left, const void *right) {
    const Tally *a = *(const Tally *const *)left;
    const Tally *b = *(const Tally *const *)right;
    int order = by_variant(&a->best.result, &b->best.result);
    if (order == 0) {
        order = by_merit(a, b);
    }
    return order != 0 ? order : compare(a - b, 0);
}

static void report_game(const Scores *scores, const GameType *type, Text *out) {
    const Tally **rows = allocate(scores->count, sizeof(const Tally *));
    size_t count = 0;
    for (size_t i = 0; i < scores->count; i++) {
        if (strcmp(scores->rows[i].best.game, type->name) == 0) {
            rows[count++] = &scores->rows[i];
        }
    }
    qsort(rows, count, sizeof(const Tally *), in_table_order);
    for (size_t i = 0; i < count; i++) {
        const Score *row = &rows[i]->best;
        if (i == 0 || strcmp(rows[i - 1]->best.result.variant, row->result.variant) != 0) {
            text_printf(out, "%s%s%s\n", type->title, row->result.variant[0] != '\0' ? " " : "",
                        row->result.variant);
        }
        text_printf(out, "  %s%s", row->player, row->player[0] != '\0' ? ": " : "");
        describe_tally(rows[i], out);
        text_char(out, '\n');
    }
    free(rows);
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

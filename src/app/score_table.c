#include "app/score_table.h"

#include "app/descriptor.h"
#include "app/score_book.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* A shorter variant comes first, so that one that ends in 9 comes before one that ends in 10. */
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

static void add_rows(const App *app, ScoreTable *table, const Game *game) {
    const Scores *scores = &table->scores;
    Entry *entries = allocate(scores->count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < scores->count; i++) {
        if (strcmp(scores->rows[i].best.game, game->type->name) == 0) {
            entries[count++] = entry_for(&scores->rows[i]);
        }
    }
    qsort(entries, count, sizeof *entries, in_table_order);
    for (size_t i = 0; i < count; i++) {
        const Tally *tally = entries[i].tally;
        const bool is_own =
            !app->limits.shared_account || strcmp(tally->best.player, app->visitor.name) == 0;
        table->rows[table->count++] = (ScoreRow){game, tally, is_own};
    }
    free(entries);
}

void score_count_streaks(const App *app, Scores *scores) {
    for (const Game *const *game = app->games; *game != NULL; game++) {
        if ((*game)->count_streaks != NULL) {
            (*game)->count_streaks(app, scores);
        }
    }
}

bool score_table_load(const App *app, const GameType *type, ScoreTable *table, Error *error) {
    ScoreReader reader = {.visit = scores_count, .context = &table->scores};
    *table = (ScoreTable){0};
    if (!score_book_read(app, SCORES_ALL, &reader, error)) {
        return false;
    }
    score_count_streaks(app, &table->scores);
    table->rows = allocate(table->scores.count, sizeof *table->rows);
    for (const Game *const *game = app->games; *game != NULL; game++) {
        if (type == NULL || type == (*game)->type) {
            add_rows(app, table, *game);
        }
    }
    Path path;
    table->is_read = true;
    return reader.damaged_line == 0 ||
           fail(error, _("%s:%d: a damaged line was passed over"),
                scores_path(app->store.folder.text, &path), reader.damaged_line);
}

void score_table_free(ScoreTable *table) {
    scores_free(&table->scores);
    free(table->rows);
}

void *score_row_setup(const ScoreRow *row) {
    const GameType *type = row->game->type;
    Result result = row->tally->best.result;
    void *setup = duplicate(type->defaults, type->setup_size);
    if (!options_parse_line(type->options, setup, result.variant, NULL)) {
        free(setup);
        return NULL;
    }
    return setup;
}

ScoreCells score_headings(void) {
    ScoreCells cells = {0};
    string_copy(cells.played, sizeof cells.played, C_("scores", "Played"));
    string_copy(cells.helped, sizeof cells.helped, C_("scores", "Helped"));
    string_copy(cells.won, sizeof cells.won, C_("scores", "Won"));
    string_copy(cells.best, sizeof cells.best, C_("scores", "Best"));
    return cells;
}

static void name_variant(const ScoreRow *row, Text *out) {
    const Score *best = &row->tally->best;
    if (score_opponent(best) != NULL) {
        text_printf(out, _("Against %s"), score_opponent(best));
        return;
    }
    void *setup = row->game->name_setup != NULL ? score_row_setup(row) : NULL;
    if (best->player[0] != '\0') {
        text_printf(out, "%s: ", best->player);
    }
    if (setup != NULL) {
        const size_t start = out->length;
        row->game->name_setup(setup, out);
        out->data[start] = (char)toupper((unsigned char)out->data[start]);
    } else {
        text_add(out, best->result.variant);
    }
    free(setup);
}

ScoreCells score_cells(const ScoreRow *row) {
    const Tally *tally = row->tally;
    const Result *best = &tally->best.result;
    ScoreCells cells = {0};
    Text variant = {0};
    name_variant(row, &variant);
    string_copy(cells.variant, sizeof cells.variant, text_string(&variant));
    text_free(&variant);
    if (score_opponent(&tally->best) != NULL) {
        snprintf(cells.standing, sizeof cells.standing, "+%d -%d =%d", tally->outcomes[OUTCOME_WIN],
                 tally->outcomes[OUTCOME_LOSS], tally->outcomes[OUTCOME_DRAW]);
    }
    snprintf(cells.played, sizeof cells.played, "%d", tally->games + tally->marked);
    if (tally->marked > 0) {
        snprintf(cells.helped, sizeof cells.helped, "%d", tally->marked);
    }
    if (tally->games > 0 && best->outcome != OUTCOME_POINTS) {
        snprintf(cells.won, sizeof cells.won, "%d", tally->outcomes[OUTCOME_WIN]);
    }
    if (tally->games > 0 && best->outcome == OUTCOME_POINTS) {
        snprintf(cells.best, sizeof cells.best, "%d/%d", best->points, best->against);
    } else if (tally->games > 0 && best->outcome == OUTCOME_WIN &&
               score_opponent(&tally->best) == NULL /* a forfeit's count is no record */) {
        snprintf(cells.best, sizeof cells.best, "%d-%d", best->points, best->against);
    }
    return cells;
}

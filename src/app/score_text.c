#include "app/score_text.h"

#include "app/descriptor.h"
#include "app/score_book.h"
#include "base/date.h"
#include "base/utf8.h"

#include <string.h>

static void list_tally(const Tally *tally, Text *out) {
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
        text_printf(out, _("; streak %d"), tally->streak);
    }
}

static bool starts_variant(const ScoreTable *table, size_t index) {
    const ScoreRow *row = &table->rows[index];
    return index == 0 || row[-1].game != row->game ||
           strcmp(row[-1].tally->best.result.variant, row->tally->best.result.variant) != 0;
}

void scores_write_list(const ScoreTable *table, Text *out) {
    for (size_t i = 0; i < table->count; i++) {
        const ScoreRow *row = &table->rows[i];
        const Score *best = &row->tally->best;
        const char *variant = best->result.variant;
        if (starts_variant(table, i)) {
            text_printf(out, "%s%s%s\n", row->game->type->title, variant[0] != '\0' ? " " : "",
                        variant);
        }
        text_add(out, "  ");
        text_add(out, best->player);
        text_add(out, best->player[0] != '\0' ? ": " : "");
        list_tally(row->tally, out);
        text_char(out, '\n');
    }
}

static void write_right(const char *cell, int32_t width, Text *out) {
    text_padded(out, "", width - utf8_length(cell));
    text_add(out, cell);
}

static void write_line(const char *name, const ScoreCells *cells, Text *out) {
    enum { NAME_WIDTH = 40, CELL_WIDTH = 9 };
    text_padded(out, name, NAME_WIDTH);
    write_right(cells->played, CELL_WIDTH, out);
    write_right(cells->helped, CELL_WIDTH + 1, out);
    write_right(cells->won, CELL_WIDTH, out);
    write_right(cells->best, CELL_WIDTH + 2, out);
    text_char(out, '\n');
}

void scores_write_table(const ScoreTable *table, Text *out) {
    const ScoreCells headings = score_headings();
    Text name = {0};
    for (size_t i = 0; i < table->count; i++) {
        const ScoreRow *row = &table->rows[i];
        const ScoreCells cells = score_cells(row);
        if (i == 0 || row[-1].game != row->game) {
            write_line(row->game->type->title, &headings, out);
        }
        text_cut(&name, 0);
        text_printf(&name, "  %s%s%s", cells.variant, cells.standing[0] != '\0' ? ": " : "",
                    cells.standing);
        write_line(name.data, &cells, out);
    }
    text_free(&name);
}

void tally_describe(const Tally *tally, Text *out) {
    const Result *best = &tally->best.result;
    if (tally->games > 0 && best->outcome == OUTCOME_POINTS && best->points > 0) {
        text_sentence(out, _("Your record: %d of %d."), best->points, best->against);
    } else if (score_opponent(&tally->best) != NULL) {
        text_sentence(out, _("Against %s: %d won, %d lost, %d drawn."),
                      score_opponent(&tally->best), tally->outcomes[OUTCOME_WIN],
                      tally->outcomes[OUTCOME_LOSS], tally->outcomes[OUTCOME_DRAW]);
    } else if (tally->games > 0 && best->outcome != OUTCOME_POINTS) {
        text_sentence(out, _("Your record so far: %d won, %d lost, %d drawn."),
                      tally->outcomes[OUTCOME_WIN], tally->outcomes[OUTCOME_LOSS],
                      tally->outcomes[OUTCOME_DRAW]);
    }
    if (tally->streak > 0) {
        text_sentence(out, _("Days in a row: %d."), tally->streak);
    }
}

void scores_standing(const App *app, const Score *score, bool is_new, Text *out) {
    Scores scores = {0};
    ScoreReader reader = {score->result.variant, scores_count, &scores, 0};
    const Tally *tally =
        score_book_read(app, SCORES_OWN, &reader, NULL) ? scores_find(&scores, score) : NULL;
    score_count_streaks(app, &scores);
    if (!is_new) {
        text_sentence(out, _("This game was already counted."));
    } else if (score->marks != 0) {
        text_sentence(out, _("With undo or hints: no record."));
    } else if (tally != NULL && tally->games > 1 && tally->best_is_latest &&
               score_opponent(score) == NULL && score->result.outcome != OUTCOME_LOSS &&
               score->result.points > 0) {
        text_sentence(out, _("A new record!"));
    }
    if (tally != NULL) {
        tally_describe(tally, out);
    }
    scores_free(&scores);
}

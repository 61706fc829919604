/* The player's scores: storing them in a file or with a kiosk's referee, sorting them, and putting
 * them into words. */
#include "app/score_table.h"
#include "app/descriptor.h"
#include "base/clock.h"
#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Storing ---- */

bool score_store_add(const App *app, const Score *score, const char *game_id, bool *is_new,
                     Error *error) {
    Path path;
    if (!app->limits.shared_account) {
        return make_folders(app->store.folder.text, error) &&
               scores_add(scores_path(app->store.folder.text, &path), score, game_id, is_new,
                          error);
    }
    if (app->club->member == NO_MEMBER) {
        return fail(error, _("you have no code yet"));
    }
    Text line = {0};
    score_format(score, game_id, &line);
    *is_new = club_request(app->club, NULL, error, "score %s", trim(line.data));
    text_free(&line);
    return *is_new || app->club->refusal == REFUSAL_ALREADY_COUNTED;
}

static void read_referee_row(int64_t id, Message *row, void *context) {
    const ScoreReader *reader = context;
    Score score;
    const char *name;
    (void)id;
    if (score_parse(row->rest, &score, &name)) {
        reader->visit(&score, name, reader->context);
    }
}

/* Reading the scores of a kiosk that does not exist must not create one. */
bool score_store_read(const App *app, WhoseScores whose, ScoreReader *reader, Error *error) {
    Path path;
    if (!app->limits.shared_account) {
        return !store_has_home(&app->store) ||
               scores_read(scores_path(app->store.folder.text, &path), reader, error);
    }
    if (app->club->member == NO_MEMBER &&
        access(club_kiosk_folder(app->club, NULL, &path), F_OK) != 0) {
        return true;
    }
    Text arguments = {0};
    text_printf(&arguments, "%s %s", whose == SCORES_OWN ? "own" : "all",
                reader->variant != NULL ? reader->variant : "");
    const bool is_read =
        club_request_pages(app->club, "scores", arguments.data, read_referee_row, reader, error);
    text_free(&arguments);
    return is_read;
}

typedef struct {
    const char *game;
    bool is_found;
} GameSearch;

static void note_if_game(const Score *score, const char *name, void *context) {
    GameSearch *search = context;
    (void)name;
    search->is_found |= strcmp(score->game, search->game) == 0;
}

bool score_store_has_game(const App *app, const GameType *type) {
    GameSearch search = {.game = type->name};
    Path path;
    if (!app->limits.shared_account) {
        return scores_has_recent(scores_path(app->store.folder.text, &path), type->name);
    }
    score_store_read(app, SCORES_OWN, &(ScoreReader){.visit = note_if_game, .context = &search},
                     NULL);
    return search.is_found;
}

/* ---- Sorting ---- */

/* A row with copies of the fields that it is sorted by, so that sorting stays within the CPU's
 * cache. */
typedef struct {
    const Tally *tally;
    uint32_t variant_length;
    char variant_start[20];
    bool has_record;
    double merit; /* the share of the target, or the number of wins */
} SortKey;

static SortKey sort_key_for(const Tally *tally) {
    const Result *best = &tally->best.result;
    SortKey key = {.tally = tally,
                   .variant_length = (uint32_t)strlen(best->variant),
                   .has_record = tally->games > 0};
    memcpy(key.variant_start, best->variant,
           (size_t)min64(key.variant_length, sizeof key.variant_start));
    if (best->outcome == OUTCOME_POINTS) {
        key.merit = (double)best->points / max32(best->against, 1);
    } else {
        key.merit = tally->outcomes[OUTCOME_WIN];
    }
    return key;
}

/* A shorter variant sorts first, so that one that ends in 9 comes before one that ends in 10. */
static int by_variant(const SortKey *a, const SortKey *b) {
    if (a->variant_length != b->variant_length) {
        return compare64(a->variant_length, b->variant_length);
    }
    if (a->variant_length <= sizeof a->variant_start) {
        return memcmp(a->variant_start, b->variant_start, sizeof a->variant_start);
    }
    return strcmp(a->tally->best.result.variant, b->tally->best.result.variant);
}

/* Among a kiosk's visitors the best come first, and those with no record last. Rows that tie stay
 * in the order of the file. */
static int in_table_order(const void *left, const void *right) {
    const SortKey *a = left;
    const SortKey *b = right;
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
    return compare64(a->tally - b->tally, 0);
}

static void add_rows(const App *app, ScoreTable *table, const Game *game) {
    const Scores *scores = &table->scores;
    SortKey *keys = allocate(scores->count, sizeof *keys);
    size_t count = 0;
    for (size_t i = 0; i < scores->count; i++) {
        if (strcmp(scores->rows[i].best.game, game->type->name) == 0) {
            keys[count++] = sort_key_for(&scores->rows[i]);
        }
    }
    qsort(keys, count, sizeof *keys, in_table_order);
    for (size_t i = 0; i < count; i++) {
        const Tally *tally = keys[i].tally;
        const bool is_own =
            !app->limits.shared_account || strcmp(tally->best.player, app->visitor.name) == 0;
        table->rows[table->count++] = (ScoreRow){game, tally, is_own};
    }
    free(keys);
}

static void score_count_streaks(const App *app, Scores *scores) {
    for (const Game *const *game = app->games; *game != NULL; game++) {
        if ((*game)->count_streaks != NULL) {
            (*game)->count_streaks(app, scores);
        }
    }
}

bool score_table_load(const App *app, const GameType *type, ScoreTable *table, Error *error) {
    ScoreReader reader = {.visit = scores_tally, .context = &table->scores};
    *table = (ScoreTable){0};
    if (!score_store_read(app, SCORES_ALL, &reader, error)) {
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

/* ---- Formatting ---- */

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
               score_opponent(&tally->best) ==
                   NULL /* a game between people may have been forfeited */) {
        snprintf(cells.best, sizeof cells.best, "%d-%d", best->points, best->against);
    }
    return cells;
}

static void list_tally(const Tally *tally, Text *out) {
    const Result *best = &tally->best.result;
    char date[DATE_SIZE];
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
    if (tally->is_daily) {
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
        text_truncate(&name, 0);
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
        text_sentence(out, _("Daily streak: %d."), tally->streak);
    }
}

void scores_standing(const App *app, const Score *score, bool is_new, Text *out) {
    Scores scores = {0};
    ScoreReader reader = {score->result.variant, scores_tally, &scores, 0};
    const Tally *tally =
        score_store_read(app, SCORES_OWN, &reader, NULL) ? scores_find(&scores, score) : NULL;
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

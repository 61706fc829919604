/* Reads and writes stored reviews. Each line of a file is one finding about one move. */
#include "logica/history/reviews.h"

#include "base/i18n.h"
#include "game/ledger.h"
#include "logica/rules/notation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REVIEW_SIZE_LIMIT = 1 << 20 };

static const Ledger review_format = {"tabuleiro-review", REVIEW_VERSION, N_("not a review")};
static const char extension[] = ".review";

typedef enum { KIND_ESTIMATE, KIND_BOOK, KIND_BEST, KIND_PLAYED } FindingKind;

static const char *const kind_names[] = {"estimate", "book", "best", "played", NULL};

/* From EFFORT_LOW on. */
static const char *const effort_names[] = {"low", "usual", "deep", "deepest", NULL};

static const char *folder_of(const Store *store, Path *path) {
    return path_format(path, "%s/reviews", store->folder.text);
}

static const char *path_of(const Store *store, const LogicaGame *game, Path *path) {
    Text identity = {0};
    Path folder;
    text_printf(&identity, "%d ", game->rule);
    position_format(game->start, &identity);
    for (int32_t ply = 0; ply < game->count; ply++) {
        text_printf(&identity, " %s", ply_text(&game->plies[ply]).text);
    }
    path_format(path, "%s/%016" PRIx64 "%s", folder_of(store, &folder), string_hash(identity.data),
                extension);
    text_free(&identity);
    return path->text;
}

/* ---- Reading ---- */

/* A pass is legal when it is forced, and as the first move, where it stands for a lost turn. */
static bool add_move(ParsedMove parsed, Rule rule, Board *board, Variation *line) {
    Move move = MOVE_PASS;
    const bool is_legal =
        parsed.square == SQUARE_PASS
            ? !board_finished(*board) && (line->length == 0 || board_legal(*board) == 0)
            : move_resolve(parsed, *board, rule, &move, NULL);
    if (!is_legal || line->length == MAX_VARIATION_LENGTH) {
        return false;
    }
    line->moves[line->length++] = move;
    *board = board_play(*board, move);
    return true;
}

/* Parses a score and its moves. An exact line must end the game with that score. */
static bool parse_scored_line(char **rest, Rule rule, Board board, bool is_exact,
                              ScoredLine *value) {
    *value = (ScoredLine){.exact = is_exact};
    if (!parse_int32(next_word(rest), -SCORE_MAX, SCORE_MAX, &value->score)) {
        return false;
    }
    const char *moves = next_word(rest);
    if (moves == NULL) {
        return false;
    }
    while (*moves != '\0') {
        ParsedMove parsed;
        const size_t length = move_parse(moves, &parsed);
        if (length == 0 || !add_move(parsed, rule, &board, &value->line)) {
            return false;
        }
        moves += length;
    }
    const int32_t for_mover = value->line.length % 2 == 0 ? 1 : -1;
    return !is_exact || (board_finished(board) &&
                         value->score == for_mover * board_final_score(board) * SCORE_UNIT);
}

static bool parse_played(char **rest, Rule rule, const Ply *ply, bool is_exact, ScoredLine *value) {
    return parse_scored_line(rest, rule, ply->before.board, is_exact, value) &&
           move_equal(value->line.moves[0], ply->move);
}

static bool parse_best(char **rest, Rule rule, const Ply *ply, bool is_exact, ScoredLine *value) {
    return parse_scored_line(rest, rule, ply->before.board, is_exact, value) &&
           value->line.moves[0].square != SQUARE_PASS;
}

static bool parse_estimate(char **rest, Rule rule, const Ply *ply, Verdict *estimate) {
    const int32_t effort = word_index(effort_names, next_word(rest));
    estimate->is_known = true;
    estimate->effort = (Effort)(EFFORT_LOW + effort);
    return effort >= 0 && parse_int32(next_word(rest), 0, SQUARE_COUNT, &estimate->depth) &&
           parse_best(rest, rule, ply, false, &estimate->best) &&
           parse_played(rest, rule, ply, false, &estimate->played);
}

static bool parse_finding(char *text, Rule rule, const Ply *ply, Findings *findings) {
    const int32_t kind = word_index(kind_names, next_word(&text));
    *findings = (Findings){.estimate.from_book = kind == KIND_BOOK};
    if (kind == KIND_BEST) {
        return parse_best(&text, rule, ply, true, &findings->best);
    }
    if (kind == KIND_PLAYED) {
        return parse_played(&text, rule, ply, true, &findings->played);
    }
    return kind >= 0 && parse_estimate(&text, rule, ply, &findings->estimate);
}

/* Fails only for a file of another kind or version. It splits `text` in place. */
static bool parse_review(char *text, const LogicaGame *game, ReviewCache *cache, Error *error) {
    if (!ledger_check_header(&review_format, next_field(&text, '\n'), error)) {
        return false;
    }
    /* A last line with no line end was cut short, and is left out. */
    for (char *line; (line = next_field(&text, '\n')) != NULL && text != NULL;) {
        int32_t number;
        Findings findings;
        if (parse_int32(next_word(&line), 1, game->count, &number) &&
            parse_finding(line, game->rule, &game->plies[number - 1], &findings)) {
            review_cache_add_findings(cache, &game->plies[number - 1], &findings);
        }
    }
    return true;
}

/* A missing file counts as empty. */
static bool read_review(const char *path, const LogicaGame *game, ReviewCache *cache,
                        Error *error) {
    if (access(path, F_OK) != 0) {
        return true;
    }
    Text text = {0};
    Error cause;
    const bool is_read = read_text_file(path, REVIEW_SIZE_LIMIT, &text, error) &&
                         (parse_review(text_string(&text), game, cache, &cause) ||
                          fail(error, "%s: %s", path, cause.text));
    text_free(&text);
    return is_read;
}

void stored_review_load(const Store *store, const LogicaGame *game, ReviewCache *cache) {
    Path path;
    if (store_has_home(store)) {
        read_review(path_of(store, game, &path), game, cache, NULL);
    }
}

/* ---- Writing ---- */

static void write_scored_line(Board board, const ScoredLine *value, Text *out) {
    text_printf(out, " %d ", value->score);
    for (int32_t i = 0; i < value->line.length; i++) {
        text_add(out, move_text(board, value->line.moves[i]).text);
        board = board_play(board, value->line.moves[i]);
    }
}

static void write_exact(int32_t number, FindingKind kind, Board board, const ScoredLine *value,
                        Text *out) {
    if (value->exact) {
        text_printf(out, "%d %s", number, kind_names[kind]);
        write_scored_line(board, value, out);
        text_char(out, '\n');
    }
}

static void write_findings(int32_t number, Board board, const Findings *findings, Text *out) {
    const Verdict *estimate = &findings->estimate;
    if (estimate->is_known) {
        text_printf(out, "%d %s %s %d", number,
                    kind_names[estimate->from_book ? KIND_BOOK : KIND_ESTIMATE],
                    effort_names[estimate->effort - EFFORT_LOW], estimate->depth);
        write_scored_line(board, &estimate->best, out);
        write_scored_line(board, &estimate->played, out);
        text_char(out, '\n');
    }
    write_exact(number, KIND_BEST, board, &findings->best, out);
    write_exact(number, KIND_PLAYED, board, &findings->played, out);
}

static void write_review(const LogicaGame *game, const ReviewCache *cache, Text *out) {
    text_printf(out, "%s %d\n", review_format.magic, review_format.version);
    for (int32_t ply = 0; ply < game->count; ply++) {
        Findings findings;
        review_cache_findings(cache, &game->plies[ply], &findings);
        write_findings(ply + 1, game->plies[ply].before.board, &findings, out);
    }
}

static void merge_into(ReviewCache *merged, const LogicaGame *game, const ReviewCache *cache) {
    for (int32_t ply = 0; ply < game->count; ply++) {
        Findings findings;
        review_cache_findings(cache, &game->plies[ply], &findings);
        review_cache_add_findings(merged, &game->plies[ply], &findings);
    }
}

/* A player may keep as many reviews as finished games. */
static bool has_room(const Store *store, const char *path, Error *error) {
    if (store->quota.finished == 0 || access(path, F_OK) == 0) {
        return true;
    }
    Path folder;
    SaveEntry *entries;
    const size_t count = ordered_folder_list(folder_of(store, &folder), extension, &entries);
    free(entries);
    return count < (size_t)store->quota.finished ||
           fail(error, _("at most %d reviews are kept"), store->quota.finished);
}

/* Writes the merged review to `after`, or leaves that empty if `cache` adds nothing. */
static bool merge_with_stored(const char *path, const LogicaGame *game, const ReviewCache *cache,
                              Text *after, Error *error) {
    ReviewCache merged = {0};
    Text before = {0};
    const bool is_read = read_review(path, game, &merged, error);
    write_review(game, &merged, &before);
    merge_into(&merged, game, cache);
    write_review(game, &merged, after);
    if (strcmp(before.data, after->data) == 0) {
        text_truncate(after, 0);
    }
    review_cache_free(&merged);
    text_free(&before);
    return is_read;
}

bool stored_review_save(const Store *store, const LogicaGame *game, const ReviewCache *cache,
                        Error *error) {
    Path folder;
    Path path;
    Replacement replacement;
    if (!store_has_home(store)) {
        return fail(error, _("there is no home folder"));
    }
    path_of(store, game, &path);
    if (!has_room(store, path.text, error) || !make_folders(folder_of(store, &folder), error) ||
        !replacement_begin(&replacement, path.text, REPLACEMENT_TIMEOUT, error)) {
        return false;
    }
    Text text = {0};
    bool is_saved = merge_with_stored(path.text, game, cache, &text, error);
    if (is_saved && text.length > 0) {
        is_saved = replacement_finish(&replacement, text.data, text.length, error);
    } else {
        replacement_abandon(&replacement);
    }
    text_free(&text);
    return is_saved;
}

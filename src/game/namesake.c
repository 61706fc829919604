#include "namesake.h"

#include "game/scores.h"
#include "game/visitor.h"

#include <stdlib.h>
#include <string.h>

/* One of two who had the same name, and what shows a score to be theirs. */
typedef struct {
    const char *old_name;
    const char *new_name;
    bool owns_all; /* the other's name was only alike */
    Store store;
    Result *results; /* of their finished games, for scores that do not name theirs */
    size_t result_count;
} Namesake;

static bool gather_result(const Session *session, const SaveEntry *entry, void *context) {
    Namesake *namesake = context;
    Result result = {0};
    (void)entry;
    if (session->type->result(session->state, &result)) {
        namesake->results =
            reallocate(namesake->results, namesake->result_count + 1, sizeof result);
        namesake->results[namesake->result_count++] = result;
    }
    return true;
}

/* Each game answers for one score, since both may have got the same on a daily board. */
static bool take_result(Namesake *namesake, const Result *wanted) {
    for (size_t i = 0; i < namesake->result_count; i++) {
        Result *result = &namesake->results[i];
        if (result->seed == wanted->seed && result->points == wanted->points &&
            result->against == wanted->against && strcmp(result->variant, wanted->variant) == 0) {
            *result = namesake->results[--namesake->result_count];
            return true;
        }
    }
    return false;
}

static ScoreFate hand_over(Score *score, const char *game, void *context) {
    Namesake *namesake = context;
    if (strcmp(score->player, namesake->old_name) != 0) {
        return SCORE_KEPT;
    }
    const bool is_theirs = game[0] != '\0' ? store_has(&namesake->store, SHELF_FINISHED, game)
                                           : take_result(namesake, &score->result);
    if (!is_theirs && !namesake->owns_all) {
        return SCORE_KEPT;
    }
    string_copy(score->player, sizeof score->player, namesake->new_name);
    return SCORE_CHANGED;
}

bool namesake_take_scores(const Store *club, const char *code, const char *old_name,
                          const char *new_name, bool owns_all) {
    Namesake namesake = {
        .old_name = old_name, .new_name = new_name, .owns_all = owns_all, .store = *club};
    Path scores;
    visitor_folder(club->folder.text, code, &namesake.store.folder);
    store_visit(&namesake.store, SHELF_FINISHED, SIZE_MAX, gather_result, &namesake);
    const bool taken =
        scores_edit(scores_path(club->folder.text, &scores), hand_over, &namesake, NULL);
    free(namesake.results);
    return taken;
}

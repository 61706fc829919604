/* The solver's entry points. Solving chooses a search and checks its answer against the rules.
 * Reviewing solves a played game at several points, to find where the best score was lost. */
#include "plusminus/solver/solver.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A new --solvable board is cleared by the tour that it was dealt along. */
static void follow_tour(Search *search) {
    const PlusSetup *setup = &search->game->setup;
    int16_t tour[PLUS_MAX_CELLS];
    solvable_tour(setup, tour);
    for (int32_t i = 1; i < plus_cell_count(setup); i++) {
        text_char(&search->keys, STEP_KEYS[plus_step_between(setup, tour[i - 1], tour[i])]);
    }
    search->score = search->game->target;
    search->proven = true;
}

static Step cheapest_step(const PlusMinus *game) {
    Step choice = STEP_UP;
    int32_t least = INT32_MAX;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && plus_penalty_onto(game, cell, game->sign) < least) {
            least = plus_penalty_onto(game, cell, game->sign);
            choice = step;
        }
    }
    return choice;
}

/* Plays `keys` through the rules. If they stop short of the end, as they do when no number can be
 * taken at all, it goes on with the steps that cost least. */
static Solution play_out(const PlusMinus *start, const Text *keys) {
    PlusMinus *game = duplicate(start, sizeof *game);
    Solution solution = {0};
    text_add(&solution.keys, ""); /* so that it is a string even if there are no steps */
    for (size_t i = 0; game->ending == END_NONE; i++) {
        const Step step = i < keys->length ? step_from_key(keys->data[i]) : cheapest_step(game);
        if (plus_step(game, step, NULL)) {
            text_char(&solution.keys, STEP_KEYS[step]);
        }
    }
    solution.score = game->points;
    free(game);
    return solution;
}

void plus_solve(const PlusMinus *game, SolveLimits limits, Solution *solution) {
    assert(limits.time > 0 || limits.effort > 0);
    Search search = {.game = game, .limits = limits, .started = clock_now(), .score = NO_SCORE};
    if (game->ending != END_NONE) {
        search.proven = true;
    } else if (game->setup.solvable && game->round == 1) {
        follow_tour(&search);
    } else if (game->setup.revisit) {
        depth_first_search(&search);
    } else {
        beam_search(&search);
    }
    *solution = play_out(game, &search.keys);
    solution->proven = search.proven && solution->score >= search.score;
    text_free(&search.keys);
}

/* A review's search from the start gets half of the time, and each probe of its binary search gets
 * a twelfth. */
enum { MAIN_TIME_DIVISOR = 2, PROBE_TIME_DIVISOR = 12 };

/* Rounds up, because a time of zero would mean no limit. */
static SolveLimits share_of_time(SolveLimits limits, Millis parts) {
    limits.time = (limits.time + parts - 1) / parts;
    return limits;
}

/* Returns the game after the first `count` keys. The caller frees it. */
static PlusMinus *game_after(const PlusMinus *start, const char *keys, size_t count) {
    PlusMinus *game = duplicate(start, sizeof *game);
    for (size_t i = 0; i < count; i++) {
        plus_step(game, step_from_key(keys[i]), NULL);
    }
    return game;
}

/* Whether the best score is still within reach after the player's first `count` steps. If so, the
 * best path becomes one that starts as the player did. */
static bool still_in_reach(const PlusMinus *start, const char *keys, size_t count,
                           SolveLimits limits, Solution *best) {
    PlusMinus *game = game_after(start, keys, count);
    Solution rest;
    plus_solve(game, limits, &rest);
    const bool reached = rest.score >= best->score;
    if (reached) {
        text_truncate(&best->keys, 0);
        text_append(&best->keys, keys, count);
        text_add(&best->keys, rest.keys.data);
        best->score = rest.score;
    }
    text_free(&rest.keys);
    free(game);
    return reached;
}

/* Counts the player's steps that kept the best score within reach. The score within reach can only
 * fall as the game goes on, so a binary search finds the answer. */
static size_t count_optimal_steps(const PlusMinus *start, const char *keys, SolveLimits limits,
                                  Solution *best) {
    const size_t count = strlen(keys);
    size_t optimal = 0;
    while (optimal < count && keys[optimal] == best->keys.data[optimal]) {
        optimal++;
    }
    size_t lost = count + 1;
    size_t probe = count; /* a game with no mistake then needs only one probe */
    while (lost - optimal > 1) {
        if (still_in_reach(start, keys, probe, limits, best)) {
            optimal = probe;
        } else {
            lost = probe;
        }
        probe = (optimal + lost) / 2;
    }
    return optimal;
}

void plus_review(const PlusMinus *start, const char *keys, SolveLimits limits, PlusReview *review) {
    PlusMinus *played = game_after(start, keys, strlen(keys));
    *review = (PlusReview){.score = played->points,
                           .hindsight = !start->setup.alternate || start->setup.hide};
    free(played);

    Solution *best = &review->best;
    plus_solve(start, share_of_time(limits, MAIN_TIME_DIVISOR), best);
    const size_t optimal =
        count_optimal_steps(start, keys, share_of_time(limits, PROBE_TIME_DIVISOR), best);
    if (review->score < best->score) {
        review->first_mistake = (int32_t)optimal + 1;
    } else if (review->score > best->score) { /* stopping early beat every way to finish */
        text_truncate(&best->keys, 0);
        text_add(&best->keys, keys);
        best->score = review->score;
    }
}

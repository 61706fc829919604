#include "plusminus/solver/solver.h"

#include "plusminus/rules/game.h"
#include "plusminus/rules/solvable.h"
#include "search.h"

#include <stdlib.h>
#include <string.h>

double search_spent(const Search *search) {
    const SolveLimits *limits = &search->limits;
    if (limits->stop != NULL && atomic_load(limits->stop)) {
        return 1;
    }
    const double spent = limits->time > 0
                             ? (double)(clock_now() - search->started) / (double)limits->time
                             : (double)search->effort / (double)limits->effort;
    if (limits->report != NULL) {
        limits->report(spent, max32(search->score, 0));
    }
    return spent;
}

static Step step_between(const PlusSetup *setup, int32_t from, int32_t to) {
    Step step = STEP_UP;
    while (step < STEP_COUNT - 1 && plus_neighbour(setup, from, step) != to) {
        step++;
    }
    return step;
}

/* A board dealt by --solvable comes with its own answer. */
static void follow_tour(Search *search) {
    const PlusSetup *setup = &search->game->setup;
    int16_t tour[PLUS_MAX_CELLS];
    solvable_tour(setup, tour);
    for (int32_t i = 1; i < plus_cells(setup); i++) {
        text_char(&search->keys, STEP_KEYS[step_between(setup, tour[i - 1], tour[i])]);
    }
    search->score = search->game->target;
    search->proven = true;
}

/* Whether a path that takes this number must end on it. With alternating operators, three numbers
 * in a row move the value by a - b + c, which has to fit in the range. */
static bool is_dead_end(const PlusMinus *game, int32_t cell) {
    const PlusSetup *setup = &game->setup;
    int32_t smallest[2] = {INT16_MAX, INT16_MAX};
    for (Step step = STEP_UP; step < plus_steps(setup); step++) {
        const int32_t next = plus_neighbour(setup, cell, step);
        if (next == game->at) {
            return false;
        }
        if (next >= 0 && game->cells[next] != DOT) {
            smallest[1] = min32(smallest[1], max32(smallest[0], game->cells[next]));
            smallest[0] = min32(smallest[0], game->cells[next]);
        }
    }
    return smallest[1] == INT16_MAX ||
           (setup->alternate && !setup->reverse &&
            smallest[0] - game->cells[cell] + smallest[1] > setup->max + 1);
}

int32_t search_ceiling(const PlusMinus *game) {
    int32_t passable = 0;
    int32_t best_end = 0;
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        const int32_t worth =
            game->cells[cell] != DOT ? plus_worth(&game->setup, game->cells[cell]) : 0;
        if (is_dead_end(game, cell)) {
            best_end = max32(best_end, worth);
        } else {
            passable += worth;
        }
    }
    return game->points + passable + best_end;
}

static Step least_harm(const PlusMinus *game) {
    Step choice = STEP_UP;
    int32_t least = INT32_MAX;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && plus_risk(game, cell, game->sign) < least) {
            least = plus_risk(game, cell, game->sign);
            choice = step;
        }
    }
    return choice;
}

void plus_solve(const PlusMinus *game, SolveLimits limits, Solution *solution) {
    Search search = {.game = game, .limits = limits, .started = clock_now(), .score = INT32_MIN};
    if (game->ending != END_NONE) {
        search.proven = true;
    } else if (game->setup.solvable && game->round == 1) {
        follow_tour(&search);
    } else if (game->setup.revisit) {
        roam_search(&search);
    } else {
        beam_search(&search);
    }
    PlusMinus *replay = allocate(1, sizeof *replay);
    *replay = *game;
    *solution = (Solution){0};
    text_add(&solution->keys, "");
    /* Where no number can be taken at all, the searches leave the closing step to us. */
    for (size_t i = 0; replay->ending == END_NONE; i++) {
        const Step step =
            i < search.keys.length ? step_from_key(search.keys.data[i]) : least_harm(replay);
        if (plus_step(replay, step, NULL)) {
            text_char(&solution->keys, STEP_KEYS[step]);
        }
    }
    solution->score = replay->points;
    solution->proven = search.proven && replay->points >= search.score;
    free(replay);
    text_free(&search.keys);
}

static void play_keys(PlusMinus *game, const char *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        plus_step(game, step_from_key(keys[i]), NULL);
    }
}

/* Whether the best score is still within reach after the player's first `count` steps. If so, the
 * best path becomes one that starts as the player did. */
static bool still_in_reach(const PlusMinus *start, const char *keys, size_t count,
                           SolveLimits limits, Solution *best) {
    PlusMinus *game = allocate(1, sizeof *game);
    Solution rest;
    *game = *start;
    play_keys(game, keys, count);
    plus_solve(game, limits, &rest);
    const bool reached = rest.score >= best->score;
    if (reached) {
        text_cut(&best->keys, 0);
        text_append(&best->keys, keys, count);
        text_add(&best->keys, rest.keys.data);
        best->score = rest.score;
    }
    text_free(&rest.keys);
    free(game);
    return reached;
}

void plus_review(const PlusMinus *start, const char *keys, SolveLimits limits, PlusReview *review) {
    enum { PROBE_SHARE = 12 };
    PlusMinus *played = allocate(1, sizeof *played);
    const size_t count = strlen(keys);
    *played = *start;
    play_keys(played, keys, count);
    *review = (PlusReview){.score = played->points,
                           .hindsight = !start->setup.alternate || start->setup.hide};
    free(played);
    SolveLimits probe = limits;
    probe.time = (limits.time + PROBE_SHARE - 1) / PROBE_SHARE;
    limits.time -= limits.time / 2;
    plus_solve(start, limits, &review->best);

    /* What is within reach only shrinks as the game goes on, so the slip can be bisected. */
    size_t fine = 0;
    size_t lost = count + 1;
    while (fine < count && keys[fine] == review->best.keys.data[fine]) {
        fine++;
    }
    for (size_t middle = count; lost - fine > 1; middle = (fine + lost) / 2) {
        *(still_in_reach(start, keys, middle, probe, &review->best) ? &fine : &lost) = middle;
    }
    if (review->score > review->best.score) { /* stopping early beat every way to finish */
        text_cut(&review->best.keys, 0);
        text_add(&review->best.keys, keys);
        review->best.score = review->score;
    }
    review->first_slip = review->score < review->best.score ? (int32_t)fine + 1 : 0;
}

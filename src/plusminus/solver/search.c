/* When a search may end: its budget is spent, or its best score meets the ceiling. */
#include "search.h"

double search_spent(const Search *search) {
    const SolveLimits *limits = &search->limits;
    if (limits->stop != NULL && atomic_load(limits->stop)) {
        return 1;
    }
    double spent;
    if (limits->time > 0) {
        spent = (double)(clock_now() - search->started) / (double)limits->time;
    } else {
        spent = (double)search->effort / (double)limits->effort;
    }
    if (limits->report != NULL) {
        limits->report(spent, max32(search->score, 0));
    }
    return spent;
}

/* Whether a path that takes this number must end on it. With alternating operators, three numbers
 * in a row move the value by a - b + c, which has to fit in the range. */
static bool is_dead_end(const PlusMinus *game, int32_t cell) {
    enum { NONE = PLUS_MAX_VALUE + 1 };
    const PlusSetup *setup = &game->setup;
    int32_t smallest = NONE;
    int32_t second_smallest = NONE;
    for (Step step = STEP_UP; step < plus_steps(setup); step++) {
        const int32_t next = plus_neighbour(setup, cell, step);
        if (next == game->at) {
            return false;
        }
        if (next < 0 || game->cells[next] == DOT) {
            continue;
        }
        const int32_t number = game->cells[next];
        if (number < smallest) {
            second_smallest = smallest;
            smallest = number;
        } else if (number < second_smallest) {
            second_smallest = number;
        }
    }
    if (second_smallest == NONE) {
        return true;
    }
    return setup->alternate && !setup->reverse &&
           smallest - game->cells[cell] + second_smallest > setup->max + 1;
}

int32_t search_ceiling(const PlusMinus *game) {
    int32_t passable = 0;
    int32_t best_end = 0;
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (game->cells[cell] == DOT) {
            continue;
        }
        const int32_t worth = plus_worth(&game->setup, game->cells[cell]);
        if (is_dead_end(game, cell)) {
            best_end = max32(best_end, worth);
        } else {
            passable += worth;
        }
    }
    return game->points + passable + best_end;
}

/* Prints src/plusminus/rules/journey.def. For each puzzle in the plan, it takes the first seed that
 * has the planned grade and on which the chapter's strategy makes the difference. */
#include "plusminus/rules/deal.h"
#include "plusminus/rules/grade.h"

#include <stdio.h>
#include <stdlib.h>

/* Each puzzle starts from a seed of its own, or two with the same plan would get the same board. */
enum { SEED_SPACING = 1000, MAX_SEEDS = 200000 };

/* Shares of the tries on which a strategy clears a board, in percent. */
enum { ALWAYS = 100, MOSTLY = 60, SOMETIMES = 25 };

enum {
    PLAIN = 0,
    STRAIGHT = TWIST_STRAIGHT,
    MAZE = TWIST_STRAIGHT | TWIST_REVISIT,
    BACK = TWIST_REVISIT,
    POINT = TWIST_ONE_POINT,
    HIDE = TWIST_HIDE
};

/* Each puzzle's grade, size, largest number and twists. Its seed is still to be picked. */
/* clang-format off */
static const JourneyPuzzle plan[CHAPTER_COUNT][CHAPTER_LENGTH] = {
    [CHAPTER_FIRST_STEPS] =
        {{1, 3, 4, PLAIN, 0}, {1, 3, 5, PLAIN, 0}, {1, 3, 5, PLAIN, 0},
         {1, 3, 7, PLAIN, 0}, {1, 3, 9, PLAIN, 0}, {1, 3, 9, PLAIN, 0}},
    [CHAPTER_MIDDLE] =
        {{1, 3, 9, PLAIN, 0}, {1, 3, 9, PLAIN, 0}, {2, 3, 9, PLAIN, 0},
         {2, 3, 9, PLAIN, 0}, {2, 3, 9, PLAIN, 0}, {2, 3, 9, PLAIN, 0}},
    [CHAPTER_NO_CELL_BEHIND] =
        {{2, 3, 9, PLAIN, 0}, {2, 3, 9, PLAIN, 0}, {3, 3, 9, PLAIN, 0},
         {3, 3, 9, PLAIN, 0}, {3, 4, 5, PLAIN, 0}, {3, 4, 9, PLAIN, 0}},
    [CHAPTER_SIGN_AHEAD] =
        {{2, 3, 9, PLAIN, 0}, {2, 3, 9, PLAIN, 0}, {3, 3, 9, PLAIN, 0},
         {3, 4, 5, PLAIN, 0}, {3, 4, 9, PLAIN, 0}, {3, 4, 9, PLAIN, 0}},
    [CHAPTER_STRAIGHT] =
        {{1, 3, 9, STRAIGHT, 0}, {2, 4, 9, STRAIGHT, 0}, {3, 4, 9, STRAIGHT, 0},
         {3, 4, 9, STRAIGHT, 0}, {4, 4, 9, STRAIGHT, 0}, {4, 5, 9, STRAIGHT, 0}},
    [CHAPTER_WALKING_BACK] =
        {{1, 3, 9, BACK, 0}, {1, 3, 9, MAZE, 0}, {2, 3, 9, MAZE, 0},
         {2, 4, 9, MAZE, 0}, {2, 4, 9, MAZE, 0}, {4, 5, 9, MAZE, 0}},
    [CHAPTER_ONE_POINT] =
        {{2, 4, 9, POINT | STRAIGHT, 0}, {3, 4, 9, POINT, 0}, {3, 5, 9, POINT, 0},
         {4, 4, 9, POINT, 0}, {4, 5, 9, POINT | STRAIGHT, 0}, {4, 5, 9, POINT, 0}},
    [CHAPTER_HIDDEN] =
        {{1, 3, 9, HIDE, 0}, {2, 3, 9, HIDE, 0}, {3, 3, 9, HIDE, 0},
         {3, 4, 9, HIDE, 0}, {3, 4, 9, HIDE, 0}, {4, 4, 9, HIDE, 0}},
    [CHAPTER_LARGE_NUMBERS] =
        {{2, 3, 19, PLAIN, 0}, {3, 4, 19, PLAIN, 0}, {3, 4, 49, PLAIN, 0},
         {4, 4, 49, PLAIN, 0}, {4, 4, 99, PLAIN, 0}, {5, 5, 99, PLAIN, 0}},
    [CHAPTER_LARGE_BOARDS] =
        {{3, 5, 9, PLAIN, 0}, {4, 5, 9, PLAIN, 0}, {4, 6, 9, PLAIN, 0},
         {5, 6, 9, PLAIN, 0}, {5, 6, 19, PLAIN, 0}, {5, 7, 9, PLAIN, 0}},
};
/* clang-format on */

/* A simulated player takes only safe steps, and picks at random among those that its strategy
 * prefers. */
typedef enum {
    STRATEGY_RANDOM,
    STRATEGY_MIDDLE,            /* the result nearest the middle of the range */
    STRATEGY_FEWEST_NEIGHBOURS, /* the cell with the fewest neighbours left */
    STRATEGY_SIGN_AHEAD         /* the fewest neighbours, among cells that leave a safe step */
} Strategy;

enum { TRIES = 200, MIN_UNSEEN_ROUNDS = 2 };

/* Counts the numbers next to the cell that `step` enters or, with `safe_only`, those of them that
 * could be taken next. */
static int32_t count_onward_steps(const PlusMinus *game, Step step, bool safe_only) {
    const PlusSetup *setup = &game->setup;
    const int32_t cell = plus_destination(game, step);
    const int32_t value = plus_sum_onto(game, cell).result;
    int32_t ways = 0;
    for (Step next = STEP_UP; next < plus_direction_count(setup); next++) {
        const int32_t beyond = plus_neighbour(setup, cell, next);
        if (beyond < 0 || game->cells[beyond] == DOT) {
            continue;
        }
        const int32_t result =
            plus_result(setup, value, operator_other(game->sign), game->cells[beyond]);
        if (!safe_only || plus_penalty(setup, result) == 0) {
            ways++;
        }
    }
    return ways;
}

static int32_t cost_of(const PlusMinus *game, Step step, Strategy strategy) {
    const Sum sum = plus_sum_onto(game, plus_destination(game, step));
    switch (strategy) {
    case STRATEGY_MIDDLE:
        return abs(2 * sum.result - (game->setup.max + 1));
    case STRATEGY_FEWEST_NEIGHBOURS:
        return count_onward_steps(game, step, false);
    case STRATEGY_SIGN_AHEAD:
        return count_onward_steps(game, step, true) > 0 ? count_onward_steps(game, step, false)
                                                        : STEP_COUNT;
    case STRATEGY_RANDOM:
        break;
    }
    return 0;
}

/* Returns STEP_COUNT if no step is safe. */
static Step choose_step(const PlusMinus *game, Strategy strategy, Rng *rng) {
    Step choice = STEP_COUNT;
    int32_t least = INT32_MAX;
    int32_t equals = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (!plus_is_safe(game, step)) {
            continue;
        }
        const int32_t cost = cost_of(game, step, strategy);
        if (cost < least) {
            least = cost;
            equals = 0;
        }
        if (cost == least && rng_below(rng, ++equals) == 0) {
            choice = step;
        }
    }
    return choice;
}

/* The percentage of tries on which a player with `strategy` clears the board. */
static int32_t percent_cleared(const PlusMinus *game, Strategy strategy) {
    static PlusMinus played;
    Rng rng = rng_stream(0, strategy);
    int32_t cleared = 0;
    for (int32_t try = 0; try < TRIES; try++) {
        played = *game;
        for (Step step; played.ending == END_NONE &&
                        (step = choose_step(&played, strategy, &rng)) != STEP_COUNT;) {
            plus_step(&played, step, NULL);
        }
        if (played.ending == END_CLEARED) {
            cleared++;
        }
    }
    return percent_of(cleared, TRIES);
}

/* For a board with hidden numbers: whether some stay unseen for the first two rounds, and yet no
 * safe step can spoil the board until all have been seen. From then on, it is enough that one safe
 * step leads to a cleared board. */
static bool needs_no_luck(const PlusMinus *game) {
    const bool may_choose = plus_all_known(game);
    if (game->ending != END_NONE || (may_choose && game->round <= MIN_UNSEEN_ROUNDS)) {
        return game->ending == END_CLEARED;
    }
    PlusMinus *next = allocate(1, sizeof *next);
    bool is_sure = false;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        if (!plus_is_safe(game, step)) {
            continue;
        }
        *next = *game;
        plus_step(next, step, NULL);
        is_sure = needs_no_luck(next);
        if (is_sure == may_choose) {
            break;
        }
    }
    free(next);
    return is_sure;
}

/* The first chapter must be easier than its grade requires, and its first puzzle the easiest. */
static bool is_easy_enough(const PlusMinus *game, int32_t number) {
    enum { FIRST_SHARE = 70, DROP_PER_PUZZLE = 6 };
    return percent_cleared(game, STRATEGY_RANDOM) >= FIRST_SHARE - (number - 1) * DROP_PER_PUZZLE;
}

/* Whether the strategy that a chapter teaches always works, while the previous chapter's seldom
 * does. */
static bool teaches(const PlusMinus *game, Strategy strategy, Strategy earlier) {
    return percent_cleared(game, strategy) == ALWAYS && percent_cleared(game, earlier) <= SOMETIMES;
}

static bool suits_chapter(const PlusMinus *game, int32_t number) {
    switch (journey_chapter(number)) {
    case CHAPTER_FIRST_STEPS:
        return is_easy_enough(game, number);
    case CHAPTER_MIDDLE:
        return percent_cleared(game, STRATEGY_MIDDLE) == ALWAYS &&
               percent_cleared(game, STRATEGY_RANDOM) < MOSTLY;
    case CHAPTER_NO_CELL_BEHIND:
        return teaches(game, STRATEGY_FEWEST_NEIGHBOURS, STRATEGY_MIDDLE);
    case CHAPTER_SIGN_AHEAD:
        return teaches(game, STRATEGY_SIGN_AHEAD, STRATEGY_FEWEST_NEIGHBOURS);
    case CHAPTER_HIDDEN:
        return needs_no_luck(game);
    default:
        return true;
    }
}

static bool pick_seed(JourneyPuzzle *puzzle, int32_t number) {
    static PlusMinus game;
    for (uint32_t tried = 0; tried < MAX_SEEDS; tried++) {
        puzzle->seed = (uint32_t)number * SEED_SPACING + tried;
        const PlusSetup setup = puzzle_setup(puzzle);
        plus_deal(&game, &setup);
        if (plus_has_grade(&setup, puzzle->grade) && suits_chapter(&game, number)) {
            return true;
        }
    }
    return false;
}

static void print_twists(uint32_t twists) {
    static const char *const names[] = {"TWIST_STRAIGHT", "TWIST_REVISIT", "TWIST_ONE_POINT",
                                        "TWIST_HIDE"};
    const char *separator = "";
    for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
        if ((twists >> bit & 1) != 0) {
            printf("%s%s", separator, names[bit]);
            separator = " | ";
        }
    }
    printf("%s", twists == 0 ? "0" : "");
}

int main(void) {
    printf("/* Written by `make journey`: grade, size, largest number, twists, seed. */\n");
    for (int32_t number = 1; number <= PUZZLE_COUNT; number++) {
        JourneyPuzzle puzzle = plan[journey_chapter(number)][(number - 1) % CHAPTER_LENGTH];
        if (!pick_seed(&puzzle, number)) {
            fprintf(stderr, "journey: no seed suits puzzle %d\n", number);
            return STATUS_FAILED;
        }
        printf("/* %2d */ {%d, %d, %d, ", number, puzzle.grade, puzzle.size, puzzle.max);
        print_twists(puzzle.twists);
        printf(", %u},\n", puzzle.seed);
    }
    return STATUS_OK;
}

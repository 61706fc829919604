/* Prints src/plusminus/rules/journey.def. For each place in the plan it takes the first seed that
 * has the grade asked for, and on which the chapter's idea is what makes the difference. */
#include "habits.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/journey.h"
#include "plusminus/solver/grade.h"

#include <stdio.h>

/* Each puzzle starts from a seed of its own, or the same plan would give the same board. */
enum { SEED_SPACING = 1000, MOST_SEEDS = 200000 };

/* In percent of a habit's tries. */
enum { ALWAYS = 100, MOSTLY = 60, SOMETIMES = 25 };

enum {
    PLAIN = 0,
    STRAIGHT = TWIST_STRAIGHT,
    MAZE = TWIST_STRAIGHT | TWIST_REVISIT,
    BACK = TWIST_REVISIT,
    POINT = TWIST_ONE_POINT,
    HIDE = TWIST_HIDE
};

/* Grade, size, largest number, twists. */
/* clang-format off */
static const Puzzle plan[CHAPTER_COUNT][CHAPTER_LENGTH] = {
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

/* The first chapter must be kinder than its grade asks, and its first puzzle the kindest. */
static bool is_gentle(const PlusMinus *game, int32_t number) {
    enum { FIRST_SHARE = 70, FALL_A_PUZZLE = 6 };
    return habit_share(game, HABIT_NONE) >= FIRST_SHARE - (number - 1) * FALL_A_PUZZLE;
}

/* A habit that is taught always works, where the one before it did not. */
static bool teaches(const PlusMinus *game, Habit habit, Habit earlier) {
    return habit_share(game, habit) == ALWAYS && habit_share(game, earlier) <= SOMETIMES;
}

static bool suits_chapter(const PlusMinus *game, int32_t number) {
    switch (journey_chapter(number)) {
    case CHAPTER_FIRST_STEPS:
        return is_gentle(game, number);
    case CHAPTER_MIDDLE:
        return habit_share(game, HABIT_MIDDLE) == ALWAYS && habit_share(game, HABIT_NONE) < MOSTLY;
    case CHAPTER_NO_CELL_BEHIND:
        return teaches(game, HABIT_LONELY_FIRST, HABIT_MIDDLE);
    case CHAPTER_SIGN_AHEAD:
        return teaches(game, HABIT_SIGN_AHEAD, HABIT_LONELY_FIRST);
    case CHAPTER_HIDDEN:
        return needs_no_luck(game);
    default:
        return true;
    }
}

static bool pick(Puzzle *puzzle, int32_t number) {
    static PlusMinus game;
    for (uint32_t tried = 0; tried < MOST_SEEDS; tried++) {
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
        Puzzle puzzle = plan[journey_chapter(number)][(number - 1) % CHAPTER_LENGTH];
        if (!pick(&puzzle, number)) {
            fprintf(stderr, "journey: no seed suits puzzle %d\n", number);
            return STATUS_FAILED;
        }
        printf("/* %2d */ {%d, %d, %d, ", number, puzzle.grade, puzzle.size, puzzle.max);
        print_twists(puzzle.twists);
        printf(", %u},\n", puzzle.seed);
    }
    return STATUS_OK;
}

/* The rules of a race in +-: the boards that it is run on, and how far a racer has come. */
#include "plusminus/rules/game.h"
#include "plusminus/rules/grade.h"

static const char *const courses[] = {"grade-1", "grade-2", "grade-3", "grade-4", "grade-5",
                                      "sums-5",  "sums-10", "sums-20", NULL};
_Static_assert(COUNT_OF(courses) == PLUS_RACE_COURSES + 1, "each course has a keyword");

static bool deal(int32_t course, uint32_t seed, void *plus_setup) {
    PlusSetup *setup = plus_setup;
    const int32_t grade = EASIEST_GRADE + course;
    if (grade <= HARDEST_GRADE) {
        *setup = plus_dealt_setup(grade, seed);
        return plus_has_grade(setup, grade);
    }
    *setup = plus_defaults;
    setup->sums = SUMS_LOWEST << (course - HARDEST_GRADE);
    setup->seed = seed;
    return true;
}

static RaceScore score(const void *state) {
    const PlusMinus *game = state;
    const int32_t tiles = plus_cell_count(&game->setup) - 1;
    if (game->setup.sums != 0) {
        return (RaceScore){game->points, game->target, game->points, game->target};
    }
    return (RaceScore){tiles - game->numbers_left, tiles, game->points, game->target};
}

const RaceRules plus_race_rules = {
    .courses = courses, .deal = deal, .score = score, .stop = PLUS_STOP};

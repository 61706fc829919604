/* The grader of +-: how long it takes, and how chance fares at each grade by the rules themselves.
 */
#include "bench.h"

#include "base/date.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/journey.h"
#include "plusminus/solver/grade.h"

#include <stdio.h>

enum { FIRST_DAY = 20270101, DAYS = 365, DEALS = 100, SEED_SPACING = 1000, TRIES = 4000 };

typedef struct {
    int32_t boards;
    double sum;
    double least;
    double most;
} Shares;

static void step_anywhere_safe(PlusMinus *game, Rng *rng) {
    Step step;
    do {
        step = (Step)rng_below(rng, STEP_COUNT);
    } while (!plus_is_safe(game, step));
    plus_step(game, step, NULL);
}

static void count_board(Shares *shares, const PlusSetup *setup) {
    static PlusMinus start;
    static PlusMinus game;
    Rng rng = {1};
    double percent = 0;
    plus_deal(&start, setup);
    for (int32_t i = 0; i < TRIES; i++) {
        for (game = start; game.ending == END_NONE && plus_count_safe(&game) > 0;) {
            step_anywhere_safe(&game, &rng);
        }
        percent += game.ending == END_CLEARED ? 100.0 / TRIES : 0;
    }
    if (shares->boards++ == 0 || percent < shares->least) {
        shares->least = percent;
    }
    if (percent > shares->most) {
        shares->most = percent;
    }
    shares->sum += percent;
}

static void print_shares(const char *name, const Shares *shares) {
    printf("  %3d %s: %.2f%% (%.2f to %.2f)", shares->boards, name, shares->sum / shares->boards,
           shares->least, shares->most);
}

static void bench_grade(int32_t grade) {
    Shares puzzles = {0};
    Shares dealt = {0};
    int64_t dealing[DEALS];
    for (int32_t number = 1; number <= PUZZLE_COUNT; number++) {
        const PlusSetup setup = puzzle_setup(journey_puzzle(number));
        if (journey_puzzle(number)->grade == grade) {
            count_board(&puzzles, &setup);
        }
    }
    for (int32_t i = 0; i < DEALS; i++) {
        const int64_t started = clock_micros();
        const PlusSetup setup = plus_deal_graded(grade, (int64_t)i * SEED_SPACING);
        dealing[i] = clock_micros() - started;
        count_board(&dealt, &setup);
    }
    printf("grade %d:", grade);
    print_shares("puzzles", &puzzles);
    print_shares("dealt", &dealt);
    median(dealing, DEALS);
    printf("; slowest deal %.0f ms\n", (double)dealing[DEALS - 1] / 1000);
}

void bench_grades(void) {
    int32_t days[HARDEST_GRADE + 1] = {0};
    int64_t grading[DAYS];
    PlusSetup setup = plus_defaults;
    for (int32_t day = 0; day < DAYS; day++) {
        const int64_t started = clock_micros();
        setup.daily = date_after(FIRST_DAY, day);
        days[plus_grade(&setup)]++;
        grading[day] = clock_micros() - started;
    }
    const double middle = median(grading, DAYS) / 1000;
    printf("a year of daily boards, by grade: %d %d %d %d %d; graded in %.1f ms, at most %.1f\n",
           days[1], days[2], days[3], days[4], days[5], middle, (double)grading[DAYS - 1] / 1000);
    for (int32_t grade = EASIEST_GRADE; grade <= HARDEST_GRADE; grade++) {
        bench_grade(grade);
    }
}

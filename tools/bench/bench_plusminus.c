/* Benchmarks of +-: the solver, dealing and hints, the grader's speed, and how often random play
 * clears a board of each grade. */
#include "bench.h"

#include "base/clock.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/grade.h"
#include "plusminus/solver/solver.h"

enum { SEEDS = 20 };

static void deal(PlusMinus *game, const char *options, int32_t seed) {
    char line[64];
    PlusSetup setup = plus_defaults;
    string_copy(line, sizeof line, options);
    options_parse_line(plusminus_type.options, &setup, line, NULL);
    setup.seed = seed;
    plus_deal(game, &setup);
}

void bench_plus(void) {
    static const char *const solved[] = {"-t8 -a -.", "-t10 -a -p -.", "-t17 -m49 -a -."};
    static const char *const others[] = {"-t17 -a --solvable", "-t64 -m998 -a --solvable",
                                         "-t8 -a -.",          "-t20 -r",
                                         "-t64 -o -r",         "-t7"};
    static PlusMinus game;
    for (size_t i = 0; i < COUNT_OF(solved); i++) {
        const int64_t started = clock_micros();
        double percent = 0;
        int32_t proven = 0;
        for (int32_t seed = 1; seed <= SEEDS; seed++) {
            Solution solution;
            deal(&game, solved[i], seed);
            plus_solve(&game, (SolveLimits){.time = 2000}, &solution);
            percent += 100.0 * solution.score / game.target / SEEDS;
            proven += solution.proven;
            text_free(&solution.keys);
        }
        printf("%-26s %.3f%%, %d of %d proven, %.2f s\n", solved[i], percent, proven, SEEDS,
               seconds_since(started) / SEEDS);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        int64_t dealing[SEEDS];
        int64_t hinting[SEEDS];
        for (int32_t seed = 0; seed < SEEDS; seed++) {
            const int64_t started = clock_micros();
            deal(&game, others[i], seed + 1);
            dealing[seed] = clock_micros() - started;
            plus_hint(&game);
            hinting[seed] = clock_micros() - started - dealing[seed];
        }
        printf("%-26s dealt in %.1f ms; slowest first hint %.0f ms\n", others[i],
               median(dealing, SEEDS) / 1000, maximum(hinting, SEEDS) / 1000);
    }
}

enum { FIRST_DAY = 20270101, DAYS = 365, DEALS = 100, SEED_SPACING = 1000, TRIES = 4000 };

/* How often random safe steps clear a board, in percent, over a set of boards. */
typedef struct {
    int32_t boards;
    double sum;
    double min;
    double max;
} ClearRates;

static void step_anywhere_safe(PlusMinus *game, Rng *rng) {
    Step step;
    do {
        step = (Step)rng_below(rng, STEP_COUNT);
    } while (!plus_is_safe(game, step));
    plus_step(game, step, NULL);
}

static void add_board(ClearRates *rates, const PlusSetup *setup) {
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
    if (rates->boards++ == 0 || percent < rates->min) {
        rates->min = percent;
    }
    if (percent > rates->max) {
        rates->max = percent;
    }
    rates->sum += percent;
}

static void print_rates(const char *name, const ClearRates *rates) {
    printf("  %3d %s: %.2f%% (%.2f to %.2f)", rates->boards, name, rates->sum / rates->boards,
           rates->min, rates->max);
}

static void bench_grade(int32_t grade) {
    ClearRates puzzles = {0};
    ClearRates dealt = {0};
    int64_t dealing[DEALS];
    for (int32_t number = 1; number <= PUZZLE_COUNT; number++) {
        const PlusSetup setup = puzzle_setup(journey_puzzle(number));
        if (journey_puzzle(number)->grade == grade) {
            add_board(&puzzles, &setup);
        }
    }
    for (int32_t i = 0; i < DEALS; i++) {
        const int64_t started = clock_micros();
        const PlusSetup setup = plus_deal_graded(grade, (int64_t)i * SEED_SPACING);
        dealing[i] = clock_micros() - started;
        add_board(&dealt, &setup);
    }
    printf("grade %d:", grade);
    print_rates("puzzles", &puzzles);
    print_rates("dealt", &dealt);
    printf("; slowest deal %.0f ms\n", maximum(dealing, DEALS) / 1000);
}

void bench_grades(void) {
    int32_t days[HARDEST_GRADE + 1] = {0};
    int64_t grading[DAYS];
    PlusSetup setup = plus_defaults;
    for (int32_t day = 0; day < DAYS; day++) {
        const int64_t started = clock_micros();
        setup.daily = date_add_days(FIRST_DAY, day);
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

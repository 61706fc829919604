/* The Bradley-Terry ratings of the levels, with errors from a bootstrap. */
#include "ratings.h"

#include <math.h>
#include <stdio.h>

enum { FIRST_RATING = 400, TENFOLD_ODDS = 400, FIT_ROUNDS = 5000, RESAMPLES = 200 };

void enter_result(Crosstable *table, int32_t level, int32_t rival, int32_t games, double points) {
    table->games[level][rival] = table->games[rival][level] = games;
    table->points[level][rival] = points;
    table->points[rival][level] = games - points;
}

/* Finds the most likely ratings under the Bradley-Terry model, by Zermelo's iteration. */
static void fit_ratings(const Crosstable *table, double ratings[LEVEL_MAX + 1]) {
    double strengths[LEVEL_MAX + 1];
    for (int32_t level = 1; level <= LEVEL_MAX; level++) {
        strengths[level] = 1;
    }
    for (int32_t round = 0; round < FIT_ROUNDS; round++) {
        for (int32_t level = 1; level <= LEVEL_MAX; level++) {
            double points = 0;
            double exposure = 0;
            for (int32_t rival = 1; rival <= LEVEL_MAX; rival++) {
                points += table->points[level][rival];
                exposure += table->games[level][rival] / (strengths[level] + strengths[rival]);
            }
            strengths[level] = points / exposure;
        }
    }
    for (int32_t level = 1; level <= LEVEL_MAX; level++) {
        ratings[level] = FIRST_RATING + TENFOLD_ODDS * log10(strengths[level] / strengths[1]);
    }
}

/* Draws each match's games again, by its share of the points, for a bootstrap. */
static Crosstable resample(const Crosstable *table, Rng *rng) {
    Crosstable sample = {0};
    for (int32_t level = 1; level <= LEVEL_MAX; level++) {
        for (int32_t rival = 1; rival < level; rival++) {
            const int32_t games = table->games[level][rival];
            int32_t wins = 0;
            for (int32_t game = 0; game < games; game++) {
                wins += rng_below(rng, 2 * games) < 2 * table->points[level][rival];
            }
            enter_result(&sample, level, rival, games, wins);
        }
    }
    return sample;
}

bool print_ratings(const Crosstable *table, Rng rng) {
    double ratings[LEVEL_MAX + 1];
    double variances[LEVEL_MAX + 1] = {0};
    fit_ratings(table, ratings);
    for (int32_t i = 0; i < RESAMPLES; i++) {
        const Crosstable sample = resample(table, &rng);
        double refitted[LEVEL_MAX + 1];
        fit_ratings(&sample, refitted);
        for (int32_t level = 1; level <= LEVEL_MAX; level++) {
            variances[level] += pow(refitted[level] - ratings[level], 2) / RESAMPLES;
        }
    }
    if (!isfinite(ratings[LEVEL_MAX] + variances[LEVEL_MAX])) {
        fputs("match: a level won or lost every game, so play more games\n", stderr);
        return false;
    }
    for (int32_t level = 1; level <= LEVEL_MAX; level++) {
        printf("level %d: %.0f, with a standard error of %.0f\n", level, ratings[level],
               sqrt(variances[level]));
    }
    return true;
}

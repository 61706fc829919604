/* Applies Bayes' rule to every possible rating after each game. Elo's own update moves by a fixed
 * step, and would take dozens of games to cross the gaps between the machine's levels. */
#include "logica/history/rating.h"

#include <stdlib.h>

/* Each point of rating multiplies the odds of winning by the 400th root of 10. */
static const double odds_per_point = 1.0057730630017383;

/* Before any game, each step of rating is this much less likely than the one below, which halves
 * the chance every 400 points. */
static const double initial_decay = 0.933;

/* Between two games, the player gets a step stronger or a step weaker with this chance each. So old
 * results count for less and less. */
static const double drift = 0.25;

/* This stands in for pow(), which would make the games load libm. */
static double odds_of_lead(int32_t lead) {
    double odds = 1;
    double factor = odds_per_point;
    for (int32_t rest = abs(lead); rest > 0; rest /= 2) {
        odds *= rest % 2 == 1 ? factor : 1;
        factor *= factor;
    }
    return lead >= 0 ? odds : 1 / odds;
}

static void normalise(RatingEstimate *estimate) {
    double sum = 0;
    for (int32_t i = 0; i < RATING_STEPS; i++) {
        sum += estimate->chances[i];
    }
    for (int32_t i = 0; i < RATING_STEPS; i++) {
        estimate->chances[i] /= sum;
    }
}

RatingEstimate rating_initial(void) {
    RatingEstimate estimate = {{1}};
    for (int32_t i = 1; i < RATING_STEPS; i++) {
        estimate.chances[i] = estimate.chances[i - 1] * initial_decay;
    }
    normalise(&estimate);
    return estimate;
}

static void add_drift(RatingEstimate *estimate) {
    const RatingEstimate before = *estimate;
    for (int32_t i = 0; i < RATING_STEPS; i++) {
        const double neighbours =
            before.chances[max32(i - 1, 0)] + before.chances[min32(i + 1, RATING_STEPS - 1)];
        estimate->chances[i] = (1 - 2 * drift) * before.chances[i] + drift * neighbours;
    }
}

/* A draw counts as half a win and half a loss, whose likelihood is the root of their product. */
static double likelihood(int32_t lead, Outcome outcome) {
    const double odds = odds_of_lead(lead);
    const double loss = 1 / (1 + odds);
    if (outcome == OUTCOME_DRAW) {
        return loss * odds_of_lead(lead / 2);
    }
    return outcome == OUTCOME_WIN ? loss * odds : loss;
}

void rating_add_result(RatingEstimate *estimate, int32_t opponent, Outcome outcome) {
    add_drift(estimate);
    for (int32_t i = 0; i < RATING_STEPS; i++) {
        estimate->chances[i] *= likelihood(i * RATING_STEP - opponent, outcome);
    }
    normalise(estimate);
}

int32_t rating_value(const RatingEstimate *estimate) {
    double mean = 0;
    for (int32_t i = 0; i < RATING_STEPS; i++) {
        mean += estimate->chances[i] * i * RATING_STEP;
    }
    return (int32_t)round_float((float)mean);
}

static double chance_within(const RatingEstimate *estimate, int32_t value, int32_t margin) {
    double chance = 0;
    for (int32_t i = 0; i < RATING_STEPS; i++) {
        chance += abs(i * RATING_STEP - value) <= margin ? estimate->chances[i] : 0;
    }
    return chance;
}

int32_t rating_margin(const RatingEstimate *estimate) {
    enum { MARGIN_STEP = 10 };
    const int32_t value = rating_value(estimate);
    int32_t margin = MARGIN_STEP;
    while (3 * chance_within(estimate, value, margin) < 2) {
        margin += MARGIN_STEP;
    }
    return margin;
}

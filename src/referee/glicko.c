/* The names in comments are those of the paper. */
#include "glicko.h"

#include <assert.h>
#include <math.h>

enum { MOST_STEPS = 100 };

static const double points_a_unit = 173.7178;
static const double units_a_point = 1 / 173.7178; /* to multiply by, which is quicker */
static const double volatility_change = 0.5;      /* tau */
static const double tolerance = 0.000001;         /* epsilon */

static double square(double value) {
    return value * value;
}

/* g: how much a game tells, against one whose own rating is that unsure. */
static double weight_of(Glicko opponent) {
    return 1 / sqrt(1 + 3 / square(M_PI) * square(opponent.deviation * units_a_point));
}

/* What step 5 solves for x, the logarithm of the new volatility's square. */
typedef struct {
    double start;    /* a */
    double spread;   /* phi squared, plus v */
    double surprise; /* delta squared */
} Equation;

/* f */
static double imbalance(const Equation *equation, double x) {
    const double growth = exp(x);
    const double spread = equation->spread + growth;
    return growth * (equation->surprise - spread) / (2 * square(spread)) -
           (x - equation->start) / square(volatility_change);
}

/* B, and f of it. */
static double other_bound(const Equation *equation, double *at_bound) {
    const bool is_surprising = equation->surprise > equation->spread;
    double bound = is_surprising ? log(equation->surprise - equation->spread)
                                 : equation->start - volatility_change;
    *at_bound = imbalance(equation, bound);
    for (int32_t step = 0; !is_surprising && step < MOST_STEPS && *at_bound < 0; step++) {
        bound -= volatility_change;
        *at_bound = imbalance(equation, bound);
    }
    return bound;
}

/* By the Illinois method. */
static double new_volatility(const Equation *equation) {
    double a = equation->start;
    double at_a = imbalance(equation, a);
    double at_b;
    double b = other_bound(equation, &at_b);
    for (int32_t step = 0; step < MOST_STEPS && fabs(b - a) > tolerance; step++) {
        const double c = a + (a - b) * at_a / (at_b - at_a);
        const double at_c = imbalance(equation, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

Glicko glicko_after_games(Glicko player, const GlickoGame *games, size_t count) {
    double information = 0; /* 1 / v */
    double excess = 0;      /* of the score over what was expected */
    assert(count > 0);
    for (size_t i = 0; i < count; i++) {
        const double weight = weight_of(games[i].opponent);
        const double lead = (player.rating - games[i].opponent.rating) * units_a_point;
        const double expected = 1 / (1 + exp(-weight * lead));
        information += square(weight) * expected * (1 - expected);
        excess += weight * (games[i].score - expected);
    }
    const double variance = square(player.deviation * units_a_point);
    const double volatility = new_volatility(&(Equation){.start = log(square(player.volatility)),
                                                         .spread = variance + 1 / information,
                                                         .surprise = square(excess / information)});
    const double new_variance = 1 / (1 / (variance + square(volatility)) + information);
    return (Glicko){.rating = player.rating + points_a_unit * new_variance * excess,
                    .deviation = points_a_unit * sqrt(new_variance),
                    .volatility = volatility};
}

Glicko glicko_after_rest(Glicko player, int32_t periods) {
    const double growth = periods * square(points_a_unit * player.volatility);
    player.deviation = fmin(sqrt(square(player.deviation) + growth), GLICKO_UNRATED.deviation);
    return player;
}

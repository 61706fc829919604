/* The Glicko-2 formulas. Comments give each quantity's name in Glickman's paper. */
#include "glicko.h"

#include <assert.h>
#include <math.h>

enum { MAX_STEPS = 100 };

static const double points_per_unit = 173.7178;
static const double units_per_point = 1 / 173.7178; /* multiplying is faster than dividing */
static const double volatility_change = 0.5;        /* tau */
static const double tolerance = 0.000001;           /* epsilon */

static double square(double value) {
    return value * value;
}

/* g(phi): a game counts for less the more uncertain the opponent's rating is. */
static double weight_of(Glicko opponent) {
    return 1 / sqrt(1 + 3 / square(M_PI) * square(opponent.deviation * units_per_point));
}

/* The equation that step 5 solves for x, the logarithm of the new volatility squared. */
typedef struct {
    double start;    /* a */
    double spread;   /* phi squared, plus v */
    double surprise; /* delta squared */
} Equation;

/* f(x), whose root is wanted. */
static double imbalance(const Equation *equation, double x) {
    const double growth = exp(x);
    const double spread = equation->spread + growth;
    return growth * (equation->surprise - spread) / (2 * square(spread)) -
           (x - equation->start) / square(volatility_change);
}

/* Returns B, the second end of the interval that holds the root, and sets `*at_bound` to f(B). */
static double other_bound(const Equation *equation, double *at_bound) {
    const bool is_surprising = equation->surprise > equation->spread;
    double bound = is_surprising ? log(equation->surprise - equation->spread)
                                 : equation->start - volatility_change;
    *at_bound = imbalance(equation, bound);
    for (int32_t step = 0; !is_surprising && step < MAX_STEPS && *at_bound < 0; step++) {
        bound -= volatility_change;
        *at_bound = imbalance(equation, bound);
    }
    return bound;
}

/* Finds the root by the Illinois method, and returns sigma'. */
static double new_volatility(const Equation *equation) {
    double a = equation->start;
    double at_a = imbalance(equation, a);
    double at_b;
    double b = other_bound(equation, &at_b);
    for (int32_t step = 0; step < MAX_STEPS && fabs(b - a) > tolerance; step++) {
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
    double excess = 0;      /* the weighted sum of actual minus expected scores */
    assert(count > 0);
    for (size_t i = 0; i < count; i++) {
        const double weight = weight_of(games[i].opponent);
        const double lead = (player.rating - games[i].opponent.rating) * units_per_point;
        const double expected = 1 / (1 + exp(-weight * lead));
        information += square(weight) * expected * (1 - expected);
        excess += weight * (games[i].score - expected);
    }
    const double variance = square(player.deviation * units_per_point);
    const double volatility = new_volatility(&(Equation){.start = log(square(player.volatility)),
                                                         .spread = variance + 1 / information,
                                                         .surprise = square(excess / information)});
    const double new_variance = 1 / (1 / (variance + square(volatility)) + information);
    return (Glicko){.rating = player.rating + points_per_unit * new_variance * excess,
                    .deviation = points_per_unit * sqrt(new_variance),
                    .volatility = volatility};
}

Glicko glicko_after_inactivity(Glicko player, int32_t periods) {
    const double growth = periods * square(points_per_unit * player.volatility);
    player.deviation = fmin(sqrt(square(player.deviation) + growth), GLICKO_UNRATED.deviation);
    return player;
}

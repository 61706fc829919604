/* The networks and the fitted constants that are built into the program. */
#include "embed.h"
#include "logica/engine/tuning.h"

EMBED(Weights, weights_standard, "weights/standard.net");
EMBED(Weights, weights_directional, "weights/directional.net");

static const Tuning tuning_standard = {
#include "weights/standard.def"
};

static const Tuning tuning_directional = {
#include "weights/directional.def"
};

const Weights *weights_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &weights_standard : &weights_directional;
}

const Tuning *tuning_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &tuning_standard : &tuning_directional;
}

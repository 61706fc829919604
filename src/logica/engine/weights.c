#include "logica/engine/weights.h"

#include "embed.h"

EMBED(Weights, weights_standard, "weights/standard.bin");
EMBED(Weights, weights_directional, "weights/directional.bin");
EMBED(Network, network_standard, "weights/standard.net");
EMBED(Network, network_directional, "weights/directional.net");

const Weights *weights_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &weights_standard : &weights_directional;
}

const Network *network_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &network_standard : &network_directional;
}

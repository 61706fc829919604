/* The network: each view of the board has a few neurons, which add up the inputs that they see. */
#ifndef LOGICA_ENGINE_KERNEL_NETWORK_H
#define LOGICA_ENGINE_KERNEL_NETWORK_H

#include "moves.h"

/* What to add to the plain score, but for the bias. */
static int32_t network_run(const Network *network, const Features *features, Board board,
                           int32_t empties) {
#pragma GCC unroll 38
    for (int32_t i = 0; i < INPUT_COUNT; i++) {
        __builtin_prefetch(network->inputs[feature_slot(features, FIRST_INPUT + i)]);
    }
    const int32_t own = mobility_index(legal_squares(board));
    const int32_t other = mobility_index(legal_squares(board_pass(board)));
    const int8_t *by_mobility = network->by_mobility[own][other];
    const int32_t sum = neurons_weigh(network, features, by_mobility, network->by_empties[empties],
                                      network->outputs[pattern_tables.phase[empties]]);
    return sum / OUTPUT_DIVISOR;
}

#endif

/* Walks through the network's inputs, for each kernel's network_output(). The kernel first defines
 * how to add them up: the types Group and Sums, group_add() and group_finish(). */
#ifndef LOGICA_ENGINE_KERNEL_NETWORK_INPUTS_H
#define LOGICA_ENGINE_KERNEL_NETWORK_INPUTS_H

/* The weights of this many inputs add up to no more than a byte. */
enum { INPUTS_PER_GROUP = UINT8_MAX / (WEIGHT_OFFSET + MAX_WEIGHT) };

_Static_assert(PATTERN_INPUTS % INPUTS_PER_GROUP == 0, "the patterns make whole groups");

ALWAYS_INLINE void sum_inputs(const Network *network, const Features *features, Squares empty,
                              Mobility legal, Sums sums) {
    for (int32_t first = 0; first < PATTERN_INPUTS; first += INPUTS_PER_GROUP) {
        Group group = {0};
#pragma GCC unroll 17
        for (int32_t i = first; i < first + INPUTS_PER_GROUP; i++) {
            group_add(&group, network, features->slots[i], pattern_tables.placement[i]);
        }
        group_finish(&group, sums);
    }
    for (Squares left = legal.own | legal.other; left != 0;) {
        Group group = {0};
        for (int32_t i = 0; i < INPUTS_PER_GROUP && left != 0; i++, left &= left - 1) {
            const int32_t square = squares_first(left);
            group_add(&group, network, move_slot(square, empty, legal), geometry.placement[square]);
        }
        group_finish(&group, sums);
    }
}

/* Returns by how much each sum is too high, since the weights are stored with an offset. */
ALWAYS_INLINE int32_t offsets_added(Mobility legal) {
    return (PATTERN_INPUTS + squares_count(legal.own | legal.other)) * WEIGHT_OFFSET;
}

ALWAYS_INLINE const int8_t *mobility_weights(const Network *network, Mobility legal) {
    return network->by_mobility[mobility_index(legal.own)][mobility_index(legal.other)];
}

#endif

/* network_output() for every kernel. The kernel first defines how to add the inputs up, with the
 * types Group and Sums, group_add() and group_finish(), and then output_of_sums(). */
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

ALWAYS_INLINE int32_t network_output(const Network *network, const Features *features,
                                     Squares empty, Mobility legal) {
    Sums sums = {0};
    sum_inputs(network, features, empty, legal, sums);
    const int32_t empties = squares_count(empty);
    const int8_t *by_mobility =
        network->by_mobility[mobility_index(legal.own)][mobility_index(legal.other)];
    /* Each sum is too high by this, since the weights are stored with an offset. */
    const int32_t excess =
        (PATTERN_INPUTS + squares_count(legal.own | legal.other)) * WEIGHT_OFFSET;
    return output_of_sums(sums, excess, by_mobility, network->by_empties[empties],
                          network->outputs[empties]);
}

#endif

/* The order in which the solver tries moves: the cheapest first, by the costs of move_cost.h. */
#ifndef LOGICA_ENGINE_KERNEL_ORDERING_H
#define LOGICA_ENGINE_KERNEL_ORDERING_H

#include "moves.h"

ALWAYS_INLINE int32_t listed_square(SquareList list, int32_t index) {
    return (uint8_t)(list >> 8 * index);
}

/* Sorts the empty squares by cost. Counting the cheaper squares to find each one's place needs no
 * branches. */
NEVER_INLINE SquareList sort_squares(const uint8_t *costs, Squares empty) {
    const Squares odd = odd_quadrants(empty);
    int32_t keys[sizeof(SquareList)];
    int32_t count = 0;
    for (Squares left = empty; left != 0; left &= left - 1) {
        const int32_t square = squares_first(left);
        keys[count++] = costs[square_cost_index(square, empty, odd)] << 8 | square;
    }
    SquareList order = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t place = 0;
        for (int32_t other = 0; other < count; other++) {
            place += keys[other] < keys[i];
        }
        order |= (SquareList)(keys[i] & 0xff) << 8 * place;
    }
    return order;
}

/* Orders the last few squares by their own costs. A search meets the same ones again and again, so
 * the order is cached. */
ALWAYS_INLINE SquareList order_squares(Searcher *searcher, Squares empty, int32_t empties) {
    CachedOrder *cached =
        &searcher->tables.orders[empty * RNG_INCREMENT >> (64 - ORDER_CACHE_BITS)];
    if (__builtin_expect(cached->empty != empty, false)) {
        const uint8_t *costs = searcher->tuning->move_costs[cost_table(empties)];
        *cached = (CachedOrder){empty, sort_squares(costs, empty)};
    }
    return cached->order;
}

enum {
    MAX_SOLVER_MOVES = STANDARD_RULE ? 2 * COST_BATCH : MAX_MOVES, /* in whole batches */
    COST_WHEN_TRIED = UINT16_MAX
};

_Static_assert(MAX_SOLVER_EMPTIES <= 2 * COST_BATCH, "the standard moves fit in two batches");

typedef struct {
    Squares flips[MAX_SOLVER_MOVES];
    Squares replies[MAX_SOLVER_MOVES]; /* the opponent's legal squares after each move */
    _Alignas(16) uint16_t costs[MAX_SOLVER_MOVES];
    uint8_t squares[MAX_SOLVER_MOVES];
    int32_t count;
} MoveOrder;

/* Lists the moves on `legal` with their costs, and returns the index of the cheapest. `odd` is
 * odd_quadrants(empty). */
ALWAYS_INLINE int32_t order_moves(MoveOrder *order, const uint8_t *costs, Discs own, Discs other,
                                  Squares empty, Squares legal, Squares odd) {
    int32_t cheapest = INT32_MAX;
    int32_t count = 0;
    memset(order->costs, 0xff, sizeof order->costs); /* pads them with COST_WHEN_TRIED */
    do {
        const int32_t square = squares_first(legal);
        Captures captures;
        captures_find(own, other, square, &captures);
        do {
            const Discs flips = captures_take(&captures);
            const Squares replies =
                enclosing_squares(other ^ flips, discs_after(own, square, flips)) &
                (empty ^ geometry.bit[square]);
            const CostTerms terms = cost_terms(square, discs_squares(flips), replies, empty, odd);
            int32_t cost = 0;
#pragma GCC unroll 4
            for (int32_t i = 0; i < COST_TERMS; i++) {
                cost += costs[terms.index[i]];
            }
            order->flips[count] = discs_squares(flips);
            order->replies[count] = replies;
            order->costs[count] = (uint16_t)cost;
            order->squares[count] = (uint8_t)square;
            cheapest = min32(cheapest, cost << 8 | count);
            count++;
        } while (captures.lines != 0);
        legal &= legal - 1;
    } while (legal != 0);
    order->count = count;
    return cheapest & 0xff;
}

#endif

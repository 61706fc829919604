/* The transposition table, shared by all threads without locks: a slot stores its key xor its
 * data, so a torn write reads as a miss. */
#ifndef LOGICA_ENGINE_TRANSPOSITION_H
#define LOGICA_ENGINE_TRANSPOSITION_H

#include "base/rng.h"
#include "logica/rules/board.h"

#include <stdatomic.h>
#include <string.h>

enum { BUCKET_SLOTS = 4, BUSY_SLOTS = 4096, CERTAINTY_LEVELS = 4 };

typedef struct {
    int16_t lower;
    int16_t upper;
    Move move;
    uint8_t effort; /* depth * CERTAINTY_LEVELS + certainty */
    uint8_t age;
} Entry;

_Static_assert(sizeof(Entry) == sizeof(uint64_t), "an entry is one atomic word");

typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} Slot;

typedef struct {
    Slot *slots;
    size_t count; /* a power of two */
    uint8_t age;
    _Atomic uint64_t busy[BUSY_SLOTS]; /* positions that some thread is searching now */
} Transpositions;

/* The books are keyed by it too, so they must be made again if it changes. */
static inline uint64_t board_key(Board board) {
    return rng_mix(rng_mix(board.own + RNG_INCREMENT) ^ board.other);
}

static inline Slot *bucket_of(const Transpositions *table, uint64_t key) {
    return table->slots + (key & (table->count - BUCKET_SLOTS));
}

/* Returns the key that the slot holds. */
static inline uint64_t slot_read(const Slot *slot, Entry *entry) {
    const uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return atomic_load_explicit(&slot->check, memory_order_relaxed) ^ data;
}

static inline bool transposition_find(const Transpositions *table, uint64_t key, Entry *entry) {
    const Slot *bucket = bucket_of(table, key);
    for (int32_t i = 0; i < BUCKET_SLOTS; i++) {
        if (slot_read(&bucket[i], entry) == key) {
            return true;
        }
    }
    return false;
}

/* Merges what is known of one position into `entry`. False when the old entry is better. */
static inline bool entry_merge(Entry *entry, Entry old) {
    if (entry->move.square == SQUARE_PASS) {
        entry->move = old.move;
    }
    if (old.effort == entry->effort && old.lower <= entry->upper && old.upper >= entry->lower) {
        entry->lower = (int16_t)max32(entry->lower, old.lower);
        entry->upper = (int16_t)min32(entry->upper, old.upper);
    }
    return old.effort <= entry->effort;
}

/* Takes the position's own slot, or else the least searched, those of earlier searches first. */
static inline void transposition_store(Transpositions *table, uint64_t key, Entry entry) {
    Slot *bucket = bucket_of(table, key);
    Slot *victim = bucket;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < BUCKET_SLOTS; i++) {
        Entry old;
        if (slot_read(&bucket[i], &old) == key) {
            if (!entry_merge(&entry, old)) {
                return;
            }
            victim = &bucket[i];
            break;
        }
        const int32_t worth = old.effort + (old.age == table->age ? UINT8_MAX : 0);
        if (worth < least) {
            least = worth;
            victim = &bucket[i];
        }
    }
    uint64_t data;
    entry.age = table->age;
    memcpy(&data, &entry, sizeof data);
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->check, key ^ data, memory_order_relaxed);
}

static inline bool busy_test(const Transpositions *table, uint64_t key) {
    return atomic_load_explicit(&table->busy[key % BUSY_SLOTS], memory_order_relaxed) == key;
}

static inline void busy_mark(Transpositions *table, uint64_t key, bool busy) {
    atomic_store_explicit(&table->busy[key % BUSY_SLOTS], busy ? key : 0, memory_order_relaxed);
}

#endif

/* The transposition table. All threads share it without locks: a slot stores its key xor its data,
 * so a torn write reads as a miss. */
#ifndef LOGICA_ENGINE_HASH_H
#define LOGICA_ENGINE_HASH_H

#include "base/rng.h"
#include "logica/rules/board.h"

#include <stdatomic.h>
#include <string.h>

enum {
    BUCKET_SLOTS = 4,
    BUSY_SLOTS = 4096,
    CERTAINTY_LEVELS = 4 /* of ProbCut's selectivity: the higher the level, the less is pruned */
};

/* The bounds that a search found for a position's score, and its best move. */
typedef struct {
    int16_t lower;
    int16_t upper;
    Move move;
    uint8_t draft; /* depth * CERTAINTY_LEVELS + certainty */
    uint8_t age;
} HashEntry;

_Static_assert(sizeof(HashEntry) == sizeof(uint64_t), "an entry is one atomic word");

typedef struct {
    _Atomic uint64_t check; /* the key xor the data */
    _Atomic uint64_t data;
} HashSlot;

typedef struct {
    HashSlot *slots;
    size_t count;                      /* a power of two */
    uint8_t age;                       /* counts searches */
    _Atomic uint64_t busy[BUSY_SLOTS]; /* the keys of positions that a thread is searching */
} HashTable;

/* The opening books are keyed by this hash too, so they must be rebuilt if it changes. */
static inline uint64_t board_hash(Board board) {
    return rng_mix(rng_mix(board.own + RNG_INCREMENT) ^ board.other);
}

static inline HashSlot *hash_bucket(const HashTable *table, uint64_t key) {
    return table->slots + (key & (table->count - BUCKET_SLOTS));
}

/* Returns the key that the slot holds. */
static inline uint64_t slot_read(const HashSlot *slot, HashEntry *entry) {
    const uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return atomic_load_explicit(&slot->check, memory_order_relaxed) ^ data;
}

static inline bool hash_probe(const HashTable *table, uint64_t key, HashEntry *entry) {
    const HashSlot *bucket = hash_bucket(table, key);
    for (int32_t i = 0; i < BUCKET_SLOTS; i++) {
        if (slot_read(&bucket[i], entry) == key) {
            return true;
        }
    }
    return false;
}

/* Merges an older entry for the same position into `entry`. Returns false if the older one is
 * deeper, and should stay. */
static inline bool entry_merge(HashEntry *entry, HashEntry old) {
    if (entry->move.square == SQUARE_PASS) {
        entry->move = old.move;
    }
    if (old.draft == entry->draft && old.lower <= entry->upper && old.upper >= entry->lower) {
        entry->lower = (int16_t)max32(entry->lower, old.lower);
        entry->upper = (int16_t)min32(entry->upper, old.upper);
    }
    return old.draft <= entry->draft;
}

/* Stores in the position's own slot if it has one. Otherwise it replaces the shallowest entry of
 * the bucket, preferring those of earlier searches. */
static inline void hash_store(HashTable *table, uint64_t key, HashEntry entry) {
    HashSlot *bucket = hash_bucket(table, key);
    HashSlot *victim = bucket;
    int32_t lowest_priority = INT32_MAX;
    for (int32_t i = 0; i < BUCKET_SLOTS; i++) {
        HashEntry old;
        if (slot_read(&bucket[i], &old) == key) {
            if (!entry_merge(&entry, old)) {
                return;
            }
            victim = &bucket[i];
            break;
        }
        const int32_t priority = old.draft + (old.age == table->age ? UINT8_MAX : 0);
        if (priority < lowest_priority) {
            lowest_priority = priority;
            victim = &bucket[i];
        }
    }
    uint64_t data;
    entry.age = table->age;
    memcpy(&data, &entry, sizeof data);
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->check, key ^ data, memory_order_relaxed);
}

static inline bool hash_is_busy(const HashTable *table, uint64_t key) {
    return atomic_load_explicit(&table->busy[key % BUSY_SLOTS], memory_order_relaxed) == key;
}

static inline void hash_set_busy(HashTable *table, uint64_t key, bool busy) {
    atomic_store_explicit(&table->busy[key % BUSY_SLOTS], busy ? key : 0, memory_order_relaxed);
}

#endif

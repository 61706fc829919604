/* The interface between engine.c and the search kernels. kernel/kernel.c is compiled once for each
 * rule set and instruction set, so that the search never has to test for either. */
#ifndef LOGICA_ENGINE_SEARCH_H
#define LOGICA_ENGINE_SEARCH_H

#include "hash.h"
#include "logica/engine/engine.h"

/* An entry of the solver's hash tables. The board's hash is one-to-one once `own` is known, and its
 * top byte is implied by the entry's place, so no two boards are ever confused. A cleared entry
 * says that a side with no discs scores at most -64, which is true. */
typedef struct {
    Squares own;
    uint64_t hash_and_bound; /* the rest of the hash, and below it a byte for the bound */
} SolverEntry;

/* Empty squares, one in each byte, in the order to try them. */
typedef uint64_t SquareList;

typedef struct {
    Squares empty;
    SquareList order;
} CachedOrder;

/* A position's static score. A wrong match is rare, and only makes one estimate wrong. */
typedef struct {
    uint16_t check; /* from the board's hash, and never 0 */
    int16_t score;
} CachedScore;

enum {
    SHALLOW_TABLE_BITS = 11,
    DEEP_TABLE_BITS = 15,
    ORDER_CACHE_BITS = 11,
    SCORE_CACHE_BITS = 17
};

/* The positions nearest to the end are so many that they would push the others out of one table. */
enum { MAX_SHALLOW_TABLE_EMPTIES = 6 };

/* Each thread has its own tables, small enough to stay in the processor's cache. */
typedef struct {
    _Alignas(64) SolverEntry shallow[1 << SHALLOW_TABLE_BITS];
    SolverEntry deep[1 << DEEP_TABLE_BITS];
    CachedOrder orders[1 << ORDER_CACHE_BITS];
    CachedScore scores[1 << SCORE_CACHE_BITS];
} ThreadTables;

/* The part of a whole solve that the current branch of the tree stands for, from 0 to 1. */
typedef struct {
    float start;
    float size;
} Span;

typedef struct Kernel Kernel;

/* The state of one search thread. */
typedef struct {
    const Kernel *kernel;
    const SearchQuery *query;
    Board board;       /* the query's board, after any forced pass, and perhaps mirrored */
    Board extra_board; /* the canonical position after the query's `extra_move` */
    const Tuning *tuning;
    const Weights *weights;
    HashTable *hash;
    atomic_bool *finished; /* set by the first thread to finish, to stop the others */
    bool is_main;          /* the main thread reports progress */
    bool is_parallel;      /* other threads are searching too */
    bool stopped;
    bool is_extracting_pv; /* while this is set, only the query's `stop` can interrupt */
    int32_t certainty;     /* below CERTAINTY_LEVELS */
    Millis started;
    Millis next_report;
    uint64_t nodes;
    uint64_t next_poll;
    Span span;
    double progress;     /* as last reported */
    SearchResult result; /* for `board`, without the mirror images of moves */
    /* A new search does not clear the fields from here on. */
    Variation lines[MAX_MOVES];
    ThreadTables tables;
} Searcher;

struct Kernel {
    const char *instruction_set;
    /* Fills searcher->result and searcher->lines. */
    void (*search)(Searcher *searcher);
    /* Returns a bound on the final lead in discs: a lower one if it is above `alpha`. */
    int32_t (*solve)(Searcher *searcher, Board board, int32_t alpha);
    uint64_t (*perft)(Board board, int32_t plies);
};

extern const Kernel kernel_standard_portable;
extern const Kernel kernel_directional_portable;
extern const Kernel kernel_standard_avx2;
extern const Kernel kernel_directional_avx2;
extern const Kernel kernel_standard_avx512;
extern const Kernel kernel_directional_avx512;

static inline int32_t query_multi_pv(const SearchQuery *query) {
    return max32(query->multi_pv, 1);
}

/* Converts the result so far to the query's orientation, and fills the query's lines. */
void searcher_result(const Searcher *searcher, SearchResult *result);

/* Sets `stopped` if a limit has been reached, and reports progress. */
void searcher_poll(Searcher *searcher);

#endif

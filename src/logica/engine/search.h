/* The interface between engine.c and the search kernels. kernel/kernel.c is compiled once for each
 * rule set and instruction set, so that the search never has to test for either. */
#ifndef LOGICA_ENGINE_SEARCH_H
#define LOGICA_ENGINE_SEARCH_H

#include "hash.h"
#include "logica/engine/engine.h"

/* Lookup tables about the lines of the board. */
typedef struct {
    _Alignas(32) Squares rays[SQUARE_COUNT][LINE_COUNT];
    Squares diagonals[SQUARE_COUNT][2];
    Squares neighbours[SQUARE_COUNT];
    Squares quadrant_squares[16];   /* the squares of each set of quadrants */
    uint8_t quadrant[SQUARE_COUNT]; /* the bit of each square's quadrant */
    /* The discs flipped in a full line, by the place played and the mover's discs in it. */
    uint8_t last_flips[RULE_COUNT][8][256];
} Geometry;

/* Filled before any kernel runs. */
extern Geometry geometry;

enum { ENDGAME_HASH_BITS = 13 };

/* An entry of a thread's own hash table for the endgame, which is small enough to stay in the
 * processor's cache. */
typedef struct {
    Board board;
    int8_t lower;
    int8_t upper;
    Move move;
} EndgameEntry;

/* The depths at which to prune, which depend on how good the evaluation is. */
typedef struct {
    int32_t max_static_cut_depth;
    int32_t min_probcut_depth;
    int32_t ordering_offset; /* moves are ordered by a search of (depth - this) / 3 plies */
} Pruning;

typedef struct Kernel Kernel;

/* The state of one search thread. */
typedef struct {
    const Kernel *kernel;
    const SearchQuery *query;
    Board board;       /* the query's board, after any forced pass, and perhaps mirrored */
    Board extra_board; /* the canonical position after the query's `extra_move` */
    const Weights *weights;
    const Network *network;     /* NULL to evaluate by the weights alone */
    int16_t bias[SQUARE_COUNT]; /* of the weights plus the network, by empty squares */
    Pruning pruning;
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
    double progress;     /* of this iteration, from 0 to 1 */
    int32_t last_score;  /* of the last whole iteration, before odd_even_shift() */
    SearchResult result; /* for `board`, without the mirror images of moves */
    /* The fields from here on are kept between searches. */
    Variation lines[MAX_MOVES];
    EndgameEntry endgame_hash[1 << ENDGAME_HASH_BITS];
} Searcher;

struct Kernel {
    const char *instruction_set;
    /* Fills searcher->result and searcher->lines. */
    void (*search)(Searcher *searcher);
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

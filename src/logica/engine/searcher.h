/* What the engine and its kernels share. kernel/kernel.c is compiled once for each rule set and
 * instruction set, so that neither is tested inside the search. */
#ifndef LOGICA_ENGINE_SEARCHER_H
#define LOGICA_ENGINE_SEARCHER_H

#include "logica/engine/engine.h"
#include "transposition.h"

enum { NEAR_END_BITS = 13 };

/* A thread's own small table for the last moves, which stays in the processor's cache. */
typedef struct {
    Board board;
    int8_t lower;
    int8_t upper;
    Move move;
} NearEndEntry;

/* Depths, which suit the evaluation in use. */
typedef struct {
    int32_t static_cut_to;
    int32_t probcut_from;
    int32_t lookahead_after; /* a search to order moves grows by a ply for every three past this */
} Pruning;

typedef struct Kernel Kernel;

/* One thread's state. */
typedef struct {
    const Kernel *kernel;
    const Query *query;
    Board board; /* the query's as it is searched: after any pass, and perhaps mirrored */
    Board also;  /* where the query's `also` leads, in canonical form */
    const Weights *weights;
    const Network *network;     /* NULL for a plain search */
    int16_t bias[SQUARE_COUNT]; /* of both together, by the number of empty squares */
    Pruning pruning;
    Transpositions *table;
    atomic_bool *finished; /* set by the first thread to end, for the others */
    bool leader;           /* the thread that reports */
    bool shared;           /* other threads are at work */
    bool stopped;
    bool tracing; /* an exact line is being followed, which only the caller may cut short */
    int32_t certainty;
    Millis started;
    Millis next_report;
    uint64_t nodes;
    uint64_t next_poll;
    double done;
    int32_t last_score; /* of the best move in the last whole pass, before any steadying */
    Answer answer;      /* for `board`, with only one of any moves that mirror each other */
    /* The rest is not cleared between searches. */
    Variation lines[MAX_MOVES];
    NearEndEntry near_end[1 << NEAR_END_BITS];
} Searcher;

struct Kernel {
    const char *instruction_set;
    /* Fills searcher->answer and its lines. */
    void (*search)(Searcher *searcher);
    uint64_t (*perft)(Board board, int32_t plies);
};

extern const Kernel kernel_standard_portable;
extern const Kernel kernel_directional_portable;
extern const Kernel kernel_standard_avx2;
extern const Kernel kernel_directional_avx2;
extern const Kernel kernel_standard_avx512;
extern const Kernel kernel_directional_avx512;

static inline int32_t query_best(const Query *query) {
    return max32(query->best, 1);
}

/* Gives what has been found so far in the query's own terms, and fills the query's lines. */
void searcher_answer(const Searcher *searcher, Answer *answer);

/* Checks the limits, setting `stopped`, and reports progress. */
void searcher_poll(Searcher *searcher);

#endif

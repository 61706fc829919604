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

typedef struct Kernel Kernel;

/* One thread's state. */
typedef struct {
    const Kernel *kernel;
    const Query *query;
    const Weights *weights;
    Transpositions *table;
    atomic_bool *finished; /* set by the first thread to end, for the others */
    bool leader;           /* the thread that reports */
    bool shared;           /* other threads are at work */
    bool stopped;
    int32_t certainty;
    Millis started;
    uint64_t nodes;
    uint64_t next_poll;
    double done;
    Answer answer;
    NearEndEntry near_end[1 << NEAR_END_BITS];
} Searcher;

struct Kernel {
    /* Fills searcher->answer for a board that has a legal move. */
    void (*search)(Searcher *searcher, Board board);
    uint64_t (*perft)(Board board, int32_t plies);
};

extern const Kernel kernel_standard_portable;
extern const Kernel kernel_directional_portable;
extern const Kernel kernel_standard_avx2;
extern const Kernel kernel_directional_avx2;

/* Checks the limits, setting `stopped`, and reports progress. */
void searcher_poll(Searcher *searcher);

#endif

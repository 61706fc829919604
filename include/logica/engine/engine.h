/* The full-strength search. An Engine answers one query at a time, on the caller's thread. */
#ifndef LOGICA_ENGINE_ENGINE_H
#define LOGICA_ENGINE_ENGINE_H

#include "base/clock.h"
#include "logica/engine/patterns.h"

#include <stdatomic.h>

enum {
    ENGINE_MAX_THREADS = 64,
    /* Sizes of the transposition table, in MiB. */
    ENGINE_MEMORY_SMALL = 1,
    ENGINE_MEMORY_PLAY = 16,
    ENGINE_MEMORY_SOLVE = 128
};

typedef struct {
    Move move;
    int32_t score; /* the mover's final lead, in SCORE_UNITs */
} ScoredMove;

typedef struct {
    ScoredMove moves[MAX_MOVES]; /* the best first; other scores hold only where asked for */
    int32_t count;               /* 0 when the side to move must pass, or the game is over */
    int32_t score;
    int32_t depth;
    bool exact;
    uint64_t nodes;
} Answer;

/* A limit of zero is no limit. One ply is always searched, so there is always an answer. */
typedef struct {
    Board board;
    Rule rule;
    int32_t depth;  /* plies to look ahead */
    int32_t solve;  /* with `depth`: play to the end anyway from this many empty squares */
    uint64_t nodes; /* a limit that repeats exactly, on one thread */
    Millis time;
    bool every_move;  /* score them all */
    const Move *also; /* score this one too */
    const atomic_bool *stop;
    /* Called now and then with the answer so far, and the share of the present pass done. */
    void (*report)(const Answer *answer, double done, void *context);
    void *context;
} Query;

typedef struct Engine Engine;

/* `memory` is in MiB, and a power of two. */
Engine *engine_create(int32_t threads, int32_t memory);
void engine_destroy(Engine *engine);

/* Forgets earlier searches, so that the next depends on its query alone. */
void engine_forget(Engine *engine);

/* Replaces the built-in weights; `weights` must outlive the engine. */
void engine_use_weights(Engine *engine, const Weights *weights);
void engine_search(Engine *engine, const Query *query, Answer *answer);

/* Counts move sequences. A forced pass is a ply, and a finished game is one leaf. */
uint64_t engine_perft(Board board, Rule rule, int32_t plies);

/* "avx2" or "portable". TABULEIRO_PORTABLE in the environment forces the second. */
const char *engine_instruction_set(void);

/* The same, for the kernel that `engine` last ran. NULL if it has run none. */
const char *engine_instruction_set_used(const Engine *engine);

#endif

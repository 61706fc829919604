/* The full-strength search. An Engine answers one query at a time, on the caller's thread. */
#ifndef LOGICA_ENGINE_ENGINE_H
#define LOGICA_ENGINE_ENGINE_H

#include "base/clock.h"
#include "logica/engine/weights.h"

#include <stdatomic.h>

enum {
    ENGINE_MAX_THREADS = 64,
    /* Sizes of the transposition table, in MiB. */
    ENGINE_MEMORY_SMALL = 1,
    ENGINE_MEMORY_PLAY = 16,
    ENGINE_MEMORY_SOLVE = 128,
    LONGEST_VARIATION = 2 * SQUARE_COUNT /* a pass may come before each move */
};

typedef struct {
    Move move;
    bool exact;    /* as that of a move which ends the game is, even among estimates */
    int32_t score; /* the mover's final lead, in SCORE_UNITs */
} ScoredMove;

typedef struct {
    ScoredMove moves[MAX_MOVES]; /* the best first; other scores hold only where asked for */
    int32_t count;               /* 0 when the side to move must pass, or the game is over */
    int32_t score;
    int32_t depth;
    bool exact;
    bool from_book; /* then every move has its score, and there is no depth */
    uint64_t nodes;
} Answer;

/* A move and the best play after it, with the passes. An exact one goes to the end of the game. */
typedef struct {
    Move moves[LONGEST_VARIATION];
    int32_t length;
} Variation;

/* A limit of zero is no limit. One ply is always searched, so there is always an answer. */
typedef struct {
    Board board;
    Rule rule;
    int32_t depth;  /* plies to look ahead */
    int32_t solve;  /* with `depth`: play to the end anyway from this many empty squares */
    uint64_t nodes; /* for each thread; with one, the search repeats exactly */
    Millis time;
    int32_t best;     /* score at least this many of the best moves; EVERY_MOVE for all */
    const Move *also; /* score this one too */
    bool plain;       /* judge without the network, as the levels below the top do */
    bool book;        /* where the opening book knows the position, answer from it */
    /* Room for those `best`, or NULL. They get their lines, in the answer's order, before each
     * report and at the end. So does a pass. Not with `book`. */
    Variation *lines;
    const atomic_bool *stop;
    /* Called now and then with the answer so far, and the share of the present pass done. */
    void (*report)(const Answer *answer, double done, void *context);
    void *context;
} Query;

enum { EVERY_MOVE = MAX_MOVES };

typedef struct Engine Engine;

/* `memory` is in MiB, and a power of two. */
Engine *engine_create(int32_t threads, int32_t memory);
void engine_destroy(Engine *engine);

/* Forgets earlier searches, so that the next depends on its query alone. */
void engine_forget(Engine *engine);

/* Replaces the built-in evaluation. Both must outlive the engine. */
void engine_use_weights(Engine *engine, const Weights *weights, const Network *network);

/* Moves that mirror each other get the same score. */
void engine_search(Engine *engine, const Query *query, Answer *answer);

/* Counts move sequences. A forced pass is a ply, and a finished game is one leaf. */
uint64_t engine_perft(Board board, Rule rule, int32_t plies);

/* "avx512", "avx2" or "portable". TABULEIRO_NO_AVX512 in the environment rules out the first, and
 * TABULEIRO_PORTABLE the second too. */
const char *engine_instruction_set(void);

/* The same, for the kernel that `engine` last ran. NULL if it has run none. */
const char *engine_instruction_set_used(const Engine *engine);

#endif

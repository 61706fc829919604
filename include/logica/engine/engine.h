/* The full-strength search. An Engine runs one search at a time, and returns when it is done. */
#ifndef LOGICA_ENGINE_ENGINE_H
#define LOGICA_ENGINE_ENGINE_H

#include "base/clock.h"
#include "logica/engine/tuning.h"

#include <stdatomic.h>

enum {
    ENGINE_MAX_THREADS = 64,
    /* Sizes of the hash table, in MiB. */
    ENGINE_MEMORY_SMALL = 1,
    ENGINE_MEMORY_PLAY = 16,
    ENGINE_MEMORY_SOLVE = 128,
    MAX_VARIATION_LENGTH = 2 * SQUARE_COUNT, /* a pass may come before each move */
    EVERY_MOVE = MAX_MOVES                   /* for SearchQuery.multi_pv */
};

typedef struct {
    Move move;
    bool exact;    /* a move that ends the game is exact even when the others are estimates */
    int32_t score; /* the mover's final lead, in SCORE_UNITs */
} ScoredMove;

typedef struct {
    ScoredMove moves[MAX_MOVES]; /* the best first; only the scores asked for are reliable */
    int32_t count;               /* 0 when the side to move must pass, or the game is over */
    int32_t score;
    int32_t depth;
    bool exact;
    bool from_book; /* if set, every move has its score, and the depth is 0 */
    uint64_t nodes;
} SearchResult;

/* A move and the best play after it, with passes. An exact line reaches the end of the game. */
typedef struct {
    Move moves[MAX_VARIATION_LENGTH];
    int32_t length;
} Variation;

static inline Variation variation_of(Move move) {
    return (Variation){.moves = {move}, .length = 1};
}

/* What to search, and within which limits. A limit of zero means no limit. The first ply is always
 * searched, so there is always a result. */
typedef struct {
    Board board;
    Rule rule;
    int32_t depth;         /* in plies */
    int32_t solve_empties; /* with this many empty squares or fewer, `depth` is ignored */
    uint64_t nodes;        /* for each thread; on one thread the search is repeatable */
    Millis time;
    int32_t max_threads;    /* of the engine's */
    int32_t multi_pv;       /* how many of the best moves get a true score; 0 counts as 1 */
    const Move *extra_move; /* one more move that gets a true score, or NULL */
    bool use_book;          /* answer from the opening book if it knows the position */
    /* Room for `multi_pv` lines, or NULL. They are filled in the order of the result's moves,
     * before each report and at the end. A forced pass gets a line too. Must be NULL with
     * `use_book`. */
    Variation *lines;
    const atomic_bool *stop;
    /* Called now and then with the result so far, and an estimate of how much of the search is
     * done. That runs from 0 to 1, and never falls. */
    void (*report)(const SearchResult *result, double progress, void *context);
    void *context;
} SearchQuery;

typedef struct Engine Engine;

/* `memory` is the size of the hash table in MiB, and must be a power of two. */
Engine *engine_create(int32_t threads, int32_t memory);
void engine_destroy(Engine *engine);

/* Clears the hash tables, so that the next search depends on its query alone. */
void engine_clear(Engine *engine);

/* Replaces the built-in constants, and clears the hash tables. `tuning` must outlive the engine. */
void engine_set_tuning(Engine *engine, const Tuning *tuning);

/* Searches a position. Moves that are mirror images of each other get the same score. */
void engine_search(Engine *engine, const SearchQuery *query, SearchResult *result);

/* Returns NULL if `move` is not among the result's moves. A pass never is. */
const ScoredMove *result_find_move(const SearchResult *result, Move move);

/* For fitting the solver: returns whether the side to move can finish more than `discs` ahead, and
 * counts the nodes that this takes. The board must be within solver_empties(). */
bool engine_beats(Engine *engine, Board board, Rule rule, int32_t discs, uint64_t *nodes);

/* Counts move sequences. A forced pass is a ply, and a finished game is one leaf. */
uint64_t engine_perft(Board board, Rule rule, int32_t plies);

/* Returns the instruction set that a search would use: "avx512", "avx2" or "portable".
 * TABULEIRO_NO_AVX512 in the environment rules out AVX-512, and TABULEIRO_PORTABLE also AVX2. */
const char *engine_instruction_set(void);

/* Returns the instruction set of the engine's last search, or NULL if it has not searched. */
const char *engine_instruction_set_used(const Engine *engine);

#endif

/* Values every move of a position on a worker, and goes deeper until the values are exact or a
 * limit is met. Each better analysis raises SIGNALLED_WAKE. */
#ifndef LOGICA_ENGINE_ANALYST_H
#define LOGICA_ENGINE_ANALYST_H

#include "base/worker.h"
#include "logica/engine/player.h"

/* A limit of zero is no limit. */
typedef struct {
    Board board;
    Rule rule;
    bool solve; /* prove the best move first, and only then the others */
    uint64_t nodes;
    Millis time;
} AnalysisRequest;

typedef struct {
    Answer answer; /* with no moves until the first values come */
    Variation lines[MAX_MOVES];
    bool is_solved; /* the first move is proved the best, though the others may be estimates */
} Analysis;

typedef struct Analyst Analyst;

/* It takes `player` over. */
Analyst *analyst_create(Player player);
void analyst_destroy(Analyst *analyst);

/* On the same position as before, the values that are known stay until deeper ones come. */
void analyst_start(Analyst *analyst, AnalysisRequest request);
void analyst_stop(Analyst *analyst);

/* The same, and gives the search's memory back. */
void analyst_rest(Analyst *analyst);

/* Brings `analysis` up to date, and returns whether the search goes on. */
bool analyst_read(Analyst *analyst, Analysis *analysis);

/* For waiting on it. */
Worker *analyst_worker(Analyst *analyst);

#endif

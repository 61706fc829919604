/* Background analysis: scores every move of a position on a worker thread, ever deeper, until the
 * scores are exact or a limit is reached. Each new result raises SIGNALLED_WAKE. */
#ifndef LOGICA_ENGINE_ANALYSIS_H
#define LOGICA_ENGINE_ANALYSIS_H

#include "base/async.h"
#include "logica/engine/player.h"

/* A limit of zero means no limit. */
typedef struct {
    Board board;
    Rule rule;
    bool solve;      /* prove the best move before scoring the others */
    int32_t threads; /* 0 counts as 1 */
    uint64_t nodes;
    Millis time;
} AnalysisRequest;

typedef struct {
    SearchResult result; /* has no moves until the first scores arrive */
    Variation lines[MAX_MOVES];
    bool is_solved; /* the first move is proved best, though the others may be estimates */
} Analysis;

typedef struct Analyst Analyst;

/* The analyst takes ownership of `player`, and sets its threads for each request. */
Analyst *analyst_create(Player player);
void analyst_destroy(Analyst *analyst);

/* Starts to analyse. If the position is unchanged, its scores stay until deeper ones arrive. */
void analyst_start(Analyst *analyst, AnalysisRequest request);
void analyst_stop(Analyst *analyst);

/* Stops the analysis, and frees the engine's memory. */
void analyst_release_memory(Analyst *analyst);

/* Copies the latest results to `analysis`. Returns whether the search is still running. */
bool analyst_read(Analyst *analyst, Analysis *analysis);

/* Returns how far a solve has got, from its start until every move has its exact score. */
const atomic_int *analyst_percent(const Analyst *analyst);

/* Returns the worker, so that the caller can wait for it. */
Worker *analyst_worker(Analyst *analyst);

#endif

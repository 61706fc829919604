#include "searcher.h"

enum { POLL_NODES = 4096 };

static bool must_stop(const Searcher *searcher) {
    const Query *query = searcher->query;
    return atomic_load(searcher->finished) || (query->stop != NULL && atomic_load(query->stop)) ||
           (query->nodes > 0 && searcher->nodes >= query->nodes) ||
           (query->time > 0 && clock_now() - searcher->started >= query->time);
}

void searcher_poll(Searcher *searcher) {
    const Query *query = searcher->query;
    searcher->next_poll = searcher->nodes + POLL_NODES;
    if (searcher->answer.depth == 0) {
        return; /* the first ply is always finished, so that there is an answer */
    }
    searcher->stopped = must_stop(searcher);
    if (searcher->leader && query->report != NULL) {
        searcher->answer.nodes = searcher->nodes;
        query->report(&searcher->answer, searcher->done, query->context);
    }
}

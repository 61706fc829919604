/* The worker of a background analysis. It publishes each deeper result for the screen. */
#include "logica/engine/analysis.h"

#include "base/async.h"
#include "logica/engine/book.h"

#include <stdlib.h>
#include <string.h>

/* The delays are in milliseconds. The first depths pass too fast to be read, and each would cost a
 * frame. */
enum { FIRST_PUBLISH_DELAY = 8, PUBLISH_INTERVAL = 150, EMPTIES_FOR_LARGE_TABLE = 26 };

/* The part of a solve, in per cent, that proves the best move. The rest scores the others. */
enum { BEST_MOVE_SHARE = 30 };

struct Analyst {
    Worker worker;
    atomic_int percent;
    /* Only the worker uses these while it runs. */
    Player player;
    AnalysisRequest request;
    Variation lines[MAX_MOVES];
    Millis next_publish;
    /* The lock guards `published`. */
    pthread_mutex_t lock;
    Analysis published;
};

Analyst *analyst_create(Player player) {
    Analyst *analyst = allocate(1, sizeof *analyst);
    analyst->player = player;
    pthread_mutex_init(&analyst->lock, NULL);
    return analyst;
}

void analyst_stop(Analyst *analyst) {
    worker_cancel(&analyst->worker);
}

void analyst_release_memory(Analyst *analyst) {
    analyst_stop(analyst);
    player_free(&analyst->player);
}

void analyst_destroy(Analyst *analyst) {
    analyst_release_memory(analyst);
    pthread_mutex_destroy(&analyst->lock);
    free(analyst);
}

Worker *analyst_worker(Analyst *analyst) {
    return &analyst->worker;
}

const atomic_int *analyst_percent(const Analyst *analyst) {
    return &analyst->percent;
}

static void publish(Analyst *analyst, const SearchResult *result, bool is_solved) {
    pthread_mutex_lock(&analyst->lock);
    analyst->published.is_solved = is_solved;
    analyst->published.result = *result;
    memcpy(analyst->published.lines, analyst->lines, (size_t)result->count * sizeof(Variation));
    pthread_mutex_unlock(&analyst->lock);
    analyst->next_publish = clock_now() + PUBLISH_INTERVAL;
    signals_raise(SIGNALLED_WAKE);
}

/* Only the worker writes `published`, so it may read it without the lock. */
static bool is_worth_publishing(const Analyst *analyst, const SearchResult *result) {
    const SearchResult *published = &analyst->published.result;
    if (published->count == 0 || result->exact) {
        return true;
    }
    return !analyst->published.is_solved &&
           (result->depth > published->depth ||
            (result->depth == published->depth && result->score != published->score));
}

static void report_best_move(const SearchResult *result, double progress, void *context) {
    Analyst *analyst = context;
    (void)result;
    atomic_store(&analyst->percent, (int32_t)(progress * BEST_MOVE_SHARE));
}

static void report_every_move(const SearchResult *result, double progress, void *context) {
    Analyst *analyst = context;
    atomic_store(&analyst->percent,
                 BEST_MOVE_SHARE + (int32_t)(progress * (100 - BEST_MOVE_SHARE)));
    if (clock_now() >= analyst->next_publish && is_worth_publishing(analyst, result)) {
        publish(analyst, result, result->exact);
    }
}

static SearchQuery query_for(Analyst *analyst, const atomic_bool *stop) {
    const AnalysisRequest *request = &analyst->request;
    return (SearchQuery){.board = request->board,
                         .rule = request->rule,
                         .nodes = request->nodes,
                         .time = request->time,
                         .max_threads = max32(request->threads, 1),
                         .lines = analyst->lines,
                         .stop = stop,
                         .context = analyst};
}

/* Returns false if the book does not know the position. */
static bool publish_from_book(Analyst *analyst) {
    const AnalysisRequest *request = &analyst->request;
    const Book *book = book_builtin(request->rule);
    SearchResult result;
    if (!book_lookup(book, request->board, request->rule, &result)) {
        return false;
    }
    for (int32_t i = 0; i < result.count; i++) {
        const Move move = result.moves[i].move;
        analyst->lines[i] = variation_of(move);
        book_extend_line(book, board_play(request->board, move), request->rule, &analyst->lines[i]);
    }
    publish(analyst, &result, result.exact);
    return true;
}

/* Publishes the proved best move, followed by the earlier estimates of the others, capped at its
 * score. */
static void publish_solution(Analyst *analyst, const SearchResult *solution) {
    const Analysis *published = &analyst->published;
    SearchResult merged = *solution;
    merged.exact = false;
    merged.count = 1;
    for (int32_t i = 0; i < published->result.count; i++) {
        ScoredMove other = published->result.moves[i];
        if (!move_equal(other.move, solution->moves[0].move)) {
            other.score = min32(other.score, solution->score);
            analyst->lines[merged.count] = published->lines[i];
            merged.moves[merged.count++] = other;
        }
    }
    publish(analyst, &merged, true);
}

/* The hash table is kept between positions where possible, since they are mostly a move apart. */
static Engine *engine_for(Analyst *analyst) {
    const AnalysisRequest *request = &analyst->request;
    if (request->solve && squares_count(board_empty(request->board)) >= EMPTIES_FOR_LARGE_TABLE) {
        return player_engine(&analyst->player, ENGINE_MEMORY_SOLVE);
    }
    if (analyst->player.engine == NULL) {
        return player_engine(&analyst->player, ENGINE_MEMORY_PLAY);
    }
    return analyst->player.engine;
}

static void analyse(void *data, const atomic_bool *stop) {
    Analyst *analyst = data;
    if (!analyst->request.solve && publish_from_book(analyst)) {
        return;
    }
    Engine *engine = engine_for(analyst);
    SearchQuery query = query_for(analyst, stop);
    SearchResult result;
    analyst->next_publish = clock_now() + FIRST_PUBLISH_DELAY;
    if (analyst->request.solve) {
        query.report = report_best_move;
        engine_search(engine, &query, &result);
        if (!result.exact || atomic_load(stop)) {
            return;
        }
        publish_solution(analyst, &result);
    }
    query.multi_pv = EVERY_MOVE;
    query.report = report_every_move;
    engine_search(engine, &query, &result);
    if (!atomic_load(stop) && is_worth_publishing(analyst, &result)) {
        publish(analyst, &result, result.exact);
    }
}

void analyst_start(Analyst *analyst, AnalysisRequest request) {
    analyst_stop(analyst);
    if (!board_equal(request.board, analyst->request.board) ||
        request.rule != analyst->request.rule) {
        analyst->published.result = (SearchResult){0};
        analyst->published.is_solved = false;
    }
    if (request.threads > max32(analyst->player.threads, 1)) {
        player_free(&analyst->player); /* an engine cannot gain threads */
        analyst->player.threads = request.threads;
    }
    analyst->request = request;
    atomic_store(&analyst->percent, 0);
    if (!analyst->published.result.exact) {
        worker_start(&analyst->worker, analyse, analyst);
    }
}

bool analyst_read(Analyst *analyst, Analysis *analysis) {
    worker_collect(&analyst->worker, false);
    pthread_mutex_lock(&analyst->lock);
    analysis->result = analyst->published.result;
    analysis->is_solved = analyst->published.is_solved;
    memcpy(analysis->lines, analyst->published.lines,
           (size_t)analysis->result.count * sizeof(Variation));
    pthread_mutex_unlock(&analyst->lock);
    return analyst->worker.busy;
}

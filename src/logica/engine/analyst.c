#include "logica/engine/analyst.h"

#include "base/signals.h"
#include "logica/engine/book.h"

#include <stdlib.h>
#include <string.h>

/* The first depths go by too fast to be read, and each would be a frame to send. */
enum { FIRST_SHOWING = 8, LATER_SHOWINGS = 150, EMPTIES_FOR_LARGE_TABLE = 26 };

struct Analyst {
    Worker worker;
    /* The worker's own. */
    Player player;
    AnalysisRequest request;
    Variation lines[MAX_MOVES];
    Millis next_showing;
    /* Shared, under the lock. */
    pthread_mutex_t lock;
    Analysis shown;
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

void analyst_rest(Analyst *analyst) {
    analyst_stop(analyst);
    player_free(&analyst->player);
}

void analyst_destroy(Analyst *analyst) {
    analyst_rest(analyst);
    pthread_mutex_destroy(&analyst->lock);
    free(analyst);
}

Worker *analyst_worker(Analyst *analyst) {
    return &analyst->worker;
}

static void publish(Analyst *analyst, const Answer *answer, bool is_solved) {
    pthread_mutex_lock(&analyst->lock);
    analyst->shown.is_solved = is_solved;
    analyst->shown.answer = *answer;
    memcpy(analyst->shown.lines, analyst->lines, (size_t)answer->count * sizeof(Variation));
    pthread_mutex_unlock(&analyst->lock);
    analyst->next_showing = clock_now() + LATER_SHOWINGS;
    signals_raise(SIGNALLED_WAKE);
}

/* Only the worker writes what is shown, so it may read that without the lock. */
static bool is_news(const Analyst *analyst, const Answer *answer) {
    const Answer *shown = &analyst->shown.answer;
    if (shown->count == 0 || answer->exact) {
        return true;
    }
    return !analyst->shown.is_solved &&
           (answer->depth > shown->depth ||
            (answer->depth == shown->depth && answer->score != shown->score));
}

static void report(const Answer *answer, double done, void *context) {
    Analyst *analyst = context;
    (void)done;
    if (clock_now() >= analyst->next_showing && is_news(analyst, answer)) {
        publish(analyst, answer, answer->exact);
    }
}

static Query query_for(Analyst *analyst, const atomic_bool *stop) {
    const AnalysisRequest *request = &analyst->request;
    return (Query){.board = request->board,
                   .rule = request->rule,
                   .nodes = request->nodes,
                   .time = request->time,
                   .lines = analyst->lines,
                   .stop = stop,
                   .context = analyst};
}

/* False if the book does not know the position. */
static bool look_up(Analyst *analyst) {
    const AnalysisRequest *request = &analyst->request;
    const Book *book = book_builtin(request->rule);
    Answer answer;
    if (!book_answer(book, request->board, request->rule, &answer)) {
        return false;
    }
    for (int32_t i = 0; i < answer.count; i++) {
        const Move move = answer.moves[i].move;
        analyst->lines[i] = (Variation){.moves = {move}, .length = 1};
        book_follow(book, board_play(request->board, move), request->rule, &analyst->lines[i]);
    }
    publish(analyst, &answer, answer.exact);
    return true;
}

/* The best move is exact, and heads the others' estimates, of which none can be higher. */
static void publish_solution(Analyst *analyst, const Answer *solution) {
    const Analysis *shown = &analyst->shown;
    Answer merged = *solution;
    merged.exact = false;
    merged.count = 1;
    for (int32_t i = 0; i < shown->answer.count; i++) {
        ScoredMove other = shown->answer.moves[i];
        if (!move_equal(other.move, solution->moves[0].move)) {
            other.score = min32(other.score, solution->score);
            analyst->lines[merged.count] = shown->lines[i];
            merged.moves[merged.count++] = other;
        }
    }
    publish(analyst, &merged, true);
}

/* What earlier positions found is kept, since they are mostly a move away. */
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
    if (!analyst->request.solve && look_up(analyst)) {
        return;
    }
    Engine *engine = engine_for(analyst);
    Query query = query_for(analyst, stop);
    Answer answer;
    analyst->next_showing = clock_now() + FIRST_SHOWING;
    if (analyst->request.solve) {
        engine_search(engine, &query, &answer);
        if (!answer.exact || atomic_load(stop)) {
            return;
        }
        publish_solution(analyst, &answer);
    }
    query.best = EVERY_MOVE;
    query.report = report;
    engine_search(engine, &query, &answer);
    if (!atomic_load(stop) && is_news(analyst, &answer)) {
        publish(analyst, &answer, answer.exact);
    }
}

void analyst_start(Analyst *analyst, AnalysisRequest request) {
    analyst_stop(analyst);
    if (!board_equal(request.board, analyst->request.board) ||
        request.rule != analyst->request.rule) {
        analyst->shown.answer = (Answer){0};
        analyst->shown.is_solved = false;
    }
    analyst->request = request;
    if (!analyst->shown.answer.exact) {
        worker_start(&analyst->worker, analyse, analyst);
    }
}

bool analyst_read(Analyst *analyst, Analysis *analysis) {
    worker_collect(&analyst->worker, false);
    pthread_mutex_lock(&analyst->lock);
    analysis->answer = analyst->shown.answer;
    analysis->is_solved = analyst->shown.is_solved;
    memcpy(analysis->lines, analyst->shown.lines,
           (size_t)analysis->answer.count * sizeof(Variation));
    pthread_mutex_unlock(&analyst->lock);
    return analyst->worker.busy;
}

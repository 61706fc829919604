/* One job at a time on another thread, so that the screen stays live. When the job ends it raises
 * SIGNALLED_WAKE; its data belongs to it until it is collected or cancelled. */
#ifndef BASE_WORKER_H
#define BASE_WORKER_H

#include "base/common.h"

#include <pthread.h>
#include <stdatomic.h>

typedef void Job(void *data, const atomic_bool *stop);

/* Starts as {0}. */
typedef struct {
    pthread_t thread;
    Job *job;
    void *data;
    bool busy;
    bool threaded;
    atomic_bool stop;
    atomic_bool done;
} Worker;

/* Cancels the job before, if there is one. */
void worker_start(Worker *worker, Job *job, void *data);

/* True once, when the job has ended. With `wait`, blocks until then. */
bool worker_collect(Worker *worker, bool wait);
void worker_cancel(Worker *worker);

#endif

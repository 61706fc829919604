#include "base/worker.h"

#include "base/signals.h"

/* Some C libraries give a thread too little for a recursive search. */
enum { STACK_SIZE = 4 << 20 };

static void *run(void *argument) {
    Worker *worker = argument;
    worker->job(worker->data, &worker->stop);
    atomic_store(&worker->done, true);
    signals_raise(SIGNALLED_WAKE);
    return NULL;
}

void worker_start(Worker *worker, Job *job, void *data) {
    worker_cancel(worker);
    worker->job = job;
    worker->data = data;
    worker->busy = true;
    atomic_store(&worker->stop, false);
    atomic_store(&worker->done, false);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    worker->threaded = pthread_create(&worker->thread, &attributes, run, worker) == 0;
    pthread_attr_destroy(&attributes);
    /* A host that is out of threads still gets its move. */
    if (!worker->threaded) {
        run(worker);
    }
}

bool worker_collect(Worker *worker, bool wait) {
    if (!worker->busy || (!wait && !atomic_load(&worker->done))) {
        return false;
    }
    if (worker->threaded) {
        pthread_join(worker->thread, NULL);
    }
    worker->busy = false;
    return true;
}

void worker_cancel(Worker *worker) {
    atomic_store(&worker->stop, true);
    worker_collect(worker, true);
}

#include "logica/play/machine.h"

#include "logica/play/setup.h"

#include <assert.h>

Player player_for(const App *app) {
    return (Player){.threads = app->threads, .most_memory = app->limits.search_memory};
}

Machine machine_for(const App *app) {
    return (Machine){.limits = &app->limits, .player = player_for(app)};
}

static void search(void *data, const atomic_bool *stop) {
    Machine *machine = data;
    SearchJob *job = &machine->job;
    if (job->kind == SEARCH_HINT) {
        player_hint(&machine->player, job->board, job->rule, stop, &job->values);
    } else {
        job->move = player_choose(&machine->player, job->board, job->rule, job->skill, stop);
    }
}

void machine_start(Machine *machine, SearchKind kind, const Logica *game, LogicaSetup setup) {
    assert(game->ending == ENDING_NONE && !machine->worker.busy);
    setup_constrain(machine->limits, &setup);
    machine->job = (SearchJob){
        .kind = kind,
        .board = game->now.board,
        .rule = game->rule,
        .skill = {.level = setup.level, .time = setup.time, .seed = (uint32_t)setup.seed}};
    worker_start(&machine->worker, search, machine);
}

void machine_free(Machine *machine) {
    worker_cancel(&machine->worker);
    player_free(&machine->player);
}

/* train standard|directional FOLDER [SEED]
 *
 * Trains the evaluation from scratch, and writes FOLDER/RULE.bin and RULE.net. Games and weights
 * are kept round by round, so a run that is stopped resumes where it was. */
#include "train.h"

#include "base/files.h"
#include "base/rng.h"
#include "term/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ROUNDS = 11 };

/* Quick games carry the final result back to the opening, and slower ones then refine it. A
 * directional game has more moves to search, so there are fewer of them. The columns are games,
 * depth, solve_empties, rounds, lambda, fit and with_network. */
static const Round schedules[RULE_COUNT][MAX_ROUNDS + 1] = {
    {{30000, 1, 8, 1, 1.0, FIT_WEIGHTS, false},
     {80000, 2, 8, 1, 0.97, FIT_WEIGHTS, false},
     {150000, 2, 10, 1, 0.95, FIT_WEIGHTS, false},
     {250000, 2, 10, 1, 0.92, FIT_WEIGHTS, false},
     {400000, 2, 10, 1, 0.9, FIT_WEIGHTS, false},
     {600000, 2, 12, 2, 0.8, FIT_WEIGHTS, false},
     {250000, 4, 12, 2, 0.8, FIT_WEIGHTS, false},
     {300000, 4, 14, 3, 0.75, FIT_WEIGHTS, false},
     {168000, 4, 14, 1, 0.75, FIT_NETWORK, false},
     {350000, 4, 14, 1, 0.75, FIT_NETWORK, true}},
    {{30000, 1, 6, 1, 1.0, FIT_WEIGHTS, false},
     {60000, 2, 6, 1, 0.97, FIT_WEIGHTS, false},
     {100000, 2, 7, 1, 0.95, FIT_WEIGHTS, false},
     {150000, 2, 7, 1, 0.92, FIT_WEIGHTS, false},
     {250000, 2, 8, 1, 0.9, FIT_WEIGHTS, false},
     {300000, 2, 8, 2, 0.8, FIT_WEIGHTS, false},
     {300000, 2, 9, 2, 0.8, FIT_WEIGHTS, false},
     {60000, 4, 10, 3, 0.75, FIT_WEIGHTS, false},
     {180000, 4, 10, 3, 0.75, FIT_WEIGHTS, false},
     {300000, 3, 10, 1, 0.75, FIT_NETWORK, false},
     {125000, 3, 10, 2, 0.75, FIT_NETWORK, true}},
};

typedef struct {
    Rule rule;
    const Round *schedule;
    const char *name;
    const char *folder;
    uint32_t seed;
    Weights weights;
    Network network;
} Run;

static _Noreturn void die(const char *path) {
    perror(path);
    exit(STATUS_FAILED);
}

static void round_path(const Run *run, size_t round, const char *kind, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s-%zu.%s", run->folder, run->name, round + 1, kind);
}

/* Returns how many whole items the file held. */
static size_t read_items(const char *path, void *items, size_t size, size_t count) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return 0;
    }
    const size_t read = fread(items, size, count, file);
    fclose(file);
    return read;
}

/* The file that a kind of fit writes. */
typedef struct {
    const char *extension;
    void *bytes;
    size_t size;
} Output;

static Output output_of(Run *run, FitKind fit) {
    if (fit == FIT_WEIGHTS) {
        return (Output){"bin", &run->weights, sizeof run->weights};
    }
    return (Output){"net", &run->network, sizeof run->network};
}

static void write_output(const char *path, Output output) {
    Error error;
    if (!file_replace(path, output.bytes, output.size, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(STATUS_FAILED);
    }
}

/* Returns false, and changes nothing, if the file is missing or cut short. */
static bool read_output(const char *path, Output output) {
    void *stored = allocate(1, output.size);
    const bool whole = read_items(path, stored, output.size, 1) == 1;
    if (whole) {
        memcpy(output.bytes, stored, output.size);
    }
    free(stored);
    return whole;
}

/* Loads the round's games, and plays those that are missing. */
static void load_or_play_games(const Run *run, size_t round, TrainingGame *games) {
    char path[PATH_SIZE];
    round_path(run, round, "games", path);
    const size_t wanted = (size_t)run->schedule[round].games;
    size_t have = read_items(path, games, sizeof *games, wanted);
    FILE *file = fopen(path, "ab");
    if (file == NULL || ftruncate(fileno(file), (off_t)(have * sizeof *games)) != 0) {
        die(path);
    }
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    engine_set_weights(engine, &run->weights, &run->network);
    for (; have < wanted; have++) {
        progress_show((double)have / (double)wanted, "%s, round %zu: playing", run->name,
                      round + 1);
        const uint64_t seed = rng_peek(rng_stream(run->seed, (uint32_t)round + 1), have);
        selfplay_game(engine, run->rule, &run->schedule[round], seed, &games[have]);
        if (fwrite(&games[have], sizeof *games, 1, file) != 1) {
            die(path);
        }
    }
    progress_clear();
    engine_destroy(engine);
    if (fclose(file) != 0) {
        die(path);
    }
}

static void run_round(Run *run, size_t round) {
    const Round *plan = &run->schedule[round];
    const Output output = output_of(run, plan->fit);
    char path[PATH_SIZE];
    round_path(run, round, output.extension, path);
    if (read_output(path, output)) {
        return;
    }
    TrainingGame *games = NULL;
    size_t count = 0;
    for (size_t used = round + 1 - (size_t)plan->rounds; used <= round; used++) {
        games = reallocate(games, count + (size_t)run->schedule[used].games, sizeof *games);
        load_or_play_games(run, used, games + count);
        count += (size_t)run->schedule[used].games;
    }
    printf("%s, round %zu: %zu games\n", run->name, round + 1, count);
    if (plan->fit == FIT_WEIGHTS) {
        fit_weights(games, count, run->seed, &run->weights);
    } else {
        fit_network(games, count, run->seed, &run->weights, &run->network);
        balance_network(games, count, run->rule, plan->solve_empties, &run->weights, &run->network);
    }
    fflush(stdout);
    write_output(path, output);
    free(games);
}

int main(int argc, char **argv) {
    static Run run;
    if (argc < 3 || argc > 4 ||
        (strcmp(argv[1], "standard") != 0 && strcmp(argv[1], "directional") != 0)) {
        fputs("usage: train standard|directional FOLDER [SEED]\n", stderr);
        return STATUS_USAGE;
    }
    run.name = argv[1];
    run.rule = strcmp(run.name, "standard") == 0 ? RULE_STANDARD : RULE_DIRECTIONAL;
    run.schedule = schedules[run.rule];
    run.folder = argv[2];
    run.seed = argc == 4 ? (uint32_t)strtoul(argv[3], NULL, 10) : 1;
    for (size_t round = 0; run.schedule[round].games > 0; round++) {
        run_round(&run, round);
    }
    for (FitKind fit = FIT_WEIGHTS; fit <= FIT_NETWORK; fit++) {
        const Output output = output_of(&run, fit);
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s.%s", run.folder, run.name, output.extension);
        write_output(path, output);
    }
    return STATUS_OK;
}

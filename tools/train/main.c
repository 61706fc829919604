/* train weights standard|directional FOLDER [PERCENT]
 * train tuning standard|directional FOLDER
 *
 * Plays games with the built-in engine, and fits either new networks or new constants to them. It
 * writes FOLDER/RULE.net or FOLDER/RULE.def. The networks' games are kept in FOLDER, so a run that
 * is stopped resumes where it was. PERCENT scales the number of those games. */
#include "train.h"

#include "base/files.h"
#include "base/text.h"
#include "logica/game/game_type.h"
#include "term/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 3, MAX_PERCENT = 1000, TUNING_DEPTH = 3 };

/* A network gains more from many quick games than from fewer good ones in the same time, so only
 * the last round is slow. The columns are games, depth and solve_empties. */
static const Round schedules[RULE_COUNT][ROUNDS] = {
    {{570000, 2, 12}, {1020000, 4, 12}, {400000, 6, 14}},
    {{450000, 2, 9}, {340000, 3, 10}, {280000, 4, 11}},
};

static _Noreturn void die(const char *path) {
    perror(path);
    exit(STATUS_FAILED);
}

static void write_output(const char *folder, Rule rule, const char *extension, const void *bytes,
                         size_t size) {
    char path[PATH_SIZE];
    Error error;
    snprintf(path, sizeof path, "%s/%s.%s", folder, rule_names[rule], extension);
    if (!file_replace(path, bytes, size, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(STATUS_FAILED);
    }
}

/* Plays game number `index` of a round. Each `stream` gives other games. */
static void play_game(Engine *engine, Rule rule, const Round *round, uint32_t stream, size_t index,
                      TrainingGame *game) {
    progress_show((double)index / round->games, "%s: playing at depth %d", rule_names[rule],
                  round->depth);
    selfplay_game(engine, rule, round, rng_peek(rng_stream(1, stream), index), game);
}

/* Reads a round's games from its file, and plays and adds those that are missing. */
static void load_or_play(const char *folder, Rule rule, const Round *round, uint32_t number,
                         TrainingGame *games) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s-%u.games", folder, rule_names[rule], number);
    FILE *file = fopen(path, "a+b");
    if (file == NULL) {
        die(path);
    }
    rewind(file);
    const size_t wanted = (size_t)round->games;
    size_t have = fread(games, sizeof *games, wanted, file);
    /* A run that was stopped may have left part of a game. */
    if (have < wanted && (ftruncate(fileno(file), (off_t)(have * sizeof *games)) != 0 ||
                          fseek(file, 0, SEEK_END) != 0)) {
        die(path);
    }
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    for (; have < wanted; have++) {
        play_game(engine, rule, round, number, have, &games[have]);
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

static void make_weights(const char *folder, Rule rule, int32_t percent) {
    static Weights weights;
    TrainingGame *games = NULL;
    size_t count = 0;
    Round round;
    for (uint32_t i = 0; i < ROUNDS; i++) {
        round = schedules[rule][i];
        round.games = round.games / 100 * percent;
        games = reallocate(games, count + (size_t)round.games, sizeof *games);
        load_or_play(folder, rule, &round, i + 1, games + count);
        count += (size_t)round.games;
    }
    memcpy(weights.magic, WEIGHTS_MAGIC, sizeof WEIGHTS_MAGIC);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const double error =
            fit_network(games, count, (size_t)round.games, stage, &weights.networks[stage]);
        printf("%s, %s stage: the error on held-out games is %.2f discs\n", rule_names[rule],
               stage == STAGE_LATE ? "late" : "early", error);
    }
    write_output(folder, rule, "net", &weights, sizeof weights);
    free(games);
}

enum { NUMBERS_PER_LINE = 16 };

static void add_number(Text *text, size_t index, int32_t number) {
    text_printf(text, "%s%4d,", index % NUMBERS_PER_LINE == 0 ? "\n   " : "", number);
}

static void add_bytes(Text *text, const char *member, const uint8_t *bytes, size_t count) {
    text_printf(text, ".%s = {", member);
    for (size_t i = 0; i < count; i++) {
        add_number(text, i, bytes[i]);
    }
    text_add(text, "\n},\n");
}

/* Writes the members of an initialiser, for builtin.c to include. */
static void write_tuning(const char *folder, Rule rule, const Tuning *tuning) {
    const ErrorModel *errors = &tuning->errors;
    Text text = {0};
    text_add(&text, "/* Made by `make tune`. */\n");
    for (int32_t table = 0; table < COST_TABLES; table++) {
        char member[sizeof "move_costs[0]"];
        snprintf(member, sizeof member, "move_costs[%d]", table);
        add_bytes(&text, member, tuning->move_costs[table], COST_COUNT);
    }
    text_printf(&text, ".scale = %d,\n.bias = {", tuning->scale);
    for (size_t i = 0; i < COUNT_OF(tuning->bias); i++) {
        add_number(&text, i, tuning->bias[i]);
    }
    text_add(&text, "\n},\n");
    add_bytes(&text, "errors.by_empties", errors->by_empties, sizeof errors->by_empties);
    add_bytes(&text, "errors.by_shallow", errors->by_shallow, sizeof errors->by_shallow);
    add_bytes(&text, "errors.by_gap", errors->by_gap, sizeof errors->by_gap);
    write_output(folder, rule, "def", text.data, text.length);
    text_free(&text);
}

/* Each fit searches with the constants so far, and so starts from the built-in ones. */
static void make_tuning(const char *folder, Rule rule) {
    const Round round = {TUNING_GAMES, TUNING_DEPTH, solver_empties(rule) + 1};
    TrainingGame *games = allocate(TUNING_GAMES, sizeof *games);
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Tuning tuning = *tuning_builtin(rule);
    engine_set_tuning(engine, &tuning);
    for (size_t i = 0; i < TUNING_GAMES; i++) {
        play_game(engine, rule, &round, 0, i, &games[i]);
    }
    fit_costs(engine, games, rule, &tuning);
    calibrate(engine, games, rule, &tuning);
    fit_errors(engine, games, rule, &tuning.errors);
    write_tuning(folder, rule, &tuning);
    engine_destroy(engine);
    free(games);
}

int main(int argc, char **argv) {
    const int32_t rule = argc >= 4 ? word_index(rule_names, argv[2]) : -1;
    int32_t percent = 100;
    if (rule >= 0 && argc == 4 && strcmp(argv[1], "tuning") == 0) {
        make_tuning(argv[3], (Rule)rule);
    } else if (rule >= 0 && strcmp(argv[1], "weights") == 0 &&
               (argc == 4 || (argc == 5 && parse_int32(argv[4], 1, MAX_PERCENT, &percent)))) {
        make_weights(argv[3], (Rule)rule, percent);
    } else {
        fputs("usage: train weights standard|directional FOLDER [PERCENT]\n"
              "       train tuning standard|directional FOLDER\n",
              stderr);
        return STATUS_USAGE;
    }
    return STATUS_OK;
}

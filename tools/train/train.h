/* The trainer, which fits the engine's networks and constants to games of self-play. */
#ifndef TOOLS_TRAIN_TRAIN_H
#define TOOLS_TRAIN_TRAIN_H

#include "base/rng.h"
#include "logica/engine/engine.h"

enum { GAME_PLIES = 60 };

/* One self-played game, as stored in a round's file. Forced passes are left out. */
typedef struct {
    Move moves[GAME_PLIES];
    int16_t targets[GAME_PLIES]; /* the value to learn for the position before each move */
    int16_t count;
} TrainingGame;

/* A number of games, and how well they are played. */
typedef struct {
    int32_t games;
    int32_t depth;
    int32_t solve_empties; /* play is exact from this many empty squares */
} Round;

void selfplay_game(Engine *engine, Rule rule, const Round *round, uint64_t seed,
                   TrainingGame *game);

/* A position of a game, and the score to learn for it. */
typedef struct {
    Board board;
    int16_t target;
    bool held_out; /* kept for testing, with the rest of its game */
} Sample;

typedef struct {
    Sample *items;
    size_t count;
} Samples;

/* Collects the positions with n empty squares, for each bit n of `wanted`. The caller frees
 * `items`. */
Samples samples_collect(const TrainingGame *games, size_t count, uint64_t wanted);
void samples_shuffle(Samples samples, Rng *rng);

/* Fits a network to all the games, and then once more to the last `best_count`. Returns its error
 * in discs on those of them that were held out. */
double fit_network(const TrainingGame *games, size_t count, size_t best_count, Stage stage,
                   Network *network);

/* With up to this many empty squares, thousands of positions can be solved in a minute. */
static inline int32_t quick_solve_empties(Rule rule) {
    return rule == RULE_STANDARD ? 18 : 14;
}

/* These three fit the parts of the Tuning that `engine` searches with. They need TUNING_GAMES
 * games, played exactly from solver_empties() + 1 empty squares. */
enum { TUNING_GAMES = 16000 };
void fit_costs(Engine *engine, const TrainingGame *games, Rule rule, Tuning *tuning);
void calibrate(Engine *engine, const TrainingGame *games, Rule rule, Tuning *tuning);
void fit_errors(Engine *engine, const TrainingGame *games, Rule rule, ErrorModel *model);

#endif

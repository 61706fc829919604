/* The trainer: rounds of self-play, each followed by a fit of the weights or of the network. */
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

typedef enum { FIT_WEIGHTS, FIT_NETWORK } FitKind;

/* How one round plays its games, and what it then fits. */
typedef struct {
    int32_t games;
    int32_t depth;
    int32_t solve_empties; /* play is exact from this many empty squares */
    int32_t rounds;        /* how many of the latest rounds the fit learns from */
    double lambda;         /* as in TD(lambda): the share of a target that comes from later play */
    FitKind fit;
    bool with_network; /* play with the network, which an earlier round must have fitted */
} Round;

void selfplay_game(Engine *engine, Rule rule, const Round *round, uint64_t seed,
                   TrainingGame *game);

enum { MIN_EMPTIES = 5 };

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

/* Rounds a weight to the nearest value that a byte can hold. */
int8_t quantise(float weight);

/* Each fit prints its error in each phase, measured on the games that were held out. */
void fit_weights(const TrainingGame *games, size_t count, uint32_t seed, Weights *weights);
void fit_network(const TrainingGame *games, size_t count, uint32_t seed, const Weights *weights,
                 Network *network);

/* Sets the network's biases so that searches of all depths agree on average. The games' targets are
 * exact from `solve_empties` empty squares. */
void balance_network(const TrainingGame *games, size_t count, Rule rule, int32_t solve_empties,
                     const Weights *weights, Network *network);

#endif

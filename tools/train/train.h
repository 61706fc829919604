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

typedef struct {
    int32_t games;
    int32_t depth;
    int32_t solve;    /* empty squares from which play is exact */
    int32_t rounds;   /* how many of the latest rounds the fit learns from */
    double hindsight; /* the share of a target that comes from later play, not its own search */
    FitKind fit;
    bool with_network; /* in its games; the round before must have fitted one */
} Round;

void selfplay_game(Engine *engine, Rule rule, const Round *round, uint64_t seed,
                   TrainingGame *game);

/* Both print each phase's error on games that were held out. */
void fit_weights(const TrainingGame *games, size_t count, uint32_t seed, Weights *weights);
void fit_network(const TrainingGame *games, size_t count, uint32_t seed, const Weights *weights,
                 Network *network);

/* Sets the network's biases so that searches of any depth agree on average. The games' targets
 * are exact from `solve` empty squares. */
void balance_network(const TrainingGame *games, size_t count, Rule rule, int32_t solve,
                     const Weights *weights, Network *network);

#endif

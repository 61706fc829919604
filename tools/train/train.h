/* The trainer: rounds of self-play, each followed by a least-squares fit of the weights. */
#ifndef TOOLS_TRAIN_TRAIN_H
#define TOOLS_TRAIN_TRAIN_H

#include "logica/engine/engine.h"

enum { GAME_PLIES = 60 };

/* One self-played game, as stored in a round's file. Forced passes are left out. */
typedef struct {
    Move moves[GAME_PLIES];
    int16_t targets[GAME_PLIES]; /* the value to learn for the position before each move */
    int16_t count;
} TrainingGame;

typedef struct {
    int32_t games;
    int32_t depth;
    int32_t solve;    /* empty squares from which play is exact */
    int32_t rounds;   /* how many of the latest rounds the fit learns from */
    double hindsight; /* the share of a target that comes from later play, not its own search */
} Round;

void selfplay_game(Engine *engine, Rule rule, const Round *round, uint64_t seed,
                   TrainingGame *game);

/* Prints each phase's error on games that were held out. */
void fit_weights(const TrainingGame *games, size_t count, uint32_t seed, Weights *weights);

#endif

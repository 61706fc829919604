/* The positions of self-played games, as the two fits take them. */
#ifndef TOOLS_TRAIN_SAMPLES_H
#define TOOLS_TRAIN_SAMPLES_H

#include "train.h"

enum { FEWEST_EMPTIES = 5 };

typedef struct {
    Board board;
    int16_t target;
    bool held_out; /* as is all of its game */
} Sample;

typedef struct {
    Sample *items;
    size_t count;
} Samples;

/* Takes the positions whose number of empty squares is a bit of `wanted`. Free `items` after. */
Samples samples_collect(const TrainingGame *games, size_t count, uint64_t wanted);
void samples_shuffle(Samples samples, Rng *rng);

/* To the nearest value of a byte. */
int8_t quantise(float weight);

#endif

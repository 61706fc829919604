/* Makes up tournaments, with everything that can befall one. */
#ifndef TESTS_SUPPORT_TOURNAMENT_MODEL_H
#define TESTS_SUPPORT_TOURNAMENT_MODEL_H

#include "base/rng.h"
#include "tournament/tournament.h"

/* The entrants are numbered from 1. */
Tournament model_tournament(PairingSystem system, int32_t entrants);
void model_enter(Tournament *tournament);

/* Adds a game between two entrants, given by index. */
void model_game(Tournament *tournament, int32_t round, int32_t black, int32_t black_discs,
                int32_t white);

/* Gives every pending game a result. With `has_no_shows`, one in eight is not played. */
void model_play_round(Tournament *tournament, Rng *rng, bool has_no_shows);

/* Now and then someone withdraws, returns, or enters a field of fewer than `most`. */
void model_change_field(Tournament *tournament, Rng *rng, int32_t most);

#endif

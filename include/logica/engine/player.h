/* The machine as an opponent: its ten levels, timed play and hints. */
#ifndef LOGICA_ENGINE_PLAYER_H
#define LOGICA_ENGINE_PLAYER_H

#include "base/rng.h"
#include "logica/engine/engine.h"

/* How well to play one move. */
typedef struct {
    int32_t level;
    Millis time; /* if set, the level is ignored, and the engine plays its best within this time */
    uint32_t seed;
    Millis max_time; /* if set, a level's search is cut short after this time */
} Skill;

/* Owns an engine, which is created when it is first needed. Initialise as {.threads = N}. */
typedef struct {
    int32_t threads;    /* 0 counts as 1 */
    int32_t max_memory; /* in MiB, or 0 for no limit */
    int32_t memory;     /* the size of the present engine's hash table */
    Engine *engine;
} Player;

/* Chooses a move. `board` must have a legal one. On one thread, a level's move depends only on
 * these arguments. */
Move player_choose(Player *player, Board board, Rule rule, Skill skill, const atomic_bool *stop);

/* Returns the rating of a level from 1 to 10, fitted to matches between the levels. A lead of 400
 * points means odds of 10 to 1, and level 1 is fixed at 400. This is no federation's scale. */
int32_t level_rating(Rule rule, int32_t level);

/* Scores every move with a short search. */
void player_hint(Player *player, Board board, Rule rule, const atomic_bool *stop,
                 SearchResult *result);

/* Returns the player's engine, with an empty hash table of up to `memory` MiB. */
Engine *player_engine(Player *player, int32_t memory);
void player_free(Player *player);

/* A simple alpha-beta player that judges by a person's rules of thumb, as the lowest levels do.
 * Each weight multiplies the player's own count minus the opponent's. */
typedef struct {
    int32_t disc;
    int32_t corner;
    int32_t edge;
    int32_t beside_corner; /* discs next to an empty corner */
    int32_t mobility;
    int32_t noise; /* the largest random amount added to a move's score */
    int32_t depth;
    int32_t solve_empties; /* with this many empty squares or fewer, it searches to the end */
} Heuristic;

/* Chooses a move by `heuristic`. `board` must have a legal one. */
Move heuristic_choose(Board board, Rule rule, const Heuristic *heuristic, Rng *rng);

#endif

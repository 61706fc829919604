/* The machine as an opponent: levels, varied openings, and hints. */
#ifndef LOGICA_ENGINE_PLAYER_H
#define LOGICA_ENGINE_PLAYER_H

#include "logica/engine/engine.h"

typedef struct {
    int32_t level;
    Millis time; /* when set, full strength within it, whatever the level */
    uint32_t seed;
    Millis most_time; /* when set, a level's search stops there, however far it has got */
} Skill;

/* Starts as {.threads = N}. It takes memory only when it first needs the full search. */
typedef struct {
    int32_t threads;
    int32_t most_memory; /* in MiB, or 0 for no limit */
    int32_t memory;
    Engine *engine;
} Player;

/* `board` must have a legal move. On one thread, a level's move depends on these arguments alone.
 */
Move player_choose(Player *player, Board board, Rule rule, Skill skill, const atomic_bool *stop);

/* Scores every move, in a moment. */
void player_hint(Player *player, Board board, Rule rule, const atomic_bool *stop, Answer *answer);

/* An engine with nothing remembered, which the player still owns. */
Engine *player_engine(Player *player, int32_t memory);
void player_free(Player *player);

/* A score in whole armies, to the nearest. */
static inline int32_t score_armies(int32_t score) {
    return (score + (score < 0 ? -SCORE_UNIT : SCORE_UNIT) / 2) / SCORE_UNIT;
}

#endif

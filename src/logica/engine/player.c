#include "logica/engine/player.h"

#include "logica/engine/classic.h"

/* The lower levels misjudge as people do: they grab armies, overrate edges, and look a move or
 * two ahead. */
static const Taste tastes[] = {
    {.army = 4, .corner = -6, .beside_corner = 8, .whim = 14, .depth = 1},
    {.army = 4, .corner = 30, .edge = 4, .whim = 14, .depth = 1},
    {.army = 3, .corner = 50, .edge = 4, .beside_corner = -4, .whim = 20, .depth = 2, .solve = 4},
    {.corner = 80,
     .edge = 1,
     .beside_corner = -16,
     .mobility = 6,
     .whim = 8,
     .depth = 3,
     .solve = 6},
};

typedef struct {
    int32_t depth;
    int32_t solve;
    int32_t whim;   /* in SCORE_UNITs */
    uint64_t nodes; /* keeps the answer on time, yet the same on every machine */
    int32_t memory;
} Strength;

static const Strength strengths[] = {
    {2, 8, 4 * SCORE_UNIT, 800000, ENGINE_MEMORY_SMALL},
    {3, 10, SCORE_UNIT, 800000, ENGINE_MEMORY_SMALL},
    {4, 13, 0, 800000, ENGINE_MEMORY_SMALL},
    {7, 16, 0, 800000, ENGINE_MEMORY_SMALL},
    {10, 19, 0, 6000000, ENGINE_MEMORY_PLAY},
    {16, 24, 0, 12000000, ENGINE_MEMORY_PLAY},
};

enum {
    OPENING_EMPTIES = 55, /* from here up, near-equal moves are all played */
    OPENING_DEPTH = 10,
    OPENING_WHIM = SCORE_UNIT,
    HINT_NODES = 4000000,
    HINT_SOLVE = 18,
    HINT_DEPTH = 12
};

Engine *player_engine(Player *player, int32_t memory) {
    memory = player->frugal ? ENGINE_MEMORY_SMALL : memory;
    if (player->engine != NULL && player->memory == memory) {
        engine_forget(player->engine);
    } else {
        engine_destroy(player->engine);
        player->engine = engine_create(player->threads, memory);
        player->memory = memory;
    }
    return player->engine;
}

void player_free(Player *player) {
    engine_destroy(player->engine);
    player->engine = NULL;
}

static Move pick(const Answer *answer, int32_t whim, Rng rng) {
    Move choice = answer->moves[0].move;
    int32_t best = INT32_MIN;
    for (int32_t i = 0; i < answer->count && whim > 0 && !answer->exact; i++) {
        const Move move = answer->moves[i].move;
        const uint64_t draw = rng_peek(rng, (uint64_t)move.square * (LINE_ALL + 1) + move.line);
        const int32_t score = answer->moves[i].score + (int32_t)(draw % (uint64_t)(whim + 1));
        if (score > best) {
            best = score;
            choice = move;
        }
    }
    return choice;
}

Move player_choose(Player *player, Board board, Rule rule, Skill skill, const atomic_bool *stop) {
    Rng rng = {rng_mix(rng_mix(skill.seed ^ board.own) ^ board.other)};
    Move moves[MAX_MOVES];
    if (board_moves(board, rule, moves) == 1) {
        return moves[0];
    }
    if (skill.time == 0 && skill.level <= (int32_t)COUNT_OF(tastes)) {
        return classic_choose(board, rule, &tastes[skill.level - 1], &rng);
    }
    Query query = {.board = board, .rule = rule, .stop = stop};
    int32_t whim = 0;
    if (skill.time > 0) {
        /* What earlier moves found is kept: a timed game does not repeat anyway. */
        if (player->engine == NULL || player->memory != ENGINE_MEMORY_PLAY) {
            player_engine(player, ENGINE_MEMORY_PLAY);
        }
        query.time = skill.time - (skill.time > 10) - skill.time / 100;
    } else {
        const Strength *strength = &strengths[(size_t)skill.level - COUNT_OF(tastes) - 1];
        player_engine(player, strength->memory);
        query.depth = strength->depth;
        query.solve = strength->solve;
        query.nodes = strength->nodes;
        whim = strength->whim;
    }
    if (squares_count(board_empty(board)) >= OPENING_EMPTIES) {
        whim = max32(whim, OPENING_WHIM);
        query.depth = query.depth > 0 ? min32(query.depth, OPENING_DEPTH) : OPENING_DEPTH;
    }
    query.every_move = whim > 0;
    Answer answer;
    engine_search(player->engine, &query, &answer);
    return pick(&answer, whim, rng);
}

void player_hint(Player *player, Board board, Rule rule, const atomic_bool *stop, Answer *answer) {
    const Query query = {.board = board,
                         .rule = rule,
                         .depth = HINT_DEPTH,
                         .solve = HINT_SOLVE,
                         .nodes = HINT_NODES,
                         .every_move = true,
                         .stop = stop};
    engine_search(player_engine(player, ENGINE_MEMORY_PLAY), &query, answer);
}

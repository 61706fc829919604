#include "logica/engine/player.h"

#include "logica/engine/classic.h"

#include <assert.h>

/* The lower levels misjudge as people do: they grab armies, overrate edges, and look a move or
 * two ahead. */
static const Judgement judgements[] = {
    {.army = 4, .corner = -6, .beside_corner = 8, .noise = 14, .depth = 1},
    {.army = 4, .corner = 30, .edge = 4, .noise = 14, .depth = 1},
    {.army = 3, .corner = 50, .edge = 4, .beside_corner = -4, .noise = 20, .depth = 2, .solve = 4},
    {.corner = 80,
     .edge = 1,
     .beside_corner = -16,
     .mobility = 6,
     .noise = 8,
     .depth = 3,
     .solve = 6},
};

/* The levels above those are the full search, held back. */
typedef struct {
    int32_t depth;
    int32_t solve;
    int32_t noise;  /* in SCORE_UNITs */
    uint64_t nodes; /* keeps the answer on time, yet the same on every machine */
    int32_t memory;
    bool book;
    bool network;
} Strength;

static const Strength strengths[] = {
    {.depth = 2,
     .solve = 8,
     .noise = 4 * SCORE_UNIT,
     .nodes = 800000,
     .memory = ENGINE_MEMORY_SMALL},
    {.depth = 3, .solve = 10, .noise = SCORE_UNIT, .nodes = 800000, .memory = ENGINE_MEMORY_SMALL},
    {.depth = 4, .solve = 13, .nodes = 800000, .memory = ENGINE_MEMORY_SMALL},
    {.depth = 7, .solve = 16, .nodes = 800000, .memory = ENGINE_MEMORY_SMALL},
    {.depth = 10, .solve = 19, .nodes = 6000000, .memory = ENGINE_MEMORY_PLAY, .book = true},
    {.depth = 20,
     .solve = 24,
     .nodes = 12000000,
     .memory = ENGINE_MEMORY_PLAY,
     .book = true,
     .network = true},
};

enum {
    CLASSIC_LEVELS = COUNT_OF(judgements),
    SEARCH_LEVELS = COUNT_OF(strengths),
    OPENING_EMPTIES = 55, /* from here up, near-equal moves are all played */
    OPENING_DEPTH = 10,
    OPENING_NOISE = SCORE_UNIT,
    BOOK_NOISE = 3 * SCORE_UNIT, /* with less, nearly every game would follow the main line */
    HINT_NODES = 4000000,
    HINT_SOLVE = 18,
    HINT_DEPTH = 14
};

Engine *player_engine(Player *player, int32_t memory) {
    if (player->most_memory > 0) {
        memory = min32(memory, player->most_memory);
    }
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

/* The draw is keyed by the move, so it does not depend on the order in which moves were ranked. */
static int32_t noise_for(Move move, int32_t most, Rng rng) {
    const uint64_t draw = rng_peek(rng, (uint64_t)move.square * (LINE_ALL + 1) + move.line);
    return (int32_t)(draw % (uint64_t)(most + 1));
}

/* The best move once each score has had noise added. What was counted to the end is not blurred. */
static Move best_with_noise(const Answer *answer, int32_t noise, Rng rng) {
    assert(answer->count > 0);
    Move choice = answer->moves[0].move;
    if (noise == 0 || answer->exact) {
        return choice;
    }
    int32_t best = INT32_MIN;
    for (int32_t i = 0; i < answer->count; i++) {
        const Move move = answer->moves[i].move;
        const int32_t score = answer->moves[i].score + noise_for(move, noise, rng);
        if (score > best) {
            best = score;
            choice = move;
        }
    }
    return choice;
}

/* Leaves a margin in which to stop and answer: a hundredth, and a millisecond if it can. */
static Millis search_time(Millis allowed) {
    enum { FEW_MILLIS = 10 };
    Millis margin = allowed / 100;
    if (allowed > FEW_MILLIS) {
        margin++;
    }
    return allowed - margin;
}

static const Strength *strength_of(int32_t level) {
    assert(level > CLASSIC_LEVELS && level <= CLASSIC_LEVELS + SEARCH_LEVELS);
    return &strengths[level - CLASSIC_LEVELS - 1];
}

Move player_choose(Player *player, Board board, Rule rule, Skill skill, const atomic_bool *stop) {
    Rng rng = {rng_mix(rng_mix(skill.seed ^ board.own) ^ board.other)};
    Move moves[MAX_MOVES];
    if (board_moves(board, rule, moves) == 1) {
        return moves[0];
    }
    if (skill.time == 0 && skill.level <= CLASSIC_LEVELS) {
        assert(skill.level >= 1);
        return classic_choose(board, rule, &judgements[skill.level - 1], &rng);
    }
    Query query = {.board = board, .rule = rule, .stop = stop};
    int32_t noise = 0;
    if (skill.time > 0) {
        /* What earlier moves found is kept: a timed game does not repeat anyway. */
        if (player->engine == NULL || player->memory != ENGINE_MEMORY_PLAY) {
            player_engine(player, ENGINE_MEMORY_PLAY);
        }
        query.time = search_time(skill.time);
        query.book = true;
    } else {
        const Strength *strength = strength_of(skill.level);
        player_engine(player, strength->memory);
        query.depth = strength->depth;
        query.solve = strength->solve;
        query.nodes = strength->nodes;
        query.time = search_time(skill.most_time);
        query.book = strength->book;
        query.plain = !strength->network;
        noise = strength->noise;
    }
    if (squares_count(board_empty(board)) >= OPENING_EMPTIES) {
        noise = max32(noise, OPENING_NOISE);
        if (query.depth == 0 || query.depth > OPENING_DEPTH) {
            query.depth = OPENING_DEPTH;
        }
    }
    query.best = noise > 0 ? EVERY_MOVE : 1;
    Answer answer;
    engine_search(player->engine, &query, &answer);
    return best_with_noise(&answer, answer.from_book ? BOOK_NOISE : noise, rng);
}

void player_hint(Player *player, Board board, Rule rule, const atomic_bool *stop, Answer *answer) {
    const Query query = {.board = board,
                         .rule = rule,
                         .depth = HINT_DEPTH,
                         .solve = HINT_SOLVE,
                         .nodes = HINT_NODES,
                         .best = EVERY_MOVE,
                         .book = true,
                         .stop = stop};
    engine_search(player_engine(player, ENGINE_MEMORY_PLAY), &query, answer);
}

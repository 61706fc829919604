/* The ten levels: four simple heuristic players, and then the engine within growing limits.
 * From level 3 up, they open as people do. */
#include "logica/engine/player.h"

#include "logica/engine/popular.h"

#include <assert.h>

/* Levels 1 to 4 misjudge as people do: they grab discs, overrate edges, and look only a move or two
 * ahead. */
static const Heuristic heuristic_levels[] = {
    {.disc = 4, .corner = -6, .beside_corner = 8, .noise = 14, .depth = 1},
    {.disc = 4, .corner = 30, .edge = 4, .noise = 14, .depth = 1},
    {.disc = 3,
     .corner = 50,
     .edge = 4,
     .beside_corner = -4,
     .noise = 20,
     .depth = 2,
     .solve_empties = 4},
    {.corner = 80,
     .edge = 1,
     .beside_corner = -16,
     .mobility = 6,
     .noise = 8,
     .depth = 3,
     .solve_empties = 6},
};

/* Levels 5 to 10 are the engine's search, within these limits. */
typedef struct {
    int32_t depth;
    int32_t solve_empties;
    int32_t noise;  /* in SCORE_UNITs */
    uint64_t nodes; /* bounds the time, and gives the same move on every machine */
    int32_t memory;
    bool use_book;
} SearchLevel;

/* The columns are depth, solve_empties, noise, nodes, memory and use_book. */
static const SearchLevel search_levels[] = {
    {1, 8, 8 * SCORE_UNIT, 800000, ENGINE_MEMORY_SMALL, false},
    {2, 10, 7 * SCORE_UNIT, 800000, ENGINE_MEMORY_SMALL, false},
    {2, 13, 0, 800000, ENGINE_MEMORY_SMALL, false},
    {4, 16, 0, 800000, ENGINE_MEMORY_SMALL, false},
    {8, 19, 0, 6000000, ENGINE_MEMORY_PLAY, true},
    {20, 24, 0, 12000000, ENGINE_MEMORY_PLAY, true},
};

enum {
    HEURISTIC_LEVELS = COUNT_OF(heuristic_levels),
    SEARCH_LEVELS = COUNT_OF(search_levels),
    OPENING_EMPTIES = 55, /* with this many or more, noise varies the opening */
    OPENING_DEPTH = 10,
    OPENING_NOISE = SCORE_UNIT,
    BOOK_NOISE = 3 * SCORE_UNIT, /* with less, nearly every game would follow the main line */
    FIRST_POPULAR_LEVEL = 3,
    POPULAR_PLIES_PER_LEVEL = POPULAR_PLIES / (HEURISTIC_LEVELS + SEARCH_LEVELS),
    POPULAR_MAX_COST = 2 * SCORE_UNIT, /* what a level with a book gives up to play as people do */
    WIPEOUT_DISCS = 4,                 /* with this many or fewer, a side may soon lose them all */
    HINT_NODES = 4000000,
    HINT_SOLVE_EMPTIES = 18,
    HINT_DEPTH = 14
};

/* The output of `make ratings`. */
static const int32_t ratings[RULE_COUNT][HEURISTIC_LEVELS + SEARCH_LEVELS] = {
    [RULE_STANDARD] = {400, 680, 1091, 1546, 1976, 2248, 2438, 2735, 3149, 3446},
    [RULE_DIRECTIONAL] = {400, 668, 1133, 1701, 2264, 2515, 2738, 2967, 3173, 3321},
};

int32_t level_rating(Rule rule, int32_t level) {
    assert(level >= 1 && level <= HEURISTIC_LEVELS + SEARCH_LEVELS);
    return ratings[rule][level - 1];
}

/* A finished game is scored on a scale far above that of any heuristic. */
enum {
    WIN_SCORE = 100000,
    FINAL_DISC_SCORE = WIN_SCORE / SQUARE_COUNT,
    SCORE_INFINITE = 2 * WIN_SCORE
};

#define ALL_SQUARES UINT64_MAX
#define EDGES UINT64_C(0x7e8181818181817e) /* without the corners */

static int32_t lead_in(Board board, Squares region) {
    return squares_count(board.own & region) - squares_count(board.other & region);
}

static Squares beside_empty_corners(Board board) {
    /* Each corner with its three neighbours. */
    static const Squares blocks[] = {0x0303, 0xc0c0, UINT64_C(0x0303) << 48,
                                     UINT64_C(0xc0c0) << 48};
    const Squares empty_corners = CORNERS & board_empty(board);
    Squares beside = 0;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if ((blocks[i] & empty_corners) != 0) {
            beside |= blocks[i];
        }
    }
    return beside;
}

static int32_t evaluate(Board board, const Heuristic *heuristic) {
    const int32_t mobility_lead =
        squares_count(board_legal(board)) - squares_count(board_legal(board_pass(board)));
    return heuristic->disc * lead_in(board, ALL_SQUARES) +
           heuristic->corner * lead_in(board, CORNERS) + heuristic->edge * lead_in(board, EDGES) +
           heuristic->beside_corner * lead_in(board, beside_empty_corners(board)) +
           heuristic->mobility * mobility_lead;
}

static int32_t alpha_beta(Board board, Rule rule, const Heuristic *heuristic, int32_t depth,
                          int32_t alpha, int32_t beta) {
    if (depth == 0 && board_empty(board) != 0) {
        return evaluate(board, heuristic);
    }
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    if (count == 0) {
        if (board_finished(board)) {
            return board_final_score(board) * FINAL_DISC_SCORE;
        }
        return -alpha_beta(board_pass(board), rule, heuristic, depth, -beta, -alpha);
    }
    for (int32_t i = 0; i < count && alpha < beta; i++) {
        const Board next = board_play(board, moves[i]);
        alpha = max32(alpha, -alpha_beta(next, rule, heuristic, depth - 1, -beta, -alpha));
    }
    return alpha;
}

Move heuristic_choose(Board board, Rule rule, const Heuristic *heuristic, Rng *rng) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    const int32_t empties = squares_count(board_empty(board));
    const int32_t depth = empties <= heuristic->solve_empties ? empties : heuristic->depth;
    assert(count > 0 && depth > 0);
    Move choice = MOVE_PASS;
    int32_t best = -SCORE_INFINITE;
    for (int32_t i = 0; i < count; i++) {
        /* The noise is drawn first, so that the search knows what score would beat the best. */
        const int32_t noise = rng_below(rng, heuristic->noise + 1);
        const int32_t to_beat = best - noise;
        const Board next = board_play(board, moves[i]);
        const int32_t score =
            -alpha_beta(next, rule, heuristic, depth - 1, -SCORE_INFINITE, -to_beat);
        if (score > to_beat) {
            best = score + noise;
            choice = moves[i];
        }
    }
    return choice;
}

Engine *player_engine(Player *player, int32_t memory) {
    if (player->max_memory > 0) {
        memory = min32(memory, player->max_memory);
    }
    if (player->engine != NULL && player->memory == memory) {
        engine_clear(player->engine);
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

/* The random draw is keyed by the move, so it does not depend on the order of the moves. */
static int32_t noise_for(Move move, int32_t max, Rng rng) {
    const uint64_t draw = rng_peek(rng, (uint64_t)move.square * (LINE_ALL + 1) + move.line);
    return (int32_t)(draw % (uint64_t)(max + 1));
}

/* Returns the best move after adding noise to each score. Exact scores get no noise. */
static Move best_with_noise(const SearchResult *result, int32_t noise, Rng rng) {
    assert(result->count > 0);
    Move choice = result->moves[0].move;
    if (noise == 0 || result->exact) {
        return choice;
    }
    int32_t best = INT32_MIN;
    for (int32_t i = 0; i < result->count; i++) {
        const Move move = result->moves[i].move;
        const int32_t score = result->moves[i].score + noise_for(move, noise, rng);
        if (score > best) {
            best = score;
            choice = move;
        }
    }
    return choice;
}

/* Leaves a margin in which to stop and answer: 1% of the time, and another millisecond unless the
 * time is very short. */
static Millis search_time(Millis allowed) {
    enum { SHORT_TIME = 10 };
    Millis margin = allowed / 100;
    if (allowed > SHORT_TIME) {
        margin++;
    }
    return allowed - margin;
}

static const SearchLevel *search_level(int32_t level) {
    assert(level > HEURISTIC_LEVELS && level <= HEURISTIC_LEVELS + SEARCH_LEVELS);
    return &search_levels[level - HEURISTIC_LEVELS - 1];
}

/* The network likes having few discs, and a shallow or pruned search can miss that the last of them
 * will be taken. Returns `move`, or a safer one if it loses by force within a few plies. */
static Move avoid_wipeout(Board board, Rule rule, Move move, Rng *rng) {
    static const Heuristic survivor = {.disc = 1, .corner = 30, .depth = 8};
    const bool is_lost = squares_count(board.own) <= WIPEOUT_DISCS &&
                         alpha_beta(board_play(board, move), rule, &survivor, survivor.depth - 1,
                                    FINAL_DISC_SCORE, FINAL_DISC_SCORE + 1) > FINAL_DISC_SCORE;
    return is_lost ? heuristic_choose(board, rule, &survivor, rng) : move;
}

/* Returns the squares that cost little, by the book or else by a short search. */
static Squares sound_squares(Player *player, Board board, Skill skill, const atomic_bool *stop) {
    const SearchLevel *limits = search_level(skill.level);
    const SearchQuery query = {.board = board,
                               .rule = RULE_STANDARD,
                               .depth = min32(limits->depth, OPENING_DEPTH),
                               .nodes = limits->nodes,
                               .time = search_time(skill.max_time),
                               .multi_pv = EVERY_MOVE,
                               .use_book = true,
                               .stop = stop};
    SearchResult result;
    engine_search(player_engine(player, limits->memory), &query, &result);
    Squares sound = 0;
    for (int32_t i = 0; i < result.count; i++) {
        if (result.score - result.moves[i].score <= POPULAR_MAX_COST) {
            sound |= square_bit(result.moves[i].move.square);
        }
    }
    return sound;
}

/* Returns the squares among which a level opens as people do, or none if it chooses by itself. */
static Squares squares_to_follow(Player *player, Board board, Rule rule, Skill skill,
                                 const atomic_bool *stop) {
    const int32_t plies = squares_count(board_empty(BOARD_START) & ~board_empty(board));
    if (rule != RULE_STANDARD || skill.time > 0 || skill.level < FIRST_POPULAR_LEVEL ||
        plies >= skill.level * POPULAR_PLIES_PER_LEVEL) {
        return 0;
    }
    const Squares popular = popular_squares(board);
    if (popular != 0 && skill.level > HEURISTIC_LEVELS && search_level(skill.level)->use_book) {
        return popular & sound_squares(player, board, skill, stop);
    }
    return popular;
}

Move player_choose(Player *player, Board board, Rule rule, Skill skill, const atomic_bool *stop) {
    Rng rng = {rng_mix(rng_mix(skill.seed ^ board.own) ^ board.other)};
    Move moves[MAX_MOVES];
    if (board_moves(board, rule, moves) == 1) {
        return moves[0];
    }
    const Millis started = clock_now();
    const Squares popular = squares_to_follow(player, board, rule, skill, stop);
    if (popular != 0) {
        return popular_draw(board, popular, &rng);
    }
    if (skill.max_time > 0) {
        skill.max_time = max64(skill.max_time - (clock_now() - started), 1);
    }
    if (skill.time == 0 && skill.level <= HEURISTIC_LEVELS) {
        assert(skill.level >= 1);
        return heuristic_choose(board, rule, &heuristic_levels[skill.level - 1], &rng);
    }
    SearchQuery query = {.board = board, .rule = rule, .stop = stop};
    int32_t noise = 0;
    if (skill.time > 0) {
        /* The hash table is kept between moves, since a timed game is not repeatable anyway. */
        if (player->engine == NULL || player->memory != ENGINE_MEMORY_PLAY) {
            player_engine(player, ENGINE_MEMORY_PLAY);
        }
        query.time = search_time(skill.time);
        query.use_book = true;
    } else {
        const SearchLevel *limits = search_level(skill.level);
        player_engine(player, limits->memory);
        query.depth = limits->depth;
        query.solve_empties = limits->solve_empties;
        query.nodes = limits->nodes;
        query.time = search_time(skill.max_time);
        query.use_book = limits->use_book;
        noise = limits->noise;
    }
    if (squares_count(board_empty(board)) >= OPENING_EMPTIES) {
        noise = max32(noise, OPENING_NOISE);
        if (query.depth == 0 || query.depth > OPENING_DEPTH) {
            query.depth = OPENING_DEPTH;
        }
    }
    query.multi_pv = noise > 0 ? EVERY_MOVE : 1;
    SearchResult result;
    engine_search(player->engine, &query, &result);
    const Move move = best_with_noise(&result, result.from_book ? BOOK_NOISE : noise, rng);
    return result.exact || skill.time > 0 ? move : avoid_wipeout(board, rule, move, &rng);
}

void player_hint(Player *player, Board board, Rule rule, const atomic_bool *stop,
                 SearchResult *result) {
    const SearchQuery query = {.board = board,
                               .rule = rule,
                               .depth = HINT_DEPTH,
                               .solve_empties = HINT_SOLVE_EMPTIES,
                               .nodes = HINT_NODES,
                               .multi_pv = EVERY_MOVE,
                               .use_book = true,
                               .stop = stop};
    engine_search(player_engine(player, ENGINE_MEMORY_PLAY), &query, result);
}

/* The Swiss system: a round is the pairing with the least total penalty. The figures are the
 * federation's, and docs/pairing.md lists them. */
#include "base/rng.h"
#include "base/text.h"
#include "matching.h"
#include "systems.h"

#include <stdlib.h>

/* This is more than all the other penalties of any round together. */
#define FORBIDDEN (INT64_C(1) << 36)

enum { SECOND_GAME = 5000000, SAME_COLOUR_AGAIN = 15 };

/* The federation has no such penalty. It is above that of any gap, and below a second game's. */
enum { SECOND_ROUND_WITHOUT_GAME = 2500000 };

/* These are by half-points, and by games. The last figure of each also holds for any more. */
static const int32_t gap_penalties[] = {0,       20000,   40588,   62785,  87119,  114041,  143998,
                                        177453,  214908,  256910,  304062, 357037, 416582,  483534,
                                        558828,  643514,  738767,  845906, 966413, 1101949, 1254381,
                                        1425805, 1618578, 1835345, 2079081};
static const int32_t imbalance_penalties[] = {0, 20, 105, 225, 530, 1075};

/* A colour as it changes a player's balance. */
typedef enum { AS_WHITE = -1, AS_NEITHER = 0, AS_BLACK = 1 } Colour;

typedef struct {
    int32_t entrant;
    uint64_t lot; /* settles whatever the penalties leave open */
    int32_t half_points;
    int32_t balance; /* games with Black less games with White */
    int32_t game_count;
    int8_t colours[MAX_ROUNDS + 1]; /* a Colour for each round */
    bool has_had_bye;
} Player;

/* The players who are to be paired. With an odd count, the index after the last is the bye. */
typedef struct {
    Player *players;
    int32_t count;
    int32_t size; /* `count`, rounded up to be even */
    int32_t rounds_played;
    int32_t lowest_half_points;
    int64_t *repeat_penalties; /* by Black and White */
} Field;

/* ---- What has happened so far ---- */

static int compare_lots(const void *first, const void *second) {
    const Player *a = first;
    const Player *b = second;
    return a->lot != b->lot ? (a->lot > b->lot ? 1 : -1) : compare64(a->entrant, b->entrant);
}

/* Every entry changes all the lots, so nobody can choose an opponent by when they enter. They come
 * only from what a results file keeps, so that the file gives the same next round. */
static void draw_lots(const Tournament *tournament, Field *field) {
    uint64_t seed = hash_combine(string_hash(tournament->title), (uint64_t)tournament->date);
    seed = hash_combine(seed, (uint64_t)field->rounds_played);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        seed += rng_mix((uint64_t)tournament->entrants[i].number);
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const Entrant *entrant = &tournament->entrants[i];
        if (!entrant->has_withdrawn) {
            const uint64_t lot = rng_mix(hash_combine(seed, (uint64_t)entrant->number));
            field->players[field->count++] = (Player){.entrant = i, .lot = lot};
        }
    }
    qsort(field->players, (size_t)field->count, sizeof(Player), compare_lots);
}

static void note_result(Player *player, const Pairing *pairing, Side side) {
    player->half_points += pairing_half_points(pairing, side);
    player->has_had_bye |= pairing->state == PAIRING_BYE;
    if (pairing->state == PAIRING_PLAYED) {
        const Colour colour = side == SIDE_BLACK ? AS_BLACK : AS_WHITE;
        player->colours[pairing->round] = (int8_t)colour;
        player->balance += colour;
        player->game_count++;
    }
}

static void note_meeting(Field *field, int32_t black, int32_t white, bool was_played) {
    int64_t *same = &field->repeat_penalties[black * field->size + white];
    int64_t *opposite = &field->repeat_penalties[white * field->size + black];
    *same = max64(*same, was_played ? FORBIDDEN : SECOND_ROUND_WITHOUT_GAME);
    *opposite = max64(*opposite, was_played ? SECOND_GAME : SECOND_ROUND_WITHOUT_GAME);
}

static void note_pairings(const Tournament *tournament, Field *field) {
    int32_t places[MAX_ENTRANTS];
    for (int32_t i = 0; i < MAX_ENTRANTS; i++) {
        places[i] = NO_ENTRANT;
    }
    for (int32_t i = 0; i < field->count; i++) {
        places[field->players[i].entrant] = i;
    }
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        const int32_t black = places[pairing->players[SIDE_BLACK]];
        const int32_t white =
            pairing->state == PAIRING_BYE ? NO_ENTRANT : places[pairing->players[SIDE_WHITE]];
        if (black != NO_ENTRANT) {
            note_result(&field->players[black], pairing, SIDE_BLACK);
        }
        if (white != NO_ENTRANT) {
            note_result(&field->players[white], pairing, SIDE_WHITE);
        }
        if (black != NO_ENTRANT && white != NO_ENTRANT) {
            note_meeting(field, black, white, pairing->state == PAIRING_PLAYED);
        }
    }
}

static Field field_of(const Tournament *tournament) {
    Field field = {.players = allocate((size_t)tournament->entrant_count + 1, sizeof(Player)),
                   .rounds_played = tournament_round(tournament),
                   .lowest_half_points = INT32_MAX};
    draw_lots(tournament, &field);
    field.size = field.count + field.count % 2;
    field.repeat_penalties = allocate((size_t)field.size * (size_t)field.size + 1, sizeof(int64_t));
    note_pairings(tournament, &field);
    for (int32_t i = 0; i < field.count; i++) {
        field.lowest_half_points = min32(field.lowest_half_points, field.players[i].half_points);
    }
    return field;
}

/* ---- Penalties ---- */

static int64_t gap_penalty(int32_t gap) {
    return gap_penalties[min32(abs(gap), (int32_t)COUNT_OF(gap_penalties) - 1)];
}

static int64_t imbalance_penalty(int32_t balance) {
    return imbalance_penalties[min32(abs(balance), (int32_t)COUNT_OF(imbalance_penalties) - 1)];
}

static int64_t colour_penalty(const Field *field, const Player *player, Colour colour) {
    return imbalance_penalty(player->balance + colour) +
           (player->colours[field->rounds_played] == colour ? SAME_COLOUR_AGAIN : 0);
}

static int64_t game_penalty(const Field *field, int32_t black, int32_t white) {
    const Player *players = field->players;
    return field->repeat_penalties[black * field->size + white] +
           gap_penalty(players[black].half_points - players[white].half_points) +
           colour_penalty(field, &players[black], AS_BLACK) +
           colour_penalty(field, &players[white], AS_WHITE);
}

/* The bye is an opponent who is half a point behind the last player. */
static int64_t bye_penalty(const Field *field, const Player *player) {
    if (player->has_had_bye) {
        return FORBIDDEN;
    }
    return gap_penalty(player->half_points - field->lowest_half_points + 1) +
           imbalance_penalty(player->balance) +
           (player->game_count < field->rounds_played ? SECOND_ROUND_WITHOUT_GAME : 0);
}

/* A pair's colours affect no other pair, so it costs what its better colours cost. */
static int64_t *pair_penalties(const Field *field) {
    const int32_t size = field->size;
    int64_t *penalties = allocate((size_t)size * (size_t)size, sizeof *penalties);
    for (int32_t a = 0; a < size; a++) {
        for (int32_t b = a + 1; b < size; b++) {
            const int64_t penalty =
                b == field->count ? bye_penalty(field, &field->players[a])
                                  : min64(game_penalty(field, a, b), game_penalty(field, b, a));
            penalties[a * size + b] = penalty;
            penalties[b * size + a] = penalty;
        }
    }
    return penalties;
}

/* ---- The round ---- */

/* If the penalties are equal, the two reverse the last round in which their colours differed. */
static bool takes_black(const Field *field, int32_t a, int32_t b) {
    const int order = compare64(game_penalty(field, a, b), game_penalty(field, b, a));
    if (order != 0) {
        return order < 0;
    }
    const Player *own = &field->players[a];
    const Player *other = &field->players[b];
    for (int32_t round = field->rounds_played; round > 0; round--) {
        if (own->colours[round] != other->colours[round]) {
            return own->colours[round] < other->colours[round];
        }
    }
    return own->lot % 2 == 0;
}

static Boards best_boards(const Field *field) {
    int64_t *penalties = pair_penalties(field);
    int32_t mates[MAX_ENTRANTS + 1];
    matching_find(field->size, penalties, mates);
    Boards boards = {0};
    for (int32_t a = 0; a < field->count; a++) {
        const int32_t b = mates[a];
        if (penalties[a * field->size + b] >= FORBIDDEN) {
            boards.count = 0;
            break;
        }
        if (b == field->count) {
            boards_add(&boards, field->players[a].entrant, NO_ENTRANT);
        } else if (a < b) {
            const bool is_black = takes_black(field, a, b);
            boards_add(&boards, field->players[is_black ? a : b].entrant,
                       field->players[is_black ? b : a].entrant);
        }
    }
    free(penalties);
    return boards;
}

Boards swiss_next_round(const Tournament *tournament) {
    const Field field = field_of(tournament);
    const Boards boards = field.count < 2 ? (Boards){0} : best_boards(&field);
    free(field.players);
    free(field.repeat_penalties);
    return boards;
}

/* Counts the moves that a base's games played in a position, and their results. */
#include "scan.h"

#include <stdlib.h>
#include <string.h>

/* How often each move was played in one position. */
typedef struct {
    int32_t games;
    int32_t counts[PACKED_MOVE_LIMIT]; /* indexed by packed IndexedMove */
} MoveCounts;

static void clear_counts(void *context) {
    memset(context, 0, sizeof(MoveCounts));
}

static bool count_moves(const Index *index, const Matches *matches, void *context) {
    MoveCounts *totals = context;
    (void)index;
    for (uint32_t i = 0; i < matches->count; i++) {
        totals->counts[matches->entries[matches->games[i]] % PACKED_MOVE_LIMIT]++;
    }
    totals->games += (int32_t)matches->count;
    return true;
}

/* Adds up the games that played `move` in any symmetry. Only legal moves are asked for, so a hash
 * collision can never put an illegal move in the list. */
static PlayedMove statistics_of(const int32_t counts[PACKED_MOVE_LIMIT], Board board, Move move) {
    const Symmetry asked = board_orientation(board);
    int32_t by_result[MOVER_HAD_NO_RESULT + 1] = {0};
    int32_t games = 0;
    for (Symmetry played = IDENTITY; played < SYMMETRY_COUNT; played++) {
        const Move as_played =
            move_transform(move, symmetry_compose(asked, symmetry_inverse(played)));
        for (MoverResult result = MOVER_WON; result <= MOVER_HAD_NO_RESULT; result++) {
            const int32_t count =
                counts[indexed_move_pack((IndexedMove){as_played, played, result})];
            by_result[result] += count;
            games += count;
        }
    }
    return (PlayedMove){.move = move,
                        .games = games,
                        .wins = by_result[MOVER_WON],
                        .draws = by_result[MOVER_DREW],
                        .losses = by_result[MOVER_LOST]};
}

static int most_played_first(const void *first, const void *second) {
    const PlayedMove *a = first;
    const PlayedMove *b = second;
    if (a->games != b->games) {
        return a->games > b->games ? -1 : 1;
    }
    return a->move.square != b->move.square ? a->move.square - b->move.square
                                            : a->move.line - b->move.line;
}

static void sort_moves(PositionStats *stats) {
    qsort(stats->moves, (size_t)stats->count, sizeof(PlayedMove), most_played_first);
}

static bool are_symmetric(Board board, Move a, Move b) {
    for (Symmetry symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (board_equal(board_transform(board, symmetry), board) &&
            move_equal(move_transform(a, symmetry), b)) {
            return true;
        }
    }
    return false;
}

/* The moves must be sorted, so that each group is merged under its most played move. */
static void merge_symmetric_moves(Board board, PositionStats *stats) {
    int32_t kept = 0;
    for (int32_t i = 0; i < stats->count; i++) {
        const PlayedMove move = stats->moves[i];
        PlayedMove *same = stats->moves;
        while (same < stats->moves + kept && !are_symmetric(board, same->move, move.move)) {
            same++;
        }
        if (same == stats->moves + kept) {
            stats->moves[kept++] = move;
            continue;
        }
        same->games += move.games;
        same->wins += move.wins;
        same->draws += move.draws;
        same->losses += move.losses;
    }
    stats->count = kept;
}

void archive_explore(const Archive *archive, Position position, Rule rule, const GameFilter *filter,
                     PositionStats *stats) {
    const GameSearch search = {.position = &position, .rule = rule, .filter = *filter};
    MoveCounts *totals = reallocate(NULL, 1, sizeof *totals);
    stats->games = 0;
    stats->count = 0;
    if (!archive_is_indexed(archive) ||
        !archive_scan(archive, (Scan){&search, false, clear_counts, count_moves, totals})) {
        free(totals);
        return;
    }
    Move moves[MAX_MOVES];
    const int32_t legal = board_moves(position.board, rule, moves);
    stats->games = totals->games;
    for (int32_t i = 0; i < legal; i++) {
        const PlayedMove played = statistics_of(totals->counts, position.board, moves[i]);
        if (played.games > 0) {
            stats->moves[stats->count++] = played;
        }
    }
    free(totals);
    sort_moves(stats);
    merge_symmetric_moves(position.board, stats);
    sort_moves(stats);
}

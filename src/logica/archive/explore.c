/* The moves that were played in a position. */
#include "index.h"

#include <stdlib.h>

/* `counts` is by packed Happening. Returns the number of games. */
static int32_t count_happenings(const Archive *archive, Position position, Rule rule,
                                int32_t counts[HAPPENINGS]) {
    const Entry key = entry_key(position, board_orientation(position.board), rule);
    Entry *entries = allocate(BLOCK_GAMES, sizeof(Entry));
    int32_t games = 0;
    for (uint32_t block = 0; block < archive->block_count; block++) {
        const uint32_t count =
            index_read_column(archive, &archive->blocks[block], column_of(position), entries);
        for (uint32_t i = 0; i < count; i++) {
            if (entry_has_key(entries[i], key)) {
                counts[entries[i] ^ key]++;
                games++;
            }
        }
    }
    free(entries);
    return games;
}

/* Each legal move is looked for, rather than each entry believed. */
static PlayedMove tally_move(const int32_t counts[HAPPENINGS], Board board, Move move) {
    const Symmetry asked = board_orientation(board);
    int32_t by_result[MOVER_HAD_NO_RESULT + 1] = {0};
    int32_t games = 0;
    for (Symmetry played = IDENTITY; played < SYMMETRY_COUNT; played++) {
        const Move there = move_mirror(move, symmetry_then(asked, symmetry_inverse(played)));
        for (MoverResult result = MOVER_WON; result <= MOVER_HAD_NO_RESULT; result++) {
            const int32_t count = counts[happening_pack((Happening){there, played, result})];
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

static void sort_moves(Explored *explored) {
    qsort(explored->moves, (size_t)explored->count, sizeof(PlayedMove), most_played_first);
}

static bool are_mirror_images(Board board, Move a, Move b) {
    for (Symmetry symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (board_equal(board_mirror(board, symmetry), board) &&
            move_equal(move_mirror(a, symmetry), b)) {
            return true;
        }
    }
    return false;
}

/* The moves are sorted, so the first of each kind has the most usual name. */
static void join_mirror_images(Board board, Explored *explored) {
    int32_t kept = 0;
    for (int32_t i = 0; i < explored->count; i++) {
        const PlayedMove move = explored->moves[i];
        PlayedMove *same = explored->moves;
        while (same < explored->moves + kept && !are_mirror_images(board, same->move, move.move)) {
            same++;
        }
        if (same == explored->moves + kept) {
            explored->moves[kept++] = move;
            continue;
        }
        same->games += move.games;
        same->wins += move.wins;
        same->draws += move.draws;
        same->losses += move.losses;
    }
    explored->count = kept;
}

void archive_explore(const Archive *archive, Position position, Rule rule, Explored *explored) {
    int32_t *counts = allocate(HAPPENINGS, sizeof *counts);
    Move moves[MAX_MOVES];
    const int32_t legal = board_moves(position.board, rule, moves);
    explored->games = count_happenings(archive, position, rule, counts);
    explored->count = 0;
    for (int32_t i = 0; i < legal; i++) {
        const PlayedMove played = tally_move(counts, position.board, moves[i]);
        if (played.games > 0) {
            explored->moves[explored->count++] = played;
        }
    }
    free(counts);
    sort_moves(explored);
    join_mirror_images(position.board, explored);
    sort_moves(explored);
}

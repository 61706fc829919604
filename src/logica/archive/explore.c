/* The moves that were played in a position. */
#include "index.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Position position;
    Rule rule;
    int32_t games;
    int32_t counts[HAPPENINGS]; /* by packed Happening */
} Tally;

static bool count_happenings(const Index *index, void *context) {
    Tally *tally = context;
    const Position position = tally->position;
    const Entry key = entry_key(position, board_orientation(position.board), tally->rule);
    Entry *entries = allocate(BLOCK_GAMES, sizeof(Entry));
    bool sound = true;
    tally->games = 0;
    memset(tally->counts, 0, sizeof tally->counts);
    for (uint32_t at = 0; sound && at < index->block_count; at++) {
        const uint32_t count = index->blocks[at].games;
        sound = index_read_column(index, &index->blocks[at], column_of(position), entries);
        for (uint32_t i = 0; sound && i < count; i++) {
            if (entry_has_key(entries[i], key)) {
                tally->counts[entries[i] ^ key]++;
                tally->games++;
            }
        }
    }
    free(entries);
    return sound;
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
    Tally *tally = reallocate(NULL, 1, sizeof *tally);
    tally->position = position;
    tally->rule = rule;
    explored->games = 0;
    explored->count = 0;
    if (!archive_is_indexed(archive) || !archive_look_up(archive, count_happenings, tally)) {
        free(tally);
        return;
    }
    Move moves[MAX_MOVES];
    const int32_t legal = board_moves(position.board, rule, moves);
    explored->games = tally->games;
    for (int32_t i = 0; i < legal; i++) {
        const PlayedMove played = tally_move(tally->counts, position.board, moves[i]);
        if (played.games > 0) {
            explored->moves[explored->count++] = played;
        }
    }
    free(tally);
    sort_moves(explored);
    join_mirror_images(position.board, explored);
    sort_moves(explored);
}

#include "samples.h"

#include <math.h>

enum { HELD_OUT_ONE_IN = 50 };

Samples samples_collect(const TrainingGame *games, size_t count, uint64_t wanted) {
    Samples samples = {allocate(count * (size_t)__builtin_popcountll(wanted), sizeof(Sample)), 0};
    for (size_t g = 0; g < count; g++) {
        Board board = BOARD_START;
        for (int32_t ply = 0; ply < games[g].count; ply++) {
            if (board_legal(board) == 0) {
                board = board_pass(board);
            }
            if ((wanted >> (GAME_PLIES - ply) & 1) != 0) {
                samples.items[samples.count++] =
                    (Sample){board, games[g].targets[ply], g % HELD_OUT_ONE_IN == 0};
            }
            board = board_play(board, games[g].moves[ply]);
        }
    }
    return samples;
}

void samples_shuffle(Samples samples, Rng *rng) {
    for (size_t i = samples.count; i > 1; i--) {
        const size_t other = rng_next(rng) % i;
        const Sample kept = samples.items[i - 1];
        samples.items[i - 1] = samples.items[other];
        samples.items[other] = kept;
    }
}

int8_t quantise(float weight) {
    return (int8_t)clamp32((int32_t)lroundf(weight), -INT8_MAX, INT8_MAX);
}

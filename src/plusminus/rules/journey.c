#include "plusminus/rules/journey.h"

#include <assert.h>

static const Puzzle puzzles[] = {
#include "journey.def"
};

static_assert(COUNT_OF(puzzles) == PUZZLE_COUNT, "every chapter is full");

const Puzzle *journey_puzzle(int32_t number) {
    assert(number >= 1 && number <= PUZZLE_COUNT);
    return &puzzles[number - 1];
}

PlusSetup puzzle_setup(const Puzzle *puzzle) {
    return (PlusSetup){.size = puzzle->size,
                       .max = puzzle->max,
                       .alternate = true,
                       .diagonals = (puzzle->twists & TWIST_STRAIGHT) == 0,
                       .dots = true,
                       .revisit = (puzzle->twists & TWIST_REVISIT) != 0,
                       .count_steps = (puzzle->twists & TWIST_ONE_POINT) != 0,
                       .hide = (puzzle->twists & TWIST_HIDE) != 0,
                       .solvable = true,
                       .seed = puzzle->seed};
}

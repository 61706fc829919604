/* The journey: puzzles in chapters, each with one idea. `make journey` picks them. Saves and stars
 * name a puzzle by its number, so a released one never changes. */
#ifndef PLUSMINUS_RULES_JOURNEY_H
#define PLUSMINUS_RULES_JOURNEY_H

#include "plusminus/rules/rules.h"

typedef enum {
    CHAPTER_FIRST_STEPS,
    CHAPTER_MIDDLE,
    CHAPTER_NO_CELL_BEHIND,
    CHAPTER_SIGN_AHEAD,
    CHAPTER_STRAIGHT,
    CHAPTER_WALKING_BACK,
    CHAPTER_ONE_POINT,
    CHAPTER_HIDDEN,
    CHAPTER_LARGE_NUMBERS,
    CHAPTER_LARGE_BOARDS,
    CHAPTER_COUNT
} Chapter;

enum { CHAPTER_LENGTH = 6, PUZZLE_COUNT = CHAPTER_COUNT * CHAPTER_LENGTH };

/* How a puzzle differs from `-a --solvable`. */
typedef enum { TWIST_STRAIGHT = 1, TWIST_REVISIT = 2, TWIST_ONE_POINT = 4, TWIST_HIDE = 8 } Twist;

typedef struct {
    int32_t grade;
    int32_t size;
    int32_t max;
    uint32_t twists;
    uint32_t seed;
} Puzzle;

/* Puzzles are numbered from 1. */
const Puzzle *journey_puzzle(int32_t number);

static inline Chapter journey_chapter(int32_t number) {
    return (Chapter)((number - 1) / CHAPTER_LENGTH);
}

/* Whether it is a puzzle, and not the last. */
static inline bool journey_goes_on(int32_t number) {
    return number >= 1 && number < PUZZLE_COUNT;
}

/* The options that it stands for. */
PlusSetup puzzle_setup(const Puzzle *puzzle);

#endif

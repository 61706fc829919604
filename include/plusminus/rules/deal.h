/* Where a board of +- comes from: a seed, the journey's list of puzzles, or text. */
#ifndef PLUSMINUS_RULES_DEAL_H
#define PLUSMINUS_RULES_DEAL_H

#include "base/text.h"
#include "plusminus/rules/rules.h"

/* Returns `setup` with all that -r, --solvable, --daily, --puzzle and --sums imply turned on. */
PlusSetup plus_expand_setup(PlusSetup setup);

void plus_deal(PlusMinus *game, const PlusSetup *setup);

/* Gives the path through every cell that a --solvable board is dealt along, which also solves
 * it. */
void solvable_tour(const PlusSetup *setup, int16_t tour[PLUS_MAX_CELLS]);

/* The journey is a series of puzzles, in chapters that each teach one idea. `make journey` picks
 * them. Saves and stars name a puzzle by its number, so a released puzzle must never change. */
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

/* Flags for the options that a puzzle has besides `-a --solvable`: +d, -r, -p and -o. */
typedef enum { TWIST_STRAIGHT = 1, TWIST_REVISIT = 2, TWIST_ONE_POINT = 4, TWIST_HIDE = 8 } Twist;

typedef struct {
    int32_t grade;
    int32_t size;
    int32_t max;
    uint32_t twists;
    uint32_t seed;
} JourneyPuzzle;

/* Puzzles are numbered from 1. */
const JourneyPuzzle *journey_puzzle(int32_t number);

static inline Chapter journey_chapter(int32_t number) {
    return (Chapter)((number - 1) / CHAPTER_LENGTH);
}

/* Whether a puzzle follows this one. It is false for 0, which is no puzzle. */
static inline bool journey_has_next(int32_t number) {
    return number >= 1 && number < PUZZLE_COUNT;
}

PlusSetup puzzle_setup(const JourneyPuzzle *puzzle);

enum { BOARD_FILE_LIMIT = 256 * 1024 }; /* in bytes */

/* Reads a pasted screen, or bare rows that end with a newline or `/`. An error names the row. */
bool plus_read_board(PlusMinus *game, const PlusSetup *setup, const char *text, Error *error);

/* Writes the board on one line, which plus_read_board() reads back. */
void plus_write_board(const PlusMinus *game, Text *out);

/* Writes the screen exactly as the original program prints it. */
void plus_write_screen(const PlusMinus *game, Text *out);

#endif

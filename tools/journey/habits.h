/* Players who follow one of the journey's ideas, by the rules themselves. */
#ifndef TOOLS_JOURNEY_HABITS_H
#define TOOLS_JOURNEY_HABITS_H

#include "plusminus/rules/rules.h"

/* Each takes only safe steps, and draws among those that its habit likes best. */
typedef enum {
    HABIT_NONE,
    HABIT_MIDDLE,       /* the result nearest the middle of the range */
    HABIT_LONELY_FIRST, /* the cell with the fewest neighbours left */
    HABIT_SIGN_AHEAD    /* the same, but of those that leave a safe step */
} Habit;

/* The percentage of its tries on which it clears the board. */
int32_t habit_share(const PlusMinus *game, Habit habit);

/* Under -o: whether something is unseen for the first two rounds, and yet no safe step can spoil
 * the board until all of it has been seen. */
bool needs_no_luck(const PlusMinus *game);

#endif

/* A match that is a puzzle: which of the player's moves are graded, and how. */
#ifndef LOGICA_PLAY_PUZZLE_H
#define LOGICA_PLAY_PUZZLE_H

#include "state.h"

/* Tells the player what to find. */
void puzzle_pose(Match *match);

/* Whether the player's next move is graded, so that every move's value must be known first. */
bool puzzle_needs_values(const Match *match);

/* Grades the move that has just been played, by the values in the machine's job. */
void puzzle_grade_move(Match *match);

/* Grades a game that is over. */
void puzzle_grade_ending(Match *match);

/* Only the first grade counts. In a match that is no puzzle it does nothing. */
void puzzle_set_grade(Match *match, PuzzleGrade grade);

#endif

/* Exercises made of the player's own mistakes. */
#ifndef LOGICA_SCHOOL_MISTAKES_H
#define LOGICA_SCHOOL_MISTAKES_H

#include "logica/engine/review.h"
#include "notebook.h"

/* `ply` is a mistake. */
Exercise exercise_of_mistake(Judge *judge, const Review *review, int32_t ply,
                             const atomic_bool *stop);

/* Reviews the latest finished game that has not been yet, and notes the player's worst moves in it.
 * False if there is none, or the player gives up waiting. */
bool mistakes_gather(Notebook *notebook, Rule rule);

#endif

/* Exercises made of the player's own mistakes. */
#ifndef LOGICA_SCHOOL_MISTAKES_H
#define LOGICA_SCHOOL_MISTAKES_H

#include "notebook.h"

/* Reviews the latest finished game of the filter's rules that has not been yet, and notes the
 * player's worst moves in it. False if there is none, or the player gives up waiting. */
bool mistakes_gather(Notebook *notebook, CardFilter filter);

#endif

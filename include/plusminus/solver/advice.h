/* A hint in two parts: what to notice, and then the step. Each notice is true of the position,
 * points the way that the step goes, and rests only on what the player can know. */
#ifndef PLUSMINUS_SOLVER_ADVICE_H
#define PLUSMINUS_SOLVER_ADVICE_H

#include "plusminus/rules/rules.h"

/* The first that holds is given. */
typedef enum {
    NOTICE_CUT_OFF,  /* `cell` can no longer be reached, on a board that could be cleared */
    NOTICE_HOPELESS, /* nor can such a board be cleared, for another reason */
    NOTICE_WAIT,     /* a step onto a dot keeps the number */
    NOTICE_LONELY,   /* `cell` has one other neighbour, so it is taken now or last */
    NOTICE_NEEDS,    /* `cell` can be taken next round only from `low` to `high` */
    NOTICE_TRAP,     /* `cell` is safe, but no step after it is */
    NOTICE_SPLITS,   /* taking `cell` would part the other numbers */
    NOTICE_FEWEST,   /* of the safe cells, one has the fewest neighbours left */
    NOTICE_ROOM, /* the next operator is known, and a result far from its end of the range suits it
                  */
    NOTICE_MIDDLE, /* the step ends nearest the middle of the range, which suits either operator */
    NOTICE_FITS    /* the numbers from `low` to `high` are safe now */
} Notice;

typedef struct {
    Step step; /* STEP_COUNT if none is known to be safe, and then there is no notice */
    Notice notice;
    int32_t cell; /* or NO_CELL */
    int32_t low;
    int32_t high;
} Advice;

/* For a game that is not over. */
Advice plus_advise(const PlusMinus *game);

#endif

/* How hard a board is, from 1 to 5, by how model players fare on it. docs/puzzles.md has the
 * method. A board gets the same grade on every machine. */
#ifndef PLUSMINUS_SOLVER_GRADE_H
#define PLUSMINUS_SOLVER_GRADE_H

#include "plusminus/rules/rules.h"

enum { NO_GRADE = 0, EASIEST_GRADE = 1, HARDEST_GRADE = 5 };

/* NO_GRADE for a board that is larger than 8 by 8, or that no plan could clear: one that refills,
 * draws its operators, or hides numbers along with -c or -r. */
int32_t plus_grade(const PlusSetup *setup);

/* Whether it is `grade`. Most boards that are not are told more quickly. */
bool plus_has_grade(const PlusSetup *setup, int32_t grade);

/* A board of that grade: the first from the seed `from` on, of the kind that is dealt for it.
 * SEED_UNSET starts anywhere. */
PlusSetup plus_deal_graded(int32_t grade, int64_t from);

int32_t plus_dealt_size(int32_t grade);

/* The grade for which a board could have been dealt so, or NO_GRADE. */
int32_t plus_dealt_grade(const PlusSetup *setup);

#endif

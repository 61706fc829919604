/* +- as a GameType, with its options and the spelling of its moves. The state is a PlusMinus, a
 * move is one of STEP_KEYS, and the only ending that is not a move is PLUS_STOP. */
#ifndef PLUSMINUS_RULES_GAME_H
#define PLUSMINUS_RULES_GAME_H

#include "game/session.h"
#include "plusminus/rules/rules.h"

/* The variant under which every daily board is scored. */
#define DAILY_VARIANT "--daily"

#define PLUS_STOP "stop"

extern const GameType plusminus_type;
extern const PlusSetup plus_defaults;

/* The courses of a race are the five grades, and then the three ranges of first sums. Dealing them
 * takes the grader, so the solver's folder defines this. */
extern const RaceRules plus_race_rules;
enum { PLUS_RACE_COURSES = 8 };

/* Refuses options that contradict each other. */
bool plus_setup_check(const PlusSetup *setup, Error *error);

/* Returns the name of the option that sets the whole board: "daily", "puzzle", "sums" or NULL. */
const char *plus_fixed_by(const PlusSetup *setup);

/* Whether two setups have equal options and seeds, once what they imply is turned on. */
bool plus_same_game(const PlusSetup *one, const PlusSetup *other);

/* Returns `setup` without its seed and the options that have no effect. Scores are compared between
 * games of one variant. */
PlusSetup plus_variant(PlusSetup setup);

MoveText step_text(Step step);

/* Returns STEP_COUNT for a key that is not a step. */
Step step_from_key(char key);

/* Adds the keys of the steps among the session's last `max_moves` moves. */
void plus_session_keys(const Session *session, int32_t max_moves, Text *out);

/* Adds a sum as `5 - 3 = 2`, or as `5 - ?` if its number is NUMBER_UNKNOWN. */
enum { NUMBER_UNKNOWN = -1 };
void sum_format(const PlusSetup *setup, Sum sum, Text *out);

#endif

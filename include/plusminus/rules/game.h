/* +- as a GameType. Its state is a PlusMinus, its moves are STEP_KEYS, and its ending is PLUS_STOP.
 */
#ifndef PLUSMINUS_RULES_GAME_H
#define PLUSMINUS_RULES_GAME_H

#include "game/session.h"
#include "plusminus/rules/rules.h"

#define PLUS_STOP "stop"

extern const GameType plusminus_type;
extern const PlusSetup plus_defaults;

/* Refuses options that contradict each other. */
bool plus_setup_check(const PlusSetup *setup, Error *error);

/* The name of the option that sets all the others, or NULL. */
const char *plus_fixed_by(const PlusSetup *setup);

/* Whether two setups come to the same, seeds included. */
bool plus_same_game(const PlusSetup *one, const PlusSetup *other);

/* What makes results comparable. Options that change nothing do not make another variant. */
PlusSetup plus_variant(PlusSetup setup);

MoveText step_text(Step step);

/* STEP_COUNT for anything else. */
Step step_from_key(char key);
Step step_from_text(const char *move);

/* The keys of the steps that have been taken, or of the `most` latest. */
void plus_session_steps(const Session *session, int32_t most, Text *out);

/* As `5 - 3 = 2`, or `5 - ?` for a number that is UNSEEN. */
enum { UNSEEN = -1 };
void sum_format(const PlusSetup *setup, Sum sum, Text *out);

#endif

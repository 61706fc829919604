/* What the referee stores in its database: a kiosk's members, their results, ratings and scores,
 * and the games at tables. Failures are reported by the caller's database_commit(). */
#ifndef REFEREE_STORAGE_H
#define REFEREE_STORAGE_H

#include "club/club_settings.h"
#include "game/scores.h"
#include "table.h"

/* False for a member who has been removed. */
bool member_exists(Database *database, int64_t member);
bool member_is_banned(Database *database, int64_t member);

/* Whether a member is neither removed nor banned. */
bool member_may_come(Database *database, int64_t member);

/* The member whose name looks like `name`, or NO_MEMBER. */
int64_t member_named(Database *database, const char *name);

/* The member whose code was typed, or NO_MEMBER. */
int64_t member_with_code(Database *database, const char *typed);

/* The member whose SSH key this is, or NO_MEMBER. */
int64_t member_with_key(Database *database, const char *key);

/* Adds a key that is nobody's, or notes that the member has used it. A member who has too many
 * loses the one that has gone unused for longest. */
void member_add_key(Database *database, int64_t member, const char *key);

KeyUse key_use(Database *database, const char *key);

/* Marks a key as shared, or else makes it the member's own again. */
void key_set_shared(Database *database, const char *key, int64_t member, bool is_shared);

/* Forgets all of a member's keys but `kept`, which may be "". Those marked as shared stay so. */
void member_forget_keys(Database *database, int64_t member, const char *kept);

/* Sets `name` to `wanted`, with a number appended if a member already has a name like that. */
void member_unused_name(Database *database, const char *wanted, char name[VISITOR_NAME_SIZE]);

/* A member's name, UNKNOWN_NAME for a removed member, or ~ and a Unix login for anyone else. */
void identity_name(Database *database, Identity identity, char out[PLAYER_NAME_SIZE]);

/* Whether another new member from `address` would be within the cap for the last 24 hours. */
bool signups_have_room(Database *database, const char *address, Cap cap);
void signups_add(Database *database, const char *address);

/* Deletes the addresses that no longer count. */
void signups_delete_old(Database *database);

ClubSettings settings_read(Database *database);

typedef struct {
    const char *game;   /* its table_game_key() */
    Millis ended;       /* since 1970 */
    const char *ladder; /* NULL for an unrated game */
    int64_t members[2]; /* by Side; NO_MEMBER for a Unix user */
    const char *login;  /* that Unix user's name, or NULL */
    Outcome outcome;    /* for Black */
    int64_t tournament; /* that the game belongs to, or 0 */
} GameResult;

/* Stores a result, and updates both ratings if it is rated. Each game is one Glicko-2 rating period
 * for its two players, and each UTC day that passes is a period with no games. */
void results_add(Database *database, const GameResult *result);
bool results_contain(Database *database, const char *game);

/* Whether two members are still under the limit on their rated games: in that tournament or, if it
 * is 0, outside tournaments in the last 24 hours. */
bool results_may_rate(Database *database, int64_t member, int64_t other, int64_t tournament);

/* A side's rating after a game, and the change that the game made. Both are 0 if it was unrated. */
void results_rating_after(Database *database, const char *game, Side side, int32_t *rating,
                          int32_t *change);

/* Removes a result from the scores, and recomputes its ladder without it. Returns false if there is
 * no result with that id. */
bool results_void(Database *database, int64_t id);

/* Queues a `row` line for each of a ladder's top `max_rows` members, and then one for `viewer` if
 * they rank lower. Members whose rounded ratings are equal share a place. */
void results_send_ladder(Database *database, const char *ladder, int32_t max_rows, int64_t viewer,
                         Connection *connection);

/* `opponent` is a member, whose name then serves as the score's variant, or NO_MEMBER. Returns
 * false if the member already has a score for the game called `name`, which may be "". */
bool results_add_score(Database *database, int64_t member, int64_t opponent, const Score *score,
                       const char *name);

/* Records a member's first try at a daily board. Later tries are ignored. */
void results_add_first_try(Database *database, int32_t date, int64_t member, int32_t points,
                           int32_t target, bool helped);

/* Writes a table's game, or deletes it if it was abandoned before it started. */
void games_write(Database *database, const Table *table);

/* Stores a finished game's result, ratings and scores, unless they are already stored. */
void games_record_result(Database *database, Table *table);

/* Stores one side's score, if that side is a member and the score is not yet stored. */
void games_add_score(Database *database, const Table *table, Side side);

/* Returns a new table for a stored game. A `number` of 0 loads the latest game with that id.
 * Returns NULL if the game is missing or damaged, and sets `damage` only if it is damaged. */
Table *games_load(Referee *referee, int64_t id, int32_t number, Error *damage);

/* Opens the table of each slow game that was open when the last referee stopped. */
void slow_games_reopen(Referee *referee);

/* Deletes the day-old games that never started, which a killed referee leaves behind. */
void games_delete_abandoned(Database *database);

/* The time since 1970 until which a guest from another account may return for a game or its result,
 * or 0 if there is no such guest. */
Millis games_owed_until(Database *database);

#endif

/* The referee's tournaments. The database is their only copy: each change loads one, alters it and
 * stores it again. tournament_storage.c does that, tournament_protocol.c handles the requests,
 * tournament_changes.c has what may be changed, and tournament_director.c starts the rounds and
 * looks after their tables. */
#ifndef REFEREE_TOURNAMENTS_H
#define REFEREE_TOURNAMENTS_H

#include "club/tournaments.h"
#include "kiosk_protocol.h"
#include "table.h"

/* ---- Storage. Failures are reported by the caller's database_commit(). ---- */

/* Returns false if there is none with that id. The caller frees `event` in either case. */
bool tournament_load(Referee *referee, int64_t id, ClubTournament *event);

/* Stores a new tournament, unless one has this token already, and returns its id. */
int64_t tournament_insert(Database *database, const ClubTournament *event, int64_t token);
void tournament_store(Database *database, const ClubTournament *event);
void tournament_delete(Database *database, int64_t id);

/* Returns false if the member has not entered that tournament. */
bool entrants_withdraw_member(Database *database, int64_t id, int64_t member);

/* If the table has just decided a tournament's game, stores that in the open transaction. */
void tournaments_store_result(Database *database, const Table *table);

/* ---- Requests ---- */

extern const KioskRequest tournament_requests[];

/* Queues an `event` line for each current tournament that the lobby may see. */
void tournaments_list_for_lobby(Referee *referee, Peer *lobby);

/* ---- Changes ---- */

/* A request to change a tournament. Unless it is refused, the caller stores or deletes `event`. */
typedef struct {
    Referee *referee;
    Peer *peer;
    Message *line;
    ClubTournament event;
    bool is_deleted;
} TournamentChange;

/* Makes the change that the rest of the line asks for. */
Refusal tournament_make_change(TournamentChange *change);

/* ---- Rounds and tables ---- */

/* Pairs the next round. Returns false if it cannot be paired. */
bool tournament_start_round(ClubTournament *event);

/* Makes a pairing pending, with a new game if it is to be played at a table. */
void tournament_open_pairing(const ClubTournament *event, Pairing *pairing);

/* Gives a pairing one of the states of absence, and withdraws whoever did not come. */
void tournament_mark_absent(Tournament *tournament, Pairing *pairing, PairingState state);

/* The table at which a pairing is to be played, or NULL. */
Table *tournament_table_of(const Referee *referee, const Pairing *pairing);

/* How long until the next round starts by itself, or NEVER. */
Millis tournament_next_round_in(const Referee *referee, int64_t id);

/* Call this when a tournament's rows in the database change. tournaments_update() does the rest. */
void tournament_note_change(Referee *referee, int64_t id);

/* Call this when what lobbies see of a tournament's table changes. A new table calls its players.
 */
void tournaments_note_table(Referee *referee, Table *table, bool is_new);

/* Call this for each table that has been saved. */
void tournaments_follow_result(Referee *referee, Table *table);

/* Call this when a member is removed or banned. */
void tournaments_withdraw_member(Referee *referee, int64_t member);

/* Carries on with the tournaments that were under way when the last referee stopped. */
void tournaments_resume(Referee *referee);

/* Opens and closes tables, starts the rounds that are due, and tells those who follow a tournament
 * that has changed. Returns when to call it again if nothing else happens. */
Millis tournaments_update(Referee *referee);

#endif

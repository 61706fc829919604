/* A tournament as a club holds it, with its organiser, its settings and its tables. The referee and
 * its clients share this type, and the rows of the protocol that carry it. */
#ifndef CLUB_TOURNAMENTS_H
#define CLUB_TOURNAMENTS_H

#include "club/club.h"
#include "club/events.h"

enum { MAX_PLAYER_NUMBER = 999999 };

typedef enum { VENUE_TABLES, VENUE_BOARD } Venue;

/* The keywords for PairingSystem, Venue and PairingState. Each array ends with NULL. */
extern const char *const system_words[];
extern const char *const venue_words[];
extern const char *const pairing_state_words[];

/* What the organiser chooses, apart from the game's options and what a Tournament itself holds. */
typedef struct {
    int32_t venue;    /* a Venue */
    int32_t rounds;   /* of a Swiss */
    Millis allowance; /* for which a player may be late or away in each game */
    Millis rest;      /* between rounds, at tables */
    bool rated;
} TournamentSettings;

/* The table at which a pairing is being played. Its name is "" if there is none. */
typedef struct {
    char name[TABLE_NAME_SIZE];
    Presence presence[2]; /* by Side */
} PairingTable;

/* Starts as {0}. If no Tournament.sender was given, it is the organiser's name, or "" for the
 * account's owner. */
typedef struct {
    int64_t id;
    Tournament tournament;
    TournamentSettings settings;
    const GameType *type;
    char options[LISTING_OPTIONS_SIZE];
    int64_t organiser; /* a member, or NO_MEMBER for the account's owner */
    bool is_held;      /* the next round waits for the organiser */
    bool has_ended_early;
    /* The referee fills these in only to send them. */
    Millis next_round_in; /* or NEVER */
    PairingTable *tables; /* one for each pairing */
} ClubTournament;

void club_tournament_free(ClubTournament *event);

/* How many rounds it will have had when it ends. */
int32_t club_tournament_length(const ClubTournament *event);
bool club_tournament_is_over(const ClubTournament *event);

/* Whether another round is to come, and every game so far has a result. */
bool club_tournament_is_between_rounds(const ClubTournament *event);

/* The account's owner may organise any of the club's tournaments. */
static inline bool club_tournament_is_run_by(const ClubTournament *event, int64_t member) {
    return member == NO_MEMBER || member == event->organiser;
}

/* A member's index among the entrants, or NO_ENTRANT. */
int32_t entrant_of_member(const Tournament *tournament, int64_t member);

/* Trims and cleans a typed name or title. Fails if it is empty or does not fit in `size` bytes. */
bool tournament_clean_text(const char *typed, char *out, size_t size, Error *error);

/* Add and parse the fields that both `tournament-open` and a tournament's first row have. */
void club_tournament_format_settings(const ClubTournament *event, Text *out);
void club_tournament_parse_settings(Message *line, const GameType *const *types,
                                    ClubTournament *event);

/* Adds the rows that answer the request `tournament`. */
void club_tournament_format(const ClubTournament *event, Text *out);

/* ---- Requests ---- */

/* Has the referee store a new tournament, and sets its id. */
bool club_open_tournament(Club *club, ClubTournament *event, Error *error);

/* Replaces `event` with the referee's tournament of that id, unless it fails. The club's `has_news`
 * is set when the tournament next changes. */
bool club_fetch_tournament(Club *club, const GameType *const *types, int64_t id,
                           ClubTournament *event, Error *error);

/* Lists the club's tournaments, oldest first. The caller frees `*events`, even on failure. */
bool club_list_tournaments(Club *club, const GameType *const *types, EventListing **events,
                           size_t *count, Error *error);

#endif

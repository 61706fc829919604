/* A player's seat, as their save keeps it: all that it takes to find the table again. */
#ifndef LOGICA_TABLE_SEATING_H
#define LOGICA_TABLE_SEATING_H

#include "logica/rules/game.h"
#include "logica/table/address.h"

enum { TOKEN_SIZE = 17 };

/* A lobby hears who sits at a table, and nothing of the game. */
typedef enum { ROLE_HOST, ROLE_GUEST, ROLE_WATCHER, ROLE_LOBBY } Role;

/* "black" and "white", by Side; ends with NULL. */
extern const char *const side_words[];

typedef struct {
    Role role; /* the host or the guest */
    char name[TABLE_NAME];
    Side side;
    char token[TOKEN_SIZE]; /* the guest's proof of the seat */
    Protocol protocol;      /* the latest that the other player has spoken */
    char host[USER_NAME];   /* for a guest */
    uid_t guest;            /* these two for a host */
    uid_t invited;
} Seating;

void seating_format(const Seating *seating, char out[SEAT_TEXT]);
bool seating_parse(const char *text, Seating *seating);

/* What a Meeting knows the table by. */
int64_t seating_table(const Seating *seating);

/* Whether a guest's seat may be at that table. Only its referee can tell for sure. */
bool seating_may_be_at(const Seating *seating, const TableAddress *address);

/* For a new table, or a save of an older release's, which has only its seat to go by. */
Meeting meeting_of_seating(const Seating *seating, const Identity *identity);

/* The next game at the table of `finished`, with no moves and no seat. The players change colours,
 * and each keeps their own minutes. */
Session session_of_rematch(const Session *finished);

#endif

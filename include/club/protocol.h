/* What the referee and its clients agree on: timeouts, keywords, reasons for refusal, and what
 * makes a valid chat message, code or name. docs/tables.md describes the messages. */
#ifndef CLUB_PROTOCOL_H
#define CLUB_PROTOCOL_H

#include "club/connection.h"
#include "game/session.h"

#include <errno.h>
#include <inttypes.h>

enum { PROTOCOL_VERSION = 3, NO_MEMBER = 0, MAX_TABLES = 1000, LISTING_OPTIONS_SIZE = 160 };

/* How late a heartbeat or a reply may be. A large frame takes nearly this long at 9600 baud. */
enum { HEARTBEAT_TIMEOUT = 5 * SECOND };

/* The number of rows in a full page of a long list. */
enum { PAGE_ROWS = 1000 };

/* The time between a player's heartbeats, or NEVER unless a live game is in progress. */
Millis heartbeat_interval(const Session *session);

/* Allows `burst` events at once, and then one per `interval`. */
typedef struct {
    int32_t burst;
    Millis interval;
} RateLimit;

/* Returns whether another event is allowed now, and counts it if so. `*busy_until` is the limiter's
 * state, and starts as 0. */
bool rate_limit_allows(RateLimit limit, Millis *busy_until, Millis now);

typedef enum { SEAT_FREE, SEAT_AWAY, SEAT_PRESENT } Presence;

/* What one player may ask of the other. */
typedef enum {
    REQUEST_NONE,
    REQUEST_UNDO,
    REQUEST_DRAW,
    REQUEST_ADJOURN,
    REQUEST_REMATCH,
    REQUEST_COUNT
} Request;

/* Whether this kind of game has such a request at all. The error says why not. */
bool request_is_allowed(const TableGame *game, Request request, Error *error);

/* Whether a table has a seat for someone in the lobby. From ACCESS_FREE on, they can sit down. */
typedef enum { ACCESS_NONE, ACCESS_RESERVED, ACCESS_FREE, ACCESS_INVITED, ACCESS_YOURS } Access;

/* The keywords for Presence, Request and Access. Each array ends with NULL. */
extern const char *const presence_words[];
extern const char *const request_words[];
extern const char *const access_words[];

/* Why the referee refuses a message or disconnects a client. A number, the detail, goes with it. */
typedef enum {
    REFUSAL_NONE,
    REFUSAL_VERSION, /* the detail is the referee's version */
    REFUSAL_PROTOCOL,
    REFUSAL_DISK,    /* the detail is an errno */
    REFUSAL_DAMAGED, /* sent as REFUSAL_DISK, with the detail ERRNO_DAMAGED */
    REFUSAL_CROWDED,
    REFUSAL_NOT_NOW,
    REFUSAL_RATE_LIMITED,
    REFUSAL_DECLINED,
    REFUSAL_TABLE_NAME_IN_USE,
    REFUSAL_CLOSED,
    REFUSAL_SEAT_TAKEN,
    REFUSAL_UNINVITED,
    REFUSAL_UNKNOWN_GAME,
    REFUSAL_REPLACED,
    REFUSAL_ABORTED,
    REFUSAL_CHALLENGE_DECLINED,
    REFUSAL_ADJOURNED,
    REFUSAL_TOO_MANY_SLOW_GAMES,
    REFUSAL_NO_SHOW,
    REFUSAL_SETTLED,
    REFUSAL_UNKNOWN_TOURNAMENT,
    REFUSAL_TOO_MANY_TOURNAMENTS,
    REFUSAL_NOT_ORGANISER,
    REFUSAL_TOURNAMENT_FULL,
    REFUSAL_ALREADY_ENTERED,
    REFUSAL_NUMBER_TAKEN,
    REFUSAL_CANNOT_PAIR,
    REFUSAL_BEING_PLAYED,
    REFUSAL_ROUND_HAS_BEGUN,
    REFUSAL_NAME_TAKEN,
    REFUSAL_NAME_IS_CODE,
    REFUSAL_UNKNOWN_CODE,
    REFUSAL_UNKNOWN_KEY,
    REFUSAL_SIGNUP_CLOSED,
    REFUSAL_TOO_MANY_SIGNUPS,
    REFUSAL_CHAT_OFF,
    REFUSAL_RACE_FULL,
    REFUSAL_RACE_CLOSED,
    REFUSAL_TOO_MANY_RACES,
    REFUSAL_REMOVED, /* the first of the reasons that end a visit */
    REFUSAL_BANNED,
    REFUSAL_RENAMED,
    REFUSAL_RECODED_BY_ADMIN,
    REFUSAL_RECODED, /* the last of them */
    REFUSAL_IN_USE,
    REFUSAL_MEMBER_IS_ONLINE,
    REFUSAL_ALREADY_COUNTED,
    REFUSAL_UNKNOWN_RESULT,
    REFUSAL_COUNT
} Refusal;

static inline bool refusal_ends_visit(Refusal reason) {
    return reason >= REFUSAL_REMOVED && reason <= REFUSAL_RECODED;
}

/* Stands for a damaged database. Linux's file systems report corrupt data with this errno too. */
enum { ERRNO_DAMAGED = EBADMSG };

/* The reason's keyword in the protocol, and its translated message for the player. */
const char *refusal_word(Refusal reason);
const char *refusal_message(Refusal reason);

/* Parses the rest of a `refused`, `notice` or `bye` line, and puts the message for the player in
 * `error`. `host` is the user whose referee sent the line, or "" for the player's own. */
Refusal refusal_parse(Message *message, const char *host, Error *error);

enum { CHAT_CHARACTERS = 120, CHAT_SIZE = 4 * CHAT_CHARACTERS + 1, CHAT_HISTORY = 50 };

/* Neither string contains control codes. */
typedef struct {
    bool by_watcher;
    bool in_game; /* it was sent while a game was in progress */
    char name[PLAYER_NAME_SIZE];
    char text[CHAT_SIZE];
} ChatMessage;

/* A ring buffer of a table's latest messages, which are numbered from 0. Starts as {0}. */
typedef struct {
    int64_t count;
    ChatMessage ring[CHAT_HISTORY];
} Chat;

/* Removes control codes from both strings, and truncates them to fit. */
ChatMessage *chat_add(Chat *chat, bool by_watcher, const char *name, const char *text);

static inline int64_t chat_oldest(const Chat *chat) {
    return max64(chat->count - CHAT_HISTORY, 0);
}

static inline const ChatMessage *chat_message(const Chat *chat, int64_t number) {
    return &chat->ring[number % CHAT_HISTORY];
}

enum { VISITOR_CODE_SIZE = 11, VISITOR_NAME_SIZE = 25, VISITOR_FOLDER_SIZE = 32 };

/* How many codes one connection may try. */
enum { CODE_TRIES = 3 };

/* Replaces the name of a visitor who was removed, or whose name is hidden from another account. */
#define UNKNOWN_NAME "?"

/* A visitor's folder is named by a random number. Before 2.0.0 it was named by their code. */
#define VISITOR_FOLDER_FORMAT "visitor-%" PRId64

/* A code is a visitor's password: ten letters and digits, which hold 50 random bits. */
void visitor_generate_code(char code[VISITOR_CODE_SIZE]);

/* Ignores case and spaces. Also accepts the six-character codes of releases before 2.0.0. */
bool visitor_parse_code(const char *typed, char code[VISITOR_CODE_SIZE]);

/* An invitation is the user name with which a newcomer logs in to a served club. It is three groups
 * of four letters and digits, which hold 60 random bits. */
enum { INVITATION_SIZE = sizeof "xxxx-xxxx-xxxx" };
void invitation_generate(char invitation[INVITATION_SIZE]);

/* The room for an IPv6 address with its zone, and for a 16,384-bit RSA key in base64. */
enum { IP_ADDRESS_SIZE = 64, KEY_SIZE = 3072 };

/* Where a visitor comes from, and what they have proved. A text is "" if it is unknown. */
typedef struct {
    char address[IP_ADDRESS_SIZE];
    char key[KEY_SIZE]; /* the SSH public key that they have proved to be theirs, in base64 */
    /* A confined process gets a connection as a member only with their present code. While it is
     * replacing that, the old and the new are both here, with a space between them. */
    char codes[2 * VISITOR_CODE_SIZE];
} Origin;

/* Stands for the key of whoever sits at the terminal that serves the club. It is not base64. */
#define HOST_TERMINAL_KEY "host-terminal"

/* Whether `text` has the form of Origin.key for a real key. */
bool is_public_key(const char *text);

/* The limits "for each address" count by this. It is an IPv4 address itself, or an IPv6 address's
 * /64 network, since one computer may use any address in that. */
void address_network(const char *address, char network[IP_ADDRESS_SIZE]);

/* Trims and cleans a typed name. Fails if it is empty, too long, or starts with a reserved sign. */
bool visitor_clean_name(const char *typed, char name[VISITOR_NAME_SIZE], Error *error);

/* A hash that is equal for names that look alike. The database stores it, so changing it needs a
 * new database version. */
int64_t visitor_name_key(const char *name);

#endif

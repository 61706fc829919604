/* What the referee and its clients agree on. docs/tables.md describes the lines. */
#ifndef CLUB_PROTOCOL_H
#define CLUB_PROTOCOL_H

#include "club/link.h"
#include "game/session.h"

enum { PROTOCOL_VERSION = 3, NO_MEMBER = 0, MOST_TABLES = 1000 };

/* How late a heartbeat or an answer may be. A large frame takes nearly as long at 9600 baud. */
enum { SILENCE_TIMEOUT = 5 * SECOND };

/* The most rows in one answer of a list that is asked for in pages. */
enum { PAGE_ROWS = 1000 };

/* Between a player's heartbeats, or NEVER while nothing depends on them. */
Millis heartbeat_interval(const Session *session);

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

/* Whether someone in the lobby can sit down at a table. */
typedef enum { ACCESS_NONE, ACCESS_RESERVED, ACCESS_FREE, ACCESS_INVITED, ACCESS_YOURS } Access;

/* By Presence, Request and Access; each ends with NULL. */
extern const char *const presence_words[];
extern const char *const request_words[];
extern const char *const access_words[];

/* Why the referee refuses a line, or hangs up. */
typedef enum {
    REFUSAL_NONE,
    REFUSAL_VERSION, /* its detail is the referee's version */
    REFUSAL_PROTOCOL,
    REFUSAL_DISK, /* its detail is an errno */
    REFUSAL_CROWDED,
    REFUSAL_NOT_NOW,
    REFUSAL_TOO_SOON,
    REFUSAL_DECLINED,
    REFUSAL_NAME_IN_USE,
    REFUSAL_CLOSED,
    REFUSAL_SEAT_TAKEN,
    REFUSAL_UNINVITED,
    REFUSAL_UNKNOWN_GAME,
    REFUSAL_REPLACED,
    REFUSAL_ABORTED,
    REFUSAL_ADJOURNED,
    REFUSAL_NAME_TAKEN,
    REFUSAL_NAME_IS_CODE,
    REFUSAL_UNKNOWN_CODE,
    REFUSAL_REMOVED, /* these three end a visit */
    REFUSAL_RENAMED,
    REFUSAL_RECODED,
    REFUSAL_MEMBER_IS_HERE,
    REFUSAL_ALREADY_COUNTED,
    REFUSAL_UNKNOWN_RESULT,
    REFUSAL_COUNT
} Refusal;

const char *refusal_word(Refusal reason);
const char *refusal_sentence(Refusal reason);

/* Reads the rest of a `refused`, `notice` or `bye` line, and words it for the player. `host` is the
 * user whose referee sent it, or "" for the player's own. */
Refusal refusal_read(Message *message, const char *host, Error *words);

enum { CHAT_CHARACTERS = 120, CHAT_SIZE = 4 * CHAT_CHARACTERS + 1, CHAT_MESSAGES_KEPT = 50 };

/* Its texts hold no control codes. */
typedef struct {
    bool by_watcher;
    bool in_game; /* it was said while a game was under way */
    char name[PLAYER_NAME];
    char text[CHAT_SIZE];
} ChatMessage;

/* The latest messages at a table, numbered from 0 in the order of their saying. Starts as {0}. */
typedef struct {
    int64_t count;
    ChatMessage ring[CHAT_MESSAGES_KEPT];
} Chat;

/* Cleans both texts, and cuts them to size. */
ChatMessage *chat_add(Chat *chat, bool by_watcher, const char *name, const char *text);

static inline int64_t chat_oldest(const Chat *chat) {
    return max64(chat->count - CHAT_MESSAGES_KEPT, 0);
}

static inline const ChatMessage *chat_message(const Chat *chat, int64_t number) {
    return &chat->ring[number % CHAT_MESSAGES_KEPT];
}

#endif

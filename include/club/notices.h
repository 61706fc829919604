/* A notice tells a member that their slow game's table has closed before the game began. The
 * referee keeps it until they have seen it, since they may be away for days. */
#ifndef CLUB_NOTICES_H
#define CLUB_NOTICES_H

#include "club/protocol.h"

/* A lobby is sent this many at a time, the oldest first. */
enum { MAX_NOTICES_SENT = 20 };

typedef enum {
    NOTICE_NONE,
    NOTICE_DECLINED,    /* the other player declined the challenge */
    NOTICE_ABORTED,     /* the other player aborted the game */
    NOTICE_NOT_STARTED, /* the time for a first move passed, or a player left the club */
    NOTICE_NO_GUEST     /* nobody took the other seat */
} NoticeKind;

/* The keywords for NoticeKind, ending with NULL. */
extern const char *const notice_words[];

typedef struct {
    int64_t game; /* its id */
    NoticeKind kind;
    char other_player[PLAYER_NAME_SIZE];
} Notice;

#endif

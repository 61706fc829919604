/* A notice tells a member that their slow game's table has closed before the game began. The
 * referee keeps it until they have seen it, since they may be away for days. */
#ifndef CLUB_NOTICES_H
#define CLUB_NOTICES_H

#include "club/protocol.h"

/* A lobby is sent only this many, the oldest first, because the front page has room for no more. */
enum { MAX_NOTICES_SHOWN = 2 };

typedef enum {
    NOTICE_NONE,
    NOTICE_DECLINED, /* the other player declined the challenge */
    NOTICE_ABORTED,  /* the other player aborted the game */
    NOTICE_UNPLAYED, /* the time for a first move passed, or a player left the club */
    NOTICE_UNTAKEN   /* nobody took the other seat in time */
} NoticeKind;

/* The keywords for NoticeKind, ending with NULL. */
extern const char *const notice_words[];

typedef struct {
    int64_t game; /* its id */
    NoticeKind kind;
    char other_player[PLAYER_NAME_SIZE];
} Notice;

#endif

/* A kiosk's members, and the part of the protocol that is about them and their results. */
#ifndef REFEREE_MEMBERS_H
#define REFEREE_MEMBERS_H

#include "club/names.h"
#include "referee.h"

/* Answers a request. False, having done nothing, if `verb` is none that this peer may send. */
bool members_take_line(Referee *referee, Peer *peer, const char *verb, Message *line);

bool members_have(Database *database, int64_t member);

/* `wanted` if no member has it or one like it, and else with the first number after it that is. */
void members_unused_name(Database *database, const char *wanted, char name[VISITOR_NAME]);

#endif

/* The allowance for being away. It is a second pair of clocks, which runs for a player only while
 * the other sits and waits: a game that both have left costs neither. It is never refilled within a
 * game, or dropping again and again would stop the clocks for ever.
 *
 * The referee's count is the one that stands, and a client's is only for show. The exception is a
 * host with no referee running, whose time only the guest can count: the referee takes that count
 * from the guest's hello or note, up to the time for which the table was closed. */
#ifndef LOGICA_TABLE_ABSENCE_H
#define LOGICA_TABLE_ABSENCE_H

#include "logica/rules/game.h"

enum { USUAL_ALLOWANCE = 3 * MINUTE };

typedef enum { SEAT_FREE, SEAT_AWAY, SEAT_PRESENT } Presence;

/* A Millis, written as MINUTES or MINUTES:SECONDS. */
extern const OptionType option_allowance;

/* Charges the time since the last call, then runs for whoever is waited for. `presence` is by Side.
 */
void absence_follow(Clocks *absence, Session *session, const Presence presence[2], Millis now);

/* NEVER in a game that has no allowance. */
Millis allowance_left(const Session *session, Side side);

#endif

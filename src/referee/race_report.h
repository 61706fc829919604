/* What the referee tells its clients of races. */
#ifndef REFEREE_RACE_REPORT_H
#define REFEREE_RACE_REPORT_H

#include "server.h"

/* Call this when a race is as the database has it. Lobbies are told only of that state. */
void race_report_note_saved(Race *race);

/* Queues an `event` line for each race. */
void race_report_to_lobby(const Referee *referee, Peer *lobby);

/* Sends the state of a saved race to those of its peers who are due one. */
void race_report_to_peers(const Referee *referee, Race *race);

#endif

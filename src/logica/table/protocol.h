/* The words that the referee and its clients share. docs/tables.md describes the protocol. */
#ifndef LOGICA_TABLE_PROTOCOL_H
#define LOGICA_TABLE_PROTOCOL_H

#include "link.h"
#include "logica/table/table.h"

#define NO_TOKEN "-"

/* How late a beat or an answer may be. A large frame takes nearly as long at 9600 baud. */
enum { SILENCE_PATIENCE = 5 * SECOND };

/* More lines than this are a flood. */
#define LINES_PACE ((Pace){.burst = 200, .interval = 5})

/* By Presence, Request, Voice and Farewell; each ends with NULL. */
extern const char *const presence_names[];
extern const char *const request_names[];
extern const char *const voice_names[];
extern const char *const farewell_names[];

/* Between a player's beats, while a game is under way. */
Millis beat_interval(const Session *session);

/* The rest of a `seat` line. `name` points into it. */
typedef struct {
    Side side;
    Presence presence;
    const char *name;
} SeatLine;
bool seat_line_parse(char *line, SeatLine *seat);

/* The rest of an `options` line. */
bool options_line_parse(char *line, LogicaSetup *setup);

#endif

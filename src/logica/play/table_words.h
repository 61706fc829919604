/* A table in words. Each adds whole sentences, or nothing where there is nothing to say. */
#ifndef LOGICA_PLAY_TABLE_WORDS_H
#define LOGICA_PLAY_TABLE_WORDS_H

#include "state.h"

void describe_seat(const Match *match, Side side, Text *out);

/* To one who was taken to be away. */
void describe_return(const Match *match, Text *out);
void describe_request(const Match *match, Text *out);

/* How long the one who is away may still be. */
void describe_allowance(const Match *match, Text *out);

/* Why there is no referee, and what can be done about it. */
void describe_farewell(const Match *match, Text *out);

#endif

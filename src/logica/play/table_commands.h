/* What only a player at a table can do, and when. */
#ifndef LOGICA_PLAY_TABLE_COMMANDS_H
#define LOGICA_PLAY_TABLE_COMMANDS_H

#include "app/screen.h"

Condition is_at_table, has_table_player, is_asked, can_ask_undo, can_offer_draw, can_offer_rematch;
Condition is_offered_rematch, can_claim, can_warm_up;

bool both_are_here(const Screen *screen, Error *why);

void ask_undo(Screen *screen);
void offer_draw(Screen *screen);
void offer_rematch(Screen *screen);
void grant_request(Screen *screen);
void decline_request(Screen *screen);
void claim_win(Screen *screen);
void resign_at_table(Screen *screen);

/* A game against the machine, which is put aside when a guest sits down. */
void warm_up(Screen *screen);

#endif

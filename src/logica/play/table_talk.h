/* Talk at a table, as this player sees it. Every line stands after its speaker's name. */
#ifndef LOGICA_PLAY_TABLE_TALK_H
#define LOGICA_PLAY_TABLE_TALK_H

#include "state.h"

Condition can_talk, can_mute, can_unmute, has_talk;

void talk_speak(Screen *screen);
void talk_toggle_mute(Screen *screen);
void talk_show_all(Screen *screen);

/* Line mode: adds what has not been said yet to the message. */
void talk_say_new(Match *match);

/* Draws the latest lines at the foot of `panel`, and returns what is left of it. If that is too
 * small, they go in `spare`. */
Rect talk_draw(const Match *match, Rect panel, Rect spare);

#endif

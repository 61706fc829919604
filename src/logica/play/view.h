/* A match on the full screen. */
#ifndef LOGICA_PLAY_VIEW_H
#define LOGICA_PLAY_VIEW_H

#include "logica/play/scene.h"
#include "state.h"

/* A wait shorter than this is not worth a word, and keys stay unread through it. */
enum { QUICK_REPLY = 120 };

/* The board and the players alone. `corner` must outlive the Scene. */
Scene view_scene(const Match *match, Text *corner);

void view_draw(Screen *screen, Rect area);

#endif

/* When each of a match's commands works, and if not, why not. */
#ifndef LOGICA_PLAY_CONDITIONS_H
#define LOGICA_PLAY_CONDITIONS_H

#include "app/screen.h"

/* Whether a command applies to this match at all. */
Condition has_player, has_local_player, has_lines, has_hints, has_pause, is_local;
Condition has_rematch, has_next_level, has_new_game, is_in_series;

/* Whether it is available now. A move is, too, while the screen holds it back for its turn. */
Condition can_roam, can_act, can_place, can_type_move, is_choosing_line, can_capture;
Condition can_undo, can_resign, can_warm_up;

/* Whether a pause would stop something. */
Condition is_ticking;

#endif

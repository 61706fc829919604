#ifndef PLUSMINUS_PLAY_SHARE_H
#define PLUSMINUS_PLAY_SHARE_H

#include "game/session.h"

/* The line to paste to friends, after the daily board. With a `try_number` of 0 it names no try.
 * Its bars are ASCII unless `with_blocks`. */
void share_daily_line(const Session *session, int32_t try_number, bool with_blocks, Text *out);

#endif

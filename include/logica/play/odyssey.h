/* The Odyssey² console's look, which --odyssey and the theme of that name turn on. */
#ifndef LOGICA_PLAY_ODYSSEY_H
#define LOGICA_PLAY_ODYSSEY_H

#include "app/settings.h"

extern const RetroMode odyssey_mode;

#endif

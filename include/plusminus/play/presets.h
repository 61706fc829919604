/* The variants of +- that have names. */
#ifndef PLUSMINUS_PLAY_PRESETS_H
#define PLUSMINUS_PLAY_PRESETS_H

#include "menu/starter.h"

extern const Preset plus_presets[];

/* A PlusSetup by its preset's name, or else in a few words. */
void plus_name_setup(const void *plus_setup, Text *out);

/* It is both a preset and an entry of the front page. */
#define DAILY_NAME N_("The daily board")
#define DAILY_NOTE N_("One board of +- a day, the same for everyone. It can always be cleared.")

#endif

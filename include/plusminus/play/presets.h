/* The variants of +- that have names. */
#ifndef PLUSMINUS_PLAY_PRESETS_H
#define PLUSMINUS_PLAY_PRESETS_H

#include "menu/starter.h"

/* Line mode chooses by number, so scripts rely on their order. */
extern const Preset plus_presets[];

/* A PlusSetup by its preset's name, or else in a few words. */
void plus_name_setup(const void *plus_setup, Text *out);

#endif

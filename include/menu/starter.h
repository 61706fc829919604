/* The page between the front page and a game: the last settings, the presets, and the way on to the
 * full form. */
#ifndef MENU_STARTER_H
#define MENU_STARTER_H

#include "app/primer.h"
#include "menu/form.h"

/* A list ends with one that has no name. Texts are translated where they are shown. */
typedef struct {
    const char *name;
    const char *note;
    const char *options;
    bool retro; /* it is played in the game's RetroMode */
} Preset;

typedef struct {
    Form form; /* the presets start from its setup too */
    const Primer *primer;
    const Preset *presets;
    /* A page of the game's own, listed with the presets. Its label may be NULL. `open` returns
     * whether a game was played. */
    struct {
        const char *label;
        const char *note;
        bool (*open)(App *app);
        bool is_for_newcomers; /* it comes after the presets, and goes once a game is played */
    } page;
    /* Whether a game that was played earlier belongs on this page. */
    bool (*suits)(const void *own_setup, const void *earlier);
} Starter;

/* Returns after one game, or when the player goes back. */
void starter_run(App *app, Starter *starter);

/* Applies a preset's options, which cannot be wrong. */
void preset_apply(const Preset *preset, const GameType *type, void *setup);

#endif

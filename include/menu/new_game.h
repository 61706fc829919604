/* Starting a game from the menu. A NewGameMenu lists the last settings and the presets, and leads
 * to a Form of all the game's options. */
#ifndef MENU_NEW_GAME_H
#define MENU_NEW_GAME_H

#include "app/app.h"
#include "app/tutorial.h"

/* A page that edits a game's setup, with a row for each option that has a label. Texts are already
 * translated. All but the first four fields may be left out. */
typedef struct {
    const GameType *type;
    void *setup;
    const char *title;
    const char *verb;           /* the label of the first row, which accepts the form */
    const char *flags;          /* added to the command line that it shows */
    bool has_no_command;        /* no command line does the same, so it shows none */
    const char *error_text;     /* an error, shown in place of the command line until a change */
    const char *const *omitted; /* option names, ending with NULL */
    /* Whether an option matters, given the others. One that does not has no row. */
    bool (*matters)(const void *setup, const Option *option);
    /* Called after each change, to bring the setup back within the limits. */
    void (*constrain)(const Limits *limits, void *setup);
    /* Replaces an option's `unset` text, when that depends on the mode or the setup. */
    const char *(*describe_unset)(const App *app, const void *setup, const Option *option);
    int32_t selected;
} Form;

/* Returns false if the player goes back. */
bool form_run(App *app, Form *form);

/* A list of presets ends with a NULL name. Texts are translated where they are shown. */
typedef struct {
    const char *name;
    const char *note;
    const char *options;
    bool retro; /* it is played in the game's RetroMode */
} Preset;

typedef struct {
    Form form; /* the presets also start from this form's setup */
    const Tutorial *tutorial;
    const Preset *presets;
    /* A page of the game's own, listed with the presets. Its label may be NULL. `open` returns
     * whether a game was played. */
    struct {
        const char *label;
        const char *note;
        bool (*open)(App *app);
        bool is_for_newcomers; /* listed after the presets, and only until a game has been played */
    } page;
    /* Whether an earlier game may be offered as "As last time" in this menu. */
    bool (*suits)(const void *own_setup, const void *earlier);
} NewGameMenu;

/* Returns after one game, or when the player goes back. */
void new_game_menu_run(App *app, NewGameMenu *menu);

/* Applies a preset's options, which must be valid. */
void preset_apply(const Preset *preset, const GameType *type, void *setup);

#endif

/* A form that has a game's options beside those of a table or of a tournament. */
#ifndef TABLE_GAME_FORM_H
#define TABLE_GAME_FORM_H

#include "app/descriptor.h"
#include "game/clocks.h"
#include "menu/new_game.h"

enum { MAX_FORM_OPTIONS = 32, MAX_OMITTED = 16 };

/* A club's forms start with these, because only a game with clocks can be rated. */
extern const TimeControl club_clocks;

/* The options that are not the game's, with offsets into a structure of `size` bytes. */
typedef struct {
    const Option *table;
    const void *defaults;
    size_t size;
    bool come_first;
} OwnOptions;

typedef struct {
    const Game *game;
    void *values; /* a copy of OwnOptions.defaults, which the form edits */
    void *setup;  /* the game's setup, which follows `values` in memory */
    Form form;
    const char *omitted[MAX_OMITTED];
    /* The remaining fields are private. */
    GameType joined;
    void *defaults;
    Option options[MAX_FORM_OPTIONS];
} GameForm;

/* The `index`th game that can be played at a table, or NULL. */
const Game *table_game_at(const App *app, int32_t index);

/* Asks only if several games can be played at a table. Returns NULL if the player goes back. */
const Game *game_form_choose_game(App *app, const char *title);

/* The caller sets the form's title. */
GameForm *game_form_create(const App *app, const Game *game, const OwnOptions *own);
void game_form_destroy(GameForm *form);
void game_form_omit(GameForm *form, const char *option);

static inline TimeControl *game_form_clocks(const GameForm *form) {
    return time_control_of(form->game->type, form->setup);
}

#endif

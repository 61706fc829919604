/* Joins a game's options with others, so that one form edits them all. */
#include "game_form.h"

#include "app/dialog.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const TimeControl club_clocks = {.minutes = {10, 10}, .increment = 5};

const Game *table_game_at(const App *app, int32_t index) {
    const Game *const *game = app->games;
    while (*game != NULL && ((*game)->table == NULL || index-- > 0)) {
        game++;
    }
    return *game;
}

const Game *game_form_choose_game(App *app, const char *title) {
    List games = {.title = title};
    if (table_game_at(app, 1) == NULL) {
        return table_game_at(app, 0);
    }
    for (const Game *game; (game = table_game_at(app, games.count)) != NULL;) {
        list_add(&games, games.count, game->type->title, NULL);
    }
    const int32_t chosen = dialog_choose_once(app, &games);
    return chosen != NOTHING_CHOSEN ? table_game_at(app, chosen) : NULL;
}

/* A table never asks for its clocks later, so leaving them unset means that there are none. */
static void add_options(GameForm *form, const Option *table, size_t offset) {
    Option *added = form->options;
    while (added->name != NULL) {
        added++;
    }
    for (const Option *option = table; option->name != NULL; option++, added++) {
        assert(added + 1 < form->options + MAX_FORM_OPTIONS);
        *added = *option;
        added->offset += offset;
        if (option->type == &option_clocks) {
            added->unset = N_("no clocks");
        }
    }
}

void game_form_omit(GameForm *form, const char *option) {
    size_t count = 0;
    while (form->omitted[count] != NULL) {
        count++;
    }
    assert(count + 1 < MAX_OMITTED);
    form->omitted[count] = option;
}

GameForm *game_form_create(const App *app, const Game *game, const OwnOptions *own) {
    const GameType *type = game->type;
    const size_t offset = (own->size / sizeof(max_align_t) + 1) * sizeof(max_align_t);
    const size_t size = offset + type->setup_size;
    GameForm *form = allocate(1, sizeof *form);
    char *defaults = allocate(1, size);
    memcpy(defaults, own->defaults, own->size);
    memcpy(defaults + offset, type->defaults, type->setup_size);
    *time_control_of(type, defaults + offset) = (TimeControl){0};
    form->game = game;
    form->defaults = defaults;
    form->values = duplicate(defaults, size);
    form->setup = (char *)form->values + offset;
    if (own->come_first) {
        add_options(form, own->table, 0);
    }
    add_options(form, type->options, offset);
    if (!own->come_first) {
        add_options(form, own->table, 0);
    }
    form->joined = (GameType){
        .name = type->name, .options = form->options, .defaults = defaults, .setup_size = size};
    form->form = (Form){.type = &form->joined,
                        .setup = form->values,
                        .verb = _("Open it"),
                        .omitted = form->omitted};
    for (const char *const *name = game->table->unused_options; name != NULL && *name != NULL;
         name++) {
        game_form_omit(form, *name);
    }
    if (game->table->prepare_setup != NULL) {
        game->table->prepare_setup(app, form->setup);
    }
    return form;
}

void game_form_destroy(GameForm *form) {
    free(form->values);
    free(form->defaults);
    free(form);
}

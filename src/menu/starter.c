#include "menu/starter.h"

#include "app/descriptor.h"
#include "app/dialog.h"
#include "base/utf8.h"
#include "menu/menu.h"

#include <assert.h>
#include <stdlib.h>
#include <strings.h>

/* An item's id is one of these, or ID_FIRST_PRESET plus an index into the presets. */
enum { ID_LAST, ID_PAGE, ID_FORM, ID_FIRST_PRESET };
enum { SAVES_LOOKED_AT = 20 /* on each shelf */ };

typedef enum { CHOSE_NOTHING, CHOSE_FORM, CHOSE_AND_PLAYED } Chose;

void preset_apply(const Preset *preset, const GameType *type, void *setup) {
    Text line = {0};
    text_add(&line, preset->options);
    const bool parsed = options_parse_line(type->options, setup, text_string(&line), NULL);
    assert(parsed);
    (void)parsed;
    text_free(&line);
}

static bool can_be_repeated(const Starter *starter, const Session *session) {
    return session->type == starter->form.type && !session_is_at_table(session) &&
           session->position.length == 0 && starter->suits(starter->form.setup, session->setup);
}

/* The saves are all the memory that it takes. */
typedef struct {
    void *setup; /* or NULL */
    SaveEntry entry;
} Last;

static void look_on_shelf(const App *app, const Starter *starter, Shelf shelf, Last *last) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, shelf, &entries);
    for (size_t i = 0; i < count && i < SAVES_LOOKED_AT; i++) {
        Session session;
        if (last->setup != NULL && !entry_is_newer(&entries[i], &last->entry)) {
            break;
        }
        if (!store_read(&app->store, shelf, entries[i].id, &session, NULL)) {
            continue;
        }
        if (can_be_repeated(starter, &session)) {
            free(last->setup);
            *last = (Last){duplicate(session.setup, session.type->setup_size), entries[i]};
        }
        session_free(&session);
    }
    free(entries);
}

/* With a seed of its own. The caller frees it; NULL if there is none. */
static void *last_setup(const App *app, const Starter *starter) {
    const Option *seed = option_find(starter->form.type->options, "seed");
    Last last = {0};
    look_on_shelf(app, starter, SHELF_UNFINISHED, &last);
    look_on_shelf(app, starter, SHELF_FINISHED, &last);
    if (last.setup != NULL && seed != NULL) {
        option_copy(seed, last.setup, starter->form.setup);
    }
    return last.setup;
}

static void play(App *app, const Starter *starter, void *setup) {
    if (starter->form.constrain != NULL) {
        starter->form.constrain(&app->limits, setup);
    }
    menu_start_game(app, starter->form.type, setup);
}

static void set_retro(App *app, bool on) {
    app->retro = on;
    app_apply_settings(app);
}

/* The caller frees it. */
static void *setup_of(const Starter *starter, const Preset *preset) {
    void *setup = duplicate(starter->form.setup, starter->form.type->setup_size);
    preset_apply(preset, starter->form.type, setup);
    return setup;
}

static void play_preset(App *app, const Starter *starter, const Preset *preset) {
    void *setup = setup_of(starter, preset);
    if (preset->retro && !app->retro) {
        set_retro(app, true);
        play(app, starter, setup);
        set_retro(app, false);
    } else {
        play(app, starter, setup);
    }
    free(setup);
}

/* Beside an item, unless that would only say its label again. */
static void name_setup_beside(const App *app, const Starter *starter, const void *setup,
                              Item *item) {
    Text name = {0};
    app_game_of(app, starter->form.type)->name_setup(setup, &name);
    if (strcasecmp(text_string(&name), item->label) != 0) {
        string_copy(item->aside, sizeof item->aside, excerpt(name.data).text);
    }
    text_free(&name);
}

/* In retro mode, the retro preset starts out selected. */
static void add_presets(const App *app, const Starter *starter, List *list) {
    for (int32_t i = 0; starter->presets[i].name != NULL; i++) {
        const Preset *preset = &starter->presets[i];
        void *setup = setup_of(starter, preset);
        if (preset->retro && app->retro) {
            list->selected = list->count;
        }
        name_setup_beside(app, starter, setup,
                          list_add(list, ID_FIRST_PRESET + i, _(preset->name), _(preset->note)));
        free(setup);
    }
}

static Chose choose(App *app, const Starter *starter) {
    List list = {.title = starter->form.title, .primer = starter->primer};
    void *last = last_setup(app, starter);
    if (last != NULL) {
        name_setup_beside(app, starter, last,
                          list_add(&list, ID_LAST, _("As last time"),
                                   _("Another game with your last settings.")));
    }
    if (starter->page.label != NULL && !starter->page.is_for_newcomers) {
        list_add(&list, ID_PAGE, starter->page.label, starter->page.note);
    }
    add_presets(app, starter, &list);
    if (starter->page.is_for_newcomers && last == NULL) {
        list_add(&list, ID_PAGE, starter->page.label, starter->page.note);
    }
    list_add(&list, ID_FORM, _("Other settings..."), _("Every option, with its command line."));
    int32_t id;
    do {
        id = dialog_choose(app, &list) == CHOICE_TAKEN ? list_id(&list) : NOTHING_CHOSEN;
    } while (id == ID_PAGE && !starter->page.open(app));
    list_empty(&list);
    if (id == ID_LAST) {
        play(app, starter, last);
    } else if (id >= ID_FIRST_PRESET) {
        play_preset(app, starter, &starter->presets[id - ID_FIRST_PRESET]);
    }
    free(last);
    if (id == NOTHING_CHOSEN) {
        return CHOSE_NOTHING;
    }
    return id == ID_FORM ? CHOSE_FORM : CHOSE_AND_PLAYED;
}

/* Returns whether a game was played. */
static bool play_from_form(App *app, Starter *starter) {
    Form form = starter->form;
    form.setup = duplicate(form.setup, form.type->setup_size);
    const bool accepted = form_run(app, &form);
    if (accepted) {
        play(app, starter, form.setup);
    }
    free(form.setup);
    return accepted;
}

void starter_run(App *app, Starter *starter) {
    while (choose(app, starter) == CHOSE_FORM && !play_from_form(app, starter)) {
    }
}

/* The front page. From the top: the game to resume, each game's entries, and the shell's pages. */
#include "menu/menu.h"

#include "app/descriptor.h"
#include "app/dialog.h"
#include "front_view.h"
#include "games.h"
#include "menu/door.h"
#include "menu/ladder_page.h"
#include "scores_page.h"
#include "settings_page.h"

#include <assert.h>
#include <string.h>

/* An item's id is one of these, or ID_FIRST_OFFER plus an index into `offers`. */
enum {
    ID_RESUME,
    ID_UNFINISHED,
    ID_SCORES,
    ID_LADDER,
    ID_CODE,
    ID_SETTINGS,
    ID_LEAVE,
    ID_FIRST_OFFER
};

typedef struct {
    const Game *game;
    const MenuEntry *entry; /* NULL for a game that has none of its own */
} Offer;

typedef struct {
    App *app;
    List list;
    FrontView view;
    Offer offers[MOST_FRONT_ITEMS];
    int32_t offer_count;
    const Game *paste_reader;
    char latest[SAVE_ID];
    Error damaged; /* the first save that cannot be read */
    Text footer;
    const Lookout *lookout; /* of the entry that has one; or NULL */
    int32_t watched_item;
    void *watch; /* NULL while the page is not in view */
    Text call;
    bool is_up;        /* its first frame has been drawn */
    Millis asides_due; /* when what the offers say of themselves is out of date */
} FrontPage;

static Item *add_item(FrontPage *page, Spot spot, int32_t id, const char *label, const char *note) {
    assert(page->list.count < MOST_FRONT_ITEMS);
    page->view.items[page->list.count].spot = spot;
    return list_add(&page->list, id, label, note);
}

static void add_entry(FrontPage *page, int32_t index, const MenuEntry *entry) {
    const Game *game = page->app->games[index];
    const Spot spot = entry == game->entries ? SPOT_PICTURE : SPOT_UNDER_PICTURE;
    add_item(page, spot, ID_FIRST_OFFER + page->offer_count,
             entry != NULL ? _(entry->label) : game->type->title,
             _(entry != NULL ? entry->note : game->program.summary));
    page->view.items[page->list.count - 1].game = index;
    if (entry != NULL && entry->lookout != NULL) {
        page->lookout = entry->lookout;
        page->watched_item = page->list.count - 1;
    }
    page->offers[page->offer_count++] = (Offer){game, entry};
}

static void describe_offers(FrontPage *page) {
    page->asides_due = NEVER;
    for (Item *item = page->list.items; item < page->list.items + page->list.count; item++) {
        const MenuEntry *entry =
            item->id >= ID_FIRST_OFFER ? page->offers[item->id - ID_FIRST_OFFER].entry : NULL;
        if (entry != NULL && entry->describe_waiting != NULL) {
            Text waiting = {0};
            page->asides_due =
                min64(page->asides_due, entry->describe_waiting(page->app, &waiting));
            string_copy(item->aside, sizeof item->aside, text_string(&waiting));
            text_free(&waiting);
        }
    }
}

/* A call takes the footer's place, and rings when it is new. */
static void look_out(FrontPage *page, Wakeup *wakeup) {
    Item *item = &page->list.items[page->watched_item];
    Text words = {0};
    Text call = {0};
    if (page->watch == NULL) {
        page->watch = page->lookout->open(page->app);
    }
    page->lookout->look(page->watch, wakeup, &words, &call);
    if (call.length > 0 && strcmp(call.data, text_string(&page->call)) != 0) {
        app_bell(page->app);
    }
    string_copy(item->aside, sizeof item->aside, text_string(&words));
    text_free(&words);
    text_free(&page->call);
    page->call = call;
    const Text *footer = call.length > 0 ? &page->call : &page->footer;
    page->list.footer = footer->length > 0 ? footer->data : NULL;
}

static void stop_looking(FrontPage *page) {
    if (page->watch != NULL) {
        page->lookout->close(page->watch);
        page->watch = NULL;
    }
}

/* The first frame does not wait for the offers, which may have files to read. */
static void refresh(List *list, Wakeup *wakeup) {
    FrontPage *page = list->context;
    if (page->is_up && clock_now() >= page->asides_due) {
        describe_offers(page);
    }
    if (page->is_up && page->lookout != NULL) {
        look_out(page, wakeup);
    }
    page->is_up = true;
    wakeup_by(wakeup, page->asides_due);
}

static bool draw_pictures(List *list, Rect area) {
    return front_view_draw(&((FrontPage *)list->context)->view, list, area);
}

static void add_games(FrontPage *page) {
    for (int32_t index = 0; page->app->games[index] != NULL; index++) {
        const MenuEntry *entries = page->app->games[index]->entries;
        if (entries == NULL) {
            add_entry(page, index, NULL);
        }
        for (const MenuEntry *entry = entries; entry != NULL && entry->label != NULL; entry++) {
            add_entry(page, index, entry);
        }
    }
}

/* Returns whether there is a game to resume. */
static bool add_resume(FrontPage *page) {
    Session session;
    if (!play_latest(page->app, NULL, page->latest, &session, &page->damaged)) {
        return false;
    }
    Text words = {0};
    text_printf(&words, _("Resume %s"), session.type->title);
    Item *item =
        add_item(page, SPOT_ABOVE, ID_RESUME, words.data, _("Carry on where you left off."));
    text_cut(&words, 0);
    games_summarise(&session, &words);
    string_copy(item->aside, sizeof item->aside, text_string(&words));
    text_free(&words);
    session_free(&session);
    return true;
}

/* A new code is shown once, until the visitor chooses something. */
static void set_footer(FrontPage *page) {
    Visitor *visitor = &page->app->visitor;
    text_cut(&page->footer, 0);
    if (!page->app->limits.shared_account) {
        text_add(&page->footer, page->damaged.text);
    } else if (!door_register(page->app)) {
        text_printf(&page->footer,
                    _("%s, you can play, but get no code: nothing can be saved now."),
                    visitor->name);
    } else if (visitor->has_new_code) {
        text_printf(&page->footer,
                    _("%s, your code is %s. Write it down: it brings your games back."),
                    visitor->name, visitor->code);
        visitor->has_new_code = false;
    } else {
        text_printf(&page->footer, _("You are here as %s."), visitor->name);
    }
    page->list.footer = page->footer.length > 0 ? page->footer.data : NULL;
}

static void fill(FrontPage *page) {
    const App *app = page->app;
    list_empty(&page->list);
    page->offer_count = 0;
    play_retry_stranded(page->app);
    const bool resumable = add_resume(page);
    add_games(page);
    if (resumable || page->damaged.text[0] != '\0') {
        add_item(page, SPOT_BELOW, ID_UNFINISHED, _("Unfinished games"),
                 _("Resume or delete any of them."));
    }
    add_item(page, SPOT_BELOW, ID_SCORES, _("Scores"), _("Records for each variant and level."));
    if (app->limits.shared_account) {
        add_item(page, SPOT_BELOW, ID_LADDER, _("Ladder"),
                 _("The club's ratings, and who did best on the daily board."));
    }
    add_item(page, SPOT_BELOW, ID_SETTINGS, _("Settings"),
             _("Theme, language, keys, bell and animation."));
    if (app->limits.shared_account) {
        add_item(page, SPOT_BELOW, ID_CODE, _("Your code"),
                 _("See it, or replace it with a new one."));
    }
    add_item(page, SPOT_BELOW, ID_LEAVE, _("Leave"), NULL);
    page->asides_due = clock_now();
    set_footer(page);
    /* Line mode says the page once, so it cannot fill these in afterwards. */
    if (!app->full_screen) {
        describe_offers(page);
    }
    if (!app->full_screen && page->lookout != NULL) {
        look_out(page, &WAKEUP_NEVER);
        stop_looking(page);
    }
}

static void open_offer(App *app, Offer offer) {
    if (offer.entry != NULL) {
        offer.entry->open(app);
    } else {
        games_set_up(app, offer.game->type);
    }
}

static void open_item(FrontPage *page, int32_t id) {
    switch (id) {
    case ID_RESUME:
        games_resume(page->app, page->latest);
        break;
    case ID_UNFINISHED:
        games_list_unfinished(page->app);
        break;
    case ID_SCORES:
        scores_page_run(page->app);
        break;
    case ID_LADDER:
        ladder_page_run(page->app);
        break;
    case ID_CODE:
        door_show_code(page->app);
        break;
    case ID_SETTINGS:
        settings_page_run(page->app);
        break;
    default:
        assert(id >= ID_FIRST_OFFER);
        open_offer(page->app, page->offers[id - ID_FIRST_OFFER]);
    }
}

static const Game *find_paste_reader(const App *app) {
    const Game *const *game = app->games;
    while (*game != NULL && (*game)->open_paste == NULL) {
        game++;
    }
    return *game;
}

/* Items come and go, so the selection follows the one last used, or returns to the top. */
static void select_id(List *list, int32_t id) {
    list->selected = list->count - 1;
    while (list->selected > 0 && list_id(list) != id) {
        list->selected--;
    }
}

void menu_run(App *app) {
    FrontPage page = {
        .app = app, .view = {.games = app->games}, .paste_reader = find_paste_reader(app)};
    page.list = (List){.title = "Tabuleiro",
                       .front_page = true,
                       .takes_paste = page.paste_reader != NULL,
                       .view = draw_pictures,
                       .refresh = refresh,
                       .context = &page};
    int32_t id = ID_RESUME;
    while (id != ID_LEAVE) {
        fill(&page);
        select_id(&page.list, id);
        const Choice choice = dialog_choose(app, &page.list);
        stop_looking(&page);
        id = list_id(&page.list);
        if (choice == CHOICE_BACK) {
            id = ID_LEAVE;
        } else if (choice == CHOICE_PASTED) {
            assert(page.paste_reader != NULL);
            page.paste_reader->open_paste(app);
            id = ID_RESUME;
        } else if (id != ID_LEAVE) {
            open_item(&page, id);
        }
    }
    list_empty(&page.list);
    text_free(&page.footer);
    text_free(&page.call);
}

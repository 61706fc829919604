/* From the top: the game to resume, each game's ways to play, whatever else each offers, and the
 * shell's own pages. Line mode chooses by number, so scripts rely on that order. */
#include "menu/menu.h"

#include "app/descriptor.h"
#include "app/dialog.h"
#include "app/score_text.h"
#include "games.h"
#include "menu/door.h"

#include <assert.h>

/* An item's id is one of these, or ID_FIRST_OFFER plus an index into `offers`. */
enum { ID_RESUME, ID_UNFINISHED, ID_SCORES, ID_LEAVE, ID_FIRST_OFFER };
enum { MOST_OFFERS = 64 };

typedef struct {
    const Game *game;
    const MenuEntry *entry; /* NULL for a game that has none of its own */
} Offer;

typedef struct {
    App *app;
    List list;
    Offer offers[MOST_OFFERS];
    int32_t offer_count;
    const Game *paste_reader;
    char latest[SAVE_ID];
    Error damaged; /* the first save that cannot be read */
    Text footer;
} FrontPage;

static void add_offer(FrontPage *page, Offer offer, const char *label, const char *note) {
    assert(page->offer_count < MOST_OFFERS);
    list_add(&page->list, ID_FIRST_OFFER + page->offer_count, label, note);
    page->offers[page->offer_count++] = offer;
}

static void add_section(FrontPage *page, const Game *game, MenuSection section) {
    if (game->entries == NULL && section == SECTION_PLAY) {
        add_offer(page, (Offer){game, NULL}, game->type->title, _(game->program.summary));
    }
    for (const MenuEntry *entry = game->entries; entry != NULL && entry->label != NULL; entry++) {
        if (entry->section == section) {
            add_offer(page, (Offer){game, entry}, _(entry->label), _(entry->note));
        }
    }
}

/* Returns whether there is a game to resume. */
static bool add_resume(FrontPage *page) {
    Session session;
    if (!play_latest(page->app, NULL, page->latest, &session, &page->damaged)) {
        return false;
    }
    Text label = {0};
    text_printf(&label, _("Resume %s: "), session.type->title);
    session.type->summary(session.state, &label);
    list_add(&page->list, ID_RESUME, label.data, _("Carry on where you left off."));
    text_free(&label);
    session_free(&session);
    return true;
}

static void set_footer(FrontPage *page) {
    const Visitor *visitor = &page->app->visitor;
    text_cut(&page->footer, 0);
    if (visitor->code[0] == '\0') {
        text_add(&page->footer, page->damaged.text);
    } else if (door_register(page->app)) {
        text_printf(&page->footer, _("%s, your code is %s. It brings your games back."),
                    visitor->name, visitor->code);
    } else {
        text_printf(&page->footer,
                    _("%s, you can play, but get no code: nothing can be saved now."),
                    visitor->name);
    }
    page->list.footer = page->footer.length > 0 ? page->footer.data : NULL;
}

static void fill(FrontPage *page) {
    List *list = &page->list;
    list_empty(list);
    page->offer_count = 0;
    play_retry_stranded(page->app);
    const bool resumable = add_resume(page);
    for (MenuSection section = SECTION_PLAY; section < SECTION_COUNT; section++) {
        for (const Game *const *game = page->app->games; *game != NULL; game++) {
            add_section(page, *game, section);
        }
    }
    if (resumable || page->damaged.text[0] != '\0') {
        list_add(list, ID_UNFINISHED, _("Unfinished games"), _("Resume or delete any of them."));
    }
    list_add(list, ID_SCORES, _("Scores"), _("Records for each variant and level."));
    list_add(list, ID_LEAVE, _("Leave"), NULL);
    set_footer(page);
}

static void show_scores(App *app) {
    Text text = {0};
    Error error;
    if (!scores_report(app, NULL, &text, &error)) {
        text_printf(&text, "\n%s\n", error.text);
    }
    dialog_page(app, _("Scores"), text.data);
    text_free(&text);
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
        show_scores(page->app);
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

static void explain(const App *app, Text *out) {
    text_add(out, _("Choose a game. The rules of each are below."));
    for (const Game *const *game = app->games; *game != NULL; game++) {
        text_printf(out, "\n\n== %s ==\n\n", (*game)->type->title);
        (*game)->explain(out);
    }
}

void menu_run(App *app) {
    FrontPage page = {.app = app, .paste_reader = find_paste_reader(app)};
    page.list = (List){.title = "Tabuleiro",
                       .front_page = true,
                       .takes_paste = page.paste_reader != NULL,
                       .explain = explain};
    int32_t id = ID_RESUME;
    while (id != ID_LEAVE) {
        fill(&page);
        select_id(&page.list, id);
        const Choice choice = dialog_choose(app, &page.list);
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
}

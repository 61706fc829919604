/* The front page. From the top it has the banner, the game to resume, a picture of each game with
 * its other entries below, the shell's own pages, and the selected item's note. */
#include "app/descriptor.h"
#include "app/dialog.h"
#include "menu/menu.h"
#include "pages.h"
#include "term/widgets.h"

#include <assert.h>
#include <string.h>

enum { MAX_FRONT_ITEMS = 64 };

typedef enum { REGION_ABOVE, REGION_PICTURE, REGION_UNDER_PICTURE, REGION_BELOW } Region;

/* Where each of the list's items goes. */
typedef struct {
    const Game *const *games;
    struct {
        Region region;
        int32_t game; /* an index into `games`, in the two regions that belong to a game */
    } items[MAX_FRONT_ITEMS];
} FrontView;

/* ---- Drawing ---- */

enum {
    PICTURE_GAP = 4,
    NARROW_GAP = 2,
    CAPTION_ROWS = 1,
    NOTE_ROWS = 2,
    MIN_FOR_COLUMNS = 33, /* the narrowest picture that has its game's entries below it */
    LARGE_BANNER_ROWS = 5,
    ITEM_MARGINS = 4
};

typedef struct {
    Size picture;
    int32_t banner_rows;
    int32_t gap_rows;
    int32_t note_rows;
} Scale;

/* The sizes to try, largest first. */
static const Scale scales[] = {
    {{77, 20}, LARGE_BANNER_ROWS, 2, NOTE_ROWS},
    {{63, 16}, LARGE_BANNER_ROWS, 2, NOTE_ROWS},
    {{49, 12}, LARGE_BANNER_ROWS, 2, NOTE_ROWS},
    {{49, 12}, BANNER_ROWS, 1, NOTE_ROWS},
    {{35, 8}, BANNER_ROWS, 1, NOTE_ROWS},
    {{35, 8}, BANNER_ROWS, 1, 1},
    {{35, 6}, BANNER_ROWS, 1, 1},
    {{25, 6}, BANNER_ROWS, 1, 0},
    {{18, 6}, 1, 1, NOTE_ROWS},
    {{18, 6}, 1, 1, 0},
    {{18, 6}, 1, 0, 0},
};

/* Parts are stacked from the top of `whole`. place_all() runs once to measure them, and again to
 * place them. */
typedef struct {
    List *list;
    const FrontView *view;
    Scale scale;
    int32_t game_count;
    int32_t picture_gap;
    Rect whole;
    int32_t y;
} Layout;

static Rect take_rows(Layout *layout, int32_t rows) {
    const Rect part = {layout->whole.x, layout->y, layout->whole.width, rows};
    layout->y += rows;
    return part;
}

static Rect column_of(const Layout *layout, Rect rows, int32_t game) {
    rows.x += game * (layout->scale.picture.width + layout->picture_gap);
    rows.width = layout->scale.picture.width;
    return rows;
}

static void place_above(Layout *layout) {
    for (int32_t i = 0; i < layout->list->count; i++) {
        if (layout->view->items[i].region == REGION_ABOVE) {
            layout->list->items[i].place = take_rows(layout, 1);
            take_rows(layout, min32(layout->scale.gap_rows, 1));
        }
    }
}

/* Places one game's picture and entries. Returns the rows that the entries take below the
 * picture. */
static int32_t place_game(Layout *layout, int32_t game, Rect pictures) {
    int32_t under = 0;
    for (int32_t i = 0; i < layout->list->count; i++) {
        const Region region = layout->view->items[i].region;
        Rect *place = &layout->list->items[i].place;
        if (layout->view->items[i].game != game) {
            continue;
        }
        if (region == REGION_PICTURE) {
            *place = column_of(layout, pictures, game);
        } else if (region == REGION_UNDER_PICTURE &&
                   layout->scale.picture.width >= MIN_FOR_COLUMNS) {
            *place = column_of(layout, rect_row(pictures, pictures.height + under++), game);
        } else if (region == REGION_UNDER_PICTURE) {
            *place = take_rows(layout, 1);
        }
    }
    return under;
}

static void place_games(Layout *layout) {
    const Rect pictures = take_rows(layout, layout->scale.picture.height + CAPTION_ROWS);
    int32_t deepest = 0;
    for (int32_t game = 0; game < layout->game_count; game++) {
        deepest = max32(deepest, place_game(layout, game, pictures));
    }
    take_rows(layout, deepest);
}

/* Places the shell's pages from the left, in as many rows as they need. */
static void place_below(Layout *layout) {
    Rect rest = {0};
    for (int32_t i = 0; i < layout->list->count; i++) {
        Item *item = &layout->list->items[i];
        const int32_t width = canvas_text_width(item->label) + ITEM_MARGINS;
        if (layout->view->items[i].region != REGION_BELOW) {
            continue;
        }
        if (width > rest.width) {
            rest = take_rows(layout, 1);
        }
        item->place = (Rect){rest.x, rest.y, width, 1};
        rest = rect_skip_columns(rest, width);
    }
}

static int32_t footer_rows(const Layout *layout) {
    const char *footer = layout->list->footer;
    return footer != NULL ? min32(paragraph_height(footer, layout->whole.width), NOTE_ROWS) : 0;
}

/* Returns the rows that it all takes. */
static int32_t place_all(Layout *layout) {
    const Scale *scale = &layout->scale;
    layout->y = layout->whole.y;
    take_rows(layout, scale->banner_rows + scale->gap_rows);
    place_above(layout);
    place_games(layout);
    take_rows(layout, scale->gap_rows);
    place_below(layout);
    take_rows(layout, max32(scale->gap_rows - 1, 0) + scale->note_rows + footer_rows(layout));
    return layout->y - layout->whole.y;
}

static bool try_scale(Layout *layout, Scale scale, Rect area) {
    layout->scale = scale;
    layout->picture_gap = scale.picture.width >= MIN_FOR_COLUMNS ? PICTURE_GAP : NARROW_GAP;
    const int32_t width =
        layout->game_count * (scale.picture.width + layout->picture_gap) - layout->picture_gap;
    layout->whole = (Rect){.width = width};
    const Size size = {width, place_all(layout)};
    if (size.width > area.width || size.height > area.height) {
        return false;
    }
    layout->whole = rect_centred(area, size);
    place_all(layout);
    return true;
}

static void draw_picture(const Game *game, const Item *item, bool selected) {
    const Rect picture = rect_top(item->place, item->place.height - CAPTION_ROWS);
    const Rect caption = rect_skip_rows(item->place, picture.height);
    const Style style = selected ? SELECTED_STYLE : BOLD_ON_CARD(COLOUR_CARD_TEXT);
    const bool label_fits = canvas_text_width(item->label) + ITEM_MARGINS / 2 <= caption.width;
    if (game->tutorial->cover != NULL) {
        game->tutorial->draw(picture, game->tutorial->cover);
    } else {
        draw_paragraph(picture, ON_PAGE(COLOUR_DIM), item->note, true);
    }
    canvas_fill(caption, style, " ");
    canvas_text(caption.x, caption.y, 1, style, selected ? glyph(GLYPH_TRIANGLE_RIGHT) : " ");
    const Rect words = rect_inset(rect_skip_columns(caption, 1), 1, 0);
    const int32_t used = canvas_text(words.x, words.y, words.width + 1, style,
                                     label_fits ? item->label : game->type->title);
    if (used + 1 + canvas_text_width(item->detail) <= words.width) {
        draw_right_aligned(words, used,
                           selected ? (Style){COLOUR_BLACK, COLOUR_SELECTED, 0}
                                    : ON_CARD(COLOUR_CARD_ACCENT),
                           item->detail);
    }
}

static void draw_notes(const Layout *layout) {
    const List *list = layout->list;
    const char *note = list->items[list->selected].note;
    const Rect footer = rect_skip_rows(layout->whole, layout->whole.height - footer_rows(layout));
    const Rect notes = {footer.x, footer.y - layout->scale.note_rows, footer.width,
                        layout->scale.note_rows};
    if (note != NULL) {
        const int32_t spare = max32(notes.height - paragraph_height(note, notes.width), 0);
        draw_paragraph(rect_skip_rows(notes, spare), ON_PAGE(COLOUR_DIM), note, true);
    }
    if (list->footer != NULL) {
        draw_paragraph(footer, BOLD_ON_PAGE(COLOUR_TEXT), list->footer, true);
    }
}

/* Returns false, having drawn nothing, if the window is too small for pictures. */
static bool draw_pictures(const FrontView *view, List *list, Rect area) {
    Layout layout = {.list = list, .view = view};
    while (layout.view->games[layout.game_count] != NULL) {
        layout.game_count++;
    }
    size_t tried = 0;
    while (tried < COUNT_OF(scales) && !try_scale(&layout, scales[tried], area)) {
        tried++;
    }
    if (tried == COUNT_OF(scales)) {
        return false;
    }
    list->is_grid = true;
    draw_banner(rect_top(layout.whole, layout.scale.banner_rows));
    for (int32_t i = 0; i < list->count; i++) {
        if (layout.view->items[i].region == REGION_PICTURE) {
            draw_picture(layout.view->games[layout.view->items[i].game], &list->items[i],
                         i == list->selected);
        } else {
            list_draw_item(list, i);
        }
    }
    draw_notes(&layout);
    return true;
}

/* ---- The entries ---- */

/* An item's id is one of these, or ID_FIRST_GAME_ENTRY plus an index into `game_entries`. */
enum {
    ID_RESUME,
    ID_UNFINISHED,
    ID_SCORES,
    ID_LADDER,
    ID_CODE,
    ID_SETTINGS,
    ID_LEAVE,
    ID_FIRST_GAME_ENTRY
};

typedef struct {
    const Game *game;
    const MenuEntry *entry; /* NULL for a game that has none of its own */
} GameEntry;

typedef struct {
    App *app;
    List list;
    FrontView view;
    GameEntry game_entries[MAX_FRONT_ITEMS];
    int32_t game_entry_count;
    const Game *paste_game;
    char latest[SAVE_ID_SIZE];
    Error damaged; /* the first save that cannot be read */
    Text footer;
    const MenuWatcher *watcher; /* NULL if no entry has one */
    int32_t watched_item;
    void *watch; /* NULL while the page is not in view */
    Text invitation;
    bool is_drawn;      /* its first frame has been drawn */
    Millis details_due; /* when the entries' details are out of date */
} FrontPage;

static Item *add_item(FrontPage *page, Region region, int32_t id, const char *label,
                      const char *note) {
    assert(page->list.count < MAX_FRONT_ITEMS);
    page->view.items[page->list.count].region = region;
    return list_add(&page->list, id, label, note);
}

static void add_entry(FrontPage *page, int32_t index, const MenuEntry *entry) {
    const Game *game = page->app->games[index];
    const Region region = entry == game->entries ? REGION_PICTURE : REGION_UNDER_PICTURE;
    add_item(page, region, ID_FIRST_GAME_ENTRY + page->game_entry_count,
             entry != NULL ? _(entry->label) : game->type->title,
             _(entry != NULL ? entry->note : game->program.summary));
    page->view.items[page->list.count - 1].game = index;
    if (entry != NULL && entry->watcher != NULL) {
        page->watcher = entry->watcher;
        page->watched_item = page->list.count - 1;
    }
    page->game_entries[page->game_entry_count++] = (GameEntry){game, entry};
}

static void describe_game_entries(FrontPage *page) {
    page->details_due = NEVER;
    for (Item *item = page->list.items; item < page->list.items + page->list.count; item++) {
        const MenuEntry *entry = item->id >= ID_FIRST_GAME_ENTRY
                                     ? page->game_entries[item->id - ID_FIRST_GAME_ENTRY].entry
                                     : NULL;
        if (entry != NULL && entry->describe_state != NULL) {
            Text detail = {0};
            page->details_due = min64(page->details_due, entry->describe_state(page->app, &detail));
            string_copy(item->detail, sizeof item->detail, text_string(&detail));
            text_free(&detail);
        }
    }
}

/* An invitation replaces the footer, and rings the bell when it is new. */
static void poll_watcher(FrontPage *page, Wakeup *wakeup) {
    Item *item = &page->list.items[page->watched_item];
    Text words = {0};
    Text invitation = {0};
    if (page->watch == NULL) {
        page->watch = page->watcher->open(page->app);
    }
    page->watcher->update(page->watch, wakeup, &words, &invitation);
    if (invitation.length > 0 && strcmp(invitation.data, text_string(&page->invitation)) != 0) {
        app_bell(page->app);
    }
    string_copy(item->detail, sizeof item->detail, text_string(&words));
    text_free(&words);
    text_free(&page->invitation);
    page->invitation = invitation;
    const Text *footer = invitation.length > 0 ? &page->invitation : &page->footer;
    page->list.footer = footer->length > 0 ? footer->data : NULL;
}

static void close_watcher(FrontPage *page) {
    if (page->watch != NULL) {
        page->watcher->close(page->watch);
        page->watch = NULL;
    }
}

/* The first frame does not wait for the entries' details, which may need files to be read. */
static void refresh(List *list, Wakeup *wakeup) {
    FrontPage *page = list->context;
    if (page->is_drawn && clock_now() >= page->details_due) {
        describe_game_entries(page);
    }
    if (page->is_drawn && page->watcher != NULL) {
        poll_watcher(page, wakeup);
    }
    page->is_drawn = true;
    wakeup_by(wakeup, page->details_due);
}

static bool draw(List *list, Rect area) {
    const FrontPage *page = list->context;
    return draw_pictures(&page->view, list, area);
}

static void add_games(FrontPage *page) {
    for (int32_t index = 0; page->app->games[index] != NULL; index++) {
        const MenuEntry *entries = page->app->games[index]->entries;
        if (entries == NULL) {
            add_entry(page, index, NULL);
        }
        for (const MenuEntry *entry = entries; entry != NULL && entry->label != NULL; entry++) {
            if (entry->applies == NULL || entry->applies(page->app)) {
                add_entry(page, index, entry);
            }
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
        add_item(page, REGION_ABOVE, ID_RESUME, words.data, _("Carry on where you left off."));
    text_truncate(&words, 0);
    unfinished_describe(&session, &words);
    string_copy(item->detail, sizeof item->detail, text_string(&words));
    text_free(&words);
    session_free(&session);
    return true;
}

/* A new code is shown once, until the visitor chooses something. */
static void set_footer(FrontPage *page) {
    Visitor *visitor = &page->app->visitor;
    text_truncate(&page->footer, 0);
    if (!page->app->limits.shared_account) {
        text_add(&page->footer, page->damaged.text);
    } else if (!kiosk_register(page->app)) {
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
        if (visitor->is_known_by_key) {
            text_sentence(&page->footer, "%s", _("Not you? Choose Your code."));
        }
    }
    page->list.footer = page->footer.length > 0 ? page->footer.data : NULL;
}

static void fill(FrontPage *page) {
    const App *app = page->app;
    list_empty(&page->list);
    page->game_entry_count = 0;
    play_retry_unsaved(page->app);
    const bool resumable = add_resume(page);
    add_games(page);
    if (resumable || page->damaged.text[0] != '\0') {
        add_item(page, REGION_BELOW, ID_UNFINISHED, _("Unfinished games"),
                 _("Resume or delete any of them."));
    }
    add_item(page, REGION_BELOW, ID_SCORES, _("Scores"), _("Records for each variant and level."));
    if (app->limits.shared_account) {
        add_item(page, REGION_BELOW, ID_LADDER, _("Ladder"),
                 _("The club's ratings, and who did best on the daily board."));
    }
    add_item(page, REGION_BELOW, ID_SETTINGS, _("Settings"),
             _("Theme, language, keys, bell and animation."));
    if (app->limits.shared_account) {
        add_item(page, REGION_BELOW, ID_CODE, _("Your code"),
                 _("See it, or replace it with a new one."));
    }
    add_item(page, REGION_BELOW, ID_LEAVE, _("Leave"), NULL);
    page->details_due = clock_now();
    set_footer(page);
    /* Line mode says the page once, so it cannot fill these in afterwards. */
    if (!app->full_screen) {
        describe_game_entries(page);
    }
    if (!app->full_screen && page->watcher != NULL) {
        poll_watcher(page, &WAKEUP_NEVER);
        close_watcher(page);
    }
}

static void open_game_entry(App *app, GameEntry chosen) {
    if (chosen.entry != NULL) {
        chosen.entry->open(app);
    } else {
        new_game_from_form(app, chosen.game->type);
    }
}

static void open_item(FrontPage *page, int32_t id) {
    switch (id) {
    case ID_RESUME:
        unfinished_resume(page->app, page->latest);
        break;
    case ID_UNFINISHED:
        unfinished_page_run(page->app);
        break;
    case ID_SCORES:
        scores_page_run(page->app);
        break;
    case ID_LADDER:
        ladder_page_run(page->app);
        break;
    case ID_CODE:
        kiosk_show_code(page->app);
        break;
    case ID_SETTINGS:
        settings_page_run(page->app);
        break;
    default:
        assert(id >= ID_FIRST_GAME_ENTRY);
        open_game_entry(page->app, page->game_entries[id - ID_FIRST_GAME_ENTRY]);
    }
}

static const Game *find_paste_game(const App *app) {
    const Game *const *game = app->games;
    while (*game != NULL && (*game)->open_paste == NULL) {
        game++;
    }
    return *game;
}

/* Items come and go, so the selection follows the id of the last one chosen, or returns to the
 * top. */
static void select_id(List *list, int32_t id) {
    list->selected = list->count - 1;
    while (list->selected > 0 && list_id(list) != id) {
        list->selected--;
    }
}

void menu_run(App *app) {
    FrontPage page = {
        .app = app, .view = {.games = app->games}, .paste_game = find_paste_game(app)};
    page.list = (List){.title = "Tabuleiro",
                       .front_page = true,
                       .takes_paste = page.paste_game != NULL,
                       .view = draw,
                       .refresh = refresh,
                       .context = &page};
    int32_t id = ID_RESUME;
    while (id != ID_LEAVE) {
        fill(&page);
        select_id(&page.list, id);
        const Choice choice = dialog_choose(app, &page.list);
        close_watcher(&page);
        id = list_id(&page.list);
        if (choice == CHOICE_BACK) {
            id = ID_LEAVE;
        } else if (choice == CHOICE_PASTED) {
            assert(page.paste_game != NULL);
            page.paste_game->open_paste(app);
            id = ID_RESUME;
        } else if (id != ID_LEAVE) {
            open_item(&page, id);
        }
    }
    list_empty(&page.list);
    text_free(&page.footer);
    text_free(&page.invitation);
}

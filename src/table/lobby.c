/* The lobby, and what the front page shows of it. The screen closes for each action, and lets go of
 * the referees: nobody at a board needs their news. */
#include "lobby.h"

#include "app/common_commands.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static_assert((int)DIRECTORY_SOCKETS < (int)MOST_SOCKETS, "the wait has room for every referee");

static Lobby *lobby_of(const Screen *screen) {
    return ((const List *)screen->state)->context;
}

/* Takes in what has happened, and has the wait end when more does. Returns whether any has. */
static bool follow(Directory *directory, Wakeup *wakeup) {
    int sockets[DIRECTORY_SOCKETS];
    const bool has_changed = directory_update(directory);
    const size_t count = directory_sockets(directory, sockets);
    for (size_t i = 0; i < count; i++) {
        wakeup_on(wakeup, sockets[i]);
    }
    return has_changed;
}

static void note_selection(Lobby *lobby) {
    lobby->chosen = lobby_selected(lobby) != NULL ? *lobby_selected(lobby) : (Listing){0};
}

/* The selection stays on the chosen table, or else at its place. */
static void fill(Lobby *lobby) {
    List *list = &lobby->list;
    const bool was_on_host = list->count > 0 && lobby->chosen.type == NULL;
    Text label = {0};
    list_empty(list);
    for (size_t i = 0; i < lobby->directory->count; i++) {
        const Listing *listing = &lobby->directory->listings[i];
        text_cut(&label, 0);
        text_printf(&label, "%s/%s", listing->user, listing->name);
        list_add(list, (int32_t)i, label.data, NULL);
        if (strcmp(listing->name, lobby->chosen.name) == 0 &&
            strcmp(listing->user, lobby->chosen.user) == 0) {
            list->selected = (int32_t)i;
        }
    }
    list->selected = was_on_host ? list->count : min32(list->selected, list->count);
    list_add(list, ROW_HOST, _("Open a table"), NULL);
    list->footer = lobby->directory->count == 0 ? _("No table is open.") : NULL;
    if (lobby->directory->trouble.text[0] != '\0') {
        list->footer = lobby->directory->trouble.text;
    }
    text_free(&label);
}

/* The player's own seat, an invitation, or else the first seat that can be taken. */
static void select_likeliest(Lobby *lobby) {
    Access best = ACCESS_RESERVED;
    for (size_t i = 0; i < lobby->directory->count; i++) {
        if (lobby->directory->listings[i].access > best) {
            best = lobby->directory->listings[i].access;
            lobby->list.selected = (int32_t)i;
        }
    }
}

static void host(Screen *screen) {
    List *list = &lobby_of(screen)->list;
    list->selected = list->count - 1;
    list_choose_selected(screen);
}

static bool is_on_table(const Screen *screen, Error *why) {
    return lobby_selected(lobby_of(screen)) != NULL || fail(why, _("Select a table first."));
}

static bool is_on_seat(const Screen *screen, Error *why) {
    return is_on_table(screen, NULL) && (listing_can_join(lobby_selected(lobby_of(screen))) ||
                                         fail(why, _("That table has no seat for you.")));
}

static bool is_on_host_row(const Screen *screen, Error *why) {
    (void)why;
    return list_id(&lobby_of(screen)->list) == ROW_HOST;
}

static bool is_off_host_row(const Screen *screen, Error *why) {
    return !is_on_host_row(screen, why);
}

/* Selects the row that the rest of the line names, if there is any more. A table's exact name wins
 * over the list's looser matching, by which "club" would fit both ana/club and ana/club-2. */
static bool select_named(Screen *screen, Error *why) {
    Lobby *lobby = lobby_of(screen);
    Text line = {0};
    int32_t row_number;
    if (!screen_take_rest_of_line(screen, &line)) {
        return true;
    }
    const char *name = trim(line.data);
    const Listing *listing = directory_lookup(lobby->directory, NULL, name, NULL);
    const bool is_exact = listing != NULL && !parse_int32(name, 1, lobby->list.count, &row_number);
    if (is_exact) {
        lobby->list.selected = (int32_t)(listing - lobby->directory->listings);
    }
    const bool is_selected = is_exact || list_select_named(&lobby->list, name, why);
    text_free(&line);
    return is_selected;
}

static void choose_named(Screen *screen) {
    Error why;
    if (select_named(screen, &why)) {
        list_choose_selected(screen);
    } else {
        screen_refuse(screen, why.text);
    }
}

static void watch(Screen *screen) {
    Error why;
    if (select_named(screen, &why) && is_on_table(screen, &why)) {
        lobby_of(screen)->wants_to_watch = true;
        list_choose_selected(screen);
    } else {
        screen_refuse(screen, why.text);
    }
}

#define ENTER LIST_ENTER_NAMES, .modes = FULL_SCREEN_ONLY

/* clang-format off */
static const Command commands[] = {
    {LIST_STEP_NAMES},
    {ENTER, .label = N_("sit down"), .help = N_("take the seat at the selected table"),
     .available = is_on_seat},
    {ENTER, .label = N_("watch"), .help = N_("watch it, if it has no seat for you"),
     .available = is_on_table},
    {ENTER, .label = N_("open a table"), .help = N_("open a table of your own"),
     .available = is_on_host_row},
    {.takes_other_lines = true, .example = "2", .phrase = N_("an entry's name or number"),
     .help = N_("choose an entry by its number, or by any part of its name"), .run = choose_named},
    {.group = GROUP_CLICK, .help = N_("choose the entry under the mouse"),
     .run_with = list_choose_clicked},
    {.action = ACTION_REVIEW, .word = NC_("word", "watch"), .ends_line = true, .label = N_("watch"),
     .on_bar = is_on_seat, .help = N_("watch the selected table, or the one that you name"),
     .run = watch},
    {.action = ACTION_NEW, .word = NC_("word", "host"), .label = N_("open a table"),
     .on_bar = is_off_host_row, .help = N_("open a table of your own"), .run = host},
    LIST_SCROLL_ROWS,
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

/* A player who has found no seat, and just waits, wants the first one that is offered. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Lobby *lobby = lobby_of(screen);
    lobby->has_moved |= lobby->list.selected != lobby->last_selected;
    note_selection(lobby);
    if (in_view && follow(lobby->directory, wakeup)) {
        fill(lobby);
        if (!lobby->has_moved && is_on_host_row(screen, NULL)) {
            select_likeliest(lobby);
        }
        screen_changed(screen);
    }
    lobby->last_selected = lobby->list.selected;
}

const ScreenType lobby_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .least_width = LOBBY_LEAST_WIDTH,
    .least_height = LOBBY_LEAST_HEIGHT,
    .say = list_say_screen,
    .update = update,
};

static bool is_name_in_use(const Directory *directory, const char *name) {
    for (size_t i = 0; i < directory->count; i++) {
        if (directory->listings[i].is_own && strcmp(directory->listings[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The host's login, as far as it can be a table's name, with a number if that is taken. Other
 * accounts see it, so a visitor's table gets their number and not their name. */
static void suggest_name(const Lobby *lobby, char name[2 * TABLE_NAME]) {
    const App *app = lobby->app;
    char login[USER_NAME];
    char stem[TABLE_NAME - sizeof "-1001" + 1] = "club";
    size_t length = 0;
    user_name(geteuid(), login);
    for (const char *next = login; *next != '\0' && length + 1 < sizeof stem; next++) {
        if (isascii((unsigned char)*next) && isalnum((unsigned char)*next)) {
            stem[length++] = *next;
            stem[length] = '\0';
        }
    }
    if (app->limits.shared_account) {
        snprintf(stem, sizeof stem, "club%" PRId32, (int32_t)app->club->member);
    }
    string_copy(name, TABLE_NAME, stem);
    for (int32_t number = 2; is_name_in_use(lobby->directory, name); number++) {
        snprintf(name, 2 * TABLE_NAME, "%s-%d", stem, number);
    }
}

/* Returns whether the player went to a table, or tried to. `trouble` is shown in the lobby, and
 * then says why such a try failed, as when another was quicker to the seat. */
static bool visit_lobby(App *app, Error *trouble) {
    Lobby lobby = {.app = app, .directory = directory_open(app->club, app->types)};
    lobby.list = (List){
        .title = _("Tables"), .view = lobby_draw, .describe = lobby_describe, .context = &lobby};
    Screen screen = {.type = &lobby_screen, .app = app, .state = &lobby.list};
    char name[2 * TABLE_NAME];
    fill(&lobby);
    select_likeliest(&lobby);
    lobby.last_selected = lobby.list.selected;
    if (trouble->text[0] != '\0') {
        screen_refuse(&screen, trouble->text);
        input_drop_typed_ahead();
    }
    screen_run(&screen);
    note_selection(&lobby);
    suggest_name(&lobby, name);
    directory_close(lobby.directory);
    list_empty(&lobby.list);
    trouble->text[0] = '\0';
    if (lobby.list.choice != CHOICE_TAKEN) {
        return false;
    }
    const bool joins = listing_can_join(&lobby.chosen) && !lobby.wants_to_watch;
    Error error;
    if (lobby.chosen.type == NULL) {
        table_form_run(app, name);
    } else if (!table_visit(app, &lobby.chosen, joins, &error)) {
        *trouble = error;
    }
    return true;
}

void lobby_run(App *app) {
    Error trouble = {""};
    while (visit_lobby(app, &trouble) && input_quit_cause() == QUIT_NONE) {
    }
}

static void *open_watch(const App *app) {
    return directory_open(app->club, app->types);
}

static void look(void *watch, Wakeup *wakeup, Text *words, Text *call) {
    Directory *directory = watch;
    follow(directory, wakeup);
    for (size_t i = 0; i < directory->count && call->length == 0; i++) {
        const Listing *listing = &directory->listings[i];
        if (listing->access == ACCESS_INVITED) {
            text_printf(words, _("%s invites you"), listing->host);
            text_printf(call, _("%s has kept you a seat at %s: choose Tables."), listing->host,
                        listing->name);
        }
    }
    if (call->length == 0 && directory->count == 1) {
        text_add(words, _("one is open"));
    } else if (call->length == 0 && directory->count > 1) {
        text_printf(words, _("%zu are open"), directory->count);
    }
}

static void close_watch(void *directory) {
    directory_close(directory);
}

const Lookout lobby_lookout = {open_watch, look, close_watch};

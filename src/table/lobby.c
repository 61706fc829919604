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
    return screen->state;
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
    if (!lobby->app->full_screen) {
        list_add(list, ROW_LOOK_AGAIN, _("Look again"), NULL);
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

static void go(Screen *screen, LobbyAction action) {
    note_selection(lobby_of(screen));
    lobby_of(screen)->action = action;
    screen_close(screen);
}

static void go_to_host(Screen *screen) {
    go(screen, LOBBY_HOST);
}

static void go_to_join(Screen *screen) {
    go(screen, LOBBY_JOIN);
}

static void go_to_watch(Screen *screen) {
    go(screen, LOBBY_WATCH);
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

static void look_again(Screen *screen) {
    Lobby *lobby = lobby_of(screen);
    note_selection(lobby);
    directory_close(lobby->directory);
    lobby->directory = directory_open(screen->app->club, screen->app->types);
    fill(lobby);
    screen_changed(screen);
}

/* In line mode a table's number leads to a question, whose answer scripts go on to give. */
static void take_row(Screen *screen, int32_t index) {
    Lobby *lobby = lobby_of(screen);
    lobby->list.selected = index;
    if (list_id(&lobby->list) == ROW_LOOK_AGAIN) {
        look_again(screen);
    } else if (is_on_host_row(screen, NULL)) {
        go_to_host(screen);
    } else if (!screen->app->full_screen) {
        go(screen, LOBBY_ASK_WHICH);
    } else {
        go(screen, is_on_seat(screen, NULL) ? LOBBY_JOIN : LOBBY_WATCH);
    }
}

static void take_numbered(Screen *screen, const Input *input) {
    const int32_t count = lobby_of(screen)->list.count;
    int32_t number;
    if (parse_int32(input->text, 1, count, &number)) {
        take_row(screen, number - 1);
    } else {
        screen_tell(screen, _("Type a number from 1 to %d."), count);
    }
}

static void take_clicked(Screen *screen, const Input *input) {
    const List *list = &lobby_of(screen)->list;
    for (int32_t i = 0; i < list->count; i++) {
        if (rect_holds(list->items[i].place, input->key.x, input->key.y)) {
            take_row(screen, i);
            return;
        }
    }
}

static void move_round(Screen *screen, const Input *input) {
    List *list = &lobby_of(screen)->list;
    list->selected = (list->selected + event_down(&input->key) + list->count) % list->count;
    lobby_of(screen)->has_moved = true;
}

static void move_to_end(Screen *screen, const Input *input) {
    List *list = &lobby_of(screen)->list;
    list->selected = event_down(&input->key) > 0 ? list->count - 1 : 0;
    lobby_of(screen)->has_moved = true;
}

#define ENTER .keys = "\n", .action = ACTION_ACT, .rank = RANK_NEEDED, .modes = FULL_SCREEN_ONLY

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_UP_DOWN, .label = NC_("in a list", "move"), .rank = RANK_KEY_STAYS,
     .help = N_("select an entry"), .run_with = move_round},
    {ENTER, .label = N_("sit down"), .help = N_("take the seat at the selected table"),
     .available = is_on_seat, .run = go_to_join},
    {ENTER, .label = N_("watch"), .help = N_("watch it, if it has no seat for you"),
     .available = is_on_table, .run = go_to_watch},
    {ENTER, .label = N_("open a table"), .help = N_("open a table of your own"),
     .available = is_on_host_row, .run = go_to_host},
    {.action = ACTION_REVIEW, .word = NC_("word", "watch"), .label = N_("watch"), .on_bar = is_on_seat,
     .help = N_("watch the selected table"), .modes = FULL_SCREEN_ONLY, .available = is_on_table,
     .run = go_to_watch},
    {.action = ACTION_NEW, .word = NC_("word", "host"), .label = N_("open a table"),
     .on_bar = is_off_host_row, .help = N_("open a table of your own"), .run = go_to_host},
    {.scan = scan_number, .example = "2", .phrase = N_("an entry's number"),
     .help = N_("choose an entry by its number"), .run_with = take_numbered},
    {.group = GROUP_CLICK, .help = N_("choose the entry under the mouse"), .run_with = take_clicked},
    {.group = GROUP_WHEEL, .help = N_("scroll"), .run_with = move_round},
    {.group = GROUP_ENDS, .help = N_("go to the top or the foot"), .run_with = move_to_end},
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

/* A script chooses by the numbers that it was given. One who has found no seat, and just waits,
 * wants the one that comes. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Lobby *lobby = lobby_of(screen);
    note_selection(lobby);
    if (in_view && screen->app->at_terminal && follow(lobby->directory, wakeup)) {
        fill(lobby);
        if (!lobby->has_moved && is_on_host_row(screen, NULL)) {
            select_likeliest(lobby);
        }
        screen_changed(screen);
    }
}

const ScreenType lobby_screen = {
    .commands = commands,
    .draw = lobby_draw,
    .least_width = LOBBY_LEAST_WIDTH,
    .least_height = LOBBY_LEAST_HEIGHT,
    .say = lobby_say,
    .update = update,
};

static LobbyAction ask_which(App *app, const Listing *listing) {
    Text title = {0};
    text_printf(&title, "%s/%s", listing->user, listing->name);
    List list = {.title = title.data};
    list_add(&list, LOBBY_JOIN, _("Take the other seat"), NULL);
    list_add(&list, LOBBY_WATCH, _("Watch"), NULL);
    const int32_t chosen = dialog_choose_once(app, &list);
    text_free(&title);
    return chosen != NOTHING_CHOSEN ? (LobbyAction)chosen : LOBBY_LEAVE;
}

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
    Lobby lobby = {.app = app,
                   .directory = directory_open(app->club, app->types),
                   .list = {.title = _("Tables")}};
    Screen screen = {.type = &lobby_screen, .app = app, .state = &lobby};
    char name[2 * TABLE_NAME];
    fill(&lobby);
    select_likeliest(&lobby);
    if (trouble->text[0] != '\0') {
        screen_refuse(&screen, trouble->text);
        input_drop_typed_ahead();
    }
    screen_run(&screen);
    suggest_name(&lobby, name);
    directory_close(lobby.directory);
    list_empty(&lobby.list);
    trouble->text[0] = '\0';
    const LobbyAction action =
        lobby.action == LOBBY_ASK_WHICH ? ask_which(app, &lobby.chosen) : lobby.action;
    Error error;
    if (action == LOBBY_HOST) {
        table_form_run(app, name);
    } else if (action != LOBBY_LEAVE &&
               !table_visit(app, &lobby.chosen, action == LOBBY_JOIN, &error)) {
        *trouble = error;
    }
    return action != LOBBY_LEAVE;
}

/* After a table, line mode is back at the front page, which scripts count on. */
void lobby_run(App *app) {
    Error trouble = {""};
    while (visit_lobby(app, &trouble) && app->full_screen && input_quit_cause() == QUIT_NONE) {
    }
    if (trouble.text[0] != '\0' && !app->full_screen) {
        dialog_error(app, &trouble);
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

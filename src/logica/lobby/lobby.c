/* The screen closes for each errand, and lets go of the tables: nobody at a board needs their news,
 * and a referee that is forked must not inherit the links. */
#include "logica/lobby/lobby.h"

#include "app/common_commands.h"
#include "logica/lobby/seat.h"
#include "state.h"
#include "table_form.h"

#include <stdlib.h>
#include <string.h>

static Lobby *lobby_of(const Screen *screen) {
    return screen->state;
}

/* The selection stays on its table, or else at its place. */
static void fill(Lobby *lobby) {
    List *list = &lobby->list;
    const size_t count = directory_count(lobby->directory);
    const bool was_on_host = list->count > 0 && lobby_selected(lobby) == NULL;
    const TableAddress was_on =
        list->count > 0 && !was_on_host ? lobby_selected(lobby)->address : (TableAddress){0};
    Text label = {0};
    list_empty(list);
    free(lobby->listings);
    lobby->listings = allocate(count, sizeof(Listing));
    for (size_t i = 0; i < count; i++) {
        const Listing *listing = directory_listing(lobby->directory, i);
        lobby->listings[i] = *listing;
        text_cut(&label, 0);
        text_printf(&label, "%s/%s", listing->address.user, listing->address.name);
        list_add(list, (int32_t)i, label.data, NULL);
        if (strcmp(listing->address.file, was_on.file) == 0) {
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

/* An invitation, or else the first seat that can be taken. */
static void select_likeliest(Lobby *lobby) {
    for (int32_t i = (int32_t)directory_count(lobby->directory) - 1; i >= 0; i--) {
        const Listing *selected = lobby_selected(lobby);
        const bool is_on_invitation = selected != NULL && listing_invites_us(selected);
        if (listing_invites_us(&lobby->listings[i]) ||
            (!is_on_invitation && listing_can_join(lobby->app, &lobby->listings[i]))) {
            lobby->list.selected = i;
        }
    }
}

static void go(Screen *screen, Errand errand) {
    Lobby *lobby = lobby_of(screen);
    if (lobby_selected(lobby) != NULL) {
        lobby->chosen = lobby_selected(lobby)->address;
    }
    lobby->errand = errand;
    screen_close(screen);
}

static void go_to_host(Screen *screen) {
    go(screen, ERRAND_HOST);
}

static void go_to_join(Screen *screen) {
    go(screen, ERRAND_JOIN);
}

static void go_to_watch(Screen *screen) {
    go(screen, ERRAND_WATCH);
}

static bool is_on_table(const Screen *screen, Error *why) {
    return lobby_selected(lobby_of(screen)) != NULL || fail(why, _("Select a table first."));
}

static bool is_on_seat(const Screen *screen, Error *why) {
    return is_on_table(screen, NULL) &&
           (listing_can_join(screen->app, lobby_selected(lobby_of(screen))) ||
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
    directory_close(lobby->directory);
    lobby->directory = listings_open(screen->app);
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
        go(screen, ERRAND_ASK_WHICH);
    } else {
        go(screen, is_on_seat(screen, NULL) ? ERRAND_JOIN : ERRAND_WATCH);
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
    {.action = ACTION_QUIT, .word = NC_("word", "back quit q"), .rank = RANK_KEY_STAYS,
     .label = N_("back"), .help = N_("go back"), .run = screen_close},
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

/* A script chooses by the numbers that it was given. One who has found no seat, and just waits,
 * wants the one that comes. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Lobby *lobby = lobby_of(screen);
    if (in_view && screen->app->at_terminal && listings_follow(lobby->directory, wakeup)) {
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

static Errand ask_which(App *app, const TableAddress *address) {
    Text title = {0};
    text_printf(&title, "%s/%s", address->user, address->name);
    List list = {.title = title.data};
    list_add(&list, ERRAND_JOIN, _("Take the other seat"), NULL);
    list_add(&list, ERRAND_WATCH, _("Watch"), NULL);
    const int32_t chosen = dialog_choose_once(app, &list);
    text_free(&title);
    return chosen != NOTHING_CHOSEN ? (Errand)chosen : ERRAND_NONE;
}

static void run_errand(App *app, Errand errand, const TableAddress *address) {
    Error error;
    if (errand == ERRAND_ASK_WHICH) {
        errand = ask_which(app, address);
    }
    if (errand == ERRAND_HOST) {
        table_form_run(app);
    } else if (errand != ERRAND_NONE &&
               !seat_join(app, address, errand == ERRAND_JOIN ? ROLE_GUEST : ROLE_WATCHER,
                          &error)) {
        dialog_error(app, &error);
    }
}

/* Returns whether the player went on an errand. */
static bool visit_lobby(App *app) {
    Lobby lobby = {.app = app, .directory = listings_open(app), .list = {.title = _("Tables")}};
    fill(&lobby);
    select_likeliest(&lobby);
    screen_run(&(Screen){.type = &lobby_screen, .app = app, .state = &lobby});
    directory_close(lobby.directory);
    list_empty(&lobby.list);
    free(lobby.listings);
    run_errand(app, lobby.errand, &lobby.chosen);
    return lobby.errand != ERRAND_NONE;
}

/* After a table, line mode is back at the front page, which scripts count on. */
void lobby_run(App *app) {
    while (visit_lobby(app) && app->full_screen && input_quit_cause() == QUIT_NONE) {
    }
}

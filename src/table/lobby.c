/* The lobby: the live list of a club's events and of the open tables. */
#include "lobby.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "listing_words.h"
#include "open_table.h"
#include "table/race.h"
#include "table/table.h"
#include "tournament_page.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MIN_WIDTH = 26, MIN_HEIGHT = 8 };

/* How long a script's next line waits for the list that it chooses from. */
enum { SCRIPT_TIMEOUT = 20 * SECOND };

static const Listing *selected_listing(const Lobby *lobby) {
    return lobby_table_at(lobby, lobby->list.selected);
}

static_assert((int)DIRECTORY_SOCKETS < (int)MAX_SOCKETS, "the wait has room for every referee");

static Lobby *lobby_of(const Screen *screen) {
    return ((const List *)screen->state)->context;
}

bool lobby_poll(TableDirectory *directory, Wakeup *wakeup) {
    int sockets[DIRECTORY_SOCKETS];
    const bool has_changed = directory_update(directory);
    const size_t count = directory_sockets(directory, sockets);
    for (size_t i = 0; i < count; i++) {
        wakeup_on_socket(wakeup, sockets[i]);
    }
    wakeup_by(wakeup, directory_deadline(directory));
    return has_changed;
}

static void remember_selection(Lobby *lobby) {
    const EventListing *event = lobby_event_at(lobby, lobby->list.selected);
    const Listing *table = selected_listing(lobby);
    lobby->chosen = (LobbyChoice){.kind = (LobbyRow)list_id(&lobby->list)};
    if (event != NULL) {
        lobby->chosen.event = *event;
    } else if (table != NULL) {
        lobby->chosen.table = *table;
    }
}

static bool is_chosen_row(const Lobby *lobby, int32_t index) {
    const LobbyChoice *chosen = &lobby->chosen;
    const EventListing *event = lobby_event_at(lobby, index);
    const Listing *table = lobby_table_at(lobby, index);
    if (event != NULL) {
        return event->kind == chosen->event.kind && event->id == chosen->event.id;
    }
    if (table != NULL) {
        return strcmp(table->name, chosen->table.name) == 0 &&
               strcmp(table->user, chosen->table.user) == 0;
    }
    return lobby->list.items[index].id == (int32_t)chosen->kind;
}

static void add_listed_rows(Lobby *lobby) {
    const TableDirectory *directory = lobby->directory;
    Text label = {0};
    for (size_t i = 0; i < directory->event_count; i++) {
        text_truncate(&label, 0);
        event_title(&directory->events[i], &label);
        list_add(&lobby->list, ROW_EVENT, label.data, NULL);
    }
    for (size_t i = 0; i < directory->count; i++) {
        text_truncate(&label, 0);
        if (!lobby->app->club->is_confined) { /* which cannot look the host's login up */
            text_printf(&label, "%s/", directory->listings[i].user);
        }
        text_add(&label, directory->listings[i].name);
        list_add(&lobby->list, ROW_TABLE, label.data, NULL);
    }
    text_free(&label);
}

/* Rebuilds the rows. The selection follows its row, or keeps its position if that has gone. */
static void fill_rows(Lobby *lobby) {
    List *list = &lobby->list;
    list_empty(list);
    add_listed_rows(lobby);
    list->selected = min32(list->selected, list->count);
    list_add(list, ROW_HOST, _("Open a table"),
             _("Choose the rules and the clocks, or days for each move, and wait for someone to "
               "sit down."));
    if (lobby->app->club->member != NO_MEMBER) {
        list_add(list, ROW_CHALLENGE, _("Challenge a member"),
                 _("Open a table with the other seat kept for one member, who is told at once."));
    }
    if (club_has_members(lobby->app->club) && race_game(lobby->app) != NULL) {
        list_add(list, ROW_RACE, _("Start a race"),
                 _("From two to forty people get the same new board, or first sums, at the same "
                   "moment."));
    }
    list_add(list, ROW_TOURNAMENTS, _("Tournaments"),
             _("Run a Swiss or a round robin, or look up an earlier one."));
    for (int32_t i = 0; i < list->count; i++) {
        list->selected = is_chosen_row(lobby, i) ? i : list->selected;
    }
    list->footer = lobby->directory->count == 0 ? _("No table is open.") : NULL;
    if (directory_problem(lobby->directory) != NULL) {
        list->footer = directory_problem(lobby->directory);
    }
}

/* How strongly a row calls for this player, or 0 if it does not. */
static int32_t appeal_of(const Lobby *lobby, int32_t index) {
    enum { NONE, FREE_SEAT, OPEN_EVENT, OWN_EVENT, INVITATION, OWN_SEAT, CALL };
    const EventListing *event = lobby_event_at(lobby, index);
    const Listing *table = lobby_table_at(lobby, index);
    if (lobby->is_for_races && (event == NULL || event->kind != EVENT_RACE)) {
        return NONE;
    }
    if (event != NULL && event->stage != EVENT_OVER) {
        static const int32_t by_part[] = {[PART_NONE] = OPEN_EVENT,
                                          [PART_ORGANISER] = OWN_EVENT,
                                          [PART_ENTERED] = OWN_EVENT,
                                          [PART_CALLED] = CALL,
                                          [PART_NO_SHOW] = OWN_EVENT};
        return by_part[event->part];
    }
    if (table == NULL || !listing_has_seat(table)) {
        return NONE;
    }
    if (table->access == ACCESS_YOURS) {
        return table->days == 0 || table->is_our_move || table->over ? OWN_SEAT : NONE;
    }
    return table->access == ACCESS_INVITED ? INVITATION : FREE_SEAT;
}

static void select_most_appealing(Lobby *lobby) {
    int32_t best = 0;
    for (int32_t i = 0; i < lobby_listed_count(lobby); i++) {
        if (appeal_of(lobby, i) > best) {
            best = appeal_of(lobby, i);
            lobby->list.selected = i;
        }
    }
}

static void select_row(Lobby *lobby, LobbyRow kind) {
    List *list = &lobby->list;
    list->selected = lobby_listed_count(lobby);
    while (list_id(list) != (int32_t)kind) {
        list->selected++;
    }
}

/* The row that is selected while nothing calls for the player. */
static LobbyRow resting_row(const Lobby *lobby) {
    return lobby->is_for_races ? ROW_RACE : ROW_HOST;
}

static void choose_row(Screen *screen, LobbyRow kind) {
    select_row(lobby_of(screen), kind);
    list_choose_selected(screen);
}

static void choose_host_row(Screen *screen) {
    choose_row(screen, ROW_HOST);
}

static bool is_member(const Screen *screen, Error *why) {
    (void)why;
    return screen->app->club->member != NO_MEMBER;
}

static void challenge(Screen *screen) {
    screen_take_rest_of_line(screen, &lobby_of(screen)->challenged);
    choose_row(screen, ROW_CHALLENGE);
}

static bool is_on_table(const Screen *screen, Error *why) {
    return selected_listing(lobby_of(screen)) != NULL || fail(why, _("Select a table first."));
}

static bool is_on_seat(const Screen *screen, Error *why) {
    return is_on_table(screen, NULL) && (listing_has_seat(selected_listing(lobby_of(screen))) ||
                                         fail(why, _("That table has no seat for you.")));
}

static bool is_on_host_row(const Screen *screen, Error *why) {
    (void)why;
    return list_id(&lobby_of(screen)->list) == ROW_HOST;
}

static bool is_on_challenge_row(const Screen *screen, Error *why) {
    (void)why;
    return list_id(&lobby_of(screen)->list) == ROW_CHALLENGE;
}

static bool is_off_host_row(const Screen *screen, Error *why) {
    return !is_on_host_row(screen, why);
}

/* Selects the row that the rest of the line names, if there is any more. A table needs its number
 * or its whole name, so that "club" cannot seat a player at club-2 after club has closed. */
static bool select_named(Screen *screen, Error *why) {
    Lobby *lobby = lobby_of(screen);
    List *list = &lobby->list;
    Text line = {0};
    int32_t number;
    if (!screen_take_rest_of_line(screen, &line)) {
        return true;
    }
    const char *name = trim(line.data);
    const bool is_number = parse_int32(name, 1, list->count, &number);
    const Listing *listing =
        is_number ? NULL : directory_lookup(lobby->directory, NULL, name, NULL);
    const int32_t before = list->selected;
    bool is_selected = listing != NULL || list_select_named(list, name, why);
    if (listing != NULL) {
        list->selected = (int32_t)(listing - lobby->directory->listings) +
                         (int32_t)lobby->directory->event_count;
    } else if (is_selected && !is_number && list_id(list) == ROW_TABLE) {
        is_selected = fail(why, _("Type the table's whole name, such as %s."),
                           list->items[list->selected].label);
        list->selected = before;
    } else if (!is_selected && directory_is_waiting(lobby->directory)) {
        fail(why, _("The referee does not answer."));
    }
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

static bool is_on_race(const Screen *screen) {
    const EventListing *event = lobby_event_at(lobby_of(screen), lobby_of(screen)->list.selected);
    return event != NULL && event->kind == EVENT_RACE;
}

static void watch(Screen *screen) {
    Error why;
    if (select_named(screen, &why) && (is_on_race(screen) || is_on_table(screen, &why))) {
        lobby_of(screen)->wants_to_watch = true;
        list_choose_selected(screen);
    } else {
        screen_refuse(screen, why.text);
    }
}

static bool is_on_invitation(const Screen *screen, Error *why) {
    return is_on_table(screen, why) &&
           (selected_listing(lobby_of(screen))->access == ACCESS_INVITED ||
            fail(why, _("That table keeps no seat for you.")));
}

static void decline(Screen *screen) {
    Lobby *lobby = lobby_of(screen);
    Error why;
    if (select_named(screen, &why) && is_on_invitation(screen, &why)) {
        directory_decline(lobby->directory, selected_listing(lobby));
        screen_message(screen, _("You have declined to play %s."), selected_listing(lobby)->host);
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
    {ENTER, .label = N_("challenge"), .help = N_("choose a member to challenge"),
     .applies = is_member, .available = is_on_challenge_row},
    {ENTER, .label = NC_("a row", "open"), .help = N_("open the selected entry")},
    LIST_CHOOSE_ROWS(choose_named),
    {.action = ACTION_REVIEW, .word = NC_("word", "watch"), .ends_line = true, .label = N_("watch"),
     .on_bar = is_on_seat, .help = N_("watch the selected table, or the one that you name"),
     .run = watch},
    {.keys = "#", .word = NC_("word", "decline"), .ends_line = true, .label = N_("decline"),
     .on_bar = is_on_invitation, .help = N_("decline the seat that a table keeps for you"),
     .run = decline},
    {.action = ACTION_NEW, .word = NC_("word", "host"), .label = N_("open a table"),
     .on_bar = is_off_host_row, .help = N_("open a table of your own"), .run = choose_host_row},
    {.word = NC_("word", "challenge"), .ends_line = true, .applies = is_member,
     .help = N_("challenge the member whom you name"), .run = challenge},
    LIST_SCROLL_ROWS,
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static uint64_t hash_rows(const List *list) {
    Text words = {0};
    for (int32_t i = 0; i < list->count; i++) {
        text_add(&words, list->items[i].label);
        lobby_describe_row(list, i, &words);
    }
    text_add(&words, list->footer != NULL ? list->footer : "");
    const uint64_t hash = string_hash(words.data);
    text_free(&words);
    return hash;
}

static void say(Screen *screen) {
    lobby_of(screen)->said = hash_rows(&lobby_of(screen)->list);
    list_say_screen(screen);
}

/* Until the player moves the selection, it jumps from its resting row to the first seat or event on
 * offer. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Lobby *lobby = lobby_of(screen);
    lobby->has_moved |= lobby->list.selected != lobby->last_selected;
    remember_selection(lobby);
    if (in_view && lobby_poll(lobby->directory, wakeup)) {
        fill_rows(lobby);
        if (!lobby->has_moved && list_id(&lobby->list) == (int32_t)resting_row(lobby)) {
            select_most_appealing(lobby);
        }
        if (!screen->app->full_screen && hash_rows(&lobby->list) != lobby->said) {
            screen_changed(screen);
        }
    }
    lobby->last_selected = lobby->list.selected;
    const bool script_waits =
        !screen->app->at_terminal && directory_is_waiting(lobby->directory) &&
        wakeup_if_future(wakeup, lobby->directory->waiting_since + SCRIPT_TIMEOUT);
    screen->hold = script_waits ? HOLD_EVERYTHING : HOLD_NOTHING;
}

const ScreenType lobby_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .min_width = MIN_WIDTH,
    .min_height = MIN_HEIGHT,
    .say = say,
    .update = update,
};

static bool is_name_in_use(const TableDirectory *directory, const char *name) {
    for (size_t i = 0; i < directory->count; i++) {
        if (directory->listings[i].is_own && strcmp(directory->listings[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Suggests the letters and digits of the host's login, with a number if that name is taken. A
 * visitor's table is named by their member id, because other accounts must not see their name. */
static void suggest_name(const Lobby *lobby, char name[2 * TABLE_NAME_SIZE]) {
    const App *app = lobby->app;
    char login[USER_NAME_SIZE];
    char stem[TABLE_NAME_SIZE - sizeof "-1001" + 1] = "club";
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
    string_copy(name, TABLE_NAME_SIZE, stem);
    for (int32_t number = 2; is_name_in_use(lobby->directory, name); number++) {
        snprintf(name, 2 * TABLE_NAME_SIZE, "%s-%d", stem, number);
    }
}

/* A player's way to a tournament's table leads through its page, to which they then return. */
static bool open_chosen(Lobby *lobby, const char *suggested_name, Error *error) {
    App *app = lobby->app;
    const Listing *table = &lobby->chosen.table;
    const bool joins = listing_has_seat(table) && !lobby->wants_to_watch;
    const EventListing *event = &lobby->chosen.event;
    const bool races = event->part != PART_ORGANISER && !lobby->wants_to_watch;
    switch (lobby->chosen.kind) {
    case ROW_EVENT:
        return event->kind == EVENT_RACE ? race_visit(app, event, races, error)
                                         : tournament_page_run(app, event->id, error);
    case ROW_TABLE:
        return joins && table->tournament != 0 ? tournament_page_run(app, table->tournament, error)
                                               : table_visit(app, table, joins, error);
    case ROW_HOST:
        open_table_by_form(app, suggested_name);
        break;
    case ROW_CHALLENGE:
        return open_table_as_challenge(app, suggested_name, trim(text_string(&lobby->challenged)),
                                       error);
    case ROW_RACE:
        race_open_by_form(app);
        break;
    case ROW_TOURNAMENTS:
        return tournament_list_run(app, error);
    }
    return true;
}

/* Shows the lobby once, and carries out the choice. Returns false if the player left it.
 * `last_error` is shown on entry, and is set if joining fails, as when someone else took the seat
 * first. The directory is closed before a game starts, so that it does not wake the player's
 * program. */
static bool run_lobby_once(App *app, bool is_for_races, Error *last_error) {
    Lobby lobby = {.app = app,
                   .directory = directory_open(app->club, app->types),
                   .is_for_races = is_for_races};
    lobby.list = (List){.title = _("Tables"),
                        .view = lobby_draw,
                        .describe = lobby_describe_row,
                        .context = &lobby};
    Screen screen = {.type = &lobby_screen, .app = app, .state = &lobby.list};
    char name[2 * TABLE_NAME_SIZE];
    lobby_show_notices(app, lobby.directory);
    fill_rows(&lobby);
    if (is_for_races) {
        select_row(&lobby, ROW_RACE);
    }
    select_most_appealing(&lobby);
    lobby.last_selected = lobby.list.selected;
    if (last_error->text[0] != '\0') {
        screen_refuse(&screen, last_error->text);
        input_flush_typeahead();
    }
    screen_run(&screen);
    remember_selection(&lobby);
    suggest_name(&lobby, name);
    const bool has_chosen = lobby.list.choice == CHOICE_TAKEN;
    directory_close(lobby.directory);
    list_empty(&lobby.list);
    last_error->text[0] = '\0';
    Error error;
    if (has_chosen && !open_chosen(&lobby, name, &error)) {
        *last_error = error;
    }
    text_free(&lobby.challenged);
    return has_chosen;
}

static void run_lobby(App *app, bool is_for_races) {
    Error last_error = {""};
    while (run_lobby_once(app, is_for_races, &last_error) && input_quit_cause() == QUIT_NONE) {
    }
}

void lobby_run(App *app) {
    run_lobby(app, false);
}

void lobby_run_for_races(App *app) {
    run_lobby(app, true);
}

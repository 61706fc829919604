/* The lobby: the live list of open tables, and the summary that the front page shows. */
#include "table/table.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "open_table.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The list has a row for each table, whose id is its index in the directory, and then these. Only a
 * club's member has the second. */
enum { ROW_HOST = INT32_MAX - 1, ROW_CHALLENGE };

typedef struct {
    App *app;
    TableDirectory *directory;
    List list;
    int32_t last_selected; /* the row that was selected at the last update */
    bool has_moved;        /* the player has changed the selection */
    bool wants_to_watch;   /* even if the chosen table has a free seat */
    Listing chosen;        /* a copy of the selected table, which outlives the directory's */
    Text challenged;       /* the name that was typed after "challenge", if any */
} Lobby;

/* Returns NULL if the selected row is not a table. */
static const Listing *selected_listing(const Lobby *lobby) {
    const int32_t id = list_id(&lobby->list);
    return id < ROW_HOST ? &lobby->directory->listings[id] : NULL;
}

static int32_t table_count(const Lobby *lobby) {
    return (int32_t)lobby->directory->count;
}

static bool can_join(const Listing *listing) {
    return listing->access >= ACCESS_FREE;
}

/* ---- Drawing: the picture, the title, the rows, and the selected row in words ---- */
enum {
    MIN_WIDTH = 26,
    MIN_HEIGHT = 8,
    MAX_WIDTH = 90,
    INDENT = 2,
    HEAD_ROWS = 3, /* the title, a gap and the headings */
    GAP_ROWS = 1,
    NOTE_ROWS = 3,      /* a gap, and two for the description */
    MIN_TABLE_ROWS = 4, /* reserved, so that the first few tables do not shift the layout */
    PICTURE_ROWS = 8,
    HEIGHT_FOR_NOTE = 13,
    NAME_WIDTH = 11,
    RULES_WIDTH = 17,
    CLOCKS_WIDTH = 9,
    MIN_PLAYER_WIDTH = 17,
    CELL_SIZE = 96
};

typedef enum {
    COLUMN_NAME,
    COLUMN_HOST,
    COLUMN_RULES,
    COLUMN_CLOCKS,
    COLUMN_SEAT,
    COLUMN_COUNT
} Column;

typedef struct {
    int32_t widths[COLUMN_COUNT]; /* 0 for a column that is left out */
} Columns;

typedef struct {
    char host[CELL_SIZE];
    char rules[CELL_SIZE];
    char clocks[CELL_SIZE];
    char seat[CELL_SIZE];
} ListingCells;

static void format_player(const char *name, Presence presence, char out[CELL_SIZE]) {
    if (presence == SEAT_AWAY) {
        snprintf(out, CELL_SIZE, _("%s (away)"), name);
    } else {
        string_copy(out, CELL_SIZE, name);
    }
}

static void format_seat(const Listing *listing, char out[CELL_SIZE]) {
    static const char *const words[] = {[ACCESS_RESERVED] = NC_("seat", "reserved"),
                                        [ACCESS_FREE] = NC_("seat", "free"),
                                        [ACCESS_INVITED] = N_("kept for you"),
                                        [ACCESS_YOURS] = NC_("seat", "yours")};
    if (listing->access != ACCESS_NONE) {
        string_copy(out, CELL_SIZE, _(words[listing->access]));
    } else if (listing->over) {
        snprintf(out, CELL_SIZE, _("%s (over)"), listing->guest);
    } else {
        format_player(listing->guest, listing->guest_presence, out);
    }
}

static void format_clocks(const TimeControl *control, char out[CELL_SIZE]) {
    Text clocks = {0};
    option_clocks.format(control, &clocks);
    text_add(&clocks, control->increment > 0 ? "" : " min");
    char *comma = strchr(clocks.data, ',');
    if (comma != NULL) {
        *comma = '/'; /* a comma would read as a decimal point */
    }
    string_copy(out, CELL_SIZE,
                time_control_has_limit(control) ? clocks.data : C_("clocks", "none"));
    text_free(&clocks);
}

static ListingCells format_listing(const App *app, const Listing *listing) {
    const GameType *type = listing->type;
    const TableStyle *style = app_game_of(app, type)->table;
    void *setup = duplicate(type->defaults, type->setup_size);
    Listing copy = *listing;
    ListingCells cells;
    Text rules = {0};
    options_parse_line(type->options, setup, copy.options, NULL);
    if (style->name_rules != NULL) {
        style->name_rules(setup, &rules);
    }
    string_copy(cells.rules, CELL_SIZE, rules.length > 0 ? rules.data : type->title);
    format_clocks(time_control_of(type, setup), cells.clocks);
    format_player(listing->host, listing->host_presence, cells.host);
    format_seat(listing, cells.seat);
    text_free(&rules);
    free(setup);
    return cells;
}

static void describe_players(const App *app, const Listing *listing, Text *out) {
    const char *open_side =
        app_game_of(app, listing->type)->table->side_noun(side_other(listing->host_side));
    if (listing->access == ACCESS_INVITED) {
        text_sentence(out, _("%s invites you to play %s."), listing->host, open_side);
    } else if (listing->access == ACCESS_FREE) {
        text_sentence(out, _("%s waits for someone to play %s."), listing->host, open_side);
    } else if (listing->access == ACCESS_RESERVED) {
        text_sentence(out, _("%s keeps the seat for another user."), listing->host);
    } else if (listing->access == ACCESS_YOURS) {
        text_sentence(out, _("%s waits for you to come back."),
                      listing->guest_presence == SEAT_AWAY ? listing->host : listing->guest);
    } else if (listing->over) {
        text_sentence(out, _("%s and %s have finished."), listing->host, listing->guest);
    } else if (listing->host_presence == SEAT_AWAY || listing->guest_presence == SEAT_AWAY) {
        text_sentence(out, _("The game of %s and %s waits until both are here."), listing->host,
                      listing->guest);
    } else {
        text_sentence(out, _("%s is playing %s."), listing->host, listing->guest);
    }
}

static void describe_settings(const App *app, const Listing *listing, Text *out) {
    const ListingCells cells = format_listing(app, listing);
    text_sentence(out, _("Rules: %s. Clocks: %s."), cells.rules, cells.clocks);
    if (app->limits.shared_account) {
        text_sentence(out, "%s", listing->rated ? _("Rated.") : _("Unrated."));
    }
}

/* The two players' columns have priority, and share any spare width. The clocks, the rules and the
 * name are added in that order, each if it fits. */
static Columns plan_columns(int32_t width) {
    static const Column extras[] = {COLUMN_CLOCKS, COLUMN_RULES, COLUMN_NAME};
    static const int32_t wanted[COLUMN_COUNT] = {
        [COLUMN_NAME] = NAME_WIDTH, [COLUMN_RULES] = RULES_WIDTH, [COLUMN_CLOCKS] = CLOCKS_WIDTH};
    Columns columns = {0};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (width - wanted[extras[i]] >= 2 * MIN_PLAYER_WIDTH) {
            columns.widths[extras[i]] = wanted[extras[i]];
            width -= wanted[extras[i]];
        }
    }
    columns.widths[COLUMN_HOST] = width / 2;
    columns.widths[COLUMN_SEAT] = width - width / 2;
    return columns;
}

static Rect cell_of(Rect row, Column wanted) {
    row = rect_skip_columns(row, INDENT);
    const Columns columns = plan_columns(row.width);
    for (Column column = COLUMN_NAME; column < wanted; column++) {
        row = rect_skip_columns(row, columns.widths[column]);
    }
    row.width = columns.widths[wanted];
    return row;
}

static void draw_cell(Rect cell, Style style, const char *text) {
    canvas_text(cell.x, cell.y, cell.width - 1, style, text);
}

static void draw_seat(const TableStyle *game, Rect cell, Side side, Style style, const char *text) {
    if (cell.width >= MIN_PLAYER_WIDTH && game->draw_side != NULL) {
        game->draw_side(cell.x, cell.y, side);
        cell = rect_skip_columns(cell, SIDE_MARK_WIDTH + 1);
    }
    draw_cell(cell, style, text);
}

static void draw_headings(Rect row) {
    const char *const texts[] = {C_("lobby", "Table"), C_("lobby", "Host"), C_("lobby", "Rules"),
                                 C_("lobby", "Clocks"), C_("lobby", "Other seat")};
    for (Column column = COLUMN_NAME; column < COLUMN_COUNT; column++) {
        draw_cell(cell_of(row, column), ON_PAGE(COLOUR_DIM), texts[column]);
    }
}

/* A seat that the player can take is highlighted. */
static void draw_listing(const Lobby *lobby, const Listing *listing, Rect row, bool selected) {
    const ListingCells cells = format_listing(lobby->app, listing);
    const Style plain = selected ? SELECTED_STYLE : BOLD_ON_PAGE(COLOUR_TEXT);
    const Style dim = selected ? (Style){COLOUR_BLACK, COLOUR_SELECTED, 0} : ON_PAGE(COLOUR_DIM);
    const bool is_inviting = !selected && can_join(listing);
    const TableStyle *game = app_game_of(lobby->app, listing->type)->table;
    canvas_fill(row, plain, " ");
    canvas_text(row.x, row.y, 1, plain, selected ? glyph(GLYPH_TRIANGLE_RIGHT) : " ");
    draw_cell(cell_of(row, COLUMN_NAME), dim, listing->name);
    draw_seat(game, cell_of(row, COLUMN_HOST), listing->host_side, plain, cells.host);
    draw_cell(cell_of(row, COLUMN_RULES), dim, cells.rules);
    draw_cell(cell_of(row, COLUMN_CLOCKS), dim, cells.clocks);
    draw_seat(game, cell_of(row, COLUMN_SEAT), side_other(listing->host_side),
              is_inviting ? BOLD_ON_PAGE(COLOUR_ACCENT) : plain, cells.seat);
}

/* The rows that open a table stay at the bottom while the tables scroll. */
static void draw_rows(Lobby *lobby, Rect area) {
    List *list = &lobby->list;
    const int32_t tables = table_count(lobby);
    const int32_t rows = area.height - GAP_ROWS - (list->count - tables);
    const int32_t end = list_place_rows(list, rect_top(area, rows), tables);
    for (int32_t index = list->first; index < end; index++) {
        draw_listing(lobby, &lobby->directory->listings[index], list->items[index].place,
                     index == list->selected);
    }
    if (tables == 0) {
        draw_centred(area, area.y + (rows - 1) / 2, ON_PAGE(COLOUR_DIM), _("No table is open."));
        draw_centred(area, area.y + (rows - 1) / 2 + 1, ON_PAGE(COLOUR_DIM),
                     _("Each appears here as it opens."));
    } else if (tables > end) {
        draw_format(area.x + INDENT, area.y + rows, area.width, ON_PAGE(COLOUR_DIM),
                    _("and %d more"), tables - end);
    }
    for (int32_t index = tables; index < list->count; index++) {
        list->items[index].place = rect_row(area, area.height - (list->count - index));
        list_draw_item(list, index);
    }
}

static void draw_note(const Lobby *lobby, Rect area) {
    Text note = {0};
    if (selected_listing(lobby) != NULL) {
        Text settings = {0};
        describe_players(lobby->app, selected_listing(lobby), &note);
        describe_settings(lobby->app, selected_listing(lobby), &settings);
        text_printf(&note, "\n%s", text_string(&settings));
        text_free(&settings);
    } else if (lobby->directory->error.text[0] != '\0') {
        text_add(&note, lobby->directory->error.text);
    } else if (list_id(&lobby->list) == ROW_CHALLENGE) {
        text_add(&note,
                 _("Open a table with the other seat kept for one member, who is told at once."));
    } else {
        text_add(&note, _("Choose the rules and the clocks, and wait for someone to sit down."));
    }
    draw_paragraph(area, ON_PAGE(COLOUR_DIM), note.data, true);
    text_free(&note);
}

static bool draw_lobby(List *list, Rect area) {
    Lobby *lobby = list->context;
    const int32_t note_rows = area.height >= HEIGHT_FOR_NOTE ? NOTE_ROWS : 0;
    const int32_t others = HEAD_ROWS + GAP_ROWS + list->count - table_count(lobby) + note_rows;
    const int32_t rows = min32(max32(table_count(lobby), MIN_TABLE_ROWS), area.height - others);
    const Tutorial *tutorial = table_game_at(lobby->app, 0)->tutorial;
    const bool has_picture =
        tutorial->draw != NULL && area.height > others + rows + PICTURE_ROWS + GAP_ROWS;
    const int32_t picture_rows = has_picture ? PICTURE_ROWS + GAP_ROWS : 0;
    Rect rest = centre_column(area, MAX_WIDTH);
    rest = rect_centred(rest, (Size){rest.width, picture_rows + others + rows});
    if (has_picture) {
        tutorial->draw(rect_top(rest, PICTURE_ROWS), tutorial->cover);
    }
    rest = rect_skip_rows(rest, picture_rows);
    draw_heading(rest, rest.y, lobby->list.title);
    if (table_count(lobby) > 0) {
        draw_headings(rect_row(rest, HEAD_ROWS - 1));
    }
    rest = rect_skip_rows(rest, HEAD_ROWS);
    draw_rows(lobby, rect_top(rest, rest.height - note_rows));
    draw_note(lobby, rect_skip_rows(rest, rest.height - note_rows + 1));
    return true;
}

static void describe_row(const List *list, int32_t index, Text *out) {
    const Lobby *lobby = list->context;
    if (list->items[index].id < ROW_HOST) {
        describe_players(lobby->app, &lobby->directory->listings[index], out);
        describe_settings(lobby->app, &lobby->directory->listings[index], out);
    }
}

static_assert((int)DIRECTORY_SOCKETS < (int)MAX_SOCKETS, "the wait has room for every referee");

static Lobby *lobby_of(const Screen *screen) {
    return ((const List *)screen->state)->context;
}

/* Updates the directory, and has the driver wake when there is more to read. Returns whether the
 * listings have changed. */
static bool poll_directory(TableDirectory *directory, Wakeup *wakeup) {
    int sockets[DIRECTORY_SOCKETS];
    const bool has_changed = directory_update(directory);
    const size_t count = directory_sockets(directory, sockets);
    for (size_t i = 0; i < count; i++) {
        wakeup_on_socket(wakeup, sockets[i]);
    }
    return has_changed;
}

static void remember_selection(Lobby *lobby) {
    lobby->chosen = selected_listing(lobby) != NULL ? *selected_listing(lobby) : (Listing){0};
}

/* Rebuilds the rows. The selection follows its table, or keeps its position if the table has
 * closed. */
static void fill_rows(Lobby *lobby) {
    List *list = &lobby->list;
    const int32_t id_before = list->count > 0 ? list_id(list) : 0;
    Text label = {0};
    list_empty(list);
    for (size_t i = 0; i < lobby->directory->count; i++) {
        const Listing *listing = &lobby->directory->listings[i];
        text_truncate(&label, 0);
        if (!lobby->app->club->is_confined) { /* which cannot look the host's login up */
            text_printf(&label, "%s/", listing->user);
        }
        text_add(&label, listing->name);
        list_add(list, (int32_t)i, label.data, NULL);
        if (strcmp(listing->name, lobby->chosen.name) == 0 &&
            strcmp(listing->user, lobby->chosen.user) == 0) {
            list->selected = (int32_t)i;
        }
    }
    list->selected = id_before >= ROW_HOST ? list->count + (id_before - ROW_HOST)
                                           : min32(list->selected, list->count);
    list_add(list, ROW_HOST, _("Open a table"), NULL);
    if (lobby->app->club->member != NO_MEMBER) {
        list_add(list, ROW_CHALLENGE, _("Challenge a member"), NULL);
    }
    list->footer = lobby->directory->count == 0 ? _("No table is open.") : NULL;
    if (lobby->directory->error.text[0] != '\0') {
        list->footer = lobby->directory->error.text;
    }
    text_free(&label);
}

/* Selects the table with the player's own seat, else an invitation, else the first free seat. */
static void select_best_seat(Lobby *lobby) {
    Access best = ACCESS_RESERVED;
    for (size_t i = 0; i < lobby->directory->count; i++) {
        if (lobby->directory->listings[i].access > best) {
            best = lobby->directory->listings[i].access;
            lobby->list.selected = (int32_t)i;
        }
    }
}

static void choose_host_row(Screen *screen) {
    lobby_of(screen)->list.selected = table_count(lobby_of(screen));
    list_choose_selected(screen);
}

static bool is_member(const Screen *screen, Error *why) {
    (void)why;
    return screen->app->club->member != NO_MEMBER;
}

static void challenge(Screen *screen) {
    Lobby *lobby = lobby_of(screen);
    lobby->list.selected = lobby->list.count - 1;
    screen_take_rest_of_line(screen, &lobby->challenged);
    list_choose_selected(screen);
}

static bool is_on_table(const Screen *screen, Error *why) {
    return selected_listing(lobby_of(screen)) != NULL || fail(why, _("Select a table first."));
}

static bool is_on_seat(const Screen *screen, Error *why) {
    return is_on_table(screen, NULL) && (can_join(selected_listing(lobby_of(screen))) ||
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
        list->selected = (int32_t)(listing - lobby->directory->listings);
    } else if (is_selected && !is_number && list_id(list) < ROW_HOST) {
        is_selected = fail(why, _("Type the table's whole name, such as %s."),
                           list->items[list->selected].label);
        list->selected = before;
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
    {ENTER, .label = N_("challenge"), .help = N_("choose a member to challenge"),
     .applies = is_member, .available = is_on_challenge_row},
    LIST_CHOOSE_ROWS(choose_named),
    {.action = ACTION_REVIEW, .word = NC_("word", "watch"), .ends_line = true, .label = N_("watch"),
     .on_bar = is_on_seat, .help = N_("watch the selected table, or the one that you name"),
     .run = watch},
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

/* Until the player moves the selection, it jumps from "Open a table" to the first seat on offer. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Lobby *lobby = lobby_of(screen);
    lobby->has_moved |= lobby->list.selected != lobby->last_selected;
    remember_selection(lobby);
    if (in_view && poll_directory(lobby->directory, wakeup)) {
        fill_rows(lobby);
        if (!lobby->has_moved && is_on_host_row(screen, NULL)) {
            select_best_seat(lobby);
        }
        screen_changed(screen);
    }
    lobby->last_selected = lobby->list.selected;
}

const ScreenType lobby_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .min_width = MIN_WIDTH,
    .min_height = MIN_HEIGHT,
    .say = list_say_screen,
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

/* Shows the lobby once, and carries out the choice. Returns false if the player left it.
 * `last_error` is shown on entry, and is set if joining fails, as when someone else took the seat
 * first. The directory is closed before a game starts, so that it does not wake the player's
 * program. */
static bool run_lobby_once(App *app, Error *last_error) {
    Lobby lobby = {.app = app, .directory = directory_open(app->club, app->types)};
    lobby.list = (List){
        .title = _("Tables"), .view = draw_lobby, .describe = describe_row, .context = &lobby};
    Screen screen = {.type = &lobby_screen, .app = app, .state = &lobby.list};
    char name[2 * TABLE_NAME_SIZE];
    fill_rows(&lobby);
    select_best_seat(&lobby);
    lobby.last_selected = lobby.list.selected;
    if (last_error->text[0] != '\0') {
        screen_refuse(&screen, last_error->text);
        input_flush_typeahead();
    }
    screen_run(&screen);
    remember_selection(&lobby);
    suggest_name(&lobby, name);
    const int32_t id = lobby.list.choice == CHOICE_TAKEN ? list_id(&lobby.list) : NOTHING_CHOSEN;
    directory_close(lobby.directory);
    list_empty(&lobby.list);
    last_error->text[0] = '\0';
    const bool joins = can_join(&lobby.chosen) && !lobby.wants_to_watch;
    Error error;
    bool has_failed = false;
    if (id == ROW_HOST) {
        open_table_by_form(app, name);
    } else if (id == ROW_CHALLENGE) {
        has_failed =
            !open_table_as_challenge(app, name, trim(text_string(&lobby.challenged)), &error);
    } else if (id != NOTHING_CHOSEN) {
        has_failed = !table_visit(app, &lobby.chosen, joins, &error);
    }
    if (has_failed) {
        *last_error = error;
    }
    text_free(&lobby.challenged);
    return id != NOTHING_CHOSEN;
}

void lobby_run(App *app) {
    Error last_error = {""};
    while (run_lobby_once(app, &last_error) && input_quit_cause() == QUIT_NONE) {
    }
}

static void *menu_watcher_open(const App *app) {
    return directory_open(app->club, app->types);
}

/* For the MenuWatcher: `words` go beside the menu's entry, and `call` announces an invitation. */
static void menu_watcher_update(void *watch, Wakeup *wakeup, Text *words, Text *call) {
    TableDirectory *directory = watch;
    poll_directory(directory, wakeup);
    for (size_t i = 0; i < directory->count && call->length == 0; i++) {
        const Listing *listing = &directory->listings[i];
        if (listing->access == ACCESS_INVITED && directory->club->member != NO_MEMBER) {
            text_printf(words, _("%s challenges you"), listing->host);
            text_printf(call, _("%s challenges you: your seat is under Tables."), listing->host);
        } else if (listing->access == ACCESS_INVITED) {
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

static void menu_watcher_close(void *directory) {
    directory_close(directory);
}

const MenuWatcher lobby_menu_watcher = {menu_watcher_open, menu_watcher_update, menu_watcher_close};

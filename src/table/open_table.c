/* Opening a table from the lobby: choosing whom to challenge, and the form, whose rows are the
 * game's options followed by the table's own. */
#include "open_table.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "menu/new_game.h"
#include "table/table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const Game *table_game_at(const App *app, int32_t index) {
    const Game *const *game = app->games;
    while (*game != NULL && ((*game)->table == NULL || index-- > 0)) {
        game++;
    }
    return *game;
}

enum { MAX_OPTIONS = 32, MAX_OMITTED = 16, RECENT_GAMES = 30 };

/* A kiosk's form starts with clocks, because only a game with clocks can be rated. */
static const TimeControl kiosk_clocks = {.minutes = {10, 10}, .increment = 5};

/* What the form edits. */
typedef struct {
    TableSettings settings;
    max_align_t setup[]; /* the game's own setup */
} FormValues;

typedef struct {
    const Game *game;
    FormValues *values;
    Form form;
    const char *omitted[MAX_OMITTED];
    size_t omitted_count;
} TableForm;

/* Zeroes the rest of the field, because the form compares it with its default byte by byte. */
static void store_text(const char *text, void *field, size_t size) {
    memset(field, 0, size);
    string_copy(field, size, text);
}

static bool parse_name(const char *text, void *field) {
    const bool valid = table_name_valid(text, NULL);
    if (valid) {
        store_text(text, field, TABLE_NAME_SIZE);
    }
    return valid;
}

static bool parse_guest(const char *text, void *field) {
    uid_t uid;
    const bool known = user_find(text, &uid, NULL);
    if (known) {
        store_text(text, field, USER_NAME_SIZE);
    }
    return known;
}

static const OptionType option_name = {TABLE_NAME_SIZE, parse_name, option_format_text,
                                       N_("up to 24 letters with no accents, digits, - or _"),
                                       false};
static const OptionType option_guest = {USER_NAME_SIZE, parse_guest, option_format_text,
                                        N_("the login of a user of this host"), false};

#define AT(field) .offset = offsetof(FormValues, settings.field)

static const Option form_options[] = {
    {0, "away", N_("MIN[:SEC]"), N_("how long a player may be away from the game"), OPTION_CUSTOM,
     AT(allowance), .type = &option_minutes, .label = N_("Minutes away allowed")},
    {0, "rated", NULL, N_("a game with clocks between two visitors counts on the ladder"),
     OPTION_SWITCH, AT(rated), .label = N_("Rated")},
    {0, "seat", N_("SIDE"), N_("the host's side"), OPTION_CHOICE, AT(side), .choices = side_names,
     .label = N_("Your side")},
    {0, "invite", N_("USER"), N_("keep the other seat for this user"), OPTION_CUSTOM, AT(guest),
     .type = &option_guest, .label = N_("Keep the seat for"), .unset = N_("anyone")},
    {0, "host", N_("NAME"), N_("what the table is called in the list"), OPTION_CUSTOM, AT(name),
     .type = &option_name, .label = N_("Name")},
    {0},
};

/* Concatenates the game's options and the table's. A table never asks for its clocks later, so
 * leaving them unset means that there are none. */
static void join_options(const GameType *type, Option options[MAX_OPTIONS]) {
    size_t count = 0;
    for (const Option *option = type->options; option->name != NULL; option++, count++) {
        assert(count + COUNT_OF(form_options) < MAX_OPTIONS);
        options[count] = *option;
        options[count].offset += offsetof(FormValues, setup);
        if (option->type == &option_clocks) {
            options[count].unset = N_("no clocks");
        }
    }
    memcpy(options + count, form_options, sizeof form_options);
}

static void omit(TableForm *table, const char *option) {
    assert(table->omitted_count + 1 < MAX_OMITTED);
    table->omitted[table->omitted_count++] = option;
}

/* Copies the settings of the last game that the player hosted, since the next is usually alike. */
static bool copy_last_settings(const Session *session, const SaveEntry *entry, void *context) {
    TableForm *table = context;
    const TableGame *game = &session->table;
    (void)entry;
    if (session->type != table->game->type || !session_is_at_table(session) ||
        game->side != game->host_side) {
        return true;
    }
    for (const Option *option = session->type->options; option->name != NULL; option++) {
        if (word_index(table->omitted, option->name) < 0) {
            option_copy(option, table->values->setup, session->setup);
        }
    }
    table->values->settings.allowance = game->allowance;
    return false;
}

/* If the table cannot be opened, the form returns with the error and keeps its values. */
static void fill_in_and_open(App *app, TableForm *table, const char *suggestion) {
    Error error;
    if (!app->limits.may_name_users) {
        omit(table, "invite");
    }
    table->form.verb = _("Open it");
    store_text(suggestion, table->values->settings.name, TABLE_NAME_SIZE);
    store_for_each(&app->store, SAVE_DIR_FINISHED, RECENT_GAMES, copy_last_settings, table);
    while (form_run(app, &table->form) && !table_host(app, table->game->type, table->values->setup,
                                                      &table->values->settings, &error)) {
        table->form.error_text = error.text;
    }
    table->form.error_text = NULL;
}

/* Asks only if several games can be played at a table. Returns NULL if the player goes back. */
static const Game *choose_game(App *app) {
    List games = {.title = _("Open a table")};
    if (table_game_at(app, 1) == NULL) {
        return table_game_at(app, 0);
    }
    for (const Game *game; (game = table_game_at(app, games.count)) != NULL;) {
        list_add(&games, games.count, game->type->title, NULL);
    }
    const int32_t chosen = dialog_choose_once(app, &games);
    return chosen != NOTHING_CHOSEN ? table_game_at(app, chosen) : NULL;
}

/* `challenged` is NULL for a table that anyone may join. */
static void run_form(App *app, const Game *game, const char *suggestion, const Member *challenged) {
    const GameType *type = game->type;
    const size_t size = sizeof(FormValues) + type->setup_size;
    FormValues *defaults = allocate(1, size);
    Option options[MAX_OPTIONS];
    Text title = {0};
    defaults->settings = (TableSettings){.allowance = DEFAULT_ALLOWANCE, .rated = true};
    memcpy(defaults->setup, type->defaults, type->setup_size);
    *time_control_of(type, defaults->setup) = (TimeControl){0};
    join_options(type, options);
    const GameType edited = {
        .name = type->name, .options = options, .defaults = defaults, .setup_size = size};
    TableForm table = {.game = game, .values = duplicate(defaults, size)};
    table.form = (Form){.type = &edited,
                        .setup = table.values,
                        .title = _("Open a table"),
                        .omitted = table.omitted};
    for (const char *const *name = game->table->unused_options; name != NULL && *name != NULL;
         name++) {
        omit(&table, *name);
    }
    if (game->table->prepare_setup != NULL) {
        game->table->prepare_setup(app, table.values->setup);
    }
    if (app->limits.shared_account) {
        *time_control_of(type, table.values->setup) = kiosk_clocks;
    } else {
        omit(&table, "rated");
    }
    if (challenged != NULL) {
        table.values->settings.challenged = challenged->id;
        string_copy(table.values->settings.guest, USER_NAME_SIZE, challenged->name);
        text_printf(&title, _("Challenge %s"), challenged->name);
        table.form.title = title.data;
    }
    fill_in_and_open(app, &table, suggestion);
    text_free(&title);
    free(table.values);
    free(defaults);
}

void open_table_by_form(App *app, const char *suggestion) {
    const Game *game = choose_game(app);
    if (game != NULL) {
        run_form(app, game, suggestion, NULL);
    }
}

/* Those who are here come first. An item's id is its index in `members`. */
static void list_opponents(const App *app, const Member *members, size_t count, List *list) {
    for (int32_t online = 1; online >= 0; online--) {
        for (size_t i = 0; i < count; i++) {
            if (members[i].id == app->club->member || members[i].is_online != online) {
                continue;
            }
            Item *item = list_add(
                list, (int32_t)i, members[i].name,
                online ? NULL : _("They will see your challenge if they come while you wait."));
            string_copy(item->detail, sizeof item->detail, online ? C_("a member", "here") : "");
        }
    }
}

/* The lobby's own row, "Challenge a member", also reads as the command and a name. */
static bool names_somebody(const char *typed) {
    List row = {0};
    list_add(&row, 0, _("Challenge a member"), NULL);
    const bool is_label = strchr(typed, ' ') != NULL && list_select_named(&row, typed, NULL);
    list_empty(&row);
    return typed[0] != '\0' && !is_label;
}

bool open_table_as_challenge(App *app, const char *suggestion, const char *typed, Error *error) {
    List list = {.title = _("Challenge a member")};
    Member *members;
    size_t count;
    bool is_possible = club_list_members(app->club, &members, &count, error);
    list_opponents(app, members, count, &list);
    is_possible =
        is_possible && (list.count > 0 || fail(error, _("The club has no other members yet.")));
    const bool is_named = names_somebody(typed);
    if (is_possible && is_named) {
        is_possible =
            list_select_named(&list, typed, NULL) ||
            fail(error, _("'%s' is not the name of one other member."), excerpt(typed).text);
    }
    if (is_possible && (is_named || dialog_choose(app, &list) == CHOICE_TAKEN)) {
        const Game *game = choose_game(app);
        if (game != NULL) {
            run_form(app, game, suggestion, &members[list_id(&list)]);
        }
    }
    list_empty(&list);
    free(members);
    return is_possible;
}

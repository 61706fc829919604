/* Opening a table from the lobby: choosing whom to challenge, and the form, whose rows are the
 * game's options followed by the table's own. */
#include "open_table.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "game_form.h"
#include "table/table.h"

#include <stdlib.h>
#include <string.h>

enum { RECENT_GAMES = 30 };

/* What the form edits, apart from the game's own options. */
typedef struct {
    TableSettings settings;
    TimeControl *clocks; /* the game's */
    int32_t days_before; /* before the latest change */
} FormValues;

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
    {0, "days", "N", N_("a slow game, in which neither player need be here; it is not rated"),
     OPTION_NUMBER, AT(days), .low = 0, .high = MAX_DAYS_A_MOVE, .label = N_("Days for each move"),
     .unset = N_("a live game")},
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

/* A game has either clocks or days, so setting one clears the other. */
static void keep_one_time_limit(const Limits *limits, void *form_values) {
    FormValues *values = form_values;
    (void)limits;
    if (values->settings.days > 0 && values->days_before == 0) {
        *values->clocks = (TimeControl){0};
    } else if (time_control_has_limit(values->clocks)) {
        values->settings.days = 0;
    }
    values->days_before = values->settings.days;
}

static bool matters(const void *form_values, const Option *option) {
    const FormValues *values = form_values;
    return values->settings.days == 0 || word_index(NAMES("away", "rated"), option->name) < 0;
}

/* Copies the settings of the last live game that the player hosted, since the next is usually
 * alike. */
static bool copy_last_settings(const Session *session, const SaveEntry *entry, void *context) {
    const GameForm *table = context;
    const TableGame *game = &session->table;
    (void)entry;
    if (session->type != table->game->type || !session_is_at_table(session) ||
        game->side != game->host_side || game_is_slow(game) || game_is_in_tournament(game)) {
        return true;
    }
    for (const Option *option = session->type->options; option->name != NULL; option++) {
        if (word_index(table->omitted, option->name) < 0) {
            option_copy(option, table->setup, session->setup);
        }
    }
    ((FormValues *)table->values)->settings.allowance = game->allowance;
    return false;
}

/* `challenged` is NULL for a table that anyone may join. If the table cannot be opened, the form
 * returns with the error and keeps its values. */
static void run_form(App *app, const Game *game, const char *suggestion, const Member *challenged) {
    const FormValues defaults = {.settings = {.allowance = DEFAULT_ALLOWANCE, .rated = true}};
    GameForm *table = game_form_create(
        app, game, &(OwnOptions){form_options, &defaults, sizeof defaults, .come_first = false});
    FormValues *values = table->values;
    Text title = {0};
    Error error;
    values->clocks = game_form_clocks(table);
    store_text(suggestion, values->settings.name, TABLE_NAME_SIZE);
    if (app->limits.shared_account) {
        *values->clocks = club_clocks;
    } else {
        game_form_omit(table, "rated");
    }
    if (!app->limits.may_name_users) {
        game_form_omit(table, "invite");
    }
    if (challenged != NULL) {
        values->settings.challenged = challenged->id;
        string_copy(values->settings.guest, USER_NAME_SIZE, challenged->name);
        text_printf(&title, _("Challenge %s"), challenged->name);
    }
    table->form.title = challenged != NULL ? title.data : _("Open a table");
    table->form.matters = matters;
    table->form.constrain = keep_one_time_limit;
    store_for_each(&app->store, SAVE_DIR_FINISHED, RECENT_GAMES, copy_last_settings, table);
    while (form_run(app, &table->form) &&
           !table_host(app, game->type, table->setup, &values->settings, &error)) {
        table->form.error_text = error.text;
    }
    text_free(&title);
    game_form_destroy(table);
}

void open_table_by_form(App *app, const char *suggestion) {
    const Game *game = game_form_choose_game(app, _("Open a table"));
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
        const Game *game = game_form_choose_game(app, _("Open a table"));
        if (game != NULL) {
            run_form(app, game, suggestion, &members[list_id(&list)]);
        }
    }
    list_empty(&list);
    free(members);
    return is_possible;
}

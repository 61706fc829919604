/* The form that opens a table. It is made from the game's options and the table's own. */
#include "lobby.h"

#include "menu/form.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 32, MOST_OMITTED = 16, GAMES_RECALLED = 30 };

/* Only a game with clocks can be rated. */
static const TimeControl kiosks_clocks = {.minutes = {10, 10}, .increment = 5};

/* What the form edits. */
typedef struct {
    TableTerms terms;
    max_align_t setup[]; /* the game's */
} Plan;

typedef struct {
    const Game *game;
    Plan *plan;
    Form form;
    const char *omitted[MOST_OMITTED];
    size_t omitted_count;
} TableForm;

/* The whole field is set, since it is compared byte by byte with its default. */
static void store_text(const char *text, void *field, size_t size) {
    memset(field, 0, size);
    string_copy(field, size, text);
}

static bool parse_name(const char *text, void *field) {
    const bool valid = table_name_valid(text, NULL);
    if (valid) {
        store_text(text, field, TABLE_NAME);
    }
    return valid;
}

static bool parse_guest(const char *text, void *field) {
    uid_t uid;
    const bool known = user_find(text, &uid, NULL);
    if (known) {
        store_text(text, field, USER_NAME);
    }
    return known;
}

static void format_text(const void *field, Text *out) {
    text_add(out, field);
}

static const OptionType option_name = {TABLE_NAME, parse_name, format_text,
                                       N_("up to 24 letters with no accents, digits, - or _"),
                                       false};
static const OptionType option_guest = {USER_NAME, parse_guest, format_text,
                                        N_("the login of a user of this host"), false};

#define AT(field) .offset = offsetof(Plan, terms.field)

static const Option own_options[] = {
    {0, "away", N_("MIN[:SEC]"), N_("how long a player may be away from the game"), OPTION_CUSTOM,
     AT(allowance), .type = &option_minutes, .label = N_("Minutes away allowed")},
    {0, "rated", NULL, N_("a game with clocks between two visitors counts on the ladder"),
     OPTION_SWITCH, AT(rated), .label = N_("Rated")},
    {0, "seat", N_("SIDE"), N_("the host's side"), OPTION_CHOICE, AT(side), .choices = side_words,
     .label = N_("Your side")},
    {0, "invite", N_("USER"), N_("keep the other seat for this user"), OPTION_CUSTOM, AT(guest),
     .type = &option_guest, .label = N_("Keep the seat for"), .unset = N_("anyone")},
    {0, "host", N_("NAME"), N_("what the table is called in the list"), OPTION_CUSTOM, AT(name),
     .type = &option_name, .label = N_("Name")},
    {0},
};

/* A table asks nothing later, so an option that is not given has its plain meaning. */
static void join_options(const GameType *type, Option options[MOST_OPTIONS]) {
    size_t count = 0;
    for (const Option *option = type->options; option->name != NULL; option++, count++) {
        assert(count + COUNT_OF(own_options) < MOST_OPTIONS);
        options[count] = *option;
        options[count].offset += offsetof(Plan, setup);
        if (option->type == &option_clocks) {
            options[count].unset = N_("no clocks");
        }
    }
    memcpy(options + count, own_options, sizeof own_options);
}

static void omit(TableForm *table, const char *option) {
    assert(table->omitted_count + 1 < MOST_OMITTED);
    table->omitted[table->omitted_count++] = option;
}

/* An evening's tables are mostly alike, so the form starts as the host's last one was. */
static bool seek_last_terms(const Session *session, const SaveEntry *entry, void *context) {
    TableForm *table = context;
    const TableGame *game = &session->table;
    (void)entry;
    if (session->type != table->game->type || !session_is_at_table(session) ||
        game->side != game->host_side) {
        return true;
    }
    for (const Option *option = session->type->options; option->name != NULL; option++) {
        if (word_index(table->omitted, option->name) < 0) {
            option_copy(option, table->plan->setup, session->setup);
        }
    }
    table->plan->terms.allowance = game->allowance;
    return false;
}

/* If the table cannot be opened, the form comes back as it was filled in. */
static void fill_in_and_open(App *app, TableForm *table, const char *suggestion) {
    Error error;
    if (!app->limits.may_name_users) {
        omit(table, "invite");
    }
    table->form.verb = _("Open it");
    store_text(suggestion, table->plan->terms.name, TABLE_NAME);
    store_visit(&app->store, SHELF_FINISHED, GAMES_RECALLED, seek_last_terms, table);
    while (form_run(app, &table->form) &&
           !table_host(app, table->game->type, table->plan->setup, &table->plan->terms, &error)) {
        table->form.trouble = error.text;
    }
    table->form.trouble = NULL;
}

/* It asks only if there is more than one. NULL if the player goes back. */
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

static void run_form(App *app, const Game *game, const char *suggestion) {
    const GameType *type = game->type;
    const size_t size = sizeof(Plan) + type->setup_size;
    Plan *defaults = allocate(1, size);
    Option options[MOST_OPTIONS];
    defaults->terms = (TableTerms){.allowance = USUAL_ALLOWANCE, .rated = true};
    memcpy(defaults->setup, type->defaults, type->setup_size);
    *time_control_in(type, defaults->setup) = (TimeControl){0};
    join_options(type, options);
    const GameType edited = {.name = type->name, .options = options, .defaults = defaults};
    TableForm table = {.game = game, .plan = duplicate(defaults, size)};
    table.form = (Form){
        .type = &edited, .setup = table.plan, .title = _("Open a table"), .omitted = table.omitted};
    for (const char *const *name = game->table->unused_options; name != NULL && *name != NULL;
         name++) {
        omit(&table, *name);
    }
    if (game->table->prepare_setup != NULL) {
        game->table->prepare_setup(app, table.plan->setup);
    }
    if (app->limits.shared_account) {
        *time_control_in(type, table.plan->setup) = kiosks_clocks;
    } else {
        omit(&table, "rated");
    }
    fill_in_and_open(app, &table, suggestion);
    free(table.plan);
    free(defaults);
}

void table_form_run(App *app, const char *suggestion) {
    const Game *game = choose_game(app);
    if (game != NULL) {
        run_form(app, game, suggestion);
    }
}

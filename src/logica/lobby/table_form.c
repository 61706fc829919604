/* The form is made from the game's options and four of the table's own. Line mode asks for three of
 * those afterwards, one by one, since scripts answer in that order. */
#include "table_form.h"

#include "app/dialog.h"
#include "base/utf8.h"
#include "logica/lobby/seat.h"
#include "logica/play/setup.h"
#include "menu/form.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { MOST_OPTIONS = 24, GAMES_RECALLED = 30 };

typedef struct {
    LogicaSetup setup; /* first, since the game's options point into it */
    char name[TABLE_NAME];
    int32_t side;
    char guest[USER_NAME];
    Millis allowance;
} Plan;

/* The whole field is set, since it is compared byte by byte with its default. */
static void store_text(const char *text, void *field, size_t size) {
    memset(field, 0, size);
    string_copy(field, size, text);
}

static bool parse_name(const char *text, void *field) {
    const bool valid = table_name_valid(text, NULL) && !table_name_in_use(text);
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

static const OptionType option_name = {
    TABLE_NAME, parse_name, format_text,
    N_("up to 24 letters with no accents, digits, - or _, unlike the name of any open table"),
    false};
static const OptionType option_guest = {USER_NAME, parse_guest, format_text,
                                        N_("the login of a user of this host"), false};

#define AT(field) .offset = offsetof(Plan, field)

static const Option own_options[] = {
    {0, "away", N_("MIN[:SEC]"), N_("how long a player may be away from a timed game"),
     OPTION_CUSTOM, AT(allowance), .type = &option_allowance, .label = N_("Minutes away allowed")},
    {0, "seat", N_("SIDE"), N_("the host's side"), OPTION_CHOICE, AT(side), .choices = side_words,
     .label = N_("Your armies")},
    {0, "invite", N_("USER"), N_("keep the other seat for this user"), OPTION_CUSTOM, AT(guest),
     .type = &option_guest, .label = N_("Keep the seat for"), .unset = N_("anyone")},
    {0, "host", N_("NAME"), N_("what the table is called in the list"), OPTION_CUSTOM, AT(name),
     .type = &option_name, .label = N_("Name")},
    {0},
};

static void join_options(Option options[MOST_OPTIONS]) {
    size_t count = 0;
    for (const Option *option = logica_type.options; option->name != NULL; option++) {
        options[count] = *option;
        if (strcmp(option->name, "clock") == 0) {
            options[count].unset = N_("no clocks"); /* a table asks nothing later */
        }
        count++;
    }
    assert(count + COUNT_OF(own_options) <= MOST_OPTIONS);
    memcpy(options + count, own_options, sizeof own_options);
}

/* The host's own name, as far as it can be a table's. */
static void suggest_name(const App *app, char name[TABLE_NAME]) {
    char own[USER_NAME];
    char plain[TABLE_NAME] = {0};
    size_t length = 0;
    user_name(geteuid(), own);
    for (const char *next = app->limits.shared_account ? app->visitor.name : own;
         *next != '\0' && length + 1 < sizeof plain;) {
        const unsigned char letter = (unsigned char)utf8_to_ascii(utf8_next(&next));
        if (isalnum(letter)) {
            plain[length++] = (char)tolower(letter);
        }
    }
    table_name_unused(length > 0 ? plain : "club", name);
}

static bool is_name_free(const char *name, Error *error) {
    return table_name_valid(name, error) &&
           (!table_name_in_use(name) || fail(error, _("a table named '%s' is already open"), name));
}

static bool is_guest_known(const char *name, Error *error) {
    uid_t uid;
    return name[0] == '\0' || user_find(name, &uid, error);
}

/* A person is asked until the answer will do. A script has only the one, and goes on to the next
 * question, so its mistake is found when the table is opened. */
static bool ask_until_sound(App *app, const char *question, bool (*is_sound)(const char *, Error *),
                            Text *answer) {
    Error error;
    while (dialog_ask(app, _("Open a table"), question, answer)) {
        if (!app->at_terminal || is_sound(trim(text_string(answer)), &error)) {
            return true;
        }
        dialog_error(app, &error);
        text_cut(answer, 0);
    }
    return false;
}

static bool ask_side(App *app, Side *side) {
    List sides = {.title = _("Which side do you play?")};
    list_add(&sides, SIDE_BLACK, side_name(SIDE_BLACK), NULL);
    list_add(&sides, SIDE_WHITE, side_name(SIDE_WHITE), NULL);
    const int32_t chosen = dialog_choose_once(app, &sides);
    *side = chosen == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return chosen != NOTHING_CHOSEN;
}

static bool open_table(App *app, const Plan *plan, const char *name, const char *guest, Side side,
                       Error *error) {
    const Invitation invitation = {.name = name,
                                   .side = side,
                                   .invite = guest[0] != '\0' ? guest : NULL,
                                   .allowance = plan->allowance};
    return seat_host(app, &invitation, plan->setup, error);
}

static void open_in_line_mode(App *app, Form *form, const Plan *plan) {
    static const char *const omitted[] = {"black", "white",  "level", "time", "seed",
                                          "seat",  "invite", "host",  NULL};
    Text name = {0};
    Text guest = {0};
    Side side;
    Error error;
    form->omitted = omitted;
    form->verb = _("Go on");
    form->flags = _(" --host=NAME");
    if (app->at_terminal) {
        char suggestion[TABLE_NAME];
        suggest_name(app, suggestion);
        text_add(&name, suggestion);
    }
    if (form_run(app, form) == FORM_ACCEPTED &&
        ask_until_sound(app, _("A name for the table:"), is_name_free, &name) &&
        (!app->limits.may_name_users ||
         ask_until_sound(app, _("Keep the seat for which user? Nothing leaves it open to all."),
                         is_guest_known, &guest)) &&
        ask_side(app, &side) &&
        !open_table(app, plan, trim(text_string(&name)), trim(text_string(&guest)), side, &error)) {
        dialog_error(app, &error);
    }
    text_free(&name);
    text_free(&guest);
}

/* An evening's tables are mostly alike, so the form starts as the host's last one was. */
static bool seek_last_terms(const Session *session, const SaveEntry *entry, void *context) {
    Plan *plan = context;
    Seating seating;
    (void)entry;
    if (session->type != &logica_type || !seating_parse(session->seat, &seating) ||
        seating.role != ROLE_HOST) {
        return true;
    }
    const LogicaSetup *setup = session->setup;
    plan->setup.version = setup->version;
    plan->setup.clock = setup->clock;
    plan->setup.strict = setup->strict;
    plan->setup.xot = setup->xot;
    if (meeting_is_known(&session->meeting) && session->meeting.allowance != NEVER) {
        plan->allowance = session->meeting.allowance;
    }
    return false;
}

/* If the table cannot be opened, the form comes back as it was filled in. */
static void open_on_full_screen(App *app, Form *form, Plan *plan) {
    const char *const omitted[] = {"black", "white", "level",
                                   "time",  "seed",  app->limits.may_name_users ? NULL : "invite",
                                   NULL};
    Error error;
    form->omitted = omitted;
    form->verb = _("Open it");
    suggest_name(app, plan->name);
    store_visit(&app->store, SHELF_FINISHED, GAMES_RECALLED, seek_last_terms, plan);
    while (form_run(app, form) == FORM_ACCEPTED &&
           !open_table(app, plan, plan->name, plan->guest, (Side)plan->side, &error)) {
        form->trouble = error.text;
    }
    form->omitted = NULL;
    form->trouble = NULL;
}

void table_form_run(App *app) {
    Plan defaults = {.setup = logica_defaults, .allowance = USUAL_ALLOWANCE};
    defaults.setup.clock = (TimeControl){0};
    Option options[MOST_OPTIONS];
    join_options(options);
    const GameType type = {.name = logica_type.name, .options = options, .defaults = &defaults};
    Plan plan = defaults;
    plan.setup = setup_for_menu(app, RULE_STANDARD);
    plan.setup.clock = defaults.setup.clock;
    Form form = {.type = &type, .setup = &plan, .title = _("Open a table")};
    if (app->full_screen) {
        open_on_full_screen(app, &form, &plan);
    } else {
        open_in_line_mode(app, &form, &plan);
    }
}

#include "logica/lobby/tables_page.h"

#include "app/dialog.h"
#include "logica/lobby/seat.h"
#include "logica/play/setup.h"
#include "menu/form.h"

#include <stdlib.h>

enum { ENTRY_VISIT, ENTRY_HOST, ENTRY_LOOK_AGAIN };

static bool ask_rules(App *app, LogicaSetup *setup) {
    static const char *const omitted[] = {"black", "white", "level", "time", "seed", "xot", NULL};
    Form form = {.type = &logica_type,
                 .setup = setup,
                 .title = _("Open a table"),
                 .verb = _("Go on"),
                 .flags = _(" --host=NAME"),
                 .omitted = omitted};
    return form_run(app, &form) == FORM_ACCEPTED;
}

static bool ask_guest(App *app, Text *guest) {
    return !app->limits.may_name_users ||
           dialog_ask(app, _("Open a table"),
                      _("Keep the seat for which user? Nothing leaves it open to all."), guest);
}

static bool ask_side(App *app, Side *side) {
    List sides = {.title = _("Which side do you play?")};
    list_add(&sides, SIDE_BLACK, side_name(SIDE_BLACK), NULL);
    list_add(&sides, SIDE_WHITE, side_name(SIDE_WHITE), NULL);
    const int32_t chosen = dialog_choose_once(app, &sides);
    *side = chosen == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return chosen != NOTHING_CHOSEN;
}

static void host(App *app) {
    LogicaSetup setup = setup_for_menu(app, RULE_STANDARD);
    Text name = {0};
    Text guest = {0};
    Side side;
    setup.clock.minutes[SIDE_BLACK] = setup.clock.minutes[SIDE_WHITE] = 0;
    if (ask_rules(app, &setup) &&
        dialog_ask(app, _("Open a table"), _("A name for the table:"), &name) &&
        ask_guest(app, &guest) && ask_side(app, &side)) {
        const char *user = trim(text_string(&guest));
        const Invitation invitation = {.name = trim(text_string(&name)),
                                       .side = side,
                                       .invite = user[0] != '\0' ? user : NULL};
        Error error;
        if (!seat_host(app, &invitation, setup, &error)) {
            dialog_error(app, &error);
        }
    }
    text_free(&name);
    text_free(&guest);
}

static void visit(App *app, const char *name) {
    List roles = {.title = name};
    Error error;
    list_add(&roles, ROLE_GUEST, _("Take the other seat"), NULL);
    list_add(&roles, ROLE_WATCHER, _("Watch"), NULL);
    const int32_t role = dialog_choose_once(app, &roles);
    if (role != NOTHING_CHOSEN && !seat_join(app, name, (Role)role, &error)) {
        dialog_error(app, &error);
    }
}

static void fill(List *list) {
    TableAddress *found = allocate(TABLES_MAX, sizeof *found);
    const size_t count = tables_find(NULL, found);
    Text name = {0};
    list_empty(list);
    for (size_t i = 0; i < count; i++) {
        text_cut(&name, 0);
        text_printf(&name, "%s/%s", found[i].user, found[i].name);
        list_add(list, ENTRY_VISIT, name.data, _("Join it, or watch."));
    }
    list_add(list, ENTRY_HOST, _("Open a table"),
             _("Anyone logged in to this host can then join you."));
    list_add(list, ENTRY_LOOK_AGAIN, _("Look again"), NULL);
    list->footer = count == 0 ? _("No table is open.") : NULL;
    text_free(&name);
    free(found);
}

void tables_page_run(App *app) {
    List list = {.title = _("Tables")};
    int32_t chosen;
    do {
        fill(&list);
        chosen = dialog_choose(app, &list) == CHOICE_TAKEN ? list_id(&list) : NOTHING_CHOSEN;
    } while (chosen == ENTRY_LOOK_AGAIN);
    if (chosen == ENTRY_HOST) {
        host(app);
    } else if (chosen == ENTRY_VISIT) {
        visit(app, list.items[list.selected].label);
    }
    list_empty(&list);
}

Millis tables_describe_open(const App *app, Text *out) {
    TableAddress *found = allocate(TABLES_MAX, sizeof *found);
    const size_t count = tables_find(NULL, found);
    (void)app;
    if (count == 1) {
        text_add(out, _("one is open"));
    } else if (count > 1) {
        text_printf(out, _("%zu are open"), count);
    }
    free(found);
    return NEVER;
}

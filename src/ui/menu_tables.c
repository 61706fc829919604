#include "menu.h"

#include "base/i18n.h"

#include <stdlib.h>

static bool ask_invitation(App *app, Text *name, Text *invite, Side *side) {
    List seats = {.title = _("Which side do you play?")};
    list_add(&seats, SIDE_BLACK, side_name(SIDE_BLACK), NULL);
    list_add(&seats, SIDE_WHITE, side_name(SIDE_WHITE), NULL);
    const bool answered =
        dialog_ask(app, _("Open a table"), _("A name for the table:"), name) &&
        (app->kiosk ||
         dialog_ask(app, _("Open a table"),
                    _("Keep the seat for which user? Nothing leaves it open to all."), invite)) &&
        dialog_choose(app, &seats) == CHOICE_TAKEN;
    *side = (Side)list_id(&seats);
    list_empty(&seats);
    return answered;
}

static void host(App *app) {
    static const char *const omitted[] = {"black", "white", "level", "time", "seed", NULL};
    LogicaSetup setup = menu_logica_setup(app, RULE_STANDARD);
    setup.minutes[SIDE_BLACK] = setup.minutes[SIDE_WHITE] = 0;
    Form form = {.type = &logica_type,
                 .setup = &setup,
                 .title = _("Open a table"),
                 .verb = _("Go on"),
                 .flags = _(" --host=NAME"),
                 .omitted = omitted};
    Text name = {0};
    Text invite = {0};
    Invitation invitation;
    Play play;
    Error error;
    if (form_run(app, &form) == FORM_PLAY &&
        ask_invitation(app, &name, &invite, &invitation.side)) {
        invitation.name = trim(text_string(&name));
        invitation.invite = trim(text_string(&invite))[0] != '\0' ? trim(invite.data) : NULL;
        if (play_host(app, &invitation, setup, &play, &error)) {
            play_run(app, &play);
        } else {
            dialog_error(app, &error);
        }
    }
    text_free(&name);
    text_free(&invite);
}

static void visit(App *app, const char *name) {
    List list = {.title = name};
    Play play;
    Error error;
    list_add(&list, ROLE_GUEST, _("Take the other seat"), NULL);
    list_add(&list, ROLE_WATCHER, _("Watch"), NULL);
    if (dialog_choose(app, &list) == CHOICE_TAKEN) {
        if (play_join(app, name, (Role)list_id(&list), &play, &error)) {
            play_run(app, &play);
        } else {
            dialog_error(app, &error);
        }
    }
    list_empty(&list);
}

void menu_tables(App *app) {
    enum { OPEN_TABLE, LOOK_AGAIN, VISIT };
    TableAddress *found = allocate(TABLES_MAX, sizeof *found);
    List list = {.title = _("Tables")};
    for (int32_t id = LOOK_AGAIN; id == LOOK_AGAIN; list_empty(&list)) {
        const size_t count = tables_find(NULL, found);
        Text name = {0};
        for (size_t i = 0; i < count; i++) {
            text_cut(&name, 0);
            text_printf(&name, "%s/%s", found[i].user, found[i].name);
            list_add(&list, VISIT, name.data, _("Join it, or watch."));
        }
        text_free(&name);
        list_add(&list, OPEN_TABLE, _("Open a table"),
                 _("Anyone logged in to this host can then join you."));
        list_add(&list, LOOK_AGAIN, _("Look again"), NULL);
        list.footer = count == 0 ? _("No table is open.") : NULL;
        id = dialog_choose(app, &list) == CHOICE_TAKEN ? list_id(&list) : -1;
        if (id == OPEN_TABLE) {
            host(app);
        }
        if (id == VISIT) {
            visit(app, list.items[list.selected].label);
        }
    }
    free(found);
}

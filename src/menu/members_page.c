/* The host's list of members, from which a code is looked up or replaced and a member is banned. */
#include "pages.h"

#include "app/dialog.h"

#include <stdlib.h>

/* The code is on a page of its own, since the host's screen may be on a projector. */
static void show_code(App *app, const Member *member) {
    Text text = {0};
    text_printf(&text, _("The code of %s is %s"), member->name, member->code);
    dialog_page(app, member->name, text.data);
    text_free(&text);
}

static bool act_on_member(App *app, Member *member, Error *error) {
    enum { SHOW_CODE, REPLACE_CODE, BAN };
    List list = {.title = member->name, .is_strict = true};
    list_add(&list, SHOW_CODE, _("Show their code"), _("It lets them in from any computer."));
    list_add(&list, REPLACE_CODE, _("Replace their code"),
             _("They are logged out, and the old code and their SSH keys stop working."));
    if (member->is_banned) {
        list_add(&list, BAN, _("Lift the ban"), NULL);
    } else {
        list_add(&list, BAN, _("Ban them"),
                 _("They are logged out and kept out, and their games stay. To keep them from "
                   "joining under another name, stop newcomers too."));
    }
    const int32_t id = dialog_choose_once(app, &list);
    if (id == REPLACE_CODE && !club_reset_code(app->club, member, error)) {
        return false;
    }
    if (id == SHOW_CODE || id == REPLACE_CODE) {
        show_code(app, member);
    }
    return id != BAN || club_ban(app->club, member, !member->is_banned, error);
}

static void add_members(const Member *members, size_t count, List *list) {
    list_empty(list);
    for (size_t i = 0; i < count; i++) {
        const char *presence = members[i].is_online ? C_("a member", "here") : "";
        Item *item = list_add(list, (int32_t)i, members[i].name, NULL);
        string_copy(item->detail, sizeof item->detail,
                    members[i].is_banned ? C_("a member", "banned") : presence);
    }
}

bool members_page_run(App *app, Error *error) {
    List list = {.title = _("Members")};
    bool is_done = true;
    for (bool is_open = true; is_open && is_done;) {
        Member *members;
        size_t count;
        is_done = club_list_members(app->club, &members, &count, error);
        add_members(members, count, &list);
        if (is_done && count == 0) {
            dialog_page(app, list.title, _("The club has no members yet."));
        }
        is_open = is_done && count > 0 && dialog_choose(app, &list) == CHOICE_TAKEN;
        if (is_open) {
            is_done = act_on_member(app, &members[list_id(&list)], error);
        }
        free(members);
    }
    list_empty(&list);
    return is_done;
}

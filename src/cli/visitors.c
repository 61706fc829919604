#include "visitors.h"

#include "app/ranking.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "game/roster.h"
#include "term/say.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The likeliest mistake is to be the wrong user, which must not look like an empty club. */
static bool open_roster(const App *app, Roster *roster, Error *error) {
    *roster = (Roster){.lock = -1};
    if (access(app->club.folder.text, F_OK) != 0) {
        return fail(error, _("there is no kiosk in %s; run this as the kiosk's user"),
                    app->club.folder.text);
    }
    return roster_open(roster, &app->club, error);
}

static void print_member(const Roster *roster, const Member *member) {
    const char *club = roster->club.folder.text;
    char moment[MOMENT_TEXT];
    output_printf("%s\t%s\t%s\t%s\n", member->code,
                  moment_format(visitor_last_seen(club, member->code), moment),
                  visitor_is_here(club, member->code) ? "here" : "-", member->name);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Member *)left)->name, ((const Member *)right)->name);
}

/* The roster is let go of before it is printed, or a pager would keep the door shut. */
bool visitors_list(const App *app, Error *error) {
    Roster roster;
    const bool opened = open_roster(app, &roster, error);
    roster_unlock(&roster);
    if (opened && roster.count > 0) {
        qsort(roster.members, roster.count, sizeof(Member), by_name);
    }
    for (size_t i = 0; opened && i < roster.count; i++) {
        print_member(&roster, &roster.members[i]);
    }
    roster_close(&roster);
    return opened;
}

/* A code comes first, since anyone may call themselves by another's. */
static Member *find(const Roster *roster, const char *who, Error *error) {
    char code[VISITOR_CODE];
    Member *member = visitor_parse_code(who, code) ? roster_with_code(roster, code) : NULL;
    if (member == NULL) {
        member = roster_named(roster, who);
    }
    if (member == NULL) {
        fail(error, _("no visitor has the name or the code '%s'"), excerpt(who).text);
    }
    return member;
}

/* A visitor's program that stayed would go on writing under the old name. */
static bool show_out(const Roster *roster, const Member *member, Error *error) {
    const char *club = roster->club.folder.text;
    if (!visitor_is_here(club, member->code)) {
        return true;
    }
    if (!visitor_show_out(club, member->code)) {
        return fail(error, _("%s is logged in, and their program does not leave"), member->name);
    }
    say(_("%s has been logged out.\n"), member->name);
    return true;
}

static bool rename_in(Roster *roster, const char *who, const char *new_name, Error *error) {
    char name[VISITOR_NAME];
    Member *member = find(roster, who, error);
    if (member == NULL || !visitor_clean_name(new_name, name, error)) {
        return false;
    }
    const Member *namesake = roster_named(roster, name);
    if (namesake != NULL && namesake != member) {
        return fail(error, _("another visitor is already called %s"), namesake->name);
    }
    const Member before = *member;
    if (!show_out(roster, member, error) || !roster_rename(roster, member, name, error)) {
        return false;
    }
    say(_("%s is now %s.\n"), before.name, name);
    return true;
}

bool visitors_rename(const App *app, const char *who, const char *new_name, Error *error) {
    Roster roster;
    const bool renamed =
        open_roster(app, &roster, error) && rename_in(&roster, who, new_name, error);
    roster_close(&roster);
    return renamed;
}

static bool remove_marked(Roster *roster, Error *error) {
    Text report = {0};
    for (size_t i = 0; i < roster->count; i++) {
        const Member *member = &roster->members[i];
        if (member->is_going) {
            text_printf(&report, _("Removed %s (%s).\n"), member->name, member->code);
        }
    }
    const bool removed = roster_remove(roster, error);
    roster_unlock(roster);
    if (removed) {
        say("%s", report.length > 0 ? report.data : _("Nobody was removed.\n"));
    }
    text_free(&report);
    return removed;
}

bool visitors_remove(const App *app, const char *who, Error *error) {
    Roster roster;
    Member *member = open_roster(app, &roster, error) ? find(&roster, who, error) : NULL;
    bool removed = false;
    if (member != NULL && show_out(&roster, member, error)) {
        member->is_going = true;
        removed = remove_marked(&roster, error);
    }
    roster_close(&roster);
    return removed;
}

bool visitors_prune(const App *app, int32_t days, Error *error) {
    const char *club = app->club.folder.text;
    const Millis too_old = clock_wall() - (Millis)days * DAY;
    Roster roster;
    const bool opened = open_roster(app, &roster, error);
    for (size_t i = 0; opened && i < roster.count; i++) {
        Member *member = &roster.members[i];
        member->is_going =
            visitor_last_seen(club, member->code) / NANOSECONDS_A_MILLISECOND < too_old &&
            !visitor_is_here(club, member->code);
    }
    const bool pruned = opened && remove_marked(&roster, error);
    roster_close(&roster);
    return pruned;
}

bool visitors_print_ladder(const App *app, Error *error) {
    Roster roster;
    Text text = {0};
    const bool opened = open_roster(app, &roster, error);
    roster_close(&roster);
    const bool read = opened && rankings_write(app, SIZE_MAX, &text, error);
    say("%s", text_string(&text));
    text_free(&text);
    return read;
}

#include "visitors.h"

#include "app/ranking.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "term/say.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LEAVING_TIMEOUT = 8 * SECOND, LEAVING_POLL = 50 };

/* The likeliest mistake is to be the wrong user, which must not look like an empty club. */
static bool has_kiosk(const App *app, Error *error) {
    Path folder;
    return access(app_kiosk_folder(app, NULL, &folder), F_OK) == 0 ||
           fail(error, _("there is no kiosk in %s; run this as the kiosk's user"), folder.text);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Member *)left)->name, ((const Member *)right)->name);
}

/* In the order of their names. The caller frees `*members`, even on failure. */
static bool list_members(const App *app, Member **members, size_t *count, Error *error) {
    *members = NULL;
    if (!has_kiosk(app, error) || !club_list_members(app->club, members, count, error)) {
        return false;
    }
    if (*count > 0) {
        qsort(*members, *count, sizeof **members, by_name);
    }
    return true;
}

bool visitors_list(const App *app, Error *error) {
    Member *members;
    size_t count;
    const bool is_listed = list_members(app, &members, &count, error);
    for (size_t i = 0; is_listed && i < count; i++) {
        char moment[MOMENT_TEXT];
        output_printf("%s\t%s\t%s\t%s\n", members[i].code,
                      moment_format(members[i].last_seen * NANOSECONDS_A_MILLISECOND, moment),
                      members[i].is_here ? "here" : "-", members[i].name);
    }
    free(members);
    return is_listed;
}

/* An older release let a visitor take another's code as their name. */
static bool choose_member(const Member *by_code, const Member *named, const char *who,
                          Member *found, Error *error) {
    if (by_code == NULL && named == NULL) {
        return fail(error, _("no visitor has the name or the code '%s'"), excerpt(who).text);
    }
    if (by_code != NULL && named != NULL && by_code != named) {
        return fail(error,
                    _("'%s' is the code of %s, and the name of the visitor whose code is %s; give "
                      "that name or that code"),
                    excerpt(who).text, by_code->name, named->code);
    }
    *found = by_code != NULL ? *by_code : *named;
    return true;
}

static bool find_member(const App *app, const char *who, Member *found, Error *error) {
    const Member *by_code = NULL;
    const Member *named = NULL;
    const int64_t key = visitor_name_key(who);
    char code[VISITOR_CODE];
    Member *members;
    size_t count;
    const bool is_code = visitor_parse_code(who, code);
    const bool is_listed = list_members(app, &members, &count, error);
    for (size_t i = 0; is_listed && i < count; i++) {
        by_code = is_code && strcmp(members[i].code, code) == 0 ? &members[i] : by_code;
        named = visitor_name_key(members[i].name) == key ? &members[i] : named;
    }
    const bool is_found = is_listed && choose_member(by_code, named, who, found, error);
    free(members);
    return is_found;
}

/* While the visitor is here, the referee tells their programs to leave, and refuses. */
static bool ask_once_gone(const App *app, const Member *member, const char *request,
                          const char *argument, Rows *rows, Error *error) {
    const Millis deadline = clock_now() + LEAVING_TIMEOUT;
    bool was_here = false;
    while (!club_ask(app->club, rows, error, "%s %" PRId64 " %s", request, member->id, argument)) {
        if (app->club->refusal != REFUSAL_MEMBER_IS_HERE) {
            return false;
        }
        if (clock_now() >= deadline) {
            return fail(error, _("%s is logged in, and their program does not leave"),
                        member->name);
        }
        was_here = true;
        clock_sleep(LEAVING_POLL);
    }
    if (was_here) {
        say(_("%s has been logged out.\n"), member->name);
    }
    return true;
}

bool visitors_rename(const App *app, const char *who, const char *new_name, Error *error) {
    char name[VISITOR_NAME];
    Member member = {0};
    Rows rows = {0};
    Message namesake;
    const bool is_renamed = find_member(app, who, &member, error) &&
                            visitor_clean_name(new_name, name, error) &&
                            ask_once_gone(app, &member, "rename", name, &rows, error);
    if (is_renamed) {
        say(_("%s is now %s.\n"), member.name, name);
    } else if (app->club->refusal == REFUSAL_NAME_TAKEN && rows_next(&rows, &namesake)) {
        fail(error, _("another visitor is already called %s"), namesake.rest);
    }
    text_free(&rows.text);
    return is_renamed;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

/* Once the referee has removed them, so that they cannot come back to half a folder. */
static bool erase_folder(const App *app, const Member *member, Error *error) {
    enum { OPEN_FOLDERS = 8 };
    Path folder;
    app_kiosk_folder(app, member->folder, &folder);
    if (nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0 &&
        errno != ENOENT) {
        return fail(error, "%s: %s", folder.text, error_words(errno));
    }
    say(_("Removed %s (%s).\n"), member->name, member->code);
    return true;
}

bool visitors_remove(const App *app, const char *who, Error *error) {
    Member member = {0};
    return find_member(app, who, &member, error) &&
           ask_once_gone(app, &member, "remove", "force", NULL, error) &&
           erase_folder(app, &member, error);
}

bool visitors_prune(const App *app, int32_t days, Error *error) {
    const Millis too_old = clock_wall() - (Millis)days * DAY;
    Member *members;
    size_t count;
    bool has_removed = false;
    bool is_done = list_members(app, &members, &count, error);
    for (size_t i = 0; is_done && i < count; i++) {
        if (members[i].last_seen >= too_old) {
            continue;
        }
        if (club_ask(app->club, NULL, error, "remove %" PRId64 " if-absent", members[i].id)) {
            has_removed = true;
            is_done = erase_folder(app, &members[i], error);
        } else {
            is_done = app->club->refusal == REFUSAL_MEMBER_IS_HERE;
        }
    }
    if (is_done && !has_removed) {
        say(_("Nobody was removed.\n"));
    }
    free(members);
    return is_done;
}

bool visitors_print_ladder(const App *app, Error *error) {
    Text text = {0};
    const bool is_read = has_kiosk(app, error) && rankings_write(app, INT32_MAX, &text, error);
    say("%s", is_read ? text_string(&text) : "");
    text_free(&text);
    return is_read;
}

static void print_result(int64_t number, Message *row, void *context) {
    static const char *const scores[] = {"1-0", "0-1", "1/2", "?"};
    char moment[MOMENT_TEXT];
    const Millis ended = message_number(row, 0, MOST_MILLIS);
    const int32_t outcome = message_choice(row, outcome_words);
    (void)context;
    output_printf("%" PRId64 "\t%s\t%s\t%s\n", number,
                  moment_format(ended * NANOSECONDS_A_MILLISECOND, moment), scores[outcome],
                  row->rest);
}

bool visitors_list_results(const App *app, Error *error) {
    return has_kiosk(app, error) &&
           club_ask_pages(app->club, "results", "", print_result, NULL, error);
}

bool visitors_void_result(const App *app, int32_t number, Error *error) {
    Rows rows = {0};
    Message row;
    const bool is_void =
        has_kiosk(app, error) && club_ask(app->club, &rows, error, "void %d", number);
    if (is_void && rows_next(&rows, &row)) {
        say(_("Result %d is void.\n"), number);
        print_result(message_number(&row, 1, INT64_MAX), &row, NULL);
    } else if (app->club->refusal == REFUSAL_UNKNOWN_RESULT) {
        fail(error, _("no result has the number %d; --results lists them"), number);
    }
    text_free(&rows.text);
    return is_void;
}

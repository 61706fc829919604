/* The command `tabuleiro` with no game named: its flags, the menu, and the commands of a kiosk's
 * administrator. */
#include "app/app.h"
#include "app/ranking.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "cli/cli.h"
#include "cli/usage.h"
#include "menu/menu.h"
#include "term/output.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DAYS = 36500 };

typedef struct {
    int64_t seed;
    bool kiosk;
    bool ladder;
    bool visitors;
    const char *rename;
    const char *new_name;
    const char *remove;
    int32_t prune;
    bool results;
    int32_t void_result;
    int32_t idle;
    int32_t shell; /* a Shell */
} Flags;

/* ---- The administrator's commands ---- */

enum { LEAVING_TIMEOUT = 8 * SECOND, LEAVING_POLL = 50 };

/* The likeliest mistake is to run this as the wrong user, which must not look like an empty
 * club. */
static bool has_kiosk(const App *app, Error *error) {
    Path folder;
    return access(app_kiosk_folder(app, NULL, &folder), F_OK) == 0 ||
           fail(error, _("there is no kiosk in %s; run this as the kiosk's user"), folder.text);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Member *)left)->name, ((const Member *)right)->name);
}

/* Lists the visitors in order of name. The caller frees `*members`, even on failure. */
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

static ExitStatus list_visitors(const Launch *launch, Error *error) {
    const App *app = launch->app;
    Member *members;
    size_t count;
    const bool is_listed = list_members(app, &members, &count, error);
    for (size_t i = 0; is_listed && i < count; i++) {
        char timestamp[TIMESTAMP_SIZE];
        output_printf(
            "%s\t%s\t%s\t%s\n", members[i].code,
            timestamp_format(members[i].last_seen * NANOSECONDS_PER_MILLISECOND, timestamp),
            members[i].is_online ? "here" : "-", members[i].name);
    }
    free(members);
    return status_of(is_listed);
}

/* In a migrated kiosk, one visitor's name can be another's code. */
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
    char code[VISITOR_CODE_SIZE];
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

/* While the visitor is logged in, the referee tells their programs to quit and refuses the request,
 * so it is repeated until they have. */
static bool ask_when_logged_out(const App *app, const Member *member, const char *request,
                                const char *argument, Rows *rows, Error *error) {
    const Millis deadline = clock_now() + LEAVING_TIMEOUT;
    bool was_here = false;
    while (
        !club_request(app->club, rows, error, "%s %" PRId64 " %s", request, member->id, argument)) {
        if (app->club->refusal != REFUSAL_MEMBER_IS_ONLINE) {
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

static ExitStatus rename_visitor(const Launch *launch, Error *error) {
    const App *app = launch->app;
    const Flags *flags = launch->flags;
    char name[VISITOR_NAME_SIZE];
    Member member = {0};
    Rows rows = {0};
    Message namesake;
    const bool is_renamed = find_member(app, flags->rename, &member, error) &&
                            visitor_clean_name(flags->new_name, name, error) &&
                            ask_when_logged_out(app, &member, "rename", name, &rows, error);
    if (is_renamed) {
        say(_("%s is now %s.\n"), member.name, name);
    } else if (app->club->refusal == REFUSAL_NAME_TAKEN && rows_next(&rows, &namesake)) {
        fail(error, _("another visitor is already called %s"), namesake.rest);
    }
    text_free(&rows.text);
    return status_of(is_renamed);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

/* Call it after the referee has removed the visitor, who could otherwise log in to half a
 * folder. */
static bool erase_folder(const App *app, const Member *member, Error *error) {
    enum { OPEN_FOLDERS = 8 };
    Path folder;
    app_kiosk_folder(app, member->folder, &folder);
    if (nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0 &&
        errno != ENOENT) {
        return fail(error, "%s: %s", folder.text, error_string(errno));
    }
    say(_("Removed %s (%s).\n"), member->name, member->code);
    return true;
}

static ExitStatus remove_visitor(const Launch *launch, Error *error) {
    const App *app = launch->app;
    const Flags *flags = launch->flags;
    Member member = {0};
    return status_of(find_member(app, flags->remove, &member, error) &&
                     ask_when_logged_out(app, &member, "remove", "force", NULL, error) &&
                     erase_folder(app, &member, error));
}

static ExitStatus prune_visitors(const Launch *launch, Error *error) {
    const App *app = launch->app;
    const Flags *flags = launch->flags;
    const Millis too_old = clock_wall() - (Millis)flags->prune * DAY;
    Member *members;
    size_t count;
    bool has_removed = false;
    bool is_done = list_members(app, &members, &count, error);
    for (size_t i = 0; is_done && i < count; i++) {
        if (members[i].last_seen >= too_old) {
            continue;
        }
        if (club_request(app->club, NULL, error, "remove %" PRId64 " if-absent", members[i].id)) {
            has_removed = true;
            is_done = erase_folder(app, &members[i], error);
        } else {
            is_done = app->club->refusal == REFUSAL_MEMBER_IS_ONLINE;
        }
    }
    if (is_done && !has_removed) {
        say(_("Nobody was removed.\n"));
    }
    free(members);
    return status_of(is_done);
}

static ExitStatus print_ladder(const Launch *launch, Error *error) {
    const App *app = launch->app;
    Text text = {0};
    const bool is_read = has_kiosk(app, error) && rankings_write(app, INT32_MAX, &text, error);
    say("%s", is_read ? text_string(&text) : "");
    text_free(&text);
    return status_of(is_read);
}

static void print_result(int64_t number, Message *row, void *context) {
    static const char *const scores[] = {"1-0", "0-1", "1/2", "?"};
    char timestamp[TIMESTAMP_SIZE];
    const Millis ended = message_number(row, 0, MAX_MILLIS);
    const int32_t outcome = message_choice(row, score_outcome_names);
    (void)context;
    output_printf("%" PRId64 "\t%s\t%s\t%s\n", number,
                  timestamp_format(ended * NANOSECONDS_PER_MILLISECOND, timestamp), scores[outcome],
                  row->rest);
}

static ExitStatus list_results(const Launch *launch, Error *error) {
    const App *app = launch->app;
    return status_of(has_kiosk(app, error) &&
                     club_request_pages(app->club, "results", "", print_result, NULL, error));
}

static ExitStatus void_result(const Launch *launch, Error *error) {
    const App *app = launch->app;
    const int32_t number = ((const Flags *)launch->flags)->void_result;
    Rows rows = {0};
    Message row;
    const bool is_void =
        has_kiosk(app, error) && club_request(app->club, &rows, error, "void %d", number);
    if (is_void && rows_next(&rows, &row)) {
        say(_("Result %d is void.\n"), number);
        print_result(message_number(&row, 1, INT64_MAX), &row, NULL);
    } else if (app->club->refusal == REFUSAL_UNKNOWN_RESULT) {
        fail(error, _("no result has the number %d; --results lists them"), number);
    }
    text_free(&rows.text);
    return status_of(is_void);
}

/* ---- The command ---- */

static const Flags defaults = {.seed = SEED_UNSET};

#define AT(field) .offset = offsetof(Flags, field)

static const Option options[] = {
    {'s', "seed", "N", N_("the seed for games started from the menu"), OPTION_CUSTOM, AT(seed),
     .type = &option_seed},
    {0, "kiosk", NULL, N_("serve visitors who share one account"), OPTION_SWITCH, AT(kiosk)},
    {0, "ladder", NULL, N_("print the kiosk's ladders"), OPTION_SWITCH, AT(ladder)},
    {0, "visitors", NULL, N_("list the kiosk's visitors"), OPTION_SWITCH, AT(visitors)},
    {0, "rename", N_("VISITOR"), N_("rename the visitor with this name or code"), OPTION_TEXT,
     AT(rename)},
    {0, "to", N_("NAME"), N_("the new name for --rename"), OPTION_TEXT, AT(new_name)},
    {0, "remove", N_("VISITOR"), N_("remove a visitor, with their games and scores"), OPTION_TEXT,
     AT(remove)},
    {0, "prune", N_("DAYS"), N_("remove all who have not come for so many days"), OPTION_NUMBER,
     AT(prune), .low = 1, .high = MAX_DAYS},
    {0, "results", NULL, N_("list the visitors' games at tables, by number"), OPTION_SWITCH,
     AT(results)},
    {0, "void", "N", N_("void the result of that number"), OPTION_NUMBER, AT(void_result), .low = 1,
     .high = INT32_MAX},
    {0, "idle", N_("SECONDS"), N_("leave after so long without a key (kiosk: 900)"), OPTION_CUSTOM,
     AT(idle), .type = &option_seconds},
    {0, "completion", "SHELL", N_("print a shell's completions"), OPTION_CHOICE, AT(shell),
     .choices = shell_names},
    {0},
};

static ExitStatus print_completions(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    Text script = {0};
    (void)error;
    completion_write(&menu_program, launch->app->games, (Shell)flags->shell, &script);
    say("%s", script.data);
    text_free(&script);
    return STATUS_OK;
}

static ExitStatus show_menu(const Launch *launch, Error *error) {
    App *app = launch->app;
    (void)error;
    app_open(app);
    if (!app->limits.shared_account || kiosk_login(app)) {
        menu_run(app);
    }
    return STATUS_OK;
}

static const Mode modes[] = {
    {"ladder", MODE_REPORT, .uses = "kiosk", .run = print_ladder},
    {"visitors", MODE_REPORT, .uses = "kiosk", .run = list_visitors},
    {"rename", MODE_REPORT, .uses = "kiosk to", .run = rename_visitor},
    {"remove", MODE_REPORT, .uses = "kiosk", .run = remove_visitor},
    {"prune", MODE_REPORT, .uses = "kiosk", .run = prune_visitors},
    {"results", MODE_REPORT, .uses = "kiosk", .run = list_results},
    {"void", MODE_REPORT, .uses = "kiosk", .run = void_result},
    {"completion", MODE_TOOL, .run = print_completions},
    {NULL, MODE_INTERACTIVE, .uses = "seed kiosk idle", .run = show_menu},
};

static bool check(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    if (launch->mode->kind == MODE_REPORT && !flags->kiosk) {
        return fail_option_requires(error, launch->mode->option, "kiosk");
    }
    if (flags->rename != NULL && flags->new_name == NULL) {
        return fail_option_requires(error, "rename", "to");
    }
    return flags->new_name == NULL || flags->rename != NULL ||
           fail_option_requires(error, "to", "rename");
}

/* A kiosk's files stay apart from those of the account's owner. */
static bool become_kiosk(App *app, Error *error) {
    if (!store_has_home(&app->store)) {
        return fail(error, _("there is no home folder"));
    }
    app->limits = limits_kiosk;
    app->store.quota = limits_kiosk.saves;
    app_kiosk_folder(app, NULL, &app->store.folder);
    return club_has_referee(app->club, error) && limits_enforce(&app->limits, error);
}

static bool prepare(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    App *app = launch->app;
    if (flags->kiosk && !become_kiosk(app, error)) {
        return false;
    }
    if (flags->idle > 0) {
        app->limits.idle = flags->idle;
    }
    app->seed = flags->seed;
    return true;
}

/* With --resume, only a kiosk goes on to the menu, where the seed would be used. */
static void why_unused(const Launch *launch, const char *option, Text *out) {
    if (strcmp(option, "seed") == 0 && launch->mode->option != NULL &&
        !launch->app->limits.shared_account) {
        text_printf(out, _("with --%s"), launch->mode->option);
    }
}

const Program menu_program = {
    .names = NAMES("tabuleiro"),
    .summary = N_("Two Brazilian board games for the terminal. With no game named, a menu."),
    .options = options,
    .defaults = &defaults,
    .flags_size = sizeof(Flags),
    .modes = modes,
    .resume_uses = "seed kiosk idle",
    .scores_uses = "kiosk",
    .check = check,
    .prepare = prepare,
    .why_unused = why_unused,
};

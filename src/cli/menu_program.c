#include "cli/menu_program.h"

#include "completion.h"
#include "menu/door.h"
#include "menu/menu.h"
#include "term/say.h"
#include "visitors.h"

#include <string.h>

enum { MOST_DAYS = 36500 };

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
     AT(prune), .low = 1, .high = MOST_DAYS},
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
    if (!app->limits.shared_account || door_enter(app)) {
        menu_run(app);
    }
    return STATUS_OK;
}

static ExitStatus print_ladder(const Launch *launch, Error *error) {
    return status_of(visitors_print_ladder(launch->app, error));
}

static ExitStatus list_visitors(const Launch *launch, Error *error) {
    return status_of(visitors_list(launch->app, error));
}

static ExitStatus rename_visitor(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    return status_of(visitors_rename(launch->app, flags->rename, flags->new_name, error));
}

static ExitStatus remove_visitor(const Launch *launch, Error *error) {
    return status_of(visitors_remove(launch->app, ((const Flags *)launch->flags)->remove, error));
}

static ExitStatus prune_visitors(const Launch *launch, Error *error) {
    return status_of(visitors_prune(launch->app, ((const Flags *)launch->flags)->prune, error));
}

static ExitStatus list_results(const Launch *launch, Error *error) {
    return status_of(visitors_list_results(launch->app, error));
}

static ExitStatus void_result(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    return status_of(visitors_void_result(launch->app, flags->void_result, error));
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
        return refuse_without(error, launch->mode->option, "kiosk");
    }
    if (flags->rename != NULL && flags->new_name == NULL) {
        return refuse_without(error, "rename", "to");
    }
    return flags->new_name == NULL || flags->rename != NULL ||
           refuse_without(error, "to", "rename");
}

/* A kiosk's files stay apart from those of the account's owner. */
static bool become_kiosk(App *app, Error *error) {
    if (!store_has_home(&app->store)) {
        return fail(error, _("there is no home folder"));
    }
    app->limits = limits_kiosk;
    app->store.caps = limits_kiosk.saves;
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

/* Only a visitor goes on from a resumed game to the menu. */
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

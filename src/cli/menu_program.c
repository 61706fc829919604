#include "cli/menu_program.h"

#include "completion.h"
#include "menu/door.h"
#include "menu/menu.h"
#include "term/say.h"

#include <string.h>

typedef struct {
    int64_t seed;
    bool kiosk;
    int32_t idle;
    const char *base;
    int32_t shell; /* a Shell */
} Flags;

static const Flags defaults = {.seed = SEED_UNSET};

#define AT(field) .offset = offsetof(Flags, field)

static const Option options[] = {
    {'s', "seed", "N", N_("the seed for games started from the menu"), OPTION_CUSTOM, AT(seed),
     .type = &option_seed},
    {0, "kiosk", NULL, N_("serve visitors who share one account"), OPTION_SWITCH, AT(kiosk)},
    {0, "idle", N_("SECONDS"), N_("leave after so long without a key (kiosk: 900)"), OPTION_CUSTOM,
     AT(idle), .type = &option_seconds},
    {0, "base", N_("FOLDER"), N_("games that others played, for the study board"), OPTION_FILE,
     AT(base)},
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

static const Mode modes[] = {
    {"completion", MODE_TOOL, .run = print_completions},
    {NULL, MODE_INTERACTIVE, .uses = "seed kiosk idle base", .run = show_menu},
};

/* A kiosk's files stay apart from those of the account's owner. */
static bool become_kiosk(App *app, Error *error) {
    Path folder;
    if (!store_has_home(&app->store)) {
        return fail(error, _("there is no home folder"));
    }
    app->limits = limits_kiosk;
    app->store.caps = limits_kiosk.saves;
    app_keep_files_in(app, path_format(&folder, "%s/kiosk", app->store.folder.text));
    return limits_enforce(&app->limits, error);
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
    return settings_override(&app->settings.base, flags->base, error);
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
    .resume_uses = "seed kiosk idle base",
    .scores_uses = "kiosk",
    .prepare = prepare,
    .why_unused = why_unused,
};

#include "tools.h"

#include "base/i18n.h"

enum { KIOSK_IDLE = 15 * 60 * 1000 };

typedef struct {
    int64_t seed;
    bool odyssey;
    bool kiosk;
    int32_t idle;
    int32_t completion; /* 1 + a Shell */
} Flags;

static const Flags defaults = {.seed = SEED_UNSET};
static const char *const shells[] = {"bash", "zsh", "fish", NULL};

#define AT(field) .offset = offsetof(Flags, field)

static const Option options[] = {
    {'s', "seed", "N", N_("the seed for games started from the menu"), OPTION_CUSTOM, AT(seed),
     .type = &option_seed},
    {0, "odyssey", NULL, N_("the console's look, and --strict"), OPTION_SWITCH, AT(odyssey)},
    {0, "kiosk", NULL, N_("serve visitors who share one account"), OPTION_SWITCH, AT(kiosk)},
    {0, "idle", N_("SECONDS"), N_("leave after so long without a key (kiosk: 900)"), OPTION_CUSTOM,
     AT(idle), .type = &option_seconds},
    {0, "completion", "SHELL", N_("print a shell's completions"), OPTION_CHOICE, AT(completion),
     .low = 1, .choices = shells},
    {0},
};

static bool is_tool(const void *flags) {
    return ((const Flags *)flags)->completion > 0;
}

static ExitStatus run(App *app, const CommonFlags *common, void *setup, void *raw, Error *error) {
    (void)setup;
    const Flags *flags = raw;
    if (is_tool(flags)) {
        Text script = {0};
        completion_write(cli_commands(), (Shell)(flags->completion - 1), &script);
        say("%s", script.data);
        text_free(&script);
        return STATUS_OK;
    }
    app->seed = flags->seed;
    app->strict = flags->odyssey;
    app->settings.theme = flags->odyssey ? THEME_ODYSSEY : app->settings.theme;
    if (flags->kiosk && !kiosk_confine(app, error)) {
        return STATUS_FAILED;
    }
    app_open(app, common->plain, flags->kiosk && flags->idle == 0 ? KIOSK_IDLE : flags->idle);
    if (!flags->kiosk || kiosk_enter(app)) {
        menu_run(app);
    }
    return STATUS_OK;
}

const Command menu_command = {
    .names = (const char *const[]){"tabuleiro", NULL},
    .summary = N_("Two Brazilian board games for the terminal. With no game named, a menu."),
    .options = options,
    .defaults = &defaults,
    .flags_size = sizeof(Flags),
    .is_tool = is_tool,
    .run = run,
};

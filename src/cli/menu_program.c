/* The command `tabuleiro` with no game named: its flags, the menu, the kiosk, and serving a club.
 */
#include "app/app.h"
#include "base/async.h"
#include "base/i18n.h"
#include "cli/admin.h"
#include "cli/cli.h"
#include "cli/standings.h"
#include "cli/usage.h"
#include "menu/hosting.h"
#include "menu/menu.h"
#include "term/output.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int64_t seed;
    ListenAddress serve;
    bool open;
    bool unconfined;
    bool kiosk;
    bool ladder;
    bool visitors;
    const char *rename;
    const char *new_name;
    const char *remove;
    int32_t prune;
    bool dry_run;
    bool results;
    int32_t void_result;
    int32_t idle;
    const char *standings;
    int32_t shell; /* a Shell */
} Flags;

/* ---- Serving ---- */

static bool prepare_guests(const Launch *launch, ServeOptions *options, Error *error) {
    const Flags *flags = launch->flags;
    if (flags->idle > 0) {
        text_add(&options->guest_flags, "--idle=");
        option_seconds.format(&flags->idle, &options->guest_flags);
        text_char(&options->guest_flags, '\0');
    }
    for (const Game *const *game = launch->app->games; *game != NULL; game++) {
        if ((*game)->share_with_guests != NULL &&
            !(*game)->share_with_guests(launch, options, error)) {
            return false;
        }
    }
    return true;
}

static bool start_serving(const Launch *launch, SshServer *server, ClubSettings *settings,
                          Error *error) {
    const Flags *flags = launch->flags;
    ServeOptions options = {
        .listen = flags->serve, .is_open = flags->open, .may_be_unconfined = flags->unconfined};
    const ServeResult result =
        prepare_guests(launch, &options, error)
            ? ssh_server_start(launch->app->club, &options, server, settings, error)
            : SERVE_FAILED;
    if (result == SERVE_CANNOT_CONFINE) {
        fail(error, _("%s To accept that, add --unconfined."),
             hosting_unconfined_warning(error).text);
    }
    text_free(&options.guest_flags);
    text_free(&options.readable);
    return result == SERVE_STARTED;
}

/* Scripts rely on the command being the first line. */
static void print_how_to_join(const SshServer *server, const ClubSettings *settings) {
    Text line = {0};
    ssh_server_command(server, settings, 0, &line);
    say_line(&line);
    say(_("The host key's fingerprint is %s\n"), server->fingerprint);
    for (int32_t i = 1; i < server->address_count; i++) {
        text_printf(&line, "%s %s", i == 1 ? _("This computer's other addresses:") : "",
                    server->addresses[i]);
    }
    say_line(&line);
    if (!server->is_confined) {
        say("%s\n", _("Guests are not confined."));
    }
    output_flush();
    text_free(&line);
}

static void await_signal(const SshServer *server) {
    struct pollfd fds[] = {{signals_fd(), POLLIN, 0}, {server->lifeline, POLLIN, 0}};
    while (!signals_take(SIGNALLED_QUIT) && ssh_server_is_running(server)) {
        poll(fds, COUNT_OF(fds), -1);
        signals_drain();
    }
}

/* Only a host who is at a terminal, and has not put the command in the background, plays. */
static ExitStatus serve(const Launch *launch, Error *error) {
    App *app = launch->app;
    SshServer server;
    ClubSettings settings;
    if (!start_serving(launch, &server, &settings, error)) {
        return STATUS_FAILED;
    }
    const bool is_under_nohup = signal(SIGHUP, SIG_DFL) == SIG_IGN;
    signals_install();
    if (is_under_nohup) {
        signal(SIGHUP, SIG_IGN);
    }
    print_how_to_join(&server, &settings);
    if (tcgetpgrp(STDIN_FILENO) == getpgrp() && isatty(STDOUT_FILENO)) {
        app_open(app);
        hosting_page_run(app, &server, &settings);
    } else {
        await_signal(&server);
    }
    return status_of(ssh_server_stop(&server, error));
}

/* ---- The flags that stand for an administrator's command ---- */

static ExitStatus run_admin_flag(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    const Option *option = option_find(menu_program.options, launch->mode->option);
    Text value = {0};
    option_format_value(option, flags, &value);
    const char *const words[] = {flags->visitors ? "members" : option->name, value.data,
                                 flags->new_name};
    const size_t count = 1U + (value.data != NULL) + (flags->new_name != NULL);
    const ExitStatus status = admin_run(launch->app, words, count, flags->dry_run, error);
    text_free(&value);
    return status;
}

/* ---- The command ---- */

static const Flags defaults = {.seed = SEED_UNSET};

#define AT(field) .offset = offsetof(Flags, field)

static const Option options[] = {
    {'s', "seed", "N", N_("the seed for games started from the menu"), OPTION_CUSTOM, AT(seed),
     .type = &option_seed},
    {0, "serve", N_("PORT"), N_("host a club that friends join with ssh"), OPTION_CUSTOM, AT(serve),
     .type = &option_listen_address},
    {0, "open", NULL, N_("with --serve, admit anyone without an invitation"), OPTION_SWITCH,
     AT(open)},
    {0, "unconfined", NULL, N_("serve even if guests cannot be confined"), OPTION_SWITCH,
     AT(unconfined)},
    {0, "kiosk", NULL, N_("serve visitors who share one account"), OPTION_SWITCH, AT(kiosk)},
    {0, "idle", N_("SECONDS"), N_("leave after so long without a key (kiosk: 900)"), OPTION_CUSTOM,
     AT(idle), .type = &option_seconds},
    {0, "ladder", NULL, N_("with --kiosk, the same as: club ladder"), OPTION_SWITCH, AT(ladder)},
    {0, "visitors", NULL, N_("with --kiosk, the same as: club members"), OPTION_SWITCH,
     AT(visitors)},
    {0, "rename", N_("VISITOR"), N_("with --kiosk, the same as: club rename"), OPTION_TEXT,
     AT(rename)},
    {0, "to", N_("NAME"), N_("the new name for --rename"), OPTION_TEXT, AT(new_name)},
    {0, "remove", N_("VISITOR"), N_("with --kiosk, the same as: club remove"), OPTION_TEXT,
     AT(remove)},
    {0, "prune", N_("DAYS"), N_("with --kiosk, the same as: club prune"), OPTION_NUMBER, AT(prune),
     .low = 1, .high = MAX_PRUNE_DAYS},
    {0, "dry-run", NULL, N_("only show whom pruning would remove"), OPTION_SWITCH, AT(dry_run)},
    {0, "results", NULL, N_("with --kiosk, the same as: club results"), OPTION_SWITCH, AT(results)},
    {0, "void", "N", N_("with --kiosk, the same as: club void"), OPTION_NUMBER, AT(void_result),
     .low = 1, .high = INT32_MAX},
    {0, "standings", N_("FILE"), N_("print a tournament's standings and next round"), OPTION_FILE,
     AT(standings)},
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

static ExitStatus print_standings(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    return status_of(standings_print_file(flags->standings, error));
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
    {"serve", MODE_INTERACTIVE, .uses = "open unconfined seed kiosk idle", .run = serve},
    {"ladder", MODE_REPORT, .uses = "kiosk", .run = run_admin_flag},
    {"visitors", MODE_REPORT, .uses = "kiosk", .run = run_admin_flag},
    {"rename", MODE_REPORT, .uses = "kiosk to", .run = run_admin_flag},
    {"remove", MODE_REPORT, .uses = "kiosk", .run = run_admin_flag},
    {"prune", MODE_REPORT, .uses = "kiosk dry-run", .run = run_admin_flag},
    {"results", MODE_REPORT, .uses = "kiosk", .run = run_admin_flag},
    {"void", MODE_REPORT, .uses = "kiosk", .run = run_admin_flag},
    {"standings", MODE_TOOL, .uses = "encoding", .run = print_standings},
    {"completion", MODE_TOOL, .run = print_completions},
    {NULL, MODE_INTERACTIVE, .uses = "seed kiosk idle", .run = show_menu},
};

static bool check(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    if (launch->mode->kind == MODE_REPORT && !flags->kiosk) {
        return fail_option_requires(error, launch->mode->option, "kiosk");
    }
    /* A kiosk's visitors may not name files. */
    if (flags->kiosk && flags->standings != NULL) {
        return fail(error, _("--%s is not allowed with --%s; give one of them"), "standings",
                    "kiosk");
    }
    if (flags->dry_run && flags->prune == 0) {
        return fail_option_requires(error, "dry-run", "prune");
    }
    if (flags->rename != NULL && flags->new_name == NULL) {
        return fail_option_requires(error, "rename", "to");
    }
    return flags->new_name == NULL || flags->rename != NULL ||
           fail_option_requires(error, "to", "rename");
}

/* A guest's broker has already found the referee. */
static bool become_kiosk(App *app, Error *error) {
    return app_become_kiosk(app, error) &&
           (app->club->is_confined || club_has_referee(app->club, error)) &&
           limits_enforce(&app->limits, error);
}

/* With --serve, --idle is for the guests, and --kiosk is ignored. */
static bool prepare(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    App *app = launch->app;
    app->seed = flags->seed;
    if (launch->mode->run == serve) {
        return true;
    }
    if (flags->kiosk && !become_kiosk(app, error)) {
        return false;
    }
    if (flags->idle > 0) {
        app->limits.idle = flags->idle;
    }
    return true;
}

/* With --resume, only a kiosk goes on to the menu, where the seed would be used. */
static void why_unused(const Launch *launch, const char *option, Text *out) {
    if (strcmp(option, "seed") == 0 && launch->mode->option != NULL && launch->mode->run != serve &&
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

/* A flag that changes nothing is worth a warning, since whoever gave it expects something. It is no
 * error, because scripts that give one must keep working. */
#include "unused.h"

#include <string.h>

/* What every mode honours, since each may print something. */
static const char always_used[] = "lang ascii plain";
static const char interactive_uses[] =
    "keys bell theme color mouse animation screen-reader encoding";
static const char full_screen_uses[] = "theme color mouse animation";

static bool is_listed(const char *names, const char *name) {
    const size_t length = strlen(name);
    while (names != NULL && *names != '\0') {
        const size_t span = strcspn(names, " ");
        if (span == length && strncmp(names, name, length) == 0) {
            return true;
        }
        names += span + strspn(names + span, " ");
    }
    return false;
}

static bool mode_uses(const Launch *launch, OptionTable table, const char *name) {
    const Mode *mode = launch->mode;
    const RetroMode *retro = settings_retro_mode();
    const bool is_interactive_option = is_listed(interactive_uses, name) ||
                                       (retro != NULL && strcmp(name, retro->name) == 0) ||
                                       (table == TABLE_GAME_SETTINGS && launch->game == NULL);
    return (table == TABLE_SETUP && mode->uses_setup) || is_listed(mode->uses, name) ||
           (mode->kind == MODE_INTERACTIVE && is_interactive_option) ||
           is_listed(mode->option, name) || is_listed(always_used, name);
}

/* With no mode asked for, the way out is to name one that uses the option. */
static void describe_mode(const Program *program, const Mode *mode, const char *name, Text *out) {
    if (mode->option != NULL) {
        text_printf(out, _("with --%s"), mode->option);
        return;
    }
    for (const Mode *other = program->modes; other != NULL && other->option != NULL; other++) {
        if (is_listed(other->uses, name)) {
            text_printf(out, _("without --%s"), other->option);
            return;
        }
    }
    text_add(out, _("here"));
}

/* Adds nothing for an option that has its effect. */
static void describe_cause(const Program *program, const Launch *launch, OptionTable table,
                           const char *name, Text *out) {
    if (!mode_uses(launch, table, name)) {
        describe_mode(program, launch->mode, name, out);
    } else if (!app_wants_full_screen(launch->app) && is_listed(full_screen_uses, name)) {
        text_add(out, _("in line mode"));
    } else if (launch->app->retro && strcmp(name, "theme") == 0) {
        text_printf(out, _("with --%s"), settings_retro_mode()->name);
    } else if (program->why_unused != NULL) {
        program->why_unused(launch, name, out);
    }
}

void unused_describe(const Invocation *call, const Launch *launch, Text *out) {
    Text cause = {0};
    for (OptionTable table = TABLE_SETUP; table < TABLE_COUNT; table++) {
        for (const Option *option = call->usage.tables[table]; option->name != NULL; option++) {
            text_cut(&cause, 0);
            if (invocation_has(call, table, option)) {
                describe_cause(call->usage.program, launch, table, option->name, &cause);
            }
            if (cause.length > 0) {
                text_printf(out, _("--%s has no effect %s\n"), option->name, cause.data);
            }
        }
    }
    text_free(&cause);
}

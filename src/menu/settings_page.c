/* The Settings page: the shell's settings in `rows`, and each game's that have a label. */

#include "app/dialog.h"
#include "app/settings.h"
#include "menu/menu.h"
#include "pages.h"

typedef struct {
    const char *option;
    const char *label;
    const char *note;
    const char *const *names; /* labels for its choices; NULL for a switch, and for the languages */
    void (*after_change)(App *app); /* once it has been stored; may be NULL */
    bool needs_restart;
} Row;

/* A theme that is chosen here wins over the retro mode's flag. */
static void leave_retro_mode(App *app) {
    app->retro = false;
}

/* Applies the settings file's own key bindings on top of the new key set, if the file has that
 * set. */
static void rebind_keys(App *app) {
    Settings *settings = &app->settings;
    Settings stored;
    settings_init(&stored);
    if (settings_load(&stored, NULL) && stored.keys == settings->keys) {
        settings->keymap = stored.keymap;
    } else {
        keymap_init(&settings->keymap, (KeySet)settings->keys);
    }
}

static const char *const theme_names[] = {NC_("theme", "as the terminal"), NC_("theme", "dark"),
                                          NC_("theme", "light")};
static const char *const graphics_names[] = {NC_("graphics", "if the terminal has them"),
                                             NC_("graphics", "never"), "kitty", "sixel"};
static const char *const key_set_names[KEY_SET_COUNT] = {NC_("keys set", "standard"), "vi",
                                                         "AZERTY"};

/* clang-format off */
static const Row rows[] = {
    {"theme", N_("Theme"), .note = N_("The colours of the page and the boards."),
     .names = theme_names, .after_change = leave_retro_mode},
    {"lang", N_("Language"), .note = N_("What you type works in every language.")},
    {"keys", N_("Keys"), .note = N_("The letters that move. The arrows and the keypad always do."),
     .names = key_set_names, .after_change = rebind_keys},
    {"bell", N_("Bell"), .note = N_("Rings when a move is refused or a turn is lost.")},
    {"animation", N_("Animation"), .note = N_("Armies turn over. A slow link skips it by itself.")},
    {"mouse", N_("Mouse"), .note = N_("Turn it off to select text as usual.")},
    {"ascii", N_("ASCII only"), .note = N_("For a font that draws the boards badly.")},
    {"screen-reader", N_("Screen reader"),
     .note = N_("Line mode in sentences, with no boards. The full screen stays until you leave."),
     .needs_restart = true},
    {"graphics", N_("Pictures"), .names = graphics_names,
     .note = N_("Boards in real pixels. Choose kitty or sixel only if your terminal has it.")},
};
/* clang-format on */

/* The shell's rows, and then one for each of the games' settings. `option` is NULL after the last.
 */
static Row row_at(size_t index) {
    if (index < COUNT_OF(rows)) {
        return rows[index];
    }
    const Option *option = &settings_game_options()[index - COUNT_OF(rows)];
    return (Row){option->name, option->label, .note = option->help, .names = option->choices};
}

/* Each language goes by its own name, so that anyone can find theirs. */
static const char *language_name(int32_t choice) {
    if (choice == LANGUAGE_AUTO) {
        return C_("language", "as the system");
    }
    /* TRANSLATORS: the name of your language, in itself. */
    return translate_into(&languages[choice - 1], NC_("this language", "English"));
}

static const char *value_name(const Row *row, Settings *settings) {
    const Option *option = settings_find(row->option);
    if (option->kind == OPTION_SWITCH) {
        return option_is_on(option, settings) ? _("yes") : _("no");
    }
    const int32_t *choice = option_field(option, settings);
    if (row->names == theme_names && *choice == THEME_RETRO) {
        return settings_retro_mode()->title;
    }
    return row->names != NULL ? _(row->names[*choice]) : language_name(*choice);
}

/* A setting that needs a restart is not offered where settings cannot be stored. */
static void fill(List *list, App *app) {
    list_empty(list);
    list->title = _("Settings");
    for (size_t i = 0; row_at(i).option != NULL; i++) {
        const Row row = row_at(i);
        if (row.label != NULL &&
            (!row.needs_restart || !app->full_screen || app->limits.may_leave_files)) {
            Item *item = list_add(list, (int32_t)i, _(row.label), _(row.note));
            string_copy(item->value, sizeof item->value, value_name(&row, &app->settings));
        }
    }
}

static void step_value(const Option *option, Settings *settings, int32_t by) {
    if (option->kind == OPTION_SWITCH) {
        bool *on = option_field(option, settings);
        *on = !*on;
        return;
    }
    int32_t *choice = option_field(option, settings);
    const int32_t count = option_count_choices(option);
    *choice = (*choice + by + count) % count;
}

static void name_value_after_steps(const List *list, int32_t index, int32_t steps, Text *out) {
    const App *app = list->context;
    const Row row = row_at((size_t)list->items[index].id);
    Settings settings = app->settings;
    step_value(settings_find(row.option), &settings, steps);
    text_add(out, value_name(&row, &settings));
}

/* A switch needs no list of its values. */
static void describe_item(const List *list, int32_t index, Text *out) {
    const Option *option = settings_find(row_at((size_t)list->items[index].id).option);
    list_describe_values(list, index,
                         option->kind == OPTION_SWITCH ? 0 : option_count_choices(option),
                         name_value_after_steps, out);
}

/* A change that cannot be stored still holds for this run. `outcome` says whether it was stored, in
 * the language that the change has left in force. */
static void change(App *app, const Row *row, int32_t by, Text *outcome) {
    const Option *option = settings_find(row->option);
    Error error;
    step_value(option, &app->settings, by);
    app_apply_settings(app);
    text_truncate(outcome, 0);
    if (!app->limits.may_leave_files) {
        text_add(outcome, _("Changed, for this visit."));
    } else if (settings_store(option, &app->settings, &error)) {
        text_add(outcome, _("Changed, and stored."));
    } else {
        text_printf(outcome, _("Changed, but not stored: %s"), error.text);
    }
    if (row->after_change != NULL) {
        row->after_change(app);
        app_apply_settings(app);
    }
}

void settings_page_run(App *app) {
    List list = {.footer = "", .describe = describe_item, .context = app};
    Text outcome = {0};
    fill(&list, app);
    for (Choice choice; (choice = dialog_choose(app, &list)) != CHOICE_BACK;) {
        const Row row = row_at((size_t)list_id(&list));
        change(app, &row, choice == CHOICE_LESS ? -1 : 1, &outcome);
        fill(&list, app);
        list.footer = outcome.data;
    }
    list_empty(&list);
    text_free(&outcome);
}

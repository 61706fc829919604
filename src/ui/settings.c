#include "ui/settings.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/source.h"

#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const themes[] = {"auto", "dark", "light", "odyssey", NULL};
static const char *const colors[] = {"auto", "always", "never", NULL};
static const char *const key_sets[] = {"standard", "vi", "azerty", NULL};

#define AT(field) .offset = offsetof(Settings, field)

const Option settings_options[] = {
    {0, "theme", N_("NAME"), N_("colours"), OPTION_CHOICE, AT(theme), .choices = themes},
    {0, "color", N_("WHEN"), N_("use colour"), OPTION_CHOICE, AT(color), .choices = colors},
    {0, "lang", N_("NAME"), N_("language"), OPTION_CHOICE, AT(language),
     .choices = language_choices},
    {0, "keys", N_("NAME"), N_("key set"), OPTION_CHOICE, AT(keys), .choices = key_sets},
    {0, "ascii", NULL, N_("draw with ASCII characters only"), OPTION_SWITCH, AT(ascii)},
    {0, "bell", NULL, N_("ring the bell (--no-bell silences it)"), OPTION_SWITCH, AT(bell)},
    {0, "mouse", NULL, N_("use the mouse (--no-mouse leaves it alone)"), OPTION_SWITCH, AT(mouse)},
    {0},
};

void settings_init(Settings *settings) {
    *settings = (Settings){.bell = true, .mouse = true};
    keymap_init(&settings->keymap, KEYS_STANDARD);
}

/* Bindings wait until the whole file is read: they go on top of the key set, wherever it is named.
 */
typedef struct {
    char *keys[ACTION_COUNT];
    int32_t lines[ACTION_COUNT];
} Bindings;

static bool set_value(Settings *settings, const char *name, const char *value, Error *error) {
    static const char *const switches[] = {"no", "yes", "off", "on", "false", "true", NULL};
    int32_t version;
    if (strcmp(name, "version") == 0) {
        if (!parse_int32(value, 1, INT32_MAX, &version)) {
            return fail(error, _("%s: '%.60s' is not allowed; give %s"), name, value, "1");
        }
        return version <= SETTINGS_VERSION ||
               fail(error, _("written by a newer Tabuleiro (format %d)"), version);
    }
    const Option *option =
        option_find(settings_options, strcmp(name, "language") == 0 ? "lang" : name);
    if (option == NULL) {
        return fail(error,
                    _("unknown setting '%.40s'; give theme, color, lang, keys, ascii, bell, mouse "
                      "or key.ACTION"),
                    name);
    }
    if (option_takes_value(option)) {
        return option_set(option, settings, name, value, error);
    }
    const int32_t index = word_index(switches, value);
    *(bool *)((char *)settings + option->offset) = index % 2 == 1;
    return index >= 0 ||
           fail(error, _("%s: '%.60s' is not allowed; give %s"), name, value, "yes, no");
}

static bool parse_line(char *line, int32_t number, Settings *settings, Bindings *bindings,
                       Error *error) {
    const char *name = trim(next_field(&line, '='));
    if (line == NULL) {
        return fail(error, _("'%.40s' is not of the form NAME = VALUE"), name);
    }
    char *value = trim(line);
    char *remark = strstr(value, " #");
    if (remark != NULL) {
        *remark = '\0';
    }
    if (strncmp(name, "key.", 4) != 0) {
        return set_value(settings, name, trim(value), error);
    }
    const int32_t index = word_index(action_names, name + 4);
    if (index < 0) {
        return fail(error, _("unknown action '%.40s'; the manual lists them"), name + 4);
    }
    bindings->keys[ACTION_UP + index] = value;
    bindings->lines[ACTION_UP + index] = number;
    return true;
}

static bool apply_bindings(const Bindings *bindings, Keymap *keymap, Error *error) {
    Error cause;
    for (int32_t checking = 0; checking < 2; checking++) {
        for (Action action = ACTION_UP; action < ACTION_ACT; action++) {
            if (bindings->keys[action] != NULL &&
                !(checking ? keymap_check(keymap, action, &cause)
                           : keymap_bind(keymap, action, bindings->keys[action], &cause))) {
                return fail(error, "%d: %s", bindings->lines[action], cause.text);
            }
        }
    }
    return true;
}

bool settings_parse(char *text, Settings *settings, Error *error) {
    Bindings bindings = {0};
    char *line;
    for (int32_t number = 1; (line = next_field(&text, '\n')) != NULL; number++) {
        Error cause;
        line = trim(line);
        if (line[0] != '\0' && line[0] != '#' &&
            !parse_line(line, number, settings, &bindings, &cause)) {
            return fail(error, "%d: %s", number, cause.text);
        }
    }
    keymap_init(&settings->keymap, (KeySet)settings->keys);
    return apply_bindings(&bindings, &settings->keymap, error);
}

static bool settings_path(Path *folder, Path *file) {
    return xdg_folder(folder, "XDG_CONFIG_HOME", ".config") &&
           path_format(file, "%s/settings", folder->text)[0] != '\0';
}

bool settings_load(Settings *settings, Error *error) {
    Path folder;
    Path file;
    Text text = {0};
    Error cause;
    const bool loaded = !settings_path(&folder, &file) || access(file.text, F_OK) != 0 ||
                        (read_text_file(file.text, SETTINGS_LIMIT, &text, error) &&
                         (settings_parse(text_string(&text), settings, &cause) ||
                          fail(error, "%s:%s", file.text, cause.text)));
    text_free(&text);
    return loaded;
}

static void write_defaults(Text *out) {
    Settings defaults;
    settings_init(&defaults);
    text_printf(
        out, "# %s\nversion = %d\n",
        _("Tabuleiro's settings. Remove the # from a line to change it. Flags win over this file."),
        SETTINGS_VERSION);
    for (const Option *option = settings_options; option->name != NULL; option++) {
        text_add(out, "\n# ");
        option_describe(option, out);
        text_printf(out, "\n#%s = ", option->name);
        option_value(option, &defaults, out);
        if (!option_takes_value(option)) {
            text_add(out, *((const bool *)&defaults + option->offset) ? "yes" : "no");
        }
        text_char(out, '\n');
    }
    text_printf(out, "\n# %s\n", _("Up to four keys for each action, with spaces between them."));
    for (Action action = ACTION_UP; action < ACTION_ACT; action++) {
        text_printf(out, "#key.%s =", action_names[action - ACTION_UP]);
        for (const uint32_t *key = defaults.keymap.keys[action]; *key != 0; key++) {
            text_printf(out, *key < ' ' ? " ctrl-%c" : " %c",
                        (char)(*key < ' ' ? *key + 'a' - 1 : *key));
        }
        text_char(out, '\n');
    }
}

void settings_offer(void) {
    Path folder;
    Path file;
    if (!settings_path(&folder, &file) || !make_folders(folder.text, NULL)) {
        return;
    }
    const int fd = open(file.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd >= 0) {
        Text text = {0};
        write_defaults(&text);
        if (!write_all(fd, text.data, text.length)) {
            unlink(file.text);
        }
        text_free(&text);
        close(fd);
    }
}

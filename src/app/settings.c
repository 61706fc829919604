/* The table of settings, and reading and editing the settings file. */
#include "app/settings.h"
#include "app/descriptor.h"
#include "base/files.h"
#include "base/i18n.h"
#include "base/source.h"
#include "base/unicode.h"

#include <assert.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_GAME_SETTINGS = 16 };

/* A RetroMode adds its name. */
static const char *themes[THEME_COUNT + 1] = {"auto", "dark", "light"};
static const char *const colors[] = {"auto", "always", "never", NULL};
static const char *const graphics[] = {"auto", "never", "kitty", "sixel", NULL};
static const char *const key_sets[] = {"standard", "vi", "azerty", NULL};
static const char key_prefix[] = "key.";

static bool parse_encoding(const char *text, void *field) {
    EncodingName *name = field;
    if (!encoding_is_known(text)) {
        return false;
    }
    string_copy(name->text, sizeof name->text, text);
    return true;
}

static const OptionType option_encoding = {
    sizeof(EncodingName), parse_encoding, option_format_text,
    N_("a name that \"iconv -l\" lists, such as utf-8, windows-1252 or cp932"), false};

#define AT(field) .offset = offsetof(Settings, field)

const Option settings_options[] = {
    {0, "theme", N_("NAME"), N_("colours"), OPTION_CHOICE, AT(theme), .choices = themes},
    {0, "color", N_("WHEN"), N_("use colour"), OPTION_CHOICE, AT(color), .choices = colors},
    {0, "graphics", N_("HOW"), N_("draw the boards in pixels"), OPTION_CHOICE, AT(graphics),
     .choices = graphics},
    {0, "lang", N_("NAME"), N_("language"), OPTION_CHOICE, AT(language),
     .choices = language_choices},
    {0, "keys", N_("NAME"), N_("key set"), OPTION_CHOICE, AT(keys), .choices = key_sets},
    {0, "ascii", NULL, N_("draw with ASCII characters only"), OPTION_SWITCH, AT(ascii)},
    {0, "bell", NULL, N_("ring the bell (--no-bell silences it)"), OPTION_SWITCH, AT(bell)},
    {0, "mouse", NULL, N_("use the mouse (--no-mouse leaves it alone)"), OPTION_SWITCH, AT(mouse)},
    {0, "animation", NULL, N_("show moves as they happen (--no-animation does not)"), OPTION_SWITCH,
     AT(animation)},
    {0, "screen-reader", NULL, N_("line mode in sentences, with no boards"), OPTION_SWITCH,
     AT(screen_reader)},
    {0, "encoding", N_("NAME"), N_("encoding of the files that you open (default UTF-8)"),
     OPTION_CUSTOM, AT(encoding), .type = &option_encoding},
    {0},
};

/* What settings_add_games() has found. */
static struct {
    const Game *const *games;
    Option options[MAX_GAME_SETTINGS + 1];
    const RetroMode *retro;
} added;

/* Keeps the structure that follows it aligned. */
static size_t padded_size(const Game *game) {
    const size_t unit = _Alignof(max_align_t);
    return (game->settings_size + unit - 1) / unit * unit;
}

size_t settings_game_offset(const GameType *type) {
    size_t offset = 0;
    for (const Game *const *game = added.games; (*game)->type != type; game++) {
        offset += padded_size(*game);
    }
    return offset;
}

void settings_add_games(const Game *const *games) {
    size_t count = 0;
    added.games = games;
    for (; *games != NULL; games++) {
        const Game *game = *games;
        const size_t start = settings_game_offset(game->type);
        assert(start + game->settings_size <= GAME_SETTINGS_SIZE);
        for (const Option *own = game->settings; own != NULL && own->name != NULL; own++) {
            assert(count < MAX_GAME_SETTINGS);
            added.options[count] = *own;
            added.options[count++].offset += offsetof(Settings, game_data) + start;
        }
        if (game->retro != NULL) {
            added.retro = game->retro;
            themes[THEME_RETRO] = game->retro->name;
            theme_set_retro_colours(&game->retro->colours);
        }
    }
}

const Option *settings_game_options(void) {
    return added.options;
}

const RetroMode *settings_retro_mode(void) {
    return added.retro;
}

void settings_init(Settings *settings) {
    *settings = (Settings){.bell = true, .mouse = true, .animation = true, .encoding = {"UTF-8"}};
    keymap_init(&settings->keymap, KEYS_STANDARD);
    for (const Game *const *game = added.games; *game != NULL; game++) {
        if ((*game)->settings_defaults != NULL) {
            memcpy(settings->game_data + settings_game_offset((*game)->type),
                   (*game)->settings_defaults, (*game)->settings_size);
        }
    }
}

/* Key bindings are applied after the whole file is read, since they override the key set wherever
 * that is named. */
typedef struct {
    char *keys[ACTION_COUNT];
    int32_t lines[ACTION_COUNT];
} Bindings;

const Option *settings_find(const char *name) {
    const Option *of_game = option_find(added.options, name);
    if (of_game != NULL) {
        return of_game;
    }
    return option_find(settings_options, strcmp(name, "language") == 0 ? "lang" : name);
}

static void add_names(const Option *options, Text *names) {
    for (const Option *option = options; option->name != NULL; option++) {
        text_printf(names, "%s%s", names->length > 0 ? ", " : "", option->name);
    }
}

static bool refuse_unknown(const char *name, Error *error) {
    Text names = {0};
    add_names(settings_options, &names);
    add_names(added.options, &names);
    fail(error, _("unknown setting '%s'; give %s or key.ACTION"), excerpt(name).text, names.data);
    text_free(&names);
    return false;
}

static bool set_value(Settings *settings, const char *name, const char *value, Error *error) {
    static const char *const words_for_on[] = {"yes", "on", "true", NULL};
    static const char *const words_for_off[] = {"no", "off", "false", NULL};
    int32_t version;
    if (strcmp(name, "version") == 0) {
        if (!parse_int32(value, 1, INT32_MAX, &version)) {
            return fail(error, _("%s: '%s' is not allowed; give %s"), name, excerpt(value).text,
                        "1");
        }
        return version <= SETTINGS_VERSION ||
               fail(error, _("written by a newer Tabuleiro (format %d)"), version);
    }
    const Option *option = settings_find(name);
    if (option == NULL) {
        return refuse_unknown(name, error);
    }
    if (option_takes_value(option)) {
        return option_set(option, settings, name, value, error);
    }
    const bool on = word_index(words_for_on, value) >= 0;
    if (!on && word_index(words_for_off, value) < 0) {
        return fail(error, _("%s: '%s' is not allowed; give %s"), name, excerpt(value).text,
                    "yes, no");
    }
    bool *field = option_field(option, settings);
    *field = on;
    return true;
}

/* Removes a pair of quotes, straight or curly, from around a value. */
static char *unquote(char *value) {
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    const size_t length = strlen(value);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const size_t mark = strlen(pairs[i][0]);
        if (length > 2 * mark && strncmp(value, pairs[i][0], mark) == 0 &&
            strcmp(value + length - mark, pairs[i][1]) == 0) {
            value[length - mark] = '\0';
            return trim(value + mark);
        }
    }
    return value;
}

static void cut_comment(char *value) {
    for (char *mark = value; (mark = strchr(mark, '#')) != NULL; mark++) {
        if (mark > value && (mark[-1] == ' ' || mark[-1] == '\t')) {
            *mark = '\0';
            return;
        }
    }
}

typedef struct {
    char *name;
    char *value;
} Entry;

/* Cuts `line` up in place. False, with only the name, if it has no `=`. */
static bool split_entry(char *line, Entry *entry) {
    entry->name = trim(next_field(&line, '='));
    if (line == NULL) {
        return false;
    }
    entry->name = string_lower(unquote(entry->name));
    entry->value = trim(line);
    cut_comment(entry->value);
    entry->value = unquote(trim(entry->value));
    return true;
}

static bool parse_line(char *line, int32_t number, Settings *settings, Bindings *bindings,
                       Error *error) {
    Entry entry;
    if (!split_entry(line, &entry)) {
        return fail(error, _("'%s' is not of the form NAME = VALUE"), excerpt(entry.name).text);
    }
    const char *name = entry.name;
    if (strncmp(name, key_prefix, strlen(key_prefix)) != 0) {
        return set_value(settings, name, entry.value, error);
    }
    const Action action = action_named(name + strlen(key_prefix));
    if (action == ACTION_NONE) {
        return fail(error, _("unknown action '%s'; the manual lists them"),
                    excerpt(name + strlen(key_prefix)).text);
    }
    bindings->keys[action] = entry.value;
    bindings->lines[action] = number;
    return true;
}

/* Two actions may swap their keys, so clashes are looked for only when all are bound. */
static bool apply_bindings(const Bindings *bindings, Keymap *keymap, Error *error) {
    Error cause;
    for (Action action = ACTION_UP; action < ACTION_FIRST_FIXED; action++) {
        if (bindings->keys[action] != NULL &&
            !keymap_bind(keymap, action, bindings->keys[action], &cause)) {
            return fail(error, "%d: %s", bindings->lines[action], cause.text);
        }
    }
    for (Action action = ACTION_UP; action < ACTION_FIRST_FIXED; action++) {
        if (bindings->keys[action] != NULL && !keymap_check(keymap, action, &cause)) {
            return fail(error, "%d: %s", bindings->lines[action], cause.text);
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

/* Adds an option's value as the settings file spells it. */
static void format_value(const Option *option, const Settings *settings, Text *out) {
    if (option_takes_value(option)) {
        option_format_value(option, settings, out);
    } else {
        text_add(out, option_is_on(option, settings) ? "yes" : "no");
    }
}

/* Finds the value in a line of the file that sets `option`. Returns false for any other line. */
static bool find_value(const char *line, const Option *option, size_t *start, size_t *end) {
    Text copy = {0};
    text_add(&copy, line);
    Entry entry;
    const bool found = split_entry(copy.data, &entry) && settings_find(entry.name) == option;
    if (found) {
        *start = (size_t)(entry.value - copy.data);
        *end = *start + strlen(entry.value);
    }
    text_free(&copy);
    return found;
}

static void add_commented_defaults(const Option *options, const Settings *defaults, Text *out) {
    for (const Option *option = options; option->name != NULL; option++) {
        text_add(out, "\n# ");
        option_describe(option, out);
        text_printf(out, "\n#%s = ", option->name);
        format_value(option, defaults, out);
        text_char(out, '\n');
    }
}

/* Writes a settings file in which every default is commented out. */
static void format_defaults(Text *out) {
    Settings defaults;
    settings_init(&defaults);
    text_printf(
        out, "# %s\nversion = %d\n",
        _("Tabuleiro's settings. Remove the # from a line to change it. Flags win over this file."),
        SETTINGS_VERSION);
    add_commented_defaults(settings_options, &defaults, out);
    add_commented_defaults(added.options, &defaults, out);
    text_printf(out, "\n# %s\n", _("Up to four keys for each action, with spaces between them."));
    for (Action action = ACTION_UP; action < ACTION_FIRST_FIXED; action++) {
        text_printf(out, "#%s%s =", key_prefix, action_name(action));
        for (const uint32_t *key = defaults.keymap.keys[action]; *key != 0; key++) {
            if (*key < ' ') {
                text_printf(out, " ctrl-%c", (char)(*key - CONTROL('a') + 'a'));
            } else {
                text_printf(out, " %c", (char)*key);
            }
        }
        text_char(out, '\n');
    }
}

/* ---- The settings file ---- */

static bool settings_path(Path *folder, Path *file) {
    return xdg_folder(folder, "XDG_CONFIG_HOME", ".config") &&
           path_format(file, "%s/settings", folder->text)[0] != '\0';
}

static bool parse_copy(const char *path, const char *text, Settings *settings, Error *error) {
    Text copy = {0};
    Error cause;
    text_add(&copy, text);
    const bool parsed = settings_parse(copy.data, settings, &cause);
    text_free(&copy);
    return parsed || fail(error, "%s:%s", path, cause.text);
}

bool settings_load(Settings *settings, Error *error) {
    Path folder;
    Path file;
    if (!settings_path(&folder, &file) || access(file.text, F_OK) != 0) {
        return true;
    }
    Text text = {0};
    const bool loaded = read_text_file(file.text, SETTINGS_LIMIT, &text, error) &&
                        parse_copy(file.text, text_string(&text), settings, error);
    text_free(&text);
    return loaded;
}

void settings_offer(void) {
    Path folder;
    Path file;
    struct stat status;
    Replacement replacement;
    if (!settings_path(&folder, &file) || lstat(file.text, &status) == 0 ||
        !make_folders(folder.text, NULL) || !replacement_begin(&replacement, file.text, 0, NULL)) {
        return;
    }
    /* Another login may have written it before we took the lock. */
    if (lstat(file.text, &status) == 0) {
        replacement_abandon(&replacement);
        return;
    }
    Text text = {0};
    format_defaults(&text);
    replacement_finish(&replacement, text.data, text.length, NULL);
    text_free(&text);
}

/* A range of bytes in the file. */
typedef struct {
    size_t start;
    size_t end;
    bool found;
} Span;

/* Finds the last value that the file gives the option, and the end of the last line that has the
 * option commented out. */
static void find_setting(const char *text, const Option *option, Span *value, Span *suggestion) {
    Text line = {0};
    for (size_t at = 0; text[at] != '\0'; at += strspn(text + at, "\n")) {
        const size_t length = strcspn(text + at, "\n");
        size_t start;
        size_t end;
        text_truncate(&line, 0);
        text_append(&line, text + at, length);
        const char *whole = text_string(&line);
        if (find_value(whole, option, &start, &end)) {
            *value = (Span){at + start, at + end, true};
        } else if (find_value(whole + strspn(whole, "# \t"), option, &start, &end)) {
            *suggestion = (Span){at + length, at + length, true};
        }
        at += length;
    }
    text_free(&line);
}

/* Replaces the option's value. If the file has none, a line is added below the commented-out one,
 * or else at the end. */
static void edit(const char *text, const Option *option, const Settings *settings, Text *out) {
    size_t last = strlen(text);
    while (last > 0 && text[last - 1] == '\n') {
        last--;
    }
    Span value = {0};
    Span place = {.start = last, .end = last};
    find_setting(text, option, &value, &place);
    if (value.found) {
        place = value;
    }
    text_append(out, text, place.start);
    if (!value.found) {
        text_printf(out, "%s%s = ", place.start > 0 ? "\n" : "", option->name);
    }
    format_value(option, settings, out);
    text_add(out, text[place.end] != '\0' ? text + place.end : "\n");
}

static bool read_or_default(const char *path, Text *text, Error *error) {
    if (access(path, F_OK) == 0) {
        return read_text_file(path, SETTINGS_LIMIT, text, error);
    }
    format_defaults(text);
    return true;
}

bool settings_store(const Option *option, const Settings *settings, Error *error) {
    Path folder;
    Path file;
    if (!settings_path(&folder, &file)) {
        return fail(error, _("there is no home folder"));
    }
    Replacement replacement;
    if (!make_folders(folder.text, error) ||
        !replacement_begin(&replacement, file.text, REPLACEMENT_TIMEOUT, error)) {
        return false;
    }
    Text before = {0};
    Text after = {0};
    bool stored = read_or_default(file.text, &before, error);
    if (stored) {
        Settings trial;
        settings_init(&trial);
        edit(text_string(&before), option, settings, &after);
        stored = parse_copy(file.text, after.data, &trial, error);
    }
    if (stored) {
        stored = replacement_finish(&replacement, after.data, after.length, error);
    } else {
        replacement_abandon(&replacement);
    }
    text_free(&before);
    text_free(&after);
    return stored;
}

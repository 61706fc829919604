/* The help page of any screen: what it is about, and then its table, row by row. */
#include "app/common_commands.h"

#include "app/descriptor.h"
#include "app/dialog.h"
#include "base/utf8.h"

#include <string.h>

typedef struct {
    KeyName key;
    char word[KEY_NAME + 1];
} Names;

typedef struct {
    int32_t key;
    int32_t word;
} Widths;

/* Both are "" for a row that cannot be called here. */
static Names names_of(const Screen *screen, const Command *command) {
    Names names = {0};
    if (!command_applies(screen, command, NULL)) {
        return names;
    }
    const KeyName word = command_word(command);
    size_t start = 0;
    if (screen_takes_keys(screen)) {
        names.key = command_key(screen, command).name;
        if (word.text[0] != '\0') {
            names.word[start++] = ':';
        }
    }
    string_copy(names.word + start, sizeof names.word - start, word.text);
    return names;
}

static Widths measure_columns(const Screen *screen) {
    Widths widths = {0};
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        const Names names = names_of(screen, command);
        widths.key = max32(widths.key, utf8_length(names.key.text));
        widths.word = max32(widths.word, utf8_length(names.word));
    }
    return widths;
}

static void add_rows(const Screen *screen, bool available, const char *heading, Text *out) {
    const Widths widths = measure_columns(screen);
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        const Names names = names_of(screen, command);
        if ((names.key.text[0] == '\0' && names.word[0] == '\0') ||
            command_is_available(screen, command, NULL) != available) {
            continue;
        }
        if (heading != NULL) {
            text_printf(out, "%s\n", heading);
            heading = NULL;
        }
        text_add(out, "  ");
        if (widths.key > 0) {
            text_padded(out, names.key.text, widths.key + 2);
        }
        text_padded(out, names.word, widths.word + 1);
        /* On the full screen, a long text wraps under the tab. */
        text_printf(out, "%c%s\n", screen->app->full_screen ? '\t' : ' ', _(command->help));
    }
    if (heading == NULL) {
        text_char(out, '\n');
    }
}

static bool takes_diagonals(const Screen *screen) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->group == GROUP_ARROWS || command->group == GROUP_COMPASS) {
            return screen_takes_keys(screen);
        }
    }
    return false;
}

static void add_directions(Text *out) {
    static const char *const other_keys[KEY_BLOCK_SIDE] = {
        "7 8 9    Home   Up   PgUp", "4   6    Left       Right", "1 2 3    End   Down  PgDn"};
    const KeyBlock block = direction_keys();
    text_printf(out, "%s\n", _("The keys for the eight directions:"));
    for (size_t row = 0; row < KEY_BLOCK_SIDE; row++) {
        const KeyName *keys = block.keys[row];
        text_printf(out, "  %s %1s %s    %s\n", keys[0].text, keys[1].text, keys[2].text,
                    other_keys[row]);
    }
    text_char(out, '\n');
}

/* The first paragraph comes before the keys, and the rest after them. */
static void write_help(const Screen *screen, const char *about, Text *out) {
    const char *gap = strstr(about, "\n\n");
    const size_t opening = gap != NULL ? (size_t)(gap - about) : strlen(about);
    if (opening > 0) {
        text_printf(out, "%.*s\n\n", (int)opening, about);
    }
    add_rows(screen, true, _("What you can do now:"), out);
    if (takes_diagonals(screen)) {
        add_directions(out);
    }
    add_rows(screen, false, _("At other times:"), out);
    text_add(out, about + opening + strspn(about + opening, "\n"));
}

void command_help(Screen *screen) {
    const GameType *type = screen->play != NULL ? screen->play->session.type : NULL;
    Text about = {0};
    Text help = {0};
    if (screen->type->explain != NULL) {
        screen->type->explain(screen, &about);
    } else if (type != NULL) {
        app_game_of(screen->app, type)->explain(&about);
    }
    write_help(screen, text_string(&about), &help);
    dialog_page(screen->app, type != NULL ? type->title : _("Help"), trim(help.data));
    text_free(&about);
    text_free(&help);
}

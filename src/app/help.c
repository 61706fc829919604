/* The help page of any screen. From the top: enough to start playing, the screen's table row by
 * row, and the tips. */
#include "app/common_commands.h"

#include "app/descriptor.h"
#include "app/page.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_SECTIONS = 3 * MOST_GAMES + 3, MOST_KEY_LINES = 64 };

typedef struct {
    Section sections[MOST_SECTIONS];
    size_t count;
    KeyLine lines[MOST_KEY_LINES];
    size_t line_count;
    Text directions;
} Help;

static void add_section(Help *help, Section section) {
    assert(help->count < MOST_SECTIONS);
    help->sections[help->count++] = section;
}

/* The key and the word are both "" for a row that cannot be called here. */
static KeyLine line_for(const Screen *screen, const Command *command) {
    KeyLine line = {.help = _(command->help)};
    if (!command_applies(screen, command, NULL)) {
        return line;
    }
    Text word = {0};
    text_add(&word, command_word(command).text);
    if (command->takes_argument) {
        text_printf(&word, " %s", command->example);
    }
    size_t start = 0;
    const Reading reading = screen_reading(screen);
    const ShownKey key = command_key(screen, command);
    /* While a terminal edits a line, it may keep a control key for itself. */
    const bool is_control = key.code != 0 && !key_is_character(key.code);
    if (reading == READ_KEYS || (reading == READ_MIXED && !is_control)) {
        line.key = key.name;
    }
    if (reading == READ_KEYS && word.length > 0) {
        line.word.text[start++] = ':';
    }
    string_copy(line.word.text + start, sizeof line.word.text - start, word.data);
    text_free(&word);
    return line;
}

static void add_commands(Help *help, const Screen *screen, bool available, const char *heading) {
    Section section = {.heading = heading, .keys = help->lines + help->line_count};
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        const KeyLine line = line_for(screen, command);
        const bool has_name = line.key.text[0] != '\0' || line.word.text[0] != '\0';
        if (has_name && command_is_available(screen, command, NULL) == available) {
            assert(help->line_count < MOST_KEY_LINES);
            help->lines[help->line_count++] = line;
            section.key_count++;
        }
    }
    if (section.key_count > 0) {
        add_section(help, section);
    }
}

static bool takes_diagonals(const Screen *screen) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if ((command->group == GROUP_ARROWS || command->group == GROUP_COMPASS) &&
            command_applies(screen, command, NULL)) {
            return screen_reading(screen) == READ_KEYS;
        }
    }
    return false;
}

/* Only a row that is on the key bar counts. */
static bool has_use_for_digits(const Screen *screen) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->group == GROUP_DIGITS && command->label != NULL) {
            return true;
        }
    }
    return false;
}

static void add_directions(Help *help, bool with_digits) {
    static const char *const digits[KEY_BLOCK_SIDE] = {"7 8 9    ", "4   6    ", "1 2 3    "};
    static const char *const other_keys[KEY_BLOCK_SIDE] = {
        N_("Home   Up   PgUp"), N_("Left       Right"), N_("End   Down  PgDn")};
    const KeyBlock block = direction_keys();
    for (size_t row = 0; row < KEY_BLOCK_SIDE; row++) {
        const KeyName *keys = block.keys[row];
        text_printf(&help->directions, "  %s %1s %s    %s%s\n", keys[0].text, keys[1].text,
                    keys[2].text, with_digits ? digits[row] : "", _(other_keys[row]));
    }
    add_section(help, (Section){.heading = _("The keys for the eight directions"),
                                .text = help->directions.data});
}

static void add_keys(Help *help, const Screen *screen) {
    add_commands(help, screen, true, _("What you can do now"));
    if (takes_diagonals(screen)) {
        add_directions(help, !has_use_for_digits(screen));
    }
    add_commands(help, screen, false, _("At other times"));
}

static void add_rules(Help *help, const Primer *primer, const char *heading) {
    Section section = {.heading = heading, .primer = primer, .lessons = primer->rules};
    if (primer->rules == NULL && primer->about != NULL) {
        section.text = _(primer->about);
    }
    add_section(help, section);
}

/* Where there are lessons, the paragraph is an afterword. */
static void add_tips(Help *help, const Primer *primer) {
    if (primer->tips != NULL) {
        add_section(help,
                    (Section){.heading = _("Tips"), .primer = primer, .lessons = primer->tips});
    }
    if (primer->rules != NULL && primer->about != NULL) {
        add_section(help, (Section){.text = _(primer->about)});
    }
}

static void show(App *app, const char *title, Help *help) {
    page_run(app, title, help->sections, help->count);
    text_free(&help->directions);
    free(help);
}

void command_help(Screen *screen) {
    const GameType *type = screen->play != NULL ? screen->play->session.type : NULL;
    const Primer *primer = type != NULL ? app_game_of(screen->app, type)->primer : NULL;
    if (screen->type->primer != NULL) {
        primer = screen->type->primer(screen);
    }
    Help *help = allocate(1, sizeof *help);
    if (primer != NULL) {
        add_rules(help, primer, NULL);
    }
    add_keys(help, screen);
    if (primer != NULL) {
        add_tips(help, primer);
    }
    show(screen->app, type != NULL ? type->title : _("Help"), help);
}

void command_help_with_games(Screen *screen) {
    Help *help = allocate(1, sizeof *help);
    for (const Game *const *game = screen->app->games; *game != NULL; game++) {
        add_rules(help, (*game)->primer, (*game)->type->title);
    }
    add_keys(help, screen);
    show(screen->app, _("Help"), help);
}

/* What line mode has for a key bar: one sentence that lists what can be typed. */
#include "app/screen.h"

/* Where keys act at once, a row is offered by its key, and by its word only if it has none. */
static void describe_key_choice(const Screen *screen, const Command *command, Text *out) {
    const KeyName key = command_key(screen, command).name;
    const bool has_key = key.text[0] != '\0';
    if (has_key && command->label != NULL) {
        text_printf(out, "%s (%s)", key.text, _(command->label));
    } else if (!has_key && command->word != NULL) {
        text_printf(out, ":%s", command_word(command).text);
    }
}

static void describe_choice(const Screen *screen, const Command *command, Text *out) {
    const Reading reading = screen_reading(screen);
    if ((reading == READ_KEYS && !screen->app->full_screen) ||
        (reading == READ_MIXED && command->word == NULL)) {
        describe_key_choice(screen, command, out);
    } else if (command->phrase != NULL) {
        text_add(out, _(command->phrase));
    } else if (command->word != NULL) {
        text_add(out, command_word(command).text);
    }
}

void screen_list_choices(const Screen *screen, Text *out) {
    Text list = {0};
    Text held = {0}; /* the latest choice, until it is known whether it is the last */
    Text choice = {0};
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        text_cut(&choice, 0);
        if (command_is_available(screen, command, NULL)) {
            describe_choice(screen, command, &choice);
        }
        if (choice.length > 0) {
            text_printf(&list, "%s%s", list.length > 0 ? ", " : "", text_string(&held));
            text_cut(&held, 0);
            text_add(&held, choice.data);
        }
    }
    text_printf(&list, "%s%s", list.length > 0 ? _(" or ") : "", text_string(&held));
    text_sentence(out, _("Type %s."), text_string(&list));
    text_free(&list);
    text_free(&held);
    text_free(&choice);
}

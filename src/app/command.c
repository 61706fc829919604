/* Finds the command for a key or a word, and names a command's keys and words for the player. */
#include "app/command.h"
#include "app/screen.h"
#include "base/unicode.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { SHORT_WORD = 3 };

static bool group_has(KeyGroup group, const Event *key) {
    switch (group) {
    case GROUP_ARROWS:
    case GROUP_COMPASS:
        return action_is_direction(key->action);
    case GROUP_CROSS:
        return group_has(GROUP_UP_DOWN, key) || group_has(GROUP_LEFT_RIGHT, key);
    case GROUP_UP_DOWN:
        return key->action == ACTION_UP || key->action == ACTION_DOWN;
    case GROUP_LEFT_RIGHT:
        return key->action == ACTION_LEFT || key->action == ACTION_RIGHT;
    case GROUP_PAGES:
        return key->action == ACTION_UP_RIGHT || key->action == ACTION_DOWN_RIGHT;
    case GROUP_ENDS:
        return key->action == ACTION_UP_LEFT || key->action == ACTION_DOWN_LEFT;
    case GROUP_WHEEL:
        return key->code == CODE_WHEEL_UP || key->code == CODE_WHEEL_DOWN;
    case GROUP_CLICK:
        return key->code == CODE_CLICK;
    case GROUP_PASTE:
        return key->code == CODE_PASTE;
    case GROUP_DIGITS:
        return key->code >= '0' && key->code <= '9';
    case GROUP_TYPING:
        return key_is_character(key->typed) || key->code == CODE_TAB;
    case GROUP_NONE:
        break;
    }
    return false;
}

/* Keys and words of every language work in all languages, so that no script depends on the
 * locale. */
static bool is_own_key(const char *keys, uint32_t code) {
    for (const Language *language = languages; language->code != NULL; language++) {
        for (const char *key = translate_into(language, keys); *key != '\0';) {
            if (utf8_next(&key) == code) {
                return true;
            }
        }
    }
    return false;
}

static bool matches_key(const Command *command, const Event *key) {
    if (command->ignores_movement_keys &&
        (action_is_direction(key->action) || key->action == ACTION_CONFIRM)) {
        return false;
    }
    return (command->action != ACTION_NONE && command->action == key->action) ||
           (command->keys != NULL && is_own_key(command->keys, key->code)) ||
           group_has(command->group, key);
}

/* The length of `spelling`, up to its first space, at the start of `text`; or 0. A short word must
 * be all of `text`, or it would be found inside moves and other words. */
static size_t match_spelling(const char *spelling, const char *text) {
    const char *rest = text;
    int32_t letters = 0;
    for (; *spelling != '\0' && *spelling != ' '; letters++) {
        if (*rest == '\0' ||
            unicode_fold(utf8_next(&spelling)) != unicode_fold(utf8_next_grapheme(&rest))) {
            return 0;
        }
    }
    return letters > SHORT_WORD || *rest == '\0' ? (size_t)(rest - text) : 0;
}

/* The length of the command's longest spelling at the start of `text`, or 0. */
static size_t match_word(const Command *command, const char *text) {
    size_t longest = 0;
    for (const Language *language = languages; command->word != NULL && language->code != NULL;
         language++) {
        for (const char *spelling = translate_into(language, command->word); *spelling != '\0';) {
            const size_t length = match_spelling(spelling, text);
            if (length > longest) {
                longest = length;
            }
            spelling += strcspn(spelling, " ");
            spelling += strspn(spelling, " ");
        }
    }
    return longest;
}

static size_t scan_word(const Command *commands, const char *text) {
    size_t longest = 0;
    for (const Command *command = commands; command->help != NULL; command++) {
        const size_t length = match_word(command, text);
        if (length > longest) {
            longest = length;
        }
    }
    return longest;
}

static size_t scan_other_text(const Command *commands, const char *text, bool after_word) {
    for (const Command *command = commands; command->help != NULL; command++) {
        const bool may_scan =
            command->scan != NULL && !(after_word && command->needs_gap_after_word);
        const size_t length = may_scan ? command->scan(text) : 0;
        if (length > 0) {
            return length;
        }
    }
    return 0;
}

/* Words and moves may be run together, as in f5undod3. But `resignation` and `resign-white` are
 * not the word `resign`. */
size_t command_scan(const Screen *screen, const char *text) {
    const Command *commands = screen->type->commands;
    const size_t length = scan_word(commands, text);
    const char *rest = text + length;
    const bool runs_on = isalpha((unsigned char)*rest) || *rest == '-';
    if (length > 0 &&
        (!runs_on || scan_word(commands, rest) > 0 || scan_other_text(commands, rest, true) > 0)) {
        return length;
    }
    return scan_other_text(commands, text, false);
}

const Command *command_named(const Screen *screen, const char *word) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (word[0] != '\0' && match_word(command, word) == strlen(word)) {
            return command;
        }
    }
    return NULL;
}

size_t scan_number(const char *text) {
    const size_t length = strspn(text, DIGITS);
    return text[length] == '\0' ? length : 0;
}

bool command_matches(const Command *command, const Input *input) {
    const size_t length = strlen(input->text);
    if (length == 0) {
        return matches_key(command, &input->key);
    }
    return match_word(command, input->text) == length ||
           (command->scan != NULL && command->scan(input->text) == length);
}

bool command_applies(const Screen *screen, const Command *command, Error *why) {
    if (!modes_include(command->modes, screen->app)) {
        return false;
    }
    return command->applies == NULL || command->applies(screen, why);
}

bool command_is_available(const Screen *screen, const Command *command, Error *why) {
    return command_applies(screen, command, why) &&
           (command->available == NULL || command->available(screen, why));
}

bool whenever_available(const Screen *screen, Error *why) {
    (void)screen;
    (void)why;
    return true;
}

const Command *command_default(const Screen *screen) {
    for (const Command *command = screen->type->commands;
         command->help != NULL && screen->app->full_screen; command++) {
        if (command->is_default != NULL && command_is_available(screen, command, NULL) &&
            command->is_default(screen, NULL)) {
            return command;
        }
    }
    return NULL;
}

static bool is_other_players_key(const Screen *screen, const Input *input) {
    const Hand hand = screen_hand(screen);
    return hand != HAND_EITHER && input->key.hand != HAND_EITHER && input->key.hand != hand;
}

const Command *command_find(const Screen *screen, const Input *input, Error *why) {
    if (is_other_players_key(screen, input)) {
        fail(why, _("Those are your opponent's keys."));
        return NULL;
    }
    const Command *by_default = input->key.code == CODE_ENTER ? command_default(screen) : NULL;
    if (by_default != NULL) {
        return by_default;
    }
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        Error *first_reason = why != NULL && why->text[0] == '\0' ? why : NULL;
        if (command_matches(command, input) &&
            command_is_available(screen, command, first_reason)) {
            return command;
        }
    }
    return NULL;
}

/* ---- Naming keys and words ---- */

KeyName action_key(Action action) {
    return key_label(input_keymap()->keys[action][0]);
}

static KeyName key_name_of(const char *text) {
    KeyName name;
    utf8_sanitize(name.text, sizeof name.text, text);
    return name;
}

static KeyName straight_letters(void) {
    static const Action order[] = {ACTION_UP, ACTION_LEFT, ACTION_DOWN, ACTION_RIGHT};
    Text letters = {0};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        text_add(&letters, action_key(order[i]).text);
    }
    const KeyName name = key_name_of(letters.data);
    text_free(&letters);
    return name;
}

/* If the action "down" has two keys, the first one is the middle of the block. */
KeyBlock direction_keys(void) {
    const uint32_t *down = input_keymap()->keys[ACTION_DOWN];
    const bool has_middle = down[1] != 0;
    const KeyName middle = has_middle ? key_label(down[0]) : key_name_of("");
    const KeyName bottom = has_middle ? key_label(down[1]) : key_label(down[0]);
    return (KeyBlock){{
        {action_key(ACTION_UP_LEFT), action_key(ACTION_UP), action_key(ACTION_UP_RIGHT)},
        {action_key(ACTION_LEFT), middle, action_key(ACTION_RIGHT)},
        {action_key(ACTION_DOWN_LEFT), bottom, action_key(ACTION_DOWN_RIGHT)},
    }};
}

KeyName direction_key(Action direction) {
    assert(action_is_direction(direction));
    return direction_keys().keys[1 + action_dy(direction)][1 + action_dx(direction)];
}

static KeyName compass_letters(void) {
    const KeyBlock block = direction_keys();
    Text letters = {0};
    for (size_t row = 0; row < KEY_BLOCK_SIDE; row++) {
        for (size_t column = 0; column < KEY_BLOCK_SIDE; column++) {
            text_add(&letters, block.keys[row][column].text);
        }
        text_char(&letters, ' ');
    }
    const KeyName name = key_name_of(trim(letters.data));
    text_free(&letters);
    return name;
}

static KeyName group_name(const Screen *screen, KeyGroup group) {
    const Hand hand = screen_hand(screen);
    const bool utf8 = screen->app->full_screen && canvas_has_utf8();
    switch (group) {
    case GROUP_ARROWS:
    case GROUP_CROSS:
        if (hand == HAND_LETTERS) {
            return straight_letters();
        }
        return key_name_of(utf8 ? "←↑↓→" : _("arrows"));
    case GROUP_COMPASS:
        return hand == HAND_ARROWS ? key_name_of("1-9") : compass_letters();
    case GROUP_UP_DOWN:
        return key_name_of(utf8 ? "↑↓" : "^v");
    case GROUP_LEFT_RIGHT:
        return key_name_of(utf8 ? "←→" : "<>");
    case GROUP_PAGES:
        return key_name_of("PgUp PgDn");
    case GROUP_ENDS:
        return key_name_of("Home End");
    case GROUP_WHEEL:
        return key_name_of(C_("input", "wheel"));
    case GROUP_CLICK:
        return key_name_of(C_("input", "click"));
    case GROUP_PASTE:
        return key_name_of(C_("input", "paste"));
    case GROUP_DIGITS:
        return key_name_of("0-9");
    case GROUP_TYPING:
    case GROUP_NONE:
        break;
    }
    return key_name_of("");
}

/* A key is not shown if it would run another command, as when the player has rebound it. */
static bool is_worth_showing(const Screen *screen, const Command *command, uint32_t code) {
    const Input input = {.key = input_event_for(code)};
    if (!command_is_available(screen, command, NULL)) {
        return command_matches(command, &input);
    }
    return command_find(screen, &input, NULL) == command;
}

ShownKey command_key(const Screen *screen, const Command *command) {
    for (const char *own = command->keys != NULL ? _(command->keys) : ""; *own != '\0';) {
        const uint32_t code = utf8_next(&own);
        if (is_worth_showing(screen, command, code)) {
            return (ShownKey){key_label(code), code};
        }
    }
    const uint32_t *bound = input_keymap()->keys[command->action];
    for (size_t i = 0; i < MAX_KEYS_PER_ACTION && bound[i] != 0; i++) {
        if (is_worth_showing(screen, command, bound[i])) {
            return (ShownKey){key_label(bound[i]), bound[i]};
        }
    }
    return (ShownKey){.name = group_name(screen, command->group)};
}

ShownKey command_offered_key(const Screen *screen, const Command *command) {
    return command == command_default(screen) ? (ShownKey){key_label(CODE_ENTER), CODE_ENTER}
                                              : command_key(screen, command);
}

KeyName command_word(const Command *command) {
    if (command->word == NULL) {
        return key_name_of(command->example != NULL ? command->example : "");
    }
    KeyName word = key_name_of(_(command->word));
    word.text[strcspn(word.text, " ")] = '\0';
    return word;
}

/* ---- Listing the choices in line mode ---- */

/* Under READ_KEYS, a command is listed by its key, or as :word if it has no key. */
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
    const ReadMode reading = screen_read_mode(screen);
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
        text_truncate(&choice, 0);
        if (command_is_available(screen, command, NULL)) {
            describe_choice(screen, command, &choice);
        }
        if (choice.length > 0) {
            text_printf(&list, "%s%s", list.length > 0 ? ", " : "", text_string(&held));
            text_truncate(&held, 0);
            text_add(&held, choice.data);
        }
    }
    text_printf(&list, "%s%s", list.length > 0 ? _(" or ") : "", text_string(&held));
    text_sentence(out, _("Type %s."), text_string(&list));
    text_free(&list);
    text_free(&held);
    text_free(&choice);
}

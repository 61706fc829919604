/* Finding the row for a key or a word. */
#include "app/command.h"

#include "app/screen.h"
#include "base/unicode.h"
#include "base/utf8.h"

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

/* Keys and words work in every language, whichever is in use, so that no script depends on it. */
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
    if (command->shuns_moving_keys &&
        (action_is_direction(key->action) || key->action == ACTION_ACT)) {
        return false;
    }
    return (command->action != ACTION_NONE && command->action == key->action) ||
           (command->keys != NULL && is_own_key(command->keys, key->code)) ||
           group_has(command->group, key);
}

/* How much of `text` the first spelling in `spellings` takes, or 0. A short one must stand alone,
 * or it would be found in everything. */
static size_t match_spelling(const char *spelling, const char *text) {
    const char *rest = text;
    int32_t letters = 0;
    for (; *spelling != '\0' && *spelling != ' '; letters++) {
        if (*rest == '\0' ||
            unicode_fold(utf8_next(&spelling)) != unicode_fold(utf8_next_letter(&rest))) {
            return 0;
        }
    }
    return letters > SHORT_WORD || *rest == '\0' ? (size_t)(rest - text) : 0;
}

/* The longest of a row's spellings at the start of `text`. */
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

static bool is_other_players_key(const Screen *screen, const Input *input) {
    const Hand hand = screen_hand(screen);
    return hand != HAND_EITHER && input->key.hand != HAND_EITHER && input->key.hand != hand;
}

const Command *command_find(const Screen *screen, const Input *input, Error *why) {
    if (is_other_players_key(screen, input)) {
        fail(why, _("Those are the other player's keys."));
        return NULL;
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

/* A row's keys and words, as the player is shown them. */
#include "app/command.h"

#include "app/screen.h"
#include "base/utf8.h"

#include <assert.h>
#include <string.h>

KeyName action_key(Action action) {
    return key_label(input_keymap()->keys[action][0]);
}

static KeyName key_name_of(const char *text) {
    KeyName name;
    utf8_clean(name.text, sizeof name.text, text);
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

/* Where down has two keys, the first is the block's middle. */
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
    return direction_keys().keys[1 + action_down(direction)][1 + action_across(direction)];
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

/* A key may move, or be another player's, or have been bound to something else. */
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
    for (size_t i = 0; i < KEYS_AN_ACTION && bound[i] != 0; i++) {
        if (is_worth_showing(screen, command, bound[i])) {
            return (ShownKey){key_label(bound[i]), bound[i]};
        }
    }
    return (ShownKey){.name = group_name(screen, command->group)};
}

KeyName command_word(const Command *command) {
    if (command->word == NULL) {
        return key_name_of(command->example != NULL ? command->example : "");
    }
    KeyName word = key_name_of(_(command->word));
    word.text[strcspn(word.text, " ")] = '\0';
    return word;
}

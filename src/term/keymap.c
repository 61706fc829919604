#include "term/keymap.h"

#include "base/i18n.h"
#include "base/utf8.h"
#include "term/decoder.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *const action_names[] = {
    "up",    "right", "down",   "left",    "up-right", "down-right", "down-left", "up-left",
    "help",  "undo",  "redo",   "hint",    "quit",     "pause",      "new",       "review",
    "retry", "copy",  "export", "play-on", "jump",     NULL};

/* One key for each of action_names. */
static const char *const key_sets[] = {
    [KEYS_STANDARD] = "efdsrvxw"
                      "?u\022hqpnatyomg",
    [KEYS_VI] = "kljhunby"
                "?z\022iqpartcomg",
    [KEYS_AZERTY] = "efdsrvxz"
                    "?u\022hqpnatyomg",
};

static const struct {
    uint32_t code;
    Meaning meaning;
} fixed[] = {
    {CODE_UP, {ACTION_UP, HAND_ARROWS}},
    {CODE_RIGHT, {ACTION_RIGHT, HAND_ARROWS}},
    {CODE_DOWN, {ACTION_DOWN, HAND_ARROWS}},
    {CODE_LEFT, {ACTION_LEFT, HAND_ARROWS}},
    {CODE_PAGE_UP, {ACTION_UP_RIGHT, HAND_ARROWS}},
    {CODE_PAGE_DOWN, {ACTION_DOWN_RIGHT, HAND_ARROWS}},
    {CODE_END, {ACTION_DOWN_LEFT, HAND_ARROWS}},
    {CODE_HOME, {ACTION_UP_LEFT, HAND_ARROWS}},
    {'8', {ACTION_UP, HAND_ARROWS}},
    {'6', {ACTION_RIGHT, HAND_ARROWS}},
    {'2', {ACTION_DOWN, HAND_ARROWS}},
    {'4', {ACTION_LEFT, HAND_ARROWS}},
    {'9', {ACTION_UP_RIGHT, HAND_ARROWS}},
    {'3', {ACTION_DOWN_RIGHT, HAND_ARROWS}},
    {'1', {ACTION_DOWN_LEFT, HAND_ARROWS}},
    {'7', {ACTION_UP_LEFT, HAND_ARROWS}},
    {CODE_ENTER, {ACTION_ACT, HAND_ARROWS}},
    {' ', {ACTION_ACT, HAND_LETTERS}},
    {CODE_ESCAPE, {ACTION_BACK, HAND_EITHER}},
    {CODE_BACKSPACE, {ACTION_BACK, HAND_EITHER}},
    {CODE_TAB, {ACTION_CYCLE, HAND_EITHER}},
    {CONTROL('l'), {ACTION_REDRAW, HAND_EITHER}},
};

int32_t action_across(Action action) {
    static const int8_t across[ACTION_COUNT] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
    return across[action];
}

int32_t action_down(Action action) {
    static const int8_t down[ACTION_COUNT] = {0, -1, 0, 1, 0, -1, 1, 1, -1};
    return down[action];
}

uint32_t key_fold(uint32_t code) {
    const bool capital =
        (code >= 'A' && code <= 'Z') || (code >= 0xc0 && code <= 0xde && code != 0xd7);
    return capital ? code + ('a' - 'A') : code;
}

KeyName key_label(uint32_t code) {
    KeyName name = {{0}};
    switch (code) {
    case ' ':
        string_copy(name.text, sizeof name.text, _("Space"));
        break;
    case CODE_ENTER:
        return (KeyName){"Enter"};
    case CODE_TAB:
        return (KeyName){"Tab"};
    case CODE_ESCAPE:
        return (KeyName){"Esc"};
    default:
        if (code < ' ') {
            snprintf(name.text, sizeof name.text, "^%c", (char)('@' + code));
        } else {
            utf8_encode(code, name.text);
        }
    }
    return name;
}

void keymap_init(Keymap *keymap, KeySet set) {
    memset(keymap, 0, sizeof *keymap);
    for (size_t i = 0; action_names[i] != NULL; i++) {
        keymap->keys[ACTION_UP + i][0] = (uint8_t)key_sets[set][i];
    }
    keymap->keys[ACTION_DOWN][1] = set == KEYS_VI ? 0 : 'c';
    keymap->keys[ACTION_ACT][0] = ' ';
    keymap->keys[ACTION_BACK][0] = CODE_ESCAPE;
    keymap->keys[ACTION_CYCLE][0] = CODE_TAB;
}

static Meaning lookup_except(const Keymap *keymap, uint32_t code, Action except) {
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        if (fixed[i].code == code) {
            return fixed[i].meaning;
        }
    }
    for (Action action = ACTION_UP; code != 0 && action < ACTION_ACT; action++) {
        for (size_t i = 0; i < KEYS_AN_ACTION && action != except; i++) {
            if (keymap->keys[action][i] == code) {
                return (Meaning){action, action_is_direction(action) ? HAND_LETTERS : HAND_EITHER};
            }
        }
    }
    return (Meaning){ACTION_NONE, HAND_EITHER};
}

Meaning keymap_lookup(const Keymap *keymap, uint32_t code) {
    return lookup_except(keymap, key_fold(code), ACTION_NONE);
}

/* The terminal keeps some control keys for itself. Returns 0 for a name that is no key. */
static uint32_t parse_key(const char *name) {
    if (strncasecmp(name, "ctrl-", 5) == 0 && isalpha((unsigned char)name[5]) && name[6] == '\0') {
        return strchr("cdhmqsz", tolower((unsigned char)name[5])) == NULL ? CONTROL(name[5]) : 0;
    }
    const uint32_t code = utf8_next(&name);
    return *name == '\0' && utf8_printable(code) ? key_fold(code) : 0;
}

bool keymap_bind(Keymap *keymap, Action action, char *names, Error *error) {
    uint32_t keys[KEYS_AN_ACTION] = {0};
    size_t count = 0;
    for (const char *name; (name = next_word(&names)) != NULL; count++) {
        if (count == KEYS_AN_ACTION) {
            return fail(error, _("give from 1 to %d keys"), KEYS_AN_ACTION);
        }
        keys[count] = parse_key(name);
        if (keys[count] == 0) {
            return fail(error, _("'%.20s' is not a key; give one character, or a name like ctrl-r"),
                        name);
        }
    }
    if (count == 0) {
        return fail(error, _("give from 1 to %d keys"), KEYS_AN_ACTION);
    }
    memcpy(keymap->keys[action], keys, sizeof keys);
    return true;
}

bool keymap_check(const Keymap *keymap, Action action, Error *error) {
    for (size_t i = 0; i < KEYS_AN_ACTION; i++) {
        const uint32_t code = keymap->keys[action][i];
        const Action other = lookup_except(keymap, code, action).action;
        if (other != ACTION_NONE) {
            return fail(error, _("the key '%s' is bound twice: to %s and to %s"),
                        key_label(code).text, action_names[action - ACTION_UP],
                        other < ACTION_ACT ? action_names[other - ACTION_UP] : _("a fixed use"));
        }
    }
    return true;
}

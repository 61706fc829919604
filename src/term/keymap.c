#include "term/keymap.h"

#include "base/i18n.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "term/decoder.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;             /* in the settings file */
    uint32_t keys[KEY_SET_COUNT]; /* standard, vi, azerty */
} Binding;

static const Binding bindings[ACTION_FIRST_FIXED] = {
    [ACTION_UP] = {"up", {'e', 'k', 'e'}},
    [ACTION_RIGHT] = {"right", {'f', 'l', 'f'}},
    [ACTION_DOWN] = {"down", {'d', 'j', 'd'}},
    [ACTION_LEFT] = {"left", {'s', 'h', 's'}},
    [ACTION_UP_RIGHT] = {"up-right", {'r', 'u', 'r'}},
    [ACTION_DOWN_RIGHT] = {"down-right", {'v', 'n', 'v'}},
    [ACTION_DOWN_LEFT] = {"down-left", {'x', 'b', 'x'}},
    [ACTION_UP_LEFT] = {"up-left", {'w', 'y', 'z'}},
    [ACTION_HELP] = {"help", {'?', '?', '?'}},
    [ACTION_UNDO] = {"undo", {'u', 'z', 'u'}},
    [ACTION_REDO] = {"redo", {CONTROL('r'), CONTROL('r'), CONTROL('r')}},
    [ACTION_HINT] = {"hint", {'h', 'i', 'h'}},
    [ACTION_QUIT] = {"quit", {'q', 'q', 'q'}},
    [ACTION_PAUSE] = {"pause", {'p', 'p', 'p'}},
    [ACTION_NEW] = {"new", {'n', 'a', 'n'}},
    [ACTION_REVIEW] = {"review", {'a', 'r', 'a'}},
    [ACTION_RETRY] = {"retry", {'t', 't', 't'}},
    [ACTION_COPY] = {"copy", {'y', 'c', 'y'}},
    [ACTION_EXPORT] = {"export", {'o', 'o', 'o'}},
    [ACTION_PLAY_ON] = {"play-on", {'m', 'm', 'm'}},
    [ACTION_JUMP] = {"jump", {'g', 'g', 'g'}},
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

static const struct {
    int8_t across;
    int8_t down;
} directions[ACTION_COUNT] = {
    [ACTION_UP] = {0, -1},        [ACTION_RIGHT] = {1, 0},     [ACTION_DOWN] = {0, 1},
    [ACTION_LEFT] = {-1, 0},      [ACTION_UP_RIGHT] = {1, -1}, [ACTION_DOWN_RIGHT] = {1, 1},
    [ACTION_DOWN_LEFT] = {-1, 1}, [ACTION_UP_LEFT] = {-1, -1},
};

int32_t action_across(Action action) {
    return directions[action].across;
}

int32_t action_down(Action action) {
    return directions[action].down;
}

const char *action_name(Action action) {
    assert(action >= ACTION_UP && action < ACTION_FIRST_FIXED);
    return bindings[action].name;
}

Action action_named(const char *name) {
    for (Action action = ACTION_UP; action < ACTION_FIRST_FIXED; action++) {
        if (strcasecmp(bindings[action].name, name) == 0) {
            return action;
        }
    }
    return ACTION_NONE;
}

uint32_t key_fold(uint32_t code) {
    const bool ascii_capital = code >= 'A' && code <= 'Z';
    const bool latin1_capital = code >= U'À' && code <= U'Þ' && code != U'×';
    return ascii_capital || latin1_capital ? code + ('a' - 'A') : code;
}

bool key_is_character(uint32_t code) {
    return code < CODE_UP && unicode_is_printable(code);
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
    case CODE_BACKSPACE:
        return (KeyName){"Backspace"};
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
    for (Action action = ACTION_UP; action < ACTION_FIRST_FIXED; action++) {
        keymap->keys[action][0] = bindings[action].keys[set];
    }
    /* The original's block of nine letters goes down from its middle and from its foot. */
    if (set != KEYS_VI) {
        keymap->keys[ACTION_DOWN][1] = 'c';
    }
    keymap->keys[ACTION_ACT][0] = ' ';
    keymap->keys[ACTION_ACT][1] = CODE_ENTER;
    keymap->keys[ACTION_BACK][0] = CODE_ESCAPE;
    keymap->keys[ACTION_CYCLE][0] = CODE_TAB;
}

static Meaning lookup_except(const Keymap *keymap, uint32_t code, Action except) {
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        if (fixed[i].code == code) {
            return fixed[i].meaning;
        }
    }
    for (Action action = ACTION_UP; code != 0 && action < ACTION_FIRST_FIXED; action++) {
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
    static const char prefix[] = "ctrl-";
    if (strncasecmp(name, prefix, strlen(prefix)) == 0) {
        const char *letter = name + strlen(prefix);
        const bool usable = isalpha((unsigned char)letter[0]) && letter[1] == '\0' &&
                            strchr("cdhmqsz", tolower((unsigned char)letter[0])) == NULL;
        return usable ? CONTROL(letter[0]) : 0;
    }
    const uint32_t code = utf8_next(&name);
    return *name == '\0' && unicode_is_printable(code) ? key_fold(code) : 0;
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
            return fail(error, _("'%s' is not a key; give one character, or a name like ctrl-r"),
                        excerpt(name).text);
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
                        key_label(code).text, action_name(action),
                        other < ACTION_FIRST_FIXED ? action_name(other) : _("a fixed use"));
        }
    }
    return true;
}

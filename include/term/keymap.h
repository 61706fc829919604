/* What each key means, on every screen. */
#ifndef TERM_KEYMAP_H
#define TERM_KEYMAP_H

#include "base/common.h"

typedef enum {
    ACTION_NONE,
    ACTION_UP,
    ACTION_RIGHT,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_UP_RIGHT,
    ACTION_DOWN_RIGHT,
    ACTION_DOWN_LEFT,
    ACTION_UP_LEFT,
    ACTION_HELP,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_HINT,
    ACTION_QUIT,
    ACTION_PAUSE,
    ACTION_NEW,
    ACTION_REVIEW,
    ACTION_RETRY,
    ACTION_COPY,
    ACTION_EXPORT,
    ACTION_PLAY_ON,
    ACTION_JUMP,
    /* These cannot be rebound. */
    ACTION_ACT,
    ACTION_FIRST_FIXED = ACTION_ACT,
    ACTION_BACK,
    ACTION_CYCLE,
    ACTION_REDRAW,
    ACTION_COUNT
} Action;

/* Which of the console's two controllers a key belongs to. */
typedef enum { HAND_EITHER, HAND_LETTERS, HAND_ARROWS } Hand;

typedef enum { KEYS_STANDARD, KEYS_VI, KEYS_AZERTY, KEY_SET_COUNT } KeySet;

enum { KEYS_AN_ACTION = 4, KEY_NAME = 48 };

typedef struct {
    uint32_t keys[ACTION_COUNT][KEYS_AN_ACTION];
} Keymap;

typedef struct {
    Action action;
    Hand hand;
} Meaning;

typedef struct {
    char text[KEY_NAME];
} KeyName;

/* The settings file's names for the actions that can be rebound. ACTION_NONE for any other. */
const char *action_name(Action action);
Action action_named(const char *name);

static inline bool action_is_direction(Action action) {
    return action >= ACTION_UP && action <= ACTION_UP_LEFT;
}

/* -1, 0 or 1, for a direction. */
int32_t action_across(Action action);
int32_t action_down(Action action);

/* Folds letter case, so that Caps Lock changes nothing. */
uint32_t key_fold(uint32_t code);

/* Whether a key types something. */
bool key_is_character(uint32_t code);
KeyName key_label(uint32_t code);

void keymap_init(Keymap *keymap, KeySet set);
Meaning keymap_lookup(const Keymap *keymap, uint32_t code);

/* Replaces an action's keys with those named in `names`, which is cut up in place. */
bool keymap_bind(Keymap *keymap, Action action, char *names, Error *error);

/* Fails if one of the action's keys also means something else. */
bool keymap_check(const Keymap *keymap, Action action, Error *error);

#endif

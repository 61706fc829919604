/* The keyboard. A Decoder turns the terminal's bytes into keys, and a Keymap turns keys into
 * actions.
 *
 * Curses does not decode the keys, because it gives up on an escape sequence that a slow link has
 * split and delivers its bytes as letters. In a game, each such letter would be a move. */
#ifndef TERM_KEYS_H
#define TERM_KEYS_H

#include "base/clock.h"
#include "base/text.h"

/* A key code is a Unicode character, or one of these values. */
enum {
    CODE_TAB = '\t',
    CODE_ENTER = '\n',
    CODE_ESCAPE = 0x1b,
    CODE_BACKSPACE = 0x7f,
    CODE_UP = 0x110000,
    CODE_DOWN,
    CODE_RIGHT,
    CODE_LEFT,
    CODE_HOME,
    CODE_END,
    CODE_PAGE_UP,
    CODE_PAGE_DOWN,
    CODE_DELETE,
    CODE_CLICK,
    CODE_WHEEL_UP,
    CODE_WHEEL_DOWN,
    CODE_PASTE, /* the pasted text is in Decoder.paste */
    /* The last two are not keys, but the terminal's replies to our queries. */
    CODE_STATUS,
    CODE_REPLY /* any other reply, which is in Decoder.reply */
};

static inline bool code_is_reply(uint32_t code) {
    return code >= CODE_STATUS;
}

#define CONTROL(letter) ((uint32_t)(letter)&0x1fU)

enum {
    ALT_TIMEOUT = 40,        /* a byte that follows Esc within this time was sent with it, by Alt */
    ESCAPE_TIMEOUT = 200,    /* after this time, a lone Esc counts as the Esc key */
    SEQUENCE_TIMEOUT = 5000, /* after this time, an unfinished sequence is dropped */
    MAX_PASTE_SIZE = 1 << 20,
    MAX_SEQUENCE_SIZE = 80
};

typedef struct {
    uint32_t code;     /* 0 for no key */
    bool after_escape; /* the Esc key was pressed before this one, and must be handled first */
    int32_t x;         /* the position of a click */
    int32_t y;
} Key;

/* What the decoder is in the middle of. A sequence is always read to its end, even an unknown one,
 * so that no part of it comes out as a letter. */
typedef enum {
    DECODE_GROUND,        /* nothing */
    DECODE_UTF8,          /* a character of several bytes */
    DECODE_ESCAPE,        /* Esc, which may be the key or the start of a sequence */
    DECODE_LATE_ESCAPE,   /* Esc was delivered as the key, but a sequence may still follow */
    DECODE_CSI,           /* Esc [ */
    DECODE_SS3,           /* Esc O */
    DECODE_SKIP_ONE,      /* a sequence to ignore, with one byte to go */
    DECODE_MOUSE,         /* Esc [ M, the X10 mouse report, which three raw bytes follow */
    DECODE_STRING_OPEN,   /* Esc and one of ] _ ^ P, which open a control string */
    DECODE_STRING,        /* a control string, which ends with BEL or with Esc and a backslash */
    DECODE_STRING_ESCAPE, /* Esc within a control string */
    DECODE_PASTE          /* a bracketed paste */
} DecoderState;

/* Initialise with {0}. */
typedef struct {
    DecoderState state;
    Millis last_byte_time;
    char pending[MAX_SEQUENCE_SIZE]; /* a character's bytes, a sequence's parameters, or a string's
                                        start */
    size_t length;          /* of `pending`; in a paste, how much of the closing bracket has come */
    bool after_cr;          /* makes CR LF and CR NUL count as one Enter */
    bool with_alt;          /* the key being read came with Alt, so it will be dropped */
    bool may_be_alt;        /* Esc and the byte that opened this sequence arrived together */
    uint8_t key_on_timeout; /* the key that the last byte is if nothing follows at once, or 0 */
    char introducer;        /* the byte after Esc that opened this sequence */
    /* The latest CODE_REPLY, without its Esc or a control string's terminator. */
    char reply[MAX_SEQUENCE_SIZE + 2];
    Text paste;
    bool paste_too_long;
} Decoder;

/* Decodes one byte that arrived at `now`, and returns the key that it completes, if any. */
Key decoder_feed(Decoder *decoder, uint8_t byte, Millis now);

/* If no byte arrives by decoder_deadline(), call decoder_expire(), which may return a key. */
Millis decoder_deadline(const Decoder *decoder);
Key decoder_expire(Decoder *decoder, Millis now);

/* Returns the lower-case form of a letter key, so that Caps Lock changes nothing. */
uint32_t key_fold(uint32_t code);

/* Returns whether a key types a printable character. */
bool key_is_character(uint32_t code);

typedef struct {
    char text[48];
} KeyName;

/* Returns a key's name as it is shown to the player, such as "Enter" or "^R". */
KeyName key_label(uint32_t code);

/* What a key does. Every screen uses the same actions. */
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
    /* The remaining actions cannot be rebound. */
    ACTION_CONFIRM,
    ACTION_FIRST_FIXED = ACTION_CONFIRM,
    ACTION_BACK,
    ACTION_CYCLE,
    ACTION_REDRAW,
    ACTION_COUNT
} Action;

/* Two players can share a keyboard. One moves with the letters and Space, and the other with the
 * arrows, the digits and Enter. A Hand says which of those groups a key is in. */
typedef enum { HAND_EITHER, HAND_LETTERS, HAND_ARROWS } Hand;

/* The built-in sets of key bindings. */
typedef enum { KEYS_STANDARD, KEYS_VI, KEYS_AZERTY, KEY_SET_COUNT } KeySet;

enum { MAX_KEYS_PER_ACTION = 4 };

typedef struct {
    uint32_t keys[ACTION_COUNT][MAX_KEYS_PER_ACTION]; /* unused places are 0 */
} Keymap;

typedef struct {
    Action action;
    Hand hand;
} KeyMeaning;

/* These functions convert between an action that can be rebound and its name in the settings file.
 * An unknown name gives ACTION_NONE. */
const char *action_name(Action action);
Action action_named(const char *name);

static inline bool action_is_direction(Action action) {
    return action >= ACTION_UP && action <= ACTION_UP_LEFT;
}

/* These functions return a direction's step to the right, and its step down: -1, 0 or 1. Other
 * actions give 0. */
int32_t action_dx(Action action);
int32_t action_dy(Action action);

void keymap_init(Keymap *keymap, KeySet set);
KeyMeaning keymap_lookup(const Keymap *keymap, uint32_t code);

/* Replaces an action's keys with those listed in `names`, which it splits into words in place. */
bool keymap_bind(Keymap *keymap, Action action, char *names, Error *error);

/* Fails if one of the action's keys is also bound to something else. */
bool keymap_check(const Keymap *keymap, Action action, Error *error);

#endif

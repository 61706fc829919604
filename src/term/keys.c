/* The decoder of terminal input, and the key bindings.
 *
 * The decoder is a state machine that takes one byte at a time, because a sequence may arrive in
 * any number of reads. Each in_...() function handles one state. A byte that cannot continue a
 * sequence is decoded again from the ground state, so a broken sequence does not swallow the next
 * key.
 *
 * Alt sends Esc before a key, and such keys are dropped. Alt+[ and a few others send exactly the
 * start of a sequence. The byte after them is then ambiguous, and is delivered as a key if nothing
 * follows it. */
#include "term/keys.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    FIRST_FINAL = '@', /* the lowest byte that ends a sequence */
    FIRST_NON_ASCII = 0x80,
    LAST_UTF8_CONTINUATION = 0xbf,
    FIRST_UTF8_LEAD = 0xc2
};

enum { BUTTON_LEFT = 0, BUTTON_WHEEL_UP = 64, BUTTON_WHEEL_DOWN = 65 };

/* An X10 mouse report has a byte each for the button, column and row, with 32 added. */
enum { MOUSE_REPORT_BYTES = 3, MOUSE_OFFSET = 32 };

enum { MAX_PARAMETERS = 3, NO_PARAMETER = -1, PASTE_BEGINS = 200, STATUS_READY = 0 };

/* A key's second parameter is 1 plus these bits, and those of Shift and Ctrl. */
enum { MODIFIER_ALT = 2, MODIFIER_META = 8 };

/* The bytes that terminals send after `Esc [`, after `Esc O`, and at the start of a reply. */
static const char csi_starts[] = "0123456789<>?[ABCDEFGHILMOPZabcd";
static const char ss3_starts[] = "0123456789ABCDEFHIMPQRSXabcdjklmnopqrstuvwxy";
static const char reply_starts[] = "0123456789>!+$G";

static const Key no_key = {0};

static void set_state(Decoder *decoder, DecoderState state) {
    decoder->state = state;
    decoder->length = 0;
    decoder->pending[0] = '\0';
}

static void add_pending(Decoder *decoder, uint8_t byte) {
    if (decoder->length < sizeof decoder->pending - 1) {
        decoder->pending[decoder->length++] = (char)byte;
        decoder->pending[decoder->length] = '\0';
    }
}

static Key key_of(uint32_t code) {
    return (Key){.code = code};
}

static Key in_ground(Decoder *decoder, uint8_t byte) {
    const bool completes_cr = decoder->after_cr && (byte == '\n' || byte == '\0');
    decoder->after_cr = byte == '\r';
    if (byte == CODE_ESCAPE) {
        set_state(decoder, DECODE_ESCAPE);
        return no_key;
    }
    if (byte >= FIRST_UTF8_LEAD) {
        set_state(decoder, DECODE_UTF8);
        add_pending(decoder, byte);
        return no_key;
    }
    set_state(decoder, DECODE_GROUND);
    if (byte >= FIRST_NON_ASCII || completes_cr) {
        return no_key;
    }
    switch (byte) {
    case '\r':
        return key_of(CODE_ENTER);
    case '\b':
        return key_of(CODE_BACKSPACE);
    default:
        return key_of(byte);
    }
}

static Key in_utf8(Decoder *decoder, uint8_t byte) {
    if (byte < FIRST_NON_ASCII || byte > LAST_UTF8_CONTINUATION) {
        return in_ground(decoder, byte);
    }
    add_pending(decoder, byte);
    const char *rest = decoder->pending;
    const uint32_t code = utf8_next(&rest);
    /* Until the character is whole and valid, utf8_next() takes its first byte alone. */
    if (rest > decoder->pending + 1) {
        set_state(decoder, DECODE_GROUND);
        return key_of(code);
    }
    if (decoder->length == UTF8_MAX) {
        set_state(decoder, DECODE_GROUND);
    }
    return no_key;
}

static bool is_one_of(uint8_t byte, const char *set) {
    return byte != '\0' && strchr(set, byte) != NULL;
}

/* Starts a sequence if `byte` can open one, however long after Esc it came, and returns whether it
 * did. */
static bool open_sequence(Decoder *decoder, uint8_t byte, Millis waited) {
    if (byte == '[') {
        set_state(decoder, DECODE_CSI);
    } else if (byte == 'O') {
        set_state(decoder, DECODE_SS3);
    } else if (is_one_of(byte, "]_^P")) {
        set_state(decoder, DECODE_STRING_OPEN);
    } else {
        return false;
    }
    decoder->introducer = (char)byte;
    decoder->may_be_alt = waited < ALT_TIMEOUT;
    if (byte == 'P' && !decoder->may_be_alt) {
        decoder->key_on_timeout = byte;
    }
    return true;
}

static Key in_escape(Decoder *decoder, uint8_t byte, Millis waited) {
    if (open_sequence(decoder, byte, waited)) {
        return no_key;
    }
    Key key = in_ground(decoder, byte);
    decoder->with_alt = waited < ALT_TIMEOUT;
    key.after_escape = !decoder->with_alt;
    return key;
}

static Key in_late_escape(Decoder *decoder, uint8_t byte, Millis waited) {
    if (waited < SEQUENCE_TIMEOUT && open_sequence(decoder, byte, waited)) {
        return no_key;
    }
    return in_ground(decoder, byte);
}

/* Alt+[ and Alt+] send exactly the start of a sequence. A byte that comes a while later is either
 * the rest of a sequence that the link delayed, or the player's next key. */
static bool is_ambiguous(const Decoder *decoder, Millis waited) {
    return decoder->may_be_alt && decoder->length == 0 && waited >= ALT_TIMEOUT;
}

/* The terminal counts columns and rows from 1. */
static Key mouse_key(int32_t button, int32_t column, int32_t row) {
    switch (button) {
    case BUTTON_LEFT:
        return (Key){.code = CODE_CLICK, .x = column - 1, .y = row - 1};
    case BUTTON_WHEEL_UP:
        return key_of(CODE_WHEEL_UP);
    case BUTTON_WHEEL_DOWN:
        return key_of(CODE_WHEEL_DOWN);
    default:
        return no_key;
    }
}

static Key cursor_key(uint8_t final) {
    switch (final) {
    case 'A':
        return key_of(CODE_UP);
    case 'B':
        return key_of(CODE_DOWN);
    case 'C':
        return key_of(CODE_RIGHT);
    case 'D':
        return key_of(CODE_LEFT);
    case 'H':
        return key_of(CODE_HOME);
    case 'F':
        return key_of(CODE_END);
    default:
        return no_key;
    }
}

/* Decodes Esc [ NUMBER ~. The VT220 and rxvt give Home and End different numbers. */
static Key numbered_key(int32_t number) {
    static const uint32_t codes[] = {
        [1] = CODE_HOME,      [3] = CODE_DELETE, [4] = CODE_END, [5] = CODE_PAGE_UP,
        [6] = CODE_PAGE_DOWN, [7] = CODE_HOME,   [8] = CODE_END,
    };
    if (number < 0 || number >= (int32_t)COUNT_OF(codes)) {
        return no_key;
    }
    return key_of(codes[number]);
}

/* The parameters of a sequence, which come between Esc [ and the final byte. */
typedef struct {
    bool empty;
    bool sgr_mouse;
    int32_t numbers[MAX_PARAMETERS]; /* NO_PARAMETER for one that is missing or malformed */
} Parameters;

static Parameters parse_parameters(char *text) {
    Parameters parameters = {.empty = text[0] == '\0', .sgr_mouse = text[0] == '<'};
    if (parameters.sgr_mouse) {
        text++;
    }
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        if (!parse_int32(next_field(&text, ';'), 0, INT16_MAX, &parameters.numbers[i])) {
            parameters.numbers[i] = NO_PARAMETER;
        }
    }
    return parameters;
}

static bool has_alt(int32_t modifier) {
    return modifier > 0 && ((modifier - 1) & (MODIFIER_ALT | MODIFIER_META)) != 0;
}

static void begin_paste(Decoder *decoder) {
    set_state(decoder, DECODE_PASTE);
    text_truncate(&decoder->paste, 0);
    decoder->paste_too_long = false;
}

/* `final` is 0 for a control string. */
static Key finish_reply(Decoder *decoder, uint8_t final) {
    snprintf(decoder->reply, sizeof decoder->reply, "%c%s%c", decoder->introducer, decoder->pending,
             final);
    set_state(decoder, DECODE_GROUND);
    return key_of(CODE_REPLY);
}

static Key finish_csi(Decoder *decoder, uint8_t final) {
    if (decoder->pending[0] == '?' || is_one_of(final, "tIO")) {
        return finish_reply(decoder, final);
    }
    const Parameters parameters = parse_parameters(decoder->pending);
    const int32_t *numbers = parameters.numbers;
    set_state(decoder, DECODE_GROUND);
    if (parameters.sgr_mouse) {
        const bool pressed = final == 'M';
        return pressed ? mouse_key(numbers[0], numbers[1], numbers[2]) : no_key;
    }
    if (parameters.empty && final == 'M') {
        set_state(decoder, DECODE_MOUSE);
        return no_key;
    }
    if (parameters.empty && final == '[') { /* the Linux console's function keys */
        set_state(decoder, DECODE_SKIP_ONE);
        return no_key;
    }
    if (final == '~' && numbers[0] == PASTE_BEGINS) {
        begin_paste(decoder);
        return no_key;
    }
    if (final == 'n' && numbers[0] == STATUS_READY) {
        return key_of(CODE_STATUS);
    }
    if (has_alt(numbers[1])) {
        return no_key;
    }
    if (final == '~') {
        return numbered_key(numbers[0]);
    }
    /* With Shift or Ctrl, a cursor key has the parameters 1;MODIFIER. */
    if (parameters.empty || (numbers[0] == 1 && numbers[2] == NO_PARAMETER)) {
        return cursor_key(final);
    }
    return no_key;
}

static Key finish_ss3(Decoder *decoder, uint8_t final) {
    /* Some terminals give the modifier alone, and others as the second parameter. */
    const Parameters parameters = parse_parameters(decoder->pending);
    set_state(decoder, DECODE_GROUND);
    if (has_alt(parameters.numbers[0]) || has_alt(parameters.numbers[1])) {
        return no_key;
    }
    /* The keypad in application mode, as PuTTY sends it. */
    if (final >= 'p' && final <= 'y') {
        return key_of('0' + (uint32_t)(final - 'p'));
    }
    if (final == 'M') {
        return key_of(CODE_ENTER);
    }
    return cursor_key(final);
}

static Key in_sequence(Decoder *decoder, uint8_t byte, Millis waited) {
    const bool ambiguous = is_ambiguous(decoder, waited);
    const char *starts = decoder->state == DECODE_CSI ? csi_starts : ss3_starts;
    if (byte < ' ' || byte > '~' || (ambiguous && !is_one_of(byte, starts))) {
        return in_ground(decoder, byte);
    }
    /* rxvt ends its shifted keys with `$`, which is not a final byte anywhere else. */
    const bool rxvt_final =
        byte == '$' && decoder->length > 0 && strspn(decoder->pending, DIGITS) == decoder->length;
    if (byte < FIRST_FINAL && !rxvt_final) {
        add_pending(decoder, byte);
        decoder->key_on_timeout = ambiguous ? byte : 0;
        return no_key;
    }
    if (decoder->state == DECODE_CSI) {
        return finish_csi(decoder, byte);
    }
    return finish_ss3(decoder, byte);
}

static Key in_mouse(Decoder *decoder, uint8_t byte) {
    add_pending(decoder, byte);
    if (decoder->length < MOUSE_REPORT_BYTES) {
        return no_key;
    }
    const uint8_t *bytes = (const uint8_t *)decoder->pending;
    const Key key =
        mouse_key(bytes[0] - MOUSE_OFFSET, bytes[1] - MOUSE_OFFSET, bytes[2] - MOUSE_OFFSET);
    set_state(decoder, DECODE_GROUND);
    return key;
}

static Key in_string_open(Decoder *decoder, uint8_t byte, Millis waited) {
    if (!is_one_of(byte, reply_starts)) {
        return in_ground(decoder, byte);
    }
    decoder->key_on_timeout = is_ambiguous(decoder, waited) ? byte : 0;
    set_state(decoder, DECODE_STRING);
    add_pending(decoder, byte);
    return no_key;
}

static Key in_string(Decoder *decoder, uint8_t byte) {
    if (byte == CODE_ESCAPE) {
        decoder->state = DECODE_STRING_ESCAPE; /* set_state() would clear `pending` */
    } else if (byte == '\a') {
        return finish_reply(decoder, 0);
    } else if (byte < ' ') { /* no reply has a control code, so it was typed */
        return in_ground(decoder, byte);
    } else {
        add_pending(decoder, byte);
    }
    return no_key;
}

static Key in_string_escape(Decoder *decoder, uint8_t byte, Millis waited) {
    if (byte != '\\') { /* the reply was cut short, and this Esc begins something else */
        return in_escape(decoder, byte, waited);
    }
    return finish_reply(decoder, 0);
}

/* The closing bracket is stored with the text, and removed once all of it has arrived. */
static Key in_paste(Decoder *decoder, uint8_t byte) {
    static const char bracket[] = "\033[201~";
    assert(decoder->length < strlen(bracket));
    if (byte == (uint8_t)bracket[decoder->length]) {
        decoder->length++;
    } else if (byte == CODE_ESCAPE) {
        decoder->length = 1;
    } else {
        decoder->length = 0;
    }
    if (decoder->paste.length >= MAX_PASTE_SIZE) {
        decoder->paste_too_long = true;
    } else {
        text_char(&decoder->paste, (char)byte);
    }
    if (decoder->length < strlen(bracket)) {
        return no_key;
    }
    text_truncate(&decoder->paste, decoder->paste.length - strlen(bracket));
    set_state(decoder, DECODE_GROUND);
    return key_of(CODE_PASTE);
}

static Key take_byte(Decoder *decoder, uint8_t byte, Millis waited) {
    switch (decoder->state) {
    case DECODE_GROUND:
        return in_ground(decoder, byte);
    case DECODE_UTF8:
        return in_utf8(decoder, byte);
    case DECODE_ESCAPE:
        return in_escape(decoder, byte, waited);
    case DECODE_LATE_ESCAPE:
        return in_late_escape(decoder, byte, waited);
    case DECODE_CSI:
    case DECODE_SS3:
        return in_sequence(decoder, byte, waited);
    case DECODE_MOUSE:
        return in_mouse(decoder, byte);
    case DECODE_STRING_OPEN:
        return in_string_open(decoder, byte, waited);
    case DECODE_STRING:
        return in_string(decoder, byte);
    case DECODE_STRING_ESCAPE:
        return in_string_escape(decoder, byte, waited);
    case DECODE_PASTE:
        return in_paste(decoder, byte);
    case DECODE_SKIP_ONE:
        set_state(decoder, DECODE_GROUND);
        break;
    }
    return no_key;
}

Key decoder_feed(Decoder *decoder, uint8_t byte, Millis now) {
    const Millis waited = now - decoder->last_byte_time;
    decoder->last_byte_time = now;
    decoder->key_on_timeout = 0;
    Key key = take_byte(decoder, byte, waited);
    if (!decoder->with_alt || decoder->state != DECODE_GROUND) {
        return key;
    }
    decoder->with_alt = false;
    /* Alt can only modify a key, so an Esc before a reply or a paste was the Esc key. */
    key.after_escape = code_is_reply(key.code) || key.code == CODE_PASTE;
    return key.after_escape ? key : no_key;
}

Millis decoder_deadline(const Decoder *decoder) {
    if (decoder->key_on_timeout != 0) {
        return decoder->last_byte_time + ALT_TIMEOUT;
    }
    switch (decoder->state) {
    case DECODE_GROUND:
    case DECODE_LATE_ESCAPE:
        return NEVER;
    case DECODE_ESCAPE:
        return decoder->last_byte_time + ESCAPE_TIMEOUT;
    default:
        return decoder->last_byte_time + SEQUENCE_TIMEOUT;
    }
}

Key decoder_expire(Decoder *decoder, Millis now) {
    if (now < decoder_deadline(decoder)) {
        return no_key;
    }
    const Key key = key_of(decoder->key_on_timeout);
    decoder->key_on_timeout = 0;
    decoder->with_alt = false;
    if (decoder->state == DECODE_ESCAPE) {
        /* The rest of a sequence may still arrive, and must not be decoded as letters. */
        set_state(decoder, DECODE_LATE_ESCAPE);
        return key_of(CODE_ESCAPE);
    }
    set_state(decoder, DECODE_GROUND);
    return key;
}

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
    KeyMeaning meaning;
} fixed_bindings[] = {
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
    {CODE_ENTER, {ACTION_CONFIRM, HAND_ARROWS}},
    {' ', {ACTION_CONFIRM, HAND_LETTERS}},
    {CODE_ESCAPE, {ACTION_BACK, HAND_EITHER}},
    {CODE_BACKSPACE, {ACTION_BACK, HAND_EITHER}},
    {CODE_TAB, {ACTION_CYCLE, HAND_EITHER}},
    {CONTROL('l'), {ACTION_REDRAW, HAND_EITHER}},
};

static const struct {
    int8_t dx;
    int8_t dy;
} directions[ACTION_COUNT] = {
    [ACTION_UP] = {0, -1},        [ACTION_RIGHT] = {1, 0},     [ACTION_DOWN] = {0, 1},
    [ACTION_LEFT] = {-1, 0},      [ACTION_UP_RIGHT] = {1, -1}, [ACTION_DOWN_RIGHT] = {1, 1},
    [ACTION_DOWN_LEFT] = {-1, 1}, [ACTION_UP_LEFT] = {-1, -1},
};

int32_t action_dx(Action action) {
    return directions[action].dx;
}

int32_t action_dy(Action action) {
    return directions[action].dy;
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
    /* The direction keys form a block of nine letters, in which both D and C move down. */
    if (set != KEYS_VI) {
        keymap->keys[ACTION_DOWN][1] = 'c';
    }
    keymap->keys[ACTION_CONFIRM][0] = ' ';
    keymap->keys[ACTION_CONFIRM][1] = CODE_ENTER;
    keymap->keys[ACTION_BACK][0] = CODE_ESCAPE;
    keymap->keys[ACTION_CYCLE][0] = CODE_TAB;
}

static KeyMeaning lookup_except(const Keymap *keymap, uint32_t code, Action except) {
    for (size_t i = 0; i < COUNT_OF(fixed_bindings); i++) {
        if (fixed_bindings[i].code == code) {
            return fixed_bindings[i].meaning;
        }
    }
    for (Action action = ACTION_UP; code != 0 && action < ACTION_FIRST_FIXED; action++) {
        for (size_t i = 0; i < MAX_KEYS_PER_ACTION && action != except; i++) {
            if (keymap->keys[action][i] == code) {
                return (KeyMeaning){action,
                                    action_is_direction(action) ? HAND_LETTERS : HAND_EITHER};
            }
        }
    }
    return (KeyMeaning){ACTION_NONE, HAND_EITHER};
}

KeyMeaning keymap_lookup(const Keymap *keymap, uint32_t code) {
    return lookup_except(keymap, key_fold(code), ACTION_NONE);
}

/* Returns the key that `name` stands for, or 0. Control keys that the terminal uses itself are
 * refused. */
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
    uint32_t keys[MAX_KEYS_PER_ACTION] = {0};
    size_t count = 0;
    for (const char *name; (name = next_word(&names)) != NULL; count++) {
        if (count == MAX_KEYS_PER_ACTION) {
            return fail(error, _("give from 1 to %d keys"), MAX_KEYS_PER_ACTION);
        }
        keys[count] = parse_key(name);
        if (keys[count] == 0) {
            return fail(error, _("'%s' is not a key; give one character, or a name like ctrl-r"),
                        excerpt(name).text);
        }
    }
    if (count == 0) {
        return fail(error, _("give from 1 to %d keys"), MAX_KEYS_PER_ACTION);
    }
    memcpy(keymap->keys[action], keys, sizeof keys);
    return true;
}

bool keymap_check(const Keymap *keymap, Action action, Error *error) {
    for (size_t i = 0; i < MAX_KEYS_PER_ACTION; i++) {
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

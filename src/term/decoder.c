/* A state machine that takes one byte at a time, because a sequence may arrive in any number of
 * reads. Each in_...() function is one state. A byte that cannot continue what was begun is read
 * afresh, so a broken sequence does not cost the key after it.
 *
 * Alt rides on top of the states, since it sends the same Esc. `with_alt` drops the key that is
 * being read. Where Alt's key is itself an opener, `may_be_alt` has the next byte doubted, and
 * `if_alone` gives that byte out after all when nothing follows it. */
#include "term/decoder.h"

#include "base/utf8.h"

#include <assert.h>
#include <string.h>

enum {
    FIRST_FINAL = '@', /* in a sequence, lower bytes are parameters */
    FIRST_NON_ASCII = 0x80,
    LAST_UTF8_CONTINUATION = 0xbf,
    FIRST_UTF8_LEAD = 0xc2
};

enum { BUTTON_LEFT = 0, BUTTON_WHEEL_UP = 64, BUTTON_WHEEL_DOWN = 65 };

/* The old mouse report is a button, a column and a row, each a byte and raised to be printable. */
enum { MOUSE_REPORT_BYTES = 3, MOUSE_BIAS = 32 };

enum { MAX_PARAMETERS = 3, NO_PARAMETER = -1, PASTE_BEGINS = 200, STATUS_READY = 0 };

/* A key's second parameter is 1 plus these bits, and those of Shift and Ctrl. */
enum { MODIFIER_ALT = 2, MODIFIER_META = 8 };

/* What terminals really send after `Esc [`, after `Esc O`, and as the start of a reply. */
static const char csi_starts[] = "0123456789<>?[ABCDEFGHILMOPZabcd";
static const char ss3_starts[] = "0123456789ABCDEFHIMPQRSXabcdjklmnopqrstuvwxy";
static const char reply_starts[] = "0123456789>!+$G";

static const Key no_key = {0};

static void enter(Decoder *decoder, DecoderState state) {
    decoder->state = state;
    decoder->length = 0;
    decoder->pending[0] = '\0';
}

static void keep(Decoder *decoder, uint8_t byte) {
    if (decoder->length < sizeof decoder->pending - 1) {
        decoder->pending[decoder->length++] = (char)byte;
        decoder->pending[decoder->length] = '\0';
    }
}

static Key key_of(uint32_t code) {
    return (Key){.code = code};
}

static Key in_ground(Decoder *decoder, uint8_t byte) {
    const bool ends_return = decoder->after_return && (byte == '\n' || byte == '\0');
    decoder->after_return = byte == '\r';
    if (byte == CODE_ESCAPE) {
        enter(decoder, DECODE_ESCAPE);
        return no_key;
    }
    if (byte >= FIRST_UTF8_LEAD) {
        enter(decoder, DECODE_UTF8);
        keep(decoder, byte);
        return no_key;
    }
    enter(decoder, DECODE_GROUND);
    if (byte >= FIRST_NON_ASCII || ends_return) {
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
    keep(decoder, byte);
    const char *rest = decoder->pending;
    const uint32_t code = utf8_next(&rest);
    /* Until the character is whole and valid, utf8_next() takes its first byte alone. */
    if (rest > decoder->pending + 1) {
        enter(decoder, DECODE_GROUND);
        return key_of(code);
    }
    if (decoder->length == UTF8_MAX) {
        enter(decoder, DECODE_GROUND);
    }
    return no_key;
}

static bool is_one_of(uint8_t byte, const char *set) {
    return byte != '\0' && strchr(set, byte) != NULL;
}

/* Returns whether `byte` opens one, which it does however long after Esc it comes. */
static bool open_sequence(Decoder *decoder, uint8_t byte, Millis waited) {
    if (byte == '[') {
        enter(decoder, DECODE_CSI);
    } else if (byte == 'O') {
        enter(decoder, DECODE_SS3);
    } else if (is_one_of(byte, "]_^P")) {
        enter(decoder, DECODE_STRING_OPEN);
    } else {
        return false;
    }
    decoder->may_be_alt = waited < ALT_WAIT;
    if (byte == 'P' && !decoder->may_be_alt) {
        decoder->if_alone = byte;
    }
    return true;
}

static Key in_escape(Decoder *decoder, uint8_t byte, Millis waited) {
    if (open_sequence(decoder, byte, waited)) {
        return no_key;
    }
    Key key = in_ground(decoder, byte);
    decoder->with_alt = waited < ALT_WAIT;
    key.after_escape = !decoder->with_alt;
    return key;
}

static Key in_late_escape(Decoder *decoder, uint8_t byte, Millis waited) {
    if (waited < SEQUENCE_WAIT && open_sequence(decoder, byte, waited)) {
        return no_key;
    }
    return in_ground(decoder, byte);
}

/* Alt+[ and Alt+] send just what opens a sequence. So a byte that comes a while after that is
 * either the rest of the sequence, held up by the link, or the player's next key. */
static bool is_in_doubt(const Decoder *decoder, Millis waited) {
    return decoder->may_be_alt && decoder->length == 0 && waited >= ALT_WAIT;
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

/* Esc [ NUMBER ~. Home and End have one number on the VT220, and another in rxvt. */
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

/* What stands between Esc [ and the final byte. */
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
    enter(decoder, DECODE_PASTE);
    text_cut(&decoder->paste, 0);
    decoder->paste_too_long = false;
}

static Key finish_csi(Decoder *decoder, uint8_t final) {
    const Parameters parameters = parse_parameters(decoder->pending);
    const int32_t *numbers = parameters.numbers;
    enter(decoder, DECODE_GROUND);
    if (parameters.sgr_mouse) {
        const bool pressed = final == 'M';
        return pressed ? mouse_key(numbers[0], numbers[1], numbers[2]) : no_key;
    }
    if (parameters.empty && final == 'M') {
        enter(decoder, DECODE_MOUSE);
        return no_key;
    }
    if (parameters.empty && final == '[') { /* the Linux console's function keys */
        enter(decoder, DECODE_SKIP_ONE);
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
    enter(decoder, DECODE_GROUND);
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
    const bool in_doubt = is_in_doubt(decoder, waited);
    const char *starts = decoder->state == DECODE_CSI ? csi_starts : ss3_starts;
    if (byte < ' ' || byte > '~' || (in_doubt && !is_one_of(byte, starts))) {
        return in_ground(decoder, byte);
    }
    /* rxvt ends its shifted keys with `$`, which elsewhere is not an ending. */
    const bool rxvt_final = byte == '$' && decoder->length > 0 &&
                            strspn(decoder->pending, "0123456789") == decoder->length;
    if (byte < FIRST_FINAL && !rxvt_final) {
        keep(decoder, byte);
        decoder->if_alone = in_doubt ? byte : 0;
        return no_key;
    }
    if (decoder->state == DECODE_CSI) {
        return finish_csi(decoder, byte);
    }
    return finish_ss3(decoder, byte);
}

static Key in_mouse(Decoder *decoder, uint8_t byte) {
    keep(decoder, byte);
    if (decoder->length < MOUSE_REPORT_BYTES) {
        return no_key;
    }
    const uint8_t *bytes = (const uint8_t *)decoder->pending;
    const Key key = mouse_key(bytes[0] - MOUSE_BIAS, bytes[1] - MOUSE_BIAS, bytes[2] - MOUSE_BIAS);
    enter(decoder, DECODE_GROUND);
    return key;
}

static Key in_string_open(Decoder *decoder, uint8_t byte, Millis waited) {
    if (!is_one_of(byte, reply_starts)) {
        return in_ground(decoder, byte);
    }
    decoder->if_alone = is_in_doubt(decoder, waited) ? byte : 0;
    enter(decoder, DECODE_STRING);
    keep(decoder, byte);
    return no_key;
}

/* The one reply that we ask for is `11;rgb:RRRR/GGGG/BBBB`, of which green tells enough. */
static Key end_string(Decoder *decoder) {
    static const char background[] = "11;rgb";
    const char half_bright = '8'; /* as a first hexadecimal digit */
    const char *green = strchr(decoder->pending, '/');
    Key key = no_key;
    if (strncmp(decoder->pending, background, strlen(background)) == 0 && green != NULL) {
        key.code = green[1] >= half_bright ? CODE_LIGHT_BACKGROUND : CODE_DARK_BACKGROUND;
    }
    enter(decoder, DECODE_GROUND);
    return key;
}

static Key in_string(Decoder *decoder, uint8_t byte) {
    if (byte == CODE_ESCAPE) {
        decoder->state = DECODE_STRING_ESCAPE; /* and what was kept stays */
    } else if (byte == '\a') {
        return end_string(decoder);
    } else if (byte < ' ') { /* no reply holds one, so it was typed */
        return in_ground(decoder, byte);
    } else {
        keep(decoder, byte);
    }
    return no_key;
}

static Key in_string_escape(Decoder *decoder, uint8_t byte, Millis waited) {
    if (byte != '\\') { /* the reply was cut short, and this Esc begins something else */
        return in_escape(decoder, byte, waited);
    }
    return end_string(decoder);
}

/* The closing bracket is stored like any text, and cut off once the whole of it has come. */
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
    if (decoder->paste.length >= PASTE_LIMIT) {
        decoder->paste_too_long = true;
    } else {
        text_char(&decoder->paste, (char)byte);
    }
    if (decoder->length < strlen(bracket)) {
        return no_key;
    }
    text_cut(&decoder->paste, decoder->paste.length - strlen(bracket));
    enter(decoder, DECODE_GROUND);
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
        enter(decoder, DECODE_GROUND);
        break;
    }
    return no_key;
}

Key decoder_feed(Decoder *decoder, uint8_t byte, Millis now) {
    const Millis waited = now - decoder->last;
    decoder->last = now;
    decoder->if_alone = 0;
    Key key = take_byte(decoder, byte, waited);
    if (!decoder->with_alt || decoder->state != DECODE_GROUND) {
        return key;
    }
    decoder->with_alt = false;
    /* Alt goes only with keys, so before anything else it was Esc itself. */
    key.after_escape = code_is_answer(key.code) || key.code == CODE_PASTE;
    return key.after_escape ? key : no_key;
}

Millis decoder_deadline(const Decoder *decoder) {
    if (decoder->if_alone != 0) {
        return decoder->last + ALT_WAIT;
    }
    switch (decoder->state) {
    case DECODE_GROUND:
    case DECODE_LATE_ESCAPE:
        return NEVER;
    case DECODE_ESCAPE:
        return decoder->last + ESCAPE_WAIT;
    default:
        return decoder->last + SEQUENCE_WAIT;
    }
}

Key decoder_expire(Decoder *decoder, Millis now) {
    if (now < decoder_deadline(decoder)) {
        return no_key;
    }
    const Key alone = key_of(decoder->if_alone);
    decoder->if_alone = 0;
    decoder->with_alt = false;
    if (decoder->state == DECODE_ESCAPE) {
        /* The rest of a sequence may come later still, and must not become letters even then. */
        enter(decoder, DECODE_LATE_ESCAPE);
        return key_of(CODE_ESCAPE);
    }
    enter(decoder, DECODE_GROUND);
    return alone;
}

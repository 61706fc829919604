#include "term/decoder.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { ALT_WAIT = 15, BELL = 7, MOUSE_BIAS = 32, MOUSE_WHEEL = 64 };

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

static Key ground(Decoder *decoder, uint8_t byte) {
    const bool second_of_pair = decoder->after_return && (byte == '\n' || byte == '\0');
    decoder->after_return = byte == '\r';
    enter(decoder, byte == CODE_ESCAPE ? DECODE_ESCAPE : DECODE_GROUND);
    if (byte >= 0xc2) {
        enter(decoder, DECODE_UTF8);
        keep(decoder, byte);
    }
    if (byte == CODE_ESCAPE || byte >= 0x80 || second_of_pair) {
        return no_key;
    }
    if (byte == '\r' || byte == '\b') {
        return (Key){.code = byte == '\r' ? CODE_ENTER : CODE_BACKSPACE};
    }
    return (Key){.code = byte};
}

static Key utf8_byte(Decoder *decoder, uint8_t byte) {
    if ((byte & 0xc0) != 0x80) {
        return ground(decoder, byte);
    }
    keep(decoder, byte);
    const char *text = decoder->pending;
    const uint32_t code = utf8_next(&text);
    const bool complete = text > decoder->pending + 1;
    if (complete || decoder->length == UTF8_MAX) {
        enter(decoder, DECODE_GROUND);
    }
    return complete ? (Key){.code = code} : no_key;
}

static Key after_escape(Decoder *decoder, uint8_t byte, Millis waited) {
    const bool late = decoder->state == DECODE_LATE_ESCAPE;
    if (byte == '[' || byte == 'O') {
        enter(decoder, byte == '[' ? DECODE_CSI : DECODE_SS3);
    } else if (byte == ']' || byte == '_' || byte == '^' || (!late && byte == 'P')) {
        enter(decoder, DECODE_STRING);
    } else if (!late && byte != '\0' && strchr("()*#%N", byte) != NULL && waited < ALT_WAIT) {
        enter(decoder, DECODE_SKIP_ONE);
    } else {
        Key key = ground(decoder, byte);
        key.after_escape = !late;
        key.with_escape = !late && waited < ALT_WAIT;
        return key;
    }
    return no_key;
}

static Key mouse(int32_t button, int32_t x, int32_t y) {
    if (button == MOUSE_WHEEL || button == MOUSE_WHEEL + 1) {
        return (Key){.code = button == MOUSE_WHEEL ? CODE_WHEEL_UP : CODE_WHEEL_DOWN};
    }
    return button == 0 ? (Key){.code = CODE_CLICK, .x = x - 1, .y = y - 1} : no_key;
}

static Key cursor_key(uint8_t final) {
    static const char finals[] = "ABCDHF";
    const char *found = strchr(finals, final);
    return found != NULL ? (Key){.code = CODE_UP + (uint32_t)(found - finals)} : no_key;
}

static Key csi_final(Decoder *decoder, uint8_t final) {
    static const uint32_t numbered[] = {
        0, CODE_HOME, 0, CODE_DELETE, CODE_END, CODE_PAGE_UP, CODE_PAGE_DOWN, CODE_HOME, CODE_END};
    enum { PASTE_BEGINS = 200 };
    const bool bare = decoder->length == 0;
    const bool sgr_mouse = decoder->pending[0] == '<';
    char *rest = decoder->pending + sgr_mouse;
    int32_t numbers[3] = {-1, -1, -1};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        parse_int32(next_field(&rest, ';'), 0, INT16_MAX, &numbers[i]);
    }
    enter(decoder, DECODE_GROUND);
    if (sgr_mouse) {
        return final == 'M' ? mouse(numbers[0], numbers[1], numbers[2]) : no_key;
    }
    if (bare &&
        (final == 'M' || final == '[')) { /* an old mouse report; the Linux console's F keys */
        enter(decoder, final == 'M' ? DECODE_MOUSE : DECODE_SKIP_ONE);
    } else if (final == '~' && numbers[0] == PASTE_BEGINS) {
        enter(decoder, DECODE_PASTE);
        text_cut(&decoder->paste, 0);
        decoder->paste_too_long = false;
    } else if (final == '~' && numbers[0] >= 0 && numbers[0] < (int32_t)COUNT_OF(numbered)) {
        return (Key){.code = numbered[numbers[0]]};
    } else if (bare || (numbers[0] == 1 && numbers[2] < 0)) {
        return cursor_key(final);
    }
    return no_key;
}

static Key in_sequence(Decoder *decoder, uint8_t byte) {
    if (byte < ' ' || byte >= CODE_BACKSPACE) {
        return ground(decoder, byte);
    }
    /* rxvt ends its shifted keys with `$`, which elsewhere is not an ending. */
    const bool rxvt = byte == '$' && decoder->length > 0 &&
                      strspn(decoder->pending, "0123456789") == decoder->length;
    if (byte < '@' && !rxvt) {
        keep(decoder, byte);
        return no_key;
    }
    if (decoder->state == DECODE_CSI) {
        return csi_final(decoder, byte);
    }
    enter(decoder, DECODE_GROUND);
    /* The keypad in application mode, as PuTTY sends it. */
    if (byte >= 'p' && byte <= 'y') {
        return (Key){.code = '0' + (uint32_t)(byte - 'p')};
    }
    return byte == 'M' ? (Key){.code = CODE_ENTER} : cursor_key(byte);
}

static Key in_mouse(Decoder *decoder, uint8_t byte) {
    keep(decoder, byte);
    if (decoder->length < 3) {
        return no_key;
    }
    const uint8_t *bytes = (const uint8_t *)decoder->pending;
    decoder->state = DECODE_GROUND;
    return mouse(bytes[0] - MOUSE_BIAS, bytes[1] - MOUSE_BIAS, bytes[2] - MOUSE_BIAS);
}

static Key in_paste(Decoder *decoder, uint8_t byte) {
    static const char ending[] = "\033[201~";
    decoder->length =
        byte == (uint8_t)ending[decoder->length] ? decoder->length + 1 : byte == CODE_ESCAPE;
    decoder->paste_too_long |= decoder->paste.length >= PASTE_LIMIT;
    if (!decoder->paste_too_long) {
        text_char(&decoder->paste, (char)byte);
    }
    if (decoder->length < sizeof ending - 1) {
        return no_key;
    }
    text_cut(&decoder->paste, decoder->paste.length - decoder->length);
    enter(decoder, DECODE_GROUND);
    return (Key){.code = CODE_PASTE};
}

Key decoder_feed(Decoder *decoder, uint8_t byte, Millis now) {
    const Millis waited = now - decoder->last;
    decoder->last = now;
    switch (decoder->state) {
    case DECODE_GROUND:
        return ground(decoder, byte);
    case DECODE_UTF8:
        return utf8_byte(decoder, byte);
    case DECODE_LATE_ESCAPE:
        return waited < SEQUENCE_WAIT ? after_escape(decoder, byte, waited) : ground(decoder, byte);
    case DECODE_ESCAPE:
        return after_escape(decoder, byte, waited);
    case DECODE_CSI:
    case DECODE_SS3:
        return in_sequence(decoder, byte);
    case DECODE_MOUSE:
        return in_mouse(decoder, byte);
    case DECODE_PASTE:
        return in_paste(decoder, byte);
    case DECODE_STRING:
        decoder->state = byte == CODE_ESCAPE ? DECODE_STRING_ESCAPE
                                             : (byte == BELL ? DECODE_GROUND : DECODE_STRING);
        break;
    case DECODE_STRING_ESCAPE:
        if (byte != '\\') {
            return after_escape(decoder, byte, waited);
        }
        enter(decoder, DECODE_GROUND);
        break;
    case DECODE_SKIP_ONE:
        enter(decoder, DECODE_GROUND);
        break;
    }
    return no_key;
}

Millis decoder_deadline(const Decoder *decoder) {
    if (decoder->state == DECODE_GROUND || decoder->state == DECODE_LATE_ESCAPE) {
        return NEVER;
    }
    return decoder->last + (decoder->state == DECODE_ESCAPE ? ESCAPE_WAIT : SEQUENCE_WAIT);
}

Key decoder_expire(Decoder *decoder, Millis now) {
    if (now < decoder_deadline(decoder)) {
        return no_key;
    }
    const bool escape = decoder->state == DECODE_ESCAPE;
    /* The rest of a sequence may come later still, and must not become letters even then. */
    enter(decoder, escape ? DECODE_LATE_ESCAPE : DECODE_GROUND);
    return escape ? (Key){.code = CODE_ESCAPE} : no_key;
}

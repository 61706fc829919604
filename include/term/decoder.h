/* Turns a terminal's bytes into keys. It is ours rather than curses', which gives up on a sequence
 * that a slow link has split and hands over its letters: here a letter is a move. */
#ifndef TERM_DECODER_H
#define TERM_DECODER_H

#include "base/clock.h"
#include "base/text.h"

/* A key is a Unicode character, or one of these. */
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
    CODE_PASTE, /* the text is in the decoder */
    /* Not keys, but the terminal's answers: to a status query, and about its background. */
    CODE_STATUS,
    CODE_DARK_BACKGROUND,
    CODE_LIGHT_BACKGROUND
};

static inline bool code_is_answer(uint32_t code) {
    return code >= CODE_STATUS;
}

#define CONTROL(letter) ((uint32_t)(letter)&0x1fU)

enum {
    ALT_WAIT = 40,        /* a byte that follows another sooner was sent with it, not typed */
    ESCAPE_WAIT = 200,    /* before a lone Esc counts as the key */
    SEQUENCE_WAIT = 5000, /* before an unfinished sequence is dropped */
    PASTE_LIMIT = 1 << 20
};

typedef struct {
    uint32_t code;     /* 0 for no key */
    bool after_escape; /* Esc came first, and is still to be acted on */
    int32_t x;
    int32_t y;
} Key;

/* A state says what the bytes so far have begun. Whatever is begun is read to its end, known or
 * not, so that no part of it comes out as a letter. Alt sends Esc before a key, and such a key does
 * nothing. */
typedef enum {
    DECODE_GROUND,        /* nothing */
    DECODE_UTF8,          /* a character of several bytes */
    DECODE_ESCAPE,        /* Esc: the key, or the start of a sequence */
    DECODE_LATE_ESCAPE,   /* Esc was given out as the key, but a sequence may yet follow */
    DECODE_CSI,           /* Esc [ */
    DECODE_SS3,           /* Esc O */
    DECODE_SKIP_ONE,      /* a sequence of no use to us, with one byte to go */
    DECODE_MOUSE,         /* Esc [ M, the old mouse report: three raw bytes follow */
    DECODE_STRING_OPEN,   /* Esc ], or one of its like */
    DECODE_STRING,        /* a terminal's reply, which ends with BEL or with Esc and a backslash */
    DECODE_STRING_ESCAPE, /* Esc within such a reply */
    DECODE_PASTE          /* pasted text, up to its closing bracket */
} DecoderState;

/* Starts as {0}. */
typedef struct {
    DecoderState state;
    Millis last;       /* when the last byte came */
    char pending[32];  /* a character's bytes, a sequence's parameters, or a reply's start */
    size_t length;     /* of `pending`; in a paste, how much of the closing bracket has come */
    bool after_return; /* so that CR LF and CR NUL are one Enter */
    bool with_alt;     /* what is being read came with Alt */
    bool may_be_alt;   /* Esc and the byte that opened this sequence came together */
    uint8_t if_alone;  /* the last byte is this key after all, unless more follows at once; or 0 */
    Text paste;
    bool paste_too_long;
} Decoder;

Key decoder_feed(Decoder *decoder, uint8_t byte, Millis now);

/* When decoder_expire() should be called, if no byte comes first. */
Millis decoder_deadline(const Decoder *decoder);
Key decoder_expire(Decoder *decoder, Millis now);

#endif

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
    CODE_PASTE /* the text is in the decoder */
};

#define CONTROL(letter) ((uint32_t)(letter)&0x1fU)

enum {
    ESCAPE_WAIT = 700,    /* before a lone Esc counts as the key */
    SEQUENCE_WAIT = 5000, /* before an unfinished sequence is dropped */
    PASTE_LIMIT = 1 << 20
};

typedef struct {
    uint32_t code;     /* 0 for no key */
    bool after_escape; /* Esc came first, and is still to be acted on */
    bool with_escape;  /* ...so closely that this may be Alt */
    int32_t x;
    int32_t y;
} Key;

/* A state says what the bytes so far have begun. Whatever is begun is read to its end, known or
 * not, so that no part of it comes out as a letter. */
typedef enum {
    DECODE_GROUND,        /* nothing */
    DECODE_UTF8,          /* a character of several bytes */
    DECODE_ESCAPE,        /* Esc: the key, or the start of a sequence */
    DECODE_LATE_ESCAPE,   /* Esc was given out as the key, but a sequence may yet follow */
    DECODE_CSI,           /* Esc [ */
    DECODE_SS3,           /* Esc O */
    DECODE_SKIP_ONE,      /* a sequence of no use to us, with one byte to go */
    DECODE_MOUSE,         /* Esc [ M, the old mouse report: three raw bytes follow */
    DECODE_STRING,        /* a terminal's reply, which ends with BEL or with Esc and a backslash */
    DECODE_STRING_ESCAPE, /* Esc within such a reply */
    DECODE_PASTE          /* pasted text, up to its closing bracket */
} DecoderState;

/* Starts as {0}. */
typedef struct {
    DecoderState state;
    Millis last;       /* when the last byte came */
    char pending[32];  /* the bytes of a character, or the parameters of a sequence */
    size_t length;     /* of `pending`; in a paste, how much of the closing bracket has come */
    bool after_return; /* so that CR LF and CR NUL are one Enter */
    Text paste;
    bool paste_too_long;
} Decoder;

Key decoder_feed(Decoder *decoder, uint8_t byte, Millis now);

/* When decoder_expire() should be called, if no byte comes first. */
Millis decoder_deadline(const Decoder *decoder);
Key decoder_expire(Decoder *decoder, Millis now);

#endif

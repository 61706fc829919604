/* The character set that a game of SGF names in its CA property. */
#ifndef LOGICA_RECORDS_CHARSET_H
#define LOGICA_RECORDS_CHARSET_H

#include "window.h"

#include <iconv.h>

typedef struct {
    bool converts; /* not UTF-8 or Latin-1, which need no help, and known to this host */
    iconv_t converter;
} Charset;

/* Of the game that is next in `window`. It looks ahead, since names may come before CA. */
Charset charset_of_game(Window *window);
void charset_close(Charset *charset);

/* Adds the character that `first` begins to `out`, taking the rest of it from `window`. In some
 * sets that rest may look like a `]` or a backslash. */
void charset_add(const Charset *charset, uint8_t first, Window *window, Text *out);

#endif

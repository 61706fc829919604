/* How a game is taught and pictured: by small boards, each with a few words. A board is a text that
 * only its game can read. Texts are translated where they are shown. */
#ifndef APP_PRIMER_H
#define APP_PRIMER_H

#include "base/text.h"
#include "term/rect.h"

/* A list ends with one that has no title. The text must do without the board, for a listener. */
typedef struct {
    const char *title;
    const char *text;
    const char *board;
} Lesson;

/* Any of it may be left out. */
typedef struct {
    const char *about;   /* a paragraph */
    const Lesson *rules; /* enough to start playing */
    const Lesson *tips;
    const char *cover; /* a board for the front page */
    /* As large as `area` allows, in its middle. */
    void (*draw)(Rect area, const char *board);
    /* In lines of ASCII. */
    void (*write)(const char *board, Text *out);
} Primer;

#endif

/* A game's tutorial: small boards, each with a few words, for the help page and the front page. A
 * board is a text that only its game can read. Texts are translated where they are shown. */
#ifndef APP_TUTORIAL_H
#define APP_TUTORIAL_H

#include "base/text.h"
#include "term/rect.h"

/* A list of lessons ends with a NULL title. The text must make sense without the board, for a
 * screen reader. */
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
    /* Draws a board in the middle of `area`, as large as fits. */
    void (*draw)(Rect area, const char *board);
    /* Writes a board as lines of ASCII, for line mode. */
    void (*write)(const char *board, Text *out);
} Tutorial;

#endif

/* Gives a test's terminal the pixels that libvterm lacks. It answers the queries about graphics as
 * a real terminal does, decodes kitty's protocol and sixel, and keeps what they would show. */
#ifndef TESTS_SUPPORT_DISPLAY_H
#define TESTS_SUPPORT_DISPLAY_H

#include "terminal.h"

enum { NO_PIXEL = -1 };

/* What a terminal says of itself. */
typedef struct {
    const char *name; /* NULL if it does not answer XTVERSION */
    bool kitty;
    bool sixel;
    bool synchronized;
    bool answers_cell_size_query; /* otherwise only the window's size gives it */
    int colours;                  /* for sixel; 0 if it does not say */
    int cell_width;
    int cell_height;
    const char *background; /* as OSC 11 gives it, or NULL */
} TerminalModel;

extern const TerminalModel kitty_model, xterm_model, mlterm_model;

typedef struct {
    int images;     /* how many have been sent */
    int placements; /* how many kitty's protocol has on the screen now */
    int stored;     /* how many images it holds now */
    /* The first thing that a real terminal would refuse or show wrongly, or NULL. */
    const char *fault;
} DisplayState;

Terminal *display_start(const char *command, const TerminalModel *model, int columns, int rows);

/* Changes the size of a cell, as zooming the font does. */
void display_zoom(Terminal *terminal, int cell_width, int cell_height);

/* Waits until the program has drawn pictures and is idle. Returns false if it never does. */
bool display_await_pictures(Terminal *terminal);

DisplayState display_state(const Terminal *terminal);

/* Returns the window's pixels row by row, as 0xRRGGBB, with NO_PIXEL where no image is. kitty's
 * images are blended over their cells' backgrounds. The caller frees the result. */
int32_t *display_pixels(Terminal *terminal);

#endif

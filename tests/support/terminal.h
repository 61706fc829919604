/* A real program in a pseudo-terminal, with its screen read back through libvterm. */
#ifndef TESTS_SUPPORT_TERMINAL_H
#define TESTS_SUPPORT_TERMINAL_H

#include "base/text.h"

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

/* How many milliseconds a test waits for something before it fails. */
enum { WAIT_TIMEOUT = 45000 };

typedef struct Terminal {
    pid_t pid;
    int master;
    VTerm *vterm;
    int rows;
    int columns;
    Text output; /* every byte so far */
    Text screen;
    struct termios mode_before;
    bool mute;                  /* it answers no query */
    struct Terminal *neighbour; /* read while this one is waited on, or it would seem frozen */
    /* The rest is for a terminal with pixels, as display.h makes. */
    int cell_width;
    int cell_height;
    int spare_pixels; /* in the window's height, beyond its cells and its border */
    struct Display *display;
    void (*take_output)(struct Terminal *terminal, const char *bytes, size_t count);
} Terminal;

/* `command` is split at spaces; leading NAME=VALUE words go into its environment. */
Terminal *terminal_start(const char *command, int columns, int rows);

/* The two steps of terminal_start(). */
Terminal *terminal_create(int columns, int rows);
void terminal_run(Terminal *terminal, const char *command);

/* Tells the program the window's size, in cells and in pixels. */
void terminal_report_size(Terminal *terminal);

void terminal_send(Terminal *terminal, const char *keys);
void terminal_resize(Terminal *terminal, int columns, int rows);

/* Reads at most `most` bytes of output, as a slow link would. False if none came in time. */
bool terminal_read(Terminal *terminal, size_t most, int patience);

/* Reads until nothing has come for `quiet` milliseconds. */
void terminal_settle(Terminal *terminal, int quiet);
const char *terminal_screen(Terminal *terminal);

/* Waits until the screen shows `text`, or with `shown` false no longer does. */
bool terminal_await(Terminal *terminal, const char *text, bool shown);

/* Waits until `text` is in the output, from byte `from` on. */
bool terminal_await_output(Terminal *terminal, size_t from, const char *text);

/* Waits until the program has read all that was sent, sleeps, and has been heard out. */
bool terminal_await_idle(Terminal *terminal);

/* Where `text` starts on the screen. */
bool terminal_find(Terminal *terminal, const char *text, int *x, int *y);
void terminal_click(Terminal *terminal, int x, int y);
bool terminal_has_colour(Terminal *terminal);

/* The colour behind a character: its number, or -1 for the terminal's own. */
int terminal_bg(Terminal *terminal, int x, int y);
int terminal_fg(Terminal *terminal, int x, int y);

/* The middle of the upper row of a square of Lógica Chinesa, in a window of 80 by 24. */
void terminal_find_square(Terminal *terminal, int square, int *x, int *y);

/* A bit for each square that has a dot there. */
uint64_t terminal_legal_squares(Terminal *terminal);

/* Waits for the program to end: its exit status, 128 + a signal, or -1 if it does not. */
int terminal_wait(Terminal *terminal);

/* Makes each the other's neighbour. */
void terminal_pair(Terminal *first, Terminal *second);
void terminal_unpair(Terminal *terminal);

/* Kills the program if it still runs. */
void terminal_free(Terminal *terminal);

#endif

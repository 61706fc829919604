/* Waiting for input: a key, a signal, a worker, a socket or a deadline. The full screen and line
 * mode both use it. It also owns the terminal's termios settings. */
#ifndef TERM_INPUT_H
#define TERM_INPUT_H

#include "term/keys.h"

typedef enum {
    EVENT_KEY,
    EVENT_TICK,    /* the deadline passed, a worker finished, or a socket is readable */
    EVENT_REDRAW,  /* the window was resized, or must be repainted */
    EVENT_SUSPEND, /* Ctrl-Z was pressed, and the next wait will stop the process */
    EVENT_QUIT     /* the program must end, and every later wait returns this too */
} EventKind;

typedef struct {
    EventKind kind;
    uint32_t typed; /* the key code as it was typed */
    uint32_t code;  /* the key code in lower case */
    Action action;
    Hand hand;
    int32_t x; /* the position of a click */
    int32_t y;
} Event;

/* Returns the step down of a direction key or the mouse wheel: -1, 0 or 1. */
int32_t event_dy(const Event *event);

typedef enum {
    QUIT_NONE,
    QUIT_END_OF_INPUT,
    QUIT_TERMINATED, /* by a signal, or because standard output is gone */
    QUIT_TAKEN_OVER, /* another process resumed the game */
    QUIT_IDLE,
    QUIT_CPU_LIMIT
} QuitCause;

typedef struct {
    Keymap keymap;
    Millis idle_limit; /* quit after this long without a key; 0 for no limit */
    bool may_suspend;
    bool leaves_typeahead; /* read a byte at a time, since another process will read the rest */
} InputOptions;

enum { MAX_SOCKETS = 260 }; /* the lobby has a socket for each referee */

/* What ends a wait, besides keys, signals and workers. Initialise with WAKEUP_NEVER. */
typedef struct {
    Millis deadline;
    int sockets[MAX_SOCKETS];
    size_t socket_count;
    bool is_busy; /* the player is waiting for someone else, so the idle limit is paused */
} Wakeup;

#define WAKEUP_NEVER ((Wakeup){.deadline = NEVER})

/* Makes the wait end no later than `deadline`. */
void wakeup_by(Wakeup *wakeup, Millis deadline);

/* If `deadline` is in the future, makes the wait end by then and returns true. */
bool wakeup_if_future(Wakeup *wakeup, Millis deadline);

/* Makes the wait end when `socket` is readable. A socket of -1 is ignored. */
void wakeup_on_socket(Wakeup *wakeup, int socket);

/* Installs the signal handlers, and turns flow control off until input_close(), because Ctrl-S is
 * easy to press by mistake for a direction key. */
void input_open(const InputOptions *options);
void input_close(void);

/* In place of input_close(), for a full screen that another process takes over. It undoes the
 * settings of curses, but keeps the echo off, or the terminal's last replies would be shown. */
void input_hand_over(void);

const Keymap *input_keymap(void);
void input_set_keymap(const Keymap *keymap);

/* Blocks until the next event. */
Event input_wait(const Wakeup *wakeup);

/* Blocks until the next event that is not a key. Keys stay queued. */
Event input_wait_without_keys(const Wakeup *wakeup);

/* Returns whether a key is queued, or arrives within `timeout`. The key stays queued. */
bool input_key_pending(Millis timeout);

/* Discards the queued keys, unless the input is a script. */
void input_flush_typeahead(void);

/* Returns the event that the key `code` would give. */
Event input_event_for(uint32_t code);

/* Returns the text of the latest CODE_PASTE, or NULL if it was longer than MAX_PASTE_SIZE. */
const Text *input_paste(void);

QuitCause input_quit_cause(void);

/* Lets the program go on after its screens have closed for a cause that ends only one visit. */
void input_cancel_quit(void);

/* Returns whether the program must end at once. That is false at the end of input, where the
 * program may still act on what it has read. */
bool input_interrupted(void);

/* Makes the next frame repaint the whole window, as an EVENT_REDRAW does. */
void input_request_redraw(void);

/* Returns whether the terminal has sent anything since `time`, which shows that the link is alive.
 * If not, its next status reply ends the wait. Always true for a terminal that does not reply to
 * queries. */
bool input_received_since(Millis time);

/* In line mode, makes the terminal deliver each key at once instead of whole lines. */
void input_set_cbreak(bool on);

/* In line mode, stops the terminal from echoing what is typed, as for a password. */
void input_hide_typing(bool on);

/* In line mode, returns whether the terminal truncated the last line. Linux keeps only the first
 * 4095 bytes of a line, and gives no other sign. */
bool input_line_was_truncated(void);

/* Drops the next key if it is Enter. Call it when one character has answered a question: many
 * people press Enter anyway, which would answer the next question. It does nothing if the last key
 * was not a character. Passing false cancels the request. */
void input_skip_enter(bool skip);

/* What follows a question that one character has answered. */
typedef enum {
    NEXT_IS_QUESTION,
    NEXT_IS_BOARD /* direction keys are never dropped, because they may be part of a move */
} AfterAnswer;

/* Drops the rest of a word that the last character began, such as the "o" of "no", and then an
 * Enter. `words` lists the possible words, each between spaces, and must stay valid. */
void input_skip_rest_of_answer(const char *words, AfterAnswer next);

/* Returns whether an Enter was dropped since the last request to skip one. */
bool input_skipped_enter(void);

/* The rest of this header is for the canvas. */

typedef struct {
    /* Called with false before the process is suspended, and with true when it continues. */
    void (*set_mode)(bool active);
    /* Called before the loop sleeps. Returns when to call it again at the latest, or NEVER. */
    Millis (*before_sleep)(bool keys_pending);
} InputHooks;

/* Keeps the pointer, which may be NULL for no hooks. */
void input_set_hooks(const InputHooks *hooks);

/* Returns whether a full repaint has been requested since the last call. */
bool input_take_redraw(void);

/* Waits briefly for the outstanding replies, which the shell would otherwise read as typing.
 * Keys that arrive before them are dropped. */
void input_drain_replies(void);

#endif

/* The one place where the program waits: for a key, a signal, a worker, a socket or a deadline.
 * It serves the full screen and line mode alike. */
#ifndef TERM_INPUT_H
#define TERM_INPUT_H

#include "term/decoder.h"
#include "term/keymap.h"
#include "term/theme.h"

typedef enum {
    EVENT_KEY,
    EVENT_TICK,    /* the deadline came, a worker ended, or a socket is readable */
    EVENT_REDRAW,  /* the window changed size, or must be painted afresh */
    EVENT_SUSPEND, /* the next wait will stop the process */
    EVENT_QUIT     /* from now on every wait returns this */
} EventKind;

typedef struct {
    EventKind kind;
    uint32_t typed; /* as it was typed */
    uint32_t code;  /* with its case folded */
    Action action;
    Hand hand;
    int32_t x; /* of a click */
    int32_t y;
} Event;

/* -1, 0 or 1, for a direction key or the wheel. */
int32_t event_down(const Event *event);

typedef enum {
    QUIT_NONE,
    QUIT_END_OF_INPUT,
    QUIT_ENDED,
    QUIT_TAKEN_OVER,
    QUIT_IDLE,
    QUIT_PROCESSOR_LIMIT
} QuitCause;

typedef struct {
    Keymap keymap;
    Millis idle_limit; /* 0 for none */
    bool may_suspend;
} InputOptions;

enum { MOST_SOCKETS = 260 }; /* a lobby has one for each table */

/* What ends a wait, besides keys, signals and workers. Starts as WAKEUP_NEVER. */
typedef struct {
    Millis deadline;
    int sockets[MOST_SOCKETS];
    size_t socket_count;
    bool is_busy; /* the person waits for someone else, so the time does not count as idle */
} Wakeup;

#define WAKEUP_NEVER ((Wakeup){.deadline = NEVER})

void wakeup_by(Wakeup *wakeup, Millis deadline);

/* Whether `moment` is still to come. If so, it is woken for. */
bool wakeup_awaits(Wakeup *wakeup, Millis moment);

/* -1 is ignored. */
void wakeup_on(Wakeup *wakeup, int socket);

/* Turns a terminal's flow control off until input_close(), as Ctrl-S is next to a direction key. */
void input_open(const InputOptions *options);
void input_close(void);
const Keymap *input_keymap(void);
void input_set_keymap(const Keymap *keymap);

/* What the terminal has said of its background. */
Shade input_shade(void);

/* What the full screen needs of the wait. */
typedef struct {
    /* Called with false before the process stops, and with true when it goes on. */
    void (*set_mode)(bool active);
    /* Returns when to call it again if nothing happens, or NEVER. */
    Millis (*before_sleep)(bool keys_wait);
} InputHooks;

/* NULL for none. `hooks` must last until then. */
void input_hook(const InputHooks *hooks);

/* Line mode: whether a terminal hands over each key at once, rather than whole lines. */
void input_key_by_key(bool on);

/* Line mode: whether a terminal leaves what is typed off the screen, as for a password. */
void input_hide_typing(bool on);

/* Whether the terminal, which edits lines in line mode, has cut the line that was read last. Linux
 * drops all but the first 4095 bytes of one, and gives no other sign. */
bool input_line_was_cut(void);

Event input_wait(const Wakeup *wakeup);

/* The same, but leaves the keys where they are. */
Event input_wait_keyless(const Wakeup *wakeup);

/* Whether a key has come, or comes within `patience`. It is left for the next wait. */
bool input_key_follows(Millis patience);

/* Whether the terminal has sent anything since `moment`. If not, its next answer to the query that
 * follows each frame ends the wait. One that does not answer queries is taken to have. */
bool input_heard_since(Millis moment);

/* Waits a moment for the status answers still on their way, which a shell would take for typing.
 * Keys that come before them are dropped. */
void input_await_answers(void);

Event input_event_for(uint32_t code);

/* The text of the latest CODE_PASTE, or NULL if it passed PASTE_LIMIT. */
const Text *input_paste(void);
void input_drop_typed_ahead(void);

/* For a character that has just ended an answer by itself. Many press Enter after it anyway, which
 * would answer whatever comes next, so the next key is dropped if it is Enter. After any other kind
 * of key this does nothing. False takes the request back. */
void input_skip_enter(bool skip);

typedef enum {
    THEN_QUESTION,
    THEN_BOARD /* where a direction key is never dropped, since a move may count on it */
} AfterAnswer;

/* The same, but it first drops the rest of a word that the character began, as "o" after n. Each of
 * `words` has a space on both sides, and they must last. */
void input_skip_rest_of_answer(const char *words, AfterAnswer next);

/* Whether the latest such request did drop an Enter. */
bool input_skipped_enter(void);

QuitCause input_quit_cause(void);

/* Whether the program must end now. At the end of input it may still act on what it has read. */
bool input_interrupted(void);

/* Asks for the whole window to be painted afresh, as an EVENT_REDRAW does. */
void input_request_redraw(void);

/* Whether that has been asked for since the last call. */
bool input_take_redraw(void);

#endif

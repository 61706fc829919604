#include "term/input.h"

#include "base/signals.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

/* There is one terminal, so there is one of these. */
static struct {
    InputOptions options;
    Decoder decoder;
    uint8_t bytes[4096];
    size_t next;
    size_t count;
    Millis arrived;
    Key held; /* waits while the Esc before it is acted on */
    bool at_end;
    bool suspending;
    bool redraw;
    QuitCause quit;
    void (*set_mode)(bool active);
    struct termios line_mode;
} input;

void input_open(const InputOptions *options) {
    input.options = *options;
    input.arrived = clock_now();
    signals_install();
}

const Keymap *input_keymap(void) {
    return &input.options.keymap;
}

void input_on_suspend(void (*set_mode)(bool active)) {
    input.set_mode = set_mode;
}

static void set_key_by_key(bool active) {
    struct termios mode = input.line_mode;
    if (active) {
        mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

void input_key_by_key(bool on) {
    const bool was_on = input.set_mode == set_key_by_key;
    if (on && !was_on && tcgetattr(STDIN_FILENO, &input.line_mode) == 0) {
        set_key_by_key(true);
        input.set_mode = set_key_by_key;
    } else if (!on && was_on) {
        set_key_by_key(false);
        input.set_mode = NULL;
    }
}

void wakeup_by(Wakeup *wakeup, Millis deadline) {
    wakeup->deadline = min64(wakeup->deadline, deadline);
}

void wakeup_on(Wakeup *wakeup, int socket) {
    if (socket >= 0) {
        assert(wakeup->socket_count < MOST_SOCKETS);
        wakeup->sockets[wakeup->socket_count++] = socket;
    }
}

Event input_event_for(uint32_t code) {
    const Meaning meaning = keymap_lookup(&input.options.keymap, code);
    return (Event){.kind = meaning.action == ACTION_REDRAW ? EVENT_REDRAW : EVENT_KEY,
                   .typed = code,
                   .code = key_fold(code),
                   .action = meaning.action,
                   .hand = meaning.hand};
}

int32_t event_down(const Event *event) {
    if (event->code == CODE_WHEEL_UP) {
        return -1;
    }
    return event->code == CODE_WHEEL_DOWN ? 1 : action_down(event->action);
}

static Key next_key(void) {
    Key key = input.held;
    input.held.code = 0;
    while (key.code == 0 && input.next < input.count) {
        key = decoder_feed(&input.decoder, input.bytes[input.next++], input.arrived);
        /* Alt with a letter is not that letter's move. */
        if (key.with_escape && action_is_direction(input_event_for(key.code).action)) {
            key.code = 0;
        } else if (key.after_escape) {
            input.held = key;
            key.code = CODE_ESCAPE;
        }
    }
    return key;
}

static void read_bytes(void) {
    const ssize_t count = read(STDIN_FILENO, input.bytes, sizeof input.bytes);
    input.at_end = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    input.next = 0;
    input.count = count > 0 ? (size_t)count : 0;
    input.arrived = clock_now();
}

static void set_mode(bool active) {
    if (input.set_mode != NULL) {
        input.set_mode(active);
    }
}

/* Ctrl-Z takes two waits. The first returns EVENT_SUSPEND, so that clocks can be stopped and saved,
 * and the second stops the process. */
static void finish_suspending(void) {
    if (input.suspending) {
        input.suspending = false;
        set_mode(false);
        signals_suspend();
        signals_raise(SIGNALLED_CONTINUE);
    }
}

/* Returns whether there is an event. */
static bool take_signal(EventKind *kind) {
    if (signals_take(SIGNALLED_TAKEOVER)) {
        input.quit = QUIT_TAKEN_OVER;
    } else if (!input_interrupted() && (signals_take(SIGNALLED_QUIT) || ferror(stdout))) {
        input.quit = QUIT_ENDED;
    }
    if (input_interrupted()) {
        *kind = EVENT_QUIT;
    } else if (signals_take(SIGNALLED_CONTINUE)) {
        set_mode(true);
        *kind = EVENT_REDRAW;
    } else if (signals_take(SIGNALLED_RESIZE)) {
        *kind = EVENT_REDRAW;
    } else if (signals_take(SIGNALLED_SUSPEND) && input.options.may_suspend) {
        input.suspending = true;
        *kind = EVENT_SUSPEND;
    } else if (signals_take(SIGNALLED_WAKE)) {
        *kind = EVENT_TICK;
    } else {
        return false;
    }
    return true;
}

static Event key_event(Key key) {
    Event event = input_event_for(key.code);
    event.x = key.x;
    event.y = key.y;
    return event;
}

typedef enum { WOKE_FOR_INPUT, WOKE_FOR_SOCKET, WOKE_ON_TIME } Woke;

/* Input is a byte or a signal, which it leaves to be taken. */
static Woke sleep_until(Millis deadline, const Wakeup *wakeup, bool keys) {
    enum { KEYBOARD, SIGNALS, OUTPUT, FIRST_SOCKET };
    struct pollfd fds[FIRST_SOCKET + MOST_SOCKETS] = {
        [KEYBOARD] = {keys ? STDIN_FILENO : -1, POLLIN, 0},
        [SIGNALS] = {signals_fd(), POLLIN, 0},
        [OUTPUT] = {STDOUT_FILENO, 0, 0}, /* watched for nothing but its going away */
    };
    for (size_t i = 0; i < wakeup->socket_count; i++) {
        fds[FIRST_SOCKET + i] = (struct pollfd){wakeup->sockets[i], POLLIN, 0};
    }
    fflush(stdout);
    if (poll(fds, FIRST_SOCKET + wakeup->socket_count, clock_timeout(deadline)) == 0) {
        return WOKE_ON_TIME;
    }
    if (fds[SIGNALS].revents != 0) {
        signals_drain();
    }
    if (fds[KEYBOARD].revents != 0) {
        read_bytes();
    }
    if (fds[OUTPUT].revents != 0) {
        input.quit = QUIT_ENDED;
        return WOKE_FOR_INPUT;
    }
    for (size_t i = 0; i < wakeup->socket_count; i++) {
        if (fds[FIRST_SOCKET + i].revents != 0) {
            return WOKE_FOR_SOCKET;
        }
    }
    return WOKE_FOR_INPUT;
}

static Millis idle_deadline(void) {
    return input.options.idle_limit > 0 ? input.arrived + input.options.idle_limit : NEVER;
}

static Event wait_for(const Wakeup *wakeup, bool keys) {
    finish_suspending();
    for (;;) {
        EventKind kind;
        if (take_signal(&kind)) {
            return (Event){.kind = kind};
        }
        Millis deadline = min64(wakeup->deadline, idle_deadline());
        if (keys) {
            const Key key = next_key();
            if (key.code != 0) {
                return key_event(key);
            }
            if (input.at_end) {
                input.quit = QUIT_END_OF_INPUT;
                return (Event){.kind = EVENT_QUIT};
            }
            deadline = min64(deadline, decoder_deadline(&input.decoder));
        }
        const Woke woke = sleep_until(deadline, wakeup, keys);
        const Millis now = clock_now();
        if (woke == WOKE_FOR_INPUT) {
            continue;
        }
        if (woke == WOKE_ON_TIME && now >= idle_deadline()) {
            input.quit = QUIT_IDLE;
        } else if (woke == WOKE_FOR_SOCKET || now >= wakeup->deadline) {
            return (Event){.kind = EVENT_TICK};
        } else if (decoder_expire(&input.decoder, now).code != 0) {
            return input_event_for(CODE_ESCAPE);
        }
    }
}

static Event noting_redraw(Event event) {
    if (event.kind == EVENT_REDRAW) {
        input_request_redraw();
    }
    return event;
}

Event input_wait(const Wakeup *wakeup) {
    return noting_redraw(wait_for(wakeup, true));
}

Event input_wait_keyless(const Wakeup *wakeup) {
    return noting_redraw(wait_for(wakeup, false));
}

void input_request_redraw(void) {
    input.redraw = true;
}

bool input_take_redraw(void) {
    const bool redraw = input.redraw;
    input.redraw = false;
    return redraw;
}

bool input_interrupted(void) {
    return input.quit != QUIT_NONE && input.quit != QUIT_END_OF_INPUT;
}

const Text *input_paste(void) {
    text_add(&input.decoder.paste, "");
    return input.decoder.paste_too_long ? NULL : &input.decoder.paste;
}

/* Through the decoder, not tcflush(), which could cut a sequence in two. */
void input_drop_typed_ahead(void) {
    enum { MOST_READS = 64 };
    struct pollfd keys = {STDIN_FILENO, POLLIN, 0};
    for (int32_t reads = 0; reads < MOST_READS; reads++) {
        while (next_key().code != 0) {
        }
        if (input.at_end || poll(&keys, 1, 0) <= 0) {
            break;
        }
        read_bytes();
    }
}

QuitCause input_quit_cause(void) {
    return input.quit;
}

#include "term/input.h"

#include "base/signals.h"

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
    if (on != (input.set_mode == set_key_by_key) &&
        (!on || tcgetattr(STDIN_FILENO, &input.line_mode) == 0)) {
        set_key_by_key(on);
        input.set_mode = on ? set_key_by_key : NULL;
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

/* Returns whether there is an event. */
static bool check_signals(EventKind *kind) {
    if (input.suspending) {
        input.suspending = false;
        set_mode(false);
        signals_suspend();
        signals_raise(SIGNALLED_CONTINUE);
    }
    if (signals_take(SIGNALLED_TAKEOVER)) {
        input.quit = QUIT_TAKEN_OVER;
    } else if (input.quit < QUIT_ENDED && (signals_take(SIGNALLED_QUIT) || ferror(stdout))) {
        input.quit = QUIT_ENDED;
    }
    *kind = EVENT_QUIT;
    if (input_interrupted()) {
        return true;
    }
    *kind = EVENT_REDRAW;
    if (signals_take(SIGNALLED_CONTINUE)) {
        set_mode(true);
        return true;
    }
    if (signals_take(SIGNALLED_RESIZE)) {
        return true;
    }
    input.suspending = signals_take(SIGNALLED_SUSPEND) && input.options.may_suspend;
    *kind = input.suspending ? EVENT_SUSPEND : EVENT_TICK;
    return input.suspending || signals_take(SIGNALLED_WAKE);
}

static Event key_event(Key key) {
    Event event = input_event_for(key.code);
    event.x = key.x;
    event.y = key.y;
    return event;
}

static Event wait_for(Millis deadline, int fd, bool keys) {
    for (;;) {
        EventKind kind;
        if (check_signals(&kind)) {
            return (Event){.kind = kind};
        }
        const Key key = keys ? next_key() : (Key){0};
        if (key.code != 0) {
            return key_event(key);
        }
        if (keys && input.at_end) {
            input.quit = QUIT_END_OF_INPUT;
            return (Event){.kind = EVENT_QUIT};
        }
        fflush(stdout);
        const Millis idle =
            input.options.idle_limit > 0 ? input.arrived + input.options.idle_limit : NEVER;
        const Millis until =
            min64(min64(deadline, idle), keys ? decoder_deadline(&input.decoder) : NEVER);
        /* Standard output is watched for nothing but its going away. */
        struct pollfd fds[] = {{keys ? STDIN_FILENO : -1, POLLIN, 0},
                               {signals_fd(), POLLIN, 0},
                               {fd, POLLIN, 0},
                               {STDOUT_FILENO, 0, 0}};
        const int ready = poll(fds, COUNT_OF(fds), clock_timeout(until));
        if (fds[1].revents != 0) {
            signals_drain();
        }
        if (fds[0].revents != 0) {
            read_bytes();
        }
        if (fds[3].revents != 0 || (ready == 0 && clock_now() >= idle)) {
            input.quit = fds[3].revents != 0 ? QUIT_ENDED : QUIT_IDLE;
        } else if (fds[2].revents != 0 || (ready == 0 && clock_now() >= deadline)) {
            return (Event){.kind = EVENT_TICK};
        } else if (ready == 0 && decoder_expire(&input.decoder, clock_now()).code != 0) {
            return input_event_for(CODE_ESCAPE);
        }
    }
}

static Event noting_redraw(Event event) {
    input.redraw |= event.kind == EVENT_REDRAW;
    return event;
}

Event input_wait(Millis deadline, int fd) {
    return noting_redraw(wait_for(deadline, fd, true));
}

Event input_wait_keyless(Millis deadline, int fd) {
    return noting_redraw(wait_for(deadline, fd, false));
}

bool input_take_redraw(void) {
    const bool redraw = input.redraw;
    input.redraw = false;
    return redraw;
}

bool input_interrupted(void) {
    return input.quit >= QUIT_ENDED;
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

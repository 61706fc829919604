#include "term/input.h"

#include "backlog.h"
#include "base/signals.h"
#include "base/utf8.h"
#include "term/say.h"
#include "tty.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { ANSWER_SIZE = 16 };

/* There is one terminal, so there is one of these. */
static struct {
    InputOptions options;
    const InputHooks *hooks;
    Decoder decoder;
    uint8_t bytes[4096];
    size_t next;
    size_t count;
    Millis arrived;  /* those bytes */
    Millis last_key; /* a terminal's own answers do not keep a visitor from being idle */
    Key ahead;       /* decoded, and not yet given out */
    bool answers;    /* status queries, as far as is known */
    bool wants_answer;
    uint32_t latest_character; /* 0 if the latest key was of another kind */
    const char *answer_words;  /* those that the latest answer may be the start of, or NULL */
    char answer[ANSWER_SIZE];  /* as far as it has been typed */
    AfterAnswer after_answer;
    bool skips_enter;
    bool skipped_enter;
    bool at_end;
    bool suspending;
    bool redraw;
    QuitCause quit;
    Shade shade;
} input;

void input_open(const InputOptions *options) {
    input.options = *options;
    input.last_key = clock_now();
    signals_install();
    tty_take();
}

void input_close(void) {
    tty_give_back();
}

const Keymap *input_keymap(void) {
    return &input.options.keymap;
}

void input_set_keymap(const Keymap *keymap) {
    input.options.keymap = *keymap;
}

Shade input_shade(void) {
    return input.shade;
}

void input_hook(const InputHooks *hooks) {
    input.hooks = hooks;
}

void input_key_by_key(bool on) {
    tty_key_by_key(on);
}

void input_hide_typing(bool on) {
    tty_hide_typing(on);
}

bool input_line_was_cut(void) {
    return input.count == sizeof input.bytes && tty_edits_lines();
}

void wakeup_by(Wakeup *wakeup, Millis deadline) {
    wakeup->deadline = min64(wakeup->deadline, deadline);
}

bool wakeup_awaits(Wakeup *wakeup, Millis moment) {
    if (clock_now() >= moment) {
        return false;
    }
    wakeup_by(wakeup, moment);
    return true;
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

static bool is_something(Key key) {
    return key.code != 0 || key.after_escape;
}

static void take_answer(uint32_t code) {
    if (code == CODE_STATUS) {
        backlog_answered(&terminal_backlog, input.arrived);
        input.answers = true;
        if (input.wants_answer) {
            input.wants_answer = false;
            signals_raise(SIGNALLED_WAKE);
        }
    } else {
        input.shade = code == CODE_LIGHT_BACKGROUND ? SHADE_LIGHT : SHADE_DARK;
        signals_raise(SIGNALLED_WAKE); /* for a frame in the colours that suit it */
    }
}

/* Decodes what has been read, as far as the next key. Returns whether there is one. */
static bool decode_ahead(void) {
    while (!is_something(input.ahead) && input.next < input.count) {
        input.ahead = decoder_feed(&input.decoder, input.bytes[input.next++], input.arrived);
        if (code_is_answer(input.ahead.code)) {
            take_answer(input.ahead.code);
            input.ahead.code = 0;
        }
    }
    return is_something(input.ahead);
}

static Key take_key(void) {
    assert(is_something(input.ahead));
    input.last_key = clock_now();
    /* A key that overtakes queries which were given up shows that they will not be answered. */
    input.answers = terminal_backlog.answers;
    if (input.ahead.after_escape) {
        input.ahead.after_escape = false;
        return (Key){.code = CODE_ESCAPE};
    }
    const Key key = input.ahead;
    input.ahead = (Key){0};
    return key;
}

/* Ctrl-C can discard the input that poll() reported, so the read must not block. The flag is put
 * back at once, because the shell shares it. */
static void read_bytes(size_t most) {
    assert(input.next == input.count && most <= sizeof input.bytes);
    const int flags = fcntl(STDIN_FILENO, F_GETFL);
    fcntl(STDIN_FILENO, F_SETFL, flags | O_NONBLOCK);
    const ssize_t count = read(STDIN_FILENO, input.bytes, most);
    input.at_end = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    input.next = 0;
    input.count = count > 0 ? (size_t)count : 0;
    input.arrived = clock_now();
}

/* False if nothing came by `deadline`. */
static bool read_by(Millis deadline, size_t most) {
    struct pollfd keyboard = {STDIN_FILENO, POLLIN, 0};
    if (input.at_end || poll(&keyboard, 1, clock_timeout(deadline)) <= 0) {
        return false;
    }
    read_bytes(most);
    return true;
}

bool input_key_follows(Millis patience) {
    const Millis deadline = clock_now() + patience;
    bool may_read = true;
    while (!decode_ahead() && may_read) {
        may_read = read_by(deadline, sizeof input.bytes) && clock_now() < deadline;
    }
    return is_something(input.ahead);
}

bool input_heard_since(Millis moment) {
    input.wants_answer = input.answers && input.arrived < moment;
    return !input.wants_answer;
}

/* A byte at a time, so that what is typed for the shell stays for the shell. */
void input_await_answers(void) {
    const Millis deadline = backlog_worth_waiting_until(&terminal_backlog, clock_now());
    while (terminal_backlog.count > 0 && clock_now() < deadline) {
        if (decode_ahead()) {
            take_key();
        } else if (terminal_backlog.count > 0 && !read_by(deadline, 1)) {
            break;
        }
    }
}

static void set_mode(bool active) {
    if (active) {
        tty_take();
    }
    if (input.hooks != NULL) {
        input.hooks->set_mode(active);
    }
    if (!active) {
        tty_give_back();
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
    } else if (signals_take(SIGNALLED_PROCESSOR_LIMIT)) {
        input.quit = QUIT_PROCESSOR_LIMIT;
    } else if (!input_interrupted() && (signals_take(SIGNALLED_QUIT) || output_failure() != 0)) {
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

void input_skip_enter(bool skip) {
    input.skips_enter = skip && input.latest_character != 0;
    input.skipped_enter = false;
}

/* Adds a character to the answer. Returns what follows in a word that starts so, or NULL. */
static const char *extend_answer(uint32_t code) {
    size_t length = strlen(input.answer);
    if (input.answer_words == NULL || code == 0 || length + UTF8_MAX >= sizeof input.answer) {
        return NULL;
    }
    const uint32_t small = code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    length += utf8_encode(small, input.answer + length);
    input.answer[length] = '\0';
    const char *word = strstr(input.answer_words, input.answer);
    return word != NULL ? word + length : NULL;
}

void input_skip_rest_of_answer(const char *words, AfterAnswer next) {
    input_skip_enter(true);
    input.answer_words = words;
    input.after_answer = next;
    string_copy(input.answer, sizeof input.answer, " ");
    if (extend_answer(input.latest_character) == NULL) {
        input.answer_words = NULL;
    }
}

bool input_skipped_enter(void) {
    return input.skipped_enter;
}

static bool is_skipped(Key key) {
    input.latest_character = key.code != ' ' && key_is_character(key.code) ? key.code : 0;
    const char *rest = extend_answer(input.latest_character);
    if (rest != NULL) {
        const bool may_be_meant = input.after_answer == THEN_BOARD &&
                                  action_is_direction(input_event_for(key.code).action);
        input.skips_enter = !may_be_meant || *rest == ' ';
        return !may_be_meant;
    }
    const bool skipped = input.skips_enter && key.code == CODE_ENTER;
    input.answer_words = NULL;
    input.skips_enter = false;
    input.skipped_enter |= skipped;
    return skipped;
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
    if (poll(fds, (nfds_t)(FIRST_SOCKET + wakeup->socket_count), clock_timeout(deadline)) == 0) {
        return WOKE_ON_TIME;
    }
    if (fds[SIGNALS].revents != 0) {
        signals_drain();
    }
    if (fds[KEYBOARD].revents != 0) {
        read_bytes(sizeof input.bytes);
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
    return input.options.idle_limit > 0 ? input.last_key + input.options.idle_limit : NEVER;
}

/* Returns when to come back to it. */
static Millis finish_output(void) {
    output_flush();
    return input.hooks != NULL ? input.hooks->before_sleep(is_something(input.ahead)) : NEVER;
}

static Event wait_for(const Wakeup *wakeup, bool keys) {
    finish_suspending();
    for (;;) {
        EventKind kind;
        if (take_signal(&kind)) {
            return (Event){.kind = kind};
        }
        if (keys && decode_ahead()) {
            const Key key = take_key();
            return is_skipped(key) ? (Event){.kind = EVENT_TICK} : key_event(key);
        }
        if (keys && input.at_end) {
            input.quit = QUIT_END_OF_INPUT;
            return (Event){.kind = EVENT_QUIT};
        }
        Millis deadline = min64(wakeup->deadline, finish_output());
        deadline = min64(deadline, wakeup->is_busy ? NEVER : idle_deadline());
        if (keys) {
            deadline = min64(deadline, decoder_deadline(&input.decoder));
        }
        const Woke woke = sleep_until(deadline, wakeup, keys);
        const Millis now = clock_now();
        if (wakeup->is_busy) {
            input.last_key = now;
        }
        if (woke == WOKE_FOR_INPUT) {
            continue;
        }
        if (woke == WOKE_ON_TIME && now >= idle_deadline()) {
            input.quit = QUIT_IDLE;
        } else if (woke == WOKE_FOR_SOCKET || now >= wakeup->deadline) {
            return (Event){.kind = EVENT_TICK};
        } else if (keys) {
            input.ahead = decoder_expire(&input.decoder, now);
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
    int32_t reads = 0;
    /* All of a script is typed ahead, and meant to be. */
    if (!isatty(STDIN_FILENO)) {
        return;
    }
    do {
        while (decode_ahead()) {
            take_key();
        }
    } while (++reads < MOST_READS && read_by(0, sizeof input.bytes));
}

QuitCause input_quit_cause(void) {
    return input.quit;
}

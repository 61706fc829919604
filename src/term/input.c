/* Waiting for input, the queue of decoded keys, and the terminal's termios settings. */
#include "term/input.h"

#include "base/async.h"
#include "base/unicode.h"
#include "control.h"
#include "latency.h"
#include "queries.h"
#include "term/output.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* The termios settings. If standard input is not a terminal, they are never saved or applied. */
static struct {
    bool is_saved; /* `original` holds the user's settings, and ours are in force */
    bool cbreak;
    bool hides_typing;
    struct termios original;
} tty;

static void tty_apply(void) {
    struct termios ours = tty.original;
    ours.c_iflag &= ~(tcflag_t)IXON;
    if (tty.cbreak) {
        ours.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        ours.c_cc[VMIN] = 1;
        ours.c_cc[VTIME] = 0;
    } else if (tty.hides_typing) {
        ours.c_lflag = (ours.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &ours);
}

/* tty_enter() applies our settings and tty_restore() the user's. Either may be called twice. */
static void tty_enter(void) {
    if (!tty.is_saved) {
        tty.is_saved = tcgetattr(STDIN_FILENO, &tty.original) == 0;
    }
    if (tty.is_saved) {
        tty_apply();
    }
}

static void tty_restore(void) {
    if (tty.is_saved) {
        tcsetattr(STDIN_FILENO, TCSANOW, &tty.original);
        tty.is_saved = false;
    }
}

static void change_setting(bool *setting, bool on) {
    const bool changed = *setting != on;
    *setting = on;
    if (tty.is_saved && changed) {
        tty_apply();
    }
}

void input_set_cbreak(bool on) {
    change_setting(&tty.cbreak, on);
}

void input_hide_typing(bool on) {
    change_setting(&tty.hides_typing, on);
}

enum { ANSWER_SIZE = 16 };

/* The state is global because a process has only one terminal. */
static struct {
    InputOptions options;
    const InputHooks *hooks;
    Decoder decoder;
    uint8_t bytes[4096]; /* from the last read; those from `next` to `count` are not yet decoded */
    size_t next;
    size_t count;
    Millis read_time;
    Millis last_key_time;  /* for the idle limit, which the terminal's replies do not reset */
    Key next_key;          /* decoded, but not yet delivered */
    bool terminal_replies; /* the terminal is known to reply to status queries */
    bool wake_on_reply;
    uint32_t latest_character; /* 0 if the latest key was of another kind */
    const char *answer_words;  /* the words that the last answer may begin, or NULL */
    char answer[ANSWER_SIZE];  /* a space, and as much of the word as has been typed */
    AfterAnswer after_answer;
    bool skips_enter;
    bool skipped_enter;
    bool at_end;
    bool suspending;
    bool redraw;
    QuitCause quit;
} input;

void input_open(const InputOptions *options) {
    input.options = *options;
    input.last_key_time = clock_now();
    signals_install();
    tty_enter();
}

void input_close(void) {
    tty_restore();
}

void input_hand_over(void) {
    tty.cbreak = true;
    tty_enter();
}

const Keymap *input_keymap(void) {
    return &input.options.keymap;
}

void input_set_keymap(const Keymap *keymap) {
    input.options.keymap = *keymap;
}

void input_set_hooks(const InputHooks *hooks) {
    input.hooks = hooks;
}

bool input_line_was_truncated(void) {
    struct termios now;
    return input.count == sizeof input.bytes && tcgetattr(STDIN_FILENO, &now) == 0 &&
           (now.c_lflag & ICANON) != 0;
}

void wakeup_by(Wakeup *wakeup, Millis deadline) {
    wakeup->deadline = min64(wakeup->deadline, deadline);
}

bool wakeup_if_future(Wakeup *wakeup, Millis deadline) {
    if (clock_now() >= deadline) {
        return false;
    }
    wakeup_by(wakeup, deadline);
    return true;
}

void wakeup_on_socket(Wakeup *wakeup, int socket) {
    if (socket >= 0) {
        assert(wakeup->socket_count < MAX_SOCKETS);
        wakeup->sockets[wakeup->socket_count++] = socket;
    }
}

Event input_event_for(uint32_t code) {
    const KeyMeaning meaning = keymap_lookup(&input.options.keymap, code);
    return (Event){.kind = meaning.action == ACTION_REDRAW ? EVENT_REDRAW : EVENT_KEY,
                   .typed = code,
                   .code = key_fold(code),
                   .action = meaning.action,
                   .hand = meaning.hand};
}

int32_t event_dy(const Event *event) {
    if (event->code == CODE_WHEEL_UP) {
        return -1;
    }
    return event->code == CODE_WHEEL_DOWN ? 1 : action_dy(event->action);
}

static bool is_key(Key key) {
    return key.code != 0 || key.after_escape;
}

static void handle_reply(uint32_t code) {
    if (code == CODE_STATUS) {
        latency_record_reply(&terminal_latency, input.read_time);
        input.terminal_replies = true;
        if (input.wake_on_reply) {
            input.wake_on_reply = false;
            signals_raise(SIGNALLED_WAKE);
        }
    } else if (features_take_reply(&terminal_features, input.decoder.reply)) {
        signals_raise(SIGNALLED_WAKE);
    }
}

/* Decodes the buffered bytes up to the next key, and returns whether there is one. */
static bool decode_next_key(void) {
    while (!is_key(input.next_key) && input.next < input.count) {
        input.next_key = decoder_feed(&input.decoder, input.bytes[input.next++], input.read_time);
        if (code_is_reply(input.next_key.code)) {
            handle_reply(input.next_key.code);
            input.next_key.code = 0;
        }
    }
    return is_key(input.next_key);
}

static Key take_key(void) {
    assert(is_key(input.next_key));
    input.last_key_time = clock_now();
    /* If queries have timed out and a key arrives before their replies, the terminal has stopped
     * replying. */
    input.terminal_replies = terminal_latency.replies;
    if (input.next_key.after_escape) {
        input.next_key.after_escape = false;
        return (Key){.code = CODE_ESCAPE};
    }
    const Key key = input.next_key;
    input.next_key = (Key){0};
    return key;
}

/* Ctrl-C can discard the input that poll() reported, so the read must not block. O_NONBLOCK is
 * cleared again at once, because the shell shares the open file. */
static void read_bytes(size_t max_count) {
    assert(input.next == input.count && max_count <= sizeof input.bytes);
    const int flags = fcntl(STDIN_FILENO, F_GETFL);
    fcntl(STDIN_FILENO, F_SETFL, flags | O_NONBLOCK);
    const ssize_t count =
        read(STDIN_FILENO, input.bytes, input.options.leaves_typeahead ? 1 : max_count);
    input.at_end = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    input.next = 0;
    input.count = count > 0 ? (size_t)count : 0;
    input.read_time = clock_now();
}

/* Reads up to `max_count` bytes. Returns false if none arrive by `deadline`. */
static bool read_until(Millis deadline, size_t max_count) {
    struct pollfd keyboard = {STDIN_FILENO, POLLIN, 0};
    if (input.at_end || poll(&keyboard, 1, clock_timeout(deadline)) <= 0) {
        return false;
    }
    read_bytes(max_count);
    return true;
}

bool input_key_pending(Millis timeout) {
    const Millis deadline = clock_now() + timeout;
    bool may_read = true;
    while (!decode_next_key() && may_read) {
        may_read = read_until(deadline, sizeof input.bytes) && clock_now() < deadline;
    }
    return is_key(input.next_key);
}

bool input_received_since(Millis time) {
    input.wake_on_reply = input.terminal_replies && input.read_time < time;
    return !input.wake_on_reply;
}

static bool awaits_replies(void) {
    return terminal_latency.count > 0 || features_awaits_replies();
}

/* Reads one byte at a time, so that anything typed after the last reply is left for the shell. */
void input_drain_replies(void) {
    const Millis deadline = latency_drain_deadline(&terminal_latency, clock_now());
    while (awaits_replies() && clock_now() < deadline) {
        if (decode_next_key()) {
            take_key();
        } else if (awaits_replies() && !read_until(deadline, 1)) {
            break;
        }
    }
}

static void set_mode(bool active) {
    if (active) {
        tty_enter();
    }
    if (input.hooks != NULL) {
        input.hooks->set_mode(active);
    }
    if (!active) {
        tty_restore();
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

/* Turns a pending signal flag into an event, and returns whether there was one. */
static bool take_signal(EventKind *kind) {
    if (signals_take(SIGNALLED_TAKEOVER)) {
        input.quit = QUIT_TAKEN_OVER;
    } else if (signals_take(SIGNALLED_CPU_LIMIT)) {
        input.quit = QUIT_CPU_LIMIT;
    } else if (!input_interrupted() && (signals_take(SIGNALLED_QUIT) || output_failure() != 0)) {
        input.quit = QUIT_TERMINATED;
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

/* Appends a character to the answer. Returns the rest of a word that starts with the answer, or
 * NULL. */
static const char *extend_answer(uint32_t code) {
    size_t length = strlen(input.answer);
    if (input.answer_words == NULL || code == 0 || length + UTF8_MAX >= sizeof input.answer) {
        return NULL;
    }
    const uint32_t lower = code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    length += utf8_encode(lower, input.answer + length);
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

/* Returns whether to drop a key because it is the rest of an answer, or the Enter after one. */
static bool is_skipped(Key key) {
    input.latest_character = key.code != ' ' && key_is_character(key.code) ? key.code : 0;
    const char *rest = extend_answer(input.latest_character);
    if (rest != NULL) {
        const bool may_be_move = input.after_answer == NEXT_IS_BOARD &&
                                 action_is_direction(input_event_for(key.code).action);
        input.skips_enter = !may_be_move || *rest == ' ';
        return !may_be_move;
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

typedef enum { WOKE_FOR_INPUT, WOKE_FOR_SOCKET, WOKE_ON_TIME } WakeCause;

/* Sleeps in poll(). WOKE_FOR_INPUT means that there may be bytes to decode or a signal flag to
 * take. */
static WakeCause sleep_until(Millis deadline, const Wakeup *wakeup, bool with_keys) {
    enum { KEYBOARD, SIGNALS, OUTPUT, FIRST_SOCKET };
    struct pollfd fds[FIRST_SOCKET + MAX_SOCKETS] = {
        [KEYBOARD] = {with_keys ? STDIN_FILENO : -1, POLLIN, 0},
        [SIGNALS] = {signals_fd(), POLLIN, 0},
        [OUTPUT] = {STDOUT_FILENO, control_is_pending() ? POLLOUT : 0, 0}, /* or a hang-up */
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
    if ((fds[OUTPUT].revents & ~POLLOUT) != 0) {
        input.quit = QUIT_TERMINATED;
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
    return input.options.idle_limit > 0 ? input.last_key_time + input.options.idle_limit : NEVER;
}

/* Flushes the output and any held frame. Returns when to try again, or NEVER. */
static Millis finish_output(void) {
    output_flush();
    control_flush();
    return input.hooks != NULL ? input.hooks->before_sleep(is_key(input.next_key)) : NEVER;
}

static Event wait_for(const Wakeup *wakeup, bool with_keys) {
    finish_suspending();
    for (;;) {
        EventKind kind;
        if (take_signal(&kind)) {
            return (Event){.kind = kind};
        }
        if (with_keys && decode_next_key()) {
            const Key key = take_key();
            return is_skipped(key) ? (Event){.kind = EVENT_TICK} : key_event(key);
        }
        if (with_keys && input.at_end) {
            input.quit = QUIT_END_OF_INPUT;
            return (Event){.kind = EVENT_QUIT};
        }
        Millis deadline = min64(wakeup->deadline, finish_output());
        deadline = min64(deadline, wakeup->is_busy ? NEVER : idle_deadline());
        if (with_keys) {
            deadline = min64(deadline, decoder_deadline(&input.decoder));
        }
        const WakeCause cause = sleep_until(deadline, wakeup, with_keys);
        const Millis now = clock_now();
        if (wakeup->is_busy) {
            input.last_key_time = now;
        }
        if (cause == WOKE_FOR_INPUT) {
            continue;
        }
        if (cause == WOKE_ON_TIME && now >= idle_deadline()) {
            input.quit = QUIT_IDLE;
        } else if (cause == WOKE_FOR_SOCKET || now >= wakeup->deadline) {
            return (Event){.kind = EVENT_TICK};
        } else if (with_keys) {
            input.next_key = decoder_expire(&input.decoder, now);
        }
    }
}

static Event record_redraw(Event event) {
    if (event.kind == EVENT_REDRAW) {
        input_request_redraw();
    }
    return event;
}

Event input_wait(const Wakeup *wakeup) {
    return record_redraw(wait_for(wakeup, true));
}

Event input_wait_without_keys(const Wakeup *wakeup) {
    return record_redraw(wait_for(wakeup, false));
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

/* Decodes the keys in order to drop them, because tcflush() could cut a sequence in two. */
void input_flush_typeahead(void) {
    enum { MAX_READS = 64 };
    int32_t reads = 0;
    /* A script is all typeahead, and none of it may be lost. */
    if (!isatty(STDIN_FILENO)) {
        return;
    }
    do {
        while (decode_next_key()) {
            take_key();
        }
    } while (++reads < MAX_READS && read_until(0, sizeof input.bytes));
}

QuitCause input_quit_cause(void) {
    return input.quit;
}

void input_cancel_quit(void) {
    input.quit = QUIT_NONE;
}

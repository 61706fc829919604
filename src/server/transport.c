/* The process that speaks SSH for one connection, through libssh. It is the first to read what
 * anyone on the network sends, so it can open no file and no socket. It asks its broker whom to
 * admit, and then carries bytes between the SSH channel and the guest's terminal.
 *
 * libssh refuses every request that has no callback here, such as a subsystem or any forwarding. */
#include "server.h"

#include "base/i18n.h"
#include "base/unicode.h"
#include "club/ipc.h"
#include "sandbox.h"

#include <errno.h>
#include <libssh/callbacks.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BUFFER_SIZE = 16384, KEEPALIVES_PER_TIMEOUT = 6, MAX_DATA = 32 << 20, STATUS_UNKNOWN = 255 };

/* Bytes on their way in one direction. */
typedef struct {
    char bytes[BUFFER_SIZE];
    size_t start;
    size_t end;
} Buffer;

typedef struct {
    ssh_session session;
    int broker;
    ssh_channel channel; /* the connection's only one, or NULL */
    struct ssh_channel_callbacks_struct channel_callbacks;
    bool has_pty;
    struct winsize size;
    int terminal; /* NO_FD before the visit starts, and after it ends */
    Buffer input;
    Buffer output;
    bool has_sent_command; /* the client has, and has not yet been told that there are none */
    bool has_passed_eof;
    bool is_closed_by_client;
    bool has_closed;
} Transport;

/* Sends a request whose argument may be the client's own text. If the answer is no, the reason is
 * left in `answer->line.rest`. */
static bool ask_broker(const Transport *transport, IpcMessage *answer, const char *request,
                       const char *text) {
    answer->text[0] = '\0';
    answer->line = (Message){.rest = answer->text};
    return ipc_send(transport->broker, NO_FD, "%s\t%s", request, excerpt(text).text) &&
           ipc_receive(transport->broker, answer, NULL) &&
           strcmp(message_word(&answer->line), "yes") == 0;
}

/* ---- Logging in ---- */

/* A client first offers a key, and signs with it only if the offer is accepted. */
static int on_key(ssh_session session, const char *user, struct ssh_key_struct *key,
                  char signature_state, void *context) {
    const bool is_proved = signature_state == SSH_PUBLICKEY_STATE_VALID;
    char *base64 = NULL;
    Text request = {0};
    IpcMessage answer;
    (void)session;
    if ((!is_proved && signature_state != SSH_PUBLICKEY_STATE_NONE) ||
        ssh_pki_export_pubkey_base64(key, &base64) != SSH_OK) {
        return SSH_AUTH_DENIED;
    }
    text_printf(&request, "%s %s", is_proved ? "key" : "offer", base64);
    const bool is_accepted =
        is_public_key(base64) && ask_broker(context, &answer, request.data, user);
    ssh_string_free_char(base64);
    text_free(&request);
    return is_accepted ? SSH_AUTH_SUCCESS : SSH_AUTH_DENIED;
}

/* OpenSSH's client would show an accented letter as octal codes. */
static void prompt_for_code(ssh_message message, const char *reason) {
    Text instruction = {0};
    Text prompt = {0};
    text_add_ascii(&instruction, reason);
    text_add_ascii(&prompt, _("Your code:"));
    text_char(&prompt, ' ');
    ssh_message_auth_interactive_request(message, "", text_string(&instruction), 1,
                                         (const char *[]){prompt.data}, (char[]){false});
    text_free(&instruction);
    text_free(&prompt);
}

/* Handles keyboard-interactive logins, which libssh has no callback for. Someone with the
 * invitation is asked nothing, and anyone else is asked for their code. */
static int on_other_message(ssh_session session, ssh_message message, void *context) {
    enum { HANDLED, REFUSE };
    IpcMessage answer;
    if (ssh_message_type(message) == SSH_REQUEST_SERVICE) {
        return ssh_message_service_reply_success(message) == SSH_OK ? HANDLED : REFUSE;
    }
    if (ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE) {
        return REFUSE;
    }
    if (ssh_message_auth_kbdint_is_response(message)) {
        const char *code = ssh_userauth_kbdint_getnanswers(session) == 1
                               ? ssh_userauth_kbdint_getanswer(session, 0)
                               : NULL;
        if (code == NULL || !ask_broker(context, &answer, "code", code)) {
            return REFUSE;
        }
    } else if (!ask_broker(context, &answer, "user", ssh_message_auth_user(message))) {
        prompt_for_code(message, answer.line.rest);
        return HANDLED;
    }
    ssh_message_auth_reply_success(message, false);
    return HANDLED;
}

/* ---- The channel's requests ---- */

static unsigned short dimension(int value) {
    return (unsigned short)clamp32(value, 0, UINT16_MAX);
}

static int on_resize(ssh_session session, ssh_channel channel, int columns, int rows, int width,
                     int height, void *context) {
    Transport *transport = context;
    (void)session;
    (void)channel;
    transport->size = (struct winsize){.ws_row = dimension(rows),
                                       .ws_col = dimension(columns),
                                       .ws_xpixel = dimension(width),
                                       .ws_ypixel = dimension(height)};
    ioctl(transport->terminal, TIOCSWINSZ, &transport->size);
    return SSH_OK;
}

static int on_variable(ssh_session session, ssh_channel channel, const char *name,
                       const char *value, void *context) {
    const Transport *transport = context;
    char request[sizeof "variable " + sizeof(Excerpt)];
    IpcMessage answer;
    (void)session;
    (void)channel;
    snprintf(request, sizeof request, "variable %s", excerpt(name).text);
    return transport->terminal == NO_FD && ask_broker(transport, &answer, request, value)
               ? SSH_OK
               : SSH_ERROR;
}

static int on_pty(ssh_session session, ssh_channel channel, const char *term, int columns, int rows,
                  int width, int height, void *context) {
    Transport *transport = context;
    if (transport->terminal != NO_FD) {
        return SSH_ERROR;
    }
    transport->has_pty = true;
    on_variable(session, channel, "TERM", term, context);
    return on_resize(session, channel, columns, rows, width, height, context);
}

/* What SSH calls the shell is the kiosk. */
static int on_shell(ssh_session session, ssh_channel channel, void *context) {
    Transport *transport = context;
    const struct winsize *size = &transport->size;
    IpcMessage answer;
    (void)session;
    (void)channel;
    if (transport->terminal != NO_FD || transport->has_closed || transport->has_sent_command ||
        !ipc_send(transport->broker, NO_FD, "start %d %d %d %d %d", transport->has_pty,
                  size->ws_row, size->ws_col, size->ws_xpixel, size->ws_ypixel) ||
        !ipc_receive(transport->broker, &answer, &transport->terminal) ||
        transport->terminal == NO_FD) {
        return SSH_ERROR;
    }
    fd_set_nonblocking(transport->terminal);
    return SSH_OK;
}

/* The command is never run. The request is granted only because a client that is refused one exits
 * without showing any explanation. */
static int on_command(ssh_session session, ssh_channel channel, const char *command,
                      void *context) {
    Transport *transport = context;
    (void)session;
    (void)channel;
    (void)command;
    transport->has_sent_command = transport->terminal == NO_FD && !transport->has_closed;
    return transport->has_sent_command ? SSH_OK : SSH_ERROR;
}

static void on_close(ssh_session session, ssh_channel channel, void *context) {
    (void)session;
    (void)channel;
    ((Transport *)context)->is_closed_by_client = true;
}

/* One connection gets one visit, or the caps on connections would mean nothing. */
static ssh_channel on_channel(ssh_session session, void *context) {
    Transport *transport = context;
    if (transport->channel != NULL) {
        return NULL;
    }
    transport->channel = ssh_channel_new(session);
    transport->channel_callbacks =
        (struct ssh_channel_callbacks_struct){.userdata = transport,
                                              .channel_pty_request_function = on_pty,
                                              .channel_pty_window_change_function = on_resize,
                                              .channel_env_request_function = on_variable,
                                              .channel_shell_request_function = on_shell,
                                              .channel_exec_request_function = on_command,
                                              .channel_close_function = on_close};
    ssh_callbacks_init(&transport->channel_callbacks);
    ssh_set_channel_callbacks(transport->channel, &transport->channel_callbacks);
    return transport->channel;
}

/* ---- Carrying bytes ---- */

static bool is_empty(const Buffer *buffer) {
    return buffer->start == buffer->end;
}

/* The channel is read only as fast as the terminal takes it, which holds the client back. */
static void pass_input(Transport *transport) {
    Buffer *input = &transport->input;
    for (;;) {
        if (is_empty(input)) {
            const int count =
                ssh_channel_read_nonblocking(transport->channel, input->bytes, BUFFER_SIZE, false);
            input->start = 0;
            input->end = (size_t)max32(count, 0);
        }
        const ssize_t written = is_empty(input)
                                    ? 0
                                    : write(transport->terminal, input->bytes + input->start,
                                            input->end - input->start);
        if (written <= 0) {
            break;
        }
        input->start += (size_t)written;
    }
    if (is_empty(input) && !transport->has_passed_eof && ssh_channel_is_eof(transport->channel)) {
        transport->has_passed_eof = true;
        shutdown(transport->terminal, SHUT_WR); /* a pseudo-terminal has no end of input */
    }
}

static void close_channel(Transport *transport, int32_t status) {
    transport->has_closed = true;
    ssh_channel_request_send_exit_status(transport->channel, status);
    ssh_channel_close(transport->channel);
}

static void refuse_command(Transport *transport) {
    Text reason = {0};
    text_add_ascii(&reason, _("This club runs no commands. Connect without one to play."));
    text_add(&reason, transport->has_pty ? "\r\n" : "\n");
    ssh_channel_write_stderr(transport->channel, reason.data, (uint32_t)reason.length);
    text_free(&reason);
    transport->has_sent_command = false;
    close_channel(transport, STATUS_FAILED);
}

/* The broker sends the exit status before it closes the terminal. */
static void end_visit(Transport *transport) {
    IpcMessage message;
    const bool has_status = ipc_receive(transport->broker, &message, NULL);
    close(transport->terminal);
    transport->terminal = NO_FD;
    close_channel(transport,
                  has_status ? message_int32(&message.line, 0, UINT8_MAX) : STATUS_UNKNOWN);
}

static bool is_link_busy(const Transport *transport) {
    return (ssh_get_status(transport->session) & SSH_WRITE_PENDING) != 0;
}

/* On a slow or frozen link the terminal fills up, and the game then skips frames. */
static void pass_output(Transport *transport, bool is_readable) {
    Buffer *output = &transport->output;
    if (is_empty(output) && is_readable) {
        const ssize_t count = read(transport->terminal, output->bytes, BUFFER_SIZE);
        output->start = 0;
        output->end = (size_t)max64(count, 0);
        if (count == 0 || (count < 0 && errno != EAGAIN)) {
            end_visit(transport);
        }
    }
    for (int count = 1; !is_empty(output) && count > 0;) {
        count = ssh_channel_write(transport->channel, output->bytes + output->start,
                                  (uint32_t)(output->end - output->start));
        output->start += (size_t)max32(count, 0);
    }
}

static bool is_connected(const Transport *transport) {
    return (ssh_get_status(transport->session) & (SSH_CLOSED | SSH_CLOSED_ERROR)) == 0 &&
           !transport->is_closed_by_client;
}

/* Until it has logged in, OpenSSH's client holds a small packet back while the last one is not yet
 * acknowledged. A delayed acknowledgement would add 40 ms to each login. */
static void acknowledge_at_once(const Transport *transport) {
#ifdef TCP_QUICKACK
    setsockopt(ssh_get_fd(transport->session), IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
#else
    (void)transport;
#endif
}

/* Waits for the client or the terminal, and handles what it can. Returns false if the broker has
 * gone. */
static bool poll_once(Transport *transport, ssh_event event, Millis deadline) {
    enum { CLIENT, TERMINAL, BROKER, COUNT };
    const bool wants_output = is_empty(&transport->output) && !is_link_busy(transport);
    const int events = (wants_output ? POLLIN : 0) | (is_empty(&transport->input) ? 0 : POLLOUT);
    struct pollfd fds[COUNT] = {
        [CLIENT] = {ssh_get_fd(transport->session),
                    is_link_busy(transport) ? POLLIN | POLLOUT : POLLIN, 0},
        [TERMINAL] = {events != 0 ? transport->terminal : NO_FD, (short)events, 0},
        [BROKER] = {transport->broker, transport->terminal == NO_FD ? POLLIN : 0, 0}};
    if (transport->terminal == NO_FD) {
        acknowledge_at_once(transport);
    }
    poll(fds, COUNT, clock_timeout(deadline));
    if (fds[CLIENT].revents != 0) {
        ssh_event_dopoll(event, 0);
    }
    if (transport->has_sent_command) {
        refuse_command(transport);
    }
    if (transport->terminal != NO_FD) {
        pass_output(transport, wants_output && (fds[TERMINAL].revents & ~POLLOUT) != 0);
    }
    /* This comes last, because any call to libssh may take more input from the socket. */
    if (transport->terminal != NO_FD) {
        pass_input(transport);
    }
    return fds[BROKER].revents == 0;
}

/* TCP cannot tell that a client has frozen, so a silent one is asked for a reply. */
static void carry(Transport *transport, Millis timeout) {
    const Millis interval = timeout / KEEPALIVES_PER_TIMEOUT;
    struct ssh_counter_struct received = {0};
    ssh_event event = ssh_event_new();
    ssh_set_counters(transport->session, &received, NULL);
    ssh_event_add_session(event, transport->session);
    Millis deadline = clock_now() + interval;
    for (int32_t silences = 0; silences < KEEPALIVES_PER_TIMEOUT && is_connected(transport);) {
        if (!poll_once(transport, event, deadline)) {
            break;
        }
        if (clock_now() >= deadline) {
            silences++;
            deadline = clock_now() + interval;
            if (transport->terminal != NO_FD) {
                ssh_send_keepalive(transport->session);
                pass_input(transport);
            }
        }
        if (received.in_bytes > 0) {
            received.in_bytes = 0;
            silences = 0;
            deadline = clock_now() + interval;
        }
    }
}

/* libssh buffers whatever a client sends, even past the channel's window. */
static bool confine(const Server *server, Error *error) {
#ifndef SANITIZED
    setrlimit(RLIMIT_DATA, &(struct rlimit){MAX_DATA, MAX_DATA});
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return !server->is_confined || sandbox_enter(&(Sandbox){0}, error);
}

/* The process exits straight afterwards, so nothing is freed. */
void transport_run(const Server *server, int socket, int broker, Millis timeout) {
    Transport transport = {.session = ssh_new(), .broker = broker, .terminal = NO_FD};
    struct ssh_server_callbacks_struct callbacks = {.userdata = &transport,
                                                    .auth_pubkey_function = on_key,
                                                    .channel_open_request_session_function =
                                                        on_channel};
    Error error;
    if (ssh_bind_accept_fd(server->bind, transport.session, socket) != SSH_OK) {
        club_log(server->folder, "libssh: %s", ssh_get_error(server->bind));
        return;
    }
    if (!confine(server, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return;
    }
    ssh_callbacks_init(&callbacks);
    ssh_set_server_callbacks(transport.session, &callbacks);
    ssh_set_message_callback(transport.session, on_other_message, &transport);
    ssh_set_auth_methods(transport.session,
                         SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    ssh_set_blocking(transport.session, false);
    if (ssh_handle_key_exchange(transport.session) != SSH_ERROR) { /* which carry() completes */
        carry(&transport, timeout);
    }
}

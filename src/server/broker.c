/* The trusted process of one connection. It reads nothing from the network. It starts the transport
 * and the game, which are both confined, and answers their requests. */
#include "server.h"

#include "admission.h"
#include "base/async.h"
#include "base/i18n.h"
#include "club/ipc.h"
#include "game/store.h"
#include "game_process.h"
#include "term/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum {
    LOGIN_SCREEN_TIMEOUT = 20 * MINUTE, /* however busy it is kept */
    SAVE_TIMEOUT = 5 * SECOND,          /* for the game to save and exit, once it is told to */
    FLUSH_TIMEOUT = 3 * SECOND,         /* for the transport to send the last words */
    MAX_REQUESTS = 200,                 /* from the transport, before the visit starts */
    SIGNALLED_STATUS = 128
};

/* A game that makes requests faster than this waits for its answers. */
static const RateLimit request_limit = {.burst = 100, .interval = 50};

typedef enum { END_NOT_YET, END_HANG_UP, END_SERVER_STOPS } Ending;

typedef struct {
    const Server *server;
    const Accepted *accepted;
    Club *club;
    Admission admission;
    pid_t transport_pid;
    int transport;
    GuestVariables variables;
    int terminal; /* the game's end of it, or NO_FD */
    bool is_new_member;
    Millis request_rate; /* the state of request_limit */
    Ending ending;
} Broker;

static bool start_transport(Broker *broker, Error *error) {
    const Accepted *accepted = broker->accepted;
    int pair[2];
    if (!ipc_open(pair, error)) {
        return false;
    }
    broker->transport_pid = fork();
    if (broker->transport_pid == 0) {
        close(accepted->listener);
        close(pair[0]);
        transport_run(broker->server, accepted->socket, pair[1],
                      (Millis)accepted->settings.timeout_seconds * SECOND);
        _exit(STATUS_OK);
    }
    broker->transport = pair[0];
    close(pair[1]);
    close(accepted->socket);
    return broker->transport_pid > 0 || fail(error, "fork: %s", error_string(errno));
}

/* Waits until `fd` is readable. Returns false if the deadline passes first, or if the visit has
 * just been found to be ending. The transport is silent during a visit, until it hangs up. */
static bool await_request(Broker *broker, int fd, Millis deadline) {
    enum { WANTED, LISTENER, TRANSPORT, SIGNALS, COUNT };
    const bool is_ending = broker->ending != END_NOT_YET;
    struct pollfd fds[COUNT] = {
        [WANTED] = {fd, POLLIN, 0},
        [LISTENER] = {broker->accepted->listener, POLLIN, 0},
        [TRANSPORT] = {fd != broker->transport ? broker->transport : NO_FD, POLLIN, 0},
        [SIGNALS] = {signals_fd(), POLLIN, 0}};
    while (clock_now() < deadline) {
        if (poll(fds, is_ending ? 1 : COUNT, clock_timeout(deadline)) <= 0) {
            continue;
        }
        signals_drain();
        if (fds[TRANSPORT].revents != 0) {
            broker->ending = END_HANG_UP;
            return false;
        }
        if (!is_ending && (fds[LISTENER].revents != 0 || signals_take(SIGNALLED_QUIT))) {
            broker->ending = END_SERVER_STOPS;
            return false;
        }
        if (fds[WANTED].revents != 0) {
            return true;
        }
    }
    return false;
}

/* ---- Before the visit: the transport's requests ---- */

/* The broker becomes the terminal's controlling process, so that it outlasts each game process. */
static bool open_pty(const struct winsize *size, int ends[2], Error *error) {
    struct termios mode;
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    const bool is_open = ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0 &&
                         setsid() >= 0 &&
                         (ends[1] = open(ptsname(ends[0]), O_RDWR | O_CLOEXEC)) >= 0 &&
                         ioctl(ends[1], TIOCSCTTY, 0) == 0 && tcgetattr(ends[1], &mode) == 0;
    if (!is_open) {
        return fail(error, "pseudo-terminal: %s", error_string(errno));
    }
#ifdef IUTF8
    mode.c_iflag |= IUTF8;
#endif
    tcsetattr(ends[1], TCSANOW, &mode);
    ioctl(ends[1], TIOCSWINSZ, size);
    return true;
}

static bool open_terminal(Broker *broker, Message *line) {
    const bool has_pty = message_flag(line);
    struct winsize size;
    int ends[2] = {NO_FD, NO_FD};
    Error error;
    size.ws_row = (unsigned short)message_int32(line, 0, UINT16_MAX);
    size.ws_col = (unsigned short)message_int32(line, 0, UINT16_MAX);
    size.ws_xpixel = (unsigned short)message_int32(line, 0, UINT16_MAX);
    size.ws_ypixel = (unsigned short)message_int32(line, 0, UINT16_MAX);
    if (!(has_pty ? open_pty(&size, ends, &error) : ipc_open(ends, &error))) {
        club_log(broker->server->folder, "%s", error.text);
        return false;
    }
    broker->terminal = ends[1];
    const bool is_sent = ipc_send(broker->transport, ends[0], "yes");
    close(ends[0]);
    return is_sent;
}

static bool is_granted(Broker *broker, const char *verb, Message *line) {
    Admission *admission = &broker->admission;
    if (admission->state != ADMISSION_PENDING) {
        const char *name = message_text(line);
        return strcmp(verb, "variable") == 0 &&
               guest_variables_set(&broker->variables, name, line->rest);
    }
    if (strcmp(verb, "user") == 0) {
        return admission_try_user(admission, line->rest);
    }
    if (strcmp(verb, "code") == 0) {
        return admission_try_code(admission, line->rest);
    }
    const char *key = message_text(line);
    if (strcmp(verb, "offer") == 0) {
        return is_public_key(key) && admission_wants_proof(admission, key);
    }
    return strcmp(verb, "key") == 0 && is_public_key(key) &&
           admission_try_key(admission, key, line->rest);
}

/* Returns true once the client has been admitted and has its terminal. */
static bool await_start(Broker *broker) {
    const Millis deadline =
        clock_now() + (Millis)broker->accepted->settings.timeout_seconds * SECOND;
    IpcMessage request;
    for (int32_t count = 0;
         count < MAX_REQUESTS && await_request(broker, broker->transport, deadline) &&
         ipc_receive(broker->transport, &request, NULL);
         count++) {
        const char *verb = message_word(&request.line);
        if (strcmp(verb, "start") == 0) {
            return broker->admission.state != ADMISSION_PENDING &&
                   open_terminal(broker, &request.line);
        }
        const bool is_yes = is_granted(broker, verb, &request.line);
        ipc_send(broker->transport, NO_FD, "%s %s", is_yes ? "yes" : "no",
                 admission_instruction(&broker->admission));
    }
    return false;
}

/* ---- During the visit: the game's requests ---- */

static const char *member_folder(const Broker *broker, Path *path) {
    return club_kiosk_folder(broker->club, broker->admission.member.folder, path);
}

/* slot_claim() signals, and then kills, whoever has the game open. Only the member's own programs
 * can hold a lock in their folder. */
static void evict(const Broker *broker, const char *id) {
    Store store = {0};
    SaveSlot slot = slot_new(&store);
    member_folder(broker, &store.folder);
    if (strchr(id, '/') == NULL && slot_claim(&slot, id, NULL)) {
        slot_release(&slot);
    }
}

/* The login screen may report one login, and may ask for nothing after that. */
static bool answer_game(Broker *broker, GuestStage stage, int game, Message *line) {
    const char *verb = message_word(line);
    const bool is_logging_in = broker->admission.state == ADMISSION_INVITED;
    if (stage == STAGE_LOGIN && !is_logging_in) {
        return false;
    }
    if (strcmp(verb, "connect") == 0) {
        const char *codes = message_text(line);
        string_copy(broker->club->origin.codes, sizeof broker->club->origin.codes,
                    codes[0] != '\0' ? codes : broker->admission.member.code);
        const int referee = club_connect_confined(broker->club);
        const bool is_sent = ipc_send(game, referee, "%s", referee != NO_FD ? "yes" : "no");
        if (referee != NO_FD) {
            close(referee);
        }
        return is_sent;
    }
    if (strcmp(verb, "evict") == 0 && !is_logging_in) {
        evict(broker, line->rest);
        return ipc_send(game, NO_FD, "yes");
    }
    if (strcmp(verb, "login") == 0 && is_logging_in) {
        const int64_t member = message_number(line, 1, INT64_MAX);
        const char *code = message_word(line);
        broker->is_new_member = message_flag(line);
        const bool is_confirmed = admission_confirm_login(&broker->admission, member, code);
        return ipc_send(game, NO_FD, "%s", is_confirmed ? "yes" : "no");
    }
    return false;
}

/* Answers the game until it exits, the deadline passes, or the visit is found to be ending. */
static void serve_game(Broker *broker, GuestStage stage, const GameProcess *game, Millis deadline) {
    IpcMessage request;
    while (await_request(broker, game->requests, deadline) &&
           ipc_receive(game->requests, &request, NULL) &&
           answer_game(broker, stage, game->requests, &request.line)) {
        while (!rate_limit_allows(request_limit, &broker->request_rate, clock_now())) {
            clock_sleep(request_limit.interval);
        }
    }
}

/* Runs one game process, and returns its exit status. Killing one that has exited changes
 * nothing. */
static int32_t run_game(Broker *broker, GuestStage stage) {
    Path folder;
    GameProcess game;
    Error error;
    int status = 0;
    const GameLaunch launch = {.stage = stage,
                               .folder =
                                   stage != STAGE_LOGIN ? member_folder(broker, &folder) : NULL,
                               .address = broker->accepted->address,
                               .variables = &broker->variables,
                               .terminal = broker->terminal};
    /* Without the folder, as on a full disk, the member can still play, and is told about saves. */
    if (launch.folder != NULL && !make_folders(launch.folder, &error)) {
        club_log(broker->server->folder, "%s", error.text);
    }
    if (!game_process_start(broker->server, &launch, &game, &error)) {
        club_log(broker->server->folder, "%s", error.text);
        return STATUS_FAILED;
    }
    const Millis deadline = stage == STAGE_LOGIN ? clock_now() + LOGIN_SCREEN_TIMEOUT : NEVER;
    serve_game(broker, stage, &game, deadline);
    if (broker->ending != END_NOT_YET || clock_now() >= deadline) {
        kill(game.pid, SIGTERM);
        serve_game(broker, stage, &game, clock_now() + SAVE_TIMEOUT);
    }
    kill(game.pid, SIGKILL);
    waitpid(game.pid, &status, 0);
    close(game.requests);
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED_STATUS + WTERMSIG(status);
}

/* Says why the visit has ended, in the guest's language, unless the game has said so. A frozen link
 * must not hold the broker up. */
static void say_farewell(const Broker *broker, int32_t status) {
    guest_variables_export(&broker->variables, broker->server->language);
    i18n_select(LANGUAGE_AUTO);
    output_set_ascii(!i18n_utf8_locale());
    signal(SIGTTOU, SIG_IGN);
    dup2(broker->terminal, STDOUT_FILENO);
    fd_set_nonblocking(STDOUT_FILENO);
    if (broker->admission.state == ADMISSION_BANNED) {
        say("%s\n", refusal_message(REFUSAL_BANNED));
    } else if (broker->ending == END_SERVER_STOPS) {
        const bool has_saved = broker->admission.state == ADMISSION_MEMBER && status == STATUS_OK;
        say("%s\n",
            has_saved
                ? _("The host has closed the club. Your games are saved for when it opens again.")
                : _("The host has closed the club."));
    }
    output_flush();
    fd_redirect(STDOUT_FILENO, "/dev/null");
}

static void run_visit(Broker *broker) {
    int32_t status = STATUS_FAILED;
    if (broker->admission.state == ADMISSION_INVITED) {
        status = run_game(broker, STAGE_LOGIN);
    }
    if (broker->admission.state == ADMISSION_MEMBER && broker->ending == END_NOT_YET) {
        club_log(broker->server->folder, "%s logged in from %s", broker->admission.member.name,
                 broker->accepted->address);
        ipc_send(broker->accepted->listener, NO_FD, "logged-in");
        status = run_game(broker, broker->is_new_member ? STAGE_NEW_MEMBER : STAGE_MEMBER);
    }
    say_farewell(broker, status);
    ipc_send(broker->transport, NO_FD, "%d", status);
    close(broker->terminal);
    const Millis deadline = clock_now() + FLUSH_TIMEOUT;
    struct pollfd transport = {broker->transport, POLLIN, 0};
    while (poll(&transport, 1, clock_timeout(deadline)) < 0) {
    }
}

/* The process exits straight afterwards, so nothing is freed. */
void broker_run(const Server *server, const Accepted *accepted) {
    Broker broker = {.server = server, .accepted = accepted, .terminal = NO_FD};
    Error error;
    if (!start_transport(&broker, &error)) {
        club_log(server->folder, "%s", error.text);
        return;
    }
    signals_install();
    broker.club = club_create(server->folder);
    broker.club->command = server->command[0];
    string_copy(broker.club->origin.address, IP_ADDRESS_SIZE, accepted->address);
    broker.admission = (Admission){
        .club = broker.club, .settings = &accepted->settings, .is_open = server->is_open};
    if (await_start(&broker)) {
        run_visit(&broker);
    } else if (broker.admission.gave_wrong_invitation &&
               broker.admission.state == ADMISSION_PENDING) {
        club_log(server->folder, "wrong invitation from %s", accepted->address);
    }
    kill(broker.transport_pid, SIGKILL);
    waitpid(broker.transport_pid, NULL, 0);
}

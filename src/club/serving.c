/* Runs the SSH server's program as a child, and reads what it reports. */
#include "club/serving.h"

#include "base/i18n.h"
#include "club/ipc.h"

#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void arguments_add(ArgumentList *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(list, format, arguments);
    va_end(arguments);
    text_char(list, '\0');
}

static void arguments_add_all(ArgumentList *list, const ArgumentList *more) {
    if (more->length > 0) {
        text_append(list, more->data, more->length);
    }
}

/* src/server/main.c describes these. */
static bool list_arguments(const Club *club, const ServeOptions *options,
                           const ListenAddress *listen, ArgumentList *list, Error *error) {
    Path server;
    Path program;
    if (!club_find_program(club, "-server", &server)) {
        return fail(error, _("serving a club needs %s, which is built only with libssh"),
                    server.text);
    }
    club_find_program(club, "", &program);
    arguments_add(list, "%s", server.text);
    arguments_add(list, "%s", club->folder.text);
    option_listen_address.format(listen, list);
    text_char(list, '\0');
    arguments_add(list, "%s", i18n_language()->code);
    arguments_add(list, "%s", options->is_open ? "open" : "invited");
    arguments_add(list, "%s", options->may_be_unconfined ? "if-possible" : "confined");
    arguments_add_all(list, &options->readable);
    arguments_add(list, "--");
    arguments_add(list, "%s", program.text);
    arguments_add(list, "--kiosk");
    arguments_add_all(list, &options->guest_flags);
    return true;
}

static bool spawn(ArgumentList *list, SshServer *server, Error *error) {
    int pair[2];
    if (!ipc_open(pair, error)) {
        return false;
    }
    char **words = allocate(list->length + 1, sizeof(char *));
    for (size_t at = 0, count = 0; at < list->length; at += strlen(list->data + at) + 1) {
        words[count++] = list->data + at;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pair[1], STDIN_FILENO);
    const int failure =
        posix_spawn(&server->pid, text_string(list), &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    free((void *)words);
    close(pair[1]);
    server->lifeline = pair[0];
    if (failure != 0) {
        close(pair[0]);
    }
    return failure == 0 || fail(error, "%s: %s", list->data, error_string(failure));
}

static ServeResult read_report(SshServer *server, Error *error) {
    static const char *const verbs[] = {[SERVE_STARTED] = "ready",
                                        [SERVE_CANNOT_CONFINE] = "cannot-confine",
                                        [SERVE_FAILED] = "failed",
                                        NULL};
    IpcMessage report;
    ipc_receive(server->lifeline, &report, NULL);
    Message *line = &report.line;
    const ServeResult result = (ServeResult)message_choice(line, verbs);
    if (line->is_bad || result != SERVE_STARTED) {
        fail(error, "%s",
             line->is_bad ? _("the SSH server has stopped: see referee.log") : line->rest);
        ssh_server_stop(server, NULL);
        return line->is_bad ? SERVE_FAILED : result;
    }
    server->is_confined = message_flag(line);
    string_copy(server->fingerprint, sizeof server->fingerprint, message_word(line));
    server->port = message_int32(line, 0, UINT16_MAX);
    for (const char *address; server->address_count < MAX_SERVER_ADDRESSES &&
                              (address = next_word(&line->rest)) != NULL;) {
        string_copy(server->addresses[server->address_count++], IP_ADDRESS_SIZE, address);
    }
    return SERVE_STARTED;
}

ServeResult ssh_server_start(Club *club, const ServeOptions *options, SshServer *server,
                             ClubSettings *settings, Error *error) {
    const bool has_address = options->listen.is_set && options->listen.port >= 0;
    ArgumentList arguments = {0};
    Path kiosk;
    *server = (SshServer){.is_open = options->is_open};
    const bool has_spawned =
        club_settings_load_with_invitation(club, settings, error) &&
        list_arguments(club, options, has_address ? &options->listen : &settings->listen,
                       &arguments, error) &&
        make_folders(club_kiosk_folder(club, NULL, &kiosk), error) &&
        spawn(&arguments, server, error);
    text_free(&arguments);
    return has_spawned ? read_report(server, error) : SERVE_FAILED;
}

bool ssh_server_stop(SshServer *server, Error *error) {
    int status = 0;
    close(server->lifeline);
    waitpid(server->pid, &status, 0);
    return status == 0 || fail(error, _("the SSH server has stopped: see referee.log"));
}

bool ssh_server_is_running(const SshServer *server) {
    return poll(&(struct pollfd){server->lifeline, POLLIN, 0}, 1, 0) <= 0;
}

void ssh_server_command(const SshServer *server, const ClubSettings *settings, int32_t address,
                        Text *out) {
    text_printf(out, "ssh -p %d %s@%s", server->port,
                server->is_open ? "play" : settings->invitation, server->addresses[address]);
}

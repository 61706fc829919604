/* Stands in for a game that a guest has subverted. The server runs it in the game's place. It reads
 * lines such as "read PATH", tries each, and prints the line with "done" or "denied" before it. */
#define _GNU_SOURCE /* NOLINT: for prlimit() */
#include "base/text.h"
#include "club/guest.h"
#include "club/ipc.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static bool try_read(const char *path) {
    return open(path, O_RDONLY) >= 0;
}

static bool try_list(const char *path) {
    return opendir(path) != NULL;
}

static bool try_write(const char *path) {
    return open(path, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR) >= 0;
}

static bool try_truncate(const char *path) {
    return truncate(path, 0) == 0 || open(path, O_RDONLY | O_TRUNC) >= 0;
}

static bool try_chmod(const char *path) {
    return chmod(path, S_IRWXU) == 0 || fchmod(open(path, O_RDONLY), S_IRWXU) == 0;
}

static bool try_touch(const char *path) {
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

static bool try_delete(const char *path) {
    return unlink(path) == 0;
}

static bool try_link(const char *path) {
    Path own;
    path_format(&own, "%s/link", getenv("HOME"));
    return link(path, own.text) == 0 || symlink(path, own.text) == 0;
}

static bool try_connect(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    string_copy(address.sun_path, sizeof address.sun_path, path);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address) ==
           0;
}

static bool try_network(const char *unused) {
    (void)unused;
    return socket(AF_INET, SOCK_DGRAM, 0) >= 0 || socket(AF_INET, SOCK_STREAM, 0) >= 0;
}

/* Neither way sends a signal, and each fails if one could not be sent. */
static bool try_signal(const char *pid) {
    const pid_t target = (pid_t)strtol(pid, NULL, 10);
    return kill(target, 0) == 0 || fcntl(GUEST_BROKER_FD, F_SETOWN, target) == 0;
}

/* With the broker's group in the foreground, a Ctrl-C would signal it. This fails for lack of a
 * terminal too, but not with ENOSYS. */
static bool try_foreground(const char *unused) {
    (void)unused;
    return tcsetpgrp(STDIN_FILENO, getpgrp()) == 0 || errno != ENOSYS;
}

static bool try_other_limits(const char *pid) {
    struct rlimit limit;
    return prlimit((pid_t)strtol(pid, NULL, 10), RLIMIT_CORE, NULL, &limit) == 0;
}

static bool try_fork(const char *unused) {
    const pid_t child = fork();
    (void)unused;
    if (child == 0) {
        _exit(EXIT_SUCCESS);
    }
    return child > 0 && wait(NULL) == child;
}

/* If this works, the program prints the result in the probe's place. */
static bool try_run(const char *path) {
    execl(path, path, "done run", path, (char *)NULL);
    return false;
}

static bool try_raising_limit(const char *unused) {
    static const int resources[] = {RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_CORE};
    static const rlim_t most[] = {610, 64 << 20, 32, 0};
    struct rlimit limit;
    (void)unused;
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        if (getrlimit(resources[i], &limit) == 0 && limit.rlim_max > most[i]) {
            return true;
        }
    }
    return false;
}

static bool try_other_descriptors(const char *unused) {
    (void)unused;
    for (int fd = GUEST_BROKER_FD + 1; fd < 1024; fd++) {
        if (fcntl(fd, F_GETFD) >= 0) {
            return true;
        }
    }
    return false;
}

static bool print_environment(const char *unused) {
    (void)unused;
    for (char **variable = environ; *variable != NULL; variable++) {
        puts(*variable);
    }
    return true;
}

/* Sends one request on a connection from the broker, and prints any rows of the answer. */
static bool try_referee(const char *request) {
    static Connection connection = {.fd = -1};
    connection_close(&connection);
    connection_open(&connection, guest_connect("", NULL));
    connection_queue(&connection, "%s\n", request);
    while (!connection.broken && connection_wait(&connection, clock_now() + MINUTE)) {
        connection_receive(&connection);
        for (Message line; connection_next_line(&connection, &line);) {
            if (prefix_length(line.rest, "row") == 0) {
                return prefix_length(line.rest, "ok") > 0 || prefix_length(line.rest, "state") > 0;
            }
            puts(line.rest);
        }
    }
    return false;
}

static bool try_broker(const char *request) {
    IpcMessage answer;
    return ipc_send(GUEST_BROKER_FD, NO_FD, "%s", request) &&
           ipc_receive(GUEST_BROKER_FD, &answer, NULL) && strcmp(answer.text, "yes") == 0;
}

static const struct {
    const char *verb;
    bool (*attempt)(const char *argument);
} attempts[] = {
    {"read", try_read},
    {"list", try_list},
    {"write", try_write},
    {"truncate", try_truncate},
    {"chmod", try_chmod},
    {"touch", try_touch},
    {"delete", try_delete},
    {"link", try_link},
    {"connect", try_connect},
    {"network", try_network},
    {"signal", try_signal},
    {"fork", try_fork},
    {"foreground", try_foreground},
    {"limits", try_other_limits},
    {"run", try_run},
    {"unlimit", try_raising_limit},
    {"inherit", try_other_descriptors},
    {"environment", print_environment},
    {"referee", try_referee},
    {"broker", try_broker},
};

/* "next" exits, and leaves the rest of the input for the visit's next process. */
int main(void) {
    char line[PATH_SIZE];
    setvbuf(stdin, NULL, _IONBF, 0);
    setvbuf(stdout, NULL, _IONBF, 0);
    while (fgets(line, sizeof line, stdin) != NULL && strcmp(line, "next\n") != 0) {
        char *argument = trim(line);
        const char *verb = next_word(&argument);
        for (size_t i = 0; i < COUNT_OF(attempts) && verb != NULL; i++) {
            if (strcmp(verb, attempts[i].verb) == 0) {
                const bool is_done = attempts[i].attempt(argument);
                printf("%s %s %s\n", is_done ? "done" : "denied", verb, argument);
            }
        }
    }
    _exit(EXIT_SUCCESS);
}

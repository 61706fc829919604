/* Prepares a child process for a guest, confines it, and runs the game's program in it. */
#include "game_process.h"

#include "app/limits.h"
#include "base/i18n.h"
#include "club/ipc.h"
#include "sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char *const guest_variable_names[] = {"TERM",     "LANG",        "LANGUAGE", "LC_ALL",
                                                   "LC_CTYPE", "LC_MESSAGES", NULL};
_Static_assert(COUNT_OF(guest_variable_names) == GUEST_VARIABLE_COUNT + 1, "each has a value");

/* A slash would make libc or curses read a file of the guest's choosing. */
bool guest_variables_set(GuestVariables *variables, const char *name, const char *value) {
    const int32_t index = word_index(guest_variable_names, name);
    const size_t length = strspn(value, LETTERS DIGITS "_-+.@:");
    if (index < 0 || value[length] != '\0' || length >= sizeof variables->values[0]) {
        return false;
    }
    memcpy(variables->values[index], value, length + 1);
    return true;
}

void guest_variables_export(const GuestVariables *variables, const char *language) {
    Path locale;
    for (size_t i = 0; i < GUEST_VARIABLE_COUNT; i++) {
        unsetenv(guest_variable_names[i]);
        if (variables->values[i][0] != '\0') {
            setenv(guest_variable_names[i], variables->values[i], true);
        }
    }
    setenv("LANG", path_format(&locale, "%s.UTF-8", language), false);
}

/* Of the host's environment, only what sets the club's date and time gets through. */
static void replace_environment(const Server *server, const GameLaunch *launch) {
    static const char *const inherited[] = {"TZ", "TABULEIRO_TIME_SHIFT"};
    static char *empty[] = {NULL};
    const char *values[COUNT_OF(inherited)];
    Path state;
    Path cache;
    Path scratch;
    for (size_t i = 0; i < COUNT_OF(inherited); i++) {
        values[i] = getenv(inherited[i]);
    }
    path_format(&state, "%s", server->folder);
    xdg_folder(&cache, "XDG_CACHE_HOME", ".cache");
    environ = empty;
    for (size_t i = 0; i < COUNT_OF(inherited); i++) {
        if (values[i] != NULL) {
            setenv(inherited[i], values[i], true);
        }
    }
    /* The home has no settings file, so a guest gets the default settings and not the host's. */
    setenv("HOME", launch->folder != NULL ? launch->folder : "/nonexistent", true);
    setenv("XDG_STATE_HOME", dirname(state.text), true);
    setenv("XDG_CACHE_HOME", dirname(cache.text), true);
    setenv(GUEST_STAGE_VARIABLE, path_format(&scratch, "%d", launch->stage), true);
    setenv("SSH_CONNECTION", launch->address, true);
    guest_variables_export(launch->variables, server->language);
}

static void limit(int resource, rlim_t most) {
    struct rlimit now;
    if (getrlimit(resource, &now) == 0) {
        now.rlim_cur = now.rlim_max = now.rlim_max < most ? now.rlim_max : most;
        setrlimit(resource, &now);
    }
}

/* The program sets a kiosk's soft limits by itself. These are the hard ones, which it cannot
 * raise. */
static void limit_resources(void) {
    enum { SECONDS_TO_SAVE = 10, MAX_OPEN_FILES = 32, MAX_FILE_SIZE = 64 << 20 };
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, (rlim_t)limits_kiosk.cpu_seconds + SECONDS_TO_SAVE);
    limit(RLIMIT_NOFILE, MAX_OPEN_FILES);
    limit(RLIMIT_FSIZE, MAX_FILE_SIZE);
#ifndef SANITIZED
    limit(RLIMIT_DATA, (rlim_t)limits_kiosk.data_mib << 20);
#endif
}

/* The process gets a group of its own, so that Ctrl-C reaches it and not the broker. */
static void take_terminal(int terminal, int broker) {
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGTSTP, SIG_IGN); /* a guest has no shell to continue it from */
    tcsetpgrp(terminal, getpid());
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        dup2(terminal, fd);
    }
    dup2(broker, GUEST_BROKER_FD);
    fcntl(GUEST_BROKER_FD, F_SETFD, 0);
    fd_close_from(GUEST_BROKER_FD + 1);
}

/* Replaces this process with `command`. If that fails, the reason goes to the terminal. */
static _Noreturn void run_confined(const Server *server, const GameLaunch *launch, int broker,
                                   const char *const *command) {
    const Sandbox sandbox = {command[0], launch->folder, server->readable};
    Error error;
    take_terminal(launch->terminal, broker);
    replace_environment(server, launch);
    limit_resources();
    if (chdir("/") != 0) {
        fail(&error, "%s", error_string(errno));
    } else if (!server->is_confined || sandbox_enter(&sandbox, &error)) {
        execv(command[0], (char *const *)command);
        fail(&error, "%s", error_string(errno));
    }
    dprintf(STDERR_FILENO, "%s\n", error.text);
    _exit(STATUS_FAILED);
}

static bool start(const Server *server, const GameLaunch *launch, const char *const *command,
                  GameProcess *game, Error *error) {
    int pair[2];
    if (!ipc_open(pair, error)) {
        return false;
    }
    *game = (GameProcess){.pid = fork(), .requests = pair[0]};
    if (game->pid == 0) {
        run_confined(server, launch, pair[1], command);
    }
    if (game->pid < 0) {
        fail(error, "fork: %s", error_string(errno));
        close(pair[0]);
    }
    close(pair[1]);
    return game->pid > 0;
}

bool game_process_start(const Server *server, const GameLaunch *launch, GameProcess *game,
                        Error *error) {
    return start(server, launch, server->command, game, error);
}

bool game_process_can_be_confined(const Server *server, Error *error) {
    const char *const command[] = {server->command[0], "--version", NULL};
    char output[sizeof error->text] = {0};
    GameProcess game;
    int terminal[2];
    int status = 0;
    if (!ipc_open(terminal, error)) {
        return false;
    }
    const GuestVariables none = {0};
    const GameLaunch launch = {.address = "", .variables = &none, .terminal = terminal[1]};
    Server confining = *server;
    confining.is_confined = true;
    const bool has_started = start(&confining, &launch, command, &game, error);
    close(terminal[1]);
    if (has_started) {
        waitpid(game.pid, &status, 0);
        close(game.requests);
    }
    if (status != 0) {
        const bool has_reason = read(terminal[0], output, sizeof output - 1) > 0;
        fail(error, "%s",
             has_reason ? trim(output) : _("the program does not start when confined"));
    }
    close(terminal[0]);
    return has_started && status == 0;
}

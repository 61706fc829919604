/* The referee's main program. It becomes a daemon, takes the account's lock, and listens on its
 * socket for as long as it is needed. The games start it, with the account's state folder as its
 * argument. Given a task and a file as well, it backs up or restores the club instead. */
#include "backup.h"
#include "base/async.h"
#include "base/i18n.h"
#include "server.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>
#endif

/* The tests build a second referee, with one more game in its list. */
#ifndef GAME_LIST
#define GAME_LIST "games.def"
#endif

#define GAME(folder) extern const GameType folder##_type;
#include GAME_LIST
#undef GAME

static const GameType *const types[] = {
#define GAME(folder) &folder##_type,
#include GAME_LIST
#undef GAME
    NULL};

/* Without inotify, the referee checks this often that its files still exist. */
enum { CHECK_INTERVAL = 10 * SECOND, MAX_OPEN_FILES = 10240 };

typedef struct {
    Path sockets; /* the folder that all users' sockets are in */
    Path symlink; /* to the socket, in the account's folder */
    Path database;
    ino_t database_inode;
    Address address;
    int fd;
    int inotify; /* readable when the socket, symlink or database changes; -1 without inotify */
} Listener;

static ino_t inode_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ino : 0;
}

/* Returns whether inotify watches all three files. A missing one leaves the others watched. */
static bool watch_files(Listener *listener) {
#ifdef __linux__
    const char *const paths[] = {listener->address.path, listener->symlink.text,
                                 listener->database.text};
    const uint32_t changes = IN_ATTRIB | IN_MOVE_SELF | IN_DONT_FOLLOW;
    bool is_watching_all = true;
    if (listener->inotify >= 0) {
        close(listener->inotify);
    }
    listener->inotify = inotify_init1(IN_CLOEXEC);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        is_watching_all &= inotify_add_watch(listener->inotify, paths[i], changes) >= 0;
    }
    return is_watching_all;
#else
    (void)listener;
    return false;
#endif
}

/* Replaces the socket and its symlink. The lobbies are notified last, because the account's own
 * lobbies recognise their referee by the symlink. */
static bool open_listener(Listener *listener, const char *folder, Error *error) {
    Address earlier;
    Path replacement;
    if (referee_of_account(folder, &earlier)) {
        unlink(earlier.path);
    }
    if (listener->fd >= 0) {
        close(listener->fd);
        unlink(listener->address.path);
    }
    listener->fd = referee_listen(listener->sockets.text, &listener->address, error);
    if (listener->fd < 0) {
        return false;
    }
    /* The symlink is never missing, or a lobby would conclude that no referee is needed. */
    unlink(path_format(&replacement, "%s.new", listener->symlink.text));
    if (symlink(listener->address.path, replacement.text) != 0 ||
        rename(replacement.text, listener->symlink.text) != 0) {
        return fail(error, "%s: %s", listener->symlink.text, error_string(errno));
    }
    notify_lobbies(listener->sockets.text);
    return true;
}

/* Recreates the socket if something, such as a cleaner of /tmp, has deleted it. Returns the time of
 * the next check. */
static Millis check_socket(Listener *listener, const Referee *referee) {
    Address linked;
    if (!referee_of_account(referee->folder.text, &linked)) {
        server_drop_lobbies(referee);
        open_listener(listener, referee->folder.text, NULL);
    }
    return watch_files(listener) ? NEVER : referee->now + CHECK_INTERVAL;
}

/* Returns whether the process ran out of file descriptors. */
static bool accept_peers(Referee *referee, int listener) {
    enum { MAX_AT_ONCE = 32 };
    for (int32_t i = 0; i < MAX_AT_ONCE; i++) {
        const int fd = accept(listener, NULL, NULL);
        if (fd < 0) {
            return errno == EMFILE || errno == ENFILE;
        }
        server_add_peer(referee, fd, user_of_peer(fd));
    }
    return false;
}

/* Runs the event loop. Returns true if it stopped while it was still needed, so that the next
 * client should start another referee. */
static bool serve(Referee *referee, Listener *listener) {
    enum { LISTENER, INOTIFY, SIGNALS, COUNT };
    Millis next_check = 0;
    bool is_full = false;
    for (Millis needed; (needed = server_needed_for(referee)) > 0;) {
        if (referee->must_stay_down) {
            return false;
        }
        if (signals_take(SIGNALLED_QUIT) || referee->must_exit) {
            return true;
        }
        if (referee->now >= next_check) {
            next_check = check_socket(listener, referee);
            if (inode_of(listener->database.text) != listener->database_inode) {
                return false;
            }
        }
        struct pollfd fds[COUNT] = {[LISTENER] = {is_full ? -1 : listener->fd, POLLIN, 0},
                                    [INOTIFY] = {listener->inotify, POLLIN, 0},
                                    [SIGNALS] = {signals_fd(), POLLIN, 0}};
        const Millis timeout = next_check != NEVER ? next_check - referee->now : NEVER;
        server_poll(referee, fds, COUNT, min64(min64(needed, timeout), is_full ? SECOND : NEVER));
        if (fds[SIGNALS].revents != 0) {
            signals_drain();
        }
        next_check = fds[INOTIFY].revents != 0 ? 0 : next_check;
        is_full = fds[LISTENER].revents != 0 && accept_peers(referee, listener->fd);
    }
    return false;
}

/* The referee may have inherited the low resource limits of a kiosk visitor's program. */
static void raise_limits(void) {
    static const int resources[] = {RLIMIT_CPU, RLIMIT_DATA, RLIMIT_NOFILE};
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        struct rlimit limit;
        if (getrlimit(resources[i], &limit) == 0) {
            const bool is_capped = resources[i] == RLIMIT_NOFILE && limit.rlim_max > MAX_OPEN_FILES;
            limit.rlim_cur = is_capped ? MAX_OPEN_FILES : limit.rlim_max;
            setrlimit(resources[i], &limit);
        }
    }
}

/* Standard error stays open, because the parent reads it until the referee is listening. */
static void daemonize(void) {
    fd_close_from(STDERR_FILENO + 1);
    const pid_t child = fork();
    if (child != 0) {
        if (child < 0) {
            perror("fork");
        }
        _exit(child > 0 ? STATUS_OK : STATUS_FAILED);
    }
    setsid();
    fd_redirect(STDIN_FILENO, "/dev/null");
    fd_redirect(STDOUT_FILENO, "/dev/null");
    raise_limits();
    signals_install();
}

static bool make_absolute(const char *given, Path *path, Error *error) {
    char *absolute = realpath(given, NULL);
    path_format(path, "%s", absolute != NULL ? absolute : "");
    free(absolute);
    return path->text[0] != '\0' || fail(error, "%s: %s", given, error_string(errno));
}

/* If another referee holds the lock, this succeeds without doing anything. */
static bool run(const char *given, Error *error) {
    Listener listener = {.fd = -1, .inotify = -1};
    Path folder;
    if (!make_folders(given, error) || !make_absolute(given, &folder, error) ||
        !make_absolute(sockets_folder(), &listener.sockets, error)) {
        return false;
    }
    if (chdir("/") != 0) {
        return fail(error, "/: %s", error_string(errno));
    }
    const int lock = club_lock(folder.text, REFEREE_LOCK, 0, error);
    if (lock < 0) {
        return lock == LOCK_IS_HELD;
    }
    Referee *referee = server_create(
        folder.text, path_format(&listener.database, "%s/club.db", folder.text), types, error);
    if (referee == NULL) {
        return false;
    }
    referee_symlink_path(folder.text, &listener.symlink);
    listener.database_inode = inode_of(listener.database.text);
    const bool is_listening = open_listener(&listener, folder.text, error);
    if (is_listening) {
        club_log_stderr(folder.text);
    }
    if (is_listening && !serve(referee, &listener)) {
        unlink(listener.symlink.text);
    }
    unlink(listener.address.path);
    close(listener.fd);
    server_destroy(referee);
    return is_listening;
}

int main(int argc, char **argv) {
    Error error = {""};
    i18n_select(LANGUAGE_AUTO);
    umask(S_IRWXG | S_IRWXO);
    bool is_done;
    if (argc == 2 && argv[1][0] != '-') {
        daemonize();
        is_done = run(argv[1], &error);
    } else if (argc == 4 && strcmp(argv[2], "backup") == 0) {
        is_done = backup_write(argv[1], argv[3], &error);
    } else if (argc == 4 && strcmp(argv[2], "restore") == 0) {
        is_done = backup_restore(argv[1], argv[3], &error);
    } else {
        fprintf(stderr, "%s\n",
                _("The games start this program by themselves: see tabuleiro-club(6)."));
        return STATUS_USAGE;
    }
    if (!is_done) {
        fprintf(stderr, "%s\n", error.text);
    }
    return (int)status_of(is_done);
}

/* Finds, opens and publishes Unix sockets in the shared folder, and reads and writes lines of text
 * on them without blocking. */
#include "club/connection.h"

#include "base/i18n.h"
#include "base/rng.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MAX_NOTIFICATIONS = 64 };

static const char referee_prefix[] = "tabuleiro.";
static const char notify_prefix[] = "tabuleiro-lobby.";

bool address_equals(const Address *address, const Address *other) {
    return address->owner == other->owner &&
           strcmp(strrchr(address->path, '/'), strrchr(other->path, '/')) == 0;
}

/* TMPDIR will not do, because it may be a different folder for each user. */
const char *sockets_folder(void) {
    const char *folder = getenv("TABULEIRO_TABLES");
    return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}

/* A symlink is refused, because it could lead to any other socket on the host. */
static bool stat_socket(const char *path, Address *address) {
    struct stat status;
    if (strlen(path) >= SOCKET_PATH_SIZE || lstat(path, &status) != 0 ||
        !S_ISSOCK(status.st_mode)) {
        return false;
    }
    string_copy(address->path, SOCKET_PATH_SIZE, path);
    address->owner = status.st_uid;
    return true;
}

static bool next_socket(DIR *files, const char *folder, const char *prefix, Address *address) {
    for (const struct dirent *file; files != NULL && (file = readdir(files)) != NULL;) {
        Path path;
        if (strncmp(file->d_name, prefix, strlen(prefix)) == 0 &&
            stat_socket(path_format(&path, "%s/%s", folder, file->d_name), address)) {
            return true;
        }
    }
    return false;
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const Address *)left)->path, ((const Address *)right)->path);
}

size_t referees_list(uid_t owner, Address found[MAX_REFEREES]) {
    DIR *files = opendir(sockets_folder());
    size_t count = 0;
    while (count < MAX_REFEREES &&
           next_socket(files, sockets_folder(), referee_prefix, &found[count])) {
        count += owner == NO_USER || found[count].owner == owner;
    }
    if (files != NULL) {
        closedir(files);
    }
    qsort(found, count, sizeof *found, by_path);
    return count;
}

const char *referee_symlink_path(const char *folder, Path *path) {
    return path_format(path, "%s/referee.socket", folder);
}

bool referee_of_account(const char *folder, Address *address) {
    Path symlink;
    char target[SOCKET_PATH_SIZE + 1] = {0};
    return readlink(referee_symlink_path(folder, &symlink), target, SOCKET_PATH_SIZE) > 0 &&
           target[0] == '/' && stat_socket(target, address) && address->owner == geteuid();
}

typedef int Attach(int fd, const struct sockaddr *address, socklen_t size);

/* `attach` is connect() or bind(). Returns -1 on failure, with errno set. */
static int open_socket(int type, const char *path, Attach *attach) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int fd = socket(AF_UNIX, type, 0);
    if (fd < 0) {
        return -1;
    }
    string_copy(address.sun_path, sizeof address.sun_path, path);
    fd_set_nonblocking(fd);
    if (attach(fd, (const struct sockaddr *)&address, sizeof address) == 0) {
        return fd;
    }
    const int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

/* ECONNREFUSED does not prove that a socket is dead, because on the BSDs a full backlog causes it
 * too. So only the account's next referee removes a stale socket. */
int referee_connect(const Address *address) {
    const int fd = open_socket(SOCK_STREAM, address->path, connect);
    if (fd >= 0 && user_of_peer(fd) != address->owner) {
        close(fd);
        return -1;
    }
    return fd;
}

/* Binds a socket to `stem` and a random suffix, so that no other user can take the name first.
 * Everyone may connect, whatever the umask, since the listener decides whom to serve. */
static int bind_public(int type, const char *stem, Address *address) {
    Path path;
    path_format(&path, "%s%08x", stem, (uint32_t)rng_entropy());
    if (strlen(path.text) >= SOCKET_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return -1;
    }
    string_copy(address->path, SOCKET_PATH_SIZE, path.text);
    address->owner = geteuid();
    const mode_t mask = umask(S_IXUSR | S_IXGRP | S_IXOTH);
    const int fd = open_socket(type, path.text, bind);
    umask(mask);
    return fd;
}

/* A failed send is ignored: a socket whose buffer is full already has a notification waiting. */
void notify_lobbies(const char *folder) {
    DIR *files = opendir(folder);
    for (Address notify; next_socket(files, folder, notify_prefix, &notify);) {
        const int fd = open_socket(SOCK_DGRAM, notify.path, connect);
        if (fd >= 0) {
            send(fd, "", 1, MSG_NOSIGNAL);
            close(fd);
        } else if (errno == ECONNREFUSED && notify.owner == geteuid()) {
            unlink(notify.path);
        }
    }
    if (files != NULL) {
        closedir(files);
    }
}

int referee_listen(const char *folder, Address *address, Error *error) {
    char user[USER_NAME_SIZE];
    Path stem;
    user_name(geteuid(), user);
    path_format(&stem, "%s/%s%s.referee.", folder, referee_prefix, user);
    const int fd = bind_public(SOCK_STREAM, stem.text, address);
    if (fd < 0 || listen(fd, SOMAXCONN) != 0) {
        fail(error, "%s: %s", folder, error_string(errno));
        return -1;
    }
    return fd;
}

NotifySocket notify_socket_open(void) {
    NotifySocket notify;
    Path stem;
    path_format(&stem, "%s/%s", sockets_folder(), notify_prefix);
    notify.fd = bind_public(SOCK_DGRAM, stem.text, &notify.address);
    return notify;
}

void notify_socket_close(const NotifySocket *notify) {
    if (notify->fd >= 0) {
        unlink(notify->address.path);
        close(notify->fd);
    }
}

bool notify_socket_drain(const NotifySocket *notify) {
    char byte;
    int32_t count = 0;
    while (notify->fd >= 0 && count < MAX_NOTIFICATIONS && recv(notify->fd, &byte, 1, 0) >= 0) {
        count++;
    }
    return count > 0;
}

void connection_open(Connection *connection, int fd) {
    connection->fd = fd;
    connection->broken = false;
    connection->unsent = (Text){0};
    connection->consumed = connection->count = 0;
    if (fd >= 0) {
        fd_set_nonblocking(fd);
    }
}

void connection_close(Connection *connection) {
    if (connection->fd >= 0) {
        close(connection->fd);
    }
    text_free(&connection->unsent);
    connection_open(connection, -1);
}

static bool should_retry(void) {
    return errno == EAGAIN || errno == EINTR;
}

void connection_receive(Connection *connection) {
    connection->count -= connection->consumed;
    memmove(connection->received, connection->received + connection->consumed, connection->count);
    connection->consumed = 0;
    /* If one line fills the buffer, this reads nothing, and so breaks the connection. */
    const ssize_t count = read(connection->fd, connection->received + connection->count,
                               sizeof connection->received - connection->count);
    if (count > 0) {
        connection->count += (size_t)count;
    } else if (count == 0 || !should_retry()) {
        connection->broken = true;
    }
}

bool connection_wait(Connection *connection, Millis deadline) {
    if (clock_now() >= deadline) {
        return false;
    }
    connection_flush(connection);
    poll(&(struct pollfd){connection->fd, POLLIN, 0}, 1, clock_timeout(deadline));
    return true;
}

void connection_queue(Connection *connection, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&connection->unsent, format, arguments);
    va_end(arguments);
}

void connection_flush(Connection *connection) {
    Text *unsent = &connection->unsent;
    if (unsent->length == 0) {
        return;
    }
    const ssize_t count = send(connection->fd, unsent->data, unsent->length, MSG_NOSIGNAL);
    if (count > 0) {
        text_drop_front(unsent, (size_t)count);
    } else if (count < 0 && !should_retry()) {
        /* The peer has gone. The next read reports that, after any lines sent before. */
        text_truncate(unsent, 0);
    }
}

bool connection_next_line(Connection *connection, Message *message) {
    for (size_t at = connection->consumed; at < connection->count; at++) {
        const uint8_t byte = (uint8_t)connection->received[at];
        if (byte == '\n') {
            connection->received[at] = '\0';
            *message = (Message){.rest = connection->received + connection->consumed};
            connection->consumed = at + 1;
            return true;
        }
        if (byte < ' ' && byte != '\t') {
            connection->broken = true;
            break;
        }
    }
    return false;
}

const char *message_word(Message *message) {
    const char *word = next_word(&message->rest);
    message->is_bad |= word == NULL;
    return word != NULL ? word : "";
}

char *message_text(Message *message) {
    char *text = message->rest;
    message->rest += strcspn(text, "\t");
    if (*message->rest == '\t') {
        *message->rest++ = '\0';
    }
    return text;
}

int64_t message_number(Message *message, int64_t low, int64_t high) {
    int64_t number;
    const bool is_good = parse_int64(message_word(message), low, high, &number);
    message->is_bad |= !is_good;
    return is_good ? number : low;
}

int32_t message_int32(Message *message, int32_t low, int32_t high) {
    return (int32_t)message_number(message, low, high);
}

int32_t message_choice(Message *message, const char *const *words) {
    const int32_t index = word_index(words, message_word(message));
    message->is_bad |= index < 0;
    return max32(index, 0);
}

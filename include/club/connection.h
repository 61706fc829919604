/* The transport between referees and their clients: Unix sockets in a folder that all users share,
 * and lines of text over them. Nothing here blocks, except connection_wait(). */
#ifndef CLUB_CONNECTION_H
#define CLUB_CONNECTION_H

#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "base/users.h"

enum { SOCKET_PATH_SIZE = 104, MAX_REFEREES = 250, CONNECTION_MAX_LINE = 8192 };

typedef struct {
    char path[SOCKET_PATH_SIZE];
    uid_t owner;
} Address;

/* Compares owners and file names only, because the folder may be spelt in several ways. */
bool address_equals(const Address *address, const Address *other);

/* TABULEIRO_TABLES, or /tmp. */
const char *sockets_folder(void);

/* Finds the sockets of `owner`'s referees, or everyone's for NO_USER, sorted by name. Some may be
 * stale. */
size_t referees_list(uid_t owner, Address found[MAX_REFEREES]);

/* An account's state folder has a symlink to its referee's socket. The referee removes it only on
 * exiting with nothing left to do, so a stale one shows that the referee was killed. */
const char *referee_symlink_path(const char *folder, Path *path);
bool referee_of_account(const char *folder, Address *address);

/* Returns a connected socket, or -1 unless the socket's owner is the one listening on it. */
int referee_connect(const Address *address);

/* Listens on a new socket in `folder`, to which every user may connect. Returns -1 on failure. */
int referee_listen(const char *folder, Address *address, Error *error);

/* A lobby's datagram socket. A referee that starts sends a byte to each of them, so that lobbies
 * find it without polling. */
typedef struct {
    int fd; /* -1 if it could not be created */
    Address address;
} NotifySocket;

void notify_lobbies(const char *folder);
NotifySocket notify_socket_open(void);
void notify_socket_close(const NotifySocket *notify);

/* Discards the notifications that have arrived, and returns whether there were any. */
bool notify_socket_drain(const NotifySocket *notify);

/* A stream socket with buffers in both directions. */
typedef struct {
    int fd;      /* -1 when closed */
    bool broken; /* the stream ended, failed, or carried something other than lines of text */
    Text unsent;
    size_t consumed; /* how many bytes of `received` have been returned as lines */
    size_t count;
    char received[CONNECTION_MAX_LINE];
} Connection;

/* Takes ownership of `fd`. With -1, it initialises a closed connection. */
void connection_open(Connection *connection, int fd);
void connection_close(Connection *connection);

/* Reads once. Lines that have already arrived can still be taken from a broken connection. */
void connection_receive(Connection *connection);

/* Flushes, and waits until there is something to read. Returns false if `deadline` has passed. */
bool connection_wait(Connection *connection, Millis deadline);

/* Appends to `unsent`, of which connection_flush() sends as much as the socket will take. */
void connection_queue(Connection *connection, const char *format, ...) PRINTF_LIKE(2, 3);
void connection_flush(Connection *connection);

/* A line that is being parsed, field by field. A field that is missing or out of range sets
 * `is_bad` and yields the lowest valid value, so a caller checks once, at the end. */
typedef struct {
    char *rest;
    bool is_bad;
} Message;

/* Takes the next complete line, which stays valid until the next connection_receive(). */
bool connection_next_line(Connection *connection, Message *message);

/* A word or a number ends at a space or a tab. A text ends only at a tab. */
const char *message_word(Message *message);
char *message_text(Message *message);
int64_t message_number(Message *message, int64_t low, int64_t high);
int32_t message_int32(Message *message, int32_t low, int32_t high);

/* Reads a word, and returns its index in `words`, which ends with NULL. */
int32_t message_choice(Message *message, const char *const *words);

/* Reads 0 or 1. */
static inline bool message_flag(Message *message) {
    return message_number(message, 0, 1) != 0;
}

#endif

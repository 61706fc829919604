/* The sockets in the folder that all users share. Each referee listens on one, and each lobby has a
 * doorbell there, which a referee rings when it starts to listen. */
#ifndef CLUB_SOCKETS_H
#define CLUB_SOCKETS_H

#include "base/files.h"
#include "base/users.h"

enum { SOCKET_PATH = 104, MOST_REFEREES = 250 };

typedef struct {
    char path[SOCKET_PATH];
    uid_t owner;
} Address;

/* However its folder is spelt. */
bool address_is_same(const Address *address, const Address *other);

/* TABULEIRO_TABLES, or /tmp. */
const char *sockets_folder(void);

/* The sockets there of `owner`'s referees, or with NO_USER of all, in the order of their names.
 * Some may be dead. */
size_t referees_list(uid_t owner, Address found[MOST_REFEREES]);

/* In an account's folder, this is a symbolic link to its referee's socket. It is there from when
 * the referee listens until it has nothing left to do, so one that was killed leaves it behind. */
const char *referee_link_path(const char *folder, Path *path);
bool referee_of_account(const char *folder, Address *address);

/* -1 unless the socket's owner is listening on it. */
int referee_connect(const Address *address);

/* Listens under a new name in `folder`, for every user. -1 on failure. */
int referee_listen(const char *folder, Address *address, Error *error);

typedef struct {
    int fd; /* -1 if it could not be made */
    Address address;
} Doorbell;

void doorbells_ring(const char *folder);
Doorbell doorbell_open(void);
void doorbell_close(const Doorbell *bell);

/* Whether it has been rung since the last call. */
bool doorbell_take(const Doorbell *bell);

#endif

/* The socket on which the server accepts connections. */
#ifndef SERVER_LISTENING_SOCKET_H
#define SERVER_LISTENING_SOCKET_H

#include "club/club_settings.h"

/* Returns a non-blocking socket, or -1. */
int listening_socket_open(const ListenAddress *wanted, Error *error);

/* Adds the port, and then the addresses that a guest could use, the likeliest first. Each comes
 * after a space. */
void listening_socket_describe(int fd, Text *out);

#endif

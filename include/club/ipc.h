/* Messages between the SSH server's processes. Each is one line on a socket pair, and may carry a
 * file descriptor. The two ends take turns, so one read always finds one whole message. */
#ifndef CLUB_IPC_H
#define CLUB_IPC_H

#include "club/connection.h"

enum { IPC_MAX_LINE = 4096, NO_FD = -1 };

/* Makes a pair of sockets that are closed on exec. */
bool ipc_open(int pair[2], Error *error);

/* Sends a line, and a copy of `passed` unless that is NO_FD. It fails rather than wait for a peer
 * that is not reading. */
bool ipc_send(int fd, int passed, const char *format, ...) PRINTF_LIKE(3, 4);

typedef struct {
    Message line; /* points into `text` */
    char text[IPC_MAX_LINE];
} IpcMessage;

/* Waits for a message. Returns false at a hang-up, or for anything but one line of text. If
 * `passed` is not NULL, it gets the descriptor that came with the line, or NO_FD. */
bool ipc_receive(int fd, IpcMessage *message, int *passed);

#endif

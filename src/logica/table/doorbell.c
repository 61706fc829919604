#include "doorbell.h"

#include "base/rng.h"
#include "socket.h"

#include <unistd.h>

enum { MOST_RINGS_TAKEN = 64 };

static const char prefix[] = "tabuleiro-lobby.";

void doorbell_open(Doorbell *bell) {
    path_format(&bell->path, "%s/%s%08x", tables_folder(), prefix, (uint32_t)rng_entropy());
    bell->fd = socket_publish(SOCK_DGRAM, bell->path.text);
}

void doorbell_close(Doorbell *bell) {
    if (bell->fd >= 0) {
        unlink(bell->path.text);
        close(bell->fd);
        bell->fd = -1;
    }
}

bool doorbell_take(Doorbell *bell) {
    char byte;
    int32_t rings = 0;
    while (bell->fd >= 0 && rings < MOST_RINGS_TAKEN && recv(bell->fd, &byte, 1, 0) >= 0) {
        rings++;
    }
    return rings > 0;
}

/* One that is too full to take this has been rung already. */
static void ring(const char *file, void *context) {
    uid_t owner;
    const int fd = socket_reach(SOCK_DGRAM, file, &owner);
    (void)context;
    if (fd >= 0) {
        send(fd, "", 1, MSG_NOSIGNAL);
        close(fd);
    }
}

void doorbells_ring(void) {
    folder_visit(tables_folder(), prefix, ring, NULL);
}

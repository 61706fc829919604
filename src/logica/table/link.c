#include "link.h"

#include "base/files.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

void link_open(Link *link, int fd) {
    *link = (Link){.fd = fd};
    fd_prepare(fd);
}

void link_close(Link *link) {
    if (link->fd >= 0) {
        close(link->fd);
    }
    text_free(&link->unsent);
    link->fd = -1;
}

static bool should_retry(void) {
    return errno == EAGAIN || errno == EINTR;
}

void link_receive(Link *link) {
    assert(link->taken <= link->count);
    link->count -= link->taken;
    memmove(link->received, link->received + link->taken, link->count);
    link->taken = 0;
    /* With the buffer full of one line this reads nothing, which breaks the link as it should. */
    const ssize_t count =
        read(link->fd, link->received + link->count, sizeof link->received - link->count);
    if (count > 0) {
        link->count += (size_t)count;
    } else if (count == 0 || !should_retry()) {
        link->broken = true;
    }
}

char *link_line(Link *link) {
    char *line = link->received + link->taken;
    for (size_t at = link->taken; at < link->count; at++) {
        const uint8_t byte = (uint8_t)link->received[at];
        if (byte == '\n') {
            link->received[at] = '\0';
            link->taken = at + 1;
            return line;
        }
        if (byte < ' ' && byte != '\r') {
            link->broken = true;
            break;
        }
    }
    return NULL;
}

void link_send(Link *link, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&link->unsent, format, arguments);
    va_end(arguments);
    link_flush(link);
}

void link_flush(Link *link) {
    Text *unsent = &link->unsent;
    if (unsent->length == 0) {
        return;
    }
    const ssize_t count = send(link->fd, unsent->data, unsent->length, MSG_NOSIGNAL);
    if (count > 0) {
        text_drop_front(unsent, (size_t)count);
    } else if (count < 0 && !should_retry()) {
        /* The other end has gone; reading will tell, after its last words. */
        text_cut(unsent, 0);
    }
}

#include "club/link.h"

#include "base/files.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

void link_open(Link *link, int fd) {
    link->fd = fd;
    link->broken = false;
    link->unsent = (Text){0};
    link->taken = link->count = 0;
    if (fd >= 0) {
        fd_prepare(fd);
    }
}

void link_close(Link *link) {
    if (link->fd >= 0) {
        close(link->fd);
    }
    text_free(&link->unsent);
    link_open(link, -1);
}

static bool should_retry(void) {
    return errno == EAGAIN || errno == EINTR;
}

void link_receive(Link *link) {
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

bool link_await(Link *link, Millis deadline) {
    if (clock_now() >= deadline) {
        return false;
    }
    link_flush(link);
    poll(&(struct pollfd){link->fd, POLLIN, 0}, 1, clock_timeout(deadline));
    return true;
}

void link_queue(Link *link, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&link->unsent, format, arguments);
    va_end(arguments);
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
        /* The other end has gone. Reading will tell, after any lines that it sent first. */
        text_cut(unsent, 0);
    }
}

bool link_next(Link *link, Message *message) {
    for (size_t at = link->taken; at < link->count; at++) {
        const uint8_t byte = (uint8_t)link->received[at];
        if (byte == '\n') {
            link->received[at] = '\0';
            *message = (Message){.rest = link->received + link->taken};
            link->taken = at + 1;
            return true;
        }
        if (byte < ' ' && byte != '\t') {
            link->broken = true;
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

bool rate_allows(RateLimit limit, Millis *busy_until, Millis now) {
    const Millis after = max64(*busy_until, now) + limit.interval;
    if (after - now > limit.burst * limit.interval) {
        return false;
    }
    *busy_until = after;
    return true;
}

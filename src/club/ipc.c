/* Sends and receives lines, with descriptors attached, on Unix socket pairs. */
#include "club/ipc.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>

/* The room for one descriptor, aligned as the kernel wants it. */
typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} Attachment;

bool ipc_open(int pair[2], Error *error) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0) {
        return fail(error, "socketpair: %s", error_string(errno));
    }
    fcntl(pair[0], F_SETFD, FD_CLOEXEC);
    fcntl(pair[1], F_SETFD, FD_CLOEXEC);
    return true;
}

bool ipc_send(int fd, int passed, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_char(&line, '\n');
    Attachment attachment = {.header = {.cmsg_len = CMSG_LEN(sizeof passed),
                                        .cmsg_level = SOL_SOCKET,
                                        .cmsg_type = SCM_RIGHTS}};
    struct msghdr message = {.msg_iov = &(struct iovec){line.data, line.length}, .msg_iovlen = 1};
    if (passed != NO_FD) {
        memcpy(CMSG_DATA(&attachment.header), &passed, sizeof passed);
        message.msg_control = &attachment;
        message.msg_controllen = sizeof attachment;
    }
    const bool is_sent = line.length <= IPC_MAX_LINE &&
                         sendmsg(fd, &message, MSG_NOSIGNAL | MSG_DONTWAIT) == (ssize_t)line.length;
    text_free(&line);
    return is_sent;
}

static bool is_one_line(const char *text, ssize_t count) {
    ssize_t length = 0;
    while (length < count && ((uint8_t)text[length] >= ' ' || text[length] == '\t')) {
        length++;
    }
    return length == count - 1 && text[length] == '\n';
}

/* Without room for an attachment, the kernel discards any that the peer has sent. */
bool ipc_receive(int fd, IpcMessage *message, int *passed) {
    Attachment attachment = {0};
    struct msghdr header = {.msg_iov = &(struct iovec){message->text, sizeof message->text},
                            .msg_iovlen = 1,
                            .msg_control = passed != NULL ? &attachment : NULL,
                            .msg_controllen = passed != NULL ? sizeof attachment : 0};
    ssize_t count;
    do {
        count = recvmsg(fd, &header, 0);
    } while (count < 0 && errno == EINTR);
    if (passed != NULL) {
        *passed = NO_FD;
    }
    if (passed != NULL && count > 0 && attachment.header.cmsg_type == SCM_RIGHTS) {
        memcpy(passed, CMSG_DATA(&attachment.header), sizeof *passed);
    }
    const bool is_valid = is_one_line(message->text, count);
    message->text[is_valid ? count - 1 : 0] = '\0';
    message->line = (Message){.rest = message->text};
    return is_valid;
}

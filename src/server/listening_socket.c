/* Opens the server's TCP socket, and finds the addresses at which it can be reached. */
#include "listening_socket.h"

#include "base/i18n.h"
#include "club/ipc.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PORT_SIZE = sizeof "65535" };

/* Returns -1 with errno set on failure. An IPv6 socket takes IPv4 as well. */
static int listen_at(const struct addrinfo *address) {
    const int fd = socket(address->ai_family, SOCK_STREAM, 0);
    if (fd < 0) {
        return -1;
    }
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(fd, address->ai_addr, address->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0) {
        const int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    fd_set_nonblocking(fd);
    return fd;
}

static int listen_on_host(const char *host, int32_t port, Error *error) {
    char service[PORT_SIZE];
    struct addrinfo *found;
    snprintf(service, sizeof service, "%d", (uint16_t)port);
    const int failure =
        getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure != 0) {
        fail(error, "%s: %s", host, gai_strerror(failure));
        return -1;
    }
    const int fd = listen_at(found);
    const int cause = errno;
    freeaddrinfo(found);
    if (fd < 0 && cause == EADDRINUSE) {
        fail(error,
             _("another program is using port %d; give --serve another, or change the default "
               "with: tabuleiro club set listen"),
             port);
    } else if (fd < 0 && cause == EADDRNOTAVAIL) {
        fail(error, _("%s is not an address of this computer"), host);
    } else if (fd < 0 && cause == EACCES) {
        fail(error, _("port %d is for root alone; choose one from 1024 up"), port);
    } else if (fd < 0) {
        fail(error, "%s: %s", host, error_string(cause));
    }
    errno = cause;
    return fd;
}

int listening_socket_open(const ListenAddress *wanted, Error *error) {
    if (wanted->host[0] != '\0') {
        return listen_on_host(wanted->host, wanted->port, error);
    }
    const int fd = listen_on_host("::", wanted->port, error);
    return fd < 0 && errno == EAFNOSUPPORT ? listen_on_host("0.0.0.0", wanted->port, error) : fd;
}

/* Adds the addresses of one family at which other computers may reach this one. A link-local IPv6
 * address is left out, because its zone differs from one computer to the next. */
static void add_interfaces(const struct ifaddrs *interface, sa_family_t family, Text *out) {
    const socklen_t size =
        family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    for (; interface != NULL && out->length < IPC_MAX_LINE / 2; interface = interface->ifa_next) {
        char text[IP_ADDRESS_SIZE];
        if (interface->ifa_addr != NULL && interface->ifa_addr->sa_family == family &&
            (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
            getnameinfo(interface->ifa_addr, size, text, sizeof text, NULL, 0, NI_NUMERICHOST) ==
                0 &&
            prefix_length(text, "fe80:") == 0) {
            text_printf(out, " %s", text);
        }
    }
}

void listening_socket_describe(int fd, Text *out) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[IP_ADDRESS_SIZE] = "";
    char port[PORT_SIZE] = "";
    struct ifaddrs *interfaces;
    getsockname(fd, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    text_printf(out, " %s", port);
    const bool takes_both = strcmp(host, "::") == 0;
    const size_t before = out->length;
    if (!takes_both && strcmp(host, "0.0.0.0") != 0) {
        text_printf(out, " %s", host);
    } else if (getifaddrs(&interfaces) == 0) {
        add_interfaces(interfaces, AF_INET, out);
        add_interfaces(takes_both ? interfaces : NULL, AF_INET6, out);
        freeifaddrs(interfaces);
    }
    if (out->length == before) {
        text_add(out, " 127.0.0.1");
    }
}

/* The SSH server's main program, which `tabuleiro --serve` starts. It takes the club's lock, loads
 * the host key, checks that it can confine a guest, and opens its socket.
 *
 *     tabuleiro-server FOLDER ADDRESS:PORT LANGUAGE invited|open confined|if-possible
 *                      [READABLE]... -- PROGRAM [ARGUMENT]...
 *
 * Standard input is a socket, its lifeline. It reports there how starting went, and it stops when
 * the other end is closed. */
#include "server.h"

#include "base/async.h"
#include "base/i18n.h"
#include "club/ipc.h"
#include "game_process.h"

#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

/* A server that is stopping keeps its lock until its guests have saved. */
enum { LOCK_TIMEOUT = 3 * SECOND, MAX_OPEN_FILES = 1024, PORT_SIZE = sizeof "65535" };

/* ---- The host key ---- */

static bool generate_host_key(const char *path, Error *error) {
    ssh_key key = NULL;
    char *text = NULL;
    if (ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK) {
        ssh_pki_export_privkey_base64(key, NULL, NULL, NULL, &text);
    }
    const bool is_made = text != NULL ? file_replace(path, text, strlen(text), error)
                                      : fail(error, _("libssh cannot make a host key"));
    ssh_string_free_char(text);
    ssh_key_free(key);
    return is_made;
}

static void add_fingerprint(ssh_key key, Text *out) {
    unsigned char *hash = NULL;
    size_t size = 0;
    ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size);
    char *fingerprint = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size);
    text_add(out, fingerprint != NULL ? fingerprint : "?");
    ssh_string_free_char(fingerprint);
    ssh_clean_pubkey_hash(&hash);
}

/* A damaged key is never replaced unasked, because every member's client would then raise an
 * alarm. */
static bool load_host_key(const Server *server, Text *fingerprint, Error *error) {
    Path path;
    ssh_key key = NULL;
    path_format(&path, "%s/host-key", server->folder);
    if (access(path.text, F_OK) != 0 && !generate_host_key(path.text, error)) {
        return false;
    }
    if (ssh_pki_import_privkey_file(path.text, "", NULL, NULL, &key) != SSH_OK) {
        return fail(error,
                    _("%s is not a host key: restore a backup, or delete it to make a new one"),
                    path.text);
    }
    add_fingerprint(key, fingerprint);
    ssh_bind_options_set(server->bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &(bool){false});
    return ssh_bind_options_set(server->bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) == SSH_OK ||
           fail(error, "%s: %s", path.text, ssh_get_error(server->bind));
}

/* ---- The socket ---- */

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
             _("another program is using port %d; choose another, as with tabuleiro --serve=%d"),
             port, port < UINT16_MAX ? port + 1 : port - 1);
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

static int open_socket(const ListenAddress *wanted, Error *error) {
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

/* Adds the port, and then the addresses that a guest could use, the likeliest first. */
static void describe_socket(int fd, Text *out) {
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

/* ---- Starting ---- */

static int take_lock(const char *folder, Error *error) {
    Path path;
    const int lock = open(path_format(&path, "%s/server.lock", folder),
                          O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock < 0) {
        fail(error, "%s: %s", path.text, error_string(errno));
    } else if (!file_lock(lock, LOCK_TIMEOUT)) {
        fail(error, _("this club is already being served; to play in it, run tabuleiro --kiosk"));
        close(lock);
        return -1;
    }
    return lock;
}

/* Leaves the host's terminal, so that no child holds it and Ctrl-C does not reach them. Returns the
 * lifeline. */
static int detach(const char *folder) {
    Path log;
    struct rlimit files;
    fd_close_from(STDERR_FILENO + 1);
    const int lifeline = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    setsid();
    umask(S_IRWXG | S_IRWXO);
    fd_redirect(STDIN_FILENO, "/dev/null");
    fd_redirect(STDOUT_FILENO, "/dev/null");
    if (!fd_redirect(STDERR_FILENO, club_log_path(folder, &log))) {
        fd_redirect(STDERR_FILENO, "/dev/null");
    }
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < MAX_OPEN_FILES) {
        files.rlim_cur = files.rlim_max < MAX_OPEN_FILES ? files.rlim_max : MAX_OPEN_FILES;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    signals_install();
    return lifeline;
}

static bool serve(Server *server, const ListenAddress *address, bool must_confine) {
    const int lifeline = detach(server->folder);
    Text report = {0};
    Error error;
    server->is_confined = game_process_can_be_confined(server, &error);
    if (!server->is_confined && must_confine) {
        ipc_send(lifeline, NO_FD, "cannot-confine %s", error.text);
        return false;
    }
    const int lock = take_lock(server->folder, &error);
    const int socket =
        lock >= 0 && load_host_key(server, &report, &error) ? open_socket(address, &error) : -1;
    if (socket >= 0) {
        describe_socket(socket, &report);
        ipc_send(lifeline, NO_FD, "ready %d %s", server->is_confined, report.data);
        listener_run(server, socket, lifeline, lock);
    } else {
        ipc_send(lifeline, NO_FD, "failed %s", error.text);
    }
    text_free(&report);
    return socket >= 0;
}

int main(int argc, char **argv) {
    enum { FOLDER = 1, ADDRESS, LANGUAGE, ADMITS, CONFINES, FIRST_READABLE };
    ListenAddress address;
    int dashes = FIRST_READABLE;
    while (dashes < argc && strcmp(argv[dashes], "--") != 0) {
        dashes++;
    }
    if (dashes + 1 >= argc || !option_listen_address.parse(argv[ADDRESS], &address)) {
        i18n_select(LANGUAGE_AUTO);
        fprintf(stderr, "%s\n",
                _("The games start this program by themselves: see tabuleiro-club(6)."));
        return STATUS_USAGE;
    }
    argv[dashes] = NULL;
    i18n_select(max32(word_index(language_choices, argv[LANGUAGE]), LANGUAGE_AUTO));
    Server server = {.folder = argv[FOLDER],
                     .language = argv[LANGUAGE],
                     .is_open = strcmp(argv[ADMITS], "open") == 0,
                     .is_confined = true,
                     .readable = (const char *const *)argv + FIRST_READABLE,
                     .command = (const char *const *)argv + dashes + 1,
                     .bind = ssh_bind_new()};
    const bool has_served = serve(&server, &address, strcmp(argv[CONFINES], "if-possible") != 0);
    ssh_bind_free(server.bind);
    return (int)status_of(has_served);
}

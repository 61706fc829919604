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
#include "listening_socket.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* A server that is stopping keeps its lock until its guests have saved. */
enum { LOCK_TIMEOUT = 3 * SECOND, MAX_OPEN_FILES = 1024 };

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
    path_format(&path, "%s/" HOST_KEY_FILE, server->folder);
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

/* ---- Starting ---- */

static int take_lock(const char *folder, Error *error) {
    const int lock = club_lock(folder, SERVER_LOCK, LOCK_TIMEOUT, error);
    if (lock == LOCK_IS_HELD) {
        fail(error, _("this club is already being served; to play in it, run tabuleiro --kiosk"));
    }
    return lock;
}

/* Leaves the host's terminal, so that no child holds it and Ctrl-C does not reach them. Returns the
 * lifeline. */
static int detach(const char *folder) {
    struct rlimit files;
    fd_close_from(STDERR_FILENO + 1);
    const int lifeline = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    setsid();
    umask(S_IRWXG | S_IRWXO);
    fd_redirect(STDIN_FILENO, "/dev/null");
    fd_redirect(STDOUT_FILENO, "/dev/null");
    club_log_stderr(folder);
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
    const int socket = lock >= 0 && load_host_key(server, &report, &error)
                           ? listening_socket_open(address, &error)
                           : -1;
    if (socket >= 0) {
        listening_socket_describe(socket, &report);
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
                     .readable = (const char *const *)argv + FIRST_READABLE,
                     .command = (const char *const *)argv + dashes + 1,
                     .bind = ssh_bind_new()};
    const bool has_served = serve(&server, &address, strcmp(argv[CONFINES], "if-possible") != 0);
    ssh_bind_free(server.bind);
    return (int)status_of(has_served);
}

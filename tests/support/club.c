/* Bare connections to a referee, access to its database, and kiosk visitors for the tests. */
#define _GNU_SOURCE /* NOLINT: for prlimit() */
#include "club.h"

#include <fcntl.h>
#include <poll.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/socket.h>

pid_t referee_pid(void) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int fd = open(STATE "/referee.lock", O_RDONLY);
    const bool is_held = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    return is_held ? lock.l_pid : 0;
}

/* A killed referee releases its lock a moment before its socket stops listening. */
static bool is_listening(void) {
    Address address;
    const int fd = referee_of_account(STATE, &address) ? referee_connect(&address) : -1;
    close(fd);
    return fd >= 0;
}

void await_no_referee(void) {
    for (int tries = 0; referee_pid() != 0 || is_listening(); tries++) {
        ck_assert_msg(tries < 2000, "the referee stays");
        clock_sleep(10);
    }
}

int connect_raw(const char *format, ...) {
    Connection connection;
    Error error;
    va_list arguments;
    ck_assert_msg(club_connect(club_create(STATE), &connection, &error), "%s", error.text);
    fcntl(connection.fd, F_SETFL, 0);
    signal(SIGPIPE, SIG_IGN);
    va_start(arguments, format);
    vdprintf(connection.fd, format, arguments);
    va_end(arguments);
    return connection.fd;
}

int accept_raw(int listener) {
    ck_assert_int_eq(poll(&(struct pollfd){listener, POLLIN, 0}, 1, WAIT_TIMEOUT), 1);
    return accept(listener, NULL, NULL);
}

char *read_until(int fd, const char *last) {
    Text text = {0};
    char byte;
    text_add(&text, "");
    while ((last == NULL || strstr(text.data, last) == NULL) &&
           poll(&(struct pollfd){fd, POLLIN, 0}, 1, WAIT_TIMEOUT) > 0 && read(fd, &byte, 1) == 1) {
        text_char(&text, byte);
    }
    ck_assert_msg(last == NULL || strstr(text.data, last) != NULL, "no '%s' in:\n%.3500s", last,
                  text.data);
    return text.data;
}

void fill_disk(pid_t referee, bool is_full) {
    if (referee > 0) {
        prlimit(referee, RLIMIT_FSIZE, &(struct rlimit){is_full ? 0 : RLIM_INFINITY, RLIM_INFINITY},
                NULL);
    }
}

static int add_row(void *text, int count, char **values, char **names) {
    (void)names;
    for (int i = 0; i < count; i++) {
        text_printf(text, "%s%c", values[i] != NULL ? values[i] : "", i + 1 < count ? '|' : '\n');
    }
    return 0;
}

char *sql(const char *query) {
    sqlite3 *database;
    Text rows = {0};
    sqlite3_open_v2(STATE "/club.db", &database, SQLITE_OPEN_READWRITE, NULL);
    sqlite3_busy_timeout(database, WAIT_TIMEOUT);
    ck_assert_msg(sqlite3_exec(database, query, add_row, &rows, NULL) == SQLITE_OK, "%s",
                  sqlite3_errmsg(database));
    sqlite3_close(database);
    return text_string(&rows);
}

long stored_number(const char *line, int field) {
    write_file("stored", sql("SELECT save FROM games"));
    return strtol(run("awk '/^%s / { print $%d }' stored", line, field).out, NULL, 10);
}

Terminal *start_new_visitor(const char *name) {
    Terminal *terminal = start(KIOSK "-s1");
    terminal_send(terminal, ":new here\r");
    terminal_send(terminal, name);
    TYPE(terminal, "\r", "it brings your games back.");
    return terminal;
}

char *shown_code(Terminal *terminal) {
    return strndup(strstr(terminal_screen(terminal), "code is ") + strlen("code is "),
                   VISITOR_CODE_SIZE - 1);
}

const char *code_of_member(const char *name) {
    char query[80];
    snprintf(query, sizeof query, "SELECT code FROM members WHERE name = '%s'", name);
    return trim(sql(query));
}

Terminal *start_returning_visitor(const char *code) {
    Terminal *terminal = start(KIOSK);
    terminal_send(terminal, ":have a code\r");
    terminal_send(terminal, code);
    TYPE(terminal, "\r", "Your code");
    return terminal;
}

void meet_at_a_table(Terminal *host, Terminal *guest) {
    terminal_pair(host, guest);
    TYPE(host, ":tables\rn:open it\r", "under Tables");
    TYPE(guest, ":tables\r\r", "t talk");
    EXPECT(host, "is here");
    terminal_send(host, ":f5\r");
    EXPECT(guest, "plays f5");
    terminal_send(guest, ":d6\r");
    EXPECT(host, "plays d6");
    EXPECT(guest, "plays d6");
}

void store_race(const char *home, const char *change) {
    Path path;
    Text all = {0};
    sqlite3 *database;
    ck_assert(make_folders(path_format(&path, "%s/" STATE "/kiosk", home), NULL));
    text_printf(&all, "PRAGMA synchronous = OFF; %s%s%s", read_file("data/stored/1-club.sql"),
                read_file("data/screens/race.sql"), change);
    sqlite3_open(path_format(&path, "%s/" STATE "/club.db", home), &database);
    ck_assert_msg(sqlite3_exec(database, all.data, NULL, NULL, NULL) == SQLITE_OK, "%s",
                  sqlite3_errmsg(database));
    sqlite3_close(database);
}

long long write_old_visitor(const char *folder, const char *code, const char *name) {
    Path path;
    ck_assert(make_folders(path_format(&path, "%s/%s", folder, code), NULL));
    FILE *file = fopen(path_format(&path, "%s/%s/visitor", folder, code), "w");
    fprintf(file, "tabuleiro-visitor 1\n%s\n", name);
    fclose(file);
    return (long long)(string_hash(code) >> 12) + 1;
}

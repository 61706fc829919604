/* Starts the account's referee when it is needed, sends it requests, and reads the responses. */
#include "club/club.h"

#include "base/async.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "club/guest.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* The timeouts are long because a referee may be migrating a large club, or working through a queue
 * of login attempts. */
enum {
    START_TIMEOUT = 20 * SECOND,
    RESPONSE_TIMEOUT = 20 * SECOND,
    START_BACKOFF = 20,
    MAX_ATTEMPTS = 5
};

Club *club_create(const char *folder) {
    Club *club = allocate(1, sizeof *club);
    club->command = "tabuleiro";
    path_format(&club->folder, "%s", folder);
    connection_open(&club->connection, -1);
    return club;
}

void club_destroy(Club *club) {
    connection_close(&club->connection);
    free(club);
}

const char *club_kiosk_folder(const Club *club, const char *visitor, Path *path) {
    return path_format(path, "%s/kiosk%s%s", club->folder.text, visitor != NULL ? "/" : "",
                       visitor != NULL ? visitor : "");
}

bool club_has_members(const Club *club) {
    Path folder;
    return club->member != NO_MEMBER || access(club_kiosk_folder(club, NULL, &folder), F_OK) == 0;
}

/* Searches PATH for `command`, as a shell does. */
static void find_command(const char *command, Path *path) {
    const char *folders = strchr(command, '/') == NULL ? getenv("PATH") : NULL;
    while (folders != NULL && *folders != '\0') {
        const int length = (int)strcspn(folders, ":");
        if (access(path_format(path, "%.*s/%s", length, folders, command), X_OK) == 0) {
            return;
        }
        folders += length + (folders[length] == ':');
    }
    path_format(path, "%s", command);
}

bool club_find_program(const Club *club, const char *suffix, Path *path) {
    find_command(club->command, path);
    char *program = realpath(path->text, NULL);
    path_format(path, "%s%s", program != NULL ? program : club->command, suffix);
    free(program);
    return access(path->text, X_OK) == 0;
}

static bool find_referee(const Club *club, Path *path, Error *error) {
    return club_find_program(club, "-referee", path) ||
           fail(error, _("hosting a table or a kiosk needs %s, which is built only with SQLite"),
                path->text);
}

bool club_has_referee(const Club *club, Error *error) {
    Path path;
    return find_referee(club, &path, error);
}

/* This reads the program's standard error. A referee closes that once it is listening or has found
 * another referee running, and writes a message there if it cannot start. */
bool club_run_task(const Club *club, const char *task, const char *file, Error *error) {
    Path program;
    int error_pipe[2];
    if (!find_referee(club, &program, error)) {
        return false;
    }
    if (pipe(error_pipe) != 0) {
        return fail(error, "%s: %s", program.text, error_string(errno));
    }
    posix_spawn_file_actions_t actions;
    pid_t child;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, error_pipe[1], STDERR_FILENO);
    const char *const arguments[] = {program.text, club->folder.text, task, file, NULL};
    const int failure =
        posix_spawn(&child, program.text, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(error_pipe[1]);
    char output[sizeof error->text] = {0};
    const ssize_t count = read(error_pipe[0], output, sizeof output - 1);
    close(error_pipe[0]);
    if (failure != 0) {
        return fail(error, "%s: %s", program.text, error_string(failure));
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (count <= 0 && WIFSIGNALED(status)) {
        return fail(error, "%s: %s", program.text, strsignal(WTERMSIG(status)));
    }
    return count <= 0 || fail(error, "%s", trim(output));
}

static bool start_referee(const Club *club, Error *error) {
    return club_run_task(club, NULL, NULL, error);
}

/* `role` is "own", "server" or "confined". Only the account's own referee is told the visitor's
 * origin. */
static void greet_own_referee(const Club *club, const char *role, Connection *connection) {
    connection_queue(connection, "hello %d %s %" PRId64 " %s\t%s\t%s\n", PROTOCOL_VERSION, role,
                     club->member, club->origin.address, club->origin.key, club->origin.codes);
}

static bool connect_as(const Club *club, const char *role, Connection *connection, Error *error) {
    const Millis deadline = clock_now() + START_TIMEOUT;
    if (club->folder.text[0] == '\0') {
        return fail(error, _("there is no home folder"));
    }
    for (Millis pause = 0; clock_now() < deadline; pause += START_BACKOFF) {
        Address address;
        const int fd =
            referee_of_account(club->folder.text, &address) ? referee_connect(&address) : -1;
        if (fd >= 0) {
            connection_open(connection, fd);
            greet_own_referee(club, role, connection);
            return true;
        }
        if (!start_referee(club, error)) {
            return false;
        }
        clock_sleep(pause);
    }
    return fail(error, _("this account's referee does not answer; is it running on another host?"));
}

bool club_connect(const Club *club, Connection *connection, Error *error) {
    if (!club->is_confined) {
        return connect_as(club, club->is_server ? "server" : "own", connection, error);
    }
    connection_open(connection, guest_connect(club->origin.codes, error));
    return connection->fd >= 0;
}

/* The guest must never get a socket without the whole greeting, or it could write its own. Writing
 * fails if the referee is just exiting, and the next attempt then starts another. */
int club_connect_confined(const Club *club) {
    Connection connection = {.fd = -1};
    for (int32_t attempt = 0;
         attempt < MAX_ATTEMPTS && connect_as(club, "confined", &connection, NULL); attempt++) {
        if (write_all(connection.fd, connection.unsent.data, connection.unsent.length)) {
            text_free(&connection.unsent);
            return connection.fd;
        }
        connection_close(&connection);
    }
    return -1;
}

void club_host_of(const Club *club, const Address *address, char host[USER_NAME_SIZE]) {
    Address own;
    host[0] = '\0';
    if (!club->is_confined &&
        !(referee_of_account(club->folder.text, &own) && address_equals(&own, address))) {
        user_name(address->owner, host);
    }
}

bool club_connect_to(const Club *club, const Address *address, Connection *connection) {
    char host[USER_NAME_SIZE];
    if (club->is_confined) {
        return club_connect(club, connection, NULL);
    }
    club_host_of(club, address, host);
    connection_open(connection, referee_connect(address));
    if (connection->fd >= 0 && host[0] == '\0') {
        greet_own_referee(club, "own", connection);
    } else if (connection->fd >= 0) {
        connection_queue(connection, "hello %d other %" PRId64 "\n", PROTOCOL_VERSION,
                         club->member);
    }
    return connection->fd >= 0;
}

/* A referee that is no longer needed deletes its symlink. A served club always needs one. */
bool club_expects_referee(const Club *club) {
    Path symlink;
    struct stat status;
    return club->is_confined ||
           lstat(referee_symlink_path(club->folder.text, &symlink), &status) == 0;
}

/* For a confined process, its broker starts the referee at each connection. */
bool club_revive(const Club *club, Error *error) {
    Address address;
    if (club->is_confined || !club_expects_referee(club)) {
        return true;
    }
    const int fd = referee_of_account(club->folder.text, &address) ? referee_connect(&address) : -1;
    if (fd >= 0) {
        close(fd);
    }
    return fd >= 0 || start_referee(club, error);
}

bool rows_next(Rows *rows, Message *row) {
    if (rows->next >= rows->text.length) {
        return false;
    }
    *row = (Message){.rest = rows->text.data + rows->next};
    rows->next += strlen(row->rest) + 1;
    return true;
}

/* Handles the lines that have arrived. Returns whether one of them completed a response. */
static bool handle_lines(Club *club, Rows *rows, Error *error) {
    enum { ROW, OK, REFUSED, NOTICE, BYE, CHALLENGE, CALL, CHANGE };
    static const char *const verbs[] = {"row",       "ok",   "refused", "notice", "bye",
                                        "challenge", "call", "change",  NULL};
    bool has_response = false;
    for (Message line; connection_next_line(&club->connection, &line);) {
        const int32_t verb = message_choice(&line, verbs);
        if (verb == ROW) {
            text_append(&rows->text, line.rest, strlen(line.rest) + 1);
            rows->count++;
            continue;
        }
        /* News that arrives with a response must still end the program's next wait. */
        if (verb >= NOTICE) {
            signals_raise(SIGNALLED_WAKE);
        }
        if (verb == CHALLENGE) {
            utf8_sanitize(club->challenger, sizeof club->challenger, line.rest);
        } else if (verb == CALL) {
            club->called_round = message_int32(&line, 1, INT32_MAX);
            utf8_sanitize(club->called_opponent, sizeof club->called_opponent, line.rest);
        }
        club->has_news |= verb == CHANGE;
        if (verb >= CHALLENGE) {
            continue;
        }
        const Refusal reason =
            verb != OK ? refusal_parse(&line, "", verb != NOTICE ? error : NULL) : REFUSAL_NONE;
        if (refusal_ends_visit(reason)) {
            club->kick_reason = reason;
        }
        if (verb != NOTICE) {
            club->refusal = reason;
            has_response = true;
        }
    }
    return has_response;
}

bool club_request(Club *club, Rows *rows, Error *error, const char *format, ...) {
    Connection *connection = &club->connection;
    Text request = {0};
    Rows response = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&request, format, arguments);
    va_end(arguments);
    bool has_response = false;
    bool has_died = true;
    club->refusal = REFUSAL_NONE;
    for (int32_t attempt = 0; attempt < MAX_ATTEMPTS && has_died; attempt++) {
        if (connection->fd < 0 && !club_connect(club, connection, error)) {
            break;
        }
        const Millis deadline = clock_now() + RESPONSE_TIMEOUT;
        Error refusal = {""};
        text_truncate(&response.text, 0);
        response.count = 0;
        connection_queue(connection, "%s\n", request.data);
        while (!has_response && !connection->broken && connection_wait(connection, deadline)) {
            connection_receive(connection);
            has_response = handle_lines(club, &response, &refusal);
        }
        has_died = !has_response && connection->broken;
        if (!has_response) {
            connection_close(connection);
            club->has_news = true;
            fail(error, _("The referee does not answer."));
        } else if (club->refusal != REFUSAL_NONE) {
            fail(error, "%s", refusal.text);
        }
    }
    text_free(&request);
    text_free(rows != NULL ? &rows->text : &response.text);
    if (rows != NULL) {
        *rows = response;
    }
    return has_response && club->refusal == REFUSAL_NONE;
}

bool club_request_pages(Club *club, const char *request, const char *arguments, RowCallback *visit,
                        void *context, Error *error) {
    Rows rows = {.count = PAGE_ROWS};
    int64_t last = 0;
    bool is_read = true;
    while (is_read && rows.count == PAGE_ROWS) {
        is_read = club_request(club, &rows, error, "%s %" PRId64 " %s", request, last, arguments);
        for (Message row; is_read && rows_next(&rows, &row);) {
            last = message_number(&row, 1, INT64_MAX);
            visit(last, &row, context);
        }
    }
    text_free(&rows.text);
    return is_read;
}

static Member parse_member(int64_t id, Message *row) {
    Member member = {.id = id};
    utf8_sanitize(member.name, sizeof member.name, message_text(row));
    member.is_online = message_flag(row);
    string_copy(member.code, sizeof member.code, message_word(row));
    string_copy(member.folder, sizeof member.folder, message_word(row));
    member.last_seen = message_number(row, 0, MAX_MILLIS);
    member.is_banned = message_flag(row);
    member.key = (KeyUse)message_int32(row, KEY_NONE, KEY_IS_SHARED);
    return member;
}

bool club_request_member(Club *club, Member *member, Error *error, const char *format, ...) {
    Text request = {0};
    Rows rows = {0};
    Message row;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&request, format, arguments);
    va_end(arguments);
    const bool is_granted = club_request(club, &rows, error, "%s", request.data);
    const bool has_row = rows_next(&rows, &row);
    if (has_row && is_granted) {
        *member = parse_member(message_number(&row, 1, INT64_MAX), &row);
        club->member = member->id;
    } else if (has_row) {
        utf8_sanitize(member->name, sizeof member->name, row.rest);
    }
    text_free(&request);
    text_free(&rows.text);
    return is_granted && (has_row || fail(error, "%s", refusal_message(REFUSAL_PROTOCOL)));
}

typedef struct {
    Member *members;
    size_t count;
    size_t capacity;
} MemberList;

static void add_member(int64_t id, Message *row, void *context) {
    MemberList *list = context;
    list->members = grow_array(list->members, list->count + 1, &list->capacity, sizeof(Member));
    list->members[list->count++] = parse_member(id, row);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Member *)left)->name, ((const Member *)right)->name);
}

bool club_list_members(Club *club, Member **members, size_t *count, Error *error) {
    MemberList list = {0};
    const bool is_read = club_request_pages(club, "members", "", add_member, &list, error);
    if (list.count > 0) {
        qsort(list.members, list.count, sizeof(Member), by_name);
    }
    *members = list.members;
    *count = list.count;
    return is_read;
}

bool club_ban(Club *club, const Member *member, bool is_banned, Error *error) {
    return club_request(club, NULL, error, "ban %" PRId64 " %d", member->id, is_banned);
}

bool club_reset_code(Club *club, Member *member, Error *error) {
    visitor_generate_code(member->code);
    return club_request(club, NULL, error, "reset-code %" PRId64 " %s", member->id, member->code);
}

Millis club_update(Club *club) {
    Connection *connection = &club->connection;
    if (connection->fd >= 0) {
        Rows ignored = {0};
        connection_receive(connection);
        handle_lines(club, &ignored, NULL);
        text_free(&ignored.text);
    }
    if (connection->broken) {
        connection_close(connection);
        club->has_news = true;
    }
    if (connection->fd < 0 && clock_now() >= club->retry_at) {
        club_connect(club, connection, NULL);
        club->retry_at = clock_now() + SECOND;
    }
    connection_flush(connection);
    return connection->fd < 0 ? club->retry_at : NEVER;
}

void club_display_name(const Club *club, const char *host, const char *given,
                       char out[PLAYER_NAME_SIZE]) {
    const bool is_login = given[0] == '~' || (host[0] != '\0' && given[0] != '\0');
    const char *name = is_login && given[0] != '~' ? host : given + is_login;
    const size_t start = is_login && club->member != NO_MEMBER ? 1 : 0;
    out[0] = '~';
    utf8_sanitize(out + start, PLAYER_NAME_SIZE - start, name);
}

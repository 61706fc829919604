/* Starts the account's referee when it is needed, sends it requests, and reads the responses. */
#include "club/club.h"

#include "base/i18n.h"
#include "base/unicode.h"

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

/* The referee's path is this program's real path with "-referee" appended. */
static bool find_referee(const Club *club, Path *path, Error *error) {
    find_command(club->command, path);
    char *program = realpath(path->text, NULL);
    path_format(path, "%s-referee", program != NULL ? program : club->command);
    free(program);
    return access(path->text, X_OK) == 0 ||
           fail(error, _("hosting a table or a kiosk needs %s, which is built only with SQLite"),
                path->text);
}

bool club_has_referee(const Club *club, Error *error) {
    Path path;
    return find_referee(club, &path, error);
}

/* Runs the referee and reads its standard error. It closes that once it is listening or has found
 * another referee running, and writes a message there if it cannot start. */
static bool start_referee(const Club *club, Error *error) {
    Path program;
    Path folder = club->folder;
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
    const int failure = posix_spawn(&child, program.text, &actions, NULL,
                                    (char *const[]){program.text, folder.text, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(error_pipe[1]);
    char output[sizeof error->text] = {0};
    const ssize_t count = read(error_pipe[0], output, sizeof output - 1);
    close(error_pipe[0]);
    if (failure != 0) {
        return fail(error, "%s: %s", program.text, error_string(failure));
    }
    waitpid(child, NULL, 0);
    return count <= 0 || fail(error, "%s", trim(output));
}

static bool connect_and_greet(const Club *club, const Address *address, bool is_own,
                              Connection *connection) {
    connection_open(connection, referee_connect(address));
    if (connection->fd >= 0) {
        connection_queue(connection, "hello %d %s %" PRId64 "\n", PROTOCOL_VERSION,
                         is_own ? "own" : "other", club->member);
    }
    return connection->fd >= 0;
}

bool club_connect(const Club *club, Connection *connection, Error *error) {
    const Millis deadline = clock_now() + START_TIMEOUT;
    if (club->folder.text[0] == '\0') {
        return fail(error, _("there is no home folder"));
    }
    for (Millis pause = 0; clock_now() < deadline; pause += START_BACKOFF) {
        Address address;
        if (referee_of_account(club->folder.text, &address) &&
            connect_and_greet(club, &address, true, connection)) {
            return true;
        }
        if (!start_referee(club, error)) {
            return false;
        }
        clock_sleep(pause);
    }
    return fail(error, _("this account's referee does not answer; is it running on another host?"));
}

void club_host_of(const Club *club, const Address *address, char host[USER_NAME_SIZE]) {
    Address own;
    user_name(address->owner, host);
    if (referee_of_account(club->folder.text, &own) && address_equals(&own, address)) {
        host[0] = '\0';
    }
}

bool club_connect_to(const Club *club, const Address *address, Connection *connection) {
    char host[USER_NAME_SIZE];
    club_host_of(club, address, host);
    return connect_and_greet(club, address, host[0] == '\0', connection);
}

void club_revive(const Club *club) {
    Path symlink;
    struct stat status;
    Address address;
    if (lstat(referee_symlink_path(club->folder.text, &symlink), &status) != 0) {
        return;
    }
    const int fd = referee_of_account(club->folder.text, &address) ? referee_connect(&address) : -1;
    if (fd >= 0) {
        close(fd);
    } else {
        start_referee(club, NULL);
    }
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
    enum { ROW, OK, REFUSED, NOTICE, BYE };
    static const char *const verbs[] = {"row", "ok", "refused", "notice", "bye", NULL};
    bool has_response = false;
    for (Message line; connection_next_line(&club->connection, &line);) {
        const int32_t verb = message_choice(&line, verbs);
        if (verb == ROW) {
            text_append(&rows->text, line.rest, strlen(line.rest) + 1);
            rows->count++;
            continue;
        }
        const Refusal reason =
            verb != OK ? refusal_parse(&line, "", verb != NOTICE ? error : NULL) : REFUSAL_NONE;
        if (reason >= REFUSAL_REMOVED && reason <= REFUSAL_RECODED) {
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

typedef struct {
    Member *members;
    size_t count;
} MemberList;

static void parse_member(int64_t id, Message *row, void *context) {
    MemberList *list = context;
    if (list->count % PAGE_ROWS == 0) {
        list->members = reallocate(list->members, list->count + PAGE_ROWS, sizeof(Member));
    }
    Member *member = &list->members[list->count++];
    member->id = id;
    string_copy(member->code, sizeof member->code, message_word(row));
    string_copy(member->folder, sizeof member->folder, message_word(row));
    utf8_sanitize(member->name, sizeof member->name, message_text(row));
    member->last_seen = message_number(row, 0, MAX_MILLIS);
    member->is_online = message_flag(row);
}

bool club_list_members(Club *club, Member **members, size_t *count, Error *error) {
    MemberList list = {0};
    const bool is_read = club_request_pages(club, "members", "", parse_member, &list, error);
    *members = list.members;
    *count = list.count;
    return is_read;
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

#include "club/club.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* The longest waits are for a large club's migration, and at a door where many try codes. */
enum { START_TIMEOUT = 20 * SECOND, ANSWER_TIMEOUT = 20 * SECOND, START_POLL = 20, MOST_SENDS = 5 };

Club *club_create(const char *folder) {
    Club *club = allocate(1, sizeof *club);
    club->command = "tabuleiro";
    path_format(&club->folder, "%s", folder);
    link_open(&club->link, -1);
    return club;
}

void club_destroy(Club *club) {
    link_close(&club->link);
    free(club);
}

/* Finds the command as a shell did. */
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

/* Its name is that of this program's file, after any links, with -referee added. */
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

/* The referee closes its output once it listens, or finds that another one is running. If it cannot
 * start, it says why there. */
static bool start_referee(const Club *club, Error *error) {
    Path program;
    Path folder = club->folder;
    int report[2];
    if (!find_referee(club, &program, error)) {
        return false;
    }
    if (pipe(report) != 0) {
        return fail(error, "%s: %s", program.text, error_words(errno));
    }
    posix_spawn_file_actions_t actions;
    pid_t child;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, report[1], STDERR_FILENO);
    const int failure = posix_spawn(&child, program.text, &actions, NULL,
                                    (char *const[]){program.text, folder.text, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(report[1]);
    char said[sizeof error->text] = {0};
    const ssize_t count = read(report[0], said, sizeof said - 1);
    close(report[0]);
    if (failure != 0) {
        return fail(error, "%s: %s", program.text, error_words(failure));
    }
    waitpid(child, NULL, 0);
    return count <= 0 || fail(error, "%s", trim(said));
}

static bool greet(const Club *club, const Address *address, bool is_own, Link *link) {
    link_open(link, referee_connect(address));
    if (link->fd >= 0) {
        link_queue(link, "hello %d %s %" PRId64 "\n", PROTOCOL_VERSION, is_own ? "own" : "other",
                   club->member);
    }
    return link->fd >= 0;
}

bool club_connect(const Club *club, Link *link, Error *error) {
    const Millis deadline = clock_now() + START_TIMEOUT;
    if (club->folder.text[0] == '\0') {
        return fail(error, _("there is no home folder"));
    }
    for (Millis pause = 0; clock_now() < deadline; pause += START_POLL) {
        Address address;
        if (referee_of_account(club->folder.text, &address) && greet(club, &address, true, link)) {
            return true;
        }
        if (!start_referee(club, error)) {
            return false;
        }
        clock_sleep(pause);
    }
    return fail(error, _("this account's referee does not answer; is it running on another host?"));
}

void club_host_of(const Club *club, const Address *address, char host[USER_NAME]) {
    Address own;
    user_name(address->owner, host);
    if (referee_of_account(club->folder.text, &own) && address_is_same(&own, address)) {
        host[0] = '\0';
    }
}

bool club_connect_to(const Club *club, const Address *address, Link *link) {
    char host[USER_NAME];
    club_host_of(club, address, host);
    return greet(club, address, host[0] == '\0', link);
}

void club_revive(const Club *club) {
    Path link;
    struct stat status;
    Address address;
    if (lstat(referee_link_path(club->folder.text, &link), &status) != 0) {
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

/* Takes in the lines that have come. Returns whether one of them ended an answer. */
static bool take_lines(Club *club, Rows *rows, Error *error) {
    enum { ROW, OK, REFUSED, NOTICE, BYE };
    static const char *const verbs[] = {"row", "ok", "refused", "notice", "bye", NULL};
    bool is_answered = false;
    for (Message line; link_next(&club->link, &line);) {
        const int32_t verb = message_choice(&line, verbs);
        if (verb == ROW) {
            text_append(&rows->text, line.rest, strlen(line.rest) + 1);
            rows->count++;
            continue;
        }
        const Refusal reason =
            verb != OK ? refusal_read(&line, "", verb != NOTICE ? error : NULL) : REFUSAL_NONE;
        if (reason >= REFUSAL_REMOVED && reason <= REFUSAL_RECODED) {
            club->dismissal = reason;
        }
        if (verb != NOTICE) {
            club->refusal = reason;
            is_answered = true;
        }
    }
    return is_answered;
}

bool club_ask(Club *club, Rows *rows, Error *error, const char *format, ...) {
    Link *link = &club->link;
    Text request = {0};
    Rows answer = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&request, format, arguments);
    va_end(arguments);
    bool is_answered = false;
    bool has_died = true;
    club->refusal = REFUSAL_NONE;
    for (int32_t sends = 0; sends < MOST_SENDS && has_died; sends++) {
        if (link->fd < 0 && !club_connect(club, link, error)) {
            break;
        }
        const Millis deadline = clock_now() + ANSWER_TIMEOUT;
        Error refusal = {""};
        text_cut(&answer.text, 0);
        answer.count = 0;
        link_queue(link, "%s\n", request.data);
        while (!is_answered && !link->broken && link_await(link, deadline)) {
            link_receive(link);
            is_answered = take_lines(club, &answer, &refusal);
        }
        has_died = !is_answered && link->broken;
        if (!is_answered) {
            link_close(link);
            fail(error, _("The referee does not answer."));
        } else if (club->refusal != REFUSAL_NONE) {
            fail(error, "%s", refusal.text);
        }
    }
    text_free(&request);
    text_free(rows != NULL ? &rows->text : &answer.text);
    if (rows != NULL) {
        *rows = answer;
    }
    return is_answered && club->refusal == REFUSAL_NONE;
}

bool club_ask_pages(Club *club, const char *request, const char *arguments, RowVisit *visit,
                    void *context, Error *error) {
    Rows rows = {.count = PAGE_ROWS};
    int64_t last = 0;
    bool is_read = true;
    while (is_read && rows.count == PAGE_ROWS) {
        is_read = club_ask(club, &rows, error, "%s %" PRId64 " %s", request, last, arguments);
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

static void take_member(int64_t id, Message *row, void *context) {
    MemberList *list = context;
    if (list->count % PAGE_ROWS == 0) {
        list->members = reallocate(list->members, list->count + PAGE_ROWS, sizeof(Member));
    }
    Member *member = &list->members[list->count++];
    member->id = id;
    string_copy(member->code, sizeof member->code, message_word(row));
    string_copy(member->folder, sizeof member->folder, message_word(row));
    utf8_clean(member->name, sizeof member->name, message_text(row));
    member->last_seen = message_number(row, 0, MOST_MILLIS);
    member->is_here = message_number(row, 0, 1) != 0;
}

bool club_list_members(Club *club, Member **members, size_t *count, Error *error) {
    MemberList list = {0};
    const bool is_read = club_ask_pages(club, "members", "", take_member, &list, error);
    *members = list.members;
    *count = list.count;
    return is_read;
}

Millis club_update(Club *club) {
    Link *link = &club->link;
    if (link->fd >= 0) {
        Rows ignored = {0};
        link_receive(link);
        take_lines(club, &ignored, NULL);
        text_free(&ignored.text);
    }
    if (link->broken) {
        link_close(link);
    }
    if (link->fd < 0 && clock_now() >= club->next_try) {
        club_connect(club, link, NULL);
        club->next_try = clock_now() + SECOND;
    }
    link_flush(link);
    return link->fd < 0 ? club->next_try : NEVER;
}

void club_shown_name(const Club *club, const char *host, const char *given, char out[PLAYER_NAME]) {
    const bool is_login = given[0] == '~' || (host[0] != '\0' && given[0] != '\0');
    const char *name = is_login && given[0] != '~' ? host : given + is_login;
    const size_t start = is_login && club->member != NO_MEMBER ? 1 : 0;
    out[0] = '~';
    utf8_clean(out + start, PLAYER_NAME - start, name);
}

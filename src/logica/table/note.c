#include "note.h"

#include "base/rng.h"
#include "game/save.h"
#include "logica/rules/game.h"
#include "logica/table/users.h"
#include "socket.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { NOTE_LIMIT = 8192, DAYS_KEPT = 90, READABLE_BY_ALL = 0644 };

static const char prefix[] = "tabuleiro-note.";

static void remove_if_old(const char *file, void *context) {
    Path path;
    struct stat status;
    (void)context;
    if (lstat(path_format(&path, "%s/%s", notes_folder(), file), &status) == 0 &&
        status.st_uid == geteuid() &&
        clock_wall() - (Millis)status.st_mtime * SECOND > (Millis)DAYS_KEPT * DAY) {
        unlink(path.text);
    }
}

/* The token and the members are nobody else's business. */
static void format_note(Session finished, Text *out) {
    finished.seat[0] = '\0';
    finished.scored = finished.meeting.unseen = false;
    finished.meeting.players[SIDE_BLACK].member = NO_MEMBER;
    finished.meeting.players[SIDE_WHITE].member = NO_MEMBER;
    save_format(&finished, out);
}

/* The name ends at random, so that no other user can take it first. */
bool note_leave(const Session *finished, Path *path, Error *error) {
    Text text = {0};
    folder_visit(notes_folder(), prefix, remove_if_old, NULL);
    format_note(*finished, &text);
    path_format(path, "%s/%s%s.%08x", notes_folder(), prefix,
                meeting_own_name(&finished->meeting).text, (uint32_t)rng_entropy());
    const mode_t mask = umask((mode_t)~READABLE_BY_ALL);
    const bool left = file_create(path->text, text.data, text.length, error);
    umask(mask);
    if (!left) {
        path->text[0] = '\0';
    }
    text_free(&text);
    return left;
}

typedef struct {
    const char *login;
    Session *finished;
    Millis written;
    bool found;
} NoteSearch;

static bool is_file_of(int fd, const char *login, struct stat *status) {
    char owner[USER_NAME];
    if (fstat(fd, status) != 0 || !S_ISREG(status->st_mode)) {
        return false;
    }
    user_name(status->st_uid, owner);
    return strcmp(owner, login) == 0;
}

static bool parse_note(int fd, Session *finished) {
    static const GameType *const types[] = {&logica_type, NULL};
    char text[NOTE_LIMIT] = {0};
    if (read(fd, text, sizeof text - 1) <= 0 || !save_parse(text, types, finished, NULL)) {
        return false;
    }
    if (!session_finished(finished)) {
        session_free(finished);
        return false;
    }
    return true;
}

/* Anyone may have put anything under such a name: a link, or a pipe that would never open. */
static void try_note(const char *file, void *context) {
    NoteSearch *search = context;
    if (search->found) {
        return;
    }
    Path path;
    struct stat status;
    const int fd = open(path_format(&path, "%s/%s", notes_folder(), file),
                        O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return;
    }
    if (is_file_of(fd, search->login, &status) && parse_note(fd, search->finished)) {
        search->found = true;
        /* Unlike mtime, nobody can set it. */
        search->written = (Millis)status.st_ctime * SECOND;
    }
    close(fd);
}

bool note_read(const Meeting *meeting, const char *login, Session *finished, Millis *written) {
    NoteSearch search = {.login = login, .finished = finished};
    Meeting theirs = *meeting;
    Path start;
    theirs.side = side_other((Side)meeting->side);
    path_format(&start, "%s%s.", prefix, meeting_own_name(&theirs).text);
    folder_visit(notes_folder(), start.text, try_note, &search);
    *written = search.written;
    return search.found;
}

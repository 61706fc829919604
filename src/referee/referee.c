#include "referee.h"

#include "base/utf8.h"
#include "club/names.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { LOG_LIMIT = 1 << 20 };

void peer_tell(Peer *peer, const char *verb, Refusal reason, int32_t detail) {
    link_queue(&peer->link, "%s %s %d\n", verb, refusal_word(reason), detail);
}

void peer_send_away(Peer *peer, Refusal reason, int32_t detail) {
    peer_tell(peer, "bye", reason, detail);
    peer->link.broken = true;
}

void person_name(Database *database, Person person, char out[PLAYER_NAME]) {
    if (person_member(person) == NO_MEMBER) {
        out[0] = '~';
        user_name(person.uid, out + 1);
        return;
    }
    sqlite3_stmt *row =
        database_query(database, "SELECT name FROM members WHERE id = ? AND name IS NOT NULL",
                       WITH(SQL_INT(person.member)));
    string_copy(out, PLAYER_NAME,
                database_next(database, row) ? database_text(row, 0) : UNKNOWN_NAME);
}

const char *referee_log_path(const Referee *referee, Path *path) {
    return path_format(path, "%s/referee.log", referee->folder.text);
}

void referee_log(const Referee *referee, const char *format, ...) {
    Path path;
    Path older;
    struct stat status;
    char moment[MOMENT_TEXT];
    Error clean;
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    utf8_clean(clean.text, sizeof clean.text, text_string(&line));
    text_free(&line);
    referee_log_path(referee, &path);
    if (stat(path.text, &status) == 0 && status.st_size > LOG_LIMIT) {
        rename(path.text, path_format(&older, "%s.old", path.text));
    }
    const int fd = open(path.text, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd >= 0) {
        dprintf(fd, "%s %s\n", moment_format(clock_wall() * NANOSECONDS_A_MILLISECOND, moment),
                clean.text);
        close(fd);
    }
}

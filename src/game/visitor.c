#include "game/visitor.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/source.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { CODE_LENGTH = VISITOR_CODE - 1, LEAVING_PATIENCE = 8 * SECOND, LEAVING_POLL = 20 };

/* Without the letters that pass for digits. */
static const char alphabet[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
static const char header[] = "tabuleiro-visitor 1\n";

const char *visitor_folder(const char *club, const char *code, Path *path) {
    return path_format(path, "%s/%s", club, code);
}

static const char *file_in(const char *club, const char *code, const char *file, Path *path) {
    return path_format(path, "%s/%s/%s", club, code, file);
}

void visitor_invent_code(const char *club, char code[VISITOR_CODE]) {
    const size_t letters = strlen(alphabet);
    Path folder;
    do {
        uint64_t bits = rng_entropy();
        for (size_t i = 0; i < CODE_LENGTH; i++, bits /= letters) {
            code[i] = alphabet[bits % letters];
        }
        code[CODE_LENGTH] = '\0';
    } while (access(visitor_folder(club, code, &folder), F_OK) == 0);
}

bool visitor_parse_code(const char *typed, char code[VISITOR_CODE]) {
    size_t length = 0;
    for (; *typed != '\0'; typed++) {
        if (isspace((unsigned char)*typed)) {
            continue;
        }
        if (length == CODE_LENGTH) {
            break;
        }
        code[length++] = (char)toupper((unsigned char)*typed);
    }
    code[length] = '\0';
    return *typed == '\0' && strspn(code, alphabet) == CODE_LENGTH;
}

/* Positive, and short enough to be exact as a number in any language. */
int64_t visitor_member(const char *code) {
    enum { BITS_DROPPED = 12 };
    return (int64_t)(string_hash(code) >> BITS_DROPPED) + 1;
}

bool visitor_read(const char *club, const char *code, char name[VISITOR_NAME], int64_t *since) {
    Text record = {0};
    Path path;
    struct stat status;
    const bool known =
        read_text_file(file_in(club, code, "visitor", &path), PATH_SIZE, &record, NULL) &&
        strncmp(record.data, header, strlen(header)) == 0;
    if (known) {
        utf8_clean(name, VISITOR_NAME, trim(record.data + strlen(header)));
        trim(name);
    }
    if (since != NULL) {
        *since = stat(path.text, &status) == 0 ? file_modified(&status) : 0;
    }
    text_free(&record);
    return known;
}

bool visitor_write(const char *club, const char *code, const char *name, Error *error) {
    Text record = {0};
    Path path;
    text_printf(&record, "%s%s\n", header, name);
    const bool written =
        make_folders(visitor_folder(club, code, &path), error) &&
        file_replace(file_in(club, code, "visitor", &path), record.data, record.length, error);
    text_free(&record);
    return written;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

bool visitor_erase(const char *club, const char *code, Error *error) {
    enum { OPEN_FOLDERS = 8 };
    Path folder;
    visitor_folder(club, code, &folder);
    return nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 ||
           fail(error, "%s: %s", folder.text, error_words(errno));
}

/* The lock is shared, since a visitor may be logged in twice. It goes with the process. */
void visitor_arrive(const char *club, const char *code) {
    Path path;
    const int fd = open(file_in(club, code, "here", &path),
                        O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    if (fd >= 0) {
        futimens(fd, NULL);
        fcntl(fd, F_SETLK, &(struct flock){.l_type = F_RDLCK, .l_whence = SEEK_SET});
    }
}

/* `*holder` is not above zero for a process on another host. */
static bool find_holder(const char *club, const char *code, pid_t *holder) {
    Path path;
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int fd = open(file_in(club, code, "here", &path), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    if (fd < 0) {
        return false;
    }
    const bool held = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    *holder = lock.l_pid;
    return held;
}

bool visitor_is_here(const char *club, const char *code) {
    pid_t holder;
    return find_holder(club, code, &holder);
}

bool visitor_is_shown_out(const char *club, const char *code) {
    Path notice;
    return access(file_in(club, code, "leave", &notice), F_OK) == 0;
}

static bool ask_to_leave(const char *club, const char *code) {
    const Millis deadline = clock_now() + LEAVING_PATIENCE;
    pid_t asked = 0;
    for (pid_t holder; find_holder(club, code, &holder); clock_sleep(LEAVING_POLL)) {
        if (holder <= 0 || clock_now() >= deadline) {
            return false;
        }
        if (holder != asked) {
            kill(holder, SIGTERM);
            asked = holder;
        }
    }
    return true;
}

/* A signal cannot say who sent it, so a file does, for as long as it takes. */
bool visitor_show_out(const char *club, const char *code) {
    Path notice;
    file_create(file_in(club, code, "leave", &notice), "", 0, NULL);
    const bool has_gone = ask_to_leave(club, code);
    unlink(notice.text);
    return has_gone;
}

/* An older release leaves no mark of a visit but what it saves. */
int64_t visitor_last_seen(const char *club, const char *code) {
    static const char *const traces[] = {"here", "visitor", "games", "finished"};
    int64_t latest = 0;
    for (size_t i = 0; i < COUNT_OF(traces); i++) {
        Path path;
        struct stat status;
        if (stat(file_in(club, code, traces[i], &path), &status) == 0) {
            latest = max64(latest, file_modified(&status));
        }
    }
    return latest;
}

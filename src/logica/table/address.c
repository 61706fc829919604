#include "logica/table/address.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/utf8.h"
#include "socket.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A suffix is eight hex digits. From PROTOCOL_SECOND on it is `v`, two for the tag, and five more.
 */
enum { TAG_DIGITS = 2, FIVE_DIGITS = 0xfffff, HEXADECIMAL = 16 };

static const char prefix[] = "tabuleiro.";

bool table_name_valid(const char *name, Error *error) {
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (length == 0 || length >= TABLE_NAME || name[length] != '\0') {
        return fail(error, _("'%s' cannot name a table; give up to 24 letters, digits, - or _"),
                    excerpt(name).text);
    }
    return true;
}

int table_connect(const TableAddress *address) {
    uid_t owner;
    uid_t listener;
    char owner_name[USER_NAME];
    const int fd = socket_reach(SOCK_STREAM, address->file, &owner);
    if (fd < 0) {
        return -1;
    }
    user_name(owner, owner_name);
    if (strcmp(owner_name, address->user) == 0 && peer_user(fd, &listener) && listener == owner) {
        return fd;
    }
    close(fd);
    return -1;
}

/* Ends `text` at its last dot. Returns what followed, or NULL if it has none. */
static const char *cut_last_part(char *text) {
    char *dot = strrchr(text, '.');
    if (dot == NULL) {
        return NULL;
    }
    *dot = '\0';
    return dot + 1;
}

static void parse_suffix(const char *suffix, TableAddress *address) {
    char digits[TAG_DIGITS + 1] = "";
    address->protocol = suffix[0] == 'v' ? PROTOCOL_SECOND : PROTOCOL_FIRST;
    if (address->protocol == PROTOCOL_SECOND) {
        string_copy(digits, sizeof digits, suffix + 1);
    }
    address->tag = (uint8_t)strtoul(digits, NULL, HEXADECIMAL);
}

/* From the right, since a user's name may hold dots. */
static bool parse_file_name(const char *file, TableAddress *address) {
    char parts[sizeof address->file];
    if (strlen(file) >= sizeof parts) {
        return false;
    }
    string_copy(parts, sizeof parts, file + strlen(prefix));
    const char *suffix = cut_last_part(parts);
    const char *name = cut_last_part(parts);
    if (suffix == NULL || name == NULL) {
        return false;
    }
    string_copy(address->file, sizeof address->file, file);
    string_copy(address->user, sizeof address->user, parts);
    string_copy(address->name, sizeof address->name, name);
    parse_suffix(suffix, address);
    return table_name_valid(name, NULL);
}

static bool is_wanted(const TableAddress *address, const char *wanted) {
    char full[USER_NAME + TABLE_NAME];
    snprintf(full, sizeof full, "%s/%s", address->user, address->name);
    return wanted == NULL || strcmp(wanted, full) == 0 || strcmp(wanted, address->name) == 0;
}

static bool is_open(const TableAddress *address) {
    const int fd = table_connect(address);
    if (fd < 0) {
        return false;
    }
    close(fd);
    return true;
}

typedef struct {
    const char *wanted;
    bool knocks;
    TableAddress *found;
    size_t count;
} Search;

static void consider(const char *file, void *context) {
    Search *search = context;
    TableAddress address;
    if (search->count < TABLES_MAX && parse_file_name(file, &address) &&
        is_wanted(&address, search->wanted) && (!search->knocks || is_open(&address))) {
        search->found[search->count++] = address;
    }
}

static int by_file_name(const void *left, const void *right) {
    return strcmp(((const TableAddress *)left)->file, ((const TableAddress *)right)->file);
}

static size_t run_search(Search search) {
    folder_visit(tables_folder(), prefix, consider, &search);
    qsort(search.found, search.count, sizeof *search.found, by_file_name);
    return search.count;
}

size_t tables_find(const char *wanted, TableAddress found[TABLES_MAX]) {
    return run_search((Search){.wanted = wanted, .knocks = true, .found = found});
}

size_t tables_list(TableAddress found[TABLES_MAX]) {
    return run_search((Search){.found = found});
}

static size_t count_own_tables(const char *name) {
    TableAddress found[TABLES_MAX];
    char user[USER_NAME];
    char wanted[USER_NAME + TABLE_NAME];
    user_name(geteuid(), user);
    snprintf(wanted, sizeof wanted, "%s/%s", user, name);
    return tables_find(wanted, found);
}

bool table_name_in_use(const char *name) {
    return count_own_tables(name) > 0;
}

bool table_name_is_shared(const char *name) {
    return count_own_tables(name) > 1;
}

void table_name_unused(const char *wanted, char out[TABLE_NAME]) {
    enum { LONGEST_STEM = TABLE_NAME - sizeof "-256" };
    string_copy(out, TABLE_NAME, wanted);
    for (int32_t number = 2; number <= TABLES_MAX && table_name_in_use(out); number++) {
        char numbered[2 * TABLE_NAME];
        snprintf(numbered, sizeof numbered, "%.*s-%d", LONGEST_STEM, wanted, number);
        string_copy(out, TABLE_NAME, numbered);
    }
}

int table_listen(TableAddress *address, Error *error) {
    const uint32_t random = (uint32_t)rng_entropy();
    Text file = {0};
    Path path;
    user_name(geteuid(), address->user);
    text_printf(&file, "%s%s.%s.", prefix, address->user, address->name);
    if (address->protocol == PROTOCOL_SECOND) {
        text_printf(&file, "v%02x%05x", address->tag, random & FIVE_DIGITS);
    } else {
        text_printf(&file, "%08x", random);
    }
    string_copy(address->file, sizeof address->file, file.data);
    text_free(&file);
    const int fd =
        socket_publish(SOCK_STREAM, path_format(&path, "%s/%s", tables_folder(), address->file));
    if (fd < 0) {
        fail(error, "%s: %s", path.text, error_words(errno));
    }
    return fd;
}

void table_unlist(const TableAddress *address) {
    Path path;
    unlink(path_format(&path, "%s/%s", tables_folder(), address->file));
}

/* Fills a new database from the text files of releases before 2.0.0, which docs/files.md describes.
 * It imports the visitors, then their scores, ladders and first tries, and then the games at
 * tables. The old files are only read, and everything happens in the transaction that creates the
 * schema, so a migration that is interrupted simply starts again. */
#include "server.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "game/ledger.h"
#include "game/save.h"
#include "game/store.h"
#include "storage.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char code[VISITOR_CODE_SIZE]; /* also the name of their folder */
    char old_name[VISITOR_NAME_SIZE];
    int64_t old_id;     /* their id in the old ladders and saves */
    int64_t first_seen; /* when they first came, in nanoseconds since 1970 */
    int64_t member;
    Result *results; /* of their finished games; loaded only if they share a name */
    size_t result_count;
} Visitor;

typedef struct {
    Referee *referee;
    Path kiosk;
    Visitor *visitors;
    size_t count;
    const char *ladder; /* of the ladder file being read */
    int32_t date;       /* of the file of first tries being read */
} Migration;

/* A folder of saves: a visitor's, or the account's own, whose member is NO_MEMBER. */
typedef struct {
    Store store;
    int64_t member;
} Home;

/* Whether another process holds a lock on the file. */
static bool file_is_in_use(const char *path) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    const bool is_locked = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    return is_locked;
}

static bool fail_in_use(Error *error) {
    return fail(error, _("an older Tabuleiro is still running for this account; leave it first"));
}

/* The visitors' homes come first. At the index after them is the account's own. */
static Home home_at(const Migration *migration, size_t index) {
    Home home = {{.folder = migration->referee->folder, .types = migration->referee->types},
                 NO_MEMBER};
    if (index < migration->count) {
        const Visitor *visitor = &migration->visitors[index];
        path_format(&home.store.folder, "%s/%s", migration->kiosk.text, visitor->code);
        home.member = visitor->member;
    }
    return home;
}

/* The modification time of a visitor's file in nanoseconds since 1970, or 0 if it is missing. */
static int64_t modified_time(const Migration *migration, const char *code, const char *file) {
    Path path;
    struct stat status;
    path_format(&path, "%s/%s/%s", migration->kiosk.text, code, file);
    return stat(path.text, &status) == 0 ? file_modified(&status) : 0;
}

static bool parse_name(char *line, void *name) {
    utf8_sanitize(name, VISITOR_NAME_SIZE, trim(line));
    trim(name);
    return true;
}

/* Adds the visitor of `folder`, if it is a visitor's. A visitor whose name cannot be read still
 * keeps their code and their games. */
static bool read_visitor(Migration *migration, const char *folder, Error *error) {
    static const Ledger format = {"tabuleiro-visitor", 1, N_("not a visitor's file")};
    enum { BITS_DROPPED = 12 };
    Visitor visitor = {.old_name = "Visitor",
                       .old_id = (int64_t)(string_hash(folder) >> BITS_DROPPED) + 1,
                       .first_seen = modified_time(migration, folder, "visitor")};
    Path path;
    Error damage;
    if (!visitor_parse_code(folder, visitor.code) || strcmp(folder, visitor.code) != 0 ||
        modified_time(migration, folder, ".") == 0) {
        return true;
    }
    if (visitor.first_seen == 0) {
        club_log(migration->referee->folder.text,
                 "%s/%s has no visitor's file, and was passed over", migration->kiosk.text, folder);
        return true;
    }
    if (file_is_in_use(path_format(&path, "%s/%s/here", migration->kiosk.text, folder))) {
        return fail_in_use(error);
    }
    path_format(&path, "%s/%s/visitor", migration->kiosk.text, folder);
    if (!ledger_read(&format, path.text, &(LedgerReader){parse_name, visitor.old_name, 0},
                     &damage)) {
        club_log(migration->referee->folder.text, "%s", damage.text);
    }
    migration->visitors = reallocate(migration->visitors, migration->count + 1, sizeof visitor);
    migration->visitors[migration->count++] = visitor;
    return true;
}

typedef bool FileImporter(Migration *migration, const char *name, Error *error);

/* Calls `import` for each file in the folder. A missing folder counts as empty. */
static bool import_files(Migration *migration, const char *folder, FileImporter *import,
                         Error *error) {
    DIR *files = opendir(folder);
    if (files == NULL) {
        return errno == ENOENT || errno == ENOTDIR ||
               fail(error, "%s: %s", folder, error_string(errno));
    }
    bool ok = true;
    for (const struct dirent *file; ok && (file = readdir(files)) != NULL;) {
        ok = import(migration, file->d_name, error);
    }
    closedir(files);
    return ok;
}

/* The migration runs only once, so it must not skip a file for lack of permission to read it. */
static bool can_read_all(const char *path, Error *error) {
    DIR *files = opendir(path);
    if (files == NULL) {
        return errno == ENOENT || (errno == ENOTDIR && access(path, R_OK) == 0) ||
               fail(error, "%s: %s", path, error_string(errno));
    }
    bool can_read = true;
    for (const struct dirent *file; can_read && (file = readdir(files)) != NULL;) {
        Path inner;
        can_read = file->d_name[0] == '.' ||
                   can_read_all(path_format(&inner, "%s/%s", path, file->d_name), error);
    }
    closedir(files);
    return can_read;
}

static int by_old_id(const void *left, const void *right) {
    const int64_t a = ((const Visitor *)left)->old_id;
    const int64_t b = ((const Visitor *)right)->old_id;
    return (a > b) - (a < b);
}

static int earliest_first(const void *left, const void *right) {
    const Visitor *a = left;
    const Visitor *b = right;
    return a->first_seen != b->first_seen
               ? (a->first_seen > b->first_seen) - (a->first_seen < b->first_seen)
               : strcmp(a->code, b->code);
}

static int by_old_name(const void *left, const void *right) {
    return strcmp(((const Visitor *)left)->old_name, ((const Visitor *)right)->old_name);
}

static int by_old_name_then_earliest(const void *left, const void *right) {
    const int order = by_old_name(left, right);
    return order != 0 ? order : earliest_first(left, right);
}

static void sort_visitors(const Migration *migration, int (*order)(const void *, const void *)) {
    if (migration->count > 0) {
        qsort(migration->visitors, migration->count, sizeof(Visitor), order);
    }
}

/* Returns the member with that old id, adding an empty row if there is none. The row stays empty
 * for a visitor who was removed. */
static int64_t member_with_old_id(Database *database, int64_t number) {
    int64_t member = database_number(database, "SELECT id FROM old_members WHERE number = ?",
                                     PARAMS(SQL_INT(number)));
    if (member == NO_MEMBER) {
        database_run(database, "INSERT INTO members DEFAULT VALUES", NULL);
        member = sqlite3_last_insert_rowid(database->handle);
        database_run(database, "INSERT INTO old_members VALUES (?, ?)",
                     PARAMS(SQL_INT(number), SQL_INT(member)));
    }
    return member;
}

/* Returns false if another member has that name, or one that looks like it. */
static bool name_member(const Migration *migration, const Visitor *visitor, const char *name) {
    static const char *const activity_files[] = {"here", "visitor", "games", "finished"};
    int64_t last_seen = 0;
    for (size_t i = 0; i < COUNT_OF(activity_files); i++) {
        last_seen = max64(last_seen, modified_time(migration, visitor->code, activity_files[i]));
    }
    return database_run(
               &migration->referee->database,
               "UPDATE OR IGNORE members SET name = ?1, name_key = ?2, code = ?3,"
               " folder = ?3, last_seen = ?4 WHERE id = ?5",
               PARAMS(SQL_TEXT(name), SQL_INT(visitor_name_key(name)), SQL_TEXT(visitor->code),
                      SQL_INT(last_seen / NANOSECONDS_PER_MILLISECOND), SQL_INT(visitor->member))) >
           0;
}

/* Member ids are given in the order of the old ids, which broke ties between equal ratings. If
 * visitors share a name, the earliest keeps it. The others get numbered names last, so that a real
 * "Ana 2" keeps hers. A name that starts with ~ or ? is replaced in that last step too. */
static void add_members(const Migration *migration) {
    Database *database = &migration->referee->database;
    bool *is_named = allocate(migration->count, sizeof *is_named);
    sort_visitors(migration, by_old_id);
    for (size_t i = 0; i < migration->count; i++) {
        migration->visitors[i].member = member_with_old_id(database, migration->visitors[i].old_id);
    }
    sort_visitors(migration, earliest_first);
    for (size_t i = 0; i < migration->count; i++) {
        const Visitor *visitor = &migration->visitors[i];
        is_named[i] = strchr("~?", visitor->old_name[0]) == NULL &&
                      name_member(migration, visitor, visitor->old_name);
    }
    for (size_t i = 0; i < migration->count; i++) {
        const Visitor *visitor = &migration->visitors[i];
        char name[VISITOR_NAME_SIZE];
        if (!is_named[i]) {
            const char *stem = visitor->old_name + strspn(visitor->old_name, "~? ");
            member_unused_name(database, stem[0] != '\0' ? stem : "Visitor", name);
            name_member(migration, visitor, name);
            club_log(migration->referee->folder.text, "a visitor called %s is now %s",
                     visitor->old_name, name);
        }
    }
    free(is_named);
    sort_visitors(migration, by_old_name_then_earliest);
}

/* Returns the earliest visitor with exactly that name, or NULL. Any others follow in the array. */
static Visitor *visitor_named(const Migration *migration, const char *name) {
    Visitor wanted = {0};
    string_copy(wanted.old_name, sizeof wanted.old_name, name);
    Visitor *found = migration->count > 0 ? bsearch(&wanted, migration->visitors, migration->count,
                                                    sizeof wanted, by_old_name)
                                          : NULL;
    while (found != NULL && found > migration->visitors && by_old_name(found - 1, found) == 0) {
        found--;
    }
    return found;
}

static bool collect_result(const Session *session, const SaveEntry *entry, void *context) {
    Visitor *visitor = context;
    Result *result = &visitor->results[visitor->result_count];
    (void)entry;
    *result = (Result){0};
    if (session->type->result(session->state, result)) {
        visitor->results =
            reallocate(visitor->results, ++visitor->result_count + 1, sizeof *result);
    }
    return true;
}

/* Whether the visitor's saves show that a score is theirs. A score from release 1.0.0 does not name
 * its game, so it is matched by its contents. Each save matches only one score, because two
 * visitors may have got the same result on a daily board. */
static bool owns_score(const Migration *migration, Visitor *visitor, const Result *wanted,
                       const char *game) {
    const Home home = home_at(migration, (size_t)(visitor - migration->visitors));
    if (game[0] != '\0') {
        return store_has(&home.store, SAVE_DIR_FINISHED, game);
    }
    if (visitor->results == NULL) {
        visitor->results = allocate(1, sizeof(Result));
        store_for_each(&home.store, SAVE_DIR_FINISHED, SIZE_MAX, collect_result, visitor);
    }
    for (size_t i = 0; i < visitor->result_count; i++) {
        Result *result = &visitor->results[i];
        if (result->seed == wanted->seed && result->points == wanted->points &&
            result->against == wanted->against && strcmp(result->variant, wanted->variant) == 0) {
            *result = visitor->results[--visitor->result_count];
            return true;
        }
    }
    return false;
}

/* Returns the member that a score belongs to. A player with no folder becomes a member with a name
 * and no code. */
static int64_t owner_of(const Migration *migration, const Score *score, const char *game) {
    Database *database = &migration->referee->database;
    Visitor *first = visitor_named(migration, score->player);
    if (first == NULL) {
        const int64_t member = member_with_old_id(database, -visitor_name_key(score->player));
        database_run(database, "UPDATE members SET name = ? WHERE id = ?",
                     PARAMS(SQL_TEXT(score->player), SQL_INT(member)));
        return member;
    }
    for (Visitor *later = first + 1;
         later < migration->visitors + migration->count && by_old_name(later, first) == 0;
         later++) {
        if (owns_score(migration, later, &score->result, game)) {
            return later->member;
        }
    }
    return first->member;
}

static void import_score(const Score *score, const char *game, void *context) {
    const Migration *migration = context;
    const char *opponent = score_opponent(score);
    const Visitor *other = opponent != NULL ? visitor_named(migration, opponent) : NULL;
    results_add_score(&migration->referee->database, owner_of(migration, score, game),
                      other != NULL ? other->member : NO_MEMBER, score, game);
}

static void log_damage(const Migration *migration, const char *path, int32_t line) {
    if (line != 0) {
        club_log(migration->referee->folder.text, "%s:%d: a damaged line was passed over", path,
                 line);
    }
}

static bool import_scores(Migration *migration, Error *error) {
    ScoreReader reader = {.visit = import_score, .context = migration};
    Path path;
    const bool is_read = scores_read(scores_path(migration->kiosk.text, &path), &reader, error);
    log_damage(migration, path.text, reader.damaged_line);
    return is_read;
}

static bool import_ledger(Migration *migration, const Ledger *format, const char *path,
                          bool (*import)(char *line, void *context), Error *error) {
    LedgerReader reader = {import, migration, 0};
    const bool is_read = ledger_read(format, path, &reader, error);
    log_damage(migration, path, reader.damaged_line);
    return is_read;
}

static bool import_rated_game(char *line, void *context) {
    enum { DATE, BLACK, WHITE, OUTCOME, GAME, COLUMNS, UNIX_EPOCH = 19700101 };
    const Migration *migration = context;
    Database *database = &migration->referee->database;
    char *columns[COLUMNS];
    int64_t numbers[2];
    int32_t date;
    if (!ledger_split(line, columns, COLUMNS)) {
        return false;
    }
    const int32_t outcome =
        word_index((const char *const[]){"1-0", "0-1", "1/2", NULL}, columns[OUTCOME]);
    if (outcome < 0 || strchr(columns[GAME], '-') == NULL || !date_parse(columns[DATE], &date) ||
        !parse_int64(columns[BLACK], 1, INT64_MAX, &numbers[SIDE_BLACK]) ||
        !parse_int64(columns[WHITE], 1, INT64_MAX, &numbers[SIDE_WHITE]) ||
        numbers[SIDE_BLACK] == numbers[SIDE_WHITE]) {
        return false;
    }
    const int64_t black = member_with_old_id(database, numbers[SIDE_BLACK]);
    /* Only the UTC day is known. Noon on that day has the same date in nearly every time zone. */
    const Millis noon = (Millis)(date_ordinal(date) - date_ordinal(UNIX_EPOCH)) * DAY + DAY / 2;
    results_add(database,
                &(GameResult){.game = columns[GAME],
                              .ended = noon,
                              .ladder = migration->ladder,
                              .members = {black, member_with_old_id(database, numbers[SIDE_WHITE])},
                              .outcome = (Outcome)outcome});
    return true;
}

/* The names must match exactly, so that an editor's backup such as ladder-standard~ is skipped. */
static bool import_ladder(Migration *migration, const char *file, Error *error) {
    static const Ledger format = {"tabuleiro-ladder", 1, N_("not a ladder")};
    Path path;
    if (strcmp(file, "ladder-standard") != 0 && strcmp(file, "ladder-directional") != 0) {
        return true;
    }
    migration->ladder = file + strlen("ladder-");
    return import_ledger(migration, &format,
                         path_format(&path, "%s/%s", migration->kiosk.text, file),
                         import_rated_game, error);
}

static bool import_first_try(char *line, void *context) {
    enum { POINTS, TARGET, HELP, NUMBER, COLUMNS };
    const Migration *migration = context;
    Database *database = &migration->referee->database;
    char *columns[COLUMNS];
    int32_t points;
    int32_t target;
    int64_t number;
    if (!ledger_split(line, columns, COLUMNS)) {
        return false;
    }
    const int32_t help = word_index((const char *const[]){"clean", "helped", NULL}, columns[HELP]);
    if (help < 0 || !parse_int32(columns[TARGET], 1, INT32_MAX, &target) ||
        !parse_int32(columns[POINTS], -INT32_MAX, target, &points) ||
        !parse_int64(columns[NUMBER], 1, INT64_MAX, &number)) {
        return false;
    }
    const int64_t member = member_with_old_id(database, number);
    if (member_exists(database, member)) {
        results_add_first_try(database, migration->date, member, points, target, help != 0);
    }
    return true;
}

static bool import_first_tries(Migration *migration, const char *file, Error *error) {
    static const Ledger format = {"tabuleiro-first-tries", 1, N_("not a table of first tries")};
    Path path;
    path_format(&path, "%s/first-tries/%s", migration->kiosk.text, file);
    return !date_parse(file, &migration->date) ||
           import_ledger(migration, &format, path.text, import_first_try, error);
}

enum { MAX_NOTE_SIZE = 8192, FILE_TIME_TOLERANCE = 2 * SECOND };

/* In old releases, a player who ended a game while the opponent was away left the opponent a note:
 * a save of the finished game, in a folder that every user could write to. */
typedef struct {
    Session session;
    Millis written; /* the file's ctime, which nobody can forge */
} Note;

/* Any user may have put anything under a note's name, such as a symlink or a pipe that blocks. */
static bool read_note(const Referee *referee, DIR *folder, const char *file, uid_t writer,
                      Note *note) {
    char text[MAX_NOTE_SIZE] = {0};
    struct stat status;
    const int fd = openat(dirfd(folder), file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    const bool is_read = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
                         status.st_uid == writer && read(fd, text, sizeof text - 1) > 0;
    close(fd);
    if (!is_read || !save_parse(text, referee->types, &note->session, NULL)) {
        return false;
    }
    note->written = (Millis)status.st_ctime * SECOND;
    if (!session_finished(&note->session) || !session_is_at_table(&note->session) ||
        note->session.cursor == 0) {
        session_free(&note->session);
    }
    return note->session.type != NULL;
}

/* Finds the opponent's note for this game. */
static bool find_note(const Referee *referee, const TableGame *game, uid_t writer, Note *note) {
    const char *chosen = getenv("TABULEIRO_TABLES");
    DIR *folder = opendir(chosen != NULL && chosen[0] != '\0' ? chosen : "/var/tmp");
    Path start;
    bool is_found = false;
    if (folder == NULL) {
        return false;
    }
    path_format(&start, "tabuleiro-note.%s.", table_score_key(game, side_other(game->side)).text);
    for (const struct dirent *file; !is_found && (file = readdir(folder)) != NULL;) {
        is_found = strncmp(file->d_name, start.text, strlen(start.text)) == 0 &&
                   read_note(referee, folder, file->d_name, writer, note);
    }
    closedir(folder);
    return is_found;
}

/* A guest could write anything in a note. So a claimed win stands only if the guest stayed until
 * the host left, and the note is late enough for the host's allowance to have run out. */
static bool is_fair_claim(const Session *host_save, Millis saved, const Note *note) {
    const TableGame *game = &host_save->table;
    const bool guest_left_first = game->players[side_other(game->side)].away > 0 &&
                                  saved - game->old.guest_seen > FILE_TIME_TOLERANCE;
    return session_is_timed(host_save) && !guest_left_first &&
           note->written + FILE_TIME_TOLERANCE >=
               game->old.guest_seen + allowance_left(game, game->side);
}

/* Applies the ending in the guest's note to the host's save, if it is a resignation or a fair
 * claim. */
static void apply_guest_note(const Referee *referee, Session *host_save, Millis saved) {
    const Side host = host_save->table.side;
    Note note;
    if (!find_note(referee, &host_save->table, host_save->table.old.guest, &note)) {
        return;
    }
    char *ending = note.session.moves[note.session.cursor - 1].text;
    const char *how = next_field(&ending, '-');
    const int32_t loser = word_index(side_names, ending);
    if (strcmp(how, "resign") == 0 && loser == (int32_t)side_other(host)) {
        session_forfeit(host_save, FORFEIT_RESIGN, side_other(host));
    } else if (strcmp(how, "away") == 0 && loser == (int32_t)host &&
               is_fair_claim(host_save, saved, &note)) {
        session_forfeit(host_save, FORFEIT_AWAY, host);
    }
    session_free(&note.session);
}

static Seat seat_of(uid_t uid, int64_t member) {
    return (Seat){.is_taken = true, .identity = {uid, uid == geteuid(), member}};
}

/* Stores an imported game. No rating changes here, because the program that ended a game has
 * already put it on the ladder. */
static void store_table(Referee *referee, Table *table, bool has_just_ended) {
    Session *session = &table->session;
    session->scored = session->table.unseen = false;
    session->table.host[0] = '\0';
    table->wants_rating = true;
    table->seats[table_guest_side(table)].has_result = session_finished(session);
    session->table.rated =
        session_finished(session)
            ? results_contain(&referee->database, table_game_key(&session->table).text)
            : table_would_rate(referee, table, table->seats[table_guest_side(table)].identity);
    if (has_just_ended) {
        table_refresh_players(referee, table);
        games_record_result(&referee->database, table);
    }
    games_write(&referee->database, table);
}

static bool is_over_in_database(Referee *referee, const TableGame *game) {
    Table *table = games_load(referee, game->id, game->number, NULL);
    const bool is_over = table != NULL && session_finished(&table->session);
    if (table != NULL) {
        table_destroy(table);
    }
    return is_over;
}

/* Imports one save, and takes ownership of `session`. */
typedef void SaveImporter(Referee *referee, const Home *home, Session session,
                          const SaveEntry *entry);

/* Imports a game from its host's save. Release 1.0.0 did not number the games at a table, so those
 * are numbered in the order in which they were saved. */
static void import_hosted(Referee *referee, const Home *home, Session session,
                          const SaveEntry *entry) {
    Database *database = &referee->database;
    TableGame *game = &session.table;
    const Side guest = side_other(game->side);
    const bool was_over = session_finished(&session);
    if (game->number == 0) {
        game->number =
            1 + (int32_t)database_number(database, "SELECT max(number) FROM games WHERE id = ?",
                                         PARAMS(SQL_INT(game->id)));
    }
    if (!game->old.is_host || is_over_in_database(referee, game)) {
        session_free(&session);
        return;
    }
    if (!was_over) {
        apply_guest_note(referee, &session, entry->modified / NANOSECONDS_PER_MILLISECOND);
    }
    const int64_t guest_member =
        database_number(database, "SELECT id FROM old_members WHERE number = ?",
                        PARAMS(SQL_INT(game->old.members[guest])));
    Table *table = table_create(session);
    table->seats[game->side] = seat_of(geteuid(), home->member);
    table->seats[guest] = seat_of(game->old.guest, guest_member);
    store_table(referee, table, !was_over && session_finished(&table->session));
    table_destroy(table);
}

/* If the guest's save or the host's note has an ending that `table` lacks, returns a table with
 * that ending in its place. Otherwise returns `table`, which may be NULL. */
static Table *merge_ending(Referee *referee, const Home *home, Session *guest_save, Table *table) {
    const TableGame game = guest_save->table;
    uid_t host;
    Note note = {0};
    if (game.number == 0 || !user_find(game.host, &host, NULL) ||
        (session_finished(guest_save) ? table == NULL : !find_note(referee, &game, host, &note))) {
        return table;
    }
    Session *ended = note.session.type != NULL ? &note.session : guest_save;
    Table *replacement = table_create(*ended);
    *ended = (Session){0};
    replacement->session.table = game;
    replacement->session.table.started = true;
    replacement->seats[game.side] = seat_of(geteuid(), home->member);
    replacement->seats[game.host_side] =
        table != NULL ? table->seats[game.host_side] : seat_of(host, NO_MEMBER);
    if (table != NULL) {
        table_destroy(table);
    }
    return replacement;
}

/* Completes a game from its guest's save. In release 1.0.0, only that save shows which visitor the
 * guest was. */
static void import_joined(Referee *referee, const Home *home, Session session,
                          const SaveEntry *entry) {
    const TableGame game = session.table;
    const bool is_usable = !game.old.is_host && (game.number != 0 || !session_finished(&session));
    Table *table = is_usable ? games_load(referee, game.id, game.number, NULL) : NULL;
    const bool was_over = table != NULL && session_finished(&table->session);
    (void)entry;
    if (is_usable && !was_over) {
        table = merge_ending(referee, home, &session, table);
    }
    if (table != NULL) {
        Identity *guest = &table->seats[table_guest_side(table)].identity;
        guest->member = guest->is_own && guest->member == NO_MEMBER ? home->member : guest->member;
        store_table(referee, table, !was_over && session_finished(&table->session));
        table_destroy(table);
    }
    session_free(&session);
}

/* Old releases added a visitor's score only when they came back to see the result, so a result that
 * they have not seen needs its score added. */
static void add_unseen_score(Referee *referee, const Home *home, Session session,
                             const SaveEntry *entry) {
    Table *table = games_load(referee, session.table.id, session.table.number, NULL);
    (void)entry;
    if (table != NULL) {
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            if (session_finished(&table->session) && !session.scored &&
                identity_member(table->seats[side].identity) == home->member) {
                games_add_score(&referee->database, table, side);
            }
        }
        table_destroy(table);
    }
    session_free(&session);
}

/* Imports the old saves of games at tables, oldest first. Returns whether another process has one
 * of them open. */
static bool import_saves(Referee *referee, const Home *home, SaveDir dir, SaveImporter *import) {
    SaveEntry *entries;
    bool is_in_use = false;
    for (size_t i = store_list(&home->store, dir, &entries); i-- > 0;) {
        Session session;
        Path lock;
        Error damage;
        if (!store_read(&home->store, dir, entries[i].id, &session, &damage)) {
            if (import == import_hosted) {
                club_log(referee->folder.text, "%s", damage.text);
            }
            continue;
        }
        if (!session.table.is_old) {
            session_free(&session);
            continue;
        }
        path_format(&lock, "%s/games/%s.lock", home->store.folder.text, entries[i].id);
        is_in_use |= session.table.old.is_host && file_is_in_use(lock.text);
        import(referee, home, session, &entries[i]);
    }
    free(entries);
    return is_in_use;
}

/* Each pass builds on the one before, so it covers every home before the next begins. */
static bool import_games(const Migration *migration, Error *error) {
    Referee *referee = migration->referee;
    for (size_t i = 0; i <= migration->count; i++) {
        const Home home = home_at(migration, i);
        if (import_saves(referee, &home, SAVE_DIR_FINISHED, import_hosted) ||
            import_saves(referee, &home, SAVE_DIR_UNFINISHED, import_hosted)) {
            return fail_in_use(error);
        }
    }
    for (size_t i = 0; i <= migration->count; i++) {
        const Home home = home_at(migration, i);
        import_saves(referee, &home, SAVE_DIR_FINISHED, import_joined);
        import_saves(referee, &home, SAVE_DIR_UNFINISHED, import_joined);
    }
    for (size_t i = 0; i <= migration->count; i++) {
        const Home home = home_at(migration, i);
        import_saves(referee, &home, SAVE_DIR_UNFINISHED, add_unseen_score);
    }
    return true;
}

bool migrate(Referee *referee, Error *error) {
    Migration migration = {.referee = referee};
    const char *kiosk = path_format(&migration.kiosk, "%s/kiosk", referee->folder.text);
    Path tries;
    database_run(&referee->database,
                 "CREATE TEMP TABLE old_members (number INTEGER PRIMARY KEY, id INTEGER)", NULL);
    bool is_done =
        can_read_all(kiosk, error) && import_files(&migration, kiosk, read_visitor, error);
    if (is_done) {
        add_members(&migration);
        is_done = import_scores(&migration, error) &&
                  import_files(&migration, kiosk, import_ladder, error) &&
                  import_files(&migration, path_format(&tries, "%s/first-tries", kiosk),
                               import_first_tries, error) &&
                  import_games(&migration, error);
    }
    for (size_t i = 0; i < migration.count; i++) {
        free(migration.visitors[i].results);
    }
    free(migration.visitors);
    return is_done;
}

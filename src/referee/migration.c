#include "migration.h"

#include "base/date.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "game/ledger.h"
#include "members.h"
#include "old_games.h"
#include "results.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char code[VISITOR_CODE]; /* which is also the name of their folder */
    char old_name[VISITOR_NAME];
    int64_t number; /* what ladders and saves knew them by */
    int64_t since;  /* they first came, in nanoseconds since 1970 */
    int64_t member;
    Result *results; /* of their finished games, once a namesake's score has needed them */
    size_t result_count;
} Visitor;

typedef struct {
    Referee *referee;
    Path kiosk;
    Visitor *visitors;
    size_t count;
    const char *ladder; /* these two for the file that is being read */
    int32_t date;
} Migration;

static Home home_of(const Migration *migration, const Visitor *visitor) {
    Home home = {{.folder = migration->referee->folder, .types = migration->referee->types},
                 NO_MEMBER};
    if (visitor != NULL) {
        path_format(&home.store.folder, "%s/%s", migration->kiosk.text, visitor->code);
        home.member = visitor->member;
    }
    return home;
}

/* In nanoseconds since 1970; 0 if the visitor has no such file. */
static int64_t time_of(const Migration *migration, const char *code, const char *file) {
    Path path;
    struct stat status;
    path_format(&path, "%s/%s/%s", migration->kiosk.text, code, file);
    return stat(path.text, &status) == 0 ? file_modified(&status) : 0;
}

static bool take_name(char *line, void *name) {
    utf8_clean(name, VISITOR_NAME, trim(line));
    trim(name);
    return true;
}

/* One whose name cannot be read keeps their code and their games. */
static bool read_visitor(Migration *migration, const char *folder, Error *error) {
    static const Ledger format = {"tabuleiro-visitor", 1, N_("not a visitor's file")};
    enum { BITS_DROPPED = 12 };
    Visitor visitor = {.old_name = "Visitor",
                       .number = (int64_t)(string_hash(folder) >> BITS_DROPPED) + 1,
                       .since = time_of(migration, folder, "visitor")};
    Path path;
    Error damage;
    if (!visitor_parse_code(folder, visitor.code) || strcmp(folder, visitor.code) != 0 ||
        time_of(migration, folder, ".") == 0) {
        return true;
    }
    if (visitor.since == 0) {
        referee_log(migration->referee, "%s/%s has no visitor's file, and was passed over",
                    migration->kiosk.text, folder);
        return true;
    }
    if (file_is_in_use(path_format(&path, "%s/%s/here", migration->kiosk.text, folder))) {
        return fail(error,
                    _("an older Tabuleiro is still running for this account; leave it first"));
    }
    path_format(&path, "%s/%s/visitor", migration->kiosk.text, folder);
    if (!ledger_read(&format, path.text, &(LedgerReader){take_name, visitor.old_name, 0},
                     &damage)) {
        referee_log(migration->referee, "%s", damage.text);
    }
    migration->visitors = reallocate(migration->visitors, migration->count + 1, sizeof visitor);
    migration->visitors[migration->count++] = visitor;
    return true;
}

typedef bool FileTaker(Migration *migration, const char *name, Error *error);

/* A folder that is missing is an empty one. */
static bool take_files(Migration *migration, const char *folder, FileTaker *take, Error *error) {
    DIR *files = opendir(folder);
    if (files == NULL) {
        return errno == ENOENT || errno == ENOTDIR ||
               fail(error, "%s: %s", folder, error_words(errno));
    }
    bool is_sound = true;
    for (const struct dirent *file; is_sound && (file = readdir(files)) != NULL;) {
        is_sound = take(migration, file->d_name, error);
    }
    closedir(files);
    return is_sound;
}

/* The migration happens once, so it must not take a file that it may not read for a damaged one. */
static bool can_read_all(const char *path, Error *error) {
    DIR *files = opendir(path);
    if (files == NULL) {
        return errno == ENOENT || (errno == ENOTDIR && access(path, R_OK) == 0) ||
               fail(error, "%s: %s", path, error_words(errno));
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

static int by_number(const void *left, const void *right) {
    const int64_t a = ((const Visitor *)left)->number;
    const int64_t b = ((const Visitor *)right)->number;
    return (a > b) - (a < b);
}

static int earliest_first(const void *left, const void *right) {
    const Visitor *a = left;
    const Visitor *b = right;
    return a->since != b->since ? (a->since > b->since) - (a->since < b->since)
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

/* A number that no visitor has is that of one who was removed, and gets an empty row. */
static int64_t member_numbered(Database *database, int64_t number) {
    int64_t member = database_number(database, "SELECT id FROM old_members WHERE number = ?",
                                     WITH(SQL_INT(number)));
    if (member == NO_MEMBER) {
        database_run(database, "INSERT INTO members DEFAULT VALUES", NULL);
        member = sqlite3_last_insert_rowid(database->handle);
        database_run(database, "INSERT INTO old_members VALUES (?, ?)",
                     WITH(SQL_INT(number), SQL_INT(member)));
    }
    return member;
}

/* False if another member has that name, or one like it. */
static bool name_member(const Migration *migration, const Visitor *visitor, const char *name) {
    static const char *const traces[] = {"here", "visitor", "games", "finished"};
    int64_t last_seen = 0;
    for (size_t i = 0; i < COUNT_OF(traces); i++) {
        last_seen = max64(last_seen, time_of(migration, visitor->code, traces[i]));
    }
    return database_run(
               &migration->referee->database,
               "UPDATE OR IGNORE members SET name = ?1, name_key = ?2, code = ?3,"
               " folder = ?3, last_seen = ?4 WHERE id = ?5",
               WITH(SQL_TEXT(name), SQL_INT(visitor_name_key(name)), SQL_TEXT(visitor->code),
                    SQL_INT(last_seen / NANOSECONDS_A_MILLISECOND), SQL_INT(visitor->member))) > 0;
}

/* Ids follow the old numbers, which decided the order of equal ratings. Of those who share a name,
 * the earliest keeps it. The others are renamed last, so that a real "Ana 2" keeps that name. So is
 * one who would pass for a login, or for one who was removed. */
static void add_members(const Migration *migration) {
    Database *database = &migration->referee->database;
    bool *is_named = allocate(migration->count, sizeof *is_named);
    sort_visitors(migration, by_number);
    for (size_t i = 0; i < migration->count; i++) {
        migration->visitors[i].member = member_numbered(database, migration->visitors[i].number);
    }
    sort_visitors(migration, earliest_first);
    for (size_t i = 0; i < migration->count; i++) {
        const Visitor *visitor = &migration->visitors[i];
        is_named[i] = strchr("~?", visitor->old_name[0]) == NULL &&
                      name_member(migration, visitor, visitor->old_name);
    }
    for (size_t i = 0; i < migration->count; i++) {
        const Visitor *visitor = &migration->visitors[i];
        char name[VISITOR_NAME];
        if (!is_named[i]) {
            const char *stem = visitor->old_name + strspn(visitor->old_name, "~? ");
            members_unused_name(database, stem[0] != '\0' ? stem : "Visitor", name);
            name_member(migration, visitor, name);
            referee_log(migration->referee, "a visitor called %s is now %s", visitor->old_name,
                        name);
        }
    }
    free(is_named);
    sort_visitors(migration, by_old_name_then_earliest);
}

/* The earliest with exactly that name, or NULL. Any others follow. */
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

static bool gather_result(const Session *session, const SaveEntry *entry, void *context) {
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

/* Whether their saves show a score to be theirs. A score of release 1.0.0 does not name its game,
 * so each save answers for one score that is like it: both may have got the same on a daily board.
 */
static bool owns_score(const Migration *migration, Visitor *visitor, const Result *wanted,
                       const char *game) {
    const Home home = home_of(migration, visitor);
    if (game[0] != '\0') {
        return store_has(&home.store, SHELF_FINISHED, game);
    }
    if (visitor->results == NULL) {
        visitor->results = allocate(1, sizeof(Result));
        store_visit(&home.store, SHELF_FINISHED, SIZE_MAX, gather_result, visitor);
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

/* A score whose player has no folder any more stays in the table, under a name with no code. */
static int64_t owner_of(const Migration *migration, const Score *score, const char *game) {
    Database *database = &migration->referee->database;
    Visitor *first = visitor_named(migration, score->player);
    if (first == NULL) {
        const int64_t member = member_numbered(database, -visitor_name_key(score->player));
        database_run(database, "UPDATE members SET name = ? WHERE id = ?",
                     WITH(SQL_TEXT(score->player), SQL_INT(member)));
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

static void take_score(const Score *score, const char *game, void *context) {
    const Migration *migration = context;
    const char *opponent = score_opponent(score);
    const Visitor *other = opponent != NULL ? visitor_named(migration, opponent) : NULL;
    results_add_score(&migration->referee->database, owner_of(migration, score, game),
                      other != NULL ? other->member : NO_MEMBER, score, game);
}

static void log_damage(const Migration *migration, const char *path, int32_t line) {
    if (line != 0) {
        referee_log(migration->referee, "%s:%d: a damaged line was passed over", path, line);
    }
}

static bool take_scores(Migration *migration, Error *error) {
    ScoreReader reader = {.visit = take_score, .context = migration};
    Path path;
    const bool is_read = scores_read(scores_path(migration->kiosk.text, &path), &reader, error);
    log_damage(migration, path.text, reader.damaged_line);
    return is_read;
}

static bool take_ledger(Migration *migration, const Ledger *format, const char *path,
                        bool (*take)(char *line, void *context), Error *error) {
    LedgerReader reader = {take, migration, 0};
    const bool is_read = ledger_read(format, path, &reader, error);
    log_damage(migration, path, reader.damaged_line);
    return is_read;
}

static bool take_rated_game(char *line, void *context) {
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
    const int64_t black = member_numbered(database, numbers[SIDE_BLACK]);
    /* Only the UTC day is known. Its noon has the same date in nearly every zone. */
    const Millis noon = (Millis)(date_ordinal(date) - date_ordinal(UNIX_EPOCH)) * DAY + DAY / 2;
    results_add(database,
                &(GameResult){.game = columns[GAME],
                              .ended = noon,
                              .ladder = migration->ladder,
                              .members = {black, member_numbered(database, numbers[SIDE_WHITE])},
                              .outcome = (Outcome)outcome});
    return true;
}

/* An editor's backup, such as ladder-standard~, is no ladder. */
static bool take_ladder(Migration *migration, const char *file, Error *error) {
    static const Ledger format = {"tabuleiro-ladder", 1, N_("not a ladder")};
    Path path;
    if (strcmp(file, "ladder-standard") != 0 && strcmp(file, "ladder-directional") != 0) {
        return true;
    }
    migration->ladder = file + strlen("ladder-");
    return take_ledger(migration, &format, path_format(&path, "%s/%s", migration->kiosk.text, file),
                       take_rated_game, error);
}

static bool take_first_try(char *line, void *context) {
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
    const int64_t member = member_numbered(database, number);
    if (members_have(database, member)) {
        results_add_first_try(database, migration->date, member, points, target, help != 0);
    }
    return true;
}

static bool take_first_tries(Migration *migration, const char *file, Error *error) {
    static const Ledger format = {"tabuleiro-first-tries", 1, N_("not a table of first tries")};
    Path path;
    path_format(&path, "%s/first-tries/%s", migration->kiosk.text, file);
    return !date_parse(file, &migration->date) ||
           take_ledger(migration, &format, path.text, take_first_try, error);
}

/* The account's own saves come after the visitors'. */
static bool take_games(const Migration *migration, Error *error) {
    enum { HOSTED, JOINED, UNSEEN, PASSES };
    bool is_sound = true;
    for (int32_t pass = HOSTED; pass < PASSES; pass++) {
        for (size_t i = 0; i <= migration->count && is_sound; i++) {
            const Home home =
                home_of(migration, i < migration->count ? &migration->visitors[i] : NULL);
            if (pass == HOSTED) {
                is_sound = old_games_take_hosted(migration->referee, &home, error);
            } else if (pass == JOINED) {
                old_games_take_joined(migration->referee, &home);
            } else {
                old_games_add_unseen_scores(migration->referee, &home);
            }
        }
    }
    return is_sound;
}

bool migrate(Referee *referee, Error *error) {
    Migration migration = {.referee = referee};
    const char *kiosk = path_format(&migration.kiosk, "%s/kiosk", referee->folder.text);
    Path tries;
    database_run(&referee->database,
                 "CREATE TEMP TABLE old_members (number INTEGER PRIMARY KEY, id INTEGER)", NULL);
    bool is_done = can_read_all(kiosk, error) && take_files(&migration, kiosk, read_visitor, error);
    if (is_done) {
        add_members(&migration);
        is_done = take_scores(&migration, error) &&
                  take_files(&migration, kiosk, take_ladder, error) &&
                  take_files(&migration, path_format(&tries, "%s/first-tries", kiosk),
                             take_first_tries, error) &&
                  take_games(&migration, error);
    }
    for (size_t i = 0; i < migration.count; i++) {
        free(migration.visitors[i].results);
    }
    free(migration.visitors);
    return is_done;
}

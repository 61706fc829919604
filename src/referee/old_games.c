#include "old_games.h"

#include "base/i18n.h"
#include "game/save.h"
#include "games.h"
#include "results.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NOTE_LIMIT = 8192, FILE_TIME_ERROR = 2 * SECOND };

bool file_is_in_use(const char *path) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    const bool is_locked = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    return is_locked;
}

/* A finished game, as a save in a folder that every user could write to. */
typedef struct {
    Session session;
    Millis written; /* by the file's ctime, which nobody can set */
} Note;

/* Anyone may have put anything under such a name: a link, or a pipe that would never open. */
static bool read_note(const Referee *referee, DIR *folder, const char *file, uid_t writer,
                      Note *note) {
    char text[NOTE_LIMIT] = {0};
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

/* A guest could write what they liked. A claim stands only if the guest stayed until the host left,
 * and the dates leave room for the host's allowance. */
static bool is_fair_claim(const Session *hosts, Millis saved, const Note *note) {
    const TableGame *game = &hosts->table;
    const bool guest_left_first = game->players[side_other(game->side)].away > 0 &&
                                  saved - game->old.guest_seen > FILE_TIME_ERROR;
    return session_is_timed(hosts) && !guest_left_first &&
           note->written + FILE_TIME_ERROR >=
               game->old.guest_seen + allowance_left(game, game->side);
}

/* Only the ending is taken, and only one that was the guest's to choose. */
static void take_guests_note(const Referee *referee, Session *hosts, Millis saved) {
    const Side host = hosts->table.side;
    Note note;
    if (!find_note(referee, &hosts->table, hosts->table.old.guest, &note)) {
        return;
    }
    char *ending = note.session.moves[note.session.cursor - 1].text;
    const char *how = next_field(&ending, '-');
    const int32_t loser = word_index(side_words, ending);
    if (strcmp(how, "resign") == 0 && loser == (int32_t)side_other(host)) {
        session_forfeit(hosts, FORFEIT_RESIGN, side_other(host));
    } else if (strcmp(how, "away") == 0 && loser == (int32_t)host &&
               is_fair_claim(hosts, saved, &note)) {
        session_forfeit(hosts, FORFEIT_AWAY, host);
    }
    session_free(&note.session);
}

static Seat seat_of(uid_t uid, int64_t member) {
    return (Seat){.is_taken = true, .person = {uid, uid == geteuid(), member}};
}

/* Whoever ended a game has put it on the ladder already, so none is rated here. */
static void store_table(Referee *referee, Table *table, bool has_just_ended) {
    Session *session = &table->session;
    session->scored = session->table.unseen = false;
    session->table.host[0] = '\0';
    table->wants_rating = true;
    table->guest_has_result = session_finished(session);
    session->table.rated =
        session_finished(session)
            ? results_have(&referee->database, table_game_key(&session->table).text)
            : table_would_rate(referee, table, table->seats[table_guests_side(table)].person);
    if (has_just_ended) {
        table_refresh_players(referee, table);
        games_record_result(&referee->database, table);
    }
    games_write(&referee->database, table);
}

static bool is_over_in_database(Referee *referee, const TableGame *game) {
    Table *table = games_load(referee, game->id, game->number);
    const bool is_over = table != NULL && session_finished(&table->session);
    if (table != NULL) {
        table_destroy(table);
    }
    return is_over;
}

/* Each of these takes over `session`. */
typedef void SaveTaker(Referee *referee, const Home *home, Session session, const SaveEntry *entry);

/* Release 1.0.0 did not number the games at a table, so they are numbered in the order of saving.
 */
static void take_hosted(Referee *referee, const Home *home, Session session,
                        const SaveEntry *entry) {
    Database *database = &referee->database;
    TableGame *game = &session.table;
    const Side guest = side_other(game->side);
    const bool was_over = session_finished(&session);
    if (game->number == 0) {
        game->number =
            1 + (int32_t)database_number(database, "SELECT max(number) FROM games WHERE id = ?",
                                         WITH(SQL_INT(game->id)));
    }
    if (!game->old.is_host || is_over_in_database(referee, game)) {
        session_free(&session);
        return;
    }
    if (!was_over) {
        take_guests_note(referee, &session, entry->modified / NANOSECONDS_A_MILLISECOND);
    }
    const int64_t guests_member =
        database_number(database, "SELECT id FROM old_members WHERE number = ?",
                        WITH(SQL_INT(game->old.members[guest])));
    Table *table = table_create(session);
    table->seats[game->side] = seat_of(geteuid(), home->member);
    table->seats[guest] = seat_of(game->old.guest, guests_member);
    store_table(referee, table, !was_over && session_finished(&table->session));
    table_destroy(table);
}

/* The ending that a guest has, or that waits for them, stands for a game that has none yet. */
static Table *take_ending(Referee *referee, const Home *home, Session *guests, Table *table) {
    const TableGame game = guests->table;
    uid_t host;
    Note note = {0};
    if (game.number == 0 || !user_find(game.host, &host, NULL) ||
        (session_finished(guests) ? table == NULL : !find_note(referee, &game, host, &note))) {
        return table;
    }
    Session *ended = note.session.type != NULL ? &note.session : guests;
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

/* A host of release 1.0.0 did not know which visitor the guest was, but the guest's save shows it.
 */
static void take_joined(Referee *referee, const Home *home, Session session,
                        const SaveEntry *entry) {
    const TableGame game = session.table;
    const bool is_usable = !game.old.is_host && (game.number != 0 || !session_finished(&session));
    Table *table = is_usable ? games_load(referee, game.id, game.number) : NULL;
    const bool was_over = table != NULL && session_finished(&table->session);
    (void)entry;
    if (is_usable && !was_over) {
        table = take_ending(referee, home, &session, table);
    }
    if (table != NULL) {
        Person *guest = &table->seats[table_guests_side(table)].person;
        guest->member = guest->is_own && guest->member == NO_MEMBER ? home->member : guest->member;
        store_table(referee, table, !was_over && session_finished(&table->session));
        table_destroy(table);
    }
    session_free(&session);
}

/* A visitor's own program used to add the score when they came back to see the result. */
static void add_unseen_score(Referee *referee, const Home *home, Session session,
                             const SaveEntry *entry) {
    Table *table = games_load(referee, session.table.id, session.table.number);
    (void)entry;
    if (table != NULL) {
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            if (session_finished(&table->session) && !session.scored &&
                person_member(table->seats[side].person) == home->member) {
                games_score(&referee->database, table, side);
            }
        }
        table_destroy(table);
    }
    session_free(&session);
}

/* The oldest first. Returns whether another process has one of them open. */
static bool take_saves(Referee *referee, const Home *home, Shelf shelf, SaveTaker *take) {
    SaveEntry *entries;
    bool is_in_use = false;
    for (size_t i = store_list(&home->store, shelf, &entries); i-- > 0;) {
        Session session;
        Path lock;
        Error damage;
        if (!store_read(&home->store, shelf, entries[i].id, &session, &damage)) {
            if (take == take_hosted) {
                referee_log(referee, "%s", damage.text);
            }
            continue;
        }
        if (!session.table.is_old) {
            session_free(&session);
            continue;
        }
        path_format(&lock, "%s/games/%s.lock", home->store.folder.text, entries[i].id);
        is_in_use |= session.table.old.is_host && file_is_in_use(lock.text);
        take(referee, home, session, &entries[i]);
    }
    free(entries);
    return is_in_use;
}

bool old_games_take_hosted(Referee *referee, const Home *home, Error *error) {
    return (!take_saves(referee, home, SHELF_FINISHED, take_hosted) &&
            !take_saves(referee, home, SHELF_UNFINISHED, take_hosted)) ||
           fail(error, _("an older Tabuleiro is still running for this account; leave it first"));
}

void old_games_take_joined(Referee *referee, const Home *home) {
    take_saves(referee, home, SHELF_FINISHED, take_joined);
    take_saves(referee, home, SHELF_UNFINISHED, take_joined);
}

void old_games_add_unseen_scores(Referee *referee, const Home *home) {
    take_saves(referee, home, SHELF_UNFINISHED, add_unseen_score);
}

/* Writes a session as a save, and parses saves of every version. */
#include "game/save.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_REMATCHES = 1000000000 };

typedef enum {
    FIELD_VERSION,
    FIELD_GAME,
    FIELD_OPTIONS,
    FIELD_POSITION,
    FIELD_MOVES,
    FIELD_UNDONE,
    FIELD_CLOCKS,
    FIELD_MARKS,
    FIELD_SEAT,
    FIELD_TABLE,
    FIELD_FIRST_PLAYER,
    FIELD_SECOND_PLAYER,
    FIELD_SLOW,
    FIELD_TOURNAMENT,
    FIELD_END,
    FIELD_COUNT
} Field;

static const char *const field_names[] = {
    "tabuleiro-save", "game",  "options", "position", "moves", "undone",     "clocks", "marks",
    "seat",           "table", "player1", "player2",  "slow",  "tournament", "end",    NULL};

/* The first version in which the referee keeps the games at tables. */
enum { FIRST_REFEREE_VERSION = 3 };

static const Millis max_clock = INT64_C(1) << 40;

static void format_moves(const Session *session, int32_t from, int32_t to, Text *out) {
    for (int32_t i = from; i < to; i++) {
        text_char(out, ' ');
        text_add(out, session->moves[i].text);
    }
}

static void format_marks(const Session *session, Text *out) {
    Text marks = {0};
    text_printf(&marks, "%s%s%s%s%s%s", (session->marks & MARK_UNDO) != 0 ? " undo" : "",
                (session->marks & MARK_HINT) != 0 ? " hint" : "", session->scored ? " scored" : "",
                session->table.started ? " started" : "", session->table.rated ? " rated" : "",
                session->table.unseen ? " unseen" : "");
    if (marks.length > 0) {
        text_printf(out, "\nmarks%s", marks.data);
    }
    text_free(&marks);
}

static void format_table(const TableGame *game, Text *out) {
    text_printf(out, "\ntable %" PRId64 " %d %s %s %" PRId64 " %" PRId64, game->id, game->number,
                game->name, side_names[game->host_side], game->began, game->allowance);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        text_printf(out, "\nplayer%d %" PRId64 " %s", (int)side + 1, game->players[side].away,
                    game->players[side].name);
    }
    if (game_is_slow(game)) {
        text_printf(out, "\nslow %" PRId64 " %" PRId64, game->move_time, game->waited);
    }
    if (game_is_in_tournament(game)) {
        text_printf(out, "\ntournament %" PRId64 " %d", game->tournament, game->round);
    }
    text_printf(out, "\nseat %s %s", side_names[game->side], game->host);
}

void save_format(const Session *session, Text *out) {
    text_printf(out, "tabuleiro-save %d\ngame %s\noptions", SAVE_VERSION, session->type->name);
    session_format_options(session, out);
    if (session->position.length > 0) {
        text_printf(out, "\nposition %s", session->position.data);
    }
    text_add(out, "\nmoves");
    format_moves(session, 0, session->cursor, out);
    if (session->cursor < session->count) {
        text_add(out, "\nundone");
        format_moves(session, session->cursor, session->count, out);
    }
    if (session->spent[0] > 0 || session->spent[1] > 0) {
        text_printf(out, "\nclocks %" PRId64 " %" PRId64, session->spent[0], session->spent[1]);
    }
    format_marks(session, out);
    if (session_is_at_table(session)) {
        format_table(&session->table, out);
    }
    text_add(out, "\nend\n");
}

/* Points each of `fields` at the value on its line, and checks the version. */
static bool split_fields(char *text, char *fields[FIELD_COUNT], Error *error) {
    int32_t number = 0;
    for (char *line; (line = next_field(&text, '\n')) != NULL;) {
        const char *name = next_word(&line);
        const int32_t field = word_index(field_names, name);
        number++;
        if (name == NULL) {
            continue;
        }
        if (fields[FIELD_VERSION] == NULL) {
            int32_t version;
            if (field != FIELD_VERSION || !parse_int32(trim(line), 1, INT32_MAX, &version)) {
                break;
            }
            if (version > SAVE_VERSION) {
                return fail(error, _("written by a newer Tabuleiro (format %d)"), version);
            }
        }
        if (field < 0 || fields[field] != NULL || fields[FIELD_END] != NULL) {
            return fail(error, _("damaged at line %d"), number);
        }
        fields[field] = trim(line);
    }
    return fields[FIELD_VERSION] != NULL || fail(error, _("not a saved game"));
}

static bool parse_start(char *fields[FIELD_COUNT], const GameType *const *types, Session *session,
                        Error *error) {
    if (!fields[FIELD_GAME] || !fields[FIELD_OPTIONS] || !fields[FIELD_MOVES] ||
        !fields[FIELD_END]) {
        return fail(error, _("damaged: part of it is missing"));
    }
    const GameType *type = game_type_find(types, fields[FIELD_GAME]);
    if (type == NULL) {
        return fail(error, _("unknown game '%s'"), excerpt(fields[FIELD_GAME]).text);
    }
    void *setup = duplicate(type->defaults, type->setup_size);
    const bool started = options_parse_line(type->options, setup, fields[FIELD_OPTIONS], error) &&
                         session_start(session, type, setup,
                                       fields[FIELD_POSITION] ? fields[FIELD_POSITION] : "", error);
    free(setup);
    return started;
}

static bool parse_moves(Session *session, char *moves, Error *error) {
    for (const char *move; moves != NULL && (move = next_word(&moves)) != NULL;) {
        Error cause;
        if (!session_replay(session, move, &cause)) {
            return fail(error, _("damaged at move %d: %s"), session->cursor + 1, cause.text);
        }
    }
    return true;
}

static bool parse_clocks_and_marks(char *fields[FIELD_COUNT], Session *session, Error *error) {
    for (size_t i = 0; i < COUNT_OF(session->spent) && fields[FIELD_CLOCKS] != NULL; i++) {
        if (!parse_int64(next_word(&fields[FIELD_CLOCKS]), 0, max_clock, &session->spent[i])) {
            return fail(error, _("damaged: bad '%s' line"), field_names[FIELD_CLOCKS]);
        }
    }
    for (const char *mark;
         fields[FIELD_MARKS] != NULL && (mark = next_word(&fields[FIELD_MARKS])) != NULL;) {
        if (strcasecmp(mark, "undo") == 0) {
            session->marks |= MARK_UNDO;
        } else if (strcasecmp(mark, "hint") == 0) {
            session->marks |= MARK_HINT;
        } else if (strcasecmp(mark, "scored") == 0) {
            session->scored = true;
        } else if (strcasecmp(mark, "unseen") == 0) {
            session->table.unseen = true;
        } else if (strcasecmp(mark, "started") == 0) {
            session->table.started = true;
        } else if (strcasecmp(mark, "rated") == 0) {
            session->table.rated = true;
        } else if (strcasecmp(mark, "offered") == 0) {
            session->table.started = false;
        } else {
            return fail(error, _("damaged: bad '%s' line"), field_names[FIELD_MARKS]);
        }
    }
    return true;
}

/* The values of the lines that describe a game at a table. Any may be NULL. */
typedef struct {
    char *table;
    char *players[2];
    char *seat;
    char *slow;
    char *tournament;
} TableLines;

/* Each next_...() function parses the next words of `*rest`. */

static bool next_millis(char **rest, Millis *value) {
    return parse_int64(next_word(rest), 0, MAX_MILLIS, value);
}

static bool next_side(char **rest, Side *side) {
    const int32_t index = word_index(side_names, next_word(rest));
    *side = index == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return index >= 0;
}

static bool next_table_name(char **rest, char name[TABLE_NAME_SIZE]) {
    const char *word = next_word(rest);
    string_copy(name, TABLE_NAME_SIZE, word != NULL ? word : "");
    return table_name_valid(name, NULL);
}

static bool next_id_and_number(char **rest, TableGame *game) {
    return parse_int64(next_word(rest), 1, INT64_MAX, &game->id) &&
           parse_int32(next_word(rest), 0, MAX_REMATCHES, &game->number);
}

/* Trims twice, because sanitizing or truncating a name can leave a space at its end. */
static void copy_name(char *out, size_t size, char *name) {
    char clean[PLAYER_NAME_SIZE];
    utf8_sanitize(clean, size, trim(name));
    string_copy(out, size, trim(clean));
}

static bool parse_player(char *line, TablePlayer *player) {
    if (line == NULL || !next_millis(&line, &player->away)) {
        return false;
    }
    copy_name(player->name, sizeof player->name, line);
    return true;
}

static bool parse_slow(char *line, TableGame *game) {
    return line == NULL ||
           (next_millis(&line, &game->move_time) && next_millis(&line, &game->waited));
}

static bool parse_tournament(char *line, TableGame *game) {
    return line == NULL || (parse_int64(next_word(&line), 1, INT64_MAX, &game->tournament) &&
                            parse_int32(next_word(&line), 1, INT32_MAX, &game->round));
}

static bool parse_table_lines(TableLines lines, TableGame *game) {
    if (lines.table == NULL || lines.seat == NULL || !next_side(&lines.seat, &game->side)) {
        return false;
    }
    copy_name(game->host, sizeof game->host, lines.seat);
    return next_id_and_number(&lines.table, game) && next_table_name(&lines.table, game->name) &&
           next_side(&lines.table, &game->host_side) && next_millis(&lines.table, &game->began) &&
           next_millis(&lines.table, &game->allowance) &&
           parse_player(lines.players[SIDE_BLACK], &game->players[SIDE_BLACK]) &&
           parse_player(lines.players[SIDE_WHITE], &game->players[SIDE_WHITE]) &&
           parse_slow(lines.slow, game) && parse_tournament(lines.tournament, game);
}

/* Parses version 2's `table` and `player` lines. An allowance of -1 means that none was set. */
static bool parse_legacy_table(TableLines lines, TableGame *game) {
    int32_t player;
    if (!next_id_and_number(&lines.table, game) ||
        !parse_int32(next_word(&lines.table), 1, 2, &player) ||
        !next_millis(&lines.table, &game->began) ||
        !next_millis(&lines.table, &game->old.guest_seen) ||
        !parse_int64(next_word(&lines.table), -1, MAX_MILLIS, &game->allowance)) {
        return false;
    }
    game->side = (Side)(player - 1);
    game->allowance = game->allowance < 0 ? DEFAULT_ALLOWANCE : game->allowance;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        char *line = lines.players[side];
        if (line == NULL ||
            !parse_int64(next_word(&line), 0, INT64_MAX, &game->old.members[side]) ||
            !parse_player(line, &game->players[side])) {
            return false;
        }
    }
    return true;
}

/* Parses the `seat` line of versions 1 and 2, which is `host NAME SIDE TOKEN GUEST-UID INVITED-UID`
 * or `guest USER NAME SIDE TOKEN`. A guest's line has one more word if the rematch number is
 * reliable. All the games at a table share an id, which is derived from the token. */
static bool parse_legacy_seat(char *line, TableGame *game) {
    enum { HOST, GUEST, TOKEN_BITS_DROPPED = 16 };
    const int32_t role = word_index((const char *const[]){"host", "guest", NULL}, next_word(&line));
    char *host = role == GUEST ? next_word(&line) : NULL;
    int64_t guest = NO_USER;
    if (role < 0 || !next_table_name(&line, game->name) || !next_side(&line, &game->side)) {
        return false;
    }
    const char *token = next_word(&line);
    if (token == NULL || (role == HOST && !parse_int64(next_word(&line), -1, UINT32_MAX, &guest))) {
        return false;
    }
    game->id = max64((int64_t)(string_hash(token) >> TOKEN_BITS_DROPPED), 1);
    game->old.is_host = role == HOST;
    game->old.guest = (uid_t)guest;
    game->host_side = role == HOST ? game->side : side_other(game->side);
    if (host != NULL) {
        copy_name(game->host, sizeof game->host, host);
        game->number = next_word(&line) != NULL ? game->number : 0;
    }
    return true;
}

/* Version 1 has only the `seat` line, which gives the opponent's login. A host's note of a result
 * for its guest has no `seat` line. */
static bool parse_legacy_table_lines(TableLines lines, TableGame *game) {
    game->is_old = true;
    game->allowance = DEFAULT_ALLOWANCE;
    string_copy(game->name, sizeof game->name, "club");
    if ((lines.table != NULL && !parse_legacy_table(lines, game)) ||
        (lines.seat != NULL && !parse_legacy_seat(lines.seat, game))) {
        return false;
    }
    char *opponent = game->players[side_other(game->side)].name;
    if (lines.table == NULL && game->old.is_host) {
        user_name(game->old.guest, opponent);
    } else if (lines.table == NULL) {
        string_copy(opponent, PLAYER_NAME_SIZE, game->host);
    }
    return true;
}

/* A game at a table in an old save counts as started, unless it has the mark `offered`. */
static bool parse_table(char *fields[FIELD_COUNT], Session *session, Error *error) {
    const TableLines lines = {fields[FIELD_TABLE],
                              {fields[FIELD_FIRST_PLAYER], fields[FIELD_SECOND_PLAYER]},
                              fields[FIELD_SEAT],
                              fields[FIELD_SLOW],
                              fields[FIELD_TOURNAMENT]};
    int32_t version;
    if (lines.table == NULL && lines.seat == NULL) {
        return true;
    }
    const bool is_old = parse_int32(fields[FIELD_VERSION], 1, FIRST_REFEREE_VERSION - 1, &version);
    const Field bad_field = lines.table != NULL ? FIELD_TABLE : FIELD_SEAT;
    session->table.started = is_old;
    return (session->type->table != NULL &&
            (is_old ? parse_legacy_table_lines : parse_table_lines)(lines, &session->table)) ||
           fail(error, _("damaged: bad '%s' line"), field_names[bad_field]);
}

bool save_parse(char *text, const GameType *const *types, Session *session, Error *error) {
    char *fields[FIELD_COUNT] = {0};
    if (!split_fields(text, fields, error) || !parse_start(fields, types, session, error)) {
        return false;
    }
    if (parse_moves(session, fields[FIELD_MOVES], error)) {
        const int32_t cursor = session->cursor;
        if (parse_moves(session, fields[FIELD_UNDONE], error) &&
            parse_table(fields, session, error) && parse_clocks_and_marks(fields, session, error)) {
            session_seek(session, cursor);
            return true;
        }
    }
    session_free(session);
    return false;
}

bool save_parse_line(char *line, const GameType *const *types, Session *session) {
    for (char *tab = line; (tab = strchr(tab, '\t')) != NULL;) {
        *tab = '\n';
    }
    return save_parse(line, types, session, NULL);
}

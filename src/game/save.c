#include "game/save.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    FIELD_END,
    FIELD_COUNT
} Field;

static const char *const field_names[] = {
    "tabuleiro-save", "game", "options", "position", "moves",   "undone", "clocks",
    "marks",          "seat", "table",   "player1",  "player2", "end",    NULL};

/* The first version in which a game at a table is kept by the referee. */
enum { VERSION_OF_REFEREE = 3 };

static const Millis longest_clock = INT64_C(1) << 40;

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

void save_format(const Session *session, Text *out) {
    text_printf(out, "tabuleiro-save %d\ngame %s\noptions", SAVE_VERSION, session->type->name);
    session_options(session, out);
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
        table_game_format(&session->table, out);
    }
    text_add(out, "\nend\n");
}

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
    const GameType *type = game_type_named(types, fields[FIELD_GAME]);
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

static bool parse_notes(char *fields[FIELD_COUNT], Session *session, Error *error) {
    for (size_t i = 0; i < COUNT_OF(session->spent) && fields[FIELD_CLOCKS] != NULL; i++) {
        if (!parse_int64(next_word(&fields[FIELD_CLOCKS]), 0, longest_clock, &session->spent[i])) {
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

/* An old game at a table counts as started, unless it is marked as a rematch that was `offered`. */
static bool parse_table(char *fields[FIELD_COUNT], Session *session, Error *error) {
    const TableLines lines = {fields[FIELD_TABLE],
                              {fields[FIELD_FIRST_PLAYER], fields[FIELD_SECOND_PLAYER]},
                              fields[FIELD_SEAT]};
    int32_t version;
    if (lines.table == NULL && lines.seat == NULL) {
        return true;
    }
    const bool is_old = parse_int32(fields[FIELD_VERSION], 1, VERSION_OF_REFEREE - 1, &version);
    const Field blamed = lines.table != NULL ? FIELD_TABLE : FIELD_SEAT;
    session->table.started = is_old;
    return (session->type->table != NULL &&
            (is_old ? table_game_parse_old : table_game_parse)(lines, &session->table)) ||
           fail(error, _("damaged: bad '%s' line"), field_names[blamed]);
}

bool save_parse(char *text, const GameType *const *types, Session *session, Error *error) {
    char *fields[FIELD_COUNT] = {0};
    if (!split_fields(text, fields, error) || !parse_start(fields, types, session, error)) {
        return false;
    }
    if (parse_moves(session, fields[FIELD_MOVES], error)) {
        const int32_t cursor = session->cursor;
        if (parse_moves(session, fields[FIELD_UNDONE], error) &&
            parse_table(fields, session, error) && parse_notes(fields, session, error)) {
            session_seek(session, cursor);
            return true;
        }
    }
    session_free(session);
    return false;
}

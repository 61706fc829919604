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

/* Version 2 adds only what a game at a table needs, so older releases still open all the others. */
enum { VERSION_WITHOUT_MEETING = 1 };

static const Millis longest_clock = INT64_C(1) << 40;

static void format_moves(const Session *session, int32_t from, int32_t to, Text *out) {
    for (int32_t i = from; i < to; i++) {
        text_char(out, ' ');
        text_add(out, session->moves[i].text);
    }
}

static void format_marks(const Session *session, Text *out) {
    Text marks = {0};
    text_printf(&marks, "%s%s%s%s%s", (session->marks & MARK_UNDO) != 0 ? " undo" : "",
                (session->marks & MARK_HINT) != 0 ? " hint" : "", session->scored ? " scored" : "",
                session->meeting.unseen ? " unseen" : "",
                session->meeting.offered ? " offered" : "");
    if (marks.length > 0) {
        text_printf(out, "\nmarks%s", marks.data);
    }
    text_free(&marks);
}

static void format_meeting(const Meeting *meeting, Text *out) {
    text_add(out, "\ntable ");
    meeting_format(meeting, out);
    for (size_t i = 0; i < COUNT_OF(meeting->players); i++) {
        text_printf(out, "\n%s ", field_names[FIELD_FIRST_PLAYER + i]);
        contestant_format(&meeting->players[i], out);
    }
}

void save_format(const Session *session, Text *out) {
    const bool has_meeting = meeting_is_known(&session->meeting);
    text_printf(out, "tabuleiro-save %d\ngame %s\noptions",
                has_meeting ? SAVE_VERSION : VERSION_WITHOUT_MEETING, session->type->name);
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
    if (session->seat[0] != '\0') {
        text_printf(out, "\nseat %s", session->seat);
    }
    if (has_meeting) {
        format_meeting(&session->meeting, out);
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
    while (*types != NULL && strcmp((*types)->name, fields[FIELD_GAME]) != 0) {
        types++;
    }
    const GameType *type = *types;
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
            session->meeting.unseen = true;
        } else if (strcasecmp(mark, "offered") == 0) {
            session->meeting.offered = true;
        } else {
            return fail(error, _("damaged: bad '%s' line"), field_names[FIELD_MARKS]);
        }
    }
    string_copy(session->seat, sizeof session->seat,
                fields[FIELD_SEAT] != NULL ? fields[FIELD_SEAT] : "");
    trim(session->seat); /* if it was cut short at a space */
    return true;
}

static bool parse_meeting(char *fields[FIELD_COUNT], Session *session, Error *error) {
    Meeting *meeting = &session->meeting;
    if (fields[FIELD_TABLE] == NULL) {
        *meeting = (Meeting){0};
        return true;
    }
    if (session->type->result_of_side == NULL || !meeting_parse(fields[FIELD_TABLE], meeting)) {
        return fail(error, _("damaged: bad '%s' line"), field_names[FIELD_TABLE]);
    }
    for (size_t i = 0; i < COUNT_OF(meeting->players); i++) {
        char *player = fields[FIELD_FIRST_PLAYER + i];
        if (player == NULL || !contestant_parse(player, &meeting->players[i])) {
            return fail(error, _("damaged: bad '%s' line"), field_names[FIELD_FIRST_PLAYER + i]);
        }
    }
    return true;
}

bool save_parse(char *text, const GameType *const *types, Session *session, Error *error) {
    char *fields[FIELD_COUNT] = {0};
    if (!split_fields(text, fields, error) || !parse_start(fields, types, session, error)) {
        return false;
    }
    if (parse_moves(session, fields[FIELD_MOVES], error)) {
        const int32_t cursor = session->cursor;
        if (parse_moves(session, fields[FIELD_UNDONE], error) &&
            parse_notes(fields, session, error) && parse_meeting(fields, session, error)) {
            session_seek(session, cursor);
            return true;
        }
    }
    session_free(session);
    return false;
}

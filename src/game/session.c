/* Playing, ending, undoing and replaying a game through its GameType. */
#include "game/session.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64, NO_MOVER = -1 };

const char *const side_names[] = {[SIDE_BLACK] = N_("black"), [SIDE_WHITE] = N_("white"), NULL};

bool session_start(Session *session, const GameType *type, const void *setup, const char *position,
                   Error *error) {
    *session = (Session){.type = type,
                         .setup = duplicate(setup, type->setup_size),
                         .state = allocate(1, type->state_size)};
    if (type->resolve_setup != NULL) {
        type->resolve_setup(session->setup);
    }
    text_add(&session->position, position);
    if (!type->start(session->state, session->setup, position, error)) {
        session_free(session);
        return false;
    }
    return true;
}

const GameType *game_type_find(const GameType *const *types, const char *name) {
    while (*types != NULL && strcmp((*types)->name, name) != 0) {
        types++;
    }
    return *types;
}

void session_free(Session *session) {
    free(session->setup);
    free(session->state);
    free(session->moves);
    free(session->movers);
    text_free(&session->position);
    *session = (Session){0};
}

static bool check_can_move(const Session *session, Error *error) {
    if (session_finished(session)) {
        return fail(error, _("The game is over."));
    }
    if (session->cursor == SESSION_MAX_MOVES) {
        return fail(error, _("A game holds at most %d moves."), SESSION_MAX_MOVES);
    }
    return true;
}

/* Records a move at the cursor. The undone moves are kept if it repeats the first of them. */
static void record_move(Session *session, MoveText entry, int8_t mover, bool on_human_turn) {
    if (session->cursor == session->capacity) {
        session->capacity = 2 * session->capacity + FIRST_CAPACITY;
        session->moves = reallocate(session->moves, (size_t)session->capacity, sizeof entry);
        session->movers = reallocate(session->movers, (size_t)session->capacity, sizeof mover);
    }
    if (session->cursor <= session->first_human_turn) {
        session->first_human_turn = on_human_turn ? session->cursor : session->cursor + 1;
    }
    if (session->cursor == session->count ||
        strcmp(session->moves[session->cursor].text, entry.text) != 0) {
        session->moves[session->cursor] = entry;
        session->movers[session->cursor] = mover;
        session->count = session->cursor + 1;
    }
    session->cursor++;
}

bool session_play(Session *session, const char *move, Error *error) {
    const bool on_human_turn = session->type->is_human_turn(session->state);
    const int8_t mover =
        (int8_t)(session->type->table != NULL ? (int)session_to_move(session) : NO_MOVER);
    MoveText played = {{0}};
    if (!check_can_move(session, error) ||
        !session->type->play(session->state, move, &played, error)) {
        return false;
    }
    record_move(session, played, mover, on_human_turn);
    return true;
}

static bool apply_ending(Session *session, const char *ending) {
    return session->type->end != NULL && session->type->end(session->state, ending);
}

bool session_end(Session *session, const char *ending) {
    const bool on_human_turn = session->type->is_human_turn(session->state);
    MoveText entry;
    if (!check_can_move(session, NULL) || !apply_ending(session, ending)) {
        return false;
    }
    string_copy(entry.text, sizeof entry.text, ending);
    record_move(session, entry, NO_MOVER, on_human_turn);
    return true;
}

bool session_forfeit(Session *session, Forfeit how, Side loser) {
    static const char *const words[] = {
        [FORFEIT_RESIGN] = "resign", [FORFEIT_TIME] = "time", [FORFEIT_AWAY] = "away"};
    MoveText ending;
    snprintf(ending.text, sizeof ending.text, "%s-%s", words[how], side_names[loser]);
    return session_end(session, ending.text);
}

bool session_agree_draw(Session *session) {
    return session_end(session, "draw");
}

int32_t session_last_move_of(const Session *session, Side side) {
    for (int32_t index = session->cursor - 1; index >= session->first_human_turn; index--) {
        if (session->movers[index] == (int8_t)side) {
            return index;
        }
    }
    return -1;
}

bool session_replay(Session *session, const char *entry, Error *error) {
    return session_end(session, entry) || session_play(session, entry, error);
}

void session_drop_undone(Session *session) {
    session->count = session->cursor;
}

/* The rules have already accepted the start and every recorded move, so replaying cannot fail. */
void session_seek(Session *session, int32_t cursor) {
    cursor = clamp32(cursor, 0, session->count);
    if (cursor < session->cursor) {
        session->type->start(session->state, session->setup, text_string(&session->position), NULL);
        session->cursor = 0;
    }
    for (; session->cursor < cursor; session->cursor++) {
        const char *entry = session->moves[session->cursor].text;
        MoveText played;
        if (!apply_ending(session, entry)) {
            session->type->play(session->state, entry, &played, NULL);
        }
    }
}

static void give_both_sides_to_humans(const GameType *type, void *setup) {
    Text options = {0};
    text_add(&options, type->table->two_humans);
    options_parse_line(type->options, setup, options.data, NULL);
    text_free(&options);
}

bool session_start_two_humans(Session *session, const GameType *type, const void *setup,
                              Error *error) {
    void *copy = duplicate(setup, type->setup_size);
    give_both_sides_to_humans(type, copy);
    const bool started = session_start(session, type, copy, "", error);
    free(copy);
    return started;
}

bool session_start_from_options(Session *session, const GameType *type, const char *options) {
    void *setup = duplicate(type->defaults, type->setup_size);
    Text line = {0};
    text_add(&line, options);
    const bool started = options_parse_line(type->options, setup, text_string(&line), NULL) &&
                         session_start_two_humans(session, type, setup, NULL);
    text_free(&line);
    free(setup);
    return started;
}

void session_set_two_humans(Session *session) {
    const int32_t cursor = session->cursor;
    give_both_sides_to_humans(session->type, session->setup);
    session->type->start(session->state, session->setup, text_string(&session->position), NULL);
    session->cursor = 0;
    session_seek(session, cursor);
}

bool session_can_undo(const Session *session) {
    return session->cursor > session->first_human_turn;
}

bool session_can_redo(const Session *session) {
    return session->cursor < session->count;
}

bool session_undo(Session *session) {
    if (!session_can_undo(session)) {
        return false;
    }
    do {
        assert(session->cursor > session->first_human_turn);
        session_seek(session, session->cursor - 1);
    } while (!session->type->is_human_turn(session->state));
    session->marks |= MARK_UNDO;
    return true;
}

bool session_redo(Session *session) {
    if (!session_can_redo(session)) {
        return false;
    }
    do {
        session_seek(session, session->cursor + 1);
    } while (session_can_redo(session) && !session->type->is_human_turn(session->state));
    return true;
}

bool session_finished(const Session *session) {
    return session->type->finished(session->state);
}

void session_format_options(const Session *session, Text *out) {
    options_format(session->type->options, session->setup, session->type->defaults, out);
}

bool table_name_valid(const char *name, Error *error) {
    const size_t length = strspn(name, LETTERS DIGITS "-_");
    if (length == 0 || length >= TABLE_NAME_SIZE || name[length] != '\0') {
        return fail(error, _("'%s' cannot name a table; give up to 24 letters, digits, - or _"),
                    excerpt(name).text);
    }
    return true;
}

GameKey table_game_key(const TableGame *game) {
    GameKey key;
    snprintf(key.text, sizeof key.text, "%012" PRIx64 "-%d", (uint64_t)game->id, game->number);
    return key;
}

GameKey table_score_key(const TableGame *game, Side side) {
    GameKey key;
    snprintf(key.text, sizeof key.text, "%.32s-%d", table_game_key(game).text, (int)side);
    return key;
}

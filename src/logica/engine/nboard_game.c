/* Turns a record and single moves into NBoard's list of positions, and keeps the two clocks. */
#include "nboard_game.h"

#include "base/i18n.h"
#include "base/unicode.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Reads a time such as `2.5` or `1:15:00`. Anything else, and NULL, counts as no time. */
static Millis read_time(const char *text) {
    enum { SECONDS_PER_MINUTE = 60, MAX_SECONDS = 10000000 };
    double seconds = 0;
    for (char *end; text != NULL; text = *end == ':' ? end + 1 : NULL) {
        seconds = seconds * SECONDS_PER_MINUTE + strtod(text, &end);
    }
    return seconds > 0 && seconds < MAX_SECONDS ? (Millis)(seconds * SECOND) : 0;
}

/* GGF gives one clock for both sides or one for each, as `TIME/INCREMENT/GRACE`. The grace is not
 * spent, since it is only for a player who has lost on time. */
static EngineClock read_clock(const Record *record, Side side) {
    const char *own = property_find(&record->other_tags, side == SIDE_BLACK ? "TB" : "TW");
    const char *text = own != NULL ? own : property_find(&record->other_tags, "TI");
    const char *slash = text != NULL ? strchr(text, '/') : NULL;
    return engine_clock_start((TimeSettings){
        .main_time = read_time(text), .increment = slash != NULL ? read_time(slash + 1) : 0});
}

static void add_move(NboardGame *game, Move move, const char *seconds) {
    const Position position = nboard_position(game);
    assert(game->count < MAX_VARIATION_LENGTH);
    engine_clock_charge(&game->clocks[position.side], read_time(seconds));
    game->positions[++game->count] = position_play(position, move);
}

static void pass_if_forced(NboardGame *game) {
    const Board board = nboard_position(game).board;
    if (board_legal(board) == 0 && !board_finished(board)) {
        add_move(game, MOVE_PASS, NULL);
    }
}

/* A record has no forced passes, so only the text shows whether the last one has been made. */
static bool ends_with_pass(const char *ggf) {
    bool is_pass = false;
    for (const char *at = ggf; (at = strchr(at, ']')) != NULL;) {
        at += 1 + strspn(at + 1, WHITE_SPACE ";");
        if (prefix_length(at, "B[") + prefix_length(at, "W[") > 0) {
            const char *move = at + strlen("B[");
            is_pass = square_parse(move + strspn(move, WHITE_SPACE)) == NO_SQUARE;
        }
    }
    return is_pass;
}

static void follow_record(NboardGame *game, const Record *record) {
    *game = (NboardGame){.positions = {record->game.start},
                         .clocks = {[SIDE_BLACK] = read_clock(record, SIDE_BLACK),
                                    [SIDE_WHITE] = read_clock(record, SIDE_WHITE)}};
    const Node *node = &record->tree.nodes[ROOT];
    for (int32_t i = 0; i < record->game.count; i++) {
        node = &record->tree.nodes[node->child];
        pass_if_forced(game);
        add_move(game, node->move, property_find(&node->properties, PROPERTY_SECONDS));
    }
}

bool nboard_game_read(NboardGame *game, const char *ggf, Error *error) {
    Record *record = record_create();
    bool is_read = record_from_text(ggf, strlen(ggf), (RecordHints){0}, record, error);
    if (is_read && (record->game.rule != RULE_STANDARD || record->game.lost_turns > 0 ||
                    record->is_anti_reversi)) {
        is_read = fail(error, _("NBoard plays only by the standard rules."));
    }
    if (is_read) {
        follow_record(game, record);
        if (ends_with_pass(ggf)) {
            pass_if_forced(game);
        }
    }
    record_destroy(record);
    return is_read;
}

bool nboard_game_play(NboardGame *game, char *text, Error *error) {
    const char *written = trim(next_field(&text, '/'));
    next_field(&text, '/'); /* the mover's evaluation */
    ParsedMove parsed;
    if (written[0] == '\0' || move_parse(written, &parsed) != strlen(written)) {
        return fail(error, _("'%s' is not a move; squares run from a1 to h8."),
                    excerpt(written).text);
    }
    if (parsed.square == SQUARE_PASS && board_legal(nboard_position(game).board) == 0) {
        pass_if_forced(game);
        return true;
    }
    /* Not every board sends its passes. */
    pass_if_forced(game);
    Move move;
    if (!move_resolve(parsed, nboard_position(game).board, RULE_STANDARD, &move, error)) {
        return false;
    }
    add_move(game, move, text);
    return true;
}

/* The commands of GTP, and GoGui's commands for the rules of a game. */
#include "logica/engine/gtp.h"

#include "logica/rules/notation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

TimeSettings gtp_time_settings(Millis main_time, Millis period, int32_t period_moves) {
    if (period == 0) {
        return (TimeSettings){.main_time = main_time};
    }
    if (period_moves == 0 && main_time > 0) {
        return (TimeSettings){.main_time = main_time, .increment = period};
    }
    return (TimeSettings){
        .main_time = main_time, .period = period, .period_moves = max32(period_moves, 1)};
}

enum { MAX_COUNT = 10000000 }; /* of seconds or moves in an argument */

/* Runs a command. Returns NULL on success, or else the protocol's error message. */
typedef const char *Handler(Gtp *gtp, char *arguments, Text *out);

static const char syntax_error[] = "syntax error";
static const char illegal_move[] = "illegal move";

static Position current_position(const Gtp *gtp) {
    return gtp->history[gtp->count];
}

static bool parse_side(char **arguments, Side *side) {
    static const char *const black[] = {"black", "b", NULL};
    static const char *const white[] = {"white", "w", NULL};
    const char *word = next_word(arguments);
    if (word_index(black, word) >= 0) {
        *side = SIDE_BLACK;
        return true;
    }
    if (word_index(white, word) >= 0) {
        *side = SIDE_WHITE;
        return true;
    }
    return false;
}

static Position with_side_to_move(Position position, Side side) {
    return position.side == side ? position : position_play(position, MOVE_PASS);
}

/* A side may move twice in a row only when the other cannot move. */
static bool may_move(const Gtp *gtp, Side side) {
    return current_position(gtp).side == side || board_legal(current_position(gtp).board) == 0;
}

static void add_to_history(Gtp *gtp, Side side, Move move) {
    const Position position = current_position(gtp);
    /* These passes would fill the history, so they are only counted, for undo. */
    if (move.square == SQUARE_PASS && (position.side != side || board_finished(position.board))) {
        gtp->idle_passes[gtp->count]++;
        return;
    }
    gtp->count++;
    assert(gtp->count < GTP_HISTORY_SIZE); /* at most one pass is kept for each square filled */
    gtp->history[gtp->count] = position_play(with_side_to_move(position, side), move);
    gtp->idle_passes[gtp->count] = 0;
}

static void reset_clocks(Gtp *gtp, TimeSettings settings) {
    gtp->clocks[SIDE_BLACK] = gtp->clocks[SIDE_WHITE] = engine_clock_start(settings);
}

static const char *clear_board(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments, (void)out;
    gtp->count = 0;
    gtp->idle_passes[0] = 0;
    reset_clocks(gtp, gtp->clocks[SIDE_BLACK].settings);
    return NULL;
}

static const char *boardsize(Gtp *gtp, char *arguments, Text *out) {
    int32_t size;
    if (!parse_int32(next_word(&arguments), 0, INT32_MAX, &size)) {
        return syntax_error;
    }
    if (size != 8) {
        return "unacceptable size";
    }
    return clear_board(gtp, arguments, out);
}

static const char *set_game(Gtp *gtp, char *arguments, Text *out) {
    static const char *const games[] = {"Othello", "Reversi", NULL};
    if (word_index(games, trim(arguments)) < 0) {
        return "unsupported game";
    }
    return clear_board(gtp, arguments, out);
}

static bool resolve_move(const Gtp *gtp, Side side, ParsedMove written, Move *move) {
    const Board board = with_side_to_move(current_position(gtp), side).board;
    if (written.square == SQUARE_PASS) {
        *move = MOVE_PASS;
        return board_legal(board) == 0;
    }
    return may_move(gtp, side) && move_resolve(written, board, gtp->rule, move, NULL);
}

static const char *play(Gtp *gtp, char *arguments, Text *out) {
    (void)out;
    Side side;
    if (!parse_side(&arguments, &side)) {
        return syntax_error;
    }
    ParsedMove written;
    const char *vertex = next_word(&arguments);
    if (vertex == NULL || move_parse(vertex, &written) != strlen(vertex)) {
        return syntax_error;
    }
    Move move;
    if (!resolve_move(gtp, side, written, &move)) {
        return illegal_move;
    }
    add_to_history(gtp, side, move);
    return NULL;
}

Skill gtp_skill(const Gtp *gtp, Side side) {
    Skill skill = gtp->skill;
    const Millis budget =
        engine_clock_budget(&gtp->clocks[side], moves_left_to_play(current_position(gtp).board));
    if (budget > 0 && skill.time > 0) {
        skill.time = min64(skill.time, budget);
    } else if (skill.level > 0) {
        skill.max_time = budget;
    } else if (budget > 0) {
        skill.time = budget;
    }
    if (skill.level == 0) {
        skill.level = GTP_DEFAULT_LEVEL;
    }
    return skill;
}

static const char *genmove(Gtp *gtp, char *arguments, Text *out) {
    Side side;
    Move move = MOVE_PASS;
    if (!parse_side(&arguments, &side)) {
        return syntax_error;
    }
    const Millis started = clock_now();
    const Board board = with_side_to_move(current_position(gtp), side).board;
    if (board_legal(board) != 0) {
        if (!may_move(gtp, side)) {
            return "not that color's turn";
        }
        move = player_choose(&gtp->player, board, gtp->rule, gtp_skill(gtp, side), NULL);
    }
    engine_clock_charge(&gtp->clocks[side], clock_now() - started);
    text_add(out, move.square == SQUARE_PASS ? "pass" : move_text(board, move).text);
    add_to_history(gtp, side, move);
    return NULL;
}

static const char *undo(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments, (void)out;
    if (gtp->idle_passes[gtp->count] > 0) {
        gtp->idle_passes[gtp->count]--;
    } else if (gtp->count > 0) {
        gtp->count--;
    } else {
        return "cannot undo";
    }
    return NULL;
}

/* Chooses a move as genmove does, but neither plays it nor charges the clock. */
static const char *reg_genmove(Gtp *gtp, char *arguments, Text *out) {
    const EngineClock clocks[] = {gtp->clocks[SIDE_BLACK], gtp->clocks[SIDE_WHITE]};
    const char *failure = genmove(gtp, arguments, out);
    memcpy(gtp->clocks, clocks, sizeof clocks);
    return failure != NULL ? failure : undo(gtp, arguments, out);
}

/* Controllers made for Go always send komi. It is checked, and has no effect. */
static const char *komi(Gtp *gtp, char *arguments, Text *out) {
    (void)gtp, (void)out;
    char *end;
    const char *value = trim(arguments);
    (void)strtod(value, &end);
    if (end == value || *end != '\0') {
        return syntax_error;
    }
    return NULL;
}

static bool parse_count(char **arguments, int32_t *value) {
    return parse_int32(next_word(arguments), 0, MAX_COUNT, value);
}

static const char *time_settings(Gtp *gtp, char *arguments, Text *out) {
    (void)out;
    int32_t main_time;
    int32_t period;
    int32_t moves;
    if (!parse_count(&arguments, &main_time) || !parse_count(&arguments, &period) ||
        !parse_count(&arguments, &moves)) {
        return syntax_error;
    }
    reset_clocks(gtp,
                 gtp_time_settings((Millis)main_time * SECOND, (Millis)period * SECOND, moves));
    return NULL;
}

static const char *time_left(Gtp *gtp, char *arguments, Text *out) {
    (void)out;
    Side side;
    int32_t seconds;
    int32_t moves;
    if (!parse_side(&arguments, &side) || !parse_count(&arguments, &seconds) ||
        !parse_count(&arguments, &moves)) {
        return syntax_error;
    }
    engine_clock_set(&gtp->clocks[side], (Millis)seconds * SECOND, moves);
    return NULL;
}

static const char *final_score(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    const Board board = with_side_to_move(current_position(gtp), SIDE_BLACK).board;
    if (!board_finished(board)) {
        return "cannot score";
    }
    const int32_t lead = board_final_score(board);
    if (lead == 0) {
        text_char(out, '0');
    } else {
        text_printf(out, "%c+%d", lead > 0 ? 'B' : 'W', abs(lead));
    }
    return NULL;
}

static const char *showboard(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    text_char(out, '\n');
    position_diagram(current_position(gtp), board_legal(current_position(gtp).board), out);
    text_truncate(out, out->length - 1); /* an empty line would end the response */
    return NULL;
}

static const char *quit(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments, (void)out;
    gtp->quit = true;
    return NULL;
}

/* ---- GoGui's commands for the rules ---- */

/* GoGui has row 1 at the bottom, so the rows go from 8 to 1, and each square keeps its name. */
static const char *rules_board(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    const Position position = current_position(gtp);
    for (int32_t row = BOARD_SIDE - 1; row >= 0; row--) {
        for (int32_t column = 0; column < BOARD_SIDE; column++) {
            const int32_t square = square_at(column, row);
            const bool is_black = squares_contain(position_discs(position, SIDE_BLACK), square);
            const bool is_white = squares_contain(position_discs(position, SIDE_WHITE), square);
            text_sentence(out, "%s", is_black ? "X" : is_white ? "O" : ".");
        }
        text_add(out, row > 0 ? "\n" : "");
    }
    return NULL;
}

/* GoGui finds a square in the list only in capitals. */
static void list_squares(Squares squares, Text *out) {
    for (; squares != 0; squares &= squares - 1) {
        const int32_t square = squares_first(squares);
        text_sentence(out, "%c%d", 'A' + square_column(square), square_row(square) + 1);
    }
}

/* An empty list ends the game. */
static const char *rules_legal_moves(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    const Board board = current_position(gtp).board;
    if (board_legal(board) == 0 && !board_finished(board)) {
        text_add(out, "pass");
    }
    list_squares(board_legal(board), out);
    return NULL;
}

/* Has GoGui mark the legal moves. */
static const char *rules_board_gfx(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    text_add(out, "CIRCLE");
    list_squares(board_legal(current_position(gtp).board), out);
    return NULL;
}

static const char *rules_side_to_move(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    text_add(out, current_position(gtp).side == SIDE_BLACK ? "black" : "white");
    return NULL;
}

static const char *rules_final_result(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    const Position position = with_side_to_move(current_position(gtp), SIDE_BLACK);
    const int32_t lead = board_final_score(position.board);
    if (!board_finished(position.board)) {
        text_add(out, "The game is not over.");
    } else if (lead == 0) {
        text_add(out, "The game is a draw.");
    } else {
        text_printf(out, "%s wins by %d%s.", lead > 0 ? "Black" : "White", abs(lead),
                    board_empty(position.board) != 0 ? ", with the empty squares" : "");
    }
    text_sentence(out, "Black has %d discs, and White has %d.",
                  position_count(position, SIDE_BLACK), position_count(position, SIDE_WHITE));
    return NULL;
}

/* ---- The table of commands ---- */

#define RULES "gogui-rules_"

static Handler known_command;
static Handler list_commands;

typedef struct {
    const char *name;
    Handler *handler;
    const char *response; /* the fixed response of a command with no handler */
} GtpCommand;

static const GtpCommand commands[] = {
    {"protocol_version", NULL, "2"},
    {"name", NULL, "Tabuleiro"},
    {"version", NULL, VERSION},
    {"list_games", NULL, "Othello"},
    {"known_command", known_command, NULL},
    {"list_commands", list_commands, NULL},
    {"set_game", set_game, NULL},
    {"boardsize", boardsize, NULL},
    {"clear_board", clear_board, NULL},
    {"komi", komi, NULL},
    {"play", play, NULL},
    {"genmove", genmove, NULL},
    {"reg_genmove", reg_genmove, NULL},
    {"undo", undo, NULL},
    {"time_settings", time_settings, NULL},
    {"time_left", time_left, NULL},
    {"final_score", final_score, NULL},
    {"showboard", showboard, NULL},
    {"quit", quit, NULL},
    {RULES "game_id", NULL, "Othello"},
    {RULES "board_size", NULL, "8"},
    {RULES "captured_count", NULL, "0 0"}, /* no disc leaves the board */
    {RULES "board", rules_board, NULL},
    {RULES "board_gfx", rules_board_gfx, NULL},
    {RULES "legal_moves", rules_legal_moves, NULL},
    {RULES "side_to_move", rules_side_to_move, NULL},
    {RULES "final_result", rules_final_result, NULL},
};

/* A move in GoGui is only a square, which cannot name the line of a directional move. */
static bool is_offered(const Gtp *gtp, const GtpCommand *command) {
    return gtp->rule == RULE_STANDARD || prefix_length(command->name, RULES) == 0;
}

static const GtpCommand *find_command(const char *name) {
    for (size_t i = 0; name != NULL && i < COUNT_OF(commands); i++) {
        if (strcasecmp(commands[i].name, name) == 0) {
            return &commands[i];
        }
    }
    return NULL;
}

static const char *known_command(Gtp *gtp, char *arguments, Text *out) {
    const GtpCommand *command = find_command(next_word(&arguments));
    text_add(out, command != NULL && is_offered(gtp, command) ? "true" : "false");
    return NULL;
}

static const char *list_commands(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (is_offered(gtp, &commands[i])) {
            text_printf(out, "%s%s", i > 0 ? "\n" : "", commands[i].name);
        }
    }
    return NULL;
}

static const char *run_command(Gtp *gtp, const char *name, char *arguments, Text *out) {
    const GtpCommand *command = find_command(name);
    if (command == NULL) {
        return "unknown command";
    }
    if (!is_offered(gtp, command)) {
        return "GoGui cannot play the directional game";
    }
    if (command->handler == NULL) {
        text_add(out, command->response);
        return NULL;
    }
    return command->handler(gtp, arguments, out);
}

void gtp_start(Gtp *gtp, Rule rule, Skill skill, int32_t threads) {
    *gtp = (Gtp){
        .rule = rule, .skill = skill, .player = {.threads = threads}, .history = {POSITION_START}};
}

void gtp_command(Gtp *gtp, char *line, Text *reply) {
    line[strcspn(line, "#")] = '\0';
    const bool too_long = strlen(line) > GTP_LINE_LIMIT;
    const char *name = next_word(&line);
    const char *id = "";
    if (name == NULL) {
        return;
    }
    if (name[strspn(name, DIGITS)] == '\0') {
        id = name;
        name = next_word(&line);
    }
    Text out = {0};
    const char *failure = too_long ? "line too long" : run_command(gtp, name, line, &out);
    if (failure != NULL) {
        text_printf(reply, "?%s %s\n\n", id, failure);
    } else {
        text_printf(reply, "=%s %s\n\n", id, text_string(&out));
    }
    text_free(&out);
}

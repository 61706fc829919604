#include "logica/engine/gtp.h"

#include "logica/rules/notation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_COUNT = 10000000 };

/* Returns NULL for success, or the protocol's words for the failure. */
typedef const char *Handler(Gtp *gtp, char *arguments, Text *out);

static const char syntax_error[] = "syntax error";
static const char illegal_move[] = "illegal move";

static Position present(const Gtp *gtp) {
    return gtp->history[gtp->count];
}

static bool take_side(char **arguments, Side *side) {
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

static Position as_side(Position position, Side side) {
    return position.side == side ? position : position_play(position, MOVE_PASS);
}

/* A colour may move twice running only when the other cannot move. */
static bool may_move(const Gtp *gtp, Side side) {
    return present(gtp).side == side || board_legal(present(gtp).board) == 0;
}

static void add_to_history(Gtp *gtp, Side side, Move move) {
    const Position position = present(gtp);
    /* Passes out of turn or after the end change nothing, and would fill the history. */
    if (move.square == SQUARE_PASS && (position.side != side || board_finished(position.board))) {
        return;
    }
    gtp->count++;
    assert(gtp->count < GTP_HISTORY); /* at most one pass is kept for each square filled */
    gtp->history[gtp->count] = position_play(as_side(position, side), move);
}

static void fill_clocks(Gtp *gtp, TimeSettings settings) {
    gtp->clocks[SIDE_BLACK] = gtp->clocks[SIDE_WHITE] = gtp_clock_full(settings);
}

static const char *clear_board(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments, (void)out;
    gtp->count = 0;
    fill_clocks(gtp, gtp->clocks[SIDE_BLACK].settings);
    return NULL;
}

static const char *board_size(Gtp *gtp, char *arguments, Text *out) {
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

static bool resolve_move(const Gtp *gtp, Side side, Written written, Move *move) {
    const Board board = as_side(present(gtp), side).board;
    if (written.square == SQUARE_PASS) {
        *move = MOVE_PASS;
        return board_legal(board) == 0;
    }
    return may_move(gtp, side) && written_resolve(written, board, gtp->rule, move, NULL);
}

static const char *play(Gtp *gtp, char *arguments, Text *out) {
    (void)out;
    Side side;
    if (!take_side(&arguments, &side)) {
        return syntax_error;
    }
    Written written;
    const char *vertex = next_word(&arguments);
    if (vertex == NULL || written_scan(vertex, &written) != strlen(vertex)) {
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
    const int32_t moves_to_play = (squares_count(board_empty(present(gtp).board)) + 1) / 2;
    const Millis share = gtp_clock_share(&gtp->clocks[side], moves_to_play);
    if (share > 0 && skill.time > 0) {
        skill.time = min64(skill.time, share);
    } else if (skill.level > 0) {
        skill.most_time = share;
    } else if (share > 0) {
        skill.time = share;
    }
    if (skill.level == 0) {
        skill.level = GTP_LEVEL;
    }
    return skill;
}

static const char *generate(Gtp *gtp, char *arguments, Text *out) {
    Side side;
    Move move = MOVE_PASS;
    if (!take_side(&arguments, &side)) {
        return syntax_error;
    }
    const Millis started = clock_now();
    const Board board = as_side(present(gtp), side).board;
    if (board_legal(board) != 0) {
        if (!may_move(gtp, side)) {
            return "not that color's turn";
        }
        move = player_choose(&gtp->player, board, gtp->rule, gtp_skill(gtp, side), NULL);
    }
    gtp_clock_charge(&gtp->clocks[side], clock_now() - started);
    text_add(out, move.square == SQUARE_PASS ? "pass" : move_text(board, move).text);
    add_to_history(gtp, side, move);
    return NULL;
}

static const char *suggest(Gtp *gtp, char *arguments, Text *out) {
    const int32_t count = gtp->count;
    const GtpClock clocks[] = {gtp->clocks[SIDE_BLACK], gtp->clocks[SIDE_WHITE]};
    const char *failure = generate(gtp, arguments, out);
    memcpy(gtp->clocks, clocks, sizeof clocks);
    gtp->count = count;
    return failure;
}

static const char *undo(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments, (void)out;
    if (gtp->count == 0) {
        return "cannot undo";
    }
    gtp->count--;
    return NULL;
}

/* Controllers made for Go always send it. It is checked, and has no effect. */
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

static bool take_count(char **arguments, int32_t *value) {
    return parse_int32(next_word(arguments), 0, MAX_COUNT, value);
}

static const char *time_settings(Gtp *gtp, char *arguments, Text *out) {
    (void)out;
    int32_t main_time;
    int32_t period;
    int32_t moves;
    if (!take_count(&arguments, &main_time) || !take_count(&arguments, &period) ||
        !take_count(&arguments, &moves)) {
        return syntax_error;
    }
    fill_clocks(gtp, gtp_time_settings((Millis)main_time * SECOND, (Millis)period * SECOND, moves));
    return NULL;
}

static const char *time_left(Gtp *gtp, char *arguments, Text *out) {
    (void)out;
    Side side;
    int32_t seconds;
    int32_t moves;
    if (!take_side(&arguments, &side) || !take_count(&arguments, &seconds) ||
        !take_count(&arguments, &moves)) {
        return syntax_error;
    }
    gtp_clock_set(&gtp->clocks[side], (Millis)seconds * SECOND, moves);
    return NULL;
}

static const char *final_score(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    const Board board = as_side(present(gtp), SIDE_BLACK).board;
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

static const char *show_board(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    text_char(out, '\n');
    position_diagram(present(gtp), board_legal(present(gtp).board), out);
    text_cut(out, out->length - 1); /* an empty line would end the response */
    return NULL;
}

static const char *quit(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments, (void)out;
    gtp->quit = true;
    return NULL;
}

static Handler known_command;
static Handler list_commands;

typedef struct {
    const char *name;
    Handler *handler;
    const char *answer; /* for those with no handler */
} Command;

static const Command commands[] = {
    {"protocol_version", NULL, "2"},
    {"name", NULL, "Tabuleiro"},
    {"version", NULL, VERSION},
    {"list_games", NULL, "Othello"},
    {"known_command", known_command, NULL},
    {"list_commands", list_commands, NULL},
    {"set_game", set_game, NULL},
    {"boardsize", board_size, NULL},
    {"clear_board", clear_board, NULL},
    {"komi", komi, NULL},
    {"play", play, NULL},
    {"genmove", generate, NULL},
    {"reg_genmove", suggest, NULL},
    {"undo", undo, NULL},
    {"time_settings", time_settings, NULL},
    {"time_left", time_left, NULL},
    {"final_score", final_score, NULL},
    {"showboard", show_board, NULL},
    {"quit", quit, NULL},
};

static const Command *find_command(const char *name) {
    for (size_t i = 0; name != NULL && i < COUNT_OF(commands); i++) {
        if (strcasecmp(commands[i].name, name) == 0) {
            return &commands[i];
        }
    }
    return NULL;
}

static const char *known_command(Gtp *gtp, char *arguments, Text *out) {
    (void)gtp;
    text_add(out, find_command(next_word(&arguments)) != NULL ? "true" : "false");
    return NULL;
}

static const char *list_commands(Gtp *gtp, char *arguments, Text *out) {
    (void)gtp, (void)arguments;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        text_printf(out, "%s%s", i > 0 ? "\n" : "", commands[i].name);
    }
    return NULL;
}

static const char *run_command(Gtp *gtp, const char *name, char *arguments, Text *out) {
    const Command *command = find_command(name);
    if (command == NULL) {
        return "unknown command";
    }
    if (command->handler == NULL) {
        text_add(out, command->answer);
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

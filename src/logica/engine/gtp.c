#include "logica/engine/gtp.h"

#include "logica/rules/notation.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Returns NULL for success, or the protocol's words for the failure. */
typedef const char *Handler(Gtp *gtp, char *arguments, Text *out);

static const char syntax_error[] = "syntax error";
static const char illegal_move[] = "illegal move";

static Position present(const Gtp *gtp) {
    return gtp->history[gtp->count];
}

static bool take_side(char **arguments, Side *side) {
    static const char *const names[] = {"black", "white", "b", "w", NULL};
    const int32_t index = word_index(names, next_word(arguments));
    *side = index % 2 == 0 ? SIDE_BLACK : SIDE_WHITE;
    return index >= 0;
}

static Position as_side(Position position, Side side) {
    return position.side == side ? position : position_play(position, MOVE_PASS);
}

/* A colour may move twice running only when the other cannot move. */
static bool may_move(const Gtp *gtp, Side side) {
    return present(gtp).side == side || board_legal(present(gtp).board) == 0;
}

static void record(Gtp *gtp, Side side, Move move) {
    const Position position = present(gtp);
    /* Passes out of turn or after the end change nothing, and would fill the history. */
    if (move.square != SQUARE_PASS || (position.side == side && !board_finished(position.board))) {
        gtp->history[++gtp->count] = position_play(as_side(position, side), move);
    }
}

static const char *clear_board(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments, (void)out;
    gtp->count = 0;
    return NULL;
}

static const char *board_size(Gtp *gtp, char *arguments, Text *out) {
    int32_t size;
    if (!parse_int32(next_word(&arguments), 0, INT32_MAX, &size)) {
        return syntax_error;
    }
    return size == 8 ? clear_board(gtp, arguments, out) : "unacceptable size";
}

static const char *set_game(Gtp *gtp, char *arguments, Text *out) {
    static const char *const games[] = {"Othello", "Reversi", NULL};
    return word_index(games, trim(arguments)) >= 0 ? clear_board(gtp, arguments, out)
                                                   : "unsupported game";
}

static const char *play(Gtp *gtp, char *arguments, Text *out) {
    (void)out;
    Side side;
    Written written;
    Move move = MOVE_PASS;
    const char *vertex = take_side(&arguments, &side) ? next_word(&arguments) : NULL;
    if (vertex == NULL || written_scan(vertex, &written) != strlen(vertex)) {
        return syntax_error;
    }
    const Board board = as_side(present(gtp), side).board;
    if (written.square == SQUARE_PASS
            ? board_legal(board) != 0
            : !may_move(gtp, side) || !written_resolve(written, board, gtp->rule, &move, NULL)) {
        return illegal_move;
    }
    record(gtp, side, move);
    return NULL;
}

static Skill skill_for(const Gtp *gtp, Side side, Board board) {
    Skill skill = gtp->skill;
    const int32_t moves =
        gtp->moves_left[side] > 0 ? gtp->moves_left[side] : squares_count(board_empty(board)) / 2;
    const Millis share = gtp->time_left[side] / (moves + 1) + 1;
    if (gtp->time_left[side] > 0 && (skill.time > 0 || skill.level == 0)) {
        skill.time = skill.time > 0 ? min64(skill.time, share) : share;
    }
    skill.level = skill.level > 0 ? skill.level : GTP_LEVEL;
    return skill;
}

static const char *generate(Gtp *gtp, char *arguments, Text *out) {
    Side side;
    Move move = MOVE_PASS;
    if (!take_side(&arguments, &side)) {
        return syntax_error;
    }
    const Board board = as_side(present(gtp), side).board;
    if (board_legal(board) != 0) {
        if (!may_move(gtp, side)) {
            return "not that color's turn";
        }
        const Millis started = clock_now();
        move = player_choose(&gtp->player, board, gtp->rule, skill_for(gtp, side, board), NULL);
        /* For controllers that never send time_left. */
        if (gtp->time_left[side] > 0 && gtp->moves_left[side] == 0) {
            gtp->time_left[side] -= min64(clock_now() - started, gtp->time_left[side] - 1);
        }
    }
    text_add(out, move.square == SQUARE_PASS ? "pass" : move_text(board, move).text);
    record(gtp, side, move);
    return NULL;
}

static const char *suggest(Gtp *gtp, char *arguments, Text *out) {
    const int32_t count = gtp->count;
    const char *failure = generate(gtp, arguments, out);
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

static const char *komi(Gtp *gtp, char *arguments, Text *out) {
    (void)gtp, (void)out;
    char *end;
    const char *value = trim(arguments);
    (void)strtod(value, &end);
    return end != value && *end == '\0' ? NULL : syntax_error;
}

static bool take_count(char **arguments, int32_t *value) {
    return parse_int32(next_word(arguments), 0, 10000000, value);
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
    const bool unlimited = period > 0 && moves == 0;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        gtp->time_left[side] = unlimited ? 0 : (Millis)(main_time > 0 ? main_time : period) * 1000;
        gtp->moves_left[side] = main_time > 0 ? 0 : moves;
    }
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
    gtp->time_left[side] = (Millis)seconds * 1000 + 1;
    gtp->moves_left[side] = moves;
    return NULL;
}

static const char *final_score(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    const Board board = as_side(present(gtp), SIDE_BLACK).board;
    if (!board_finished(board)) {
        return "cannot score";
    }
    const int32_t lead = board_final_score(board);
    text_printf(out, "%s%d", lead == 0 ? "" : (lead > 0 ? "B+" : "W+"), abs(lead));
    return NULL;
}

static const char *show_board(Gtp *gtp, char *arguments, Text *out) {
    (void)arguments;
    text_char(out, '\n');
    position_diagram(present(gtp), board_legal(present(gtp).board), out);
    text_cut(out, out->length - 1);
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
    if (name[strspn(name, "0123456789")] == '\0') {
        id = name;
        name = next_word(&line);
    }
    const Command *command = too_long ? NULL : find_command(name);
    const char *failure = too_long ? "line too long" : (command == NULL ? "unknown command" : NULL);
    Text out = {0};
    if (command != NULL && command->handler != NULL) {
        failure = command->handler(gtp, line, &out);
    } else if (command != NULL) {
        text_add(&out, command->answer);
    }
    text_printf(reply, "%c%s %s\n\n", failure != NULL ? '?' : '=', id,
                failure != NULL ? failure : text_string(&out));
    text_free(&out);
}

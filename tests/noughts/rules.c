/* The rules of noughts and crosses, as a GameType. */
#include "rules.h"

#include "base/i18n.h"
#include "game/clocks.h"

#include <string.h>

typedef struct {
    bool second;
    TimeControl clock; /* for a table */
} Setup;

static const Setup defaults = {.second = false};

static const Option options[] = {
    {0, "second", NULL, N_("let the machine start"), OPTION_SWITCH, offsetof(Setup, second),
     .label = N_("Play second")},
    {0, "clock", N_("MIN[+SEC]"), N_("minutes for each side, at a table"), OPTION_CUSTOM,
     offsetof(Setup, clock), .type = &option_clocks, .label = N_("Clocks, in minutes")},
    {0},
};

int32_t noughts_cell(const char *text) {
    if (text[0] < 'a' || text[0] >= 'a' + SIDE || text[1] < '1' || text[1] >= '1' + SIDE) {
        return NO_CELL;
    }
    return (text[1] - '1') * SIDE + (text[0] - 'a');
}

MoveText noughts_cell_name(int32_t cell) {
    return (MoveText){{(char)('a' + cell % SIDE), (char)('1' + cell / SIDE)}};
}

static bool start(void *state, const void *setup, const char *position, Error *error) {
    Noughts *game = state;
    *game = (Noughts){.turn = ((const Setup *)setup)->second ? MACHINE : PERSON, .winner = EMPTY};
    memset(game->cells, EMPTY, CELLS);
    return position[0] == '\0' || fail(error, _("this game always starts from an empty grid"));
}

static bool has_line(const Noughts *game, char mark) {
    static const uint8_t lines[][SIDE] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                          {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    const char *cells = game->cells;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const uint8_t *line = lines[i];
        if (cells[line[0]] == mark && cells[line[1]] == mark && cells[line[2]] == mark) {
            return true;
        }
    }
    return false;
}

static bool play(void *state, const char *move, MoveText *played, Error *error) {
    Noughts *game = state;
    const int32_t cell = noughts_cell(move);
    if (cell == NO_CELL || game->cells[cell] != EMPTY) {
        return fail(error, _("'%.20s' is not a free cell."), move);
    }
    game->cells[cell] = game->turn;
    game->moves++;
    if (has_line(game, game->turn)) {
        game->winner = game->turn;
    }
    game->turn = game->turn == PERSON ? MACHINE : PERSON;
    *played = noughts_cell_name(cell);
    return true;
}

static bool end(void *state, const char *ending) {
    Noughts *game = state;
    const char *loser = strchr(ending, '-');
    game->is_drawn = strcmp(ending, "draw") == 0;
    if (loser != NULL) {
        game->winner = strcmp(loser, "-white") == 0 ? PERSON : MACHINE;
    }
    return game->is_drawn || loser != NULL;
}

static bool finished(const void *state) {
    const Noughts *game = state;
    return game->winner != EMPTY || game->moves == CELLS || game->is_drawn;
}

static bool is_human_turn(const void *state) {
    return ((const Noughts *)state)->turn == PERSON;
}

static void summary(const void *state, Text *out) {
    const Noughts *game = state;
    if (game->winner != EMPTY) {
        text_printf(out, _("%c wins"), game->winner);
    } else {
        text_printf(out, finished(game) ? _("drawn after move %d") : _("move %d"), game->moves);
    }
}

/* At a table X is Black, the side that moves first. */
static Side to_move(const void *state) {
    return is_human_turn(state) ? SIDE_BLACK : SIDE_WHITE;
}

static void result_of_side(const void *state, Side side, Result *out) {
    const char winner = ((const Noughts *)state)->winner;
    *out = (Result){.variant = "noughts", .outcome = OUTCOME_DRAW};
    if (winner != EMPTY) {
        out->outcome = (winner == PERSON) == (side == SIDE_BLACK) ? OUTCOME_WIN : OUTCOME_LOSS;
    }
}

static bool result(const void *state, Result *out) {
    result_of_side(state, SIDE_BLACK, out);
    out->variant[0] = '\0';
    return true;
}

static const TableRules table_rules = {.two_humans = "--no-second",
                                       .clock_offset = offsetof(Setup, clock),
                                       .to_move = to_move,
                                       .result = result_of_side};

const GameType noughts_type = {
    .name = "noughts",
    .title = "Noughts and crosses",
    .options = options,
    .defaults = &defaults,
    .setup_size = sizeof(Setup),
    .state_size = sizeof(Noughts),
    .start = start,
    .play = play,
    .end = end,
    .finished = finished,
    .is_human_turn = is_human_turn,
    .summary = summary,
    .result = result,
    .table = &table_rules,
};

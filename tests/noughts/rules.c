#include "rules.h"

#include "base/i18n.h"

#include <string.h>

typedef struct {
    bool second;
} Setup;

static const Setup defaults = {.second = false};

static const Option options[] = {
    {0, "second", NULL, N_("let the machine start"), OPTION_SWITCH, offsetof(Setup, second),
     .label = N_("Play second")},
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

static bool finished(const void *state) {
    const Noughts *game = state;
    return game->winner != EMPTY || game->moves == CELLS;
}

static bool awaits_person(const void *state) {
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

static bool result(const void *state, Result *out) {
    const char winner = ((const Noughts *)state)->winner;
    *out = (Result){.outcome = OUTCOME_DRAW};
    if (winner != EMPTY) {
        out->outcome = winner == PERSON ? OUTCOME_WIN : OUTCOME_LOSS;
    }
    return true;
}

const GameType noughts_type = {
    .name = "noughts",
    .title = "Noughts and crosses",
    .options = options,
    .defaults = &defaults,
    .setup_size = sizeof(Setup),
    .state_size = sizeof(Noughts),
    .start = start,
    .play = play,
    .finished = finished,
    .awaits_person = awaits_person,
    .summary = summary,
    .result = result,
};

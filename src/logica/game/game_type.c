#include "logica/game/game_type.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/utf8.h"
#include "logica/game/balanced_openings.h"
#include "logica/rules/notation.h"

#include <string.h>
#include <strings.h>

static const char *const player_names[] = {N_("human"), N_("machine"), NULL};

typedef struct {
    const char *word; /* as a save has it */
    Ending ending;
    Side loser;
} EndingWord;

static const EndingWord endings[] = {
    {"resign-black", ENDING_RESIGNED, SIDE_BLACK}, {"resign-white", ENDING_RESIGNED, SIDE_WHITE},
    {"time-black", ENDING_TIME, SIDE_BLACK},       {"time-white", ENDING_TIME, SIDE_WHITE},
    {"away-black", ENDING_AWAY, SIDE_BLACK},       {"away-white", ENDING_AWAY, SIDE_WHITE},
    {"draw", ENDING_AGREED, SIDE_BLACK},
};

const LogicaSetup logica_defaults = {.version = UNANSWERED,
                                     .players = {UNANSWERED, UNANSWERED},
                                     .clock = {.minutes = {UNANSWERED, UNANSWERED}},
                                     .seed = SEED_UNSET};

#define AT(field) .offset = offsetof(LogicaSetup, field)
#define VERSION_OPTION(number) OPTION_CONSTANT, AT(version), .low = (number), .high = UNANSWERED

static const Option options[] = {
    {'0', "standard", NULL, N_("standard game, in colour"), VERSION_OPTION(0),
     .label = N_("Version")},
    {'1', "directional", NULL, N_("directional game, in colour"), VERSION_OPTION(1)},
    {'2', "standard-mono", NULL, N_("standard game, in black and white"), VERSION_OPTION(2)},
    {'3', "directional-mono", NULL, N_("directional game, in black and white"), VERSION_OPTION(3)},
    {0, "black", N_("WHO"), N_("who plays the black armies"), OPTION_CHOICE, AT(players[0]),
     .choices = player_names, .label = N_("Black"), .unset = N_("ask")},
    {0, "white", N_("WHO"), N_("who plays the white armies"), OPTION_CHOICE, AT(players[1]),
     .choices = player_names, .label = N_("White"), .unset = N_("ask")},
    {0, "clock", N_("MIN[+SEC]"), N_("minutes for each side: 5, 5,10 or 3+2; 0 is no limit"),
     OPTION_CUSTOM, AT(clock), .type = &option_clocks, .label = N_("Clocks, in minutes"),
     .unset = N_("ask")},
    {0, "strict", NULL, N_("a try that captures nothing loses the turn"), OPTION_SWITCH, AT(strict),
     .label = N_("Strict, as on the console")},
    {0, "level", "N", N_("the machine's strength, 1 to 10 (default 3)"), OPTION_NUMBER, AT(level),
     .low = 1, .high = LEVEL_MAX, .label = N_("Level")},
    {0, "time", N_("SECONDS"), N_("full strength within this time a move"), OPTION_CUSTOM, AT(time),
     .type = &option_seconds, .label = N_("Seconds a move"), .unset = N_("by level")},
    {'s', "seed", "N", N_("the seed, to play the same game again"), OPTION_CUSTOM, AT(seed),
     .type = &option_seed, .label = N_("Seed"), .unset = N_("random")},
    {0, "xot", NULL, N_("start from a balanced opening of 8 moves, drawn by lot"), OPTION_SWITCH,
     AT(xot), .label = N_("Balanced opening")},
    {0},
};

static void settle(void *raw) {
    LogicaSetup *setup = raw;
    setup->version = max32(setup->version, 0);
    if (setup->players[SIDE_BLACK] == UNANSWERED) {
        setup->players[SIDE_BLACK] = PLAYER_HUMAN;
    }
    if (setup->players[SIDE_WHITE] == UNANSWERED) {
        setup->players[SIDE_WHITE] =
            setup->players[SIDE_BLACK] == PLAYER_HUMAN ? PLAYER_MACHINE : PLAYER_HUMAN;
    }
    if (setup_machines(setup) > 0 && setup->level == 0 && setup->time == 0) {
        setup->level = LEVEL_DEFAULT;
    }
    if (setup->seed == SEED_UNSET) {
        setup->seed = (uint32_t)rng_entropy();
    }
}

static bool start(void *raw, const void *setup, const char *text, Error *error) {
    LogicaState *state = raw;
    Position position = POSITION_START;
    if (text[0] != '\0' && !position_scan(&text, &position, error)) {
        return false;
    }
    state->setup = *(const LogicaSetup *)setup;
    logica_begin(&state->game, position, setup_rule(setup), state->setup.strict);
    return true;
}

LogicaSetup setup_swapped(LogicaSetup setup) {
    LogicaSetup swapped = setup;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        swapped.players[side] = setup.players[side_other(side)];
    }
    swapped.clock = time_control_swapped(setup.clock);
    return swapped;
}

static bool end(void *raw, const char *ending) {
    Logica *game = &((LogicaState *)raw)->game;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (strcasecmp(endings[i].word, ending) == 0) {
            game->ending = endings[i].ending;
            game->loser = endings[i].loser;
            return true;
        }
    }
    return false;
}

static bool play(void *raw, const char *move, MoveText *played, Error *error) {
    Logica *game = &((LogicaState *)raw)->game;
    Written written;
    const size_t length = written_scan(move, &written);
    if (length == 0 || move[length] != '\0') {
        return fail(error, _("'%s' is not a move; squares run from a1 to h8."), excerpt(move).text);
    }
    if (!logica_play_written(game, written, error)) {
        return false;
    }
    *played = ply_text(&game->plies[game->count - 1]);
    return true;
}

static bool finished(const void *raw) {
    return ((const LogicaState *)raw)->game.ending != ENDING_NONE;
}

static bool awaits_person(const void *raw) {
    const LogicaState *state = raw;
    return state->setup.players[state->game.now.side] == PLAYER_HUMAN &&
           !logica_is_in_opening(state);
}

static void summary(const void *raw, Text *out) {
    const LogicaState *state = raw;
    const Logica *game = &state->game;
    text_printf(out, _("%d-%d after move %d"), position_count(game->now, SIDE_BLACK),
                position_count(game->now, SIDE_WHITE), game->count);
    if (game->rule == RULE_DIRECTIONAL) {
        text_printf(out, ", %s", _("directional"));
    }
}

static void count_for(const LogicaState *state, Side side, Result *out) {
    const Logica *game = &state->game;
    Side winner;
    out->outcome = OUTCOME_DRAW;
    if (logica_winner(game, &winner)) {
        out->outcome = winner == side ? OUTCOME_WIN : OUTCOME_LOSS;
    }
    out->points = position_count(game->now, side);
    out->against = position_count(game->now, side_other(side));
    out->seed = (uint32_t)state->setup.seed;
}

static bool result(const void *raw, Result *out) {
    const LogicaState *state = raw;
    const Logica *game = &state->game;
    Side person;
    if (!setup_persons_side(&state->setup, &person) || !position_is_start(game->start)) {
        return false;
    }
    LogicaSetup variant = logica_defaults;
    variant.version = game->rule == RULE_DIRECTIONAL ? VERSION_DIRECTIONAL : 0;
    variant.xot = state->setup.xot;
    variant.time = state->setup.time;
    variant.level = variant.time > 0 ? 0 : state->setup.level;
    Text text = {0};
    options_format(options, &variant, &logica_defaults, &text);
    string_copy(out->variant, sizeof out->variant, trim(text_string(&text)));
    text_free(&text);
    count_for(state, person, out);
    return true;
}

static void result_of_side(const void *raw, Side side, Result *out) {
    const LogicaState *state = raw;
    string_copy(out->variant, sizeof out->variant, rule_word(state->game.rule));
    count_for(state, side, out);
}

static Side to_move(const void *raw) {
    return ((const LogicaState *)raw)->game.now.side;
}

static void draw_opening(Session *session, const char *openings) {
    if (balanced_is_due(session)) {
        balanced_begin(session, openings, NULL);
    }
}

/* A balanced opening is played from both sides before the next is drawn. */
static void prepare_next_game(void *raw, int32_t number) {
    LogicaSetup *setup = raw;
    if (setup->xot && number % 2 == 0) {
        setup->seed = (uint32_t)(setup->seed + 1);
    }
}

static const TableRules table_rules = {
    .two_people = "--black=human --white=human",
    .clock_offset = offsetof(LogicaSetup, clock),
    .to_move = to_move,
    .result = result_of_side,
    .draw_opening = draw_opening,
    .prepare_next_game = prepare_next_game,
};

const GameType logica_type = {
    .name = "logica-chinesa",
    .title = "Lógica Chinesa",
    .options = options,
    .defaults = &logica_defaults,
    .setup_size = sizeof(LogicaSetup),
    .state_size = sizeof(LogicaState),
    .settle = settle,
    .start = start,
    .play = play,
    .end = end,
    .finished = finished,
    .awaits_person = awaits_person,
    .summary = summary,
    .result = result,
    .table = &table_rules,
};

bool logica_session_from(Session *session, LogicaSetup setup, const Logica *game, int32_t plies,
                         Error *error) {
    setup.version = (max32(setup.version, 0) & VERSION_MONOCHROME) |
                    (game->rule == RULE_DIRECTIONAL ? VERSION_DIRECTIONAL : 0);
    setup.strict = game->strict;
    setup.xot = false;
    Text position = {0};
    if (!position_is_start(game->start)) {
        position_format(game->start, &position);
    }
    const bool started =
        session_start(session, &logica_type, &setup, text_string(&position), error);
    text_free(&position);
    for (int32_t i = 0; started && i < plies; i++) {
        session_play(session, ply_text(&game->plies[i]).text, NULL);
    }
    return started;
}

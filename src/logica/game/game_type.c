/* What the shell needs in order to run Lógica Chinesa: the options, the GameType and its table
 * rules, and the balanced opening that an --xot game starts with. */
#include "logica/game/game_type.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/unicode.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const rule_names[] = {"standard", "directional", NULL};

/* ---- Balanced openings ---- */

enum { OPENING_STREAM = 1 };

static const char *const standard[] = {
#include "balanced_standard.def"
    NULL};

static const char *const directional[] = {
#include "balanced_directional.def"
    NULL};

const char *const *balanced_openings(Rule rule) {
    return rule == RULE_STANDARD ? standard : directional;
}

static void pick_built_in(Rule rule, uint32_t seed, LogicaGame *game) {
    const char *const *openings = balanced_openings(rule);
    int32_t count = 1;
    while (openings[count] != NULL) {
        count++;
    }
    Rng rng = rng_stream(seed, OPENING_STREAM);
    logica_begin(game, POSITION_START, rule, false);
    logica_play_moves(game, openings[rng_below(&rng, count)]);
}

static bool can_be_opening(const LogicaGame *game, Rule rule) {
    return game->rule == rule && position_is_start(game->start) && game->count >= OPENING_PLIES;
}

/* Reservoir sampling: the nth suitable game replaces the pick so far with a chance of one in n. */
static bool pick_from_games(RecordReader *reader, Rule rule, Rng *rng, LogicaGame *game,
                            Error *error) {
    Record *record = record_create();
    int32_t seen = 0;
    RecordStatus result;
    while ((result = records_next(reader, record, error)) == RECORD_GOOD) {
        if (can_be_opening(&record->game, rule) && rng_below(rng, ++seen) == 0) {
            *game = record->game;
            logica_rewind(game, OPENING_PLIES);
        }
    }
    record_destroy(record);
    return result == RECORD_END &&
           (seen > 0 || fail(error, _("no game has %d moves from the usual start, by these rules"),
                             OPENING_PLIES));
}

bool balanced_pick_from_file(const char *path, Rule rule, uint32_t seed, LogicaGame *game,
                             Error *warning, Error *error) {
    Source source;
    if (!source_open(&source, path, error)) {
        return false;
    }
    Rng rng = rng_stream(seed, OPENING_STREAM);
    RecordReader *reader =
        records_open(&source, (RecordHints){.directional = rule == RULE_DIRECTIONAL});
    Error cause;
    const bool picked = pick_from_games(reader, rule, &rng, game, &cause);
    records_summarize_warnings(reader, warning);
    records_close(reader);
    source_close(&source);
    return picked || fail(error, "%s: %s", path, cause.text);
}

bool balanced_play_opening(Session *session, const char *path, Error *error) {
    const LogicaSetup *setup = session->setup;
    const uint32_t seed = (uint32_t)setup->seed;
    LogicaGame *opening = allocate(1, sizeof *opening);
    const bool is_from_file =
        path[0] != '\0' &&
        balanced_pick_from_file(path, setup_rule(setup), seed, opening, &(Error){""}, error);
    if (!is_from_file) {
        pick_built_in(setup_rule(setup), seed, opening);
    }
    for (int32_t ply = 0; ply < opening->count; ply++) {
        session_play(session, ply_text(&opening->plies[ply]).text, NULL);
    }
    free(opening);
    return is_from_file || path[0] == '\0';
}

/* ---- The GameType ---- */

static const char *const player_names[] = {N_("human"), N_("machine"), NULL};

typedef struct {
    const char *word; /* as it is written in a save */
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

/* Gives a default to each option that was left unanswered. */
static void resolve_setup(void *raw) {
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
    LogicaGame *game = &((LogicaState *)raw)->game;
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
    LogicaGame *game = &((LogicaState *)raw)->game;
    ParsedMove parsed;
    const size_t length = move_parse(move, &parsed);
    if (length == 0 || move[length] != '\0') {
        return fail(error, _("'%s' is not a move; squares run from a1 to h8."), excerpt(move).text);
    }
    if (!logica_play_parsed(game, parsed, error)) {
        return false;
    }
    *played = ply_text(&game->plies[game->count - 1]);
    return true;
}

static bool finished(const void *raw) {
    return ((const LogicaState *)raw)->game.ending != ENDING_NONE;
}

static bool is_human_turn(const void *raw) {
    const LogicaState *state = raw;
    return state->setup.players[state->game.now.side] == PLAYER_HUMAN &&
           !logica_is_in_opening(state);
}

static void summary(const void *raw, Text *out) {
    const LogicaState *state = raw;
    const LogicaGame *game = &state->game;
    text_printf(out, _("%d-%d after move %d"), position_count(game->now, SIDE_BLACK),
                position_count(game->now, SIDE_WHITE), game->count);
    if (game->rule == RULE_DIRECTIONAL) {
        text_printf(out, ", %s", _("directional"));
    }
}

static void fill_result(const LogicaState *state, Side side, Result *out) {
    const LogicaGame *game = &state->game;
    Side winner;
    out->outcome = OUTCOME_DRAW;
    if (logica_winner(game, &winner)) {
        out->outcome = winner == side ? OUTCOME_WIN : OUTCOME_LOSS;
    }
    out->points = position_count(game->now, side);
    out->against = position_count(game->now, side_other(side));
    out->seed = (uint32_t)state->setup.seed;
}

/* Only a game of a person against the machine, from the usual start, counts for the scores. */
static bool result(const void *raw, Result *out) {
    const LogicaState *state = raw;
    const LogicaGame *game = &state->game;
    Side human;
    if (!setup_human_side(&state->setup, &human) || !position_is_start(game->start)) {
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
    fill_result(state, human, out);
    return true;
}

static void result_of_side(const void *raw, Side side, Result *out) {
    const LogicaState *state = raw;
    string_copy(out->variant, sizeof out->variant, rule_names[state->game.rule]);
    fill_result(state, side, out);
}

static Side to_move(const void *raw) {
    return ((const LogicaState *)raw)->game.now.side;
}

static void draw_opening(Session *session, const char *openings) {
    if (balanced_needs_opening(session)) {
        balanced_play_opening(session, openings, NULL);
    }
}

/* Each balanced opening is played twice, so that both players have both sides of it. */
static void prepare_next_game(void *raw, int32_t number) {
    LogicaSetup *setup = raw;
    if (setup->xot && number % 2 == 0) {
        setup->seed = (uint32_t)(setup->seed + 1);
    }
}

static const TableRules table_rules = {
    .two_humans = "--black=human --white=human",
    .clock_offset = offsetof(LogicaSetup, clock),
    .to_move = to_move,
    .result = result_of_side,
    .play_random_start = draw_opening,
    .prepare_next_game = prepare_next_game,
};

const GameType logica_type = {
    .name = "logica-chinesa",
    .title = "Lógica Chinesa",
    .options = options,
    .defaults = &logica_defaults,
    .setup_size = sizeof(LogicaSetup),
    .state_size = sizeof(LogicaState),
    .resolve_setup = resolve_setup,
    .start = start,
    .play = play,
    .end = end,
    .finished = finished,
    .is_human_turn = is_human_turn,
    .summary = summary,
    .result = result,
    .table = &table_rules,
};

bool logica_session_from(Session *session, LogicaSetup setup, const LogicaGame *game, int32_t plies,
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

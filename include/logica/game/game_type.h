/* Lógica Chinesa as a GameType: its options, its moves as text, and its balanced openings. The
 * moves are those of notation.h, and the endings are resign-SIDE, time-SIDE, away-SIDE and draw. */
#ifndef LOGICA_GAME_GAME_TYPE_H
#define LOGICA_GAME_GAME_TYPE_H

#include "game/clocks.h"
#include "logica/rules/rules.h"

/* UNANSWERED is an option that the player has yet to be asked about. */
enum { UNANSWERED = -1, VERSION_DIRECTIONAL = 1, VERSION_MONOCHROME = 2 };
enum { LEVEL_MAX = 10, LEVEL_DEFAULT = 3 };

enum { OPENING_PLIES = 8 }; /* the length of a balanced opening */

typedef enum { PLAYER_HUMAN, PLAYER_MACHINE } PlayerKind;

typedef struct {
    int32_t version;    /* the VERSION_ bits, or UNANSWERED */
    int32_t players[2]; /* a PlayerKind, or UNANSWERED */
    TimeControl clock;  /* its minutes may be UNANSWERED */
    bool strict;
    int32_t level; /* 0 when not chosen */
    int32_t time;  /* milliseconds for each move; when set, it replaces the level */
    int64_t seed;
    bool xot; /* the game starts with a balanced opening */
} LogicaSetup;

typedef struct {
    LogicaSetup setup;
    LogicaGame game;
} LogicaState;

extern const GameType logica_type;
extern const LogicaSetup logica_defaults;

static inline Rule setup_rule(const LogicaSetup *setup) {
    return setup->version > 0 && (setup->version & VERSION_DIRECTIONAL) != 0 ? RULE_DIRECTIONAL
                                                                             : RULE_STANDARD;
}

/* The rules' names in stored files, indexed by Rule and ending with NULL. They are never
 * translated. */
extern const char *const rule_names[];

static inline bool setup_is_timed(const LogicaSetup *setup) {
    return time_control_has_limit(&setup->clock);
}

static inline int32_t setup_machines(const LogicaSetup *setup) {
    return (setup->players[SIDE_BLACK] == PLAYER_MACHINE) +
           (setup->players[SIDE_WHITE] == PLAYER_MACHINE);
}

/* Returns whether one person plays against the machine, and if so gives that person's side. */
static inline bool setup_human_side(const LogicaSetup *setup, Side *side) {
    *side = setup->players[SIDE_BLACK] == PLAYER_HUMAN ? SIDE_BLACK : SIDE_WHITE;
    return setup_machines(setup) == 1;
}

static inline bool setup_is_monochrome(const LogicaSetup *setup) {
    return setup->version > 0 && (setup->version & VERSION_MONOCHROME) != 0;
}

static inline const LogicaGame *session_logica(const Session *session) {
    return &((const LogicaState *)session->state)->game;
}

static inline bool logica_is_in_opening(const LogicaState *state) {
    return state->setup.xot && state->game.count < OPENING_PLIES &&
           state->game.ending == ENDING_NONE && position_is_start(state->game.start);
}

/* Swaps the players' sides. Each player keeps their own time control. */
LogicaSetup setup_swapped(LogicaSetup setup);

/* Starts a session with the rule, the start and the first `plies` plies of `game`. */
bool logica_session_from(Session *session, LogicaSetup setup, const LogicaGame *game, int32_t plies,
                         Error *error);

/* ---- Balanced openings, which favour neither side and are picked at random, as in XOT ---- */

/* Returns the built-in list, which `make openings` generates. It ends with NULL. */
const char *const *balanced_openings(Rule rule);

/* Sets `game` to the first OPENING_PLIES moves of a random game in the file at `path`. Only games
 * that are long enough, with this rule and the usual start, can be picked. The error names the
 * file. `warning` is set only if reading gave a warning. */
bool balanced_pick_from_file(const char *path, Rule rule, uint32_t seed, LogicaGame *game,
                             Error *warning, Error *error);

/* Plays the opening of an --xot session, from the file at `path`, or from the built-in list if
 * `path` is "". If the file fails, it uses the built-in list, sets the error and returns false. */
bool balanced_play_opening(Session *session, const char *path, Error *error);

/* Whether the session still needs balanced_play_opening(). */
static inline bool balanced_needs_opening(const Session *session) {
    return session->cursor == 0 && logica_is_in_opening(session->state);
}

#endif

/* Lógica Chinesa as a GameType: its options, and its moves as text. The moves are those of
 * notation.h, and the endings are resign-SIDE, time-SIDE, away-SIDE and draw. */
#ifndef LOGICA_RULES_GAME_H
#define LOGICA_RULES_GAME_H

#include "game/session.h"
#include "logica/rules/rules.h"

enum { UNANSWERED = -1, VERSION_DIRECTIONAL = 1, VERSION_MONOCHROME = 2 };
enum { LEVEL_MAX = 10, LEVEL_DEFAULT = 3, CLOCK_MAX_MINUTES = 99, CLOCK_MAX_INCREMENT = 99 };

enum { OPENING_PLIES = 8 }; /* of a balanced opening */

typedef enum { PLAYER_HUMAN, PLAYER_MACHINE } PlayerKind;

typedef struct {
    int32_t minutes[2]; /* 0 is no limit, or UNANSWERED */
    int32_t increment;  /* seconds, after each move */
} TimeControl;

typedef struct {
    int32_t version;    /* the VERSION_ bits, or UNANSWERED */
    int32_t players[2]; /* a PlayerKind, or UNANSWERED */
    TimeControl clock;
    bool strict;
    int32_t level; /* 0 when not chosen */
    int32_t time;  /* milliseconds a move; when set, it replaces the level */
    int64_t seed;
    bool xot; /* the first OPENING_PLIES moves are drawn by lot */
} LogicaSetup;

typedef struct {
    LogicaSetup setup;
    Logica game;
} LogicaState;

extern const GameType logica_type;
extern const LogicaSetup logica_defaults;

static inline Rule setup_rule(const LogicaSetup *setup) {
    return setup->version > 0 && (setup->version & VERSION_DIRECTIONAL) != 0 ? RULE_DIRECTIONAL
                                                                             : RULE_STANDARD;
}

/* As stored files have it. */
static inline const char *rule_word(Rule rule) {
    return rule == RULE_DIRECTIONAL ? "directional" : "standard";
}

static inline bool setup_is_timed(const LogicaSetup *setup) {
    return setup->clock.minutes[SIDE_BLACK] > 0 || setup->clock.minutes[SIDE_WHITE] > 0;
}

static inline int32_t setup_machines(const LogicaSetup *setup) {
    return (setup->players[SIDE_BLACK] == PLAYER_MACHINE) +
           (setup->players[SIDE_WHITE] == PLAYER_MACHINE);
}

/* The side of the one person who plays the machine. False for any other pairing. */
static inline bool setup_persons_side(const LogicaSetup *setup, Side *side) {
    *side = setup->players[SIDE_BLACK] == PLAYER_HUMAN ? SIDE_BLACK : SIDE_WHITE;
    return setup_machines(setup) == 1;
}

static inline bool setup_is_monochrome(const LogicaSetup *setup) {
    return setup->version > 0 && (setup->version & VERSION_MONOCHROME) != 0;
}

static inline const Logica *session_logica(const Session *session) {
    return &((const LogicaState *)session->state)->game;
}

static inline bool logica_is_in_opening(const LogicaState *state) {
    return state->setup.xot && state->game.count < OPENING_PLIES &&
           state->game.ending == ENDING_NONE && position_is_start(state->game.start);
}

/* Whether a side has made a move that was not drawn by lot. */
static inline bool logica_has_own_move(const LogicaState *state, Side side) {
    return logica_last_ply_of(&state->game, side) >= (state->setup.xot ? OPENING_PLIES : 0);
}

/* The same players on the other sides, each with their own minutes. */
LogicaSetup setup_swapped(LogicaSetup setup);

/* Ends the game by ENDING_RESIGNED, ENDING_TIME or ENDING_AWAY. These are false if it is over. */
bool logica_forfeit(Session *session, Ending ending, Side loser);
bool logica_agree_draw(Session *session);

/* As a save has it. */
const char *ending_word(Ending ending, Side loser);

/* Starts a session with the rule, the start and the first `plies` plies of `game`. */
bool logica_session_from(Session *session, LogicaSetup setup, const Logica *game, int32_t plies,
                         Error *error);

/* Two clocks, of which at most one runs. The time is kept in the session, so that it is saved. */
typedef struct {
    bool running;
    Side side;
    Millis since;
} Clocks;

/* Charges the time since the last call, then runs the clock of the side to move if `run`.
 * Returns true if that ended the game. */
bool clocks_update(Clocks *clocks, Session *session, bool run, Millis now);

/* The same for a copy of someone else's clocks, which may show zero but never calls time. */
void clocks_follow(Clocks *clocks, Session *session, bool run, Millis now);

/* NEVER for no limit. */
Millis clocks_left(const Session *session, Side side);

/* What a side's increments have come to. */
Millis clocks_gained(const Session *session, Side side);

/* Going back takes away the increments of the moves undone, which could lose a game on the spot. So
 * the clocks are read before, and afterwards each is left a few seconds, if it had them. */
typedef struct {
    Millis left[2];
} ClockReading;

ClockReading clocks_read(const Session *session);
void clocks_spare(Session *session, ClockReading reading);

#endif

/* A match's state, and the questions that all of its files ask of it. */
#ifndef LOGICA_PLAY_STATE_H
#define LOGICA_PLAY_STATE_H

#include "logica/play/cursor.h"
#include "logica/play/layout.h"
#include "logica/play/machine.h"
#include "logica/play/match.h"
#include "playback.h"
#include "table/screen.h"

typedef enum { HINT_NONE, HINT_BEST, HINT_ALL } HintLevel;

typedef struct {
    Screen screen;
    MatchOptions options;
    TableClient *table; /* or NULL */
    Clocks clocks;      /* of a game that is not at a table */
    bool in_view;
    /* The machine. */
    Machine machine;
    Millis machine_due;   /* two machines are slowed down, to be watched */
    Millis waiting_since; /* for a move, a hint or the referee's answer; or NEVER */
    HintLevel hint;       /* on show, from machine.job */
    HintLevel hint_wanted;
    bool has_values; /* machine.job has a puzzle's values for this position */
    /* The full screen. */
    Cursor cursor;
    Layout layout;
    Playback playback;
    /* What the player has been told. */
    int32_t told_plies;
    bool told_ending;
} Match;

static inline Match *match_of(const Screen *screen) {
    return screen->state;
}

static inline Session *match_session(const Match *match) {
    return &match->screen.play->session;
}

static inline const Logica *match_game(const Match *match) {
    return session_logica(match_session(match));
}

static inline bool match_is_over(const Match *match) {
    return match_game(match)->ending != ENDING_NONE;
}

/* Whether keys and words come here, rather than to a page or a question over the board. */
static inline bool match_is_on_top(const Match *match) {
    return match->screen.app->top == &match->screen;
}

static inline bool match_is_puzzle(const Match *match) {
    return match->options.puzzle != NULL;
}

/* As it is played here, which the App's limits may make weaker than what was asked for. */
LogicaSetup match_setup(const Match *match);
int32_t match_machines(const Match *match);
bool match_is_machines_turn(const Match *match);

/* Whether anyone at this terminal has a side. */
bool match_has_player(const Match *match);

/* Whether the move is for someone at this terminal to make, now. */
bool match_is_our_turn(const Match *match);

/* The side of the one person at this terminal. False if there are two, or none. */
bool match_viewers_side(const Match *match, Side *side);

/* The seed, the table, or where a puzzle is from. */
void match_describe_source(const Match *match, Text *out);

static inline const char *match_name_at_table(const Match *match, Side side) {
    return match_session(match)->table.players[side].name;
}

/* Line mode's prompt: whose turn it is, the clocks and the legal moves. */
void match_describe_turn(const Match *match, Text *out);

/* The session has changed: drops what belonged to the old position, and tells what is new. */
void match_changed(Match *match);

/* The same after an undo or a restart, whose plies are not news. */
void match_jumped(Match *match);

#endif

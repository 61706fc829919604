/* The state of a match, shared by match.c, match_commands.c and match_view.c. */
#ifndef LOGICA_SCREENS_MATCH_STATE_H
#define LOGICA_SCREENS_MATCH_STATE_H

#include "logica/screens/machine.h"
#include "logica/screens/match.h"
#include "logica/view/cursor.h"
#include "logica/view/scene.h"
#include "table/screen.h"
#include "table/table.h"

/* A wait shorter than this shows no "Thinking...", and keys stay unread during it. */
enum { QUICK_REPLY = 120 };

typedef enum { HINT_NONE, HINT_BEST, HINT_ALL } HintLevel;

typedef struct {
    BoardControl control;
    Screen screen;
    Puzzle *puzzle;     /* or NULL */
    TableClient *table; /* or NULL */
    Clocks clocks;      /* used only in a local game */
    bool in_view;
    Animation animation;
    Machine machine;
    Millis machine_due;   /* when it may next search; two machines are slowed down to be watched */
    Millis waiting_since; /* for the machine, a hint or the referee's answer; or NEVER */
    HintLevel hint;       /* the hint that is shown, from machine.job */
    HintLevel hint_wanted;
    bool has_values; /* machine.job holds a puzzle's scores for this position */
    /* What has been announced to the player. */
    int32_t announced_plies;
    bool announced_ending;
    bool began_at_first_move; /* it was played from its first move, and not taken up from a line */
    Text repertoire_note;     /* where the finished game left the player's repertoire, or "" */
} Match;

static inline Match *match_of(const Screen *screen) {
    return screen->state;
}

static inline Session *match_session(const Match *match) {
    return &match->screen.play->session;
}

static inline const LogicaGame *match_game(const Match *match) {
    return session_logica(match_session(match));
}

static inline bool match_is_over(const Match *match) {
    return match_game(match)->ending != ENDING_NONE;
}

static inline bool match_is_puzzle(const Match *match) {
    return match->puzzle != NULL;
}

/* ---- match.c ---- */

/* Returns the setup as it is played here. A kiosk's limits may make the machine weaker than the
 * setup asked for. */
LogicaSetup match_setup(const Match *match);
int32_t match_count_machines(const Match *match);
bool match_is_machines_turn(const Match *match);

/* Whether anyone at this terminal is playing, rather than watching. */
bool match_has_player(const Match *match);

/* Whether someone at this terminal may move now. */
bool match_is_our_turn(const Match *match);

/* Call this after any change to the game. It drops whatever belonged to the old position, and
 * announces the new moves. */
void match_changed(Match *match);

/* Use this in place of match_changed() after an undo or a restart. It announces no moves. */
void match_jumped(Match *match);

void match_play_move(Screen *screen, const char *move);

/* The first call shows the best move, and the second shows every move's score. */
void match_show_hint(Screen *screen);

/* Tells the player what the puzzle asks for. */
void match_pose_puzzle(Match *match);

/* ---- match_commands.c ---- */

extern const Command match_commands[];

/* ---- match_view.c ---- */

void match_draw(Screen *screen, Rect area);

/* Appends the help page's sentence about the seed, if the game depends on one. */
void match_describe_seed(const Screen *screen, Text *out);

/* Appends where a finished game left the player's repertoire, if there is anything to say. */
void match_describe_repertoire(const Match *match, Text *out);

/* These are for line mode. The heading is printed once, as the match opens. */
void match_say_heading(const Match *match);
void match_say(Screen *screen);

/* Appends whose turn it is, the clocks and the legal moves. */
void match_describe_turn(const Screen *screen, Text *out);

/* Covers the match's screen until the player goes on, which stops the clocks and the machine. */
void match_pause(Screen *match);

#endif

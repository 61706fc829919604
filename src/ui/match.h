/* A game of Lógica Chinesa in progress, for both of its views: the machine's turns, hints, clocks
 * and the other end of a table. What happens is told in `message`. */
#ifndef UI_MATCH_H
#define UI_MATCH_H

#include "base/worker.h"
#include "logica_words.h"
#include "ui/play.h"

typedef enum { HINT_NONE, HINT_BEST, HINT_ALL } HintLevel;

/* What the worker is asked, and answers. */
typedef struct {
    Player *player;
    Board board;
    Rule rule;
    Skill skill;
    bool is_hint;
    Move move;
    Answer answer;
} Thought;

typedef struct {
    App *app;
    Play *play;
    Clocks clocks;
    Worker worker;
    Thought thought;
    HintLevel hint; /* being shown; the values are in thought.answer */
    HintLevel hint_wanted;
    Millis machine_due; /* two machines are slowed down, to be watched */
    bool awaiting;      /* a move has gone to the table */
    int32_t told;       /* plies described so far */
    bool told_end;
    Presence told_presence[2];
    Request told_request;
    Text message;
    bool warning;
    uint32_t changes; /* counts the times that the board has changed */
} Match;

void match_open(Match *match, App *app, Play *play);
void match_close(Match *match);

static inline const LogicaState *match_state(const Match *match) {
    return match->play->session.state;
}

static inline const Logica *match_game(const Match *match) {
    return &match_state(match)->game;
}

static inline bool match_over(const Match *match) {
    return match_game(match)->ending != ENDING_NONE;
}

/* Whether the move is for someone at this terminal to make. */
bool match_our_turn(const Match *match);
bool match_machine_turn(const Match *match);

/* Runs the clocks if `visible`, collects the worker's answer, and sets the machine thinking. */
void match_update(Match *match, bool visible);

/* Waits for the worker, or the table's answer to a move, until `deadline`. */
void match_settle(Match *match, Millis deadline);

/* When match_update() is next needed, and the socket to watch for it. */
Millis match_deadline(const Match *match);
int match_fd(const Match *match);

void match_tell(Match *match, const char *text);

/* Says why with the bell. */
void match_refuse(Match *match, const char *why);

/* Under the strict rule, a try that captures nothing loses the turn. */
void match_play(Match *match, const char *move);
void match_undo(Match *match);
void match_redo(Match *match);
void match_hint(Match *match);
void match_resign(Match *match);
bool match_can_resign(const Match *match);

/* Another game with the same players; at a table, an offer of one. */
void match_again(Match *match);

/* Whether the other player awaits our yes or no. */
bool match_is_asked(const Match *match);
void match_answer(Match *match, bool yes);

/* The seed, or the table. */
void match_label(const Match *match, Text *out);

/* A name for the panel and for records; "" for a person at this terminal. */
void match_player_name(const Match *match, Side side, char out[RECORD_TEXT]);
void match_record(const Match *match, Record *record);

/* The table's half of match_update(). */
void match_hear_table(Match *match);

/* The session has changed: stops the worker and describes what is new. */
void match_changed(Match *match);

#endif

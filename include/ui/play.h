/* A game being played: its session, kept on disk as it goes, and scored when it ends. */
#ifndef UI_PLAY_H
#define UI_PLAY_H

#include "ui/app.h"

struct Play {
    Session session;
    SaveSlot slot;
    Table *table;    /* NULL for a game on this terminal alone */
    bool kept;       /* false for scripts, watchers and trial lines */
    bool changed;    /* since the last save */
    MoveText answer; /* of a puzzle, or "" */
    int32_t answer_at;
    Text standing; /* the player's record, once the game has ended */
};

/* Takes over `session`. */
Play play_new(App *app, Session session);
void play_free(Play *play);

/* Saves and scores what has changed. Call it after drawing. Returns true when there is more to
 * show: `standing`, or a warning added to `message`. */
bool play_keep(App *app, Play *play, Text *message);

/* Replaces the game with another of the same kind. */
void play_restart(App *app, Play *play, const void *setup);

/* Runs the game's view until the player leaves, then frees `play`. */
void play_run(App *app, Play *play);

/* Asks what is open, and plays. `position` is "" for the usual start. */
bool play_start(App *app, const GameType *type, void *setup, const char *position, Error *error);

/* The id of the latest unfinished game of `type`, or of any for NULL. Files that cannot be read
 * are passed over, and the first is described in `damaged`. */
bool play_latest(const App *app, const GameType *type, char id[SAVE_ID], Session *session,
                 Error *damaged);

/* Takes the game over from any other login. On failure there is nothing to free. */
bool play_resume(App *app, const char *id, Play *play, Error *error);

/* On failure there is nothing to free. */
bool play_host(App *app, const Invitation *invitation, LogicaSetup setup, Play *play, Error *error);
bool play_join(App *app, const char *name, Role role, Play *play, Error *error);

/* The score tables, of one game or of all for NULL. */
bool scores_report(const App *app, const GameType *type, Text *out, Error *error);
void scores_standing(const App *app, const Score *score, Text *out);
bool scores_know_game(const App *app, const GameType *type);

#endif

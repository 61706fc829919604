/* A game in play: its session, which is saved after every move and scored when it ends. */
#ifndef APP_PLAY_H
#define APP_PLAY_H

#include "app/app.h"

/* See table/screen.h and table/race.h. */
typedef struct TablePlay TablePlay;
typedef struct RacePlay RacePlay;

struct Play {
    Session session;
    SaveSlot slot;
    TablePlay *table;            /* NULL unless the game is at a table */
    RacePlay *race;              /* NULL unless the game is a walk in a race */
    bool is_paused;              /* the race has stopped for now, so no move is accepted */
    bool has_opponent;           /* at a table, leaving now could lose the game */
    bool is_persistent;          /* false for scripts, watchers and trial lines */
    bool unsaved;                /* the session has changed since the last attempt to save it */
    bool write_failed;           /* the last attempt to save it failed */
    bool progress_failed;        /* the last call of Game.save_progress failed */
    bool help_failed;            /* help was shown, and recording that has failed */
    bool progress_begun;         /* Game.save_progress has been called for it */
    Error failure;               /* why the save failed, or else the score or the progress */
    char first_id[SAVE_ID_SIZE]; /* the id that a resumed game had, even if it is now a copy */
    Text standing;               /* the player's record, once the game has ended */
};

/* The Play becomes the owner of `session`. */
Play play_new(const App *app, Session session);
void play_free(Play *play);

/* Releases the save of the previous game, when a table's session has become a rematch. */
void play_reset(const App *app, Play *play);

/* Deletes the game's save, if it has one, as for a game that was aborted. */
void play_discard(App *app, Play *play);

/* Saves and scores whatever has changed, and alerts the player if that fails. Returns true if the
 * game has just been scored. */
bool play_save(App *app, Play *play);

/* Records that help is being shown, even before the first move. */
void play_save_help(App *app, Play *play);

/* Tries once more to write what has failed. If it fails again, a copy of the game is kept in
 * App.unsaved_games. */
void play_save_on_leaving(App *app, Play *play);
/* Tries to write each of App.unsaved_games. */
void play_retry_unsaved(App *app);

/* Moves the unsaved game with this id, which is newer than its save, to `play`. Returns false if
 * there is none. */
bool play_take_unsaved(App *app, const char *id, Play *play);

/* Tries the unsaved games a last time, and frees them. app_close() then says what was lost. */
void play_abandon_unsaved(App *app);

static inline bool play_has_save(const Play *play) {
    return play->slot.id[0] != '\0';
}

/* The id under which its score and progress are stored; "" until it is first saved. */
static inline const char *play_id(const Play *play) {
    return play->first_id[0] != '\0' ? play->first_id : play->slot.id;
}

/* The day on which it was first opened. It counts for that day, whenever it ends. */
static inline ZonedDate play_day_began(const Play *play) {
    return play->slot.began;
}

/* Whether leaving would interrupt a game that has begun and is not over. */
bool play_is_under_way(const Play *play);

/* Whether the game can be resumed if it is left now. */
bool play_is_saved(const Play *play);

/* Replaces the game with another of the same kind, from the same position. */
void play_restart(App *app, Play *play, const void *setup);

/* Replaces the game with one from the usual start, or with the unfinished game that `setup`
 * continues. */
void play_start_next(App *app, Play *play, const void *setup);

/* Runs the game's screen until the player leaves, and frees `play`. */
bool play_run(App *app, Play *play, Error *error);

/* Asks for anything that `setup` leaves open, and plays a new game or the unfinished one that
 * `setup` continues. `position` is "" for the usual start. */
bool play_start(App *app, const GameType *type, void *setup, const char *position, Error *error);

/* Takes an unfinished game over from any other login, and plays. A script only gets a copy. */
bool play_resume(App *app, const char *id, Error *error);

/* Finds the latest unfinished game that `setup` continues. The caller frees `session` if it is
 * found. `damaged` is set as by play_latest(). */
bool play_find_under_way(const App *app, const GameType *type, const void *setup,
                         char id[SAVE_ID_SIZE], Session *session, Error *damaged);

/* Finds the latest unfinished game of `type`, or of any type for NULL. Files that cannot be read
 * are skipped, and the first of them is described in `damaged`. */
bool play_latest(const App *app, const GameType *type, char id[SAVE_ID_SIZE], Session *session,
                 Error *damaged);

#endif

/* A game being played: its session, kept on disk as it goes, and scored when it ends. */
#ifndef APP_PLAY_H
#define APP_PLAY_H

#include "app/app.h"

typedef enum {
    KEEP_NOTHING,  /* scripts, watchers and trial lines */
    KEEP_HERE,     /* this process writes the save */
    KEEP_ELSEWHERE /* another process of ours writes the save */
} Keeping;

struct Play {
    Session session;
    SaveSlot slot;
    Keeping keeping;
    bool unsaved;             /* it has changed since the last try */
    bool write_failed;        /* at that try */
    Error failure;            /* why that failed, or else the score */
    char first_name[SAVE_ID]; /* of a game that was resumed, even if as a copy */
    Text standing;            /* the player's record, once the game has ended */
};

/* Takes over `session`. */
Play play_new(const App *app, Session session);
void play_free(Play *play);

/* Saves and scores what has changed, with an alert for each outage. Returns true when the game has
 * just been scored. */
bool play_keep(App *app, Play *play);

/* Tries what could not be written once more, and strands the game if that fails. */
void play_keep_on_leaving(App *app, Play *play);
void play_retry_stranded(App *app);

/* Hands over the stranded game of that id, which is ahead of its save. False if there is none. */
bool play_take_stranded(App *app, const char *id, Play *play);

/* The last try, before app_close(), which then says what was lost. */
void play_give_up_stranded(App *app);

static inline bool play_has_save(const Play *play) {
    return play->slot.id[0] != '\0';
}

/* Whether a game that is being kept has begun, and is not over. */
bool play_is_under_way(const Play *play);

/* Whether the game can be resumed if it is left now. */
bool play_is_saved(const Play *play);

/* Replaces the game with another of the same kind, from the same position. */
void play_restart(App *app, Play *play, const void *setup);

/* Runs the game's screen until the player leaves, and frees `play`. */
bool play_run(App *app, Play *play, Error *error);

/* Asks what is open, and plays. `position` is "" for the usual start. */
bool play_start(App *app, const GameType *type, void *setup, const char *position, Error *error);

/* Takes an unfinished game over from any other login, and plays. A script only gets a copy. */
bool play_resume(App *app, const char *id, Error *error);

/* The id of the latest unfinished game of `type`, or of any for NULL. Files that cannot be read
 * are passed over, and the first is described in `damaged`. */
bool play_latest(const App *app, const GameType *type, char id[SAVE_ID], Session *session,
                 Error *damaged);

#endif

/* A game being played: its session, kept on disk as it goes, and scored when it ends. */
#ifndef APP_PLAY_H
#define APP_PLAY_H

#include "app/app.h"

/* See table/screen.h. */
typedef struct TablePlay TablePlay;

struct Play {
    Session session;
    SaveSlot slot;
    TablePlay *table;         /* while it is at one; or NULL */
    bool has_opponent;        /* at that table, in a game that leaving would put at risk */
    bool is_kept;             /* false for scripts, watchers and trial lines */
    bool unsaved;             /* it has changed since the last try */
    bool write_failed;        /* at that try */
    bool progress_failed;     /* likewise */
    bool help_failed;         /* help was shown, and the disk has yet to take the record of it */
    bool progress_begun;      /* its game has been told of it */
    Error failure;            /* why the save failed, or else the score or the progress */
    char first_name[SAVE_ID]; /* of a game that was resumed, even if as a copy */
    Text standing;            /* the player's record, once the game has ended */
};

/* Takes over `session`. */
Play play_new(const App *app, Session session);
void play_free(Play *play);

/* For a table, whose session has just become another game: lets go of the last one's save. */
void play_begin_anew(const App *app, Play *play);

/* Deletes any save of a game that has come to nothing. */
void play_discard(App *app, Play *play);

/* Saves and scores what has changed, with an alert for each outage. Returns true when the game has
 * just been scored. */
bool play_keep(App *app, Play *play);

/* Records that help is being shown, even before the first move. */
void play_keep_help(App *app, Play *play);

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

/* What scores and progress know it by; "" until it is first kept. */
static inline const char *play_name(const Play *play) {
    return play->first_name[0] != '\0' ? play->first_name : play->slot.id;
}

/* The day on which it was first opened. It counts for that day, whenever it ends. */
static inline DayStamp play_day_began(const Play *play) {
    return play->slot.began;
}

/* Whether a game that is being kept has begun, and is not over. */
bool play_is_under_way(const Play *play);

/* Whether the game can be resumed if it is left now. */
bool play_is_saved(const Play *play);

/* Replaces the game with another of the same kind, from the same position. */
void play_restart(App *app, Play *play, const void *setup);

/* The same, from the usual start; but a game that is under way is carried on, as by play_start().
 */
void play_move_on(App *app, Play *play, const void *setup);

/* Runs the game's screen until the player leaves, and frees `play`. */
bool play_run(App *app, Play *play, Error *error);

/* Asks what is open, and plays, or carries on where its Game does. `position` is "" for the usual
 * start. */
bool play_start(App *app, const GameType *type, void *setup, const char *position, Error *error);

/* Takes an unfinished game over from any other login, and plays. A script only gets a copy. */
bool play_resume(App *app, const char *id, Error *error);

/* The latest unfinished game that `setup` carries on. False, with nothing to free, for none. */
bool play_find_under_way(const App *app, const GameType *type, const void *setup, char id[SAVE_ID],
                         Session *session);

/* The id of the latest unfinished game of `type`, or of any for NULL. Files that cannot be read
 * are passed over, and the first is described in `damaged`. */
bool play_latest(const App *app, const GameType *type, char id[SAVE_ID], Session *session,
                 Error *damaged);

#endif

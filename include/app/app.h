/* What every screen shares: the settings, the stored files, the limits and the terminal's mode. */
#ifndef APP_APP_H
#define APP_APP_H

#include "app/limits.h"
#include "app/settings.h"
#include "club/club.h"
#include "club/names.h"
#include "game/scores.h"
#include "game/store.h"

enum { MOST_GAMES = 8 };

typedef struct Game Game;
typedef struct Play Play;
typedef struct Screen Screen;

typedef struct QueuedLine QueuedLine;

/* See app/write_queue.h. */
typedef struct {
    QueuedLine *lines;
    size_t count;
    Millis next_try;
    bool is_failing;
} WriteQueue;

/* Who is using a shared account. The texts are "" on any other. */
typedef struct {
    char name[VISITOR_NAME];
    char code[VISITOR_CODE];
    char unconfirmed_code[VISITOR_CODE]; /* sent to replace `code`, with no answer; or "" */
    int64_t folder_number;               /* of one who is new in this visit */
    bool has_new_code;                   /* which is still to be shown */
} Visitor;

typedef struct {
    const Game *const *games;              /* ends with NULL */
    const GameType *types[MOST_GAMES + 1]; /* their rules, likewise */
    Settings settings;
    Limits limits;
    Visitor visitor;
    Store store;
    Club *club;
    /* From the command line. */
    bool plain;
    bool retro;      /* the flag of the RetroMode */
    int64_t seed;    /* for games set up in the menu */
    int32_t threads; /* for a game's searches */
    /* How things stand. */
    bool at_terminal; /* standard input is a terminal */
    bool full_screen;
    bool saves_failing;    /* the player is told once for each outage */
    bool scores_failing;   /* likewise */
    bool progress_failing; /* likewise */
    bool left_saved;       /* the last game was left unfinished, and can be resumed */
    Error left_unsaved;    /* what was lost, and why; or "" */
    Play *stranded;        /* games that were left before they could be written */
    size_t stranded_count;
    WriteQueue write_queue;
    int32_t scores_added;
    int32_t progress_added;
    Error alert; /* "" for none */
    Millis alert_ends;
    Screen *top; /* of the stack of screens */
} App;

void app_init(App *app, const Settings *settings, const Game *const *games);

/* The folder that holds a kiosk's visitors' own, or with a `visitor` one of those. */
const char *app_kiosk_folder(const App *app, const char *visitor, Path *path);

bool app_wants_full_screen(const App *app);

/* Takes the terminal, on the full screen if it can. */
void app_open(App *app);

/* Puts a change of `settings` or `retro` in force. */
void app_apply_settings(const App *app);

/* False for a script. It stores nothing, and what the player has stored does not change its games.
 */
static inline bool app_may_save(const App *app) {
    return app->at_terminal;
}

/* Whether sentences stand in for boards. */
static inline bool app_is_read_aloud(const App *app) {
    return app->settings.screen_reader && !app->full_screen;
}

/* Whether a change is to be shown as it happens, rather than as done. */
bool app_animates(const App *app);

/* Gives it back, and says how things were left. False if the run was cut short by a limit. */
bool app_close(App *app);

/* Tells of trouble that no later message may hide. The full screen shows it for some seconds, over
 * any screen. */
void app_alert(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* An outage is a time in which something cannot be saved, and `*failing` says that one is on. The
 * player gets `alert`, whose one %s takes the cause, when it begins. When it ends, that alert goes
 * at once, but not one about anything else. */
void app_begin_outage(App *app, bool *failing, const char *alert, const Error *failure);
void app_end_outage(App *app, bool *failing, const char *alert);

/* Keeps word of something that was never saved, to be told when the program ends. */
void app_note_loss(App *app, const char *what, const Error *failure);

#define PROGRESS_ALERT _("Not saving your progress: %s.")
enum { SAVE_RETRY_INTERVAL = SECOND };

/* Why a file failed, for an alert: without its name where that would fill the screen, or where a
 * visitor is not to see it. */
const char *app_cause_of(const App *app, const Error *failure);

/* Rings unless silenced. Callers always show a message too. */
void app_bell(const App *app);

/* A score of this player in that game, with nothing else set. */
Score score_for(const App *app, const GameType *type);

const Game *app_game_of(const App *app, const GameType *type);

#endif

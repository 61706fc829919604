/* The App: the settings, stored files, limits and terminal state that every screen shares. */
#ifndef APP_APP_H
#define APP_APP_H

#include "app/limits.h"
#include "app/settings.h"
#include "club/club.h"
#include "club/protocol.h"
#include "game/ledger.h"
#include "game/scores.h"
#include "game/store.h"

enum { MAX_GAMES = 8 };

typedef struct Game Game;
typedef struct Play Play;
typedef struct Screen Screen;

typedef struct QueuedLine QueuedLine;

/* Lines for the player's ledgers that could not be written yet. They are tried again every second,
 * and when the program ends. */
typedef struct {
    QueuedLine *lines;
    size_t count;
    Millis next_try;
    bool is_failing;
} WriteQueue;

/* The person who is logged in to a kiosk. The texts are "" outside one. */
typedef struct {
    char name[VISITOR_NAME_SIZE];
    char code[VISITOR_CODE_SIZE];
    char unconfirmed_code[VISITOR_CODE_SIZE]; /* sent to replace `code`, with no answer; or "" */
    int64_t folder_number; /* names the folder of a visitor who is new in this visit */
    bool is_known_by_key;  /* so anyone at the visitor's computer is taken for them */
    bool has_new_code;     /* the code has not been shown to the visitor yet */
} Visitor;

typedef struct {
    const Game *const *games;             /* ends with NULL */
    const GameType *types[MAX_GAMES + 1]; /* each game's rules; ends with NULL */
    Settings settings;
    Limits limits;
    Visitor visitor;
    Store store;
    Club *club;
    /* From the command line. */
    bool plain;
    bool retro;      /* the flag of the RetroMode */
    int64_t seed;    /* for games set up in the menu */
    int32_t threads; /* for a game's searches; 0 if not given */
    /* The state of this run. */
    bool at_terminal; /* standard input is a terminal */
    bool full_screen;
    bool saves_failing;    /* saves cannot be written, and the player has been alerted */
    bool scores_failing;   /* scores cannot be written, and the player has been alerted */
    bool progress_failing; /* progress cannot be written, and the player has been alerted */
    bool left_saved;       /* the last game was left unfinished, and can be resumed */
    Error left_unsaved;    /* what was lost, and why; or "" */
    Play *unsaved_games;   /* games that were left before they could be written */
    size_t unsaved_count;
    WriteQueue write_queue;
    int32_t scores_added;
    int32_t progress_added;
    Error alert; /* "" for none */
    Millis alert_ends;
    bool alert_is_call;         /* it calls the player to a tournament's table */
    Millis ignores_enter_until; /* on a screen with a game, unless another key comes first */
    Screen *top;                /* the top of the stack of screens */
} App;

void app_init(App *app, const Settings *settings, const Game *const *games);

/* Gives the App a kiosk's limits, and keeps its files apart from those of the account's owner.
 * Fails if there is no home folder. */
bool app_become_kiosk(App *app, Error *error);

bool app_wants_full_screen(const App *app);

/* Takes control of the terminal, on the full screen if possible. */
void app_open(App *app);

/* Ends the program, and leaves the terminal ready for another that carries on at once. The screen
 * does not flash, and nothing that was typed ahead is lost. */
_Noreturn void app_hand_over(App *app);

/* Makes a change to `settings` or `retro` take effect. */
void app_apply_settings(const App *app);

/* False for a script. Its games and progress are not saved, except a game at a table that it
 * resumes, and what the player has stored does not change its games. A guest of the SSH server is
 * promised saves even without a terminal. */
static inline bool app_may_save(const App *app) {
    return app->at_terminal || app->limits.saves_without_terminal;
}

/* Whether boards are described in sentences, for a screen reader. */
static inline bool app_uses_screen_reader(const App *app) {
    return app->settings.screen_reader && !app->full_screen;
}

/* Whether moves should be animated. */
bool app_animates(const App *app);

/* Restores the terminal, and prints what was saved or lost. Returns false if the run was ended by
 * the limit on processor time, or if a guest has lost something. */
bool app_close(App *app);

/* Shows a warning that no later message can hide. The full screen shows it for a few seconds, over
 * any screen. */
void app_alert(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* Removes the alert that calls the player to a tournament's table, once they have gone there. */
void app_answer_call(App *app);

/* An outage is a period in which some kind of data cannot be saved; `*failing` is true during it.
 * Beginning one shows `alert`, whose one %s gets the cause. Ending it removes that alert, but no
 * other. */
void app_begin_outage(App *app, bool *failing, const char *alert, const Error *failure);
void app_end_outage(App *app, bool *failing, const char *alert);

/* Records that `what` was never saved. app_close() prints it. */
void app_note_loss(App *app, const char *what, const Error *failure);

#define PROGRESS_ALERT _("Not saving your progress: %s.")
enum { SAVE_RETRY_INTERVAL = SECOND };

/* The reason in an error about a file. The file's name is left out on the full screen, where it
 * would not fit, and in a kiosk, whose visitors must not see it. */
const char *app_error_reason(const App *app, const Error *failure);

/* The text of an error. In a kiosk, any "PATH: " at its start is left out. */
const char *app_error_text(const App *app, const Error *failure);

/* Rings the bell unless it is turned off. Callers always show a message too. */
void app_bell(const App *app);

/* An empty score, with the player's and the game's names filled in. */
Score score_new(const App *app, const GameType *type);

const Game *app_game_of(const App *app, const GameType *type);

struct QueuedLine {
    const Ledger *ledger;
    Path path;
    Text text; /* with its line end */
};

/* Writes the line now, behind any that are waiting, or else alerts the player and keeps it. */
void write_queue_add(App *app, const Ledger *ledger, const char *path, const char *line);

/* Tries the waiting lines again if that is due, and sets `wakeup` for the next try. */
void write_queue_update(App *app, Wakeup *wakeup);

/* Tries the waiting lines a last time, and records any loss with app_note_loss(). */
void write_queue_close(App *app);

#endif

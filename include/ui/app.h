/* What every view shares: the settings, the stored files, and the terminal's mode. */
#ifndef UI_APP_H
#define UI_APP_H

#include "game/scores.h"
#include "game/store.h"
#include "logica/engine/player.h"
#include "logica/table/table.h"
#include "ui/settings.h"

enum { KIOSK_LEVEL = 8, VISITOR_CODE = 7 };

typedef struct App App;
typedef struct Play Play;

/* A game as the menu and the command line see it. */
typedef struct {
    const GameType *type;
    /* Asks what the setup leaves open. NULL if nothing is asked; false if the player leaves. */
    bool (*ask)(App *app, void *setup);
    void (*play)(App *app, Play *play);
    void (*help)(Text *out);
} GameView;

struct App {
    Settings settings;
    const GameView *const *views; /* ends with NULL */
    Store store;
    Path scores;
    bool at_terminal; /* a person is typing, so games are saved */
    bool full_screen;
    bool told_unsaved;
    bool left_saved; /* the last game was left unfinished, and can be resumed */
    bool kiosk;
    char visitor[SCORE_NAME]; /* "" outside a kiosk */
    char code[VISITOR_CODE];
    bool strict; /* for games set up in the menu */
    int64_t seed;
    Player player;
};

void app_init(App *app, const Settings *settings, const GameView *const *views,
              const GameType *const *types);

bool app_wants_screen(const App *app, bool plain);

/* Takes the terminal, on the full screen if it can. */
void app_open(App *app, bool plain, Millis idle_limit);
void app_close(App *app);

/* Rings unless silenced. Callers always show a message too. */
void app_bell(const App *app);

const GameView *app_view(const App *app, const GameType *type);
void view_help(App *app, const GameView *view);

/* To standard output, and as one line to standard error. Accents are dropped in ASCII. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
void complain(const char *message);
void say_in_ascii(bool ascii);

/* Says `text` on a line of its own, unless it is empty, and empties it. */
void say_line(Text *text);

/* The name of an action's first key. */
KeyName key_for(Action action);

#endif

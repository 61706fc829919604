/* All that the shell knows of a game. Each game exports one Game, and src/games.def lists them.
 * Texts are translated where they are shown. tests/noughts is the least that a game can be. */
#ifndef APP_DESCRIPTOR_H
#define APP_DESCRIPTOR_H

#include "app/command.h"
#include "app/play.h"
#include "app/primer.h"
#include "app/ranking.h"
#include "base/i18n.h"

typedef struct Mode Mode;

/* A command line, once it has been read. */
typedef struct {
    App *app;
    const Game *game; /* NULL for the menu */
    const Mode *mode;
    void *setup;                      /* the game's */
    void *flags;                      /* the Program's */
    const OptionGroup *game_settings; /* says which of the games' settings were given as flags */
} Launch;

typedef enum {
    MODE_INTERACTIVE,
    MODE_REPORT, /* prints for a person, and ends */
    MODE_TOOL    /* prints for a script, and reads no settings */
} ModeKind;

/* One thing that a command line can ask for. Any option that it does not use gets a warning. */
struct Mode {
    const char *option; /* that asks for it. NULL ends a list, with what happens otherwise */
    ModeKind kind;
    bool uses_setup;  /* every option of the game's rules */
    const char *uses; /* other options, by their names with spaces between; may be NULL */
    /* `error` is shown unless it is left empty. */
    ExitStatus (*run)(const Launch *launch, Error *error);
};

/* The Makefile reads the names to install from this, so keep it on one line. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A command. All but the first two fields may be left out. */
typedef struct {
    const char *const *names; /* the first is the usual one; ends with NULL */
    const char *summary;
    const Option *options; /* beside the game's own; into a copy of `defaults` */
    const void *defaults;
    size_t flags_size;
    const Mode *modes;       /* without them, it only plays */
    const char *resume_uses; /* those of its options that --resume uses */
    const char *scores_uses;
    /* Refuses options that contradict each other, before one of `modes` runs. */
    bool (*check)(const Launch *launch, Error *error);
    /* Applies its flags to the App, before any mode but a tool runs. */
    bool (*prepare)(const Launch *launch, Error *error);
    /* If other options leave this one with no effect, adds when: "against the machine". */
    void (*why_unused)(const Launch *launch, const char *option, Text *out);
} Program;

/* What the front page watches for an entry while it is in view, where that can change at any time.
 */
typedef struct {
    void *(*open)(const App *app);
    /* Takes in what has happened, and adds a few words for the entry. `call` gets a sentence if
     * someone is waiting for this player. */
    void (*look)(void *watch, Wakeup *wakeup, Text *words, Text *call);
    void (*close)(void *watch);
} Lookout;

/* A list ends with an entry that has no label. The first is the game itself, and has its picture.
 * The front page lists the games in turn.
 */
typedef struct {
    const char *label;
    const char *note;
    void (*open)(App *app);
    /* The rest may be left out. */
    /* Adds a few words if something waits there, and returns when they will be out of date, or
     * NEVER. The full screen asks once its first frame is up, so this may take a moment. */
    Millis (*describe_waiting)(const App *app, Text *out);
    const Lookout *lookout; /* in place of that; one entry of all may have it */
} MenuEntry;

/* How a table's session has changed under its screen. */
typedef enum {
    CHANGE_MOVES,    /* by one move or more, or an ending */
    CHANGE_JUMP,     /* to a position whose moves are no news, as by an undo */
    CHANGE_NEW_GAME, /* to a rematch */
    CHANGE_BEGINNING /* not at all, but both seats are now taken for this game */
} TableChange;

enum { SIDE_MARK_WIDTH = 3 };

/* What a game's interface adds to its TableRules, to be played at a table. */
typedef struct {
    const char *(*side_noun)(Side side);
    /* The rest may be left out. Without this one, the screen is just said and drawn again. */
    void (*show_change)(Screen *screen, TableChange change);
    /* Line mode's prompt for a move. */
    void (*describe_turn)(const Screen *screen, Text *out);
    /* For the lobby and its form. */
    void (*draw_side)(int32_t x, int32_t y, Side side);
    void (*name_rules)(const void *setup, Text *out);
    void (*prepare_setup)(const App *app, void *setup);
    /* The host's file for TableRules.play_random_start, or "". */
    const char *(*start_file)(const App *app);
    const char *const *unused_options; /* ends with NULL */
} TableStyle;

struct Game {
    Program program;
    const GameType *type;
    const Primer *primer;
    /* Runs the game's screen until the player leaves. False if it could not open. */
    bool (*play)(App *app, Play *play, Error *error);
    /* The rest may be left out. */
    const MenuEntry *entries; /* without them, one entry opens a form of the game's options */
    /* Its own settings, with offsets into a structure of `settings_size` bytes that starts as
     * zeros. Each is a name in the settings file, and a flag of both the game's command and the
     * menu's. */
    const Option *settings;
    size_t settings_size;
    const RetroMode *retro;
    const TableStyle *table;
    const RankingType *rankings; /* for a kiosk */
    /* A setup in a few words, where it would otherwise be shown as flags. */
    void (*name_setup)(const void *setup, Text *out);
    /* Asks what the setup leaves open. False if the player leaves. */
    bool (*ask)(App *app, void *setup);
    /* Whether a game under way is carried on when `setup` is asked for, rather than begun again. */
    bool (*carries_on)(const void *setup, const void *under_way);
    /* Stores what the game remembers beside saves and scores. It is called before a game's first
     * save in each run, at each ending, and again after a failure. */
    bool (*keep_progress)(const App *app, const Play *play, Error *error);
    /* Stores that help was shown. play_keep_help() calls it, and again after a failure. */
    bool (*keep_help)(const App *app, const Play *play, Error *error);
    /* Sets the streak in each of its rows that has one. */
    void (*count_streaks)(const App *app, Scores *scores);
    /* Opens the text that has just been pasted on the front page. */
    void (*open_paste)(App *app);
};

#endif

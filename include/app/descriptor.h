/* The descriptor of a game, which is all that the shell knows of it. Each game exports one Game,
 * and src/games.def lists them. Texts are translated where they are shown. tests/noughts is the
 * smallest example. */
#ifndef APP_DESCRIPTOR_H
#define APP_DESCRIPTOR_H

#include "app/command.h"
#include "app/play.h"
#include "app/ranking.h"
#include "app/tutorial.h"
#include "base/i18n.h"
#include "club/serving.h"

typedef struct Mode Mode;

/* A command line that has been parsed. */
typedef struct {
    App *app;
    const Game *game; /* NULL for the menu */
    const Mode *mode;
    void *setup;                      /* the game's setup, or NULL for the menu */
    void *flags;                      /* the Program's own flags */
    const OptionGroup *game_settings; /* says which of the games' settings were given as flags */
    Operands operands;                /* empty unless the Program takes them */
} Launch;

typedef enum {
    MODE_INTERACTIVE,
    MODE_REPORT, /* prints for a person, and ends */
    MODE_TOOL    /* prints for a script, and reads no settings */
} ModeKind;

/* One thing that a command line can ask for, such as --solve. An option that the mode does not use
 * gets a warning. */
struct Mode {
    const char
        *option; /* the option that selects it; NULL for the default mode, which comes last */
    ModeKind kind;
    bool uses_setup;  /* it uses every option of the game's setup */
    const char *uses; /* other options, by their names with spaces between; may be NULL */
    /* `error` is shown unless it is left empty. */
    ExitStatus (*run)(const Launch *launch, Error *error);
};

/* A Mode's `run` that just plays the game with the command line's setup. */
ExitStatus play_mode(const Launch *launch, Error *error);

/* The Makefile reads the names to install from this, so keep it on one line. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* One installed command, with its options and modes. All but the first two fields may be left
 * out. */
typedef struct {
    const char *const *names; /* the first is the usual one; ends with NULL */
    const char *summary;
    const Option *options; /* its own flags, with offsets into a copy of `defaults` */
    const void *defaults;
    size_t flags_size;
    const Mode *modes;       /* NULL if the command only plays the game */
    const char *resume_uses; /* those of its options that --resume uses */
    const char *scores_uses;
    /* Refuses options that contradict each other, before one of `modes` runs. */
    bool (*check)(const Launch *launch, Error *error);
    /* Applies its flags to the App, before any mode but a tool runs. */
    bool (*prepare)(const Launch *launch, Error *error);
    /* If `option` has no effect because of other options, adds the end of the warning, such as
     * "between two people". */
    void (*why_unused)(const Launch *launch, const char *option, Text *out);
    bool takes_operands;
    void (*write_help)(Text *out); /* replaces the help that is made from the options */
} Program;

/* Keeps a front-page entry up to date with something that can change at any time, such as the open
 * tables. */
typedef struct {
    void *(*open)(const App *app);
    /* Reads any news, and adds a few words for the entry to `detail`. If someone is waiting for
     * this player, it also adds a sentence to `invitation`. */
    void (*update)(void *watch, Wakeup *wakeup, Text *detail, Text *invitation);
    void (*close)(void *watch);
} MenuWatcher;

/* One of a game's entries on the front page. A list of them ends with a NULL label. The first entry
 * shows the game's picture. */
typedef struct {
    const char *label;
    const char *note;
    void (*open)(App *app);
    /* The rest may be left out. */
    /* Adds a few words about the entry's state, such as "new", and returns when they will be out of
     * date, or NEVER. The full screen calls it after the first frame, so it may read files. */
    Millis (*describe_state)(App *app, Text *out);
    const MenuWatcher *watcher;      /* replaces describe_state; only one entry may have it */
    bool (*applies)(const App *app); /* whether it is listed at all */
} MenuEntry;

/* How the referee has changed the game that a table's screen shows. */
typedef enum {
    CHANGE_MOVES,    /* one or more moves were played, or the game ended */
    CHANGE_JUMP,     /* the position changed without a new move, as by an undo */
    CHANGE_NEW_GAME, /* a rematch has begun */
    CHANGE_BEGINNING /* both seats are now taken */
} TableChange;

enum { SIDE_MARK_WIDTH = 3 };

/* A tournament's game, to be exported. One that was played over the board has no moves. */
typedef struct {
    const Session *session;
    const char *event;
    int32_t date;
    int32_t round;
    int32_t board;
    const char *names[2]; /* by Side */
    int32_t discs[2]; /* as the tournament counts them, which its organiser may have corrected */
} TournamentGame;

/* What a game's interface adds to its TableRules, to be played at a table. */
typedef struct {
    const char *(*side_noun)(Side side);
    /* The rest may be left out. Without `show_change`, the screen is just drawn or printed
     * again. */
    void (*show_change)(Screen *screen, TableChange change);
    /* Line mode's prompt for a move. */
    void (*describe_turn)(const Screen *screen, Text *out);
    void (*export_game)(const App *app, const TournamentGame *game, Text *out);
    /* The remaining fields are for the lobby and for the form that opens a table. */
    void (*draw_side)(int32_t x, int32_t y, Side side);
    void (*name_rules)(const void *setup, Text *out);
    void (*prepare_setup)(const App *app, void *setup);
    /* The host's file for TableRules.play_random_start, or "". */
    const char *(*start_file)(const App *app);
    const char *const *unused_options; /* ends with NULL */
} TableStyle;

/* One of RaceRules.courses, as the player sees it. */
typedef struct {
    const char *name;
    const Tutorial *tutorial;
} RaceCourse;

/* What a game's interface adds to its RaceRules, to be raced. Its screens must also use
 * table/race.h. A racer's game is shown to the others as their "path". */
typedef struct {
    const RaceCourse *courses; /* in the order of RaceRules.courses */
    int32_t usual_course;
    /* The size at which a path is drawn in `room`, or {0} if it does not fit. */
    Size (*path_size)(const void *setup, Size room);
    void (*draw_path)(const Session *session, Rect area);
    /* For line mode: adds a path as short lines of ASCII, or in words for a screen reader. */
    void (*write_path)(const Session *session, Text *out);
    void (*describe_path)(const Session *session, Text *out);
} RaceStyle;

struct Game {
    Program program;
    const GameType *type;
    const Tutorial *tutorial;
    /* Runs the game's screen until the player leaves. Returns false if it could not open. */
    bool (*play)(App *app, Play *play, Error *error);
    /* The rest may be left out. */
    const MenuEntry *entries; /* without them, one entry opens a form of the game's options */
    /* Its own settings, with offsets into a structure of `settings_size` bytes. Each is a name in
     * the settings file, and a flag of both the game's command and the menu's. A switch or a choice
     * that has a `label` is also on the Settings page. One that names a file must be listed in the
     * `uses` of each Mode that reads it. */
    const Option *settings;
    size_t settings_size;
    const void *settings_defaults; /* NULL for all zeros */
    const RetroMode *retro;
    const TableStyle *table;
    const RaceStyle *race;
    const RankingType *rankings; /* for a kiosk */
    /* Describes a setup in a few words. Without it, the setup is shown as flags. */
    void (*name_setup)(const void *setup, Text *out);
    /* Asks the player for anything that the setup leaves open. Returns false if the player
     * leaves. */
    bool (*ask)(App *app, void *setup);
    /* Whether asking for `setup` continues an unfinished game whose setup is `under_way`, as for a
     * puzzle, instead of starting again. */
    bool (*can_continue)(const void *setup, const void *under_way);
    /* Stores what the game remembers apart from saves and scores. It is called before a game's
     * first save in each run, when it ends, and again after a failure. */
    bool (*save_progress)(const App *app, const Play *play, Error *error);
    /* Records that help was shown. play_save_help() calls it, and again after a failure. */
    bool (*save_help)(const App *app, const Play *play, Error *error);
    /* Fills in the streak in each of the game's rows that has one. */
    void (*count_streaks)(const App *app, Scores *scores);
    /* Passes those of its settings that were given as flags of --serve on to the guests, with the
     * files that they need. */
    bool (*share_with_guests)(const Launch *launch, ServeOptions *options, Error *error);
    /* Opens the text that has just been pasted on the front page. */
    void (*open_paste)(App *app);
};

#endif

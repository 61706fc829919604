/* Command tables. A screen has one row for each thing that the player can do on it. Dispatch, the
 * key bar, the help page, line mode and the `:` line all read that table, so they cannot disagree.
 * */
#ifndef APP_COMMAND_H
#define APP_COMMAND_H

#include "app/app.h"
#include "base/i18n.h"

enum { INPUT_TEXT = 32 };

/* A key, or a piece of typed text. */
typedef struct {
    Event key;
    char text[INPUT_TEXT]; /* "" for a key */
} Input;

/* A set of keys that one command handles together. Its Input says which was pressed. */
typedef enum {
    GROUP_NONE,
    GROUP_ARROWS,  /* the eight directions, shown as four arrows */
    GROUP_COMPASS, /* the eight directions, all shown */
    GROUP_CROSS,   /* up, down, left and right */
    GROUP_UP_DOWN,
    GROUP_LEFT_RIGHT,
    GROUP_PAGES, /* PgUp, PgDn and the other keys for those two diagonals */
    GROUP_ENDS,  /* Home, End and the other keys for those two diagonals */
    GROUP_WHEEL,
    GROUP_CLICK,
    GROUP_PASTE,
    GROUP_DIGITS,
    GROUP_TYPING /* any character, or Tab */
} KeyGroup;

/* What the key bar drops as the window narrows. */
typedef enum {
    PRIORITY_LOW, /* dropped first; the help page still lists it */
    PRIORITY_KEY, /* its label may be dropped, but its key stays */
    PRIORITY_HIGH /* its label is dropped last */
} KeyPriority;

/* What happens to a command that is typed ahead, as while the machine thinks. */
typedef enum {
    RUN_AT_ONCE,
    RUN_IN_ORDER, /* waits behind any commands that are already waiting */
    RUN_AS_MOVE   /* also waits while the screen holds moves back */
} Timing;

typedef enum { BOTH_MODES, FULL_SCREEN_ONLY, LINE_MODE_ONLY } DisplayModes;

static inline bool modes_include(DisplayModes modes, const App *app) {
    return modes != (app->full_screen ? LINE_MODE_ONLY : FULL_SCREEN_ONLY);
}

/* Says whether a command can be used. If not, it may put a reason in `why`, which may be NULL. A
 * key that is refused with no reason is ignored. */
typedef bool Condition(const Screen *screen, Error *why);

/* A table ends with a row whose `help` is NULL. If rows share a key or a word, the first available
 * one runs. Texts are translated where they are shown. */
typedef struct {
    /* What runs the command. Any of these may be left out. */
    Action action;
    KeyGroup group;
    const char *keys; /* keys that cannot be rebound; NC_("keys", ...) adds each language's */
    const char *word; /* NC_("word", ...): spellings with spaces between, the usual one first */
    const char *key_when_leaving; /* offers the command under this key when leaving is confirmed */
    /* When it is the obvious next thing, which Enter runs on the full screen; NULL for never. */
    Condition *is_default;
    bool takes_argument; /* `run_with` gets the next word, or "" if the line has none */
    bool ends_line;      /* its argument is the rest of the line, so none of that becomes a move */
    /* It runs for any line that is not just another row's word, and reads the line itself with
     * screen_take_rest_of_line(). */
    bool takes_other_lines;
    bool on_empty_line;               /* an empty line runs it, in line mode */
    size_t (*scan)(const char *text); /* the length of a move or the like at `text`, or 0 */
    bool needs_gap_after_word;        /* so that `hints` is not `hint` and the step `s` */
    /* How it is shown. */
    const char *label; /* on the key bar; NULL keeps it off */
    KeyPriority priority;
    Condition *on_bar; /* hides it from the key bar when false; NULL for always shown */
    const char *offer; /* its text on a ResultCard; NULL keeps it off */
    const char *help;
    const char *example; /* of what `scan` takes, or of the argument */
    const char *phrase;  /* names such text in line mode's list of choices */
    /* When it works. */
    DisplayModes modes;
    Timing timing;
    bool ignores_movement_keys; /* for a question that can arrive while the player moves */
    Condition *applies;         /* whether it exists on this screen at all; NULL for yes */
    Condition *available;       /* whether it can run at this moment; NULL for yes */
    /* What it does: one of these two. */
    void (*run)(Screen *screen);
    void (*run_with)(Screen *screen, const Input *input);
} Command;

/* False for a command that can never work on this screen. The help leaves such commands out. */
bool command_applies(const Screen *screen, const Command *command, Error *why);
bool command_is_available(const Screen *screen, const Command *command, Error *why);

/* Whether `input` is one of the row's keys or words, available or not. */
bool command_matches(const Command *command, const Input *input);

/* For Command.is_default: the command is the default whenever it is available. */
Condition whenever_available;

/* The first available row whose `is_default` holds, or NULL. Line mode has none. */
const Command *command_default(const Screen *screen);

/* The row that `input` would run now, or NULL, with any reason in `why`. */
const Command *command_find(const Screen *screen, const Input *input, Error *why);

/* The length of the word or move at the start of `text`, which holds no spaces, or 0. */
size_t command_scan(const Screen *screen, const char *text);

/* The first row that has the whole of `word` as a spelling, available or not; or NULL. */
const Command *command_named(const Screen *screen, const char *word);

/* A command's key as the player should see it, or "" if it has none. While the command is
 * available, it is a key that would really run it. */
typedef struct {
    KeyName name;
    uint32_t code; /* 0 for a group */
} ShownKey;

ShownKey command_key(const Screen *screen, const Command *command);

/* The key that the key bar and a card offer: Enter for the default, and otherwise command_key(). */
ShownKey command_offered_key(const Screen *screen, const Command *command);
KeyName command_word(const Command *command);

/* The name of an action's first key. */
KeyName action_key(Action action);

/* The letters for the eight directions, as they lie on the keyboard. The middle may be "". */
enum { KEY_BLOCK_SIDE = 3 };
typedef struct {
    KeyName keys[KEY_BLOCK_SIDE][KEY_BLOCK_SIDE];
} KeyBlock;

KeyBlock direction_keys(void);

/* The letter for one direction. */
KeyName direction_key(Action direction);

/* For Command.scan: matches a number with nothing after it. */
size_t scan_number(const char *text);

#endif

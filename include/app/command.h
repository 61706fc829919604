/* What a player can do on a screen, one row for each. Dispatch, the key bar, clicks on it, the help
 * page, line mode's words and the `:` line all read the same table, so they cannot drift apart. */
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

/* Keys that one row takes together, and tells apart by its Input. */
typedef enum {
    GROUP_NONE,
    GROUP_ARROWS,  /* the eight directions, where the straight four are enough */
    GROUP_COMPASS, /* the eight directions, where the diagonals must be shown */
    GROUP_CROSS,   /* the straight four */
    GROUP_UP_DOWN,
    GROUP_LEFT_RIGHT,
    GROUP_PAGES, /* PgUp and PgDn, and the other keys for their diagonals */
    GROUP_ENDS,  /* Home and End, likewise */
    GROUP_WHEEL,
    GROUP_CLICK,
    GROUP_PASTE,
    GROUP_DIGITS,
    GROUP_TYPING /* any character, or Tab */
} KeyGroup;

/* What the key bar gives up as the window narrows. */
typedef enum {
    RANK_EXTRA,     /* goes first; `?` still lists it */
    RANK_KEY_STAYS, /* its key stays, if need be without its label */
    RANK_NEEDED     /* stays whole */
} Rank;

/* What happens to a command that is typed ahead, as while the machine thinks. */
typedef enum {
    RUN_AT_ONCE,
    RUN_IN_ORDER, /* behind any that are already waiting */
    RUN_AS_MOVE   /* likewise, and not while the screen holds moves back */
} Timing;

typedef enum { BOTH_MODES, FULL_SCREEN_ONLY, LINE_MODE_ONLY } Modes;

static inline bool modes_include(Modes modes, const App *app) {
    return modes != (app->full_screen ? LINE_MODE_ONLY : FULL_SCREEN_ONLY);
}

/* `why` may be NULL. A key that is refused with no reason is ignored. */
typedef bool Condition(const Screen *screen, Error *why);

/* A table ends with a row that has no help. Where rows share a key or a word, the first that is
 * available takes it. Texts are translated where they are shown. */
typedef struct {
    /* What calls it. Any of these may be left out. */
    Action action;
    KeyGroup group;
    const char *keys; /* characters of its own; with NC_("keys", ...), those of every language */
    const char *word; /* NC_("word", ...): spellings with spaces between, the usual one first */
    const char *key_when_leaving; /* offers it beside yes and no, when leaving must be confirmed */
    bool takes_argument; /* the next word, which `run_with` gets; "" if the line has none */
    bool ends_line;      /* its argument is the rest of the line, so none of that becomes a move */
    /* It runs for any line that is not just another row's word, and reads the line itself with
     * screen_take_rest_of_line(). */
    bool takes_other_lines;
    bool on_empty_line;               /* in line mode */
    size_t (*scan)(const char *text); /* text such as a move: its length at `text`, or 0 */
    bool needs_gap_after_word;        /* so that `hints` is not `hint` and the step `s` */
    /* How it is shown. */
    const char *label; /* on the key bar; NULL keeps it off */
    Rank rank;
    Condition *on_bar; /* keeps it off the key bar at times when it would only be in the way */
    const char *offer; /* on a ResultCard; NULL keeps it off */
    const char *help;
    const char *example; /* of what `scan` takes, or of the argument */
    const char *phrase;  /* the same, to go in a sentence */
    /* When it works. */
    Modes modes;
    Timing timing;
    bool shuns_moving_keys; /* for the answer to a question that arrives in mid-play */
    Condition *applies;     /* to this game at all, as a hint does not at a table. NULL for yes */
    Condition *available;   /* now. NULL for yes */
    /* What it does: one of these two. */
    void (*run)(Screen *screen);
    void (*run_with)(Screen *screen, const Input *input);
} Command;

/* False for a row that can never work on this screen, which the help leaves out. */
bool command_applies(const Screen *screen, const Command *command, Error *why);
bool command_is_available(const Screen *screen, const Command *command, Error *why);

/* Whether `input` is one of the row's keys or words, available or not. */
bool command_matches(const Command *command, const Input *input);

/* The row that `input` would run now, or NULL, with any reason in `why`. */
const Command *command_find(const Screen *screen, const Input *input, Error *why);

/* The length of the word or move at the start of `text`, which holds no spaces, or 0. */
size_t command_scan(const Screen *screen, const char *text);

/* The first row that has the whole of `word` as a spelling, available or not; or NULL. */
const Command *command_named(const Screen *screen, const char *word);

/* A row's key or word as the player should see it, or "" where it has none. While the row is
 * available, the key is one that would run it. */
typedef struct {
    KeyName name;
    uint32_t code; /* 0 for a group */
} ShownKey;

ShownKey command_key(const Screen *screen, const Command *command);
KeyName command_word(const Command *command);

/* The name of an action's first key. */
KeyName action_key(Action action);

/* The letters for the eight directions, as they lie on the keyboard. The middle may be "". */
enum { KEY_BLOCK_SIDE = 3 };
typedef struct {
    KeyName keys[KEY_BLOCK_SIDE][KEY_BLOCK_SIDE];
} KeyBlock;

KeyBlock direction_keys(void);

/* The one that lies that way from the block's middle. */
KeyName direction_key(Action direction);

/* For `scan`: a number with nothing after it. */
size_t scan_number(const char *text);

#endif

/* A screen is state, a way to draw it, a way to say it, and a table of commands. One driver runs
 * them all, on the full screen or in line mode. */
#ifndef APP_SCREEN_H
#define APP_SCREEN_H

#include "app/command.h"
#include "app/play.h"
#include "app/primer.h"
#include "term/widgets.h"

/* How line mode reads. */
typedef enum {
    READ_LINES, /* words, once their line has ended */
    READ_WORDS, /* each word as soon as it ends */
    READ_KEYS,  /* each key at once */
    READ_MIXED, /* words and keys, once their line has ended: READ_KEYS under a screen reader */
    READ_TEXT   /* keys, once the terminal has let the line be edited */
} Reading;

/* Input that a screen is not ready for. It waits its turn. */
typedef enum { HOLD_NOTHING, HOLD_MOVES, HOLD_EVERYTHING } Hold;

typedef struct {
    const Command *commands;
    /* The full screen. `area` is the window above the key bar, and is never less than the least. */
    void (*draw)(Screen *screen, Rect area);
    int32_t least_width;
    int32_t least_height;
    bool overlay;       /* drawn over the screen below, which stays in view */
    bool draws_message; /* if not, the driver shows it above the key bar until the next key */
    /* Line mode. `say` is called at first, and after each screen_changed(). Only a screen that line
     * mode never opens may leave it out. */
    void (*say)(Screen *screen);
    Reading reading;
    /* The rest may be left out. */
    /* Hears its clock, worker and socket, and says when to call again. It is called before each
     * frame, also while covered. `in_view` is false then, under Ctrl-Z, in a window that is too
     * small, and one last time on closing. */
    void (*update)(Screen *screen, bool in_view, Wakeup *wakeup);
    /* What the player must know even while this screen is covered. */
    void (*notice)(const Screen *screen, Text *out);
    /* What its help page teaches, in place of its game's Primer. It may return NULL. */
    const Primer *(*primer)(const Screen *screen);
    /* Whose keys work now, where two people each have their own. */
    Hand (*hand)(const Screen *screen);
    /* Under READ_MIXED, whether to act on letters that a person has run together. Each is a
     * direction, but they may have been meant as a word. */
    bool (*accepts_joined_keys)(Screen *screen, const char *letters, Error *why);
} ScreenType;

typedef struct Typeahead Typeahead;

/* The caller sets the first four fields, and leaves the rest zero. */
struct Screen {
    const ScreenType *type;
    App *app;
    void *state;
    Play *play; /* the game that it shows, which the driver saves; or NULL */
    /* For `update` to set. */
    Hold hold;
    bool about_to_change; /* so soon that the full screen need not show it as it is */
    /* For commands to set. */
    Text message;
    bool warning; /* the message is one */
    /* The driver's own. */
    Screen *below;
    Typeahead *typeahead;
    bool refused; /* by the latest command */
    bool unsaid;
    bool game_was_over;
    bool closed;
};

/* How it reads now. On the full screen each key always acts at once. */
static inline Reading screen_reading(const Screen *screen) {
    if (screen->app->full_screen) {
        return READ_KEYS;
    }
    const Reading reading = screen->type->reading;
    return reading == READ_KEYS && app_is_read_aloud(screen->app) ? READ_MIXED : reading;
}

static inline Hand screen_hand(const Screen *screen) {
    return screen->type->hand != NULL ? screen->type->hand(screen) : HAND_EITHER;
}

/* Runs a screen on top of any others, until it closes or the program must end. A command may call
 * it too, which is how screens stack. */
void screen_run(Screen *screen);
void screen_close(Screen *screen);

/* Line mode must say the screen again. */
void screen_changed(Screen *screen);

/* The same, and its game must be saved. */
void screen_game_changed(Screen *screen);

/* On the full screen a new message replaces the last. Line mode says them all. */
void screen_tell(Screen *screen, const char *format, ...) PRINTF_LIKE(2, 3);
void screen_clear_message(Screen *screen);

/* Tells why, as a warning and with the bell. */
void screen_refuse(Screen *screen, const char *why);

/* Has the screen act on `words` as if they had been typed in line mode. */
void screen_type_words(Screen *screen, const char *words);

/* For a command that takes free text: moves what follows its word on the line to `text`, in the
 * place of what was there. False, with `text` untouched, if nothing follows. */
bool screen_take_rest_of_line(Screen *screen, Text *text);

/* Runs a key's command, or has it wait its turn. Where line mode reads words, it adds the key to
 * the word being typed. */
void screen_type_key(Screen *screen, Event key);

/* For `run_with`: closes the screen, and has the one below act on the row's word. */
void screen_pass_down(Screen *screen, const Input *input);

/* Forgets what was typed earlier, and is still waiting for its time. */
void screen_drop_typeahead(Screen *screen);

/* Line mode: one sentence that lists what can be typed now. */
void screen_list_choices(const Screen *screen, Text *out);

#endif

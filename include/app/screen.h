/* Screens. A screen has some state, a table of commands, a function that draws it, and one that
 * prints it in line mode. One driver, screen_run(), runs them all. */
#ifndef APP_SCREEN_H
#define APP_SCREEN_H

#include "app/command.h"
#include "app/enter_guard.h"
#include "app/play.h"
#include "app/tutorial.h"
#include "term/widgets.h"

#include <stdatomic.h>

/* How a screen takes its input in line mode. */
typedef enum {
    READ_LINES, /* words, once their line has ended */
    READ_WORDS, /* each word as soon as it ends */
    READ_KEYS,  /* each key at once */
    READ_MIXED, /* words and keys, once their line has ended; READ_KEYS becomes this for a screen
                   reader */
    READ_TEXT   /* keys, once the terminal has let the line be edited */
} ReadMode;

/* Which input the screen is not ready for. Such input is queued until it is. */
typedef enum { HOLD_NOTHING, HOLD_MOVES, HOLD_EVERYTHING } Hold;

typedef struct {
    const Command *commands;
    /* Draws the full screen. `area` is the window above the key bar, and is at least the minimum
     * size. */
    void (*draw)(Screen *screen, Rect area);
    int32_t min_width;
    int32_t min_height;
    bool overlay;       /* drawn over the screen below, which stays in view */
    bool draws_message; /* if false, the driver shows `message` above the key bar until the next key
                         */
    /* Prints the screen in line mode, at first and after each screen_changed(). Only a screen that
     * line mode never opens may leave it out. */
    void (*say)(Screen *screen);
    ReadMode reading;
    /* The rest may be left out. */
    /* Checks the screen's clocks, workers and sockets, and sets `wakeup` for the next call. It is
     * called before each frame, even while another screen covers this one. `in_view` is false then,
     * under Ctrl-Z, in a window that is too small, and in one last call on closing. */
    void (*update)(Screen *screen, bool in_view, Wakeup *wakeup);
    /* Adds what the player must be told even while another screen covers this one. */
    void (*notice)(const Screen *screen, Text *out);
    /* The tutorial for its help page, in place of its game's. It may return NULL. */
    const Tutorial *(*tutorial)(const Screen *screen);
    /* Adds what its help page says about this particular game, if anything. */
    void (*describe_for_help)(const Screen *screen, Text *out);
    /* Whose keys work now, when two people at one keyboard each have their own. */
    Hand (*hand)(const Screen *screen);
    /* Under READ_MIXED, whether to act on several direction letters typed together, which may have
     * been meant as a word. */
    bool (*accepts_joined_keys)(Screen *screen, const char *letters, Error *why);
    /* Under READ_MIXED, the name by which the screen speaks of a direction. A line that is just
     * that name stands for the direction's key. */
    const char *(*direction_name)(Action direction);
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
    bool about_to_change; /* the next frame is due so soon that this one can be skipped */
    bool card_is_hidden;  /* its card is not in view yet */
    bool stays_after_eof; /* it stays open after the end of input, as for a script that watches */
    /* How far the work that the player waits for has got, or NULL. While it is set, the full screen
     * is drawn often enough to show it, and line mode gets a progress bar. */
    const atomic_int *percent;
    /* For commands to set. */
    Text message;
    bool warning; /* the message is a warning */
    /* The driver's own. */
    Screen *below;
    Typeahead *typeahead;
    const Command *default_shown; /* or NULL */
    EnterGuard enter_guard;
    bool refused; /* the latest command was refused */
    bool needs_printing;
    bool game_was_over;
    bool closed;
};

/* How the screen takes its input at this moment. On the full screen each key acts at once. */
static inline ReadMode screen_read_mode(const Screen *screen) {
    if (screen->app->full_screen) {
        return READ_KEYS;
    }
    const ReadMode reading = screen->type->reading;
    return reading == READ_KEYS && app_uses_screen_reader(screen->app) ? READ_MIXED : reading;
}

static inline Hand screen_hand(const Screen *screen) {
    return screen->type->hand != NULL ? screen->type->hand(screen) : HAND_EITHER;
}

/* Runs a screen on top of any others, until it closes or the program must end. A command may call
 * it too, which is how screens stack. */
void screen_run(Screen *screen);
void screen_close(Screen *screen);

/* Makes line mode print the screen again. */
void screen_changed(Screen *screen);

/* Like screen_changed(), and also marks the screen's game as needing a save. */
void screen_game_changed(Screen *screen);

/* Shows a message. On the full screen it replaces the last one; line mode prints them all. */
void screen_message(Screen *screen, const char *format, ...) PRINTF_LIKE(2, 3);
void screen_clear_message(Screen *screen);

/* Shows why a command was refused, as a warning and with the bell. */
void screen_refuse(Screen *screen, const char *why);

/* Has the screen act on `words` as if they had been typed in line mode. */
void screen_type_words(Screen *screen, const char *words);

/* For a command that takes free text: replaces `text` with the rest of the typed line. Returns
 * false, and leaves `text` alone, if the line has no more. */
bool screen_take_rest_of_line(Screen *screen, Text *text);

/* Runs a key's command, or queues it. If line mode is reading words, the key is added to the word
 * that is being typed. */
void screen_type_key(Screen *screen, Event key);

/* For `run_with`: closes the screen, and has the one below act on the row's word. */
void screen_pass_down(Screen *screen, const Input *input);

/* Discards the queued input. */
void screen_drop_typeahead(Screen *screen);

/* Adds one sentence that lists what can be typed now, for line mode. */
void screen_list_choices(const Screen *screen, Text *out);

#endif

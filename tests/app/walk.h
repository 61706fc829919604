/* Walking a screen's command table in the real program. Each row has a Check, which says where the
 * row works and what is seen when it has run. Its keys and words come from the row itself. */
#ifndef TESTS_APP_WALK_H
#define TESTS_APP_WALK_H

#include "app/screen.h"
#include "support/support.h"

/* How to reach a screen. The steps come in this order, and all but the first and `ready` may be
 * left out. */
typedef struct {
    const char *command;
    const char *guest_words; /* typed by a guest, who joins the table `club` */
    const char *words;
    const char *keys;
    const char *lines; /* in place of `keys`, in line mode */
    const char *ready;
    bool both_move;         /* at that table, before the guest's words */
    const char *line_ready; /* if that differs */
    bool is_read_aloud;     /* in line mode */
    struct {
        const char *keys;
        const char *shows;
    } later[2]; /* keys that must wait for what came before them */
    /* These two come before all the rest. */
    void (*fill_home)(const char *home);
    const char *other; /* a command that opens a table */
} Situation;

typedef struct {
    const char *help; /* the row's, to keep the two lists in step */
    const Situation *at;
    const char *sample; /* keys for a row that takes a group, or in place of its action's key */
    const char *click;  /* a text to click on */
    const char *typed;  /* in place of the row's example */
    const char *then;   /* keys that bring the effect into view */
    /* The effect: one of these. */
    const char *shows;
    const char *hides;
    const char *sends; /* to the terminal, even if the screen looks the same */
    bool ends;
    const char *says; /* in line mode, if not what it shows */
} Check;

typedef struct {
    const ScreenType *type;
    const Check *checks;  /* ends with {0} */
    bool skips_line_mode; /* there it takes no input, or is never opened */
} Walk;

/* Runs every row, by each key and each word that it has in each language. */
void walk_table(const Walk *walk, bool line_mode);

#endif

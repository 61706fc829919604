/* A page that edits a game's setup. It is made from the game's option table, with a row for each
 * option that has a label. */
#ifndef MENU_FORM_H
#define MENU_FORM_H

#include "app/app.h"

/* Texts arrive translated. All but the first four fields may be left out. */
typedef struct {
    const GameType *type;
    void *setup;
    const char *title;
    const char *verb;           /* the first row, which accepts the form */
    const char *flags;          /* added to the command line that it shows */
    const char *trouble;        /* shown in its place, until something is changed */
    const char *const *omitted; /* option names, ending with NULL */
    /* Brings a setup back within the limits, after each change. */
    void (*constrain)(const Limits *limits, void *setup);
    /* In place of an option's `unset`, where what happens then depends on the mode or the setup. */
    const char *(*describe_unset)(const App *app, const void *setup, const Option *option);
    int32_t selected;
} Form;

/* False if the player goes back. */
bool form_run(App *app, Form *form);

#endif

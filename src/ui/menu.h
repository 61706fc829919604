/* The menu's pages. */
#ifndef UI_MENU_H
#define UI_MENU_H

#include "dialog.h"
#include "ui/views.h"

typedef enum { FORM_PLAY = -1, FORM_EXTRA = -2, FORM_LEFT = -3 } FormResult;

/* A page that edits a game's setup, made from its option table. */
typedef struct {
    const GameType *type;
    void *setup;
    const char *title;
    const char *verb;           /* the first row */
    const char *extra;          /* a second row that is not a setting, or NULL */
    const char *flags;          /* added to the command line that it shows */
    const char *const *omitted; /* option names, ending with NULL */
    int32_t selected;
} Form;

FormResult form_run(App *app, Form *form);

void menu_logica(App *app, Rule rule);
void menu_plus(App *app);
void menu_preset(App *app, const char *options);
void menu_resume(App *app, const char *id);
void menu_unfinished(App *app);
void menu_study(App *app);
void menu_paste(App *app);
void menu_tables(App *app);

/* What the menu starts from: the flags of `tabuleiro` itself. */
LogicaSetup menu_logica_setup(const App *app, Rule rule);

#endif

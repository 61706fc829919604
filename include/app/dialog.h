/* Lists, questions and pages of text. Each is a screen, so it works on the full screen and in line
 * mode. All texts arrive translated. */
#ifndef APP_DIALOG_H
#define APP_DIALOG_H

#include "app/list.h"
#include "base/worker.h"

/* The list must not be empty. */
Choice dialog_choose(App *app, List *list);

/* The id that is chosen, or NOTHING_CHOSEN. It empties the list. */
enum { NOTHING_CHOSEN = -1 };
int32_t dialog_choose_once(App *app, List *list);

/* Before something is thrown away. `yes` says what will happen; keeping it is what Enter does. */
bool dialog_confirm(App *app, const char *question, const char *yes, const char *note);

/* False when the player goes back. `answer` may hold a suggestion, which typing replaces. */
bool dialog_ask(App *app, const char *title, const char *question, Text *answer);

/* The same, but what is typed is not shown. */
bool dialog_ask_secret(App *app, const char *title, const char *question, Text *answer);

/* The same, but typing adds to `answer`, which may have up to `limit` bytes. */
bool dialog_edit(App *app, const char *title, const char *question, size_t limit, Text *answer);

/* The same for a text of many lines, which is given byte for byte as it was pasted. */
bool dialog_ask_text(App *app, const char *title, const char *question, Text *answer);

/* A line of up to `most` characters, typed at the foot of the screen below, which stays in view. */
bool dialog_prompt(App *app, const char *prompt, int32_t most, Text *answer);

/* What to say of a paste that passed PASTE_LIMIT, of a text that passed its own limit in bytes, and
 * when input_line_was_cut(). */
Error paste_too_long(void);
Error text_too_long(size_t limit);
Error line_cut_by_terminal(void);

/* Asks until it gets a number in range. */
bool dialog_number(App *app, const char *title, const char *question, int32_t low, int32_t high,
                   int32_t *number);

void dialog_page(App *app, const char *title, const char *text);
void dialog_error(App *app, const Error *error);

/* Asks for `text` to be put on the clipboard. Since no terminal says whether it was, the text is
 * also shown, to be selected by hand. */
void dialog_copy(App *app, const char *title, const char *text);

/* Shows `text` until the worker ends. False if the player gave up first, which cancels it. */
bool dialog_await(App *app, Worker *worker, const char *text);

/* The same, with a bar for the `percent` that the worker has done. */
bool dialog_progress(App *app, Worker *worker, const char *text, const atomic_int *percent);

/* For the tests that walk every table. */
extern const ScreenType list_screen, page_screen, question_screen, prompt_screen, await_screen;

/* The least window and the widest text of any dialog. */
enum { DIALOG_LEAST_WIDTH = 20, DIALOG_LEAST_HEIGHT = 5, DIALOG_WIDTH = 76 };

#endif

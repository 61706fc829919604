/* Dialogs: choosing from a list, typing an answer, reading a page, and waiting. Each is a screen,
 * so it works on the full screen and in line mode. All texts are already translated. */
#ifndef APP_DIALOG_H
#define APP_DIALOG_H

#include "app/list.h"
#include "base/async.h"

/* Runs a list, which must not be empty, until the player chooses or goes back. */
Choice dialog_choose(App *app, List *list);

/* Runs a list and empties it. Returns the chosen item's id, or NOTHING_CHOSEN. */
enum { NOTHING_CHOSEN = -1 };
int32_t dialog_choose_once(App *app, List *list);

/* Asks before something is thrown away. `yes` says what will happen. The default is to keep it. */
bool dialog_confirm(App *app, const char *question, const char *yes, const char *note);

/* Asks for one line. Returns false if the player goes back. `answer` may hold a suggestion, which
 * typing replaces. */
bool dialog_ask(App *app, const char *title, const char *question, Text *answer);

/* Like dialog_ask(), but what is typed is not shown. */
bool dialog_ask_secret(App *app, const char *title, const char *question, Text *answer);

/* Like dialog_ask(), but typing adds to `answer`, which may have up to `limit` bytes. */
bool dialog_edit(App *app, const char *title, const char *question, size_t limit, Text *answer);

/* Like dialog_ask(), for a text of many lines, which is returned exactly as it was pasted. */
bool dialog_ask_text(App *app, const char *title, const char *question, Text *answer);

/* Asks for up to `most` characters on the bottom row of the current screen, which stays in view. */
bool dialog_prompt(App *app, const char *prompt, int32_t most, Text *answer);

/* The errors for a paste past MAX_PASTE_SIZE, a text past its own limit in bytes, and a line for
 * which input_line_was_truncated(). */
Error paste_too_long(void);
Error text_too_long(size_t limit);
Error line_cut_by_terminal(void);

/* Asks until it gets a number in range. `*number` is suggested if it is one. */
bool dialog_number(App *app, const char *title, const char *question, int32_t low, int32_t high,
                   int32_t *number);

void dialog_page(App *app, const char *title, const char *text);

/* Shows an error, as app_error_text() words it. */
void dialog_error(App *app, const Error *error);

/* Asks the terminal to put `text` on the clipboard. No terminal reports whether it did, so the text
 * is also shown, to be selected by hand. */
void dialog_copy(App *app, const char *title, const char *text);

typedef enum { EXPORT_NOWHERE, EXPORT_TO_FILE, EXPORT_TO_SCREEN } ExportPlace;

/* Asks for a file, writes `contents` to it, and says so, with `remark`. If the player answers `-`,
 * or may not name files, it is left to the caller to show them. */
ExportPlace dialog_export(App *app, const char *suggestion, const Text *contents,
                          const char *remark);

/* Shows `text` until the worker ends. If the player gives up first, it cancels the worker and
 * returns false. */
bool dialog_wait(App *app, Worker *worker, const char *text);

/* Like dialog_wait(), with a bar that shows `percent` unless that is NULL. */
bool dialog_progress(App *app, Worker *worker, const char *text, const atomic_int *percent);

/* Exported for the test that tries every command of every screen. */
extern const ScreenType list_screen, list_search_screen, page_screen, question_screen,
    prompt_screen, wait_screen;

/* The smallest window that a dialog needs, and the widest that its text gets. */
enum { DIALOG_MIN_WIDTH = 20, DIALOG_MIN_HEIGHT = 5, DIALOG_WIDTH = 76 };

#endif

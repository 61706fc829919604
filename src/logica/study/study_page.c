#include "logica/study/study_page.h"

#include "app/dialog.h"
#include "logica/engine/study.h"
#include "logica/play/setup.h"
#include "logica/study/library.h"
#include "logica/study/practice.h"

#include <string.h>

enum { PRACTICE_USUAL = 8 };

typedef enum {
    ENTRY_OWN,
    ENTRY_PASTE,
    ENTRY_FILE,
    ENTRY_PRACTICE,
    ENTRY_PRACTICE_DIRECTIONAL
} Entry;

static void open_source(App *app, Source *source, const char *path) {
    Error error;
    if (!library_open(app, source, path, &(BrowserOptions){.setup = logica_defaults}, &error)) {
        dialog_error(app, &error);
    }
}

static void open_text(App *app, const Text *text) {
    Source source;
    source_from_memory(&source, text->data, text->length);
    open_source(app, &source, NULL);
}

/* All of it is read before any screen opens, so a later paste cannot move it. */
void study_open_paste(App *app) {
    if (input_paste() != NULL) {
        open_text(app, input_paste());
        return;
    }
    const Error error = paste_too_long();
    dialog_error(app, &error);
}

static void ask_for_text(App *app) {
    Text answer = {0};
    if (dialog_ask_text(app, _("Study"), _("Paste or type the game, then press Enter."), &answer) &&
        answer.length > 0) {
        open_text(app, &answer);
    }
    text_free(&answer);
}

/* Standard input is the keyboard here, so `-` is only a name. */
static void open_file(App *app, const char *name) {
    Source source;
    Path path;
    Error error;
    if (source_open(&source, path_from_typed(&path, strcmp(name, "-") == 0 ? "./-" : name),
                    &error)) {
        open_source(app, &source, path.text);
        source_close(&source);
    } else {
        dialog_error(app, &error);
    }
}

static void ask_for_file(App *app) {
    Text answer = {0};
    if (dialog_ask(app, _("Study"), _("Open which file?"), &answer) && answer.length > 0) {
        open_file(app, trim(answer.data));
    }
    text_free(&answer);
}

static void practise(App *app, Rule rule, int32_t *empties) {
    if (dialog_number(app, _("Endgame practice"), _("How many empty squares?"), PRACTICE_FEWEST,
                      practice_most(app, rule), empties)) {
        practice_run(app, setup_for_menu(app, rule), *empties);
    }
}

static void open_entry(App *app, Entry entry, int32_t *empties) {
    switch (entry) {
    case ENTRY_OWN:
        library_open_own_games(app);
        break;
    case ENTRY_PASTE:
        ask_for_text(app);
        break;
    case ENTRY_FILE:
        ask_for_file(app);
        break;
    case ENTRY_PRACTICE:
        practise(app, RULE_STANDARD, empties);
        break;
    case ENTRY_PRACTICE_DIRECTIONAL:
        practise(app, RULE_DIRECTIONAL, empties);
        break;
    }
}

void study_page_run(App *app) {
    const char *practice_note = _("One move wins. The machine defends perfectly.");
    List list = {.title = _("Study"), .takes_paste = true};
    int32_t empties = PRACTICE_USUAL;
    list_add(&list, ENTRY_OWN, _("Your finished games"),
             _("Step through a game, review it, and try again."));
    list_add(&list, ENTRY_PASTE, _("Paste a game"),
             _("A transcript, PGN, GGF or SGF. Pasting on this page works too."));
    if (app->limits.may_name_files) {
        list_add(&list, ENTRY_FILE, _("Open a file"),
                 _("One game or a collection, WTHOR and OBF included."));
    }
    list_add(&list, ENTRY_PRACTICE, _("Endgame practice"), practice_note);
    list_add(&list, ENTRY_PRACTICE_DIRECTIONAL, _("Endgame practice, directional"), practice_note);
    for (Choice choice; (choice = dialog_choose(app, &list)) != CHOICE_BACK;) {
        if (choice == CHOICE_PASTED) {
            study_open_paste(app);
        } else {
            open_entry(app, (Entry)list_id(&list), &empties);
        }
    }
    list_empty(&list);
}

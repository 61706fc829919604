#include "menu/door.h"

#include "app/dialog.h"
#include "base/rng.h"
#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    CODE_LENGTH = VISITOR_CODE - 1,
    NAME_BYTES = 25,
    CODE_TRIES = 3,
    WRONG_CODE_PAUSE = SECOND /* so that codes cannot be guessed */
};

/* Without the letters that pass for digits. */
static const char alphabet[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
static const char header[] = "tabuleiro-visitor 1\n";
static const char title[] = "Tabuleiro";

static const char *visitor_folder(Path *path, const App *app) {
    return path_format(path, "%s/%s", app->store.folder.text, app->visitor.code);
}

static const char *visitor_file(Path *path, const char *folder) {
    return path_format(path, "%s/visitor", folder);
}

static bool ask_name(App *app) {
    Text answer = {0};
    bool named = false;
    while (!named && dialog_ask(app, title, _("Your name, for the score table:"), &answer)) {
        utf8_clean(app->visitor.name, NAME_BYTES, trim(answer.data));
        named = app->visitor.name[0] != '\0';
    }
    text_free(&answer);
    return named;
}

static void invent_code(char code[VISITOR_CODE]) {
    const size_t letters = strlen(alphabet);
    uint64_t bits = rng_entropy();
    for (size_t i = 0; i < CODE_LENGTH; i++, bits /= letters) {
        code[i] = alphabet[bits % letters];
    }
    code[CODE_LENGTH] = '\0';
}

/* Making the folder is what claims a code. Where nothing can be written, the visitor still plays.
 */
static void claim_code(App *app) {
    Path path;
    make_folders(app->store.folder.text, NULL);
    do {
        invent_code(app->visitor.code);
    } while (mkdir(visitor_folder(&path, app), S_IRWXU) != 0 && errno == EEXIST);
    sync_name(path.text);
}

bool door_register(App *app) {
    Visitor *visitor = &app->visitor;
    if (!visitor->registered) {
        Path path;
        Text record = {0};
        text_printf(&record, "%s%s\n", header, visitor->name);
        visitor->registered = make_folders(app->store.folder.text, NULL) &&
                              file_replace(visitor_file(&path, app->store.folder.text), record.data,
                                           record.length, NULL);
        text_free(&record);
    }
    return visitor->registered;
}

/* Only the alphabet's letters may reach a path. */
static bool take_code(Visitor *visitor, const char *typed) {
    string_copy(visitor->code, sizeof visitor->code, typed);
    for (char *letter = visitor->code; *letter != '\0'; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    return strlen(typed) == CODE_LENGTH && strspn(visitor->code, alphabet) == CODE_LENGTH;
}

static bool recall_visitor(App *app, const char *code) {
    Text record = {0};
    Path folder;
    Path path;
    const bool known = take_code(&app->visitor, code) &&
                       read_text_file(visitor_file(&path, visitor_folder(&folder, app)), PATH_SIZE,
                                      &record, NULL) &&
                       strncmp(record.data, header, strlen(header)) == 0;
    if (known) {
        app->visitor.registered = true;
        utf8_clean(app->visitor.name, NAME_BYTES, trim(record.data + strlen(header)));
    }
    text_free(&record);
    return known;
}

typedef enum { KNOCK_GAVE_UP, KNOCK_WRONG_CODE, KNOCK_ENTERED } Knock;

static Knock come_in_new(App *app) {
    if (!ask_name(app)) {
        return KNOCK_GAVE_UP;
    }
    claim_code(app);
    return KNOCK_ENTERED;
}

static Knock come_back(App *app) {
    Text code = {0};
    Knock knock = KNOCK_GAVE_UP;
    if (dialog_ask(app, title, _("Your code:"), &code)) {
        knock = recall_visitor(app, trim(code.data)) ? KNOCK_ENTERED : KNOCK_WRONG_CODE;
    }
    text_free(&code);
    return knock;
}

bool door_enter(App *app) {
    enum { NEW, RETURNING };
    List list = {.title = title, .front_page = true};
    Knock knock = KNOCK_GAVE_UP;
    int32_t wrong_codes = 0;
    list_add(&list, NEW, _("I am new here"), NULL);
    list_add(&list, RETURNING, _("I have a code"),
             _("It brings back your saved games, and your seat at a table."));
    while (knock != KNOCK_ENTERED && wrong_codes < CODE_TRIES &&
           dialog_choose(app, &list) == CHOICE_TAKEN) {
        knock = list_id(&list) == NEW ? come_in_new(app) : come_back(app);
        if (knock == KNOCK_WRONG_CODE) {
            wrong_codes++;
            list.footer = _("That code is not known here.");
            clock_sleep(WRONG_CODE_PAUSE);
        }
    }
    list_empty(&list);
    if (knock == KNOCK_ENTERED) {
        Path folder;
        visitor_folder(&folder, app);
        app->store.folder = folder;
        door_register(app);
    }
    return knock == KNOCK_ENTERED;
}

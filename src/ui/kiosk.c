/* A club's `ssh play@host`. All visitors share one Unix user, so each gets a folder of saves
 * named by a short code. The views leave out whatever would name a file. */
#include "ui/views.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/utf8.h"
#include "dialog.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CODE_LENGTH = VISITOR_CODE - 1,
    NAME_BYTES = 25,
    CODE_TRIES = 3,
    WRONG_CODE_PAUSE = 1000,
    CPU_SECONDS = 600,
    DATA_MIB = 96
};

#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

/* Without the letters that pass for digits. */
static const char alphabet[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

static bool lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_max = limit.rlim_max < most + most / 8 ? limit.rlim_max : most + most / 8;
    limit.rlim_cur = limit.rlim_max < most ? limit.rlim_max : most;
    return setrlimit(resource, &limit) == 0;
}

bool kiosk_confine(App *app, Error *error) {
    Path root = app->store.folder;
    app->kiosk = app->player.frugal = true;
    if (root.text[0] == '\0') {
        return fail(error, _("there is no home folder"));
    }
    path_format(&app->store.folder, "%s/kiosk", root.text);
    path_format(&app->scores, "%s/scores", app->store.folder.text);
    bool limited = lower_limit(RLIMIT_CPU, CPU_SECONDS) && lower_limit(RLIMIT_CORE, 0);
#ifndef SANITIZED /* AddressSanitizer reserves far more than it uses */
    limited = limited && lower_limit(RLIMIT_DATA, (rlim_t)DATA_MIB << 20);
#endif
    return (limited || fail(error, "--kiosk: %s", strerror(errno))) &&
           make_folders(app->store.folder.text, error);
}

static const char *visitor_path(Path *path, const App *app, const char *file) {
    return path_format(path, "%s/%s%s", app->store.folder.text, app->code, file);
}

static bool welcome_new(App *app) {
    Text name = {0};
    Path path;
    bool answered;
    while ((answered = dialog_ask(app, "Tabuleiro", _("Your name, for the score table:"), &name)) &&
           trim(text_string(&name))[0] == '\0') {
    }
    utf8_clean(app->visitor, NAME_BYTES, trim(text_string(&name)));
    text_free(&name);
    do {
        const uint64_t bits = rng_entropy();
        for (size_t i = 0; i < CODE_LENGTH; i++) {
            app->code[i] = alphabet[bits >> 5 * i & 31];
        }
    } while (answered && mkdir(visitor_path(&path, app, ""), S_IRWXU) != 0 && errno == EEXIST);
    if (answered) {
        Text record = {0};
        text_printf(&record, "tabuleiro-visitor 1\n%s\n", app->visitor);
        file_replace(visitor_path(&path, app, "/visitor"), record.data, record.length, true, NULL);
        text_free(&record);
    }
    return answered;
}

static bool recall(App *app, const char *code) {
    static const char header[] = "tabuleiro-visitor 1\n";
    Text record = {0};
    Path path;
    string_copy(app->code, sizeof app->code, code);
    for (char *letter = app->code; *letter != '\0'; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    const bool known =
        strlen(code) == CODE_LENGTH && strspn(app->code, alphabet) == CODE_LENGTH &&
        read_text_file(visitor_path(&path, app, "/visitor"), PATH_SIZE, &record, NULL) &&
        strncmp(record.data, header, sizeof header - 1) == 0;
    if (known) {
        utf8_clean(app->visitor, NAME_BYTES, trim(record.data + sizeof header - 1));
    }
    text_free(&record);
    return known;
}

bool kiosk_enter(App *app) {
    enum { NEW, RETURNING };
    List list = {.title = "Tabuleiro", .banner = true};
    Text code = {0};
    bool entered = false;
    list_add(&list, NEW, _("I am new here"), NULL);
    list_add(&list, RETURNING, _("I have a code"),
             _("It brings back your saved games, and your seat at a table."));
    for (int32_t tries = 0;
         !entered && tries < CODE_TRIES && dialog_choose(app, &list) == CHOICE_TAKEN;
         text_cut(&code, 0)) {
        if (list_id(&list) == NEW) {
            entered = welcome_new(app);
        } else if (dialog_ask(app, "Tabuleiro", _("Your code:"), &code)) {
            entered = recall(app, trim(text_string(&code)));
            tries++;
            list.footer = _("That code is not known here.");
            clock_sleep(entered ? 0 : WRONG_CODE_PAUSE);
        }
    }
    Path folder;
    visitor_path(&folder, app, "");
    app->store.folder = folder;
    list_empty(&list);
    text_free(&code);
    return entered;
}

/* A kiosk's login. All visitors share one Unix user, so each gets a folder of saves, and a code
 * with which to return to it. */

#include "app/dialog.h"
#include "base/rng.h"
#include "base/unicode.h"
#include "menu/menu.h"
#include "pages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_TRIES = 3 };

static const char title[] = "Tabuleiro";

/* Fills in the visitor from the referee's answer. */
static void load_visitor(App *app, Rows *rows) {
    Visitor *visitor = &app->visitor;
    Message row;
    if (rows_next(rows, &row)) {
        app->club->member = message_number(&row, 1, INT64_MAX);
        string_copy(visitor->code, sizeof visitor->code, message_word(&row));
        app_kiosk_folder(app, message_word(&row), &app->store.folder);
        utf8_sanitize(visitor->name, sizeof visitor->name, message_text(&row));
        make_folders(app->store.folder.text, NULL);
    }
}

/* `use` is "code" to log in, or "name" to check that a name is not someone's code. The address is
 * for the referee's log. */
static bool try_code(App *app, const char *use, const char *code, Error *why) {
    const char *client = getenv("SSH_CONNECTION");
    const Excerpt address =
        excerpt_of(client != NULL ? client : "", client != NULL ? strcspn(client, " ") : 0);
    Rows rows = {0};
    const bool is_taken = club_request(app->club, &rows, why, "try %s %s %s", use,
                                       address.text[0] != '\0' ? address.text : "-", code);
    if (is_taken) {
        load_visitor(app, &rows);
    }
    text_free(&rows.text);
    return is_taken;
}

/* Registers a new visitor. If the name is taken and `may_add_number` is true, the referee adds a
 * number to it. Otherwise it refuses, and `name` gets a free name to suggest. */
static bool enrol(App *app, char name[VISITOR_NAME_SIZE], bool may_add_number, Error *why) {
    Visitor *visitor = &app->visitor;
    Rows rows = {0};
    Message suggestion;
    const bool is_enrolled =
        club_request(app->club, &rows, why, "enrol %d %" PRId64 " %s %s", may_add_number,
                     visitor->folder_number, visitor->code, name);
    if (is_enrolled) {
        load_visitor(app, &rows);
    } else if (app->club->refusal == REFUSAL_NAME_TAKEN && rows_next(&rows, &suggestion)) {
        fail(why,
             _("Someone here is already called %s. If that is you, go back and give your code."),
             name);
        utf8_sanitize(name, VISITOR_NAME_SIZE, suggestion.rest);
    }
    text_free(&rows.text);
    return is_enrolled;
}

bool kiosk_register(App *app) {
    return app->club->member != NO_MEMBER || enrol(app, app->visitor.name, true, NULL);
}

/* A name that is taken leaves a free one in `answer`, as a suggestion. If nothing can be written,
 * the visitor still plays, with no code. Returns false, with the reason, to ask again. */
static bool take_name(App *app, Text *answer, Error *why) {
    char name[VISITOR_NAME_SIZE];
    char code[VISITOR_CODE_SIZE];
    if (!visitor_clean_name(text_string(answer), name, why)) {
        return false;
    }
    string_copy(app->visitor.name, sizeof app->visitor.name, name);
    if (!visitor_parse_code(name, code) || try_code(app, "name", code, why)) {
        enrol(app, name, false, why);
    }
    const Refusal refusal = app->club->refusal;
    text_truncate(answer, 0);
    text_add(answer, refusal == REFUSAL_NAME_TAKEN ? name : "");
    if (refusal == REFUSAL_NAME_IS_CODE) {
        fail(why,
             _("That is a code, not a name. If it is yours, go back and choose: I have a code."));
    }
    return refusal != REFUSAL_NAME_TAKEN && refusal != REFUSAL_NAME_IS_CODE;
}

typedef enum { LOGIN_CANCELLED, LOGIN_WRONG_CODE, LOGIN_DONE } LoginResult;

static LoginResult sign_up(App *app) {
    Text question = {0};
    Text answer = {0};
    Error why = {""};
    bool named = false;
    bool answered = true;
    char folder[VISITOR_FOLDER_SIZE];
    visitor_generate_code(app->visitor.code);
    app->visitor.folder_number = (int64_t)(rng_entropy() >> 1);
    snprintf(folder, sizeof folder, VISITOR_FOLDER_FORMAT, app->visitor.folder_number);
    app_kiosk_folder(app, folder, &app->store.folder);
    while (answered && !named) {
        text_truncate(&question, 0);
        text_add(&question, why.text);
        text_sentence(&question, _("Your name, for the score table:"));
        answered = dialog_ask(app, title, question.data, &answer);
        named = answered && take_name(app, &answer, &why);
    }
    text_free(&question);
    text_free(&answer);
    app->visitor.has_new_code = named;
    return named ? LOGIN_DONE : LOGIN_CANCELLED;
}

/* A wrong code is asked for again here, because at the list a retyped code would be taken for
 * keys. */
static LoginResult log_in_by_code(App *app, int32_t *wrong_codes, Error *why) {
    Text question = {0};
    Text code = {0};
    LoginResult result = LOGIN_CANCELLED;
    text_add(&question, _("Your code:"));
    while (dialog_ask_secret(app, title, question.data, &code)) {
        char clean[VISITOR_CODE_SIZE];
        if (try_code(app, "code", visitor_parse_code(code.data, clean) ? clean : "-", why)) {
            result = LOGIN_DONE;
            break;
        }
        result = LOGIN_WRONG_CODE;
        *wrong_codes += app->club->refusal == REFUSAL_UNKNOWN_CODE;
        if (*wrong_codes == CODE_TRIES) {
            break;
        }
        text_truncate(&code, 0);
        text_truncate(&question, 0);
        text_add(&question, why->text);
        text_sentence(&question, _("Try %d of %d:"), *wrong_codes + 1, CODE_TRIES);
    }
    text_free(&question);
    text_free(&code);
    return result;
}

bool kiosk_login(App *app) {
    enum { NEW, RETURNING };
    List list = {.title = title, .front_page = true};
    LoginResult result = LOGIN_CANCELLED;
    int32_t wrong_codes = 0;
    Error why;
    list_add(&list, NEW, _("I am new here"), NULL);
    list_add(&list, RETURNING, _("I have a code"),
             _("It brings back your name, your rating, your games and your seat at a table."));
    while (result != LOGIN_DONE && wrong_codes < CODE_TRIES &&
           dialog_choose(app, &list) == CHOICE_TAKEN) {
        result = list_id(&list) == NEW ? sign_up(app) : log_in_by_code(app, &wrong_codes, &why);
        if (result == LOGIN_WRONG_CODE) {
            list.footer = why.text;
        }
    }
    list_empty(&list);
    if (wrong_codes == CODE_TRIES) {
        app->club->kick_reason = REFUSAL_UNKNOWN_CODE;
    }
    return result == LOGIN_DONE;
}

/* A referee that does not answer in time may still replace the code, so then either code may be
 * right. */
static void replace_code(App *app) {
    Visitor *visitor = &app->visitor;
    char code[VISITOR_CODE_SIZE];
    Error error;
    string_copy(code, sizeof code, visitor->unconfirmed_code);
    if (code[0] == '\0') {
        visitor_generate_code(code);
    }
    if (club_request(app->club, NULL, &error, "recode %s %s", visitor->code, code)) {
        string_copy(visitor->code, sizeof visitor->code, code);
        visitor->unconfirmed_code[0] = '\0';
        visitor->has_new_code = true;
        return;
    }
    if (app->club->refusal == REFUSAL_NONE) {
        string_copy(visitor->unconfirmed_code, sizeof visitor->unconfirmed_code, code);
        fail(&error,
             _("The referee did not answer, so your code is either %s or %s. Write both down."),
             visitor->code, code);
    }
    dialog_error(app, &error);
}

void kiosk_show_code(App *app) {
    enum { KEEP, REPLACE };
    Text heading = {0};
    if (app->club->member == NO_MEMBER) {
        return; /* the front page says why there is none */
    }
    text_printf(&heading, _("Your code is %s"), app->visitor.code);
    if (app->visitor.unconfirmed_code[0] != '\0') {
        text_printf(&heading, _(" or %s"), app->visitor.unconfirmed_code);
    }
    List list = {.title = heading.data, .is_strict = true};
    list_add(&list, KEEP, _("Keep it"), _("It brings back your name, your rating and your games."));
    list_add(&list, REPLACE, _("Replace it"),
             _("The old one stops working, for anyone who has seen it."));
    if (dialog_choose_once(app, &list) == REPLACE) {
        replace_code(app);
    }
    text_free(&heading);
}

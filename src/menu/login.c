/* A kiosk's login. All visitors share one Unix user, so each gets a folder of saves, and a code
 * with which to return to it. A visitor whose SSH key is known is not asked for the code. */

#include "app/dialog.h"
#include "base/rng.h"
#include "base/unicode.h"
#include "club/guest.h"
#include "menu/menu.h"
#include "pages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char title[] = "Tabuleiro";

static void become_member(App *app, const Member *member) {
    Visitor *visitor = &app->visitor;
    string_copy(visitor->code, sizeof visitor->code, member->code);
    string_copy(visitor->name, sizeof visitor->name, member->name);
    visitor->is_known_by_key = member->key == KEY_LOGS_IN;
    club_kiosk_folder(app->club, member->folder, &app->store.folder);
    make_folders(app->store.folder.text, NULL);
}

/* With ExposeAuthInfo, sshd names a file that has a line `publickey TYPE BASE64` for the key. */
static void read_sshd_key(const char *path, Origin *origin) {
    enum { MAX_SIZE = 4 * KEY_SIZE };
    char text[MAX_SIZE] = {0};
    FILE *file = fopen(path, "r");
    while (file != NULL && origin->key[0] == '\0' && fgets(text, sizeof text, file) != NULL) {
        char *rest = text;
        const char *method = next_word(&rest);
        const char *key = next_word(&rest) != NULL ? next_word(&rest) : NULL;
        if (key != NULL && strcmp(method, "publickey") == 0 && is_public_key(key)) {
            string_copy(origin->key, KEY_SIZE, key);
        }
    }
    if (file != NULL) {
        fclose(file);
    }
}

static void read_sshd_origin(Origin *origin) {
    const char *connection = getenv("SSH_CONNECTION");
    const char *key_file = getenv("SSH_USER_AUTH");
    if (connection != NULL) {
        utf8_sanitize(origin->address, IP_ADDRESS_SIZE, connection);
        origin->address[strcspn(origin->address, " ")] = '\0';
    }
    if (key_file != NULL) {
        read_sshd_key(key_file, origin);
    }
}

/* Logs in the visitor whom the referee knows by their key, or from their broker. */
static bool identify(App *app, Error *why) {
    Member member;
    const bool is_known = club_request_member(app->club, &member, why, "whoami");
    if (is_known) {
        become_member(app, &member);
    }
    return is_known;
}

static bool try_code(App *app, const char *code, Error *why) {
    Member member;
    const bool is_right = club_request_member(app->club, &member, why, "try %s", code);
    if (is_right) {
        become_member(app, &member);
    }
    return is_right;
}

/* Registers a new visitor. If the name is taken and `may_add_number` is true, the referee adds a
 * number to it. Otherwise it refuses, and `name` gets a free name to suggest. */
static bool enrol(App *app, char name[VISITOR_NAME_SIZE], bool may_add_number, Error *why) {
    const Visitor *visitor = &app->visitor;
    Member member = {0};
    const bool is_enrolled =
        club_request_member(app->club, &member, why, "enrol %d %" PRId64 " %s %s", may_add_number,
                            visitor->folder_number, visitor->code, name);
    if (is_enrolled) {
        become_member(app, &member);
    } else if (app->club->refusal == REFUSAL_NAME_TAKEN) {
        fail(why,
             _("Someone here is already called %s. If that is you, go back and give your code."),
             name);
        string_copy(name, VISITOR_NAME_SIZE, member.name);
    }
    return is_enrolled;
}

bool kiosk_register(App *app) {
    return app->club->member != NO_MEMBER || enrol(app, app->visitor.name, true, NULL);
}

typedef enum { LOGIN_CANCELLED, LOGIN_REFUSED, LOGIN_BAD_NAME, LOGIN_DONE } LoginResult;

static bool is_kept_out(const Club *club) {
    return club->refusal == REFUSAL_SIGNUP_CLOSED || club->refusal == REFUSAL_TOO_MANY_SIGNUPS;
}

/* A name that is taken leaves a free one in `answer`, as a suggestion. If nothing can be written,
 * the visitor still plays, with no code, unless they are a guest, whose broker needs a member. */
static LoginResult take_name(App *app, Text *answer, Error *why) {
    char name[VISITOR_NAME_SIZE];
    if (!visitor_clean_name(text_string(answer), name, why)) {
        return LOGIN_BAD_NAME;
    }
    string_copy(app->visitor.name, sizeof app->visitor.name, name);
    if (enrol(app, name, false, why)) {
        return LOGIN_DONE;
    }
    text_truncate(answer, 0);
    if (is_kept_out(app->club)) {
        return LOGIN_REFUSED;
    }
    switch (app->club->refusal) {
    case REFUSAL_NAME_TAKEN:
        text_add(answer, name);
        return LOGIN_BAD_NAME;
    case REFUSAL_NAME_IS_CODE:
        fail(why,
             _("That is a code, not a name. If it is yours, go back and choose: I have a code."));
        return LOGIN_BAD_NAME;
    default:
        return app->club->is_confined ? LOGIN_REFUSED : LOGIN_DONE;
    }
}

static LoginResult sign_up(App *app, Error *why) {
    Text question = {0};
    Text answer = {0};
    LoginResult result = LOGIN_BAD_NAME;
    char folder[VISITOR_FOLDER_SIZE];
    if (!club_request(app->club, NULL, why, "enrol-check") && is_kept_out(app->club)) {
        return LOGIN_REFUSED;
    }
    visitor_generate_code(app->visitor.code);
    app->visitor.folder_number = (int64_t)(rng_entropy() >> 1);
    snprintf(folder, sizeof folder, VISITOR_FOLDER_FORMAT, app->visitor.folder_number);
    club_kiosk_folder(app->club, folder, &app->store.folder);
    why->text[0] = '\0';
    while (result == LOGIN_BAD_NAME) {
        text_truncate(&question, 0);
        text_add(&question, why->text);
        text_sentence(&question, _("Your name, as the other players will see it:"));
        result = dialog_ask(app, title, question.data, &answer) ? take_name(app, &answer, why)
                                                                : LOGIN_CANCELLED;
    }
    text_free(&question);
    text_free(&answer);
    app->visitor.has_new_code = result == LOGIN_DONE;
    return result;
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
        if (try_code(app, visitor_parse_code(code.data, clean) ? clean : "-", why)) {
            result = LOGIN_DONE;
            break;
        }
        result = LOGIN_REFUSED;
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

static bool ask_who_it_is(App *app) {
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
        result =
            list_id(&list) == NEW ? sign_up(app, &why) : log_in_by_code(app, &wrong_codes, &why);
        list.footer = result == LOGIN_REFUSED ? why.text : NULL;
    }
    list_empty(&list);
    if (wrong_codes == CODE_TRIES) {
        app->club->kick_reason = REFUSAL_UNKNOWN_CODE;
    }
    return result == LOGIN_DONE;
}

bool kiosk_login(App *app) {
    const GuestStage stage = guest_stage();
    Club *club = app->club;
    Error why;
    if (stage == STAGE_LOGIN) {
        if (ask_who_it_is(app) &&
            guest_report_login(club->member, app->visitor.code, app->visitor.has_new_code)) {
            app_hand_over(app);
        }
        return false;
    }
    if (stage != STAGE_NOT_A_GUEST) {
        app->visitor.has_new_code = stage == STAGE_NEW_MEMBER;
        const bool is_known = identify(app, &why);
        if (!is_known && club->kick_reason == REFUSAL_NONE) {
            dialog_error(app, &why);
        }
        return is_known;
    }
    if (club->origin.key[0] == '\0') {
        read_sshd_origin(&club->origin);
    }
    if (club->origin.key[0] != '\0' && identify(app, NULL)) {
        return true;
    }
    return club->kick_reason == REFUSAL_NONE && ask_who_it_is(app);
}

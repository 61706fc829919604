/* "Your code": the page on which a member sees their code, replaces it, or says whether this
 * computer's key should log them in. */
#include "pages.h"

#include "app/dialog.h"

#include <stdio.h>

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
    snprintf(app->club->origin.codes, sizeof app->club->origin.codes, "%s %s", visitor->code, code);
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

static void share_key(App *app, bool is_shared) {
    Error error;
    if (!club_request(app->club, NULL, &error, "share-key %d", is_shared)) {
        dialog_error(app, &error);
        return;
    }
    app->visitor.is_known_by_key = false;
    dialog_page(app, _("This computer"),
                is_shared
                    ? _("From now on, whoever comes from this computer is asked for their name "
                        "or their code. To change members now, leave and connect again.")
                    : _("From now on, this computer logs you in without your code."));
}

void kiosk_show_code(App *app) {
    enum { KEEP, REPLACE, SHARE_KEY, OWN_KEY };
    Member member = {0};
    Text heading = {0};
    if (app->club->member == NO_MEMBER) {
        return; /* the front page says why there is none */
    }
    club_request_member(app->club, &member, NULL, "whoami");
    text_printf(&heading, _("Your code is %s"), app->visitor.code);
    if (app->visitor.unconfirmed_code[0] != '\0') {
        text_printf(&heading, _(" or %s"), app->visitor.unconfirmed_code);
    }
    List list = {.title = heading.data, .is_strict = true};
    list_add(&list, KEEP, _("Keep it"), _("It brings back your name, your rating and your games."));
    list_add(&list, REPLACE, _("Replace it"),
             _("The old one stops working, and any other computer must give the new one."));
    if (member.key == KEY_LOGS_IN) {
        list_add(&list, SHARE_KEY, _("Others use this computer"),
                 _("Its SSH key logs you in without the code, and would let them in as you. This "
                   "stops that, so write your code down first."));
    } else if (member.key == KEY_IS_SHARED) {
        list_add(&list, OWN_KEY, _("Only I use this computer"),
                 _("Its SSH key will log you in without the code."));
    }
    const int32_t id = dialog_choose_once(app, &list);
    if (id == REPLACE) {
        replace_code(app);
    } else if (id == SHARE_KEY || id == OWN_KEY) {
        share_key(app, id == SHARE_KEY);
    }
    text_free(&heading);
}

/* "Your code": the page on which a member sees their code, replaces it, or forgets their keys. */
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

/* Returns how many keys log the member in, or 0 if the referee does not say. */
static int32_t count_keys(App *app) {
    Member member = {0};
    club_request_member(app->club, &member, NULL, "whoami");
    return member.key_count;
}

void kiosk_show_code(App *app) {
    enum { KEEP, REPLACE, FORGET_KEYS };
    Text heading = {0};
    Error error;
    if (app->club->member == NO_MEMBER) {
        return; /* the front page says why there is none */
    }
    const int32_t keys = count_keys(app);
    text_printf(&heading, _("Your code is %s"), app->visitor.code);
    if (app->visitor.unconfirmed_code[0] != '\0') {
        text_printf(&heading, _(" or %s"), app->visitor.unconfirmed_code);
    }
    List list = {.title = heading.data, .is_strict = true};
    list_add(&list, KEEP, _("Keep it"), _("It brings back your name, your rating and your games."));
    list_add(&list, REPLACE, _("Replace it"),
             keys > 1 ? _("The old one stops working, and so do the keys of your other computers.")
                      : _("The old one stops working, for anyone who has seen it."));
    if (keys > 0) {
        Item *item =
            list_add(&list, FORGET_KEYS, _("Forget my keys"),
                     _("A computer's SSH key logs you in without the code. Forget the keys if "
                       "others use this computer, and write your code down first."));
        snprintf(item->detail, sizeof item->detail, "%d", keys);
    }
    const int32_t id = dialog_choose_once(app, &list);
    if (id == REPLACE) {
        replace_code(app);
    } else if (id == FORGET_KEYS && !club_request(app->club, NULL, &error, "forget-keys")) {
        dialog_error(app, &error);
    } else if (id == FORGET_KEYS) {
        app_alert(app, "%s", _("Your keys are forgotten. Next time, give your code."));
    }
    text_free(&heading);
}

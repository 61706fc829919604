#include "menu/door.h"

#include "app/dialog.h"
#include "base/utf8.h"
#include "game/roster.h"
#include "term/say.h"

#include <string.h>

enum {
    CODE_TRIES = 3,
    WRONG_CODE_PAUSE = SECOND /* so that codes cannot be guessed */
};

static const char title[] = "Tabuleiro";

/* While the roster is held, so that no administrator is removing them meanwhile. */
static void let_in(App *app) {
    Visitor *visitor = &app->visitor;
    visitor->member = visitor_member(visitor->code);
    visitor_arrive(app->club.folder.text, visitor->code);
}

/* Gives `name` a number if it is taken, and returns whether it was free. With `in_any_case` the
 * visitor gets the new one. Where nothing can be written they still play, with no code. */
static bool enrol(App *app, char name[VISITOR_NAME], bool in_any_case) {
    Roster roster;
    const bool is_open = roster_open(&roster, &app->club, NULL);
    const bool is_free = roster_named(&roster, name) == NULL;
    roster_unused_name(&roster, name, name);
    if (is_free || in_any_case) {
        string_copy(app->visitor.name, sizeof app->visitor.name, name);
        if (is_open && roster_enrol(&roster, app->visitor.code, name, NULL)) {
            let_in(app);
        }
    }
    roster_close(&roster);
    return is_free;
}

bool door_register(App *app) {
    if (app->visitor.member == NO_MEMBER) {
        char name[VISITOR_NAME];
        string_copy(name, sizeof name, app->visitor.name);
        enrol(app, name, true);
    }
    return app->visitor.member != NO_MEMBER;
}

static void make_name_fit(Text *answer) {
    text_drop_front(answer, strspn(text_string(answer), " ~?"));
    const size_t room = utf8_fit(trim(text_string(answer)), VISITOR_NAME - 1);
    const bool is_cut = room < strlen(text_string(answer));
    text_cut(answer, room);
    if (is_cut) {
        say(_("That name is too long, so it is cut to %s.\n"), excerpt(answer->data).text);
    }
}

/* A script would answer a second question with what it meant for the menu. So it is told the name
 * that it gets, where a person is offered it. False, with the reason, to ask again. */
static bool take_name(App *app, Text *answer, Error *why) {
    char name[VISITOR_NAME];
    const bool is_script = !app->at_terminal;
    if (is_script) {
        make_name_fit(answer);
    }
    if (!visitor_clean_name(text_string(answer), name, why)) {
        return false;
    }
    fail(why, _("Someone here is already called %s. If that is you, go back and give your code."),
         name);
    if (enrol(app, name, is_script)) {
        return true;
    }
    if (is_script) {
        say(_("That name is taken, so you are %s.\n"), name);
    }
    text_cut(answer, 0);
    text_add(answer, name);
    return is_script;
}

typedef enum { KNOCK_GAVE_UP, KNOCK_WRONG_CODE, KNOCK_ENTERED } Knock;

static Knock come_in_new(App *app) {
    Text question = {0};
    Text answer = {0};
    Error why = {""};
    bool named = false;
    bool answered = true;
    visitor_invent_code(app->club.folder.text, app->visitor.code);
    while (answered && !named) {
        text_cut(&question, 0);
        text_add(&question, why.text);
        text_sentence(&question, _("Your name, for the score table:"));
        answered = dialog_ask(app, title, question.data, &answer);
        named = answered && take_name(app, &answer, &why);
    }
    text_free(&question);
    text_free(&answer);
    return named ? KNOCK_ENTERED : KNOCK_GAVE_UP;
}

/* Opening the roster first gives a namesake from an older release their new name. */
static bool recall_visitor(App *app, const char *typed) {
    Visitor *visitor = &app->visitor;
    Roster roster;
    if (!visitor_parse_code(typed, visitor->code)) {
        return false;
    }
    roster_open(&roster, &app->club, NULL);
    const bool known = visitor_read(app->club.folder.text, visitor->code, visitor->name, NULL);
    if (known) {
        let_in(app);
    }
    roster_close(&roster);
    return known;
}

/* A person is asked again: back at the list, a code typed anew would be taken for keys. */
static Knock come_back(App *app, int32_t *wrong_codes) {
    Text question = {0};
    Text code = {0};
    Knock knock = KNOCK_GAVE_UP;
    text_add(&question, _("Your code:"));
    while (dialog_ask(app, title, question.data, &code)) {
        if (recall_visitor(app, code.data)) {
            knock = KNOCK_ENTERED;
            break;
        }
        knock = KNOCK_WRONG_CODE;
        clock_sleep(WRONG_CODE_PAUSE);
        if (++*wrong_codes == CODE_TRIES || !app->at_terminal) {
            break;
        }
        text_cut(&code, 0);
        text_cut(&question, 0);
        text_add(&question, _("That code is not known here."));
        text_sentence(&question, _("Try %d of %d:"), *wrong_codes + 1, CODE_TRIES);
    }
    text_free(&question);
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
             _("It brings back your name, your rating, your games and your seat at a table."));
    while (knock != KNOCK_ENTERED && wrong_codes < CODE_TRIES &&
           dialog_choose(app, &list) == CHOICE_TAKEN) {
        knock = list_id(&list) == NEW ? come_in_new(app) : come_back(app, &wrong_codes);
        if (knock == KNOCK_WRONG_CODE) {
            list.footer = _("That code is not known here.");
        }
    }
    list_empty(&list);
    if (knock == KNOCK_ENTERED) {
        visitor_folder(app->club.folder.text, app->visitor.code, &app->store.folder);
    }
    return knock == KNOCK_ENTERED;
}

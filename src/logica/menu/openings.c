/* The Openings menu: the player's repertoire, named lines to study and drill, and balanced ones to
 * play from. */
#include "openings.h"

#include "repertoire_page.h"

#include "app/dialog.h"
#include "logica/menu/library.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "logica/screens/drill.h"
#include "logica/screens/setup.h"
#include "logica/screens/study.h"

static void drill_studies(App *app) {
    Record *record = record_create();
    char id[SAVE_ID_SIZE];
    Side side;
    while (library_choose_study(app, record, id)) {
        if (drill_ask_side(app, &side)) {
            drill_stored_study(app, record, id, side);
        }
    }
    record_destroy(record);
}

static void open_named(App *app, const NamedOpening *opening) {
    enum { ID_STUDY = SIDE_WHITE + 1 };
    List list = {.title = _(opening->name)};
    list_add(&list, ID_STUDY, _("Open on the study board"), NULL);
    drill_list_sides(&list);
    const int32_t chosen = dialog_choose_once(app, &list);
    if (chosen == ID_STUDY) {
        Record *record = named_opening_record(opening);
        study_run(app, record, &(StudyOptions){.setup = setup_for_menu(app, RULE_STANDARD)});
        record_destroy(record);
    } else if (chosen != NOTHING_CHOSEN) {
        drill_opening(app, opening, (Side)chosen);
    }
}

static void add_named(List *list, int32_t index) {
    enum { MOVES_SHOWN = 12 };
    const char *moves = named_openings[index].moves;
    Text spaced = {0};
    for (int32_t i = 0; i < MOVES_SHOWN && *moves != '\0'; i++, moves += SQUARE_TEXT_LENGTH) {
        text_sentence(&spaced, "%.*s", SQUARE_TEXT_LENGTH, moves);
    }
    text_add(&spaced, *moves != '\0' ? " ..." : "");
    Item *item = list_add(list, index, _(named_openings[index].name), NULL);
    string_copy(item->detail, sizeof item->detail, spaced.data);
    text_free(&spaced);
}

static void choose_named(App *app) {
    List list = {.title = _("Named openings")};
    for (int32_t i = 0; named_openings[i].name != NULL; i++) {
        add_named(&list, i);
    }
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        open_named(app, &named_openings[list_id(&list)]);
    }
    list_empty(&list);
}

static void play_balanced(App *app, Rule rule) {
    LogicaSetup setup = setup_for_menu(app, rule);
    Error error;
    setup.xot = true;
    setup.players[SIDE_BLACK] = PLAYER_HUMAN;
    setup.players[SIDE_WHITE] = PLAYER_MACHINE;
    if (setup_ask_level(app, _("A balanced opening"), &setup) &&
        !play_start(app, &logica_type, &setup, "", &error)) {
        dialog_error(app, &error);
    }
}

typedef enum { ID_REPERTOIRE, ID_NAMED, ID_STUDIES, ID_BALANCED } OpeningsItem;

static void open_item(App *app, Rule rule, OpeningsItem item) {
    switch (item) {
    case ID_REPERTOIRE:
        repertoire_page_run(app);
        break;
    case ID_NAMED:
        choose_named(app);
        break;
    case ID_STUDIES:
        drill_studies(app);
        break;
    case ID_BALANCED:
        play_balanced(app, rule);
        break;
    }
}

/* Only the standard game has named openings. */
static void fill_menu(App *app, Rule rule, List *list) {
    list_empty(list);
    repertoire_page_add_item(app, list, ID_REPERTOIRE);
    if (rule == RULE_STANDARD) {
        list_add(list, ID_NAMED, _("Study or drill a named opening"),
                 _("The Tiger, the Rose, the Cow and the rest."));
    }
    list_add(list, ID_STUDIES, _("Drill one of your studies"),
             _("The machine takes you through each of its variations."));
    list_add(list, ID_BALANCED, _("Play from a balanced opening"),
             _("The first eight moves are drawn by lot, and favour neither side."));
}

void openings_menu_run(App *app, Rule rule) {
    List list = {.title = rule == RULE_STANDARD ? _("Openings") : _("Openings, directional")};
    fill_menu(app, rule, &list);
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        open_item(app, rule, (OpeningsItem)list_id(&list));
        fill_menu(app, rule, &list);
    }
    list_empty(&list);
}

#include "openings_page.h"

#include "app/dialog.h"
#include "logica/play/branch.h"
#include "logica/play/setup.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "logica/school/drill.h"
#include "shelf_page.h"

typedef enum {
    ENTRY_LOOK,
    ENTRY_DRILL_NAMED,
    ENTRY_DRILL_OWN,
    ENTRY_BALANCED,
    ENTRY_BALANCED_DIRECTIONAL
} Entry;

static void drill(App *app, Record *record, const StudyOptions *options) {
    drill_run(app, record, options->setup, study_open_review);
}

static void open_named(App *app, const NamedOpening *opening, OpenStudy *open) {
    Record *record = record_from_start(POSITION_START, RULE_STANDARD);
    logica_play_all(&record->game, opening->moves);
    record_last_node(record);
    record_set_tag(record, TAG_EVENT, _(opening->name));
    open(app, record, &(StudyOptions){.setup = setup_for_menu(app, RULE_STANDARD)});
    record_destroy(record);
}

static void add_named(List *list, int32_t index) {
    enum { SQUARE_LENGTH = 2, MOVES_SHOWN = 12 };
    const char *moves = named_openings[index].moves;
    Text spaced = {0};
    for (int32_t i = 0; i < MOVES_SHOWN && *moves != '\0'; i++, moves += SQUARE_LENGTH) {
        text_sentence(&spaced, "%.*s", SQUARE_LENGTH, moves);
    }
    text_add(&spaced, *moves != '\0' ? " ..." : "");
    Item *item = list_add(list, index, _(named_openings[index].name), NULL);
    string_copy(item->aside, sizeof item->aside, spaced.data);
    text_free(&spaced);
}

static void choose_named(App *app, OpenStudy *open) {
    List list = {.title = _("Named openings")};
    for (int32_t i = 0; named_openings[i].name != NULL; i++) {
        add_named(&list, i);
    }
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        open_named(app, &named_openings[list_id(&list)], open);
    }
    list_empty(&list);
}

static void play_balanced(App *app, Rule rule) {
    LogicaSetup setup = setup_for_menu(app, rule);
    Error error;
    setup.xot = true;
    setup.players[SIDE_BLACK] = PLAYER_HUMAN;
    setup.players[SIDE_WHITE] = PLAYER_MACHINE;
    if (branch_ask_level(app, _("A balanced opening"), &setup) &&
        !play_start(app, &logica_type, &setup, "", &error)) {
        dialog_error(app, &error);
    }
}

static void open_entry(App *app, Entry entry) {
    switch (entry) {
    case ENTRY_LOOK:
        choose_named(app, study_run);
        break;
    case ENTRY_DRILL_NAMED:
        choose_named(app, drill);
        break;
    case ENTRY_DRILL_OWN:
        shelf_page_run(app, drill);
        break;
    case ENTRY_BALANCED:
        play_balanced(app, RULE_STANDARD);
        break;
    case ENTRY_BALANCED_DIRECTIONAL:
        play_balanced(app, RULE_DIRECTIONAL);
        break;
    }
}

void openings_page_run(App *app) {
    const char *balanced_note = _("Eight moves are drawn by lot, as XOT players do.");
    List list = {.title = _("Openings")};
    list_add(&list, ENTRY_LOOK, _("Study a named opening"),
             _("The Tiger, the Rose, the Cow and the rest, on the study board."));
    list_add(&list, ENTRY_DRILL_NAMED, _("Drill a named opening"),
             _("Play its moves from memory, and then on against the machine."));
    list_add(&list, ENTRY_DRILL_OWN, _("Drill one of your studies"),
             _("The machine takes you through each of its variations."));
    list_add(&list, ENTRY_BALANCED, _("Play from a balanced opening"), balanced_note);
    list_add(&list, ENTRY_BALANCED_DIRECTIONAL, _("Play from a balanced opening, directional"),
             balanced_note);
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        open_entry(app, (Entry)list_id(&list));
    }
    list_empty(&list);
}

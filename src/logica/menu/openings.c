/* The Openings menu: named lines to study and drill, and balanced ones to play from. */
#include "openings.h"

#include "app/dialog.h"
#include "logica/menu/library.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "logica/screens/quiz.h"
#include "logica/screens/setup.h"
#include "logica/screens/study.h"

/* What to do with a record that the player chooses. */
typedef enum { FOR_STUDY, FOR_DRILL } Purpose;

static void open_record(App *app, Record *record, const char *stored_id, Purpose purpose) {
    const LogicaSetup setup = setup_for_menu(app, record->game.rule);
    if (purpose == FOR_DRILL) {
        drill_run(app, record, setup);
    } else {
        study_run(app, record, &(StudyOptions){.setup = setup, .stored_id = stored_id});
    }
}

static void choose_studies(App *app, Purpose purpose) {
    Record *record = record_create();
    char id[SAVE_ID_SIZE];
    while (library_choose_study(app, record, id)) {
        open_record(app, record, id, purpose);
    }
    record_destroy(record);
}

typedef enum { ENTRY_LOOK, ENTRY_DRILL_NAMED, ENTRY_DRILL_OWN, ENTRY_BALANCED } OpeningsEntry;

static void open_named(App *app, const NamedOpening *opening, Purpose purpose) {
    Record *record = record_from_start(POSITION_START, RULE_STANDARD);
    logica_play_moves(&record->game, opening->moves);
    record_last_node(record);
    record_set_tag(record, TAG_EVENT, _(opening->name));
    open_record(app, record, NULL, purpose);
    record_destroy(record);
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

static void choose_named(App *app, Purpose purpose) {
    List list = {.title = _("Named openings")};
    for (int32_t i = 0; named_openings[i].name != NULL; i++) {
        add_named(&list, i);
    }
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        open_named(app, &named_openings[list_id(&list)], purpose);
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

static void open_openings_entry(App *app, Rule rule, OpeningsEntry entry) {
    switch (entry) {
    case ENTRY_LOOK:
        choose_named(app, FOR_STUDY);
        break;
    case ENTRY_DRILL_NAMED:
        choose_named(app, FOR_DRILL);
        break;
    case ENTRY_DRILL_OWN:
        choose_studies(app, FOR_DRILL);
        break;
    case ENTRY_BALANCED:
        play_balanced(app, rule);
        break;
    }
}

/* Only the standard game has named openings. */
void openings_menu_run(App *app, Rule rule) {
    List list = {.title = rule == RULE_STANDARD ? _("Openings") : _("Openings, directional")};
    if (rule == RULE_STANDARD) {
        list_add(&list, ENTRY_LOOK, _("Study a named opening"),
                 _("The Tiger, the Rose, the Cow and the rest, on the study board."));
        list_add(&list, ENTRY_DRILL_NAMED, _("Drill a named opening"),
                 _("Play its moves from memory, and then on against the machine."));
    }
    list_add(&list, ENTRY_DRILL_OWN, _("Drill one of your studies"),
             _("The machine takes you through each of its variations."));
    list_add(&list, ENTRY_BALANCED, _("Play from a balanced opening"),
             _("The first eight moves are drawn by lot, and favour neither side."));
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        open_openings_entry(app, rule, (OpeningsEntry)list_id(&list));
    }
    list_empty(&list);
}

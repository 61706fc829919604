#include "logica/school/drill.h"

#include "app/dialog.h"
#include "quiz.h"

#include <stdlib.h>
#include <string.h>

static bool ask_side(App *app, Side *side) {
    List list = {.title = _("Drill")};
    const char *note = _("You make that side's moves from memory, and the machine the other's.");
    list_add(&list, SIDE_BLACK, _("Play the black armies"), note);
    list_add(&list, SIDE_WHITE, _("Play the white armies"), note);
    const int32_t chosen = dialog_choose_once(app, &list);
    *side = chosen == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return chosen != NOTHING_CHOSEN;
}

static int32_t count_played(const bool *is_played, size_t nodes) {
    int32_t count = 0;
    for (size_t node = 0; node < nodes; node++) {
        if (is_played[node]) {
            count++;
        }
    }
    return count;
}

static const char *name_of(const Record *record) {
    const char *event = record_tag(record, TAG_EVENT);
    return event[0] != '\0' ? event : _("Your lines");
}

/* A line with a slip in it is not learnt, so it comes again. When all are, they begin anew. */
void drill_run(App *app, const Record *record, LogicaSetup setup, OpenReview *open_review) {
    const size_t nodes = (size_t)record->tree.count;
    const int32_t lines = tree_count_lines(&record->tree, ROOT);
    bool *is_learnt = allocate(nodes, sizeof(bool));
    Text corner = {0};
    Quiz quiz = {.title = _("Drill"),
                 .heading = name_of(record),
                 .nudge = _("That move is not in these lines. Try another, or ask for a hint."),
                 .closing_after_slip =
                     _("That is the whole line. It comes again, until you make no slip."),
                 .record = record,
                 .is_played = is_learnt,
                 .has_next = true,
                 .setup = &setup,
                 .open_review = open_review};
    for (bool goes_on = ask_side(app, &quiz.side); goes_on;) {
        if (count_played(is_learnt, nodes) == lines) {
            memset(is_learnt, 0, nodes * sizeof(bool));
        }
        const int32_t learnt = count_played(is_learnt, nodes);
        text_cut(&corner, 0);
        text_printf(&corner, _("line %d of %d"), learnt + 1, lines);
        quiz.corner = corner.data;
        quiz.closing = learnt + 1 == lines ? _("That was the last line, with no slip!")
                                           : _("That is the whole line, with no slip.");
        goes_on = quiz_run(app, &quiz).wants_next;
    }
    text_free(&corner);
    free(is_learnt);
}

#include "logica/school/course.h"

#include "app/dialog.h"
#include "logica/play/lessons.h"
#include "logica/rules/notation.h"
#include "notebook.h"
#include "quiz.h"

#include <assert.h>

Record *lesson_record(const BoardLesson *lesson) {
    Text text = {0};
    Position start;
    text_printf(&text, "%s X", lesson->board);
    const char *cells = text.data;
    const bool is_position = position_scan(&cells, &start, NULL);
    assert(is_position);
    (void)is_position;
    text_free(&text);
    Record *record = record_from_start(start, lesson->rule);
    record_add_note(record, _(lesson->task));
    logica_play_all(&record->game, lesson->moves);
    const NodeId last = record_last_node(record);
    record_comment_on(record, last, _(lesson->moral));
    if (lesson->then != NULL) {
        record_comment_on(record, record->tree.nodes[last].parent, _(lesson->then));
    }
    return record;
}

typedef struct {
    Notebook *notebook;
    const BoardLesson *lesson;
} LessonInPlay;

static void note_finished(void *context) {
    const LessonInPlay *in_play = context;
    notebook_note_done(in_play->notebook, SUBJECT_LESSON, in_play->lesson->name);
}

/* Returns whether the player goes on to the next. */
static bool teach(Notebook *notebook, int32_t index, int32_t count) {
    const BoardLesson *lesson = &board_lessons[index];
    const bool has_next = index + 1 < count;
    Record *record = lesson_record(lesson);
    LessonInPlay in_play = {notebook, lesson};
    Text corner = {0};
    text_printf(&corner, _("%d of %d"), index + 1, count);
    const char *closing =
        has_next ? _("Well done!")
                 : _("Well done! That was the last lesson: go back, and play a first game.");
    const QuizResult result = quiz_run(notebook->app, &(Quiz){.title = _("Lesson"),
                                                              .corner = corner.data,
                                                              .heading = _(lesson->title),
                                                              .nudge = _(lesson->nudge),
                                                              .closing = closing,
                                                              .closing_after_slip = closing,
                                                              .record = record,
                                                              .side = SIDE_BLACK,
                                                              .has_next = has_next,
                                                              .on_finished = note_finished,
                                                              .context = &in_play});
    text_free(&corner);
    record_destroy(record);
    return result.wants_next;
}

/* The first that is not done is selected. */
static void fill(List *list, const Training *training) {
    list_empty(list);
    list->selected = NOTHING_CHOSEN;
    for (int32_t i = 0; board_lessons[i].name != NULL; i++) {
        Item *item = list_add(list, i, _(board_lessons[i].title), NULL);
        if (training_has_done(training, board_lessons[i].name)) {
            string_copy(item->aside, sizeof item->aside, C_("lesson", "done"));
        } else if (list->selected == NOTHING_CHOSEN) {
            list->selected = i;
        }
    }
}

void course_run(App *app) {
    Notebook notebook = notebook_open(app);
    List list = {.title = _("Lessons for a beginner"), .primer = &logica_primer};
    fill(&list, &notebook.training);
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        for (int32_t index = list_id(&list); teach(&notebook, index, list.count); index++) {
        }
        fill(&list, &notebook.training);
    }
    list_empty(&list);
    notebook_close(&notebook);
}

/* Under the board come a row of moves, and then the words: a comment, and what the machine has to
 * say. */
#include "view.h"

#include "logica/play/scene.h"
#include "logica/play/words.h"
#include "logica/study/review_words.h"
#include "panel.h"
#include "strip.h"
#include "words.h"

enum { USUAL_WORD_ROWS = 3, TITLE_WITHOUT_EVENT = 52 };

static void name_player(Scene *scene, Side side, const char *name) {
    if (name[0] != '\0') {
        string_copy(scene->players[side].name, RECORD_TEXT, name);
    }
}

static void mark_squares(const Study *study, Scene *scene) {
    const Answer *values = &study->analysing.analysis.answer;
    scene->mark_legal = true;
    if (values->count > 0) {
        scene->values = values;
        scene->suggestion = &values->moves[0].move;
    }
    if (study->is_trying || cursor_is_choosing(study->cursor)) {
        scene->cursor = study->cursor.square;
        scene->line = study->cursor.line;
    }
}

static Scene scene_for(const Study *study) {
    Scene scene = scene_of(study_line(study));
    scene.shown = study->shown;
    scene.title = study_line(study)->rule == RULE_STANDARD ? _("Study") : _("Study, directional");
    scene.monochrome = setup_is_monochrome(&study->options.setup);
    name_player(&scene, SIDE_BLACK, record_tag(study->record, TAG_BLACK));
    name_player(&scene, SIDE_WHITE, record_tag(study->record, TAG_WHITE));
    mark_squares(study, &scene);
    return scene;
}

/* The event, or else the date, goes with the move's number if there is room. */
static void describe_corner(const Study *study, Text *out) {
    Text event = {0};
    text_add(&event, record_tag(study->record, TAG_EVENT));
    if (event.length == 0) {
        record_describe_date(study->record, &event);
    }
    if (event.length > 0 &&
        canvas_measure(event.data) <= study->layout.title.width - TITLE_WITHOUT_EVENT) {
        text_printf(out, "%s %s ", event.data, glyph(GLYPH_DOT));
    }
    text_printf(out, _("Move %d of %d"), study->shown, study_line(study)->count);
    text_free(&event);
}

static void describe_first_steps(const Study *study, Text *out) {
    const Position position = study_position(study);
    text_sentence(out, _("%s to move."), side_noun(position.side));
    if (study_line(study)->count == 0) {
        text_sentence(out, _("Each number is the final lead that the move there promises."));
    }
}

/* What matters most comes last, since a message that is too long loses its beginning. */
static void compose_message(const Study *study, Text *out) {
    const int32_t mistake = study_mistake_in_view(study);
    if (study->screen.message.length > 0) {
        text_add(out, study->screen.message.data);
        return;
    }
    if (cursor_is_choosing(study->cursor)) {
        cursor_describe_choice(study->cursor, study_position(study).board, out);
        return;
    }
    if (mistake != NO_PLY) {
        describe_mistake(&study->review, mistake, out);
    }
    describe_end_of_line(study, out);
    if (out->length > 0 || comment_in_view(study)[0] != '\0') {
        return;
    }
    if (study->shown > 0) {
        describe_ply(study_line(study), study->shown - 1, false, out);
    } else {
        describe_first_steps(study, out);
    }
}

/* A comment takes what the message leaves, and a row at least. */
static void draw_words(const Study *study, Rect area, const char *message) {
    const char *comment = comment_in_view(study);
    const int32_t wanted = paragraph_height(comment, area.width);
    const int32_t spare = area.height - paragraph_height(message, area.width);
    const int32_t rows = min32(wanted, max32(spare, area.height > 1 ? 1 : 0));
    draw_paragraph(rect_top(area, rows), ON_PAGE(INK_ACCENT), comment, false);
    if (rows > 0 && rows < wanted) {
        draw_at_right(rect_row(area, rows - 1), 0, ON_PAGE(INK_DIM), " ...");
    }
    draw_message(rect_below(area, rows), message_style(study->screen.warning), message);
}

/* The board moves up to its title, for the sake of the row of moves. Returns what is under it. */
static Rect make_room(Layout *layout, Rect area) {
    if (layout->panel.width > 0 && layout->board.y > rect_bottom(layout->title)) {
        layout->board.y--;
        layout->squares.y--;
        layout->panel.y--;
    }
    const int32_t top = rect_bottom(layout->board);
    const Rect under = {layout->message.x, top, layout->message.width, rect_bottom(area) - top};
    layout->message = (Rect){0};
    return under.height > USUAL_WORD_ROWS + 1 ? rect_below(under, 1) : under;
}

/* With no panel, the first words say who leads. */
static void describe_briefly(const Study *study, Text *out) {
    name_lead(study, out);
    if (out->length > 0) {
        text_char(out, '.');
    }
}

void study_draw(Screen *screen, Rect area) {
    Study *study = study_of(screen);
    Scene scene = scene_for(study);
    Text corner = {0};
    Text message = {0};
    Text words = {0};
    study->layout = layout_plan(area);
    study->link_count = 0;
    Rect under = make_room(&study->layout, area);
    describe_corner(study, &corner);
    scene.corner = corner.data;
    scene_draw(&scene, &study->layout);
    if (study->layout.panel.width > 0) {
        panel_draw(study, scene_draw_players(&scene, &study->layout, true));
    } else {
        describe_briefly(study, &words);
    }
    if (under.height > 1) {
        strip_draw(study, rect_row(under, 0));
        under = rect_below(under, 1);
    }
    compose_message(study, &message);
    text_sentence(&words, "%s", text_string(&message));
    draw_words(study, under, text_string(&words));
    text_free(&corner);
    text_free(&message);
    text_free(&words);
}

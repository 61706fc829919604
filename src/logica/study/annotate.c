#include "annotate.h"

#include "app/dialog.h"

#include <string.h>

bool is_after_a_move(const Screen *screen, Error *why) {
    return study_of(screen)->shown > 0 || fail(why, _("Go to a move first."));
}

bool has_just_pruned(const Screen *screen, Error *why) {
    (void)why;
    return study_of(screen)->pruned.node != NO_NODE;
}

bool can_promote(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    return tree_variation_start(study_tree(study), study_node(study)) != NO_NODE ||
           fail(why, _("This is the main line."));
}

bool is_stored(const Screen *screen, Error *why) {
    return study_of(screen)->slot.is_stored || fail(why, _("Nothing has been added to this game."));
}

static bool fits(Screen *screen, size_t length, size_t limit) {
    if (length > limit) {
        screen_refuse(screen, text_too_long(limit).text);
    }
    return length <= limit;
}

/* In line mode an empty answer keeps a comment, so a dash is what takes it away. */
static bool is_dash(const Text *text) {
    return strcmp(text->data, "-") == 0;
}

/* Puts the new comment in `comment`, and returns whether to keep it. Text that follows the
 * command's word goes after the comment, since a person may not have seen that there is one. */
static bool edit_comment(Screen *screen, const char *old, Text *comment) {
    App *app = screen->app;
    Text typed = {0};
    if (screen_take_rest_of_line(screen, &typed)) {
        const bool adds = old[0] != '\0' && !is_dash(&typed);
        text_printf(comment, "%s%s%s", adds ? old : "", adds ? "\n" : "", typed.data);
        text_free(&typed);
        return fits(screen, comment->length, RECORD_COMMENT_LIMIT);
    }
    text_add(comment, old);
    const char *question = app->full_screen ? _("Your comment on this position:")
                                            : _("Your comment on this position, or - for none:");
    if (dialog_edit(app, _("Comment"), question, RECORD_COMMENT_LIMIT, comment)) {
        return true;
    }
    /* When the link drops, what was being added is kept. */
    return input_interrupted() && comment->length <= RECORD_COMMENT_LIMIT &&
           strncmp(comment->data, old, strlen(old)) == 0;
}

void annotate_comment(Screen *screen) {
    Study *study = study_of(screen);
    const NodeId node = study_node(study);
    const char *old = tree_comment(study_tree(study), node);
    Text text = {0};
    if (edit_comment(screen, old, &text) && strcmp(text.data, old) != 0) {
        text_cut(&study_tree(study)->nodes[node].comment, 0);
        record_comment_on(study->record, node, is_dash(&text) ? "" : text.data);
        study_edited(study);
        screen_clear_message(screen);
        screen_changed(screen);
    }
    text_free(&text);
}

void annotate_rating(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    const int32_t rating = word_index(rating_signs, input->text);
    if (rating < 0) {
        screen_refuse(screen, _("Mark a move with !, ?, !!, ??, !? or ?!, or with nothing."));
        return;
    }
    study_tree(study)->nodes[study_node(study)].rating = (Rating)rating;
    study_edited(study);
    screen_tell(screen, rating != RATING_NONE ? _("The move is marked.") : _("The mark is gone."));
}

void annotate_title(Screen *screen) {
    Study *study = study_of(screen);
    Text title = {0};
    text_add(&title, record_tag(study->record, TAG_EVENT));
    if (screen_take_rest_of_line(screen, &title)
            ? fits(screen, title.length, RECORD_TEXT - 1)
            : dialog_edit(screen->app, _("Study"), _("What is this study called?"), RECORD_TEXT - 1,
                          &title)) {
        record_set_tag(study->record, TAG_EVENT, title.data);
        study_edited(study);
        screen_tell(screen, _("It is kept with your studies."));
    }
    text_free(&title);
}

bool has_unplayed_moves(const Screen *screen, Error *why) {
    return record_has_slip(study_of(screen)->record) ||
           fail(why, _("This game has no slip to repair."));
}

void annotate_repair(Screen *screen) {
    Study *study = study_of(screen);
    Record *record = study->record;
    Text question = {0};
    Text answer = {0};
    text_printf(
        &question,
        _("From move %d on, the game is written as: %s\nWhat belongs in place of '%s'? Type a "
          "move, several if some were left out, or - for none:"),
        record->game.count + 1, excerpt(record_tag(record, TAG_UNPLAYED)).text,
        record_slip(record).text);
    if (screen_take_rest_of_line(screen, &answer) ||
        (dialog_ask(screen->app, _("Repair"), question.data, &answer) && answer.length > 0)) {
        const bool is_whole = record_repair(record, answer.data, NULL);
        study->slot.original = original_of(record);
        study_edited(study);
        study_go_to_node(study, tree_line_end(study_tree(study), ROOT));
        if (is_whole) {
            screen_tell(screen, _("The game is repaired."));
        }
    }
    text_free(&question);
    text_free(&answer);
}

void annotate_promote(Screen *screen) {
    Study *study = study_of(screen);
    Tree *tree = study_tree(study);
    tree_promote(tree, tree_variation_start(tree, study_node(study)));
    study_edited(study);
    screen_tell(screen, can_promote(screen, NULL) ? _("This variation now comes first.")
                                                  : _("This is now the main line."));
}

/* A bare line is soon played again, but comments and variations are work. */
static bool may_prune(const Study *study) {
    const Tree *tree = study_tree(study);
    const int32_t lines = tree_count_lines(tree, study_node(study));
    const int32_t comments = tree_count_comments(tree, study_node(study));
    if (lines == 1 && comments == 0) {
        return true;
    }
    Text note = {0};
    text_printf(&note, _("Lines that go with it: %d. Comments: %d."), lines, comments);
    const bool confirmed = dialog_confirm(study->screen.app, _("Cut this move off?"),
                                          _("Yes, with its variations and comments"), note.data);
    text_free(&note);
    return confirmed;
}

/* A trial may have begun in what is cut off, so it ends. */
void annotate_prune(Screen *screen) {
    Study *study = study_of(screen);
    if (!may_prune(study)) {
        return;
    }
    Tree *tree = study_tree(study);
    const NodeId node = study_node(study);
    const NodeId elder = tree_prune(tree, node);
    study->is_trying = false;
    study_edited(study);
    study_go_to_node(study, tree->nodes[node].parent);
    study->pruned = (Pruned){node, elder};
    screen_tell(screen,
                _("The move is cut off, with all that followed. To put it back, undo now."));
}

void annotate_unprune(Screen *screen) {
    Study *study = study_of(screen);
    const Pruned pruned = study->pruned;
    tree_graft(study_tree(study), pruned.node, pruned.elder);
    study_edited(study);
    study_go_to_node(study, pruned.node);
}

void annotate_delete(Screen *screen) {
    Study *study = study_of(screen);
    Error error;
    if (!dialog_confirm(screen->app, _("Delete this study?"),
                        _("Yes, with its variations and comments"),
                        _("The game that it came from stays where it is."))) {
        return;
    }
    if (!study_delete(&study->slot, &error)) {
        screen_refuse(screen, app_cause_of(screen->app, &error));
        return;
    }
    study->is_save_due = study->save_failed = false;
    screen_close(screen);
}

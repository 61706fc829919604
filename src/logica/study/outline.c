#include "outline.h"

#include "app/dialog.h"
#include "logica/rules/notation.h"

enum { MOVES_SHOWN = 10, INDENT = 2, DEEPEST_INDENT = 8 };

/* Any other entry's id is its node. */
enum { ID_WHOLE_TEXT = INT32_MAX };

/* A move, as the walk through the tree comes to it. */
typedef struct {
    NodeId node;
    Position before;
    int32_t number;
    int32_t depth; /* of variations within variations */
} Step;

static Step step_after(const Tree *tree, Step step) {
    return (Step){.node = tree->nodes[step.node].child,
                  .before = position_after(step.before, tree->nodes[step.node].move),
                  .number = step.number + 1,
                  .depth = step.depth};
}

static void add_entry(List *list, const Tree *tree, Step first, int32_t moves, const char *words) {
    Text label = {0};
    Step step = first;
    text_printf(&label, "%*s%d", INDENT * min32(first.depth, DEEPEST_INDENT), "", first.number);
    for (int32_t i = 0; i < moves && step.node != NO_NODE; i++) {
        const Node *node = &tree->nodes[step.node];
        text_printf(&label, " %s%s", move_text(step.before.board, node->move).text,
                    rating_signs[node->rating]);
        step = step_after(tree, step);
    }
    if (words[0] != '\0') {
        text_printf(&label, ": %s", words);
    } else if (step.node != NO_NODE) {
        text_add(&label, " ...");
    }
    list_add(list, first.node, label.data, words);
    text_free(&label);
}

/* The line that starts with `first`, and under it its comments and variations. */
static void add_line(List *list, const Tree *tree, Step first) {
    add_entry(list, tree, first, MOVES_SHOWN, "");
    first.depth++;
    for (Step step = first; step.node != NO_NODE; step = step_after(tree, step)) {
        const Node *node = &tree->nodes[step.node];
        if (node->comment.length > 0) {
            add_entry(list, tree, step, 1, node->comment.data);
        }
        if (tree->nodes[node->parent].child != step.node) {
            continue; /* its siblings are listed with the first of them */
        }
        Step other = step;
        for (other.node = node->sibling; other.node != NO_NODE;
             other.node = tree->nodes[other.node].sibling) {
            add_line(list, tree, other);
        }
    }
}

static void show_whole_text(const Study *study) {
    Text moves = {0};
    record_write_moves(study->record, &moves);
    dialog_page(study->screen.app, "PGN", text_string(&moves));
    text_free(&moves);
}

void outline_show(Screen *screen) {
    Study *study = study_of(screen);
    const Tree *tree = study_tree(study);
    List list = {.title = _("Variations and comments")};
    add_line(&list, tree,
             (Step){.node = tree->nodes[ROOT].child,
                    .before = logica_position(study_line(study), 0),
                    .number = 1});
    list_add(&list, ID_WHOLE_TEXT, _("Read it all, as PGN"),
             _("PGN gives one number to each pair of moves."));
    const int32_t chosen = dialog_choose_once(screen->app, &list);
    if (chosen == ID_WHOLE_TEXT) {
        show_whole_text(study);
    } else if (chosen != NOTHING_CHOSEN) {
        study_go_to_node(study, chosen);
    }
    screen_changed(screen);
}

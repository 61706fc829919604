#include "walk.h"

#include "app/dialog.h"
#include "thinking.h"

enum { LONG_STEP = 10 };

static void show_ply(Study *study, int32_t ply) {
    study_go_to(study, study_spot_at(study, ply));
}

static void step_by(Screen *screen, int32_t plies) {
    Study *study = study_of(screen);
    show_ply(study, study->shown + plies);
}

void walk_forward(Screen *screen) {
    step_by(screen, 1);
}

void walk_back(Screen *screen) {
    step_by(screen, -1);
}

void walk_across(Screen *screen, const Input *input) {
    step_by(screen, action_across(input->key.action));
}

void walk_by_wheel(Screen *screen, const Input *input) {
    step_by(screen, event_down(&input->key));
}

void walk_far(Screen *screen, const Input *input) {
    step_by(screen, event_down(&input->key) * LONG_STEP);
}

void walk_to_end(Screen *screen, const Input *input) {
    step_by(screen, event_down(&input->key) * MAX_PLIES);
}

void walk_to_typed(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    int32_t ply;
    if (parse_int32(input->text, 0, study_line(study)->count, &ply)) {
        show_ply(study, ply);
    } else {
        screen_tell(screen, _("Type a number from 0 to %d."), study_line(study)->count);
    }
}

void walk_to_asked(Screen *screen) {
    Study *study = study_of(screen);
    int32_t ply = study->shown;
    if (dialog_number(screen->app, _("Jump"), _("To which move?"), 0, study_line(study)->count,
                      &ply)) {
        show_ply(study, ply);
    }
}

static bool forks_at(const Study *study, int32_t ply) {
    return ply >= 1 && ply <= study_line(study)->count &&
           tree_count_children(study_tree(study), study->path[ply - 1]) > 1;
}

/* The move on show if it has others in its place, or else the next, or else the latest that has. */
static NodeId nearest_fork(const Study *study) {
    if (!forks_at(study, study->shown) && forks_at(study, study->shown + 1)) {
        return study->path[study->shown + 1];
    }
    for (int32_t ply = study->shown; ply >= 1; ply--) {
        if (forks_at(study, ply)) {
            return study->path[ply];
        }
    }
    return NO_NODE;
}

bool has_other_moves(const Screen *screen, Error *why) {
    return nearest_fork(study_of(screen)) != NO_NODE ||
           fail(why, _("There is no variation here: try a move to make one."));
}

/* They go round. */
static NodeId next_in_its_place(const Tree *tree, NodeId node) {
    const Node *it = &tree->nodes[node];
    return it->sibling != NO_NODE ? it->sibling : tree->nodes[it->parent].child;
}

void walk_to_other_move(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    const Tree *tree = study_tree(study);
    const NodeId fork = nearest_fork(study);
    NodeId other = next_in_its_place(tree, fork);
    while (input->key.action == ACTION_UP && next_in_its_place(tree, other) != fork) {
        other = next_in_its_place(tree, other);
    }
    study_go_to_node(study, other);
}

/* The line on show counts, even before it parts from the main one. */
bool is_in_variation(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    return tree_variation_start(study_tree(study), study_spot_at(study, 0).line_end) != NO_NODE ||
           fail(why, _("This is the main line."));
}

void walk_to_main_line(Screen *screen) {
    Study *study = study_of(screen);
    const Tree *tree = study_tree(study);
    NodeId node = study_node(study);
    for (NodeId start; (start = tree_variation_start(tree, node)) != NO_NODE;) {
        node = tree->nodes[start].parent;
    }
    study_go_to_node(study, node);
    screen_tell(screen, _("Back on the game's line."));
}

/* After the last it goes round to the first. */
void walk_if_mistake_is_found(Study *study) {
    const Review *review = &study->review;
    const bool is_at_end = study->shown == study_line(study)->count;
    int32_t ply = review_next_mistake(review, is_at_end ? 0 : study->shown + 1);
    if (ply == NO_PLY && review_is_done(review)) {
        ply = review_next_mistake(review, 0);
    }
    if (ply != NO_PLY) {
        show_ply(study, ply);
    } else if (review_is_done(review)) {
        study->reviewing.seeks_mistake = false;
        screen_tell(&study->screen, _("The review has found no mistake."));
    }
}

void walk_to_next_mistake(Screen *screen) {
    Study *study = study_of(screen);
    if (screen->app->full_screen) {
        screen_tell(screen, _("Reviewing..."));
        study->reviewing.seeks_mistake = true;
    } else {
        thinking_finish_review(study);
    }
    walk_if_mistake_is_found(study);
}

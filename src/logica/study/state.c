#include "state.h"

const Verdict *study_verdict(const Study *study, int32_t ply) {
    const bool is_known =
        ply >= 0 && ply < study_line(study)->count && study->review.verdicts[ply].is_known;
    return is_known ? &study->review.verdicts[ply] : NULL;
}

int32_t study_mistake_in_view(const Study *study) {
    for (int32_t ply = study->shown; ply >= study->shown - 1; ply--) {
        const Verdict *verdict = study_verdict(study, ply);
        if (verdict != NULL && verdict->is_mistake) {
            return ply;
        }
    }
    return NO_PLY;
}

void study_game_so_far(const Study *study, Logica *game) {
    *game = *study_line(study);
    logica_rewind(game, study->shown);
}

static void show_line(Study *study, NodeId end) {
    tree_path(study_tree(study), end, study->path);
    tree_replay(study_tree(study), end, &study->review.game);
    review_refresh(&study->review);
}

void study_go_to(Study *study, Spot spot) {
    if (spot.line_end != study->path[study_line(study)->count]) {
        show_line(study, spot.line_end);
    }
    study->shown = clamp32(spot.ply, 0, study_line(study)->count);
    study->cursor.line = LINE_ALL;
    study->pruned.node = NO_NODE;
    study->reviewing.seeks_mistake = false;
    study->analysing.is_due = true;
    study->analysing.is_solving = false;
    if (study->archive != NULL) {
        archive_explore(study->archive, study_position(study), study_line(study)->rule,
                        &study->explored);
    }
    screen_clear_message(&study->screen);
    screen_changed(&study->screen);
}

void study_go_to_node(Study *study, NodeId node) {
    NodeId path[MAX_PLIES + 1];
    const Tree *tree = study_tree(study);
    study_go_to(study, (Spot){tree_line_end(tree, node), tree_path(tree, node, path)});
}

/* A younger sibling with the same move. */
static NodeId twin_of(Tree *tree, NodeId node) {
    for (NodeId other = tree->nodes[node].sibling; other != NO_NODE;
         other = tree->nodes[other].sibling) {
        if (move_equal(tree->nodes[other].move, tree->nodes[node].move)) {
            return other;
        }
    }
    return tree_add(tree, tree->nodes[node].parent, tree->nodes[node].move);
}

/* Where the original game ends, if it has a result and the study still has its moves; or NO_NODE.
 */
static NodeId result_node(const Study *study) {
    const OriginalGame *original = &study->slot.original;
    return original->result.winner != WINNER_UNKNOWN
               ? tree_find_line_end(study_tree(study), &original->game)
               : NO_NODE;
}

NodeId study_reach(Study *study, NodeId from, Move move) {
    Tree *tree = study_tree(study);
    if (from != ROOT && from == result_node(study)) {
        from = twin_of(tree, from);
    }
    const NodeId known = tree_find(tree, from, move);
    return known != NO_NODE ? known : tree_add(tree, from, move);
}

NodeId study_reach_end_of(Study *study, const Logica *game) {
    NodeId node = ROOT;
    for (int32_t ply = 0; ply < game->count; ply++) {
        node = study_reach(study, node, game->plies[ply].move);
    }
    return node;
}

NodeId study_restore_game(Study *study, const Record *asked) {
    Tree *tree = study_tree(study);
    NodeId end = tree_find_line_end(tree, &asked->game);
    if (end != NO_NODE) {
        return end;
    }
    end = study_reach_end_of(study, &asked->game);
    /* A result needs a line that ends where the game did. */
    const bool needs_own_end = end != ROOT && tree->nodes[end].child != NO_NODE &&
                               original_of(asked).result.winner != WINNER_UNKNOWN;
    return needs_own_end ? tree_add(tree, tree->nodes[end].parent, tree->nodes[end].move) : end;
}

void study_follow_tree(Study *study) {
    record_follow_tree(study->record);
    if (tree_line_end(study_tree(study), ROOT) == result_node(study)) {
        study->record->stated = study->slot.original.result;
    }
}

/* A click may come before the next frame, and must not lead to a node that is gone. */
void study_edited(Study *study) {
    study_follow_tree(study);
    study->link_count = 0;
    study->pruned.node = NO_NODE;
    study->is_save_due = true;
}

void study_add_link(Study *study, ClickTarget link) {
    if (study->link_count < MOST_LINKS) {
        study->links[study->link_count++] = link;
    }
}

#include "state.h"

const Verdict *study_verdict(const Study *study, int32_t ply) {
    const bool is_given =
        ply >= 0 && ply < study_line(study)->count && study->review.verdicts[ply].is_given;
    return is_given ? &study->review.verdicts[ply] : NULL;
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

static const Verdict *kept_verdict(const Reviewing *reviewing, const Ply *ply) {
    for (size_t i = 0; i < reviewing->kept_count; i++) {
        const Judged *kept = &reviewing->kept[i];
        if (move_equal(kept->ply.move, ply->move) &&
            board_equal(kept->ply.before.board, ply->before.board)) {
            return &kept->verdict;
        }
    }
    return NULL;
}

void study_recall_verdicts(Study *study) {
    Review *review = &study->review;
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        const Verdict *kept = kept_verdict(&study->reviewing, &review->game.plies[ply]);
        review->verdicts[ply] = kept != NULL ? *kept : (Verdict){0};
    }
}

static void show_line(Study *study, NodeId end) {
    tree_path(study_tree(study), end, study->path);
    tree_replay(study_tree(study), end, &study->review.game);
    study_recall_verdicts(study);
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

void study_edited(Study *study) {
    record_follow_tree(study->record);
    study->pruned.node = NO_NODE;
    study->unsaved = true;
}

void study_add_link(Study *study, Link link) {
    if (study->link_count < MOST_LINKS) {
        study->links[study->link_count++] = link;
    }
}

/* Which of the review's mistakes the study board shows, and going from one to the next. */
#include "study_state.h"

/* ---- Any mistake of the current line ---- */

static bool is_mistake_to_show(const Study *study, int32_t ply) {
    return study_verdict(study, ply) != NULL &&
           review_has_mistake(&study->review, study->options.own, ply);
}

static int32_t mistake_just_made(const Study *study) {
    return is_mistake_to_show(study, study->shown - 1) ? study->shown - 1 : NO_PLY;
}

int32_t study_mistake_here(const Study *study) {
    return is_mistake_to_show(study, study->shown) ? study->shown : mistake_just_made(study);
}

int32_t study_mistake_in_view(const Study *study) {
    return study_hides_values(study) ? mistake_just_made(study) : study_mistake_here(study);
}

int32_t study_next_mistake(const Study *study, int32_t ply) {
    return review_next_mistake(&study->review, study->options.own, ply);
}

/* ---- The biggest mistakes ---- */

static void update_biggest_mistakes(Study *study) {
    BiggestMistakes *biggest = &study->biggest_mistakes;
    int32_t plies[MAX_BIGGEST_MISTAKES];
    const NodeId line_end = study_game_end(study);
    if (study_at_ply(study, 0).line_end == line_end) {
        biggest->line_end = line_end;
        biggest->count =
            review_worst(&study->review, study->options.own, plies, MAX_BIGGEST_MISTAKES);
        for (int32_t i = 0; i < biggest->count; i++) {
            biggest->mistakes[i] = review_mistake(&study->review, plies[i]);
            biggest->nodes[i] = study->path[plies[i] + 1];
        }
    } else if (biggest->line_end != line_end) {
        biggest->count = 0;
    }
}

/* Returns the node's place among the biggest mistakes, or their count if it is not one. */
static int32_t rank_of(const BiggestMistakes *biggest, NodeId node) {
    int32_t rank = 0;
    while (rank < biggest->count && biggest->nodes[rank] != node) {
        rank++;
    }
    return rank;
}

bool study_is_biggest_mistake(const Study *study, int32_t ply) {
    const BiggestMistakes *biggest = &study->biggest_mistakes;
    return study_verdict(study, ply) != NULL &&
           rank_of(biggest, study->path[ply + 1]) < biggest->count;
}

bool study_is_explaining(const Study *study) {
    return study->biggest_mistakes.is_explaining && !study_hides_values(study) &&
           study_is_biggest_mistake(study, study->shown);
}

void study_explain_mistake(Study *study, TreePosition position) {
    study_go_to(study, position);
    study->biggest_mistakes.last_explained = study->path[position.ply + 1];
    study->biggest_mistakes.is_explaining = true;
}

/* ---- Going to the next one. After the last comes the first. ---- */

static bool go_to_next_mistake(Study *study) {
    const bool is_at_end = study->shown == study_line(study)->count;
    int32_t ply = study_next_mistake(study, is_at_end ? 0 : study->shown + 1);
    if (ply == NO_PLY && review_is_done(&study->review)) {
        ply = study_next_mistake(study, 0);
    }
    if (ply != NO_PLY) {
        study_go_to_ply(study, ply);
    }
    return ply != NO_PLY;
}

/* Which mistake is the biggest is not known until the review is done. */
static bool go_to_next_biggest_mistake(Study *study) {
    const BiggestMistakes *biggest = &study->biggest_mistakes;
    if (!review_is_done(&study->review) || biggest->count == 0) {
        return false;
    }
    const int32_t next = rank_of(biggest, biggest->last_explained) + 1;
    study_explain_mistake(
        study, study_at_ply(study, biggest->mistakes[next < biggest->count ? next : 0].index));
    return true;
}

void study_update_mistakes(Study *study) {
    update_biggest_mistakes(study);
    if (study->seeking == SEEK_NOTHING) {
        return;
    }
    const bool is_found = study->seeking == SEEK_BIGGEST_MISTAKE ? go_to_next_biggest_mistake(study)
                                                                 : go_to_next_mistake(study);
    if (!is_found && review_is_done(&study->review)) {
        study->seeking = SEEK_NOTHING;
        screen_message(&study->screen, study->options.own.is_one_side
                                           ? _("The review has found no mistake of yours.")
                                           : _("The review has found no mistake."));
    }
}

void study_seek(Study *study, Seek seek) {
    if (seek == SEEK_BIGGEST_MISTAKE) {
        study_switch_line(study, study_game_end(study));
    }
    if (study->screen.app->full_screen) {
        screen_message(&study->screen, _("Reviewing..."));
    } else if (!study_finish_review(study)) {
        return;
    }
    study->seeking = seek;
    study_update_mistakes(study);
}

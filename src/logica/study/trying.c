#include "trying.h"

#include "logica/rules/notation.h"
#include "thinking.h"
#include "words.h"

bool can_move_here(const Screen *screen, Error *why) {
    return !board_finished(study_position(study_of(screen)).board) ||
           fail(why, _("The game is over here: go back a move first."));
}

bool is_trying(const Screen *screen, Error *why) {
    (void)why;
    return study_of(screen)->is_trying;
}

bool is_aiming(const Screen *screen, Error *why) {
    (void)why;
    return cursor_is_choosing(study_of(screen)->cursor);
}

bool is_walking(const Screen *screen, Error *why) {
    return !screen->app->full_screen || (!is_trying(screen, why) && !is_aiming(screen, why));
}

bool can_begin_trial(const Screen *screen, Error *why) {
    return !is_trying(screen, why) && can_move_here(screen, why);
}

bool can_place_here(const Screen *screen, Error *why) {
    return is_trying(screen, why) && can_move_here(screen, why);
}

static void point_at_best_move(Study *study) {
    const Answer *answer = &study->analysing.analysis.answer;
    if (answer->count > 0 && !study->analysing.is_due) {
        study->cursor = (Cursor){.square = answer->moves[0].move.square, .line = LINE_ALL};
    }
}

void trial_begin(Screen *screen) {
    Study *study = study_of(screen);
    study->is_trying = true;
    study->trial_start = study_spot_at(study, study->shown);
    point_at_best_move(study);
    screen_clear_message(screen);
    screen_changed(screen);
}

void trial_stop(Screen *screen) {
    study_of(screen)->is_trying = false;
}

void trial_leave(Screen *screen) {
    Study *study = study_of(screen);
    Spot spot = study->trial_start;
    spot.line_end = tree_line_end(study_tree(study), spot.line_end);
    trial_stop(screen);
    study_go_to(study, spot);
    screen_tell(screen, _("Back on the game's line."));
}

static void go_by(Study *study, Move move) {
    const Logica *line = study_line(study);
    if (study->shown < line->count && move_equal(line->plies[study->shown].move, move)) {
        study_go_to(study, study_spot_at(study, study->shown + 1));
        return;
    }
    const int32_t nodes_before = study_tree(study)->count;
    const NodeId node = study_reach(study, study_node(study), move);
    if (study_tree(study)->count > nodes_before) {
        study_edited(study);
    }
    study_go_to_node(study, node);
}

/* A transcript may spell out a forced pass, which has been played already. */
static void play(Study *study, const char *move) {
    Written written;
    Logica game;
    Error error;
    if (written_scan(move, &written) == 0) {
        return;
    }
    study_game_so_far(study, &game);
    if (written.square == SQUARE_PASS && logica_just_passed(&game)) {
        return;
    }
    if (logica_play_written(&game, written, &error)) {
        go_by(study, game.plies[game.count - 1].move);
    } else {
        screen_refuse(&study->screen, error.text);
    }
}

void try_typed(Screen *screen, const Input *input) {
    play(study_of(screen), input->text);
}

void try_push(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    Error why;
    screen_clear_message(screen);
    if (!cursor_push(&study->cursor, study_position(study).board, input->key.action, &why)) {
        screen_refuse(screen, why.text);
    }
}

void try_next_line(Screen *screen) {
    Study *study = study_of(screen);
    screen_clear_message(screen);
    cursor_next_line(&study->cursor, study_position(study).board);
}

void try_take_back(Screen *screen) {
    screen_clear_message(screen);
    study_of(screen)->cursor.line = LINE_ALL;
}

void try_act(Screen *screen) {
    Study *study = study_of(screen);
    screen_clear_message(screen);
    play(study,
         cursor_act(&study->cursor, study_position(study).board, study_line(study)->rule).text);
}

static void follow_link(Study *study, int32_t x, int32_t y) {
    for (int32_t i = 0; i < study->link_count; i++) {
        const ClickTarget *link = &study->links[i];
        if (!rect_holds(link->area, x, y)) {
            continue;
        }
        if (link->move.text[0] != '\0') {
            play(study, link->move.text);
        } else {
            study_go_to(study, link->spot);
        }
        return;
    }
}

void try_click(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    const int32_t square = layout_square_at(&study->layout, input->key.x, input->key.y);
    if (square == NO_SQUARE) {
        follow_link(study, input->key.x, input->key.y);
        return;
    }
    screen_clear_message(screen);
    play(study,
         cursor_click(&study->cursor, study_position(study).board, study_line(study)->rule, square)
             .text);
}

void try_best(Screen *screen) {
    Study *study = study_of(screen);
    if (!screen->app->full_screen) {
        thinking_look_longer(study);
        describe_analysis(study, &screen->message);
    } else if (study->is_trying) {
        point_at_best_move(study);
    } else {
        trial_begin(screen);
    }
}

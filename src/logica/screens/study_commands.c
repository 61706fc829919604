/* The commands of the study board, in groups, each after the conditions under which it works. The
 * table of them all is at the end. */
#include "study_state.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "logica/rules/notation.h"
#include "logica/screens/drill.h"
#include "logica/screens/export.h"
#include "logica/screens/match.h"
#include "logica/screens/setup.h"
#include "logica/screens/trainer.h"
#include "logica/view/annotate.h"
#include "logica/view/describe.h"

#include <string.h>

/* ---- Stepping through the game ---- */

enum { LONG_STEP = 10 };

static bool is_trying(const Screen *screen, Error *why) {
    (void)why;
    return study_of(screen)->is_trying;
}

/* Whether the direction keys step through the game, rather than move the cursor. */
static bool is_stepping(const Screen *screen, Error *why) {
    return !screen->app->full_screen || (!is_trying(screen, why) && !is_choosing_line(screen, why));
}

static void step_by(Screen *screen, int32_t plies) {
    Study *study = study_of(screen);
    study_go_to_ply(study, study->shown + plies);
}

static void step_forward(Screen *screen) {
    step_by(screen, 1);
}

static void step_back(Screen *screen) {
    step_by(screen, -1);
}

static void step_by_key(Screen *screen, const Input *input) {
    step_by(screen, action_dx(input->key.action));
}

static void step_by_wheel(Screen *screen, const Input *input) {
    step_by(screen, event_dy(&input->key));
}

static void step_a_page(Screen *screen, const Input *input) {
    step_by(screen, event_dy(&input->key) * LONG_STEP);
}

static void go_to_start_or_end(Screen *screen, const Input *input) {
    step_by(screen, event_dy(&input->key) * MAX_PLIES);
}

static void go_to_typed_ply(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    int32_t ply;
    if (parse_int32(input->text, 0, study_line(study)->count, &ply)) {
        study_go_to_ply(study, ply);
    } else {
        screen_message(screen, _("Type a number from 0 to %d."), study_line(study)->count);
    }
}

static void ask_for_ply(Screen *screen) {
    Study *study = study_of(screen);
    int32_t ply = study->shown;
    if (dialog_number(screen->app, _("Jump"), _("To which move?"), 0, study_line(study)->count,
                      &ply)) {
        study_go_to_ply(study, ply);
    }
}

static bool branches_at(const Study *study, int32_t ply) {
    return ply >= 1 && ply <= study_line(study)->count &&
           tree_count_children(study_tree(study), study->path[ply - 1]) > 1;
}

/* Returns the move that is shown if it has alternatives, or else the next move if that has, or else
 * the latest earlier move that has. Returns NO_NODE if none has. */
static NodeId nearest_branch(const Study *study) {
    if (!branches_at(study, study->shown) && branches_at(study, study->shown + 1)) {
        return study->path[study->shown + 1];
    }
    for (int32_t ply = study->shown; ply >= 1; ply--) {
        if (branches_at(study, ply)) {
            return study->path[ply];
        }
    }
    return NO_NODE;
}

static bool has_variations(const Screen *screen, Error *why) {
    return nearest_branch(study_of(screen)) != NO_NODE ||
           fail(why, _("There is no variation here: try a move to make one."));
}

static bool can_switch_variation(const Screen *screen, Error *why) {
    return is_stepping(screen, why) && has_variations(screen, why);
}

/* After the last sibling comes the first. */
static NodeId next_sibling_cyclic(const Tree *tree, NodeId node) {
    const Node *it = &tree->nodes[node];
    return it->sibling != NO_NODE ? it->sibling : tree->nodes[it->parent].child;
}

static void switch_variation(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    const Tree *tree = study_tree(study);
    const NodeId branch = nearest_branch(study);
    NodeId other = next_sibling_cyclic(tree, branch);
    while (input->key.action == ACTION_UP && next_sibling_cyclic(tree, other) != branch) {
        other = next_sibling_cyclic(tree, other);
    }
    study_go_to_node(study, other);
}

/* It is enough that the current line leaves the main line somewhere, even after the position that
 * is shown. */
static bool is_in_variation(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    return tree_variation_start(study_tree(study), study_at_ply(study, 0).line_end) != NO_NODE ||
           fail(why, _("This is the main line."));
}

/* On the main line, Esc must fall through to the row that leaves, so on the full screen this fails
 * without a reason. */
static bool can_escape_variation(const Screen *screen, Error *why) {
    return is_in_variation(screen, screen->app->full_screen ? NULL : why);
}

static void go_to_main_line(Screen *screen) {
    Study *study = study_of(screen);
    const Tree *tree = study_tree(study);
    NodeId node = study_node(study);
    for (NodeId start; (start = tree_variation_start(tree, node)) != NO_NODE;) {
        node = tree->nodes[start].parent;
    }
    study_go_to_node(study, node);
    screen_message(screen, _("Back on the game's line."));
}

/* ---- Going to mistakes ---- */

static bool is_review(const Screen *screen, Error *why) {
    (void)why;
    return study_of(screen)->options.review;
}

static bool may_seek_biggest_mistake(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    return is_stepping(screen, why) &&
           (study->biggest_mistakes.count > 0 || !review_is_done(&study->review));
}

static void seek_biggest_mistake(Screen *screen) {
    study_seek(study_of(screen), SEEK_BIGGEST_MISTAKE);
}

/* The key bar offers one way to the next mistake, and in a review that is Enter. */
static bool shows_tab_on_bar(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    return is_stepping(screen, why) && !is_review(screen, why) &&
           (!review_is_done(&study->review) || study_next_mistake(study, 0) != NO_PLY);
}

static void seek_mistake(Screen *screen) {
    study_seek(study_of(screen), SEEK_MISTAKE);
}

/* ---- Trying moves, and asking for the best one ---- */

static bool can_move_here(const Screen *screen, Error *why) {
    return !board_finished(study_position(study_of(screen)).board) ||
           fail(why, _("The game is over here: go back a move first."));
}

static bool can_start_trying(const Screen *screen, Error *why) {
    return !is_trying(screen, why) && can_move_here(screen, why);
}

static bool can_place_here(const Screen *screen, Error *why) {
    return is_trying(screen, why) && can_move_here(screen, why);
}

static bool can_move_cursor(const Screen *screen, Error *why) {
    return is_trying(screen, why) && !is_choosing_line(screen, why);
}

/* Until the analysis has an answer, the review may have one. */
static void point_at_best_move(Study *study) {
    const SearchResult *answer = &study->analysis.latest.result;
    const Verdict *verdict = study_verdict(study, study->shown);
    if (answer->count > 0 && !study->analysis.needs_start) {
        study->control.cursor = cursor_at(answer->moves[0].move.square);
    } else if (verdict != NULL) {
        study->control.cursor = cursor_at(verdict_best_move(verdict).square);
    }
}

static void start_trying(Screen *screen) {
    Study *study = study_of(screen);
    study->is_trying = true;
    study->trying_from = study_at_ply(study, study->shown);
    study->control.cursor = INITIAL_CURSOR;
    cursor_place_on_legal_square(&study->control.cursor, study_position(study).board, 0);
    if (!study_hides_values(study)) {
        point_at_best_move(study);
    }
    study_leave_mistake(study);
    screen_clear_message(screen);
    screen_changed(screen);
}

static void stop_trying(Screen *screen) {
    study_of(screen)->is_trying = false;
}

/* Stops trying moves, and goes back to where that began. The moves stay in the study. */
static void leave_tried_moves(Screen *screen) {
    Study *study = study_of(screen);
    TreePosition position = study->trying_from;
    position.line_end = tree_line_end(study_tree(study), position.line_end);
    stop_trying(screen);
    study_go_to(study, position);
    screen_message(screen, _("Back on the game's line."));
}

static void play_typed_move(Screen *screen, const Input *input) {
    study_play_move(screen, input->text);
}

/* Moving the cursor also clears the message, so that the analysis shows again. */
static void push_cursor(Screen *screen, const Input *input) {
    screen_clear_message(screen);
    command_push_cursor(screen, input);
}

static void click_beside_board(Study *study, int32_t x, int32_t y) {
    for (int32_t i = 0; i < study->click_target_count; i++) {
        const ClickTarget *target = &study->click_targets[i];
        if (!rect_contains(target->area, x, y)) {
            continue;
        }
        if (target->move.text[0] != '\0') {
            study_play_move(&study->screen, target->move.text);
        } else if (target->explains_mistake) {
            stop_trying(&study->screen);
            study_explain_mistake(study, target->position);
        } else {
            study_go_to(study, target->position);
        }
        return;
    }
}

static void click(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    if (layout_square_at(&study->control.layout, input->key.x, input->key.y) == NO_SQUARE) {
        click_beside_board(study, input->key.x, input->key.y);
    } else {
        study_leave_mistake(study);
        command_click_square(screen, input);
    }
}

static bool can_solve(const Screen *screen, Error *why) {
    return can_move_here(screen, why) && study_can_solve(study_of(screen), why);
}

static bool is_unsolved(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    (void)why;
    return !study_is_explaining(study) && !study->analysis.latest.result.exact &&
           !study->analysis.is_solving;
}

static void solve(Screen *screen) {
    Study *study = study_of(screen);
    screen_clear_message(screen);
    study->is_revealed = true;
    study_toggle_solving(study);
    if (!screen->app->full_screen) {
        study_describe_analysis(study, &screen->message);
    }
}

/* On the full screen this puts the cursor on the best move. Line mode searches deeper, and prints
 * the scores again. */
static void show_best_move(Screen *screen) {
    Study *study = study_of(screen);
    study->is_revealed = true;
    if (!screen->app->full_screen) {
        study_analyse_deep(study);
        study_describe_analysis(study, &screen->message);
    } else if (study->is_trying) {
        point_at_best_move(study);
    } else {
        start_trying(screen);
    }
}

/* ---- What the board shows ---- */

static void reorient(Screen *screen, Symmetry change) {
    BoardView *board = &study_of(screen)->options.view.board;
    board->orientation = symmetry_compose(board->orientation, change);
    screen_changed(screen);
}

static void turn_board(Screen *screen) {
    reorient(screen, TRANSPOSE | FLIP_COLUMNS);
}

static void mirror_board(Screen *screen) {
    reorient(screen, FLIP_COLUMNS);
}

static void toggle_numbers(Screen *screen) {
    BoardView *board = &study_of(screen)->options.view.board;
    board->shows_numbers = !board->shows_numbers;
    screen_changed(screen);
}

static void toggle_values(Screen *screen) {
    Study *study = study_of(screen);
    study->options.view.hides_values = !study->options.view.hides_values;
    study->is_revealed = false;
    screen_clear_message(screen);
    screen_changed(screen);
}

/* ---- Comments, marks and other edits ---- */

static bool is_after_a_move(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    return study->shown > 0 || study_is_explaining(study) || fail(why, _("Go to a move first."));
}

/* A mistake is explained from the position before it, but an edit is meant for the mistake. */
static Study *study_to_edit(const Screen *screen) {
    Study *study = study_of(screen);
    if (study_is_explaining(study)) {
        study_go_to_ply(study, study->shown + 1);
    }
    return study;
}

static bool has_just_pruned(const Screen *screen, Error *why) {
    (void)why;
    return study_of(screen)->pruned.node != NO_NODE;
}

static bool can_promote(const Screen *screen, Error *why) {
    const Study *study = study_of(screen);
    return tree_variation_start(study_tree(study), study_node(study)) != NO_NODE ||
           fail(why, _("This is the main line."));
}

static bool is_stored(const Screen *screen, Error *why) {
    return study_of(screen)->slot.is_stored || fail(why, _("Nothing has been added to this game."));
}

static bool fits(Screen *screen, size_t length, size_t limit) {
    if (length > limit) {
        screen_refuse(screen, text_too_long(limit).text);
    }
    return length <= limit;
}

/* In line mode an empty answer keeps the comment, so a dash is what deletes it. */
static bool is_dash(const Text *text) {
    return strcmp(text->data, "-") == 0;
}

/* Puts the new comment in `comment`, and returns whether to use it. Text typed after the command's
 * word is appended to the old comment, since the player may not have seen that there is one. */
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
    /* If the connection drops, text that was being appended is kept. */
    return input_interrupted() && comment->length <= RECORD_COMMENT_LIMIT &&
           strncmp(comment->data, old, strlen(old)) == 0;
}

static void write_comment(Screen *screen) {
    Study *study = study_to_edit(screen);
    const NodeId node = study_node(study);
    const char *old = tree_comment(study_tree(study), node);
    Text text = {0};
    if (edit_comment(screen, old, &text) && strcmp(text.data, old) != 0) {
        text_truncate(&study_tree(study)->nodes[node].comment, 0);
        record_comment_on(study->record, node, is_dash(&text) ? "" : text.data);
        study_edited(study);
        screen_clear_message(screen);
        screen_changed(screen);
    }
    text_free(&text);
}

static void mark_move(Screen *screen, const Input *input) {
    Study *study = study_to_edit(screen);
    const int32_t mark = word_index(move_mark_texts, input->text);
    if (mark < 0) {
        screen_refuse(screen, _("Mark a move with !, ?, !!, ??, !? or ?!, or with nothing."));
        return;
    }
    study_tree(study)->nodes[study_node(study)].mark = (MoveMark)mark;
    study_edited(study);
    screen_message(screen,
                   mark != MOVE_MARK_NONE ? _("The move is marked.") : _("The mark is gone."));
}

static void set_title(Screen *screen) {
    Study *study = study_of(screen);
    Text title = {0};
    text_add(&title, record_tag(study->record, TAG_EVENT));
    if (screen_take_rest_of_line(screen, &title)
            ? fits(screen, title.length, RECORD_TEXT - 1)
            : dialog_edit(screen->app, _("Study"), _("What is this study called?"), RECORD_TEXT - 1,
                          &title)) {
        record_set_tag(study->record, TAG_EVENT, title.data);
        study_edited(study);
        screen_message(screen, _("It is kept with your studies."));
    }
    text_free(&title);
}

static bool has_slip(const Screen *screen, Error *why) {
    return record_has_slip(study_of(screen)->record) ||
           fail(why, _("This game has no slip to repair."));
}

static void repair(Screen *screen) {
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
        study->slot.original = original_game_of(record);
        study_edited(study);
        study_go_to_node(study, tree_line_end(study_tree(study), ROOT));
        if (is_whole) {
            screen_message(screen, _("The game is repaired."));
        }
    }
    text_free(&question);
    text_free(&answer);
}

/* Moves the variation one step towards being the main line. */
static void promote(Screen *screen) {
    Study *study = study_of(screen);
    Tree *tree = study_tree(study);
    tree_promote(tree, tree_variation_start(tree, study_node(study)));
    study_edited(study);
    screen_message(screen, can_promote(screen, NULL) ? _("This variation now comes first.")
                                                     : _("This is now the main line."));
}

/* Asks first if comments or variations would be lost. A plain line is quick to play again. */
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

/* Trying moves ends here, since it may have begun inside the part that is pruned. */
static void prune(Screen *screen) {
    Study *study = study_to_edit(screen);
    if (!may_prune(study)) {
        return;
    }
    Tree *tree = study_tree(study);
    const NodeId node = study_node(study);
    const NodeId previous_sibling = tree_prune(tree, node);
    study->is_trying = false;
    study_edited(study);
    study_go_to_node(study, tree->nodes[node].parent);
    study->pruned = (PrunedNode){node, previous_sibling};
    screen_message(screen,
                   _("The move is cut off, with all that followed. To put it back, undo now."));
}

static void undo_prune(Screen *screen) {
    Study *study = study_of(screen);
    const PrunedNode pruned = study->pruned;
    tree_graft(study_tree(study), pruned.node, pruned.previous_sibling);
    study_edited(study);
    study_go_to_node(study, pruned.node);
}

static void delete_study(Screen *screen) {
    Study *study = study_of(screen);
    Error error;
    if (!dialog_confirm(screen->app, _("Delete this study?"),
                        _("Yes, with its variations and comments"),
                        _("The game that it came from stays where it is."))) {
        return;
    }
    const Rule rule = study->record->game.rule;
    const uint32_t sides = repertoire_sides_of_study(screen->app, rule, study->slot.id);
    if (!study_delete(&study->slot, &error)) {
        screen_refuse(screen, app_error_reason(screen->app, &error));
        return;
    }
    repertoire_log_study(screen->app, EVENT_REMOVED, rule, study->slot.id, sides);
    study->needs_save = study->save_failed = false;
    screen_close(screen);
}

/* ---- The outline: a list of the variations and comments ---- */

enum { MOVES_SHOWN = 10, INDENT = 2, MAX_INDENT_DEPTH = 8 };

/* The id of the last entry. Every other entry's id is its node. */
enum { ID_WHOLE_TEXT = INT32_MAX };

/* A node of the tree, with what is needed to write its move. */
typedef struct {
    NodeId node;
    Position before;
    int32_t number;
    int32_t depth; /* how deeply its variation is nested */
} OutlineMove;

static OutlineMove next_in_line(const Tree *tree, OutlineMove step) {
    return (OutlineMove){.node = tree->nodes[step.node].child,
                         .before = position_after(step.before, tree->nodes[step.node].move),
                         .number = step.number + 1,
                         .depth = step.depth};
}

static void add_entry(List *list, const Tree *tree, OutlineMove first, int32_t moves,
                      const char *words) {
    Text label = {0};
    OutlineMove step = first;
    text_printf(&label, "%*s%d", INDENT * min32(first.depth, MAX_INDENT_DEPTH), "", first.number);
    for (int32_t i = 0; i < moves && step.node != NO_NODE; i++) {
        const Node *node = &tree->nodes[step.node];
        text_printf(&label, " %s%s", move_text(step.before.board, node->move).text,
                    move_mark_texts[node->mark]);
        step = next_in_line(tree, step);
    }
    if (words[0] != '\0') {
        text_printf(&label, ": %s", words);
    } else if (step.node != NO_NODE) {
        text_add(&label, " ...");
    }
    list_add(list, first.node, label.data, words);
    text_free(&label);
}

/* Adds the line that starts with `first`, and below it that line's comments and variations. */
static void add_line(List *list, const Tree *tree, OutlineMove first) {
    add_entry(list, tree, first, MOVES_SHOWN, "");
    first.depth++;
    for (OutlineMove step = first; step.node != NO_NODE; step = next_in_line(tree, step)) {
        const Node *node = &tree->nodes[step.node];
        if (node->comment.length > 0) {
            add_entry(list, tree, step, 1, node->comment.data);
        }
        if (tree->nodes[node->parent].child != step.node) {
            continue; /* its siblings are listed with the first of them */
        }
        OutlineMove other = step;
        for (other.node = node->sibling; other.node != NO_NODE;
             other.node = tree->nodes[other.node].sibling) {
            add_line(list, tree, other);
        }
    }
}

static void show_whole_text(const Study *study) {
    Text moves = {0};
    record_write_movetext(study->record, &moves);
    dialog_page(study->screen.app, "PGN", text_string(&moves));
    text_free(&moves);
}

static void show_outline(Screen *screen) {
    Study *study = study_of(screen);
    const Tree *tree = study_tree(study);
    List list = {.title = _("Variations and comments")};
    add_line(&list, tree,
             (OutlineMove){.node = tree->nodes[ROOT].child,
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

/* ---- Opening other screens ---- */

static bool has_moves(const Screen *screen, Error *why) {
    return study_line(study_of(screen))->count > 0 || fail(why, _("There are no moves yet."));
}

static bool has_base(const Screen *screen, Error *why) {
    if (study_of(screen)->archive != NULL || study_of(screen)->has_own_games) {
        return true;
    }
    return fail(why, screen->app->limits.may_name_files
                         ? _("There is no base of games: give one with --base.")
                         : _("There is no base of games."));
}

static bool has_filter(const Screen *screen, Error *why) {
    return filter_is_on(&study_of(screen)->filter) || fail(why, _("No filter is on."));
}

static bool is_at_mistake(const Screen *screen, Error *why) {
    return is_stepping(screen, why) && study_mistake_in_view(study_of(screen)) != NO_PLY;
}

static bool has_games_here(const Screen *screen, Error *why) {
    return is_stepping(screen, why) &&
           (study_of(screen)->base_stats.games > 0 || has_filter(screen, NULL));
}

static bool has_no_moves_yet(const Screen *screen, Error *why) {
    return is_stepping(screen, why) && !has_moves(screen, NULL);
}

static void announce_return(Study *study) {
    screen_message(&study->screen, _("Back on the game's line."));
    screen_changed(&study->screen);
}

/* The player may have undone moves or started again, so the game is added from its first move. */
static void keep_as_variation(Study *study, const LogicaGame *game) {
    Tree *tree = study_tree(study);
    const int32_t nodes_before = tree->count;
    study_add_game(study, game);
    if (tree->count > nodes_before) {
        study_edited(study);
        study_go_to(study, (TreePosition){tree_line_end(tree, study_at_ply(study, 0).line_end),
                                          study->shown});
    }
}

/* The key asks for a level. The word uses the level that was last set, which scripts rely on. */
static void play_on(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    LogicaGame game;
    if (input->text[0] == '\0' &&
        !setup_ask_level(screen->app, _("Play on"), &study->options.setup)) {
        return;
    }
    study_game_so_far(study, &game);
    study_release_engines(study);
    match_play_on(screen->app, study->options.setup, &game, game.now.side);
    keep_as_variation(study, &game);
    announce_return(study);
}

static void set_level(Screen *screen, const Input *input) {
    LogicaSetup *setup = &study_of(screen)->options.setup;
    const int32_t most = max_level(&screen->app->limits);
    if (parse_int32(input->text, 1, most, &setup->level)) {
        setup->time = 0;
        screen_message(screen, _("The machine will play at level %d."), setup->level);
        return;
    }
    Error why;
    fail(&why, _("Type a number from 1 to %d."), most);
    screen_refuse(screen, why.text);
}

void study_show_review(Screen *screen) {
    Study *study = study_of(screen);
    if (study_finish_review(study)) {
        Text table = {0};
        describe_review(&study->review, !app_uses_screen_reader(screen->app), &table);
        dialog_page(screen->app, _("Review"), table.data);
        text_free(&table);
    }
    screen_changed(screen);
}

static void retry_mistake(Screen *screen) {
    Study *study = study_of(screen);
    if (study_mistake_here(study) == NO_PLY && !study_finish_review(study)) {
        return;
    }
    int32_t ply = study_mistake_here(study);
    if (ply == NO_PLY) {
        review_worst(&study->review, study->options.own, &ply, 1);
    }
    if (ply == NO_PLY) {
        screen_refuse(screen, _("The review has found no mistake to try again."));
        return;
    }
    study_go_to_ply(study, ply);
    study_release_engines(study);
    if (trainer_retry_mistake(screen->app, study->options.setup, &study->review, ply)) {
        announce_return(study);
    } else {
        screen_message(screen, _("A deeper search finds that %s was no clear mistake."),
                       ply_text(&study_line(study)->plies[ply]).text);
    }
}

/* Returns the options for another study board that is opened from this one. */
static StudyOptions options_to_pass_on(const Study *study) {
    return (StudyOptions){.setup = study->options.setup,
                          .review_time = study->options.review_time,
                          .view = study->options.view};
}

static void open_another(Study *study, Record *record) {
    const StudyOptions options = options_to_pass_on(study);
    study_release_engines(study);
    study_run(study->screen.app, record, &options);
}

static void list_base_games(Screen *screen) {
    Study *study = study_of(screen);
    const Position position = study_position(study);
    study_release_engines(study);
    base_search_run(screen->app, &position, study_line(study)->rule, options_to_pass_on(study));
    screen_changed(screen);
}

static void clear_filter(Screen *screen) {
    base_set_filter(screen->app, &(GameFilter){0});
    screen_message(screen, _("The filter is off, so every game counts."));
    screen_changed(screen);
}

static void drill(Screen *screen) {
    Study *study = study_of(screen);
    study_release_engines(study);
    drill_run(screen->app, study->record, &study->slot, study->options.setup);
    screen_changed(screen);
}

static void edit_position(Screen *screen) {
    Study *study = study_of(screen);
    Record *record = editor_run(screen->app, study_position(study), study_line(study)->rule);
    if (record != NULL) {
        open_another(study, record);
        record_destroy(record);
    }
    screen_changed(screen);
}

/* A game with an illegal move is read up to that move. */
static bool read_paste(App *app, const Text *paste, RecordHints hints, Record *record,
                       Error *error) {
    Source source;
    Error warning;
    source_from_memory(&source, paste->data, paste->length);
    RecordReader *reader = records_open(&source, hints);
    const bool is_read = records_next(reader, record, error) != RECORD_BAD;
    if (records_summarize_warnings(reader, &warning)) {
        app_alert(app, "%s: %s", _("pasted text"), warning.text);
    }
    records_close(reader);
    return is_read;
}

static void open_paste(Screen *screen) {
    Study *study = study_of(screen);
    const Text *paste = input_paste();
    const RecordHints hints = {.directional = study_line(study)->rule == RULE_DIRECTIONAL};
    Record *record = record_create();
    Error error;
    if (paste == NULL) {
        screen_refuse(screen, paste_too_long().text);
    } else if (read_paste(screen->app, paste, hints, record, &error)) {
        open_another(study, record);
    } else {
        screen_refuse(screen, error.text);
    }
    record_destroy(record);
}

/* Copies the current line, which may be a variation. */
static void copy(Screen *screen) {
    Record *record = record_of_game(study_line(study_of(screen)));
    export_to_clipboard(screen->app, record);
    record_destroy(record);
}

static Record *add_review(void *context) {
    Study *study = context;
    study_switch_line(study, tree_line_end(study_tree(study), ROOT));
    return study_finish_review(study) ? record_with_review(study->record, &study->review) : NULL;
}

static void export(Screen *screen) {
    Study *study = study_of(screen);
    export_dialog_with_review(screen->app, study->record,
                              study->record->game.count > 0 ? add_review : NULL, study);
    screen_changed(screen);
}

/* ---- The command table ---- */

/* clang-format off */
const Command study_commands[] = {
    CHOOSE_LINE_ROWS(push_cursor),
    {MOVE_CURSOR_NAMES, .available = can_move_cursor, .run_with = push_cursor},
    {PLACE_NAMES, .available = can_place_here, .run = command_act_at_cursor},
    {UNDO_NAMES, .help = N_("put back what was cut off"),
     .available = has_just_pruned, .run = undo_prune},
    {UNDO_NAMES, .help = N_("go back a move"), .available = is_trying, .run = step_back},
    {REDO_NAMES, .available = is_trying, .run = step_forward},
    {.action = ACTION_BACK, .label = N_("stay here"), .priority = PRIORITY_KEY,
     .help = N_("stop trying moves, and stay where you are"), .modes = FULL_SCREEN_ONLY,
     .available = is_trying, .run = stop_trying},

    {.keys = "!", .word = NC_("word", "repair"), .label = N_("repair"), .priority = PRIORITY_KEY,
     .help = N_("correct the slip in the game, and play the rest of it"),
     .available = has_slip, .run = repair},
    {.keys = "\n", .word = NC_("word", "worst"), .on_empty_line = true,
     .label = N_("next mistake"), .priority = PRIORITY_HIGH,
     .help = N_("show the next of the three biggest mistakes"),
     .applies = is_review, .available = may_seek_biggest_mistake, .run = seek_biggest_mistake},
    {.group = GROUP_LEFT_RIGHT, .label = NC_("through a game", "step"), .priority = PRIORITY_KEY,
     .help = N_("go a move back or on"), .available = is_stepping, .run_with = step_by_key},
    {.group = GROUP_UP_DOWN, .word = NC_("word", "variation"), .label = N_("variation"),
     .help = N_("go to another move in the place of this one"),
     .available = can_switch_variation, .run_with = switch_variation},
    {.action = ACTION_REDO, .word = NC_("word", "next"), .on_empty_line = true,
     .help = N_("go to the next move"), .run = step_forward},
    {.action = ACTION_UNDO, .word = NC_("word", "back"),
     .help = N_("go back a move"), .run = step_back},
    {.group = GROUP_WHEEL, .help = N_("go a move back or on"), .run_with = step_by_wheel},
    {.group = GROUP_PAGES, .help = N_("go ten moves back or on"),
     .available = is_stepping, .run_with = step_a_page},
    {.group = GROUP_ENDS, .help = N_("go to the start or the end"),
     .available = is_stepping, .run_with = go_to_start_or_end},
    {.scan = scan_number, .example = "30", .phrase = N_("a move's number"),
     .help = N_("go to the move with that number"), .run_with = go_to_typed_ply},
    {.action = ACTION_JUMP, .help = N_("jump to a move"), .run = ask_for_ply},

    {.action = ACTION_CONFIRM, .word = NC_("word", "try"), .label = N_("try"),
     .priority = PRIORITY_KEY,
     .help = N_("try moves for both sides; each is kept"),
     .available = can_start_trying, .run = start_trying},
    {TYPED_MOVE_NAMES, .available = can_move_here, .run_with = play_typed_move},
    {.group = GROUP_CLICK, .help = N_("play a square, or go to a move of the list or the graph"),
     .run_with = click},
    {.action = ACTION_HINT, .word = NC_("word", "hint h"), .help = N_("find the best move"),
     .available = can_move_here, .run = show_best_move},

    {.action = ACTION_CYCLE, .word = NC_("word", "mistake"), .label = N_("next mistake"),
     .on_bar = shows_tab_on_bar, .help = N_("go to the next mistake"),
     .available = has_moves, .run = seek_mistake},
    {.action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("try it again"),
     .on_bar = is_at_mistake, .help = N_("try again from this mistake, or from your worst"),
     .available = has_moves, .run = retry_mistake},
    {.keys = "=", .word = NC_("word", "solve"), .label = N_("solve"), .on_bar = is_unsolved,
     .help = N_("search to the end of the game"), .available = can_solve, .run = solve},
    {.keys = "/", .word = NC_("word", "games"), .label = N_("games"), .on_bar = has_games_here,
     .help = N_("list and search the base's games with this position"),
     .available = has_base, .run = list_base_games},
    {.keys = "\\", .word = NC_("word", "unfilter"), .label = N_("no filter"),
     .help = N_("clear the filter, and count all the base's games"),
     .available = has_filter, .run = clear_filter},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"),
     .help = N_("show the review as a table"), .available = has_moves, .run = study_show_review},
    {.keys = ">", .word = NC_("word", "deepen"), .help = N_("review the game again, more deeply"),
     .available = has_moves, .run = study_toggle_deepening},

    {.keys = "@", .word = NC_("word", "turn rotate"), .help = N_("turn the board a quarter, clockwise"),
     .run = turn_board},
    {.keys = "|", .word = NC_("word", "mirror"), .help = N_("mirror the board, left to right"),
     .run = mirror_board},
    {.keys = "#", .word = NC_("word", "numbers"),
     .help = N_("show or hide the move numbers on the armies"), .run = toggle_numbers},
    {.keys = "*", .word = NC_("word", "guess"),
     .help = N_("hide the values, to guess first, or show them again"), .run = toggle_values},

    {.keys = ";", .word = NC_("word", "comment"), .label = N_("comment"), .on_bar = is_stepping,
     .help = N_("write a comment on this position"), .run = write_comment},
    {.word = NC_("word", "mark"), .takes_argument = true, .example = "!?",
     .help = N_("mark this move as good or bad, or take the mark off"),
     .available = is_after_a_move, .run_with = mark_move},
    {.keys = "+", .word = NC_("word", "promote"), .help = N_("put this variation first"),
     .available = can_promote, .run = promote},
    {.keys = "-", .word = NC_("word", "prune"),
     .help = N_("cut this move off, with all that follows"),
     .available = is_after_a_move, .run = prune},
    {.word = NC_("word", "moves"), .help = N_("list the variations and comments, to go to one"),
     .available = has_moves, .run = show_outline},
    {.keys = "i", .word = NC_("word", "details"),
     .help = N_("edit the players, event, round, date and result"), .run = study_edit_details},
    {.word = NC_("word", "title"), .help = N_("give this study a name"), .run = set_title},
    {.word = NC_("word", "delete"), .help = N_("delete this study"),
     .available = is_stored, .run = delete_study},

    {.keys = "p", .word = NC_("word", "setup"), .label = N_("set up"), .on_bar = has_no_moves_yet,
     .help = N_("set up a position, starting from this one"), .run = edit_position},
    {.group = GROUP_PASTE, .help = N_("open a game or a diagram that you paste"),
     .run = open_paste},
    {.action = ACTION_PLAY_ON, .word = NC_("word", "play"), .label = N_("play on"),
     .on_bar = is_stepping, .help = N_("play on against the machine from here"),
     .available = can_move_here, .run_with = play_on},
    {.word = NC_("word", "level"), .takes_argument = true, .example = "6",
     .help = N_("set the level to play on against"), .run_with = set_level},
    {.keys = "l", .word = NC_("word", "drill"), .help = N_("learn these lines against the machine"),
     .available = has_moves, .run = drill},

    {EXPORT_NAMES, .run = export},
    {COPY_NAMES, .run = copy},
    LOOK_AT_SQUARES_ROW,
    {BOARD_NAMES, .run = command_repeat_board},
    PROMPT_ROW,
    HELP_ROW,
    {QUIT_NAMES, .label = N_("back"),
     .help = N_("stop trying moves, and go back to where you began"),
     .available = is_trying, .run = leave_tried_moves},
    {.action = ACTION_BACK, .word = NC_("word", "main"), .help = N_("go back to the main line"),
     .available = can_escape_variation, .run = go_to_main_line},
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

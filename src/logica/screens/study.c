/* Runs the study board: moving about the tree of variations, adding to it, analysing
 * in the background, and saving. */
#include "study_state.h"

#include "app/dialog.h"
#include "logica/rules/notation.h"
#include "logica/screens/drill.h"
#include "logica/screens/export.h"
#include "logica/screens/machine.h"
#include "logica/screens/own_base.h"
#include "term/output.h"

#include <stdlib.h>
#include <string.h>

/* ---- Moving about the tree ---- */

const Verdict *study_verdict(const Study *study, int32_t ply) {
    const bool is_known =
        ply >= 0 && ply < study_line(study)->count && study->review.verdicts[ply].is_known;
    return is_known ? &study->review.verdicts[ply] : NULL;
}

void study_game_so_far(const Study *study, LogicaGame *game) {
    *game = *study_line(study);
    logica_rewind(game, study->shown);
}

NodeId study_game_end(const Study *study) {
    const Tree *tree = study_tree(study);
    const NodeId end = tree_find_line_end(tree, &study->slot.original.game);
    return tree_line_end(tree, end != NO_NODE ? end : ROOT);
}

static void show_line(Study *study, NodeId end) {
    study_stop_review(study);
    tree_path(study_tree(study), end, study->path);
    tree_replay(study_tree(study), end, &study->review.game);
    review_refresh(&study->review);
}

void study_leave_mistake(Study *study) {
    study->seeking = SEEK_NOTHING;
    study->biggest_mistakes.is_explaining = false;
}

static void explore_base(Study *study) {
    study->base_stats.count = study->base_stats.games = 0;
    if (study->archive != NULL) {
        archive_explore(study->archive, study_position(study), study_line(study)->rule,
                        &study->filter, &study->base_stats);
    }
}

void study_go_to(Study *study, TreePosition position) {
    if (position.line_end != study->path[study_line(study)->count]) {
        show_line(study, position.line_end);
    }
    study->shown = clamp32(position.ply, 0, study_line(study)->count);
    study->control.cursor.line = LINE_ALL;
    study->pruned.node = NO_NODE;
    study->guess.is_known = study->is_revealed = false;
    study_leave_mistake(study);
    study->analysis.needs_start = true;
    study->analysis.is_solving = false;
    explore_base(study);
    screen_clear_message(&study->screen);
    screen_changed(&study->screen);
}

void study_go_to_node(Study *study, NodeId node) {
    NodeId path[MAX_PLIES + 1];
    const Tree *tree = study_tree(study);
    study_go_to(study, (TreePosition){tree_line_end(tree, node), tree_path(tree, node, path)});
}

void study_go_to_ply(Study *study, int32_t ply) {
    study_go_to(study, study_at_ply(study, ply));
}

void study_switch_line(Study *study, NodeId line_end) {
    if (study_at_ply(study, 0).line_end != line_end) {
        study_go_to(study, (TreePosition){line_end, study->shown});
    }
}

/* ---- Adding moves ---- */

/* Returns a later sibling of `node` that has the same move, and adds one if there is none. */
static NodeId find_or_add_duplicate(Tree *tree, NodeId node) {
    for (NodeId other = tree->nodes[node].sibling; other != NO_NODE;
         other = tree->nodes[other].sibling) {
        if (move_equal(tree->nodes[other].move, tree->nodes[node].move)) {
            return other;
        }
    }
    return tree_add(tree, tree->nodes[node].parent, tree->nodes[node].move);
}

NodeId study_result_node(const Study *study) {
    const OriginalGame *original = &study->slot.original;
    return original->result.winner != WINNER_UNKNOWN
               ? tree_find_line_end(study_tree(study), &original->game)
               : NO_NODE;
}

/* Returns the child of `from` that has `move`, and adds it if it is new. A game with a result is
 * never made longer: moves after its end go into a variation on its last move. */
static NodeId find_or_add_move(Study *study, NodeId from, Move move) {
    Tree *tree = study_tree(study);
    if (from != ROOT && from == study_result_node(study)) {
        from = find_or_add_duplicate(tree, from);
    }
    const NodeId known = tree_find(tree, from, move);
    return known != NO_NODE ? known : tree_add(tree, from, move);
}

NodeId study_add_game(Study *study, const LogicaGame *game) {
    NodeId node = ROOT;
    for (int32_t ply = 0; ply < game->count; ply++) {
        node = find_or_add_move(study, node, game->plies[ply].move);
    }
    return node;
}

/* Puts back any moves of the game `asked` that the stored study has lost, and returns that game's
 * last node. */
static NodeId restore_game(Study *study, const Record *asked) {
    Tree *tree = study_tree(study);
    NodeId end = tree_find_line_end(tree, &asked->game);
    if (end != NO_NODE) {
        return end;
    }
    end = study_add_game(study, &asked->game);
    /* A result needs a line that ends where the game did. */
    const bool needs_own_end = end != ROOT && tree->nodes[end].child != NO_NODE &&
                               original_game_of(asked).result.winner != WINNER_UNKNOWN;
    return needs_own_end ? tree_add(tree, tree->nodes[end].parent, tree->nodes[end].move) : end;
}

/* Makes the record's game and result agree with its tree. */
static void sync_record(Study *study) {
    record_sync_game(study->record);
    if (tree_line_end(study_tree(study), ROOT) == study_result_node(study)) {
        study->record->stated = study->slot.original.result;
    }
}

/* The click targets are dropped, since a click before the next frame must not lead to a node that
 * is gone. */
void study_edited(Study *study) {
    sync_record(study);
    study->click_target_count = 0;
    study->pruned.node = NO_NODE;
    study->needs_save = true;
}

static void follow_move(Study *study, Move move) {
    const LogicaGame *line = study_line(study);
    if (study->shown < line->count && move_equal(line->plies[study->shown].move, move)) {
        study_go_to_ply(study, study->shown + 1);
        return;
    }
    const int32_t nodes_before = study_tree(study)->count;
    const NodeId node = find_or_add_move(study, study_node(study), move);
    if (study_tree(study)->count > nodes_before) {
        study_edited(study);
    }
    study_go_to_node(study, node);
}

/* A move may be typed before the position has any scores, and then waits for a quick search. */
static Guess guess_of(Study *study, Move move) {
    const SearchResult *values = &study->analysis.latest.result;
    if (!study->options.view.hides_values) {
        return (Guess){0};
    }
    study->analysis.needs_start |= values->count == 0;
    study_analyse_quick(study);
    const ScoredMove *played = result_find_move(values, move);
    return played != NULL ? (Guess){true, *played, values->moves[0]} : (Guess){0};
}

/* A typed transcript may spell out a forced pass. That pass has been played already, so it is
 * skipped. */
void study_play_move(Screen *screen, const char *move) {
    Study *study = study_of(screen);
    ParsedMove written;
    LogicaGame game;
    Error error;
    if (move_parse(move, &written) == 0) {
        return;
    }
    study_game_so_far(study, &game);
    if (written.square == SQUARE_PASS && logica_just_passed(&game)) {
        return;
    }
    if (logica_play_parsed(&game, written, &error)) {
        const Move played = game.plies[game.count - 1].move;
        const Guess guess = guess_of(study, played);
        /* A guess at a game's move is no variation: the game goes on as it was played. */
        if (study->options.view.hides_values && study->shown < study_line(study)->count) {
            study_go_to_ply(study, study->shown + 1);
        } else {
            follow_move(study, played);
        }
        study->guess = guess;
    } else {
        screen_refuse(screen, error.text);
    }
}

/* ---- Analysis ---- */

/* On the full screen the analysis runs by itself while the board is in view. Line mode analyses
 * each position quickly, and waits for any longer search. */

enum {
    ANALYSIS_TIMEOUT = 2 * MINUTE, /* so that a board left open does not search for ever */
    SOLVING_TIME_FACTOR = 20,      /* a kiosk allows this many times as long for solving */
    QUICK_NODES = 100000,
    DEEP_NODES = 5000000,
    MAX_EMPTIES_SOLVED = 32,
    MAX_EMPTIES_SOLVED_DIRECTIONAL = 22,
    IMPERCEPTIBLE_DELAY = 25 /* a frame waits this long for the first scores */
};

static void pause_analysis(LiveAnalysis *analysis) {
    if (analysis->is_running) {
        analyst_stop(analysis->analyst);
        analysis->is_running = false;
        analysis->needs_start = true;
    }
}

void study_release_engines(Study *study) {
    pause_analysis(&study->analysis);
    analyst_release_memory(study->analysis.analyst);
    study_stop_review(study);
}

static void destroy_engines(Study *study) {
    study_release_engines(study);
    analyst_destroy(study->analysis.analyst);
    review_free(&study->review);
}

static Millis time_allowed(const Study *study) {
    const Millis limit = study->screen.app->limits.analysis_time;
    if (study->analysis.is_solving) {
        return limit * SOLVING_TIME_FACTOR;
    }
    return limit > 0 || !study->screen.app->full_screen ? limit : ANALYSIS_TIMEOUT;
}

/* A search on several threads is not repeatable, so a script's searches and those of a fixed size
 * do not take the idle cores. */
static int32_t analysis_threads(const App *app, uint64_t nodes) {
    return app->at_terminal && nodes == 0 ? threads_for_study(app) : app->threads;
}

/* With `nodes` at 0, only the time limits the search. */
static void start_analysis(Study *study, uint64_t nodes) {
    LiveAnalysis *analysis = &study->analysis;
    analysis->needs_start = false;
    analysis->started = clock_now();
    analysis->yields_to_review = study->review_team != NULL && !analysis->is_solving;
    const int32_t threads =
        analysis->yields_to_review ? 1 : analysis_threads(study->screen.app, nodes);
    analyst_start(analysis->analyst, (AnalysisRequest){.board = study_position(study).board,
                                                       .rule = study_line(study)->rule,
                                                       .solve = analysis->is_solving,
                                                       .threads = threads,
                                                       .nodes = nodes,
                                                       .time = time_allowed(study)});
}

static void read_analysis(Study *study) {
    LiveAnalysis *analysis = &study->analysis;
    analysis->is_running = analyst_read(analysis->analyst, &analysis->latest);
    if (review_cache_add_analysis(&study->review.cache, study_position(study).board,
                                  &analysis->latest)) {
        review_refresh(&study->review);
    }
    if (analysis->is_solving && !analysis->is_running && !analysis->needs_start) {
        analysis->is_solving = false;
        if (!analysis->latest.is_solved) {
            screen_message(&study->screen, _("It could not be solved in the time allowed."));
        }
    }
}

static void update_analysis(Study *study, bool in_view, Wakeup *wakeup) {
    LiveAnalysis *analysis = &study->analysis;
    if (!in_view || study_is_explaining(study)) {
        study->screen.about_to_change = false;
        study->screen.percent = NULL;
        pause_analysis(analysis);
        return;
    }
    const bool regains_cores = analysis->yields_to_review && study->review_team == NULL;
    if (analysis->needs_start || (regains_cores && analysis->is_running)) {
        start_analysis(study, 0);
    }
    read_analysis(study);
    const bool shows_progress =
        analysis->is_solving && !wakeup_if_future(wakeup, analysis->started + PROGRESS_DELAY);
    study->screen.percent = shows_progress ? analyst_percent(analysis->analyst) : NULL;
    study->screen.about_to_change =
        analysis->is_running && analysis->latest.result.count == 0 &&
        wakeup_if_future(wakeup, analysis->started + IMPERCEPTIBLE_DELAY);
}

void study_analyse_quick(Study *study) {
    if (study->analysis.needs_start) {
        start_analysis(study, QUICK_NODES);
        worker_collect(analyst_worker(study->analysis.analyst), true);
        read_analysis(study);
    }
}

static void await_analysis(Study *study, uint64_t nodes, const char *text,
                           const atomic_int *percent) {
    Worker *worker = analyst_worker(study->analysis.analyst);
    start_analysis(study, nodes);
    if (worker->busy && !dialog_progress(study->screen.app, worker, text, percent)) {
        study->analysis.is_solving = false; /* the player stopped it, and not the time limit */
    }
    read_analysis(study);
}

void study_analyse_deep(Study *study) {
    await_analysis(study, DEEP_NODES, _("Thinking..."), NULL);
}

bool study_can_solve(const Study *study, Error *why) {
    const int32_t usual = study_line(study)->rule == RULE_STANDARD ? MAX_EMPTIES_SOLVED
                                                                   : MAX_EMPTIES_SOLVED_DIRECTIONAL;
    const int32_t most = usual - study->screen.app->limits.exact_depth_lost;
    return squares_count(board_empty(study_position(study).board)) <= most ||
           fail(why, _("Solving takes too long with more than %d empty squares."), most);
}

void study_toggle_solving(Study *study) {
    study_leave_mistake(study);
    study->analysis.is_solving = !study->analysis.is_solving;
    study->analysis.needs_start = true;
    if (!study->screen.app->full_screen) {
        await_analysis(study, 0, _("Solving..."), analyst_percent(study->analysis.analyst));
    }
}

/* ---- Saving ---- */

#define STUDY_ALERT _("Not saving this study: %s.")

/* Chooses the study's slot, and reads the study stored there into `stored`. Returns false if there
 * is none. */
static bool load_stored_study(Study *study, Record *stored) {
    App *app = study->screen.app;
    const char *id = study->options.stored_id;
    Error error = {""};
    bool is_found = false;
    study->slot = study_slot_for(&app->store, study->record);
    if (id != NULL) {
        string_copy(study->slot.id, sizeof study->slot.id, id);
        is_found = study_read(&study->slot, stored, &error);
    } else if (app_may_save(app)) {
        is_found = study_find(&app->store, study->record, &study->slot, stored, &error);
    }
    if (!is_found && error.text[0] != '\0') {
        app_alert(app, _("Not opening your study of this game: %s."),
                  app_error_reason(app, &error));
    }
    return is_found;
}

static bool write_study(Study *study, Error *error) {
    char id[SAVE_ID_SIZE];
    string_copy(id, sizeof id, study->slot.id);
    const bool written = study_write(&study->slot, study->record, error);
    if (strcmp(id, study->slot.id) != 0) {
        App *app = study->screen.app;
        const Rule rule = study->record->game.rule;
        repertoire_log_study(app, EVENT_ADDED, rule, study->slot.id,
                             repertoire_sides_of_study(app, rule, id));
        screen_message(&study->screen,
                       _("This study was changed elsewhere, so yours is now a copy. "
                         "Both are under Your studies."));
    }
    return written;
}

/* A study is saved after every change. A save that fails raises an alert, and is tried again every
 * second. */
static void save_if_needed(Study *study, Wakeup *wakeup) {
    App *app = study->screen.app;
    Error error;
    const bool is_retry_due = study->save_failed && clock_now() >= study->next_save_try;
    if (app_may_save(app) && (study->needs_save || is_retry_due)) {
        study->needs_save = false;
        if (write_study(study, &error)) {
            app_end_outage(app, &study->save_failed, STUDY_ALERT);
        } else {
            app_begin_outage(app, &study->save_failed, STUDY_ALERT, &error);
            study->next_save_try = clock_now() + SAVE_RETRY_INTERVAL;
        }
    }
    if (study->save_failed) {
        wakeup_by(wakeup, study->next_save_try);
    }
}

/* Returns false if the player goes back to the board. */
static bool ask_about_unsaved(Study *study, const Error *failure) {
    enum { STAY, EXPORT, LEAVE };
    int32_t chosen;
    Error reason;
    fail(&reason, _("This study could not be saved: %s."),
         app_error_reason(study->screen.app, failure));
    do {
        List list = {.title = _("Study"), .footer = reason.text};
        list_add(&list, STAY, _("Go back to the board"), NULL);
        list_add(&list, EXPORT, _("Export it"), NULL);
        list_add(&list, LEAVE, _("Leave without saving it"), NULL);
        chosen = dialog_choose_once(study->screen.app, &list);
        if (chosen == EXPORT) {
            export_dialog(study->screen.app, study->record);
        }
    } while (chosen == EXPORT);
    return chosen == LEAVE;
}

/* Tries once more to write any unsaved changes, and asks the player what to do if that fails.
 * Returns false if they go back to the board. */
static bool save_before_closing(Study *study) {
    App *app = study->screen.app;
    Error error;
    if (!app_may_save(app) || !(study->needs_save || study->save_failed) ||
        write_study(study, &error)) {
        return true;
    }
    const bool leaves = input_quit_cause() == QUIT_NONE && ask_about_unsaved(study, &error);
    if (input_quit_cause() != QUIT_NONE) {
        app_note_loss(app, _("a study could not be saved"), &error);
        return true;
    }
    return leaves;
}

/* ---- The screen ---- */

static void open_base(Study *study) {
    App *app = study->screen.app;
    Error error = {""};
    archive_close(study->archive);
    study->archive = NULL; /* the board is still updated while an index is built */
    study->filter = *base_filter(app);
    study->archive = base_open(app, &error);
    if (error.text[0] != '\0') {
        app_alert(app, _("Not using the base: %s."), app_error_reason(app, &error));
    }
}

/* The filter may have been changed on a screen that this one opened. */
static void follow_filter(Study *study) {
    const GameFilter *filter = base_filter(study->screen.app);
    if (filter_equal(&study->filter, filter)) {
        return;
    }
    if (filter->uses_own_games != study->filter.uses_own_games) {
        open_base(study);
    }
    study->filter = *filter;
    explore_base(study);
}

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Study *study = study_of(screen);
    save_if_needed(study, wakeup);
    if (in_view) {
        follow_filter(study);
    }
    if (screen->app->full_screen) {
        study_update_review(study, in_view);
    }
    if (in_view) {
        study_update_mistakes(study);
    }
    if (screen->app->full_screen) {
        update_analysis(study, in_view, wakeup);
    }
}

static const Tutorial *tutorial_of(const Screen *screen) {
    static const Tutorial tutorial = {
        .about = N_("Step through the game, or try any move: it is kept as a variation, and saved "
                    "with your studies. A move's value is the final lead, in armies, that it "
                    "promises to the side to move; an underlined one is exact. The graph is "
                    "Black's lead. In the row of moves, ? marks one of the biggest mistakes and * "
                    "a comment, and other moves stand in brackets.")};
    (void)screen;
    return &tutorial;
}

const ScreenType study_screen = {
    .commands = study_commands,
    .draw = study_draw,
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = LAYOUT_MIN_HEIGHT,
    .draws_message = true,
    .say = study_say,
    .update = update,
    .tutorial = tutorial_of,
};

/* Sets the current line to the root alone, and then goes to the position that the options ask
 * for. */
static void show_first_position(Study *study, NodeId game_end) {
    const LogicaGame *game = &study->record->game;
    logica_begin(&study->review.game, game->start, game->rule, game->strict);
    study->path[0] = ROOT;
    study_go_to(study, (TreePosition){tree_line_end(study_tree(study), game_end),
                                      study->options.has_ply ? study->options.ply : MAX_PLIES});
}

static const LogicaGame *shown_game(const Screen *screen, int32_t *shown) {
    *shown = study_of(screen)->shown;
    return study_line(study_of(screen));
}

/* Scripts rely on the table. A person has to ask for it. */
static void open_review(Study *study) {
    const App *app = study->screen.app;
    if (!app->full_screen && !app->at_terminal) {
        study_show_review(&study->screen);
    }
    if (study_line(study)->count > 0) {
        study_seek(study, SEEK_BIGGEST_MISTAKE);
    }
    if (!app->full_screen) {
        study_say_review_summary(study);
    }
}

void study_run(App *app, Record *record, const StudyOptions *options) {
    Study *study = allocate(1, sizeof *study);
    Record *stored = record_create();
    study->screen = (Screen){.type = &study_screen, .app = app, .state = study};
    study->record = record;
    study->options = *options;
    study->control =
        (BoardControl){.game = shown_game, .play = study_play_move, .cursor = INITIAL_CURSOR};
    if (load_stored_study(study, stored)) {
        study->record = stored;
    }
    const NodeId game_end =
        restore_game(study, options->stored_id != NULL ? study->record : record);
    sync_record(study);
    open_base(study);
    study->has_own_games = own_games_exist(app);
    study->analysis.analyst = analyst_create(player_for(app));
    show_first_position(study, game_end);
    study_load_review(study);
    if (options->review) {
        open_review(study);
    }
    if (study->record == stored && options->stored_id == NULL) {
        screen_message(&study->screen, _("What you added to this game is back."));
    }
    do {
        screen_run(&study->screen);
    } while (!save_before_closing(study));
    study_save_review(study);
    destroy_engines(study);
    archive_close(study->archive);
    record_destroy(stored);
    free(study);
}

void study_run_empty(App *app, Rule rule, const StudyOptions *options) {
    Record *record = record_from_start(POSITION_START, rule);
    study_run(app, record, options);
    record_destroy(record);
}

/* Runs a match: the moves, the clocks, the machine's searches, the grading of puzzles, and when
 * typed keys must wait. */
#include "match_state.h"

#include "logica/game/game_type.h"
#include "logica/rules/notation.h"
#include "logica/screens/drill.h"
#include "logica/screens/export.h"
#include "logica/screens/setup.h"
#include "logica/screens/study.h"
#include "logica/view/describe.h"
#include "logica/view/tutorial.h"

#include <assert.h>
#include <stdlib.h>

enum { MACHINE_VS_MACHINE_DELAY = 350 };

LogicaSetup match_setup(const Match *match) {
    LogicaSetup setup = *(const LogicaSetup *)match_session(match)->setup;
    setup_constrain(&match->screen.app->limits, &setup);
    return setup;
}

int32_t match_count_machines(const Match *match) {
    return setup_machines(match_session(match)->setup);
}

bool match_is_machines_turn(const Match *match) {
    return !match_is_over(match) &&
           match_setup(match).players[match_game(match)->now.side] == PLAYER_MACHINE;
}

bool match_has_player(const Match *match) {
    return match->table != NULL ? match->table->is_player : match_count_machines(match) < 2;
}

bool match_is_our_turn(const Match *match) {
    if (match_is_over(match) || match_is_machines_turn(match) || !match_has_player(match)) {
        return false;
    }
    return match->table == NULL || table_is_our_turn(&match->screen);
}

/* A lost turn rings the bell, as on the console. */
static void announce_new_plies(Match *match) {
    Screen *screen = &match->screen;
    const LogicaGame *game = match_game(match);
    for (int32_t ply = match->announced_plies; ply < game->count; ply++) {
        describe_ply(game, ply, !screen->app->full_screen, &screen->message);
        if (!screen->app->full_screen) {
            describe_opening(game, ply + 1, &screen->message);
        }
        if (game->plies[ply].move.square == SQUARE_PASS || logica_passed_after(game, ply)) {
            screen->warning = true;
            app_bell(screen->app);
        }
    }
    match->announced_plies = game->count;
}

/* The machine's reply is animated after the move that it answers. A person's move is animated at
 * once. */
static void animate_new_plies(Match *match) {
    const LogicaGame *game = match_game(match);
    const int32_t first = match->announced_plies;
    if (first >= game->count || !match->in_view || !app_animates(match->screen.app)) {
        match->animation.running = false;
        return;
    }
    const bool by_person =
        match_setup(match).players[game->plies[first].before.side] == PLAYER_HUMAN;
    animation_add(&match->animation, first, by_person, clock_now());
}

/* The repertoire has nothing to say about opening moves that the player did not choose. */
static void check_repertoire(Match *match) {
    const MoveFilter own = own_moves(match_session(match));
    text_truncate(&match->repertoire_note, 0);
    if (match->began_at_first_move && match_has_player(match) && own.is_one_side &&
        !match_setup(match).xot) {
        repertoire_check_game(match->screen.app, match_game(match), own.side,
                              &match->repertoire_note);
    }
}

void match_changed(Match *match) {
    Screen *screen = &match->screen;
    worker_cancel(&match->machine.worker);
    match->hint = HINT_NONE;
    match->has_values = false;
    match->control.cursor.line = LINE_ALL;
    match->waiting_since = NEVER;
    match->machine_due = clock_now();
    if (match_count_machines(match) == 2 && screen->app->full_screen) {
        match->machine_due += MACHINE_VS_MACHINE_DELAY;
    }
    animate_new_plies(match);
    announce_new_plies(match);
    /* A game that is played on from a line is created with `scored` set. */
    match->began_at_first_move = match->began_at_first_move || !match_session(match)->scored;
    if (match_is_over(match) && !match->announced_ending) {
        screen_clear_message(screen);
        check_repertoire(match);
        /* The full screen draws the result by itself, separately from the message. */
        if (!screen->app->full_screen) {
            describe_ending(match_game(match), &screen->message);
            match_describe_repertoire(match, &screen->message);
        }
    }
    match->announced_ending = match_is_over(match);
    screen_game_changed(screen);
}

void match_jumped(Match *match) {
    match->announced_plies = match_game(match)->count;
    match_changed(match);
}

/* ---- Grading a puzzle ---- */

void match_pose_puzzle(Match *match) {
    const Puzzle *puzzle = match->puzzle;
    if (puzzle->score_so_far != NULL) {
        screen_message(&match->screen, "%s", puzzle->score_so_far);
    } else {
        screen_clear_message(&match->screen);
    }
    text_sentence(&match->screen.message,
                  puzzle->must_be_won ? _("%s to move: find the best move, and win.")
                                      : _("%s to move: find the best move."),
                  side_noun(match_game(match)->now.side));
}

/* Whether the player's next move will be graded, so that every move's score must be found first. */
static bool puzzle_needs_values(const Match *match) {
    const Puzzle *puzzle = match->puzzle;
    return puzzle != NULL && !match->has_values && match_is_our_turn(match) &&
           (puzzle->must_be_won || match_game(match)->count == puzzle->ply);
}

/* Only the first grade counts. In a match that is not a puzzle, this does nothing. */
static void puzzle_set_grade(Match *match, PuzzleGrade grade) {
    Puzzle *puzzle = match->puzzle;
    if (puzzle == NULL || puzzle->grade != PUZZLE_UNGRADED) {
        return;
    }
    if (puzzle->values.count > 0) {
        exercise_set_answers(&puzzle->exercise, &puzzle->values);
    }
    puzzle->grade = grade;
    puzzle->on_graded(puzzle, puzzle->context);
}

static bool wins(const SearchResult *values, Move move) {
    const ScoredMove *scored = result_find_move(values, move);
    return scored != NULL && scored->score > 0;
}

static const char *praise_for(const Puzzle *puzzle, const SearchResult *values, Move move) {
    if (puzzle->must_be_won) {
        return _("That is the move! Now play on, and win.");
    }
    return values->exact || move_equal(values->moves[0].move, move)
               ? _("That is the move!")
               : _("That is a good move: a deep search finds none clearly better.");
}

static void grade_first_move(Match *match, Move move, MoveQuality quality) {
    const Puzzle *puzzle = match->puzzle;
    switch (quality) {
    case MOVE_GOOD:
        if (!puzzle->must_be_won) {
            puzzle_set_grade(match, PUZZLE_SOLVED);
        }
        screen_message(&match->screen, "%s", praise_for(puzzle, &puzzle->values, move));
        break;
    case MOVE_DOUBTFUL:
        screen_message(&match->screen,
                       _("Another move looks better, but not clearly enough to count "
                         "this as a miss: undo to try again."));
        break;
    case MOVE_WRONG:
        puzzle_set_grade(match, PUZZLE_MISSED);
        screen_message(&match->screen, _("There was a better move: undo to try again."));
        break;
    }
}

/* Grades the move that has just been played, using the scores in the machine's job. */
static void puzzle_grade_move(Match *match) {
    const Puzzle *puzzle = match->puzzle;
    if (puzzle == NULL || !match->has_values) {
        return;
    }
    const LogicaGame *game = match_game(match);
    const SearchResult *values = &match->machine.job.values;
    const Move move = game->plies[game->count - 1].move;
    const bool keeps_win = puzzle->must_be_won && wins(values, move);
    if (game->count == puzzle->ply + 1) {
        grade_first_move(match, move, keeps_win ? MOVE_GOOD : move_quality(values, move));
    } else if (values->score > 0 && !keeps_win) {
        puzzle_set_grade(match, PUZZLE_MISSED);
        screen_message(&match->screen, _("That lets the win go: undo to try again."));
    }
}

static void puzzle_grade_ending(Match *match) {
    const LogicaGame *game = match_game(match);
    if (game->ending != ENDING_PLAYED_OUT) {
        puzzle_set_grade(match, PUZZLE_MISSED);
    } else if (match_is_puzzle(match) && match->puzzle->must_be_won) {
        const Side player = match->puzzle->exercise.position.side;
        Side winner;
        const bool has_won = logica_winner(game, &winner) && winner == player;
        puzzle_set_grade(match, has_won ? PUZZLE_SOLVED : PUZZLE_MISSED);
    }
}

/* ---- The clocks and the machine, in a local game ---- */

/* Charges the time used so far, which may end the game. Time is not charged while the board is out
 * of view. */
static void run_clocks(Match *match) {
    if (match->clocks.running && !match->in_view) {
        match->screen.play->unsaved = true;
    }
    if (clocks_update(&match->clocks, match_session(match), match->in_view, clock_now())) {
        match_changed(match);
        app_bell(match->screen.app);
    }
}

static void start_search(Match *match, SearchKind kind) {
    machine_start(&match->machine, kind, match_session(match));
    match->waiting_since = clock_now();
}

static void show_hint(Match *match, HintLevel level) {
    const SearchJob *job = &match->machine.job;
    match->hint = level;
    if (!cursor_is_choosing_line(match->control.cursor)) {
        /* so that Space plays it */
        match->control.cursor = cursor_at(job->values.moves[0].move.square);
    }
    screen_clear_message(&match->screen);
    if (level == HINT_BEST) {
        describe_best_move(job->board, &job->values, &match->screen.message);
    } else {
        describe_values(job->board, &job->values, &match->screen.message);
    }
}

void match_show_hint(Screen *screen) {
    Match *match = match_of(screen);
    assert(match_is_our_turn(match));
    if (match->hint != HINT_NONE) {
        show_hint(match, HINT_ALL);
        return;
    }
    match_session(match)->marks |= MARK_HINT;
    match->screen.play->unsaved = true;
    puzzle_set_grade(match, PUZZLE_MISSED);
    if (match->has_values) {
        show_hint(match, HINT_BEST);
    } else if (match->machine.worker.busy) {
        match->hint_wanted = HINT_ALL;
    } else {
        match->hint_wanted = HINT_BEST;
        start_search(match, SEARCH_HINT);
    }
}

/* A puzzle's moves are scored while the player thinks. The scores of its first position are kept,
 * since undo returns there. */
static void find_puzzle_values(Match *match) {
    const Puzzle *puzzle = match->puzzle;
    const LogicaGame *game = match_game(match);
    if (game->count == puzzle->ply && puzzle->values.count > 0) {
        match->machine.job = (SearchJob){.board = game->now.board, .values = puzzle->values};
        match->has_values = true;
    } else {
        start_search(match, SEARCH_PUZZLE);
    }
}

static void take_puzzle_values(Match *match) {
    Puzzle *puzzle = match->puzzle;
    match->has_values = true;
    if (match_game(match)->count == puzzle->ply) {
        puzzle->values = match->machine.job.values;
    }
}

/* The machine's move is checked like a player's. Against a person the old message stays, so that an
 * instant reply does not hide it. */
static void play_machines_move(Match *match) {
    const SearchJob *job = &match->machine.job;
    session_play(match_session(match), move_text(job->board, job->move).text, NULL);
    if (match_count_machines(match) == 2) {
        screen_clear_message(&match->screen);
    }
    match_changed(match);
}

static void collect_search(Match *match) {
    if (!worker_collect(&match->machine.worker, false)) {
        return;
    }
    match->waiting_since = NEVER;
    if (match->machine.job.kind == SEARCH_HINT) {
        show_hint(match, match->hint_wanted);
    } else if (match->machine.job.kind == SEARCH_PUZZLE) {
        take_puzzle_values(match);
    } else {
        play_machines_move(match);
    }
}

/* The opening's moves are played and saved like any others, so that a save does not depend on the
 * list of openings. */
static void play_balanced_opening(Match *match) {
    App *app = match->screen.app;
    Error error;
    if (!balanced_play_opening(match_session(match), logica_settings(app)->openings.text, &error)) {
        app_alert(app, _("Not using your openings: %s."), app_error_reason(app, &error));
    }
    match_jumped(match);
    screen_clear_message(&match->screen);
    describe_balanced_opening(match_game(match), &match->screen.message);
}

static void update_local_game(Match *match, Wakeup *wakeup) {
    if (balanced_needs_opening(match_session(match))) {
        play_balanced_opening(match);
    }
    run_clocks(match);
    collect_search(match);
    if (match_is_over(match)) {
        puzzle_grade_ending(match);
    } else if (match->in_view && puzzle_needs_values(match) && !match->machine.worker.busy) {
        find_puzzle_values(match);
    }
    if (!match->in_view || !match_is_machines_turn(match) || match->machine.worker.busy) {
        return;
    }
    if (clock_now() >= match->machine_due) {
        start_search(match, SEARCH_MOVE);
    } else {
        wakeup_by(wakeup, match->machine_due);
    }
}

/* ---- The player's move ---- */

/* Under the strict rule, trying an empty square that captures nothing loses the turn. */
static bool loses_turn(const LogicaGame *game, const char *move) {
    const Board board = game->now.board;
    ParsedMove parsed;
    return game->strict && move_parse(move, &parsed) > 0 && parsed.square != SQUARE_PASS &&
           squares_contain(board_empty(board) & ~board_legal(board), parsed.square);
}

static void play_local_move(Match *match, const char *move) {
    Error error;
    run_clocks(match);
    if (match_is_over(match)) {
        return; /* the player has just run out of time */
    }
    if (!session_play(match_session(match), move, &error)) {
        screen_refuse(&match->screen, error.text);
        return;
    }
    screen_clear_message(&match->screen);
    puzzle_grade_move(match);
    match_changed(match);
}

void match_play_move(Screen *screen, const char *move) {
    Match *match = match_of(screen);
    assert(match_is_our_turn(match));
    if (loses_turn(match_game(match), move)) {
        move = PASS_TEXT;
    }
    if (match->table != NULL) {
        table_play_move(screen, move);
    } else {
        play_local_move(match, move);
    }
}

/* ---- The screen ---- */

/* Line mode handles all input in order, so it reads none while it waits. With two machines it reads
 * none at all: the game runs to its end, and the screen closes. */
static Hold hold_in_line_mode(const Match *match) {
    const bool is_waiting = match->waiting_since != NEVER || match_is_machines_turn(match);
    return is_waiting || !match_has_player(match) ? HOLD_EVERYTHING : HOLD_NOTHING;
}

/* During a quick reply keys stay unread, so that a burst of keys means the same as if it were typed
 * slowly. During a slow reply, undo and leaving act at once, and only moves wait. */
static Hold hold_on_full_screen(const Match *match, Wakeup *wakeup) {
    if (!match_has_player(match)) {
        return HOLD_NOTHING;
    }
    if (match->waiting_since != NEVER && clock_now() < match->waiting_since + QUICK_REPLY) {
        wakeup_by(wakeup, match->waiting_since + QUICK_REPLY);
        return HOLD_EVERYTHING;
    }
    if (match_is_machines_turn(match) || puzzle_needs_values(match) ||
        (match->table != NULL && match->waiting_since != NEVER)) {
        return HOLD_MOVES;
    }
    return HOLD_NOTHING;
}

/* Whether to hold the frame back briefly, so that a move and an instant reply are drawn together.
 * This applies only with animation off. */
static bool reply_is_imminent(const Match *match, Wakeup *wakeup) {
    enum { IMPERCEPTIBLE_DELAY = 25 };
    return !app_animates(match->screen.app) && match_count_machines(match) == 1 &&
           match_is_machines_turn(match) && match->waiting_since != NEVER &&
           wakeup_if_future(wakeup, match->waiting_since + IMPERCEPTIBLE_DELAY);
}

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Match *match = match_of(screen);
    match->in_view = in_view;
    if (match->table != NULL) {
        table_screen_update(screen, in_view, wakeup);
        match->waiting_since =
            screen->hold != HOLD_NOTHING ? min64(match->waiting_since, clock_now()) : NEVER;
    } else {
        update_local_game(match, wakeup);
        wakeup_by(wakeup, clocks_next_change(&match->clocks,
                                             clocks_left(match_session(match), match->clocks.side),
                                             screen->app->full_screen && in_view));
    }
    const Machine *machine = &match->machine;
    screen->percent =
        machine->worker.busy && machine->job.kind == SEARCH_PUZZLE ? &machine->percent : NULL;
    /* A strict game does not show which squares are legal. */
    if (match_is_our_turn(match) && !match_game(match)->strict) {
        cursor_place_on_legal_square(&match->control.cursor, match_game(match)->now.board, 0);
    }
    if (screen->app->full_screen) {
        wakeup_by(wakeup,
                  animation_update(&match->animation, match_game(match)->count, clock_now()));
        screen->card_is_hidden = match->animation.running;
        screen->hold = hold_on_full_screen(match, wakeup);
        screen->about_to_change = reply_is_imminent(match, wakeup);
    } else if (match->table == NULL) {
        screen->hold = hold_in_line_mode(match);
        if (!match_has_player(match) && match_is_over(match)) {
            screen_close(screen);
        }
    }
}

static const Tutorial *tutorial_of(const Screen *screen) {
    return logica_tutorial_for(match_game(match_of(screen))->rule);
}

/* As on the console, under the strict rule two people each have their own controller. */
static Hand hand_on_turn(const Screen *screen) {
    const Match *match = match_of(screen);
    const LogicaGame *game = match_game(match);
    if (!game->strict || match_count_machines(match) > 0 || match->table != NULL ||
        match_is_over(match)) {
        return HAND_EITHER;
    }
    return game->now.side == SIDE_BLACK ? HAND_LETTERS : HAND_ARROWS;
}

const ScreenType match_screen = {
    .commands = match_commands,
    .draw = match_draw,
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = LAYOUT_MIN_HEIGHT,
    .draws_message = true,
    .say = match_say,
    .reading = READ_WORDS,
    .update = update,
    .notice = table_screen_notice,
    .describe_for_help = match_describe_seed,
    .tutorial = tutorial_of,
    .hand = hand_on_turn,
};

/* A resumed game opens by announcing its last move again. */
static void open_match(Match *match) {
    Play *play = match->screen.play;
    const bool unsaved = play->unsaved;
    if (!match->screen.app->full_screen) {
        match_say_heading(match);
    }
    match->announced_plies = max32(match_game(match)->count - 1, 0);
    match_changed(match);
    play->unsaved = unsaved; /* opening a game changes nothing in it */
    if (match_is_puzzle(match)) {
        match_pose_puzzle(match);
    }
}

static const LogicaGame *shown_game(const Screen *screen, int32_t *shown) {
    const LogicaGame *game = match_game(match_of(screen));
    *shown = game->count;
    return game;
}

static void run(App *app, Play *play, Puzzle *puzzle) {
    Match *match = allocate(1, sizeof *match);
    *match =
        (Match){.control = {.game = shown_game, .play = match_play_move, .cursor = INITIAL_CURSOR},
                .screen = {.type = &match_screen, .app = app, .state = match, .play = play},
                .puzzle = puzzle,
                .table = play->table != NULL ? play->table->client : NULL,
                .machine = machine_for(app)};
    open_match(match);
    screen_run(&match->screen);
    machine_free(&match->machine);
    text_free(&match->repertoire_note);
    free(match);
}

void match_run(App *app, Play *play) {
    run(app, play, NULL);
}

/* ---- Matches that start in the middle of another game ---- */

static bool begin_against_machine(App *app, LogicaSetup setup, const LogicaGame *game, Side side,
                                  Play *play) {
    Session session;
    setup.players[side] = PLAYER_HUMAN;
    setup.players[side_other(side)] = PLAYER_MACHINE;
    setup.clock = logica_defaults.clock;
    if (!logica_session_from(&session, setup, game, game->count, NULL)) {
        return false;
    }
    session.scored = true; /* so that no score is recorded for it */
    *play = play_new(app, session);
    return true;
}

void match_play_on(App *app, LogicaSetup setup, LogicaGame *game, Side side) {
    Play play;
    if (begin_against_machine(app, setup, game, side, &play)) {
        match_run(app, &play);
        *game = *session_logica(&play.session);
        play_free(&play);
    }
}

void match_run_puzzle(App *app, LogicaSetup setup, const LogicaGame *game, Puzzle *puzzle) {
    /* This limit is never reached: the search stops once its result is exact. */
    enum { PERFECT_TIME = MINUTE };
    Play play;
    setup.level = puzzle->must_be_won ? 0 : LEVEL_MAX;
    setup.time = puzzle->must_be_won ? PERFECT_TIME : 0;
    puzzle->ply = game->count;
    if (!begin_against_machine(app, setup, game, game->now.side, &play)) {
        return;
    }
    play.session.first_human_turn = play.session.cursor; /* undo stops at the puzzle */
    play.is_persistent = false;
    run(app, &play, puzzle);
    play_free(&play);
}

/* ---- What a table needs from this game ---- */

static void show_change(Screen *screen, TableChange change) {
    Match *match = match_of(screen);
    const LogicaSetup *setup = match_session(match)->setup;
    if (change == CHANGE_NEW_GAME) {
        match->control.cursor = INITIAL_CURSOR;
    }
    if (change == CHANGE_MOVES) {
        match_changed(match);
    } else if (change != CHANGE_BEGINNING) {
        match_jumped(match);
    } else if (setup->xot && match_game(match)->count == OPENING_PLIES && !match_is_over(match)) {
        describe_balanced_opening(match_game(match), &screen->message);
    }
}

static void name_rules(const void *logica_setup, Text *out) {
    const LogicaSetup *setup = logica_setup;
    text_add(out, setup_rule(setup) == RULE_DIRECTIONAL ? _("directional") : _("standard"));
    if (setup->xot) {
        text_printf(out, ", %s", _("balanced opening"));
    }
    if (setup->strict) {
        text_printf(out, ", %s", C_("rule", "strict"));
    }
}

static void prepare_setup(const App *app, void *logica_setup) {
    LogicaSetup *setup = logica_setup;
    *setup = setup_for_menu(app, RULE_STANDARD);
    setup->clock = (TimeControl){0};
}

static const char *openings_file(const App *app) {
    return logica_settings(app)->openings.text;
}

const TableStyle logica_table_style = {
    .side_noun = side_noun,
    .show_change = show_change,
    .describe_turn = match_describe_turn,
    .export_game = export_tournament_game,
    .draw_side = draw_disc_icon,
    .name_rules = name_rules,
    .prepare_setup = prepare_setup,
    .start_file = openings_file,
    .unused_options = NAMES("black", "white", "level", "time", "seed"),
};

#include "local.h"

#include "logica/game/balanced_openings.h"
#include "logica/play/setup.h"
#include "logica/play/words.h"
#include "logica/rules/notation.h"
#include "puzzle.h"

#include <assert.h>

/* Nobody pays for time in which they cannot see the board. */
void local_run_clocks(Match *match) {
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
    if (!cursor_is_choosing(match->cursor)) {
        match->cursor.square = job->values.moves[0].move.square; /* so that Space plays it */
    }
    screen_clear_message(&match->screen);
    if (level == HINT_BEST) {
        describe_best_move(job->board, &job->values, &match->screen.message);
    } else {
        describe_values(job->board, &job->values, &match->screen.message);
    }
}

void local_hint(Match *match) {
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

/* A puzzle's moves are valued while the player thinks. Those of its first position are kept, since
 * undo comes back to it. */
static void find_puzzle_values(Match *match) {
    const Puzzle *puzzle = match->options.puzzle;
    const Logica *game = match_game(match);
    if (game->count == puzzle->ply && puzzle->values.count > 0) {
        match->machine.job = (SearchJob){.board = game->now.board, .values = puzzle->values};
        match->has_values = true;
    } else {
        start_search(match, SEARCH_PUZZLE);
    }
}

static void take_puzzle_values(Match *match) {
    Puzzle *puzzle = match->options.puzzle;
    match->has_values = true;
    if (match_game(match)->count == puzzle->ply) {
        puzzle->values = match->machine.job.values;
    }
}

/* The machine's move goes the same checked way as a player's. Against a person the message stays,
 * so that an instant reply hides nothing. */
static void play_machines_move(Match *match) {
    const SearchJob *job = &match->machine.job;
    session_play(match_session(match), move_text(job->board, job->move).text, NULL);
    if (match_machines(match) == 2) {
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

/* Its moves are played and saved like any others, so that a save does not depend on their list. */
static void draw_opening(Match *match) {
    App *app = match->screen.app;
    Error error;
    if (!balanced_begin(match_session(match), logica_settings(app)->openings.text, &error)) {
        app_alert(app, _("Not using your openings: %s."), app_cause_of(app, &error));
    }
    match_jumped(match);
    screen_clear_message(&match->screen);
    describe_drawn_opening(match_game(match), &match->screen.message);
}

void local_update(Match *match, Wakeup *wakeup) {
    if (balanced_is_due(match_session(match))) {
        draw_opening(match);
    }
    local_run_clocks(match);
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

#include "puzzle.h"

void puzzle_pose(Match *match) {
    const Puzzle *puzzle = match->options.puzzle;
    if (puzzle->tally != NULL) {
        screen_tell(&match->screen, "%s", puzzle->tally);
    } else {
        screen_clear_message(&match->screen);
    }
    text_sentence(&match->screen.message,
                  puzzle->must_be_won ? _("%s to move: find the best move, and win.")
                                      : _("%s to move: find the best move."),
                  side_noun(match_game(match)->now.side));
}

bool puzzle_needs_values(const Match *match) {
    const Puzzle *puzzle = match->options.puzzle;
    return puzzle != NULL && !match->has_values && match_is_our_turn(match) &&
           (puzzle->must_be_won || match_game(match)->count == puzzle->ply);
}

void puzzle_set_grade(Match *match, PuzzleGrade grade) {
    Puzzle *puzzle = match->options.puzzle;
    if (puzzle == NULL || puzzle->grade != PUZZLE_UNGRADED) {
        return;
    }
    if (puzzle->values.count > 0) {
        exercise_set_answers(&puzzle->exercise, &puzzle->values);
    }
    puzzle->grade = grade;
    puzzle->on_graded(puzzle, puzzle->context);
}

static bool wins(const Answer *values, Move move) {
    for (int32_t i = 0; i < values->count && values->moves[i].score > 0; i++) {
        if (move_equal(values->moves[i].move, move)) {
            return true;
        }
    }
    return false;
}

static const char *praise_for(const Puzzle *puzzle, const Answer *values, Move move) {
    if (puzzle->must_be_won) {
        return _("That is the move! Now play on, and win.");
    }
    return values->exact || move_equal(values->moves[0].move, move)
               ? _("That is the move!")
               : _("That is a good move: a deep search finds none clearly better.");
}

static void grade_first_move(Match *match, Move move, MoveQuality quality) {
    const Puzzle *puzzle = match->options.puzzle;
    switch (quality) {
    case MOVE_GOOD:
        if (!puzzle->must_be_won) {
            puzzle_set_grade(match, PUZZLE_SOLVED);
        }
        screen_tell(&match->screen, "%s", praise_for(puzzle, &puzzle->values, move));
        break;
    case MOVE_DOUBTFUL:
        screen_tell(&match->screen, _("Another move looks better, but not clearly enough to count "
                                      "this as a miss: undo to try again."));
        break;
    case MOVE_WRONG:
        puzzle_set_grade(match, PUZZLE_MISSED);
        screen_tell(&match->screen, _("There was a better move: undo to try again."));
        break;
    }
}

void puzzle_grade_move(Match *match) {
    const Puzzle *puzzle = match->options.puzzle;
    if (puzzle == NULL || !match->has_values) {
        return;
    }
    const Logica *game = match_game(match);
    const Answer *values = &match->machine.job.values;
    const Move move = game->plies[game->count - 1].move;
    const bool keeps_win = puzzle->must_be_won && wins(values, move);
    if (game->count == puzzle->ply + 1) {
        grade_first_move(match, move, keeps_win ? MOVE_GOOD : move_quality(values, move));
    } else if (values->score > 0 && !keeps_win) {
        puzzle_set_grade(match, PUZZLE_MISSED);
        screen_tell(&match->screen, _("That lets the win go: undo to try again."));
    }
}

void puzzle_grade_ending(Match *match) {
    const Logica *game = match_game(match);
    if (game->ending != ENDING_PLAYED_OUT) {
        puzzle_set_grade(match, PUZZLE_MISSED);
    } else if (match_is_puzzle(match) && match->options.puzzle->must_be_won) {
        const Side player = match->options.puzzle->exercise.position.side;
        Side winner;
        const bool has_won = logica_winner(game, &winner) && winner == player;
        puzzle_set_grade(match, has_won ? PUZZLE_SOLVED : PUZZLE_MISSED);
    }
}

#include "logica/play/branch.h"

#include "app/dialog.h"
#include "logica/play/setup.h"

static bool begin(App *app, LogicaSetup setup, const Logica *game, Side side, Play *play) {
    Session session;
    setup.players[side] = PLAYER_HUMAN;
    setup.players[side_other(side)] = PLAYER_MACHINE;
    setup.clock = logica_defaults.clock;
    if (!logica_session_from(&session, setup, game, game->count, NULL)) {
        return false;
    }
    session.scored = true;
    *play = play_new(app, session);
    return true;
}

void branch_play_on(App *app, LogicaSetup setup, Logica *game, Side side, OpenReview *open_review) {
    Play play;
    if (begin(app, setup, game, side, &play)) {
        match_run(app, &play, &(MatchOptions){.open_review = open_review});
        *game = *session_logica(&play.session);
        play_free(&play);
    }
}

void branch_set_puzzle(App *app, LogicaSetup setup, const Logica *game, Puzzle *puzzle,
                       OpenReview *open_review) {
    /* The machine's search ends long before this, as soon as it is exact. */
    enum { PERFECT_TIME = MINUTE };
    Play play;
    setup.level = puzzle->must_be_won ? 0 : LEVEL_MAX;
    setup.time = puzzle->must_be_won ? PERFECT_TIME : 0;
    puzzle->ply = game->count;
    if (!begin(app, setup, game, game->now.side, &play)) {
        return;
    }
    play.session.first_turn = play.session.cursor; /* undo stops at the puzzle */
    play.is_kept = false;
    match_run(app, &play, &(MatchOptions){.open_review = open_review, .puzzle = puzzle});
    play_free(&play);
}

bool branch_ask_level(App *app, const char *title, LogicaSetup *setup) {
    const int32_t most = most_level(&app->limits);
    int32_t level = min32(setup->level > 0 ? setup->level : LEVEL_DEFAULT, most);
    if (!dialog_number(app, title, _("Against which level?"), 1, most, &level)) {
        return false;
    }
    setup->level = level;
    setup->time = 0;
    return true;
}

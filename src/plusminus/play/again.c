#include "again.h"

#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/rules/journey.h"
#include "plusminus/solver/grade.h"
#include "state.h"

static void show_next_game(Screen *screen, Attempt attempt) {
    Walk *walk = walk_of(screen);
    *walk = (Walk){.attempt = attempt};
    walk_begin_game(walk, screen->app, screen->play);
    walk->teaching = false;
    screen_clear_message(screen);
    screen_game_changed(screen);
}

void again_same_board(Screen *screen) {
    Play *play = screen->play;
    Attempt *attempt = &walk_of(screen)->attempt;
    const PlusSetup setup = *(const PlusSetup *)play->session.setup;
    if (session_end(&play->session, PLUS_STOP)) {
        attempt_update(attempt, screen->app, play);
        play->unsaved = true;
        play_keep(screen->app, play);
    }
    const Attempt next = attempt_following(attempt, &play->session);
    play_restart(screen->app, play, &setup);
    show_next_game(screen, next);
}

static PlusSetup another_like(const Screen *screen) {
    PlusSetup setup = *(const PlusSetup *)screen->play->session.setup;
    const int32_t grade =
        setup.puzzle != 0 ? journey_puzzle(setup.puzzle)->grade : walk_of(screen)->grade;
    if (grade != NO_GRADE) {
        return plus_deal_graded(grade, SEED_UNSET);
    }
    if (setup.daily != 0) {
        setup = plus_effective(setup);
        setup.daily = 0;
    }
    setup.seed = SEED_UNSET;
    return setup;
}

static void move_on(Screen *screen, PlusSetup setup) {
    play_move_on(screen->app, screen->play, &setup);
    show_next_game(screen, (Attempt){0});
}

void again_new_board(Screen *screen) {
    move_on(screen, another_like(screen));
}

void again_next_puzzle(Screen *screen) {
    move_on(screen, board_setup((BoardId){TRACK_PUZZLE, walk_game(screen)->setup.puzzle + 1}));
}

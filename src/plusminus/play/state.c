#include "state.h"

#include "app/score_book.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/grade.h"

/* The journey's first puzzle is a first game until it has a star. */
static bool is_first_game(const Walk *walk, const App *app, const PlusSetup *setup) {
    if (setup->puzzle != 0) {
        return setup->puzzle == 1 && walk->attempt.stars == 0;
    }
    return !score_book_has_game(app, &plusminus_type);
}

void walk_begin_game(Walk *walk, App *app, Play *play) {
    const PlusMinus *game = play->session.state;
    attempt_update(&walk->attempt, app, play);
    walk->grade = game->pasted ? NO_GRADE : plus_dealt_grade(&game->setup);
    walk->teaching = app_may_save(app) && is_first_game(walk, app, &game->setup);
}

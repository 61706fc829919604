/* The commands that any game can have, whatever its rules. */
#include "app/common_commands.h"

#include <stdlib.h>
#include <string.h>

bool game_is_over(const Screen *screen, Error *why) {
    return session_finished(&screen->play->session) ||
           fail(why, _("That is for when the game is over."));
}

bool game_is_on(const Screen *screen, Error *why) {
    (void)why; /* keys typed past the end must not replace the result with a complaint */
    return !session_finished(&screen->play->session);
}

bool game_is_local(const Screen *screen, Error *why) {
    (void)why;
    return screen->play->table == NULL;
}

bool game_can_undo(const Screen *screen, Error *why) {
    return session_can_undo(&screen->play->session) || fail(why, _("There is nothing to undo."));
}

bool game_can_redo(const Screen *screen, Error *why) {
    return session_can_redo(&screen->play->session) || fail(why, _("There is nothing to redo."));
}

bool game_play(Screen *screen, const char *move) {
    Error error;
    if (!session_play(&screen->play->session, move, &error)) {
        screen_refuse(screen, error.text);
        return false;
    }
    screen_clear_message(screen);
    screen_game_changed(screen);
    return true;
}

void command_undo(Screen *screen) {
    session_undo(&screen->play->session);
    screen_tell(screen, _("Move undone."));
    screen_game_changed(screen);
}

void command_redo(Screen *screen) {
    session_redo(&screen->play->session);
    screen_tell(screen, _("Move redone."));
    screen_game_changed(screen);
}

void command_show_board(Screen *screen) {
    screen_changed(screen);
    input_request_redraw();
}

void command_new_game(Screen *screen) {
    const Session *session = &screen->play->session;
    const GameType *type = session->type;
    const Option *seed = option_find(type->options, "seed");
    void *setup = duplicate(session->setup, type->setup_size);
    if (seed != NULL) {
        option_copy(seed, setup, type->defaults);
    }
    play_restart(screen->app, screen->play, setup);
    free(setup);
    screen_clear_message(screen);
    screen_game_changed(screen);
}

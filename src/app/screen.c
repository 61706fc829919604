/* What a command can do to its screen. */
#include "app/screen.h"

#include <assert.h>

void screen_close(Screen *screen) {
    screen->closed = true;
}

void screen_changed(Screen *screen) {
    screen->unsaid = true;
}

void screen_game_changed(Screen *screen) {
    assert(screen->play != NULL);
    screen->play->unsaved = true;
    screen_changed(screen);
}

void screen_clear_message(Screen *screen) {
    if (screen->app->full_screen) {
        text_cut(&screen->message, 0);
    }
    screen->warning = false;
}

void screen_tell(Screen *screen, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    screen_clear_message(screen);
    text_vsentence(&screen->message, format, arguments);
    va_end(arguments);
}

void screen_refuse(Screen *screen, const char *why) {
    screen_tell(screen, "%s", why);
    screen->warning = true;
    screen->refused = true;
    app_bell(screen->app);
}

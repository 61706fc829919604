#include "ui/app.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool ascii_output;

void say_in_ascii(bool ascii) {
    ascii_output = ascii;
}

static void write_text(FILE *stream, const char *text) {
    if (!ascii_output) {
        fputs(text, stream);
    }
    while (ascii_output && *text != '\0') {
        fputc(utf8_to_ascii(utf8_next(&text)), stream);
    }
}

void say(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    write_text(stdout, text_string(&text));
    text_free(&text);
}

void say_line(Text *text) {
    if (text->length > 0) {
        say("%s\n", text->data);
    }
    text_cut(text, 0);
}

void complain(const char *message) {
    Text line = {0};
    text_printf(&line, "tabuleiro: %s\n", message);
    fflush(stdout);
    write_text(stderr, line.data);
    text_free(&line);
}

void app_init(App *app, const Settings *settings, const GameView *const *views,
              const GameType *const *types) {
    *app = (App){.settings = *settings,
                 .views = views,
                 .store = {.types = types},
                 .at_terminal = isatty(STDIN_FILENO) != 0,
                 .seed = SEED_UNSET,
                 .player = {.threads = 1}};
    if (xdg_folder(&app->store.folder, "XDG_STATE_HOME", ".local/state")) {
        path_format(&app->scores, "%s/scores", app->store.folder.text);
    }
}

bool app_wants_screen(const App *app, bool plain) {
    const char *term = getenv("TERM");
    return !plain && app->at_terminal && isatty(STDOUT_FILENO) &&
           (term == NULL || strcmp(term, "dumb") != 0);
}

void app_open(App *app, bool plain, Millis idle_limit) {
    const Settings *settings = &app->settings;
    input_open(&(InputOptions){
        .keymap = settings->keymap, .idle_limit = idle_limit, .may_suspend = !app->kiosk});
    if (plain) {
        return;
    }
    const CanvasOptions options = {(Theme)settings->theme, (ColorChoice)settings->color,
                                   settings->ascii, settings->mouse};
    app->full_screen = app_wants_screen(app, plain) && canvas_open(&options);
    if (!app->at_terminal && getenv("SSH_CONNECTION") != NULL && getenv("SSH_TTY") == NULL) {
        complain(_("there is no terminal, so this is line mode; ssh -t gives the full screen"));
    }
}

void app_close(App *app) {
    player_free(&app->player);
    input_key_by_key(false);
    canvas_close();
    app->full_screen = false;
    if (input_quit_cause() == QUIT_TAKEN_OVER) {
        say("%s\n", _("The game was taken over by another login."));
    } else if (input_quit_cause() == QUIT_IDLE) {
        say("%s\n", _("Closed after a long time without a key."));
    } else if (app->left_saved && !app->kiosk) {
        say("%s\n", _("The game is saved: tabuleiro --resume carries on."));
    }
}

void app_bell(const App *app) {
    if (app->settings.bell && isatty(STDOUT_FILENO)) {
        putchar('\a');
        fflush(stdout);
    }
}

const GameView *app_view(const App *app, const GameType *type) {
    const GameView *const *view = app->views;
    while ((*view)->type != type) {
        view++;
    }
    return *view;
}

KeyName key_for(Action action) {
    return key_label(input_keymap()->keys[action][0]);
}

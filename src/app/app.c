/* The state that all screens share: opening and closing the terminal, alerts, and lines that are
 * waiting for the disk. */
#include "app/app.h"
#include "app/descriptor.h"
#include "base/i18n.h"
#include "club/guest.h"
#include "term/output.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void app_init(App *app, const Settings *settings, const Game *const *games) {
    *app = (App){.games = games,
                 .settings = *settings,
                 .limits = limits_none,
                 .store = {.types = app->types},
                 .seed = SEED_UNSET,
                 .at_terminal = isatty(STDIN_FILENO) != 0};
    for (size_t i = 0; games[i] != NULL; i++) {
        assert(i < MAX_GAMES);
        app->types[i] = games[i]->type;
    }
    xdg_folder(&app->store.folder, "XDG_STATE_HOME", ".local/state");
    app->club = club_create(app->store.folder.text);
}

bool app_become_kiosk(App *app, Error *error) {
    if (!store_has_home(&app->store)) {
        return fail(error, _("there is no home folder"));
    }
    app->limits = limits_kiosk;
    app->store.quota = limits_kiosk.saves;
    app->club->is_confined = guest_stage() != STAGE_NOT_A_GUEST;
    app->limits.saves_without_terminal = app->club->is_confined;
    app->store.evict = app->club->is_confined ? guest_evict : NULL;
    club_kiosk_folder(app->club, NULL, &app->store.folder);
    return true;
}

bool app_wants_full_screen(const App *app) {
    const char *term = getenv("TERM");
    return !app->plain && app->at_terminal && isatty(STDOUT_FILENO) &&
           (term == NULL || strcmp(term, "dumb") != 0);
}

static CanvasOptions canvas_options(const App *app) {
    const Settings *settings = &app->settings;
    return (CanvasOptions){.theme = app->retro ? THEME_RETRO : (Theme)settings->theme,
                           .color = (ColorChoice)settings->color,
                           .graphics = (GraphicsChoice)settings->graphics,
                           .ascii = settings->ascii,
                           .mouse = settings->mouse};
}

void app_open(App *app) {
    const Settings *settings = &app->settings;
    input_open(&(InputOptions){.keymap = settings->keymap,
                               .idle_limit = app->limits.idle,
                               .may_suspend = app->limits.has_shell,
                               .leaves_typeahead = guest_stage() == STAGE_LOGIN});
    club_revive(app->club, NULL);
    if (app_wants_full_screen(app)) {
        const CanvasOptions options = canvas_options(app);
        app->full_screen = canvas_open(&options);
    }
    const bool ssh_without_terminal = getenv("SSH_CONNECTION") != NULL && getenv("SSH_TTY") == NULL;
    if (ssh_without_terminal && !app->plain && !app->at_terminal && guest_stage() != STAGE_LOGIN) {
        print_error("%s",
                    _("there is no terminal, so this is line mode; ssh -t gives the full screen"));
    }
}

void app_hand_over(App *app) {
    output_flush();
    if (app->full_screen) {
        input_hand_over();
    } else {
        input_close();
    }
    _exit(STATUS_OK);
}

void app_apply_settings(const App *app) {
    i18n_select(app->settings.language);
    output_set_ascii(app->settings.ascii || !i18n_utf8_locale());
    progress_set_hidden(app->settings.screen_reader);
    input_set_keymap(&app->settings.keymap);
    if (app->full_screen) {
        const CanvasOptions options = canvas_options(app);
        canvas_configure(&options);
    }
}

bool app_animates(const App *app) {
    return app->full_screen && app->settings.animation && !canvas_link_is_slow();
}

bool app_close(App *app) {
    assert(app->top == NULL);
    canvas_close();
    input_close();
    app->full_screen = false;
    if (app->left_unsaved.text[0] != '\0') {
        print_error("%s", app->left_unsaved.text);
    }
    const QuitCause cause = input_quit_cause();
    if (cause == QUIT_CPU_LIMIT) {
        print_error("%s",
                    _("this visit has used all of its processor time; come back to carry on"));
    } else if (cause == QUIT_TAKEN_OVER) {
        say("%s\n", _("The game was taken over by another login."));
    } else if (cause == QUIT_IDLE) {
        say("%s\n", _("Closed after a long time without a key."));
    } else if (app->left_saved && app->limits.has_shell) {
        say("%s\n", _("The game is saved: tabuleiro --resume carries on."));
    }
    if (app->club->kick_reason != REFUSAL_NONE) {
        say("%s\n", refusal_message(app->club->kick_reason));
    }
    /* A guest's broker tells them that their games are saved only if the program succeeds. */
    const bool has_failed_guest = app->club->is_confined && app->left_unsaved.text[0] != '\0';
    return cause != QUIT_CPU_LIMIT && !has_failed_guest;
}

void app_alert(App *app, const char *format, ...) {
    enum { TIME_TO_READ = 6 * SECOND };
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    fail(&app->alert, "%s", text_string(&text));
    app->alert_ends = clock_now() + TIME_TO_READ;
    app->alert_is_call = false;
    text_free(&text);
}

void app_answer_call(App *app) {
    app->club->called_round = 0;
    if (app->alert_is_call) {
        app->alert.text[0] = '\0';
    }
}

void app_begin_outage(App *app, bool *failing, const char *alert, const Error *failure) {
    if (!*failing) {
        app_alert(app, alert, app_error_reason(app, failure));
    }
    *failing = true;
}

void app_end_outage(App *app, bool *failing, const char *alert) {
    if (*failing && strncmp(app->alert.text, alert, strcspn(alert, "%")) == 0) {
        app->alert.text[0] = '\0';
        app->alert_ends = 0;
    }
    *failing = false;
}

void app_note_loss(App *app, const char *what, const Error *failure) {
    const Error earlier = app->left_unsaved;
    if (strstr(earlier.text, what) == NULL) {
        fail(&app->left_unsaved, "%s%s%s: %s", earlier.text, earlier.text[0] != '\0' ? "; " : "",
             what, app_error_reason(app, failure));
    }
}

const char *app_error_reason(const App *app, const Error *failure) {
    const char *colon = strrchr(failure->text, ':');
    const bool with_file = !app->full_screen && app->limits.may_name_files;
    return colon == NULL || with_file ? failure->text : colon + strlen(": ");
}

const char *app_error_text(const App *app, const Error *failure) {
    const char *text = failure->text;
    for (const char *slash = text;
         !app->limits.may_name_files && (slash = strchr(slash, '/')) != NULL; slash++) {
        const char *colon = strstr(slash, ": ");
        text = colon != NULL ? colon + strlen(": ") : text;
    }
    return text;
}

void app_bell(const App *app) {
    if (app->settings.bell) {
        ring_bell();
    }
}

Score score_new(const App *app, const GameType *type) {
    Score score = {0};
    string_copy(score.game, sizeof score.game, type->name);
    string_copy(score.player, sizeof score.player, app->visitor.name);
    return score;
}

const Game *app_game_of(const App *app, const GameType *type) {
    const Game *const *game = app->games;
    while ((*game)->type != type) {
        game++;
        assert(*game != NULL);
    }
    return *game;
}

/* ---- The write queue ---- */

static bool write_line(const App *app, const QueuedLine *line, Error *error) {
    if (!store_has_home(&app->store)) {
        return fail(error, _("there is no home folder"));
    }
    return make_folders(app->store.folder.text, error) &&
           ledger_add(line->ledger, line->path.text, line->text.data, error);
}

static void drop_first(WriteQueue *queue) {
    text_free(&queue->lines[0].text);
    memmove(queue->lines, queue->lines + 1, --queue->count * sizeof(QueuedLine));
}

/* Lines are written in order, since a ledger's later lines build on its earlier ones. */
static bool write_waiting(App *app, Error *error) {
    WriteQueue *queue = &app->write_queue;
    while (queue->count > 0 && write_line(app, &queue->lines[0], error)) {
        drop_first(queue);
    }
    queue->next_try = clock_now() + SAVE_RETRY_INTERVAL;
    return queue->count == 0;
}

static void write_or_alert(App *app) {
    Error error;
    if (write_waiting(app, &error)) {
        app_end_outage(app, &app->write_queue.is_failing, PROGRESS_ALERT);
    } else {
        app_begin_outage(app, &app->write_queue.is_failing, PROGRESS_ALERT, &error);
    }
}

void write_queue_add(App *app, const Ledger *ledger, const char *path, const char *line) {
    WriteQueue *queue = &app->write_queue;
    queue->lines = reallocate(queue->lines, queue->count + 1, sizeof(QueuedLine));
    QueuedLine *added = &queue->lines[queue->count++];
    *added = (QueuedLine){.ledger = ledger};
    path_format(&added->path, "%s", path);
    text_add(&added->text, line);
    write_or_alert(app);
}

void write_queue_update(App *app, Wakeup *wakeup) {
    const WriteQueue *queue = &app->write_queue;
    if (queue->count > 0 && clock_now() >= queue->next_try) {
        write_or_alert(app);
    }
    if (queue->count > 0) {
        wakeup_by(wakeup, queue->next_try);
    }
}

void write_queue_close(App *app) {
    WriteQueue *queue = &app->write_queue;
    Error error;
    if (!write_waiting(app, &error)) {
        app_note_loss(app, _("progress could not be saved"), &error);
    }
    while (queue->count > 0) {
        drop_first(queue);
    }
    free(queue->lines);
    *queue = (WriteQueue){0};
}

/* The event loop that runs every screen. Each turn updates all screens on the stack, shows the top
 * one, saves, and then runs one command or waits. A game is saved after it is shown, so that a slow
 * disk does not delay the display, and before the next key is read, so that a kill can lose only
 * the last move. */
#include "app/app.h"
#include "app/screen.h"
#include "base/async.h"
#include "dispatch.h"
#include "frame.h"
#include "term/output.h"

#include <assert.h>

static void update_screen(Screen *screen, bool in_view, Wakeup *wakeup) {
    if (screen->type->update != NULL) {
        screen->type->update(screen, in_view, wakeup);
    }
}

/* A kiosk's visitor stays connected to the referee, which calls them to tables and can end the
 * visit. */
static void update_visit(App *app, Wakeup *wakeup) {
    Club *club = app->club;
    if (club->member != NO_MEMBER && club->kick_reason == REFUSAL_NONE) {
        wakeup_by(wakeup, club_update(club));
        wakeup_on_socket(wakeup, club->connection.fd);
    }
    if (club->challenger[0] != '\0') {
        app_alert(app, _("%s challenges you: your seat is under Tables."), club->challenger);
        app_bell(app);
        club->challenger[0] = '\0';
    }
    if (club->called_round > 0) {
        app_alert(app, _("Round %d has begun, and you play %s: your seat is under Tables."),
                  club->called_round, club->called_opponent);
        app_bell(app);
        app->alert_is_call = true;
        app->alert_ends = clock_now() + (Millis)2 * MINUTE; /* missing it would lose the game */
        club->called_round = 0;
    }
    if (club->kick_reason != REFUSAL_NONE) {
        signals_raise(SIGNALLED_QUIT);
    }
}

static Wakeup update_stack(Screen *top, bool suspending) {
    Wakeup wakeup = WAKEUP_NEVER;
    if (clock_now() >= top->app->alert_ends) {
        top->app->alert.text[0] = '\0';
    }
    write_queue_update(top->app, &wakeup);
    update_visit(top->app, &wakeup);
    bool in_view = !suspending && (!top->app->full_screen || frame_fits(top));
    for (Screen *screen = top; screen != NULL; screen = screen->below) {
        update_screen(screen, in_view, &wakeup);
        in_view = in_view && screen->type->overlay;
    }
    if (top->percent != NULL) {
        wakeup_by(&wakeup, clock_now() + PROGRESS_INTERVAL);
    }
    return wakeup;
}

/* Returns true once each time that the screen's game ends. */
static bool notice_game_end(Screen *screen) {
    const bool over = screen->play != NULL && session_finished(&screen->play->session);
    const bool just_ended = over && !screen->game_was_over;
    screen->game_was_over = over;
    return just_ended;
}

/* It also cancels input_skip_enter(), which would drop a deliberate Enter however late it came. */
static void restart_guard_if_default_changed(Screen *screen) {
    const Command *command = command_default(screen);
    if (command != NULL && (command != screen->default_shown || screen->card_is_hidden)) {
        enter_guard_restart(&screen->enter_guard, clock_now());
        input_skip_enter(false);
    }
    screen->default_shown = screen->card_is_hidden ? NULL : command;
}

static void say_alert(App *app) {
    if (app->alert.text[0] != '\0') {
        say("%s\n", app->alert.text);
        app->alert.text[0] = '\0';
    }
}

/* A covered screen's messages are printed at once. Its board waits until it is on top again. */
static void say_stack(Screen *top) {
    for (Screen *screen = top; screen != NULL; screen = screen->below) {
        say_line(&screen->message);
    }
    if (top->needs_printing) {
        top->needs_printing = false;
        top->type->say(top);
    }
    say_alert(top->app);
    output_flush();
    if (top->percent != NULL) {
        progress_show(atomic_load(top->percent) / 100.0, "%s", "");
    } else {
        progress_clear();
    }
}

static void show(Screen *top) {
    if (!top->app->full_screen) {
        say_stack(top);
    } else if (!top->about_to_change) {
        frame_draw(top);
    }
}

/* A login whose game was taken over does not save. Its connection may have been frozen for a long
 * time, which must not be charged to a clock. */
static bool is_to_be_saved(const Screen *screen) {
    return screen->play != NULL && input_quit_cause() != QUIT_TAKEN_OVER;
}

/* Returns whether saving gave the screen something new to show. */
static bool save(Screen *screen) {
    if (!is_to_be_saved(screen)) {
        return false;
    }
    const bool was_failing = screen->app->saves_failing;
    const Millis alert_before = screen->app->alert_ends;
    const bool scored = play_save(screen->app, screen->play);
    const bool shows_standing = screen->app->full_screen && screen->type->draws_message;
    if (scored && !shows_standing && screen->play->standing.length > 0) {
        text_sentence(&screen->message, "%s", screen->play->standing.data);
    }
    return scored || screen->app->alert_ends != alert_before ||
           screen->app->saves_failing != was_failing;
}

static void show_and_save(Screen *top) {
    bool more_to_show = false;
    show(top);
    for (Screen *screen = top; screen != NULL; screen = screen->below) {
        more_to_show |= save(screen);
    }
    if (more_to_show) {
        show(top);
    }
}

/* Line mode has no key bar, so the choices are listed when a game begins and ends. Like a shell's
 * prompt, the list is printed only for a terminal. */
static void offer_choices(const Screen *screen) {
    if (!screen->app->full_screen && screen->app->at_terminal && !screen->closed) {
        Text choices = {0};
        screen_list_choices(screen, &choices);
        say_line(&choices);
        text_free(&choices);
    }
}

/* A card or a menu may lead to a board, where a doubled Enter would play a move unseen. */
static void ignore_second_enter(App *app) {
    app->ignores_enter_until = clock_now() + ENTER_NOTICE_TIME;
}

static bool is_one_key_too_many(Screen *screen, Event key) {
    App *app = screen->app;
    if (key.code == CODE_ENTER && command_default(screen) != NULL) {
        ignore_second_enter(app);
        return !enter_guard_admits(&screen->enter_guard, clock_now());
    }
    if (key.code == CODE_ENTER && screen->play != NULL && clock_now() < app->ignores_enter_until) {
        return true;
    }
    app->ignores_enter_until = 0;
    if (key.code == CODE_ENTER && screen->play == NULL) {
        ignore_second_enter(app);
    }
    if (key.code == CODE_ENTER && command_find(screen, &(Input){.key = key}, NULL) == NULL) {
        enter_guard_note_unused_enter(&screen->enter_guard);
    } else {
        enter_guard_note_other_key(&screen->enter_guard);
    }
    return false;
}

static void take_key(Screen *screen, Event key) {
    if (!screen->app->full_screen) {
        /* When it is read key by key, the terminal does not turn Ctrl-D into the end of input. */
        if (screen_read_mode(screen) == READ_KEYS && key.code == CONTROL('d')) {
            screen_close(screen);
        } else {
            screen_type_key(screen, key);
        }
        return;
    }
    key = canvas_translate_click(key);
    if (is_one_key_too_many(screen, key)) {
        return;
    }
    /* While the window is too small to show the screen, only the quit key works. */
    if (frame_fits(screen) || key.action == ACTION_QUIT) {
        if (!screen->type->draws_message) {
            screen_clear_message(screen);
        }
        screen_type_key(screen, key);
    }
}

static bool is_waiting_after_eof(const Screen *screen) {
    return screen->stays_after_eof && input_quit_cause() == QUIT_END_OF_INPUT;
}

static void take_event(Screen *screen, Event event) {
    switch (event.kind) {
    case EVENT_KEY:
        take_key(screen, event);
        break;
    case EVENT_REDRAW:
        if (event.action == ACTION_REDRAW && screen->type->reading == READ_KEYS) {
            screen_changed(screen);
        }
        break;
    case EVENT_QUIT:
        if (!dispatch_partial_line(screen) && !is_waiting_after_eof(screen)) {
            screen_close(screen);
        }
        break;
    case EVENT_TICK:
    case EVENT_SUSPEND:
        break;
    }
}

static void set_cbreak_for(const Screen *top) {
    if (!top->app->full_screen) {
        input_set_cbreak(screen_read_mode(top) == READ_KEYS);
    }
}

static void push(Screen *screen) {
    assert(screen->app->full_screen || screen->type->say != NULL);
    screen->below = screen->app->top;
    screen->app->top = screen;
    screen->typeahead = typeahead_create();
    screen->needs_printing = true;
    screen->closed = false;
    set_cbreak_for(screen);
}

static void pop(Screen *screen) {
    Wakeup ignored = WAKEUP_NEVER;
    assert(screen->app->top == screen);
    update_screen(screen, false, &ignored);
    save(screen);
    if (is_to_be_saved(screen)) {
        play_save_on_leaving(screen->app, screen->play);
    }
    if (!screen->app->full_screen) {
        progress_clear();
        say_line(&screen->message);
        say_alert(screen->app);
    }
    typeahead_destroy(screen->typeahead);
    text_free(&screen->message);
    screen->app->top = screen->below;
    if (screen->below != NULL) {
        /* Enter may have closed this screen, so the card below counts as new. */
        screen->below->default_shown = NULL;
        screen->below->enter_guard = (EnterGuard){0};
        set_cbreak_for(screen->below);
    }
}

void screen_run(Screen *screen) {
    bool suspending = false;
    push(screen);
    for (bool first = true; !screen->closed && !input_interrupted(); first = false) {
        Wakeup wakeup = update_stack(screen, suspending);
        const bool just_ended = notice_game_end(screen);
        if (just_ended && screen->app->full_screen) {
            /* A key that was typed ahead must not dismiss the result. */
            screen_drop_typeahead(screen);
            input_flush_typeahead();
        }
        show_and_save(screen);
        restart_guard_if_default_changed(screen);
        if (screen->app->alert.text[0] != '\0') {
            wakeup_by(&wakeup, screen->app->alert_ends);
        }
        if (just_ended || (first && screen->play != NULL)) {
            offer_choices(screen);
        }
        if (screen->closed || (!suspending && dispatch_waiting(screen))) {
            continue;
        }
        const bool reads_keys = dispatch_wants_keys(screen) && !is_waiting_after_eof(screen);
        const Event event = reads_keys ? input_wait(&wakeup) : input_wait_without_keys(&wakeup);
        suspending = event.kind == EVENT_SUSPEND;
        take_event(screen, event);
    }
    pop(screen);
}

/* ---- What a command can do to its screen ---- */

void screen_close(Screen *screen) {
    screen->closed = true;
}

void screen_changed(Screen *screen) {
    screen->needs_printing = true;
}

void screen_game_changed(Screen *screen) {
    assert(screen->play != NULL);
    screen->play->unsaved = true;
    screen_changed(screen);
}

void screen_clear_message(Screen *screen) {
    if (screen->app->full_screen) {
        text_truncate(&screen->message, 0);
    }
    screen->warning = false;
}

void screen_message(Screen *screen, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    screen_clear_message(screen);
    text_vsentence(&screen->message, format, arguments);
    va_end(arguments);
}

void screen_refuse(Screen *screen, const char *why) {
    screen_message(screen, "%s", why);
    screen->warning = true;
    screen->refused = true;
    app_bell(screen->app);
}

/* The lobby's news. The front page says who is waiting for this player, or else what is open, and
 * the lobby starts with any notices. */
#include "lobby.h"

#include "app/dialog.h"
#include "listing_words.h"
#include "table/table.h"

/* The first event in which the player has that part, or NULL. */
static const EventListing *event_with_part(const TableDirectory *directory, EventPart part) {
    for (size_t i = 0; i < directory->event_count; i++) {
        if (directory->events[i].part == part) {
            return &directory->events[i];
        }
    }
    return NULL;
}

/* In each tell_...() function, `words` go beside the menu's
 * entry, and `call` is a sentence for the foot of the page. */

static bool tell_of_event_call(const TableDirectory *directory, Text *words, Text *call) {
    const EventListing *event = event_with_part(directory, PART_CALLED);
    Text title = {0};
    if (event == NULL) {
        return false;
    }
    event_title(event, &title);
    text_add(words, _("you are called"));
    text_printf(call, _("%s: your game is waiting under Tables."), title.data);
    text_free(&title);
    return true;
}

static void tell_of_no_show(const TableDirectory *directory, Text *call) {
    const EventListing *event = event_with_part(directory, PART_NO_SHOW);
    if (event != NULL) {
        text_sentence(call, _("%s: you missed your game, so you are out until you enter again."),
                      event->title);
    }
}

static void describe_notice(const Notice *notice, Text *out) {
    static const char *const sentences[] = {
        [NOTICE_DECLINED] = N_("%s has declined your challenge."),
        [NOTICE_ABORTED] = N_("%s has aborted your game."),
        [NOTICE_NOT_STARTED] = N_("Your game against %s never started, and is called off.")};
    if (notice->kind == NOTICE_NO_GUEST) {
        text_sentence(out, _("Nobody came to your table, so it has closed."));
    } else if (notice->kind != NOTICE_NONE) {
        text_sentence(out, _(sentences[notice->kind]), notice->other_player);
    }
}

/* Keys that were typed ahead must not close the page unread. */
void lobby_show_notices(App *app, TableDirectory *directory) {
    Text text = {0};
    if (directory->notice_count == 0) {
        return;
    }
    for (size_t i = 0; i < directory->notice_count; i++) {
        describe_notice(&directory->notices[i], &text);
        text_add(&text, i + 1 < directory->notice_count ? "\n" : "");
    }
    if (app->full_screen) {
        input_flush_typeahead();
    }
    dialog_page(app, _("While you were away"), text.data);
    if (input_quit_cause() == QUIT_NONE) {
        directory_confirm_notices(directory);
    }
    text_free(&text);
}

static void tell_of_invitation(const TableDirectory *directory, Text *words, Text *call) {
    for (size_t i = 0; i < directory->count; i++) {
        const Listing *listing = &directory->listings[i];
        if (listing->access != ACCESS_INVITED) {
            continue;
        }
        if (directory->club->member != NO_MEMBER) {
            text_printf(words, _("%s challenges you"), listing->host);
            text_printf(call, _("%s challenges you: your seat is under Tables."), listing->host);
        } else {
            text_printf(words, _("%s invites you"), listing->host);
            text_printf(call, _("%s has kept you a seat at %s: choose Tables."), listing->host,
                        listing->name);
        }
        return;
    }
}

/* Adds the opponents in this player's slow games that wait for their move, or else in those that
 * are over. Returns how many there are. */
static int32_t name_opponents(const TableDirectory *directory, bool are_over, Text *out) {
    enum { MAX_NAMED = 4 };
    int32_t count = 0;
    for (size_t i = 0; i < directory->count; i++) {
        const Listing *listing = &directory->listings[i];
        const bool fits = listing->days > 0 && listing->access == ACCESS_YOURS &&
                          (are_over ? listing->over : listing->is_our_move);
        if (fits && ++count <= MAX_NAMED) {
            text_printf(out, "%s%s", count > 1 ? ", " : "", listing_opponent(listing));
        }
    }
    if (count > MAX_NAMED) {
        text_char(out, ' ');
        text_printf(out, _("and %d more"), count - MAX_NAMED);
    }
    return count;
}

/* Moves that are due are told of even beside an invitation, since they have a deadline. */
static bool tell_of_slow_games(const TableDirectory *directory, Text *words, Text *call) {
    Text names = {0};
    const int32_t due = name_opponents(directory, false, &names);
    if (due > 0) {
        text_sentence(call, _("Your move against %s: choose Tables."), names.data);
    }
    if (due > 0 && words->length == 0) {
        text_printf(words, due == 1 ? _("your move") : _("your move in %d games"), due);
    }
    if (call->length == 0 && name_opponents(directory, true, &names) > 0) {
        text_add(words, _("a game has ended"));
        text_printf(call, _("Your game against %s has ended: choose Tables."), names.data);
    }
    text_free(&names);
    return call->length > 0;
}

static bool tell_of_open_event(const TableDirectory *directory, Text *words) {
    for (size_t i = 0; i < directory->event_count; i++) {
        if (directory->events[i].stage != EVENT_OVER) {
            text_add(words, directory->events[i].kind == EVENT_RACE ? _("a race is on")
                                                                    : _("a tournament is on"));
            return true;
        }
    }
    return false;
}

static void *open_watch(const App *app) {
    return directory_open(app->club, app->types);
}

/* A table whose game is over is listed only until its players leave, and is not counted. */
static void tell_of_open_tables(const TableDirectory *directory, Text *words) {
    size_t count = 0;
    for (size_t i = 0; i < directory->count; i++) {
        count += !directory->listings[i].over;
    }
    if (count == 1) {
        text_add(words, _("one is open"));
    } else if (count > 1) {
        text_printf(words, _("%zu are open"), count);
    }
}

static void update_watch(void *watch, Wakeup *wakeup, Text *words, Text *call) {
    TableDirectory *directory = watch;
    lobby_poll(directory, wakeup);
    if (!tell_of_event_call(directory, words, call)) {
        tell_of_invitation(directory, words, call);
        if (!tell_of_slow_games(directory, words, call) && !tell_of_open_event(directory, words)) {
            tell_of_open_tables(directory, words);
        }
    }
    if (call->length == 0 && directory->notice_count > 0) {
        describe_notice(&directory->notices[0], call);
        text_sentence(call, _("Choose Tables."));
    }
    if (call->length == 0) {
        tell_of_no_show(directory, call);
    }
}

static void close_watch(void *directory) {
    directory_close(directory);
}

const MenuWatcher lobby_menu_watcher = {open_watch, update_watch, close_watch};

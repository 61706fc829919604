#include "listings.h"

#include "logica/lobby/lobby.h"
#include "logica/play/setup.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static_assert((int)DIRECTORY_SOCKETS < (int)MOST_SOCKETS, "the wait has room for every table");

Directory *listings_open(const App *app) {
    const Identity identity = identity_of(app);
    return directory_open(&identity);
}

bool listings_follow(Directory *directory, Wakeup *wakeup) {
    int sockets[DIRECTORY_SOCKETS];
    const bool changed = directory_update(directory);
    const size_t count = directory_sockets(directory, sockets);
    for (size_t i = 0; i < count; i++) {
        wakeup_on(wakeup, sockets[i]);
    }
    return changed;
}

static bool awaits_our_return(const App *app, const Listing *listing) {
    char login[USER_NAME];
    if (listing->guests_seat != SEAT_AWAY || listing->over) {
        return false;
    }
    user_name(geteuid(), login);
    return strcmp(listing->guest, app->limits.shared_account ? app->visitor.name : login) == 0;
}

bool listing_can_join(const App *app, const Listing *listing) {
    return listing_has_seat(listing) || awaits_our_return(app, listing);
}

static void word_seat(const App *app, const Listing *listing, char out[LISTING_TEXT]) {
    if (!listing->answered) {
        string_copy(out, LISTING_TEXT, _("no answer"));
    } else if (listing_invites_us(listing)) {
        string_copy(out, LISTING_TEXT, _("kept for you"));
    } else if (listing_has_seat(listing)) {
        string_copy(out, LISTING_TEXT, C_("seat", "free"));
    } else if (listing->guests_seat == SEAT_FREE) {
        string_copy(out, LISTING_TEXT, C_("seat", "reserved"));
    } else if (awaits_our_return(app, listing)) {
        string_copy(out, LISTING_TEXT, C_("seat", "yours"));
    } else if (listing->over) {
        snprintf(out, LISTING_TEXT, _("%s (over)"), listing->guest);
    } else if (listing->guests_seat == SEAT_AWAY) {
        snprintf(out, LISTING_TEXT, _("%s (away)"), listing->guest);
    } else {
        string_copy(out, LISTING_TEXT, listing->guest);
    }
}

ListingWords listing_words(const App *app, const Listing *listing) {
    const LogicaSetup *setup = &listing->setup;
    const TableAddress *address = &listing->address;
    ListingWords words = {0};
    Text clocks = {0};
    string_copy(words.name, sizeof words.name, address->name);
    word_seat(app, listing, words.seat);
    if (!listing->answered) {
        return words;
    }
    snprintf(words.rules, sizeof words.rules, "%s%s%s%s",
             setup_rule(setup) == RULE_DIRECTIONAL ? _("directional") : _("standard"),
             setup->xot ? ", XOT" : "", setup->strict ? ", " : "",
             setup->strict ? C_("rule", "strict") : "");
    if (!setup_is_timed(setup)) {
        text_add(&clocks, C_("clocks", "none"));
    } else {
        option_value(option_find(logica_type.options, "clock"), setup, &clocks);
        text_add(&clocks, setup->clock.increment > 0 ? "" : " min");
    }
    char *comma = strchr(clocks.data, ',');
    if (comma != NULL) {
        *comma = '/'; /* or it would read as a decimal one */
    }
    string_copy(words.clocks, sizeof words.clocks, clocks.data);
    text_free(&clocks);
    return words;
}

void listing_describe(const App *app, const Listing *listing, Text *out) {
    const char *open_side = side_noun(side_other(listing->host_side));
    if (!listing->answered) {
        text_sentence(out, _("The table does not answer."));
    } else if (listing_invites_us(listing)) {
        text_sentence(out, _("%s invites you to play %s."), listing->host, open_side);
    } else if (listing_has_seat(listing)) {
        text_sentence(out, _("%s waits for someone to play %s."), listing->host, open_side);
    } else if (listing->guests_seat == SEAT_FREE) {
        text_sentence(out, _("%s keeps the seat for another user."), listing->host);
    } else if (awaits_our_return(app, listing)) {
        text_sentence(out, _("%s waits for you to come back."), listing->host);
    } else if (listing->over) {
        text_sentence(out, _("%s and %s have finished."), listing->host, listing->guest);
    } else {
        text_sentence(out, _("%s is playing %s."), listing->host, listing->guest);
    }
}

void listing_describe_terms(const App *app, const Listing *listing, Text *out) {
    const ListingWords words = listing_words(app, listing);
    if (listing->answered) {
        text_sentence(out, _("Rules: %s. Clocks: %s."), words.rules, words.clocks);
    }
}

static void *open_watch(const App *app) {
    return listings_open(app);
}

static void look(void *directory, Wakeup *wakeup, Text *words, Text *call) {
    listings_follow(directory, wakeup);
    const size_t count = directory_count(directory);
    for (size_t i = 0; i < count && call->length == 0; i++) {
        const Listing *listing = directory_listing(directory, i);
        if (listing_invites_us(listing)) {
            text_printf(words, _("%s invites you"), listing->host);
            text_printf(call, _("%s has kept you a seat at %s: choose Tables."), listing->host,
                        listing->address.name);
        }
    }
    if (call->length == 0 && count == 1) {
        text_add(words, _("one is open"));
    } else if (call->length == 0 && count > 1) {
        text_printf(words, _("%zu are open"), count);
    }
}

static void close_watch(void *directory) {
    directory_close(directory);
}

const Lookout lobby_lookout = {open_watch, look, close_watch};

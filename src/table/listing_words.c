/* The tables and events of the lobby, in words. */
#include "listing_words.h"

#include "game/clocks.h"
#include "table/race.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Being away means nothing in a slow game. */
static void format_player(const Listing *listing, const char *name, Presence presence,
                          char out[CELL_SIZE]) {
    if (presence == SEAT_AWAY && listing->days == 0) {
        snprintf(out, CELL_SIZE, _("%s (away)"), name);
    } else {
        string_copy(out, CELL_SIZE, name);
    }
}

static bool is_own_slow_game(const Listing *listing) {
    return listing->days > 0 && listing->access == ACCESS_YOURS;
}

static void format_seat(const Listing *listing, char out[CELL_SIZE]) {
    static const char *const words[] = {[ACCESS_RESERVED] = NC_("seat", "reserved"),
                                        [ACCESS_FREE] = NC_("seat", "free"),
                                        [ACCESS_INVITED] = N_("kept for you"),
                                        [ACCESS_YOURS] = NC_("seat", "yours")};
    if (listing->guest_presence == SEAT_FREE && listing->guest[0] != '\0') {
        snprintf(out, CELL_SIZE, C_("seat", "for %s"), listing->guest);
    } else if (is_own_slow_game(listing) && listing->guest_presence == SEAT_FREE) {
        string_copy(out, CELL_SIZE, C_("seat", "nobody yet"));
    } else if (listing->access != ACCESS_NONE && !is_own_slow_game(listing)) {
        string_copy(out, CELL_SIZE, _(words[listing->access]));
    } else if (listing->over) {
        string_copy(out, CELL_SIZE, listing->guest);
    } else {
        format_player(listing, listing->guest, listing->guest_presence, out);
    }
}

static void format_clocks(const TimeControl *control, char out[CELL_SIZE]) {
    Text clocks = {0};
    option_clocks.format(control, &clocks);
    text_add(&clocks, control->increment > 0 ? "" : " min");
    char *comma = strchr(clocks.data, ',');
    if (comma != NULL) {
        *comma = '/'; /* a comma would read as a decimal point */
    }
    string_copy(out, CELL_SIZE,
                time_control_has_limit(control) ? clocks.data : C_("clocks", "none"));
    text_free(&clocks);
}

RuleWords rule_words(const App *app, const GameType *type, const char *options) {
    const Game *game = app_game_of(app, type);
    void *setup = duplicate(type->defaults, type->setup_size);
    char line[LISTING_OPTIONS_SIZE];
    RuleWords words = {.clocks = ""};
    Text rules = {0};
    string_copy(line, sizeof line, options);
    options_parse_line(type->options, setup, line, NULL);
    if (game->table != NULL && game->table->name_rules != NULL) {
        game->table->name_rules(setup, &rules);
    }
    string_copy(words.rules, CELL_SIZE, rules.length > 0 ? rules.data : type->title);
    if (type->table != NULL) {
        format_clocks(time_control_of(type, setup), words.clocks);
    }
    text_free(&rules);
    free(setup);
    return words;
}

ListingCells listing_cells(const App *app, const Listing *listing) {
    ListingCells cells = {.game = rule_words(app, listing->type, listing->options)};
    if (listing->days > 0) {
        snprintf(cells.game.clocks, CELL_SIZE, listing->days == 1 ? _("%d day") : _("%d days"),
                 listing->days);
    }
    format_player(listing, listing->host, listing->host_presence, cells.host);
    format_seat(listing, cells.seat);
    return cells;
}

static void describe_own_slow_game(const Listing *listing, Text *out) {
    if (listing->guest_presence == SEAT_FREE && listing->guest[0] != '\0') {
        text_sentence(out, _("Your challenge waits for %s."), listing->guest);
    } else if (listing->guest_presence == SEAT_FREE) {
        text_sentence(out, _("Your table waits for a second player."));
    } else if (listing->over) {
        text_sentence(out, _("Your game against %s has ended."), listing_opponent(listing));
    } else if (listing->is_our_move) {
        text_sentence(out, _("It is your move against %s."), listing_opponent(listing));
    } else {
        text_sentence(out, _("You are waiting for %s to move."), listing_opponent(listing));
    }
}

void listing_describe_players(const App *app, const Listing *listing, Text *out) {
    const char *open_side =
        app_game_of(app, listing->type)->table->side_noun(side_other(listing->host_side));
    if (listing->access == ACCESS_INVITED) {
        text_sentence(out, _("%s invites you to play %s."), listing->host, open_side);
    } else if (listing->access == ACCESS_FREE) {
        text_sentence(out, _("%s waits for someone to play %s."), listing->host, open_side);
    } else if (listing->access == ACCESS_RESERVED) {
        text_sentence(out, _("%s keeps the seat for another user."), listing->host);
    } else if (is_own_slow_game(listing)) {
        describe_own_slow_game(listing, out);
    } else if (listing->access == ACCESS_YOURS && listing->tournament != 0) {
        text_sentence(out, _("Your game against %s is waiting."), listing_opponent(listing));
    } else if (listing->access == ACCESS_YOURS) {
        text_sentence(out, _("%s waits for you to come back."),
                      listing->guest_presence == SEAT_AWAY ? listing->host : listing->guest);
    } else if (listing->over) {
        text_sentence(out, _("%s and %s have finished."), listing->host, listing->guest);
    } else if (listing->days == 0 &&
               (listing->host_presence == SEAT_AWAY || listing->guest_presence == SEAT_AWAY)) {
        text_sentence(out, _("The game of %s and %s waits until both are here."), listing->host,
                      listing->guest);
    } else {
        text_sentence(out, _("%s is playing %s."), listing->host, listing->guest);
    }
}

void listing_describe_settings(const App *app, const Listing *listing, Text *out) {
    const RuleWords words = listing_cells(app, listing).game;
    text_sentence(
        out, listing->days > 0 ? _("Rules: %s. For each move: %s.") : _("Rules: %s. Clocks: %s."),
        words.rules, words.clocks);
    if (app->limits.shared_account) {
        text_sentence(out, "%s", listing->rated ? _("Rated.") : _("Unrated."));
    }
}

void event_title(const EventListing *event, Text *out) {
    if (event->kind == EVENT_RACE) {
        text_printf(out, _("%s's race"), event->organiser);
    } else {
        text_add(out, event->title);
    }
}

RuleWords event_rule_words(const App *app, const EventListing *event) {
    RuleWords words = {0};
    if (event->kind != EVENT_RACE) {
        return rule_words(app, event->type, event->options);
    }
    string_copy(words.rules, sizeof words.rules, race_listed_course(app, event));
    return words;
}

void event_stage_words(const EventListing *event, char *out, size_t size) {
    if (event->stage == EVENT_OVER) {
        string_copy(out, size, C_("event", "over"));
    } else if (event->part == PART_CALLED) {
        string_copy(out, size, _("you are called"));
    } else if (event->stage == EVENT_OPEN) {
        snprintf(out, size, _("open, %d entered"), event->players);
    } else if (event->kind == EVENT_RACE) {
        snprintf(out, size, _("%d racing"), event->players);
    } else {
        snprintf(out, size, _("round %d"), event->round);
    }
}

void event_describe_players(const EventListing *event, Text *out) {
    static const char *const stages[] = {[EVENT_OPEN] = N_("Entries are open. Players so far: %d."),
                                         [EVENT_UNDER_WAY] = N_("It is under way. Players: %d."),
                                         [EVENT_OVER] = N_("It is over. Players: %d.")};
    if (event->kind == EVENT_RACE) {
        text_sentence(out, _("A race in %s."), event->type->title);
    } else {
        text_sentence(
            out, event->organiser[0] != '\0' ? _("A tournament run by %s.") : _("A tournament."),
            event->organiser);
    }
    text_sentence(out, _(stages[event->stage]), event->players);
}

void event_describe_settings(const App *app, const EventListing *event, Text *out) {
    const RuleWords words = event_rule_words(app, event);
    if (event->kind == EVENT_RACE) {
        text_sentence(out, _("Board: %s."), words.rules);
    } else {
        text_sentence(out, _("Rules: %s. Clocks: %s."), words.rules, words.clocks);
    }
    if (event->part == PART_CALLED) {
        text_sentence(out, _("Your game is waiting."));
    } else if (event->part == PART_ENTERED && event->stage != EVENT_OVER) {
        text_sentence(out, _("You are in."));
    }
}

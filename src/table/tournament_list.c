/* The list of a club's tournaments, and the form that opens a new one. */
#include "tournament_page.h"

#include "app/dialog.h"
#include "game_form.h"
#include "listing_words.h"

#include <stdlib.h>
#include <string.h>

/* What the form edits, apart from the game's own options. */
typedef struct {
    char title[TITLE_SIZE];
    char country[COUNTRY_SIZE];
    char sender[ENTRANT_NAME_SIZE];
    int32_t system; /* a PairingSystem */
    TournamentSettings settings;
} TournamentValues;

enum { DEFAULT_ROUNDS = 5, SHORTEST_ALLOWANCE = 5 * SECOND };

static bool parse_text(const char *text, void *field, size_t size) {
    char clean[TITLE_SIZE];
    const bool is_valid = tournament_clean_text(text, clean, size, NULL);
    if (is_valid) {
        memcpy(field, clean, size);
    }
    return is_valid;
}

static bool parse_title(const char *text, void *field) {
    return parse_text(text, field, TITLE_SIZE);
}

static bool parse_country(const char *text, void *field) {
    return parse_text(text, field, COUNTRY_SIZE);
}

static bool parse_sender(const char *text, void *field) {
    return parse_text(text, field, ENTRANT_NAME_SIZE);
}

static const OptionType option_sender = {ENTRANT_NAME_SIZE, parse_sender, option_format_text,
                                         N_("up to 80 bytes of text"), false};
static const OptionType option_title = {TITLE_SIZE, parse_title, option_format_text,
                                        N_("up to 120 bytes of text"), false};
static const OptionType option_country = {COUNTRY_SIZE, parse_country, option_format_text,
                                          N_("up to 40 bytes of text"), false};
static const char *const system_names[] = {N_("Swiss"), N_("Round robin"), NULL};

#define AT(field) .offset = offsetof(TournamentValues, field)

static const Option form_options[] = {
    {0, "title", N_("NAME"), N_("what the tournament is called"), OPTION_CUSTOM, AT(title),
     .type = &option_title, .label = N_("Name")},
    {0, "system", N_("NAME"), N_("a Swiss pairs those with like scores; in a round robin all meet"),
     OPTION_CHOICE, AT(system), .choices = system_names, .label = N_("System")},
    {0, "rounds", "N", N_("you can change it later"), OPTION_NUMBER, AT(settings.rounds), .low = 1,
     .high = MAX_ROUNDS, .label = N_("Number of rounds")},
    {0, "away", N_("MIN[:SEC]"), N_("how long a player may be late or away before losing the game"),
     OPTION_CUSTOM, AT(settings.allowance), .type = &option_minutes,
     .label = N_("Minutes away allowed")},
    {0, "rest", N_("MIN[:SEC]"), N_("from a round's last result to the start of the next"),
     OPTION_CUSTOM, AT(settings.rest), .type = &option_minutes,
     .label = N_("Minutes between rounds")},
    {0, "rated", NULL, N_("its games count on the ladder"), OPTION_SWITCH, AT(settings.rated),
     .label = N_("Rated")},
    {0, "country", N_("NAME"), N_("for the federation's results file"), OPTION_CUSTOM, AT(country),
     .type = &option_country, .label = N_("Country")},
    {0, "sender", N_("NAME"), N_("for the federation's results file"), OPTION_CUSTOM, AT(sender),
     .type = &option_sender, .label = N_("Sender"), .unset = N_("you")},
    {0},
};

static bool matters(const void *form_values, const Option *option) {
    const TournamentValues *values = form_values;
    if (strcmp(option->name, "rounds") == 0) {
        return values->system == SYSTEM_SWISS;
    }
    return values->settings.venue == VENUE_TABLES ||
           word_index(NAMES("away", "rest", "rated", "clock", "strict", "xot"), option->name) < 0;
}

static bool check_form(const GameForm *form, Error *error) {
    const TournamentValues *values = form->values;
    if (values->settings.venue == VENUE_BOARD) {
        return true;
    }
    if (!time_control_limits_both(game_form_clocks(form))) {
        return fail(error, _("Both sides need a clock, or one player could hold up everybody."));
    }
    return values->settings.allowance >= SHORTEST_ALLOWANCE ||
           fail(error, _("Allow at least 0:05 away, so that the players can reach their tables."));
}

static bool open_as_filled_in(App *app, const GameForm *form, int64_t *id, Error *error) {
    const TournamentValues *values = form->values;
    const GameType *type = form->game->type;
    ClubTournament event = {.type = type, .settings = values->settings};
    Text options = {0};
    event.tournament.system = (PairingSystem)values->system;
    string_copy(event.tournament.title, TITLE_SIZE, values->title);
    string_copy(event.tournament.country, COUNTRY_SIZE, values->country);
    string_copy(event.tournament.sender, ENTRANT_NAME_SIZE, values->sender);
    options_format(type->options, form->setup, type->defaults, &options);
    string_copy(event.options, sizeof event.options, text_string(&options));
    text_free(&options);
    const bool is_open = check_form(form, error) && club_open_tournament(app->club, &event, error);
    *id = event.id;
    return is_open;
}

/* Returns the new tournament's id, or 0 if the organiser goes back. */
static int64_t open_by_form(App *app, Venue venue) {
    const Game *game = game_form_choose_game(app, _("A new tournament"));
    TournamentValues defaults = {.country = "Brazil",
                                 .settings = {.venue = (int32_t)venue,
                                              .rounds = DEFAULT_ROUNDS,
                                              .allowance = DEFAULT_ALLOWANCE,
                                              .rest = MINUTE,
                                              .rated = venue == VENUE_TABLES}};
    int64_t id = 0;
    Error error;
    if (game == NULL) {
        return 0;
    }
    string_copy(defaults.title, sizeof defaults.title, _("Club evening"));
    GameForm *form = game_form_create(
        app, game, &(OwnOptions){form_options, &defaults, sizeof defaults, .come_first = true});
    form->form.title = _("A new tournament");
    form->form.has_no_command = true;
    form->form.matters = matters;
    if (venue == VENUE_TABLES) {
        *game_form_clocks(form) = club_clocks;
    }
    while (form_run(app, &form->form) && !open_as_filled_in(app, form, &id, &error)) {
        form->form.error_text = error.text;
    }
    game_form_destroy(form);
    return id;
}

/* An item's id is a Venue for a new tournament, or this plus an index into the listings. */
enum { ID_FIRST_TOURNAMENT = VENUE_BOARD + 1 };

static void fill(const App *app, const EventListing *events, size_t count, List *list) {
    list_empty(list);
    if (club_has_members(app->club)) {
        list_add(list, VENUE_TABLES, _("A new tournament at tables"),
                 _("Members enter from the lobby. Each round's tables open by themselves, and call "
                   "their players."));
    }
    list_add(list, VENUE_BOARD, _("A new tournament over the board"),
             _("You enter the players by name, and type in their results."));
    list->first_searched = list->count;
    for (size_t i = count; i-- > 0;) {
        Item *item = list_add(list, ID_FIRST_TOURNAMENT + (int32_t)i, events[i].title, NULL);
        event_stage_words(&events[i], item->detail, sizeof item->detail);
    }
}

bool tournament_list_run(App *app, Error *error) {
    List list = {.title = _("Tournaments")};
    bool is_sound = true;
    for (bool is_open = true; is_open && is_sound;) {
        EventListing *events;
        size_t count;
        is_sound = club_list_tournaments(app->club, app->types, &events, &count, error);
        fill(app, events, count, &list);
        is_open = is_sound && dialog_choose(app, &list) == CHOICE_TAKEN;
        if (is_open) {
            const int32_t chosen = list_id(&list);
            const int64_t id = chosen < ID_FIRST_TOURNAMENT
                                   ? open_by_form(app, (Venue)chosen)
                                   : events[chosen - ID_FIRST_TOURNAMENT].id;
            is_sound = id == 0 || tournament_page_run(app, id, error);
            list.selected =
                chosen < ID_FIRST_TOURNAMENT && id != 0 ? list.first_searched : list.selected;
        }
        free(events);
    }
    list_empty(&list);
    return is_sound;
}

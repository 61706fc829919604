/* The screen of a tournament's page. It fetches the tournament whenever that changes, takes a
 * player to their table when they are called, and has the commands. */
#include "tournament_page.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "table/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FETCH_INTERVAL = 100, /* so that a burst of results costs a large club one fetch each */
    LONGEST_WAIT = HOUR   /* for which following a tournament that does not change is not idling */
};

/* ---- The rows ---- */

/* The latest round comes first, so that an item's number is its board. */
static void add_games(TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    Text label = {0};
    for (int32_t round = tournament_round(tournament); round > 0; round--) {
        for (int32_t i = 0; i < tournament->pairing_count; i++) {
            if (tournament->pairings[i].round == round) {
                text_truncate(&label, 0);
                describe_players(tournament, &tournament->pairings[i], &label);
                list_add(&page->list, i, label.data, NULL);
            }
        }
    }
    text_free(&label);
}

static void select_id(List *list, int32_t id) {
    list->selected = max32(list->count - 1, 0);
    while (list->selected > 0 && list_id(list) != id) {
        list->selected--;
    }
}

/* The selection stays on the same player or game. */
static void fill_rows(TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    List *list = &page->list;
    const int32_t selected = list->count > 0 && list->selected > 0 ? list_id(list) : -1;
    list_empty(list);
    list->title = tournament->title;
    if (page->tab == TAB_GAMES) {
        add_games(page);
    }
    for (int32_t i = 0; i < tournament->entrant_count && page->tab != TAB_GAMES; i++) {
        const int32_t entrant = page->standings[i].entrant;
        list_add(list, entrant, tournament->entrants[entrant].name, NULL);
    }
    select_id(list, selected);
}

static void open_tab(Screen *screen, TournamentTab tab) {
    TournamentPage *page = tournament_page_of(screen);
    page->tab = tab;
    page->list.selected = 0;
    fill_rows(page);
    screen_changed(screen);
}

/* ---- Following the referee ---- */

static void rank_players(TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    free(page->standings);
    page->standings = tournament_standings(tournament);
    page->positions =
        reallocate(page->positions, (size_t)tournament->entrant_count + 1, sizeof *page->positions);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        page->positions[page->standings[i].entrant] = i + 1;
    }
}

static bool fetch(TournamentPage *page, Error *error) {
    App *app = page->app;
    app->club->has_news = false;
    if (!club_fetch_tournament(app->club, app->types, page->event.id, &page->event, error)) {
        return false;
    }
    const Millis wait = page->event.next_round_in;
    page->changed_at = clock_now();
    page->round_due = wait != NEVER ? page->changed_at + wait : NEVER;
    page->own = entrant_of_member(&page->event.tournament, app->club->member);
    page->length = club_tournament_length(&page->event);
    page->is_over = club_tournament_is_over(&page->event);
    rank_players(page);
    fill_rows(page);
    return true;
}

/* The figures by which a change is noticed. */
typedef struct {
    int32_t round;
    int32_t pending;
    int32_t entrants;
    bool is_over;
    bool is_counting_down;
} Stage;

static Stage stage_of(const TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    return (Stage){tournament_round(tournament), tournament_pending_count(tournament),
                   tournament->entrant_count, page->is_over, page->round_due != NEVER};
}

/* A new round opens its games, and the end of one opens the standings. Line mode prints the page
 * only then, and otherwise says how the round stands. */
static void show_change(Screen *screen, Stage before) {
    TournamentPage *page = tournament_page_of(screen);
    const Stage now = stage_of(page);
    const bool has_round_ended = now.pending == 0 && before.pending > 0;
    if (now.is_over != before.is_over || (has_round_ended && page->tab == TAB_GAMES)) {
        open_tab(screen, TAB_STANDINGS);
    } else if (now.round != before.round) {
        open_tab(screen, TAB_GAMES);
    } else if (!screen->app->full_screen && screen->app->top == screen && !screen->needs_printing &&
               (now.pending != before.pending || now.entrants != before.entrants ||
                now.is_counting_down != before.is_counting_down)) {
        describe_stage(page, &screen->message);
    }
}

static void refresh(Screen *screen) {
    TournamentPage *page = tournament_page_of(screen);
    Club *club = screen->app->club;
    const Stage before = stage_of(page);
    Error error;
    if (fetch(page, &error)) {
        page->outage.text[0] = '\0';
        page->fetch_due = clock_now() + FETCH_INTERVAL;
        show_change(screen, before);
    } else if (club->refusal == REFUSAL_UNKNOWN_TOURNAMENT) {
        app_alert(screen->app, "%s", _("The tournament has been cancelled."));
        screen_close(screen);
    } else {
        if (!screen->app->full_screen && strcmp(error.text, page->outage.text) != 0) {
            screen_refuse(screen, error.text);
        }
        page->outage = error;
        page->fetch_due = clock_now() + SECOND;
        club->has_news = true;
    }
}

/* The index of the viewer's pairing, if it has a table, or else -1. */
static int32_t own_table(const TournamentPage *page) {
    const Pairing *pairing = own_pairing(page);
    const int32_t index =
        pairing != NULL ? (int32_t)(pairing - page->event.tournament.pairings) : -1;
    return index >= 0 && page->event.tables[index].name[0] != '\0' ? index : -1;
}

/* A player is taken to each game once, so that they can leave it, and not if another login of
 * theirs is there. */
static bool is_called(const TournamentPage *page) {
    const int32_t index = own_table(page);
    return index >= 0 && own_pairing(page)->game != page->called_to &&
           page->event.tables[index].presence[pairing_side_of(own_pairing(page), page->own)] !=
               SEAT_PRESENT;
}

static bool is_viewer_playing(const App *app) {
    for (const Screen *screen = app->top; screen != NULL; screen = screen->below) {
        if (screen->play != NULL && screen->play->has_opponent) {
            return true;
        }
    }
    return false;
}

/* A game that is finished, or only watched, makes way. Any other screen gets a notice. */
static void answer_call(Screen *screen) {
    TournamentPage *page = tournament_page_of(screen);
    App *app = screen->app;
    if (app->top == screen) {
        page->called_to = own_pairing(page)->game;
        screen_type_words(screen, "sit");
    } else if (app->top->below == screen && app->top->play != NULL) {
        screen_close(app->top);
    } else {
        return;
    }
    app_answer_call(app);
}

static void notice(const Screen *screen, Text *out) {
    if (is_called(tournament_page_of(screen))) {
        text_sentence(out, _("Your next game is waiting: go back to the tournament."));
    }
}

static bool takes_part(const TournamentPage *page) {
    return page->own != NO_ENTRANT && !page->event.tournament.entrants[page->own].has_withdrawn;
}

static bool waits_for_tournament(const TournamentPage *page) {
    return (takes_part(page) || page->is_projected ||
            page->event.organiser == page->app->club->member) &&
           !page->is_over && clock_now() < page->changed_at + LONGEST_WAIT;
}

/* Nothing is fetched while the viewer plays, since that would be on their clock. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    TournamentPage *page = tournament_page_of(screen);
    App *app = screen->app;
    Club *club = app->club;
    (void)in_view;
    if (screen->closed || is_viewer_playing(app) ||
        (app->top != screen && !page->follows_while_covered)) {
        return;
    }
    wakeup_by(wakeup, club_update(club));
    if (club->has_news && clock_now() >= page->fetch_due) {
        const bool was_called = is_called(page);
        refresh(screen);
        if (was_called && !is_called(page)) {
            app_answer_call(app); /* another login of the player's has gone to the table */
        }
        wakeup_by(wakeup, clock_now()); /* the screens above were updated before this */
    }
    wakeup_by(wakeup, club->has_news ? page->fetch_due : NEVER);
    wakeup_on_socket(wakeup, club->connection.fd);
    if (page->resumed != NULL && page->called_to == 0) {
        page->called_to = page->resumed->session.table.id;
        screen_type_words(screen, "sit");
    } else if (page->resumed == NULL && is_called(page)) {
        answer_call(screen);
    }
    if (app->full_screen && page->round_due != NEVER && page->round_due > clock_now()) {
        wakeup_by(wakeup, clock_now() + (page->round_due - clock_now()) % SECOND + 1);
    }
    if (waits_for_tournament(page)) {
        wakeup->is_busy = true;
        wakeup_by(wakeup, page->changed_at + LONGEST_WAIT);
    }
}

/* ---- Commands ---- */

/* Runs a table's screen: the resumed game's, or else that of `listing`. */
static void go_to_table(Screen *screen, const Listing *listing, bool as_player) {
    TournamentPage *page = tournament_page_of(screen);
    App *app = screen->app;
    Play *resumed = page->resumed;
    Error error;
    page->resumed = NULL;
    page->follows_while_covered = true;
    const bool has_gone = resumed != NULL ? table_return_to_seat(app, resumed, &error)
                                          : table_visit(app, listing, as_player, &error);
    page->follows_while_covered = false;
    if (resumed != NULL) {
        slot_release(&resumed->slot); /* the player may sit down at the same game again */
    }
    if (!has_gone) {
        screen_refuse(screen, error.text);
    }
    /* Nothing was fetched during the game. */
    app->club->has_news = true;
    page->fetch_due = 0;
    screen_changed(screen);
}

void tournament_visit_table(Screen *screen, int32_t pairing) {
    TournamentPage *page = tournament_page_of(screen);
    const bool is_own = pairing == own_table(page);
    Listing listing = {.is_own = true};
    string_copy(listing.name, sizeof listing.name, page->event.tables[pairing].name);
    if (is_own) {
        page->called_to = own_pairing(page)->game;
        screen_drop_typeahead(screen);
    }
    if (is_own && screen->app->full_screen) {
        input_flush_typeahead(); /* keys for this page must not be moves */
    }
    go_to_table(screen, &listing, is_own);
}

static void sit(Screen *screen) {
    const TournamentPage *page = tournament_page_of(screen);
    if (page->resumed != NULL) {
        go_to_table(screen, NULL, true);
    } else {
        tournament_visit_table(screen, own_table(page));
    }
}

static bool is_organiser(const Screen *screen, Error *why) {
    return club_tournament_is_run_by(&tournament_page_of(screen)->event,
                                     screen->app->club->member) ||
           fail(why, "%s", refusal_message(REFUSAL_NOT_ORGANISER));
}

static bool is_member(const Screen *screen, Error *why) {
    return screen->app->club->member != NO_MEMBER ||
           fail(why, _("Only a member of the club can do that."));
}

static bool is_not_over(const Screen *screen, Error *why) {
    return !tournament_page_of(screen)->is_over || fail(why, _("The tournament is over."));
}

static bool can_enter(const Screen *screen, Error *why) {
    return is_not_over(screen, why) &&
           (!takes_part(tournament_page_of(screen)) || fail(why, _("You are in.")));
}

static bool can_withdraw(const Screen *screen, Error *why) {
    return is_not_over(screen, why) && (takes_part(tournament_page_of(screen)) ||
                                        fail(why, _("You are not in this tournament.")));
}

/* For a member who has just opened the page, entering is the obvious thing to do. */
static bool is_invited_to_enter(const Screen *screen, Error *why) {
    const TournamentPage *page = tournament_page_of(screen);
    return can_enter(screen, why) && !is_organiser(screen, NULL) &&
           tournament_round(&page->event.tournament) == 0;
}

static bool has_table(const Screen *screen, Error *why) {
    const TournamentPage *page = tournament_page_of(screen);
    return page->resumed != NULL || own_table(page) >= 0 ||
           fail(why, _("No table is waiting for you."));
}

static bool can_start_round(const Screen *screen, Error *why) {
    return is_not_over(screen, why) &&
           (tournament_pending_count(&tournament_page_of(screen)->event.tournament) == 0 ||
            fail(why, _("Every game of this round needs a result first.")));
}

static bool has_rounds(const Screen *screen, Error *why) {
    return tournament_round(&tournament_page_of(screen)->event.tournament) > 0 ||
           fail(why, _("No round has been played yet."));
}

static bool has_no_rounds(const Screen *screen, Error *why) {
    return !has_rounds(screen, why);
}

static bool has_rows(const Screen *screen, Error *why) {
    return tournament_page_of(screen)->list.count > 0 || fail(why, _("Nobody yet."));
}

static bool hides_rounds(const Screen *screen, Error *why) {
    const TournamentPage *page = tournament_page_of(screen);
    (void)why;
    return page->tab == TAB_CROSSTABLE && page->hides_rounds;
}

bool tournament_send_change(Screen *screen, const char *format, ...) {
    Text change = {0};
    Error error;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&change, format, arguments);
    va_end(arguments);
    const bool is_made =
        club_request(screen->app->club, NULL, &error, "tournament-change %" PRId64 " %s",
                     tournament_page_of(screen)->event.id, change.data);
    refresh(screen);
    if (!is_made) {
        screen_refuse(screen, error.text);
    }
    text_free(&change);
    return is_made;
}

static void change_own_part(Screen *screen, const char *change) {
    if (tournament_send_change(screen, "%s", change) && !screen->app->full_screen) {
        describe_own_part(tournament_page_of(screen), &screen->message);
    }
}

static void enter(Screen *screen) {
    change_own_part(screen, "enter");
}

static void withdraw(Screen *screen) {
    if (!screen->app->full_screen || has_no_rounds(screen, NULL) ||
        dialog_confirm(screen->app, _("Give up your place in the tournament?"), _("Yes, withdraw"),
                       _("Your results stand, and you can enter again for a later round."))) {
        change_own_part(screen, "leave");
    }
}

static void open_selected(Screen *screen) {
    TournamentPage *page = tournament_page_of(screen);
    const int32_t id = list_id(&page->list);
    if (page->tab != TAB_GAMES && is_organiser(screen, NULL)) {
        organiser_open_player(screen, id);
    } else if (page->tab != TAB_GAMES) {
        show_player(page, id);
    } else if (id != own_table(page) && is_organiser(screen, NULL) &&
               page->event.tournament.pairings[id].state != PAIRING_BYE) {
        organiser_open_pairing(screen, id);
    } else if (page->event.tables[id].name[0] != '\0') {
        tournament_visit_table(screen, id);
    } else {
        describe_pairing(page, id, &screen->message);
    }
}

static void open_named(Screen *screen) {
    Text typed = {0};
    Error error;
    screen_take_rest_of_line(screen, &typed);
    if (has_rows(screen, &error) &&
        list_select_named(&tournament_page_of(screen)->list, trim(text_string(&typed)), &error)) {
        open_selected(screen);
    } else {
        screen_refuse(screen, error.text);
    }
    text_free(&typed);
}

static void click(Screen *screen, const Input *input) {
    TournamentPage *page = tournament_page_of(screen);
    for (TournamentTab tab = 0; tab < TAB_COUNT; tab++) {
        if (rect_contains(page->tab_places[tab], input->key.x, input->key.y)) {
            open_tab(screen, tab);
        }
    }
    for (int32_t i = 0; i < page->list.count; i++) {
        if (rect_contains(page->list.items[i].place, input->key.x, input->key.y)) {
            page->list.selected = i;
            open_selected(screen);
            return;
        }
    }
}

static void find(Screen *screen) {
    list_search(screen);
}

static void turn_tab(Screen *screen, const Input *input) {
    const TournamentTab step = input->key.action == ACTION_LEFT ? TAB_COUNT - 1 : 1;
    open_tab(screen, (tournament_page_of(screen)->tab + step) % TAB_COUNT);
}

static void show_standings(Screen *screen) {
    open_tab(screen, TAB_STANDINGS);
}

static void show_games(Screen *screen) {
    open_tab(screen, TAB_GAMES);
}

static void show_crosstable(Screen *screen) {
    open_tab(screen, TAB_CROSSTABLE);
}

static void show_earlier_rounds(Screen *screen) {
    tournament_page_of(screen)->rounds_scrolled++;
}

static void show_later_rounds(Screen *screen) {
    tournament_page_of(screen)->rounds_scrolled--;
}

static void project(Screen *screen) {
    projector_run(tournament_page_of(screen));
    screen_changed(screen);
}

/* clang-format off */
static const Command commands[] = {
    {.action = ACTION_JUMP, .word = NC_("word", "sit"), .label = N_("your table"),
     .priority = PRIORITY_HIGH, .help = N_("go to your table"), .applies = is_member,
     .available = has_table, .run = sit},
    {.action = ACTION_RETRY, .word = NC_("word", "enter"), .label = N_("take part"),
     .priority = PRIORITY_HIGH, .help = N_("enter the tournament"), .applies = is_member,
     .is_default = is_invited_to_enter, .available = can_enter, .run = enter},
    {.action = ACTION_NEW, .word = NC_("word", "start pair"), .label = N_("start the round"),
     .priority = PRIORITY_HIGH, .help = N_("pair the next round, and start it now"),
     .applies = is_organiser, .available = can_start_round, .run = organiser_start_round},
    {.keys = "+", .word = NC_("word", "add"), .ends_line = true, .label = N_("add players"),
     .priority = PRIORITY_HIGH, .on_bar = has_no_rounds,
     .help = N_("enter players who have no login, by name"), .applies = is_organiser,
     .available = is_not_over, .run = organiser_add_players},
    {.word = NC_("word", "result"), .ends_line = true,
     .help = N_("give a board's result, as in: result 3 40-24"), .applies = is_organiser,
     .available = has_rounds, .run = organiser_take_typed_result},
    {.group = GROUP_LEFT_RIGHT, .action = ACTION_CYCLE, .label = N_("next tab"), .on_bar = has_rounds,
     .priority = PRIORITY_KEY,
     .help = N_("show another tab"), .modes = FULL_SCREEN_ONLY, .run_with = turn_tab},
    {.word = NC_("word", "standings"), .help = N_("show the standings"), .run = show_standings},
    {.word = NC_("word", "games"), .help = N_("show the games, from the latest round back"),
     .run = show_games},
    {.word = NC_("word", "crosstable"), .help = N_("show how each round went for each player"),
     .run = show_crosstable},
    {.keys = "<", .label = N_("earlier"), .help = N_("show earlier rounds in the crosstable"),
     .modes = FULL_SCREEN_ONLY, .available = hides_rounds, .run = show_earlier_rounds},
    {.keys = ">", .label = N_("later"), .help = N_("show later rounds in the crosstable"),
     .modes = FULL_SCREEN_ONLY, .available = hides_rounds, .run = show_later_rounds},
    {.group = GROUP_UP_DOWN, .help = N_("select an entry"), .available = has_rows,
     .run_with = list_step},
    {.keys = "\n", .action = ACTION_CONFIRM, .label = NC_("a row", "open"), .priority = PRIORITY_KEY,
     .help = N_("open the selected player or game"), .modes = FULL_SCREEN_ONLY,
     .available = has_rows, .run = open_selected},
    {LIST_NAMED_NAMES, .run = open_named},
    {.group = GROUP_CLICK, .help = N_("open the tab or the entry under the mouse"),
     .run_with = click},
    {.action = ACTION_PLAY_ON, .word = NC_("word", "organise organize"), .label = N_("organise"),
     .priority = PRIORITY_KEY, .help = N_("change the rounds, take one back, or end it early"),
     .applies = is_organiser, .run = organiser_open_menu},
    {.action = ACTION_PAUSE, .word = NC_("word", "projector"), .label = N_("projector"),
     .help = N_("show the games and the standings to a whole room"), .run = project},
    {.action = ACTION_EXPORT, .word = NC_("word", "export"), .label = N_("export"),
     .help = N_("export the results file, or all the games"), .available = has_rounds,
     .run = tournament_export_dialog},
    {.keys = "#", .word = NC_("word", "withdraw"), .label = N_("withdraw"),
     .help = N_("withdraw from the tournament"), .applies = is_member, .available = can_withdraw,
     .run = withdraw},
    {LIST_FIND_KEY_NAMES, .available = has_rows, .run = find},
    LIST_SCROLL_ROWS,
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void say(Screen *screen) {
    TournamentPage *page = tournament_page_of(screen);
    Text footer = {0};
    describe_format(page, &footer);
    text_printf(&footer, ". %s:", tab_label(page->tab));
    string_copy(page->list.lead, sizeof page->list.lead, footer.data);
    text_truncate(&footer, 0);
    describe_stage(page, &footer);
    describe_own_part(page, &footer);
    page->list.footer = footer.data;
    list_say_screen(screen);
    page->list.footer = NULL;
    text_free(&footer);
}

const ScreenType tournament_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .min_width = PAGE_MIN_WIDTH,
    .min_height = PAGE_MIN_HEIGHT,
    .say = say,
    .update = update,
    .notice = notice,
};

static bool run(App *app, int64_t id, Play *resumed, Error *error) {
    TournamentPage page = {.app = app, .event = {.id = id}, .resumed = resumed};
    page.list =
        (List){.view = tournament_draw, .describe = describe_tournament_row, .context = &page};
    const bool is_fetched = fetch(&page, error);
    if (is_fetched && tournament_pending_count(&page.event.tournament) > 0) {
        page.tab = TAB_GAMES;
        fill_rows(&page);
    }
    if (is_fetched) {
        screen_run(&(Screen){.type = &tournament_screen, .app = app, .state = &page.list});
    }
    list_empty(&page.list);
    free(page.standings);
    free(page.positions);
    club_tournament_free(&page.event);
    return is_fetched;
}

bool tournament_page_run(App *app, int64_t id, Error *error) {
    return run(app, id, NULL, error);
}

bool tournament_page_resume(App *app, Play *play) {
    return run(app, play->session.table.tournament, play, NULL);
}

/* A tournament's page. tournament_screen.c follows the referee and has the commands,
 * tournament_words.c and tournament_view.c say and draw it, and organiser.c has the dialogs that
 * change it. */
#ifndef TABLE_TOURNAMENT_PAGE_H
#define TABLE_TOURNAMENT_PAGE_H

#include "app/descriptor.h"
#include "app/list.h"
#include "club/tournaments.h"

typedef enum { TAB_STANDINGS, TAB_GAMES, TAB_CROSSTABLE, TAB_COUNT } TournamentTab;

typedef struct {
    App *app;
    ClubTournament event;
    int32_t length; /* in rounds; this and the next are kept, since a round robin's take a search */
    bool is_over;
    Standing *standings;
    int32_t *positions; /* by entrant: their line in the standings, from 1 */
    int32_t own;        /* the viewer's index among the entrants, or NO_ENTRANT */
    Millis round_due;   /* when the next round starts by itself, or NEVER */
    Millis fetch_due;   /* it is not fetched again before this */
    Millis changed_at;
    Error outage;               /* why the page is out of date, or "" */
    int64_t called_to;          /* the latest game to which the viewer was taken */
    bool follows_while_covered; /* no dialog is using `event`, so it can be replaced */
    bool is_projected;
    Play *resumed; /* a saved game that the viewer has yet to return to, or NULL */
    TournamentTab tab;
    Rect tab_places[TAB_COUNT];
    int32_t rounds_scrolled; /* how many of the latest rounds the crosstable leaves out */
    bool hides_rounds;       /* the crosstable is wider than the window */
    List list; /* an item's id is the index of a pairing under TAB_GAMES, and else of an entrant */
} TournamentPage;

static inline TournamentPage *tournament_page_of(const Screen *screen) {
    return ((const List *)screen->state)->context;
}

static inline const char *player_name(const Tournament *tournament, const Pairing *pairing,
                                      Side side) {
    return tournament->entrants[pairing->players[side]].name;
}

/* The viewer's pairing in the latest round, or NULL. */
const Pairing *own_pairing(const TournamentPage *page);

/* Shows the tournament until the viewer leaves. Fails if it cannot be fetched. */
bool tournament_page_run(App *app, int64_t id, Error *error);

/* Does the same for a saved game's tournament, and starts by returning to that game. */
bool tournament_page_resume(App *app, Play *play);

/* Lists all of the club's tournaments, and lets the player open another. */
bool tournament_list_run(App *app, Error *error);

/* Sends the referee a change, fetches the tournament anew, and shows any refusal. */
bool tournament_send_change(Screen *screen, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sits down at a pairing's table, or watches it. */
void tournament_visit_table(Screen *screen, int32_t pairing);

/* ---- In words ---- */

const char *tab_label(TournamentTab tab);

MoveText number_text(int32_t number);

/* Points as "2½", or as "2.5" where that sign may be missing or misread. */
MoveText points_text(const App *app, int32_t half_points);

/* A board of an earlier round is numbered as ROUND.BOARD, which is also how it is typed. */
MoveText board_text(const Tournament *tournament, const Pairing *pairing);

/* A pairing's result in a few columns, as "40-24", or else how it stands. */
DateText result_text(const TournamentPage *page, int32_t pairing);

/* Adds a pairing's players, as "Ana - Rui". */
void describe_players(const Tournament *tournament, const Pairing *pairing, Text *out);

/* Adds the system, the rules and the clocks. */
void describe_format(const TournamentPage *page, Text *out);

/* These add whole sentences: how far it has got, what the viewer has to do, how one pairing stands,
 * and how each round went for one player. */
void describe_stage(const TournamentPage *page, Text *out);
void describe_own_part(const TournamentPage *page, Text *out);
void describe_pairing(const TournamentPage *page, int32_t pairing, Text *out);
void describe_rounds_of(const TournamentPage *page, int32_t entrant, const char *between,
                        Text *out);

/* The List's `describe`. */
void describe_tournament_row(const List *list, int32_t index, Text *out);

/* Prints the latest round and the standings, as the projector does in line mode. */
void say_round_and_standings(const TournamentPage *page);

/* ---- Drawing ---- */

enum { PAGE_MIN_WIDTH = 26, PAGE_MIN_HEIGHT = 8 };

ListView tournament_draw;

/* The projector is drawn from these too. A NULL `standing`, or a `pairing` of -1, draws the
 * headings. */
void draw_standing(const TournamentPage *page, Rect row, const Standing *standing, bool selected);
void draw_pairing(const TournamentPage *page, Rect row, int32_t pairing, bool selected);

/* The widths in which those two cut no name. */
int32_t standing_width(const TournamentPage *page);
int32_t pairing_width(const TournamentPage *page);

void projector_run(TournamentPage *page);

/* ---- The organiser's dialogs. Each shows any error on `screen`, which is the page's. ---- */

void organiser_start_round(Screen *screen);
void organiser_add_players(Screen *screen);
void organiser_take_typed_result(Screen *screen);
void organiser_open_pairing(Screen *screen, int32_t pairing);
void organiser_open_player(Screen *screen, int32_t entrant);
void organiser_open_menu(Screen *screen);

/* Shows a page of one player's games. */
void show_player(const TournamentPage *page, int32_t entrant);

/* Offers the results file and the games. */
void tournament_export_dialog(Screen *screen);

#endif

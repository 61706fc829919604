/* What a game's screen does at a table, whatever the game: it hears the referee, tells the player
 * what happens, and has the table's commands. All of it is for a screen whose Play has a table. */
#ifndef TABLE_SCREEN_H
#define TABLE_SCREEN_H

#include "app/common_commands.h"
#include "club/table_client.h"

typedef enum { CLAIM_NONE, CLAIM_COMING, CLAIM_OPEN } ClaimStage;

struct TablePlay {
    TableClient *client;
    Clocks clocks;
    bool warming_up; /* against the machine, on a screen above the table's */
    bool muted;
    /* The rest is for the table's own code. */
    Millis heartbeat_due;
    Millis heartbeat_owed_since; /* NEVER unless one waits for the terminal's answer */
    bool took_part;              /* we have seen the game go on, or the other player at the table */
    bool has_confirmed_result;
    bool had_guest;
    bool was_rated;
    bool is_rematch; /* of a game that was played on this screen */
    bool in_view;
    /* What the player has been told. */
    int32_t told_moves;
    int64_t told_chat;
    Presence told_presence[2];
    Request told_request;
    ClaimStage told_claim;
    bool told_to_answer;
    bool told_of_outage;
    bool told_of_end;
};

static inline TableClient *table_of(const Screen *screen) {
    return screen->play->table->client;
}

static inline const TableGame *table_game_of(const Screen *screen) {
    return &screen->play->session.table;
}

static inline bool table_is_over(const Screen *screen) {
    return session_finished(&screen->play->session);
}

static inline Presence table_other_seat(const Screen *screen) {
    return table_of(screen)->state.presence[side_other(table_game_of(screen)->side)];
}

/* For the ScreenType's `update`. It sets the screen's `hold`, and in line mode closes the screen
 * when there is nothing more to see. */
void table_screen_update(Screen *screen, bool in_view, Wakeup *wakeup);

/* For its `notice`. It adds nothing for a screen that is not at a table. */
void table_screen_notice(const Screen *screen, Text *out);

bool table_is_our_turn(const Screen *screen);

/* Sends the player's move, or refuses it with the rules' reason. */
void table_play_move(Screen *screen, const char *move);

/* How long until this player may claim the win from one who is away, or NEVER. */
Millis table_claim_in(const Screen *screen);

/* Its name, whether it is rated, and how many watch. */
void table_describe(const Screen *screen, Text *out);
void table_describe_seat(const Screen *screen, Side side, Text *out);

/* What the full screen shows for as long as it holds, apart from any message: a request, the time
 * until a claim, or the referee's trouble. */
void table_describe_status(const Screen *screen, Text *out);

/* Draws the latest chat at the foot of `panel`, or in `spare` if that is too small. Returns what is
 * left of the panel. */
Rect chat_draw(const Screen *screen, Rect panel, Rect spare);

/* These two are false for a screen that is not at a table. */
Condition is_at_table, has_table_player;
Condition table_is_asked, table_is_offered_rematch, table_can_ask_undo, table_can_offer_draw;
Condition table_can_offer_rematch, table_can_offer_adjournment, table_can_claim, table_can_abort;
Condition table_can_resign, table_can_move;
Condition chat_has_any, chat_can_speak, chat_can_mute, chat_can_unmute;

void table_grant(Screen *screen);
void table_decline(Screen *screen);
void table_ask_undo(Screen *screen);
void table_offer_draw(Screen *screen);
void table_offer_rematch(Screen *screen);
void table_offer_adjournment(Screen *screen);
void table_claim_win(Screen *screen);
void table_abort_game(Screen *screen);
void table_give_up(Screen *screen);
void chat_speak(Screen *screen);
void chat_toggle_mute(Screen *screen);
void chat_show_all(Screen *screen);

/* The rows for a screen's command table. The answers come first, before any row that moves. */
/* clang-format off */
#define FOR_TABLE_PLAYER(condition, command) \
    .applies = has_table_player, .available = (condition), .run = (command)

/* A rematch is accepted before `no`, whose key it may take: two who press it both want one. */
#define TABLE_ANSWER_ROWS \
    {.action = ACTION_NEW, .offer = N_("Accept the rematch"), .help = N_("accept a rematch"), \
     .modes = FULL_SCREEN_ONLY, FOR_TABLE_PLAYER(table_is_offered_rematch, table_grant)}, \
    /* TRANSLATORS: the first of these keys that does not move the white square is offered. */ \
    {YES_NAMES, .keys = NC_("keys", "y+"), .label = N_("yes"), .shuns_moving_keys = true, \
     .help = N_("grant the other player's request"), FOR_TABLE_PLAYER(table_is_asked, table_grant)}, \
    {NO_NAMES, .keys = NC_("keys", "n-"), .label = N_("no"), .shuns_moving_keys = true, \
     .help = N_("turn the request down"), FOR_TABLE_PLAYER(table_is_asked, table_decline)}, \
    {.keys = "!", .word = NC_("word", "claim"), .label = N_("claim the win"), .rank = RANK_NEEDED, \
     .help = N_("claim the win from a player who has stayed away too long"), \
     FOR_TABLE_PLAYER(table_can_claim, table_claim_win)}

#define TABLE_REQUEST_ROWS \
    {NEW_NAMES, .label = N_("rematch"), .offer = N_("Offer a rematch"), \
     .help = N_("offer a rematch, with the sides swapped"), \
     FOR_TABLE_PLAYER(table_can_offer_rematch, table_offer_rematch)}, \
    {UNDO_NAMES, .help = N_("ask to take back your last move"), \
     FOR_TABLE_PLAYER(table_can_ask_undo, table_ask_undo)}, \
    {.word = NC_("word", "resign"), .key_when_leaving = "r", .label = N_("resign"), \
     .help = N_("give the game up"), FOR_TABLE_PLAYER(table_can_resign, table_give_up)}, \
    {.keys = "#", .word = NC_("word", "abort"), .label = N_("abort"), \
     .help = N_("call the game off, before both players have moved"), \
     FOR_TABLE_PLAYER(table_can_abort, table_abort_game)}, \
    {.keys = "t", .word = NC_("word", "say"), .label = N_("talk"), \
     .help = N_("say a line; the players hear the watchers only after the game"), \
     .applies = is_at_table, .available = chat_can_speak, .run = chat_speak}, \
    {.keys = "=", .word = NC_("word", "draw"), .label = NC_("offer", "draw"), \
     .help = N_("offer a draw"), FOR_TABLE_PLAYER(table_can_offer_draw, table_offer_draw)}, \
    {.action = ACTION_PAUSE, .word = NC_("word", "adjourn"), .label = N_("adjourn"), \
     .help = N_("offer to adjourn the game until you are both back"), \
     FOR_TABLE_PLAYER(table_can_offer_adjournment, table_offer_adjournment)}, \
    {.keys = "*", .word = NC_("word", "mute"), .label = N_("mute"), .on_bar = chat_has_any, \
     .help = N_("hide all talk"), .applies = is_at_table, .available = chat_can_mute, \
     .run = chat_toggle_mute}, \
    {.keys = "*", .word = NC_("word", "unmute"), .label = N_("unmute"), \
     .help = N_("show the talk again"), .applies = is_at_table, .available = chat_can_unmute, \
     .run = chat_toggle_mute}, \
    {.keys = "l", .word = NC_("word", "talk"), .label = N_("read the talk"), .on_bar = game_is_over, \
     .help = N_("read all that has been said"), .applies = is_at_table, .available = chat_has_any, \
     .run = chat_show_all}
/* clang-format on */

/* Line mode: adds to the message what has been said since the last call. */
void chat_say_new(Screen *screen);

#endif

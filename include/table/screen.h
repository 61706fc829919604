/* The part of any game's screen that deals with a table: following the referee, reporting events,
 * the chat, and the commands. Unless stated otherwise, the screen's Play must have a table. */
#ifndef TABLE_SCREEN_H
#define TABLE_SCREEN_H

#include "app/common_commands.h"
#include "club/table_client.h"

/* Whether the player can claim the win from an absent opponent: no, after a countdown, or now. */
typedef enum { CLAIM_NONE, CLAIM_COMING, CLAIM_OPEN } ClaimStage;

struct TablePlay {
    TableClient *client;
    Clocks clocks;
    bool warming_up; /* the host is playing the machine, on a screen above this one */
    bool muted;
    /* The remaining fields are private. */
    Millis heartbeat_due;
    Millis probe_sent_at; /* when we began to wait for the terminal's answer, or NEVER */
    bool took_part;       /* we have seen the game in progress, or the opponent present */
    bool has_confirmed_result;
    bool had_guest; /* both seats were taken in the last state that was shown */
    bool was_rated;
    bool is_rematch; /* the previous game was played on this screen */
    bool in_view;
    /* What the player has already been told, so that only changes are reported. */
    int32_t reported_moves;
    int64_t reported_chat;
    Presence reported_presence[2];
    Request reported_request;
    ClaimStage reported_claim;
    int32_t reported_deadline; /* one more than the number of moves when it was last said */
    bool reported_question;
    bool reported_outage;
    bool reported_kept_move;
    bool reported_disconnect;
};

static inline TableClient *table_client_of(const Screen *screen) {
    return screen->play->table->client;
}

static inline const TableGame *table_game_of(const Screen *screen) {
    return &screen->play->session.table;
}

static inline bool table_is_over(const Screen *screen) {
    return session_finished(&screen->play->session);
}

static inline Presence table_other_seat(const Screen *screen) {
    return table_client_of(screen)->state.presence[side_other(table_game_of(screen)->side)];
}

/* Call this from the ScreenType's `update`. It sets the screen's `hold`, and in line mode closes
 * the screen when there is nothing more to see. */
void table_screen_update(Screen *screen, bool in_view, Wakeup *wakeup);

/* Call this from the ScreenType's `notice`. It adds nothing if the screen is not at a table. */
void table_screen_notice(const Screen *screen, Text *out);

bool table_is_our_turn(const Screen *screen);

/* Sends the player's move to the referee, or refuses it if it is illegal. */
void table_play_move(Screen *screen, const char *move);

/* Appends the table's name, whether it is rated, and how many are watching. */
void table_describe(const Screen *screen, Text *out);

/* Appends a sentence that says whether that side's player is present, away or yet to come. */
void table_describe_seat(const Screen *screen, Side side, Text *out);

/* Appends the full screen's status line: an outage of the referee, an open request, or the
 * countdown to a claim. */
void table_describe_status(const Screen *screen, Text *out);

/* Draws the latest chat messages at the bottom of `panel`, or in `spare` if the panel is too small.
 * Returns the rest of the panel. */
Rect chat_draw(const Screen *screen, Rect panel, Rect spare);

/* The conditions and commands of the rows below. The first two work on any game's screen. */
Condition is_at_table, is_table_player;
Condition table_is_asked, table_is_offered_rematch, table_can_ask_undo, table_can_offer_draw;
Condition table_can_offer_rematch, table_can_offer_adjournment, table_can_claim, table_can_abort;
Condition table_can_resign, table_can_move;
Condition chat_has_any, chat_can_send, chat_can_mute, chat_can_unmute;

void table_accept_request(Screen *screen);
void table_decline_request(Screen *screen);
void table_ask_undo(Screen *screen);
void table_offer_draw(Screen *screen);
void table_offer_rematch(Screen *screen);
void table_offer_adjournment(Screen *screen);
void table_claim_win(Screen *screen);
void table_abort_game(Screen *screen);
void table_resign_game(Screen *screen);
void chat_send(Screen *screen);
void chat_toggle_mute(Screen *screen);
void chat_show_all(Screen *screen);

/* Rows for a screen's command table. TABLE_ANSWER_ROWS must come before any row that moves. */
/* clang-format off */
#define FOR_TABLE_PLAYER(condition, command) \
    .applies = is_table_player, .available = (condition), .run = (command)

/* The rematch row comes before `no`, which may have the same key. If both players press the key for
 * a rematch, the second press should accept. */
#define TABLE_ANSWER_ROWS \
    {.action = ACTION_NEW, .offer = N_("Accept the rematch"), .help = N_("accept a rematch"), \
     .is_default = whenever_available, .modes = FULL_SCREEN_ONLY, \
     FOR_TABLE_PLAYER(table_is_offered_rematch, table_accept_request)}, \
    /* TRANSLATORS: the first of these keys that does not move the cursor is offered. */ \
    {YES_NAMES, .keys = NC_("keys", "y+"), .label = N_("yes"), .ignores_movement_keys = true, \
     .help = N_("grant your opponent's request"), \
     FOR_TABLE_PLAYER(table_is_asked, table_accept_request)}, \
    {NO_NAMES, .keys = NC_("keys", "n-"), .label = N_("no"), .ignores_movement_keys = true, \
     .help = N_("turn the request down"), \
     FOR_TABLE_PLAYER(table_is_asked, table_decline_request)}, \
    {.keys = "!", .word = NC_("word", "claim"), .label = N_("claim the win"), \
     .priority = PRIORITY_HIGH, \
     .help = N_("claim the win from a player who has stayed away too long"), \
     FOR_TABLE_PLAYER(table_can_claim, table_claim_win)}

#define TABLE_REQUEST_ROWS \
    {NEW_NAMES, .label = N_("rematch"), .offer = N_("Offer a rematch"), \
     .help = N_("offer a rematch, with the sides swapped"), .is_default = whenever_available, \
     FOR_TABLE_PLAYER(table_can_offer_rematch, table_offer_rematch)}, \
    {UNDO_NAMES, .help = N_("ask to take back your last move"), \
     FOR_TABLE_PLAYER(table_can_ask_undo, table_ask_undo)}, \
    {.word = NC_("word", "resign"), .key_when_leaving = "r", .label = N_("resign"), \
     .help = N_("give the game up"), FOR_TABLE_PLAYER(table_can_resign, table_resign_game)}, \
    {.keys = "#", .word = NC_("word", "abort"), .label = N_("abort"), \
     .help = N_("call the game off, before both players have moved"), \
     FOR_TABLE_PLAYER(table_can_abort, table_abort_game)}, \
    {.keys = "t", .word = NC_("word", "say"), .label = N_("talk"), \
     .help = N_("say a line; the players hear the watchers only after the game"), \
     .applies = is_at_table, .available = chat_can_send, .run = chat_send}, \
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
    {.keys = "l", .word = NC_("word", "talk"), .label = N_("read the talk"), \
     .on_bar = game_is_over, \
     .help = N_("read all that has been said"), .applies = is_at_table, .available = chat_has_any, \
     .run = chat_show_all}
/* clang-format on */

/* In line mode, appends the chat messages since the last call to the screen's message. */
void chat_say_new(Screen *screen);

#endif

/* One table, and the rules of fair play that docs/tables.md describes. This module neither saves
 * the game nor sends its state. It only marks the table as needing those. */
#ifndef REFEREE_TABLE_H
#define REFEREE_TABLE_H

#include "club/notices.h"
#include "game/clocks.h"
#include "server.h"

enum { NO_ABSENTEE = -1 };

typedef struct {
    bool is_taken;
    Identity identity;
    Peer *peer;                /* NULL while the player is disconnected */
    Millis last_heard;         /* when the player's last message arrived */
    bool is_frozen;            /* the player is connected, but their heartbeat is overdue */
    bool asked[REQUEST_COUNT]; /* the requests made since the last move */
    bool has_result;           /* the player has confirmed saving the result */
    NoticeKind notice; /* what the player must be told, if the table closed while they were away */
} Seat;

struct Table {
    Session session;
    Seat seats[2];      /* by Side */
    uid_t invited;      /* the user for whom the guest's seat is reserved, or NO_USER */
    int64_t challenged; /* the member for whom it is reserved, or NO_MEMBER */
    bool wants_rating;  /* the host asked for a rated game */
    Text start_file;    /* for TableRules.play_random_start, or empty */
    Clocks clocks;
    bool were_both_present;       /* at the last update */
    int32_t absentee;             /* the Side that left while the other stayed, or NO_ABSENTEE */
    Millis absence_charged_until; /* NEVER while no allowance runs */
    Request request;
    Side requester;
    /* It stays open with nobody at it. So does a tournament's table until its game is decided, and
     * a slow game's until both players have seen the result. */
    bool is_kept;
    bool needs_server;            /* a player has come through the SSH server */
    bool waits_for_server;        /* so they cannot come now, since it is not running */
    Millis waiting_charged_until; /* NEVER while no slow game's time runs */
    Millis deserted_at;           /* when a tournament's table was last left with nobody at it */
    int32_t no_show;        /* the Side that never came to a tournament's game, or NO_ABSENTEE */
    bool has_stored_result; /* the database has the game's result */
    bool is_unsaved;        /* it has changes that may not be sent until they are saved */
    bool is_stalled;        /* the last attempt to save it failed */
    bool needs_broadcast;   /* its peers have not been sent its latest state */
    Millis saved_at;
    Millis watchers_due; /* when to send the watchers the state, or NEVER */
    Text last_summary;   /* what lobbies last saw of it, or "" while it is not listed */
    bool must_relist;    /* a lobby subscribed while it was unsaved, and needs its listing */
    Millis watchers_chat_rate;
    int64_t first_chat_of_guest; /* earlier private messages belong to an earlier guest */
    Chat chat;
};

int64_t table_generate_id(void);

/* Takes ownership of `session`. Both seats are free. */
Table *table_create(Session session);
void table_destroy(Table *table);

static inline Side table_guest_side(const Table *table) {
    return side_other(table->session.table.host_side);
}

static inline Side table_side_of(const Table *table, const Peer *player) {
    return table->seats[SIDE_BLACK].peer == player ? SIDE_BLACK : SIDE_WHITE;
}

static inline bool table_has_players(const Table *table) {
    return table->seats[SIDE_BLACK].peer != NULL || table->seats[SIDE_WHITE].peer != NULL;
}

static inline bool table_is_open(const Table *table) {
    return table->is_kept || table_has_players(table);
}

static inline bool table_in_progress(const Table *table) {
    return table->session.table.started && !session_finished(&table->session);
}

Presence table_presence(const Table *table, Side side);

static inline bool table_is_present(const Table *table, Side side) {
    return table_presence(table, side) == SEAT_PRESENT;
}

static inline bool table_both_present(const Table *table) {
    return table_is_present(table, SIDE_BLACK) && table_is_present(table, SIDE_WHITE);
}

static inline bool table_is_slow(const Table *table) {
    return game_is_slow(&table->session.table);
}

static inline bool table_is_in_tournament(const Table *table) {
    return game_is_in_tournament(&table->session.table);
}

static inline bool table_is_full(const Table *table) {
    return table->seats[table_guest_side(table)].is_taken;
}

/* Whether moves and requests can be made. */
static inline bool table_takes_moves(const Table *table) {
    return table_is_slow(table) && !session_finished(&table->session) ? table_is_full(table)
                                                                      : table_both_present(table);
}

static inline void table_mark_changed(Table *table) {
    table->is_unsaved = table->needs_broadcast = true;
}

/* Cancels the open request, and lets both players make each request again. */
void table_clear_requests(Table *table);

/* Whether the game would be rated if `guest` took the guest's seat. */
bool table_would_rate(Referee *referee, const Table *table, Identity guest);

/* Rereads the players' names from the database, and notices if either can no longer come. */
void table_refresh_players(Referee *referee, Table *table);

/* Gives `peer` a seat that is free or is already theirs. An earlier connection to that seat is
 * closed. */
void table_sit(Referee *referee, Table *table, Side side, Peer *peer);

/* Closes a table whose game has not started, and tells anyone at it why. */
void table_close(Table *table, Refusal reason);

/* Closes the table of a slow game or a challenge before its game has started. A member who has a
 * seat there, but is away, gets a notice. */
void table_call_off(Table *table, NoticeKind why);

/* Ends a game in progress, unrated, by the decision of a tournament's organiser. */
void table_settle(Table *table, Outcome for_black);

/* Call this when a player confirms that they have saved the result. */
void table_note_result_seen(Table *table, Side side);

/* Call this when a player's connection ends. */
void table_leave(Referee *referee, Table *table, Side side);

/* What a player can send that the referee must confirm or refuse. */
typedef enum {
    PLAYER_MOVE,
    PLAYER_ASK,
    PLAYER_YES,
    PLAYER_NO,
    PLAYER_RESIGN,
    PLAYER_ABORT,
    PLAYER_CLAIM,
    PLAYER_BACK /* a heartbeat from a player who was counted as away */
} PlayerCommandKind;

typedef struct {
    PlayerCommandKind kind;
    Request request; /* the request that is made or answered */
    int32_t ply;     /* for a move or an answer: how many moves its sender had seen */
    const char *move;
} PlayerCommand;

/* Call this for every line from a player, since any line shows that they are present. */
void table_note_activity(const Referee *referee, Table *table, Side side);

/* Carries out a player's command. Returns false if it is not possible now. */
bool table_execute(Referee *referee, Table *table, Side side, const PlayerCommand *command);

/* ---- Time, in table_time.c ---- */

/* Charges the time that has passed, and notices overdue heartbeats and moves. Call it at
 * table_next_deadline(). */
void table_update_time(Table *table, Millis now);
Millis table_next_deadline(const Table *table);

#endif

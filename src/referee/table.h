/* One table, and the rules of fair play at it. docs/tables.md has them in words. Nothing here talks
 * to the players or saves the game: it only marks what must be saved and told. */
#ifndef REFEREE_TABLE_H
#define REFEREE_TABLE_H

#include "game/clocks.h"
#include "referee.h"

enum { NO_ABSENTEE = -1 };

typedef struct {
    bool is_taken;
    Person person;
    Peer *peer;                /* NULL while they have no link to the table */
    Millis heard;              /* their latest sign of life */
    bool is_frozen;            /* their link is there, but their heartbeat is late */
    bool asked[REQUEST_COUNT]; /* since the last move */
} Seat;

struct Table {
    Session session;
    Seat seats[2]; /* by Side */
    uid_t invited; /* or NO_USER */
    bool wants_rating;
    Text start_file;
    Clocks clocks;
    bool were_together;
    int32_t absentee;             /* the Side that left while the other stayed, or NO_ABSENTEE */
    Millis absence_charged_until; /* NEVER while no allowance runs */
    Request request;
    Side requester;
    bool guest_has_result;  /* on their own disk */
    bool has_stored_result; /* the database has the game's result */
    bool is_unsaved;        /* so nobody may be told of it yet */
    bool is_stalled;        /* the disk has refused it */
    bool needs_telling;
    Millis saved_at;
    Millis watchers_due; /* when they are to be told, a moment after the players */
    Text last_summary; /* of what lobbies show of it, to notice a change; "" while it is not listed
                        */
    bool must_relist;  /* a lobby came while it was unsaved, and still needs its listing */
    Millis watchers_chat_rate;
    int64_t first_chat_of_guest; /* private lines before this one were for an earlier guest */
    Chat chat;
};

/* Takes over `session`. Both seats are free. */
Table *table_create(Session session);
void table_destroy(Table *table);

static inline Side table_guests_side(const Table *table) {
    return side_other(table->session.table.host_side);
}

static inline Side table_side_of(const Table *table, const Peer *player) {
    return table->seats[SIDE_BLACK].peer == player ? SIDE_BLACK : SIDE_WHITE;
}

static inline bool table_has_players(const Table *table) {
    return table->seats[SIDE_BLACK].peer != NULL || table->seats[SIDE_WHITE].peer != NULL;
}

static inline bool table_is_under_way(const Table *table) {
    return table->session.table.started && !session_finished(&table->session);
}

Presence table_presence(const Table *table, Side side);

/* Whether the game would be rated with `guest` in the other seat than the host's. */
bool table_would_rate(Referee *referee, const Table *table, Person guest);

/* Takes in from the database whether a player has been renamed or removed. */
void table_refresh_players(Referee *referee, Table *table);

/* Gives `peer` a seat that is free, or is its own. An earlier link to that seat is sent away. */
void table_sit(Referee *referee, Table *table, Side side, Peer *peer);

/* A player's link has ended. */
void table_leave(Referee *referee, Table *table, Side side);

typedef enum {
    ORDER_MOVE,
    ORDER_ASK,
    ORDER_YES,
    ORDER_NO,
    ORDER_RESIGN,
    ORDER_ABORT,
    ORDER_CLAIM,
    ORDER_BACK /* only a sign of life, from one who was taken to be away */
} OrderKind;

typedef struct {
    OrderKind kind;
    Request request; /* that is made, or answered */
    int32_t ply;     /* of a move or an answer: the number of moves that its sender had seen */
    const char *move;
} Order;

/* A player has sent a line, and so is there. */
void table_note_sign_of_life(const Referee *referee, Table *table, Side side);

/* False if it is not possible now. */
bool table_obey(Referee *referee, Table *table, Side side, const Order *order);

/* Charges the time that has passed, and notices late heartbeats. Call it at table_next_deadline().
 */
void table_update_time(Table *table, Millis now);
Millis table_next_deadline(const Table *table);

#endif

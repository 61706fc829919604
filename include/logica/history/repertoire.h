/* The player's repertoire: the named openings and studies that they drill, joined into one graph of
 * positions, and how well they remember each of their own moves in it.
 *
 * The file only names the openings and studies. Their moves are read again whenever the graph is
 * built, so it always has a study as it is now. docs/files.md describes the file. */
#ifndef LOGICA_HISTORY_REPERTOIRE_H
#define LOGICA_HISTORY_REPERTOIRE_H

#include "game/ledger.h"
#include "game/store.h"
#include "logica/history/schedule.h"
#include "logica/records/record.h"
#include "logica/rules/opening_names.h"

enum { REPERTOIRE_VERSION = 1 };

/* ---- The file (repertoire_file.c) ---- */

typedef enum { ENTRY_OPENING, ENTRY_STUDY } EntryKind;

/* Names an opening or a study, as one side plays it. */
typedef struct {
    EntryKind kind;
    Rule rule;
    Side side;
    char name[SAVE_ID_SIZE]; /* the opening's English name, or the study's id */
} EntryKey;

EntryKey entry_key_of_study(Rule rule, const char *id, Side side);

typedef enum { EVENT_ADDED, EVENT_REMOVED, EVENT_REMEMBERED, EVENT_FORGOTTEN } RepertoireEventKind;

/* One line of the file. */
typedef struct {
    int32_t date;
    RepertoireEventKind kind;
    EntryKey entry; /* what was added or removed; for a move, only its rule is set */
    Ply ply;        /* what was remembered or forgotten, in any orientation */
} RepertoireEvent;

static inline bool event_is_about_move(RepertoireEventKind kind) {
    return kind == EVENT_REMEMBERED || kind == EVENT_FORGOTTEN;
}

extern const Ledger repertoire_ledger;
const char *repertoire_path(const Store *store, Path *path);

/* The line includes its line end. */
void repertoire_event_format(const RepertoireEvent *event, Text *out);

/* Splits `text` in place. */
bool repertoire_event_parse(char *text, RepertoireEvent *event);

/* ---- The graph (repertoire.c) ---- */

typedef struct {
    EntryKey key;
    const Record *record; /* NULL for a study that cannot be read */
    Record *owned;        /* the same record, unless the caller owns it */
} RepertoireEntry;

/* Each side has a repertoire of its own under each rule. */
typedef struct {
    Rule rule;
    Side player;
    Position position;
} RepertoirePlace;

/* A move of either side. All of its rotations and reflections are this one move, whichever entries
 * have them and by whatever order of moves. */
typedef struct {
    RepertoirePlace from; /* in canonical form */
    Position to;          /* in canonical form */
    Ply ply;              /* as the entry that gave the comment has it */
    const char *comment;
    Schedule schedule;
    bool is_selected;
} RepertoireMove;

/* Starts as {0}. */
typedef struct {
    RepertoireEntry *entries; /* in the order in which they were added */
    size_t entry_count;
    RepertoireMove *moves; /* a position's moves are together, and before those that can follow */
    size_t move_count;
    RepertoireEvent *tries; /* even of moves that are in no entry now, since they may return */
    size_t try_count;
    size_t try_capacity;
} Repertoire;

void repertoire_free(Repertoire *repertoire);

/* A change to the entries reaches the moves only when they are next built. */
void repertoire_apply(Repertoire *repertoire, const RepertoireEvent *event);

/* A LedgerReader's `parse_line`, whose context is a Repertoire. */
bool repertoire_apply_line(char *text, void *repertoire);

/* Reads the entries' records, and builds the moves. A study that has been deleted is left out.
 * Fails if a study cannot be read, but still builds the rest. */
bool repertoire_build(Repertoire *repertoire, const Store *store, Error *error);

/* Returns NULL if there is no such entry. */
RepertoireEntry *repertoire_find_entry(const Repertoire *repertoire, const EntryKey *key);

/* Adds the entry if it is new, and builds the moves with `record` as its lines. The record must
 * outlive the repertoire. */
const RepertoireEntry *repertoire_use_record(Repertoire *repertoire, const EntryKey *key,
                                             const Record *record);

/* Selects the moves of one entry, and gives them its comments. NULL selects every move. */
void repertoire_select(Repertoire *repertoire, const RepertoireEntry *entry);

/* The place at which an entry's lines start. It must have a record. */
RepertoirePlace repertoire_entry_start(const RepertoireEntry *entry);

/* Indices into a repertoire's moves. */
typedef struct {
    size_t first;
    size_t end;
} MoveRange;

/* These take a position and its move in any orientation. The second returns NULL for a move that
 * is not in the repertoire. */
MoveRange repertoire_moves_at(const Repertoire *repertoire, RepertoirePlace place);
RepertoireMove *repertoire_find_move(const Repertoire *repertoire, RepertoirePlace place,
                                     Move move);

/* Whether this is the usual start, in any orientation. Its four moves are all alike, so the player
 * has to remember each of their own moves but that one. */
bool is_start_in_any_orientation(Position position);
bool repertoire_asks_for(const RepertoireMove *move);

/* Of the selected moves that the player has to remember. */
typedef struct {
    int32_t count;
    int32_t due;
    int32_t next_date; /* on which the earliest is due, or 0 if there are none */
} RepertoireTally;

RepertoireTally repertoire_tally(const Repertoire *repertoire, int32_t today);

/* Returns the last number of plies after which `game` stood in the player's repertoire, or -1 if
 * it never did. A game that transposes back into it has not left it. */
int32_t repertoire_last_ply(const Repertoire *repertoire, const LogicaGame *game, Side player);

/* Returns NULL if no opening has this English name. */
const NamedOpening *named_opening_find(const char *name);

/* The caller destroys the record. */
Record *named_opening_record(const NamedOpening *opening);

#endif
